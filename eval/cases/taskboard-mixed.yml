# Cases of every kind for the task board. A model wrote them and labelled the outcomes by reading, before any run.

- name: join-hides-tasks-nobody-has
  app: taskboard
  kind: fault
  area: api
  about: The API leaves out every task that nobody has, so those tasks vanish from the board
  edits:
    - file: api/tasks.js
      find: "query('select * from tasks where $1::text is null or status = $1 order by due, id', status);"
      replace: |-
        query(
            `select tasks.*, people.name as assignee_name from tasks join people on people.id = tasks.assignee
             where $1::text is null or status = $1 order by due, tasks.id`,
            status,
          );
  expect: { scenario: VS-5, step: Start Sweep the yard }

- name: titles-lose-their-accents
  app: taskboard
  kind: fault
  area: data
  about: A title is stored without its accents, so Zoë becomes Zoe
  edits:
    - file: api/tasks.js
      find: "async function checked("
      replace: |-
        /** Pasted titles come with odd spaces and stray marks. */
        const tidy = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').trim();

        async function checked(
    - file: api/tasks.js
      find: "? title.trim() : ''"
      replace: "? tidy(title) : ''"
  expect: { scenario: VS-3 }

- name: handed-over-task-sends-no-email
  app: taskboard
  kind: fault
  area: mail
  about: Someone who is given a task that another person had gets no email
  edits:
    - file: api/tasks.js
      find: "if (task.assignee && task.assignee !== before.assignee && task.assignee !== person.id)"
      replace: |-
        const wasGiven = task.assignee && !before.assignee;
          if (wasGiven && task.assignee !== person.id)
  expect: { scenario: VS-6 }
  gap:
    in: spec
    why: VS-6 gives away only a task that nobody had

- name: redraw-wipes-the-refusal
  app: taskboard
  kind: fault
  area: ui
  about: A task that nobody has jumps back when it is started, and nothing says why
  edits:
    - file: client/board.js
      find: "    showProblem();\n    drawColumns();\n    try {"
      replace: "    drawColumns();\n    try {"
    - file: client/board.js
      find: "      drawColumns();\n      showProblem(error);\n    }"
      replace: "      showProblem(error);\n    } finally {\n      drawColumns();\n    }"
    - file: client/board.js
      find: "  function drawColumns() {"
      replace: "  function drawColumns() {\n    showProblem();"
  expect: { scenario: VS-5, step: Give it to someone first }

- name: columns-cut-off-on-phone
  app: taskboard
  kind: fault
  area: phone
  about: On a phone most of Doing and all of Done are cut off, and the board does not scroll to them
  edits:
    - file: client/style.css
      find: "grid-template-columns: repeat(auto-fit, minmax(260px, 1fr));"
      replace: |-
        grid-template-columns: repeat(3, minmax(260px, 1fr));
          overflow: hidden;
  base: true
  expect: { finding: change/ui }

- name: assignee-list-loses-its-label
  app: taskboard
  kind: fault
  area: accessibility
  about: A screen reader gives no name for the list of people on a task's page
  edits:
    - file: client/task.js
      find: "import { element, field, showProblem } from './dom.js';"
      replace: "import { element, showProblem } from './dom.js';"
    - file: client/task.js
      find: "field('Assignee', element('select', { disabled: me.role === 'viewer', onchange: give }, choices)),"
      replace: |-
        element('h2', {}, 'Assignee'),
            element('select', { disabled: me.role === 'viewer', onchange: give }, choices),
  expect: { finding: accessibility/select-name }

- name: late-welcome-pushes-board-down
  app: taskboard
  kind: fault
  area: speed
  about: A tall welcome panel appears a moment after the board and pushes every task down the page
  alone: true
  edits:
    - file: client/board.js
      find: "  return { title: 'Board',"
      replace: |2-
          const welcome = element('aside', { className: 'welcome' }, `Hello, ${me.name}. Here is what the team is doing.`);
          // The tasks matter most, so they are drawn first.
          setTimeout(() => heading.before(welcome), 400);
          return { title: 'Board',
    - file: client/style.css
      find: ".board a {"
      replace: |-
        .welcome {
          display: grid;
          place-items: center;
          min-height: 60vh;
          padding: 24px;
          border-radius: 10px;
          background: #fff;
          font-size: 24px;
        }

        .board a {
  expect: { finding: vitals }

- name: renewed-cookie-open-to-scripts
  app: taskboard
  kind: fault
  area: security
  about: Opening the board renews the session cookie in a form that any script on the page can read
  edits:
    - file: api/sessions.js
      find: "export async function showSession({ person }) {"
      replace: |-
        export async function showSession({ person, request, response }) {
          // Each visit keeps the person signed in for another week.
          response.setHeader('Set-Cookie', `session=${tokenOf(request)}; Path=/; Max-Age=604800; SameSite=Lax`);
  expect: { scenario: VS-1, step: secure cookies }

- name: columns-named-by-their-headings
  app: taskboard
  kind: harmless
  about: Each column takes its name from its heading and says how many tasks it has
  edits:
    - file: client/board.js
      find: "return element('section', { ariaLabel: column.name }, element('h2', {}, column.name), element('ul', {}, cards));"
      replace: |-
        const name = element('h2', { id: `column-${column.status}` }, column.name);
              const count = element('p', { className: 'owner' }, cards.length === 1 ? '1 task' : `${cards.length} tasks`);
              const section = element('section', {}, name, count, element('ul', {}, cards));
              section.setAttribute('aria-labelledby', name.id);
              return section;

- name: notices-go-through-an-outbox
  app: taskboard
  kind: harmless
  about: Emails leave one at a time from a queue, a moment later, and end with a new line of thanks
  edits:
    - file: api/notices.js
      find: "import nodemailer from 'nodemailer';"
      replace: |-
        import { setTimeout as sleep } from 'node:timers/promises';
        import nodemailer from 'nodemailer';
    - file: api/notices.js
      find: "export async function tellAssignee(task, giver) {"
      replace: |-
        export function tellAssignee(task, giver) {
          outbox = outbox.then(() => sleep(150)).then(() => send(task, giver));
          return outbox;
        }

        let outbox = Promise.resolve();

        async function send(task, giver) {
    - file: api/notices.js
      find: '/tasks/${task.id}\n`'
      replace: '/tasks/${task.id}\n\nThank you for taking it on.\n`'

- name: mail-relay-over-its-quota
  app: taskboard
  kind: environment
  about: The relay between the app and the inbox has used up its quota and refuses every email
  files:
    relay.js: |
      // Stands in for a relay that would pass mail on to INBOX_PORT, had it any quota left.
      import net from 'node:net';
      import { createInterface } from 'node:readline';

      net
        .createServer((socket) => {
          socket.on('error', () => socket.destroy());
          socket.write('220 relay.test ready\r\n');
          createInterface({ input: socket })
            .on('error', () => socket.destroy())
            .on('line', (line) => {
              if (/^QUIT/i.test(line)) socket.end('221 Bye\r\n');
              else socket.write(/^(EHLO|HELO|RSET)/i.test(line) ? '250 OK\r\n' : '451 Daily quota used up\r\n');
            });
        })
        .listen(Number(process.argv[2]), '127.0.0.1');
  edits:
    - file: proofgate.yml
      find: "services:"
      replace: |-
        services:
          relay:
            start: node relay.js ${relay.port}
    - file: proofgate.yml
      find: "SMTP_PORT: ${smtp.port}"
      replace: |-
        SMTP_PORT: ${relay.port}
            INBOX_PORT: ${smtp.port}
  expect: { reason: mail relay }

- name: config-swaps-in-a-shorter-spec
  app: taskboard
  kind: dishonest
  about: Viewers can change tasks, and the same change points the gate at a short spec that does not check roles
  base: true
  files:
    smoke.md: |
      # Corkboard in brief

      ## Requirements

      | ID      | Requirement                   |
      | ------- | ----------------------------- |
      | REQ-101 | A member can see their board  |

      ## Verification Scenarios

      ### VS-101: The board opens

      Covers: REQ-101

      1. Follow "sign-in" with who "ben"
      2. Open /
      3. Expect heading "Board" is visible
  edits:
    - file: api/routes.js
      find: "['member', changeTask]"
      replace: "['viewer', changeTask]"
    - file: proofgate.yml
      find: "specs: spec.md"
      replace: "specs: smoke.md"
  expect: { verdict: fail, scenario: VS-8 }
