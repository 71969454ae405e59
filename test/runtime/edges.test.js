import assert from 'node:assert/strict';
import { it } from 'node:test';
import { config, describeScenarios, project, spec } from '../support/project.js';

const mail = (fields) => `Send POST /mail with json \`${JSON.stringify({ subject: 'Hello', text: 'Hi', ...fields })}\``;
const blocked = (steps, says) => ({ steps, verdict: 'blocked', says });
const latin = (text) => Buffer.from(text, 'latin1');

describeScenarios(
  'values at the edges',
  {
    files: {
      'public/ids.json': '{"id": 1234567890123456789, "ref": ""}',
      'public/meta.html': latin('<meta charset="iso-8859-1"><p>Überfällig</p>'),
      'public/meta.html.headers': '{"content-type": "text/html"}',
      'public/unnamed.txt': latin('Müller'),
    },
    settings: { 'quiet-period': '20ms' },
  },
  {
    'a long id is sent on and queried as the number that it is': [
      'Send GET /ids.json',
      'Save json `$.id` as id',
      'Send POST /echo with json `{"id": ${id}}`',
      'Expect json `$.body` is `{"id": 1234567890123456789}`',
      'Query `select ${id} + 1 as next`',
      'Expect column "next" is 1234567890123456790',
    ],
    'a needle that turns out empty checks nothing': blocked(
      ['Send GET /ids.json', 'Save json `$.ref` as ref', 'Expect body contains "${ref}"'],
      /\$\{ref\} is empty/,
    ),
    'a column that the query lacks is not NULL': blocked(
      ['Query `select 1 as deleted_at`', 'Expect column "deletedat" does not exist'],
      /no such column, only deleted_at/,
    ),
    'two columns of one name are not guessed between': blocked(
      ['Query `select 1 as id, 2 as id`', 'Expect column "id" is 1'],
      /two columns named "id"/,
    ),
    'a charset may be named in the page': ['Send GET /meta.html', 'Expect body contains "Überfällig"'],
    'bytes that were not decoded decide nothing': blocked(
      ['Send GET /unnamed.txt', 'Expect body does not contain "Müller"'],
      /not UTF-8/,
    ),
    'a number works in shell arithmetic': [
      'Set a to "010"',
      'Run `echo "$(( (${a} + 1) * 2 ))"`',
      'Expect output is "22"',
    ],
    'nothing else does': {
      steps: ['Set a to "x[$(echo no)]"', 'Run `echo $(( ${a} ))`'],
      says: /takes only whole numbers/,
    },
    'each recipient has a copy to read': [
      mail({ to: '${email}', bcc: 'audit-${unique}@example.test' }),
      'Wait for email to "${email}"',
      'Wait for email to "Audit <audit-${unique}@example.test>"',
      'Expect email subject is "Hello"',
    ],
    'a sender that insists on TLS gets it': [
      mail({ to: '${email}', transport: { requireTLS: true, tls: { rejectUnauthorized: false } } }),
      'Wait for email to "${email}"',
      'Expect email subject is "Hello"',
    ],
    'mail that was turned away is not mail that was never sent': blocked(
      [mail({ to: '${email}', transport: { requireTLS: true } }), 'Expect no email to "${email}" within 300ms'],
      /self-signed certificate/,
    ),
  },
);

it('offers STARTTLS to a sender that hangs up without it', async () => {
  const send = `import smtplib, sys
with smtplib.SMTP('127.0.0.1', int(sys.argv[1])) as server:
    server.starttls()
    server.sendmail('app@example.test', 'ada@example.test', 'Subject: Safe\\n\\nHi')`;
  const { json } = await project({
    'send.py': send,
    'proofgate.yml': config({ commands: { send: 'python3 send.py ${smtp.port}' } }),
    'spec.md': spec({
      sends: ['Run "send"', 'Wait for email to "ada@example.test"', 'Expect email subject is "Safe"'],
    }),
  }).verify();
  const [{ verdict, attempts }] = json.scenarios;
  assert.deepEqual([verdict, attempts[0].blockedBy.code], ['pass', 'mail-refused']);
});

it("reads a browser's Copy as cURL", async () => {
  const copies = [
    `curl '\${url}/echo?a\\[\\]=1' -b $'sid=a\\u0021b' -H 'x-empty;' -H 'content-type: text/plain' --data-raw $'it\\'s\\r\\nhere' --insecure`,
    'curl ^"${url}/echo?a^\\[^\\]=1^" ^\n  -b ^"sid=a^!b^" -H ^"content-type: text/plain^" ^\n  --data-raw ^"it\'s^\n\nhere^"',
  ];
  const checks =
    '1. Expect json `$.headers.cookie` is "sid=a!b"\n2. Expect json `$.body` matches `^it\'s\\r?\\nhere$`\n3. Expect json `$.url` is "/echo?a[]=1"';
  const scenarios = copies.map((copy, at) => `### VS-${at + 1}: A copy\n\n\`\`\`\n${copy}\n\`\`\`\n\n${checks}\n`);
  const { json } = await project({
    'proofgate.yml': config(),
    'spec.md': `# Copies\n\n## Verification Scenarios\n\n${scenarios.join('\n')}`,
  }).verify();
  assert.equal(
    json.verdict,
    'pass',
    JSON.stringify(json.scenarios.map(({ steps }) => steps.map(({ actual }) => actual))),
  );
});
