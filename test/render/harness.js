import { loadConfig } from '../../src/config/load.ts';
import { withRun } from '../../src/flows/shared/open-run.ts';
import { renderRegression } from '../../src/render/regression.ts';
import { noEvidence } from '../../src/run/evidence/settings.ts';
import { runPlaywright } from '../../src/run/rendered/playwright-run.ts';
import { TestFolder } from '../../src/run/rendered/test-process.ts';
import { trial } from '../../src/run/trial.ts';

/** Opens a run on a project's spec.md, with ways to try its scenarios in our runner and as rendered tests. */
export function withProject({ at }, work, signal = new AbortController().signal) {
  const config = loadConfig(at('proofgate.yml'));
  return withRun({ config, specFiles: [at('spec.md')], signal, onProgress() {} }, ({ run, build, prepared }) => {
    const witness = (scenario, plainLocators = true) =>
      trial(scenario, { build, spec: 'spec.md', evidence: { ...noEvidence, plainLocators, folder: 'spec' } });
    const render = (scenario, witnessed = { steps: [] }) =>
      renderRegression({ ...run, name: scenario.id, title: scenario.title, scenario, witnessed, hasOwnConfig: false });
    const runAll = async (regressions) => {
      const folder = new TestFolder(await build.fresh());
      return runPlaywright(folder, regressions).finally(() => folder.remove());
    };
    return work({ scenarios: prepared.specs[0].scenarios, witness, render, runAll });
  });
}
