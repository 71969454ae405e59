import { printable } from '../../core/text/wording.ts';

/** HTML that is safe to emit. The private field keeps data of the same shape from passing for it. */
class Markup {
  readonly #pieces: string[];

  constructor(pieces: string[]) {
    this.#pieces = pieces;
  }

  /** In one string, a page with its pictures would take several times its size in memory to write. */
  get pieces(): readonly string[] {
    return this.#pieces;
  }
}

export type { Markup };

/** `false`, `null` and `undefined` print nothing, so that a condition can stand in a template. */
export type Content = Markup | string | number | false | null | undefined | Content[];

/** Escapes every value that is not already markup. Attribute values must be in double quotes. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  const pieces: string[] = [];
  for (const [index, literal] of literals.entries()) {
    append(pieces, literal);
    print(pieces, values[index]);
  }
  return new Markup(pieces);
}

/** Only for text that this program wrote. */
export function trusted(text: string): Markup {
  return new Markup([text]);
}

export function joined(items: Content[], separator: Content): Markup {
  return html`${items.filter(Boolean).map((item, index) => [index > 0 && separator, item])}`;
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

const escaped = (text: string) => printable(text).replace(/[&<>"]/g, (character) => entities[character] ?? '');

function print(pieces: string[], content: Content): void {
  if (content instanceof Markup) for (const piece of content.pieces) append(pieces, piece);
  else if (Array.isArray(content)) for (const item of content) print(pieces, item);
  else if (content !== false && content !== null && content !== undefined) append(pieces, escaped(String(content)));
}

const pieceLength = 16_384;

function append(pieces: string[], text: string): void {
  const last = pieces.at(-1);
  if (last !== undefined && last.length + text.length <= pieceLength) pieces[pieces.length - 1] = last + text;
  else pieces.push(text);
}
