name: triage
description: Sort a new issue with one call to a cheap model, by kind, scope and duplicates, and label it.
branding:
  icon: tag
  color: green

inputs:
  issue:
    description: The number of the issue. By default that of the event.
  config:
    description: The config file. By default proofgate.yml, if there is one.
  github-token:
    description: Reads the issues, and labels, comments on and closes this one.
    default: ${{ github.token }}
  anthropic-api-key:
    description: Without it, only labels, issue forms and title prefixes are read, and nothing is closed.
  model-provider:
    description: Who serves the model. `anthropic`, or `bedrock` or `vertex` with that cloud's credentials in the environment.
  model:
    description: The model that sorts. By default `triage.model` in the config.
  dry-run:
    description: If true, set the outputs and change nothing on GitHub.
    default: 'false'

outputs:
  kind:
    description: bug, feature, chore, docs or question. Empty if it is not known.
  in-scope:
    description: false if one of the repository's rules, or a person's label, leaves the issue out. Otherwise true.
  duplicate-of:
    description: The number of the earlier open issue that says the same. Empty if there is none.
  validate:
    description: true for an open bug that is in scope, is no duplicate and says enough to be tried. Otherwise false.

runs:
  using: node24
  main: ../dist/triage.js
