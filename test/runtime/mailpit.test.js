import { after } from 'node:test';
import { describeScenarios } from '../support/project.js';
import { startMailpit } from '../support/servers.js';

const mail = (fields) => `Send POST /mail with json \`${JSON.stringify({ subject: 'Hello', text: 'Hi', ...fields })}\``;
const none = (address) => `Expect no email to "${address}" within 100ms`;
const diverted = mail({ to: '${email}', envelope: { from: 'app@example.test', to: 'trap@example.test' } });
const down = { verdict: 'blocked', says: /Mailpit at .* cannot be read/ };

const servers = [];
after(() => Promise.all(servers.map(({ stop }) => stop())));

async function withMailpit() {
  const { url, smtpPort, pid } = servers[servers.push(await startMailpit()) - 1];
  const many = `for n in $(seq 55); do curl -sf -o /dev/null ${url}/api/v1/send -d '{"From": {"Email": "a@example.test"}, "To": [{"Email": "many@example.test"}], "Subject": "Number '$n'."}' || exit; done`;
  return { inbox: url, app: { env: { SMTP_PORT: smtpPort } }, commands: { many, kill: `kill -9 ${pid}` } };
}

describeScenarios(
  'Mailpit',
  { settings: withMailpit },
  {
    'mail is found by recipient, Bcc too, and decoded': [
      mail({
        to: 'Ada@example.test',
        bcc: '${email}',
        subject: 'Grüße',
        html: `<p>${'é'.repeat(60)} 123456</p>`,
        text: '',
      }),
      'Wait for email to "${email}"',
      'Expect email subject is "Grüße"',
      'Expect email text contains "é 123456"',
      mail({ to: 'Ada@example.test' }),
    ],
    "an earlier attempt's mail is not this one's": [none('ada@example.test')],
    'more than a page of mail is read, oldest first': [
      'Run "many"',
      'Wait for email to "many@example.test"',
      'Expect email subject is "Number 1."',
      'Wait for email to "many@example.test" with subject "Number 55."',
    ],
    'mail that was diverted did not simply arrive': {
      steps: [diverted, 'Wait for email to "${email}" within 100ms'],
      verdict: 'blocked',
      says: /but went to trap@example.test/,
    },
    'going down does not pass an absence': { steps: ['Run "kill"', none('${email}')], ...down },
    'an app that cannot send to it has not failed': { steps: [mail({ to: '${email}' }), none('${email}')], ...down },
    'a scenario with no mail still runs': ['Send GET /', 'Expect status is 200'],
  },
);

const start =
  'mailpit -l 127.0.0.1:${mail.port} -s 127.0.0.1:${smtp.port} -d ${scratch}/mail.db --smtp-disable-rdns --disable-version-check';

describeScenarios(
  'Mailpit as a service',
  { settings: { services: { mail: { start, ready: '/readyz' } }, inbox: '${mail.url}' } },
  {
    'a Bcc fails "no email"': {
      steps: [mail({ to: 'ada@example.test', bcc: '${email}' }), none('${email}')],
      says: /"Hello" came/,
    },
  },
);
