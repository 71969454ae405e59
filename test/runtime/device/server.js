import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { project, until } from '../../support/project.js';

export const packages = path.join(import.meta.dirname, 'tools/node_modules');

export async function freePort() {
  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** A real Appium server on loopback, with Appium's fake driver. */
export async function startAppium() {
  // Appium takes its drivers from the package.json in its home, and writes a list of them there.
  const home = project({ 'package.json': fs.readFileSync(path.join(packages, '../package.json')) });
  fs.mkdirSync(home.at('node_modules/@appium'), { recursive: true });
  for (const name of ['appium', '@appium/fake-driver'])
    fs.symlinkSync(path.join(packages, name), home.at(`node_modules/${name}`));
  const port = await freePort();
  const flags = ['--address', '127.0.0.1', '--port', String(port), '--log-no-colors'];
  const child = spawn(process.execPath, [path.join(packages, 'appium/index.js'), ...flags], {
    cwd: home.root,

    env: { ...process.env, APPIUM_HOME: home.root },
  });
  const server = { url: `http://127.0.0.1:${port}`, log: '', stop: () => child.kill() };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => {
      server.log += text;
    });
  await until(() => server.log.includes('listener started') || child.exitCode !== null, 'Appium');
  if (child.exitCode !== null) throw new Error(server.log);
  return server;
}
