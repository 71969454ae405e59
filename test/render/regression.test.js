import assert from 'node:assert/strict';
import { stripTypeScriptTypes } from 'node:module';
import { describe, it } from 'node:test';
import vm from 'node:vm';
import { configSchema } from '../../src/config/schema.ts';
import * as values from '../../src/fixture/values.ts';
import { argumentCode, stringCode } from '../../src/render/code.ts';
import { renderRegression } from '../../src/render/regression.ts';
import { stepCall } from '../../src/render/step-call.ts';
import { readJourney } from '../../src/spec/journey.ts';
import { formOf, forms } from '../../src/steps/forms.ts';
import { parseStep } from '../../src/steps/parse.ts';
import { printStep } from '../../src/steps/print.ts';

const parse = (lines, origin = 'issue') =>
  lines.map((text, at) => parseStep({ text, file: 'issue.md', line: at + 1, column: 1, origin }));
const journeys = new Map([
  ['sign-in', readJourney('- Send POST /login with form "password=${secrets.PASSWORD}"', '/app/sign-in.md')],
  ['loop', readJourney('- Follow "loop"', '/app/loop.md')],
]);
const settings = {
  app: { start: 'serve --port ${port}', env: { SMTP: '${smtp.port}', KEY: '${secrets.PASSWORD}' } },
  database: 'sqlite:app.db',
  secrets: ['PASSWORD'],
  vars: { alias: '${secrets.PASSWORD}' },
  regions: { spelled: { proxy: 'http://ann:hunter2@proxy.test' }, tunnel: { up: 'vpn up' } },
};
const configWith = (more) => ({ ...configSchema.parse({ ...settings, ...more }), root: '/app', file: 'proofgate.yml' });

function render(main, input = {}) {
  return renderRegression({
    name: 'issue-12',
    title: 'A bug',
    journeys,
    variables: {},
    hasOwnConfig: false,
    witnessed: { steps: [] },
    scenario: { setup: [], main: typeof main[0] === 'string' ? parse(main) : main, cleanup: [] },
    config: configWith({}),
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
  '__proto__',
];

describe('text stays data', () => {
  it('in strings and keys', () => {
    for (const text of awkward) {
      const evaluate = (code) => vm.runInNewContext(`(${code})`);
      assert.equal(evaluate(stringCode(text)), text);
      assert.equal(JSON.stringify(evaluate(argumentCode({ [text]: [text] }))), JSON.stringify({ [text]: [text] }));
      assert.match(stringCode(text), /^[ -~]+$/);
    }
  });

  it('in every place of a test that a step or a title can reach', async () => {
    const lines = [
      'Act as "@"',
      'Set page to "@"',
      'Open "/@"',
      'Fill "@" with "@${page}"',
      'Click css "@" containing "@" in frame "@"',
      'Expect text of "@" is "@"',
      'Expect url contains `@`',
      'Screenshot "@"',
      'Send POST /a with body "@${page}"',
      'Expect header "@" is "@"',
      'Query "select \'@\'"',
      'Wait for email to "@" with subject "@"',
      'Follow "sign-in" with user "@"',
    ];
    for (const text of awkward) {
      const fill = (key, value) =>
        key === 'template' || key === 'text' ? value.replaceAll('@', () => text.replace('${', '\\${')) : value;
      const steps = parse(lines).map((step) => JSON.parse(JSON.stringify(step), fill));
      const code = stripTypeScriptTypes(testOf(steps, { title: text, issueUrl: text })).replace(/^import .*/gm, '');
      const calls = [];
      const runLast = (...args) => args.findLast((arg) => typeof arg === 'function')?.({ app });
      const app = new Proxy(
        {},
        {
          get:
            (_, method) =>
            (...args) =>
              calls.push(method) && runLast(...args),
        },
      );
      const marker = () => calls.push('marker');
      await vm.runInNewContext(code, { ...values, marker, test: Object.assign(runLast, { step: runLast }) });
      assert.equal(calls.length, lines.length + 1, JSON.stringify(text));
      assert.ok(!calls.includes('marker'), JSON.stringify(text));
    }
  });
});

describe('a call reads back as its step', () => {
  const lines = [
    ...forms.filter(({ kind }) => kind !== 'follow').map(({ example }) => example),
    'Click 2nd link "More" containing "x" in last listitem in frame "Inner" within 2s',
    'Expect count of css `.row` is at least 1.50 for 1s',
    'Expect json `$.a` is `[1]`',
    'Expect json `$.a` is null',
    'Expect column "id" is ${id}',
    'Expect attribute "href" of testid "next" does not exist',
    'Send POST /a with header "A: 1" and with header "B: 2" and with file "a.png" as "picture"',
  ];
  for (const step of parse(lines, 'repository')) {
    it(step.text, () => {
      const form = formOf(step.instruction);
      const code = argumentCode(stepCall(step, form, { later: [], root: '.' }));
      const read = (...args) => values.readCall(form.pattern, args);
      const { values: fields, options } = vm.runInNewContext(code, { ...values, app: { [form.call]: read } });
      const readBack = printStep({ ...options, instruction: { kind: form.kind, ...fields }, proves: [] });
      // Quotes matter only around an expected value.
      const plain = (text) => (form.kind === 'expect' ? text : text.replace(/\\?["`]/g, ''));
      assert.equal(plain(readBack), plain(step.text));
    });
  }
});

describe('what cannot be rendered', () => {
  const refusals = {
    'Load GET / with 2 users for 1s': /does not measure speed/,
    'Expect LCP is under 2s': /does not measure speed/,
    'Expect CLS is under 0.1': /does not measure speed/,
    'Expect lighthouse seo is at least 90': /does not measure speed/,
    'Use region "de"': /no such region/,
    'Use region "tunnel"': /its VPN/,
    'Use region "spelled"': /its proxy's password/,
    'Manual: it looks right': /only a person/,
    'The page looks right': /prose/,
    'Follow "nothing"': /no such journey/,
    'Follow "loop"': /follows itself/,
    'Run "reset"': /no such command/,
    'Run `true`': /a step from an issue may not run a shell command/,
    'Fill "Password" with "${secrets.PASSWORD}"': /may not read \$\{secrets.PASSWORD\}/,
    'Open /${alias}': /may not read \$\{alias\}/,
  };
  for (const [line, reason] of Object.entries(refusals)) {
    it(line, () => {
      const { unrenderable } = render(['Open /', line]);
      assert.ok(unrenderable.startsWith(`The step "${line}" cannot be written as a Playwright test: `), unrenderable);
      assert.match(unrenderable, reason);
    });
  }

  it('includes a name that is no file name', () => {
    assert.match(render(['Open /'], { name: '../a' }).unrenderable, /cannot be the name/);
  });
});

describe('the files', () => {
  const partsOf = (...args) =>
    render(...args)
      .files.map(({ path }) => /runtime\/((vendor|page)\/.*|sqlite.*)/.exec(path)?.[1])
      .filter(Boolean);

  it('hold a call for each step', () => {
    assert.equal(
      testOf(['Send POST /notes with json `{"text": "${unique}"}`', 'Expect status is 201']),
      `import { test, the } from './fixtures/runtime/playwright.cjs';

test('A bug', async ({ app }) => {
  await test.step('Send POST /notes with json \`{"text": "\${unique}"}\`', async () => {
    await app.send('POST', '/notes', { json: '{"text": "\${unique}"}' }, { allowStatus: 'any' });
  });
  await test.step('Expect status is 201', async () => {
    await app.expect(the.status(), { is: 201 });
  });
});
`,
    );
  });

  it('use a plain locator only for a step that passed with it, and never for a count', () => {
    const record = (status, line) => ({ status, line, plainLocator: { by: 'role', role: 'button' } });
    const text = testOf(['Click "Save"', 'Expect count of "Save" is 1', 'Click "Send"'], {
      witnessed: { steps: [record('passed', 1), record('passed', 2), record('failed', 3)] },
    });
    assert.ok(text.includes("app.click(app.page.getByRole('button', { name: 'Save', exact: true }))"), text);
    assert.ok(text.includes("the.count(byName('Save'))"), text);
    assert.ok(text.includes("app.click(byName('Send'))"), text);
  });

  it("open the project's own files to the repository's steps alone", () => {
    const upload = (origin) => testOf(parse(['Upload "../.env" to "File"'], origin));
    assert.doesNotMatch(upload('issue'), /from:/);
    assert.match(upload('repository'), /from:/);
  });

  it('name a secret and never hold it', () => {
    process.env.PASSWORD = 'a-value-of-this-test';
    const { files } = render(['Follow "sign-in"']);
    assert.match(files[0].text, /password=\$\{secrets.PASSWORD\}/);
    assert.ok(files.every(({ text }) => !text.includes(process.env.PASSWORD) && !text.includes('hunter2')));
  });

  it('are the same for every issue where they are shared', () => {
    const other = render(['Open /', 'Query `select 1`'], { name: 'issue-13', title: 'Another' });
    for (const file of render(['Send GET /']).files.filter(({ role }) => role !== 'own'))
      assert.deepEqual(
        other.files.find(({ path }) => path === file.path),
        file,
      );
  });

  it('take only the parts of the runtime that the test needs', () => {
    const config = configWith({ app: { start: 'serve' }, database: 'mysql://db/shop' });
    assert.deepEqual(partsOf(['Send GET /'], { config }), []);
    assert.deepEqual(partsOf(['Query `select 1`'], { config }), ['vendor/mysql2.cjs']);
    assert.ok(!partsOf(['Open /']).includes('vendor/page/axe-core.js'));
    assert.ok(partsOf(['Open /', 'Expect no accessibility violations']).includes('vendor/page/axe-core.js'));
  });

  it('mark the runtime as generated', () => {
    const { text } = render(['Send GET /']).files.find(({ path }) => path.endsWith('runtime/.gitattributes'));
    assert.match(text, /^\* .*linguist-generated/);
  });

  it("leave a project's own Playwright config alone", () => {
    assert.equal(render(['Open /']).command, 'npx playwright test qa/regressions/issue-12.spec.ts');
    const { command, files } = render(['Open /'], { hasOwnConfig: true });
    assert.equal(command, 'npx playwright test -c qa/regressions/playwright.config.ts qa/regressions/issue-12.spec.ts');
    assert.ok(files.every(({ path }) => path.startsWith('qa/regressions/')));
  });
});
