import { wordsOf } from './plan/grounding.ts';

/** The line on which these words start, if the text has them one after the other. They may run over several lines. */
export function lineOfQuote(text: string, quote: string): number | undefined {
  const wanted = wordsOf(quote);
  const words = text.split('\n').flatMap((line, index) => wordsOf(line).map((word) => ({ word, line: index + 1 })));
  if (wanted.length < 2) return undefined;
  return words.find((_, at) => wanted.every((word, next) => words[at + next]?.word === word))?.line;
}
