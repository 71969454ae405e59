/** Where the code is in JavaScript and its relatives. */

import tokenize from 'js-tokens';

/** Alone on a line with brackets, these do nothing that could be executed. */
const structural = /^(else|try|finally|do|export|default|async)$/;

/** The start of each word and literal, with its line from 1. */
export function wordsIn(source: string): { offset: number; line: number }[] {
  const words: { offset: number; line: number }[] = [];
  let [offset, line] = [0, 1];
  for (const { type, value } of tokenize(source)) {
    const isWord = /Identifier|Literal|Template(Head)?$/.test(type) && !structural.test(value);
    if (isWord) words.push({ offset, line });
    offset += value.length;
    if (value.includes('\n')) line += value.split('\n').length - 1;
  }
  return words;
}

export const codeLinesOf = (source: string) => new Set(wordsIn(source).map(({ line }) => line));

/** Whether a file has anything but types, which no runtime ever loads. */
export function holdsStatements(source: string): boolean {
  const code = [...tokenize(source)].filter(({ type }) => !type.endsWith('Comment')).map(({ value }) => value);
  const starts = code.join('').match(/^[^\s)\]}>|&].*/gm) ?? [];
  return starts.some((start) => !/^(export )?(type|interface|declare)\b|^import type\b/.test(start));
}
