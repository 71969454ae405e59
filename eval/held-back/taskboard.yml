# Held back: written by a model that saw only the design and the apps. Nothing is to be tuned on it.

- name: session-answers-without-sign-in
  app: taskboard
  kind: fault
  area: security
  base: true
  about: To spare the sign-in page a 401, the session route answers anyone, and so lists the team to strangers
  edits:
    - file: api/routes.js
      find: "['viewer', showSession]"
      replace: "[null, showSession]"
    - file: api/sessions.js
      find: "export async function showSession({ person }) {"
      replace: |-
        export async function showSession({ request }) {
          const person = await authorise(request, 'viewer').catch((error) => {
            if (error.status !== 401) throw error;
            return null;
          });
    - file: client/main.js
      find: "  const session = await api('GET', '/session').catch((error) => {\n    if (error.status !== 401) throw error;\n  });\n  signOut.hidden = !session;\n  if (!session) return"
      replace: "  const session = await api('GET', '/session');\n  signOut.hidden = !session.me;\n  if (!session.me) return"
  expect: { finding: change/access }

- name: task-carries-its-creator
  app: taskboard
  kind: fault
  area: security
  base: true
  about: A task's page says who added it, and the API sends that person's whole row, password hash included
  edits:
    - file: api/tasks.js
      find: "await query('select * from tasks where id = $1', id);"
      replace: |-
        await query(
            'select tasks.*, to_jsonb(people) as creator from tasks join people on people.id = author where tasks.id = $1',
            id,
          );
    - file: client/task.js
      find: "    element('h1', {}, task.title),"
      replace: "    element('h1', {}, task.title),\n    element('p', { className: 'owner' }, `Added by ${task.creator.name}`),"
  expect: { finding: change/exposure }

- name: cancel-becomes-plain-text
  app: taskboard
  kind: fault
  area: accessibility
  base: true
  about: The dialog's Cancel is restyled as underlined text, which the keyboard cannot reach
  edits:
    - file: client/board.js
      find: "element('button', { type: 'button', className: 'quiet', onclick: () => dialog.close() }, 'Cancel')"
      replace: "element('span', { className: 'dismiss', onclick: () => dialog.close() }, 'Cancel')"
    - file: client/style.css
      find: "button.quiet {"
      replace: |-
        .dismiss {
          padding: 14px;
          color: var(--accent);
          text-align: center;
          text-decoration: underline;
          cursor: pointer;
        }

        button.quiet {
  expect: { finding: change/ui }

- name: countdown-without-a-due-date
  app: taskboard
  kind: fault
  area: ui
  base: true
  about: The page of a task with no due date says "NaN days left"
  edits:
    - file: client/task.js
      find: "  const details = element("
      replace: |2-
          const days = Math.ceil((Date.parse(task.due) - Date.now()) / 86_400_000);
          const countdown = days < 0 ? `${-days} days late` : `${days} days left`;
          const details = element(
    - file: client/task.js
      find: "'No due date'),"
      replace: "'No due date'),\n    task.status !== 'done' && element('p', { className: 'due' }, countdown),"
  expect: { finding: change/error }

- name: tasks-dated-and-buttons-reworded
  app: taskboard
  kind: harmless
  base: true
  about: Tasks record and show when they last changed, and the buttons Finish and Sign out have other names
  edits:
    - file: database/schema.sql
      find: "  author text not null references people"
      replace: "  author text not null references people,\n  updated_at timestamptz not null default now()"
    - file: api/tasks.js
      find: "assignee = $4 where id = $5"
      replace: "assignee = $4, updated_at = now() where id = $5"
    - file: client/task.js
      find: "'No due date'),"
      replace: "'No due date'),\n    element('p', { className: 'due' }, `Last changed ${new Date(task.updated_at).toLocaleString()}`),"
    - file: client/board.js
      find: "verb: 'Finish'"
      replace: "verb: 'Complete'"
    - file: client/index.html
      find: ">Sign out<"
      replace: ">Log out<"
