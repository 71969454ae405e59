name: Stands in for anthropics/claude-code-action
inputs:
  anthropic_api_key: {}
  github_token: {}
  prompt: {}
  claude_args: {}
runs:
  using: node24
  main: agent.mjs
