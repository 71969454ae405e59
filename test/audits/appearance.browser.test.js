import assert from 'node:assert/strict';
import { it } from 'node:test';
import { config, describeScenarios, project, spec } from '../support/project.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Fixture</title><meta name="viewport" content="width=device-width">${body}`;
const quickly = 'within 200ms';
const under = (words, layer) =>
  `<div style="position: relative; height: 30px"><p role="alert" style="margin: 0">${words}</p><div class="veil" style="position: absolute; inset: 0; ${layer}"></div></div>`;

const layers = {
  clear: '',
  tinted: 'background: rgb(255 255 255 / 50%)',
  faint: 'background: #fff; opacity: 0.5',
  blended: 'background: #ff0; mix-blend-mode: multiply',
  half: 'background: #fff; left: 40px',
  beneath: 'background: #fff; z-index: -1',
};
const files = {
  'public/covered.html': page(under('Wrong password', 'background: #fff')),
  'public/curtain.html': page('<h1>Orders</h1><div style="position: fixed; inset: 0; background: #fff"></div>'),
  'public/behind.html': page(
    '<style>html, body { background: #fff; margin: 0; min-height: 100vh }</style><p style="position: fixed; z-index: -1; pointer-events: none">Wrong password</p>',
  ),
  'public/layers.html': page(
    `${Object.entries(layers)
      .map(([name, layer]) => under(`Seen ${name}`, layer))
      .join('')}
    ${under('Seen twice', 'background: #fff')}<p>Seen twice</p>
    <p style="position: absolute; bottom: 10px">Seen after scrolling</p><div style="height: 3000px"></div>
    <footer style="position: fixed; inset: auto 0 0; height: 100px; background: #fff"></footer>`,
  ),
  'public/banner.html': page(`<main style="height: 600px; background: #eee">Text</main>
    <script>requestAnimationFrame(() => setTimeout(() => document.body.style.marginTop = '400px', 150))</script>`),
  'public/menu.html': page(`<button onclick="document.body.style.marginTop = '400px'">Menu</button>
    <main style="height: 600px; background: #eee">Text</main>`),
};

describeScenarios(
  'Words under a layer',
  { files },
  {
    'are not visible': {
      steps: ['Open /covered.html', `Expect text "Wrong password" is visible ${quickly}`],
      says: /covered by div > div\.veil/,
    },
    'are not hidden': { steps: ['Open /covered.html', `Expect text "Wrong password" is hidden ${quickly}`] },
    'cannot be read': {
      steps: ['Open /covered.html', `Expect text of alert is "Wrong password" ${quickly}`],
      says: /covered by/,
    },
    'are not visible when it fills the screen': {
      steps: ['Open /curtain.html', `Expect heading "Orders" is visible ${quickly}`],
      says: /covered by/,
    },
    'are not visible when the page itself is the layer': {
      steps: ['Open /behind.html', `Expect text "Wrong password" is visible ${quickly}`],
      says: /covered by body/,
    },
    'are visible through it, beside it, elsewhere, or after scrolling': [
      'Open /layers.html',
      ...[...Object.keys(layers), 'twice', 'after scrolling'].map((name) => `Expect text "Seen ${name}" is visible`),
    ],
  },
);

describeScenarios(
  'A layout shift on a phone',
  { files },
  {
    'counts just after the load': ['Use phone', 'Open /banner.html', 'Expect CLS is over 0.25'],
    'does not count after a tap': ['Use phone', 'Open /menu.html', 'Click "Menu"', 'Expect CLS is 0'],
  },
);

it('a page is measured as its animations leave it', async () => {
  const arriving = page(`<style>
    @keyframes arrive { from, 95% { opacity: 0.3; transform: scale(0.5) } }
    main { animation: arrive 1900ms } aside { animation: arrive 9s infinite } button { width: 50px; height: 50px }
    </style><main><h1>Here</h1><button>Go</button></main><aside>New</aside><p style="color: #ccc">Pale</p>`);
  const folder = project({
    'proofgate.yml': config({ audits: ['accessibility', 'tap-targets'] }),
    'spec.md': spec({ left: ['Open /arriving.html', 'Open /plain.html', 'Expect heading is visible'] }),
    'public/arriving.html': arriving,
    'public/plain.html': page('<h1>Plain</h1>'),
  });
  const { json } = await folder.verify();
  assert.deepEqual(
    json.findings.map(({ check, element }) => `${check} ${element}`),
    ['color-contrast body > p'],
  );
});

it('a large shift counts if it repeats in any of its scenarios, and not if it repeats in none', async () => {
  const shifting = page(`<main style="height: 600px; background: #eee">Text</main><script>
    const shift = (hits) => hits > 0 && setTimeout(() => document.body.style.marginTop = '500px', 300);
    fetch('/hits?of=/echo' + location.pathname).then((answer) => answer.text()).then(shift)</script>`);
  const arm = (name) => `Send GET /echo/${name}.html`;
  const look = (name) => [`Open /${name}.html`, 'Expect main is visible'];
  const folder = project({
    'proofgate.yml': config({ audits: ['vitals'] }),
    // A second look has a fresh start, on which the first scenario has not run.
    'spec.md': spec({
      arms: [arm('always'), arm('once'), 'Expect status is 200'],
      first: look('always'),
      second: [arm('always'), ...look('always')],
      fluke: look('once'),
    }),
    'public/always.html': shifting,
    'public/once.html': shifting,
  });
  const { findings } = (await folder.verify()).json;
  const shifts = findings.filter(({ check }) => check === 'CLS');
  assert.deepEqual(
    shifts.map(({ routes }) => routes),
    [['/always.html']],
  );
});
