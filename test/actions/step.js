import fs from 'node:fs';
import path from 'node:path';
import { runAction } from '../support/action-step.js';

/** Runs verify as a step of the pull request's job, and reads the result that it wrote. */
export async function runStep(pullRequest, inputs = {}, { env = {}, onLog } = {}) {
  const { workspace, event, token, folder } = pullRequest;
  const step = await runAction('verify', {
    workspace,
    event: { name: 'pull_request', payload: event },
    inputs: { 'github-token': token, ...inputs },
    env: { ...pullRequest.env, RUNNER_TEMP: folder, ...env },
    onLog,
  });
  const resultFile = step.outputs.report && path.resolve(workspace, step.outputs.report, '../result.json');
  const result = resultFile ? JSON.parse(fs.readFileSync(resultFile, 'utf8')) : undefined;
  return { ...step, result, specs: result?.specs.map((spec) => spec.path).sort() ?? [] };
}
