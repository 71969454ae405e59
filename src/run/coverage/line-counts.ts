/** What all runtimes together have told of the lines of one changed file. */

import type { FileExecution } from '../../core/execution.ts';
import { codeLinesOf, holdsStatements } from './code-lines.ts';
import type { SourceFile } from './places.ts';

export const isJavaScript = (name: string) => /\.([cm]?[jt]sx?|vue|svelte|astro)$/.test(name);

export class LineCounts implements SourceFile {
  readonly name: string;
  readonly text: string;
  readonly changed: FileExecution['changed'];
  readonly #executed = new Map<number, boolean>();
  /** A server that builds a page has not executed the script in it, so the browser's word on those lines counts. */
  readonly #embedded = new Map<number, boolean>();

  constructor(name: string, text: string, changed: FileExecution['changed']) {
    this.name = name;
    this.text = text;
    this.changed = changed;
  }

  get isMeasured(): boolean {
    return this.#executed.size + this.#embedded.size > 0;
  }

  note(line: number, wasExecuted: boolean, isEmbedded = false): void {
    const lines = isEmbedded ? this.#embedded : this.#executed;
    lines.set(line, wasExecuted || lines.get(line) === true);
  }

  /** The changed lines. For a file that nothing told of, all that hold code are missed. */
  lines(): Pick<FileExecution, 'executed' | 'missed'> {
    const changed = this.changed.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, at) => from + at));
    const code = this.#codeLines();
    const dropped = this.isMeasured ? this.#droppedByBundler(code) : code;
    const stateOf = (line: number) =>
      this.#embedded.get(line) ?? this.#executed.get(line) ?? (dropped.has(line) ? false : undefined);
    const own = changed.filter((line) => code.has(line));
    return { executed: own.filter((line) => stateOf(line)), missed: own.filter((line) => stateOf(line) === false) };
  }

  #codeLines(): Set<number> {
    if (/\.[cm]?[jt]s$/.test(this.name)) {
      const own = holdsStatements(this.text) ? codeLinesOf(this.text) : [];
      return new Set([...own, ...this.#embedded.keys()]);
    }
    const isCode = (line: string) => /\w/.test(line) && !/^\s*(\/\/|#|\/?\*|\}? ?else\W*$)/.test(line);
    return new Set(this.text.split('\n').flatMap((line, index) => (isCode(line) ? index + 1 : [])));
  }

  /** A function that nothing calls is not in a bundle at all. Types are not either, but they return nothing. */
  #droppedByBundler(code: Set<number>): Set<number> {
    if (!isJavaScript(this.name)) return new Set();
    const texts = this.text.split('\n');
    const stretches: number[][] = [[]];
    for (const line of [...code].sort((a, b) => a - b)) {
      if (this.#executed.has(line) || this.#embedded.has(line)) stretches.push([]);
      else stretches.at(-1)?.push(line);
    }
    const startsFunction = (line: number) =>
      /^(export )?((async )?function\b.*\{$|const \w+ = .*=>)/.test(texts[line - 1] ?? '');
    return new Set(
      stretches.flatMap((lines) => (lines.some(startsFunction) ? lines.slice(lines.findIndex(startsFunction)) : [])),
    );
  }
}
