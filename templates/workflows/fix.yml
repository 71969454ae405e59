# Hands a confirmed bug to Claude Code when a maintainer comments "/proofgate fix".
name: Fix
on:
  issue_comment:
    types: [created]
permissions: {}

jobs:
  handoff:
    if: startsWith(github.event.comment.body, '/proofgate fix')
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
      issues: write
      pull-requests: write
    outputs:
      handoff: ${{ steps.handoff.outputs.handoff }}
      branch: ${{ steps.handoff.outputs.branch }}
      prompt: ${{ steps.handoff.outputs.prompt }}
    steps:
      - id: handoff
        uses: OWNER/proofgate/validate@REF # zizmor: ignore[unpinned-uses]

  fix:
    needs: handoff
    if: needs.handoff.outputs.handoff == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: write
    concurrency: proofgate-fix-${{ needs.handoff.outputs.branch }}
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          ref: ${{ needs.handoff.outputs.branch }}
          persist-credentials: false
      # Install the app's runtime here.
      # Install @playwright/test too, so that the agent can run the test.
      - uses: anthropics/claude-code-action@v1 # zizmor: ignore[unpinned-uses]
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]
          github_token: ${{ github.token }}
          prompt: ${{ needs.handoff.outputs.prompt }}
          claude_args: >-
            --max-turns 60
            --allowedTools "Read,Edit,Write,Glob,Grep,Bash(npx playwright test:*),Bash(git add:*),Bash(git commit:*),Bash(git diff:*),Bash(git status:*)"
      - name: Push the fix
        env:
          BRANCH: ${{ needs.handoff.outputs.branch }}
          GH_TOKEN: ${{ github.token }}
        run: git -c credential.helper='!gh auth git-credential' push origin "HEAD:refs/heads/$BRANCH"
