# Plans or applies on one ring of clusters, with a job for each subscription. The manual is docs/workflows.md.
# Generated from action.yml and scripts/generated/workflows/ by `npx tsx scripts/generate.ts`.
name: Rollout
on:
  workflow_call:
    inputs:
      command:
        description: By default `auto`, which plans or applies by the event. Also `apply`, `plan`, `wait` or `delete`.
        type: string
      environment:
        description: The job's GitHub environment, which becomes part of the OIDC subject, and the action's input `environment`.
        type: string
      from:
        description: 'For `apply` and `plan`, another of the `environments`. The release that it runs is deployed: its commit, and the variables that its step gave.'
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
      name:
        description: The configuration's name. For `preview`, the service's name, to which `-pr-<number>` is added. For `sweep`, it limits the sweep to that service.
        type: string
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
        description: 'The commit to pin, whole or its first 7 or more digits. It may be older than the live one. For `command: rollback`, the commit to go back to. For `command: resume`, the fix to deploy.'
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
      extension-name:
        description: The extension's name. With `extension-type`, one that a cluster has under another name is updated. Flux's own extension needs none, since it is installed when it is missing.
        type: string
      extension-type:
        description: Such as `Microsoft.Dapr`. Needed on create. A change replaces the extension, which needs `allow-destroy`.
        type: string
      extension-only-if-installed:
        description: '`true` updates the extension where it is installed, and leaves the other clusters out.'
        type: string
      extension-version:
        description: The version to pin. It turns auto-upgrade off.
        type: string
      extension-release-train:
        description: Such as `Stable` or `Preview`.
        type: string
      extension-auto-upgrade:
        description: Whether Azure upgrades minor versions by itself. `true` on create, unless a version is given.
        type: string
      extension-scope:
        description: '`cluster` or `namespace`. A change replaces the extension, which needs `allow-destroy`.'
        type: string
      extension-namespace:
        description: The release namespace for scope `cluster`, or the target namespace for scope `namespace`.
        type: string
      extension-settings:
        description: Flat settings, as YAML or `key=value` lines. Values are sent as typed. In YAML, `null` removes one.
        type: string
      extension-plan:
        description: A marketplace plan, as YAML or `key=value` lines, with `name`, `publisher` and `product`.
        type: string
      extension-identity:
        description: '`SystemAssigned` (the default) or `None`. Never sent to AKS.'
        type: string
      config:
        description: Any number of extensions, Flux configurations and clusters, as YAML.
        type: string
      config-file:
        description: The path of a file that holds the same, relative to the workspace.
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
      base:
        description: For `check`, the commit or ref to compare with. By default the pull request's base, or the commit before the push.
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
        type: boolean
        default: false
      fail-on-drift:
        description: With `plan`, `true` fails the step as `drifted` when the live state differs. With `auto`, it is `true` by default on a schedule.
        type: string
      fail-on-unhealthy:
        description: With `status` or `plan`, `true` fails the step when something is failing, or its status is stale.
        type: string
      hold:
        description: 'With `command: rollback`, `true` suspends the configuration once the cluster runs the commit, so that no merge undoes it.'
        type: string
      reason:
        description: For `suspend` and `rollback`, why. It is recorded, and shown to whoever is refused.
        type: string
      comment:
        description: Keep a comment for each subscription on the run's pull request.
        type: boolean
        default: false
      pull-request:
        description: The pull request's number, for events that name none.
        type: string
      clusters:
        description: The resource ids of up to 10,000 clusters, one a line.
        type: string
      cluster-tags:
        description: Selects every cluster that has all of these tags, given as YAML or `key=value` lines.
        type: string
      waves:
        description: Cumulative sizes, such as `1, 10%, 100%`; the clusters left over are a last wave. With `wave-tag`, that tag's values in order. By default one wave.
        type: string
      wave-tag:
        description: The tag whose value puts a cluster in a wave.
        type: string
      bake-time:
        description: How long a wave must stay healthy before the next starts. None by default.
        type: string
      max-parallel:
        description: The most clusters to work on at once. 100 by default.
        type: string
      max-failures:
        description: How many clusters may fail, as a count or a percentage, before no more are started. 0 by default.
        type: string
      skip-offline:
        description: '`true` skips clusters that are offline or stopped, where they would otherwise fail.'
        type: boolean
        default: false
      runner:
        description: The runner's label.
        type: string
        default: ubuntu-latest
      approval-environment:
        description: A GitHub environment whose reviewers approve first. Other runs go on while this one waits for them.
        type: string
      timeout-minutes:
        description: The time limit for all the waves of one subscription.
        type: number
        default: 360
      action-repository:
        description: Where the action is checked out from. By default, this workflow's repository.
        type: string
      action-ref:
        description: The action's version. By default, this workflow's commit.
        type: string
      plan-environment:
        description: The GitHub environment for a plan, in place of `environment`.
        type: string
      concurrency-name:
        description: Names the target for taking turns, where `variables` make one config serve several targets.
        type: string
      ring:
        description: The ring's name. It labels the jobs, and runs of one ring take turns.
        type: string
        required: true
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
      extension-protected-settings:
        description: Secret settings, as YAML or `key=value` lines. Give all of them or none.
      GITOPS_EXTENSION_PROTECTED_SETTINGS:
        description: '`extension-protected-settings`, as a stored secret.'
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
        description: '`ready` if every subscription is. Otherwise the status of one that is not, red before green.'
        value: ${{ jobs.rollout.outputs.red || jobs.rollout.outputs.other-green || jobs.rollout.outputs.ready || jobs.list.outputs.failure }}
      changed:
        description: '`true` if anything was, or would be, created, updated or deleted.'
        value: ${{ jobs.rollout.outputs.changed || 'false' }}
      matrix:
        description: The subscriptions, each with its number of clusters, as JSON.
        value: ${{ jobs.list.outputs.matrix }}
jobs:
  approval:
    name: Approval
    if: ${{ inputs.approval-environment && (!github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository) && !(inputs.command == 'plan' || (inputs.command || 'auto') == 'auto' && (github.event.pull_request || contains(fromJSON('["schedule","merge_group"]'), github.event_name) || (startsWith(github.ref, 'refs/heads/gh-readonly-queue/') || github.event.workflow_run.event == 'push' && startsWith(github.event.workflow_run.head_branch, 'gh-readonly-queue/')))) }}
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 5
    permissions: {}
    environment: ${{ inputs.approval-environment }}
    steps:
      - run: echo Approved.
  target:
    name: Name the target
    if: ${{ inputs.config && !(inputs.concurrency-name || inputs.name || inputs.config-file) && (!github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository) }}
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 5
    permissions: {}
    outputs:
      digest: ${{ steps.names.outputs.digest }}
    steps:
      - id: names
        continue-on-error: true
        shell: bash
        env:
          CONFIG: ${{ inputs.config }}
        run: |
          names='[.extensions, .fluxConfigurations, .connectedClusters, .provisionedClusters, .gkeAzureClusters] | map(. // {} | keys | sort | join(",")) | join(";")'
          if digest=$(yq -r "$names" <<< "$CONFIG" | sha256sum); then
            echo "digest=${digest%% *}" >> "$GITHUB_OUTPUT"
          else
            echo '::warning::yq did not give the names in config, so this job shares its concurrency group with other inline configs. Set concurrency-name.'
          fi
  list:
    name: List ${{ inputs.ring }}
    needs:
      - approval
    if: ${{ !cancelled() && contains(fromJSON('["success","skipped"]'), needs.approval.result) && (!github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository) }}
    runs-on: ${{ inputs.runner }}
    environment: ${{ (inputs.plan-environment || inputs.environment) && (inputs.command == 'plan' || (inputs.command || 'auto') == 'auto' && (github.event.pull_request || contains(fromJSON('["schedule","merge_group"]'), github.event_name) || (startsWith(github.ref, 'refs/heads/gh-readonly-queue/') || github.event.workflow_run.event == 'push' && startsWith(github.event.workflow_run.head_branch, 'gh-readonly-queue/')))) && fromJSON(format('{{"name":{0},"deployment":false}}', toJSON(inputs.plan-environment || inputs.environment))) || inputs.environment }}
    timeout-minutes: 15
    outputs:
      matrix: ${{ steps.gitops.outputs.matrix }}
      failure: ${{ steps.gitops.outcome != 'success' && 'failed' || '' }}
    steps:
      - name: Check out the config file
        if: ${{ inputs.environment && inputs.config-file || inputs.environment && !inputs.config && !inputs.config-file && (!(inputs.clusters || inputs.cluster-tags) || !(inputs.name || inputs.extension-name) && !contains(fromJSON('["status","history","export"]'), inputs.command) || inputs.from) }}
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.workflow_run.event == 'push' && github.event.workflow_run.head_sha || github.event.pull_request.merged && github.event.pull_request.merge_commit_sha || '' }}
          persist-credentials: false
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
      - name: Find the clusters
        id: gitops
        uses: ./.azure-gitops-action
        with:
          command: list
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
          config: ${{ inputs.config }}
          config-file: ${{ inputs.config-file }}
          variables: ${{ inputs.variables }}
          clusters: ${{ inputs.clusters }}
          cluster-tags: ${{ inputs.cluster-tags }}
  rollout:
    name: ${{ inputs.ring }} in ${{ matrix.subscription-id }}
    needs:
      - list
      - target
    if: ${{ !cancelled() && needs.list.result == 'success' }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.list.outputs.matrix) }}
    runs-on: ${{ inputs.runner }}
    environment: ${{ (inputs.plan-environment || inputs.environment) && (inputs.command == 'plan' || (inputs.command || 'auto') == 'auto' && (github.event.pull_request || contains(fromJSON('["schedule","merge_group"]'), github.event_name) || (startsWith(github.ref, 'refs/heads/gh-readonly-queue/') || github.event.workflow_run.event == 'push' && startsWith(github.event.workflow_run.head_branch, 'gh-readonly-queue/')))) && fromJSON(format('{{"name":{0},"deployment":false}}', toJSON(inputs.plan-environment || inputs.environment))) || inputs.environment }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    concurrency:
      group: azure-gitops ${{ (contains(fromJSON('["apply","delete","suspend","resume","rollback"]'), inputs.command) || (inputs.command || 'auto') == 'auto' && !(github.event.pull_request || contains(fromJSON('["schedule","merge_group"]'), github.event_name) || (startsWith(github.ref, 'refs/heads/gh-readonly-queue/') || github.event.workflow_run.event == 'push' && startsWith(github.event.workflow_run.head_branch, 'gh-readonly-queue/')))) && 'write' || format('{0} {1}', inputs.command || 'auto', github.event.pull_request.number || (startsWith(github.ref, 'refs/heads/gh-readonly-queue/') || github.event.workflow_run.event == 'push' && startsWith(github.event.workflow_run.head_branch, 'gh-readonly-queue/')) && (github.event.workflow_run.head_sha || github.sha) || github.event_name) }} ${{ inputs.ring }} ${{ matrix.subscription-id }} ${{ !inputs.concurrency-name && inputs.environment && !inputs.config && !inputs.config-file && (!(inputs.clusters || inputs.cluster-tags) || !(inputs.name || inputs.extension-name) && !contains(fromJSON('["status","history","export"]'), inputs.command) || inputs.from) && 'azure-gitops.yml' || inputs.concurrency-name || inputs.name || inputs.config-file || needs.target.outputs.digest || format('extension/{0}', inputs.extension-name) }}
      cancel-in-progress: false
      queue: max
    outputs:
      red: ${{ steps.gitops.outcome != 'success' && (steps.gitops.outputs.status || 'failed') || '' }}
      other-green: ${{ steps.gitops.outputs.status != 'ready' && steps.gitops.outputs.status || '' }}
      ready: ${{ steps.gitops.outputs.status == 'ready' && 'ready' || '' }}
      changed: ${{ steps.gitops.outputs.changed == 'true' && 'true' || '' }}
    steps:
      - name: Check out the config file
        if: ${{ inputs.config-file || inputs.environment && !inputs.config && !inputs.config-file && (!(inputs.clusters || inputs.cluster-tags) || !(inputs.name || inputs.extension-name) && !contains(fromJSON('["status","history","export"]'), inputs.command) || inputs.from) }}
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ github.event.workflow_run.event == 'push' && github.event.workflow_run.head_sha || github.event.pull_request.merged && github.event.pull_request.merge_commit_sha || '' }}
          persist-credentials: false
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
      - name: Plan or apply
        id: gitops
        uses: ./.azure-gitops-action
        with:
          command: ${{ inputs.command || 'auto' }}
          environment: ${{ inputs.environment }}
          from: ${{ inputs.from }}
          client-id: ${{ inputs.client-id }}
          tenant-id: ${{ inputs.tenant-id }}
          subscription-id: ${{ matrix.subscription-id }}
          client-secret: ${{ secrets.client-secret || inputs.client-id && steps.oidc.outputs.granted != 'true' && secrets.GITOPS_CLIENT_SECRET || '' }}
          audience: ${{ inputs.audience }}
          cloud: ${{ inputs.cloud }}
          arm-endpoint: ${{ inputs.arm-endpoint }}
          authority-host: ${{ inputs.authority-host }}
          github-token: ${{ secrets.github-token || secrets.GITOPS_GITHUB_TOKEN || github.token }}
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
          extension-name: ${{ inputs.extension-name }}
          extension-type: ${{ inputs.extension-type }}
          extension-only-if-installed: ${{ inputs.extension-only-if-installed }}
          extension-version: ${{ inputs.extension-version }}
          extension-release-train: ${{ inputs.extension-release-train }}
          extension-auto-upgrade: ${{ inputs.extension-auto-upgrade }}
          extension-scope: ${{ inputs.extension-scope }}
          extension-namespace: ${{ inputs.extension-namespace }}
          extension-settings: ${{ inputs.extension-settings }}
          extension-protected-settings: ${{ secrets.extension-protected-settings || inputs.extension-name && secrets.GITOPS_EXTENSION_PROTECTED_SETTINGS || '' }}
          extension-plan: ${{ inputs.extension-plan }}
          extension-identity: ${{ inputs.extension-identity }}
          config: ${{ inputs.config }}
          config-file: ${{ inputs.config-file }}
          variables: ${{ inputs.variables }}
          secrets: ${{ secrets.config-secrets || secrets.GITOPS_CONFIG_SECRETS }}
          only: ${{ inputs.only }}
          check-manifests: ${{ inputs.check-manifests }}
          manifest-hosts: ${{ inputs.manifest-hosts }}
          base: ${{ inputs.base }}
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
          fail-on-drift: ${{ inputs.fail-on-drift || github.event_name == 'schedule' && inputs.command == 'plan' || '' }}
          fail-on-unhealthy: ${{ inputs.fail-on-unhealthy }}
          hold: ${{ inputs.hold }}
          reason: ${{ inputs.reason }}
          comment: ${{ inputs.comment && !contains(fromJSON('["wait","delete","suspend","resume","rollback","status","history","export"]'), inputs.command) }}
          pull-request: ${{ inputs.pull-request }}
          clusters: ${{ matrix.clusters }}
          cluster-tags: ${{ inputs.cluster-tags }}
          waves: ${{ inputs.waves }}
          wave-tag: ${{ inputs.wave-tag }}
          bake-time: ${{ inputs.bake-time }}
          max-parallel: ${{ inputs.max-parallel }}
          max-failures: ${{ inputs.max-failures }}
          skip-offline: ${{ inputs.skip-offline }}
