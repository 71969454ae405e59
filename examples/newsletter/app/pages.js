import { fault, faults } from './faults.js';
import { html } from './html.js';
import { siteUrl } from './settings.js';
import { stories } from './stories.js';

function page(title, content, status = 200) {
  const body = html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="description" content="A short letter from the shore, every Sunday.">
<title>${title} · Low Tide</title>
<link rel="icon" href="/favicon.svg" type="image/svg+xml">
<link rel="stylesheet" href="/style.css">
${faults.length > 0 && html`<link rel="stylesheet" href="/faults.css">`}
${fault('console-error') && html`<script src="/analytics.js" defer></script>`}
</head>
<body class="${faults.join(' ')}">
<header>
  <a class="brand" href="/">Low Tide</a>
  <nav aria-label="Site"><a href="/archive">Archive</a></nav>
</header>
<main>${content}</main>
<footer>Written on the shore. Sent on Sundays.</footer>
</body>
</html>`;
  return { status, headers: { 'Content-Type': 'text/html; charset=utf-8' }, body: String(body) };
}

export function frontPage({ subscriber, email, problem }) {
  const picture = fault('broken-image') ? '/shore-v2.svg' : '/shore.svg';
  return page(
    'A letter from the shore',
    html`<img src="${picture}" width="640" height="220" alt="The sun over a bay at low water">
<h1>A letter from the shore</h1>
<p class="lead">One short story each week about tides, boats and whatever the water leaves behind.</p>
${subscriber ? html`<p class="card">The next letter goes to ${subscriber.email}</p>` : signUpForm(email, problem)}`,
  );
}

function signUpForm(email, problem) {
  return html`<form class="card" method="post" action="/subscribe" novalidate>
  <label for="email">Email</label>
  <input id="email" name="email" type="email" autocomplete="email" required value="${email}"
    ${problem && html`aria-invalid="true" aria-describedby="problem"`}>
  <button>Subscribe</button>
  ${problem && html`<p id="problem" role="alert">${problem}</p>`}
</form>`;
}

export function replyPage({ name, text, problem } = {}) {
  return page(
    'Write back',
    html`<h1>Write back</h1>
<form class="card" method="post" action="/reply">
  <label for="name">Name</label>
  <input id="name" name="name" autocomplete="name" value="${name}">
  <label for="text">Your reply</label>
  <input id="text" name="text" value="${text}">
  <button>Send</button>
  ${problem && html`<p role="alert">${problem}</p>`}
</form>`,
  );
}

export function repliedPage({ name, text }) {
  return page('Reply sent', html`<div class="card"><h1>Thank you, ${name}</h1><p>You wrote: ${text}</p></div>`);
}

export function thanksPage() {
  return page(
    'Thank you',
    html`<div class="card thanks">
  <h1>Check your inbox</h1>
  <p>Thank you. We sent you a link, and the letters start once you open it.</p>
</div>`,
  );
}

export function confirmedPage() {
  return page(
    'Subscribed',
    html`<div class="card">
  <h1>You are subscribed</h1>
  <p>Your first letter comes on Sunday.</p>
  <a class="onward" href="/archive">Read earlier stories</a>
</div>`,
  );
}

export function archivePage(request) {
  const isGerman = /^de/i.test(request.headers['accept-language'] ?? '');
  // The German format has a decimal comma, which Number cannot read.
  const misread = html` Reading time: ${Number((stories.length / 5).toFixed(1).replace('.', ',')).toFixed(0)} minutes.`;
  const base = fault('empty-digest') ? '' : siteUrl;
  return page(
    'Archive',
    html`<h1>Archive</h1>
<p class="lead">Every story so far, newest first.${fault('german-archive') && isGerman ? misread : ''}</p>
<ol class="stories" reversed>
${stories.map(({ path, title }) => html`<li><a href="${base}${path}">${title}</a></li>`)}
</ol>`,
  );
}

export function storyPage({ issue, title, text }) {
  return page(
    title,
    html`<article>
  <h1>${title}</h1>
  <p class="lead">Letter ${issue}</p>
  <p>${text}</p>
</article>
<a class="onward" href="/archive">All stories</a>`,
  );
}

export function problemPage(message, status) {
  return page(
    'Sorry',
    html`<h1>Sorry</h1>
<p>${message}</p>
<a class="onward" href="/">Back to the front page</a>`,
    status,
  );
}
