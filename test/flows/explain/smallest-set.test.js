import assert from 'node:assert/strict';
import { it } from 'node:test';
import { smallestSet } from '../../../src/flows/explain/smallest-set.ts';

const upTo = (length) => Array.from({ length }, (_, index) => index);

it('finds one among 64 in 7 trials, wherever it is', async () => {
  for (const bad of upTo(64)) {
    let trials = 0;
    const found = await smallestSet(upTo(64), async (some) => ++trials && some.includes(bad));
    assert.deepEqual([found, trials], [[bad], 7]);
  }
});

it('finds those that matter only together, and leaves out a harmless pair that does not build apart', async () => {
  for (const [first, second] of [
    [0, 11],
    [4, 5],
    [1, 7],
  ]) {
    const holds = async (some) =>
      some.includes(first) === some.includes(second) ? some.includes(3) && some.includes(8) : undefined;
    assert.deepEqual(await smallestSet(upTo(12), holds), [3, 8]);
  }
});
