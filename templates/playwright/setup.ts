// Runs once the app is up: takes the app's mail, whether or not a test reads it, and resets and seeds the app.
import fs from 'node:fs';
import net from 'node:net';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import type { FullConfig } from '@playwright/test';
import { execute } from './commands.js';
import { settings } from './settings.js';

export default async function setUp({ rootDir }: FullConfig): Promise<() => void> {
  const { env } = process;
  env.QA_ROOT ??= path.resolve(rootDir, settings.root);
  const stopInbox = settings.inbox && env.QA_SMTP_PORT ? await startInbox(Number(env.QA_SMTP_PORT)) : () => {};
  for (const name of ['reset', 'seed'] as const) {
    const command = settings[name];
    if (!command || env.BASE_URL) continue;
    const { exitCode, output } = await execute(command);
    if (exitCode !== 0) throw new Error(`The ${name} command failed:\n${output}`);
  }
  return stopInbox;
}

/** An SMTP server on loopback that accepts any mail and any login. Workers read the mail from its folder. */
async function startInbox(port: number): Promise<() => void> {
  const folder = fs.mkdtempSync(path.join(process.env.PWTEST_CACHE_DIR ?? os.tmpdir(), 'inbox-'));
  process.env.QA_INBOX = folder;
  let count = 0;
  const keep = (to: string[], raw: string) => {
    fs.writeFileSync(path.join(folder, 'part'), JSON.stringify({ to, raw }));
    fs.renameSync(path.join(folder, 'part'), path.join(folder, `${count++}.json`));
  };
  const listen = (host: string) =>
    new Promise((resolve, reject) => {
      const server = net.createServer((socket) => converse(socket.unref(), keep));
      server.on('error', reject).listen(port, host, () => resolve(server.unref()));
    });
  await listen('127.0.0.1');
  // An app that sends to "localhost" may try this family alone. Not every machine has it.
  await listen('::1').catch(() => {});
  return () => fs.rmSync(folder, { recursive: true, force: true });
}

function converse(socket: net.Socket, keep: (to: string[], raw: string) => void): void {
  let to: string[] = [];
  let data: string[] | undefined;
  let prompts: string[] = [];
  const answer = (line: string): string | undefined => {
    if (data && line !== '.') return void data.push(line.replace(/^\./, ''));
    if (data) {
      keep(to, data.join('\n'));
      data = undefined;
      return '250 OK';
    }
    if (prompts.length) return prompts.shift();
    const [verb, method, given] = line.toUpperCase().split(' ');
    if (verb === 'EHLO') return '250-localhost\r\n250-8BITMIME\r\n250-SMTPUTF8\r\n250 AUTH PLAIN LOGIN';
    if (verb === 'AUTH') {
      const asked = method === 'LOGIN' ? ['334 VXNlcm5hbWU6', '334 UGFzc3dvcmQ6'] : ['334 '];
      prompts = [...asked.slice(given ? 1 : 0), '235 OK'];
      return prompts.shift();
    }
    if (verb === 'MAIL') to = [];
    if (verb === 'RCPT')
      to.push(
        Buffer.from(/<(.*?)>/.exec(line)?.[1] ?? '', 'latin1')
          .toString()
          .toLowerCase(),
      );
    if (verb === 'DATA') data = [];
    if (verb === 'QUIT') return void socket.end('221 Bye\r\n');
    return verb === 'DATA' ? '354 Go on' : verb === 'STARTTLS' ? '502 Not here' : '250 OK';
  };
  socket.setEncoding('latin1').write('220 localhost ESMTP\r\n');
  const lines = readline.createInterface({ input: socket, crlfDelay: Infinity }).on('error', () => {});
  lines.on('line', (line) => {
    const reply = answer(line);
    if (reply) socket.write(`${reply}\r\n`);
  });
  socket.on('error', () => {});
}
