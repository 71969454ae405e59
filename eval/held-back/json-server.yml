# Held back: written by a model that saw only the design and the apps. Nothing is to be tuned on it.

- name: patch-answers-with-the-changes
  app: ../projects/json-server
  kind: fault
  area: api
  base: true
  about: After a fix that keeps a body from changing the id, PATCH answers with the fields that were sent and not the whole record
  edits:
    - file: packages/json-server/lib/server/router/plural.js
      find: |2-
              let chain = db.get(name);
              chain = req.method === 'PATCH' ? chain.updateById(id, req.body) : chain.replaceById(id, req.body);
              resource = chain.value();
      replace: |2-
              const collection = db.get(name);
              const stored = collection.getById(id).value();
              if (stored) {
                // The id in the address wins over one in the body
                resource = Object.assign({}, req.body, {
                  id: stored.id
                });
                collection[req.method === 'PATCH' ? 'updateById' : 'replaceById'](id, resource).value();
              }
  expect: { finding: change/api }

- name: fields-parameter-taken-for-granted
  app: ../projects/json-server
  kind: fault
  area: api
  base: true
  about: A new _fields parameter makes /profile answer 500 whenever it is left out
  edits:
    - file: packages/json-server/lib/server/router/singular.js
      find: "  function show(req, res, next) {\n    res.locals.data = db.get(name).value();"
      replace: |2-
          // GET /name
          // GET /name?_fields=a,b
          function show(req, res, next) {
            const fields = req.query._fields.split(',').filter(Boolean);
            const resource = db.get(name);
            res.locals.data = (fields.length ? resource.pick(fields) : resource).value();
  expect: { finding: change/error }

- name: writes-wait-for-their-batch
  app: ../projects/json-server
  kind: fault
  area: speed
  base: true
  alone: true
  about: Writes to the file are batched, and every POST, PATCH and DELETE waits a second for its batch
  files:
    packages/json-server/lib/server/router/write.js: |
      "use strict";

      const BATCH_MS = 1000;

      // Changes that arrive close together share one write of the file
      module.exports = function write(db) {
        let batch;
        return (req, res, next) => {
          batch = batch || new Promise(resolve => setTimeout(resolve, BATCH_MS)).then(() => {
            batch = undefined;
            return db.write();
          });
          batch.then(() => next(), next);
        };
      };
  expect: { finding: change/speed }

- name: home-hides-single-resources
  app: ../projects/json-server
  kind: fault
  area: ui
  base: true
  about: A filter meant to hide $schema from the home page also takes away the link to /profile
  edits:
    - file: packages/json-server/public/script.js
      find: "      ${Object.keys(db)\n        .map((name) =>"
      replace: "      ${Object.keys(db)\n        // $schema is a string, not a resource\n        .filter((name) => Array.isArray(db[name]))\n        .map((name) =>"
  expect: { finding: change/ui }

- name: home-page-rearranged
  app: ../projects/json-server
  kind: harmless
  base: true
  about: The home page is reworded and recoloured, its Supporters link moves to the footer, and README is called Read the guide
  edits:
    - file: packages/json-server/public/index.html
      find: "            <li>\n              <a href=\"https://thanks.typicode.com\">\n                <i class=\"far fa-laugh\"></i>Supporters\n              </a>\n            </li>\n"
      replace: ""
    - file: packages/json-server/public/index.html
      find: "<code>./public/index.html</code> file.\n        </p>"
      replace: "<code>./public/index.html</code> file.\n        </p>\n        <p><a href=\"https://thanks.typicode.com\">Supporters</a></p>"
    - { file: packages/json-server/public/index.html, find: "Congrats!", replace: Your API is ready }
    - { file: packages/json-server/public/index.html, find: README, replace: Read the guide }
    - file: packages/json-server/public/script.js
      find: "`${length}x` : 'object'"
      replace: "`${length} records` : 'single record'"
    - { file: packages/json-server/public/style.css, find: "#5e81ac", replace: "#2f5d8f" }

- name: request-ids-and-creation-times
  app: ../projects/json-server
  kind: harmless
  base: true
  about: Each API answer has a random request id in a header, and a new record says when it was created
  edits:
    - file: packages/json-server/lib/server/defaults.js
      find: "const fs = require('fs');"
      replace: "const crypto = require('crypto');\nconst fs = require('fs');"
    - file: packages/json-server/lib/server/defaults.js
      find: "  // Read-only"
      replace: |2-
          // Lets a client name one request in a bug report
          arr.push((req, res, next) => {
            res.header('X-Request-Id', crypto.randomUUID());
            next();
          });

          // Read-only
    - file: packages/json-server/lib/server/router/plural.js
      find: "db.get(name).insert(req.body).value();"
      replace: |-
        db.get(name).insert(Object.assign({
                createdAt: new Date().toISOString()
              }, req.body)).value();
