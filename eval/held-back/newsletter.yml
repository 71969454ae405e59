# Held back: written by a model that saw only the design and the apps. Nothing is to be tuned on it.

- name: sent-times-cleared-at-once
  app: newsletter
  kind: fault
  area: mail
  base: true
  about: After a fix for a map that only grew, a reader who signs up twice gets the confirmation twice
  edits:
    - file: app/sign-up.js
      find: "    sentAt.delete(token);\n"
      replace: ""
    - file: app/sign-up.js
      find: "Please try again later.');\n  }"
      replace: "Please try again later.');\n  } finally {\n    // Otherwise the map grows with every sign-up.\n    sentAt.delete(token);\n  }"
  expect: { finding: change/mail }

- name: reply-limits-in-a-table
  app: newsletter
  kind: fault
  area: data
  base: true
  about: A reply with an overlong name or text is stored, since it is now refused only when both are too long
  edits:
    - file: app/replies.js
      find: "export function problemWithReply({ name, text }) {\n  if (!name || !text) return"
      replace: "const longest = { name: 100, text: 1000 };\n\nexport function problemWithReply(reply) {\n  if (!reply.name || !reply.text) return"
    - file: app/replies.js
      find: "  return name.length > 100 || text.length > 1000 ?"
      replace: "  const isTooLong = Object.entries(longest).every(([field, limit]) => reply[field].length > limit);\n  return isTooLong ?"
  expect: { finding: change/data }

- name: policy-rebuilt-from-directives
  app: newsletter
  kind: fault
  area: security
  base: true
  about: The content security policy, now built from a table, no longer limits where forms post or what the base address is
  edits:
    - file: app/http.js
      find: "export const securityHeaders = {"
      replace: |-
        // What is not listed falls back to default-src.
        const directives = {
          'default-src': ["'self'"],
          'frame-ancestors': ["'none'"],
        };

        const policy = Object.entries(directives)
          .map(([name, sources]) => [name, ...sources].join(' '))
          .join('; ');

        export const securityHeaders = {
    - file: app/http.js
      find: |-
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
      replace: policy
  expect: { finding: change/security }

- name: story-page-gains-navigation
  app: newsletter
  kind: harmless
  base: true
  about: A story's link to the archive is renamed and moved above it, and the story links to the one before
  edits:
    - file: app/pages.js
      find: "export function storyPage({ issue, title, text }) {"
      replace: "export function storyPage({ issue, title, text }) {\n  const earlier = stories.find((story) => story.issue === issue - 1);"
    - file: app/pages.js
      find: "</article>\n<a class=\"onward\" href=\"/archive\">All stories</a>`,"
      replace: "</article>\n${earlier && html`<a class=\"onward\" href=\"${earlier.path}\">Earlier: ${earlier.title}</a>`}`,"
    - file: app/pages.js
      find: "html`<article>"
      replace: "html`<a class=\"onward\" href=\"/archive\">Back to the full list</a>\n<article>"
    - file: app/pages.js
      find: "Letter ${issue}</p>"
      replace: "No. ${issue} of ${stories.length}</p>"

- name: replies-get-random-numbers
  app: newsletter
  kind: harmless
  base: true
  about: A reply has a random number in place of the next one, and its page shows that number and today's date
  edits:
    - file: app/replies.js
      find: "import { fault } from './faults.js';"
      replace: "import { randomInt } from 'node:crypto';\nimport { fault } from './faults.js';"
    - file: app/replies.js
      find: "  return database.prepare('insert into replies (name, text) values (?, ?) returning id').get(by, words).id;"
      replace: |2-
          const id = randomInt(10 ** 13, 10 ** 14);
          database.prepare('insert into replies (id, name, text) values (?, ?, ?)').run(id, by, words);
          return id;
    - file: app/replies.js
      find: select name, text from replies where id = ?
      replace: select id, name, text from replies where id = ?
    - file: app/pages.js
      find: "export function repliedPage({ name, text }) {"
      replace: "export function repliedPage({ id, name, text }) {"
    - file: app/pages.js
      find: "<p>You wrote: ${text}</p>"
      replace: "<p>You wrote: ${text}</p><p>Reference ${id}, viewed ${new Date().toUTCString()}</p>"
