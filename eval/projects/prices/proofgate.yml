specs: spec.md
commands:
  test: npm test
