import type { AgentContext } from '../../agent/agent-context.ts';
import { InputError } from '../../core/errors.ts';
import type { ProgressListener } from '../../core/progress.ts';
import { ProofFolder } from '../../evidence/proof-folder.ts';
import { Model, type ModelChoice } from '../../model/model.ts';
import { Build } from '../../run/build.ts';
import { withDeadline } from '../../run/cancellation.ts';
import type { RunContext } from '../../run/run-context.ts';
import { driversFor } from '../../run/run-context.ts';
import { learnWrittenCredentials, type Prepared, preflight, redactorFor, type Selection } from './preflight.ts';

export interface RunOptions extends Selection {
  model?: ModelChoice;
  headed?: boolean;
  quick?: boolean;
  traceFolder?: string;
  signal: AbortSignal;
  onProgress: ProgressListener;
}

export interface OpenRun extends AgentContext {
  prepared: Prepared;
  /** Stops the app and the browser. It happens at the end in any case. */
  stop(): Promise<void>;
}

/** Checks the input, gives `work` all that a run needs, and leaves nothing running. What it says or throws is redacted. */
export async function withRun<T>(options: RunOptions, work: (open: OpenRun) => Promise<T>): Promise<T> {
  const { config, url, vars = {} } = options;
  const { signal, release } = withDeadline(options.signal, config);
  const redactor = redactorFor(options, options.model?.key);
  const onProgress: ProgressListener = (event) => options.onProgress(redactor.data(event));
  let open: OpenRun | undefined;
  try {
    const prepared = preflight(options);
    const { project } = prepared;
    learnWrittenCredentials(redactor, prepared);
    const [drivers, proof] = [driversFor(config, options.headed), new ProofFolder()];
    const run: RunContext = {
      config,
      url,
      variables: vars,
      journeys: project.journeys,
      redactor,
      drivers,
      proof,
      logs: [],
      isQuick: options.quick,
      traceFolder: options.traceFolder,
      signal,
      onProgress,
    };
    const build = new Build(run);
    const stop = async () => void (await Promise.all([build.close(), drivers.browser.close()]));
    open = { run, build, project, prepared, stop, model: new Model(config.model, options.model ?? {}, signal) };
    return await work(open);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(redactor.data(error.problems));
    if (error instanceof Error)
      Object.assign(error, { message: redactor.text(error.message), stack: redactor.text(error.stack ?? '') });
    throw error;
  } finally {
    release();
    await open?.stop();
    open?.run.proof.discardUnfinished();
  }
}
