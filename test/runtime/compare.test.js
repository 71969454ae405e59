import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { judgeComparison } from '../../src/runtime/compare.ts';
import { countJson, selectJson } from '../../src/runtime/json.ts';
import { parseStep } from '../../src/steps/parse.ts';
import { fillJson, fillOperand, noVariables } from '../../src/steps/template.ts';

function outcomeOf(type, value, comparison, more = {}) {
  const { operator, value: written } = parseStep({ text: `Expect body ${comparison}`, line: 1, column: 1 }).instruction
    .comparison;
  const operand = written && fillOperand(written, noVariables);
  return judgeComparison({ subject: 'it', operator, operand, reading: { type, values: [value], ...more } }).outcome;
}

const id = '1234567890123456789';
const big = { $integer: id };
const undecoded = { undecoded: 'some bytes are not UTF-8' };

const cases = [
  ['json', '2026-01-01T01:00:00.000+01:00', 'is "2026-01-01T00:00:00Z"', 'held'],
  ['json', '2026-01-01T00:00:00.000Z', 'is not "2026-01-01T00:00:00Z"', 'failed'],
  ['json', '2026-01-01T00:00:00.000001Z', 'is "2026-01-01T00:00:00Z"', 'failed'],
  ['json', '2026-01-01T00:00:00Z', 'is "2026-01-01"', 'failed'],
  ['json', { at: '2026-01-01T00:00:00.0Z' }, 'is `{"at": "2026-01-01T00:00:00Z"}`', 'held'],
  ['sql', '2026-01-01 00:00:00', 'is "2026-01-01T00:00:00Z"', 'held'],
  ['text', 'Thu, 01 Jan 2026 00:00:00 GMT', 'is "2026-01-01T00:00:00Z"', 'held'],
  ['json', big, `is ${id}`, 'held'],
  ['json', big, `is "${id}"`, 'failed'],
  ['json', id, `is ${id}`, 'failed'],
  ['json', big, 'is over 1234567890123456788', 'held'],
  ['json', [big], 'contains 123456789', 'failed'],
  ['sql', id, 'is at least 1234567890123456790', 'failed'],
  ['sql', null, 'is not ""', 'failed'],
  ['sql', null, 'is not "banned"', 'failed'],
  ['sql', null, 'does not contain "x"', 'failed'],
  ['sql', null, 'is null', 'held'],
  ['sql', 'x', 'is not null', 'held'],
  ['json', null, 'is not ""', 'failed'],
  ['sql', 1234, 'is "01234"', 'failed'],
  ['sql', 4930123, 'is "+4930123"', 'failed'],
  ['sql', '01234', 'is 1234', 'failed'],
  ['sql', '19.90', 'is 19.9', 'held'],
  ['wrapped-text', 'Hello, \u2068Ada\u2069!', 'is "Hello, Ada!"', 'held'],
  ['wrapped-text', 'Cafe\u0301', 'does not contain "Café"', 'failed'],
  ['text', 'M\ufffdller', 'does not contain "Müller"', 'undecided', undecoded],
  ['text', 'M\ufffdller', 'is "Müller"', 'undecided', undecoded],
  ['text', 'M\ufffdller', 'does not contain "Error"', 'held', undecoded],
];

for (const [type, value, comparison, outcome, more] of cases)
  it(`${type} ${JSON.stringify(value)} ${comparison}: ${outcome}`, () =>
    assert.equal(outcomeOf(type, value, comparison, more), outcome));

describe('integers beyond 2^53', () => {
  const neighbours =
    '[{"id": 1234567890123456789, "n": "a"}, {"id": 1234567890123456788, "n": "b"}, {"id": 5, "n": "c"}]';

  it('are told from their neighbours in a filter', () => {
    assert.deepEqual(selectJson(neighbours, `$[?@.id == ${id}].n`), ['a']);
    assert.deepEqual(selectJson(neighbours, `$[?@.id < ${id}].n`), ['b', 'c']);
    assert.deepEqual(selectJson(neighbours, '$[?@.id == 1234567890123456787].n'), []);
  });

  it('go back out as they came in', () => {
    const [json] = selectJson(neighbours, '$[0]');
    assert.equal(
      fillJson('[${saved}]', () => ({ json, typed: true })),
      `[{"id":${id},"n":"a"}]`,
    );
  });

  it('are left alone inside a string', () => {
    assert.deepEqual(selectJson(`{"a": "it's \\" ${id}"}`, '$.a'), [`it's " ${id}`]);
  });
});

it('counts the items of a list that a path names, whatever its key', () => {
  const body = '{"hydra:member": [], "a,b": [1, 2], "orders": [{"id": 1, "lines": []}], "rows": [[1, 2]]}';
  const counts = ["$['hydra:member']", "$['a,b']", '$.orders[?@.id == 1].lines', '$.rows[*]', '$.rows[0]'].map((path) =>
    countJson(selectJson(body, path), path),
  );
  assert.deepEqual(counts, [0, 2, 0, 1, 2]);
});
