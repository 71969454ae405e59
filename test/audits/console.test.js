import assert from 'node:assert/strict';
import { it } from 'node:test';
import { consoleDefects } from '../../src/audits/console.ts';

it("leaves out a page's complaint of its own slowness, and no other error", () => {
  const texts = ['slow init functions took 511.000ms', 'Saving failed, and took 3s', 'No such user'];
  const defects = consoleDefects(texts.map((text) => ({ level: 'error', text, page: 'http://app.test/' })));
  assert.deepEqual(
    defects.map(({ measured }) => measured),
    texts.slice(1),
  );
});
