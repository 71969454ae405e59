# Runs the specs against each pull request. Make the verify job a required check.
name: QA
on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # edited: the body can hold or link a spec
permissions: {}

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      issues: read
      pull-requests: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Install the app's runtime here.
      - uses: OWNER/proofgate/verify@REF
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # optional
