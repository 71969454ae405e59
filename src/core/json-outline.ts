/** A JSON value as lists that two builds' answers can be compared by. */

import type { Call, JsonType } from './comparison.ts';
import type { Json } from './observation.ts';

const most = { items: 200, shownItems: 5, paths: 500, fields: 200, depth: 12 };

function typeOf(value: Json): JsonType {
  return value === null ? 'null' : Array.isArray(value) ? 'array' : (typeof value as JsonType);
}

/** `mask` is for texts and keys. A key that is a record's id or a date stands for all of its like. */
export function outlineOf(json: Json, mask: (text: string) => string): Required<Pick<Call, 'shape' | 'fields'>> {
  const shape = new Map<string, Set<JsonType>>();
  const fields: [string, string][] = [];
  const visit = (value: Json, general: string, exact: string | undefined, depth: number) => {
    if (depth > most.depth || (!shape.has(general) && shape.size >= most.paths)) return;
    shape.set(general, (shape.get(general) ?? new Set()).add(typeOf(value)));
    const isShown = exact !== undefined && fields.length < most.fields;
    if (Array.isArray(value)) {
      if (isShown) fields.push([`${exact}.length`, String(value.length)]);
      for (const [index, item] of value.slice(0, most.items).entries()) {
        const own = isShown && index < most.shownItems ? `${exact}[${index}]` : undefined;
        visit(item, `${general}[*]`, own, depth + 1);
      }
    } else if (typeof value === 'object' && value !== null) {
      for (const [key, item] of Object.entries(value).slice(0, most.paths)) {
        const name = mask(key);
        const isData = name !== key || /^[\d-]+$|[\s@/]/.test(key);
        visit(item, isData ? `${general}[*]` : `${general}.${name}`, exact && `${exact}.${name}`, depth + 1);
      }
    } else if (isShown) {
      fields.push([exact, typeof value === 'string' ? JSON.stringify(mask(value)) : mask(String(value))]);
    }
  };
  visit(json, '$', '$', 0);
  return { shape: [...shape].map(([path, types]) => [path, [...types].sort()]), fields };
}
