/** Reads what a test runner says it did. An exit code of 0 is also what comes of running nothing. */
import type { TestRun } from '../../core/observation.ts';
import { printable } from '../../core/text/wording.ts';

type Counts = Omit<TestRun, 'runner'>;

const amount = (text: string, words: string) =>
  [...text.matchAll(new RegExp(`(\\d+) (?:${words})\\b`, 'g'))].reduce((sum, [, digits]) => sum + Number(digits), 0);
const named = (text: string, names: string) =>
  [...text.matchAll(new RegExp(`\\b(?:${names})[ :=]+(\\d+)`, 'gi'))].reduce(
    (sum, [, digits]) => sum + Number(digits),
    0,
  );
const lines = (text: string, pattern: RegExp) => text.split('\n').filter((line) => pattern.test(line)).length;

const worded = (text: string): Counts => ({
  passed: amount(text, 'passed|passing|pass|flaky|xpassed'),
  failed: amount(text, 'failed|failing|fail|errors?'),
  skipped: amount(text, 'skipped|skip|pending|todo|ignored|xfailed|did not run'),
});
const fromTotal = (total: number, failed: number, skipped: number): Counts => ({
  passed: total - failed - skipped,
  failed,
  skipped,
});

/** Each pattern finds a runner's summary, which is then counted. */
const runners: [name: string, summary: RegExp, count: (summary: string, output: string) => Counts][] = [
  [
    'node:test',
    /^[ℹ#] tests \d+\n(?:[ℹ#] (?:suites|pass|fail|cancelled|skipped|todo) \d+\n?)+/gm,
    (text) => ({
      passed: named(text, 'pass'),
      failed: named(text, 'fail|cancelled'),
      skipped: named(text, 'skipped|todo'),
    }),
  ],
  ['Jest', /^Tests: +.*\d+ total$/gm, worded],
  ['Vitest', /^ +Tests {2}(?:.*\(\d+\)|no tests)$/gm, worded],
  [
    'pytest',
    /^=* ?(?:no tests ran|(?:\d+ \w+,? )*\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)) in [\d.]+s.*$/gm,
    worded,
  ],
  ['Mocha', /^ {2}\d+ passing \(.*\)(?:\n {2}\d+ (?:pending|failing))*/gm, worded],
  ['Playwright', /^ {2}\d+ (?:passed \(.*\)|failed|flaky|skipped|did not run)$/gm, worded],
  ['Bun', /^ \d+ pass\n(?: \d+ (?:skip|todo|fail)\n)+/gm, worded],
  ['cargo or Deno', /^(?:test result: \w+\.|(?:ok|FAILED) \|) \d+ passed.*$/gm, worded],
  [
    'unittest',
    /^Ran \d+ tests? in .*\n\n?(?:OK|FAILED|NO TESTS RAN).*$/gm,
    (text) =>
      fromTotal(
        named(text, 'Ran'),
        named(text.replace(/expected failures/g, ''), 'failures|errors'),
        named(text, 'skipped'),
      ),
  ],
  [
    'RSpec or Minitest',
    /^\d+ (?:examples?|runs|tests?), (?:\d+ assertions, )?\d+ failures?.*$/gm,
    (text) =>
      fromTotal(
        amount(text, 'examples?|runs|tests?'),
        amount(text, 'failures?|errors'),
        amount(text, 'pending|skips|skipped|excluded'),
      ),
  ],
  [
    'Maven or PHPUnit',
    /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$|^Tests: \d+, Assertions: .*$|^OK \(\d+ tests?, .*$/gm,
    (text) =>
      fromTotal(
        named(text, 'Tests run|Tests') + amount(text, 'tests?'),
        named(text, 'Failures|Errors'),
        named(text, 'Skipped|Incomplete'),
      ),
  ],
  [
    'Gradle',
    /^\d+ tests? completed.*$/gm,
    (text) => fromTotal(amount(text, 'tests? completed'), amount(text, 'failed'), amount(text, 'skipped')),
  ],
  [
    'dotnet',
    /^(?:Passed|Failed|Skipped)! +- Failed: .*$/gm,
    (text) => ({ passed: named(text, 'Passed'), failed: named(text, 'Failed'), skipped: named(text, 'Skipped') }),
  ],
  [
    'go test',
    /^(?:ok {2}|FAIL|\? {3})\t\S+.*$/gm,
    (text, output) => {
      const each = (status: string) => lines(output, new RegExp(`^\\s*--- ${status}: `));
      // Without -v it names only the tests that fail, and the packages that pass.
      const passed = /^=== RUN/m.test(output) ? each('PASS') : lines(text, /^ok(?!.*no tests to run)/);
      return { passed, failed: each('FAIL'), skipped: each('SKIP'), ...(!/^=== RUN/m.test(output) && { rough: true }) };
    },
  ],
  [
    'TAP',
    /^1\.\.\d+(?: #.*)?$/gm,
    (_, output) => {
      const skipped = lines(output, /^(not )?ok\b.*# *(skip|todo)/i);
      const failed = lines(output, /^not ok\b(?!.*# *(skip|todo))/i);
      return fromTotal(lines(output, /^(not )?ok\b/), failed, skipped);
    },
  ],
  [
    'the runner',
    /^(?:Error: )?No (?:tests?|test files|specs|examples) (?:were )?(?:found|executed|to run)\b.*$|^> Task \S*:test\w* (?:NO-SOURCE|SKIPPED)$/gim,
    () => fromTotal(0, 0, 0),
  ],
];

/** `reports` are the XML files that the command wrote. Undefined for a command that is no known runner. */
export function readTestRun(written: string, reports: string[]): TestRun | undefined {
  const whole = printable(written).replaceAll('\r', '');
  const idle = idleTestScripts(whole);
  // What such a script prints is no runner's word, though another part of the command may have run one.
  const output = idle ? whole.replace(/^.+$/gm, (line) => (idle.includes(line) ? '' : line)) : whole;
  const xml = [...reports, output].filter((text) => /<testsuites?\b/.test(text));
  if (xml.length) return { runner: 'JUnit XML', ...fromJunit(xml.join('\n')) };
  for (const [runner, pattern, count] of runners) {
    const summary = output.match(pattern)?.join('\n');
    if (summary) return { runner, ...count(summary, output) };
  }
  return idle ? { runner: 'its script, which only prints,', ...fromTotal(0, 0, 0) } : undefined;
}

/** npm and pnpm show each script before they run it. Gives their text if one is for tests, and all of them only print. */
function idleTestScripts(output: string): string | undefined {
  const scripts = [...output.matchAll(/^> (?:\S+ )?([\w:-]+)(?: \/.*)?\n> (.*)$/gm)];
  const isIdle = (command: string) => /^(?:(?:echo|printf)(?: [^|<>`$&]*)?|true|:|exit(?: 0)?|)$/.test(command.trim());
  const onlyPrint =
    scripts.some(([, name = '']) => /^test(:|$)/.test(name)) &&
    scripts.every(([, , script = '']) => script.split(/&&|;/).every(isIdle));
  return onlyPrint ? scripts.map(([shown]) => shown).join('\n') : undefined;
}

/** The cases are counted, since the totals of nested suites repeat each other. */
function fromJunit(xml: string): Counts {
  const cases = xml
    .replace(/<!\[CDATA\[[\s\S]*?\]\]>|<!--[\s\S]*?-->/g, '')
    .split(/<testcase\b/)
    .slice(1);
  const having = (tag: RegExp) =>
    cases.filter((text) => tag.test(text.split(/<\/testcase>|<\/?testsuite/)[0] ?? '')).length;
  return fromTotal(cases.length, having(/^(?![\s\S]*<skipped\b)[\s\S]*<(failure|error)\b/), having(/<skipped\b/));
}

const doesNotLoad = new RegExp(
  [
    /command not found|: not found$|is not recognized as|Missing script:|No rule to make target|can't open file|Could not find '/,
    /ERR_MODULE_NOT_FOUND|Cannot find (module|package)|ModuleNotFoundError|ImportError|LoadError|\b(Syntax|Indentation)Error\b(?!.*JSON)/,
    /errors? during collection|Test suite failed to run|Failed to load url|errors? occurred outside of examples/,
    /\[(build|setup) failed\]|Compilation (failed|error)|COMPILATION ERROR|could not compile|error TS\d+|Task '.*' not found/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

/** The line which shows that a command failed before any test could. */
export function loadFailure(output: string): string | undefined {
  const all = printable(output).split('\n');
  // Node counts a file that throws as it loads as one failed test.
  const threw = /^\s*(error: )?'test failed'$/m.test(output) && !output.includes('AssertionError');
  return all.find((line) => doesNotLoad.test(line) || (threw && /Error\b/.test(line)))?.trim();
}
