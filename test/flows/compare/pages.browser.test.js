import assert from 'node:assert/strict';
import fs from 'node:fs';
import { it } from 'node:test';
import { changedProject } from '../../support/change.js';
import { config, spec } from '../../support/project.js';
import { breaksOf } from './notes-project.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Shop</title><meta name="viewport" content="width=device-width"><main>${body}</main>`;
const links = ['cart', 'help', 'terms', 'offer', 'note', 'logout']
  .map((name) => `<p><a href="/${name}.html">${name}</a>`)
  .join('');
const files = {
  'proofgate.yml': config({ version: 2, specs: 'spec.md' }),
  'spec.md': spec({ 'The shop opens': ['Open /', 'Expect heading is visible'] }),
  'public/index.html': page(`<h1>Shop</h1>${links}`),
  'public/cart.html': page('<h1>Cart</h1><p>Total: 12</p><button>Pay</button>'),
  'public/help.html': page(
    '<h1>Help</h1><div><button>Ask</button></div><p id="now"></p><script>now.append(Date.now())</script>',
  ),
  'public/terms.html': page('<h1>Terms</h1><a href="/cart.html">Back to the cart</a>'),
  'public/terms.html.headers': '{"x-frame-options": "DENY"}',
  'public/offer.html': page(
    '<h1>Offer</h1><div style="position: relative"><button>Buy</button></div><label><input type="checkbox">Agree</label>',
  ),
  'public/note.html': page('<h1>Note</h1><form><button>Store</button></form>'),
  'public/logout.html': page('<h1>Bye</h1>'),
};
const edited = (name, from, to) => ({ [`public/${name}`]: files[`public/${name}`].replace(from, to) });

it('finds what broke on pages that no scenario opens, and pictures it', async () => {
  const cut =
    '<style>@media (max-width: 500px) { div { overflow: hidden } button { margin-left: 600px } }</style><div>';
  const change = changedProject(files, {
    ...edited('cart.html', '12', 'NaN'),
    ...edited('help.html', '<div>', cut),
    ...edited(
      'offer.html',
      /<\/div>(.*)<input/,
      '<div style="position: absolute; inset: 0; background: #fff"></div></div>$1<input hidden',
    ),
    ...edited('note.html', /<button>.*/, '</form></main><footer><button>Cookie settings</button></footer>'),
    ...edited('logout.html', 'Bye', 'undefined'),
    ...edited('terms.html', '/cart.html', '/carts.html'),
    'public/terms.html.headers': null,
  });
  const { json } = await change.verify();
  assert.deepEqual(breaksOf(json), [
    'error/dead-link GET /carts.html',
    'error/placeholder /cart.html',
    'security/header GET /terms.html',
    'ui/cut-off /help.html',
    'ui/gone /note.html',
    'ui/gone /offer.html',
    'ui/mouse-only /offer.html',
  ]);
  const { message, pictures, replay } = json.changes.find(({ check }) => check === 'cut-off');
  assert.equal(message, 'button "Ask" is cut off on a phone, on /help.html');
  assert.deepEqual([pictures.device, pictures.before.boxes.length, replay.at(-1)], ['phone', 1, 'Open /help.html']);
  for (const { picture } of [pictures.before, pictures.after])
    assert.ok(fs.existsSync(change.at(`.proofgate/verification/${picture}`)));
});

it('passes a renamed control, a moved one, another colour and a clock', async () => {
  const { json } = await changedProject(files, {
    ...edited('cart.html', '<button>Pay', '<style>h1 { color: navy }</style><button>Check out'),
    ...edited('help.html', /<div>.*<\/div>(.*)<\/main>/, '$1</main><footer><button>Ask</button></footer>'),
  }).verify();
  assert.equal(json.verdict, 'pass');
  assert.deepEqual(json.changes.map(({ check, where }) => `${check} ${where}`).sort(), [
    'style /cart.html',
    'wording /cart.html',
  ]);
});
