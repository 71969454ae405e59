import type { Scenario } from '../../spec/scenarios.ts';

/** Why a scenario is set aside today. A skip whose date has passed no longer applies. */
export function skipReason({ skip }: Scenario, today: Date): string | undefined {
  if (!skip || (skip.until !== undefined && skip.until < today.toISOString().slice(0, 10))) return undefined;
  return `${skip.reason} (${skip.until ? `until ${skip.until}` : 'with no end date'})`;
}
