import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { listed, trackedExample, twiceSubscribed } from '../../support/issue-loop.js';
import { config, project } from '../../support/project.js';

function validate(folder, { title = 'It is broken', body, steps }, env, ...flags) {
  folder.write('issue-7.md', `${title}\n\n${body ?? listed(steps)}`);
  return folder.run(['validate', '--file', 'issue-7.md', '--json', ...flags], env);
}

describe('an issue that holds its steps', { concurrency: 2 }, () => {
  it('is confirmed with no model, and verify guards it from then on', async () => {
    const folder = trackedExample({ specs: undefined });
    const { code, json, stderr } = await validate(folder, twiceSubscribed, { FAULT: 'duplicate-subscriber' });
    assert.deepEqual([code, json.outcome, json.test], [0, 'bug-confirmed', 'qa/regressions/issue-7.spec.ts'], stderr);
    assert.deepEqual([json.symptom.actual, json.tried, json.usage.modelCalls], ['2', twiceSubscribed.steps, 0]);
    assert.match(folder.read(json.test), /@playwright\/test|\.\/fixtures/);
    for (const run of [1, 2, 3])
      assert.match(folder.read(`.proofgate/validation/issue-7/playwright-${run}.txt`), /1 failed/);
    assert.equal((await folder.run(['check-proof', '.proofgate/validation'])).code, 1);
    assert.equal((await folder.run(['verify'], { FAULT: 'duplicate-subscriber' })).code, 1);
    assert.equal((await folder.run(['verify'])).code, 0);
  });

  it('is intermittent if the runs disagree', async () => {
    const folder = project({
      'proofgate.yml': config({ commands: { count: 'echo x >> runs; wc -l < runs' } }),
    });
    const { json } = await validate(folder, { steps: ['Run "count"', 'Expect output contains "2"'] });
    assert.equal(json.outcome, 'needs-manual-test');
    assert.match(json.reason, /intermittent. The steps failed at .* at first, and run 1 of the test passed/);
    assert.equal(fs.existsSync(folder.at('qa')), false);
  });

  const forAPerson = {
    'an earlier step fails': [
      ['Send GET /api/stories', 'Expect status is 201', 'Send GET /health', 'Expect status is 200'],
      /did not get as far as the bug. They stopped at: Expect status is 201/,
    ],
    'the path is wrong': [
      ['Send GET /api/storys', 'Expect status is 200'],
      /answered 404, which the issue does not report/,
    ],
    'the error is another than the one reported': [
      ['Send GET /api/admin/subscribers', 'Expect status is 200'],
      /answered 401, and the issue reports 500/,
      { title: 'Error 500 from the list' },
    ],
    'the reported 500 does not come': [
      ['Send GET /api/stories', 'Expect status is 201'],
      /answered 200, and the issue reports 500/,
      { title: 'The stories answer 500' },
    ],
    'an expectation before the last fails, and is not what was reported': [
      ['Send GET /api/stories', 'Expect status is 201', 'Expect count of json `$.stories[*]` is 12'],
      /not the last expectation/,
    ],
    'an absence is misspelt': [
      ['Send GET /api/stories', 'Expect json `$.storys` does not exist'],
      /when the name is wrong/,
    ],
    'more is expected in prose': [
      [],
      /also expects "They are sorted"/,
      { body: '- Send GET /api/stories\n- Expect status is 200\n\n### Expected\n\n- They are sorted' },
    ],
    'a key is in no source file': [
      ['Send GET /api/stories', 'Expect json `$.articles[0].title` exists'],
      /not in the source, and no control run found it/,
    ],
    'a column is misspelt': [['Query `select 1 as one`', 'Expect column "two" is 1'], /could not be answered/],
    'an absence holds on a page that does not exist': [
      ['Send GET /api/storys', 'Expect status is under 500'],
      /answered 404, so the steps may never have reached/,
    ],
    'the steps expect the bug itself': [
      ['Send GET /api/stories', 'Expect status is 500'],
      /answered 500, which is no correct behaviour/,
      { fault: 'api-500' },
    ],
    'the steps end in no expectation': [['Send GET /api/stories'], /do not end in an expectation/],
    'a step is prose': [['Send GET /', 'Wait a while', 'Expect status is 500'], /This is prose.*With a model key/],
    'a step would run a shell': [['Run `touch owned`', 'Expect exit code is 1'], /may not run a shell command/],
    'a step would leave the app': [['Send GET http://other.invalid/', 'Expect status is 200'], /could not be run/],
    'the steps are hidden in a comment': [
      [],
      /has no steps/,
      { body: '<!--\n1. Send GET /\n2. Expect status is 500\n-->' },
    ],
  };
  for (const [name, [steps, reason, { fault = '', ...issue } = {}]] of Object.entries(forAPerson)) {
    it(`needs a person if ${name}`, async () => {
      const folder = trackedExample();
      const { code, json } = await validate(folder, { steps, ...issue }, { FAULT: fault });
      assert.deepEqual([code, json.outcome, json.test], [0, 'needs-manual-test', null], json.reason);
      assert.match(json.reason, reason);
      assert.deepEqual(
        ['qa/regressions', 'owned'].filter((name) => fs.existsSync(folder.at(name))),
        [],
      );
    });
  }
});

describe('bad usage', () => {
  it('says what to give', async () => {
    const folder = project({ 'empty.md': '\n' });
    const said = async (...flags) => {
      const { code, stderr } = await folder.run(['validate', ...flags], {
        GITHUB_REPOSITORY: '',
        GITHUB_TOKEN: '',
        GH_TOKEN: '',
      });
      assert.equal(code, 2, stderr);
      return stderr;
    };
    assert.match(await said(), /Name the issue, with --issue N or --file issue.md/);
    assert.match(await said('--file', 'empty.md'), /empty.md: .*The issue is empty/);
    assert.match(await said('--issue', '3'), /Give --repo owner\/name/);
    assert.match(await said('--issue', '3', '--repo', 'acme/shop'), /Set GITHUB_TOKEN/);
  });
});
