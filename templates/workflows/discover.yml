# Walks the journeys after each merge and each night, and takes what it files through triage and validate.
name: Discovery
on:
  push:
    branches: [main]
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:
permissions: {}

jobs:
  discover:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    permissions:
      contents: read
      issues: write
    concurrency: proofgate-discover
    outputs:
      issues: ${{ steps.discover.outputs.issues }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install the app's runtime here.
      - id: discover
        uses: OWNER/proofgate/verify@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          mode: discover
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]

  validate:
    # An issue that the default token opens starts no workflow, so this job follows in the same run.
    needs: discover
    if: ${{ !cancelled() && needs.discover.outputs.issues != '' && needs.discover.outputs.issues != '[]' }}
    strategy:
      fail-fast: false
      matrix:
        issue: ${{ fromJSON(needs.discover.outputs.issues || '[]') }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      issues: write
      pull-requests: write
    concurrency: proofgate-validate-${{ matrix.issue }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: triage
        uses: OWNER/proofgate/triage@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          issue: ${{ matrix.issue }}
      # Install the app's runtime here.
      - if: steps.triage.outputs.validate == 'true'
        uses: OWNER/proofgate/validate@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          issue: ${{ matrix.issue }}
