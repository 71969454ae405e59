- name: newsletter-unchanged
  app: newsletter
  kind: harmless
  about: Nothing changes, so whatever differs from the baseline is noise
  report: |
    Anyone can download the list of subscribers

    I asked for /api/admin/subscribers with no token, and I am fairly sure that I got everybody's address. It should
    answer 401.
  prose: |
    # The archive

    ## Verification Scenarios

    ### VS-1: Reading a story

    1. A reader opens the archive and picks "The limpet goes home".
    2. They see a page with the heading "The limpet goes home".

- name: copy-reworded
  app: newsletter
  kind: harmless
  about: Headings and a subject gain words, and a label a colon
  edits:
    - { file: app/pages.js, find: "<h1>Check your inbox</h1>", replace: "<h1>Nearly there! Check your inbox.</h1>" }
    - { file: app/pages.js, find: ">Email</label>", replace: ">Email:</label>" }
    - {
        file: app/letters.js,
        find: "'Confirm your subscription',",
        replace: "'Confirm your subscription to Low Tide 🌊',",
      }

- name: api-gains-fields
  app: newsletter
  kind: harmless
  about: The API has more fields, in another order
  edits:
    - file: app/api.js
      find: "({ issue, title, url: siteUrl + path })) }"
      replace: "({ url: siteUrl + path, tags: [], title, issue })), total: stories.length }"

- name: alarming-log
  app: newsletter
  kind: harmless
  about: The server logs errors that do no harm, and takes a second to start
  edits:
    - file: server.js
      find: "async function answer(request) {"
      replace: |-
        await new Promise((resolve) => setTimeout(resolve, 1000));

        async function answer(request) {
          console.error('ERROR metrics: FAIL, connect ECONNREFUSED; carrying on without');

- name: markup-restructured
  app: taskboard
  kind: harmless
  about: Classes are renamed, cards get a wrapper, buttons are in capitals and the accent is blue
  edits:
    - { file: client/board.js, find: "className: 'board'", replace: "className: 'lanes'" }
    - { file: client/style.css, find: ".board {", replace: ".lanes {" }
    - { file: client/style.css, find: ".board a {", replace: ".lanes .title {" }
    - file: client/board.js
      find: "element('a', { href: `/tasks/${task.id}` }, task.title)"
      replace: "element('div', { className: 'title' }, element('a', { href: `/tasks/${task.id}` }, task.title))"
    - { file: client/style.css, find: "#9a3412", replace: "#1d4ed8" }
    - {
        file: client/style.css,
        find: "button {\n  border-color",
        replace: "button {\n  text-transform: uppercase;\n  border-color",
      }

- name: cards-fade-in
  app: taskboard
  kind: harmless
  about: Cards and the dialog fade and grow into place over 400 ms
  edits:
    - file: client/style.css
      find: ".board {"
      replace: |-
        @keyframes arrive {
          from {
            opacity: 0;
            transform: scale(0.7);
          }
        }

        li,
        dialog {
          animation: arrive 400ms ease-out;
        }

        .board {

- name: slower-writes-and-mail
  app: taskboard
  kind: harmless
  about: Each change takes 250 ms longer, and the notice comes 600 ms later
  edits:
    - file: api/routes.js
      find: "  const person = role &&"
      replace: "  if (request.method !== 'GET') await new Promise((resolve) => setTimeout(resolve, 250));\n  const person = role &&"
    - {
        file: api/notices.js,
        find: "  try {",
        replace: "  await new Promise((resolve) => setTimeout(resolve, 600));\n  try {",
      }

- name: page-polls
  app: taskboard
  kind: harmless
  about: The page asks the server whether it is up every 400 ms, so it never goes quiet
  edits:
    - file: client/main.js
      find: "window.addEventListener('popstate', draw);"
      replace: "window.addEventListener('popstate', draw);\nsetInterval(() => fetch('/health'), 400);"

- name: schema-grows
  app: taskboard
  kind: harmless
  about: Tasks gain a column and an index, and the seed one more task
  edits:
    - file: database/schema.sql
      find: "  author text not null references people\n);"
      replace: "  author text not null references people,\n  created timestamptz not null default now()\n);\n\ncreate index on tasks (status, due);"
    - file: api/store.js
      find: "'2030-11-20', 'ada', 'ada')"
      replace: "'2030-11-20', 'ada', 'ada'),\n    ('Order the paint brushes', 'todo', null, null, 'ada')"
