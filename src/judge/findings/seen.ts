/** Which kinds of element a page showed, in little room, so that a later judgement can tell "mended" from "not there". */

import { hash } from 'node:crypto';

const digestOf = (selector: string) => hash('sha256', selector).slice(0, 6);

export function seenDigest(selectors: string[]): string {
  return selectors.map(digestOf).join(' ');
}

/** `element` is a finding's, which may start with its landmark. */
export function wasSeen(element: string, seen = ''): boolean {
  return [element, element.replace(/^\w+ (?!>)/, '')].some((selector) => seen.includes(digestOf(selector)));
}
