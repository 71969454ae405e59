// The runner reads files from beside the bundle, so the modules under test are bundled into a copy of its layout.
import fs from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { project, repository } from '../support/project.js';

const modules = [
  'config/load',
  'flows/open-run',
  'render/playwright/regression',
  'run/regression-run',
  'run/scenario-runner',
];

async function load() {
  const { at } = project();
  fs.mkdirSync(at('dist'));
  for (const name of [
    'package.json',
    'node_modules',
    'templates',
    'prompts',
    'dist/page',
    'dist/vendor',
    'dist/sqlite-reader.js',
  ])
    fs.symlinkSync(path.join(repository, name), at(name));
  const contents = modules.map((name) => `export * from './src/${name}.ts';`).join('\n');
  await build({
    ...{ stdin: { contents, resolveDir: repository }, outfile: at('dist/harness.mjs') },
    ...{ bundle: true, packages: 'external', platform: 'node', format: 'esm' },
  });
  return import(at('dist/harness.mjs'));
}

export const product = await load();

/** Opens a run on a project's spec.md. `rehearse` runs one of its scenarios with our runner, and renders it. */
export function withProject({ at }, work, signal = new AbortController().signal) {
  const config = product.loadConfig(at('proofgate.yml'));
  return product.withRun(
    { config, specFiles: [at('spec.md')], signal, onProgress() {} },
    ({ run, environments, prepared }) => {
      const rehearse = async (environment, scenario, { notes = true, ...input } = {}) => {
        const gathering = {
          audits: [],
          evidence: { video: false, viewports: [] },
          stepPictures: false,
          rehearsal: notes,
        };
        const job = { spec: 'spec.md', specFolder: 'spec', fileName: scenario.id, scenario, budgets: {}, gathering };
        const rehearsal = await product.runAttempt(run, environment, job, 1);
        const regression = product.renderRegression({
          ...{ name: scenario.id, title: scenario.title, scenario, rehearsal, config },
          ...{ journeys: run.journeys, variables: {}, hasPlaywrightConfig: false, ...input },
        });
        return { rehearsal, regression };
      };
      return work({ run, environments, scenarios: prepared.specs[0].scenarios, rehearse });
    },
  );
}
