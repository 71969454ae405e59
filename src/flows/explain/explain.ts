/** Finds the cause of each failure by experiment, in a work tree of its own. */

import { startsApp } from '../../app/environment.ts';
import type { Cause } from '../../core/cause.ts';
import { BlockedError } from '../../core/errors.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { ProofFolder } from '../../evidence/proof-folder.ts';
import type { WorkTree } from '../../git/work-tree.ts';
import { type RunContext, unannounced } from '../../run/run-context.ts';
import { Experiment } from './experiment.ts';
import { type Ground, Inquiry } from './inquiry.ts';
import type { Subject } from './subjects.ts';
import { TrialTree } from './trial-tree.ts';

/** More failures than this mostly have one cause, and nobody reads so far. */
const mostSubjects = 10;

/** `commit` is the base, or any commit that was good. */
export async function explain(
  run: RunContext,
  { tree: user, commit }: { tree: WorkTree; commit: string },
  subjects: Subject[],
): Promise<Cause[]> {
  const { config } = run;
  const isElsewhere = !startsApp(run) && (run.url ?? config.app.url) !== undefined;
  const unexplained = (note: string) => ({ commit: null, hunks: [], status: 'unexplained' as const, note, trials: 0 });
  const due = subjects.slice(0, mostSubjects);
  if (isElsewhere || due.length === 0)
    return due.map(({ about }) => ({
      ...about,
      ...unexplained('The app is not started by proofgate, so no other version of it can be tried.'),
    }));

  const timeIsUp = `The time was up. "explain.budget" is ${formatDuration(config.explain.budget)}.`;
  const budget = new AbortController();
  const timer = setTimeout(() => budget.abort(new BlockedError('limit', timeIsUp)), config.explain.budget);
  const proof = new ProofFolder();
  const trialRun = { ...unannounced(run), proof, signal: AbortSignal.any([run.signal, budget.signal]) };
  const causes: Cause[] = [];
  let tree: TrialTree | undefined;
  try {
    tree = new TrialTree(user, commit, config);
    const ground: Ground = { user, tree, base: commit, known: [] };
    for (const subject of due) {
      const { about } = subject;
      if (!trialRun.signal.aborted)
        run.onProgress({ type: 'stage', text: `Looking for the cause of ${about.finding ?? about.scenario}` });
      const experiment = new Experiment(trialRun, tree, subject);
      const inquiry = new Inquiry(ground, experiment);
      const finding = await inquiry.conclude().catch((error) => {
        if (!trialRun.signal.aborted) throw error;
        const why = run.signal.aborted ? 'The run was cancelled.' : timeIsUp;
        if (inquiry.found.hunks.length === 0) return { ...unexplained(why), ...inquiry.found };
        return {
          ...inquiry.found,
          status: 'narrowed' as const,
          note: `The cause is likely among these hunks, which is not confirmed. ${why}`,
        };
      });
      if (
        finding.status === 'confirmed' &&
        !ground.known.some((one) => JSON.stringify(one) === JSON.stringify(finding.hunks))
      )
        ground.known.push(finding.hunks);
      causes.push({ ...about, ...finding, trials: experiment.trials });
    }
    return causes;
  } catch (error) {
    // The verdict stands without its causes.
    if (!(error instanceof BlockedError)) throw error;
    return [...causes, ...due.slice(causes.length).map(({ about }) => ({ ...about, ...unexplained(error.message) }))];
  } finally {
    clearTimeout(timer);
    tree?.remove();
    proof.discardUnfinished();
  }
}
