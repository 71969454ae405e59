app:
  start: sh start.sh
  ready: /api/healthz
  timeout: 2m
  env:
    PORT: ${port}
    DATA: ${scratch}
database: sqlite:${scratch}/gitea.db
journeys: journeys
vars:
  admin: keeper
  password: throwaway-Keeper-7
browser:
  args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"]
evidence:
  video: false
  viewports: []
audits: []
