import assert from 'node:assert/strict';
import { it } from 'node:test';
import { config, describeScenarios, project, spec } from '../support/project.js';

const settings = {
  stubs: ['payments'],
  workers: 2,
  'quiet-period': '100ms',
  app: { env: { PAYMENTS: '${payments.url}' } },
};
const pay = 'Send POST /pay with json `{"amount": 1999}`';
const taken = 'Wait for request to "payments" POST /charges';
const mail = (attachments) =>
  `Send POST /mail with json \`${JSON.stringify({ to: '${email}', text: 'Hi', attachments })}\``;
const invoice = [mail([{ filename: 'invoice.csv', content: 'total,5' }]), 'Wait for email to ${email}'];

describeScenarios(
  "The app's own requests",
  { settings },
  {
    'are answered and read': [
      ...[
        'Stub "payments" POST /charges with json `{"paid": true}` and with status 201',
        pay,
        'Expect json `$.outside` is 201',
        taken,
      ],
      ...[
        'Expect request json `$.amount` is 1999',
        'Expect request body contains "amount"',
        'Expect request header "X-Shop" is "tea"',
      ],
    ],
    "get each scenario's own answer, with two workers": [
      'Stub "payments" POST /charges with status 402 and with delay 200ms',
      pay,
      'Expect json `$.outside` is 402',
    ],
    'get 501 once that scenario is over': [pay, 'Expect json `$.outside` is 501'],
    'fail with another amount': { steps: [pay, taken, 'Expect request json `$.amount` is 19.99'], says: /1999/ },
    'may come after their scenario has ended': ['Send POST /pay?after=400', 'Expect status is 202'],
    'are then not taken for those of the next': { steps: [`${taken} within 1s`], says: /for nothing/ },
    'are taken once': { steps: [pay, taken, `${taken} within 200ms`], says: /asked "payments" for nothing/ },
    'block a scenario whose stub they miss': {
      steps: ['Stub "payments" POST /charge with status 200', pay, 'Expect status is 200'],
      verdict: 'blocked',
      says: /The app asked for POST \/charges/,
    },
    'prove nothing when a step makes them': {
      steps: ['Stub "payments" GET /ping with body "pong"', 'Send GET ${payments.url}/ping', 'Expect body is "pong"'],
      verdict: 'not-verified',
    },
  },
);

describeScenarios(
  'Steps without a browser',
  {},
  {
    'read attachments': [
      ...invoice,
      'Expect email attachments is `["invoice.csv"]`',
      'Expect text of attachment "invoice.csv" contains "total,5"',
    ],
    'miss an attachment': {
      steps: [...invoice, 'Expect text of attachment "terms.txt" contains "a"'],
      says: /the mail has "invoice.csv"/,
    },
    'take either status for read': ['Send GET /status?code=422', 'Expect either status is 400 or status is 422'],
    'fail on a third status': { steps: ['Send GET /status?code=500', 'Expect either status is 400 or status is 422'] },
    'send a cookie that was set': ['Set cookie "sid" to "ada"', 'Send GET /me', 'Expect body contains "ada"'],
  },
);

it('says what was stubbed, what got 501, and that the server kept its time', async () => {
  const folder = project({
    'proofgate.yml': config(settings),
    'spec.md': spec({
      stubbed: ['Stub "payments" POST /charges with status 200', pay, 'Expect either status is 200 or status is 201'],
      unanswered: ['Use time "2031-05-01T09:00:00Z"', pay, 'Expect status is 200'],
    }),
  });
  const { json } = await folder.verify(['--workers', '1']);
  assert.deepEqual([json.verdict, json.scenarios[0].stubbed], ['pass', ['"payments" POST /charges']]);
  assert.deepEqual(
    json.notExecuted.map(({ what }) => what),
    [
      'VS-1: the real answer to "payments" POST /charges',
      `VS-2: the app's request to "payments" POST /charges`,
      'VS-2: the server at that time',
    ],
  );
  assert.match(folder.read('out/proof-report.md'), /It was stubbed/);
  assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
});

it('gives app.setup variables of its own', async () => {
  const app = { setup: 'test "$MODE" = build', env: { MODE: 'serve' }, 'setup-env': { MODE: 'build' } };
  const lines = ['Run `echo $MODE`', 'Send GET /', 'Expect output is "serve"'];
  const { json } = await project({ 'proofgate.yml': config({ app }), 'spec.md': spec({ mode: lines }) }).verify();
  assert.equal(json.verdict, 'pass');
});
