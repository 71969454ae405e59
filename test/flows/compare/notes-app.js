// A small API with accounts, rows and mail. `quirks.json` in the folder that it starts in says how a commit differs.
import { randomUUID, scryptSync } from 'node:crypto';
import fs from 'node:fs';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout as sleep } from 'node:timers/promises';

const http = process.getBuiltinModule('node:http');
const quirks = JSON.parse(fs.readFileSync('quirks.json', 'utf8'));
const has = (quirk) => quirks.includes(quirk);
if (has('no start')) throw new Error('This commit does not start');

const database = new DatabaseSync(process.env.DATABASE);
database.exec(`pragma journal_mode = wal;
  create table if not exists users (email text primary key, password text, session text);
  create table if not exists notes (id integer primary key, owner text, text text, stars integer)`);
const sql = (text, ...values) => database.prepare(text).all(...values);

async function mail(to, subject) {
  const { default: nodemailer } = await import('nodemailer');
  const transport = nodemailer.createTransport({ host: '127.0.0.1', port: Number(process.env.SMTP_PORT) });
  await transport.sendMail({ from: 'notes@example.test', to, subject, text: `Sent at ${new Date().toISOString()}` });
}

function shown({ id, text, stars }) {
  return {
    id,
    text,
    stars: has('stars as text') ? String(stars) : stars,
    ...(!has('no author') && { author: 'someone' }),
    ...(has('new field') && { colour: 'yellow' }),
    requestId: randomUUID(),
    readAt: new Date().toISOString(),
    luck: Math.random(),
  };
}

const wishes = [];

const routes = {
  'GET /': () => [200, { about: has('reworded') ? 'Short notes' : 'Notes' }],
  async 'POST /users'({ body: { email, password } }) {
    const session = randomUUID();
    const stored = has('plain password') ? password : scryptSync(password, 'salt', 16, { N: 2 }).toString('hex');
    sql('insert or replace into users values (?, ?, ?)', email, stored, session);
    const times = has('no mail') ? 0 : has('mail twice') ? 2 : 1;
    for (let sent = 0; sent < times; sent++) await mail(email, 'Welcome');
    return [201, { email }, { 'set-cookie': `sid=${session}; Path=/${has('readable cookie') ? '' : '; HttpOnly'}` }];
  },
  'POST /notes'({ user, body: { text, stars } }) {
    if (!user) return [401, { error: 'Sign in' }];
    if (stars < 0 && !has('negative stars')) return [422, { error: 'Stars start at 0' }];
    const insert = () => sql('insert into notes values (null, ?, ?, ?) returning *', user.email, text, stars)[0];
    if (has('stored twice')) insert();
    return [201, shown(insert())];
  },
  'GET /notes/:id'({ user, id }) {
    const [note] = sql('select * from notes where id = ?', id);
    if (!user) return [401, { error: 'Sign in' }];
    return note && (note.owner === user.email || has('any note')) ? [200, shown(note)] : [404, { error: 'No note' }];
  },
  'DELETE /notes/:id'({ user, id }) {
    if (!user) return [401, { error: 'Sign in' }];
    const gone = sql(
      'delete from notes where id = ? and (owner = ? or ?) returning id',
      id,
      user.email,
      +has('any delete'),
    );
    return gone.length > 0 ? [200, { deleted: true }] : [404, { error: 'No note' }];
  },
  'POST /wishes'({ body: { text } }) {
    wishes.push(text);
    return [201, {}];
  },
  'GET /wishes': () => [200, has('private wishes') ? [] : wishes],
  'GET /wishes?q=tea': () => [200, has('wider search') ? wishes : []],
  async 'GET /stats'() {
    if (has('slow stats')) await sleep(900);
    if (has('stats fail once') && !fs.existsSync(process.env.ONCE))
      return [500, fs.writeFileSync(process.env.ONCE, '')];
    return has('stats crash') ? [500, { error: 'Oops' }] : [200, { kinds: 1 }];
  },
};

const server = http.createServer(async (request, response) => {
  const [, id] = /\/(\d+)$/.exec(request.url) ?? [];
  const [user] = sql('select * from users where session = ?', /sid=([\w-]+)/.exec(request.headers.cookie)?.[1] ?? '');
  const body = JSON.parse(Buffer.concat(await request.toArray()).toString() || '{}');
  const route = routes[`${request.method} ${request.url.replace(/\d+$/, ':id')}`] ?? (() => [404, {}]);
  const [status, answer = {}, headers] = await route({ user, id, body });
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(answer));
});
server.listen(Number(process.env.PORT), '127.0.0.1');
