import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { selectionOf } from '../../src/flows/shared/only.ts';
import { holdsScenarios, readSpec } from '../../src/spec/spec.ts';
import { config, project } from '../support/project.js';

const steps = '1. Send GET /a\n2. Expect status is 200\n';
const shop = (more = '', requirements = '') =>
  `# Shop\n\n## Requirements\n\n- REQ-001: It lists\n${requirements}\n## Verification Scenarios\n\n### VS-1: List\nCovers: REQ-001\n\n${steps}\n${more}`;
const read = (text) => readSpec(text, 'spec.md');
const titles = (text) => read(text).scenarios.map(({ title }) => title);

describe('a requirement is read', () => {
  for (const [name, written] of Object.entries({
    'on the second line of an item': '  REQ-002: Refunds work\n',
    'behind an odd bullet': '\n• REQ-002: Refunds work\n',
    'in the head of a table': '\n| REQ-002 | Refunds work |\n| --- | --- |\n',
    'inside details': '\n<details><summary>More</summary>\n- REQ-002: Refunds work\n</details>\n',
    'in a quote': '\n> **REQ-002**: Refunds work\n',
  }))
    it(name, () => assert.deepEqual(read(shop('', written)).requirements.at(-1).text, 'Refunds work'));

  it('but not where it is ruled out, struck or in a comment', () => {
    const more =
      '## Out of scope\n\n- REQ-002: Refunds\n\n## Notes\n\n~~REQ-003: Gone~~\n\n<!--\nREQ-004: Later\n-->\n';
    assert.equal(read(shop(more)).requirements.length, 1);
  });
});

describe('steps run', () => {
  it('under a heading that does not announce them', () => {
    assert.deepEqual(titles(shop(`## Negative tests\n\n### Refund\n\n${steps}`)), ['List', 'Refund']);
  });

  it('under a requirement, though a scenario covers it', () => {
    const { scenarios } = read(shop('', `- REQ-002: Refunds work\n${steps.replace(/^(?=\d)/gm, '  ')}`));
    assert.deepEqual([scenarios[0].id, scenarios[0].main.length], ['REQ-002', 2]);
  });

  it('in a plan of suites', () => {
    const test = (name) => `### ${name}\n\n**Steps:**\n1. Add a hat\n\n**Expected Results:**\n- The cart has a hat\n\n`;
    assert.deepEqual(
      titles(`# Plan\n\n## Suite 1: Cart\n\n${test('Adding')}## Suite 2: Gifts\n\n${test('Wrapping')}`),
      ['Adding', 'Wrapping'],
    );
  });
});

describe('what reads as a step and cannot be placed is named', () => {
  for (const [name, [more, texts]] of Object.entries({
    'actions under another heading': ['## Before all\n\n1. Send POST /seed\n', ['Send POST /seed']],
    'an expectation among notes': [
      '## Implementation notes\n\n- Run `npm ci`\n- Expect status is 201\n',
      ['Expect status is 201'],
    ],
    'steps in HTML': ['## More\n\n<ol><li>Expect status is 404</li></ol>\n', ['Expect status is 404']],
    'budgets below the title': ['## Speed\n\nbudgets:\n  response time: 1ms\n', ['budgets:']],
    'nothing in a comment or a non-goal': [`<!--\n${steps}-->\n\n## Non-goals\n\n${steps}`, []],
  }))
    it(name, () =>
      assert.deepEqual(
        read(shop(more)).leftOut.map(({ text }) => text),
        texts,
      ),
    );

  it('and keeps the run from passing, while a file that is no spec is only listed', async () => {
    const { code, json } = await project({
      'proofgate.yml': config({ specs: 'specs' }),
      'public/a': '',
      'specs/shop.md': shop('## Before all\n\n1. Send POST /seed\n'),
      'specs/README.md': '# About these\n',
    }).run(['verify', '--json']);
    assert.deepEqual([code, json.reasons], [3, ['1 line belongs to no scenario: specs/shop.md:17.']]);
    assert.deepEqual(
      json.notExecuted.map(({ what }) => what),
      ['specs/README.md', 'Send POST /seed'],
    );
  });
});

it('reads front matter after a blank line', () => {
  assert.deepEqual(read(`\n---\nbudgets:\n  response time: 1ms\n---\n${shop()}`).budgets, { 'response time': 1 });
});

it('does not run an outline that has no rows', () => {
  const feature =
    'Feature: A\n  Scenario Outline: B\n    When Send GET /a?who=<who>\n    Then Expect status is 200\n    Examples:\n      | who |\n';
  assert.match(readSpec(feature, 'a.feature').scenarios[0].main[0].hint.message, /no rows/);
});

it('gives each EARS sentence under a heading a scenario', () => {
  const text =
    '# Links\n\n## Requirements\n\n### REQ-1: Expiry\n\nWHEN a link is old, THE system SHALL refuse it.\n\nIF it is new, THEN THE system SHALL open it.\n';
  assert.deepEqual(
    read(text).scenarios.map(({ id, covers }) => [id, covers[0].id]),
    [
      ['REQ-1.1', 'REQ-1'],
      ['REQ-1.2', 'REQ-1'],
    ],
  );
});

it('keeps the stories of a translated spec-kit file, and leaves out its entities', () => {
  const { scenarios, requirements } = read(
    '# 功能規格\n\n## 使用者情境\n\n### 使用者故事 2 - 退貨\n\n**驗收場景**:\n\n1. **假設** 已付款, **當** 退貨, **則** 退款\n\n## 需求\n\n- **FR-001**: 必須退款\n\n### 關鍵實體\n\n- **訂單**: 金額\n',
  );
  assert.deepEqual(
    [...scenarios, ...requirements].map(({ id }) => id),
    ['US2.1', 'FR-001'],
  );
});

it('takes a spec for one whatever its feature is called, and a report on a run for none', () => {
  const prose = (title, ending = '') =>
    `# ${title}\n\n## Verification Scenarios\n\n### VS-1: Export\n\n1. An admin exports it${ending}\n`;
  const texts = [prose('Audit report export'), prose('Release notes'), prose('Test report', ': PASS')];
  assert.deepEqual(texts.map(holdsScenarios), [true, true, false]);
});

it('lets --only name a spec by the end of its path', () => {
  const specs = ['specs/shop/spec.md', 'specs/workshop/spec.md'].map((path) => readSpec(shop(), path));
  const chosen = (name) => specs.map((spec) => selectionOf(specs, [name])(spec, spec.scenarios[0]));
  assert.deepEqual(
    [chosen('shop/spec.md#VS-1'), chosen('workshop/spec.md')],
    [
      [true, false],
      [false, true],
    ],
  );
  assert.throws(() => chosen('spec.md#VS-1'), /is the end of specs\/shop\/spec.md, specs\/workshop/);
});
