import type { Cursor } from './cursor.ts';

/** A kind of value that a pattern can hold. Methods, so that a slot of any type fits a table of slots. */
export interface Slot<T = unknown> {
  read(cursor: Cursor): T | undefined;
  print(value: T): string;
}

export type Slots = Record<string, Slot>;
export type Fields = Record<string, unknown>;

type Part = { keyword: string } | { field: string; slot: Slot } | { optional: Part[] };

/** Keywords, `<field:slot>` (or `<slot>` when the names agree) and `[optional parts]`. It reads and prints. */
export class Pattern {
  readonly keywords: string[] = [];
  /** Its values in order, each with the name of its slot. */
  readonly fields: { name: string; slot: string; optional: boolean }[] = [];
  /** The pattern as the reference page and hints show it. */
  readonly display: string;
  readonly #parts: Part[];

  constructor(source: string, slots: Slots) {
    this.display = source.replace(/<(\w+):\w+>/g, '<$1>');
    this.#parts = this.#compile(source, slots);
  }

  read(cursor: Cursor): Fields | undefined {
    return cursor.attempt(() => readParts(this.#parts, cursor));
  }

  print(fields: object): string {
    return printParts(this.#parts, fields as Fields);
  }

  #compile(source: string, slots: Slots, isOptional = false): Part[] {
    return [...source.matchAll(/\[([^\]]+)\]|<(\w+)(?::(\w+))?>|\S+/g)].map(([keyword, optional, field, type]) => {
      if (optional) return { optional: this.#compile(optional, slots, true) };
      if (!field) {
        this.keywords.push(keyword);
        return { keyword };
      }
      const slot = slots[type ?? field];
      if (!slot) throw new Error(`The pattern "${source}" names an unknown slot`);
      this.fields.push({ name: field, slot: type ?? field, optional: isOptional });
      return { field, slot };
    });
  }
}

function readParts(parts: Part[], cursor: Cursor): Fields | undefined {
  const fields: Fields = {};
  for (const part of parts) {
    if ('optional' in part) {
      const found = cursor.attempt(() => readParts(part.optional, cursor));
      Object.assign(fields, found);
    } else if ('keyword' in part) {
      if (!cursor.keyword(part.keyword)) return undefined;
    } else {
      fields[part.field] = part.slot.read(cursor);
      if (fields[part.field] === undefined) return undefined;
    }
  }
  return fields;
}

function printParts(parts: Part[], fields: Fields): string {
  const print = (part: Part): string => {
    if ('keyword' in part) return part.keyword;
    if ('field' in part) return part.slot.print(fields[part.field]);
    const given = part.optional.every((inner) => !('field' in inner) || fields[inner.field] !== undefined);
    return given ? printParts(part.optional, fields) : '';
  };
  return parts.map(print).filter(Boolean).join(' ');
}
