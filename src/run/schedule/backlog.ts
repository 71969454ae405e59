/** Work that goes on while later scenarios run. */
export class Backlog {
  readonly #pending = new Set<Promise<unknown>>();

  get size(): number {
    return this.#pending.size;
  }

  add(work: Promise<unknown>): void {
    this.#pending.add(work);
    // Work that fails stays, so that whoever waits next gets its error.
    work.then(
      () => this.#pending.delete(work),
      () => {},
    );
  }

  /** Waits until at most this much is left. */
  async shrinkTo(size: number): Promise<void> {
    while (this.#pending.size > size) await Promise.race(this.#pending);
  }
}
