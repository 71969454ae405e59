import type { BrowserContext } from 'playwright-core';

const mostNoted = 10;

/** Answers a page's alerts, confirms and prompts. Without a word from a step, the answer is no. */
export class Dialogs {
  /** For the next one. Without `text`, a prompt keeps its own. */
  next: { accept: boolean; text?: string } | undefined;
  readonly #noted: string[] = [];

  constructor(context: BrowserContext) {
    context.on('dialog', (dialog) => {
      const leaving = dialog.type() === 'beforeunload';
      const { accept = leaving, text = dialog.defaultValue() } = (leaving ? undefined : this.next) ?? {};
      if (!leaving) this.next = undefined;
      if (this.#noted.length < mostNoted)
        this.#noted.push(`${accept ? 'Accepted' : 'Dismissed'} the ${dialog.type()} "${dialog.message()}"`);
      (accept ? dialog.accept(text) : dialog.dismiss()).catch(() => {});
    });
  }

  /** What became of those since the last call, a sentence each. */
  take(): string[] {
    return this.#noted.splice(0);
  }
}
