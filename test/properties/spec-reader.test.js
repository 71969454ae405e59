import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { configSchema } from '../../src/config/schema.ts';
import { InputError } from '../../src/core/errors.ts';
import { parseYaml } from '../../src/core/text/yaml-document.ts';
import { readJourney } from '../../src/spec/journey.ts';
import { lintSpec } from '../../src/spec/lint/lint.ts';
import { printPlans, readPlans } from '../../src/spec/plan/plan-file.ts';
import { parseBlocks } from '../../src/spec/read/markdown-blocks.ts';
import { stepsInIssue } from '../../src/spec/reproduction.ts';
import { holdsScenarios, readSpec, stepsOf } from '../../src/spec/spec.ts';
import { rulesIn } from '../../src/spec/triage-rules.ts';
import { anyText, forAll, joined } from './cases.js';
import { emptyProject } from './oversized.js';

const oneOf = (list) => fc.constantFrom(...list);
const document = (lines) =>
  joined(
    fc.oneof(
      { weight: 4, arbitrary: oneOf(lines) },
      fc.tuple(oneOf(lines), anyText).map((parts) => parts.join('')),
    ),
    16,
    '\n',
  );

const structure = [
  '',
  '',
  '',
  'a',
  '# h',
  '- a',
  '-',
  '1. a',
  '2. b',
  '  - c',
  '   x',
  '    code',
  '\t- t',
  '+ p',
  '- 2. x',
  '- [ ] k',
  '```',
  '  ```',
  '~~~',
  '> q',
  '>',
  '---',
  '===',
  '| a | b |',
  '|-|-|',
  '<!--',
  '-->',
  '<div>',
  '<pre>',
  '</pre>',
  '[a]: /u',
  '"title"',
  '[a] [^n] *b* ``c` www.a.test',
  '[^n]: z',
];
const steps = [
  'Send GET /',
  'Expect status is 200',
  'Expect json `$.a` matches `(`',
  'Follow "a"',
  'curl /a',
  'Manual: look',
];
const gherkin = [
  'Feature: A',
  'Rule: REQ-1 b',
  'Background:',
  'Scenario: C',
  'Scenario Outline: <a>',
  'Examples:',
  '| a |',
  '| 1 |',

  '@TC-1',
  '"""',
  '# language: fr',
  '# language: constructor',
  'Given <a>',
  ...steps.map((step) => `Then ${step}`),
  '',
];
const markdown = [
  ...structure,
  ...gherkin,
  ...steps.map((step) => `- ${step}`),
  ...['Verification Scenarios', 'Requirements', 'Acceptance criteria', 'Goal', 'Acceptance', 'Test plan'].map(
    (title) => `## ${title}`,
  ),

  '### VS-1: A',
  '### VS-1: A',
  '#### Setup',
  '#### ',
  '**Scenario 2:** b',
  '**Expected:**',
  'Setup:',
  'Cleanup:',
  '```gherkin',

  'Covers: REQ-1..3',
  'Skip: until ',
  '- REQ-1: a',
  '| ID | Expected |',
  '| TC-1 | b |',
  '<table><tr><td>&',
  'budgets:',
  'status: ',
];

/** The value, or nothing once the reader has said what is wrong and where. */
function orRefusal(read) {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const { file, line, message } of error.problems) assert.ok(file && line >= 1 && message);
    return undefined;
  }
}

function checkSpec(text, file) {
  const lines = text.split(/\r\n?|\n/).length;
  const spec = orRefusal(() => readSpec(text, file));
  if (!spec) return;
  const ids = spec.scenarios.map(({ id }) => id);
  assert.equal(new Set(ids).size, ids.length);
  for (const { line } of [...spec.requirements, ...spec.scenarios.flatMap(stepsOf), ...lintSpec(spec, emptyProject)])
    assert.ok(line >= 1 && line <= lines + 1, `line ${line} of ${lines}`);
}

test('any markdown is read, with distinct ids and lines that are in it', async () => {
  await forAll(
    250,
    oneOf(['', '---\n', '## Verification Scenarios\n### VS-1: A\n']),
    document(markdown),
    (start, rest) => {
      checkSpec(start + rest, 'spec.md');
      holdsScenarios(start + rest);
      stepsInIssue(start + rest, 'issue');
      rulesIn(start + rest, 'rules.md');
      orRefusal(() => readJourney(start + rest, 'journey.md'));
    },
  );
});

test('any Gherkin is read, or refused at a line', async () => {
  await forAll(300, oneOf(['', 'Feature: A\nScenario: B\n']), document(gherkin), (start, rest) =>
    checkSpec(start + rest, 'a.feature'),
  );
});

test('any YAML is a config, or is refused at a line', async () => {
  const lines = [
    'app:',
    '  start: ',
    '  env:',
    '    A: ',
    'vars: ',
    'specs: ',
    '- ',
    '  - ',
    'ignore: [',
    'budgets: {',
    '}',
    ']',
    '? ',

    'a: &a [*a]',
    'vars: &b {c: *b}',
    '<<: *a',
    '<<: ',
    'workers: !!binary ',
    'regions: !!set {a}',
    '---',
    '%YAML 1.1',
    '|',
    '',
  ];
  await forAll(
    400,
    document(lines),
    (text) => void orRefusal(() => parseYaml(text, 'proofgate.yml').read(configSchema)),
  );
});

test('any plan that is read prints as a plan that reads the same', async () => {
  const lines = [
    '## VS-1: ',
    'Key: ab12, compiled by m',
    '### Setup',
    '### 1. ',
    '- Open /',
    '  > ',
    'Not executed: ',
    '',
  ];
  await forAll(400, document(lines), (rest) => {
    const plans = orRefusal(() =>
      readPlans(`---\nproofgate-plan: 1\n---\n## VS-0: a\nKey: 0, compiled by m\n${rest}`, 'a.plan.md'),
    );
    const printed = plans?.every(({ key }) => key) && printPlans('a', plans);
    if (printed) assert.equal(printPlans('a', readPlans(printed, 'a.plan.md')), printed);
  });
});

test('markdown that is parsed in pieces is what it is as a whole', async () => {
  const mdastExtensions = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }));
  const shape = (blocks) => JSON.parse(JSON.stringify(blocks, (key, value) => (key === 'spread' ? undefined : value)));
  await forAll(400, joined(oneOf(structure), 14, '\n'), fc.nat(20), (text, pieceLength) => {
    const whole = fromMarkdown(text, { extensions: [gfm()], mdastExtensions }).children;
    assert.deepEqual(shape(parseBlocks(text, 'spec.md', pieceLength)), shape(whole));
  });
});

test('a heading or an entity that is named as a property of objects is only a word', () => {
  const text =
    '## Verification Scenarios\n### VS-1: A\n#### Constructor\n- Open /\n\n<table><tr><td>&constructor;</table>';
  const texts = readSpec(text, 'spec.md')
    .scenarios.flatMap(stepsOf)
    .map((step) => step.text);
  assert.deepEqual(texts, ['Open /', '&constructor;']);
});

test('a cell with a bare address in it holds its own text alone', () => {
  const text = '## Test cases\n\n| ID | Steps |\n|-|-|\n| TC-1 | Look at "www.a.test" |\n';
  assert.deepEqual(
    readSpec(text, 'spec.md').scenarios[0].main.map((step) => step.text),
    ['Look at "www.a.test"'],
  );
});
