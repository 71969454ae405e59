/** Finds the opaque layer that hides an element's words. In any doubt there is none, since a person may see them. */
import { ancestry, parentOf } from './flat-tree.ts';
import { linesOf, visibleTexts } from './visibility.ts';

const hasSolidBackground = (element: Element) => getComputedStyle(element).backgroundColor.startsWith('rgb(');

function isOpaque(layer: Element): boolean {
  // The body's background goes behind everything, unless the root has one of its own.
  if (layer === document.body && !hasSolidBackground(document.documentElement)) return false;
  const showsNothingThrough = (element: Element) => {
    const { opacity, filter, maskImage, mixBlendMode } = getComputedStyle(element);
    return opacity === '1' && filter === 'none' && maskImage === 'none' && mixBlendMode === 'normal';
  };
  const fillsItsBox = getComputedStyle(layer).backgroundClip === 'border-box';
  return hasSolidBackground(layer) && fillsItsBox && [...ancestry(layer)].every(showsNothingThrough);
}

/** The box that an element moves with on scrolling. Undefined for the document. */
function carrierOf(element: Element): Element | undefined {
  return [...ancestry(element)].find((box) => {
    const { position, overflow } = getComputedStyle(box);
    const overflows = box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth;
    const scrolls = overflows && /auto|scroll/.test(overflow) && !box.matches('html, body');
    return /fixed|sticky/.test(position) || scrolls;
  });
}

/** No scrolling parts the two. */
function staysOver(layer: Element, words: Element): boolean {
  const carrier = carrierOf(layer);
  if (carrier === carrierOf(words)) return true;
  const { left, right, top, bottom } = layer.getBoundingClientRect();
  const { clientWidth, scrollHeight } = document.documentElement;
  const isFixed = carrier !== undefined && getComputedStyle(carrier).position === 'fixed';
  // What starts under a bar at the top is only scrolled further away.
  const isUnderTopBar =
    isFixed && !carrierOf(words) && top <= 0 && words.getBoundingClientRect().bottom + scrollY <= bottom;
  if (isUnderTopBar) return true;
  const [from, to] = isFixed ? [0, innerHeight] : [-scrollY, scrollHeight - scrollY];
  return left <= 0 && right >= clientWidth - 1 && top <= from + 1 && bottom >= to - 1;
}

/** A message often lets clicks through, which leaves it out of the stack. An animation lifts that with no change to the DOM. */
function stackAt(words: Element, x: number, y: number): Element[] {
  const letsThrough = getComputedStyle(words).pointerEvents === 'none';
  const lift = letsThrough ? words.animate({ pointerEvents: ['auto', 'auto'] }, 1000) : undefined;
  const stack = (words.getRootNode() as Document | ShadowRoot).elementsFromPoint(x, y);
  lift?.cancel();
  return stack;
}

function opaqueLayersAt(words: Element, x: number, y: number): Element[] {
  const stack = stackAt(words, x, y);
  const above = stack.slice(0, Math.max(0, stack.indexOf(words)));
  // A layer that is the element's own, such as the bar under a tab's label, is how the page is drawn.
  return above.filter((layer) => !words.contains(layer) && isOpaque(layer));
}

/** Even under one that scrolling would move away. */
export const isUnderLayerAt = (element: Element, x: number, y: number) => opaqueLayersAt(element, x, y).length > 0;

const coverAt = (words: Element, x: number, y: number) =>
  opaqueLayersAt(words, x, y).find((layer) => staysOver(layer, words));

export function coverOf(element: Element): Element | undefined {
  let cover: Element | undefined;
  for (const text of visibleTexts(element)) {
    const words = parentOf(text);
    for (const { left, top, width, height } of linesOf(text).filter((line) => line.width > 1)) {
      for (const along of [0.05, 0.5, 0.95]) {
        cover = words ? coverAt(words, left + width * along, top + height / 2) : undefined;
        if (!cover) return undefined;
      }
    }
  }
  return cover;
}
