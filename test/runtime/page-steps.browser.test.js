import { describeScenarios } from '../support/project.js';

const page = (body) =>
  `<!doctype html><html lang="en"><title>Fixture</title><meta name="viewport" content="width=device-width">${body}`;
const quickly = 'within 300ms';

const hidings = {
  opacity: '<div style="opacity: 0"><p>Unseen opacity</p></div>',
  clipped: '<div style="height: 0; overflow: hidden"><p>Unseen clipped</p></div>',
  reader:
    '<p style="position: absolute; width: 1px; height: 1px; overflow: hidden; clip: rect(0 0 0 0)">Unseen reader</p>',
  path: '<p style="clip-path: inset(50%)">Unseen path</p>',
  offscreen: '<p style="position: absolute; left: -9999px">Unseen offscreen</p>',
  indent: '<p style="text-indent: -9999px">Unseen indent</p>',
  transparent: '<p style="color: transparent">Unseen transparent</p>',
  tiny: '<p style="font-size: 0">Unseen tiny</p>',
  drawer: '<nav style="position: fixed; top: 0; left: 100%">Unseen drawer</nav>',
  details: '<details><summary>More</summary>Unseen details</details>',
  line: '<p style="height: 20px; line-height: 20px; width: 80px; overflow: hidden">The first line and then Unseen line</p>',
  word: '<p>Unseen <span style="visibility: hidden">word</span></p>',
};
const showings = {
  below: '<p style="margin-top: 3000px">Seen below</p>',
  scroller: '<div style="height: 30px; overflow: auto"><p style="margin-top: 500px">Seen scroller</p></div>',
  escaped:
    '<div style="height: 0; overflow: hidden"><p style="position: absolute; top: 0; right: 0">Seen escaped</p></div>',
  contents: '<div style="display: contents">Seen contents</div>',
  gradient:
    '<p style="color: transparent; background: linear-gradient(red, blue); background-clip: text">Seen gradient</p>',
  split: '<p>Seen <b>spl</b>it</p>',
  shadow: '<div><template shadowrootmode="open"><p>Seen <slot></slot></p></template>shadow</div>',
};

const files = {
  'note.txt': 'hello',
  'public/visibility.html': page(
    `${Object.values({ ...hidings, ...showings }).join('')}<h1><span style="opacity: 0">Ghost</span></h1>`,
  ),
  'public/targets.html':
    page(`<output id="log"></output><script>onclick = (event) => log.value = event.composedPath()[0].id</script>
    <button id="un">Unsubscribe</button> <button id="all">Save all</button> <button id="save">Save</button> <h2 id="h">Save</h2>
    <div aria-hidden="true"><button>Muted</button></div><h3 style="text-transform: uppercase">Loud</h3>
    <button hidden>Save</button> <p>Total: 15.5 kg, Don’t go</p> <p>请点击提交按钮</p>
    <table><tr><td>Ada<td><button id="ada">Delete</button><tr><td>Bob<td><button id="bob">Delete</button></table>
    <div id="host"><template shadowrootmode="open"><button id="inner">Inside</button></template></div>
    <input type="hidden" data-testid="csrf" value="t0k"> <iframe title="Payment" srcdoc="<label>Card <input></label>"></iframe>
    <div style="position: relative"><button>Covered</button><div class="veil" style="position: absolute; inset: 0"></div></div>`),
  'public/form.html':
    page(`<form action="/echo"><label>Password: <input name="a"></label><label>Confirm password <input name="b"></label>
    <label>Find <input name="c" placeholder="Search"></label> <label>Plan <select name="plan"><option>Free<option value="p">Pro</select></label>
    <input type="checkbox" id="t" name="terms" style="opacity: 0; position: absolute"><label for="t">Terms</label>
    <button>Go</button> <button disabled>Later</button></form>
    <input type="file" id="file" hidden onchange="files[0].text().then((text) => shown.textContent = text)"><p id="shown"></p>`),
  'public/events.html':
    page(`<p id="shown">idle</p><script>const show = (text) => shown.textContent = text; let timer</script>
    <button onclick="setTimeout(() => show('Late error'), 900)">Timer</button>
    <button onclick="fetch('/slow?ms=900').then(() => show('Late error'))">Request</button>
    <button onclick="fetch('/echo?from=page', { method: 'POST' })">Post</button> <button onclick="fetch('/status?code=500')">Break</button>
    <button onclick="fetch('/status?code=403')">Forbidden</button> <button onclick="Promise.reject(new Error('Boom'))">Reject</button>
    <button onclick="show(confirm('Sure?') ? 'yes' : 'no')">Ask</button> <button ondblclick="show('twice')" onmouseenter="show('over')">Mouse</button>
    <button onpointerdown="const type = event.pointerType; timer = setTimeout(() => show('held ' + type), 500)" onpointerup="clearTimeout(timer)">Hold</button>
    <button onclick="show('Toast'); setTimeout(() => show(''), 1500)">Flash</button> <button onclick="fetch('/slow?ms=60000')">Stall</button>
    <button onclick="(async () => { for (const ms of [100, 100, 900]) await new Promise((go) => setTimeout(go, ms)); show('Late error') })()">Chain</button>
    <a href="/status?code=500">Broken</a> <button onclick="for (;;);">Hang</button> <a href="/me" target="_blank">New tab</a> <a href="/export.csv">Export</a>
    <a href="/redirect?to=http://other.invalid/">Away</a> <a href="http://other.invalid/" target="_blank">Away in a tab</a>`),
};
const targets = 'Open /targets.html';
const events = 'Open /events.html';
const clicked = (target, id) => [`Click ${target}`, `Expect value of css \`#log\` is "${id}"`];

describeScenarios(
  'Targets',
  { files },
  {
    'what a person cannot see is hidden': [
      'Open /visibility.html',
      ...Object.keys(hidings).map((name) => `Expect text "Unseen ${name}" is hidden`),
      'Expect heading "Ghost" is hidden',
    ],
    'what a person can see is visible': [
      'Open /visibility.html',
      ...Object.keys(showings).map((name) => `Expect text "Seen ${name}" is visible`),
    ],
    'hidden words are not part of a text': [
      'Open /visibility.html',
      'Expect text of css `body` does not contain "opacity"',
      'Expect text of css `body` contains "Seen shadow"',
    ],
    'an exact name wins, and a control goes before text': [
      targets,
      ...clicked('button "Save"', 'save'),
      ...clicked('"all"', 'all'),
      ...clicked('"Save"', 'save'),
    ],
    'a match does not start or end inside a word or a number': [
      targets,
      'Expect button "subscribe" is hidden',
      'Expect text "5 kg" is hidden',
      'Expect text "Total: 15" is hidden',
      'Expect text "15.5" is visible',
    ],
    'quotes of either kind, and scripts without spaces': [
      targets,
      `Expect text "Don't go" is visible`,
      'Expect text "提交" is visible',
    ],
    'aria-hidden hides nothing from the eye, and text has the case of the DOM or the screen': [
      targets,
      'Expect button "Muted" is visible',
      'Expect text of css `h3` is "LOUD"',
      'Expect text of css `h3` is "Loud"',
    ],
    "a bad selector is not the app's fault": { steps: [targets, 'Expect css `a[[` is hidden'], verdict: 'blocked' },
    'ordinals and scopes': [
      targets,
      ...clicked('button "Delete" in row containing "Bob"', 'bob'),
      ...clicked('first button "Delete"', 'ada'),
      ...clicked('button in 2nd row', 'bob'),
      'Expect count of button "Delete" is 2',
    ],
    'shadow roots and frames': [
      targets,
      ...clicked('button "Inside"', 'inner'),
      'Fill "Card" in frame "Payment" with "42"',
      'Expect value of field "Card" in frame "Payment" is "42"',
    ],
    'css and testid read hidden elements': [
      targets,
      'Expect value of testid "csrf" is "t0k"',
      'Expect attribute "type" of testid "csrf" is "hidden"',
      'Expect testid "csrf" is hidden',
    ],
    'several matches are listed': {
      steps: [targets, `Click button "Delete" ${quickly}`],
      says: /matches 2 elements.*#ada.*#bob/,
    },
    'several matches cannot be read': {
      steps: [targets, `Expect text of cell does not contain "Eve" ${quickly}`],
      says: /matches 4 elements/,
    },
    'a missing element fails "does not contain"': {
      steps: [targets, `Expect text of main does not contain "x" ${quickly}`],
      says: /nothing visible matches main/,
    },
    'a covered control cannot be clicked': {
      steps: [targets, `Click button "Covered" ${quickly}`],
      says: /covered by <div class="veil"/,
    },
    'nothing is hidden in a browser with no page': {
      steps: [targets, 'Act as "bob"', 'Expect text "Total" is hidden'],
      says: /No page is open/,
    },
  },
);

describeScenarios(
  'Browser actions',
  { files },
  {
    'a form is filled and sent': [
      'Open /form.html',
      'Fill "Password" with "one"',
      'Fill "Confirm" with "two"',
      'Select "Pro" in "Plan"',
      'Check "Terms"',

      'Expect checkbox "Terms" is checked',
      'Expect button "Later" is disabled',
      'Fill "Search" with "three"',
      'Expect "Search" is focused',

      'Press Enter',
      'Expect url is "/echo?a=one&b=two&c=three&plan=p&terms=on"',
      'Expect json `$.query.plan` is "p"',
      'Go back',
      'Expect title is "Fixture"',
    ],
    'an option that is not there': {
      steps: ['Open /form.html', `Select "Gold" in "Plan" ${quickly}`],
      says: /only "Free", "Pro"/,
    },
    'upload and download': [
      'Open /form.html',
      'Upload "note.txt" to css `#file`',
      'Expect text "hello" is visible',
      events,
      'Download link "Export"',
      'Expect download name is "notes.csv"',
      'Expect download text contains "héllo"',
    ],
    'hover, double-click, long-press and dialogs': [
      events,
      'Hover button "Mouse"',
      'Expect text "over" is visible',
      'Double-click button "Mouse"',
      'Expect text "twice" is visible',

      'Click "Ask"',
      'Expect text "no" is visible',
      'Accept the next dialog',
      'Click "Ask"',
      'Expect text "yes" is visible',

      'Long-press "Hold"',
      'Expect text "held mouse" is visible',
      'Use phone',
      'Long-press "Hold"',
      'Expect text "held touch" is visible',
      'Reload',
      'Expect text "idle" is visible',
    ],
    'the browser and HTTP steps share cookies': [
      'Send GET /login?as=ada',
      'Open /me',
      'Expect heading "ada" is visible',
      'Open /login?as=eve',
      'Send GET /me',
      'Expect body contains "eve"',
      'Act as "bob"',
      'Open /me',
      'Expect heading "nobody" is visible',
    ],
    "an actor's header and login reach the app": [
      'Use header "X-Team: qa"',
      'Use login "ada:pw"',
      'Open /echo',
      'Expect body contains "x-team"',
      'Expect json `$.headers.authorization` is "Basic YWRhOnB3"',
    ],
    'a new tab becomes the page': [events, 'Click link "New tab"', 'Expect url is "/me"', 'Expect status is 200'],
    "a page's response can be awaited": [
      events,
      'Click "Post"',
      'Hover "Mouse"',
      'Wait for response to POST /echo',
      'Expect json `$.query.from` is "page"',
    ],
    'a response is awaited once': {
      steps: [events, 'Click "Post"', 'Wait for response to POST /echo', `Wait for response to POST /echo ${quickly}`],
    },
    'an error after a timer is not hidden': {
      steps: [events, 'Click "Timer"', 'Expect text "Late error" is hidden within 2s'],
    },
    'an error after a chain of timers is not hidden': {
      steps: [events, 'Click "Chain"', 'Expect text "Late error" is hidden within 2s'],
    },
    'an absence is not believed while the app has not answered': {
      steps: [events, 'Click "Stall"', `Expect text "Late error" is hidden ${quickly}`],
      verdict: 'blocked',
      says: /had not yet answered GET \/slow/,
    },
    'an absence "for" a time holds from its start': {
      steps: [events, 'Click "Flash"', 'Expect text "Toast" is hidden for 1s'],
    },
    'a click that leads to a 5xx fails': { steps: [events, 'Click "Broken"', 'Expect text "Secret" is hidden'], at: 1 },
    'a page that is stuck in a loop fails': { steps: [events, `Click "Hang" ${quickly}`], says: /stopped responding/ },
    'an error after a request is not hidden': {
      steps: [events, 'Click "Request"', 'Expect text "Late error" is hidden within 2s'],
    },
    'an expected 4xx is neither a console error nor a failed request': [
      events,
      'Click "Forbidden"',
      'Expect no console errors',
      'Expect no failed requests',
    ],
    'a 5xx is a failed request': {
      steps: [events, 'Click "Break"', 'Expect no failed requests'],
      says: /GET \/status\?code=500 got status 500/,
    },
    'a rejection on an earlier page is a console error': {
      steps: [events, 'Click "Reject"', 'Open /me', 'Expect no console errors'],
      says: /Boom/,
    },
    'a "not found" page can be checked by its words': ['Open /gone', 'Expect heading "Not found" is visible'],
    'an absence does not excuse an error page': {
      steps: ['Open /gone', 'Expect text "Secret" is hidden'],
      at: 0,
      says: /404, and no step reads/,
    },
    'words do not excuse a 5xx': { steps: ['Open /status?code=500', 'Expect title is "Status"'], at: 0 },
    'a redirect to another origin is refused': {
      steps: [events, 'Click link "Away"'],
      says: /other.invalid is not the app's origin/,
    },
    'so is a new tab on one': {
      steps: [events, 'Click link "Away in a tab"'],
      says: /other.invalid is not the app's origin/,
    },
  },
);
