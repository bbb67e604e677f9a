# Deploys or removes a pull request's preview. With no pull request, it sweeps. The manual is docs/workflows.md.
# Generated from action.yml and scripts/generated/workflows/ by `npx tsx scripts/generate.ts`.
name: Preview
on:
  workflow_call:
    inputs:
      environment:
        description: The job's GitHub environment, which becomes part of the OIDC subject, and the action's input `environment`.
        type: string
      client-id:
        description: 'The client id of an application or managed identity. Without `client-secret`, it signs in with GitHub OIDC, which needs the permission `id-token: write`. Falls back on `AZURE_CLIENT_ID`. With neither, the session that `azure/login` left is used.'
        type: string
      tenant-id:
        description: The Microsoft Entra tenant. Needed with `client-id`. Falls back on `AZURE_TENANT_ID`.
        type: string
      subscription-id:
        description: The subscription of `cluster-name`. With `cluster-tags`, a list of the subscriptions to search. `*` falls back on `AZURE_SUBSCRIPTION_ID`, and without that searches all in reach.
        type: string
        default: '*'
      audience:
        description: The audience of GitHub's OIDC token, which must be that of the federated credential. By default the cloud's, such as `api://AzureADTokenExchange`.
        type: string
      cloud:
        description: '`AzureCloud` (the default), `AzureUSGovernment` or `AzureChinaCloud`.'
        type: string
      arm-endpoint:
        description: The HTTPS address of Azure Resource Manager, in place of the cloud's.
        type: string
      authority-host:
        description: The HTTPS address of Microsoft Entra, in place of the cloud's. No other authority is contacted.
        type: string
      cluster-id:
        description: The cluster's whole resource id, in place of the four inputs below.
        type: string
      resource-group:
        description: The cluster's resource group. Also the default for the Arc clusters in a config.
        type: string
      cluster-name:
        description: The cluster's name.
        type: string
      cluster-type:
        description: '`managedClusters` or `aks` (the default), `connectedClusters` or `arc`, or `provisionedClusters`.'
        type: string
      cluster-rp:
        description: The cluster's resource provider. By default the one that goes with `cluster-type`.
        type: string
      name:
        description: The service's name. Each preview is named <name>-pr-<number>.
        type: string
        required: true
      namespace:
        description: Where Flux's objects go. On create, the configuration's name. A change replaces the configuration, which needs `allow-destroy`.
        type: string
      scope:
        description: 'What Flux may change: `cluster` (the default on create) or `namespace` (the default for a preview). A change replaces the configuration, which needs `allow-destroy`.'
        type: string
      source-kind:
        description: '`GitRepository` (the default on create), `Bucket`, `AzureBlob` or `OCIRepository`; also `git`, `azblob` and `oci`. A source block or an `oci://` URL implies it.'
        type: string
      url:
        description: The source's URL, without credentials. On create, this repository.
        type: string
      branch:
        description: The Git branch to follow, or with `commit` the branch that holds it. With no ref at all, a configuration of this repository is pinned to this run's commit.
        type: string
      tag:
        description: The Git or OCI tag to fetch.
        type: string
      semver:
        description: A range of versions, such as `>=1.2.0 <2.0.0`. The highest tag in it is fetched.
        type: string
      commit:
        description: With `pull-request`, the head that was built. If the head has moved on, nothing is written.
        type: string
      sync-interval:
        description: How often Flux fetches the source. On create, 60s when following a ref and 1h when pinned.
        type: string
      suspend:
        description: "`true` stops Flux from fetching and applying, and `false` resumes it, along with the step's other changes. To change only that, use `command: suspend` or `command: resume`."
        type: string
      kustomizations:
        description: "The whole set of kustomizations: YAML by name, or az's lines (`name=apps path=./apps prune=true`). One that is left out is removed."
        type: string
      path:
        description: The folder to apply, in place of `kustomizations`. It edits the one live kustomization, which is called `app` on create.
        type: string
      prune:
        description: Whether that kustomization deletes objects that leave the source. `false` on create.
        type: string
      substitute:
        description: postBuild variables to merge into every kustomization, as YAML or `NAME=value` lines. In YAML, `null` removes one. With `rollback`, the variables that go back with the commit.
        type: string
      https-user:
        description: The user that goes with `https-key`.
        type: string
      git-repository:
        description: Any field of ARM's `gitRepository`, as YAML, such as `provider`, `sshKnownHosts` or `localAuthRef`.
        type: string
      bucket:
        description: An S3 bucket as the source. ARM's `bucket`, as YAML.
        type: string
      azure-blob:
        description: An Azure Blob container as the source. ARM's `azureBlob`, as YAML.
        type: string
      oci-repository:
        description: An OCI artifact as the source. ARM's `ociRepository`, as YAML.
        type: string
      config:
        description: Any number of extensions, Flux configurations and clusters, as YAML.
        type: string
      variables:
        description: The values of `${vars.NAME}`, as YAML or `NAME=value` lines.
        type: string
      only:
        description: The names of the config's resources that this step handles, separated by commas or lines, or `*` for all. `delete` refuses an empty value. A dependency that is left out is not waited for. `kind/name` tells two kinds apart.
        type: string
        default: '*'
      check-manifests:
        description: '`true` (the default) builds the commit as Flux would, shows what it changes, and stops before the first write if Flux is sure to fail or would delete data. `strict` also fails when something could not be checked. `false` turns the check off, and with it the guard on data.'
        type: string
      manifest-hosts:
        description: Hosts, with a port if needed, from which the check may fetch charts and other sources besides public HTTPS ones. Separate them by commas or lines. `none` fetches nothing.
        type: string
      kubernetes-version:
        description: For `check`, the cluster's version, such as `'1.34'`. It decides which APIs are removed, and what a chart renders. Other commands ask Azure.
        type: string
      wait-for-reconciliation:
        description: Whether to wait until the cluster runs the change. `true` by default. With `false`, the status is `applied`. A configuration that another depends on, and every wave but the last, is still waited for.
        type: string
      reconciliation-wait-duration:
        description: How long to wait for that, such as `20m` or `PT20M`. By default it follows from the intervals and timeouts, and is at least 15 minutes.
        type: string
      revision:
        description: The commit (7 or more digits) or `sha256:` digest to wait for. By default the pinned one, or the one that the branch or tag points to. `any` accepts what the source has fetched.
        type: string
      wait-for:
        description: Wait only for these kustomizations, each as `name` or `configuration/name`.
        type: string
      failure-grace:
        description: How long a failure that a retry may mend can last before the step fails. By default one retry and a minute, between 90 seconds and 3 minutes.
        type: string
      deadline:
        description: The time allowed for all the work on one cluster. By default `60m`, or 10 minutes more than a longer `reconciliation-wait-duration`.
        type: string
      poll-interval:
        description: The time between two reads of the status. By default it adapts, from 1 to 5 seconds.
        type: string
      allow-destroy:
        description: 'The names of the objects, kustomizations, configurations, extensions or clusters that this run may destroy, or `true` for any. Without it, or a line `Allow-Destroy: <name>` in a commit that is deployed, such a change stops before the first write.'
        type: string
      force-delete:
        description: '`true` deletes from Azure without waiting for the cluster, which may leave objects behind there.'
        type: string
      resend-secrets:
        description: Azure hides secrets, so by default they are sent on each apply. `false` sends them only with other changes.
        type: string
      rollback:
        description: '`true` puts a configuration that fails back as it was, pinned to its last healthy revision. The step still fails, as `rolled-back`.'
        type: string
      reason:
        description: For `suspend` and `rollback`, why. It is recorded, and shown to whoever is refused.
        type: string
      comment:
        description: 'Whether to keep one comment on the pull request up to date. `true` by default for `preview` and `sweep`, and `false` for `plan` and `apply`. Needs `pull-requests: write`.'
        type: boolean
        default: true
      pull-request:
        description: The pull request's number, for events that name none.
        type: string
      preview-url:
        description: Where the preview is served, such as `https://pr-${pr.number}.example.com`.
        type: string
      preview-label:
        description: Only pull requests with this label have a preview. Dependabot's get one only this way.
        type: string
      max-previews:
        description: The most pull requests of this repository that have previews on a cluster at once. One more ends `skipped`, with a warning and a comment.
        type: number
        default: 0
      preview-ttl:
        description: '`sweep` also removes the previews that last changed longer ago than this, such as `7d`.'
        type: string
      runner:
        description: The runner's label.
        type: string
        default: ubuntu-latest
      approval-environment:
        description: A GitHub environment whose reviewers approve first. Other runs go on while this one waits for them.
        type: string
      timeout-minutes:
        description: The job's time limit. Keep it above `deadline`.
        type: number
        default: 75
      action-repository:
        description: Where the action is checked out from. By default, this workflow's repository.
        type: string
      action-ref:
        description: The action's version. By default, this workflow's commit.
        type: string
    secrets:
      client-secret:
        description: The application's secret, in place of OIDC. Falls back on `AZURE_CLIENT_SECRET` unless the `client-id` input is given.
      GITOPS_CLIENT_SECRET:
        description: '`client-secret`, as a stored secret.'
      github-token:
        description: For looking up commits and pull requests, and for comments and deployments. It never goes to the cluster.
      GITOPS_GITHUB_TOKEN:
        description: '`github-token`, as a stored secret.'
      substitute-secrets:
        description: postBuild variables that are secret, as YAML or `NAME=value` lines. They travel as protected settings, and every kustomization gets the `substituteFrom` that reads them.
      GITOPS_SUBSTITUTE_SECRETS:
        description: '`substitute-secrets`, as a stored secret.'
      https-key:
        description: The token or password with which Flux reads a private repository, as plain text. Not the job's own token, which expires.
      GITOPS_HTTPS_KEY:
        description: '`https-key`, as a stored secret.'
      ssh-private-key:
        description: The key with which Flux reads the repository over SSH, as PEM text.
      GITOPS_SSH_PRIVATE_KEY:
        description: '`ssh-private-key`, as a stored secret.'
      protected-settings:
        description: 'Other secrets of the source, such as `bucketSecretKey`, as YAML or `key=value` lines. Give plain text: the action encodes it.'
      GITOPS_PROTECTED_SETTINGS:
        description: '`protected-settings`, as a stored secret.'
      config-secrets:
        description: The values of `${secrets.NAME}`, as YAML or `NAME=value` lines. They are masked wherever they are used.
      GITOPS_CONFIG_SECRETS:
        description: '`config-secrets`, as a stored secret.'
      action-token:
        description: Reads the action's repository, if that is private.
      GITOPS_ACTION_TOKEN:
        description: '`action-token`, as a stored secret.'
    outputs:
      status:
        description: 'Green: `ready`, `superseded`, `healthy`, `applied`, `planned`, `deleted`, `skipped`, `listed`, `checked` or `exported`. Red: `failed`, `timed-out`, `rolled-back`, `drifted` or `cancelled`.'
        value: ${{ jobs.preview.outputs.status }}
      changed:
        description: '`true` if anything was, or would be, created, updated or deleted.'
        value: ${{ jobs.preview.outputs.changed }}
      result:
        description: "Versioned JSON with every cluster and resource: its change, status, timings and outputs. It is shortened to fit GitHub's limit."
        value: ${{ jobs.preview.outputs.result }}
      manifests:
        description: '`passed`, `failed` or `not-checked`: the worst outcome of all kustomizations. Empty if no check was due.'
        value: ${{ jobs.preview.outputs.manifests }}
      applied-revision:
        description: The bare commit or digest that the cluster runs. Empty unless every kustomization is Ready at that one revision.
        value: ${{ jobs.preview.outputs.applied-revision }}
      previous-revision:
        description: The bare commit or digest that it ran before.
        value: ${{ jobs.preview.outputs.previous-revision }}
      source-synced-commit-id:
        description: What the source has fetched, in Azure's spelling. It need not be applied.
        value: ${{ jobs.preview.outputs.source-synced-commit-id }}
      compliance-state:
        description: Azure's `complianceState`, which may describe an earlier commit.
        value: ${{ jobs.preview.outputs.compliance-state }}
      provisioning-state:
        description: Azure's `provisioningState`.
        value: ${{ jobs.preview.outputs.provisioning-state }}
      repository-public-key:
        description: The public half of the SSH key, to add as a deploy key. It is set even when the wait fails.
        value: ${{ jobs.preview.outputs.repository-public-key }}
      configuration-id:
        description: The configuration's resource id.
        value: ${{ jobs.preview.outputs.configuration-id }}
      error-message:
        description: Azure's `errorMessage`, or else why the configuration failed.
        value: ${{ jobs.preview.outputs.error-message }}
      preview-name:
        description: The name of the preview's configuration.
        value: ${{ jobs.preview.outputs.preview-name }}
      preview-namespace:
        description: The preview's namespace.
        value: ${{ jobs.preview.outputs.preview-namespace }}
      preview-url:
        description: The `preview-url` input, filled in.
        value: ${{ jobs.preview.outputs.preview-url }}
jobs:
  approval:
    name: Approval
    if: ${{ inputs.approval-environment && (inputs.pull-request || github.event.pull_request.number) }}
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 5
    permissions: {}
    environment: ${{ inputs.approval-environment }}
    steps:
      - run: echo Approved.
  preview:
    name: Preview
    needs:
      - approval
    if: ${{ !cancelled() && contains(fromJSON('["success","skipped"]'), needs.approval.result) }}
    runs-on: ${{ inputs.runner }}
    environment: ${{ inputs.environment }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    concurrency:
      group: azure-gitops ${{ format('preview {0}', inputs.pull-request || github.event.pull_request.number || 'sweep') }} ${{ inputs.cluster-id || format('/subscriptions/{0}/resourceGroups/{1}/providers/{2}/{3}/{4}', inputs.subscription-id, inputs.resource-group, inputs.cluster-rp || contains(fromJSON('["arc","connectedClusters"]'), inputs.cluster-type) && 'Microsoft.Kubernetes' || inputs.cluster-type == 'provisionedClusters' && 'Microsoft.HybridContainerService' || 'Microsoft.ContainerService', contains(fromJSON('["arc","connectedClusters"]'), inputs.cluster-type) && 'connectedClusters' || inputs.cluster-type == 'provisionedClusters' && 'provisionedClusters' || 'managedClusters', inputs.cluster-name) }} ${{ inputs.name }}
      cancel-in-progress: false
    outputs:
      status: ${{ steps.gitops.outputs.status }}
      changed: ${{ steps.gitops.outputs.changed }}
      result: ${{ steps.gitops.outputs.result }}
      manifests: ${{ steps.gitops.outputs.manifests }}
      applied-revision: ${{ steps.gitops.outputs.applied-revision }}
      previous-revision: ${{ steps.gitops.outputs.previous-revision }}
      source-synced-commit-id: ${{ steps.gitops.outputs.source-synced-commit-id }}
      compliance-state: ${{ steps.gitops.outputs.compliance-state }}
      provisioning-state: ${{ steps.gitops.outputs.provisioning-state }}
      repository-public-key: ${{ steps.gitops.outputs.repository-public-key }}
      configuration-id: ${{ steps.gitops.outputs.configuration-id }}
      error-message: ${{ steps.gitops.outputs.error-message }}
      preview-name: ${{ steps.gitops.outputs.preview-name }}
      preview-namespace: ${{ steps.gitops.outputs.preview-namespace }}
      preview-url: ${{ steps.gitops.outputs.preview-url }}
    steps:
      - name: Check that the action's version is known
        if: ${{ !(inputs.action-repository || job.workflow_repository) || !(inputs.action-ref || job.workflow_sha) }}
        shell: bash
        run: |
          echo '::error::This runner does not say where the workflow came from. Set action-repository and action-ref.'
          exit 1
      - name: Check out the action
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          repository: ${{ inputs.action-repository || job.workflow_repository }}
          ref: ${{ inputs.action-ref || job.workflow_sha }}
          token: ${{ secrets.action-token || secrets.GITOPS_ACTION_TOKEN || github.token }}
          path: .azure-gitops-action
          sparse-checkout: dist
          persist-credentials: false
      - name: See whether the job can use OIDC
        id: oidc
        if: ${{ env.HAS_CLIENT_SECRET == 'true' }}
        env:
          HAS_CLIENT_SECRET: ${{ secrets.GITOPS_CLIENT_SECRET != '' }}
        shell: bash
        run: echo "granted=${ACTIONS_ID_TOKEN_REQUEST_URL:+true}" >> "$GITHUB_OUTPUT"
      - name: Deploy, remove or sweep
        id: gitops
        uses: ./.azure-gitops-action
        with:
          environment: ${{ inputs.environment }}
          client-id: ${{ inputs.client-id }}
          tenant-id: ${{ inputs.tenant-id }}
          subscription-id: ${{ inputs.subscription-id }}
          client-secret: ${{ secrets.client-secret || inputs.client-id && steps.oidc.outputs.granted != 'true' && secrets.GITOPS_CLIENT_SECRET || '' }}
          audience: ${{ inputs.audience }}
          cloud: ${{ inputs.cloud }}
          arm-endpoint: ${{ inputs.arm-endpoint }}
          authority-host: ${{ inputs.authority-host }}
          github-token: ${{ secrets.github-token || secrets.GITOPS_GITHUB_TOKEN || github.token }}
          cluster-id: ${{ inputs.cluster-id }}
          resource-group: ${{ inputs.resource-group }}
          cluster-name: ${{ inputs.cluster-name }}
          cluster-type: ${{ inputs.cluster-type }}
          cluster-rp: ${{ inputs.cluster-rp }}
          name: ${{ inputs.name }}
          namespace: ${{ inputs.namespace }}
          scope: ${{ inputs.scope }}
          source-kind: ${{ inputs.source-kind }}
          url: ${{ inputs.url }}
          branch: ${{ inputs.branch }}
          tag: ${{ inputs.tag }}
          semver: ${{ inputs.semver }}
          commit: ${{ inputs.commit }}
          sync-interval: ${{ inputs.sync-interval }}
          suspend: ${{ inputs.suspend }}
          kustomizations: ${{ inputs.kustomizations }}
          path: ${{ inputs.path }}
          prune: ${{ inputs.prune }}
          substitute: ${{ inputs.substitute }}
          substitute-secrets: ${{ secrets.substitute-secrets || inputs.name && secrets.GITOPS_SUBSTITUTE_SECRETS || '' }}
          https-user: ${{ inputs.https-user }}
          https-key: ${{ secrets.https-key || inputs.name && secrets.GITOPS_HTTPS_KEY || '' }}
          ssh-private-key: ${{ secrets.ssh-private-key || inputs.name && (contains(format('{0} {1}', inputs.url, inputs.git-repository), 'ssh://') || contains(format('{0} {1}', inputs.url, inputs.git-repository), '@')) && secrets.GITOPS_SSH_PRIVATE_KEY || '' }}
          protected-settings: ${{ secrets.protected-settings || inputs.name && secrets.GITOPS_PROTECTED_SETTINGS || '' }}
          git-repository: ${{ inputs.git-repository }}
          bucket: ${{ inputs.bucket }}
          azure-blob: ${{ inputs.azure-blob }}
          oci-repository: ${{ inputs.oci-repository }}
          config: ${{ inputs.config }}
          variables: ${{ inputs.variables }}
          secrets: ${{ secrets.config-secrets || secrets.GITOPS_CONFIG_SECRETS }}
          only: ${{ inputs.only }}
          check-manifests: ${{ inputs.check-manifests }}
          manifest-hosts: ${{ inputs.manifest-hosts }}
          kubernetes-version: ${{ inputs.kubernetes-version }}
          wait-for-reconciliation: ${{ inputs.wait-for-reconciliation }}
          reconciliation-wait-duration: ${{ inputs.reconciliation-wait-duration }}
          revision: ${{ inputs.revision }}
          wait-for: ${{ inputs.wait-for }}
          failure-grace: ${{ inputs.failure-grace }}
          deadline: ${{ inputs.deadline }}
          poll-interval: ${{ inputs.poll-interval }}
          allow-destroy: ${{ inputs.allow-destroy }}
          force-delete: ${{ inputs.force-delete }}
          resend-secrets: ${{ inputs.resend-secrets }}
          rollback: ${{ inputs.rollback }}
          reason: ${{ inputs.reason }}
          comment: ${{ inputs.comment }}
          pull-request: ${{ inputs.pull-request }}
          preview-url: ${{ inputs.preview-url }}
          preview-label: ${{ inputs.preview-label }}
          max-previews: ${{ inputs.max-previews || '' }}
          preview-ttl: ${{ inputs.preview-ttl }}
          command: ${{ (inputs.pull-request || github.event.pull_request.number) && 'preview' || 'sweep' }}
