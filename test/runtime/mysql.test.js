import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { marks } from '../../src/core/discovery.ts';
import { garbledInStore } from '../../src/judge/exploration.ts';
import { originRefusal } from '../../src/steps/origin.ts';
import { parseStep } from '../../src/steps/parse.ts';
import { describeScenarios, project, spec } from '../support/project.js';
import { startMysql } from '../support/servers.js';

const hostile = "x\\'; drop table orders; -- ?";
const blocked = (query, says) => ({ steps: [query], verdict: 'blocked', says });

const garbled = `${marks.start}Ã${marks.end}`;

let server;
before(async () => {
  server = await startMysql(`
    create table orders (id bigint, note text, paid boolean, gift bit(1), total decimal(8, 2), placed_at timestamp default now());
    insert into orders (id, note, paid, gift, total) values (9007199254740993, 'x\\\\''; drop table orders; -- ?', true, 1, 19.90);
    create table \`order\` (\`key\` text character set latin1);
    insert into \`order\` values ('${garbled}'), ('${marks.start}a')`);
});
after(() => server?.stop());

describeScenarios(
  'MySQL',
  { settings: () => ({ database: server.url, vars: { hostile }, 'quiet-period': '20ms' }) },
  {
    'values are bound, and columns compare by meaning': [
      'Query `select * from orders where note = ${hostile} and placed_at > ${now-1h}`',
      'Expect row count is 1',
      'Expect column "id" is "9007199254740993"',
      'Expect column "paid" is true',

      'Expect column "gift" is 1',
      'Expect column "total" is 19.9',
      'Expect column "placed_at" is at least ${now-1h}',
    ],
    'strings, names and comments are read as MySQL reads them': [
      "Query `` select 'it\\'s; ${hostile}' as `a;'b`, 1--1 as two # ; ${hostile} ``",
      'Expect column "a;\'b" is "it\'s; ${hostile}"',
      'Expect column "two" is 2',
    ],
    'a saved 0 is not equal to every word': [
      'Query `select 0 as n`',
      'Save column "n" as n',
      'Query `select id from orders where note = ${n}`',
      'Expect row count is 0',
    ],
    'all rows are counted': [
      'Query `with recursive n(i) as (select 1 union all select i + 1 from n where i < 500) select i from n`',
      'Expect row count is 500',
    ],
    "discovery's query finds a garbled value, and no other": [
      garbledInStore('order', 'key', garbled, 'mysql').closing[0],
      'Expect row count is 1',
    ],
    'a wrong table fails': { steps: ['Query `select * from nothing_here`'], says: /nothing_here' doesn't exist/ },
    'a syntax error blocks': blocked('Query `select from`', /MySQL refused the query/),
    'the session is read-only': blocked('Query `select id from orders for update`', /READ ONLY/),
    'a second statement is refused': blocked("Query `select 'a\\''; delete from orders`", /one statement/),
    'no file is written': blocked("Query `select 1 into /**/ outfile 'written'`", /writes no file/),
    'a comment that would run is refused': blocked("Query `select 1 /*! into outfile 'written' */`", /takes no/),
    'a slow query is stopped': blocked('Query `select sleep(60)` within 100ms', /did not finish/),
  },
);

it('blocks when the database is not there', async () => {
  const files = { 'spec.md': spec({ a: ['Query `select 1`', 'Expect row count is 1'] }) };
  const verify = (database) => project({ ...files, 'proofgate.yml': `database: ${database}` }).verify();
  for (const { code, json, stdout } of await Promise.all(
    [`${server.url}_gone`, 'mysql://root:Hunter-22@127.0.0.1:1/shop'].map(verify),
  )) {
    assert.equal(code, 3);
    assert.match(json.scenarios[0].blockedBy.reason, /cannot be reached: \S/);
    assert.doesNotMatch(stdout, /Hunter-22/);
  }
});

it('keeps a step from outside the repository away from files', () => {
  const text = "Query `select LOAD_FILE('notes.txt')`";
  const refusal = (origin) => originRefusal(parseStep({ text, file: 'a.md', line: 1, column: 1, origin }), () => false);
  assert.match(refusal('issue'), /may not use the database to read files/);
  assert.equal(refusal('repository'), undefined);
});
