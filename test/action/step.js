import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { annotationsIn, hostEnvironment, projectRoot } from './pull-request.js';

/** Runs the bundled action as the runner would, without a workflow around it. `onLog(log, child)` sees it work. */
export async function runStep(pullRequest, inputs = {}, { env = {}, onLog } = {}) {
  const outputFile = path.join(pullRequest.folder, 'outputs');
  const summaryFile = path.join(pullRequest.folder, 'summary');
  for (const file of [outputFile, summaryFile]) fs.writeFileSync(file, '');
  const allInputs = Object.entries({ 'github-token': pullRequest.token, ...inputs });

  const child = spawn(process.execPath, [path.join(projectRoot, 'dist/verify.js')], {
    cwd: pullRequest.workspace,
    env: {
      ...hostEnvironment(),
      ...pullRequest.env,
      ...Object.fromEntries(allInputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      GITHUB_ACTIONS: 'true',
      GITHUB_JOB: 'verify',
      GITHUB_EVENT_NAME: 'pull_request',
      GITHUB_EVENT_PATH: pullRequest.writeEvent(),
      GITHUB_WORKSPACE: pullRequest.workspace,
      RUNNER_TEMP: pullRequest.folder,
      GITHUB_OUTPUT: outputFile,
      GITHUB_STEP_SUMMARY: summaryFile,
      ...env,
    },
  });
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding('utf8').on('data', (chunk) => {
      log += chunk;
      onLog?.(log, child);
    });
  }
  const [status] = await once(child, 'close');

  const pairs = fs.readFileSync(outputFile, 'utf8').matchAll(/^(.+)<<(.+)\n(.*)\n\2$/gm);
  const outputs = Object.fromEntries([...pairs].map(([, name, , value]) => [name, value]));
  const resultFile = outputs.report && path.resolve(pullRequest.workspace, outputs.report, '../result.json');
  const result = resultFile ? JSON.parse(fs.readFileSync(resultFile, 'utf8')) : undefined;
  const annotations = annotationsIn(log);
  return {
    status,
    log,
    outputs,
    summary: fs.readFileSync(summaryFile, 'utf8'),
    errors: annotations.filter(({ severity }) => severity === 'error'),
    warnings: annotations.filter(({ severity }) => severity === 'warning'),
    result,
    specs: result?.specs.map((spec) => spec.path).sort() ?? [],
  };
}
