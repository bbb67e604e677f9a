name: Checkout stand-in
description: Gives the action's own files for its repository, and a real clone for the sandbox's.
inputs:
  repository:
    description: owner/name
  ref:
    description: A commit or a tag
  path:
    description: Where it goes
    default: .
  sparse-checkout:
    description: The one folder that comes with the files at the root
  token:
    description: Unused
  persist-credentials:
    description: Unused
runs:
  using: composite
  steps:
    - shell: bash
      env:
        REPOSITORY: ${{ inputs.repository }}
        REF: ${{ inputs.ref }}
        TARGET: ${{ inputs.path }}
        FOLDER: ${{ inputs.sparse-checkout }}
      run: |
        if [[ -z $REPOSITORY ]]; then
          git init --quiet "$TARGET"
          git -C "$TARGET" fetch --quiet "$SANDBOX_GIT" 'refs/heads/*:refs/remotes/origin/*'
          # The sandbox's merge commits exist only by name, so a pull request gets its head.
          git -C "$TARGET" checkout --quiet "${REF:-$SANDBOX_HEAD}"
        else
          test "$REPOSITORY@$REF" = OWNER/azure-gitops-action@v1
          mkdir "$TARGET"
          cp -R "$SANDBOX_ACTION/action.yml" "$SANDBOX_ACTION/$FOLDER" "$TARGET"
        fi
