/**
 * Copies the document as it stands, and builds it again elsewhere. Resizing or scrolling the page of a
 * running scenario could change what its next step finds, so pictures and audits use a copy.
 */

import type { CopiedElement, CopiedNode, PageCopy } from './api.ts';
import { controls, selectorOf } from './description.ts';
import { elementsIn } from './flat-tree.ts';
import { hasClosedRoots, revision } from './watchers/activity.ts';
import { isClickable, markClickable } from './watchers/click-listeners.ts';
import { observesSizes, readsWidth } from './watchers/width-reads.ts';

const html = 'http://www.w3.org/1999/xhtml';
const maxElements = 30_000;
const leftOut = 'script, noscript, meta:not([name=viewport i], [name=color-scheme i]), link:not([rel~=stylesheet i])';
const beyondCopy = 'iframe, frame, object, embed, video, audio, canvas, meta[http-equiv=refresh i]';

function cssOf(sheet: CSSStyleSheet): string {
  return [...sheet.cssRules].map((rule) => rule.cssText).join('\n');
}

function stateOf(element: Element): CopiedElement['state'] {
  if (element.matches('input[type=hidden i]')) return undefined;
  if (element instanceof HTMLInputElement && element.type !== 'file') {
    return {
      value: element.type === 'password' ? '•'.repeat(element.value.length) : element.value,
      checked: element.checked,
    };
  }
  if (element instanceof HTMLTextAreaElement) return { value: element.value };
  if (element instanceof HTMLOptionElement) return { selected: element.selected };
  if (element.matches('dialog:modal')) return { modal: true };
  if (element.matches(':popover-open')) return { popover: true };
  try {
    if (element instanceof HTMLCanvasElement) return { pixels: element.toDataURL() };
  } catch {
    // A canvas with a foreign image on it cannot be read.
  }
  return element.localName.includes('-') && element.matches(':defined') ? { defined: true } : undefined;
}

function copyChildren(parent: Node): CopiedNode[] {
  return [...parent.childNodes].flatMap((node): CopiedNode[] => {
    if (node instanceof Text) return [node.data];
    return node instanceof Element && !node.matches(leftOut) ? [copyElement(node)] : [];
  });
}

function copyElement(element: Element): CopiedElement {
  const embeds = element.matches('iframe, frame, object, embed, video, audio, video source, audio source');
  // A hidden token shows nowhere, and would make each visit to a form another page.
  const isToken = (name: string) => name === 'nonce' || (name === 'value' && element.matches('input[type=hidden i]'));
  const attributes = [...element.attributes].filter(
    ({ name }) => !name.startsWith('on') && !isToken(name) && !(embeds && /^(src|srcdoc|data)$/.test(name)),
  );
  // Styling libraries add rules that the element's text never shows.
  const css =
    element instanceof HTMLStyleElement && element.textContent.trim() === '' && element.sheet
      ? cssOf(element.sheet)
      : undefined;
  const adopting = element === document.documentElement ? document : element.shadowRoot;
  return {
    tag: element.localName,
    namespace: element.namespaceURI === html ? undefined : (element.namespaceURI ?? undefined),
    attributes: attributes.map(({ name, value }) => [name, value]),
    children: css === undefined ? copyChildren(element) : [css],
    shadow: element.shadowRoot ? copyChildren(element.shadowRoot) : undefined,
    adoptedSheets: adopting?.adoptedStyleSheets.map(cssOf),
    state: stateOf(element),
    ...(isClickable(element) && { clickable: true }),
  };
}

export function copyPage(): PageCopy | undefined {
  if (!/html/.test(document.contentType) || !document.body) return undefined;
  const elements = elementsIn(document);
  const shown = elements.filter((element) => element.matches(controls) && element.checkVisibility());
  const isMissed = (element: Element) =>
    element.matches(beyondCopy) || (element instanceof HTMLImageElement && !element.complete);
  return {
    url: location.href,
    title: document.title,
    documentId: performance.timeOrigin,
    revision: revision(),
    quirks: document.compatMode === 'BackCompat',
    isWhole: !hasClosedRoots() && !elements.some(isMissed),
    hasScripts: document.scripts.length > 0,
    readsWidth: readsWidth(),
    observesSizes: observesSizes(),
    selectors: [...new Set(elements.filter((element) => element.checkVisibility()).map(selectorOf))].slice(0, 3000),
    loadedImages: elements.flatMap((image) =>
      image instanceof HTMLImageElement && image.naturalWidth > 0 && !image.currentSrc.startsWith('data:')
        ? [image.currentSrc]
        : [],
    ),
    controls: [...new Set(shown.map(selectorOf))],
    tree: elements.length <= maxElements ? JSON.stringify(copyElement(document.documentElement)) : undefined,
  };
}

/** Resolves once the stylesheets have loaded. */
export async function rebuildPage(tree: string): Promise<void> {
  const afterwards: (() => unknown)[] = [];
  const adopt = (root: DocumentOrShadowRoot, sheets: string[] = []) => {
    for (const css of sheets) {
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(css);
      root.adoptedStyleSheets.push(sheet);
    }
  };
  const build = (node: CopiedNode): Node => {
    if (typeof node === 'string') return new Text(node);
    const { tag, namespace, attributes, children, shadow, adoptedSheets, state, clickable } = node;
    // Pages hide a custom element until it is defined.
    if (state?.defined && !namespace && !customElements.get(tag))
      customElements.define(tag, class extends HTMLElement {});
    const element = namespace ? document.createElementNS(namespace, tag) : document.createElement(tag);
    for (const [name, value] of attributes) setAttribute(element, name, value);
    if (element instanceof HTMLImageElement) loadEagerly(element);
    if (clickable) markClickable(element);
    for (const child of children) element.append(build(child));
    const root = shadow && element.attachShadow({ mode: 'open' });
    for (const child of shadow ?? []) root?.append(build(child));
    adopt(root ?? document, adoptedSheets);
    if (state) afterwards.push(() => restoreState(element, state));
    if (element instanceof HTMLLinkElement && !element.disabled) {
      const loaded = new Promise((resolve) =>
        ['load', 'error'].map((event) => element.addEventListener(event, resolve)),
      );
      afterwards.push(() => loaded);
    }
    return element;
  };
  document.documentElement.replaceWith(build(JSON.parse(tree)));
  await Promise.allSettled(afterwards.map(async (step) => step()));
}

function setAttribute(element: Element, name: string, value: string): void {
  try {
    if (name.startsWith('xlink:')) element.setAttributeNS('http://www.w3.org/1999/xlink', name, value);
    else element.setAttribute(name, value);
  } catch {
    // The parser accepts names, such as "@click", that this call does not.
  }
}

/** The script that would load it on scrolling does not run in a copy. */
function loadEagerly(image: HTMLImageElement): void {
  const { src, srcset } = image.dataset;
  const waiting = !image.getAttribute('src') || image.src.startsWith('data:');
  Object.assign(image, { loading: 'eager' }, waiting && src && { src }, waiting && srcset && { srcset });
}

function restoreState(
  element: Element,
  { modal, popover, pixels, defined: _, ...values }: NonNullable<CopiedElement['state']>,
): void {
  Object.assign(element, values);
  if (popover) (element as HTMLElement).showPopover();
  if (pixels) (element as HTMLElement).style.background = `url(${pixels}) 0 0 / 100% 100%`;
  if (!modal) return;
  element.removeAttribute('open');
  (element as HTMLDialogElement).showModal();
}
