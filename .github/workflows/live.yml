# Checks the action, and what it assumes of Azure, on a real cluster. The manual is docs/contributing/live-check.md.
name: Live check

on:
  workflow_dispatch:
    inputs:
      cluster-id:
        description: The resource id of an AKS or Arc cluster, preferably one for tests.
        required: true
      cloud:
        description: The cluster's cloud.
        type: choice
        options: [AzureCloud, AzureUSGovernment, AzureChinaCloud]
      short:
        description: Stop after the first part, which tests what every deployment rests on.
        type: boolean
      record:
        description: Save the ARM traffic, without ids and secrets, as an artifact of this run.
        type: boolean

permissions: {}

concurrency: live-check

jobs:
  check:
    name: Check
    runs-on: ubuntu-latest
    environment: live-check
    timeout-minutes: 240
    permissions:
      id-token: write
      # For its own branch, pull request and deployment.
      contents: write
      pull-requests: write
      deployments: write
    env:
      CLUSTER_ID: ${{ inputs.cluster-id }}
      AZURE_CLOUD: ${{ inputs.cloud }}
      AZURE_CLIENT_ID: ${{ vars.AZURE_CLIENT_ID }}
      AZURE_TENANT_ID: ${{ vars.AZURE_TENANT_ID }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci --ignore-scripts
      - name: Run the check
        timeout-minutes: 190
        env:
          GITHUB_TOKEN: ${{ github.token }}
          FLUX_READ_TOKEN: ${{ secrets.FLUX_READ_TOKEN }}
          SHORT_CHECK: ${{ inputs.short }}
          RECORDING_FILE: ${{ inputs.record && 'live-check.json' || '' }}
        run: exec node --import tsx e2e/live/main.ts
      # The script cleans up by itself, unless it is cancelled or runs out of time.
      - name: Clean up
        if: ${{ always() }}
        env:
          GITHUB_TOKEN: ${{ github.token }}
        run: node --import tsx e2e/live/main.ts --clean-up
      - name: Save the recording
        if: ${{ !cancelled() && inputs.record }}
        uses: actions/upload-artifact@043fb46d1a93c77aae656e7c1c64a875d1fc6a0a # v7.0.1
        with:
          name: live-check
          path: live-check.json
