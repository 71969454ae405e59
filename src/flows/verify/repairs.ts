import { BlockedError } from '../../core/errors.ts';
import type { AttemptRecord } from '../../core/record.ts';
import type { Repair } from '../../core/result.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import type { Job } from '../../run/scenario-runner.ts';
import type { OpenRun } from '../shared/open-run.ts';
import type { Entry } from './spec-record.ts';

export async function proposeRepairs(
  open: OpenRun,
  entries: Entry[],
  attempts: Map<Job, AttemptRecord[]>,
): Promise<Repair[]> {
  const repairs: Repair[] = [];
  for (const { job, source } of entries) {
    const made = job && attempts.get(job);
    // The model has just looked for the target of a plan that it compiled in this run.
    if (!made || source === 'compiled') continue;
    const { spec, scenario } = job;
    if (!made.every((attempt) => judgeSteps(attempt).verdict === 'fail')) continue;
    const { movedAction, proposeRepair } = await import('../../agent/repair.ts');
    const broken = movedAction(scenario, made[0]);
    try {
      const repair = broken && (await proposeRepair(open, spec, scenario, broken));
      if (repair) repairs.push(repair);
    } catch (error) {
      if (!(error instanceof BlockedError) && !open.run.signal.aborted) throw error;
      const message = `No repair was proposed for ${scenario.id}. ${error instanceof BlockedError ? error.message : ''}`;
      open.run.onProgress({ type: 'problem', problem: { severity: 'warning', message } });
    }
  }
  return repairs;
}
