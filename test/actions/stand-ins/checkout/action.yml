name: Stands in for actions/checkout, which act can only imitate for the ref that it is on
inputs:
  ref: {}
  persist-credentials: {}
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        git clone -q --depth 1 --branch "${{ inputs.ref }}" "file://$BARE_REPOSITORY" .
        git remote set-url origin "$ORIGIN"
