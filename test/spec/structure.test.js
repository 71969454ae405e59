import assert from 'node:assert/strict';
import { it } from 'node:test';
import { weakenings } from '../../src/spec/change/weakening.ts';
import { lintSpec } from '../../src/spec/lint/lint.ts';
import { readSpec } from '../../src/spec/spec.ts';

const project = { known: true, variables: [], secrets: [], commands: [], regions: [], journeys: new Map() };
const scenario = (id, body = '1. Send GET /a\n2. Expect status is 200\n') => `### ${id}: Title\n\n${body}\n`;
const specOf = (...parts) => readSpec(`# Shop\n\n${parts.join('\n')}`, 'spec.md');
const scenarios = '## Verification Scenarios\n';
const texts = (steps) => steps.map(({ text }) => text);
const errorsOf = (spec) =>
  lintSpec(spec, project)
    .filter(({ severity }) => severity === 'error')
    .map(({ line, message }) => `${line}: ${message}`);
const outline = '1. Send GET /price?of=${item}\n2. Expect body is ${price}\n\n';
const table = '| item | price |\n| --- | --- |\n| tea | 1 |\n| `a*b*c` | 2.50 |\n';

for (const [where, parts] of Object.entries({
  'before the scenarios': ['## Background\n\nFor all:\n\n1. Use phone\n2. Open /\n', scenarios],
  'among them': [scenarios, '### Background\n\n- Use phone\n- Open /\n'],
})) {
  it(`runs a Background ${where} before each scenario`, () => {
    const spec = specOf(
      ...parts,
      scenario('VS-1'),
      scenario('VS-2', 'Setup:\n\n- Reload\n\nSteps:\n\n- Expect title is "A"\n'),
    );
    assert.deepEqual(
      spec.scenarios.map(({ setup }) => texts(setup)),
      [
        ['Use phone', 'Open /'],
        ['Use phone', 'Open /', 'Reload'],
      ],
    );
    assert.deepEqual([spec.leftOut, errorsOf(spec)], [[], []]);
  });
}

it('keeps a mistyped line of a Background, and leaves an introduction alone', () => {
  const setupOf = (list) => specOf(`## Background\n\n${list}`, scenarios, scenario('VS-1')).scenarios[0].setup;
  assert.deepEqual(
    setupOf('- Open /\n- Clik "Go"\n').map(({ instruction }) => instruction?.kind),
    ['open', undefined],
  );
  assert.deepEqual(setupOf('- People asked for it\n- It is slow today\n- Run `npm install`\n'), []);
});

for (const label of ['Examples:\n\n', 'Examples:\n', '**Examples:**\n\n', '#### Examples\n\n']) {
  it(`runs a scenario for each row under ${JSON.stringify(label)}`, () => {
    const spec = specOf(scenarios, scenario('VS-1'), scenario('VS-2', outline + label + table));
    assert.deepEqual(
      spec.scenarios.map(({ id }) => id),
      ['VS-1', 'VS-2.1', 'VS-2.2'],
    );
    const { title, setup, main } = spec.scenarios[2];
    assert.deepEqual(
      [title, texts(setup), main.length],
      ['Title (a*b*c, 2.50)', ['Set item to "a*b*c"', 'Set price to "2.50"'], 2],
    );
    assert.deepEqual([spec.leftOut, errorsOf(spec)], [[], []]);
  });
}

for (const [name, [rows, message]] of Object.entries({
  'a missing column': ['| item | prize |\n| - | - |\n| tea | 1 |\n', /^8: Unknown variable \$\{price\}.*prize/],
  'a missing cell': ['| item | price |\n| - | - |\n| tea |\n', /^14: This row has no cell for "price"/],
  'no rows': ['| item | price |\n| - | - |\n', /^12: This table has no rows/],
  'a name with a space': [
    '| item | unit price |\n| - | - |\n| tea | 1 |\n',
    /^12: The column "unit price" cannot be a variable/,
  ],
})) {
  it(`says where a table has ${name}`, () =>
    assert.match(errorsOf(specOf(scenarios, scenario('VS-1', `${outline}Examples:\n\n${rows}`)))[0], message));
}

it('takes a dropped row and an added stub for weakenings', () => {
  const side = (body) => ({ spec: specOf(scenarios, scenario('VS-1', body)), expand: (steps) => steps });
  const lost = (before, after) => weakenings(side(before), side(after), []).join();
  const rows = `${outline}Examples:\n\n${table}`;
  assert.match(lost(rows, rows.replace('| `a*b*c` | 2.50 |\n', '')), /VS-1\.2 .* was removed/);
  const steps = '1. Open /\n2. Expect text "Tea" is visible\n';
  assert.match(lost(steps, `1. Stub GET /api with json \`[]\`\n${steps}`), /may be weakened: "Stub GET/);
});

for (const [line, message] of Object.entries({
  'Calculate a as 1 + * 2': /is not a sum/,
  'Calculate a as 1 / (2 - 2)': /divides by zero/,
  'Use time "tomorrow"': /is not a time/,
  'Stub GET /a with json `{a}`': /This is not JSON/,
  'Stub "paymnets" GET /a with status 200': /There is no stub "paymnets"/,
  'Expect request body is "a"': /Put a "Wait for request" first/,
  'Expect either status is 200 or status is not 200': /holds of any app/,
  'Wait for request to "a" GET /a containing ""': /is empty/,
})) {
  it(`refuses ${line}`, () =>
    assert.match(errorsOf(specOf(scenarios, scenario('VS-1', `- Send GET /\n- ${line}\n`)))[0], message));
}
