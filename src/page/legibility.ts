/** Text that is too small to read, and pictures that are out of shape. */

import type { PageElement } from '../core/page.ts';
import { pageElement } from './description.ts';
import { elementsIn, parentOf } from './flat-tree.ts';
import { isVisible, visibleTexts } from './visibility.ts';

export interface Blemish {
  check: 'small-text' | 'stretched-image';
  element: PageElement;
  /** The size of the font, or the factor of stretch. */
  value: number;
}

export function blemishes(): Blemish[] {
  const small = visibleTexts(document.body).flatMap((text): Blemish[] => {
    const element = parentOf(text);
    if (!element || element.closest('svg, sub, sup')) return [];
    const value = Number.parseFloat(getComputedStyle(element).fontSize);
    // A badge or a caption of a word or two may be a little smaller than a sentence.
    const isTooSmall = value < (text.data.trim().length >= 40 ? 11 : 9) && /\p{L}{3}/u.test(text.data);
    return isTooSmall ? [{ check: 'small-text', element: pageElement(element), value }] : [];
  });
  const stretched = elementsIn(document).flatMap((image): Blemish[] => {
    // An SVG keeps its own proportions in any box.
    if (!(image instanceof HTMLImageElement) || image.naturalHeight < 16 || /svg/.test(image.currentSrc.slice(0, 500)))
      return [];
    const style = getComputedStyle(image);
    const inner = (size: number, a: string, b: string) => size - Number.parseFloat(a) - Number.parseFloat(b);
    const width = inner(image.clientWidth, style.paddingLeft, style.paddingRight);
    const height = inner(image.clientHeight, style.paddingTop, style.paddingBottom);
    const factor = width / height / (image.naturalWidth / image.naturalHeight);
    const value = Math.round(Math.max(factor, 1 / factor) * 100) / 100;
    const isStretched = value >= 1.2 && style.objectFit === 'fill' && Math.min(width, height) >= 32 && isVisible(image);
    return isStretched ? [{ check: 'stretched-image', element: pageElement(image), value }] : [];
  });
  return [...small.slice(0, 50), ...stretched.slice(0, 50)];
}
