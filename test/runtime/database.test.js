import { after } from 'node:test';
import { startPostgres } from '../support/postgres.js';
import { describeScenarios } from '../support/project.js';

const hostile = "x'; drop table notes; -- $1";
const mine = 'Query `select text, done_at from notes where text = ${unique}`';

describeScenarios(
  'SQLite',
  { settings: { vars: { hostile } } },
  {
    'a value is bound, also inside a string': [
      'Send POST /notes?now=1&text=${hostile}',
      'Query `select text from notes where text = ${hostile}`',
      'Expect column "text" is "${hostile}"',
      "Query `select count(*) as n from notes where text like '%${hostile}%'`",
      'Expect column "n" is 1',
    ],
    'a query is run again until it holds': ['Send POST /notes?later=700&text=${unique}', mine, 'Expect row count is 1'],
    'a second row that comes late is seen': {
      steps: ['Send POST /notes?now=1&later=200&text=${unique}', mine, 'Expect row count is 1 within 1s'],
      says: /^2$/,
    },
    'a row that comes late is not an absence': {
      steps: ['Send POST /notes?later=200&text=${unique}', mine, 'Expect row count is 0 within 1s'],
    },
    '"for" holds throughout': {
      steps: ['Send POST /notes?later=1200&text=${unique}', mine, 'Expect row count is 0 for 5s'],
    },
    'NULL is null, and does not exist': [
      'Send POST /notes?now=1&text=${unique}',
      mine,
      'Expect column "done_at" is null',
      'Expect column "done_at" does not exist',
    ],
    'no row fails "is not"': { steps: [mine, 'Expect column "text" is not "x" within 100ms'], says: /no row/ },
    'times compare as times': [
      "Query `select datetime('now') as at`",
      'Expect column "at" is at least ${now-1h}',
      'Expect column "at" is under ${now+1h}',
    ],
    'all rows are counted': [
      'Query `with recursive n(i) as (select 1 union all select i + 1 from n where i < 5000) select i from n`',
      'Expect row count is 5000',
    ],
    'a write is refused': { steps: ['Query `delete from notes`'], verdict: 'blocked', says: /read-only/ },
    'a write inside WITH is refused': {
      steps: ['Query `with a as (select 1) delete from notes`'],
      verdict: 'blocked',
      says: /readonly/,
    },
    'a second statement is refused': {
      steps: ['Query `select 1; delete from notes`'],
      verdict: 'blocked',
      says: /one statement/,
    },
    'a wrong table is named': { steps: ['Query `select * from nothing_here`'], says: /no such table: nothing_here/ },
    'an endless query is stopped': {
      steps: [
        'Query `with recursive n(i) as (select 1 union all select i from n) select count(*) from n` within 100ms',
        'Expect row count is 1',
      ],
      verdict: 'blocked',
      says: /did not finish/,
    },
  },
);

let postgres;
after(() => postgres?.stop());

async function withPostgres() {
  postgres = await startPostgres();
  await postgres.query(`create table orders (id bigserial, note text, paid boolean, total numeric(8, 2), extra jsonb, placed_at timestamptz default now());
    insert into orders (note, paid, total, extra) values ($$${hostile}$$, true, 19.90, '{"gift": true}')`);
  return { database: postgres.url, vars: { hostile } };
}

describeScenarios(
  'PostgreSQL',
  { settings: withPostgres },
  {
    'values are bound, and columns compare by meaning': [
      'Query `select * from orders where note = ${hostile}`',
      'Expect row count is 1',
      'Expect column "id" is 1',
      'Expect column "paid" is true',

      'Expect column "total" is 19.9',
      'Expect column "extra" is `{"gift": true}`',
      'Expect column "placed_at" is at least ${now-1h}',

      'Save column "id" as id',
      'Query `select id::text from orders where id = ${id}`',
      'Expect column "id" is "1"',
    ],
    'a wrong value fails': {
      steps: ['Query `select paid from orders`', 'Expect column "paid" is false within 100ms'],
      says: /^true$/,
    },
    'a write inside WITH is refused': {
      steps: ['Query `with gone as (delete from orders returning id) select * from gone`'],
      verdict: 'blocked',
      says: /read-only transaction/,
    },
    'the transaction cannot be ended': {
      steps: ['Query `select 1; commit; delete from orders`'],
      verdict: 'blocked',
      says: /one statement/,
    },
    'nothing was written': ['Query `select id from orders`', 'Expect row count is 1'],
  },
);
