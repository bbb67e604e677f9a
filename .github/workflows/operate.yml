# Shows, suspends, resumes, rolls back or exports what runs on one cluster or a ring. The manual is docs/workflows.md.
# Generated from action.yml and scripts/generated/workflows/ by `npx tsx scripts/generate.ts`.
name: Operate
on:
  workflow_call:
    inputs:
      command:
        description: '`status`, `history`, `suspend`, `resume`, `rollback` or `export`.'
        type: string
        default: status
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
        description: The configuration's name. For `preview`, the service's name, to which `-pr-<number>` is added. For `sweep`, it limits the sweep to that service.
        type: string
      commit:
        description: For `rollback`, the commit to go back to, in place of the last healthy release. For `resume`, the fix.
        type: string
      prune:
        description: 'For `rollback`: `false` goes back and deletes nothing.'
        type: string
      substitute:
        description: The variables that go with `commit`, as NAME=value lines.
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
      kubernetes-version:
        description: For `check`, the cluster's version, such as `'1.34'`. It decides which APIs are removed, and what a chart renders. Other commands ask Azure.
        type: string
      wait-for-reconciliation:
        description: Whether to wait until the cluster runs the change. `true` by default. With `false`, the status is `applied`. A configuration that another depends on, and every wave but the last, is still waited for.
        type: string
      reconciliation-wait-duration:
        description: How long to wait for that, such as `20m` or `PT20M`. By default it follows from the intervals and timeouts, and is at least 15 minutes.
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
      fail-on-unhealthy:
        description: With `status` or `plan`, `true` fails the step when something is failing, or its status is stale.
        type: boolean
        default: false
      hold:
        description: 'With `command: rollback`, `true` suspends the configuration once the cluster runs the commit, so that no merge undoes it.'
        type: boolean
        default: false
      reason:
        description: For `suspend` and `rollback`, why. It is recorded, and shown to whoever is refused.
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
        description: The job's time limit. Keep it above `deadline`.
        type: number
        default: 75
      action-repository:
        description: Where the action is checked out from. By default, this workflow's repository.
        type: string
      action-ref:
        description: The action's version. By default, this workflow's commit.
        type: string
      ring:
        description: For clusters that rollout.yml deploys to, the `ring` that it is given. A write takes turns with it.
        type: string
      concurrency-name:
        description: The `concurrency-name` that the deployment is given.
        type: string
      artifact-name:
        description: The name of the artifact that holds what `export` writes.
        type: string
        default: azure-gitops-export
    secrets:
      client-secret:
        description: The application's secret, in place of OIDC. Falls back on `AZURE_CLIENT_SECRET` unless the `client-id` input is given.
      GITOPS_CLIENT_SECRET:
        description: '`client-secret`, as a stored secret.'
      github-token:
        description: For looking up commits and pull requests, and for comments and deployments. It never goes to the cluster.
      GITOPS_GITHUB_TOKEN:
        description: '`github-token`, as a stored secret.'
      action-token:
        description: Reads the action's repository, if that is private.
      GITOPS_ACTION_TOKEN:
        description: '`action-token`, as a stored secret.'
    outputs:
      status:
        description: '`ready` if every subscription is. Otherwise the status of one that is not, red before green.'
        value: ${{ jobs.operate.outputs.red || jobs.operate.outputs.other-green || jobs.operate.outputs.ready || jobs.list.outputs.failure }}
      changed:
        description: '`true` if anything was, or would be, created, updated or deleted.'
        value: ${{ jobs.operate.outputs.changed || 'false' }}
      matrix:
        description: The subscriptions, each with its number of clusters, as JSON.
        value: ${{ jobs.list.outputs.matrix }}
jobs:
  approval:
    name: Approval
    if: ${{ inputs.approval-environment && contains(fromJSON('["suspend","resume","rollback"]'), inputs.command) }}
    runs-on: ${{ inputs.runner }}
    timeout-minutes: 5
    permissions: {}
    environment: ${{ inputs.approval-environment }}
    steps:
      - run: echo Approved.
  target:
    name: Name the target
    if: ${{ inputs.config && !(inputs.concurrency-name || inputs.name || inputs.config-file) }}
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
    if: ${{ !cancelled() && contains(fromJSON('["success","skipped"]'), needs.approval.result) && contains(fromJSON('["suspend","resume","rollback"]'), inputs.command) && inputs.ring && !inputs.cluster-id && !inputs.cluster-name }}
    runs-on: ${{ inputs.runner }}
    environment: ${{ inputs.environment }}
    timeout-minutes: 15
    outputs:
      matrix: ${{ steps.gitops.outputs.matrix }}
      failure: ${{ steps.gitops.outcome != 'success' && 'failed' || '' }}
    steps:
      - name: Check out the config file
        if: ${{ inputs.environment && inputs.config-file || inputs.environment && !inputs.config && !inputs.config-file && (!(inputs.cluster-id || inputs.cluster-name || inputs.clusters || inputs.cluster-tags) || !(inputs.name) && !contains(fromJSON('["status","history","export"]'), inputs.command)) }}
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
  operate:
    name: ${{ matrix.subscription-id && format('{0} {1} in {2}', inputs.command, inputs.ring, matrix.subscription-id) || inputs.command }}
    needs:
      - approval
      - list
      - target
    if: ${{ !cancelled() && contains(fromJSON('["success","skipped"]'), needs.approval.result) && (needs.list.result == 'success' || !(contains(fromJSON('["suspend","resume","rollback"]'), inputs.command) && inputs.ring && !inputs.cluster-id && !inputs.cluster-name)) }}
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.list.outputs.matrix || '{"include":[{"subscription-id":""}]}') }}
    runs-on: ${{ inputs.runner }}
    environment: ${{ inputs.environment }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    concurrency:
      group: azure-gitops ${{ contains(fromJSON('["suspend","resume","rollback"]'), inputs.command) && 'write' || format('{0} {1} {2} {3}', inputs.command, github.run_id, inputs.ring, inputs.cluster-tags) }} ${{ matrix.subscription-id && format('{0} {1}', inputs.ring, matrix.subscription-id) || inputs.environment && !(inputs.cluster-id || inputs.cluster-name || inputs.clusters || inputs.cluster-tags) && format('environment {0}', inputs.environment) || inputs.cluster-id || format('/subscriptions/{0}/resourceGroups/{1}/providers/{2}/{3}/{4}', inputs.subscription-id, inputs.resource-group, inputs.cluster-rp || contains(fromJSON('["arc","connectedClusters"]'), inputs.cluster-type) && 'Microsoft.Kubernetes' || inputs.cluster-type == 'provisionedClusters' && 'Microsoft.HybridContainerService' || 'Microsoft.ContainerService', contains(fromJSON('["arc","connectedClusters"]'), inputs.cluster-type) && 'connectedClusters' || inputs.cluster-type == 'provisionedClusters' && 'provisionedClusters' || 'managedClusters', inputs.cluster-name) }} ${{ !inputs.concurrency-name && inputs.environment && !inputs.config && !inputs.config-file && (!(inputs.cluster-id || inputs.cluster-name || inputs.clusters || inputs.cluster-tags) || !(inputs.name) && !contains(fromJSON('["status","history","export"]'), inputs.command)) && 'azure-gitops.yml' || inputs.concurrency-name || inputs.name || inputs.config-file || needs.target.outputs.digest }}
      cancel-in-progress: false
      queue: max
    outputs:
      red: ${{ steps.gitops.outcome != 'success' && (steps.gitops.outputs.status || 'failed') || '' }}
      other-green: ${{ steps.gitops.outputs.status != 'ready' && steps.gitops.outputs.status || '' }}
      ready: ${{ steps.gitops.outputs.status == 'ready' && 'ready' || '' }}
      changed: ${{ steps.gitops.outputs.changed == 'true' && 'true' || '' }}
    steps:
      - name: Refuse the call
        if: ${{ !contains(fromJSON('["status","history","export","suspend","resume","rollback"]'), inputs.command) }}
        shell: bash
        run: |
          echo '::error::command must be status, history, suspend, resume, rollback or export.'
          exit 1
      - name: Refuse the call
        if: ${{ contains(fromJSON('["suspend","resume","rollback"]'), inputs.command) && (inputs.clusters || inputs.cluster-tags) && !inputs.ring }}
        shell: bash
        run: |
          echo '::error::Give ring, the same as for rollout.yml, so that this write takes turns with its deployments.'
          exit 1
      - name: Check out the config file
        if: ${{ inputs.config-file || inputs.environment && !inputs.config && !inputs.config-file && (!(inputs.cluster-id || inputs.cluster-name || inputs.clusters || inputs.cluster-tags) || !(inputs.name) && !contains(fromJSON('["status","history","export"]'), inputs.command)) }}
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
      - name: Operate
        id: gitops
        uses: ./.azure-gitops-action
        with:
          command: ${{ inputs.command }}
          environment: ${{ inputs.environment }}
          client-id: ${{ inputs.client-id }}
          tenant-id: ${{ inputs.tenant-id }}
          subscription-id: ${{ matrix.subscription-id || inputs.subscription-id }}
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
          commit: ${{ contains(fromJSON('["resume","rollback"]'), inputs.command) && inputs.commit || '' }}
          prune: ${{ contains(fromJSON('["rollback"]'), inputs.command) && inputs.prune || '' }}
          substitute: ${{ contains(fromJSON('["resume","rollback"]'), inputs.command) && inputs.substitute || '' }}
          config: ${{ inputs.config }}
          config-file: ${{ inputs.config-file }}
          variables: ${{ inputs.variables }}
          only: ${{ inputs.only }}
          check-manifests: ${{ inputs.check-manifests }}
          manifest-hosts: ${{ inputs.manifest-hosts }}
          kubernetes-version: ${{ inputs.kubernetes-version }}
          wait-for-reconciliation: ${{ inputs.wait-for-reconciliation }}
          reconciliation-wait-duration: ${{ inputs.reconciliation-wait-duration }}
          wait-for: ${{ inputs.wait-for }}
          failure-grace: ${{ inputs.failure-grace }}
          deadline: ${{ inputs.deadline }}
          poll-interval: ${{ inputs.poll-interval }}
          allow-destroy: ${{ inputs.allow-destroy }}
          fail-on-unhealthy: ${{ inputs.command == 'status' && inputs.fail-on-unhealthy }}
          hold: ${{ inputs.command == 'rollback' && inputs.hold }}
          reason: ${{ contains(fromJSON('["suspend","rollback"]'), inputs.command) && inputs.reason || '' }}
          clusters: ${{ matrix.clusters || inputs.clusters }}
          cluster-tags: ${{ inputs.cluster-tags }}
          waves: ${{ inputs.waves }}
          wave-tag: ${{ inputs.wave-tag }}
          bake-time: ${{ inputs.bake-time }}
          max-parallel: ${{ inputs.max-parallel }}
          max-failures: ${{ inputs.max-failures }}
          skip-offline: ${{ inputs.skip-offline }}
      - name: Keep the export
        if: ${{ !cancelled() && steps.gitops.outputs.export-file }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: ${{ inputs.artifact-name }}
          path: ${{ steps.gitops.outputs.export-file }}
          if-no-files-found: error
