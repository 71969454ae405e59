import type { EnvironmentOptions, SetUpOnce } from '../app/environment.ts';
import { Environment, startsApp } from '../app/environment.ts';
import { Log } from '../app/log.ts';
import { unlessMachineFault } from '../app/machine-fault.ts';
import type { ProcessTree } from '../app/process-tree.ts';
import { BlockedError, formatPlace, InputError } from '../core/errors.ts';
import { allSteps } from '../core/record.ts';
import { preconditionFolder } from '../evidence/layout.ts';
import { blockerOf } from '../judge/scenario.ts';
import { noEvidence } from './evidence/settings.ts';
import type { RunContext } from './run-context.ts';
import { unannounced } from './run-context.ts';
import { runAttempt } from './scenario-runner.ts';

/** One version of the app, which it starts and stops. Each start has passed the precondition before anyone gets it. */
export class Build {
  readonly run: RunContext;
  #meter: EnvironmentOptions['meter'];
  readonly #running = new Set<Environment>();
  #setUp: Promise<ProcessTree> | undefined;
  readonly #shared = new Map<number, Promise<Environment>>();
  #starts = 0;
  #everStarted = false;
  /** An app that has never started is not tried again for each scenario. */
  #hopeless: unknown;

  readonly #onSetUp: (() => void) | undefined;

  /** `onSetUp` is called once `app.setup` has run, before the first start. */
  constructor(run: RunContext, onSetUp?: () => void) {
    this.run = run;
    this.#onSetUp = onSetUp;
  }

  /** For the starts from now on. An app that would not start with a meter may without. */
  measureWith(meter: EnvironmentOptions['meter']): void {
    if (this.#meter && !meter) this.#hopeless = undefined;
    this.#meter = meter;
  }

  /** Whether `app.setup` has run. */
  async isSetUp(): Promise<boolean> {
    return (await this.#setUp?.catch(() => undefined)) !== undefined;
  }

  /** The app that scenarios share, started again if it or a service has died. Each `lane` has its own. */
  async shared(lane = 0): Promise<Environment> {
    const known = this.#shared.get(lane);
    const environment = await known;
    if (environment && !environment.ending) return environment;
    const current = this.#shared.get(lane);
    // Another worker may have noticed first.
    const starting = current && current !== known ? current : this.stop(environment).then(() => this.fresh());
    this.#shared.set(lane, starting);
    return starting;
  }

  /** Frees the shared app's port and database for fresh starts. */
  async stopShared(): Promise<void> {
    const environments = await Promise.all(
      [...this.#shared.values()].map((starting) => starting.catch(() => undefined)),
    );
    this.#shared.clear();
    await Promise.all(environments.map((environment) => this.stop(environment)));
  }

  async fresh(): Promise<Environment> {
    const run = this.run;
    run.signal.throwIfAborted();
    if (this.#hopeless) throw this.#hopeless;
    const start = ++this.#starts;
    if (startsApp(run))
      run.onProgress({ type: 'stage', text: start === 1 ? 'Starting the app' : 'Starting the app afresh' });
    else if (run.config.app.reset) run.onProgress({ type: 'stage', text: 'Resetting the app' });
    let environment: Environment | undefined;
    try {
      environment = await Environment.start(this.#options());
      this.#running.add(environment);
      if (environment.url) run.onProgress({ type: 'stage', text: `The app is ready at ${environment.url}` });
      await this.#checkPrecondition(environment, start);
      this.#everStarted = true;
      return environment;
    } catch (thrown) {
      const error = unlessMachineFault(thrown);
      await this.stop(environment);
      if (!this.#everStarted) this.#hopeless = error;
      throw error;
    }
  }

  async stop(environment: Environment | undefined): Promise<void> {
    if (environment && this.#running.delete(environment)) await environment.stop();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#running].map((environment) => this.stop(environment)));
    await this.#setUp?.then((tree) => tree.stop()).catch(() => {});
  }

  #options(): EnvironmentOptions {
    const { config, url, variables, redactor, signal, proof, logs, drivers } = this.run;
    const log = new Log();
    logs.push(log);
    const setUpOnce: SetUpOnce = (setUp) => {
      this.#setUp ??= setUp().finally(this.#onSetUp);
      return this.#setUp;
    };
    const onWaiting = () => drivers.browser.warmUp();
    return {
      config,
      url,
      variables,
      redactor,
      signal,
      log,
      leftovers: [proof.staging],
      setUpOnce,
      onWaiting,
      meter: this.#meter,
    };
  }

  async #checkPrecondition(environment: Environment, start: number): Promise<void> {
    const run = this.run;
    const { precondition, evidence } = run.config;
    const journey = precondition === undefined ? undefined : run.journeys.get(precondition);
    if (!journey || journey instanceof InputError) return;
    run.onProgress({ type: 'stage', text: `Checking the precondition "${journey.name}"` });
    const position = environment.log.position;
    const scenario = {
      id: 'precondition',
      title: journey.name,
      line: 1,
      derived: false,
      covers: [],
      setup: journey.steps,
      main: [],
      cleanup: [],
    };
    const job = {
      spec: journey.file,
      specFolder: preconditionFolder,
      fileName: `start-${start}`,
      scenario,
      budgets: {},
      evidence: { ...noEvidence, stepPictures: evidence.viewports.length > 0 },
    };
    const attempt = await runAttempt(unannounced(run), environment, job, 1);
    const { steps } = attempt;
    const blockedBy = blockerOf(attempt);
    const step = allSteps(steps).find(
      ({ status, steps: inner }) => !inner && status !== 'passed' && status !== 'manual',
    );
    if (!step && !blockedBy) return;
    if (blockedBy && step?.status !== 'failed')
      throw new BlockedError('precondition', blockedBy.reason, { log: blockedBy.log });
    const place = formatPlace({ file: step?.file ?? journey.file, line: step?.line });
    const pictures =
      step?.exhibits.flatMap((exhibit) => (exhibit.kind === 'picture' ? [`picture: ${exhibit.path}`] : [])) ?? [];
    throw new BlockedError(
      'precondition',
      `${place}: The precondition "${journey.name}" did not pass, so nothing was judged: ${step?.text}`,
      {
        log: [
          ...(step?.expected ? [`expected: ${step.expected}`] : []),
          `actual: ${step?.actual}`,
          ...pictures,
          ...environment.log.lines(position).slice(-10),
        ],
      },
    );
  }
}
