name: proofgate validate
description: Confirm a reported bug only when a generated test fails on a live build, and hand it to a development agent.
branding:
  icon: crosshair
  color: red

inputs:
  issue:
    description: The number of the issue. By default, that of the event.
  url:
    description: The address of an app that is already running.
  good:
    description: A commit, tag or branch without the bug. A confirmed bug's cause is then searched for from there.
  config:
    description: The config file. By default proofgate.yml, if there is one.
  github-token:
    description: Reads and answers the issue, pushes the branch and opens the pull request.
    default: ${{ github.token }}
  anthropic-api-key:
    description: Lets a model write the steps for a report that has none.
  model-provider:
    description: Who serves the model. `anthropic`, or `bedrock` or `vertex` with that cloud's credentials in the environment.
  model:
    description: The model that writes them. By default `model.name` in the config.
  dry-run:
    description: If true, try the issue, but post, push, upload and hand over nothing.
    default: 'false'

outputs:
  outcome:
    description: >-
      bug-confirmed, cannot-reproduce, needs-manual-test, environment-problem or awaiting-approval. Empty if the event
      asked for nothing.
  pull-request:
    description: The number of the pull request that holds the test.
  pull-request-url:
    description: Its address.
  branch:
    description: The branch that holds the test.
  test:
    description: The path of the test on that branch.
  artifact-url:
    description: Where to download the evidence.
  issue:
    description: The number of the issue.
  handoff:
    description: '`true` if a maintainer has handed the confirmed bug over with `/proofgate fix`, and else empty.'
  prompt:
    description: With a handoff, the task for a development agent. It names the issue, the branch, the test and the evidence.

runs:
  using: node24
  main: ../dist/validate.js
