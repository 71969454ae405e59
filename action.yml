name: proofgate
description: The QA gate in one step. It verifies changes, and triages, validates and hands over issues, as the event asks.
branding:
  icon: check-circle
  color: green

inputs:
  github-token:
    description: The token for all that is read from or written to GitHub.
    default: ${{ github.token }}
  anthropic-api-key:
    description: Lets a model compile prose, sort issues and write reproductions. Steps run without it.
  model-provider:
    description: Who serves the model. `anthropic`, or `bedrock` or `vertex` with that cloud's credentials in the environment.
  model:
    description: The model of verify and validate. By default `model.name` in the config.
  triage-model:
    description: The model of triage. By default `triage.model` in the config.
  config:
    description: The config file. By default proofgate.yml, if there is one.
  dry-run:
    description: If true, change nothing on GitHub.
    default: 'false'
  issue:
    description: An issue to triage and validate, whatever the event.
  good:
    description: A commit, tag or branch without the issue's bug. Validate then searches for its cause from there.
  url:
    description: The address of an app that is already running.
  mode:
    description: Runs verify in this mode, whatever the event. `verify`, `merge` or `discover`.
  spec:
    description: As for verify.
  paths:
    description: As for verify.
  shard:
    description: As for verify.
  require-red:
    description: As for verify.
    default: 'false'
  commit-proof:
    description: As for verify.
    default: 'false'
  out:
    description: As for verify.
  artifact-name:
    description: As for verify.
    default: proofgate-proof
  comment-key:
    description: As for verify.
    default: ${{ toJSON(matrix) }}
  state-branch:
    description: As for verify.
    default: proofgate/state
  state-key:
    description: As for verify.

outputs:
  verdict:
    description: From verify.
    value: ${{ steps.verify.outputs.verdict }}
  report:
    description: From verify.
    value: ${{ steps.verify.outputs.report }}
  issues:
    description: From verify.
    value: ${{ steps.verify.outputs.issues }}
  kind:
    description: From triage.
    value: ${{ steps.triage.outputs.kind }}
  in-scope:
    description: From triage.
    value: ${{ steps.triage.outputs.in-scope }}
  duplicate-of:
    description: From triage.
    value: ${{ steps.triage.outputs.duplicate-of }}
  validate:
    description: From triage.
    value: ${{ steps.triage.outputs.validate }}
  outcome:
    description: From validate.
    value: ${{ steps.validate.outputs.outcome }}
  pull-request:
    description: From validate.
    value: ${{ steps.validate.outputs.pull-request }}
  pull-request-url:
    description: From validate.
    value: ${{ steps.validate.outputs.pull-request-url }}
  branch:
    description: From validate.
    value: ${{ steps.validate.outputs.branch }}
  test:
    description: From validate.
    value: ${{ steps.validate.outputs.test }}
  issue:
    description: From validate.
    value: ${{ steps.validate.outputs.issue }}
  handoff:
    description: From validate.
    value: ${{ steps.validate.outputs.handoff }}
  prompt:
    description: From validate.
    value: ${{ steps.validate.outputs.prompt }}
  artifact-url:
    description: From verify or validate.
    value: ${{ steps.verify.outputs.artifact-url || steps.validate.outputs.artifact-url }}

runs:
  using: composite
  steps:
    - id: triage
      if: inputs.mode == '' && (inputs.issue != '' || (github.event_name == 'issues' && github.event.action == 'opened'))
      uses: $/triage
      with:
        issue: ${{ inputs.issue }}
        config: ${{ inputs.config }}
        github-token: ${{ inputs.github-token }}
        anthropic-api-key: ${{ inputs.anthropic-api-key }}
        model-provider: ${{ inputs.model-provider }}
        model: ${{ inputs.triage-model }}
        dry-run: ${{ inputs.dry-run }}

    - id: validate
      if: >-
        inputs.mode == '' && (
          steps.triage.outputs.validate == 'true' ||
          (inputs.issue == '' && github.event_name == 'issue_comment') ||
          (inputs.issue == '' && github.event_name == 'issues' && github.event.action == 'labeled')
        )
      uses: $/validate
      with:
        issue: ${{ inputs.issue }}
        good: ${{ inputs.good }}
        url: ${{ inputs.url }}
        config: ${{ inputs.config }}
        github-token: ${{ inputs.github-token }}
        anthropic-api-key: ${{ inputs.anthropic-api-key }}
        model-provider: ${{ inputs.model-provider }}
        model: ${{ inputs.model }}
        dry-run: ${{ inputs.dry-run }}

    - id: verify
      if: inputs.mode != '' || (inputs.issue == '' && github.event_name != 'issues' && github.event_name != 'issue_comment')
      uses: $/verify
      with:
        mode: ${{ inputs.mode }}
        spec: ${{ inputs.spec }}
        paths: ${{ inputs.paths }}
        url: ${{ inputs.url }}
        shard: ${{ inputs.shard }}
        require-red: ${{ inputs.require-red }}
        commit-proof: ${{ inputs.commit-proof }}
        config: ${{ inputs.config }}
        out: ${{ inputs.out }}
        artifact-name: ${{ inputs.artifact-name }}
        comment-key: ${{ inputs.comment-key }}
        state-branch: ${{ inputs.state-branch }}
        state-key: ${{ inputs.state-key }}
        github-token: ${{ inputs.github-token }}
        anthropic-api-key: ${{ inputs.anthropic-api-key }}
        model-provider: ${{ inputs.model-provider }}
        model: ${{ inputs.model }}
        dry-run: ${{ inputs.dry-run }}
