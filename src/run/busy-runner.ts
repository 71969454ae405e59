/** Whether this machine had too little time for the app to answer in. */

import type { FailureCode } from '../core/codes.ts';
import type { StepRecord } from '../core/record.ts';
import { allSteps } from '../core/record.ts';
import type { Blocker } from '../core/result.ts';

/** What a slow machine alone can cause. */
const timeouts: FailureCode[] = ['no-answer', 'page-hung', 'command-timeout', 'no-mail', 'no-match'];

/** A share of one core. Several runs side by side on a small machine get more. */
const leastShare = 0.15;
const trialMs = 300;

/** Asks for a whole core for a moment, and sees how much of one it gets. */
function shareOfCore(): number {
  const [started, before] = [performance.now(), process.threadCpuUsage()];
  const usedMs = () => {
    const { user, system } = process.threadCpuUsage(before);
    return (user + system) / 1000;
  };
  while (performance.now() - started < trialMs && usedMs() < trialMs * leastShare);
  return usedMs() / (performance.now() - started);
}

export function busyRunner(steps: StepRecord[]): Blocker | null {
  const { code, claim } = allSteps(steps).find((step) => step.status === 'failed' && !step.steps) ?? {};
  const isTime = claim?.kind === 'comparison' && claim.reading.type === 'ms';
  if (!isTime && !timeouts.some((one) => one === code)) return null;
  const share = shareOfCore();
  if (share >= leastShare) return null;
  const reason = `A step ran out of time while this machine was so busy that a process got ${Math.round(share * 100)}% of a core. Run fewer things at once, or raise "step-timeout".`;
  return { kind: 'environment', code: 'runner-busy', reason, log: [] };
}
