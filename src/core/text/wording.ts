/** Cuts between code points, since half an emoji is not valid text. */
export function cut(text: string, length: number): string {
  if (text.length <= length) return text;
  // A slice would keep the whole text in memory, and that may be a body of 64 MiB.
  const head = text.length > length + 4096 ? structuredClone(text.slice(0, length)) : text.slice(0, length);
  return /[\ud800-\udbff]$/.test(head) ? head.slice(0, -1) : head;
}

/** The start of a text, saying how much is left out. */
export function excerpt(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${cut(text, length)}… [cut: ${count(text.length - length, 'more character')}]`;
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${cut(text, length - 1)}…`;
}

export const figure = (amount: number) => amount.toLocaleString('en-US');

export function count(amount: number, noun: string, plural = `${noun}s`): string {
  return `${figure(amount)} ${amount === 1 ? noun : plural}`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Text as a person reads it: without the marks that draw nothing, and with each letter spelled in one way. */
export function asRead(text: string): string {
  return oneLine(
    text.replace(/[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, ''),
  ).normalize();
}

/** Without the run of these characters at its end. A pattern that ends in `+$` would try each place in every run. */
export function trimEnd(text: string, characters: RegExp): string {
  let end = text.length;
  while (end > 0 && characters.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
}

export function listOf(items: readonly string[], limit = 5): string {
  const shown = items.slice(0, limit).join(', ');
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}

/** Removes terminal escapes, and control characters other than tabs and line ends. */
export function printable(text: string): string {
  return (
    text
      // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to remove
      .replace(/\x1b\[[0-9;?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g, '')
      .toWellFormed()
  );
}

export function severalMatches(subject: string, descriptions: string[]): string {
  const advice = 'Say which with "first", "in" or "containing"';
  return `${subject} matches ${descriptions.length} elements where one is needed: ${listOf(descriptions)}. ${advice}`;
}

/**
 * Text that is safe in a log. A workflow runner obeys `::command` after any indentation and `##[command`
 * anywhere in a line, whoever wrote the text.
 */
export function inert(text: string): string {
  return printable(text)
    .replace(/^([^\S\n\u2028\u2029]*):(?=:)/gm, '$1: ')
    .replaceAll('##[', '## [');
}
