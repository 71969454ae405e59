import { printable } from '../core/text/wording.ts';

const headLength = 512 * 1024;
const tailLength = 4 * 1024 * 1024;

/** The output of the app and its commands. It stays in memory so that nothing unredacted reaches the disk. */
export class Log {
  #head = '';
  #tail: string[] = [];
  #tailSize = 0;
  #dropped = 0;

  /** The position of the next character, for `since`. */
  get position(): number {
    return this.#head.length + this.#dropped + this.#tailSize;
  }

  write(text: string): void {
    if (this.#tail.length === 0 && this.#head.length < headLength) {
      this.#head += text;
      return;
    }
    this.#tail.push(text);
    this.#tailSize += text.length;
    while (this.#tailSize > tailLength) {
      const size = this.#tail.shift()?.length ?? 0;
      this.#tailSize -= size;
      this.#dropped += size;
    }
  }

  /** A line of ours, or of a service, between the app's. */
  mark(text: string, author = 'proofgate'): void {
    const last = this.#tail.at(-1) ?? this.#head;
    this.write(`${last === '' || last.endsWith('\n') ? '' : '\n'}[${author}] ${text}\n`);
  }

  get cut(): boolean {
    return this.#dropped > 0;
  }

  since(position: number): string {
    const tailStart = this.#head.length + this.#dropped;
    const tail = this.#tail.join('').slice(Math.max(0, position - tailStart));
    if (!this.cut || position >= tailStart) return this.#head.slice(position) + tail;
    // Whole lines go, so that the cut cannot leave half a secret.
    const head = this.#head.slice(position, this.#head.lastIndexOf('\n') + 1);
    return `${head}[proofgate] ${this.#dropped} characters of output were cut here\n${tail.slice(tail.indexOf('\n') + 1)}`;
  }

  /** The lines of the app and its services since a position. */
  lines(position: number): string[] {
    return printable(this.since(position))
      .split('\n')
      .filter((line) => line.trim() !== '' && !line.startsWith('[proofgate] '));
  }
}
