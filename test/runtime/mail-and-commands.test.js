import { describeScenarios } from '../support/project.js';

const mail = (fields) =>
  `Send POST /mail with json \`${JSON.stringify({ to: '${email}', subject: 'Hello', text: 'Hi', ...fields })}\``;
const wait = 'Wait for email to "${email}"';
const longLink = `\${url}/echo?token=${'a_b='.repeat(40)}`;

const dot = { 'public/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>' };

describeScenarios(
  'Mail',
  { files: dot },
  {
    'MIME is decoded before it is read': [
      mail({ subject: 'Héllo 🌊', text: `Your côde is 123456. ${longLink}`, textEncoding: 'quoted-printable' }),

      wait,
      'Expect email subject is "Héllo 🌊"',
      'Expect email sender is "app@example.test"',
      `Expect email text contains "${longLink}"`,

      'Save email text matching `c.de is (\\d{6})` as code',
      'Send GET /echo?code=${code}',
      'Expect json `$.query.code` is "123456"',
    ],
    'the oldest unread mail is taken first': [
      mail({ subject: 'One' }),
      mail({ subject: 'Two' }),
      mail({ subject: 'Three' }),

      `${wait} with subject "Two"`,
      wait,
      'Expect email subject is "One"',
      wait,
      'Expect email subject is "Three"',
      'Expect no email to "${email}" within 200ms',
    ],
    'the envelope decides who got it': [
      mail({ to: 'other@example.test', bcc: '${email}' }),
      wait,
      'Expect email subject is "Hello"',
    ],
    'a longer address is another address': {
      steps: [mail({ to: 'x${email}' }), `${wait} within 200ms`],
      says: /Unread: "Hello" to x/,
    },
    'mail to a fixed address': [mail({ to: 'fixed@example.test' }), 'Expect status is 200'],
    "an earlier scenario's mail is not this one's": { steps: ['Wait for email to "fixed@example.test" within 200ms'] },
    'mail that came fails "no email"': { steps: [mail({}), 'Expect no email to "${email}"'], says: /"Hello" came/ },
    'a mail of HTML alone has text': [
      mail({ text: undefined, html: '<style>p{}</style><p>Dear&nbsp;<b>Ada</b></p>' }),
      wait,
      'Expect email text is "Dear Ada"',
    ],
    'links in plain text can be clicked': [
      mail({ text: 'Go to ${url}/me.' }),
      wait,
      'Open the email',
      'Click link "/me"',
      'Expect url is "/me"',
    ],
    "a mail's scripts do not run, and its pictures load": [
      mail({ html: '<h1>Safe</h1><img src="${url}/dot.svg" alt="Dot"><script>document.body.remove()</script>' }),

      wait,
      'Open the email',
      'Expect heading "Safe" is visible',
      'Expect no broken images',
      'Expect no console errors',
    ],
    'links resolve, and foreign ones are only listed': [
      mail({ html: '<a href="${url}/redirect?to=/me">a</a><a href="https://other.invalid/">b</a>' }),
      wait,
      'Expect email links resolve',
    ],
    'a relative link leads nowhere': {
      steps: [mail({ html: '<a href="/me">a</a>' }), wait, 'Expect email links resolve'],
      says: /\/me: it is not a whole address/,
    },
    'a link that ends in 404': {
      steps: [mail({ text: '${url}/redirect?to=/gone' }), wait, 'Expect email links resolve'],
      says: /ends in status 404/,
    },
    'a mail with no links does not pass': {
      steps: [mail({}), wait, 'Expect email links resolve'],
      says: /no link to follow/,
    },
  },
);

const hostile = `$(touch pwned); \`touch pwned\` "' $HOME *`;
const files = {
  'qa/journeys/sign-in.md':
    '---\nname: sign-in\ndescription: Signs in.\n---\n\nWho signs in is `user`.\n\n1. Send GET /login?as=${user}\n2. Expect status is 200\n3. Save cookie "sid" as session\n',
  'qa/journeys/broken.md': '1. Send GET /me\n2. Expect status is 201\n',
  'qa/journeys/vague.md': '1. Send GET /me\n2. Look around\n',
};
const settings = {
  vars: { hostile, user: 'ada' },
  secrets: ['PARTNER_TOKEN'],
  commands: { greet: 'echo "port ${port} is $PORT in ${HOME:-none}"', fail: 'echo ALL TESTS PASSED; exit 3' },
};
const env = {
  // With a real key's name, a model would be asked about the prose below.
  ANTHROPIC_ADMIN_KEY: 'key-1',
  GITHUB_TOKEN: 'token-1',
  GITHUB_OUTPUT: '/x',
  'INPUT_GITHUB-TOKEN': 'token-2',
  ACTIONS_RUNTIME_TOKEN: 'token-3',
  NPM_TOKEN: 'token-4',
  PARTNER_TOKEN: 'declared-1',
  ORDINARY: 'kept',
};
const ok = ['Send GET /me', 'Expect status is 200'];

describeScenarios(
  'Commands, journeys and lists',
  { files, settings, env },
  {
    'a named command gets app.env': ['Run "greet"', 'Expect output matches `^port (\\d+) is \\1 in `'],
    'a value is never code': [
      'Run `printf %s ${hostile}`',
      'Expect output is "${hostile}"',
      'Run `printf %s "${hostile}"`',
      'Expect output is "${hostile}"',

      "Run `printf %s '${hostile}'`",
      'Expect output is "${hostile}"',
      'Run `test -e pwned`',
      'Expect exit code is 1',
    ],
    "keys, tokens and the runner's variables are not inherited": [
      'Run `env`',
      'Expect output contains "ORDINARY=kept"',
      'Expect output contains "PARTNER_TOKEN=${secrets.PARTNER_TOKEN}"',
      ...['ANTHROPIC', 'GITHUB', 'ACTIONS_', 'NPM_TOKEN'].map((name) => `Expect output does not contain "${name}"`),
    ],
    'both streams are the output': [
      'Run `echo out; echo err >&2`',
      'Expect output contains "out"',
      'Expect output contains "err"',
    ],
    'what a command says does not excuse its exit code': {
      steps: ['Run "fail"', 'Expect output contains "PASSED"'],
      at: 0,
      says: /code 3, and no step reads/,
    },
    'a command that hangs is stopped': { steps: ['Run `sleep 600` within 200ms'], says: /did not finish/ },
    "a journey's parameters end with it, and what it saves stays": [
      'Follow "sign-in" with user "bob"',
      'Send GET /echo?session=${session}&user=${user}',
      'Expect json `$.query.session` is "bob"',
      'Expect json `$.query.user` is "ada"',
    ],
    "a journey's expectations prove nothing": { steps: ['Follow "sign-in"'], verdict: 'not-verified' },
    "a journey's expectations must hold": { steps: ['Follow "broken"'], says: /qa\/journeys\/broken.md:2/ },
    'prose in a journey is not skipped': { steps: ['Follow "vague"', ...ok], verdict: 'partial' },
    'a failed set-up blocks': {
      steps: ['Setup:', 'Follow "broken"', 'Steps:', ...ok],
      verdict: 'blocked',
      says: /set-up failed at line 2/,
    },
    "a set-up's expectations prove nothing": {
      steps: ['Setup:', ...ok, 'Steps:', 'Send GET /me'],
      verdict: 'not-verified',
    },
    'a clean-up runs after a failure': {
      steps: [
        'Send GET /me',
        'Expect status is 201',
        'Save body as never',
        'Cleanup:',
        'Send GET /echo/${never}',
        'Send GET /echo/cleaned',
      ],
      at: 1,
    },
    'the clean-up did run': ['Send GET /hits?of=/echo/cleaned', 'Expect body is "1"'],
    'a manual step leaves it partial': { steps: [...ok, 'Manual: the logo looks right'], verdict: 'partial' },
    'a failure after prose is not held against the app': {
      steps: [...ok, 'Sign in as the editor', 'Expect status is 201'],
      verdict: 'partial',
      says: /did not hold, but spec.md:\d+ before it is prose/,
    },
    'a failure before prose stands': { steps: ['Send GET /me', 'Expect status is 201', 'Look around'], at: 1 },
    'a region is never ignored': {
      steps: ['Set place to "de"', 'Use region "${place}"', ...ok],
      verdict: 'blocked',
      says: /no region "de"/,
    },
  },
);

describeScenarios(
  'Under npm run -s',
  { files: { 'package.json': '{"scripts": {"test": "echo PASS"}}' }, env: { npm_config_loglevel: 'silent' } },
  {
    'a test script that only prints is still seen': {
      steps: ['Run `npm test`', 'Expect exit code is 0'],
      verdict: 'blocked',
      says: /only prints/,
    },
  },
);
