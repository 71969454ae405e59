/** Which parts of a path name a record, where no digit shows it. A finding on such a page is one, whatever the record. */

import type { Baseline } from '../../core/memory.ts';
import { type BrowserRecord, routeOf } from '../../core/page.ts';

/** Stands for a part that was seen to differ between two starts of the app. */
const learned = ':key';

/** The first of the patterns that a route fits, or else the route. */
export function patternFor(route: string, patterns: string[] = []): string {
  const parts = route.split('/');
  const fits = (pattern: string) => {
    const wanted = pattern.split('/');
    return (
      wanted.length === parts.length &&
      wanted.every((part, at) => part === parts[at] || (part.startsWith(':') && parts[at]))
    );
  };
  return patterns.find(fits) ?? route;
}

/** Those of the config, and those that earlier runs learned. A plain route that they saw beside one stays itself. */
export function knownRoutes(configured: string[], baseline: Baseline | null): string[] {
  const remembered = [...new Set(baseline?.findings.flatMap(({ routes }) => routes))];
  return [
    ...configured,
    ...withExceptions(
      remembered.filter((route) => route.includes(learned)),
      remembered,
    ),
  ];
}

function withExceptions(patterns: string[], plain: string[]): string[] {
  return [...plain.filter((route) => !route.includes(':') && patternFor(route, patterns) !== route), ...patterns];
}

function routesIn({ pages, network }: BrowserRecord): Set<string> {
  return new Set([...pages, ...network.filter(({ toApp }) => toApp)].map(({ url }) => routeOf(url)));
}

/** Patterns for what the same steps reached under other names on another start. */
export function routesThatDiffer(first: BrowserRecord, second: BrowserRecord): string[] {
  const [own, others] = [routesIn(first), routesIn(second)];
  const unmatched = [...others].filter((route) => !own.has(route)).map((route) => route.split('/'));
  const patterns = [...own]
    .filter((route) => !others.has(route))
    .flatMap((route) => {
      const parts = route.split('/');
      const shared = (other: string[]) => other.filter((part, at) => part === parts[at]).length;
      const [twin] = unmatched.filter(({ length }) => length === parts.length).sort((a, b) => shared(b) - shared(a));
      // The first part is the empty one before the slash.
      if (!twin || shared(twin) < Math.min(2, parts.length - 1)) return [];
      return parts.map((part, at) => (part === twin[at] ? part : learned)).join('/');
    });
  return withExceptions(
    [...new Set(patterns)],
    [...own].filter((route) => others.has(route)),
  );
}

/** Letters in random case or mixed with digits, or a made-up name of three words. */
export function looksGenerated(part: string): boolean {
  return (
    !part.includes('.') && /[a-z][A-Z].*[A-Z]|[A-Z]{2}.*[a-z]|[a-z][A-Z].{0,2}$|\d[a-z]|^[a-z]+(-[a-z]+){2}$/.test(part)
  );
}
