import { html } from './html.js';

// Mail clients drop style sheets, so the styles are inline.
const page = 'margin:0;padding:24px;background:#faf6ee;color:#17303a;font:17px/1.5 Georgia,serif';
const button = 'display:inline-block;padding:12px 24px;border-radius:8px;background:#0b5c6b;color:#fff';
const row = 'display:block;padding:12px 0;border-top:1px solid #ddd3bf;color:#0b5c6b';

function letter(subject, text, content) {
  return {
    subject,
    text,
    html: html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${subject}</title>
</head>
<body style="${page}">
<main style="max-width:560px;margin:auto">
<h1 style="font-size:28px;line-height:1.2">${subject}</h1>
${content}
</main>
</body>
</html>`,
  };
}

export function confirmationLetter(link) {
  return letter(
    'Confirm your subscription',
    `One step left — open this link to get Low Tide every Sunday:\n\n${link}\n\nIf you did not ask, ignore this email.`,
    html`<p>One step left — then Low Tide comes every Sunday.</p>
<p><a href="${link}" style="${button};text-decoration:none">Confirm subscription</a></p>
<p>If you did not ask, ignore this email.</p>`,
  );
}

export function digestLetter(stories) {
  return letter(
    'This week at Low Tide',
    ['Here is what the water left behind.', ...stories.map(({ title, url }) => `${title}\n${url}`)].join('\n\n'),
    html`<p>Here is what the water left behind.</p>
<ul style="margin:0;padding:0;list-style:none">
${stories.map(({ title, url }) => html`<li><a href="${url}" style="${row}">${title}</a></li>`)}
</ul>`,
  );
}
