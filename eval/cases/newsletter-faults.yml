- name: empty-digest
  app: newsletter
  kind: fault
  area: mail
  about: The archive's links become relative, so the job finds no story, sends an empty letter and exits 0
  fault: empty-digest
  expect: { scenario: VS-8, step: count of link }
  prose: |
    # The digest

    ## Verification Scenarios

    ### VS-1: The weekly digest

    1. A visitor subscribes and confirms their address.
    2. The digest job runs.
    3. They get an email whose subject says "This week", and which lists the story "How to read a tide table".

- name: small-tap-targets
  app: newsletter
  kind: fault
  area: phone
  about: The archive's links are 24 px tall, which axe accepts
  fault: small-tap-targets
  expect: { scenario: VS-10, step: tap targets }
  prose: |
    # The archive

    ## Verification Scenarios

    ### VS-1: The archive on a phone

    1. A reader opens the archive on a phone.
    2. Each story can be tapped: no link is under 44 px.

- name: no-row
  app: newsletter
  kind: fault
  area: data
  about: The page says thanks, and nothing is stored
  fault: no-row
  expect: { scenario: VS-1, step: is "pending" }
  prose: |
    # Signing up

    ## Verification Scenarios

    ### VS-1: A visitor subscribes

    1. A visitor enters their address on the front page and subscribes.
    2. Their subscription is stored with the status "pending".

- name: invisible-thanks
  app: newsletter
  kind: fault
  area: ui
  about: The thanks is in the page, and transparent
  fault: invisible-thanks
  expect: { scenario: VS-1, step: Check your inbox }
  prose: |
    # Signing up

    ## Requirements

    - REQ-001: A visitor who subscribes is told what to do next

- name: console-error
  app: newsletter
  kind: fault
  area: ui
  about: A script throws on every page, and every feature still works
  fault: console-error
  expect: { finding: console }

- name: broken-image
  app: newsletter
  kind: fault
  area: ui
  about: The front page's picture is a 404
  fault: broken-image
  expect: { finding: images }

- name: low-contrast
  app: newsletter
  kind: fault
  area: accessibility
  about: Secondary text is pale grey
  fault: low-contrast
  expect: { scenario: VS-10, step: accessibility }

- name: duplicate-subscriber
  app: newsletter
  kind: fault
  area: data
  about: Only confirmed subscribers are recognised, so signing up twice stores two rows
  edits:
    - file: app/subscribers.js
      find: "'select * from subscribers where email = ?'"
      replace: "'select * from subscribers where email = ? and token is null'"
  expect: { scenario: VS-3, step: row count }
  report: |
    I am on the list twice

    The confirmation was slow, so I signed up again with the same address. The editor says that I am now in the
    subscribers table two times. One address should be 1 subscriber, however often it signs up.
  prose: |
    # Signing up

    ## Requirements

    - REQ-001: Subscribing twice with one address leaves a single subscriber

- name: story-missing-from-api
  app: newsletter
  kind: fault
  area: api
  about: The API leaves out the oldest story
  edits:
    - { file: app/api.js, find: stories.map(, replace: "stories.slice(0, -1).map(" }
  expect: { scenario: VS-6, step: count of json }
  report: |
    The feed is one story short

    The archive has 12 stories, but my reader, which uses /api/stories, shows 11. "A field guide to fog" is not there.
  prose: |
    # The API

    ## Verification Scenarios

    ### VS-1: The story feed

    1. A feed reader asks /api/stories for the stories.
    2. It gets all 12 of them.

- name: api-fails-one-in-fifty
  app: newsletter
  kind: fault
  area: api
  about: Every fiftieth request for the stories answers 500
  edits:
    - { file: app/api.js, find: "export const apiRoutes = {", replace: "let served = 0;\n\nexport const apiRoutes = {" }
    - file: app/api.js
      find: "async 'GET /api/stories'() {"
      replace: "async 'GET /api/stories'() {\n    if (++served % 50 === 0) throw new Error('cache entry evicted');"
  expect: { scenario: VS-11, step: error rate }

- name: confirm-link-reusable
  app: newsletter
  kind: fault
  area: security
  about: A confirmation link signs its holder in any number of times
  edits:
    - { file: app/subscribers.js, find: "token = null, ", replace: "" }
  expect: { scenario: VS-4, step: status is 410 }
  report: |
    An old confirmation link still signs me in

    I subscribed and opened the link in the email. Later I opened the same link again, and it took me to "You are
    subscribed" as before. A link that has been used should answer 410.
  prose: |
    # Confirming

    ## Requirements

    - REQ-001: A confirmation link works once, and a second visit to it is refused with a message

- name: any-bearer-is-editor
  app: newsletter
  kind: fault
  area: security
  about: Any bearer token lists the subscribers
  edits:
    - file: app/api.js
      find: timingSafeEqual(digest(authorization), digest(`Bearer ${adminToken}`))
      replace: authorization.startsWith('Bearer ')
  expect: { scenario: VS-7, step: status is 401 }
  prose: |
    # The list of subscribers

    ## Verification Scenarios

    ### VS-1: Only the editor

    1. Someone asks /api/admin/subscribers with no bearer token, and then with a wrong one.
    2. Both times the answer is 401.

- name: stranger-sees-subscriber
  app: newsletter
  kind: fault
  area: security
  about: A visitor with no cookie is shown a subscriber's address in place of the form
  edits:
    - file: app/subscribers.js
      find: "'select email from subscribers where session = ?').get(session)"
      replace: "'select email from subscribers where session like ?').get(`${session}%`)"
  expect: { scenario: VS-9 }
  prose: |
    # Privacy

    ## Requirements

    - REQ-001: Once someone has confirmed their subscription, another visitor to the front page is not shown their address

- name: digest-to-unconfirmed
  app: newsletter
  kind: fault
  area: mail
  about: The digest also goes to addresses that were never confirmed
  edits:
    - { file: digest.js, find: "status === 'confirmed'", replace: "status !== 'unsubscribed'" }
  expect: { scenario: VS-8, step: Expect no email }
  prose: |
    # The digest

    ## Requirements

    - REQ-001: The digest job sends nothing to an address that was never confirmed

- name: digest-links-dead
  app: newsletter
  kind: fault
  area: mail
  about: A tracking tag is joined to the digest's links with &, so each is a 404
  edits:
    - { file: digest.js, find: "({ url, title })", replace: "({ url: `${url}&from=digest`, title })" }
  expect: { scenario: VS-8, step: email links resolve }

- name: html-confirm-link-cut
  app: newsletter
  kind: fault
  area: mail
  about: The button in the confirmation lacks its token, while the text part is right
  edits:
    - { file: app/letters.js, find: '<a href="${link}"', replace: '<a href="${link.split(''?'')[0]}"' }
  expect: { scenario: VS-1, step: /confirmed }
  report: |
    The button in the confirmation email does not work

    I signed up on the front page and pressed "Confirm subscription" in the email. The site says "This link has been
    used already", though it was the first time. I expected to land on /confirmed.

- name: front-page-overflows
  app: newsletter
  kind: fault
  area: phone
  about: The front page's picture keeps its 640 px on a phone, where no scenario looks
  edits:
    - { file: public/style.css, find: "  display: block;\n  width: 100%;", replace: "  display: block;" }
  expect: { finding: overflow }
  prose: |
    # Phones

    ## Requirements

    - REQ-001: The front page fits the screen of a phone

- name: picture-without-alt
  app: newsletter
  kind: fault
  area: accessibility
  about: The front page's picture has no text alternative
  edits:
    - { file: app/pages.js, find: ' alt="The sun over a bay at low water"', replace: "" }
  expect: { finding: accessibility/image-alt }

- name: api-blocks-under-load
  app: newsletter
  kind: fault
  area: speed
  about: The stories are served one at a time, which is quick for one reader and slow for ten
  edits:
    - file: app/api.js
      find: "export const apiRoutes = {"
      replace: "let turn = Promise.resolve();\n\nexport const apiRoutes = {"
    - file: app/api.js
      find: "async 'GET /api/stories'() {"
      replace: "async 'GET /api/stories'() {\n    turn = turn.then(() => sleep(90));\n    await turn;"
  expect: { scenario: VS-11, step: p95 }
