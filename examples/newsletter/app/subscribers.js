import { randomBytes } from 'node:crypto';
import { DatabaseSync } from 'node:sqlite';
import { fault } from './faults.js';
import { databaseFile } from './settings.js';

export const database = new DatabaseSync(databaseFile, { timeout: 5000 });
database.exec(`
  pragma journal_mode = wal;
  create table if not exists subscribers (
    id integer primary key,
    email text not null collate nocase,
    status text not null default 'pending',
    token text unique,
    session text unique,
    created_at text not null default current_timestamp
  )`);

const newToken = () => randomBytes(24).toString('hex');

/** The subscriber with this address, stored as pending if there was none. */
export function enrol(email) {
  const known = database.prepare('select * from subscribers where email = ?').get(email);
  if (known && !fault('duplicate-subscriber')) return known;
  if (fault('no-row')) return { email, status: 'pending', token: newToken() };
  return database.prepare('insert into subscribers (email, token) values (?, ?) returning *').get(email, newToken());
}

/** Spends the token. Gives a session id, or nothing if the token is unknown or spent. */
export function confirm(token) {
  return database
    .prepare("update subscribers set status = 'confirmed', token = null, session = ? where token = ? returning session")
    .get(newToken(), token)?.session;
}

export function subscriberWith(session) {
  return database.prepare('select email from subscribers where session = ?').get(session);
}

export function allSubscribers() {
  return database.prepare('select email, status from subscribers order by id').all();
}
