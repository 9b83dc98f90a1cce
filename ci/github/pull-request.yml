# Gates every pull request, and every push to main. Copy it to .github/workflows/, and put in the owner and the revision
# of your Ruleproof.
name: Rules

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read
  # The upload to code scanning needs these, the first only in a private repository.
  actions: read
  security-events: write

jobs:
  gate:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      - id: ruleproof
        uses: OWNER/ruleproof/ci/github@main
        with:
          books: .
      - if: ${{ !cancelled() && steps.ruleproof.outputs.reports }}
        uses: actions/upload-artifact@v6
        with:
          name: rule-reports
          path: ${{ steps.ruleproof.outputs.reports }}
      # Take this step out if the repository has no code scanning. The notes on edited lines do not need it.
      - if: ${{ !cancelled() && steps.ruleproof.outputs.sarif }}
        uses: github/codeql-action/upload-sarif@v4
        with:
          sarif_file: ${{ steps.ruleproof.outputs.sarif }}
