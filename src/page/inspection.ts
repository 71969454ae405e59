/** The measurements that can bear out what a reviewer thinks it sees in a picture. */
import type { Inspection } from '../core/page.ts';
import { pageElement } from './description.ts';
import { ancestry, parentOf } from './flat-tree.ts';
import { linesOf, visibleTexts } from './visibility.ts';

const most = (values: number[]) => (values.length ? values.reduce((a, b) => Math.max(a, b)) : undefined);
const styleOf = (text: Text) => getComputedStyle(parentOf(text) ?? document.body);

/** An ellipsis or a line clamp is a cut that somebody chose. */
function clippedBy(text: Text): number {
  const cuts = [...ancestry(parentOf(text))].flatMap((box) => {
    const { overflowX, overflowY, textOverflow, webkitLineClamp } = getComputedStyle(box);
    if (box.matches('html, body') || textOverflow === 'ellipsis' || webkitLineClamp !== 'none') return [];
    const frame = box.getBoundingClientRect();
    return linesOf(text).flatMap((line) => [
      /hidden|clip/.test(overflowX) ? line.right - frame.right : 0,
      // A line's box is taller than its letters.
      /hidden|clip/.test(overflowY) ? line.bottom - line.height / 4 - frame.bottom : 0,
    ]);
  });
  return most(cuts) ?? 0;
}

function scrollsSideways(element: Element): boolean {
  return [...ancestry(parentOf(element))].some(
    (box) => !box.matches('html, body') && /auto|scroll/.test(getComputedStyle(box).overflowX),
  );
}

function measure(kind: Inspection['kind'], element: Element, other?: Element): number | undefined {
  const texts = visibleTexts(element);
  const box = element.getBoundingClientRect();
  switch (kind) {
    case 'small-text':
      return most(texts.map((text) => Number.parseFloat(styleOf(text).fontSize) * (visualViewport?.scale ?? 1)));
    case 'clipped-text':
      return most(texts.map(clippedBy));
    case 'off-screen':
      return scrollsSideways(element)
        ? 0
        : Math.max(-(box.left + scrollX), box.right + scrollX - document.documentElement.clientWidth);
    case 'stretched-image': {
      if (
        !(element instanceof HTMLImageElement) ||
        !element.naturalHeight ||
        getComputedStyle(element).objectFit !== 'fill'
      )
        return undefined;
      const factor = box.width / box.height / (element.naturalWidth / element.naturalHeight);
      return Math.max(factor, 1 / factor);
    }
    case 'overlap': {
      // Of words on words: text over a picture, or a box inside a box, is how pages are made.
      if (!other || element.contains(other) || other.contains(element)) return undefined;
      const theirs = visibleTexts(other).flatMap(linesOf);
      const shorterSide = (a: DOMRect, b: DOMRect) =>
        Math.min(
          Math.min(a.right, b.right) - Math.max(a.left, b.left),
          Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top),
        );
      return most(texts.flatMap(linesOf).flatMap((line) => theirs.map((their) => shorterSide(line, their))));
    }
  }
}

export function inspect(
  kind: Inspection['kind'],
  element: Element,
  other?: Element,
): Omit<Inspection, 'kind' | 'device'> | undefined {
  const value = measure(kind, element, other);
  if (value === undefined || !Number.isFinite(value)) return undefined;
  return { element: pageElement(element), other: other && pageElement(other), value: Math.round(value * 100) / 100 };
}
