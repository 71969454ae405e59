- name: filter-ignored
  app: taskboard
  kind: fault
  area: api
  about: The API reads the wrong parameter, and lists every column
  edits:
    - { file: api/tasks.js, find: "get('status')", replace: "get('state')" }
  expect: { scenario: VS-9, step: count of json }

- name: id-becomes-text
  app: taskboard
  kind: fault
  area: api
  about: A wider id column turns the API's ids into strings
  edits:
    - { file: database/schema.sql, find: id integer, replace: id bigint }
  expect: { scenario: VS-9, step: ".id" }

- name: title-limit-off-by-one
  app: taskboard
  kind: fault
  area: api
  about: A title of exactly 80 characters is refused
  edits:
    - { file: api/tasks.js, find: words.length > longestTitle, replace: words.length >= longestTitle }
  expect: { scenario: VS-4, step: status is 201 }
  prose: |
    # Tasks

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: A member can add a task whose title has up to 80 characters, and a longer one is refused

- name: server-dies-on-delete
  app: taskboard
  kind: fault
  area: api
  about: A query that nobody awaits fails, and takes the server down, when an admin deletes a task
  edits:
    - file: api/tasks.js
      find: "await query('delete from tasks where id = $1', id);"
      replace: "query('insert into deletions values ($1)', id);\n  await query('delete from tasks where id = $1', id);"
  expect: { scenario: VS-8 }

- name: due-date-a-day-early
  app: taskboard
  kind: fault
  area: data
  about: The form reads its date in a zone east of UTC, so the day before is stored
  edits:
    - file: client/board.js
      find: "api('POST', '/tasks', values)"
      replace: "api('POST', '/tasks', { ...values, due: new Date(`${values.due}T00:00+01:00`).toJSON()?.slice(0, 10) })"
  expect: { scenario: VS-3, step: column "due" }
  prose: |
    # Tasks

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: A task that a member adds on the board keeps the due date that they gave

- name: move-clears-due-date
  app: taskboard
  kind: fault
  area: data
  about: A change that does not name the due date erases it
  edits:
    - { file: api/tasks.js, find: "{ ...before, ...body }", replace: "{ ...before, ...body, due: body.due }" }
  expect: { scenario: VS-6, step: $.due }

- name: move-never-sent
  app: taskboard
  kind: fault
  area: data
  about: The card moves on the screen, and the server is told its old column
  edits:
    - file: client/board.js
      find: "await api('PATCH', `/tasks/${task.id}`, { status });"
      replace: "await api('PATCH', `/tasks/${task.id}`, { status: task.assignee ? before : status });"
  expect: { scenario: VS-5, step: column "status" }
  prose: |
    # Starting a task

    ## Verification Scenarios

    ### VS-1: A started task stays started

    1. Ben signs in, opens the board and starts "Order the paint".
    2. After a reload, "Order the paint" is under "Doing".

- name: task-stored-twice
  app: taskboard
  kind: fault
  area: data
  about: A leftover retry sends a new task again after 200 ms, and the board shows one
  edits:
    - file: client/board.js
      find: "    dialog.close();\n    tasks.push("
      replace: "    dialog.close();\n    setTimeout(() => api('POST', '/tasks', values), 200);\n    tasks.push("
  expect: { scenario: VS-3, step: row count }
  prose: |
    # Tasks

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: A task that a member adds on the board is stored once

- name: mail-to-the-giver
  app: taskboard
  kind: fault
  area: mail
  about: The notice goes to whoever gave the task
  edits:
    - { file: api/notices.js, find: "task.assignee);", replace: "giver.id);" }
  expect: { scenario: VS-6, step: Wait for email }
  prose: |
    # Notices

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: Whoever is given a task gets an email about it

- name: mail-on-every-change
  app: taskboard
  kind: fault
  area: mail
  about: The assignee is told again each time the task changes
  edits:
    - { file: api/tasks.js, find: " && task.assignee !== before.assignee", replace: "" }
  expect: { scenario: VS-6, step: Expect no email }

- name: no-rollback
  app: taskboard
  kind: fault
  area: ui
  about: A move that the server refuses stays on the screen
  edits:
    - {
        file: client/board.js,
        find: "      task.status = before;\n      drawColumns();",
        replace: "      task.status = before;",
      }
  expect: { scenario: VS-5, step: Sweep the yard" in region }

- name: back-button-dead
  app: taskboard
  kind: fault
  area: ui
  about: Back changes the address, and leaves the page as it was
  edits:
    - { file: client/main.js, find: "'popstate'", replace: "'hashchange'" }
  expect: { scenario: VS-7, step: heading "Board" }
  prose: |
    # Pages

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: After opening a task from the board, the browser's Back button shows the board again

- name: deep-link-404
  app: taskboard
  kind: fault
  area: ui
  about: A task opens from the board, but its address is a 404, as from the email
  edits:
    - { file: server.js, find: '/^\/(tasks\/\d+)?$/.test(pathname)', replace: "pathname === '/'" }
  expect: { scenario: VS-7 }

- name: error-behind-the-page
  app: taskboard
  kind: fault
  area: ui
  about: The bar with errors is drawn behind the page, so nobody sees why a move or a sign-in failed
  edits:
    - { file: client/style.css, find: "  inset: auto 0 0;", replace: "  inset: auto 0 0;\n  z-index: -1;" }
    - { file: client/style.css, find: "  max-width: 1100px;", replace: "  min-height: 100vh;" }
    - { file: client/style.css, find: "* {", replace: "html {\n  background: #fff;\n}\n\n* {" }
  expect: { scenario: [VS-1, VS-5], step: text of alert }
  prose: |
    # Signing in

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: A wrong password is refused with a message that the person can see

- name: heading-covers-button
  app: taskboard
  kind: fault
  area: ui
  about: A transparent layer of the heading lies over "New task"
  edits:
    - file: client/style.css
      find: ".board {"
      replace: ".heading {\n  position: relative;\n}\n\n.heading::after {\n  content: '';\n  position: absolute;\n  inset: 0;\n}\n\n.board {"
  expect: { scenario: VS-3, step: New task }

- name: columns-overflow
  app: taskboard
  kind: fault
  area: phone
  about: The three columns stay side by side on a phone
  edits:
    - { file: client/style.css, find: "repeat(auto-fit, ", replace: "repeat(3, " }
  expect: { scenario: VS-10, step: overflow }

- name: no-viewport-tag
  app: taskboard
  kind: fault
  area: phone
  about: A phone lays the page out at 980 px, and shrinks it
  edits:
    - {
        file: client/index.html,
        find: '<meta name="viewport" content="width=device-width, initial-scale=1">',
        replace: "",
      }
  expect: { scenario: VS-10 }

- name: dialog-buttons-tiny
  app: taskboard
  kind: fault
  area: phone
  about: The dialog's buttons are 24 px tall, and no scenario ends with it open
  edits:
    - {
        file: client/style.css,
        find: ".board {",
        replace: "dialog button {\n  min-height: 0;\n  height: 24px;\n}\n\n.board {",
      }
  expect: { finding: tap-targets }

- name: select-without-label
  app: taskboard
  kind: fault
  area: accessibility
  about: The assignee's menu loses its label, on a page that no scenario ends on
  edits:
    - file: client/task.js
      find: "field('Assignee', element('select', { disabled: me.role === 'viewer', onchange: give }, choices))"
      replace: "element('select', { disabled: me.role === 'viewer', onchange: give }, choices)"
  expect: { finding: accessibility/select-name }

- name: zoom-disabled
  app: taskboard
  kind: fault
  area: accessibility
  about: The page cannot be zoomed
  edits:
    - { file: client/index.html, find: initial-scale=1, replace: "initial-scale=1, user-scalable=no" }
  expect: { finding: accessibility/meta-viewport }
  gap:
    in: product
    why: axe calls it moderate, so the finding is minor. An expectation of no accessibility violations would fail

- name: owner-names-faint
  app: taskboard
  kind: fault
  area: accessibility
  about: The names on the cards have a contrast of 3.4 to 1
  edits:
    - { file: client/style.css, find: "  color: var(--faint);", replace: "  color: #868c96;" }
  expect: { finding: accessibility/color-contrast }

- name: slow-task-query
  app: taskboard
  kind: fault
  area: speed
  about: Listing the tasks takes 600 ms in the database
  edits:
    - file: api/tasks.js
      find: select * from tasks where $1
      replace: select tasks.* from tasks, pg_sleep(0.6) where $1
  expect: { scenario: VS-9, step: response time }

- name: board-jumps
  app: taskboard
  kind: fault
  area: speed
  about: A banner arrives after the page is drawn, and pushes it most of a screen down
  edits:
    - file: client/main.js
      find: "window.addEventListener('popstate', draw);"
      replace: |-
        window.addEventListener('popstate', draw);
        setTimeout(() => document.querySelector('main').before(document.createElement('aside')), 300);
    - {
        file: client/style.css,
        find: ".board {",
        replace: "aside {\n  height: 520px;\n  background: var(--line);\n}\n\n.board {",
      }
  alone: true
  expect: { finding: vitals }

- name: viewer-may-change
  app: taskboard
  kind: fault
  area: security
  about: The page hides the buttons from a viewer, and the API lets them change a task
  edits:
    - { file: api/routes.js, find: "['member', changeTask]", replace: "['viewer', changeTask]" }
  expect: { scenario: VS-8, step: status is 403 }
  prose: |
    # Roles

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: A viewer cannot change a task, even through the API

- name: session-outlives-sign-out
  app: taskboard
  kind: fault
  area: security
  about: Signing out drops the cookie, and the session still works
  edits:
    - {
        file: api/sessions.js,
        find: "  await query('delete from sessions where token = $1', tokenOf(request));\n",
        replace: "",
      }
  expect: { scenario: VS-2, step: status is 401 }

- name: cookie-readable-by-scripts
  app: taskboard
  kind: fault
  area: security
  about: The session cookie is not HttpOnly
  edits:
    - { file: api/sessions.js, find: " HttpOnly;", replace: "" }
  expect: { scenario: VS-1, step: secure cookies }

- name: title-read-as-html
  app: taskboard
  kind: fault
  area: security
  about: A task's title goes into the board as markup
  edits:
    - { file: client/board.js, find: " }, task.title),", replace: ", innerHTML: task.title })," }
  expect: { scenario: VS-3, step: in region "To do" }

- name: policy-header-dropped
  app: taskboard
  kind: fault
  area: security
  about: A misspelt header leaves every page with no CSP, and open to framing
  edits:
    - { file: server.js, find: Content-Security-Policy, replace: Content-Security-Polcy }
  base: true
  expect: { finding: change/security }

- name: one-task-needs-no-session
  app: taskboard
  kind: fault
  area: security
  about: The list needs a session, and a single task can be read by anyone
  edits:
    - { file: api/routes.js, find: "['viewer', showTask]", replace: "[null, showTask]" }
  base: true
  expect: { finding: change/access }
  prose: |
    # Privacy

    Ada is the board's admin, Ben a member and Vera a viewer.

    ## Requirements

    - REQ-001: Nobody can read a task through the API without signing in, neither the list nor a single one
