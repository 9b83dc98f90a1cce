name: Ruleproof
description: Fails a change that brings new findings into a rule book, with a note on the edited line.

inputs:
  books:
    description: The books or folders to guard, one on a line.
    default: .
  base:
    description: The revision to compare with. The checkout must hold it, as it does with a fetch-depth of 0.
    default: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha || 'HEAD~1' }}
  options:
    description: Options for ruleproof, between spaces.
    default: ''
  gate:
    description: With false, only put ruleproof on the PATH.
    default: 'true'

outputs:
  reports:
    description: The folder of reports, with an HTML, JSON, SARIF and JUnit file for each changed book.
    value: ${{ steps.gate.outputs.reports }}
  sarif:
    description: The same folder if it holds a SARIF file, and otherwise nothing.
    value: ${{ steps.gate.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: Build Ruleproof, unless it is installed
      shell: bash
      run: |
        if ! command -v ruleproof >/dev/null; then
          BUILD_FOLDER=$RUNNER_TEMP/ruleproof-build "$GITHUB_ACTION_PATH/../build" -DRULEPROOF_WERROR=OFF
          cmake --install "$RUNNER_TEMP/ruleproof-build" --prefix "$RUNNER_TEMP/ruleproof"
          echo "$RUNNER_TEMP/ruleproof/bin" >>"$GITHUB_PATH"
        fi
    - name: Gate the change
      id: gate
      if: inputs.gate == 'true'
      shell: bash
      env:
        BOOKS: ${{ inputs.books }}
        BASE: ${{ inputs.base }}
        OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/run-gate"'
