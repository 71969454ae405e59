import assert from 'node:assert/strict';
import { it } from 'node:test';
import { describeLocator } from '../../src/steps/locator.ts';
import { noVariables } from '../../src/steps/template.ts';

function isFound(name, text) {
  const { queries } = describeLocator({ by: 'text', value: { template: name, style: 'quoted' } }, 'see', noVariables);
  return queries.some(({ name: { source, flags } }) => new RegExp(source, flags).test(text));
}

for (const [name, text, found] of [
  ['$50.00', 'Balance: -$50.00', false],
  ['50.00', 'Balance: −$50.00', false],
  ['-$50.00', 'Balance: -$50.00', true],
  ['20', 'Pages 10-20', true],
  ['$50.00', 'Total - $50.00', true],
  ['ada@example.test', 'Sent to bob.ada@example.test', false],
  ['ada@example.co', 'Sent to ada@example.co.uk', false],
  ['ada@example.test', 'Sent to ada@example.test.', true],
  ['https://a.test/orders', 'See https://a.test/orders/1', false],
  ['Delete Notes?', 'Delete \u2068Notes\u2069?', true],
  ['Café', 'Cafe\u0301', true],
])
  it(`"${name}" is ${found ? '' : 'not '}in "${text}"`, () => assert.equal(isFound(name, text), found));
