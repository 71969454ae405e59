import { api } from './api.js';
import { boardPage } from './board.js';
import { showProblem } from './dom.js';
import { signInPage } from './sign-in.js';
import { taskPage } from './task.js';

const signOut = document.querySelector('#sign-out');
let latest = 0;

async function pageAt(path) {
  const session = await api('GET', '/session').catch((error) => {
    if (error.status !== 401) throw error;
  });
  signOut.hidden = !session;
  if (!session) return signInPage(draw);
  const id = /^\/tasks\/(\d+)$/.exec(path)?.[1];
  return id ? taskPage(session, id, go) : boardPage(session);
}

async function draw() {
  const turn = ++latest;
  showProblem();
  const page = await pageAt(location.pathname).catch(showProblem);
  // A slow answer must not cover the page that was asked for after it.
  if (turn !== latest) return;
  document.title = page ? `${page.title} · Corkboard` : 'Corkboard';
  document.querySelector('main').replaceChildren(...(page?.content ?? []));
}

function go(path) {
  history.pushState(null, '', path);
  draw();
}

document.addEventListener('click', (event) => {
  const link = event.target.closest('a');
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(link.pathname);
});
window.addEventListener('popstate', draw);
signOut.addEventListener('click', () => api('DELETE', '/session').then(draw, showProblem));
draw();
