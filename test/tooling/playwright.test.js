import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { repository } from '../support/project.js';

it('the browser is started without every feature that Playwright turns off', () => {
  const namesIn = (file, list) =>
    list.exec(fs.readFileSync(`${repository}/${file}`, 'utf8'))[0].match(/(?<=["'])\w+(?=["'])/g);
  const theirs = namesIn('node_modules/playwright-core/lib/coreBundle.js', /disabledFeatures = \[[\s\S]*?\]\.filter/);
  const ours = namesIn('src/runtime/browser/launch.ts', /disabledFeatures = \[[\s\S]*?\n\];/);
  assert.deepEqual([theirs.length > 5, theirs.filter((name) => !ours.includes(name))], [true, []]);
});
