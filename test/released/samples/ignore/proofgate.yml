app:
  start: node --no-warnings server.js
  ready: /api/health
  env:
    PORT: ${port}
    SMTP_PORT: ${smtp.port}
    DATABASE: ${scratch}/club.db
database: sqlite:${scratch}/club.db
specs:
  - specs/site.md
  - specs/budget.md
browser:
  args:
    - --host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost
evidence:
  video: false
  viewports:
    - phone
ignore:
  - id: accessibility-f00b0f53
    reason: "Accepted: accessibility/image-alt"
  - id: accessibility-607b9020
    reason: "Accepted: accessibility/color-contrast"
  - id: accessibility-bd305116
    reason: "Accepted: accessibility/color-contrast"
  - id: console-1c1b43b8
    reason: "Accepted: console/exception"
  - id: images-3b5bbb6f
    reason: "Accepted: images/broken"
  - id: overflow-c502ec46
    reason: "Accepted: overflow/width"
  - id: requests-1bad9351
    reason: "Accepted: requests/failed"
  - id: security-5f8fbc37
    reason: "Accepted: security/cookie"
  - id: tap-targets-1f05d3bb
    reason: "Accepted: tap-targets/size"
  - id: tap-targets-7b636554
    reason: "Accepted: tap-targets/size"
  - id: vitals-d0cadaa5
    reason: "Accepted: vitals/CLS"
  - id: console-39858fc7
    reason: "Accepted: console/error"
  - id: requests-a2f80f64
    reason: "Accepted: requests/missing"
  - id: security-0c58b110
    reason: "Accepted: security/nosniff"
  - id: skip-17e0e4b9
    reason: "Accepted: skip/no-expiry"
  - id: tap-targets-2f51eda2
    reason: "Accepted: tap-targets/size"
  - id: security-dd64ca5c
    reason: "Accepted: security/framing"
