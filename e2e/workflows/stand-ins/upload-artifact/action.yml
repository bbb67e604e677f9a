name: Upload stand-in
description: Copies the artifact into the sandbox's folder, under its name.
inputs:
  name:
    description: The artifact's name
  path:
    description: A file or a folder
  if-no-files-found:
    description: Unused
runs:
  using: composite
  steps:
    - shell: bash
      env:
        NAME: ${{ inputs.name }}
        SOURCE: ${{ inputs.path }}
      run: cp -R "$SOURCE" "$SANDBOX_FOLDER/$NAME"
