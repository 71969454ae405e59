import { describeScenarios } from '../support/project.js';

const awkward = `a "b" & c/d?e=f+g 'h' \\ é`;
const files = {
  'public/data.json':
    '{"price": 1999, "code": "1999", "tags": ["superadmin"], "items": [], "gone": null, "big": 9007199254740993, "users": [{"name": "Ada"}, {"name": "Bob"}]}',
  'note.txt': 'from a file',
};
const data = 'Send GET /data.json';

describeScenarios(
  'HTTP steps',
  { files, settings: { vars: { awkward } } },
  {
    'a value stays a value in JSON, a form, a path and a pattern': [
      'Send POST /echo with json `{"text": "${awkward}", "whole": ${awkward}}`',
      'Expect json `$.json.text` is "${awkward}"',
      'Expect json `$.json.whole` is "${awkward}"',
      'Send POST /echo?q=${awkward} with form "a=${awkward}&b=two words"',
      'Expect json `$.form.a` is "${awkward}"',
      'Expect json `$.form.b` is "two words"',
      'Expect json `$.query.q` matches `^${awkward}$`',
    ],
    'a raw variable is not encoded': [
      'Set rest to "a=1&b=2"',
      'Send GET /echo?${rest:raw}',
      'Expect json `$.query.b` is "2"',
    ],
    'headers, logins, bodies and files are sent': [
      'Send PUT /echo with body "plain" and with header "X-Team: qa" and with login "ada:pw"',
      'Expect json `$.body` is "plain"',
      `Expect json \`$.headers['x-team']\` is "qa"`,
      'Expect json `$.headers.authorization` is "Basic YWRhOnB3"',
      'Send POST /echo with file "note.txt" as "upload" and with form "title=Hello"',
      'Expect json `$.body` matches `name="title"\\s+Hello[\\s\\S]*filename="note.txt"[\\s\\S]*from a file`',
    ],
    'a fenced curl command is parsed': [
      '```sh\n  curl -s -X POST ${url}/echo \\\n    -H \'Content-Type: application/json\' -d \'{"text": "${awkward}"}\'\n  ```',
      'Expect json `$.json.text` is "${awkward}"',
    ],
    'redirects are not followed': [
      'Send GET /redirect?to=/me',
      'Expect status is 302',
      'Expect header "location" is "/me"',
    ],
    'compressed bodies are read': ['Send GET /zipped', 'Expect json `$.zipped` is true'],
    'each actor has cookies of their own': [
      'Send GET /login?as=ada',
      'Act as "bob"',
      'Send GET /me',
      'Expect body contains "nobody"',

      'Send GET /login?as=bob',
      'Expect cookie "sid" is "bob"',
      'Send GET /logout',
      'Expect cookie "sid" does not exist',
    ],
    'Use header lasts for the actor': [
      'Use header "X-Team: qa"',
      'Send GET /echo',
      'Expect body contains "x-team"',
      'Act as "bob"',
      'Send GET /echo',
      'Expect body does not contain "x-team"',
    ],
    'a saved value keeps its type': [
      data,
      'Save json `$.price` as price',
      'Send POST /echo with json `{"n": ${price}}`',
      'Expect json `$.json.n` is 1999',
    ],
    'JSON counts, lists, null and long numbers': [
      data,
      'Expect count of json `$.users[*]` is 2',
      'Expect count of json `$.items` is 0',
      'Expect count of json `$.nothing[*]` is 0',

      'Expect json `$.users[*].name` contains "Bob"',
      'Expect json `$.gone` is null',
      'Expect json `$.nothing` does not exist',
      'Expect json `$.big` is 9007199254740993',
      'Expect json `$.big` is not 9007199254740992',
    ],
    'a number is not its text': { steps: [data, 'Expect json `$.price` is "1999"'], says: /^1999$/ },
    'text is not its number': { steps: [data, 'Expect json `$.code` is 1999'], says: /^"1999"$/ },
    'a list does not contain part of an item': { steps: [data, 'Expect json `$.tags` contains "admin"'] },
    'a missing path fails "is not"': {
      steps: [data, 'Expect json `$.nothing` is not 1'],
      says: /nothing is at that path/,
    },
    'a missing header fails "does not contain"': { steps: [data, 'Expect header "X-Debug" does not contain "on"'] },
    'nothing is absent from a body that is not JSON': {
      steps: ['Send GET /me', 'Expect json `$.password` does not exist'],
      says: /not JSON/,
    },
    'an error status that a later step reads': [
      'Send GET /status?code=404',
      'Expect body contains "404"',
      'Expect status is 404',
    ],
    'an error status that no step reads': {
      steps: ['Send GET /status?code=500', 'Expect body does not contain "secret"'],
      at: 0,
      says: /500, and no step reads/,
    },
    "the next request's status does not excuse it": {
      steps: ['Send GET /status?code=400', data, 'Expect status is 200'],
      at: 0,
    },
    'a body that breaks off': { steps: ['Send GET /break-off', 'Expect status is 200'], at: 0, says: /broke off/ },
    'a request that never ends': {
      steps: ['Send GET /slow?ms=60000 within 200ms'],
      says: /did not finish within 200ms/,
    },
    'another origin in the spec is refused': {
      steps: ['Send GET http://other.invalid/', 'Expect status is 200'],
      verdict: 'blocked',
      says: /spec.md:\d+: http:\/\/other.invalid is not the app's origin/,
    },
    'a path cannot smuggle in another origin': {
      steps: ['Set to to "//other.invalid/"', 'Send GET ${to}'],
      says: /not the app's origin/,
    },
    'a header cannot be split': {
      steps: ['Send GET /export.csv', 'Save body as text', 'Send GET /echo with header "X-Note: ${text}"'],
      says: /not a header/,
    },
    'a 50 MB body is judged whole': ['Send GET /big within 30s', 'Expect body contains "the end"'],
    'a stream shows what has come': ['Send GET /stream within 1s', 'Expect body contains "tick"'],
    'a stream cannot show an absence': {
      steps: ['Send GET /stream within 1s', 'Expect body does not contain "tock"'],
      verdict: 'blocked',
    },
    'a binary body has no text': {
      steps: ['Send GET /binary', 'Expect body does not contain "x"'],
      verdict: 'blocked',
      says: /binary/,
    },
    'a pattern cannot hang the run': {
      steps: [`Send GET /echo?${'a'.repeat(60)}`, 'Expect body matches `(a+)+b`'],
      verdict: 'blocked',
      says: /took over 2s/,
    },
    'a download by path': [
      'Download /export.csv',
      'Expect download name is "notes.csv"',
      'Expect download text contains "héllo"',
    ],
    'secure cookies': ['Send GET /login?as=ada', 'Expect secure cookies'],
    'a cookie that scripts can read': {
      steps: ['Send GET /login?as=ada&weak=1', 'Expect secure cookies'],
      says: /"sid" is not HttpOnly or SameSite/,
    },
    'no cookie is not a secure cookie': { steps: [data, 'Expect secure cookies'], says: /no cookie/ },
    'missing security headers': {
      steps: [data, 'Expect secure headers'],
      says: /Content-Security-Policy.*nosniff.*framing/,
    },
    'a slow response': { steps: ['Send GET /slow?ms=300', 'Expect response time is under 250ms'] },
    'a load has percentiles, throughput and an error rate': [
      'Load GET /slow?ms=50 with 4 users for 500ms',
      'Expect p50 is at least 45ms',
      'Expect p99 is under 1m',
      'Expect throughput is at most 90',
      'Expect throughput is over 0',
      'Expect error rate is 0%',
    ],
    'a load counts its errors': ['Load GET /status?code=503 with 2 users for 200ms', 'Expect error rate is 100%'],
    'errors are not fast answers': {
      steps: ['Load GET /status?code=503 with 2 users for 200ms', 'Expect p95 is under 1m'],
      says: /requests failed/,
    },
    'a one-time password': ['Expect totp of "JBSW Y3DP EHPK 3PXP" matches `^\\d{6}$`'],
  },
);
