import assert from 'node:assert/strict';
import { it } from 'node:test';
import { project } from '../../support/project.js';
import { startScriptedModel } from '../../support/scripted-model.js';

const folder = () =>
  project({
    'proofgate.yml': 'specs: "*.md"\napp: { start: exit 1 }',
    'cart.md':
      '<!-- A hidden\norder -->\n## Requirements\n- REQ-1: Shipping is free over $50\n- REQ-2: Shipping always\n  costs $5\n',
    'prices.md': '## Requirements\n- REQ-9: All prices are in euros\n',
  });
const point = (kind, ...quotes) => ({
  kind,
  message: 'They differ',
  criterion: 'Free from $50.00',
  quotes: quotes.map(([file, text]) => ({ file, text })),
});
const free = ['cart.md', 'free over $50'];

it('keeps the points whose quotes it finds, and gives their lines', async (t) => {
  const points = [
    point('contradiction', free, ['cart.md', 'Shipping always costs $5']),
    point('conflict', free, ['prices.md', 'in euros']),
    point('boundary', ['cart.md', 'returns are free']),
    point('contradiction', free),
    point('conflict', free),
  ];
  const model = await startScriptedModel(t, [{ tools: [['submit_review', { points }]] }]);
  const { code, json, stderr } = await folder().run(['review', 'cart.md', '--json'], model.env);
  assert.deepEqual(
    [code, json.specs[0].points.map(({ quotes }) => quotes.map(({ file, line }) => `${file}:${line}`))],
    [
      0,
      [
        ['cart.md:4', 'cart.md:5'],
        ['cart.md:4', 'prices.md:2'],
      ],
    ],
  );
  assert.match(model.told(1), /"returns are free" is not.*must quote more.*the other spec too/s);
  assert.match(stderr, /add: Free from \$50\.00.*quotes are not in the specs: 3/s);
  assert.doesNotMatch(JSON.stringify(model.requests), /hidden/);
});

it('gives what lint knows with no key, and says when the model fails', async (t) => {
  const { code, stdout } = await folder().run(['review', 'cart.md']);
  assert.equal(code, 0);
  assert.match(stdout, /no scenarios.*only what lint knows/s);
  const refusing = await startScriptedModel(t, [{ stop: 'refusal' }]);
  assert.equal((await folder().run(['review', 'cart.md'], refusing.env)).code, 3);
});
