import assert from 'node:assert/strict';
import { stripTypeScriptTypes } from 'node:module';
import { describe, it } from 'node:test';
import vm from 'node:vm';
import { configSchema } from '../../src/config/schema.ts';
import { Identifiers, joined, literal, regExp, string } from '../../src/render/playwright/code.ts';
import { renderRegression, unrenderable } from '../../src/render/playwright/regression.ts';
import { readJourney } from '../../src/spec/journey.ts';
import { parseStep } from '../../src/steps/parse.ts';

const parse = (lines, origin = 'issue') =>
  lines.map((text, at) => parseStep({ text, file: 'issue.md', line: at + 1, column: 1, origin }));
const journeys = new Map([
  ['sign-in', readJourney('- Send POST /login with form "password=${secrets.PASSWORD}"', '/app/sign-in.md')],
]);
const settings = {
  app: { start: 'serve --port ${port}', env: { SMTP: '${smtp.port}', KEY: '${secrets.PASSWORD}' } },
  database: 'sqlite:app.db',
  secrets: ['PASSWORD'],
  vars: { alias: '${secrets.PASSWORD}' },
};

function render(main, input = {}) {
  return renderRegression({
    ...{
      name: 'issue-12',
      title: 'A bug',
      journeys,
      variables: {},
      hasPlaywrightConfig: false,
      rehearsal: { steps: [] },
    },
    scenario: { setup: [], main: typeof main[0] === 'string' ? parse(main) : main, cleanup: [] },
    config: { ...configSchema.parse(settings), root: '/app' },
    ...input,
  });
}
const testOf = (...args) => render(...args).files[0].text;

const awkward = [
  "'",
  '"',
  '\'"',
  '`',
  '\\',
  '\\`',
  '$',
  '*/',
  '//',
  '\n',
  '\r\n',
  '\u2028',
  '\u202e',
  '\ud800',
  '\0',
  '</script>',
  '${marker()}',
  "');marker();('",
  '`+marker()+`',
];

describe('text stays data', () => {
  it('in strings, templates, keys and patterns', () => {
    for (const text of awkward) {
      const evaluate = (code) => vm.runInNewContext(`(${code})`, { x: 'X' });
      assert.equal(evaluate(string(text)), text);
      assert.equal(evaluate(joined([text, { code: 'x' }, text, '{x}'])), `${text}X${text}{x}`);
      assert.equal(JSON.stringify(evaluate(literal({ [text]: [text] }))), JSON.stringify({ [text]: [text] }));
      assert.ok(evaluate(regExp(new RegExp(`^${text.replace(/[\\$*+(){}]/g, '\\$&')}$`))).test(text));
      assert.match(string(text), /^[ -~]+$/);
    }
  });

  it('in identifiers', () => {
    const identifiers = new Identifiers(['json']);
    const names = ['page', 'class', 'json', 'Buffer', 'ADMIN_TOKEN', 'admin-token', '1st', 'é', 'a;b()'];
    const expected = ['page2', 'class2', 'json2', 'buffer', 'adminToken', 'adminToken2', 'value1st', 'value2', 'aB'];
    assert.deepEqual(
      names.map((name) => identifiers.fresh(name)),
      expected,
    );
  });

  it('in every place of a test that a step or a title can reach', async () => {
    const lines = [
      'Act as "@"',
      'Set page to "@"',
      'Open "/@"',
      'Fill "@" with "@${page}"',
      'Click css "@" containing "@" in frame "@"',
      'Expect text of "@" is "@"',
      'Expect url contains "@"',
      'Screenshot "@"',
      'Send POST /a with body "@${page}"',
      'Expect header "@" is "@"',
      'Send POST /a with form "a=@"',
      'Query "select \'@\'"',
      'Expect column "@" is "@"',
      'Wait for email to "@" with subject "@"',
    ];
    for (const text of awkward.filter((candidate) => !candidate.includes(';'))) {
      const steps = parse(lines).map((step) => {
        assert.ok(step.instruction, step.text);
        const fill = (key, value) =>
          key === 'template' || key === 'text' ? value.replaceAll('@', () => text.replace('${', '\\${')) : value;
        return JSON.parse(JSON.stringify(step), fill);
      });
      const result = render(steps, { title: text, issueUrl: text });
      if (text === '\0') {
        assert.match(result.unrenderable, /NUL/);
        continue;
      }
      const code = stripTypeScriptTypes(result.files[0].text).replace(/^import .*/gm, '');
      // Every name is a stand-in that records its use, and every callback is run.
      const [names, pending] = [new Set(), []];
      const anything = new Proxy(() => {}, {
        get: (_, key) => (key === 'then' ? undefined : key === Symbol.toPrimitive ? () => '' : anything),
        apply(_, __, args) {
          for (const arg of args) if (typeof arg === 'function' && arg !== anything) pending.push(arg(anything));
          return anything;
        },
      });
      const scope = new Proxy(
        {},
        {
          has: (_, name) => Boolean(names.add(name)),
          get: (_, name) => (typeof name === 'string' ? anything : undefined),
        },
      );
      new Function('scope', `with (scope) { ${code} }`)(scope);
      while (pending.length) await pending.pop();
      assert.ok(names.has('openInbox') && names.has('query') && !names.has('marker'), JSON.stringify(text));
    }
  });
});

describe('what cannot be rendered', () => {
  const refusals = {
    'Load GET / with 2 users for 1s': /does not measure speed/,
    'Expect LCP is under 2s': /does not measure speed/,
    'Expect lighthouse seo is at least 90': /does not measure speed/,
    'Expect no accessibility violations': /needs axe/,
    'Use region "de"': /only as its first step/,
    'Manual: it looks right': /only a person/,
    'The page looks right': /prose/,
    'Follow "nothing"': /no such journey/,
    'Run `true`': /a step from an issue may not run a shell command/,
    'Fill "Password" with "${secrets.PASSWORD}"': /may not read \$\{secrets.PASSWORD\}/,
    'Expect json `$.a[1:2]` exists': /JSONPath/,
    'Expect row count is 1': /no step before it gives the query/,
  };
  for (const [line, reason] of Object.entries(refusals)) {
    it(line, () => {
      const steps = parse(['Open /', line]);
      const said = unrenderable(steps, journeys);
      assert.ok(said.startsWith(`The step "${line}" cannot be written as a Playwright test: `), said);
      assert.match(said, reason);
      assert.deepEqual(render(steps), { unrenderable: said });
    });
  }

  it('includes what only the config can tell', () => {
    assert.equal(unrenderable(parse(['Follow "sign-in"', 'Run "reset"', 'Open /${alias}']), journeys), undefined);
    assert.match(render(['Run "reset"']).unrenderable, /no such command/);
    assert.match(render(['Open /${alias}']).unrenderable, /may not read \$\{alias\}/);
    assert.match(render(['Open /${unknown}']).unrenderable, /has no value/);
    assert.match(render(['Open /'], { name: '../a' }).unrenderable, /cannot be the name/);
  });
});

describe('the files', () => {
  it('hold a test of an API that asks for no browser', () => {
    assert.equal(
      testOf(['Send POST /notes with json `{"text": "${unique}"}`', 'Expect status is 201']),
      `import { expect, test } from '@playwright/test';
import type { Answer } from './fixtures/app.js';
import { freshName } from './fixtures/values.js';

test('A bug', async ({ request }) => {
  const unique = freshName();
  let response: Answer;

  await test.step('Send POST /notes with json \`{"text": "\${unique}"}\`', async () => {
    response = await request.post('/notes', { data: { text: unique }, maxRedirects: 0 });
  });
  await test.step('Expect status is 201', async () => {
    expect(response.status()).toBe(201);
  });
});
`,
    );
  });

  it('use a plain locator only for a step that passed with it', () => {
    const record = (status, line) => ({
      phase: 'main',
      status,
      line,
      rehearsed: { locator: { by: 'role', role: 'button' } },
    });
    const text = testOf(['Click "Save"', 'Click "Send"'], {
      rehearsal: { steps: [record('passed', 1), record('failed', 2)] },
    });
    assert.ok(text.includes("await page.getByRole('button', { name: 'Save', exact: true }).click();"), text);
    assert.ok(text.includes("await byName(page, 'Send').click();"), text);
  });

  it("keep the limits of an issue's steps", () => {
    const text = testOf([
      'Set to to "x"',
      'Send GET ${to}',
      'Open /${to:raw}',
      'Upload "../.env" to "File"',
      "Query `select 1 where a like '%${to}'`",
    ]);
    for (const part of ['get(onApp(to)', 'goto(onApp(`/${to}`))', "fixture('../.env')", "like $1', [`%${to}`])"])
      assert.ok(text.includes(part), `${part} in ${text}`);
  });

  it('name a secret and never hold it', () => {
    process.env.PASSWORD = 'a-value-of-this-test';
    const { files } = render(['Follow "sign-in"']);
    assert.match(files[0].text, /const password = process.env.PASSWORD \|\| unset\('PASSWORD'\);/);
    assert.ok(files.every(({ text }) => !text.includes(process.env.PASSWORD)));
  });

  it('are the same for every issue where they are shared, and only those that are needed', () => {
    const [one, other] = [
      render(['Send GET /']),
      render(['Open /', 'Query `select 1`'], { name: 'issue-13', title: 'Another' }),
    ];
    for (const file of one.files.filter(({ shared }) => shared))
      assert.deepEqual(
        other.files.find(({ path }) => path === file.path),
        file,
      );
    assert.ok(!one.files.some(({ path }) => /browser|database|mail/.test(path)));
  });

  it("leave a project's own Playwright config alone", () => {
    assert.equal(render(['Open /']).command, 'npx playwright test qa/regressions/issue-12.spec.ts');
    const { command, files } = render(['Open /'], { hasPlaywrightConfig: true });
    assert.equal(command, 'npx playwright test -c qa/regressions/playwright.config.ts qa/regressions/issue-12.spec.ts');
    assert.ok(files.every(({ path }) => path.startsWith('qa/regressions/')));
  });
});

describe('the surroundings of the app', () => {
  const under = (more, steps) =>
    render(steps, { config: { ...configSchema.parse({ ...settings, ...more }), root: '/app' } });

  it('are refused where a test cannot have them', () => {
    assert.match(under({ services: { api: { start: 'api' } } }, ['Send GET /']).unrenderable, /"services"/);
    assert.match(under({ database: 'mysql://db/shop' }, ['Query `select 1`']).unrenderable, /not MySQL/);
    assert.match(under({ inbox: 'http://mail' }, ['Expect no email to "a@b.c"']).unrenderable, /not Mailpit/);
  });

  it("include the app's headers, with no secret written out", () => {
    const app = { ...settings.app, headers: { 'X-Gate': '${secrets.PASSWORD}' } };
    const { files } = under({ app }, ['Send GET /']);
    assert.match(files[0].text, /headers: withAppHeaders\('\/'\)/);
    assert.match(files.at(-1).text, /'X-Gate': '\$\{secrets.PASSWORD\}'/);
  });
});
