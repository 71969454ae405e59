// No test here has a clock. Each line is so long that work which grew with its square would not end.
import assert from 'node:assert/strict';
import { describe, it, test } from 'node:test';
import { parseYaml } from '../../src/core/text/yaml-document.ts';
import { stepsInIssue } from '../../src/spec/reproduction.ts';
import { holdsScenarios, readSpec } from '../../src/spec/spec.ts';
import { project, spec } from '../support/project.js';
import { files, lines, markdownLines } from './oversized.js';

test('a line of half a million characters is read', () => {
  for (const [name, read] of Object.entries(lines)) assert.equal(typeof read(500_000), 'object', name);
});

test('a line of markdown or Gherkin with 200,000 marks is read', () => {
  for (const [name, read] of Object.entries(markdownLines)) {
    const { scenarios, problems } = read(200_000);
    assert.equal(scenarios.length || problems.length, 1, name);
  }
});

test('a spec of 5,000 scenarios is read', () => {
  const { scenarios, problems } = files.scenarios(290_000);
  assert.ok(scenarios.length > 5000 && scenarios.every(({ main }, at) => main[1].line === 6 + 5 * at));
  assert.deepEqual(problems, []);
});

// How the time grows with the size of a file is the benchmark's to measure.
test('a file of 150,000 characters is read, whatever its shape', () => {
  for (const [name, read] of Object.entries(files)) assert.doesNotThrow(() => read(150_000), name);
});

const numbered = (count, write) => Array.from({ length: count }, (_, at) => write(at + 1)).join('');
const outline = (steps, rows) => `Feature: A\nScenario Outline: B\n${steps}Examples:\n| a |\n${rows}`;

describe('a spec is refused at the line where it has', () => {
  const cases = {
    'quotes nested too deep': [
      'a.md',
      `a\n\n${'> '.repeat(100_000)}b`,
      /^a.md:3: Lists and quotes are nested past column 128/,
    ],
    'lists nested too deep': ['a.md', `${'- '.repeat(1000)}b`, /^a.md:1: Lists and quotes are nested/],
    'too long a paragraph': ['a.md', 'a\n'.repeat(26_000), /^a.md:25001: This paragraph.* more than 25,000 lines/],
    'too many tags': [
      'a.feature',
      `Feature: A\n${'@a\n'.repeat(300_000)}`,
      /^a.feature:2: More than 25,000 lines of tags/,
    ],
    'a gap in a cell': [
      'a.feature',
      outline('Given b\n', `| c${' '.repeat(500_000)}d |`),
      /^a.feature:6: A cell has 1,000 or more spaces/,
    ],
    'too many scenarios': [
      'a.feature',
      outline('Given b\n', '|1|\n'.repeat(20_001)),
      /^a.feature:2: The spec has more than 20,000 scenarios. Split it/,
    ],
    'an outline that spells out too much': [
      'a.feature',
      outline(`Given ${'<a>'.repeat(10_000)}\n`, `| ${'b'.repeat(100_000)} |`),
      /^a.feature:1: .* 67,108,864 step characters/,
    ],
    'a background that repeats too often': [
      'a.md',
      `\`\`\`gherkin\nBackground:\n${'GIVEN a\n'.repeat(1000)}${numbered(600, (n) => `\nTC-${n}: b\n`)}\`\`\``,
      /^a.md:\d+: .* 500,000 steps/,
    ],
    'ranges that name too many requirements': [
      'a.md',
      `## Requirements\n${numbered(1000, (n) => `- REQ-${n}: a\n`)}${spec({ [`A ${'REQ-1..1000 '.repeat(600)}`]: ['Open /'] })}`,
      /^a.md:1005: .* 500,000 requirement links/,
    ],
  };
  for (const [name, [file, text, message]] of Object.entries(cases))
    it(name, () => assert.throws(() => readSpec(text, file), { message }));
});

test('text beyond a limit is a spec only if it has the headings of one, and an issue has no steps', () => {
  const nested = `\n\n${'> '.repeat(100)}a`;
  assert.deepEqual([holdsScenarios(`# Notes${nested}`), holdsScenarios(`## Requirements${nested}`)], [false, true]);
  assert.equal(stepsInIssue(`1. Open /${nested}`, 'issue'), undefined);
});

test('YAML is refused at the line where it is too large or too deep', () => {
  const laughs = `a0: &a0 [x]\n${numbered(30, (n) => `a${n}: &a${n} [${`*a${n - 1},`.repeat(9)}]\n`)}`;
  for (const [text, message] of [
    [numbered(300_000, (n) => `k${n}: 1\n`), /^a.yml:10001: This YAML has more than 10,000 entries/],
    [`a: &a 1\nb: [${'*a,'.repeat(5000)}]`, /^a.yml:2: This YAML has more than 1,000 aliases/],
    ['['.repeat(500_000), /^a.yml:1: This YAML has more than 200 levels/],
    ['- '.repeat(500_000), /^a.yml:1: This YAML has more than 200 levels/],
    [laughs, /^a.yml:1:1: This is not valid YAML: Excessive alias count/],
  ])
    assert.throws(() => parseYaml(text, 'a.yml'), { message });
});

test('the command line refuses a file, a line and a scenario that are too large', async () => {
  const twice = (n) => `- Follow "j${n + 1}"\n`.repeat(2);
  const folder = project({
    'file.md': 'a\n'.repeat(4_200_000),
    'line.md': `# A\n${'a'.repeat(2_100_000)}`,
    'journeys.md': spec({ Doubling: ['Follow "j0"'] }),
    ...Object.fromEntries(
      Array.from({ length: 40 }, (_, n) => [`qa/journeys/j${n}.md`, n < 39 ? twice(n) : '- Set a to 1']),
    ),
  });
  for (const [file, message] of [
    ['file.md', /file.md: .*it is over 8 MiB; split it/],
    ['line.md', /line.md:2: .*This line has more than 2,097,152 characters/],
    ['journeys.md', /journeys.md:6: .*With its journeys, this scenario has more than 20,000 steps/],
  ]) {
    const { code, stderr } = await folder.run(['verify', file]);
    assert.equal(code, 2, stderr);
    assert.match(stderr, message);
  }
});

test('a draft that follows a journey which follows itself does not stop the run', async () => {
  const { json, stderr } = await project({
    'draft.md': spec({ Loop: ['Follow "loop"'] }, '---\nstatus: draft\n---\n'),
    'qa/journeys/loop.md': '- Follow "loop"',
    'spec.md': spec({ Echo: ['Run `echo a`', 'Expect output is "a"'] }),
  }).verify(['draft.md']);
  assert.equal(json?.verdict, 'pass', stderr);
});
