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

  forget(): void {
    this.#executed.clear();
    this.#embedded.clear();
  }

  /** The changed lines. For a file that nothing told of, all that hold code are missed. */
  lines(): Pick<FileExecution, 'executed' | 'missed'> {
    const changed = this.changed.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, at) => from + at));
    const code = this.#codeLines();
    const dropped = !this.isMeasured
      ? code
      : isJavaScript(this.name)
        ? this.#droppedByBundler()
        : this.#continuations();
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

  /** A function that nothing calls is not in a bundle at all. One that was inlined has left some of its lines there. */
  #droppedByBundler(): Set<number> {
    const texts = this.text.split('\n');
    const functions = texts.flatMap((text, start) => {
      if (!/^(export )?((async )?function\b|const \w+ = .*=>).*[{(]$/.test(text)) return [];
      const end = texts.findIndex((later, at) => at > start && /^[})][^{]*$/.test(later));
      return [Array.from({ length: Math.max(0, end - start) }, (_, at) => start + at + 1)];
    });
    return new Set(functions.filter((lines) => !lines.some((line) => this.#executed.has(line))).flat());
  }

  /** A report names only the first line of a statement. The deeper lines after one that was missed were missed too. */
  #continuations(): Set<number> {
    const lines = new Set<number>();
    let missedAt = Infinity;
    for (const [index, text] of this.text.split('\n').entries()) {
      const [state, indent] = [this.#executed.get(index + 1), text.search(/\S/)];
      if (state === undefined && indent > missedAt) lines.add(index + 1);
      else if (indent >= 0) missedAt = state === false ? indent : Infinity;
    }
    return lines;
  }
}
