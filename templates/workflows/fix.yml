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
      - name: Get the test runner
        # Above the checkout Node finds it and git does not. A copy that the project installs comes first.
        run: npm install --prefix "$GITHUB_WORKSPACE/.." --no-save --ignore-scripts --no-audit --no-fund @playwright/test@1.66.1
      - id: start
        name: Note where the branch stands
        run: echo "commit=$(git rev-parse HEAD)" >> "$GITHUB_OUTPUT"
      - uses: anthropics/claude-code-action@v1 # zizmor: ignore[unpinned-uses]
        # Time bounds it, since the action fails a finished run that has passed --max-turns.
        timeout-minutes: 45
        with:
          anthropic_api_key: ${{ secrets.ANTHROPIC_API_KEY }} # zizmor: ignore[secrets-outside-env]
          github_token: ${{ github.token }}
          prompt: ${{ needs.handoff.outputs.prompt }}
          # The project's hooks would ask for a contract. Here the failing test is one, and verify guards it.
          claude_args: >-
            --settings '{"disableAllHooks": true}'
            --allowedTools "Read,Edit,Write,Glob,Grep,Bash(cd:*),Bash(npx playwright test:*),Bash(node --test:*),Bash(npm ci:*),Bash(npm install:*),Bash(npm run:*),Bash(npm test:*),Bash(git add:*),Bash(git commit:*),Bash(git diff:*),Bash(git log:*),Bash(git status:*)"
      - name: Push the fix
        # What the agent committed is kept, even if it then failed or ran out of time.
        if: ${{ !cancelled() && steps.start.outcome == 'success' }}
        env:
          BRANCH: ${{ needs.handoff.outputs.branch }}
          START: ${{ steps.start.outputs.commit }}
          TOKEN: ${{ github.token }}
          HELPER: '!answer() { echo username=x-access-token; echo "password=$TOKEN"; }; answer'
        run: |
          if [ "$(git rev-parse HEAD)" = "$START" ]; then
            echo "::error::The agent committed nothing. Its log is in the step before this one."
            exit 1
          fi
          git -c credential.helper= -c credential.helper="$HELPER" push --no-verify origin "HEAD:refs/heads/$BRANCH"
