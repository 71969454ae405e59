/** Runs the suites of a run, each as often as its failures need. */

import path from 'node:path';
import { unlessBlocked, unlessMachineFault } from '../../app/machine-fault.ts';
import type { SuiteSettings } from '../../config/suites.ts';
import { BlockedError, cancellation } from '../../core/errors.ts';
import type { RunRecord } from '../../core/record.ts';
import { blockerFrom } from '../../core/result.ts';
import { type SuiteRecord, suitesFolder } from '../../core/suite.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { fileName, Names } from '../../evidence/layout.ts';
import { needsAnotherRun } from '../../judge/quarantine.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { testsOf } from '../../judge/tests.ts';
import type { Build } from '../../run/build.ts';
import type { Meter } from '../../run/coverage/meter.ts';
import type { RunContext } from '../../run/run-context.ts';
import type { ReportedTest } from '../../run/suites/reports.ts';
import { type SuiteRun, SuiteRunner } from '../../run/suites/suite-runner.ts';

export interface SuiteOptions extends Pick<RunRecord, 'baseline' | 'startedAt'> {
  isSelected(name: string): boolean;

  meter?: Meter;
}

export interface RanSuite {
  settings: SuiteSettings;
  record: SuiteRecord;
  /** Of its first run. */
  tests: ReportedTest[];
}

const hasFailure = ({ tests, unexplained }: SuiteRun) =>
  unexplained !== undefined || tests.some(({ state }) => state === 'failed');

/** `build` is the one that the scenarios ran on. What its set-up has left running, the suites may need too. */
export async function runSuites(build: Build, options: SuiteOptions): Promise<RanSuite[]> {
  const { run } = build;
  await build.stopShared();
  const runner = new SuiteRunner(run, await build.isSetUp());
  const names = new Names();
  const suites: RanSuite[] = [];
  try {
    for (const settings of run.config.suites) {
      const { name, run: command } = settings;
      const record = { name, command, selected: options.isSelected(name), blockedBy: null, runs: [], tests: [] };
      const suite: RanSuite = { settings, record, tests: [] };
      suites.push(suite);
      if (record.selected) await runSuite(run, runner, suite, names.take(fileName(name)), options);
    }
  } finally {
    await runner.close();
  }
  return suites;
}

async function runSuite(
  run: RunContext,
  runner: SuiteRunner,
  suite: RanSuite,
  stem: string,
  options: SuiteOptions,
): Promise<void> {
  const { settings, record } = suite;
  try {
    run.onProgress({ type: 'stage', text: `Running the suite "${settings.name}"` });
    const measured = options.meter && (await runner.run(settings, options.meter).catch(unlessBlocked));
    // Measuring must not be what fails a test, so a measured run counts only if it passes.
    let ran = measured && !hasFailure(measured) ? measured : await runner.run(settings);
    suite.tests = ran.tests;
    for (addRun(run, record, ran, stem); isInDoubt(run, record, options); addRun(run, record, ran, stem)) {
      run.onProgress({
        type: 'stage',
        text: `Running the suite "${settings.name}" again, to tell a flake from a failure`,
      });
      ran = await runner.run(settings);
    }
  } catch (thrown) {
    const error = cancellation(run.signal) ?? unlessMachineFault(thrown);
    if (!(error instanceof BlockedError)) throw error;
    // A later run that gives nothing leaves the failures of the first as they are.
    if (record.runs.length === 0) record.blockedBy = blockerFrom(error);
  }
}

function addRun({ config, proof, redactor }: RunContext, record: SuiteRecord, ran: SuiteRun, stem: string): void {
  const evidence = `${suitesFolder}/${stem}${record.runs.length > 0 ? `-run-${record.runs.length + 1}` : ''}.txt`;
  proof.write(evidence, redactor.text(`$ ${record.command}\n${ran.output}`));
  record.runs.push({ unexplained: ran.unexplained, durationMs: ran.durationMs, evidence });
  const known = new Map(record.tests.map((test) => [test.name, test]));
  for (const { name, file, line, state, message } of ran.tests) {
    const test = known.get(name) ?? {
      name,
      file: file && displayPath(path.resolve(config.root, file)),
      line,
      states: [],
    };
    if (!known.has(name)) record.tests.push(test);
    if (!test.states.includes('failed')) test.message = message?.replaceAll(`${config.root}/`, '');
    test.states.push(state);
  }
}

function isInDoubt(run: RunContext, suite: SuiteRecord, { baseline, startedAt }: SuiteOptions): boolean {
  if (run.isQuick || run.signal.aborted || suite.runs.length >= (baseline?.flakes.runs ?? 2)) return false;
  return testsOf({ suites: [suite], baseline, startedAt }).some((test) => {
    const verdicts = test.record.attempts.map((attempt) => judgeSteps(attempt).verdict);
    const deservesRetry = suite.runs.length === 1 && verdicts[0] === 'fail';
    return deservesRetry || (baseline !== null && needsAnotherRun(baseline, startedAt, test, verdicts));
  });
}
