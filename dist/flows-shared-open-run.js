import {
  learnWrittenCredentials,
  preflight,
  redactorFor
} from "./flows-shared-preflight.js";
import {
  ProofFolder
} from "./evidence-proof-folder.js";
import {
  Build
} from "./app-environment.js";
import {
  driversFor
} from "./runtime-readings.js";
import {
  Model
} from "./model-model.js";
import {
  withDeadline
} from "./run-cancellation.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/shared/open-run.ts
async function withRun(options, work) {
  const { config, url, vars = {} } = options;
  const { signal, release } = withDeadline(options.signal, config);
  const redactor = redactorFor(options, options.model?.key);
  const onProgress = (event) => options.onProgress(redactor.data(event));
  let open;
  try {
    const prepared = preflight(options);
    const { project } = prepared;
    learnWrittenCredentials(redactor, prepared);
    const [drivers, proof] = [driversFor(config, options.headed), new ProofFolder()];
    const run = {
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
      onProgress
    };
    const build = new Build(run);
    const stop = async () => void await Promise.all([build.close(), drivers.browser.close()]);
    open = { run, build, project, prepared, stop, model: new Model(config.model, options.model ?? {}, signal) };
    return await work(open);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(redactor.data(error.problems));
    if (error instanceof Error)
      Object.assign(error, { message: redactor.text(error.message), stack: redactor.text(error.stack ?? "") });
    throw error;
  } finally {
    release();
    await open?.stop();
    open?.run.proof.discardUnfinished();
  }
}

export {
  withRun
};
