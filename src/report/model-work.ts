/** What every report says about plans, repairs and the model's cost. */
import type { PlanUse, Repair, Result, StepResult } from '../core/result.ts';
import { count, figure } from '../core/text/wording.ts';

export const planSources: Record<PlanUse['source'], string> = {
  'pull-request': "edited by this pull request, so it is the implementer's word",
  compiled: 'compiled in this run',
  kept: 'kept from an earlier run',
  committed: 'committed beside the spec',
};

/** Empty for a step that has none. */
export function bindingsOf({ compiled }: StepResult): string {
  return (compiled?.binds ?? []).map(({ words, to }) => `“${words}” is taken to be “${to}”.`).join(' ');
}

export const repairCaveat = 'A repair is a proposal, and changes no verdict.';

export function repairOutcome({ passes }: Repair): string {
  return passes ? 'the scenario then passed' : 'the scenario still did not pass';
}

/** The scenarios that share a plan's file, source and model. The least trusted come first. */
export function planGroups({ plans }: Result): (Omit<PlanUse, 'id'> & { ids: string[] })[] {
  const order = Object.keys(planSources);
  const sorted = plans.toSorted((a, b) => order.indexOf(a.source) - order.indexOf(b.source));
  const groups = Map.groupBy(sorted, ({ spec, source, model, file }) => JSON.stringify([spec, source, model, file]));
  return [...groups.values()].flatMap((group) => (group[0] ? { ...group[0], ids: group.map(({ id }) => id) } : []));
}

export function planOf({ plans }: Result, scenario: { spec: string; id: string }): PlanUse | undefined {
  return plans.find(({ spec, id }) => spec === scenario.spec && id === scenario.id);
}

/** Empty when no model was called. */
export function usageLine({ usage }: Pick<Result, 'usage'>): string {
  const { modelCalls, inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens, estimatedCostUsd: cost } = usage;
  if (modelCalls === 0) return '';
  const cached = cacheReadTokens > 0 ? ` (${figure(cacheReadTokens)} from the cache)` : '';
  const tokens = `${count(inputTokens + cacheReadTokens + cacheWriteTokens, 'token')} in${cached} and ${figure(outputTokens)} out`;
  const price =
    cost === null ? 'cost not known' : `${cost < 0.01 ? 'under $0.01' : `about $${cost.toFixed(2)}`} at list prices`;
  return `${count(modelCalls, 'model call')}, ${tokens}, ${price}`;
}

/** Steps in a row that stand for one line of prose, or that were all written as steps. */
export function runsOf(steps: StepResult[]): { prose?: string; steps: StepResult[] }[] {
  const runs: { prose?: string; steps: StepResult[] }[] = [];
  for (const step of steps) {
    const [last, prose] = [runs.at(-1), step.compiled?.from];
    if (last && last.prose === prose && (prose === undefined || last.steps[0]?.line === step.line))
      last.steps.push(step);
    else runs.push({ prose, steps: [step] });
  }
  return runs;
}
