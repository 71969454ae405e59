# Changes that the comparison with the base must let pass.

- name: same-newsletter
  app: newsletter
  kind: harmless
  about: Only a comment changes
  base: true
  edits:
    - file: server.js
      find: const routes =
      replace: |-
        // Pages first.
        const routes =

- name: same-taskboard
  app: taskboard
  kind: harmless
  about: Only a comment changes
  base: true
  edits:
    - file: server.js
      find: await migrate();
      replace: |-
        // Before any request.
        await migrate();

- name: links-renamed
  app: newsletter
  kind: harmless
  about: Two links have other words
  base: true
  edits:
    - file: app/pages.js
      find: ">All stories<"
      replace: ">Back to the archive<"
    - file: app/pages.js
      find: ">Low Tide</a>"
      replace: ">The Low Tide letter</a>"

- name: buttons-renamed
  app: taskboard
  kind: harmless
  about: Two buttons have other words
  base: true
  edits:
    - file: client/index.html
      find: ">Sign out<"
      replace: ">Log out<"
    - file: client/task.js
      find: "'Delete')"
      replace: "'Remove task')"

- name: link-moves-to-footer
  app: newsletter
  kind: harmless
  about: The link to the front page is in the footer
  base: true
  edits:
    - file: app/pages.js
      find: <a class="brand" href="/">Low Tide</a>
      replace: ""
    - file: app/pages.js
      find: Sent on Sundays.</footer>
      replace: Sent on Sundays. <a href="/">Low Tide</a></footer>

- name: link-goes-into-a-menu
  app: newsletter
  kind: harmless
  about: The link back from a story is behind a menu
  base: true
  edits:
    - file: app/pages.js
      find: <a class="onward" href="/archive">All stories</a>
      replace: <details><summary>More</summary><a class="onward" href="/archive">All stories</a></details>
    - file: public/style.css
      find: |-
        main {
          flex: 1;
      replace: |-
        summary {
          padding: 12px;
        }

        main {
          flex: 1;

- name: delete-becomes-a-link
  app: taskboard
  kind: harmless
  about: The button that deletes is a link
  base: true
  edits:
    - file: client/task.js
      find: "element('button', { className: 'quiet', onclick: remove }, 'Delete')"
      replace: "element('a', { href: '#delete', onclick: remove }, 'Delete')"

- name: new-about-page
  app: newsletter
  kind: harmless
  about: There is one more page, and a link to it
  base: true
  edits:
    - file: app/pages.js
      find: Sent on Sundays.</footer>
      replace: Sent on Sundays. <a href="/about">About</a></footer>
    - file: app/pages.js
      find: export function thanksPage
      replace: |-
        export const aboutPage = () => page('About', html`<h1>About</h1><p>Two people and a boat.</p>`);

        export function thanksPage
    - file: app/site.js
      find: "  'GET /thanks'"
      replace: |2-
          'GET /about': aboutPage,
          'GET /thanks'
    - file: app/site.js
      find: import { archivePage,
      replace: import { aboutPage, archivePage,

- name: tasks-gain-a-priority
  app: taskboard
  kind: harmless
  about: A new column, which the API shows
  base: true
  edits:
    - file: database/schema.sql
      find: "  due date,"
      replace: |2-
          due date,
          priority integer not null default 2,

- name: tasks-gain-times
  app: taskboard
  kind: harmless
  about: Each task says when it was made, and has a random key
  base: true
  edits:
    - file: database/schema.sql
      find: "  due date,"
      replace: |2-
          due date,
          made timestamptz not null default now(),
          reference uuid not null default gen_random_uuid(),

- name: audit-log-added
  app: taskboard
  kind: harmless
  about: Each change of a task is logged in a new table
  base: true
  edits:
    - file: database/schema.sql
      find: create table tasks (
      replace: |-
        create table audit_log (id serial primary key, task integer, person text);

        create table tasks (
    - file: api/tasks.js
      find: "  if (task.assignee && task.assignee !== before"
      replace: |2-
          await query('insert into audit_log (task, person) values ($1, $2)', id, person.id);
          if (task.assignee && task.assignee !== before

- name: replies-table-renamed
  app: newsletter
  kind: harmless
  about: The table of replies has another name
  base: true
  edits:
    - file: app/replies.js
      find: exists replies (
      replace: exists letters_in (
    - file: app/replies.js
      find: select id from replies
      replace: select id from letters_in
    - file: app/replies.js
      find: insert into replies
      replace: insert into letters_in
    - file: app/replies.js
      find: text from replies
      replace: text from letters_in

- name: created-column-renamed
  app: newsletter
  kind: harmless
  about: A column has another name
  base: true
  edits:
    - file: app/subscribers.js
      find: created_at text
      replace: joined_at text

- name: newsletter-restyled
  app: newsletter
  kind: harmless
  about: Other colours, type and corners
  base: true
  edits:
    - file: public/style.css
      find: "--paper: #faf6ee"
      replace: "--paper: #f2f7fa"
    - file: public/style.css
      find: "--sea: #0b5c6b"
      replace: "--sea: #143f8a"
    - file: public/style.css
      find: "max-width: 680px"
      replace: "max-width: 760px"

- name: board-in-one-column
  app: taskboard
  kind: harmless
  about: The columns stand under each other
  base: true
  edits:
    - file: client/style.css
      find: repeat(auto-fit, minmax(260px, 1fr))
      replace: minmax(0, 1fr)

- name: footer-has-a-clock
  app: newsletter
  kind: harmless
  about: Each page shows the time and a random tip
  base: true
  edits:
    - file: app/pages.js
      find: Sent on Sundays.</footer>
      replace: Sent on Sundays. It is ${new Date().toISOString()}. Tip ${Math.ceil(Math.random() * 1000)}.</footer>

- name: request-ids-added
  app: newsletter
  kind: harmless
  about: Each answer has a random id, in a header and in its JSON
  base: true
  edits:
    - file: app/http.js
      find: "body: JSON.stringify(value) }"
      replace: "body: JSON.stringify({ ...value, requestId: crypto.randomUUID() }) }"
    - file: server.js
      find: "{ ...securityHeaders, ...headers }"
      replace: "{ 'X-Request-Id': crypto.randomUUID(), ...securityHeaders, ...headers }"

- name: policy-tightened
  app: taskboard
  kind: harmless
  about: The policy and the cookie are stricter
  base: true
  edits:
    - file: server.js
      find: base-uri 'none';
      replace: base-uri 'none'; object-src 'none';
    - file: api/sessions.js
      find: SameSite=Lax
      replace: SameSite=Strict

- name: frame-header-left-to-the-policy
  app: newsletter
  kind: harmless
  about: X-Frame-Options is dropped, since the policy says the same
  base: true
  edits:
    - file: app/http.js
      find: |2
          'X-Frame-Options': 'DENY',
      replace: ""

- name: refused-form-is-a-422
  app: newsletter
  kind: harmless
  about: A form that comes back with its error has the status 422
  base: true
  edits:
    - file: app/site.js
      find: if (problem) return frontPage({ email, problem });
      replace: "if (problem) return { ...frontPage({ email, problem }), status: 422 };"

- name: replies-checked-more
  app: newsletter
  kind: harmless
  about: A name with angle brackets is refused
  base: true
  edits:
    - file: app/replies.js
      find: "  if (!name || !text)"
      replace: |2-
          if (/[<>]/.test(name)) return 'A name has no angle brackets.';
          if (!name || !text)

- name: notice-reworded-and-late
  app: taskboard
  kind: harmless
  about: The notice of a task has more words, and is sent half a second later
  base: true
  edits:
    - file: api/notices.js
      find: "    await relay.sendMail({"
      replace: |2-
            await new Promise((resolve) => setTimeout(resolve, 500));
            await relay.sendMail({
    - file: api/notices.js
      find: gave you a task.
      replace: gave you a task. Good luck with it.

- name: editor-told-of-replies
  app: newsletter
  kind: harmless
  about: A new mail tells the editor of each reply
  base: true
  edits:
    - file: app/site.js
      find: "    return problem ? replyPage"
      replace: |2-
            if (!problem) await sendMail('editor@lowtide.test', { subject: 'A reply', text: 'See the list.', html: 'See the list.' });
            return problem ? replyPage
    - file: app/site.js
      find: import { stories }
      replace: |-
        import { sendMail } from './smtp.js';
        import { stories }

- name: picture-has-a-new-address
  app: newsletter
  kind: harmless
  about: The picture is asked for under another address, with other words
  base: true
  edits:
    - file: app/pages.js
      find: ": '/shore.svg';"
      replace: ": '/shore.svg?v=2';"
    - file: app/pages.js
      find: The sun over a bay at low water
      replace: A bay

- name: sign-out-comes-late
  app: taskboard
  kind: harmless
  about: '"Sign out" is shown most of a second after the rest'
  base: true
  edits:
    - file: client/main.js
      find: "  signOut.hidden = !session;"
      replace: |2-
          setTimeout(() => {
            signOut.hidden = !session;
          }, 800);

- name: deleted-tasks-are-listed
  app: taskboard
  kind: harmless
  about: A deleted task is noted in a new table
  base: true
  edits:
    - file: database/schema.sql
      find: create table tasks (
      replace: |-
        create table deleted_tasks (id integer primary key, title text);

        create table tasks (
    - file: api/tasks.js
      find: "  await query('delete from tasks"
      replace: |2-
          await query('insert into deleted_tasks select id, title from tasks where id = $1', id);
          await query('delete from tasks
