# Runs the specs against each pull request, and keeps the baseline. Make the verify job a required check.
name: QA
on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # edited: the body can hold or link a spec
  push:
    branches: [main]
permissions: {}

jobs:
  verify:
    if: github.event_name != 'push'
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

  baseline:
    if: github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      # Install the app's runtime here.
      - uses: OWNER/proofgate/verify@REF
        with:
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # optional
          state-key: ${{ secrets.PROOFGATE_STATE_KEY }} # optional
