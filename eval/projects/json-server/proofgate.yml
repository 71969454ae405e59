version: 2
app:
  start: cp db.json ${scratch}/db.json && node packages/json-server/lib/cli/bin.js ${scratch}/db.json --host 127.0.0.1 --port ${port}
specs: spec.md
# Its home page has faults of its own, and a case needs an app that passes unchanged.
audits: [console]
