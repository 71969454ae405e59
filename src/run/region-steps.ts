/** `Use region`, and what it asks of the steps after it. */

import { BlockedError } from '../core/errors.ts';
import { traitsOf } from '../steps/forms.ts';
import { noteVisit } from './pictures.ts';
import type { StepContext } from './step-context.ts';

export async function useRegion(context: StepContext, name: string): Promise<void> {
  const { attempt } = context;
  const { actor } = attempt;
  const region = await attempt.regions.enter(name, context.place);
  if (attempt.stepsBegun === 1) attempt.home = region;
  if (actor.region === region) return;
  const { session } = actor;
  await noteVisit(attempt);
  await actor.moveTo(region);
  if (!session?.page) return;
  // The old browser stays for its evidence, but its page must not go on calling the app from the old place.
  await session.open('about:blank', context.timeoutMs).catch(() => {});
  await noteVisit(attempt, session);
}

const usesNetwork = ({ type }: StepContext) => type === 'ui' || type === 'api';

export function checkRegion(context: StepContext): void {
  const { attempt, step, place } = context;
  const { region, session, formerSessions } = attempt.actor;
  if (usesNetwork(context)) attempt.regions.checkWayFrom(region?.name, place);
  const needsPage = traitsOf(step.instruction).needs === 'page';
  if (needsPage && formerSessions.length > 0 && !session?.page)
    throw new BlockedError('step-mistake', 'No page is open after a change of region. Put an Open first.', { place });
}

/** Whether the step held or not, it says nothing about the app if a proxy failed under it. */
export async function exitFault(context: StepContext, failed: boolean): Promise<BlockedError | undefined> {
  const { regions, run } = context.attempt;
  if (run.signal.aborted) return undefined;
  if (failed) await regions.examine();
  return failed || usesNetwork(context) ? regions.fault : undefined;
}
