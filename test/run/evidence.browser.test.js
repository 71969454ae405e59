import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { countPixels, pngSize } from '../support/png.js';
import { config, project, spec } from '../support/project.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Fixture</title><meta name="viewport" content="width=device-width, initial-scale=1">${body}`;
const everything = { evidence: {}, audits: undefined };
const magenta =
  '<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100"><rect width="100" height="100" fill="#f0f"/></svg>';
const isMagenta = ([red, green, blue]) => red > 200 && green < 120 && blue > 200;
const secure = JSON.stringify({
  'content-security-policy': "frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
});

describe('the evidence of a browser scenario', () => {
  const files = {
    'public/square.svg': magenta,
    'public/long.html':
      page(`<a href="/watcher.html">Next</a><div style="height: 4000px"></div><div id="end" style="height: 100px"></div>
      <script>console.log('hello'); new IntersectionObserver(([{ isIntersecting }]) => { if (isIntersecting) end.innerHTML = '<img alt="" src="/square.svg">' }).observe(end)</script>`),
    'public/watcher.html':
      page(`<h1>Calm</h1><button>Stay</button><a href="/long.html">Long</a><div style="height: 3000px"></div><img alt="" loading="lazy" src="/square.svg">
      <script>for (const name of ['resize', 'scroll']) addEventListener(name, () => fetch('/echo/disturbed'))</script>`),
    'public/secret.html': page(
      `<style>p, input { color: #f0f; font: bold 40px sans-serif } i::after { content: attr(data-key) }</style><label>Key <input oninput="shown.innerHTML = '<b>' + value.slice(0, 4) + '</b>' + value.slice(4) + ' ' + btoa(value).replace(/=/g, '') + ' <i data-key=' + value + '></i><img src=/none alt=' + value + '>'"></label><p id="shown"></p><a href="/me">Leave</a>`,
    ),
  };
  const typed = (value) => [
    'Open /secret.html',
    `Fill "Key" with "${value}"`,
    `Expect text "${value}" is visible`,
    'Screenshot "typed"',
  ];
  const scenarios = {
    a: [
      'Open /watcher.html',
      'Click "Stay"',
      'Expect heading "Calm" is visible',
      'Click "Long"',
      'Send GET /hits?of=/echo/disturbed',
      'Expect body is "0"',
      'Send GET /hits?of=/watcher',
      'Expect body is "1"',
    ],
    b: [
      ...typed('${secrets.KEY}'),
      'Click "Leave"',
      'Use phone',
      ...typed('${secrets.KEY}').map((line) => line.replace('secret.html', 'secret.html?again')),
    ],
    c: typed('WWWWMMMMWWWW'),
    d: [
      'Send POST /mail with json `{"to": "${email}", "subject": "Hi", "html": "<h1>Hi</h1>"}`',
      'Wait for email to "${email}"',
      'Expect email subject is "Hi"',
    ],
  };
  let folder;
  let result;
  const picture = (path) => folder.read(`out/${path}`, null);
  before(async () => {
    folder = project({
      'proofgate.yml': config({ evidence: {}, secrets: ['KEY'] }),
      'spec.md': spec(scenarios),
      ...files,
    });
    const outcome = await folder.verify([], { KEY: 'MMMMWWWWMMMM' });
    assert.equal(outcome.code, 0, outcome.stderr);
    result = outcome.json;
  });

  it('is gathered without resizing, scrolling or loading again a page that steps still use', () => {
    assert.deepEqual([result.scenarios[0].verdict, result.scenarios.flatMap(({ cuts }) => cuts)], ['pass', []]);
  });

  it('shows each page at three widths, with what loads lazily', () => {
    const { pages } = result.scenarios[0].browser;
    assert.deepEqual(
      pages.map(({ copy }) => copy),
      [true, false],
    );
    for (const { views } of pages) {
      assert.deepEqual(
        views.map((view) => pngSize(picture(view.picture)).width),
        [375, 768, 1280],
      );
      for (const view of views) assert.equal(countPixels(picture(view.picture), isMagenta), 10_000, view.picture);
    }
    assert.equal(pages[1].views[0].picture, 'spec/ui/VS-1/long.html-phone.png');
  });

  it('cuts a long page into slices that overlap', () => {
    const [{ slices, height }] = result.scenarios[0].browser.pages[1].views;
    assert.equal(slices[0], 'spec/ui/VS-1/long.html-phone-slice-01.png');
    assert.ok(
      slices.reduce((total, path) => total + pngSize(picture(path)).height, 0) > height + 100 * (slices.length - 1),
    );
    assert.equal(countPixels(picture(slices.at(-1)), isMagenta), 10_000);
  });

  it('has a video, a HAR, the console and the timing of each page', () => {
    const { files: paths, navigations } = result.scenarios[0].browser;
    assert.equal(picture(paths.video).subarray(0, 4).toString('hex'), '1a45dfa3');
    const { entries } = JSON.parse(folder.read(`out/${paths.network}`)).log;
    assert.deepEqual(
      entries.filter(({ _resourceType }) => _resourceType === 'document').map(({ response }) => response.status),
      [200, 200],
    );
    assert.match(folder.read(`out/${paths.console}`), /\[log\] hello/);
    assert.deepEqual(
      navigations.map(({ vitals }) => ['load time', 'TTFB', 'FCP', 'LCP'].every((name) => vitals[name] > 0)),
      [true, true],
    );
    assert.match(folder.read('out/spec/ui/observations.md'), /\| `\/long.html` \| \d+ms/);
  });

  it('masks a secret in every picture, and nothing else', () => {
    const inked = (id) =>
      folder
        .filesIn(`out/spec/ui/${id}`)
        .filter((name) => name.endsWith('.png'))
        .map((name) => countPixels(picture(`spec/ui/${id}/${name}`), isMagenta) > 0);
    assert.ok(inked('VS-2').length >= 10);
    assert.deepEqual([new Set(inked('VS-2')), new Set(inked('VS-3'))], [new Set([false]), new Set([true])]);
  });

  it('pictures an email on a phone and a desktop', () => {
    const pictures = result.scenarios[3].steps[1].evidence.slice(1);
    assert.deepEqual(
      pictures.map((path) => pngSize(picture(path)).width),
      [375, 1280],
    );
  });
});

describe('the audits', () => {
  const header = '<header><a class="logo" href="/" style="display: block; height: 30px">Home</a></header>';
  const links = Array.from(
    { length: 12 },
    (_, index) =>
      `<li><a href="/me" style="display: block; height: 24px; margin: 24px 0">Story ${index}</a> <small>2 days ago</small>`,
  );
  const files = {
    'public/healthy.html':
      page(`<main><h1>Healthy</h1><p>Read <a href="/me">the terms</a> first.</p><p><a href="/me">Sign in</a> to comment.</p>
      <a href="/me" style="position: absolute; left: -9999px">Skip</a><nav hidden><a href="/me">Menu</a></nav><button disabled>Later</button>
      <input type="checkbox" id="box"><label for="box" style="display: inline-block; padding: 16px">Remember me</label>
      <div style="position: relative; height: 80px"><a class="card" href="/me">Card</a></div><style>.card::after { content: ''; position: absolute; inset: 0 }</style>
      <a href="/me"><img src="/square.svg" alt="Square" width="100" height="100"></a><pre style="overflow: auto" tabindex="0">${'wide '.repeat(200)}</pre>
      <script>fetch('/status?code=401'); console.warn('deprecated'); document.cookie = 'theme=dark'</script></main>`),
    'public/square.svg': magenta,
    'public/scripted.html': page(`<main><h1>Scripted</h1><div class="bar"></div><p><span>Lost your password?</span></p>
      <div><span>Already have an account?</span> <a href="/me">Sign in</a></div></main>
      <script>document.querySelector('.bar').style.width = innerWidth - 20 + 'px';
      if (innerWidth > 600) document.body.insertAdjacentHTML('afterbegin', '<nav><a class="wide" href="/me">Menu</a></nav>'); fetch('/echo/write', { method: 'POST' }); new SharedWorker('/worker.js')</script>`),
    'public/worker.js': '',
    'public/prepared.html': page(
      `<main><h1>Here</h1></main><script>matchMedia('(max-width: 600px)'); fetch('/echo/prepared')</script>`,
    ),
    'public/asked.html': page(
      `<main><h1>Here</h1></main><script>matchMedia('(max-width: 600px)').matches; fetch('/echo/asked')</script>`,
    ),
    'public/list.html': page(`${header}<main><ul>${links.join('')}</ul></main>`),
    'public/late.html': page(
      `<main></main><script>setTimeout(() => document.querySelector('main').innerHTML = '<a href="/square.svg" style="display: block; height: 20px">Tiny</a>', 900)</script>`,
    ),
    'public/faulty.html':
      page(`${header}<main><p style="color: #bbb">One</p><p style="color: #bbb">Two</p><table style="width: 600px"><tr><td>Wide</table>
      <img src="/gone.png" alt="Gone"><script>fetch('/status?code=500'); throw new Error('Order ' + Date.now())</script></main>`),
    ...Object.fromEntries(['healthy', 'scripted', 'list'].map((name) => [`public/${name}.html.headers`, secure])),
  };
  const visit = (name) => [`Open /${name}.html`, 'Expect no horizontal overflow'];
  const verify = (scenarios, settings) => {
    const folder = project({
      'proofgate.yml': config({ ...everything, evidence: { video: false, viewports: ['phone'] }, ...settings }),
      'spec.md': spec(scenarios),
      ...files,
    });
    return folder.verify().then((outcome) => ({ ...outcome, folder }));
  };
  let first;

  it('are quiet on a healthy page, live or copied', async () => {
    const { json } = await verify({ a: visit('healthy'), b: [...visit('healthy'), 'Open /square.svg'] });
    assert.deepEqual([json.verdict, json.findings], ['pass', []]);
  });

  it('are quiet on a page that scripts fit to the screen, and write nothing to the app to find that out', async () => {
    const steps = ['Open /scripted.html', 'Expect no failed requests'];
    const { json } = await verify({
      a: steps,
      b: [...steps, 'Open /square.svg'],
      c: ['Send GET /hits?of=/echo/write', 'Expect body is "2"'],
    });
    assert.deepEqual(
      [json.verdict, json.findings, json.scenarios[0].steps[1].actual],
      ['pass', [], 'none among 3 requests'],
    );
  });

  it('load a page again as a phone only if its scripts read the answer to a media query', async () => {
    const { json } = await verify(
      {
        a: ['Open /prepared.html', 'Expect heading is visible', 'Open /asked.html', 'Expect heading is visible'],
        // A check of timing waits until the pages before it have been measured.
        b: ['Send GET /hits?of=/echo/prepared', 'Expect body is "1"', 'Expect response time is under 5s'],
        c: ['Send GET /hits?of=/echo/asked', 'Expect body is "2"'],
      },
      { audits: [] },
    );
    assert.equal(json.verdict, 'pass');
  });

  it('see a page that is drawn late and left at once', async () => {
    const { json } = await verify(
      { a: ['Open /late.html', 'Click "Tiny"', 'Expect status is 200'] },
      { audits: ['tap-targets'] },
    );
    assert.deepEqual(
      json.findings.map(({ message }) => message),
      ['link "Tiny" in main is 20 px tall; 44 px needed'],
    );
  });

  it('give one finding for each cause, across elements, pages and scenarios', async () => {
    first = await verify({ a: [...visit('list'), ...visit('faulty')], b: [...visit('faulty'), ...visit('list')] });
    const { code, json, folder } = first;
    assert.deepEqual([code, json.verdict], [0, 'pass-with-risks']);
    assert.deepEqual(
      json.findings.map(({ severity, message }) => `${severity}: ${message.replace(/\d{13}/, 'N')}`).sort(),
      [
        'major: 1 image in main did not load: /gone.png',
        'major: 12 links in main are 24 px tall; 44 px needed',
        'major: 2 elements, such as p "One", have a contrast of 1.91 (#bbbbbb on #ffffff); 4.5 needed',
        'major: GET /status got status 500',
        'major: The page is 608 px wide on a 375 px screen: main > table ends at 608 px',
        'major: Uncaught Error: Order N',
        'major: link "Home" in header is 30 px tall; 44 px needed',
        'minor: The response has no X-Content-Type-Options: nosniff header (and 2 others of the same cause)',
      ],
    );
    const { element, measured, required, picture, delta, scenarios } = json.findings.find(({ message }) =>
      message.startsWith('12 links'),
    );
    assert.deepEqual(
      [element, measured, required, delta, scenarios.length],
      ['main li > a', '24 px tall', '44 px', null, 2],
    );
    assert.ok(pngSize(folder.read(`out/${picture}`, null)).height < 700);
    assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
  });

  it('keep their ids in another run, and set aside what the config ignores', async () => {
    const ignore = [
      { rule: 'security', reason: 'The proxy adds them' },
      { rule: 'tap-targets', route: '/list*', element: 'li > a', reason: 'Redesign is due' },
    ];
    const { json } = await verify({ a: [...visit('faulty'), ...visit('list')] }, { ignore });
    const ids = (findings) => findings.map(({ id }) => id).sort();
    assert.deepEqual(ids([...json.findings, ...json.ignored]), ids(first.json.findings));
    assert.deepEqual(
      json.ignored.map(({ reason }) => reason),
      ['Redesign is due', 'The proxy adds them'],
    );
  });
});

describe('pages that never end', () => {
  it('are judged within limits, and the report says what was cut', async () => {
    const files = {
      'public/endless.html':
        page(`<h1>Endless</h1><script>const more = () => document.body.insertAdjacentHTML('beforeend', '<p style="height: 3000px">More</p>'); more(); onscroll = more;
        new EventSource('/stream'); setInterval(() => { for (let i = 0; i < 500; i++) console.log(i) })</script>`),
      'public/hang.html': page('<button onclick="setTimeout(() => { for (;;); })">Hang</button>'),
    };
    const scenarios = {
      a: [
        'Open /endless.html',
        'Expect heading "Endless" is visible',
        'Expect no console errors',
        'Expect no failed requests',
      ],
      b: ['Send GET /big within 30s', 'Expect body contains "the end"', 'Send GET /binary', 'Expect status is 200'],
    };
    const folder = project({
      'proofgate.yml': config({ ...everything, evidence: { viewports: ['desktop'] } }),
      'spec.md': spec(scenarios),
      ...files,
    });
    const { code, stderr } = await folder.verify();
    assert.equal(code, 0, stderr);
    const report = folder.read('out/proof-report.md');
    for (const said of [
      /stop at 12000 px/,
      /console log keeps the first/,
      /\/stream was still open/,
      /body is cut to 131,072 characters of 50,000,007/,
      /binary body, 5 bytes/,
    ])
      assert.match(report, said);
    assert.ok(folder.read('out/result.json').length < 100_000);
    assert.equal((await folder.run(['check-proof', 'out'])).code, 0);
  });
});
