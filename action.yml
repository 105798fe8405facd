name: crdfix
description: Check CRDs, custom resources or an upgrade for a Kubernetes release, and annotate the pull request
branding: {icon: check-circle, color: blue}

inputs:
  command:
    description: check, validate or compare; or none, to only put crdfix in PATH
    default: check
  target:
    description: The releases of Kubernetes, such as "1.29" or 1.29..1.34. Quote it, since YAML reads 1.30 as 1.3
  paths:
    description: Files or folders, one a line. For compare, the old and then the new edition
    default: .
  args:
    description: More arguments, separated by white space, such as --strict. Quotes keep a space or a backslash
  version:
    description: The release of crdfix. By default, the version of the commit that this action comes from
  releases-url:
    description: Where the releases are, as URL/vVERSION/FILE. By default, in the repository of this action

# Inputs reach the scripts as variables, so that none is read as shell code.
runs:
  using: composite
  steps:
    - name: Install crdfix
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/install"
      env:
        VERSION: ${{ inputs.version }}
        RELEASES_URL: ${{ inputs.releases-url }}
        ACTION_REPOSITORY: ${{ github.action_repository }}
    - name: Run crdfix
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/action/run"
      env:
        COMMAND: ${{ inputs.command }}
        TARGET: ${{ inputs.target }}
        PATHS: ${{ inputs.paths }}
        ARGS: ${{ inputs.args }}
