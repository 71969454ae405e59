import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { outlineOf } from '../../src/core/json-outline.ts';
import { answerDifferences } from '../../src/judge/changes/answers.ts';
import { mailDifferences } from '../../src/judge/changes/mails.ts';
import { writeDifferences } from '../../src/judge/changes/writes.ts';

const call = ({ json = {}, ...own } = {}) => ({
  ...{ name: 'GET /pay', type: 'data', sender: 'nobody', status: 200, timeMs: 1 },
  ...{ securityHeaders: [], cookies: [], exposes: [], placeholders: [], ofOthers: [] },
  ...outlineOf(json, (text) => text),
  ...own,
});
const moment = (own) => ({ key: 'one', afterSteps: 1, calls: [], mails: [], errors: [], views: [], ...own });

/** `owners` is what the base did in the scenario itself. */
function scene(kind, base, head, owners = moment()) {
  const moments = { base: moment(base), head: moment(head) };
  const run = (side) => ({ key: 'input', kind, title: 'An input', steps: ['Send GET /pay'], moments: [moments[side]] });
  const round = { base: [run('base'), { kind: 'scenario', moments: [owners] }], head: [run('head')] };
  return { round, runs: { base: run('base'), head: run('head') }, moments };
}

const checksOf = (differences) =>
  differences.filter(({ breaks }) => breaks).map(({ kind, check }) => `${kind}/${check}`);
const breaks = (kind, base, head, owners) =>
  checksOf(answerDifferences(scene(kind, { calls: [call(base)] }, { calls: [call(head)] }, owners)));

describe('access', () => {
  const refusal = { json: { errors: [{ message: 'Unauthorized' }], data: null } };

  it('is lost when a refusal that came as a 200 gives way to data', () => {
    assert.deepEqual(breaks('impostors', refusal, { json: { data: { payroll: 5000 } } }), ['access/allowed']);
    const owners = moment({ calls: [call({ json: { ok: true } })] });
    assert.deepEqual(breaks('impostors', { json: { ok: false } }, { json: { ok: true } }, owners), ['access/allowed']);
  });

  it('is kept when a refusal changes its form', () => {
    assert.deepEqual(breaks('impostors', refusal, { json: { errors: [{ message: 'No' }] } }), []);
    assert.deepEqual(breaks('impostors', { status: 401 }, refusal), []);
  });

  it("is lost when a refused request makes its owner's write, and not when it is only noted", () => {
    const calls = [call({ name: 'POST /wipe', status: 403 })];
    const writesTo = (table) => [{ table, action: 'update', cells: [{ column: 'balance', value: '1' }] }];
    const owners = moment({ calls, writes: writesTo('wallet') });
    const found = (table) =>
      checksOf(
        answerDifferences(scene('impostors', { calls, writes: [] }, { calls, writes: writesTo(table) }, owners)),
      );
    assert.deepEqual([found('wallet'), found('refusals')], [['access/allowed'], []]);
  });
});

it("takes a changed value for stored input, and not a row's time or a new column", () => {
  const calls = [call({ name: 'PATCH /tasks/:id' })];
  const after = (column, value) => {
    const varied = scene(
      'variation',
      { calls, writes: [] },
      { calls, writes: [{ table: 'tasks', action: 'update', cells: [{ column, value }] }] },
    );
    varied.runs.base.tables = [{ name: 'tasks', columns: ['title', 'updated_at'] }];
    return checksOf(writeDifferences([varied]));
  };
  assert.deepEqual(
    [after('title', ''), after('updated_at', '‹time›'), after('revision', '2')],
    [['data/refused-input-stored'], [], []],
  );
});

describe('JSON', () => {
  const items = (...list) => ({ json: { items: list } });
  const [first, second] = [
    { name: 'a', price: 1 },
    { name: 'b', price: 2 },
  ];

  it('breaks when one item loses a field, or a value turns null', () => {
    assert.deepEqual(breaks('scenario', items(first, second), items(first, { name: 'b' })), ['api/field-gone']);
    assert.deepEqual(breaks('scenario', { json: { total: 12 } }, { json: { total: null } }), ['api/field-type']);
  });

  it('holds when an item of another kind takes a place, or a list gets shorter', () => {
    assert.deepEqual(breaks('scenario', items(first, second), items(first, { name: 'an advert' })), []);
    assert.deepEqual(breaks('scenario', items(first, second), items(first)), []);
  });
});

it('finds a permission that is opened to all, and not one that the app gives itself', () => {
  const policy = (value) => ({ securityHeaders: [['permissions-policy', value]] });
  const after = (value) => breaks('scenario', policy('camera=(), usb=()'), policy(value));
  assert.deepEqual([after('camera=*, usb=()'), after('camera=(self), usb=()')], [['security/header'], []]);
});

it("tells a mail that is sent twice in another's place from one that is reworded", () => {
  const mails = (...subjects) => ({
    mails: subjects.map((subject) => ({ to: 'ann', subject, lines: [], placeholders: [] })),
  });
  const after = (...subjects) =>
    checksOf(mailDifferences([scene('scenario', mails('Invoice', 'Shipped'), mails(...subjects))]));
  assert.deepEqual(
    [after('Invoice', 'Invoice'), after('Invoice', 'On its way')],
    [['mail/not-sent', 'mail/sent-twice'], []],
  );
});
