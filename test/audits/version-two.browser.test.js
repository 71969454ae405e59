import assert from 'node:assert/strict';
import { before, describe, it } from 'node:test';
import { config, project, spec } from '../support/project.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Fixture</title><meta name="viewport" content="width=device-width"><main><h1>Here</h1>${body}</main>`;
const long = 'The amount that is due is 1,509.53 euros';

/** Each page's body, and the checks that it must give. */
const pages = {
  cut: [
    `<style>@media (max-width: 700px) and (min-width: 600px) { .due { width: 120px; overflow: hidden; white-space: nowrap } }</style><p class="due">${long}</p>`,
    ['layout/cut-off'],
  ],
  overlap: [
    '<style>@media (max-width: 900px) { .second { margin-top: -34px } }</style><p>The first of two lines</p><p class="second">And then the other one</p>',
    ['layout/overlap'],
  ],
  meant: [
    `<p style="width: 120px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis">${long}</p>
    <p style="width: 120px; overflow: auto; white-space: nowrap">${long}</p>`,
    [],
  ],
  folded: [
    `<style>@media (max-width: 700px) { .due { width: 120px; overflow: hidden; white-space: nowrap } }</style><p class="due">${long}</p>
    <script>const due = document.querySelector('.due');
    new ResizeObserver((_, observer) => { observer.disconnect(); if (due.scrollWidth > due.clientWidth) due.textContent = 'More'; }).observe(due)</script>`,
    [],
  ],
  'first-visit': [
    `<style>@media (max-width: 700px) { .tip { width: 120px; overflow: hidden; white-space: nowrap } }</style><p class="tip">${long}</p>
    <script>new ResizeObserver(() => {}).observe(document.body);
    if (localStorage.seen) document.querySelector('.tip').remove(); localStorage.seen = 1</script>`,
    ['layout/cut-off'],
  ],
  mouse: ['<div style="cursor: pointer" onclick="this.remove()">Save</div>', ['keyboard/unreachable']],
  unseen: ['<a href="/" style="outline: none">Home</a>', ['keyboard/no-focus']],
  shadow: ['<style>a:focus { outline: none; box-shadow: 0 0 0 3px navy }</style><a href="/">Home</a>', []],
  trap: [
    `<input aria-label="Code" onkeydown="event.key === 'Tab' && event.preventDefault()"><a href="/">Home</a>`,
    ['keyboard/trap'],
  ],
  stray: ['<p>Total: NaN</p><p class="hello">Hello {{name}}</p>', ['placeholders/template', 'placeholders/value']],
  code: ['<p>It gives <code>undefined</code></p>', []],
};

describe('the audits of pages that version 2 adds', () => {
  let findings;
  before(async () => {
    const names = Object.keys(pages);
    const folder = project({
      'proofgate.yml': config({ audits: ['layout', 'keyboard', 'placeholders'] }),
      'spec.md': spec(
        Object.fromEntries(names.map((name) => [name, [`Open /${name}.html`, 'Expect heading is visible']])),
      ),
      ...Object.fromEntries(names.map((name) => [`public/${name}.html`, page(pages[name][0])])),
    });
    ({ findings } = (await folder.verify()).json);
  });
  for (const [name, [, checks]] of Object.entries(pages)) {
    it(`give ${checks.join(' and ') || 'nothing'} for the page "${name}"`, () => {
      const own = findings.filter(({ routes }) => routes.includes(`/${name}.html`));
      assert.deepEqual(own.map(({ rule, check }) => `${rule}/${check}`).sort(), checks);
    });
  }
});

it('one footer on several routes is one finding, and a roomy button is none', async () => {
  const body = (name) =>
    page(`<p><button class="${name}" style="width: 120px; height: 38px; margin: 20px">Save</button></p>
    <div class="legal"><a href="/a" style="display: block">Terms</a><a href="/b" style="display: block">Privacy</a></div>`);
  const names = ['one', 'two', 'three'];
  const folder = project({
    'proofgate.yml': config({ audits: ['tap-targets'] }),
    'spec.md': spec({ all: [...names.map((name) => `Open /${name}.html`), 'Expect heading is visible'] }),
    ...Object.fromEntries(names.map((name) => [`public/${name}.html`, body(name)])),
  });
  const { findings } = (await folder.verify()).json;
  const major = findings.filter(({ severity }) => severity === 'major');
  assert.deepEqual(
    major.map(({ routes }) => routes.length),
    [3],
  );
  assert.ok(findings.length <= 2, findings.map(({ message }) => message).join('\n'));
});
