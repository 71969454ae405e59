import { styleText } from 'node:util';
import type { AttemptName, ProgressListener } from '../core/progress.ts';
import { inert, shorten } from '../core/text/wording.ts';
import { progressLines } from '../report/console.ts';
import { print } from './output.ts';

const colours = { passed: 'green', failed: 'red', skipped: 'dim', prose: 'yellow', manual: 'yellow' } as const;

/** Prints each step as it ends. On a terminal, the last line also shows the step that is running. */
export function terminalProgress(stream: NodeJS.WriteStream): ProgressListener {
  /** Attempts in the order that they began. Only the first prints at once, so that parallel ones do not interleave. */
  const attempts = new Map<string, { lines: string[]; ended: boolean }>();
  const keyOf = ({ spec, id, attempt }: AttemptName) => `${spec} ${id} ${attempt}`;
  return (event) => {
    if (stream.isTTY) stream.write('\r\x1b[K');
    const lines = progressLines(event).map((line) =>
      event.type === 'step-end' ? styleText(colours[event.status], line, { stream }) : line,
    );
    if (!('name' in event)) return print(stream, lines);
    const own = attempts.get(keyOf(event.name)) ?? { lines: [], ended: false };
    attempts.set(keyOf(event.name), { lines: [...own.lines, ...lines], ended: event.type === 'attempt-end' });
    for (const [key, attempt] of attempts) {
      print(stream, attempt.lines.splice(0));
      if (!attempt.ended) break;
      attempts.delete(key);
    }
    if (stream.isTTY && event.type === 'step-start') {
      stream.write(styleText('dim', shorten(inert(`  … ${event.text}`), (stream.columns || 80) - 1), { stream }));
    }
  };
}
