# Releases the head of the default branch, under the version in package.json.
name: Release

on: workflow_dispatch

permissions: {}

concurrency: release

jobs:
  # One of the checks is that dist/ is what the source builds.
  checks:
    uses: ./.github/workflows/ci.yml
    permissions:
      contents: read

  # It installs nothing, so no dependency runs beside the token that can write.
  release:
    name: Tag and publish
    needs: checks
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - name: Refuse any other branch
        if: ${{ github.ref != format('refs/heads/{0}', github.event.repository.default_branch) }}
        run: |
          echo '::error::Start a release from the default branch.'
          exit 1
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          fetch-depth: 0
          persist-credentials: false
      - name: Tag, move the major tag and publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          gh auth setup-git
          tag=$(bash .ci/tag)
          gh release create "$tag" --verify-tag --generate-notes
