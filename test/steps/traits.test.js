import assert from 'node:assert/strict';
import { it } from 'node:test';
import { weakenings } from '../../src/spec/change/weakening.ts';
import { readSpec } from '../../src/spec/spec.ts';
import { isRead } from '../../src/steps/error-signal.ts';
import { forms, traitsOf } from '../../src/steps/forms.ts';
import { deviceObstacle } from '../../src/steps/on-device.ts';
import { parseStep } from '../../src/steps/parse.ts';

const step = (text) => parseStep({ text, file: 'spec.md', line: 1, column: 1, origin: 'repository' });
const traits = (text) => traitsOf(step(text).instruction);

function side(...lines) {
  const text = `## Verification Scenarios\n\n### VS-1: A menu\n\n${lines.map((line) => `- ${line}`).join('\n')}\n`;
  return { spec: readSpec(text, 'spec.md'), expand: (steps) => steps };
}

for (const verb of ['Click', 'Double-click', 'Long-press', 'Hover']) {
  it(`takes a renamed target of ${verb} for no weakening, and a dropped one for a weakening`, () => {
    const using = (name) => side('Open /', `${verb} button "${name}"`, 'Expect menu is visible');
    assert.deepEqual(weakenings(using('More'), using('Options'), []), []);
    assert.match(weakenings(using('More'), side('Open /', 'Expect menu is visible'), [])[0], /no longer has/);
  });
}

it('lets no status be read past a step that replaces it', () => {
  const readAfter = (text) => isRead({ subject: 'status' }, [step(text), step('Expect status is 200')]);
  assert.equal(readAfter('Fill "Name" with "Ada"'), true);
  for (const text of ['Click "Save"', 'Long-press "Save"', 'Reload', 'Send GET /'])
    assert.equal(readAfter(text), false);
});

it('takes traits from the values of a step', () => {
  assert.deepEqual([traits('Send GET /').changesApp, traits('Send POST /').changesApp], [false, true]);
  assert.deepEqual([traits('Expect row count is 0').absence, traits('Expect row count is 1').absence], [true, false]);
  assert.deepEqual([traits('Save LCP as paint').timed, traits('Save title as name').timed], [true, false]);
  assert.equal(traits('Expect column "a" is 1').exercises, 'db');
});

it('says why a step cannot be done on a device', () => {
  const obstacle = (text) => deviceObstacle(step(text).instruction);
  for (const text of ['Open /', 'Long-press "Row"', 'Send GET /a', 'Expect text of "Total" is "5"'])
    assert.equal(obstacle(text), undefined, text);
  assert.match(obstacle('Open /cart'), /no addresses/);
  assert.match(obstacle('Expect url is /'), /only a web page has "url"/);
  assert.match(obstacle('Expect text of css `p` is "a"'), /no CSS/);
  assert.match(obstacle('Hover "Row"'), /needs a browser/);
});

it('gives each form a method of its own in rendered tests', () => {
  assert.equal(new Set(forms.map(({ call }) => call)).size, forms.length);
});
