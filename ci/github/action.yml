name: Ruleproof
description: Fails a change that brings new findings into a rule book, with a note on the edited line.

inputs:
  books:
    description: The books or folders to guard, one on a line.
    default: .
  base:
    description: >
      The revision to compare with. By default it is the merge commit's first parent on a pull request, and the event's
      `before` on a push. The checkout must hold it, as it does with a fetch-depth of 0.
    default: ''
  guard-promises:
    description: With true, also fail a change that drops or weakens a promise, narrows the set-ups, or drops a book.
    default: 'false'
  options:
    description: Options for ruleproof, between spaces.
    default: ''
  gate:
    description: With false, only put ruleproof on the PATH.
    default: 'true'
  archive:
    description: >
      The path or https address of the archive that ci/package made. Without it, and unless ruleproof is on the PATH,
      the first job builds the program and the later ones take it from the cache.
    default: ''
  archive-sha256:
    description: The SHA-256 that the archive must have.
    default: ''

outputs:
  reports:
    description: The folder of reports, with an HTML, JSON, SARIF and JUnit file for each changed book.
    value: ${{ steps.gate.outputs.reports }}
  sarif:
    description: A folder with one SARIF file of all the new findings, for code scanning. Nothing if the gate could not run.
    value: ${{ steps.gate.outputs.sarif }}

runs:
  using: composite
  steps:
    - name: See whether Ruleproof must be built
      id: build
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
      run: '"$GITHUB_ACTION_PATH/set-up" key'
    - name: Look for an earlier build
      id: cache
      if: steps.build.outputs.key != ''
      uses: actions/cache/restore@v5
      with:
        path: ${{ runner.temp }}/ruleproof.tar.gz
        key: ${{ steps.build.outputs.key }}
    - name: Build Ruleproof
      if: steps.build.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: '"$GITHUB_ACTION_PATH/set-up" build'
    # Now, as a cache that is saved at the end of a job is lost when the gate fails.
    - name: Keep the build
      if: steps.build.outputs.key != '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v5
      with:
        path: ${{ runner.temp }}/ruleproof.tar.gz
        key: ${{ steps.build.outputs.key }}
    - name: Unpack Ruleproof
      if: steps.build.outputs.key != '' || inputs.archive != ''
      shell: bash
      env:
        ARCHIVE: ${{ inputs.archive }}
        ARCHIVE_SHA256: ${{ inputs.archive-sha256 }}
      run: '"$GITHUB_ACTION_PATH/set-up" unpack'
    - name: Gate the change
      id: gate
      if: inputs.gate == 'true'
      shell: bash
      env:
        BOOKS: ${{ inputs.books }}
        BASE: ${{ inputs.base }}
        EVENT_BASE: ${{ github.event.pull_request.base.sha || github.event.merge_group.base_sha }}
        BEFORE: ${{ github.event.before }}
        DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
        GUARD_PROMISES: ${{ inputs.guard-promises }}
        OPTIONS: ${{ inputs.options }}
      run: '"$GITHUB_ACTION_PATH/run-gate"'
