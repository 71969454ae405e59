import assert from 'node:assert/strict';
import { it } from 'node:test';
import { numberIn } from '../../src/core/text/number-in-text.ts';
import { calculate } from '../../src/steps/formula.ts';

for (const [text, language, number] of [
  ['$1,509.53', '', '1509.53'],
  ['1.509,53 €', '', '1509.53'],
  ['1\u202f509,53 €', 'fr', '1509.53'],
  ["CHF 1'509.53", '', '1509.53'],
  ['₹1,50,953', '', '150953'],
  ['1,509', 'en-US', '1509'],
  ['1,509', 'de', '1.509'],
  ['0.125', '', '0.125'],
  ['-$35', '', '-35'],
  ['$-35', '', '-35'],
  ['Balance: −35,00 €', '', '-35.00'],
  ['- $4.00', '', '-4.00'],
  ['-Rs.500', '', '-500'],
  ['Order-35', '', '35'],
  ['3 items.', '', '3'],
  ['.5', '', '0.5'],
]) {
  it(`reads ${number} in "${text}"`, () => assert.deepEqual(numberIn(text, language), { number }));
}

for (const text of [
  '1,509',
  '2 of 5',
  '1.5k',
  '($35.00)',
  '1.2.3',
  '10-20',
  '12.00-',
  'Discount - $4',
  '$2 million',
  '1½',
]) {
  it(`does not guess at "${text}"`, () => assert.ok(numberIn(text).doubt));
}

it('takes a space for a thousands separator only where the language may', () =>
  assert.ok(numberIn('3 250', 'en').doubt));

for (const [sum, result] of Object.entries({
  '0.1 + 0.2': '0.3',
  '2 + 3 * 4 - -1': '15',
  '(2 + 3) * 4': '20',
  '1 / 3 * 3': '1',
  '10 / 4 / 5': '0.5',
  '9007199254740993 + 1': '9007199254740994',
  '1 - ${debt}': '3.5',
})) {
  it(`works out ${sum}`, () =>
    assert.equal(
      calculate(sum, () => ({ json: '-2.5', typed: false })),
      result,
    ));
}
