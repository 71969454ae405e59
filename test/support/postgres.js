import { execFile, execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

/** A real, empty PostgreSQL server on loopback that asks for a password. `query` resolves with the rows. */
export async function startPostgres() {
  const programs = programFolder();
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-postgres-'));
  const data = path.join(folder, 'data');
  const password = randomBytes(12).toString('hex');
  const owner = serverOwner();
  const options = { ...owner, cwd: folder, env: { PATH: process.env.PATH, LC_ALL: 'C' } };
  let server;

  async function stop() {
    if (server && server.exitCode === null && server.signalCode === null) {
      // PostgreSQL's "fast" shutdown, which does not wait for clients to leave.
      server.kill('SIGINT');
      await once(server, 'exit');
    }
    fs.rmSync(folder, { recursive: true, force: true });
  }

  try {
    fs.writeFileSync(path.join(folder, 'password'), password);
    if (owner) for (const file of [folder, path.join(folder, 'password')]) fs.chownSync(file, owner.uid, owner.gid);
    const settings = ['--username=proofgate', '--pwfile=password', '--auth=scram-sha-256', '--encoding=UTF8'];
    await promisify(execFile)(path.join(programs, 'initdb'), [...settings, '--no-sync', data], options);

    const port = await freePort();
    const listen = ['-h', '127.0.0.1', '-p', String(port), '-k', ''];
    server = spawn(path.join(programs, 'postgres'), ['-D', data, '-F', ...listen], options);
    await ready(server);
    const url = `postgres://proofgate:${password}@127.0.0.1:${port}/postgres`;
    return { url, query: (sql) => query(url, sql), stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function query(url, sql) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    // Several statements give a result each.
    return [await client.query(sql)].flat().at(-1).rows;
  } finally {
    await client.end();
  }
}

function programFolder() {
  const candidates = [...fs.globSync('/usr/lib/postgresql/*/bin'), ...process.env.PATH.split(path.delimiter)];
  const folder = candidates.find((candidate) => fs.existsSync(path.join(candidate, 'initdb')));
  if (!folder) throw new Error('PostgreSQL is not installed. scripts/test installs it.');
  return folder;
}

/** PostgreSQL refuses to run as root. */
function serverOwner() {
  if (process.getuid() !== 0) return undefined;
  const id = (flag) => Number(execFileSync('id', [flag, 'nobody'], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

async function freePort() {
  const listener = net.createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

function ready(server) {
  return new Promise((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (chunk) => {
      log += chunk;
      if (log.includes('ready to accept connections')) resolve();
    });
    server.once('error', reject);
    server.once('exit', () => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });
}
