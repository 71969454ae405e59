import path from 'node:path';
import { examine, type Inquiry, type Reproduction } from '../../agent/examination.ts';
import type { Cause } from '../../core/cause.ts';
import type { BlockerCode } from '../../core/codes.ts';
import type { AttemptRecord, SpecRecord } from '../../core/record.ts';
import type { Blocker } from '../../core/result.ts';
import { oneLine, printable, shorten } from '../../core/text/wording.ts';
import type { TestFile } from '../../core/validation.ts';
import { testRuns, type Validation } from '../../core/validation.ts';
import type { WorkTree } from '../../git/work-tree.ts';
import { blockerOf } from '../../judge/scenario.ts';
import { hasOwnPlaywrightConfig } from '../../render/playwright-config.ts';
import type { Regression } from '../../render/regression.ts';
import { renderRegression } from '../../render/regression.ts';
import { picturesOf } from '../../run/evidence/settings.ts';
import { runRegression } from '../../run/rendered/regression-run.ts';
import type { RegressionRun } from '../../run/rendered/test-process.ts';
import { trial } from '../../run/trial.ts';
import { stepLine } from '../../spec/reproduction.ts';
import { stepsOf } from '../../spec/spec.ts';
import { shellQuote } from '../../steps/shell.ts';
import type { Step } from '../../steps/step.ts';

export type Conclusion = Pick<Validation, 'outcome' | 'reason'> & Partial<Pick<Validation, 'log' | 'symptom'>>;

export const forAPerson = (reason: string): Conclusion => ({ outcome: 'needs-manual-test', reason });

/** What befalls a run whatever its steps are. Other blockers may be the fault of the steps. */
const outages: BlockerCode[] = [
  'app-killed',
  'service-lost',
  'database',
  'database-lost',
  'disk-full',
  'browser',
  'browser-lost',
  'device',
];
const isOutage = ({ code }: Blocker) => outages.some((outage) => outage === code);

interface Naming {
  name: string;
  title: string;
  issueUrl?: string;
}

/** Runs a reproduction once for the evidence, and then as a rendered test. The outcome is what all the runs agree on. */
export class Confirmation {
  readonly tried: string[];
  /** The run that the proof shows. */
  witnessed: SpecRecord | undefined;
  regression: Validation['regression'];
  readonly #inquiry: Inquiry;
  readonly #reproduction: Reproduction;
  readonly #naming: Naming;

  constructor(inquiry: Inquiry, reproduction: Reproduction, naming: Naming) {
    this.#inquiry = inquiry;
    this.#reproduction = reproduction;
    this.#naming = naming;
    this.tried = stepsOf(reproduction.scenario).map(stepLine);
  }

  async conclude(): Promise<Conclusion> {
    const attempt = await this.#witness();
    const blocker = blockerOf(attempt);
    if (blocker && isOutage(blocker))
      return { outcome: 'environment-problem', reason: blocker.reason, log: blocker.log };
    const reading = await examine(this.#inquiry, this.#reproduction, attempt);
    if (reading.shows === 'nothing') return { ...forAPerson(reading.reason), log: blocker?.log ?? [] };
    const rendered = this.#render(attempt);
    if ('unrenderable' in rendered) return forAPerson(rendered.unrenderable);

    const failing = reading.shows === 'symptom' ? reading.step : undefined;
    for (let number = 1; number <= testRuns; number++) {
      const ran = await this.#runTest(rendered, number);
      if (ran.outcome === 'error') return forAPerson(`The rendered test could not be run. ${ran.reason}`);
      if ((ran.outcome === 'failed' ? ran.step : undefined) !== failing) return disagreement(failing, ran, number);
    }
    if (reading.shows === 'no-symptom') {
      const reason = `The steps ran and every expectation held, in ${testRuns} runs out of ${testRuns}.`;
      return { outcome: 'cannot-reproduce', reason };
    }
    const { text, expected, actual } = reading.record;
    return {
      outcome: 'bug-confirmed',
      reason: `Every earlier step passed and the bug's expectation failed, in ${testRuns} runs out of ${testRuns}.`,
      symptom: { step: text, expected, actual },
    };
  }

  async findCause(good: { tree: WorkTree; commit: string }): Promise<Cause | undefined> {
    const { run, build } = this.#inquiry;
    const { scenario, spec } = this.#reproduction;
    const [{ explain }, { scenarioSubject }] = await Promise.all([
      import('../explain/explain.ts'),
      import('../explain/subjects.ts'),
    ]);
    const steps = run.redactor.data(this.witnessed?.scenarios[0]?.attempts[0]?.steps ?? []);
    await build.close();
    const [cause] = await explain(run, good, [scenarioSubject({ spec: spec.path, scenario, budgets: {} }, steps)]);
    return cause;
  }

  async #witness(): Promise<AttemptRecord> {
    const { run, build } = this.#inquiry;
    const { scenario, spec } = this.#reproduction;
    const { name, title } = this.#naming;
    const evidence = { ...picturesOf(run.config), plainLocators: true, folder: name };
    const attempt = await trial(scenario, { build, spec: spec.path, evidence, announced: true });
    run.proof.write(`${name}/${name}.md`, run.redactor.text(spec.text));
    const { id, line } = scenario;
    const replay = ['proofgate', 'verify', spec.path].map(shellQuote).join(' ');
    this.witnessed = {
      path: spec.path,
      title,
      draft: false,
      folder: name,
      budgets: {},
      requirements: [],
      scenarios: [{ id, title, line, covers: [], replay, selected: true, attempts: [attempt] }],
    };
    return attempt;
  }

  #render(witnessed: AttemptRecord): Regression | { unrenderable: string } {
    const { config, journeys, variables, proof, redactor } = this.#inquiry.run;
    const { scenario, spec } = this.#reproduction;
    const { name, title, issueUrl } = this.#naming;
    const hasOwnConfig = hasOwnPlaywrightConfig(config);
    const rendered = renderRegression({
      name,
      title,
      issueUrl,
      scenario,
      journeys,
      config,
      variables,
      witnessed,
      hasOwnConfig,
    });
    if ('unrenderable' in rendered) return rendered;
    const { test, command } = rendered;
    const specFile: TestFile = {
      path: path.posix.join(path.posix.dirname(test), `${name}.md`),
      text: spec.text,
      role: 'own',
    };
    this.regression = { test, command, spec: specFile.path, files: [...rendered.files, specFile] };
    for (const file of rendered.files.filter(({ role }) => role === 'own'))
      proof.write(`${name}/${path.posix.basename(file.path)}`, redactor.text(file.text));
    return rendered;
  }

  async #runTest(regression: Regression, number: number): Promise<RegressionRun> {
    const { run, build } = this.#inquiry;
    const name = regression.framework;
    run.onProgress({ type: 'stage', text: `Running the test with ${name}, ${number} of ${testRuns}` });
    const ran = await runRegression(build, regression);
    run.proof.write(
      `${this.#naming.name}/${name.toLowerCase()}-${number}.txt`,
      run.redactor.text(printable(ran.output)),
    );
    return ran;
  }
}

function disagreement(failing: Step | undefined, ran: RegressionRun, number: number): Conclusion {
  const first = failing ? `failed at "${stepLine(failing)}"` : 'passed';
  const then = ran.outcome === 'failed' ? `failed at "${stepLine(ran.step)}"` : 'passed';
  return {
    ...forAPerson(`The result is intermittent. The steps ${first} at first, and run ${number} of the test ${then}.`),
    log: ran.outcome === 'failed' ? [shorten(oneLine(ran.message), 500)] : [],
  };
}
