/** Tries one subject on versions of the app, and remembers how each went. */

import { unlessBlocked } from '../../app/machine-fault.ts';
import type { Outcome } from '../../core/cause.ts';
import { InputError } from '../../core/errors.ts';
import type { Hunk } from '../../git/hunks.ts';
import type { RunContext } from '../../run/run-context.ts';
import type { Subject } from './subjects.ts';
import type { TrialTree } from './trial-tree.ts';

/** A failure that shows one time in three is missed by this many trials one time in 25. */
export const trialsOfAFlake = 8;

export class Experiment {
  trials = 0;
  /** A pass then counts only if it repeats. */
  isFlaky: boolean;
  readonly #run: RunContext;
  readonly #tree: TrialTree;
  readonly #subject: Subject;
  readonly #seen = new Map<string, Outcome[]>();

  constructor(run: RunContext, tree: TrialTree, subject: Subject) {
    this.#run = run;
    this.#tree = tree;
    this.#subject = subject;
    this.isFlaky = subject.isFlaky === true;
  }

  /** `isConfirming` asks for more trials than the search did. */
  async outcomeOf(commit: string, hunks: Hunk[] = [], isConfirming = false): Promise<Outcome> {
    const key = JSON.stringify([commit, hunks.map((hunk) => JSON.stringify(hunk)).sort()]);
    const seen = this.#seen.get(key) ?? [];
    this.#seen.set(key, seen);
    const isSettled = () => {
      const wanted = (this.isFlaky ? trialsOfAFlake : 1) * (isConfirming ? 2 : 1);
      return seen.length >= wanted || seen.includes('undecided') || (this.isFlaky && seen.includes('fails'));
    };
    while (!isSettled()) {
      seen.push(await this.#try(commit, hunks));
      this.isFlaky ||= seen.includes('fails') && seen.includes('passes');
    }
    return seen.includes('fails') ? 'fails' : seen.includes('undecided') ? 'undecided' : 'passes';
  }

  async #try(commit: string, hunks: Hunk[]): Promise<Outcome> {
    const run = this.#run;
    run.signal.throwIfAborted();
    this.trials++;
    let outcome: Outcome | undefined;
    try {
      outcome = await this.#subject.check({ ...run, logs: [], config: this.#tree.become(commit, hunks) });
    } catch (error) {
      // Half of an edit to the config may be no config.
      if (!(error instanceof InputError)) unlessBlocked(error);
    }
    run.signal.throwIfAborted();
    return outcome ?? 'undecided';
  }
}
