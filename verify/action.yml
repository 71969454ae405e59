name: functional-verify
description: Run a spec against the live app, through its API, database, inbox and UI, and publish the proof.
branding:
  icon: check-circle
  color: green

inputs:
  spec:
    description: >-
      Spec files or globs, one a line. By default, the specs that the pull request changes or links, those in its body
      and its issues, and those under `specs` in the config.
  url:
    description: The address of an app that is already running.
  config:
    description: The config file. By default proofgate.yml, if there is one.
  out:
    description: The proof folder. By default .proofgate/verification.
  artifact-name:
    description: The name of the evidence artifact. A suffix is added if the run has one by that name.
    default: proofgate-proof
  comment-key:
    description: Tells apart the comments of runs that share a workflow, job and step. By default the matrix values.
    default: ${{ toJSON(matrix) }}
  state-branch:
    description: The branch that holds the memory, or `none`. Only runs on the default branch write it.
    default: proofgate/state
  state-key:
    description: A secret that signs the history in the memory.
  github-token:
    description: Lists the pull request's files, reads its issues, posts the comment, and reads and writes the memory.
    default: ${{ github.token }}
  dry-run:
    description: If true, post no comment, upload no artifact, cache no plan and record nothing.
    default: 'false'
  mode:
    description: >-
      `verify`; `merge`, to join the shards of this workflow run; or `discover`, to walk the journeys that `spec` names,
      or all, and file what replays.
    default: verify
  shard:
    description: Run one part, such as `2/4`, and leave the comment and the memory to a job with the mode `merge`.
  paths:
    description: >-
      Folders or globs from the top of the repository, one a line. A pull request that changes none of them, nor the
      gate's own files, is skipped.
  require-red:
    description: If true, each requirement that a pull request adds must fail on its base.
    default: 'false'
  commit-proof:
    description: >-
      If true, commit the markdown report and its evidence to the pull request's branch. It needs `contents: write`,
      `statuses: write` and `actions: read`.
    default: 'false'
  anthropic-api-key:
    description: Lets a model compile prose that has no current plan. Without it such prose is not executed.
  model-provider:
    description: Who serves the model. `anthropic`, or `bedrock` or `vertex` with that cloud's credentials in the environment.
  model:
    description: The model that compiles. By default `model.name` in the config.

outputs:
  verdict:
    description: pass, pass-with-risks, fail or blocked. Bad input gives blocked. `paths`, or a shard with no scenario, can give skipped.
  report:
    description: The path of proof-report.md. Empty if no proof was written.
  artifact-url:
    description: Where to download the proof folder. Empty if it was not uploaded.
  issues:
    description: After discovery, the numbers of the issues that it filed, as a JSON array.

runs:
  using: node24
  main: ../dist/verify.js
