import path from 'node:path';
import { BlockedError, messageOf } from '../../core/errors.ts';
import type { Blocker, NotExecuted, PlanUse, Usage } from '../../core/result.ts';
import { displayPath } from '../../core/text/text-file.ts';
import { writeWhole } from '../../evidence/plan-store.ts';
import { hasProse } from '../../spec/plan/plan.ts';
import { planFileOf, printPlans, type ScenarioPlan } from '../../spec/plan/plan-file.ts';
import { type RunOptions, withRun } from '../shared/open-run.ts';
import { skipReason } from '../shared/skip.ts';
import { committedPlans, Planning } from './planning.ts';

/** What `plan --json` prints. */
export interface PlanOutcome {
  /** The plan files that now exist. */
  files: string[];
  scenarios: { spec: string; id: string; source: PlanUse['source'] | null; blockedBy: Blocker | null }[];
  notExecuted: NotExecuted[];
  usage: Usage;
}

const noKey: Blocker = {
  kind: 'environment',
  code: 'model',
  reason: 'There is no model key. Set ANTHROPIC_API_KEY.',
  log: [],
};

/** Compiles what is missing or stale, or with `only` those scenarios afresh, and writes each spec's plan beside it. */
export function plan(options: RunOptions): Promise<PlanOutcome> {
  const afresh = (options.only ?? []).length > 0;
  return withRun(options, async (open) => {
    const { run, prepared, model } = open;
    const planning = new Planning(open, prepared.specs, {});
    const outcome: PlanOutcome = { files: [], scenarios: [], notExecuted: [], usage: model.usage };
    for (const spec of prepared.specs) {
      const earlier = committedPlans(spec);
      const plans: ScenarioPlan[] = [];
      for (const scenario of spec.scenarios.filter(hasProse)) {
        const { id } = scenario;
        const wanted = prepared.isSelected(spec, scenario) && !skipReason(scenario, new Date());
        const found = wanted ? await planning.stepsFor(spec, scenario, afresh) : undefined;
        // What was not compiled again is not thrown away.
        const standing = found?.plan ?? earlier.find((other) => other.id === id);
        if (standing) plans.push(standing);
        if (!found) continue;
        outcome.scenarios.push({
          spec: spec.path,
          id,
          source: found.source ?? null,
          blockedBy: found.plan ? null : (found.blocker ?? noKey),
        });
        for (const { prose, notExecuted: why } of found.plan?.lines ?? [])
          if (why) outcome.notExecuted.push({ what: `${id}: ${prose}`, why, file: spec.path });
      }
      if (spec.draft) outcome.notExecuted.push({ what: spec.path, why: 'The spec is a draft.', file: spec.path });
      else if (spec.file && plans.length + earlier.length > 0) outcome.files.push(write(spec.file, plans));
    }
    return run.redactor.data(outcome);
  });
}

function write(specFile: string, plans: ScenarioPlan[]): string {
  const file = planFileOf(specFile);
  try {
    writeWhole(file, printPlans(path.basename(specFile), plans));
  } catch (error) {
    throw new BlockedError(
      'disk-full',
      `The plan cannot be written: ${messageOf(error)}. What was compiled is kept for the next run.`,
    );
  }
  return displayPath(file);
}
