import fs from 'node:fs';
import pg from 'pg';
import { hashPassword } from './passwords.js';

// A due date is a day. As a Date it would move with the time zone.
pg.types.setTypeParser(pg.types.builtins.DATE, (day) => day);

const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 4 });
pool.on('error', (error) => console.error(`database: ${error.message}`));

export async function query(sql, ...values) {
  return (await pool.query(sql, values)).rows;
}

/** Gives an empty database its tables, three people and five tasks. */
export async function migrate() {
  const [{ tasks }] = await query("select to_regclass('tasks') as tasks");
  if (tasks) return;
  await query(fs.readFileSync(new URL('../database/schema.sql', import.meta.url), 'utf8'));
  for (const [name, role] of Object.entries({ Ada: 'admin', Ben: 'member', Vera: 'viewer' })) {
    const id = name.toLowerCase();
    const person = [id, name, `${id}@corkboard.test`, role, hashPassword('throwaway-password')];
    await query('insert into people values ($1, $2, $3, $4, $5)', ...person);
  }
  await query(`insert into tasks (title, status, due, assignee, author) values
    ('Order the paint', 'todo', '2031-01-15', 'ben', 'ada'),
    ('Sweep the yard', 'todo', null, null, 'ben'),
    ('Hang the sign', 'doing', '2031-02-01', 'ada', 'ada'),
    ('Collect the keys', 'done', '2030-12-09', 'ben', 'ada'),
    ('Sign the lease', 'done', '2030-11-20', 'ada', 'ada')`);
}
