# Deploys or removes a pull request's preview. On an event with no pull request, it sweeps.
# The manuals are docs/previews.md and docs/workflows.md.
name: Preview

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
        description: The service's name. Each preview is named <name>-pr-<number>.
        type: string
        required: true
      namespace:
        description: The preview's namespace. By default, its name.
        type: string
      scope:
        description: namespace (the default) or cluster.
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
      # Pull requests
      preview-url:
        description: The address of a preview, with placeholders for its name or number.
        type: string
      preview-label:
        description: Only pull requests with this label get a preview.
        type: string
      max-previews:
        description: The most pull requests that have previews at once. 0 is no limit.
        type: number
        default: 0
      preview-ttl:
        description: A sweep removes previews that were last deployed longer ago than this.
        type: string
      pull-request:
        description: The pull request's number, for an event that has none.
        type: string
      commit:
        description: With pull-request, the head that was built. If the head has moved on, nothing is written.
        type: string
      comment:
        description: Keep a comment on the pull request.
        type: boolean
        default: true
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
      action-token:
        description: Reads the action's repository, if that is private.
    outputs:
      status:
        description: How the run ended. A green job can also be superseded or skipped.
        value: ${{ jobs.preview.outputs.status }}
      changed:
        description: Whether anything was, or would be, created, updated or deleted.
        value: ${{ jobs.preview.outputs.changed }}
      applied-revision:
        description: The commit or digest that the cluster runs.
        value: ${{ jobs.preview.outputs.applied-revision }}
      preview-name:
        description: The name of the preview's Flux configuration.
        value: ${{ jobs.preview.outputs.preview-name }}
      preview-namespace:
        description: The preview's namespace.
        value: ${{ jobs.preview.outputs.preview-namespace }}
      preview-url:
        description: The preview's address.
        value: ${{ jobs.preview.outputs.preview-url }}
      error-message:
        description: The cause of a failure.
        value: ${{ jobs.preview.outputs.error-message }}
      result:
        description: The whole result, as JSON.
        value: ${{ jobs.preview.outputs.result }}

jobs:
  # No `permissions`: the job has what its caller grants, and one that asked for more would not start.
  preview:
    name: Preview
    runs-on: ${{ inputs.runner }}
    environment: ${{ inputs.environment }}
    timeout-minutes: ${{ inputs.timeout-minutes }}
    # By number, since the ref changes when a pull request is merged.
    concurrency:
      group: azure-gitops preview ${{ inputs.name }} ${{ inputs.pull-request || github.event.pull_request.number || 'sweep' }}
      cancel-in-progress: false
    outputs:
      status: ${{ steps.gitops.outputs.status }}
      changed: ${{ steps.gitops.outputs.changed }}
      applied-revision: ${{ steps.gitops.outputs.applied-revision }}
      preview-name: ${{ steps.gitops.outputs.preview-name }}
      preview-namespace: ${{ steps.gitops.outputs.preview-namespace }}
      preview-url: ${{ steps.gitops.outputs.preview-url }}
      error-message: ${{ steps.gitops.outputs.error-message }}
      result: ${{ steps.gitops.outputs.result }}
    steps:
      # The pull request is never checked out, so removal works after its branch is gone.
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

      - name: Deploy, remove or sweep
        id: gitops
        uses: ./.azure-gitops-action
        with:
          command: ${{ (inputs.pull-request || github.event.pull_request.number) && 'preview' || 'sweep' }}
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
          reconciliation-wait-duration: ${{ inputs.reconciliation-wait-duration }}
          wait-for: ${{ inputs.wait-for }}
          deadline: ${{ inputs.deadline }}
          preview-url: ${{ inputs.preview-url }}
          preview-label: ${{ inputs.preview-label }}
          max-previews: ${{ inputs.max-previews || '' }}
          preview-ttl: ${{ inputs.preview-ttl }}
          pull-request: ${{ inputs.pull-request }}
          commit: ${{ inputs.commit }}
          comment: ${{ inputs.comment }}
          https-key: ${{ secrets.https-key }}
          ssh-private-key: ${{ secrets.ssh-private-key }}
          protected-settings: ${{ secrets.protected-settings }}
          client-secret: ${{ secrets.client-secret }}
