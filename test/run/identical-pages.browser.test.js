import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { config, project, spec } from '../support/project.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Fixture</title><meta name="viewport" content="width=device-width"><h1>Here</h1>${body}`;
const square = (colour) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="50" height="50"><rect width="50" height="50" fill="${colour}"/></svg>`;
const visit = (path, ...first) => [...first, `Open ${path}`, 'Expect heading "Here" is visible'];
const replace = (file, by) => `Run \`cp public/${by} public/${file}\``;

async function verified(files, scenarios, settings) {
  const folder = project({ 'proofgate.yml': config(settings), 'spec.md': spec(scenarios), ...files });
  const { json, stderr } = await folder.verify();
  assert.ok(json?.scenarios, stderr);
  const named = Object.fromEntries(json.scenarios.map((scenario) => [scenario.title, scenario]));
  return { folder, json, named };
}

describe('a page that several scenarios reach', () => {
  const form = (token) =>
    page(
      `<link rel="stylesheet" href="/a.css"><img alt="" src="/a.svg"><input type="hidden" value="${token}"><button>Go</button>`,
    );
  const files = {
    'public/form.html': form('first'),
    'public/other-token.html': form('second'),
    'public/a.css': 'button { width: 60px; height: 50px }',
    'public/small.css': 'button { width: 60px; height: 20px }',
    'public/a.svg': square('#f0f'),
    'public/green.svg': square('#0f0'),
    'public/scripted.html': page('<script>window.runs = true</script>'),
    'public/framed.html': page('<iframe title="Inner" src="/me"></iframe>'),
  };
  const scenarios = {
    first: visit('/form.html'),
    token: visit('/form.html', replace('form.html', 'other-token.html')),
    picture: visit('/form.html', replace('a.svg', 'green.svg')),
    style: visit('/form.html', replace('a.css', 'small.css')),
    left: ['Open /scripted.html', 'Open /form.html', ...visit('/framed.html')],
    live: visit('/scripted.html'),
    framed: visit('/framed.html'),
  };
  let run;
  before(async () => {
    run = await verified(files, scenarios, {
      evidence: { video: false, viewports: ['phone'] },
      audits: ['tap-targets'],
    });
  });
  const pageOf = (title, index = 0) => run.named[title].browser.pages[index];
  const pictureOf = (title) => run.folder.read(`out/${pageOf(title).views[0].picture}`, 'base64');

  it('is measured once, whatever its hidden tokens, and each scenario has the pictures and says whose they are', async () => {
    assert.deepEqual([pageOf('first').sameAs, pageOf('token').sameAs], [undefined, 'VS-1 of spec.md']);
    assert.equal(pageOf('token').views[0].picture, 'spec/ui/VS-2/form.html-phone.png');
    assert.equal(pictureOf('token'), pictureOf('first'));
    assert.match(run.folder.read('out/proof-report.html'), /VS-1 of spec\.md reached an identical page/);
    assert.equal((await run.folder.run(['check-proof', 'out'])).code, 0);
  });

  it('is measured again when a picture or a stylesheet has changed under the same address', () => {
    assert.deepEqual([pageOf('picture').sameAs, pageOf('style').sameAs], [undefined, undefined]);
    assert.notEqual(pictureOf('picture'), pictureOf('first'));
  });

  it('holds its findings against every scenario that reached it', () => {
    assert.equal(pageOf('left', 1).sameAs, 'VS-4 of spec.md');
    const small = run.json.findings.map(({ rule, scenarios }) => [rule, ...scenarios.map(({ id }) => id)]);
    assert.deepEqual(small, [['tap-targets', 'VS-4', 'VS-5']]);
  });

  it('is measured again when it has scripts and was known from a copy, or has a frame', () => {
    assert.deepEqual([pageOf('left').copy, pageOf('live').copy], [true, false]);
    assert.deepEqual([pageOf('live').sameAs, pageOf('framed').sameAs], [undefined, undefined]);
  });
});

describe('the scenario after one whose pages are still being watched', () => {
  const files = {
    'public/late.html': page('<script>AbortSignal.timeout(300).onabort = () => { throw new Error("Late") }</script>'),
    'public/polls.html': page('<script>setInterval(() => fetch("/echo/poll"), 150)</script>'),
    'public/plain.html': page('<link rel="stylesheet" href="/a.css"><a href="/late.html">On</a>'),
    'public/a.css': 'a { display: block; height: 50px }',
    'public/a.css.headers': '{"cache-control": "no-store"}',
  };
  const scenarios = {
    late: visit('/late.html'),
    polls: visit('/polls.html'),
    undisturbed: [
      'Send GET /hits?of=/echo/poll',
      'Save body as polls',
      'Send GET /slow?ms=400',
      'Send GET /hits?of=/echo/poll',
      'Expect body is "${polls}"',
    ],
    innocent: ['Open /plain.html', ...visit('/plain.html?again')],
    crashes: ['Send GET /echo', 'Send GET /crash', 'Expect status is 200'],
  };
  let run;
  before(async () => {
    run = await verified(files, scenarios, { audits: ['console', 'tap-targets'] });
  });

  it('does not cut the watch short, or leave findings from pages that lost their styles', () => {
    assert.deepEqual(
      run.json.findings.flatMap(({ rule, scenarios }) => (rule === 'scenario' ? [] : [[rule, scenarios[0].id]])),
      [['console', 'VS-1']],
    );
  });

  it('waits for a page that could still call the app', () => {
    assert.equal(run.named.undisturbed.verdict, 'pass');
  });

  it('answers alone for bringing the app down', () => {
    assert.deepEqual([run.named.innocent.verdict, run.named.crashes.verdict], ['pass', 'fail']);
    assert.equal(run.named.innocent.browser.pages.length, 2);
  });
});
