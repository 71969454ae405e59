import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { test } from 'node:test';
import { MailStore } from '../../src/runtime/mail/mail-store.ts';
import { matchesPath } from '../../src/spec/change/contract.ts';
import { describeScenarios, project, repository, spec } from '../support/project.js';

const app = { start: `"${process.execPath}" "${path.join(import.meta.dirname, 'flooding-app.js')}"` };
const rows = (count, columns) =>
  `Query \`with recursive n(i) as (select 1 union all select i + 1 from n limit ${count}) select ${columns} from n\` within 60s`;
const blocked = (says, ...steps) => ({ verdict: 'blocked', says, steps });

describeScenarios(
  'more than a limit allows',
  { files: { 'app.db': '' }, settings: { app, database: 'sqlite:app.db', 'quiet-period': '1ms' } },
  {
    'an endless body shows what it starts with, and is no JSON': blocked(
      /json.* could not be checked: only the first 64 MiB was read/,
      'Send GET /endless within 60s',
      'Expect body contains "ok"',
      'Expect json `$.ok` is true',
    ),
    'an answer that never ends was not quick': blocked(
      /response time.* could not be checked: it did not finish/,
      'Send GET /unfinished within 1s',
      'Expect response time is over 500ms',
      'Expect response time is under 60s',
    ),
    'a million rows are counted': [rows(1_000_000, 'i'), 'Expect row count is at least 1000000'],
    'a row that is too large is counted, and not read': blocked(
      /The first row is over 64 MiB/,

      rows(1, 'zeroblob(68000000) as picture'),
      'Expect row count is at least 1',
      'Expect column "picture" does not exist',
    ),
    'a mail that is too large still came': blocked(
      /A mail to .* came, and cannot be read: it is over 64 MiB/,
      'Send GET /mail?to=${email}&mails=1&mebibytes=65 within 60s',
      'Expect no email to "${email}"',
    ),
    'the last of many mails is found': [
      'Send GET /mail?to=${email}&mails=300&mebibytes=0 within 60s',
      'Wait for email to "${email}" with subject "Number 300."',
      'Expect email text contains "end"',
    ],
    'a pattern has one limit for all its values': blocked(
      /took over 2.5s/,
      'Send GET /',
      'Expect json `$[*]` matches `^(a+)+$`',
    ),
    'a pattern in a JSONPath has a limit': blocked(
      /took over 2.1s/,
      'Send GET /',
      'Expect json `$[?match(@, "(a+)+")]` does not exist',
    ),
  },
);

test('a flood of mail pushes out the oldest, which then cannot be read', async () => {
  const store = new MailStore();
  const small = (subject) => store.keep(Buffer.from(`Subject: ${subject}\r\n\r\n`), ['a@app.test']);
  const flood = (times, raw = Buffer.alloc(64 * 1024 * 1024 - 100)) =>
    Array.from({ length: times }, () => store.keep(raw, []));
  const first = small('First');
  flood(4);
  assert.equal((await first()).observation.subject, 'First');
  flood(1);
  await assert.rejects(first, /A mail to a@app.test came, and cannot be read: over 256 MiB of mail came after it/);
  assert.equal((await small('Last')()).observation.subject, 'Last');
});

test('the kept start of a long text does not hold the rest in memory', () => {
  const script = `import { excerpt } from './src/core/text/wording.ts';
    const kept = Array.from({ length: 40 }, (_, at) => excerpt(String(at % 10).repeat(8_000_000), 100));
    console.log(kept.length);`;
  const options = ['--max-old-space-size=100', '--input-type=module', '--eval', script];
  assert.equal(execFileSync(process.execPath, options, { cwd: repository, encoding: 'utf8' }), '40\n');
});

test('a glob that backtracks is given up', () => {
  assert.throws(() => matchesPath('a'.repeat(200), `${'*a'.repeat(20)}b`), /took over 2s/);
});

test('a run that is out of time is blocked, with the evidence so far', async () => {
  const folder = project({
    'proofgate.yml': 'run-timeout: 3s\n',
    'spec.md': spec({
      Quick: ['Run `echo done`', 'Expect output is "done"'],
      Endless: ['Run `sleep 600` within 10m', 'Expect exit code is 0'],
      Unreached: ['Run `echo done`', 'Expect output is "done"'],
    }),
  });
  const { json } = await folder.verify();
  assert.deepEqual(
    [json.verdict, ...json.scenarios.map(({ verdict }) => verdict)],
    ['blocked', 'pass', 'blocked', 'blocked'],
  );
  for (const { blockedBy } of json.scenarios.slice(1))
    assert.match(blockedBy.reason, /^proofgate.yml:1:1: The run was stopped after 3s, which is its "run-timeout"/);
  assert.match(folder.read('out/spec/static/VS-1.txt'), /done/);
  assert.match((await folder.run(['check-proof', 'out'])).stdout, /intact/);
});
