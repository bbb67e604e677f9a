# For whoever is on call: Actions, Operate, Run workflow. The manual is docs/runbook.md.
name: Operate
run-name: ${{ inputs.command }} ${{ inputs.commit }}

on:
  workflow_dispatch:
    inputs:
      command:
        description: What to do in production
        type: choice
        options: [status, history, suspend, resume, rollback, export]
        default: status
      commit:
        description: For rollback, a commit in place of the last healthy release. For resume, the fix
      hold:
        description: For rollback, refuse deployments until resume
        type: boolean
        default: true
      reason:
        description: For suspend and rollback, why

permissions: {}

# No `concurrency` here, and no approval: this must never wait behind a release.
jobs:
  production:
    uses: OWNER/azure-gitops-action/.github/workflows/operate.yml@v1 # zizmor: ignore[unpinned-uses]
    permissions:
      id-token: write
      contents: read
      deployments: write
    with:
      environment: production
      command: ${{ inputs.command }}
      commit: ${{ inputs.commit }}
      hold: ${{ inputs.hold }}
      reason: ${{ inputs.reason }}
