import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { nodeFlags } from './node.js';
import { annotationsIn, hostEnvironment } from './runner.js';

/**
 * Runs a bundled action, such as `triage`, as the runner would, without a workflow around it.
 * `event` is `{ name, payload }`. `onLog(log, child)` sees it work.
 */
export async function runAction(action, { workspace, event, inputs = {}, env = {}, onLog }) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-step-')));
  const [outputFile, summaryFile, eventFile] = ['outputs', 'summary', 'event.json'].map((name) =>
    path.join(folder, name),
  );
  for (const file of [outputFile, summaryFile]) fs.writeFileSync(file, '');
  fs.writeFileSync(eventFile, JSON.stringify(event.payload));
  const allInputs = Object.entries({ 'github-token': 'workflow-token', ...inputs });

  const child = spawn(process.execPath, [...nodeFlags, path.join(import.meta.dirname, `../../dist/${action}.js`)], {
    cwd: workspace,
    env: {
      ...hostEnvironment(),
      ...Object.fromEntries(allInputs.map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value])),
      // Whatever a test leaves out, it reaches no hosted service.
      GITHUB_API_URL: 'http://127.0.0.1:1',
      ANTHROPIC_BASE_URL: 'http://127.0.0.1:1',
      GITHUB_ACTIONS: 'true',
      GITHUB_JOB: action,
      GITHUB_RUN_ID: '42',
      GITHUB_EVENT_NAME: event.name,
      GITHUB_EVENT_PATH: eventFile,
      GITHUB_WORKSPACE: workspace,
      GITHUB_OUTPUT: outputFile,
      GITHUB_STEP_SUMMARY: summaryFile,
      RUNNER_TEMP: folder,
      XDG_CACHE_HOME: path.join(folder, 'cache'),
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

  const pairs = fs.readFileSync(outputFile, 'utf8').matchAll(/^(.+)<<(.+)\n([\s\S]*?)\n\2$/gm);
  const summary = fs.readFileSync(summaryFile, 'utf8');
  fs.rmSync(folder, { recursive: true, force: true });
  const annotations = annotationsIn(log);
  return {
    status,
    log,
    outputs: Object.fromEntries([...pairs].map(([, name, , value]) => [name, value])),
    summary,
    errors: annotations.filter(({ severity }) => severity === 'error'),
    warnings: annotations.filter(({ severity }) => severity === 'warning'),
  };
}
