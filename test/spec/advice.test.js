import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { read } from './reading.js';

const scenario = (...lines) => `### VS-1: A\n${['Open /', ...lines].map((line) => `- ${line}\n`).join('')}`;

describe('lint names what cannot turn red', { concurrency: 2 }, () => {
  it('no expectation', async () => {
    assert.deepEqual((await read(scenario())).advice, [
      '1: VS-1 has no expectation, so it can prove nothing. Add an Expect step.',
    ]);
  });

  it('only expectations that a blank page meets', async () => {
    const negative = [
      'Expect text "Error" is hidden',
      'Expect status is not 500',
      'Expect body does not contain "oops"',
      'Expect cookie "a" does not exist',
      'Expect count of link is 0',
      'Expect count of link is at most 3',
      'Expect no console errors',
    ];
    assert.match((await read(scenario(...negative))).advice.join(), /^1: VS-1 expects only that things are absent/);
    for (const positive of ['Expect count of link is not 0', 'Expect status is under 400', 'Expect main is visible']) {
      assert.deepEqual((await read(scenario(...negative, positive))).advice, [], positive);
    }
  });

  it('more requirements than checks', async () => {
    const text = `${scenario('Covers: REQ-1, REQ-2', 'Expect status is 200')}## Requirements\n- REQ-1: a\n- REQ-2: b\n`;
    assert.deepEqual((await read(text)).advice, [
      '1: VS-1 covers 2 requirements with 1 check. Add an expectation for each, or cover fewer.',
    ]);
  });

  it('vague words, unless they are quoted or have a number', async () => {
    const { advice } = await read(`## Acceptance criteria
- Search works fine
- The page looks polished
- Search is fast
- Search is fast: under 200ms
- The badge says "Fast"
- It can fast-forward
`);
    assert.deepEqual(advice, [
      '2: "works fine" cannot fail a check. Say what a person would see.',
      '3: "looks polished" cannot fail a check. Say what a person would see.',
      '4: "fast" cannot fail a check. Give a number, such as "under 500ms".',
    ]);
  });
});
