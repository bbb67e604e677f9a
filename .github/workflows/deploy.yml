# Plans on a pull request, checks for drift on a schedule, and applies on any other event.
# The manual is docs/workflows.md.
name: Deploy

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
        description: The cluster's subscription. Not needed with cluster-id.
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
      # The cluster
      cluster-id:
        description: The cluster's resource id, in place of the next three.
        type: string
      resource-group:
        description: The cluster's resource group.
        type: string
      cluster-name:
        description: The cluster's name.
        type: string
      cluster-type:
        description: managedClusters (the default), connectedClusters or provisionedClusters.
        type: string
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
        description: The time for all the work on the cluster (60m). Keep it under timeout-minutes.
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
        description: Keep a comment with the result on the run's pull request.
        type: boolean
        default: true
      # What to do
      command:
        description: apply, plan, wait or delete, in place of what the event implies.
        type: string
      # The job
      runner:
        description: The runner's label.
        type: string
        default: ubuntu-latest
      environment:
        description: A fixed GitHub environment for the job. It becomes part of the OIDC subject.
        type: string
      timeout-minutes:
        description: The job's time limit.
        type: number
        default: 75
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
        description: How the run ended. A green job can also be superseded or skipped.
        value: ${{ jobs.deploy.outputs.status }}
      changed:
        description: Whether anything was, or would be, created, updated or deleted.
        value: ${{ jobs.deploy.outputs.changed }}
      applied-revision:
        description: The commit or digest that the cluster runs.
        value: ${{ jobs.deploy.outputs.applied-revision }}
      previous-revision:
        description: The one that it ran before.
        value: ${{ jobs.deploy.outputs.previous-revision }}
      repository-public-key:
        description: The deploy key that the cluster made for an SSH source.
        value: ${{ jobs.deploy.outputs.repository-public-key }}
      error-message:
        description: The cause of a failure.
        value: ${{ jobs.deploy.outputs.error-message }}
      result:
        description: The whole result, as JSON.
        value: ${{ jobs.deploy.outputs.result }}

jobs:
  # No `permissions`: the job has what its caller grants, and one that asked for more would not start.
  deploy:
    name: Deploy
    runs-on: ${{ inputs.runner }}
    environment: ${{ inputs.environment }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    # A fork's pull request cannot sign in.
    if: ${{ !github.event.pull_request || github.event.pull_request.head.repo.full_name == github.repository }}
    # Writes to one target take turns. A newcomer displaces a job that waits, so reads queue apart.
    concurrency:
      group: >-
        azure-gitops
        ${{ (inputs.command == 'apply' || inputs.command == 'delete') && 'write' || github.event.pull_request.number || inputs.command || github.event_name == 'schedule' && 'drift' || 'write' }}
        ${{ inputs.cluster-id || format('{0}/{1}/{2}', inputs.subscription-id, inputs.resource-group, inputs.cluster-name) }}
        ${{ inputs.name || inputs.config-file }}
      cancel-in-progress: false
    outputs:
      status: ${{ steps.gitops.outputs.status }}
      changed: ${{ steps.gitops.outputs.changed }}
      applied-revision: ${{ steps.gitops.outputs.applied-revision }}
      previous-revision: ${{ steps.gitops.outputs.previous-revision }}
      repository-public-key: ${{ steps.gitops.outputs.repository-public-key }}
      error-message: ${{ steps.gitops.outputs.error-message }}
      result: ${{ steps.gitops.outputs.result }}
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
          subscription-id: ${{ inputs.subscription-id }}
          cloud: ${{ inputs.cloud }}
          arm-endpoint: ${{ inputs.arm-endpoint }}
          authority-host: ${{ inputs.authority-host }}
          cluster-id: ${{ inputs.cluster-id }}
          resource-group: ${{ inputs.resource-group }}
          cluster-name: ${{ inputs.cluster-name }}
          cluster-type: ${{ inputs.cluster-type }}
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
