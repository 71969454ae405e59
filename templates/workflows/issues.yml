# Sorts each new issue, and tries the bugs on a live build.
name: Issues
on:
  issues:
    types: [opened, labeled]
  issue_comment:
    types: [created]
permissions: {}

jobs:
  triage:
    if: github.event_name == 'issues' && github.event.action == 'opened'
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      issues: write
    concurrency: proofgate-triage-${{ github.event.issue.number }}
    outputs:
      validate: ${{ steps.triage.outputs.validate }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - id: triage
        uses: OWNER/proofgate/triage@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]

  validate:
    # A label that the default token sets starts no workflow, so this job follows triage in the same run.
    needs: triage
    if: >-
      !cancelled() && !github.event.issue.pull_request && (
        needs.triage.outputs.validate == 'true' ||
        (github.event.action == 'labeled' && github.event.label.name == 'bug') ||
        startsWith(github.event.comment.body, '/proofgate approve') ||
        startsWith(github.event.comment.body, '/proofgate validate')
      )
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
      issues: write
      pull-requests: write
    concurrency: proofgate-validate-${{ github.event.issue.number }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      # Install the app's runtime here.
      - uses: OWNER/proofgate/validate@REF # zizmor: ignore[unpinned-uses]
        with:
          # config: proofgate.yml
          anthropic-api-key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]
