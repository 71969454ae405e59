import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { parse } from 'yaml';
import { project } from '../../support/project.js';

export function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' }).trim();
}

/** A project that is a git repository. Objects among its files are written as JSON. */
export function repositoryWith(files, branch = 'main') {
  const texts = Object.entries(files).map(([name, text]) => [
    name,
    typeof text === 'string' ? text : JSON.stringify(text),
  ]);
  const made = project(Object.fromEntries(texts));
  git(made.root, 'init', '--initial-branch', branch);
  const init = async (...args) => {
    const { code, json, stderr } = await made.run(['init', '--json', ...args]);
    assert.equal(code, 0, stderr);
    return json;
  };
  return { ...made, init, yaml: (name) => parse(made.read(name)) };
}

export const smallServer = `
const { DatabaseSync } = require('node:sqlite');
new DatabaseSync(process.env.DB_PATH ?? 'development.db').exec('create table visits (at)');
const mailPort = process.env.SMTP_PORT;
require('node:fs').writeFileSync('.proofgate/pid', String(process.pid));
require('node:http').createServer((request, response) => {
  response.writeHead(request.url === '/' ? 200 : 404, { 'content-type': 'text/html' });
  response.end('<!doctype html><html lang="en"><title>Shop</title><main><h1>Shop</h1></main>');
}).listen(process.env.PORT ?? 3000, '127.0.0.1');
`;
