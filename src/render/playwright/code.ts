/** The only ways in which text gets into a rendered file. Each leaves it data. */
import type { Json } from '../../core/observation.ts';

/** Why a step cannot be written as a test. */
export class Unrenderable extends Error {}

/** Literal text, or an expression that gives text. */
export type Piece = string | { code: string };

const short: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\' };

/** Invisible characters are spelled out too, so that a reviewer sees what runs. */
function escaped(text: string): string {
  return text.replace(/[\\\p{C}\p{Zl}\p{Zp}]/gu, (char) => short[char] ?? `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

export function string(text: string): string {
  return text.includes("'") && !text.includes('"') ? `"${escaped(text)}"` : `'${escaped(text).replaceAll("'", "\\'")}'`;
}

export function joined(pieces: Piece[]): string {
  const kept = pieces.filter((piece) => piece !== '');
  const [first] = kept;
  if (kept.every((piece) => typeof piece === 'string')) return string(kept.join(''));
  if (kept.length === 1 && typeof first === 'object') return first.code;
  const write = (piece: Piece) =>
    typeof piece === 'string' ? escaped(piece).replace(/`|\$(?=\{|$)/g, '\\$&') : `\${${piece.code}}`;
  return `\`${kept.map(write).join('')}\``;
}

/** The language escapes a pattern's slashes and line ends when it prints one. */
export function regExp(pattern: RegExp): string {
  return /^[ -~]+$/.test(pattern.source)
    ? String(pattern)
    : `new RegExp(${string(pattern.source)}, ${string(pattern.flags)})`;
}

export function key(name: string): string {
  // Written plainly or in quotes, this one would set the prototype.
  if (name === '__proto__') return `[${string(name)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : string(name);
}

/** Keys and values are code. */
export function object(entries: [string, string | undefined][]): string {
  const written = entries.flatMap(([name, code]) =>
    code === undefined ? [] : code === name && /^\w+$/.test(name) ? name : `${name}: ${code}`,
  );
  return written.length ? `{ ${written.join(', ')} }` : '{}';
}

export function literal(json: Json, text: (value: string) => string = string): string {
  if (typeof json === 'string') return text(json);
  if (json === null || typeof json !== 'object') return String(json);
  if (Array.isArray(json)) return `[${json.map((item) => literal(item, text)).join(', ')}]`;
  const keyOf = (name: string) => (text(name) === string(name) ? key(name) : `[${text(name)}]`);
  return object(Object.entries(json).map(([name, value]) => [keyOf(name), literal(value, text)]));
}

/** Arguments that are left out at the end are dropped. */
export function call(callee: string, ...args: (string | undefined)[]): string {
  const given = args.slice(0, args.findLastIndex((arg) => arg !== undefined && arg !== '{}') + 1);
  return `${callee}(${given.map((arg) => arg ?? 'undefined').join(', ')})`;
}

export function indented(lines: string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}

export function block(opening: string, lines: string[], closing: string): string[] {
  return lines.length ? [opening, ...indented(lines), closing] : [opening + closing];
}

const reserved = `arguments async await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield
  process require module exports encodeURIComponent test expect page request playwright proxy newPage dialog error value`;

/** Gives each name an identifier that nothing else in the file has. None starts with a capital, as globals do. */
export class Identifiers {
  readonly #taken: Set<string>;

  constructor(taken: string[]) {
    this.#taken = new Set([...reserved.split(/\s+/), ...taken]);
  }

  fresh(name: string): string {
    const words = (name.match(/[A-Za-z\d]+/g) ?? []).map((word) => (/[a-z]/.test(word) ? word : word.toLowerCase()));
    const camel = words
      .map((word, at) => word.charAt(0)[at ? 'toUpperCase' : 'toLowerCase']() + word.slice(1))
      .join('');
    const stem = /^[a-z]/.test(camel) ? camel : `value${camel}`;
    let identifier = stem;
    for (let number = 2; this.#taken.has(identifier); number++) identifier = `${stem}${number}`;
    this.#taken.add(identifier);
    return identifier;
  }
}
