import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { changedProject } from '../../support/change.js';
import { config, spec } from '../../support/project.js';

const settings = (more) => config({ specs: 'specs/*.md', 'step-timeout': '500ms', 'quiet-period': '50ms', ...more });
const shop = (...steps) => ({ 'specs/shop.md': spec({ Works: steps }) });
const change = (files, changes) =>
  changedProject({ 'proofgate.yml': settings(), 'public/a.txt': 'a', ...files }, changes);
const owedToEdit = /^1 .*passes only as edited/;

const form = (button, accepts) =>
  `<input id="n" aria-label="Name"><button onclick="out.textContent = ${accepts}.test(n.value) ? 'Saved' : 'Error'">${button}</button><p id="out"></p>`;
const saves = (name, button) =>
  shop('Open /', `Fill "Name" with "${name}"`, `Click button "${button}"`, 'Expect text "Saved" is visible');
const sum = (operator) => `export const sum = (a, b) => a ${operator} b;`;
const sumTest = (
  total,
) => `import assert from 'node:assert'; import { test } from 'node:test'; import { sum } from './sum.mjs';
test('adds', () => assert.equal(sum(2, 3), ${total}));\n`;
const suite = {
  'src/sum.mjs': sum('+'),
  'src/sum.test.mjs': sumTest(5),
  ...shop('Run `node --test`', 'Expect exit code is 0'),
};
const reads = ['Send GET /a.txt', 'Expect status is 200'];

describe("the base's checks, on the change's build", { concurrency: 2 }, () => {
  const cases = {
    'a test that was edited to fit the bug': [
      suite,
      { 'src/sum.mjs': sum('*'), 'src/sum.test.mjs': sumTest(6) },
      owedToEdit,
    ],
    'a test that was only tidied': [suite, { 'src/sum.test.mjs': `// Sums.\n${sumTest(5)}` }, /^0/],
    'a variable': [
      { 'proofgate.yml': settings({ vars: { file: 'a' } }), ...shop('Send GET /${file}.txt', 'Expect status is 200') },
      { 'proofgate.yml': settings({ vars: { file: 'b' } }), 'public/a.txt': null, 'public/b.txt': 'b' },
      owedToEdit,
    ],
    "a journey's parameter": [
      {
        'qa/journeys/read.md': '- Send GET /${name}.txt\n',
        ...shop('Follow "read" with name "a"', 'Expect status is 200'),
      },
      { ...shop('Follow "read" with name "b"', 'Expect status is 200'), 'public/a.txt': null, 'public/b.txt': 'b' },
      owedToEdit,
    ],
    'a check that excuses an error': [
      { 'public/b.txt': 'b', ...shop('Send GET /b.txt', ...reads) },
      { 'public/b.txt': null, ...shop('Send GET /b.txt', 'Expect status is 404', ...reads) },
      owedToEdit,
    ],
    'a tighter value': [
      { 'public/n.json': '{"n": 5}', ...shop('Send GET /n.json', 'Expect json `$.n` is at least 3') },
      shop('Send GET /n.json', 'Expect json `$.n` is 5'),
      /^0/,
    ],
    'a spec that is moved out of the config': [
      { ...shop(...reads), 'specs/other.md': spec({ Other: ['Send GET /', 'Expect status is 200'] }) },
      { 'specs/shop.md': null, 'archive/shop.md': shop(...reads)['specs/shop.md'] },
      /^1 .*specs\/shop.md was deleted/,
    ],
    'a renamed button': [
      { 'public/index.html': form('Save', '/./'), ...saves("O'Brien", 'Save') },
      { 'public/index.html': form('Keep', '/./'), ...saves("O'Brien", 'Keep') },
      /^0/,
    ],
    'an easier input behind a renamed button': [
      { 'public/index.html': form('Save', '/./'), ...saves("O'Brien", 'Save') },
      { 'public/index.html': form('Keep', '/^\\w+$/'), ...saves('OBrien', 'Keep') },
      /^1 .*fails at "Expect text "Saved" is visible"/,
    ],
  };
  for (const [name, [files, changes, says]] of Object.entries(cases))
    it(name, async () => assert.match((await change(files, changes).verify()).said, says));

  it('passes once a maintainer approves', async () => {
    const folder = change(suite, { 'src/sum.mjs': sum('*'), 'src/sum.test.mjs': sumTest(6) });
    const [, digest] = /--approve (\w+)/.exec((await folder.verify()).said);
    assert.match((await folder.verify('--approve', digest)).said, /^0 .*passes only as edited.*Approved by/s);
  });
});
