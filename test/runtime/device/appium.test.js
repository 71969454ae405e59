import assert from 'node:assert/strict';
import { exec } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, describe, it } from 'node:test';
import { stringify } from 'yaml';
import { describeScenarios, project, spec, until } from '../../support/project.js';
import { freePort, packages, startAppium } from './server.js';

const appium = await startAppium();
after(() => appium.stop());

const files = {
  'app.xml': fs.readFileSync(path.join(import.meta.dirname, 'app.xml')),
  'qa/journeys/type.md': '---\nname: type\ndescription: Types an address\n---\n\n1. Fill "Email" with "${who}"\n',
};
const capabilities = { platformName: 'Fake', 'appium:automationName': 'Fake', 'appium:app': 'app.xml' };
const settings = (mobile) => ({
  mobile: { server: appium.url, capabilities: { ...capabilities, 'appium:pixelRatio': 2 }, ...mobile },
  'step-timeout': '100ms',
  'quiet-period': '20ms',
});
const withoutBackend = (scenarios, mobile, more) =>
  project({ ...files, 'proofgate.yml': stringify({ ...settings(mobile), ...more }), 'spec.md': spec(scenarios) });
const blocked = (says, ...steps) => ({ verdict: 'blocked', says, steps });

describeScenarios(
  'steps on a native app',
  { files, settings: settings() },
  {
    'type, tap and read, with no Open': [
      'Fill "Email" with "${email} 🎉"',
      'Fill field "you@example.com" with "${email}"',
      'Expect value of field "Email" is "${email}"',
      'Click button "Save"',
      'Click testid "heading"',
      'Long-press "Save draft"',
      'Expect text of testid "heading" is "Join the \\"Daily\\" list"',
    ],
    'each attempt has a session of its own': ['Expect value of "Email" is ""'],
    'Open / starts again': ['Open /', 'Fill "Email" with "a"', 'Open /', 'Expect value of "Email" is ""'],
    'an exact name wins, and then whole words': [
      'Expect count of button "Save" is 1',
      'Expect text of button "draft" is "Save draft"',
      'Expect button "Subscribe" is hidden',
      'Expect "stories" is visible',
    ],
    'ordinals, scopes and sizes': [
      'Expect count of text "Remove" is 2',
      'Expect height of first button "Remove" is 24px',
      'Expect height of button "Remove" in testid "story" containing "Second" is 44px',
      'Click last "Remove"',
      'Expect width of button "Save" is 100px',
      'Expect button "Unsubscribe" is disabled',
      'Expect tap targets are at least 44px in testid "sign-up"',
    ],
    'the backend is reached as ever': [
      'Click "Save"',
      'Send GET /',
      'Expect status is 200',
      'Query `select 1 as one`',
      'Expect column "one" is 1',
    ],
    'hidden text is not visible': { steps: ['Expect text "Check your inbox" is visible'], says: /nothing visible/ },
    'several matches are an error': { steps: ['Click button "Remove"'], says: /matches 2 elements/ },
    'a disabled button is not tapped': { steps: ['Click "Unsubscribe"'], says: /is disabled/ },
    'a small target fails': { steps: ['Expect tap targets are at least 44px'], says: /"Remove" is 24 px tall/ },
    'a password is not read': blocked(/password field/, 'Expect value of "Password" is ""'),
    'a command that the driver lacks blocks': blocked(/Appium answered/, 'Go back'),
  },
);

describe('a project with no backend', { concurrency: 2 }, () => {
  it('gets pictures of the screen, and nothing that is made for the web', async () => {
    const folder = withoutBackend({ Looks: ['Open /', 'Screenshot "start"', 'Expect "Save" is enabled'] });
    const { code, stderr } = await folder.verify();
    assert.equal(code, 0, stderr);
    const evidence = folder.filesIn('out').filter((name) => /\.(png|webm|har)$/.test(name));
    assert.match(evidence.join(), /^[^,]*line-\d+-screen\.png,[^,]*start\.png$/);
    assert.equal(folder.read(`out/${evidence[0]}`, 'latin1').slice(1, 4), 'PNG');
    assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
  });

  it('has steps for the web reported as not executed', async () => {
    const checks = ['url is "/"', 'status is 200', 'cookie "id" does not exist', 'css `.a` is hidden'];
    checks.push('link "Save" is hidden', 'no console errors', 'no accessibility violations', 'LCP is under 1s');
    const { json, stderr } = await withoutBackend({
      Checks: ['Open /', ...checks.map((check) => `Expect ${check}`), 'Expect "Save" is visible'],
      Action: ['Hover "Save"', 'Expect text "Tip" is hidden'],
      Address: ['Open /archive', 'Expect "Save" is visible'],
    }).verify();
    assert.deepEqual(
      json?.scenarios.map(({ verdict }) => verdict),
      ['partial', 'not-verified', 'not-verified'],
      stderr,
    );
    assert.notEqual(json.verdict, 'pass');
    const listed = json.notExecuted.filter(({ why }) => why.startsWith('Not executed on a native app: '));
    assert.equal(listed.length, checks.length + 2);
  });

  it('takes no picture of a secret', async () => {
    const folder = withoutBackend({ Looks: ['Expect "Save" is visible'] }, {}, { secrets: ['SHOWN'] });
    const { json } = await folder.verify([], { SHOWN: 'Second story' });
    assert.match(json.scenarios[0].cuts.join(), /shows a secret/);
    assert.doesNotMatch(folder.filesIn('out').join(), /\.png/);
  });

  it('frees the device when it is cancelled', async () => {
    const before = appium.log.length;
    const folder = withoutBackend({ Waits: ['Fill "Email" with "cancel me"', 'Click "Nothing" within 5m'] });
    const { child, ended } = folder.start(['verify', 'spec.md']);
    const typed = () => /POST (\/session\/[\w-]+)\/element.*cancel me/.exec(appium.log.slice(before))?.[1];
    await until(typed, 'the first step');
    child.kill('SIGINT');
    await ended;
    await until(() => appium.log.includes(`--> DELETE ${typed()}`), 'the session to close');
  });

  const obstacles = {
    'the server is down': [async () => ({ server: `http://127.0.0.1:${await freePort()}` }), /cannot be reached/],
    'the session is refused': [() => ({ capabilities: { platformName: 'Fake' } }), /refused the session/],
    'the density of the screen is unknown': [() => ({ capabilities }), /pixelRatio/],
  };
  for (const [title, [mobile, says]] of Object.entries(obstacles)) {
    it(`is blocked if ${title}`, async () => {
      const { json } = await withoutBackend({ Size: ['Expect height of "Save" is 88px'] }, await mobile()).verify();
      assert.equal(json.verdict, 'blocked');
      assert.match(json.scenarios[0].blockedBy.reason, says);
    });
  }
});

describe('validate on a native app', { concurrency: 2 }, () => {
  async function validate(title, steps, mobile) {
    const folder = withoutBackend({}, mobile);
    fs.mkdirSync(folder.at('node_modules'));
    fs.symlinkSync(path.join(packages, 'webdriverio'), folder.at('node_modules/webdriverio'));
    folder.write('issue-7.md', `${title}\n\n${steps.map((step) => `1. ${step}`).join('\n')}\n`);
    const { json, stderr } = await folder.run(['validate', '--file', 'issue-7.md', '--json']);
    assert.ok(json, stderr);
    return { folder, json };
  }

  it('confirms a bug with a WebdriverIO test, which passes once the app is mended', async () => {
    const code = "'); process.exit(0); ('";
    const { folder, json } = await validate(`Remove is too small ${code}`, [
      'Open /',
      `Follow "type" with who "${code}\${unique}"`,
      'Expect value of "Email" matches `exit.*${unique}$`',
      'Save text of testid "heading" matching `"(\\w+)"` as list',
      'Click text "${list}"',
      'Long-press button "Save"',
      'Expect count of button "Subscribe" is 0',
      'Click first button "Remove"',
      'Expect height of first button "Remove" is at least 44px',
    ]);
    assert.deepEqual([json.outcome, json.test], ['bug-confirmed', 'qa/regressions/issue-7.spec.mts'], json.reason);
    for (const run of [1, 2, 3])
      assert.match(
        folder.read(`.proofgate/validation/issue-7/webdriverio-${run}.txt`),
        /Found: 24px \(button "Remove"\)/,
      );

    assert.equal((await folder.run(['verify'])).code, 1);

    folder.write('app.xml', folder.read('app.xml').replaceAll('height="24"', 'height="44"'));
    const { NODE_TEST_CONTEXT: _, ...env } = process.env;
    const [error, output] = await new Promise((resolve) =>
      exec(`"${process.execPath}" --test ${json.test}`, { cwd: folder.root, env }, (...result) => resolve(result)),
    );
    assert.equal(error, null, output);
    assert.match(output, /pass 1/);
  });

  it('leaves a step that it cannot render to a person', async () => {
    const { json } = await validate('No tip', ['Hover "Save"', 'Expect text "Tip" is visible']);
    assert.equal(json.outcome, 'needs-manual-test');
    assert.match(json.reason, /"Hover "Save"" cannot be written as a WebdriverIO test/);
  });

  it('blames the environment for a server that is down', async () => {
    const server = `http://127.0.0.1:${await freePort()}`;
    const { json } = await validate('No Save', ['Click "Save"', 'Expect "Save" is visible'], { server });
    assert.equal(json.outcome, 'environment-problem', json.reason);
  });
});

describe('the server', () => {
  it('was asked to hold a finger on the middle of the target', () => {
    assert.match(appium.log, /"pointerType":"touch".*"x":300,"y":344.*"pause","duration":900/);
  });

  it('has had every session closed', async () => {
    const ids = (pattern) => [...appium.log.matchAll(pattern)].map(([, id]) => id);
    const opened = ids(/Session created with session id: (\S+)/g);
    assert.ok(opened.length > 0);
    await until(() => opened.every((id) => ids(/--> DELETE \/session\/(\S+)/g).includes(id)), 'the sessions to close');
  });
});
