import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { loadFailure, readTestRun } from '../../../src/runtime/command/test-output.ts';
import { pathsOutOfBounds, stanceOf } from '../../../src/spec/change/contract.ts';
import { weakenings } from '../../../src/spec/change/weakening.ts';
import { readSpec } from '../../../src/spec/spec.ts';
import { spec } from '../../support/project.js';
import { contractOf } from '../../support/sum-project.js';

describe("a contract's acceptance", () => {
  const exits = 'Expect exit code is 0';
  const cases = {
    'commands in a list': [
      '- [ ] `./gradlew :feature:test` passes\n- Unit tests: Run "unit"\n- Guard: `make lint`\n- The toolbar still works: `make ui`',
      [
        ['red', 'Run `./gradlew :feature:test`', exits],
        ['red', 'Run "unit"', exits],
        ['guard', 'Run `make lint`', exits],
        ['either', 'Run `make ui`', exits],
      ],
    ],
    'a fence': ['Run this:\n\n```sh\n$ npm test\n```', [['red', 'Run', exits]]],
    'one list of steps': ['1. Open /\n2. Expect title is "Shop"', [['red', 'Open /', 'Expect title is "Shop"']]],
    'steps under a title': [
      '- The page greets (guard)\n  1. Open /\n  2. Expect title is "Shop"\n\n### AC-9: Exits\n\n1. Run "a"\n2. Expect exit code is 2',
      [
        ['guard', 'Open /', 'Expect title is "Shop"'],
        ['red', 'Run "a"', 'Expect exit code is 2'],
      ],
    ],
    'prose beside a command, which stays prose': [
      '- `npm test` passes\n- The flag defaults to `off`',
      [
        ['red', 'Run `npm test`', exits],
        ['red', 'prose'],
      ],
    ],
    'prose alone, less what is about the work': ['- The empty list shows a title', [['red', 'prose']]],
  };
  for (const [name, [acceptance, expected]] of Object.entries(cases)) {
    it(`may be ${name}`, () => {
      const read = readSpec(contractOf(acceptance), 'SPEC.md');
      const shown = read.scenarios.map((one) => [
        stanceOf(read, one),
        ...one.main.map((step) => (step.instruction ? step.text : 'prose')),
      ]);
      assert.deepEqual([shown, read.requirements.length], [expected, expected.length]);
    });
  }

  it('puts paths out of bounds only where it says so', () => {
    const text =
      '## Non-goals\n- Do not touch send / sync, or `src/billing/`.\n- Refactoring server.js\n- db/*.sql\n## Out of bounds\n- `Makefile`\n## Goal\nChange src/a.js.';
    assert.deepEqual(pathsOutOfBounds(text), ['src/billing', 'db/*.sql', 'Makefile']);
  });
});

describe("a runner's summary", () => {
  const summaries = {
    'ℹ tests 3\nℹ suites 0\nℹ pass 1\nℹ fail 1\nℹ cancelled 0\nℹ skipped 1\nℹ todo 0\n': [1, 1, 1],
    'Tests:       1 failed, 2 skipped, 3 passed, 6 total': [3, 1, 2],
    ' Test Files  1 passed (1)\n      Tests  2 passed | 1 skipped (3)': [2, 0, 1],
    '\x1b[33m===== 4 skipped, 1 warning in 0.02s =====\x1b[0m': [0, 0, 4],
    'no tests ran in 0.01s': [0, 0, 0],
    '\n> test\n> echo none here\n\nnone here\n=== 3 passed in 0.02s ===': [3, 0, 0],
    '\n> shop@1.0.0 test\n> echo PASS\n\nPASS': [0, 0, 0],
    '\n> test\n> echo "All good" && exit 0\n\nAll good': [0, 0, 0],
    '\n> @acme/shop@ test:unit /srv/shop\n> true\n': [0, 0, 0],
    '\n> test\n> echo "  3 passing (9ms)"\n\n  3 passing (9ms)': [0, 0, 0],
    '  2 passing (9ms)\n  1 pending\n  3 failing': [2, 3, 1],
    '  1 failed\n    a.spec.ts:1:1 › x\n  2 passed (3.1s)': [2, 1, 0],
    'test result: ok. 0 passed; 0 failed; 2 ignored; 0 measured\ntest result: ok. 1 passed; 0 failed; 0 ignored': [
      1, 0, 2,
    ],
    'Ran 3 tests in 0.001s\n\nOK (skipped=3)': [0, 0, 3],
    '5 examples, 1 failure, 2 pending': [2, 1, 2],
    '[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s\n[INFO] Tests run: 4, Failures: 1, Errors: 1, Skipped: 0':
      [2, 2, 0],
    '3 tests completed, 1 failed': [2, 1, 0],
    '> Task :feature:test NO-SOURCE\nBUILD SUCCESSFUL': [0, 0, 0],
    'Passed!  - Failed:     0, Passed:     7, Skipped:     1, Total:     8': [7, 0, 1],
    'ok  \texample.test/a\t0.01s [no tests to run]\n?   \texample.test/b\t[no test files]': [0, 0, 0],
    '=== RUN   TestA\n--- SKIP: TestA (0.00s)\nPASS\nok  \texample.test/a\t0.01s': [0, 0, 1],
    'ok 1 - a # SKIP\nnot ok 2 - b\n1..2': [0, 1, 1],
    '<testsuites tests="9"><testsuite><testcase/><testcase><skipped/></testcase><testcase><failure><![CDATA[<testcase>]]></failure></testcase></testsuite></testsuites>':
      [1, 1, 1],
  };
  it('is counted', () => {
    for (const [output, expected] of Object.entries(summaries)) {
      const { passed, failed, skipped } = readTestRun(output, []) ?? {};
      assert.deepEqual([passed, failed, skipped], expected, output);
    }
  });

  it('is not read into other output', () => {
    for (const output of ['ALL TESTS PASSED', 'PASS', 'Sent 3 mails, 1 failed', 'ok'])
      assert.equal(readTestRun(output, []), undefined);
    for (const script of ['node check.js && echo PASS', 'echo 1 | node check.js', 'echo "$(node check.js)"'])
      assert.equal(readTestRun(`> test\n> ${script}\n\nPASS`, []), undefined);
    for (const output of ['> pretest\n> node check.js\n\n> test\n> echo PASS\n', '> build\n> echo done\n'])
      assert.equal(readTestRun(output, []), undefined);
    assert.equal(loadFailure('SyntaxError: Unexpected token < in JSON'), undefined);
  });
});

describe('an edited scenario', () => {
  const steps = ['Open /', 'Click "Buy"', 'Expect text of main contains "Total"', 'Expect LCP is under 2s'];
  const side = (scenarios, path = 'spec.md') => ({ spec: readSpec(spec(scenarios), path), expand: (all) => all });
  const edited = (index, remove, ...added) =>
    weakenings(side({ Buy: steps }), side({ Buy: steps.toSpliced(index, remove, ...added) }), []).join();

  it('is as strict with another button, another check or a tighter value', () => {
    const edits = [
      edited(1, 1, 'Fill "Name" with "Ada"', 'Click button "Pay"'),
      edited(4, 0, 'Reload', 'Expect title is "Paid"'),
      edited(2, 1, 'Expect text of main is "Total: 5"'),
      edited(3, 1, 'Expect LCP is under 1500ms'),
      weakenings(side({ Buy: steps }), undefined, [side({ Renamed: steps }, 'moved.md')]).join(),
    ];
    assert.deepEqual(edits, Array(5).fill(''));
  });

  it('is weaker otherwise', () => {
    assert.match(edited(2, 1, 'Expect text of main contains "T"'), /weakened: it no longer has "Expect text of main/);
    assert.match(edited(3, 1, 'Expect LCP is under 9s'), /no longer has "Expect LCP/);
    assert.match(edited(1, 1), /no longer has "Click/);
    assert.match(edited(2, 0, 'Open /paid'), /"Open \/paid" now comes before/);
    assert.match(edited(0, 0, 'Skip: later until 2099-01-01'), /is now skipped/);
    assert.match(edited(3, 1, 'Manual: it is quick'), /was made manual/);
    assert.match(edited(0, 3, 'Setup:', ...steps.slice(0, 3), 'Steps:'), /no longer has "Expect text/);
  });
});
