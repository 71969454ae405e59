/** Looks for a target in every frame that is drawn, since asking from outside would miss a flash. */

import type { Locator, Query } from '../../steps/locator.ts';
import { controls, labelOf, nameOf, nounOf } from '../description.ts';
import { elementsIn } from '../flat-tree.ts';
import { nearest } from '../nearness.ts';
import { tell } from '../notes.ts';
import { elementsWithText, spellingsOf } from '../text.ts';
import { isVisible } from '../visibility.ts';
import { revision } from './activity.ts';

/** The elements that have a role without saying so, where `nounOf` does not give it. */
const implicitRoles: Record<string, string> = {
  article: 'article',
  banner: 'header:not(main *, article *)',
  cell: 'td',
  columnheader: 'th',
  combobox: 'select, input[list]',
  complementary: 'aside',
  contentinfo: 'footer:not(main *, article *)',
  group: 'fieldset, details',
  img: 'img, svg',
  list: 'ul, ol, menu',
  listbox: 'select[multiple], select[size]',
  listitem: 'li',
  navigation: 'nav',
  paragraph: 'p',
  progressbar: 'progress',
  region: 'section[aria-label], section[aria-labelledby]',
  row: 'tr',
  searchbox: 'input[type=search]',
  separator: 'hr',
  slider: 'input[type=range]',
  spinbutton: 'input[type=number]',
  status: 'output',
  textbox: 'textarea, input:not([type]), input:is([type=text], [type=email], [type=tel], [type=url], [type=password])',
};

function accessibleName(element: Element): string {
  const labels = element.ariaLabelledByElements ?? [];
  return labels.length > 0 ? labels.map(({ textContent }) => textContent).join(' ') : labelOf(element);
}

function matchesOf(root: Element, query: Query, testId: string): Element[] {
  if (query.by === 'playwright') return [];
  if (query.by === 'text') return elementsWithText(root, new RegExp(query.name.source, query.name.flags));
  const isOfKind = (element: Element) => {
    if (query.by === 'css') return element.matches(query.value);
    if (query.by === 'testid') return element.getAttribute(testId) === query.value;
    if (query.by !== 'role') return element.matches(query.by === 'field' ? 'input, select, textarea' : controls);
    const implicit = element.hasAttribute('role') ? undefined : implicitRoles[query.role];
    return nounOf(element) === query.role || (implicit !== undefined && element.matches(implicit));
  };
  const name = 'name' in query && query.name ? new RegExp(query.name.source, query.name.flags) : undefined;
  return elementsIn(root).filter((one) => isOfKind(one) && (name?.test(accessibleName(one)) ?? true) && isVisible(one));
}

function find({ queries, containing, near, inside, ordinal }: Locator, testId: string): Element[] {
  const roots = inside ? find(inside, testId) : [document.documentElement];
  const words = containing && new RegExp(containing.source, containing.flags);
  for (const query of queries) {
    const all = roots
      .flatMap((root) => matchesOf(root, query, testId))
      .filter((element) => !words || spellingsOf(element).some((text) => words.test(text)));
    const found = near ? nearest(all, find(near, testId)).flatMap((index) => all[index] ?? []) : all;
    if (found.length === 0) continue;
    return ordinal === undefined ? found : found.slice(ordinal === 'last' ? -1 : ordinal - 1).slice(0, 1);
  }
  return [];
}

let frame = 0;

/** It replaces the last watch. What shows already counts only once it has gone and come back. */
export function watchAppearances(locators: Locator[], testId: string): void {
  cancelAnimationFrame(frame);
  const look = () => locators.map((locator) => (document.documentElement ? find(locator, testId) : []));
  let shown = look();
  let seenRevision = revision();
  const onFrame = () => {
    frame = requestAnimationFrame(onFrame);
    if (revision() === seenRevision && document.getAnimations().length === 0) return;
    seenRevision = revision();
    const before = shown;
    shown = look();
    for (const [index, { description }] of locators.entries()) {
      const fresh = shown[index]?.find((element) => !before[index]?.includes(element));
      if (fresh) tell({ appeared: description, description: nameOf(fresh) });
    }
  };
  if (locators.length > 0) frame = requestAnimationFrame(onFrame);
}
