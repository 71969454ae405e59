import assert from 'node:assert/strict';
import { it } from 'node:test';
import { placeholdersIn } from '../../src/core/text/placeholders.ts';

for (const text of ['Hello, null!', '$Infinity', 'Your total is undefined.', 'undefined is now following you'])
  it(`finds one in "${text}"`, () => assert.equal(placeholdersIn(text).length, 1));

for (const text of [
  'The result is undefined when the list is empty.',
  'Why NaN is not itself',
  'It is null and void',
  'To Infinity!',
])
  it(`finds none in "${text}"`, () => assert.deepEqual(placeholdersIn(text), []));
