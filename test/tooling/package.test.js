import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { commitAll } from '../support/memory.js';
import { config, project, repository, spec } from '../support/project.js';

const run = promisify(execFile);
const { files } = JSON.parse(fs.readFileSync(path.join(repository, 'package.json'), 'utf8'));

async function installAndVerify(source, steps) {
  const app = project({ 'package.json': '{}', 'proofgate.yml': config(), 'spec.md': spec({ Installed: steps }) });
  await run('npm', ['install', '--prefer-offline', '--no-audit', '--no-fund', source], { cwd: app.root });
  const env = { ...process.env, ANTHROPIC_API_KEY: '', XDG_CACHE_HOME: app.at('cache') };
  const { stdout } = await run(app.at('node_modules/.bin/proofgate'), ['verify', 'spec.md', '--json'], {
    cwd: app.root,
    env,
  });
  assert.equal(JSON.parse(stdout).verdict, 'pass');
  for (const name of files) assert.ok(fs.existsSync(app.at(`node_modules/proofgate/${name}`)), name);
}

test('the packed package verifies an app in a browser', async () => {
  const { root, at } = project();
  const { stdout } = await run('npm', ['pack', '--silent', '--pack-destination', root], { cwd: repository });
  await installAndVerify(at(stdout.trim()), ['Open /', 'Expect url is "/"']);
});

test('the package from a git URL verifies an app', async () => {
  const clone = project();
  for (const name of [...files, 'package.json', 'package-lock.json'])
    fs.cpSync(path.join(repository, name), clone.at(name), { recursive: true });
  commitAll(clone);
  await installAndVerify(`git+file://${clone.root}`, ['Send GET /', 'Expect status is 200']);
});

test('an old Node is told so before anything else is loaded', async () => {
  const folder = project({ 'old.cjs': "Object.defineProperty(process.versions, 'node', { value: '20.11.0' });" });
  const { code, stderr } = await folder.run(['--version'], { NODE_OPTIONS: `--require=${folder.at('old.cjs')}` });
  assert.deepEqual(
    [code, stderr],
    [3, 'proofgate needs Node 24 or newer, and this is Node 20.11.0. Get it from nodejs.org.\n'],
  );
});
