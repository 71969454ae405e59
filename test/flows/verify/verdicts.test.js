import assert from 'node:assert/strict';
import { describe, it } from 'node:test';
import { config, project, spec } from '../../support/project.js';

const holds = ['Send GET /me', 'Expect status is 200'];
const fails = ['Send GET /me', 'Expect status is 201'];
const requirements = '## Requirements\n\n- REQ-001: One\n- REQ-002: Two\n';
const verify = (scenarios, { preamble, settings, args, files } = {}) =>
  project({ 'proofgate.yml': config(settings), 'spec.md': spec(scenarios, preamble), ...files }).verify(args);
const statuses = ({ coverage }) => coverage.map(({ status }) => status);

describe('what never exits 0', () => {
  const cases = {
    'no scenarios': [{}, { preamble: requirements }, /no scenarios/],
    'a scenario with no expectation': [{ a: holds, b: ['Send GET /me'] }, {}, /No expectation ran/],
    'a line of prose': [{ a: [...holds, 'The page looks right'] }, {}, /prose/],
    'a paragraph of prose after the steps': [
      { a: [...holds, 'Expect status is 200\n\n**Expected:** it is fast'] },
      {},
      /prose/,
    ],
    'a requirement that nothing covers': [
      { a: ['Covers: REQ-001', ...holds] },
      { preamble: requirements },
      /No scenario covers it/,
    ],
    'a requirement that no expectation speaks for': [
      { a: ['Covers: REQ-001, REQ-002', holds[0], `${holds[1]} (REQ-001)`] },
      { preamble: requirements },
      /did not prove it/,
    ],
    'a browser that is not there': [
      { a: ['Open /me', 'Expect status is 200'] },
      { settings: { browser: { path: '/no/browser' } } },
      /proofgate.yml:\d+:\d+: There is no browser at/,
    ],
    'a browser that will not start': [
      { a: ['Open /me', 'Expect status is 200'] },
      { settings: { browser: { path: '/bin/false' } } },
      /would not start/,
    ],
    'only a manual step': [{ a: ['Manual: look at it'] }, {}, /No expectation ran/],
    'only skipped scenarios': [{ a: ['Skip: later until 2999-01-01', ...holds] }, {}, /Skipped: later/],
    'only a draft': [{ a: holds }, { preamble: '---\nstatus: draft\n---\n' }, /draft/],
    'a second spec with no scenarios': [
      { a: holds },
      { args: ['notes.md'], files: { 'notes.md': '# Notes\n\nSoon.\n' } },
      /no scenarios/,
    ],
    'an inbox that the app does not use': [
      { a: ['Expect no email to "${email}" within 100ms'] },
      { settings: { app: { env: { SMTP_PORT: '1' } } } },
      /does not send its mail to the inbox/,
    ],
    'a secret that is not set': [
      { a: ['Send GET /echo?${secrets.UNSET_SECRET}', holds[1]] },
      { settings: { secrets: ['UNSET_SECRET'] } },
      /UNSET_SECRET is not set/,
    ],
  };
  for (const [title, [scenarios, options, why]] of Object.entries(cases)) {
    it(title, async () => {
      const { code, json, stderr } = await verify(scenarios, options);
      assert.deepEqual([code, json.verdict], [3, 'blocked'], stderr);
      assert.match(json.notExecuted.map((entry) => entry.why).join('\n'), why);
    });
  }
});

describe('the verdict of a run', () => {
  it('is pass when everything was checked and held, with no browser for an API', async () => {
    const { code, json } = await verify(
      { a: ['Covers: REQ-001, REQ-002', ...holds] },
      { preamble: requirements, settings: { browser: { path: '/no/browser' } } },
    );
    assert.deepEqual([code, json.verdict, json.notExecuted, statuses(json)], [0, 'pass', [], ['proven', 'proven']]);
    assert.deepEqual([json.format, json.usage.modelCalls, json.scenarios[0].types], [1, 0, ['api']]);
  });

  it('is fail before blocked, after a second attempt on a fresh start', async () => {
    const { code, json, stderr } = await verify({ a: fails, b: ['Look around'] });
    assert.deepEqual([code, json.verdict], [1, 'fail']);
    assert.deepEqual(
      json.scenarios[0].attempts.map(({ verdict }) => verdict),
      ['fail'],
    );
    assert.equal(stderr.match(/The app is ready/g).length, 2);
  });

  it('is fail for a flaky scenario, which keeps both attempts', async () => {
    const { code, json } = await verify({ a: ['Send GET /flaky', 'Expect status is 200'] });
    const [{ verdict, steps, attempts }] = json.scenarios;
    assert.deepEqual([code, verdict, steps[1].actual, attempts[0].steps[1].actual], [1, 'flaky', '500', '200']);
    assert.notDeepEqual(steps[1].evidence, attempts[0].steps[1].evidence);
  });

  it('is pass-with-risks for a manual step or a skip', async () => {
    const scenarios = {
      a: ['Covers: REQ-001', ...holds, 'Manual: read the wording (REQ-002)'],
      b: ['Skip: the sandbox is down until 2999-01-01', ...fails],
    };
    const { code, json } = await verify(scenarios, { preamble: requirements });
    assert.deepEqual([code, json.verdict, statuses(json)], [0, 'pass-with-risks', ['proven', 'manual']]);
    assert.deepEqual(
      json.scenarios.map(({ verdict }) => verdict),
      ['partial', 'skipped'],
    );
  });

  it('runs a scenario whose skip has ended', async () => {
    assert.equal((await verify({ a: ['Skip: the sandbox is down until 2020-01-01', ...fails] })).code, 1);
  });

  it('fails only the requirement that the failed expectation names', async () => {
    const { json } = await verify(
      { a: ['Covers: REQ-001, REQ-002', holds[0], `${holds[1]} (REQ-001)`, `${fails[1]} (REQ-002)`] },
      { preamble: requirements },
    );
    assert.deepEqual(statuses(json), ['proven', 'failed']);
  });

  it('answers with --only for its own scenarios', async () => {
    const scenarios = { a: ['Covers: REQ-001', ...holds], b: ['Covers: REQ-002', ...fails] };
    const { code, json } = await verify(scenarios, { preamble: requirements, args: ['--only', 'VS-1'] });
    assert.deepEqual([code, json.scenarios.length, statuses(json)], [0, 1, ['proven', 'not-verified']]);
    assert.match(json.notExecuted[0].why, /--only/);
  });

  it('blames a declared service only when it is logged during the failure', async () => {
    const logs = (code) => [`Send GET /log?code=${code}&text=payments:%20out%20of%20credit`, 'Expect status is 200'];
    const { json } = await verify(
      { a: logs(502), b: logs(200), c: fails },
      { settings: { external: [{ name: 'payments', log: 'out of credit' }] } },
    );
    assert.deepEqual(
      json.scenarios.map(({ verdict }) => verdict),
      ['blocked', 'pass', 'fail'],
    );
    assert.deepEqual(
      [json.scenarios[0].blockedBy.kind, json.scenarios[0].blockedBy.log],
      ['external', ['payments: out of credit']],
    );
  });

  it('keeps what the app logged before its answer with that scenario, however soon the next starts', async () => {
    const ids = Array.from({ length: 200 }, (_, index) => `VS-${index + 1}`);
    const scenarios = Object.fromEntries(ids.map((id) => [id, [`Send GET /log?text=${id}`, holds[1]]]));
    const app = project({ 'proofgate.yml': config(), 'spec.md': spec(scenarios) });
    await app.verify();
    const log = app.read('out/app.log');
    const strays = ids.filter((id) => !log.includes(`${id}, attempt 1\n${id}\n`));
    assert.deepEqual(strays, []);
  });

  it('is blocked by a failed precondition, and judges nothing', async () => {
    const files = { 'qa/journeys/sign-in.md': '1. Send GET /log?code=500&text=no%20users\n2. Expect status is 200\n' };
    const { code, json } = await verify({ a: fails }, { settings: { precondition: 'sign-in' }, files });
    const [{ blockedBy, steps }] = json.scenarios;
    assert.deepEqual([code, steps.map(({ status }) => status)], [3, ['skipped', 'skipped']]);
    assert.match(blockedBy.reason, /^qa\/journeys\/sign-in.md:2: The precondition "sign-in" did not pass/);
    assert.deepEqual(blockedBy.log, ['expected: status is 200', 'actual: 500', 'no users']);
  });

  it('fails a budget, which the spec can set', async () => {
    const scenarios = { a: ['Send GET /slow?ms=400', 'Expect status is 200'] };
    const { code, json } = await verify(scenarios, {
      preamble: '---\nbudgets:\n  response time: 300ms\n---\n',
      settings: { budgets: { 'response time': '1m' } },
    });
    const { text, status, actual } = json.scenarios[0].steps.at(-1);
    assert.deepEqual([code, text, status], [1, 'Budget: response time is at most 300ms', 'failed']);
    assert.match(actual, /GET \/slow/);
  });
});

describe('scheduling', () => {
  const counts = ['Send POST /notes?now=1&text=a', 'Query `select id from notes`', 'Expect row count is 1 within 1s'];

  it('shares the app, unless scenarios are isolated', async () => {
    const verdicts = async (settings) =>
      (await verify({ a: counts, b: counts }, { settings })).json.scenarios.map(({ verdict }) => verdict);
    assert.deepEqual(await verdicts({}), ['pass', 'flaky']);
    assert.deepEqual(await verdicts({ isolation: 'scenario', workers: 2 }), ['pass', 'pass']);
  });

  it('runs scenarios side by side, and a timed one alone', async () => {
    const meets = (own, other) => [
      `Run \`touch ${own}; until test -e ${other}; do sleep 0.05; done; sleep 0.2; touch ${own}.done\` within 20s`,
      'Expect exit code is 0',
    ];
    const timed = ['Run `test -e a.done && test -e b.done`', 'Send GET /me', 'Expect response time is under 1m'];
    const { code, stderr } = await verify(
      { timed, a: meets('a', 'b'), b: meets('b', 'a') },
      { args: ['--workers', '3'] },
    );
    assert.equal(code, 0, stderr);
  });
});
