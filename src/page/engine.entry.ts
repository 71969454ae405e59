/** A Playwright selector engine, since Playwright's own idea of visible takes in text under `opacity: 0`. */

import type { EngineQuery } from './api.ts';
import { handOver } from './hand-over.ts';
import { whyOutOfReach } from './reach.ts';
import { elementsWithText, spellingsOf } from './text.ts';
import { isUsable, liesOverDrawing } from './visibility.ts';

declare function provide(engine: object): void;

function queryAll(root: Node, selector: string): Element[] {
  const query = JSON.parse(decodeURIComponent(selector)) as EngineQuery;
  if (query.keep === 'visible')
    return root instanceof Element && (isUsable(root) || liesOverDrawing(root)) ? [root] : [];
  if (query.keep === 'reachable') return root instanceof Element && !whyOutOfReach(root) ? [root] : [];
  if (query.keep === 'matching') return root instanceof Element && root.matches(query.selector) ? [root] : [];
  if (query.keep === 'handed') {
    handOver(root as Element, query.token);
    return [root as Element];
  }
  const pattern = new RegExp(query.source, query.flags);
  if (query.keep === 'text') return elementsWithText(root, pattern);
  return root instanceof Element && spellingsOf(root).some((text) => pattern.test(text)) ? [root] : [];
}

provide({ queryAll, query: (root: Node, selector: string) => queryAll(root, selector)[0] ?? null });
