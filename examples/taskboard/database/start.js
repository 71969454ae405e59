// Runs a throwaway PostgreSQL server on loopback: node database/start.js FOLDER PORT
import { execFileSync, spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const [folder, port] = [path.resolve(process.argv[2]), process.argv[3]];
const data = path.join(folder, 'postgres');

// Debian keeps the server's programs off PATH.
const programs = [...fs.globSync('/usr/lib/postgresql/*/bin'), ...process.env.PATH.split(path.delimiter)].find(
  (candidate) => fs.existsSync(path.join(candidate, 'initdb')),
);
if (!programs) {
  console.error('PostgreSQL is not installed. Try `sudo apt-get install postgresql` or `brew install postgresql`.');
  process.exit(1);
}

// PostgreSQL refuses to run as root.
const idOfNobody = (flag) => Number(execFileSync('id', [flag, 'nobody']));
const owner = process.getuid() === 0 ? { uid: idOfNobody('-u'), gid: idOfNobody('-g') } : undefined;
const options = { ...owner, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };

function handOver() {
  if (!owner) return;
  for (const name of ['.', ...fs.readdirSync(folder, { recursive: true })])
    fs.chownSync(path.join(folder, name), owner.uid, owner.gid);
}

// initdb is most of a start, so what it makes is kept for each build of PostgreSQL, and copied.
const build = hash('sha256', `${programs} ${fs.statSync(path.join(programs, 'initdb')).mtimeMs}`).slice(0, 12);
const template = path.join(os.homedir(), '.cache/corkboard', build);

function keepTemplate() {
  const draft = `${template}.${process.pid}`;
  try {
    fs.cpSync(data, draft, { recursive: true });
    fs.renameSync(draft, template);
  } catch {
    // Another start was first, or the home folder is read-only.
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

fs.mkdirSync(folder, { recursive: true });
if (fs.existsSync(template)) {
  fs.cpSync(template, data, { recursive: true });
  fs.chmodSync(data, 0o700);
  handOver();
} else {
  handOver();
  const settings = ['--username=corkboard', '--auth=trust', '--encoding=UTF8', '--wal-segsize=1', '--no-sync'];
  execFileSync(path.join(programs, 'initdb'), [...settings, data], options);
  keepTemplate();
}

const settings = ['-D', data, '-h', '127.0.0.1', '-p', port, '-k', '', '-F', '-c', 'shared_buffers=8MB'];
const server = spawn(path.join(programs, 'postgres'), settings, { ...options, stdio: 'inherit' });
server.on('exit', (code) => process.exit(code ?? 1));
// SIGINT is PostgreSQL's "fast" shutdown, which does not wait for clients to leave.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => server.kill('SIGINT'));
