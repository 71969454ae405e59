// Pages for the steps of hands, clocks and stubs, which the runner's tests and those of rendered tests share.
const page = (body, language = 'en') =>
  `<!doctype html><html lang="${language}"><meta name="viewport" content="width=device-width"><title>Page</title><p id="out" role="status">ready</p>${body}`;
const say = (what) => `out.textContent = ${what}`;

export const said = (text) => `Expect text of status is "${text}"`;

export const handPages = {
  'public/keys.html': page(`<label>Name <input value="Ada" onfocus="${say("'focused'")}"></label>
    <label>Count <input type="number" value="1"></label> <label>Locked <input disabled></label> <h1>Title</h1>
    <div role="group" aria-label="Code" oninput="event.target.nextElementSibling?.focus(); ${say("[...this.children].map((box) => box.value).join('-')")}">
    <input maxlength="1"><input maxlength="1"><input maxlength="1"></div>`),
  'public/mouse.html': page(`<p oncontextmenu="event.preventDefault(); ${say("'menu'")}">notes.txt</p>
    <div data-testid="pad" style="width: 100px; height: 60px; background: #eee" onclick="${say("event.offsetX + ' ' + event.offsetY")}"></div>
    <button disabled onclick="${say("'paid'")}">Pay</button> <button onclick="${say("'sent'")}">Send</button>
    <button onclick="${say("prompt('Name?', 'none')")}">Rename</button>
    <button onclick="navigator.clipboard.writeText('https://example.test/s/1')">Copy</button>
    <button onclick="box.showModal()">Open</button> <dialog id="box" closedby="any">Hello</dialog>
    <p draggable="true" ondragstart="event.dataTransfer.setData('text', 'card')">Card</p>
    <section aria-label="Done" style="height: 60px; background: #eee" ondragover="event.preventDefault()" ondrop="${say("event.dataTransfer.getData('text')")}"></section>
    <details><summary>More</summary>Text</details> <div role="tab" aria-selected="false">Mine</div>
    <div style="height: 3000px"></div><p>The end</p><script>onscroll = () => { ${say("scrollY > 2000 ? 'down' : 'up'")} }</script>`),
  'public/rows.html': page(`<table><tr><td>Ada<td><button onclick="${say("'Ada'")}">Edit</button>
    <tr><td>Bob<td><button onclick="${say("'Bob'")}">Edit</button><tr><td>Cy<td></table>
    <p data-testid="total">Total: -$1,509.53</p> <p data-testid="count">1,509 left</p> <p data-testid="two">2 of 5</p>`),
  'public/german.html': page('<p data-testid="count">1.509 Stück</p>', 'de'),
  'public/unknown.html': page('<p data-testid="count">1.509</p>', ''),
  'public/flash.html':
    page(`<button onclick="const note = document.body.appendChild(document.createElement('h2')); note.append('Denied');
    requestAnimationFrame(() => requestAnimationFrame(() => note.remove()))">Flash</button> <button>Calm</button>`),
  'public/opener.html': page(
    `<a id="year" href="/slow-guard.html" target="_blank"></a><script>year.append(new Intl.DateTimeFormat('en', { year: 'numeric' }).format())</script>`,
  ),
  'public/slow-guard.html': page(
    '<h2 id="early">Admin</h2><script>requestAnimationFrame(() => setTimeout(() => early.remove(), 100))</script>',
  ),
  'public/guard.html': page('<h2 id="early">Admin</h2><script>setTimeout(() => early.remove(), 150)</script>'),
  'public/world.html': page(`<style>@media (prefers-color-scheme: dark) { #out { color: rgb(255, 0, 0) } }</style>
    <time id="date"></time> <p data-testid="ticks" id="ticks">0</p> <p id="kept"></p>
    <button onclick="fetch('/echo').then(() => 'online', () => 'offline').then((text) => { ${say('text')} })">Ping</button>
    <button onclick="localStorage.removeItem('theme')">Forget</button>
    <script>date.append(new Date().toISOString()); kept.append('theme ' + localStorage.theme + ', ' + document.cookie);
    setTimeout(() => { ${say("'expired in ' + new Date().getUTCFullYear()")} }, 3600000);
    setInterval(() => ticks.textContent++, 60000)</script>`),
  'public/feed.html': page(`<script>const load = (body) => fetch('/echo', { method: 'POST', body })
    .then(async (answer) => { ${say("answer.ok ? (await answer.json()).body : 'error ' + answer.status")} })</script>
    <button onclick="load('first').then(() => load('second'))">Load</button>
    <button onclick="new WebSocket('ws://' + location.host)">Listen</button>`),
  'public/shifting.html': page(`<main style="height: 600px; background: #eee">Text</main>
    <script>requestAnimationFrame(() => setTimeout(() => document.body.style.marginTop = '400px', 150))</script>`),
  'public/clipped.html': page(
    '<p style="width: 60px; overflow: hidden; white-space: nowrap">Total: 1,509.53 euros</p>',
  ),
};
