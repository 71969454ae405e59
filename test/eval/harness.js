import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { stringify } from 'yaml';
import { project, repository, spec } from '../support/project.js';

const noModel = {
  PROOFGATE_MODEL_PROVIDER: '',
  ANTHROPIC_API_KEY: '',
  ANTHROPIC_AUTH_TOKEN: '',
  ANTHROPIC_BASE_URL: '',
};

/** Starts the evaluation in this folder, with its results in out/. */
export function startEval(folder, args, env = {}) {
  const child = spawn(process.execPath, [path.join(repository, 'scripts/eval.js'), '--out', 'out', '--json', ...args], {
    cwd: folder.root,
    env: { ...process.env, ...noModel, ...env },
  });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [code]]) => ({ code, stderr, json: stdout ? JSON.parse(stdout) : undefined }),
  );
  return { child, ended };
}

export const runEval = (...args) => startEval(...args).ended;

export const wrongCount = {
  name: 'wrong-count',
  app: './shop',
  kind: 'fault',
  area: 'api',
  about: 'One item is missing',
  edits: [{ file: 'server.js', find: 'items: 12', replace: 'items: 11' }],
  expect: { scenario: 'VS-1' },
};

/** An app that needs no browser, and these cases in cases.yml. */
export function shopWith(cases, files = {}) {
  return project({
    'cases.yml': stringify(cases),
    'shop/package.json': '{ "type": "module" }',
    'shop/proofgate.yml': stringify({ app: { start: 'node server.js', env: { PORT: '${port}' } }, specs: 'spec.md' }),
    'shop/spec.md': spec({ Stock: ['Send GET /stock', 'Expect json `$.items` is 12'] }),
    'shop/server.js': `import http from 'node:http';
http.createServer((_, response) => response.end(JSON.stringify({ items: 12, open: true }))).listen(process.env.PORT, '127.0.0.1');`,
    ...files,
  });
}
