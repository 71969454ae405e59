// An app for tests to verify: it serves the project's public/ folder, and has a route for each kind of behaviour.
import { hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';
import zlib from 'node:zlib';

// This app starts hundreds of times, and importing node:http would load all of fetch each time.
const http = process.getBuiltinModule('node:http');
const database = new DatabaseSync(process.env.DATABASE ?? ':memory:');
database.exec('pragma journal_mode = wal; create table notes (id integer primary key, text text, done_at text)');
const types = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
  '.json': 'application/json',
};
const hits = [];

const json = (value, status = 200, headers = {}) => ({
  status,
  headers: { 'content-type': 'application/json', ...headers },
  body: JSON.stringify(value),
});
const html = (body, status = 200, headers = {}) => ({
  status,
  headers: { 'content-type': types['.html'], ...headers },
  body,
});

const routes = {
  echo: ({ request, query, body }) =>
    json({
      method: request.method,
      url: request.url,
      query,
      headers: request.headers,
      body,
      json: parsed(body),
      form: parsed(body) ? undefined : Object.fromEntries(new URLSearchParams(body)),
    }),
  status: ({ query }) => html(`<title>Status</title><h1>Status ${query.code}</h1>`, Number(query.code)),
  redirect: ({ query }) => ({ status: 302, headers: { location: query.to } }),
  login: ({ query }) =>
    html('<h1>Signed in</h1>', 200, {
      'set-cookie': `sid=${query.as}; Path=/${query.weak ? '' : '; HttpOnly; SameSite=Lax'}`,
    }),
  logout: () => html('<h1>Signed out</h1>', 200, { 'set-cookie': 'sid=; Path=/; Max-Age=0' }),
  me: ({ request }) => html(`<h1>${/sid=([^;]+)/.exec(request.headers.cookie)?.[1] ?? 'nobody'}</h1>`),
  private: ({ request }) =>
    request.headers.cookie ? file('/private.html') : { status: 302, headers: { location: '/me' } },
  // Calls an outside service, and says how that went.
  async pay({ body, query }) {
    if (query.after) return setTimeout(() => routes.pay({ body, query: {} }), Number(query.after)) && json({}, 202);
    const answer = await fetch(`${process.env.PAYMENTS}/charges`, {
      method: 'POST',
      headers: { 'x-shop': 'tea' },
      body,
    });
    return json({ outside: answer.status, said: await answer.text() });
  },
  hits: ({ query }) => json(hits.filter((url) => url.startsWith(query.of)).length),
  zipped: () => ({ ...json(''), headers: { 'content-encoding': 'gzip' }, body: zlib.gzipSync('{"zipped":true}') }),
  big: () => html(`${'0123456789'.repeat(5_000_000)}the end`),
  binary: () => ({ headers: { 'content-type': 'image/png' }, body: Buffer.from([0x89, 0x50, 0, 0xff, 0xfe]) }),
  'export.csv': () => ({
    headers: { 'content-disposition': 'attachment; filename="notes.csv"' },
    body: 'id,text\n1,héllo\n',
  }),
  crash: () => process.exit(1),
  'crash-later': ({ response }) => void response.end('ok', () => setTimeout(process.exit, 5, 1)),
  'break-off': ({ response }) => void response.write('{', () => setTimeout(() => response.destroy(), 20)),
  async slow({ query }) {
    await sleep(Number(query.ms));
    return query.file ? file(query.file) : html('<h1>Slow</h1>', Number(query.code ?? 200));
  },
  // A record whose name has no digit, and is another each time.
  share() {
    const name = Array.from({ length: 12 }, () => 'abcdefghijklmnopqrstuvwxyz'[Math.floor(Math.random() * 26)]);
    return { status: 302, headers: { location: `/shared/${name.join('')}` } };
  },
  shared: () => file('/shared.html'),
  stream({ response }) {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const timer = setInterval(() => response.write('data: tick\n\n'), 100);
    response.on('close', () => clearInterval(timer));
  },
  log({ query }) {
    console.log(query.text);
    return html('Logged', Number(query.code ?? 200));
  },
  // Fails on the first start of the app only.
  flaky() {
    const seen = fs.existsSync('seen');
    fs.writeFileSync('seen', '');
    return html('Flaky', seen ? 200 : 500);
  },
  async notes({ query }) {
    const insert = () => database.prepare('insert into notes (text) values (?)').run(query.text);
    if (query.now) insert();
    if (query.later) setTimeout(insert, Number(query.later));
    return json({}, 201);
  },
  async mail({ body }) {
    const { default: nodemailer } = await import('nodemailer');
    const { transport, ...message } = JSON.parse(body);
    const mailer = nodemailer.createTransport({ host: '127.0.0.1', port: Number(process.env.SMTP_PORT), ...transport });
    const sent = mailer.sendMail({ from: 'App <app@example.test>', ...message });
    // With a transport of the test's, it only logs a mail that does not go out.
    await (transport ? sent.catch(console.error) : sent);
    return json({});
  },
};

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** `name.headers` beside a file holds its extra headers as JSON. */
function file(pathname) {
  const name = path.join('public', pathname === '/' ? 'index.html' : pathname);
  if (!fs.existsSync(name)) return html('<title>Not found</title><h1>Not found</h1>', pathname === '/' ? 200 : 404);
  const extra = fs.existsSync(`${name}.headers`) ? JSON.parse(fs.readFileSync(`${name}.headers`, 'utf8')) : {};
  return {
    headers: { 'content-type': types[path.extname(name)] ?? 'text/plain', ...extra },
    body: fs.readFileSync(name),
  };
}

const server = http.createServer(async (request, response) => {
  const { pathname, searchParams } = new URL(request.url, 'http://app');
  const body = Buffer.concat(await request.toArray()).toString();
  const route = routes[pathname.split('/')[1]];
  hits.push(request.url);
  const answer = route
    ? await route({ request, response, body, query: Object.fromEntries(searchParams) })
    : file(pathname);
  if (answer) response.writeHead(answer.status ?? 200, answer.headers).end(answer.body);
});
// Each socket gets two messages. A frame of under 126 bytes is a type, a length and the text.
server.on('upgrade', ({ headers }, socket) => {
  const accept = hash('sha1', `${headers['sec-websocket-key']}258EAFA5-E914-47DA-95CA-C5AB0DC85B11`, 'base64');
  socket.on('error', () => {});
  socket.write(
    `HTTP/1.1 101 Switching\r\nUpgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Accept: ${accept}\r\n\r\n`,
  );
  for (const text of ['hello', '{"order":7,"state":"paid"}'])
    socket.write(Buffer.from([0x81, text.length, ...Buffer.from(text)]));
});
server.listen(Number(process.env.PORT), process.env.HOST ?? '127.0.0.1', () =>
  console.log(`listening as ${process.pid}`),
);
