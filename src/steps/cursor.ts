import type { Token } from './tokens.ts';

/** Walks a line's tokens, and remembers how far any reading got so that a hint can point there. */
export class Cursor {
  at = 0;
  furthest = 0;
  /** What would have been accepted at `furthest`. */
  wanted = new Set<string>();
  readonly tokens: Token[];
  /** The fenced block under the line, until a value takes it. */
  block: string | undefined;

  constructor(tokens: Token[], block?: string) {
    this.tokens = tokens;
    this.block = block;
  }

  get next(): Token | undefined {
    return this.tokens[this.at];
  }

  /** The next token in lower case, if it is a bare word. */
  get word(): string | undefined {
    return this.next?.style === 'word' ? this.next.value.toLowerCase() : undefined;
  }

  /** Takes a keyword or a phrase, all of it or none. */
  keyword(phrase: string): boolean {
    const start = this.at;
    for (const word of phrase.toLowerCase().split(' ')) {
      if (this.word !== word) {
        this.want(`"${word}"`);
        this.at = start;
        return false;
      }
      this.at++;
    }
    return true;
  }

  /** Takes the next token if `read` makes something of it. */
  take<T>(wanted: string, read: (token: Token) => T | undefined): T | undefined {
    const value = this.next && read(this.next);
    if (value === undefined) this.want(wanted);
    else this.at++;
    return value;
  }

  /** Runs `read`, and goes back if it fails. */
  attempt<T>(read: () => T | undefined): T | undefined {
    const { at, block } = this;
    const value = read();
    if (value === undefined) Object.assign(this, { at, block });
    return value;
  }

  want(what: string): void {
    if (this.at > this.furthest) [this.furthest, this.wanted] = [this.at, new Set()];
    if (this.at === this.furthest) this.wanted.add(what);
  }
}
