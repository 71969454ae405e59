# Spreads the specs over several runners, and joins their proofs. Make the verify job a required check.
name: QA
on:
  pull_request:
    types: [opened, synchronize, reopened, edited] # edited: the body can hold or link a spec
  merge_group:
  push:
    branches: [main]
permissions: {}
concurrency:
  group: ${{ github.workflow }}-${{ github.event.pull_request.number || github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1/3, 2/3, 3/3]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      issues: read
      pull-requests: read
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install the app's runtime here.
      - uses: OWNER/proofgate/verify@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          shard: ${{ matrix.shard }}
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]
          state-key: ${{ github.event_name == 'push' && secrets.PROOFGATE_STATE_KEY || '' }} # zizmor: ignore[secrets-outside-env]

  verify:
    needs: shard
    # GitHub counts a skipped job as a pass, so this one runs even after a shard has failed or been cancelled.
    if: always() && github.event_name != 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: read
      pull-requests: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/proofgate/verify@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          mode: merge

  baseline:
    needs: shard
    if: always() && github.event_name == 'push'
    runs-on: ubuntu-latest
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: OWNER/proofgate/verify@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          mode: merge
          state-key: ${{ secrets.PROOFGATE_STATE_KEY }} # zizmor: ignore[secrets-outside-env]
