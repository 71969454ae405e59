/**
 * A selector engine for what a person can see, since Playwright counts text under `opacity: 0` or clipped away as
 * visible. It runs in the page, so it uses nothing from outside itself.
 */
export function sight() {
  const parentOf = (node: Node): Element | null =>
    (node as Element).assignedSlot ?? node.parentElement ?? (node.parentNode as ShadowRoot | null)?.host ?? null;
  const childrenOf = (node: Node): Node[] => {
    const assigned = node instanceof HTMLSlotElement ? node.assignedNodes() : [];
    return assigned.length ? assigned : [...((node as Element).shadowRoot ?? node).childNodes];
  };

  /** Whether a box still shows after every opacity and clip above it, if need be after scrolling. */
  function shows({ left, top, right, bottom }: DOMRect, from: Element): boolean {
    let opacity = 1;
    // An absolute or fixed box escapes the overflow of ancestors below its containing block.
    let escaping = '';
    for (let element: Element | null = from; element; element = parentOf(element)) {
      const style = getComputedStyle(element);
      const box = element.getBoundingClientRect();
      const isPlaced = /absolute|fixed/.test(style.position);
      opacity *= Number(style.opacity) * Number(/opacity\(([\d.]+)\)/.exec(style.filter)?.[1] ?? 1);
      if (isPlaced && /^rect\(([01]px,? ?){4}\)/.test(style.clip)) return false;
      if (/^inset\((50|100)%|^(circle|ellipse)\(0(px|%)|^polygon\((0(px|%),? ?)+\)/.test(style.clipPath)) return false;
      if (style.transform !== 'none' || (escaping === 'absolute' && style.position !== 'static')) escaping = '';
      if (!escaping && !element.matches('html, body') && !/^(inline|contents)$/.test(style.display)) {
        const cut = (overflow: string, start: number, end: number, low: number, high: number): [number, number] => {
          if (overflow === 'visible') return [start, end];
          return /auto|scroll/.test(overflow)
            ? [low, Math.min(high, low + end - start)]
            : [Math.max(start, low), Math.min(end, high)];
        };
        [left, right] = cut(style.overflowX, left, right, box.left, box.right);
        [top, bottom] = cut(style.overflowY, top, bottom, box.top, box.bottom);
      }
      if (!escaping && isPlaced) escaping = style.position;
      if (element.matches(':modal, :popover-open')) break;
    }
    const root = document.scrollingElement ?? document.documentElement;
    const styles = [root, document.body ?? root].map((element) => getComputedStyle(element));
    const isFixed = escaping === 'fixed';
    const isPinned = isFixed || styles.some(({ overflowX }) => /hidden|clip/.test(overflowX));
    const pageWidth = isPinned ? innerWidth : Math.max(root.scrollWidth, innerWidth);
    const pageLeft = isPinned ? 0 : (styles[1]?.direction === 'rtl' ? innerWidth - pageWidth : 0) - scrollX;
    const [pageTop, pageHeight] = isFixed ? [0, innerHeight] : [-scrollY, Math.max(root.scrollHeight, innerHeight)];
    const width = Math.min(right, pageLeft + pageWidth) - Math.max(left, pageLeft);
    const height = Math.min(bottom, pageTop + pageHeight) - Math.max(top, pageTop);
    // A box of one pixel is the usual way to keep text for screen readers alone.
    return opacity >= 0.05 && width >= 0.5 && height >= 0.5 && (width > 1.01 || height > 1.01);
  }

  function textShows(text: Text): boolean {
    const parent = parentOf(text);
    if (!parent || parent.matches('details:not([open])')) return false;
    const style = getComputedStyle(parent);
    if (style.display !== 'contents' && !parent.checkVisibility()) return false;
    const isClear = /^rgba\(.*, 0\)$|\/ 0\)$/.test(style.webkitTextFillColor) && !(parent instanceof SVGElement);
    const isPainted = (element: Element | null): boolean =>
      element !== null && (getComputedStyle(element).backgroundClip.includes('text') || isPainted(parentOf(element)));
    if (style.visibility !== 'visible' || Number.parseFloat(style.fontSize) < 1 || (isClear && !isPainted(parent)))
      return false;
    const range = document.createRange();
    range.selectNodeContents(text);
    return [...range.getClientRects()].some((rect) => shows(rect, parent));
  }

  function isVisible(element: Element): boolean {
    if (element instanceof HTMLOptionElement) return isVisible(element.closest('select') ?? document.body);
    const inside = (node: Node): Node[] =>
      node instanceof Element && node.matches('script, style, template')
        ? []
        : [node, ...childrenOf(node).flatMap(inside)];
    const nodes = inside(element);
    const texts = nodes.filter((node): node is Text => node instanceof Text && node.data.trim() !== '');
    const boxShows = (part: Element) =>
      part.checkVisibility({ visibilityProperty: true }) && shows(part.getBoundingClientRect(), part);
    const draws = (part: Element) =>
      part.matches('img, svg, canvas, video, iframe, object, input, select, textarea, button, progress, meter') ||
      getComputedStyle(part).backgroundImage !== 'none' ||
      ['::before', '::after'].some((pseudo) => !/^(none|normal)$/.test(getComputedStyle(part, pseudo).content));
    if (texts.length ? texts.some(textShows) : boxShows(element)) return true;
    return nodes.some((part) => part instanceof Element && draws(part) && boxShows(part));
  }

  /** A styled checkbox or file input hides itself and shows its label. */
  function handleOf(element: Element): Element | undefined {
    if (isVisible(element)) return element;
    return element.matches('input:is([type=checkbox], [type=radio], [type=file])')
      ? [...((element as HTMLInputElement).labels ?? [])].find(isVisible)
      : undefined;
  }

  const squash = (text: string) =>
    text
      .replace(/[\u200b\u00ad]/g, '')
      .replace(/\s+/g, ' ')
      .trim();

  /** Text with a space wherever the layout starts a new box. */
  function collect(node: Node, hiddenToo: boolean, visit?: (element: Element, text: string) => void): string {
    if (node instanceof Text) return hiddenToo || node.data.trim() === '' || textShows(node) ? node.data : '';
    const inner = () =>
      childrenOf(node)
        .map((child) => collect(child, hiddenToo, visit))
        .join('');
    if (!(node instanceof Element)) return inner();
    const { display } = getComputedStyle(node);
    if (node.matches('script, style, template, noscript') || (display === 'none' && !hiddenToo)) return '';
    let text = '';
    if (node instanceof HTMLInputElement) {
      if (/^(submit|button|reset)$/.test(node.type) && (hiddenToo || isVisible(node))) text = node.value;
    } else if (node instanceof HTMLSelectElement && !hiddenToo) {
      if (isVisible(node)) text = [...node.selectedOptions].map(({ label }) => label).join(' ');
    } else text = inner();
    visit?.(node, text);
    return /^(inline|contents)/.test(display) && !node.matches('br, button, input, select, textarea')
      ? text
      : ` ${text} `;
  }

  function textOf(element: Element): string {
    const isRaw = element.matches('script, style, title, textarea, option');
    return squash(isRaw ? (element.textContent ?? '') : collect(element, !isVisible(element)));
  }

  /** `visible`; or `text` or `containing`, with a pattern's flags and source. */
  function queryAll(root: Node, selector: string): Element[] {
    const [kind, flags, source = ''] = selector.split(' ');
    if (kind === 'visible') return root instanceof Element && handleOf(root) ? [root] : [];
    const pattern = new RegExp(decodeURIComponent(source), flags);
    if (kind === 'containing') return root instanceof Element && pattern.test(textOf(root)) ? [root] : [];
    const innermost: Element[] = [];
    const holders = new Set<Node>();
    collect(root, false, (element, text) => {
      const inChild = childrenOf(element).some((child) => holders.has(child));
      if (!inChild && (text.trim() === '' || !pattern.test(squash(text)))) return;
      holders.add(element);
      if (!inChild) innermost.push(element);
    });
    return innermost;
  }

  return { queryAll, query: (root: Node, selector: string) => queryAll(root, selector)[0] ?? null, textOf, handleOf };
}

declare global {
  /** In every page of a test. */
  var __sight: ReturnType<typeof sight>;
}
