# Runs one ring of clusters, as a job for each subscription. Like deploy.yml, it plans on a pull
# request, checks for drift on a schedule, and applies on any other event.
# The manual is docs/workflows.md.
name: Rollout

on:
  workflow_call:
    inputs:
      # Sign-in
      client-id:
        description: The app registration or managed identity to sign in as.
        type: string
      tenant-id:
        description: Its Microsoft Entra tenant.
        type: string
      subscription-id:
        description: The subscriptions in which cluster-tags looks. By default, all in reach.
        type: string
      cloud:
        description: The Azure cloud, if not the public one.
        type: string
      arm-endpoint:
        description: Azure Resource Manager's address, for a private cloud or the sandbox.
        type: string
      authority-host:
        description: Microsoft Entra's address, for a private cloud or the sandbox.
        type: string
      # The ring
      ring:
        description: The ring's name. It labels the jobs, and runs of one ring take turns.
        type: string
        required: true
      cluster-tags:
        description: Selects every cluster that has all of these tags, one key=value a line.
        type: string
      clusters:
        description: The clusters' resource ids, one a line, in place of cluster-tags.
        type: string
      # Within each subscription
      waves:
        description: Cumulative sizes, such as 1, 10%, 100%, or the values of wave-tag in order.
        type: string
      wave-tag:
        description: The tag whose value puts a cluster in a wave.
        type: string
      bake-time:
        description: How long a wave must stay healthy before the next starts.
        type: string
      max-parallel:
        description: The most clusters to work on at once (100).
        type: string
      max-failures:
        description: How many clusters may fail, as a count or a percentage (0).
        type: string
      skip-offline:
        description: Skip clusters that are offline or stopped.
        type: boolean
        default: false
      # The Flux configuration
      name:
        description: The configuration's name.
        type: string
      namespace:
        description: Its namespace. By default, its name.
        type: string
      scope:
        description: namespace or cluster.
        type: string
      url:
        description: The source, if not this repository.
        type: string
      branch:
        description: A branch to follow, in place of a pinned commit.
        type: string
      git-repository:
        description: The whole Git source block, as YAML with ARM's field names.
        type: string
      https-user:
        description: The user name that goes with the https-key secret.
        type: string
      path:
        description: The folder that the one kustomization applies.
        type: string
      kustomizations:
        description: The whole set of kustomizations, as YAML, in place of path.
        type: string
      substitute:
        description: Variables for every kustomization, one NAME=value a line.
        type: string
      tag:
        description: A tag to follow.
        type: string
      commit:
        description: A commit to pin, in place of this run's. It may be an older one.
        type: string
      prune:
        description: true or false, as text so that leaving it out keeps the live value.
        type: string
      # Many resources
      config:
        description: Extensions and configurations, as YAML.
        type: string
      config-file:
        description: The same, in a file of the calling repository.
        type: string
      variables:
        description: The values for vars placeholders, one NAME=value a line.
        type: string
      # Waiting
      reconciliation-wait-duration:
        description: How long Flux may take.
        type: string
      wait-for:
        description: Wait only for these kustomizations.
        type: string
      deadline:
        description: The time for all the work on one cluster (60m).
        type: string
      # Safety
      allow-destroy:
        description: The names of what may be destroyed, or true.
        type: string
      rollback:
        description: Put a failed configuration back as it was.
        type: boolean
        default: false
      comment:
        description: Keep a comment for each subscription on the run's pull request.
        type: boolean
        default: false
      # What to do
      command:
        description: apply, plan, wait or delete, in place of what the event implies.
        type: string
      # The jobs
      runner:
        description: The runner's label.
        type: string
        default: ubuntu-latest
      environment:
        description: A fixed GitHub environment for the jobs. It becomes part of the OIDC subject.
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
    secrets:
      https-key:
        description: A token that lets Flux read a private repository.
      ssh-private-key:
        description: A PEM key that lets Flux read a private repository.
      protected-settings:
        description: The configuration's other protected settings.
      client-secret:
        description: Signs in with a secret in place of OIDC.
      config-secrets:
        description: The values for secrets placeholders, as YAML or one NAME=value a line.
      action-token:
        description: Reads the action's repository, if that is private.
    outputs:
      status:
        description: ready if every subscription is. Otherwise the status of one that is not, red before green.
        value: ${{ jobs.rollout.outputs.red || jobs.rollout.outputs.other-green || jobs.rollout.outputs.ready || jobs.list.outputs.failure }}
      changed:
        description: Whether anything was, or would be, created, updated or deleted.
        value: ${{ jobs.rollout.outputs.changed || 'false' }}
      matrix:
        description: The subscriptions, each with its number of clusters, as JSON.
        value: ${{ jobs.list.outputs.matrix }}

jobs:
  # No `permissions`: a job has what its caller grants, and one that asked for more would not start.
  list:
    name: List ${{ inputs.ring }}
    runs-on: ${{ inputs.runner }}
    environment: ${{ inputs.environment }}
    timeout-minutes: 15
    # A fork's pull request cannot sign in.
    if: ${{ !github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository }}
    outputs:
      matrix: ${{ steps.gitops.outputs.matrix }}
      failure: ${{ steps.gitops.outcome != 'success' && 'failed' || '' }}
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
          token: ${{ secrets.action-token || github.token }}
          path: .azure-gitops-action
          sparse-checkout: dist
          persist-credentials: false

      - name: Find the clusters
        id: gitops
        uses: ./.azure-gitops-action
        with:
          command: list
          client-id: ${{ inputs.client-id }}
          tenant-id: ${{ inputs.tenant-id }}
          subscription-id: ${{ inputs.subscription-id }}
          cloud: ${{ inputs.cloud }}
          arm-endpoint: ${{ inputs.arm-endpoint }}
          authority-host: ${{ inputs.authority-host }}
          clusters: ${{ inputs.clusters }}
          cluster-tags: ${{ inputs.cluster-tags }}
          client-secret: ${{ secrets.client-secret }}

  rollout:
    name: ${{ inputs.ring }} in ${{ matrix.subscription-id }}
    needs: list
    runs-on: ${{ inputs.runner }}
    environment: ${{ inputs.environment }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    strategy:
      # A job that is cancelled cannot finish its rollback.
      fail-fast: false
      matrix: ${{ fromJSON(needs.list.outputs.matrix) }}
    # Writes to one ring take turns. A newcomer displaces a job that waits, so reads queue apart.
    concurrency:
      group: >-
        azure-gitops
        ${{ (inputs.command == 'apply' || inputs.command == 'delete') && 'write' || github.event.pull_request.number || inputs.command || github.event_name == 'schedule' && 'drift' || 'write' }}
        ${{ inputs.ring }} ${{ matrix.subscription-id }}
        ${{ inputs.name || inputs.config-file }}
      cancel-in-progress: false
    # The jobs of a matrix share their outputs, and the last value that is not empty wins. So each
    # kind of ending has its own, and a late `ready` cannot hide an earlier failure.
    outputs:
      red: ${{ steps.gitops.outcome != 'success' && (steps.gitops.outputs.status || 'failed') || '' }}
      other-green: ${{ steps.gitops.outputs.status != 'ready' && steps.gitops.outputs.status || '' }}
      ready: ${{ steps.gitops.outputs.status == 'ready' && 'ready' || '' }}
      changed: ${{ steps.gitops.outputs.changed == 'true' && 'true' || '' }}
    steps:
      - name: Check out the config file
        if: ${{ inputs.config-file }}
        uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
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
          token: ${{ secrets.action-token || github.token }}
          path: .azure-gitops-action
          sparse-checkout: dist
          persist-credentials: false

      - name: Plan or apply
        id: gitops
        uses: ./.azure-gitops-action
        with:
          command: ${{ inputs.command || (github.event.pull_request || github.event_name == 'schedule') && 'plan' || 'apply' }}
          fail-on-drift: ${{ github.event_name == 'schedule' && (inputs.command || 'plan') == 'plan' }}
          client-id: ${{ inputs.client-id }}
          tenant-id: ${{ inputs.tenant-id }}
          subscription-id: ${{ matrix.subscription-id }}
          cloud: ${{ inputs.cloud }}
          arm-endpoint: ${{ inputs.arm-endpoint }}
          authority-host: ${{ inputs.authority-host }}
          clusters: ${{ matrix.clusters }}
          cluster-tags: ${{ inputs.cluster-tags }}
          waves: ${{ inputs.waves }}
          wave-tag: ${{ inputs.wave-tag }}
          bake-time: ${{ inputs.bake-time }}
          max-parallel: ${{ inputs.max-parallel }}
          max-failures: ${{ inputs.max-failures }}
          skip-offline: ${{ inputs.skip-offline }}
          name: ${{ inputs.name }}
          namespace: ${{ inputs.namespace }}
          scope: ${{ inputs.scope }}
          url: ${{ inputs.url }}
          branch: ${{ inputs.branch }}
          git-repository: ${{ inputs.git-repository }}
          https-user: ${{ inputs.https-user }}
          path: ${{ inputs.path }}
          kustomizations: ${{ inputs.kustomizations }}
          substitute: ${{ inputs.substitute }}
          tag: ${{ inputs.tag }}
          commit: ${{ inputs.commit }}
          prune: ${{ inputs.prune }}
          config: ${{ inputs.config }}
          config-file: ${{ inputs.config-file }}
          variables: ${{ inputs.variables }}
          reconciliation-wait-duration: ${{ inputs.reconciliation-wait-duration }}
          wait-for: ${{ inputs.wait-for }}
          deadline: ${{ inputs.deadline }}
          allow-destroy: ${{ inputs.allow-destroy }}
          rollback: ${{ inputs.rollback }}
          comment: ${{ inputs.comment && inputs.command != 'wait' && inputs.command != 'delete' }}
          https-key: ${{ secrets.https-key }}
          ssh-private-key: ${{ secrets.ssh-private-key }}
          protected-settings: ${{ secrets.protected-settings }}
          client-secret: ${{ secrets.client-secret }}
          secrets: ${{ secrets.config-secrets }}
