import assert from 'node:assert/strict';
import { it } from 'node:test';
import { whyItCannotFail } from '../../src/steps/cannot-fail.ts';
import { parseStep } from '../../src/steps/parse.ts';

const why = (text, lookup) => whyItCannotFail(parseStep({ text, line: 1, column: 1 }).instruction, lookup);
const empty = () => ({ json: '', typed: false });

for (const text of [
  'Expect body contains ""',
  'Expect text of main contains " "',
  'Expect body matches `.*`',
  'Expect body matches `error|`',
  'Expect error rate is under 5',
  'Expect error rate is at most 100%',
  'Expect row count is at least 0',
  'Expect url is not "login"',
  'Expect no email to "ada"',
  'Expect no email to "a@example.test, b@example.test"',
])
  it(`refuses: ${text}`, () => assert.ok(why(text)));

for (const text of [
  'Expect body is ""',
  'Expect body contains "${ref}"',
  'Expect body matches `^\\d*$`',
  'Expect body matches `^(?!.*error)`',
  'Expect error rate is under 0.01',
  'Expect error rate is 0',
  'Expect json `$.balance` is at least 0',
  'Expect no email to "Ada <ada@example.test>"',
])
  it(`allows: ${text}`, () => assert.equal(why(text), undefined));

for (const text of [
  'Expect body contains "${ref}"',
  'Expect body matches `${ref}`',
  'Expect text "${ref}" is hidden',
  'Expect count of listitem containing "${ref}" is 0',
  'Wait for email to "a@example.test" with subject "${ref}"',
])
  it(`refuses once its variable is empty: ${text}`, () => assert.ok(why(text, empty)));
