/**
 * Blacks out secrets before each paint, so that no screenshot or video frame shows one. It changes no node,
 * and runs in a world of its own so that the page's scripts never see the list.
 */
import { childrenOf, elementsIn } from './flat-tree.ts';

declare const secrets: string[];

const name = 'proofgate-secret';
const shared = globalThis as { maskedSecrets?: string[]; maskNextFrame?: () => void };
const blur = { filter: 'contrast(0) blur(6px)' };
const covered = new WeakMap<Element, Animation>();
/** Over what CSS or a missing picture draws, where there is no text node to highlight. */
let drawnCovers: Animation[] = [];
const searched = new WeakMap<CSSStyleSheet, { rules: number; wanted: string[]; holdsOne: boolean }>();
const sheet = new CSSStyleSheet();
sheet.replaceSync(
  `::highlight(${name}) { background: #000; color: #000; -webkit-text-fill-color: #000; text-shadow: none }`,
);

let fields: (HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement)[] = [];
let scannedFor: string[] | undefined;
let isDue = false;
const observer = new MutationObserver(rescan);

function rescan(): void {
  scannedFor = undefined;
  maskNextFrame();
}

function maskNextFrame(): void {
  if (!isDue) requestAnimationFrame(mask);
  isDue = true;
}

function textNodes(node: Node, found: Text[] = []): Text[] {
  for (const child of childrenOf(node)) {
    if (child instanceof Text) found.push(child);
    else if (!(child instanceof HTMLScriptElement)) textNodes(child, found);
  }
  return found;
}

function sheetHoldsOne(styles: CSSStyleSheet, wanted: string[]): boolean {
  try {
    const rules = styles.cssRules.length;
    const known = searched.get(styles);
    if (known?.rules === rules && known.wanted === wanted) return known.holdsOne;
    const text = [...styles.cssRules].map(({ cssText }) => cssText).join();
    const holdsOne = wanted.some((secret) => text.includes(secret));
    searched.set(styles, { rules, wanted, holdsOne });
    return holdsOne;
  } catch {
    // A sheet of another origin cannot be read.
    return false;
  }
}

function coverDrawnText(elements: Element[], roots: (Document | ShadowRoot)[], wanted: string[]): void {
  const hasSecret = (text: string) => wanted.some((secret) => text.includes(secret));
  const attributes = elements.flatMap((element) => [...element.attributes].map(({ value }) => value));
  const sheets = roots.flatMap((root) => [...root.styleSheets, ...root.adoptedStyleSheets]);
  const hasSign = hasSecret(attributes.join('\n')) || sheets.some((styles) => sheetHoldsOne(styles, wanted));
  const stale = drawnCovers;
  drawnCovers = [];
  // Asking every element for its styles is slow, so it waits for a sign that it is needed.
  for (const element of hasSign ? elements : []) {
    const isMissingPicture = element.matches('img, input[type=image]') && !(element as HTMLImageElement).naturalWidth;
    if (isMissingPicture && hasSecret(element.getAttribute('alt') ?? element.getAttribute('title') ?? ''))
      drawnCovers.push(element.animate(blur, { fill: 'forwards' }));
    for (const pseudoElement of ['::before', '::after']) {
      if (hasSecret(getComputedStyle(element, pseudoElement).content))
        drawnCovers.push(element.animate(blur, { fill: 'forwards', pseudoElement }));
    }
  }
  for (const cover of stale) cover.cancel();
}

function scan(wanted: string[]): void {
  const elements = elementsIn(document);
  fields = elements.filter((element) =>
    element.matches('input:not([type=password]), textarea, select'),
  ) as typeof fields;
  const roots = [document, ...elements.flatMap(({ shadowRoot }) => shadowRoot ?? [])];
  for (const root of roots)
    observer.observe(root, { subtree: true, childList: true, characterData: true, attributes: true });
  coverDrawnText(elements, roots, wanted);

  // Joined, because markup may split a secret over several nodes.
  const nodes = textNodes(document);
  const text = nodes.map(({ data }) => data).join('');
  const spans = wanted
    .filter((secret) => text.includes(secret))
    .flatMap((secret) =>
      [...text.matchAll(new RegExp(RegExp.escape(secret), 'g'))].map(
        ({ index }) => [index, index + secret.length] as const,
      ),
    );
  const highlight = new Highlight();
  let offset = 0;
  for (const node of spans.length ? nodes : []) {
    for (const [start, end] of spans.filter(([from, to]) => from < offset + node.length && to > offset)) {
      const range = new Range();
      range.setStart(node, Math.max(0, start - offset));
      range.setEnd(node, Math.min(node.length, end - offset));
      highlight.add(range);
    }
    offset += node.length;
  }
  if (!spans.length && !CSS.highlights.has(name)) return;
  for (const root of roots) if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
  CSS.highlights.set(name, highlight);
}

function mask(): void {
  isDue = false;
  const wanted = shared.maskedSecrets ?? [];
  if (scannedFor !== wanted) scan(wanted);
  scannedFor = wanted;
  // No event tells of a value that a script puts in a field, so a page with fields is looked at in each frame.
  if (fields.length > 0) maskNextFrame();
  for (const field of fields) {
    const shown = field instanceof HTMLSelectElement ? field.textContent : field.value || field.placeholder;
    const animation = covered.get(field);
    if (wanted.some((secret) => shown.includes(secret))) {
      covered.set(field, animation ?? field.animate(blur, { fill: 'forwards' }));
    } else if (animation) {
      animation.cancel();
      covered.delete(field);
    }
  }
}

shared.maskedSecrets = secrets;
if (!shared.maskNextFrame) {
  shared.maskNextFrame = maskNextFrame;
  // No observer hears of a shadow root that is attached late.
  setInterval(rescan, 500);
  mask();
}
shared.maskNextFrame();
