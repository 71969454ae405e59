/** The slots that hold one value. */
import { parseDuration } from '../core/text/duration.ts';
import type { Cursor } from './cursor.ts';
import type { Slot } from './pattern.ts';
import type { Point, Text } from './step.ts';
import { straighten, type Token } from './tokens.ts';

const bareValue = /^(?:-?\d+(?:\.\d+)?(?:ms|s|m|h|d|px|%|\/s)?$|true$|false$|null$|\/|https?:\/\/|\$\{)/i;
const unit = /^(?:ms|s|px|%)$/;

function toText(token: Token): Text | undefined {
  if (token.style !== 'word') return { template: token.value, style: token.style };
  return bareValue.test(token.value) ? { template: token.value, style: 'bare' } : undefined;
}

/** A value on the line itself. */
export function readInline(cursor: Cursor): Text | undefined {
  const value = cursor.take('a value in "quotes"', toText);
  if (value?.style !== 'bare' || Number.isNaN(Number(value.template)) || !unit.test(cursor.word ?? '')) return value;
  return { ...value, template: value.template + cursor.take('a unit', (token) => token.value) };
}

function readText(cursor: Cursor): Text | undefined {
  const value = readInline(cursor);
  if (value || cursor.block === undefined) return value;
  const template = cursor.block;
  cursor.block = undefined;
  return { template, style: 'code' };
}

export function printText({ template, style }: Text): string {
  if (style === 'bare') return template;
  if (style === 'quoted') {
    const escaped = template.replace(/\\+"?|"/g, (run, at: number) => {
      if (run.endsWith('"')) return `${run.slice(0, -1).repeat(2)}\\"`;
      return at + run.length === template.length ? run.repeat(2) : run;
    });
    return `"${escaped}"`;
  }
  const longest = (template.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = '`'.repeat(longest + 1);
  const pad = /^[` ]|[` ]$/.test(template) && template.trim() !== '' ? ' ' : '';
  return `${fence}${pad}${template}${pad}${fence}`;
}

function textSlot(accept: (value: Text) => Text | undefined): Slot<Text> {
  return {
    read: (cursor) =>
      cursor.attempt(() => {
        const value = readText(cursor);
        return value && accept(value);
      }),
    print: printText,
  };
}

function wordSlot<T>(wanted: string, read: (word: string) => T | undefined, print: (value: T) => string = String) {
  const slot: Slot<T> = {
    read: (cursor) => cursor.take(wanted, (token) => (token.style === 'word' ? read(token.value) : undefined)),
    print,
  };
  return slot;
}

/** One of some phrases. The first that fits is taken, so a phrase goes before any that it starts with. */
export function oneOf<T extends string>(phrases: readonly T[]): Slot<T> {
  return { read: (cursor) => phrases.find((phrase) => cursor.keyword(phrase)), print: String };
}

function quantity(wanted: string, read: (text: string) => number | undefined, print: (value: number) => string) {
  const slot: Slot<number> = {
    read: (cursor) => {
      const value = cursor.attempt(() => {
        const text = cursor.next?.style === 'word' ? readInline(cursor) : undefined;
        return text && read(text.template.toLowerCase());
      });
      if (value === undefined) cursor.want(wanted);
      return value;
    },
    print,
  };
  return slot;
}

export const asCode = (value: Text): Text => ({ ...value, template: straighten(value.template) });

export const text = textSlot((value) => value);
export const code = textSlot(asCode);
export const quoted = textSlot((value) => (value.style === 'quoted' ? value : undefined));
export const backticked = textSlot((value) => (value.style === 'code' ? asCode(value) : undefined));
export const address = textSlot((value) => (/^(\/|https?:|\$\{)/i.test(value.template) ? value : undefined));

export const jsonPath: Slot<Text> = {
  read: (cursor) => {
    const bare = /^\$($|[.[])/.test(cursor.word ?? '');
    if (!bare) return code.read(cursor);
    return cursor.take('a JSONPath', (token): Text => ({ template: token.value, style: 'code' }));
  },
  print: printText,
};

export const methods = ['GET', 'HEAD', 'POST', 'PUT', 'PATCH', 'DELETE', 'OPTIONS'];
export const method = oneOf(methods);

export const duration = quantity('a duration such as 5s', parseDuration, (ms) =>
  ms % 1000 ? `${ms}ms` : ms > 0 && ms % 3_600_000 === 0 ? `${ms / 3_600_000}h` : `${ms / 1000}s`,
);
export const pixels = quantity(
  'a length such as 44px',
  (word) => (/^\d+(\.\d+)?px$/.test(word) ? Number.parseFloat(word) : undefined),
  (px) => `${px}px`,
);
export const amount = wordSlot('a whole number', (word) => (/^[1-9]\d{0,8}$/.test(word) ? Number(word) : undefined));

/** `10, 20`, with or without the space. */
export const point: Slot<Point> = {
  read: (cursor) =>
    cursor.attempt(() => {
      const word = (fits: RegExp) =>
        cursor.take('a point such as 10, 20', ({ value }) => fits.exec(value) ?? undefined);
      const first = word(/^(\d{1,5}),(\d{1,5})?$/);
      const y = first && (first[2] ?? word(/^\d{1,5}$/)?.[0]);
      return first && y ? { x: Number(first[1]), y: Number(y) } : undefined;
    }),
  print: ({ x, y }) => `${x}, ${y}`,
};

export const variable: Slot<string> = {
  read: (cursor) => cursor.take('a variable name', ({ value }) => /^[A-Za-z_]\w*(?:-[A-Za-z]\w*)*$/.exec(value)?.[0]),
  print: String,
};

const modifierKeys = ['Control', 'Shift', 'Alt', 'Meta', 'ControlOrMeta'];
const namedKeys = [
  ...'Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown'.split(' '),
  ...'ArrowUp ArrowDown ArrowLeft ArrowRight'.split(' '),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`),
];
const keyAliases = new Map([
  ['esc', 'Escape'],
  ['return', 'Enter'],
  ['ctrl', 'Control'],
  ['cmd', 'Meta'],
  ...[...modifierKeys, ...namedKeys].map((name): [string, string] => [name.toLowerCase(), name]),
]);

export const key: Slot<string> = {
  read: (cursor) =>
    cursor.take('a key such as Enter or Control+A', ({ value }) => {
      const keys = (value === '+' ? [value] : value.split('+')).map(
        (name) => keyAliases.get(name.toLowerCase()) ?? name,
      );
      const last = keys.at(-1) ?? '';
      const known = namedKeys.includes(last) || /^[!-~]$/.test(last);
      return known && keys.slice(0, -1).every((name) => modifierKeys.includes(name)) ? keys.join('+') : undefined;
    }),
  print: (keys) => (/[\w]$/.test(keys) ? keys : printText({ template: keys, style: 'quoted' })),
};
