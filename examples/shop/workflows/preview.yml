name: Preview

on:
  # No `paths` filter: it would also hold back `closed`.
  pull_request:
    types: [opened, synchronize, reopened, closed]
  # `closed` does not fire for a pull request with conflicts, so a sweep looks for what is left.
  schedule:
    - cron: '17 3 * * *'

permissions: {}

# One pull request's builds keep their order, so an older one cannot displace the newest.
concurrency: preview-${{ github.event.pull_request.number || 'sweep' }}

jobs:
  build:
    if: github.event.action != 'closed' && github.event.pull_request.head.repo.full_name == github.repository
    runs-on: ubuntu-latest
    permissions:
      contents: read
      packages: write
    env:
      COMMIT: ${{ github.event.pull_request.head.sha }}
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

  preview:
    needs: build
    # Removal and the sweep need no image.
    if: ${{ !cancelled() && (needs.build.result == 'success' || needs.build.result == 'skipped') }}
    uses: OWNER/azure-gitops-action/.github/workflows/preview.yml@v1 # zizmor: ignore[unpinned-uses]
    permissions:
      id-token: write
      contents: read
      pull-requests: write
      deployments: write
    with:
      environment: preview
      client-id: ${{ vars.PREVIEW_CLIENT_ID }}
      tenant-id: ${{ vars.AZURE_TENANT_ID }}
      cluster-id: ${{ vars.PREVIEW_CLUSTER_ID }}
      name: shop
      path: ./deploy/preview
      substitute: IMAGE_REPOSITORY=${{ vars.IMAGE_REPOSITORY }}
      preview-url: https://${preview.name}.${{ vars.PREVIEW_DOMAIN }}
      preview-ttl: 168h
      max-previews: 10
    secrets:
      https-key: ${{ secrets.FLUX_READ_TOKEN }}

  smoke-test:
    needs: preview
    if: needs.preview.outputs.status == 'ready'
    runs-on: ubuntu-latest
    steps:
      - name: Check that the address serves this commit
        env:
          URL: ${{ needs.preview.outputs.preview-url }}
          COMMIT: ${{ needs.preview.outputs.applied-revision }}
        run: |
          served=$(curl --fail --silent --show-error --retry 10 --retry-all-errors --retry-delay 6 "$URL/version")
          echo "$URL serves $served"
          test "$served" = "$COMMIT"
