/** Inputs that grow with `size`, in characters, each shaped to make some reader work more than once for each part. */

import { pathsOutOfBounds } from '../../src/spec/change/contract.ts';
import { lintSpec } from '../../src/spec/lint/lint.ts';
import { readPlans } from '../../src/spec/plan/plan-file.ts';
import { stepsInIssue } from '../../src/spec/reproduction.ts';
import { readSpec } from '../../src/spec/spec.ts';
import { originRefusal } from '../../src/steps/origin.ts';
import { parseStep } from '../../src/steps/parse.ts';
import { queryRefusal } from '../../src/steps/sql.ts';

export const emptyProject = { known: true, variables: [], secrets: [], commands: [], regions: [], journeys: new Map() };

const run = (unit, size) => unit.repeat(Math.ceil(size / unit.length));
const numbered = (write, size) => {
  let text = '';
  for (let number = 1; text.length < size; number++) text += write(number);
  return text;
};
const step = (text, block) => parseStep({ text, block, file: 'spec.md', line: 1, column: 1, origin: 'model' });
const spec = (text, file = 'spec.md') => {
  const read = readSpec(text, file);
  return { ...read, problems: lintSpec(read, emptyProject) };
};
const heading = '## Verification Scenarios\n\n';
const scenario = `${heading}### VS-1: One\n\n`;
const steps = '1. Send GET /\n2. Expect status is 200\n\n';
const each = (units, name, read) =>
  units.map((unit) => [`${name} ${JSON.stringify(unit)}`, (size) => read(run(unit, size))]);

/** Each gives a step, or a reason. */
export const lines = Object.fromEntries([
  ...each([' ', '"', '\\', '`', '` ``', '(', ' (', '.', '*', '"a” ', '${', 'a '], 'a step of', (text) =>
    step(`Fill "a" with ${text}x`),
  ),
  ...each([' in main', ' with header "a: b"'], 'a step of', (text) => step(`Send GET /${text}`)),
  ...each(['s', 's -H a:b -', '#', '\\\n'], 'a curl command of', (text) => step('', `curl / -${text}s`)),
  ...each(['\n', ' ', '#\n'], 'a fence of', (text) => step('', `${text}x`)),
  ...each(['into ', 'a_to_xm', "'", '/*', '$$', '${'], 'a query of', (text) => ({
    refusal: queryRefusal(`select ${text}`) ?? originRefusal(step('Query', `select ${text}`), () => false),
  })),
  ...each(['/', ')', '<!--', 'leave ', 'a.'], 'a constraint of', (text) =>
    pathsOutOfBounds(`## Constraints\n${text}!`),
  ),
  [
    'a plan of spaces',
    (size) => readPlans(`---\nproofgate-plan: 1\n---\n## a:\n### 1. b\n- ${run(' ', size)}c`, 'a.plan.md'),
  ],
]);

/** Each gives a spec with one scenario. */
export const markdownLines = Object.fromEntries([
  ...each([']', '*a', '*a_ ', '~~a', '[a](', '\\``', 'a &amp; '], 'an item of', (text) =>
    spec(`${scenario}- x${text}x`),
  ),
  ['an item of nested emphasis', (size) => spec(`${scenario}- x ${run('*', size / 2)}a${run('*', size / 2)}`)],
  ['an address of full stops', (size) => spec(`${scenario}- http://a${run('.', size)}x`)],
  ...['Given a', 'Given a\n|', 'words', '# language'].map((start) => [
    `Gherkin with spaces after ${JSON.stringify(start)}`,
    (size) => spec(`Feature: A\nScenario: B\n${start}${run(' ', size)}c |\nThen d`, 'a.feature'),
  ]),
  [
    'Gherkin with spaces between tags',
    (size) => spec(`Feature: A\n@a${run(' ', size)}@b\nScenario: B\nThen d`, 'a.feature'),
  ],
  ['a skip of digits', (size) => spec(`${scenario}Skip: until ${run('0.', size)}.\n\n${steps}`)],
  ['a list of covers of brackets', (size) => spec(`${scenario}Covers: a${run(')', size)}a\n\n${steps}`)],
  ['a criterion of spaces', (size) => spec(`## Goal\n\n## Acceptance\n\n- Run \`a${run(' ', size)}b\``)],
  ['unknown variables', (size) => spec(`${scenario}- Set a to "${numbered((n) => `\${v${n}}`, size)}"`)],
  [
    'a long misspelt variable',
    (size) => spec(`${scenario}- Set ${run('a', size / 2)} to 1\n- Open \${${run('a', size / 2)}b}`),
  ],
]);

export const files = {
  scenarios: (size) => spec(heading + numbered((n) => `### VS-${n}: One\n\n${steps}`, size)),
  'scenarios after a large fence': (size) =>
    spec(
      `\`\`\`\n${run('# a\n\n- b\n', size / 2)}\`\`\`\n\n${heading}${numbered((n) => `### VS-${n}: One\n\n${steps}`, size / 2)}`,
    ),
  'one list of steps': (size) => spec(scenario + run('- Send GET /api/subscribers/confirmed\n\n', size)),
  'one paragraph': (size) => spec(scenario + run('some words that go on and on, and on and on again,\n', size)),
  paragraphs: (size) => spec(scenario + run('Some words that go on and on, and on and on again.\n\n', size)),
  'a table of requirements': (size) =>
    spec(
      `## Requirements\n\n| ID | Text |\n|-|-|\n${numbered((n) => `| REQ-${n} | A visitor who signs up is stored as pending |\n`, size)}`,
    ),
  'links and their definitions': (size) =>
    spec(numbered((n) => `See [the page numbered ${n}].\n\n[the page numbered ${n}]: /\n\n`, size)),
  'a fenced body': (size) =>
    spec(
      `${scenario}1. Send POST / with json:\n   \`\`\`\n${run('   {"name": "Ada", "tags": ["a", "b"]},\n', size)}   \`\`\`\n`,
    ),
  Gherkin: (size) =>
    spec(
      `Feature: A\n${numbered((n) => `Scenario: ${n}\n  When Send GET /\n  Then Expect status is 200\n`, size)}`,
      'a.feature',
    ),
  'Gherkin that is all errors': (size) =>
    spec(`Feature: A\nScenario: B\nGiven c\n${numbered((n) => `stray words ${n}\n`, size)}`, 'a.feature'),
  'front matter': (size) => spec(`---\n${numbered((n) => `key${n}: 1\n`, size)}---\n${scenario}${steps}`),
  'a report of open fences': (size) => stepsInIssue(run('````a\n', size), 'issue'),
};
