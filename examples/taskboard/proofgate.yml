version: 2
services:
  postgres:
    start: node database/start.js ${scratch} ${postgres.port}
    ready:
      log: ready to accept connections
app:
  start: node server.js
  ready: /health
  env:
    PORT: ${port}
    SMTP_PORT: ${smtp.port}
    DATABASE_URL: postgres://corkboard@127.0.0.1:${postgres.port}/postgres
database: postgres://corkboard@127.0.0.1:${postgres.port}/postgres
specs: spec.md
journeys: journeys
vars:
  password: throwaway-password # of the seeded people; a real one belongs under `secrets`
external:
  - name: mail relay
    log: "mail relay refused"
