import assert from 'node:assert/strict';
import fs from 'node:fs';
import { describe, it } from 'node:test';
import { project, spec } from '../../support/project.js';

const holds = ['Send GET /me', 'Expect status is 200'];
const boots = 'app:\n  start: touch booted\n';
const withSteps = (...lines) => ({ 'spec.md': spec({ a: lines }) });
const withConfig = (text) => ({ 'proofgate.yml': text });

/** Each case is its files, the whole of what it prints, and any more arguments. */
const cases = {
  'a missing spec': [{}, 'gone.md: error: There is no such spec file. Check the path.', ['gone.md']],
  'an empty spec': [
    { 'spec.md': ' \n' },
    'spec.md:1: error: The spec is empty. Give it "## Requirements" and "## Verification Scenarios".',
  ],
  'a spec that is not text': [
    { 'spec.md': Buffer.from([0x23, 0x0a, 0xff, 0xd8]) },
    'spec.md:2: error: The spec is not UTF-8 text. Save it as UTF-8.',
  ],
  'an unknown variable': [
    withSteps('Send GET /${emial}', holds[1]),
    'spec.md:6:13: error: Unknown variable ${emial}. Did you mean "email"?',
  ],
  'a variable that is saved later': [
    withSteps('Send GET /${id}', 'Save body as id'),
    /^spec.md:6:13: error: Unknown variable \$\{id\}. Save or Set it first/,
  ],
  'an undeclared secret': [
    withSteps('Send GET /${secrets.KEY}'),
    /^spec.md:6:13: error: Unknown variable \$\{secrets.KEY\}. List it under "secrets"/,
  ],
  'an unknown requirement': [
    { 'spec.md': spec({ a: ['Covers: REQ-01', ...holds] }, '## Requirements\n- REQ-001: One\n') },
    'spec.md:9: error: This spec has no requirement REQ-01. Did you mean "REQ-001"?',
  ],
  'a repeated id': [
    { 'spec.md': `${spec({ a: holds })}\n### VS-1: Again\n- ${holds[0]}\n` },
    'spec.md:9: error: VS-1 is already the id on line 4. Give each its own.',
  ],
  'an unknown journey': [withSteps('Follow "sign-in"'), /^spec.md:6:3: error: There is no journey "sign-in"/],
  'a journey that follows itself': [
    { ...withSteps('Follow "a"'), 'qa/journeys/a.md': '- Follow "a"' },
    'qa/journeys/a.md:1:3: error: The journey "a" follows itself: a > a.',
  ],
  'an unknown command': [withSteps('Run "digest"'), /^spec.md:6:3: error: There is no command "digest"/],
  'an expectation with nothing to read': [
    withSteps('Expect row count is 0'),
    /^spec.md:6:3: error: This step needs the last query/,
  ],
  'a query with no database': [
    withSteps('Query `select 1`'),
    'spec.md:6: error: This step needs a database. Set "database" in proofgate.yml.',
  ],
  'a bad pattern': [withSteps(holds[0], 'Expect body matches `(`'), /^spec.md:7:3: error: Invalid regular expression/],
  'a bad JSONPath': [withSteps(holds[0], 'Expect json `items[` exists'), /^spec.md:7:3: error: This is not a JSONPath/],
  'a wrong unit': [
    withSteps(holds[0], 'Expect response time is under 44px'),
    /^spec.md:7:3: error: "response time" compares with a number such as 500ms/,
  ],
  'a skip with a bad date': [
    withSteps('Skip: later until 2030-02-30', ...holds),
    /^spec.md:7: error: "2030-02-30" is not a date/,
  ],
  'an unknown budget': [
    { 'spec.md': spec({ a: holds }, '---\nbudgets:\n  LPC: 1s\n---\n') },
    'spec.md:3:3: error: Unknown key "budgets.LPC". Did you mean "LCP"?',
  ],
  'a missing config': [{}, 'gone.yml: error: There is no such config file. Check the path.', ['--config', 'gone.yml']],
  'an empty config': [
    withConfig(''),
    'spec.md:6: error: This step needs an app. Set "app.start" or "app.url" in proofgate.yml, or pass --url.',
  ],
  'a config that is not YAML': [
    withConfig('app:\n  start: [x\nworkers: 1\n'),
    /^proofgate.yml:\d:\d: error: This is not valid YAML/,
  ],
  'a config that is a list': [
    withConfig('- app\n'),
    'proofgate.yml:1:1: error: The file must be a set of "key: value" lines.',
  ],
  'an unknown key': [
    withConfig(`${boots}  redy: /\n`),
    'proofgate.yml:3:3: error: Unknown key "app.redy". Did you mean "ready"?',
  ],
  'a key in the wrong place': [
    withConfig('start: x\n'),
    'proofgate.yml:1:1: error: Unknown key "start". Did you mean it under "app"?',
  ],
  'a duration with no unit': [
    withConfig(`${boots}step-timeout: 5\n`),
    'proofgate.yml:3:1: error: "step-timeout" must be a duration with its unit, such as 500ms, 30s or 2m.',
  ],
  'an unknown audit': [
    withConfig(`${boots}audits: [consol]\n`),
    /^proofgate.yml:3:10: error: "audits\[0\]" must be one of .* Did you mean "console"\?$/,
  ],
  'an ignore rule with no reason': [
    withConfig(`${boots}ignore:\n  - rule: console\n`),
    'proofgate.yml:4:5: error: "ignore[0].reason" is needed: say why this may be ignored.',
  ],
  'a newer version': [withConfig('version: 3\n'), /^proofgate.yml:1:1: error: "version" must be 1 or 2/],
  'an unknown variable in the config': [
    withConfig(`${boots}  env:\n    PORT: \${prot}\n`),
    'proofgate.yml:4:5: error: Unknown variable ${prot}. Did you mean "port"?',
  ],
  'an unknown precondition': [
    withConfig(`${boots}precondition: login\n`),
    /^proofgate.yml:3:1: error: There is no journey "login"/,
  ],
  'an unknown --only': [
    {},
    'error: --only names "VS-2", and no scenario has that id. Did you mean "VS-1"?',
    ['--only', 'VS-2'],
  ],
  'a bad --var': [{}, /Write it as name=value/, ['--var', 'x']],
  'a bad --url': [{}, /is not a web address/, ['--url', 'localhost:3000']],
  'a flag of a later version': [
    {},
    'error: --require-red needs --base, such as --base origin/main.',
    ['--require-red'],
  ],
  'an --out that is a file': [{ out: 'mine' }, /^out: error: This is a file/],
  "an --out with another's result.json": [
    { 'out/result.json': 'mine' },
    /^out\/result.json: error: proofgate did not write this file/,
  ],
};

describe('bad input gets one message and exit 2, before the app boots', { concurrency: 2 }, () => {
  for (const [title, [files, message, args]] of Object.entries(cases)) {
    it(title, async () => {
      const folder = project({ 'proofgate.yml': boots, ...withSteps(...holds), ...files });
      const { code, stderr, json } = await folder.verify(args);
      assert.equal(code, 2, stderr);
      (typeof message === 'string' ? assert.equal : assert.match)(stderr.trimEnd(), message);
      assert.equal(stderr.trimEnd().split('\n').length, 1, stderr);
      assert.ok(json.problems.length > 0);
      assert.equal(fs.existsSync(folder.at('booted')), false);
    });
  }
});
