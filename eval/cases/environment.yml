- name: crash-on-boot
  app: newsletter
  kind: environment
  about: The server exits before it listens
  fault: crash-on-boot
  expect: { reason: migration 0007 }

- name: mail-provider-down
  app: newsletter
  kind: environment
  about: Sending fails, and the app logs the line that the config declares
  fault: mail-provider-down
  expect: { reason: mail provider }

- name: install-fails
  app: newsletter
  kind: environment
  about: The set-up command cannot fetch its packages
  edits:
    - {
        file: proofgate.yml,
        find: "  start:",
        replace: "  setup: echo 'the registry answered 503' >&2; exit 1\n  start:",
      }
  expect: { reason: the registry answered 503 }

- name: never-ready
  app: newsletter
  kind: environment
  about: The app listens, and its health check says that it is still warming up
  edits:
    - { file: proofgate.yml, find: "  ready: /health", replace: "  ready: /health\n  timeout: 2s" }
    - { file: server.js, find: "toJson({ ok: true })", replace: "toJson({ ok: false }, 503)" }
  expect: { reason: not ready }

- name: browser-missing
  app: taskboard
  kind: environment
  about: The browser does not start, so only the API's scenarios can run
  edits:
    - { file: proofgate.yml, find: "specs:", replace: "browser: { path: /bin/false }\nspecs:" }
  expect: { reason: browser }

- name: postgres-will-not-start
  app: taskboard
  kind: environment
  about: The database server exits as it starts
  edits:
    - { file: database/start.js, find: shared_buffers=8MB, replace: shared_buffers=plenty }
  expect: { reason: The service "postgres" }

- name: database-login-refused
  app: taskboard
  kind: environment
  about: The app works, and the login that proofgate has for its database is refused
  edits:
    - { file: proofgate.yml, find: "database: postgres://corkboard@", replace: "database: postgres://reader:expired@" }
  expect: { reason: cannot be reached }

- name: postgres-killed-mid-run
  app: taskboard
  kind: environment
  about: The database server is killed each time that the first task is added, and the app then answers 500
  edits:
    - {
        file: database/start.js,
        find: "stdio: 'inherit' });",
        replace: "stdio: 'inherit' });\nfs.writeFileSync('postgres.pid', String(server.pid));",
      }
    - file: api/tasks.js
      find: "export async function addTask({ body, person, response }) {"
      replace: |-
        export async function addTask({ body, person, response }) {
          process.kill(Number((await import('node:fs')).readFileSync('postgres.pid', 'utf8')), 'SIGQUIT');
          await new Promise((resolve) => setTimeout(resolve, 100));
  expect: { reason: The service "postgres" }
