import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { parse, stringify } from 'yaml';
import { renderHtml } from '../../src/report/html.ts';
import { config, offlineBrowser, project, repository, spec } from '../support/project.js';
import { asPlanned } from './planned-result.js';

let browser;
// One for all the tests, since starting a page costs more than any of them.
let sharedPage;
after(() => browser?.close());

/** Opens a copy of the report that has no other file beside it, with the network off. */
async function open(test, report, { colorScheme = 'light' } = {}) {
  browser ??= await chromium.launch({
    executablePath: execSync('command -v chromium || command -v google-chrome', { encoding: 'utf8' }).trim(),
    args: [
      '--disable-background-networking',
      '--disable-component-update',
      '--disable-sync',
      '--disable-quic',
      '--no-first-run',
      ...offlineBrowser.args,
    ],
  });
  const address = pathToFileURL(project({ 'lone.html': report }).at('lone.html')).href;
  sharedPage ??= await browser.newPage({ offline: true });
  const page = sharedPage;
  await page.emulateMedia({ colorScheme });
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on(
    'request',
    (request) => request.url() === address || request.url().startsWith('data:') || complaints.push(request.url()),
  );
  test.after(async () => {
    for (const event of ['console', 'pageerror', 'request']) await page.removeAllListeners(event, { behavior: 'wait' });
    assert.deepEqual(complaints, []);
  });
  await page.goto(address);
  return page;
}

async function prove(files) {
  const own = project(files);
  const { json, stderr } = await own.verify();
  assert.ok(json?.scenarios, stderr);
  return { result: json, report: own.read('out/proof-report.html'), own };
}

const readerOf = (own) => (file) => fs.readFileSync(own.at(path.join('out', file)));
const scenario = (page, id) => page.locator(`.scenario[id$=":${id}"]`);
const unfolded = (report) => report.replaceAll('<details', '<details open');

/** Runs in the page: the colour of a picture or a video, at shares of its width and height. */
function colourAt(media, [x, y]) {
  const context = new OffscreenCanvas(1000, 1000).getContext('2d');
  context.drawImage(media, 0, 0, 1000, 1000);
  const [red, green, blue] = context.getImageData(x * 1000, y * 1000, 1, 1).data;
  return ['red', 'green', 'blue'].filter((_, index) => [red, green, blue][index] > 128).join(' ');
}

describe('the HTML report of the example', () => {
  let report;
  /** Every part that a report can have, unfolded. */
  let everyPart;
  before(async () => {
    const example = path.join(repository, 'examples/newsletter');
    const settings = parse(fs.readFileSync(path.join(example, 'proofgate.yml'), 'utf8'));
    const own = project({
      'proofgate.yml': stringify({
        ...settings,
        app: { ...settings.app, start: `cd "${example}" && ${settings.app.start}` },
        specs: path.join(example, settings.specs),
        journeys: path.join(example, settings.journeys),
        // The other audits find nothing here, and would take most of the time.
        audits: ['tap-targets'],
      }),
    });
    const only = ['VS-1', 'VS-5', 'VS-6'].flatMap((id) => ['--only', id]);
    const { code, stderr } = await own.run(['verify', '--out', 'out', ...only], {
      FAULT: 'small-tap-targets,api-500',
    });
    assert.equal(code, 1, stderr);
    report = own.read('out/proof-report.html');
    const result = asPlanned(JSON.parse(own.read('out/result.json')));
    everyPart = unfolded(renderHtml(result, readerOf(own)).join(''));
  });

  it('puts the failure first and open, with what was expected and what was found', async (test) => {
    const page = await open(test, report);
    assert.match(
      await page.locator('.verdict').innerText(),
      /^Fail\s+The Low Tide newsletter\s+Do not merge: a check failed\.\s+1 scenario failed: VS-6\./,
    );
    const entries = await page
      .locator('.scenario')
      .evaluateAll((all) => all.map(({ id, open }) => `${id.split(':').at(-1)} ${open}`));
    assert.deepEqual(entries, ['VS-6 true', 'VS-1 false', 'VS-5 false']);
    const text = await scenario(page, 'VS-6').innerText();
    assert.match(text, /Expected\s+status is 200\s+Actual\s+500/);
    assert.match(text, /Replay\s+proofgate verify .* --only VS-6/);
    assert.match(text, /curl .*\/api\/stories\s+Status 500/);
    assert.match(text, /Attempt 2/);
  });

  it('shows rows and mail inline, and links coverage to its scenario and files', async (test) => {
    const page = await open(test, report);
    const row = page.locator('#coverage tr', { hasText: 'REQ-002' });
    assert.equal(await row.getByRole('link', { name: 'db/VS-1.txt' }).getAttribute('href'), './spec/db/VS-1.txt');
    await row.getByRole('link', { name: 'VS-1', exact: true }).click();
    const text = await scenario(page, 'VS-1').innerText();
    assert.match(text, /@example\.test\s+confirmed/);
    assert.match(text, /Subject\s+Confirm your subscription/);
    assert.match(
      await page.locator('#not-executed').innerText(),
      /VS-2: An incomplete address is refused.*\s+Left out by --only/,
    );
  });

  it('leads from a finding to the three widths of its page, with each link outlined', async (test) => {
    const page = await open(test, report);
    assert.match(await page.locator('.finding').innerText(), /major\s+12 links in main are 24 px tall; 44 px needed/);
    await page.getByRole('link', { name: 'The page at each width' }).click();
    const views = scenario(page, 'VS-5').locator('.views').first();
    const tops = await views.locator('figure').evaluateAll((all) => all.map((figure) => figure.offsetTop));
    assert.deepEqual(tops, [tops[0], tops[0], tops[0]]);
    await views.getByRole('button', { name: '/archive at phone width' }).click();
    const heights = await page
      .locator('dialog rect')
      .evaluateAll((all) => all.map((rect) => Math.round(rect.getBBox().height)));
    assert.deepEqual(heights, Array(12).fill(24));
  });

  it('embeds each picture once, and shows it wherever it is used', async (test) => {
    const embedded = report.match(/data:(image\/png|video\/webm);base64,[^"]+/g);
    assert.equal(new Set(embedded).size, embedded.length);
    const page = await open(test, unfolded(report));
    const widthOf = (all) => Promise.all(all.map((image) => image.decode().then(() => image.naturalWidth)));
    const widths = await page.locator('img').evaluateAll(widthOf);
    assert.ok(widths.length > embedded.length, 'some picture is used twice');
    assert.ok(Math.min(...widths) > 44, `${widths}`);
  });

  it("passes proofgate's own audits with every part unfolded", async () => {
    const audits = ['no accessibility violations', 'no horizontal overflow', 'no console errors', 'no broken images'];
    const steps = [
      'Use phone',
      'Open /',
      'Expect tap targets are at least 44px',
      ...audits.map((audit) => `Expect ${audit}`),
    ];
    const { result } = await prove({
      'proofgate.yml': config(),
      'public/index.html': everyPart,
      'spec.md': spec({ Report: steps }),
    });
    const said = result.scenarios[0].steps.map(({ text, actual }) => `${text}: ${actual}`);
    assert.equal(result.verdict, 'pass', said.join('\n'));
  });

  it('has no accessibility violation in dark', async (test) => {
    const page = await open(test, everyPart, { colorScheme: 'dark' });
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(16, 19, 23)');
    await page.evaluate(axe.source);
    // Only colours change in dark, and the test above runs the other rules.
    const options = { preload: false, runOnly: ['color-contrast', 'link-in-text-block'], resultTypes: ['violations'] };
    const violations = await page.evaluate(async (options) => (await axe.run(options)).violations, options);
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  });
});

describe('the HTML report of a small app', () => {
  const hostile = (source) => `</script></pre>'><img src=x onerror=alert(1)><a href=//evil.test>${source}</a>`;
  const page = (colour, body) =>
    `<!doctype html><meta name=viewport content="width=device-width"><body style="background: ${colour}">${body}`;
  const button =
    '<button style="position: absolute; left: 200px; top: 900px; width: 100px; height: 20px; border: 0; background: lime"></button>';
  let report;
  let result;
  let own;
  before(async () => {
    const mail = JSON.stringify({
      to: 'a@example.test',
      subject: hostile('subject'),
      text: hostile('letter'),
      html: hostile('markup'),
    });
    const scenarios = {
      Colours: ['Open /red.html', 'Expect text "Red" is visible', 'Open /blue.html', 'Expect text "Blue" is visible'],
      [`\`${hostile('heading')}\``]: [
        'Send GET /body.txt',
        `Send POST /mail with json \`${mail}\``,
        'Wait for email to "a@example.test"',
        `Query \`select "${hostile('row')}" from (select 1 as "${hostile('row')}")\``,
        'Open /hostile.html',
        `Expect title is "${hostile('step')}" within 100ms`,
      ],
      'Over budget': ['Open /slow?ms=1100', 'Expect text "Slow" is visible'],
      ...Object.fromEntries(
        Array.from({ length: 15 }, (_, index) => [`Call ${index}th`, ['Send GET /echo', 'Expect status is 200']]),
      ),
    };
    ({ report, result, own } = await prove({
      'proofgate.yml': config({
        evidence: { video: true, viewports: ['phone'] },
        audits: ['tap-targets', 'console'],
        ignore: [{ rule: 'console', reason: hostile('reason') }],
        budgets: { TTFB: '1s' },
      }),
      'spec.md': spec(scenarios),
      'public/red.html': page('red', 'Red'),
      'public/blue.html': page('blue', `<div style="height: 1500px">Blue</div>${button}`),
      'public/body.txt': hostile('body'),
      'public/hostile.html': `<title>${hostile('title')}</title><script src=hostile.js></script>Hello`,
      'public/hostile.js': `console.error("${hostile('console')}")`,
    }));
  });

  it('seeks the video to what each step left on the screen', async (test) => {
    const page = await open(test, report);
    const entry = scenario(page, 'VS-1');
    await entry.locator('summary').first().click();
    for (const [name, colour] of [
      ['Red', 'red'],
      ['Blue', 'blue'],
      ['Red', 'red'],
    ]) {
      const step = entry.getByRole('button', { name: `Expect text "${name}"` });
      await step.click();
      const video = await entry.locator('video').elementHandle();
      await page.waitForFunction((video) => video.readyState >= 2 && !video.seeking, video);
      assert.equal(await video.evaluate(colourAt, [0.5, 0.5]), colour);
      assert.equal(await step.getAttribute('aria-current'), 'step');
    }
  });

  it('lays an outline over its element, and scrolls a tall picture to it', async (test) => {
    const page = await open(test, report);
    const frame = page.locator('#findings .frame:has(rect)');
    const [view, picture, outline] = await Promise.all(
      [frame, frame.locator('img'), frame.locator('rect')].map((part) => part.boundingBox()),
    );
    assert.ok(outline.y > view.y && outline.y + outline.height < view.y + view.height);
    const colour = (x, y) =>
      frame.locator('img').evaluate(colourAt, [(x - picture.x) / picture.width, (y - picture.y) / picture.height]);
    const corners = (inset) =>
      Promise.all([
        colour(outline.x + inset, outline.y + inset),
        colour(outline.x + outline.width - inset, outline.y + outline.height - inset),
      ]);
    assert.deepEqual(await corners(4), ['green', 'green']);
    assert.deepEqual(await corners(-2), ['blue', 'blue']);
  });

  it('keeps text from the app, its mail, the spec and the config as text', async (test) => {
    const page = await open(test, unfolded(report));
    const text = await page.locator('body').innerText();
    const sources = ['heading', 'step', 'reason', 'body', 'subject', 'letter', 'markup', 'row', 'title', 'console'];
    assert.deepEqual(
      sources.filter((source) => !text.includes(hostile(source))),
      [],
    );
    assert.equal(
      await page.locator('[onerror], iframe, a:not([href^="#"], [href^="./"]), img:not([src^="data:"])').count(),
      0,
    );
    assert.equal(await page.locator('script').count(), 1);
    assert.match(
      await page.locator('meta[http-equiv]').getAttribute('content'),
      /^default-src 'none';.* script-src 'sha256-[^ ]+';/,
    );
  });

  it('marks a vital that is over its budget', async (test) => {
    const vitals = scenario(await open(test, report), 'VS-3')
      .locator('.vitals')
      .first();
    assert.match(await vitals.innerText(), /TTFB\s+budget 1000ms/);
    assert.match(await vitals.locator('.over').innerText(), /^\d{4}ms, over$/);
  });

  it('filters a long list of scenarios', async (test) => {
    const page = await open(test, report);
    await page.locator('#scenarios').getByLabel('Filter').fill('call 12TH');
    assert.deepEqual(await page.locator('#scenarios .title:visible').allInnerTexts(), ['VS-16 Call 12th']);
  });

  it("links the pictures that do not fit, and keeps a failure's", () => {
    const [passed, failed] = result.scenarios;
    // Two fit. The name keeps equal pictures from being embedded as one.
    const heavy = (file) => (file.endsWith('.png') ? Buffer.alloc(14_000_000, file) : undefined);
    const pieces = renderHtml({ ...result, scenarios: [passed, failed], findings: [], ignored: [] }, heavy);
    assert.equal(pieces.filter(({ length }) => length > 100_000).length, 2, 'Each picture is a piece of its own');
    const full = pieces.join('');
    assert.ok(full.length < 40_200_000, `${full.length}`);
    const [failures, others] = full.split('<section id="scenarios">');
    assert.match(failures, /at most 40 MB .*\s\d+ files did not fit/);
    assert.deepEqual(
      [failures, others].map((part) => part.split('data:image/png').length - 1),
      [2, 0],
    );
    const [, link] = /class="absent"[^\n]*?href="([^"]*\.png)"/.exec(others);
    assert.equal(readerOf(own)(link).toString('latin1', 1, 4), 'PNG');
  });
});
