import { describeScenarios } from '../support/project.js';
import { handPages as files, said } from './hand-pages.js';

const settings = { 'quiet-period': '150ms' };
const fails = (path, step, says, ...before) => ({ steps: [`Open ${path}`, ...before, `${step} within 300ms`], says });
const blocks = (...given) => ({ ...fails(...given), verdict: 'blocked' });

const form = (attributes) => `<!doctype html><title>Join</title><form ${attributes} onsubmit="return false">
  <label>Email <input type="email"></label><label>Age <input aria-invalid="true"></label><button>Join</button></form>`;
const joins = ['Fill "Email" with "ada"', 'Click "Join"'];
const isInvalid = 'Expect field "Email" is invalid';

describeScenarios(
  'A field that is invalid',
  { files: { 'public/checks.html': form(''), 'public/trusts.html': form('novalidate') }, settings },
  {
    'is one that the browser refused, or that the page marks': [
      ...['Open /checks.html', ...joins, isInvalid],
      'Expect field "Age" is invalid',
    ],
    'is not one whose form takes it all the same': fails('/trusts.html', isInvalid, /is enabled/, ...joins),
    'is not one that has been mended': fails('/checks.html', isInvalid, /is enabled/, ...joins, 'Clear "Email"'),
  },
);

const selects = (when) => `<!doctype html><title>Rename</title><label>Title <input></label><script>let keys = 0;
  document.querySelector('input').oninput = ({ target }) => { if (${when}) target.select(); };</script>`;
const renames = 'Fill "Title" with "Second draft"';
const isRenamed = 'Expect value of field "Title" is "Second draft"';

const fadingMenu = `<!doctype html><title>Rename</title><label>Title <input></label><style>@keyframes out { to { opacity: 0 } }</style>
  <button id="opener" onclick="menu.style.animation = 'out 500ms'">Pick</button><p id="menu">Menu</p><script>
  menu.onanimationend = () => document.getElementById('opener').focus();
  document.querySelector('input').oninput = () => { for (const end = Date.now() + 50; Date.now() < end; ); };</script>`;

describeScenarios(
  'A page that would disturb typing',
  {
    files: {
      'public/once.html': selects('++keys === 3'),
      'public/always.html': selects('target.value.length === 7'),
      'public/menu.html': fadingMenu,
    },
    settings,
  },
  {
    'is left to close its menu first': ['Open /menu.html', 'Click "Pick"', renames, isRenamed],
    'gets the text again if it selected it': ['Open /once.html', renames, isRenamed],
    'is at fault if it does so each time': fails('/always.html', isRenamed, /"draft"/, renames),
  },
);

const long = `<!doctype html><title>Long</title><a href="#end">Jump</a><div style="height: 40px; overflow: auto">
  <p style="margin-top: 99px">Boxed</p></div><p style="margin-top: 2000px; opacity: 0" id="faded">Faded</p><p id="end">End</p>
  <iframe srcdoc="<p>Framed</p>" style="margin-top: 2000px"></iframe>
  <script>onscroll = () => { faded.style.opacity = 1 }</script>`;
const smooth = `<!doctype html><html style="scroll-behavior: smooth"><title>Smooth</title><a href="#end">Jump</a>
  <p style="height: 3000px; background: #eee">Start</p><p id="end" style="margin-top: 2000px">End</p>`;
const layered = `<!doctype html><title>Layers</title><header style="position: fixed; inset: 0 0 auto; height: 99px; background: #fff">
  <a href="#under">Jump</a></header><p id="under" style="margin: 2000px 0">Under</p>
  <div style="height: 10px; overflow: hidden"><p style="position: fixed; top: 200px">Escaped</p></div>
  <div style="position: fixed; top: 300px"><div style="display: contents">Boxless</div>
  <label><input type="checkbox" style="position: absolute; left: -9999px">Agree</label>
  <div style="width: 300px; overflow: auto"><p style="width: 2000px; text-align: right">Aside</p></div></div>`;
const inView = (text) => `Expect text "${text}" is in view`;

describeScenarios(
  'What is in view',
  { files: { 'public/long.html': long, 'public/layered.html': layered, 'public/smooth.html': smooth }, settings },
  {
    'is where a link jumped to': ['Open /long.html', 'Click "Jump"', inView('End')],
    'is what escapes a box, has no box, or shows its label': [
      ...['Open /layered.html', inView('Escaped'), inView('Boxless')],
      'Expect checkbox "Agree" is in view',
    ],
    'is not what a smooth scroll leaves': fails('/smooth.html', inView('Start'), /is out of view/, 'Click "Jump"'),
    'is not under a fixed header': fails('/layered.html', inView('Under'), /is out of view/, 'Click "Jump"'),
    'is not words whose box alone shows': fails('/layered.html', inView('Aside'), /is out of view/),
    'is not further down the page': fails('/long.html', inView('End'), /is out of view/),
    'is not further down in a box': fails('/long.html', inView('Boxed'), /is out of view/),
    'is not in a frame further down': fails('/long.html', inView('Framed'), /is out of view/),
    'is not what would fade in after scrolling': fails('/long.html', inView('Faded'), /nothing visible/),
  },
);

const redrawn = `<!doctype html><title>Chart</title><p id="chart"></p><script>
  const draw = () => { chart.innerHTML = '<button onclick="this.after(\\'Opened\\')">Slice</button>' };
  const timer = setInterval(draw); setTimeout(clearInterval, 2500, timer)</script>`;

const redrawnField = `<!doctype html><title>Name</title><p id="box"></p><script>
  const timer = setInterval(() => { box.innerHTML = '<input aria-label="Name">' }); setTimeout(clearInterval, 1500, timer)</script>`;

describeScenarios(
  'A control that is being drawn again and again',
  { files: { 'public/index.html': redrawn, 'public/field.html': redrawnField }, settings },
  {
    'is filled once it stays': [
      ...['Open /field.html', 'Fill "Name" with "Ada" within 15s'],
      'Expect value of field "Name" is "Ada"',
    ],
    'is used once it stays': ['Open /', 'Hover "Slice" within 15s', 'Click "Slice"', 'Expect text "Opened" is visible'],
  },
);

// Whatever has the focus is soon disabled or replaced, as a button is once its form is sent.
const losesFocus = (loses) => `<!doctype html><title>Keys</title><p role="status" id="out">0</p><script>
  onkeydown = () => out.textContent++;
  const offer = () => {
    const button = document.body.appendChild(document.createElement('button'));
    button.focus();
    setTimeout(() => { ${loses} }, 15);
  };
  onkeyup = offer;
  offer();</script>`;
const focusPages = {
  'public/disabled.html': losesFocus('button.disabled = true'),
  'public/removed.html': losesFocus('button.remove()'),
};

describeScenarios(
  'The keyboard',
  { files: { ...files, ...focusPages }, settings },
  {
    'presses a key as the focused button is disabled': ['Open /disabled.html', 'Press Escape 20 times', said(20)],
    'presses a key as the focused button is removed': ['Open /removed.html', 'Press Escape 20 times', said(20)],
    'types after what is there, follows the focus, clears, focuses and repeats a key': [
      ...[
        'Open /keys.html',
        'Focus "Name"',
        said('focused'),
        'Type " L" into "Name"',
        'Expect value of field "Name" is "Ada L"',
      ],
      ...['Clear "Name"', 'Expect value of field "Name" is ""', 'Type "482" into "Code"', said('4-8-2')],
      ...['Press ArrowUp in "Count"', 'Press ArrowUp 5 times', 'Expect value of field "Count" is 7'],
    ],
    'cannot type into a heading': fails('/keys.html', 'Type "a" into heading', /not a field\. Name one/),
    'cannot clear a heading': fails('/keys.html', 'Clear heading', /not a field\. Name one/),
    'cannot focus a heading': fails('/keys.html', 'Focus heading', /cannot take the focus/),
    'cannot press in a disabled field': fails('/keys.html', 'Press Enter in "Locked"', /not enabled/),
  },
);

describeScenarios(
  'The mouse',
  { files, settings },
  {
    'clicks in each way, drags, and answers dialogs': [
      ...[
        'Open /mouse.html',
        'Right-click text "notes.txt"',
        said('menu'),
        'Click testid "pad" at 10, 20',
        said('10 20'),
      ],
      ...['Try to click "Pay"', said('10 20'), 'Try to click "Send"', said('sent')],
      ...['Answer the next dialog with "Ada"', 'Click "Rename"', said('Ada')],
      ...['Accept the next dialog', 'Dismiss the next dialog', 'Click "Rename"', 'Expect text "none" is hidden'],
      ...[
        'Click button "Open"',
        'Click outside dialog',
        'Expect dialog is hidden',
        'Drag text "Card" to region "Done"',
        said('card'),
      ],
      ...['Click "Copy"', 'Expect clipboard is "https://example.test/s/1"'],
      ...['Expect text "More" is collapsed', 'Click text "More"', 'Expect text "More" is expanded'],
    ],
    scrolls: [
      'Open /mouse.html',
      'Scroll to text "The end"',
      said('down'),
      'Scroll to the top',
      said('up'),
      'Scroll to the bottom',
      said('down'),
    ],
    'does not try what is not there': fails('/mouse.html', 'Try to click "Refund"', /Nothing visible matches/),
    'cannot right-click what is disabled': fails('/mouse.html', 'Right-click "Pay"', /not enabled/),
    'cannot click outside a dialog that is shut': fails(
      '/mouse.html',
      'Click outside dialog',
      /Nothing visible matches/,
    ),
    'cannot drag to nowhere': fails('/mouse.html', 'Drag text "Card" to region "Bin"', /matches region "Bin"/),
    'cannot scroll to what is not there': fails('/mouse.html', 'Scroll to text "Appendix"', /Nothing visible matches/),
    'cannot select in a button': fails('/mouse.html', 'Select "a" in button "Send"', /not a <select>, a combobox/),
    'finds no clipboard of an earlier scenario': fails(
      '/mouse.html',
      'Expect clipboard contains "example"',
      /copied nothing/,
    ),
    'finds a tab that is not selected': fails('/mouse.html', 'Expect tab is selected'),
    'finds a fold that is not open': fails('/mouse.html', 'Expect text "More" is expanded', /collapsed/),
  },
);

describeScenarios(
  'Places and numbers',
  { files, settings },
  {
    hold: [
      ...[
        'Open /rows.html',
        'Click button "Edit" near text "Bob"',
        said('Bob'),
        'Expect button "Edit" near text "Cy" is hidden',
      ],
      ...['Expect text "Ada" in table is above text "Cy"', 'Expect text "Ada" in table is left of first button'],
      ...['Save number in text of testid "total" as total', 'Calculate left as (${total} - 0.1 - 0.2) * 2'],
      ...['Set wanted to "-3019.66"', 'Send GET /echo?left=${left}', 'Expect json `$.query.left` is "${wanted}"'],
      ...['Expect number in text of testid "total" is -1509.530', 'Expect number in text of testid "count" is 1509'],
      ...['Expect either text "Nobody" is visible or number in text of testid "count" is over 1000'],
      ...['Open /german.html', 'Expect number in text of testid "count" is 1509'],
    ],
    "do not take another row's button": fails(
      '/rows.html',
      'Click button "Edit" near text "Cy"',
      /Nothing visible matches/,
    ),
    'fail in the wrong order': fails('/rows.html', 'Expect text "Cy" is above text "Ada"', /it is at/),
    'fail without the sign': fails('/rows.html', 'Expect number in text of testid "total" is 1509.53', /-1509\.53/),
    'fail when neither side holds': fails(
      '/rows.html',
      'Expect either text "Di" is visible or title is "Other"',
      /nothing visible matches; "Page"/,
    ),
    'are blocked by two numbers': blocks('/rows.html', 'Expect number in text of testid "two" is 2', /several numbers/),
    'are blocked with no language': blocks(
      '/unknown.html',
      'Expect number in text of testid "count" is 1509',
      /"lang"/,
    ),
    'are blocked by a sum of words': blocks(
      '/rows.html',
      'Calculate left as ${total} - 1',
      /\$\{total\} is "Total: .*Save number in/,
      'Save text of testid "total" as total',
    ),
  },
);

describeScenarios(
  'What passes quickly',
  { files, settings },
  {
    'is absent from a calm page': [
      ...['Open /flash.html', 'Click "Calm"', 'Expect heading "Denied" never appears'],
      ...['Expect no layout shift', 'Expect no clipped content'],
    ],
    'is seen though it lasts one frame': fails(
      '/flash.html',
      'Expect heading "Denied" never appears',
      /for a moment/,
      'Click "Flash"',
      'Expect title is "Page"',
    ),
    'is seen in a tab that the action opens': fails(
      '/opener.html',
      'Expect text "Admin" never appears',
      /Admin/,
      'Click link',
    ),
    'is seen while a page loads': fails('/guard.html', 'Expect text "Admin" never appears', /Admin/),
    'is a layout shift': {
      steps: ['Use phone', 'Open /shifting.html', 'Expect no layout shift'],
      says: /CLS is 0\.\d/,
    },
    'or stays, as text that is cut off does': fails('/clipped.html', 'Expect no clipped content', /cut off/),
  },
);

describeScenarios(
  "An actor's world",
  { files, settings },
  {
    'has a clock that runs on, and fires timers when it is moved': [
      ...['Use time "2031-12-31T23:30:00Z"', 'Open /world.html', 'Expect text of time contains "2031-12-31T23:30"'],
      ...[
        'Advance time by 30m',
        'Expect text of testid "ticks" is 30',
        said('ready'),
        'Advance time by 1h',
        said('expired in 2032'),
      ],
      ...[
        'Reload',
        'Expect text of time contains "2032-01-01T01:00"',
        'Open /opener.html',
        'Expect text of link is "2032"',
      ],
      ...[
        'Use time "2031-05-01T12:00:00Z"',
        'Send GET /echo?day=${today+2d}',
        'Expect json `$.query.day` is "2031-05-03"',
      ],
    ],
    'has storage, cookies, colours and a network': [
      ...['Set storage "theme" to "dark"', 'Set cookie "consent" to "yes"', 'Use dark mode', 'Open /world.html'],
      ...['Expect text "theme dark, consent=yes" is visible', 'Expect style "color" of status is "rgb(255, 0, 0)"'],
      ...['Expect expiry of cookie "consent" does not exist', 'Expect storage "theme" is "dark"'],
      ...['Click "Forget"', 'Reload', 'Expect storage "theme" does not exist'],
      ...[
        'Use offline',
        'Click "Ping"',
        said('offline'),
        'Use online',
        'Click "Ping"',
        said('online'),
        'Expect no failed requests',
      ],
    ],
    'fires no timer early': fails(
      '/world.html',
      'Expect text of status contains "expired"',
      /ready/,
      'Advance time by 59m',
    ),
    "is not another actor's": fails(
      '/world.html',
      'Expect storage "theme" is "dark"',
      /nothing is stored/,
      'Set storage "theme" to "dark"',
      'Act as "bob"',
      'Open /world.html',
    ),
    'has no expiry for a cookie that is not there': fails(
      '/world.html',
      'Expect expiry of cookie "sid" does not exist',
      /no such cookie/,
    ),
  },
);

describeScenarios(
  "A page's requests",
  { files, settings },
  {
    'are told apart by their bodies': [
      'Open /feed.html',
      'Click "Load"',
      'Wait for response to POST /echo containing "second"',
      'Expect json `$.body` is "second"',
    ],
    'have no such body': fails(
      '/feed.html',
      'Wait for response to POST /echo containing "third"',
      /None came/,
      'Click "Load"',
    ),
    'are stubbed, and then no fault of the app': [
      ...[
        'Stub POST /echo with json `{"body": "made up"}` and with delay 100ms',
        'Open /feed.html',
        'Click "Load"',
        said('made up'),
      ],
      ...['Stub POST /echo containing "second" with status 500', 'Click "Load"', said('error 500')],
      ...['Expect no failed requests', 'Expect no console errors'],
    ],
    'prove nothing when only the stub is checked': {
      steps: [
        'Stub POST /echo with status 201',
        'Open /feed.html',
        'Click "Load"',
        'Wait for response to POST /echo',
        'Expect status is 201',
      ],
      verdict: 'not-verified',
    },
    'block a scenario whose stub they miss': {
      steps: ['Stub POST /ecko with status 500', 'Open /feed.html', 'Click "Load"', said('second')],
      verdict: 'blocked',
      says: /Nothing requested the stub POST \/ecko\. The page asked for POST \/echo\. Correct/,
    },
    'come over a socket': [
      'Open /feed.html',
      'Click "Listen"',
      'Wait for socket message containing "paid"',
      'Expect json `$.order` is 7',
    ],
    'do not come over a socket': fails(
      '/feed.html',
      'Wait for socket message containing "refunded"',
      /None came/,
      'Click "Listen"',
    ),
  },
);

const fading = `<!doctype html><title>Staff</title>
  <style>@keyframes enter { from { opacity: 0 } } li { animation: enter 300ms 1s backwards }</style>
  <button onclick="staff.innerHTML = '<li>Ada<li>Bob'">Show</button><ul id="staff"></ul>`;

describeScenarios(
  'Save',
  { files: { 'public/index.html': fading }, settings },
  {
    'counts what is still fading in': [
      ...['Open /', 'Click "Show"', 'Save count of listitem as before'],
      ...['Send GET /echo?before=${before}', 'Expect json `$.query.before` is "2"'],
    ],
  },
);
