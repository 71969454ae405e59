/** Finds what a target means on a screen. */

import type { Locator, NamePattern, Query } from '../../steps/locator.ts';
import { isWithin, type ScreenElement, textOf } from './page-source.ts';

const fits = ({ source, flags }: NamePattern, text: string) => text !== '' && new RegExp(source, flags).test(text);

function answers(element: ScreenElement, query: Query): boolean {
  const { by } = query;
  const role = 'role' in query ? query.role : undefined;
  const name = 'name' in query ? query.name : undefined;
  const { kind, ids, text, hint, attributes } = element;
  const isCalled = (...names: string[]) => !name || names.some((candidate) => fits(name, candidate));
  // A resource id is for programs, and "email" is no part of the name of `app:id/email-error`.
  const labels = [attributes['content-desc'], attributes.name, attributes.id, attributes.label, hint].map(
    (l) => l ?? '',
  );
  if (query.by === 'testid') return ids.includes(query.value);
  if (by === 'text') return isCalled(text);
  if (by === 'field' || role === 'textbox') return kind === 'field' && isCalled(...labels);
  if (role === 'button') return kind === 'button' && isCalled(...labels, textOf(element));
  if (by !== 'control') throw new Error(`A native app has no ${role ?? by} to look for`);
  if (kind !== 'element') return isCalled(...labels, textOf(element));
  // Anything answers to its whole accessibility id. On iOS a text without one has its words there, and is left to "text".
  const isWhole = name !== undefined && !name.partial;
  return isWhole && isCalled(...labels.filter((label) => label !== text));
}

/** Only what is visible. */
export function matching(screen: ScreenElement[], locator: Locator): ScreenElement[] {
  const { queries, containing, ordinal, inside } = locator;
  const scopes = inside && matching(screen, inside);
  const candidates = screen.filter(
    (element) =>
      element.visible &&
      (!scopes || scopes.some((scope) => isWithin(element, scope))) &&
      (!containing || fits(containing, textOf(element))),
  );
  for (const query of queries) {
    const all = candidates.filter((element) => answers(element, query));
    // A row takes its name from the button in it, which is the one that is meant.
    const found =
      'name' in query && query.name ? all.filter((outer) => !all.some((inner) => isWithin(inner, outer))) : all;
    if (found.length === 0) continue;
    return ordinal === undefined ? found : ordinal === 'last' ? found.slice(-1) : found.slice(ordinal - 1, ordinal);
  }
  return [];
}
