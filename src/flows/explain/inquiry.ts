/** The search for the cause of one failure. */

import path from 'node:path';
import type { Cause } from '../../core/cause.ts';
import type { LineRange } from '../../core/execution.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { git } from '../../git/git.ts';
import type { Hunk } from '../../git/hunks.ts';
import type { WorkTree } from '../../git/work-tree.ts';
import { firstBadCommit, lastGoodCommit } from './commits.ts';
import { type Experiment, trialsOfAFlake } from './experiment.ts';
import { smallestSet } from './smallest-set.ts';
import type { TrialTree } from './trial-tree.ts';

export interface Ground {
  user: WorkTree;
  tree: TrialTree;
  base: string;
  /** The causes of earlier failures, one of which this may share. */
  known: LineRange[][];
}

type Finding = Pick<Cause, 'commit' | 'hunks' | 'status' | 'note'>;

export class Inquiry {
  /** What is known so far, for when the time runs out. */
  readonly found: Omit<Finding, 'status' | 'note'> = { commit: null, hunks: [] };
  readonly #ground: Ground;
  readonly #experiment: Experiment;

  constructor(ground: Ground, experiment: Experiment) {
    this.#ground = ground;
    this.#experiment = experiment;
  }

  async conclude(): Promise<Finding> {
    const wasFlaky = this.#experiment.isFlaky;
    const finding = await this.#search();
    // What was learnt from single trials of a flake is worth nothing.
    return this.#experiment.isFlaky && !wasFlaky ? this.#search() : finding;
  }

  async #search(): Promise<Finding> {
    const { user, tree, base } = this.#ground;
    const experiment = this.#experiment;
    Object.assign(this.found, { commit: null, hunks: [] });
    const whole = tree.hunksSince(base);
    if ((await experiment.outcomeOf(base, whole)) === 'passes') experiment.isFlaky = true;
    if ((await experiment.outcomeOf(base, whole)) !== 'fails')
      return this.#unexplained(
        'It does not fail by itself in a clean checkout. It may rest on an earlier check, or on a file that git ignores.',
      );
    const good = await lastGoodCommit(user, base, experiment);
    if (!good) {
      const isSame = (await experiment.outcomeOf(base)) === 'fails';
      return this.#unexplained(
        isSame
          ? 'It also fails with the whole change taken out.'
          : 'It does not pass on the base either, nor at a commit since.',
      );
    }
    const notes = [await this.#findCommit(good)];
    const all = tree.hunksSince(good);
    const without = (some: Hunk[]) => all.filter((hunk) => !some.includes(hunk));
    const hunks = await this.#findHunks(good, all);
    const [alone, rest] = [
      await experiment.outcomeOf(good, hunks, true),
      await experiment.outcomeOf(good, without(hunks), true),
    ];
    if (hunks.length === 0 || rest !== 'passes' || alone === 'passes')
      return this.#unexplained('It comes and goes, whichever hunks are taken out.');
    if (experiment.isFlaky) notes.push(`It is flaky, so each pass was repeated ${trialsOfAFlake} times.`);
    const [these, them] = hunks.length > 1 ? ['these hunks', 'them'] : ['this hunk', 'it'];
    const both = `It passes without ${these}${alone === 'fails' ? `, and fails with ${them} alone` : ''}.`;
    return {
      ...this.found,
      hunks: hunks.map((hunk) => this.#rangeOf(hunk)),
      status: 'confirmed',
      note: [both, ...notes].filter(Boolean).join(' '),
    };
  }

  /** Gives what there is to say of it. */
  async #findCommit(good: string): Promise<string> {
    const { user, tree } = this.#ground;
    const hasEdits = tree.hunksSince(user.head).length > 0;
    if (good === user.head || (hasEdits && (await this.#experiment.outcomeOf(user.head)) !== 'fails'))
      return 'The cause is not committed yet.';
    const { commit, isCertain } = await firstBadCommit(user, good, this.#experiment);
    this.found.commit = commit;
    const isMerge = git(user.top, 'rev-parse', '--verify', `${commit}^2`) !== undefined;
    if (!isCertain) return 'The commits before that one could not be tried.';
    return isMerge ? 'That commit is a merge, and each side passes by itself.' : '';
  }

  async #findHunks(good: string, all: Hunk[]): Promise<Hunk[]> {
    const is = async (wanted: 'fails' | 'passes', hunks: Hunk[]) => {
      const outcome = await this.#experiment.outcomeOf(good, hunks);
      return outcome === 'undecided' ? undefined : outcome === wanted;
    };
    const narrow = (suspects: Hunk[]) => {
      this.found.hunks = suspects.map((hunk) => this.#rangeOf(hunk));
    };
    let suspects = all;
    for (const ranges of this.#ground.known) {
      const same = all.filter((hunk) =>
        ranges.some((range) => JSON.stringify(range) === JSON.stringify(this.#rangeOf(hunk))),
      );
      if (suspects === all && same.length > 0 && (await is('fails', same))) suspects = same;
    }
    narrow(suspects);
    const enough = await smallestSet(suspects, (some) => is('fails', some), narrow);
    narrow(enough);
    const others = all.filter((hunk) => !enough.includes(hunk));
    if (await is('passes', others)) return enough;
    // The rest has a second cause in it, or does not build without these.
    const more = await smallestSet(others, (some) =>
      is(
        'passes',
        others.filter((hunk) => !some.includes(hunk)),
      ),
    );
    return all.filter((hunk) => enough.includes(hunk) || more.includes(hunk));
  }

  #unexplained(why: string): Finding {
    return { commit: null, hunks: [], status: 'unexplained', note: `No hunk explains it. ${why}` };
  }

  /** Where lines were only taken away, it is the lines on both sides of the gap. */
  #rangeOf({ name, before, after: { start, length } }: Hunk): LineRange {
    const file = displayPath(path.resolve(this.#ground.user.root, name));
    if (length > 0) return { file, from: start, to: start + length - 1 };
    return { file, from: Math.max(1, start), to: before ? start + 1 : 1 };
  }
}
