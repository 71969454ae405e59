import fs from 'node:fs';
import http from 'node:http';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { DatabaseSync } from 'node:sqlite';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { firstStatus } from './status.js';

const database = new DatabaseSync(process.env.DATABASE, { timeout: 5000 });
database.exec('create table members (email text, status text)');

async function sendWelcome(to) {
  const message = `From: club@example.test\r\nTo: ${to}\r\nSubject: Welcome\r\n\r\nWelcome to the club.\r\n.`;
  const commands = ['HELO club', 'MAIL FROM:<club@example.test>', `RCPT TO:<${to}>`, 'DATA', message, 'QUIT'];
  const socket = net.connect(process.env.SMTP_PORT, '127.0.0.1');
  for await (const _reply of createInterface({ input: socket })) {
    if (commands.length) socket.write(`${commands.shift()}\r\n`);
  }
}

function sendPage(response, name, headers = {}) {
  response.writeHead(200, { 'content-type': 'text/html; charset=utf-8', ...headers });
  response.end(fs.readFileSync(`pages/${name}.html`));
}

const routes = {
  'GET /': (_request, response) => sendPage(response, 'join'),
  'GET /news': (_request, response) => sendPage(response, 'news', { 'set-cookie': 'session=guest' }),
  'GET /events': (_request, response) => sendPage(response, 'events'),
  'GET /api/weather': (_request, response) => response.writeHead(500).end(),
  'GET /api/health': (_request, response) => response.setHeader('content-type', 'application/json').end('{"ok":true}'),
  'GET /api/report': async (_request, response) => response.end(await sleep(200, 'Ready')),
  'POST /join': async (request, response) => {
    const email = new URLSearchParams(await text(request)).get('email');
    database.prepare('insert into members values (?, ?)').run(email, firstStatus);
    await sendWelcome(email);
    sendPage(response, 'thanks');
  },
};

http
  .createServer((request, response) => {
    const route = routes[`${request.method} ${request.url}`];
    if (route) route(request, response);
    else response.writeHead(404).end();
  })
  .listen(process.env.PORT, '127.0.0.1');
