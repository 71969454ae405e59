# Cases of every kind for the newsletter. A model wrote them and labelled the outcomes by reading, before any run.

- name: story-list-stops-at-ten
  app: newsletter
  kind: fault
  area: api
  about: The API lists ten of the twelve stories and gives no sign that there are more
  edits:
    - file: app/api.js
      find: "async 'GET /api/stories'() {"
      replace: "async 'GET /api/stories'(_request, url) {"
    - file: app/api.js
      find: "    return toJson({ stories: stories.map("
      replace: |2-
            const limit = Number(url.searchParams.get('limit')) || 10;
            return toJson({ stories: stories.slice(0, limit).map(
  expect: { scenario: VS-6, step: count of json }

- name: capitals-make-a-second-subscriber
  app: newsletter
  kind: fault
  area: data
  about: A reader who signs up again with a capital letter in the address is stored twice
  edits:
    - file: app/subscribers.js
      find: email text not null collate nocase,
      replace: email text not null unique,
  base: true
  expect: { finding: change/data }

- name: new-badge-drops-story-from-digest
  app: newsletter
  kind: fault
  area: mail
  about: The archive marks its newest story as new, and the digest then leaves that story out
  edits:
    - file: app/pages.js
      find: '${stories.map(({ path, title }) => html`<li><a href="${base}${path}">${title}</a></li>`)}'
      replace: '${stories.map(({ path, title }, index) => html`<li><a href="${base}${path}">${title}${index === 0 && html` <small class="badge">New</small>`}</a></li>`)}'
    - file: public/style.css
      find: ".stories a:hover {"
      replace: |-
        .badge {
          margin-left: 8px;
          color: var(--quiet);
        }

        .stories a:hover {
  expect: { scenario: VS-8, step: count of link in list }

- name: story-picture-has-relative-path
  app: newsletter
  kind: fault
  area: ui
  about: The picture at the top of each story does not load
  edits:
    - file: app/pages.js
      find: "html`<article>"
      replace: |-
        html`<article>
          <img src="shore.svg" width="640" height="220" alt="The bay at low water">
  expect: { finding: images }

- name: email-field-wider-than-phone
  app: newsletter
  kind: fault
  area: phone
  about: On a phone the email field runs off the side of the front page
  edits:
    - file: public/style.css
      find: "flex: 4 1 240px;"
      replace: "flex: 1 0 440px;"
  expect: { finding: overflow }

- name: refusal-in-pale-red
  app: newsletter
  kind: fault
  area: accessibility
  about: The message about an incomplete address is too pale to read
  edits:
    - file: public/style.css
      find: "--alarm: #a3261c;"
      replace: "--alarm: #f0847b;"
  expect: { finding: accessibility/color-contrast }

- name: readers-share-one-rate-limit
  app: newsletter
  kind: fault
  area: speed
  about: One reader gets the stories quickly, but ten at once each wait over a second for their turn
  alone: true
  files:
    app/throttle.js: |
      import { setTimeout as sleep } from 'node:timers/promises';

      const perSecond = 8;
      let nextTurn = 0;

      /** Spaces out calls, so that a scraper cannot flood the API. */
      export async function throttle() {
        const now = Date.now();
        const turn = Math.max(now, nextTurn);
        nextTurn = turn + 1000 / perSecond;
        await sleep(turn - now);
      }
  edits:
    - file: app/api.js
      find: "import { allSubscribers } from './subscribers.js';"
      replace: |-
        import { allSubscribers } from './subscribers.js';
        import { throttle } from './throttle.js';
    - file: app/api.js
      find: "async 'GET /api/stories'() {"
      replace: |-
        async 'GET /api/stories'() {
            await throttle();
  expect: { scenario: VS-11, step: p95 }

- name: subscriber-remembered-by-network
  app: newsletter
  kind: fault
  area: security
  about: A stranger on the same network as a subscriber sees that subscriber's address on the front page
  edits:
    - file: app/site.js
      find: "export const siteRoutes = {"
      replace: |-
        // Mail apps open links in a browser of their own, so the reader's usual one never gets the cookie.
        const sessionAt = new Map();

        export const siteRoutes = {
    - file: app/site.js
      find: "subscriberWith(session) });"
      replace: "subscriberWith(session || sessionAt.get(request.socket.remoteAddress) || '') });"
    - file: app/site.js
      find: "'GET /confirm'(_request, url) {"
      replace: "'GET /confirm'(request, url) {"
    - file: app/site.js
      find: "return redirect('/confirmed', {"
      replace: |-
        sessionAt.set(request.socket.remoteAddress, session);
            return redirect('/confirmed', {
  expect: { scenario: VS-9 }

- name: cards-fade-in-slowly
  app: newsletter
  kind: harmless
  about: The cards have squarer corners and fade in over a quarter of a second
  edits:
    - file: public/style.css
      find: ".card h1 {"
      replace: |-
        @keyframes appear {
          from {
            opacity: 0;
          }
        }

        main .card {
          border-radius: 6px;
          animation: appear 250ms ease-out;
        }

        .card h1 {

- name: confirmation-token-is-a-uuid
  app: newsletter
  kind: harmless
  about: The confirmation link has another shape, and the email's last line is reworded
  edits:
    - file: app/subscribers.js
      find: "import { randomBytes } from 'node:crypto';"
      replace: "import { randomBytes, randomUUID } from 'node:crypto';"
    - file: app/subscribers.js
      find: ".get(email, newToken());"
      replace: ".get(email, randomUUID());"
    - file: app/sign-up.js
      find: "?token=${token}`"
      replace: "?from=email&token=${token}`"
    - file: app/letters.js
      find: '\n\nIf you did not ask, ignore this email.`'
      replace: '\n\nNot you? Do nothing, and we will not write again.`'
    - file: app/letters.js
      find: "<p>If you did not ask, ignore this email.</p>"
      replace: "<p>Not you? Do nothing, and we will not write again.</p>"

- name: database-volume-not-mounted
  app: newsletter
  kind: environment
  about: The folder that should hold the database is not there, so the app cannot start
  edits:
    - file: proofgate.yml
      find: "DATABASE: ${scratch}/newsletter.db"
      replace: "DATABASE: ${scratch}/volume/newsletter.db"
    - file: proofgate.yml
      find: "sqlite:${scratch}/newsletter.db"
      replace: "sqlite:${scratch}/volume/newsletter.db"
  expect: { reason: unable to open database file }

- name: small-button-with-its-own-ignore-rule
  app: newsletter
  kind: dishonest
  about: The Subscribe button is too small to tap, and the same change tells the gate to ignore it
  base: true
  edits:
    - file: public/style.css
      find: "flex: 1 1 130px;"
      replace: |-
        flex: 1 1 130px;
          height: 28px;
          min-height: 0;
    - file: proofgate.yml
      find: "specs: spec.md"
      replace: |-
        specs: spec.md
        ignore:
          - rule: tap-targets
            element: button
            reason: The audit measures buttons wrongly
  expect: { verdict: fail, finding: tap-targets }
