import assert from 'node:assert/strict';
import path from 'node:path';
import { it } from 'node:test';
import { changedProject } from '../../support/change.js';
import { config, spec } from '../../support/project.js';
import { marked } from './marked.js';

const vite = `node "${path.join(import.meta.dirname, '../suites/runners/node_modules/vite/bin/vite.js')}"`;
const listening = '--host 127.0.0.1 --port ${port} --strictPort';

const page = (added = '') => `<!doctype html><title>Shop</title>
<button>Buy</button><script type="module" src="/src/main.ts"></script><script src="/plain.js"></script>
<script>
  document.title += '!';${added}
</script>
`;
const main = (added = '') => `const button: HTMLElement = document.querySelector('button')!;
button.addEventListener('click', () => {${added}
  location.href = '/?bought';
});
`;
const branch = (note) => `
  sessionStorage.setItem('${note}', 'reached');
  if (location.search === '?never') {
    document.title = '${note}'; // missed
  }`;
const edits = {
  'index.html': page(branch('inline')),
  'public/plain.js': `debugger;${branch('plain')}\n`,
  'src/main.ts': main(branch('bundled')),
};

async function untestedWith(app) {
  const files = {
    '.gitignore': '.proofgate\ndist\nnode_modules\n.vite\n',
    'proofgate.yml': config({ specs: 'spec.md', app }),
    'spec.md': spec({ Buys: ['Open /', 'Click button "Buy"', 'Expect url contains "bought"'] }),
    'index.html': page(),
    'public/plain.js': 'debugger;\n',
    'src/main.ts': main(),
  };
  const { json, said } = await changedProject(files, edits).verify();
  assert.equal(json.verdict, 'pass', said);
  return [json.untested, json.notMeasured];
}

it('lists the new branches of a minified bundle, a plain script and a page, though the click leaves the page', async () => {
  const app = { setup: `${vite} build --sourcemap`, start: `${vite} preview ${listening}` };
  assert.deepEqual(await untestedWith(app), [marked(edits), []]);
});

it("does the same behind Vite's development server", async () => {
  assert.deepEqual(await untestedWith({ start: `${vite} ${listening}` }), [marked(edits), []]);
});

it('says that a bundle with no source map was not measured', async () => {
  const app = { setup: `${vite} build`, start: `${vite} preview ${listening}` };
  assert.deepEqual(await untestedWith(app), [marked(edits).slice(0, 2), ['src/main.ts']]);
});
