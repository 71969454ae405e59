import assert from 'node:assert/strict';
import { it } from 'node:test';
import { project, spec } from '../support/project.js';

const server = `import http from 'node:http';
const sessions = new Map();
let signIns = 0;
http.createServer((request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://app');
  const id = /sid=(\\d+)/.exec(request.headers.cookie)?.[1];
  response.setHeader('content-type', 'text/html');
  if (pathname === '/enter') {
    sessions.set(String(++signIns), searchParams.get('as'));
    return response.writeHead(302, { 'set-cookie': 'sid=' + signIns, location: '/home' }).end();
  }
  if (pathname === '/expire') sessions.clear();
  if (pathname === '/count') return response.end(String(signIns));
  if (pathname === '/home' && !sessions.has(id)) return response.writeHead(302, { location: '/' }).end();
  if (pathname === '/home') return response.end('<h1>Hello ' + sessions.get(id) + '</h1>');
  response.end('<form action="/enter" onsubmit="localStorage.token = sessionStorage.token = 7"><label>Name <input name="as"></label><button>Go</button></form>');
}).listen(process.env.PORT, '127.0.0.1');`;
const journey = (...lines) => `---\nsession: reuse\n---\n${lines.map((line) => `- ${line}\n`).join('')}`;
const signIns = (count) => ['Send GET /count', `Expect body is "${count}"`];

async function verdictsOf(journeyText, scenarios) {
  const { json } = await project({
    'server.mjs': server,
    'proofgate.yml':
      'app: { start: node server.mjs, env: { PORT: "${port}" } }\naudits: []\nevidence: { video: false, viewports: [] }\nquiet-period: 100ms\n',
    'qa/journeys/enter.md': journeyText,
    'spec.md': spec(scenarios),
  }).verify();
  assert.deepEqual(
    json.reasons,
    [],
    JSON.stringify(json.scenarios.flatMap(({ steps }) => steps).filter(({ status }) => status === 'failed')),
  );
}

it('signs in once for each set of parameters, and again when the session has ended', async () => {
  const ada = 'Follow "enter" with who "Ada"';
  await verdictsOf(
    journey(
      'Open /',
      'Fill "Name" with ${who}',
      'Click "Go"',
      'Expect heading "Hello" is visible',
      'Save text of heading as greeting',
    ),
    {
      first: [ada, ...signIns(1)],
      reused: [ada, 'Expect text of heading is ${greeting}', 'Expect storage "token" is 7', ...signIns(1)],
      another: [
        'Follow "enter" with who "Bob"',
        'Expect heading "Hello Bob" is visible',
        ...signIns(2),
        'Send GET /expire',
      ],
      ended: [ada, 'Expect heading "Hello Ada" is visible', ...signIns(3)],
    },
  );
});

it('reuses a session of the API, for as long as what it could read stays readable', async () => {
  const home = ['Follow "enter"', 'Send GET /home', 'Expect status is 200'];
  await verdictsOf(journey('Send GET /enter?as=Ada', 'Expect status is 302'), {
    first: [...home, ...signIns(1)],
    reused: [...home, ...signIns(1), 'Send GET /expire'],
    ended: [...home, ...signIns(2)],
  });
});
