name: Release

on:
  push:
    branches: [main]

permissions: {}

jobs:
  build:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      packages: write
    env:
      COMMIT: ${{ github.sha }}
      IMAGE_REPOSITORY: ${{ vars.IMAGE_REPOSITORY }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ env.COMMIT }}
          persist-credentials: false
      - name: Build and push the image
        env:
          REGISTRY_TOKEN: ${{ github.token }}
        run: |
          docker login ghcr.io --username "$GITHUB_ACTOR" --password-stdin <<< "$REGISTRY_TOKEN"
          docker build --push --build-arg COMMIT --tag "$IMAGE_REPOSITORY:$COMMIT" app

  staging:
    needs: build
    uses: OWNER/azure-gitops-action/.github/workflows/deploy.yml@v1 # zizmor: ignore[unpinned-uses]
    permissions:
      id-token: write
      contents: read
      deployments: write
    with:
      environment: staging
      substitute: COMMIT_SHA=${{ github.sha }}
    secrets:
      https-key: ${{ secrets.FLUX_READ_TOKEN }}

  smoke-test:
    needs: staging
    # `superseded` is green too, but then staging runs a later commit, which its own run promotes.
    if: needs.staging.outputs.status == 'ready'
    runs-on: ubuntu-latest
    steps:
      - name: Check that the address serves this commit
        env:
          URL: ${{ vars.STAGING_URL }}
          COMMIT: ${{ github.sha }}
        run: |
          served=$(curl --fail --silent --show-error --retry 10 --retry-all-errors --retry-delay 6 "$URL/version")
          echo "$URL serves $served"
          test "$served" = "$COMMIT"

  # The approver reads this plan.
  plan:
    needs: smoke-test
    uses: OWNER/azure-gitops-action/.github/workflows/deploy.yml@v1 # zizmor: ignore[unpinned-uses]
    permissions:
      id-token: write
      contents: read
      deployments: read
    with:
      command: plan
      environment: production
      from: staging

  # It gets the commit and COMMIT_SHA that staging runs, however far main has moved by the approval.
  production:
    needs: plan
    uses: OWNER/azure-gitops-action/.github/workflows/deploy.yml@v1 # zizmor: ignore[unpinned-uses]
    permissions:
      id-token: write
      contents: read
      deployments: write
    with:
      approval-environment: production-approval
      environment: production
      from: staging
      # What cannot be checked is not deployed.
      check-manifests: strict
      rollback: true
    secrets:
      https-key: ${{ secrets.FLUX_READ_TOKEN }}
