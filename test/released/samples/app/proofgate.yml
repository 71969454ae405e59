version: 1
app:
  start: node --no-warnings server.js
  ready: /api/health
  env:
    PORT: ${port}
    SMTP_PORT: ${smtp.port}
    DATABASE: ${scratch}/club.db
database: sqlite:${scratch}/club.db
specs: [specs/site.md, specs/budget.md]
browser:
  args: ['--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost']
evidence:
  video: false
  viewports: [phone]
ignore:
  - rule: security/framing
    reason: Other clubs embed these pages
