import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { promisify } from 'node:util';
import mysql from 'mysql2/promise';
import { freePort } from '../../src/app/ports.ts';
import { until } from './project.js';

/** Runs a server until it prints `ready`. What it keeps in `folder` is thrown away, so it is simply killed. */
async function serve(program, args, ready, folder) {
  const child = spawn(program, args, { cwd: folder, env: { PATH: process.env.PATH } });
  const closed = once(child, 'close').catch((error) => (log += `${error.message}. scripts/test installs it.`));
  let log = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (log += chunk));
  const stop = async () => {
    child.kill('SIGKILL');
    await closed;
    fs.rmSync(folder, { recursive: true, force: true });
  };
  await until(() => ready.test(log) || child.exitCode !== null, program).finally(() => ready.test(log) || stop());
  if (!ready.test(log)) throw new Error(`${program} did not start:\n${log}`);
  return { pid: child.pid, stop };
}

const newFolder = (name) => fs.mkdtempSync(path.join(os.tmpdir(), `proofgate-${name}-`));

/** A real Mailpit on loopback. */
export async function startMailpit() {
  const [port, smtpPort, folder] = [await freePort(), await freePort(), newFolder('mailpit')];
  const args = ['-l', `127.0.0.1:${port}`, '-s', `127.0.0.1:${smtpPort}`, '-d', 'mail.db', '--disable-version-check'];
  const server = await serve('mailpit', [...args, '--smtp-disable-rdns'], /accessible via/, folder);
  return { ...server, url: `http://127.0.0.1:${port}`, smtpPort };
}

/** A real MariaDB or MySQL on loopback, with a database `shop` that `sql` has filled, and an all-powerful user. */
export async function startMysql(sql) {
  const folders = [...process.env.PATH.split(path.delimiter), '/usr/sbin'];
  const candidates = folders.flatMap((bin) => ['mariadbd', 'mysqld'].map((name) => path.join(bin, name)));
  const program = candidates.find((file) => fs.existsSync(file)) ?? 'mariadbd';
  const [port, folder] = [await freePort(), newFolder('mysql')];
  const common = ['--no-defaults', `--datadir=${folder}`, `--user=${os.userInfo().username}`];
  const listen = ['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${folder}/socket`];
  // With no accounts MariaDB needs no system tables, which take seconds to make.
  const isMaria = program.endsWith('mariadbd');
  if (!isMaria) await promisify(execFile)(program, [...common, '--initialize-insecure']);
  const own = isMaria ? ['--skip-grant-tables', '--innodb-log-file-size=4M'] : ['--mysqlx=OFF'];
  const server = await serve(program, [...common, ...listen, ...own], /ready for connections/, folder);
  const address = `mysql://root@127.0.0.1:${port}`;
  try {
    const connection = await mysql.createConnection({ uri: address, multipleStatements: true });
    await connection
      .query(`create database shop character set utf8mb4; use shop; ${sql}`)
      .finally(() => connection.end());
    return { ...server, url: `${address}/shop` };
  } catch (error) {
    await server.stop();
    throw error;
  }
}
