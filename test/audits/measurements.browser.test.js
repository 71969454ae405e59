import { describeScenarios } from '../support/project.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Fixture</title><meta name="viewport" content="width=device-width, initial-scale=1"><main>${body}</main>`;
const quickly = 'within 1s';
const secure = {
  'content-security-policy': "default-src 'none'; frame-ancestors 'none'",
  'x-content-type-options': 'nosniff',
};

const files = {
  'public/dot.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>',
  'public/good.html': page(`<h1 style="color: rgb(0, 0, 90)">Good</h1><p>Read <a href="/me">the terms</a> first.</p>
    <a href="/logout" style="display: block; height: 44px">Sign out</a><a href="https://other.invalid/" hidden>Elsewhere</a>
    <label style="display: block; padding: 16px"><input type="checkbox"> Remember me</label>
    <div style="overflow: auto" tabindex="0"><p style="width: 2000px">Scrolls in its box</p></div>
    <img src="/dot.svg" alt="Dot" loading="lazy" style="margin-top: 9000px">`),
  'public/bad.html':
    page(`<h1 style="color: #ccc">Bad</h1><a href="/catalog-offers" style="display: block; height: 24px">One</a><a href="/me" style="display: block; height: 24px">Two</a>
    <table style="width: 600px"><tr><td>Wide</table><img src="/gone.png" alt="Gone" loading="lazy" style="margin-top: 9000px">`),
  'public/hotlinked.html': page('<img src="https://pictures.invalid/hall.png" alt="Hall">'),
  'public/mixed.html': page('<img src="https://pictures.invalid/hall.png" alt="Hall"><img src="/gone.png" alt="Gone">'),
  'public/old.html': '<!doctype html><title>Old</title><button style="width: 60px; height: 60px">Go</button>',
  'public/strict.html': page('<h1>Strict</h1><input>'),
  'public/strict.html.headers': JSON.stringify(secure),
  'public/shifty.html':
    page(`<div id="late"></div><p style="height: 500px; background: #eee">Text</p><button onclick="for (const end = Date.now() + 300; Date.now() < end; );">Work</button>
    <script>setTimeout(() => late.style.height = '400px', 800)</script>`),
  'public/private.html': page('<h1>Private</h1>'),
};
const phone = (name) => ['Use phone', `Open /${name}.html`];

describeScenarios(
  'Measured steps',
  { files, settings: { lighthouse: { runs: 1 } } },
  {
    'a healthy page passes every check': [
      'Send GET /login?as=ada',
      ...phone('good'),
      'Expect tap targets are at least 44px',
      'Expect no accessibility violations',
      'Expect no horizontal overflow',
      'Expect no broken images',
      'Expect no broken links',
      'Expect cookie "sid" is "ada"',
      'Expect secure cookies',

      'Expect height of link "Sign out" is 44px',
      'Expect style "color" of heading is "rgb(0, 0, 90)"',
      'Expect style "font-size" of heading is at least 20px',

      'Expect TTFB is under 1m',
      'Expect FCP is over 0ms',
      'Expect LCP is over 0ms',
      'Expect load time is under 1m',
      'Expect CLS is 0',
    ],
    'the device changes and the page stays': [
      'Open /good.html',
      'Check "Remember me"',
      'Expect width of css `html` is 1280px',
      'Use tablet',
      'Expect width of css `html` is 768px',
      'Use phone',
      'Expect width of css `html` is 375px',
      'Expect "Remember me" is checked',
    ],
    'small tap targets': {
      steps: [...phone('bad'), `Expect tap targets are at least 44px ${quickly}`],
      says: /^2 links in main are 24 px tall; 44 px needed$/,
    },
    'no tap target is no pass': {
      steps: [...phone('good'), `Expect tap targets are at least 44px in heading ${quickly}`],
      says: /no tap target/,
    },
    'a zoomed-out page makes its targets small': {
      steps: [...phone('old'), 'Click "Go"', `Expect tap targets are at least 44px ${quickly}`],
      says: /23 px tall/,
    },
    'no viewport tag is an overflow': {
      steps: [...phone('old'), `Expect no horizontal overflow ${quickly}`],
      says: /980 px wide on a 375 px screen.*viewport tag/,
    },
    'an overflow names its element': {
      steps: [...phone('bad'), `Expect no horizontal overflow ${quickly}`],
      says: /608 px wide.*main > table/,
    },
    'low contrast': {
      steps: ['Open /bad.html', `Expect no accessibility violations ${quickly}`],
      says: /contrast of 1.6.*3 needed/,
    },
    'a lazy image that is broken': {
      steps: ['Open /bad.html', 'Expect no broken images'],
      says: /\/gone.png did not load/,
    },
    'an image on a host that cannot be reached is not known to be broken': {
      steps: ['Open /hotlinked.html', 'Expect no broken images'],
      verdict: 'blocked',
      says: /cannot reach pictures\.invalid/,
    },
    'and does not excuse one that is': {
      steps: ['Open /mixed.html', `Expect no broken images ${quickly}`],
      says: /^\/gone.png did not load/,
    },
    'a broken link': {
      steps: ['Open /bad.html', 'Expect no broken links'],
      says: /\/catalog-offers ends in status 404/,
    },
    'axe runs under a strict CSP, and leaves no error': {
      steps: [
        'Open /strict.html',
        'Expect secure headers',
        'Expect no console errors',
        `Expect no accessibility violations ${quickly}`,
      ],
      says: /rule label/,
    },
    'a late layout shift is seen': { steps: ['Open /shifty.html', 'Expect CLS is at most 0.1 within 3s'] },
    'a slow interaction is measured': ['Open /shifty.html', 'Click "Work"', 'Expect INP is at least 290ms'],
    'no interaction is not a fast one': {
      steps: ['Open /good.html', 'Expect INP is under 200ms within 200ms'],
      says: /has not measured INP/,
    },
    'a slow network is slow': ['Use slow network', 'Open /good.html', 'Expect load time is at least 550ms'],
    'Lighthouse scores a page behind a sign-in': {
      steps: ['Open /login?as=ada', 'Open /private', 'Expect lighthouse accessibility is at least 90'],
      verdict: 'pass',
      says: /median of \d+/,
    },
    'Lighthouse never scores the sign-in page in its place': {
      steps: [
        'Open /login?as=ada',
        'Open /private',
        'Send GET /logout',
        'Expect lighthouse accessibility is at least 1',
      ],
      verdict: 'blocked',
      says: /sent from .*\/private to .*\/me/,
    },
  },
);

const slowButton = `<button onclick="for (const end = Date.now() + 900; Date.now() < end; ); this.after('Done')">Work</button>`;
const late = {
  'public/work.html': page(slowButton),
  'public/framed.html': page('<iframe title="Work" src="/work.html"></iframe>'),
  'public/calls.html': page(`<h1>Calls</h1><script>fetch('/slow?ms=1500')</script>`),
  'public/shifty.html': files['public/shifty.html'],
};

describeScenarios(
  'Budgets in a browser',
  { files: late, settings: { budgets: { 'response time': '1200ms', CLS: 0.1, INP: '800ms' } } },
  {
    'a slow click at the end counts': {
      steps: ['Open /work.html', 'Click "Work"', 'Expect text "Done" is visible'],
      stopsAt: 'Budget: INP is at most 800ms',
    },
    'a slow click in a frame counts': {
      steps: ['Open /framed.html', 'Click "Work"', 'Expect text "Done" is visible'],
      stopsAt: 'Budget: INP is at most 800ms',
    },
    'a call that is still on its way is timed to its end': {
      steps: ['Open /calls.html', 'Expect heading is visible'],
      stopsAt: 'Budget: response time is at most 1200ms',
      says: /GET \/slow/,
    },
    'a shift after the last step counts': {
      steps: ['Open /shifty.html', 'Expect button is visible'],
      stopsAt: 'Budget: CLS is at most 0.1',
    },
  },
);
