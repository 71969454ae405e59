/** The slot of `Expect either`, which holds other expectations without their `Expect`. */

import type { Alternative } from './forms/expectation.ts';
import { Pattern, type Slot, type Slots } from './pattern.ts';

/** `sources` are the patterns of the forms that can be an alternative, by kind. */
export function alternativesSlot(sources: [kind: string, pattern: string][], slots: Slots): Slot<Alternative[]> {
  const patterns = new Map(sources.map(([kind, source]) => [kind, new Pattern(source.replace(/^Expect /, ''), slots)]));
  const readOne: Slot<Alternative>['read'] = (cursor) => {
    for (const [kind, pattern] of patterns) {
      const fields = pattern.read(cursor);
      if (fields) return { kind, ...fields } as Alternative;
    }
    return undefined;
  };
  return {
    read: (cursor) => {
      const found: Alternative[] = [];
      do {
        const one = readOne(cursor);
        if (!one) return undefined;
        found.push(one);
      } while (cursor.keyword('or'));
      return found.length > 1 ? found : undefined;
    },
    print: (all) => all.map((one) => patterns.get(one.kind)?.print(one)).join(' or '),
  };
}
