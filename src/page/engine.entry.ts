/** A Playwright selector engine, since Playwright's own idea of visible takes in text under `opacity: 0`. */
import type { EngineQuery } from './api.ts';
import { handOver } from './hand-over.ts';
import { elementsWithText, textOf } from './text.ts';
import { isUsable } from './visibility.ts';

declare function provide(engine: object): void;

function queryAll(root: Node, selector: string): Element[] {
  const query = JSON.parse(decodeURIComponent(selector)) as EngineQuery;
  if (query.keep === 'visible') return root instanceof Element && isUsable(root) ? [root] : [];
  if (query.keep === 'matching') return root instanceof Element && root.matches(query.selector) ? [root] : [];
  if (query.keep === 'handed') {
    handOver(root as Element, query.token);
    return [root as Element];
  }
  const pattern = new RegExp(query.source, query.flags);
  if (query.keep === 'text') return elementsWithText(root, pattern);
  return root instanceof Element && pattern.test(textOf(root)) ? [root] : [];
}

provide({ queryAll, query: (root: Node, selector: string) => queryAll(root, selector)[0] ?? null });
