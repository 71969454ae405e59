import { printable } from '../../core/wording.ts';

/** HTML that is safe to emit. The private field keeps data of the same shape from passing for it. */
class Markup {
  readonly #text: string;

  constructor(text: string) {
    this.#text = text;
  }

  get text(): string {
    return this.#text;
  }
}

export type { Markup };

/** `false`, `null` and `undefined` print nothing, so that a condition can stand in a template. */
export type Content = Markup | string | number | false | null | undefined | Content[];

/** Escapes every value that is not already markup. Attribute values must be in double quotes. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Markup {
  return new Markup(literals.reduce((text, literal, index) => text + print(values[index - 1]) + literal));
}

/** Only for text that this program wrote. */
export function trusted(text: string): Markup {
  return new Markup(text);
}

export function joined(items: Content[], separator: Content): Markup {
  return html`${items.filter(Boolean).map((item, index) => [index > 0 && separator, item])}`;
}

const entities: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

function print(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.reduce<string>((text, item) => text + print(item), '');
  if (content === false || content === null || content === undefined) return '';
  return printable(String(content)).replace(/[&<>"]/g, (character) => entities[character] ?? '');
}
