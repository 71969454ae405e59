/** Searches a change's commits. */

import { git } from '../../git/git.ts';
import type { WorkTree } from '../../git/work-tree.ts';
import type { Experiment } from './experiment.ts';

const mostLookedThrough = 8;

/** With `--bisect-all`, the one that best halves the rest comes first. */
function commitsOf({ top }: WorkTree, ...args: string[]): string[] {
  return (git(top, 'rev-list', ...args, '--') ?? '').match(/^\w+/gm) ?? [];
}

/** A check of new behaviour fails on the base, and may have held at a commit since. */
export async function lastGoodCommit(
  tree: WorkTree,
  base: string,
  experiment: Experiment,
): Promise<string | undefined> {
  const since = commitsOf(tree, '--first-parent', `--max-count=${mostLookedThrough}`, tree.head, `^${base}`);
  for (const commit of [base, ...since]) if ((await experiment.outcomeOf(commit)) === 'passes') return commit;
  return undefined;
}

/** It follows both sides of a merge. `isCertain` is false where the commit before it could not be tried. */
export async function firstBadCommit(
  tree: WorkTree,
  good: string,
  experiment: Experiment,
): Promise<{ commit: string; isCertain: boolean }> {
  const [passing, undecided] = [[good], new Set<string>()];
  let commit = tree.head;
  for (;;) {
    const earlier = commitsOf(tree, '--bisect-all', commit, ...passing.map((one) => `^${one}`)).filter(
      (one) => one !== commit,
    );
    const next = earlier.find((one) => !undecided.has(one));
    // A shallow clone hides the parents of its oldest commits.
    const hasParents = commitsOf(tree, '--max-count=2', commit).length > 1;
    if (!next) return { commit, isCertain: earlier.length === 0 && hasParents };
    const outcome = await experiment.outcomeOf(next);
    if (outcome === 'fails') commit = next;
    else if (outcome === 'passes') passing.push(next);
    else undecided.add(next);
  }
}
