/** Adds the comparison with the base to a run's record. */

import { defaultComparison } from '../../../config/compare.ts';
import type { AttemptRecord, RunRecord } from '../../../core/record.ts';
import { judgeChanges } from '../../../judge/changes/changes.ts';
import { judgeSteps } from '../../../judge/scenario.ts';
import type { Job } from '../../../run/scenario-runner.ts';
import { type Compared, type CompareOptions, compare } from '../../compare/compare.ts';
import type { OpenRun } from '../../shared/open-run.ts';

import type { VerifyOptions } from '../verify.ts';

export async function compareWithBase(
  open: OpenRun,
  { base, only = [], shard, approvalOfBreaks, meter }: VerifyOptions & Pick<CompareOptions, 'base' | 'meter'>,
  record: RunRecord,
  attempts: Map<Job, AttemptRecord[]>,
): Promise<Compared['checkOfBreak']> {
  const ran = (made: AttemptRecord[]) => made.some((attempt) => judgeSteps(attempt).verdict !== 'blocked');
  const jobs = [...attempts].filter(([, made]) => ran(made)).map(([job]) => job);
  // Either build is known not to start, and the run says so already.
  if (record.base?.unavailable || (jobs.length === 0 && attempts.size > 0)) return undefined;
  const { comparison, unavailable, checkOfBreak } = await compare(open, {
    meter,
    base,
    jobs,
    withJourneys: only.length === 0 && (shard?.index ?? 1) === 1,
    budgetMs: (open.run.config.compare || defaultComparison).budget,
  });
  if (judgeChanges([comparison], record.settings.ignore).some(({ breaking }) => breaking))
    comparison.approval = await approvalOfBreaks?.();
  record.base &&= { ...record.base, unavailable };
  record.comparisons = [comparison];
  return checkOfBreak;
}
