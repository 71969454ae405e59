import { fault } from './faults.js';
import { database } from './subscribers.js';

database.exec('create table if not exists replies (id integer primary key, name text not null, text text not null)');

export function problemWithReply({ name, text }) {
  if (!name || !text) return 'Give your name and a few words.';
  return name.length > 100 || text.length > 1000 ? 'That is too long for a postcard.' : undefined;
}

/** Gives its id. The same words from the same reader are the same reply, however often the button is pressed. */
export function keepReply({ name, text }) {
  const [by, words] = [name, text].map((value) =>
    fault('lost-emoji') ? value.replace(/[^\0-\uffff]/gu, '??') : value,
  );
  const known = database.prepare('select id from replies where name = ? and text = ?').get(by, words);
  if (known && !fault('double-submit')) return known.id;
  return database.prepare('insert into replies (name, text) values (?, ?) returning id').get(by, words).id;
}

export function replyWith(id) {
  return database.prepare('select name, text from replies where id = ?').get(id);
}
