# A deep search each night, with a job for each play and seed. Copy it to .github/workflows/, and put in your book, its
# plays, its baseline, and the owner and the revision of your Ruleproof.
name: Rules, in depth

on:
  schedule:
    - cron: 17 2 * * *
  workflow_dispatch:

permissions:
  contents: read

jobs:
  search:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        play: [battle, turn]
        seed: [1, 2, 3]
    steps:
      - uses: actions/checkout@v5
      - uses: OWNER/ruleproof/ci/github@main
        with:
          gate: 'false'
      - name: Search
        env:
          PLAY: ${{ matrix.play }}
          # New dice each night.
          SEED: ${{ github.run_number }}0${{ matrix.seed }}
        run: >
          ruleproof check rules.md --effort deep --play "$PLAY" --seed "$SEED" --time 3600 --baseline baseline.json
          --html report.html --markdown - >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: report-${{ matrix.play }}-${{ matrix.seed }}
          path: report.html
