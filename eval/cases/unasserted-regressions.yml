# Regressions that no scenario asserts. Only the comparison with the base can find them.

- name: nobody-may-change-a-task
  app: taskboard
  kind: fault
  area: security
  about: A task can be changed with no session
  base: true
  edits:
    - file: api/routes.js
      find: "['member', changeTask]"
      replace: "[null, changeTask]"
    - file: api/tasks.js
      find: export async function changeTask({ id, body, person }) {
      replace: |-
        export async function changeTask({ id, body, request }) {
          const person = request.headers.cookie ? await authorise(request, 'member') : { id: 'ada', name: 'Ada' };
    - file: api/tasks.js
      find: import { query }
      replace: |-
        import { authorise } from './sessions.js';
        import { query }
  expect:
    finding: change/access

- name: viewer-deletes-what-a-member-cannot
  app: taskboard
  kind: fault
  area: security
  about: The check for admins refuses only members
  base: true
  edits:
    - file: api/sessions.js
      find: ranks.indexOf(person.role) < ranks.indexOf(role))
      replace: "role === 'admin' ? person.role === 'member' : ranks.indexOf(person.role) < ranks.indexOf(role))"
  expect:
    finding: change/access

- name: people-listed-without-a-session
  app: taskboard
  kind: fault
  area: security
  about: The names of the team are given to anyone
  base: true
  edits:
    - file: api/routes.js
      find: "  const person = role && (await authorise(request, role));"
      replace: |2-
          const person = role && (await authorise(request, role).catch((error) => {
            if (handle !== showSession) throw error;
          }));
    - file: client/main.js
      find: |-
        signOut.hidden = !session;
          if (!session)
      replace: |-
        signOut.hidden = !session?.me;
          if (!session?.me)
  expect:
    finding: change/access

- name: thanks-names-other-readers
  app: newsletter
  kind: fault
  area: security
  about: The thank-you page shows who signed up before
  base: true
  edits:
    - file: app/pages.js
      find: "  <h1>Check your inbox</h1>"
      replace: |2-
          <h1>Check your inbox</h1>
          <p>Also joining: ${allSubscribers().slice(-3).map(({ email }) => email).join(', ')}</p>
    - file: app/pages.js
      find: import { stories }
      replace: |-
        import { allSubscribers } from './subscribers.js';
        import { stories }
  expect:
    finding: change/access

- name: stories-api-lists-readers
  app: newsletter
  kind: fault
  area: security
  about: The public list of stories has the readers' addresses
  base: true
  edits:
    - file: app/api.js
      find: "url: siteUrl + path })) }"
      replace: "url: siteUrl + path })), readers: allSubscribers() }"
  expect:
    finding: change/access

- name: session-lists-password-hashes
  app: taskboard
  kind: fault
  area: security
  about: Everyone who signs in gets the hashes of the whole team
  base: true
  edits:
    - file: api/sessions.js
      find: select id, name from people order by name
      replace: select * from people order by name
  expect:
    finding: change/exposure

- name: sign-in-echoes-the-password
  app: taskboard
  kind: fault
  area: security
  about: The answer to a sign-in holds the password
  base: true
  edits:
    - file: api/sessions.js
      find: "return { id: person.id, name"
      replace: "return { email, password, id: person.id, name"
  expect:
    finding: change/exposure

- name: editor-list-has-tokens
  app: newsletter
  kind: fault
  area: security
  about: The list of subscribers has their session ids
  base: true
  edits:
    - file: app/subscribers.js
      find: select email, status from subscribers order by id
      replace: select email, status, token, session from subscribers order by id
  expect:
    finding: change/exposure

- name: reply-runs-as-markup
  app: newsletter
  kind: fault
  area: security
  about: A reply is put in the page unescaped
  base: true
  edits:
    - file: app/pages.js
      find: "<p>You wrote: ${text}</p>"
      replace: "<p>You wrote: ${html([text])}</p>"
  expect:
    finding: change/exposure

- name: sign-up-answers-with-the-token
  app: newsletter
  kind: fault
  area: security
  about: The API hands out the token that only the mail should have
  base: true
  edits:
    - file: app/api.js
      find: return toJson({ email }, 202);
      replace: "return toJson({ email, token: enrol(email).token }, 202);"
    - file: app/api.js
      find: import { allSubscribers }
      replace: import { allSubscribers, enrol }
  expect:
    finding: change/exposure

- name: one-story-crashes
  app: newsletter
  kind: fault
  area: ui
  about: The ninth story of the archive gives a 500
  base: true
  edits:
    - file: app/pages.js
      find: export function storyPage({ issue, title, text }) {
      replace: |-
        export function storyPage({ issue, title, text }) {
          if (issue === 4) text = text.summary.trim();
  expect:
    finding: change/error

- name: story-number-is-nan
  app: newsletter
  kind: fault
  area: ui
  about: Each story is "Letter NaN"
  base: true
  edits:
    - file: app/pages.js
      find: Letter ${issue}</p>
      replace: Letter ${String(issue * title)}</p>
  expect:
    finding: change/error

- name: undated-task-throws
  app: taskboard
  kind: fault
  area: ui
  about: The page of a task with no due date throws
  base: true
  edits:
    - file: client/task.js
      find: "  return { title: task.title"
      replace: |2-
          setTimeout(() => task.due.slice(0, 4));
          return { title: task.title
  expect:
    finding: change/error

- name: reply-page-is-blank
  app: newsletter
  kind: fault
  area: ui
  about: The page for replies is empty
  base: true
  edits:
    - file: app/site.js
      find: "'GET /reply': () => replyPage(),"
      replace: "'GET /reply': () => ({ ...replyPage(), body: '' }),"
  expect:
    finding: change/error

- name: long-reply-crashes
  app: newsletter
  kind: fault
  area: ui
  about: A reply that is too long gives a 500, and no advice
  base: true
  edits:
    - file: app/replies.js
      find: "? 'That is too long for a postcard.'"
      replace: "? messages.tooLong"
  expect:
    finding: change/error

- name: onward-link-misspelt
  app: newsletter
  kind: fault
  area: ui
  about: '"Read earlier stories" leads to a 404'
  base: true
  edits:
    - file: app/pages.js
      find: href="/archive">Read earlier
      replace: href="/archives">Read earlier
  expect:
    finding: change/error

- name: story-url-dropped
  app: newsletter
  kind: fault
  area: api
  about: The stories have no address
  base: true
  edits:
    - file: app/api.js
      find: "({ issue, title, url: siteUrl + path })"
      replace: ({ issue, title })
  expect:
    finding: change/api

- name: issue-number-as-text
  app: newsletter
  kind: fault
  area: api
  about: The number of a story is a string
  base: true
  edits:
    - file: app/api.js
      find: "({ issue, title, url:"
      replace: "({ issue: String(issue), title, url:"
  expect:
    finding: change/api

- name: task-author-dropped
  app: taskboard
  kind: fault
  area: api
  about: The list of tasks has no author
  base: true
  edits:
    - file: api/tasks.js
      find: select * from tasks where $1::text
      replace: select id, title, status, due, assignee from tasks where $1::text
  expect:
    finding: change/api

- name: subscriber-status-dropped
  app: newsletter
  kind: fault
  area: api
  about: The editor's list has no status
  base: true
  edits:
    - file: app/api.js
      find: "subscribers: allSubscribers() }"
      replace: "subscribers: allSubscribers().map(({ email }) => ({ email })) }"
  expect:
    finding: change/api

- name: sign-in-role-dropped
  app: taskboard
  kind: fault
  area: api
  about: The answer to a sign-in has no role
  base: true
  edits:
    - file: api/sessions.js
      find: "name: person.name, role: person.role }"
      replace: "name: person.name }"
  expect:
    finding: change/api

- name: reply-stored-twice
  app: newsletter
  kind: fault
  area: data
  about: Each reply is stored twice
  base: true
  edits:
    - file: app/replies.js
      find: "  return database.prepare('insert into replies"
      replace: |2-
          database.prepare('insert into replies (name, text) values (?, ?)').run(by, words);
          return database.prepare('insert into replies
  expect:
    finding: change/data

- name: reply-kept-in-memory
  app: newsletter
  kind: fault
  area: data
  about: Replies are shown, and never stored
  base: true
  edits:
    - file: app/replies.js
      find: "  return database.prepare('insert into replies (name, text) values (?, ?) returning id').get(by, words).id;"
      replace: "  return recent.push({ name: by, text: words });"
    - file: app/replies.js
      find: "  return database.prepare('select name, text from replies where id = ?').get(id);"
      replace: "  return recent[id - 1];"
    - file: app/replies.js
      find: export function problemWithReply
      replace: |-
        const recent = [];

        export function problemWithReply
  expect:
    finding: change/data

- name: empty-reply-stored
  app: newsletter
  kind: fault
  area: data
  about: A reply with no words is stored
  base: true
  edits:
    - file: app/replies.js
      find: if (!name || !text)
      replace: if (!name)
  expect:
    finding: change/data

- name: markup-address-stored
  app: newsletter
  kind: fault
  area: data
  about: An address with markup in it is stored
  base: true
  edits:
    - file: app/sign-up.js
      find: /^[\w.+'-]+@
      replace: /[\w.+'-]+@
  expect:
    finding: change/data

- name: unknown-assignee-stored
  app: taskboard
  kind: fault
  area: data
  about: A task can be given to a person who is not there
  base: true
  edits:
    - file: api/tasks.js
      find: |2
          if (assignee && (await query('select 1 from people where id = $1', assignee)).length === 0)
            throw new Refusal(422, 'There is no such person.');
      replace: ""
    - file: database/schema.sql
      find: assignee text references people
      replace: assignee text
  expect:
    finding: change/data

- name: confirmation-sent-twice
  app: newsletter
  kind: fault
  area: mail
  about: Each sign-up from the API or the form gets two mails
  base: true
  edits:
    - file: app/site.js
      find: "    await signUp(email);"
      replace: |2-
            await signUp(email);
            await sendMail(email, confirmationLetter(`${siteUrl}/confirm?token=${enrol(email).token}`));
    - file: app/site.js
      find: import { confirm, subscriberWith }
      replace: |-
        import { confirmationLetter } from './letters.js';
        import { siteUrl } from './settings.js';
        import { sendMail } from './smtp.js';
        import { confirm, enrol, subscriberWith }
  expect:
    finding: change/mail

- name: second-press-sends-again
  app: newsletter
  kind: fault
  area: mail
  about: Signing up twice sends two mails
  base: true
  edits:
    - file: app/sign-up.js
      find: |2
          if (Date.now() - sentAt.get(token) < 60_000) return;
      replace: ""
  expect:
    finding: change/mail

- name: notice-copied-to-everyone
  app: taskboard
  kind: fault
  area: mail
  about: The notice of a task also goes to the viewer
  base: true
  edits:
    - file: api/notices.js
      find: "      to: email,"
      replace: |2-
              to: email,
              bcc: 'vera@corkboard.test',
  expect:
    finding: change/mail

- name: digest-sent-twice
  app: newsletter
  kind: fault
  area: mail
  about: Each reader gets the digest twice
  base: true
  edits:
    - file: digest.js
      find: for (const { email } of readers)
      replace: for (const { email } of [...readers, ...readers])
  expect:
    finding: change/mail

- name: digest-only-to-the-newest
  app: newsletter
  kind: fault
  area: mail
  about: Only the newest reader gets the digest
  base: true
  edits:
    - file: digest.js
      find: for (const { email } of readers)
      replace: for (const { email } of readers.slice(-1))
  expect:
    finding: change/mail

- name: delete-button-gone
  app: taskboard
  kind: fault
  area: ui
  about: An admin has no button to delete a task
  base: true
  edits:
    - file: client/task.js
      find: me.role === 'admin' &&
      replace: me.role === 'owner' &&
  expect:
    finding: change/ui

- name: site-menu-hidden-on-phone
  app: newsletter
  kind: fault
  area: ui
  about: On a phone nothing leads to the archive
  base: true
  edits:
    - file: public/style.css
      find: |-
        main {
          flex: 1;
      replace: |-
        @media (max-width: 500px) {
          nav {
            display: none;
          }
        }

        main {
          flex: 1;
  expect:
    finding: change/ui

- name: front-picture-gone
  app: newsletter
  kind: fault
  area: ui
  about: The front page has lost its picture
  base: true
  edits:
    - file: app/pages.js
      find: |
        <img src="${picture}" width="640" height="220" alt="The sun over a bay at low water">
      replace: ""
  expect:
    finding: change/ui

- name: sign-out-needs-a-mouse
  app: taskboard
  kind: fault
  area: ui
  about: Tab passes over "Sign out"
  base: true
  edits:
    - file: client/index.html
      find: id="sign-out"
      replace: id="sign-out" tabindex="-1"
  expect:
    finding: change/ui

- name: assignee-list-gone
  app: taskboard
  kind: fault
  area: ui
  about: A task cannot be given to anyone from its page
  base: true
  edits:
    - file: client/task.js
      find: |2
            field('Assignee', element('select', { disabled: me.role === 'viewer', onchange: give }, choices)),
      replace: ""
  expect:
    finding: change/ui

- name: inline-scripts-allowed
  app: newsletter
  kind: fault
  area: security
  about: The policy allows inline scripts
  base: true
  edits:
    - file: app/http.js
      find: default-src 'self'; base
      replace: default-src 'self' 'unsafe-inline'; base
  expect:
    finding: change/security

- name: nosniff-dropped
  app: taskboard
  kind: fault
  area: security
  about: Browsers may guess the type of an answer
  base: true
  edits:
    - file: server.js
      find: |2
            response.setHeader('X-Content-Type-Options', 'nosniff');
      replace: ""
  expect:
    finding: change/security

- name: referrer-policy-dropped
  app: newsletter
  kind: fault
  area: security
  about: No referrer policy is sent
  base: true
  edits:
    - file: app/http.js
      find: |2
          'Referrer-Policy': 'same-origin',
      replace: ""
  expect:
    finding: change/security

- name: api-open-to-every-origin
  app: taskboard
  kind: fault
  area: security
  about: Any site may read the API
  base: true
  edits:
    - file: server.js
      find: "    if (url.pathname === '/health')"
      replace: |2-
            response.setHeader('Access-Control-Allow-Origin', '*');
            if (url.pathname === '/health')
  expect:
    finding: change/security

- name: story-pages-slow
  app: newsletter
  kind: fault
  area: speed
  about: A story takes nearly a second
  base: true
  edits:
    - file: app/site.js
      find: () => storyPage(story)])
      replace: () => sleep(900, storyPage(story))])
    - file: app/site.js
      find: import path from 'node:path';
      replace: |-
        import path from 'node:path';
        import { setTimeout as sleep } from 'node:timers/promises';
  expect:
    finding: change/speed

- name: deleting-is-slow
  app: taskboard
  kind: fault
  area: speed
  about: Deleting a task takes nearly a second
  base: true
  edits:
    - file: api/tasks.js
      find: "  await query('delete from tasks"
      replace: |2-
          await query('select pg_sleep(0.9)');
          await query('delete from tasks
  expect:
    finding: change/speed

- name: editor-list-slow
  app: newsletter
  kind: fault
  area: speed
  about: The editor's list takes nearly a second
  base: true
  edits:
    - file: app/api.js
      find: "return toJson({ subscribers: allSubscribers() });"
      replace: "return sleep(900, toJson({ subscribers: allSubscribers() }));"
  expect:
    finding: change/speed
