import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import path from 'node:path';
import { after, before, describe, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { config, offlineBrowser, project, repository, spec } from '../support/project.js';

let browser;
after(() => browser?.close());

/** Opens a copy of the report that has no other file beside it, with the network off. */
async function open(test, report, options = {}) {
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
  const page = await browser.newPage({ offline: true, ...options });
  const complaints = [];
  page.on('console', (message) => complaints.push(message.text()));
  page.on('pageerror', (error) => complaints.push(error.message));
  page.on(
    'request',
    (request) => request.url() === address || request.url().startsWith('data:') || complaints.push(request.url()),
  );
  test.after(async () => {
    await page.close();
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
  before(async () => {
    const own = project();
    const only = ['VS-1', 'VS-5', 'VS-6'].flatMap((id) => ['--only', id]);
    const settings = path.join(repository, 'examples/newsletter/proofgate.yml');
    const { code, stderr } = await own.run(['verify', '--config', settings, '--out', 'out', ...only], {
      FAULT: 'small-tap-targets,api-500',
    });
    assert.equal(code, 1, stderr);
    report = own.read('out/proof-report.html');
  });

  it('puts the failure first and open, with what was expected and what was found', async (test) => {
    const page = await open(test, report);
    assert.match(
      await page.locator('.verdict').innerText(),
      /^Fail\s+The Low Tide newsletter\s+1 scenario failed: VS-6\./,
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
      'public/index.html': unfolded(report),
      'spec.md': spec({ Report: steps }),
    });
    const said = result.scenarios[0].steps.map(({ text, actual }) => `${text}: ${actual}`);
    assert.equal(result.verdict, 'pass', said.join('\n'));
  });

  it('has no accessibility violation in dark', async (test) => {
    const page = await open(test, unfolded(report), { colorScheme: 'dark' });
    assert.equal(await page.evaluate(() => getComputedStyle(document.body).backgroundColor), 'rgb(16, 19, 23)');
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => axe.run({ preload: false }));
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
    ({ report } = await prove({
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
});

it("links the pictures that do not fit in the HTML report, and keeps a failure's", async (test) => {
  // Noise does not compress, so each picture takes over 3 MB of the page.
  const noise = `<body style="margin: 0"><canvas width=1280 height=720 style="display: block"></canvas><script>
    const pixels = new ImageData(1280, 720);
    for (const index of pixels.data.keys()) pixels.data[index] = index % 4 === 3 ? 255 : Math.random() * 256;
    document.querySelector('canvas').getContext('2d').putImageData(pixels, 0, 0);</script>`;
  const pictures = Array.from({ length: 11 }, (_, index) => ['Open /', `Screenshot "noise ${index}"`]).flat();
  const { report, own } = await prove({
    'proofgate.yml': config(),
    'public/index.html': noise,
    'spec.md': spec({
      Passes: [...pictures, 'Expect url is "/"'],
      Fails: ['Open /', 'Screenshot "last"', 'Expect url is "/other" within 100ms'],
    }),
  });
  assert.ok(report.length < 40_200_000, `${report.length}`);
  const page = await open(test, report);
  assert.match(await page.locator('header .notice').innerText(), /at most 40 MB .* \d files did not fit/);
  assert.equal(await page.locator('#failures img').count(), 2);
  const link = await page.locator('#scenarios .absent a').first().getAttribute('href');
  assert.equal(own.read(path.join('out', link), 'latin1').slice(1, 4), 'PNG');
});
