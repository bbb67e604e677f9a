# On a pull request and in the merge queue: what merging would change in production.
# Each morning: whether production has drifted.
name: Plan

on:
  pull_request:
  merge_group:
  schedule:
    - cron: '43 5 * * *'

permissions: {}

jobs:
  production:
    uses: OWNER/azure-gitops-action/.github/workflows/deploy.yml@v1 # zizmor: ignore[unpinned-uses]
    permissions:
      id-token: write
      contents: read
      pull-requests: write
    with:
      environment: production
      # Any pull request can sign in as this identity, so it may only read.
      plan-environment: plan
      client-id: ${{ vars.READER_CLIENT_ID }}
      check-manifests: strict
