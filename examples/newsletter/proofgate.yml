version: 2
app:
  start: node server.js
  ready: /health
  env:
    PORT: ${port}
    SMTP_PORT: ${smtp.port}
    DATABASE: ${scratch}/newsletter.db
    ADMIN_TOKEN: throwaway-editor-token
database: sqlite:${scratch}/newsletter.db
specs: spec.md
journeys: journeys
precondition: open-archive
vars:
  editor: throwaway-editor-token # the app's ADMIN_TOKEN; a real one belongs under `secrets`
commands:
  digest: node digest.js
regions:
  de: { locale: de-DE, timezone: Europe/Berlin }
external:
  - name: mail provider
    log: "mail provider: service unavailable"
