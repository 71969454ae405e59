# Only read, by lint. Nothing here is started or reached.
version: 1
app:
  setup: echo setup
  start: node server.js
  reset: echo reset
  seed: echo seed
  url: http://127.0.0.1:${port}
  ready: /health
  timeout: 60s
  env:
    { PORT: "${port}", SMTP_PORT: "${smtp.port}", DATA: "${scratch}", API: "${api.url}", SELF: "${url}", DEBUG: true }
  headers: { x-bypass: "${secrets.BYPASS}", x-tenant: 1 }
services:
  api: { start: node api.js, ready: /health, timeout: 30s, env: { PORT: "${api.port}" } }
  worker: { start: node worker.js, ready: { log: waiting for jobs } }
database: sqlite:${scratch}/app.db
inbox: builtin:2525
specs: spec.md
journeys: qa/journeys
fixtures: qa/fixtures
precondition: ready
vars: { user: ada, seats: 2, paid: true }
secrets: [BYPASS]
commands: { digest: echo a }
origins: ["http://127.0.0.1:8080"]
regions:
  de:
    proxy: socks5://127.0.0.1:1080
    locale: de-DE
    timezone: Europe/Berlin
    location: { latitude: 52.52, longitude: 13.4 }
  jp: { up: echo up, down: echo down }
external: [{ name: payments, log: out of credit }]
browser: { path: chromium, args: [--lang=en] }
mobile: { server: "http://127.0.0.1:4723", capabilities: { platformName: Android }, timeout: 2m }
step-timeout: 5s
command-timeout: 2m
run-timeout: 5.5h
quiet-period: 500ms
workers: 1
isolation: scenario
budgets: { response time: 500ms, load time: 3s, TTFB: 800ms, FCP: 1800ms, LCP: 2500ms, INP: 200ms, CLS: 0.1 }
evidence: { video: true, viewports: [phone, tablet, desktop] }
audits: [tap-targets, accessibility, console, requests, overflow, images, vitals, security]
ignore:
  - { rule: accessibility/color-contrast, route: /legacy/*, element: footer, reason: These pages go in the spring }
  - { id: tap-targets-1a2b3c4d, reason: The footer is the vendor's }
state: { max-age: 7d, adopt: 7b5d275a936e9606c9146b14abe1be9e6acccf42684c20a8b6b329d7d46dc6d4 }
quarantine: { days: 14, runs: 5 }
stale: [{ scenario: "spec.md#VS-1", citation: "CHANGELOG.md:12" }]
contract: { attempts: 3, product: [src], lock: [test/helpers], unlock: [test/data], require-spec: [src] }
discovery: { seed: 1, variations: 40, model-variations: 5, max-issues: 5 }
allow: [.env]
model: { name: a-model, max-turns: 25, max-tokens: 10000000, timeout: 1h, guidance: qa/planning.md, review: false }
triage: { model: a-model, rules: qa/triage.md, close: true }
validate: { tests: qa/regressions, standards: qa/testing.md, close: true, trusted: [ada], max-turns: 50 }
labels:
  bug: bug
  feature: feature
  chore: chore
  docs: docs
  question: question
  duplicate: duplicate
  needs-info: needs-info
  out-of-scope: out-of-scope
  bug-confirmed: bug-confirmed
  cannot-reproduce: cannot-reproduce
  needs-manual-test: needs-manual-test
  environment-problem: environment-problem
  awaiting-approval: awaiting-approval
lighthouse: { runs: 3 }
