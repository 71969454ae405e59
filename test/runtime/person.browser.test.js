// What a person can and cannot do, and when it is too early to look.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { it } from 'node:test';
import { config, describeScenarios, fixtureApp, project, spec } from '../support/project.js';

const blocked = (steps, says) => ({ steps, verdict: 'blocked', says });
const soon = 'within 300ms';
const say = (words) => `out.textContent = '${words}'`;
const saving = (shown, code, after) =>
  `<button onclick="${say(shown)}; fetch('/slow?ms=700&code=${code}', { method: 'POST' }).then(() => ${say(after)})">Save</button>`;

const pages = {
  reset:
    '<style>html, body { height: 100%; overflow-x: hidden }</style><div style="height: 3000px"></div><p>Footer</p>',
  reveal: `<div style="height: 2500px"></div><section id="s" style="opacity: 0"><button onclick="${say('Chosen')}">Choose</button></section>
    <script>new IntersectionObserver(([{ isIntersecting }]) => { if (isIntersecting) s.style.opacity = 1 }).observe(s)</script>`,
  toggle: `<p style="position: relative"><input type="checkbox" aria-label="Done" style="opacity: 0; position: absolute"><span>○ Milk</span></p>
    <p><input aria-label="Lost" style="opacity: 0"></p>`,
  pulse: `<style>@keyframes pulse { 50% { scale: 1.2 } }</style><button style="animation: pulse 1s infinite" onclick="${say('Bought')}">Buy</button>`,
  late: `<button id="b">Add</button><script>addEventListener('load', () => import('/slow?ms=700&file=/late.js'))</script>`,
  inert:
    '<div inert><button>Pay</button><input aria-label="Card"></div><label>Picture <input type="file" disabled></label>',
  modal: `<button onclick="d.showModal()">Delete</button><dialog id="d"><button onclick="d.close(); ${say('Removed')}">Delete</button></dialog>`,
  backdrop: `<input aria-label="Name"><div style="position: fixed; inset: 0; background: #0008"></div>
    <div role="dialog" aria-modal="true" style="position: fixed; top: 40%"><input aria-label="Reason"></div>`,
  keys: `<input aria-label="Digits" onkeydown="if (!/\\d/.test(event.key)) event.preventDefault()">
    <input aria-label="Search" value="old" onkeyup="out.textContent = 'For ' + this.value">`,
  capitals: '<p data-testid="state">State: <b style="text-transform: uppercase">straße</b></p>',
  framed: '<main>Pay here <iframe title="Card form" srcdoc="<p>Card declined</p>"></iframe></main>',
  closed: '<div><template shadowrootmode="closed"><p>Card declined</p></template></div>',
  second: `<button onclick="fetch('/echo'); fetch('/slow?ms=9000', { method: 'POST' })">Pay</button>`,
  loading: `<script>fetch('/slow?ms=1500').then(() => ${say('Error')})</script>`,
  polling: `<p>Chat</p><script>fetch('/slow?ms=60000&transport=polling')</script>`,
  spa: `<button onclick="fetch('/status?code=500')">Save</button><button>Nothing</button>`,
  delayed: `<h1>Shop</h1><button onclick="setTimeout(() => { location = '/status?code=500' }, 300)">Save</button>`,
  optimistic: saving('Saved', 500, 'Could not store it'),
  saving: saving('Saving…', 200, 'Saved'),
  refused: saving('Saving…', 500, 'Could not store it'),
  closing: `<div id="rest"><button id="b" onclick="${say('Chosen')}">Choose</button></div>
    <button onclick="rest.ariaHidden = b.disabled = true; setTimeout(() => { rest.ariaHidden = b.disabled = null }, 800)">Close</button>`,
  policy: '<a href="/how-to-log-out">Help</a>',
};
const files = {
  ...Object.fromEntries(
    Object.entries(pages).map(([name, body]) => [
      `public/${name}.html`,
      `<!doctype html><title>A page</title>${body}<p id="out"></p>`,
    ]),
  ),
  'public/late.js': `b.onclick = () => ${say('Added')}`,
  'a.txt': 'a',
};
const settings = { 'step-timeout': '1s', 'quiet-period': '100ms', workers: 2 };

describeScenarios(
  'a person',
  { files, settings },
  {
    'can scroll the body': ['Open /reset.html', 'Expect text "Footer" is visible'],
    'scrolls to what fades in': ['Open /reveal.html', 'Click button "Choose"', 'Expect text "Chosen" is visible'],
    'can use a transparent box over a drawing, but not one over nothing': [
      'Open /toggle.html',
      'Check "Done"',
      'Expect checkbox "Done" is checked',
      'Expect field "Lost" is hidden',
    ],
    'can click a pulsing button': ['Open /pulse.html', 'Click button "Buy"', 'Expect text "Bought" is visible'],
    'acts once the scripts have come': ['Open /late.html', 'Click button "Add"', 'Expect text "Added" is visible'],
    'cannot fill what is inert': {
      steps: ['Open /inert.html', 'Expect button "Pay" is disabled', `Fill "Card" with "1" ${soon}`],
      says: /is inert/,
    },
    'cannot upload to what is disabled': {
      steps: ['Open /inert.html', `Upload "a.txt" to "Picture" ${soon}`],
      says: /not enabled/,
    },
    'takes the button in the dialog': [
      'Open /modal.html',
      'Click "Delete"',
      'Click "Delete"',
      'Expect text "Removed" is visible',
    ],
    'cannot fill what is behind a backdrop': {
      steps: ['Open /backdrop.html', 'Fill "Reason" with "a"', `Fill "Name" with "a" ${soon}`],
      says: /behind a modal dialog/,
    },
    'cannot fill a field that swallows keys': {
      steps: ['Open /keys.html', 'Fill "Digits" with "Ada"'],
      says: /none of the keys/,
    },
    'may check that it does': ['Open /keys.html', 'Fill "Digits" with "Ada"', 'Expect value of "Digits" is ""'],
    'types over what is there, with key events': [
      'Open /keys.html',
      'Fill "Search" with "tide"',
      'Expect text "For tide" is visible',
    ],
    'reads the capitals that CSS makes': [
      'Open /capitals.html',
      'Expect text of testid "state" is "State: STRASSE"',
      'Expect text "STRASSE" is visible',
    ],
  },
);

describeScenarios(
  'looking in the right place, and late enough',
  { files, settings },
  {
    'words in a frame are not hidden': {
      steps: ['Open /framed.html', `Expect text "Card declined" is hidden ${soon}`],
    },
    'nor missing from the text around the frame': blocked(
      ['Open /framed.html', 'Expect text of main does not contain "declined"'],
      /in a frame/,
    ),
    'a frame that is not there hides nothing': blocked(
      ['Open /framed.html', 'Expect text "Error" in frame "Card" is hidden'],
      /no frame/,
    ),
    'a closed shadow root is out of reach': blocked(
      ['Open /closed.html', 'Expect text "Card declined" is hidden'],
      /closed shadow root/,
    ),
    'other words are still absent beside one': ['Open /closed.html', 'Expect text "Paid" is hidden'],
    "an absence waits for each of the action's requests": blocked(
      ['Open /second.html', 'Click "Pay"', 'Expect text "Declined" is hidden'],
      /not yet answered POST \/slow/,
    ),
    "and for those of the page's load": { steps: ['Open /loading.html', 'Expect text "Error" is hidden'] },
    'but not for a long poll': ['Open /polling.html', 'Expect text "Error" is hidden', 'Expect no failed requests'],
    "the status after a click is that of the click's call": {
      steps: ['Open /spa.html', 'Click "Save"', 'Expect status is 200'],
      says: /^500/,
    },
    'a click that calls nothing has no status': blocked(
      ['Open /spa.html', 'Click "Nothing"', 'Expect status is 200'],
      /loaded no page/,
    ),
    'an error page that comes late fails its click': {
      steps: ['Open /delayed.html', 'Click "Save"', 'Expect heading "Shop" is visible'],
      at: 1,
      says: /answered 500/,
    },
    'what is taken back has not held': {
      steps: ['Open /optimistic.html', 'Click "Save"', 'Expect text "Saved" is visible'],
      says: /held only until POST \/slow/,
    },
    'nor if the scenario goes on to another page': {
      steps: ['Open /optimistic.html', 'Click "Save"', 'Expect text "Saved" is visible', 'Open /saving.html'],
      at: 2,
    },
    'a passing "Saving…" has': ['Open /saving.html', 'Click "Save"', 'Expect text "Saving…" is visible'],
    'also on the way to an error that is expected': [
      'Open /refused.html',
      'Click "Save"',
      'Expect text "Saving…" is visible',
      'Expect text "Could not store it" is visible within 3s',
    ],
    'a link that only mentions signing out is followed': {
      steps: ['Open /policy.html', 'Expect no broken links'],
      says: /404/,
    },
  },
);

describeScenarios(
  "the app's edges",
  {
    files: {
      'public/shop/order.html': `<!doctype html><title>Order</title><button onclick="fetch(location.hash.slice(1) + '/status?code=500', { mode: 'no-cors' })">Order</button>`,
      'public/shop/index.html': '<!doctype html><title>Shop</title>',
    },
    settings: {
      ...settings,
      app: { url: 'http://127.0.0.1:${port}/shop', ready: '/index.html' },
      services: { api: { start: fixtureApp, ready: '/', env: { PORT: '${api.port}', DATABASE: ':memory:' } } },
    },
  },
  {
    'a path is under the folder of the app': {
      steps: ['Open /index.html', 'Expect url is "/index.html"', `Expect url is not "/index.html" ${soon}`],
    },
    'a service is a part of the app': {
      steps: [
        'Open /order.html#${api.url:raw}',
        'Click "Order"',
        'Wait for response to GET /status',
        'Expect status is 500',
        'Expect no failed requests',
      ],
      says: /got status 500/,
    },
  },
);

it('trusts a self-signed certificate on this machine', async () => {
  const folder = project({
    'server.mjs': `import fs from 'node:fs'; import https from 'node:https';
      https.createServer({ key: fs.readFileSync('key.pem'), cert: fs.readFileSync('cert.pem') }, (_, response) =>
        response.setHeader('content-type', 'text/html').end('<h1>Safe</h1>')).listen(process.env.PORT, '127.0.0.1');`,
    'proofgate.yml': config({ app: { start: `"${process.execPath}" server.mjs`, url: 'https://127.0.0.1:${port}' } }),
    'spec.md': spec({ safe: ['Send GET /', 'Open /', 'Expect heading "Safe" is visible'] }),
  });
  const request = 'req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=localhost'.split(' ');
  execFileSync('openssl', request, { cwd: folder.root, stdio: 'ignore' });
  const { json } = await folder.verify();
  assert.equal(json.verdict, 'pass', json.reasons.join());
});

it('keeps one finding for a page whose name changes with each visit', async () => {
  const folder = project({
    'public/shared.html': '<!doctype html><html lang="en"><title>Shared</title><main><h1>Shared</h1><input></main>',
    'proofgate.yml': config({ audits: ['accessibility'] }),
    'spec.md': spec({ shares: ['Open /share', 'Expect heading "Shared" is visible'] }),
  });
  const findings = async () => {
    const { json } = await folder.verify(['--state', 'state']);
    return json.findings.map(({ id, delta, routes }) => [delta, routes[0], id]);
  };
  await findings();
  const second = await findings();
  assert.deepEqual(
    second.map((finding) => finding.slice(0, 2)),
    [['STILL_OPEN', '/shared/:key']],
  );
  assert.deepEqual(await findings(), second);
});

describeScenarios(
  'A menu that is closing',
  { files },
  {
    'gives back the page while a click waits for it': [
      'Open /closing.html',
      'Click button "Close"',
      'Click button "Choose"',
      'Expect text "Chosen" is visible',
    ],
  },
);
