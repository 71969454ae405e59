import { config, project } from '../../support/project.js';

const page = `<!doctype html><html lang="en"><title>Shop</title><h1>Shop</h1><a href="/me">New</a>
<label>Note <input id="note"></label><button id="keep">Keep the note</button><p id="said"></p>
<script>keep.onclick = () => fetch('/notes?now=1&text=' + note.value).then(() => { said.textContent = 'Kept'; })</script>`;

/** A project with one page, whose button stores a row. */
export const shop = (files = {}, settings = {}) =>
  project({
    'proofgate.yml': config({ specs: 'spec.md', 'step-timeout': '1s', 'quiet-period': '100ms', ...settings }),
    'public/index.html': page,
    ...files,
  });
