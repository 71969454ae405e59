/** The page's one script. It is the same in every report, and no text of the run is ever put in it. */
export const behaviour = `
const isShown = (element) => !element.closest('details:not([open])');
const awake = new WeakSet();
const chosen = new WeakMap();

function seek(video, step) {
  const move = () => { video.currentTime = Number(chosen.get(video).dataset.seek); };
  chosen.set(video, step);
  video.pause();
  markStep(video, step);
  if (video.readyState > 0) move();
  else video.addEventListener('loadedmetadata', move, { once: true });
}

function markStep(video, step) {
  video.closest('.timeline').querySelector('[aria-current]')?.removeAttribute('aria-current');
  step?.setAttribute('aria-current', 'step');
}

function followVideo(video) {
  const step = chosen.get(video);
  // Quick steps share a moment, so the one that was chosen keeps its mark.
  if (step && Math.abs(Math.min(step.dataset.seek, video.duration) - video.currentTime) < 0.002) return;
  const steps = [...video.closest('.timeline').querySelectorAll('[data-start]')];
  markStep(video, steps.findLast(({ dataset }) => dataset.start <= video.currentTime));
}

// Nothing is copied or decoded until it is shown, which keeps a long report quick.
function wake(root) {
  for (const media of root.querySelectorAll('img, video')) {
    if (awake.has(media) || !isShown(media)) continue;
    awake.add(media);
    if (media.dataset.same) media.src = document.getElementById(media.dataset.same).getAttribute('src');
    if (media instanceof HTMLVideoElement) cue(media);
    else if (media.closest('.frame')) scrollToOutline(media.closest('.frame'));
  }
}

function cue(video) {
  const timeline = video.closest('.timeline');
  const last = (selector) => [...timeline.querySelectorAll(selector)].at(-1);
  const step = last('.failed > [data-seek]') ?? last('[data-seek]');
  video.preload = 'auto';
  video.load();
  video.addEventListener('timeupdate', () => followVideo(video));
  if (step) seek(video, step);
}

function scrollToOutline(frame) {
  const boxes = [...frame.querySelectorAll('.outlines rect')].map((outline) => outline.getBoundingClientRect());
  const view = frame.getBoundingClientRect();
  if (boxes.every(({ bottom }) => bottom <= view.bottom)) return;
  frame.scrollTop += Math.min(...boxes.map(({ top }) => top)) - view.top - view.height / 3;
}

function enlarge(button) {
  const dialog = document.getElementById('enlarged');
  const canvas = button.firstElementChild.cloneNode(true);
  canvas.querySelector('img').removeAttribute('id');
  dialog.querySelector('.stage').replaceChildren(canvas);
  dialog.showModal();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  for (let fold = target.closest('details'); fold; fold = fold.parentElement.closest('details')) {
    fold.open = true;
    fold.hidden = false;
  }
  wake(document);
  target.scrollIntoView();
}

document.addEventListener('toggle', ({ target }) => wake(target), true);

document.addEventListener('click', ({ target }) => {
  const [step, picture, link] = ['[data-seek]', '.enlarge', 'a[href^="#"]'].map((kind) => target.closest(kind));
  if (step) {
    const video = step.closest('.timeline').querySelector('video');
    seek(video, step);
    video.scrollIntoView({ block: 'nearest' });
  }
  if (picture) enlarge(picture);
  if (link) reveal(link.hash);
  if (target instanceof HTMLDialogElement) target.close();
});

document.addEventListener('input', ({ target }) => {
  const words = target.value.toLowerCase().split(' ').filter(Boolean);
  const section = target.closest('section');
  const scenarios = [...section.querySelectorAll('.scenario')];
  for (const scenario of scenarios) {
    const summary = scenario.firstElementChild.textContent.toLowerCase();
    scenario.hidden = !words.every((word) => summary.includes(word));
  }
  const matching = scenarios.filter(({ hidden }) => !hidden).length;
  section.querySelector('output').value = words.length ? matching + ' of ' + scenarios.length : '';
});

addEventListener('hashchange', () => reveal(location.hash));
wake(document);
if (location.hash) reveal(location.hash);
`;
