# proofgate's own gate. It remembers the tests that need no browser and no server; .ci/run has them all.
version: 2

app:
  setup: npm ci --ignore-scripts --no-audit --no-fund

suites:
  - name: pure
    run: >-
      node --test --test-reporter=junit --test-reporter-destination=.proofgate/pure.xml
      'test/judge/*.test.js' 'test/steps/*.test.js' test/flows/explain/smallest-set.test.js
    report: .proofgate/pure.xml

# These tests reach a small part of the source, so a list of the other lines would mislead.
coverage:
  measure: false
