import type { Instruction } from '../steps/forms.ts';
import { isExpectation, traitsOf } from '../steps/forms.ts';
import { deviceObstacle } from '../steps/on-device.ts';
import type { Attempt } from './attempt.ts';

export interface Unexecuted {
  reason: string;
  /** Later steps would be judged on a screen that this one should have changed. */
  stops: boolean;
}

/** Set for a step that makes no sense on the project's native app. */
export function unexecuted({ run, last }: Attempt, instruction: Instruction): Unexecuted | undefined {
  if (!run.config.mobile) return undefined;
  const source = traitsOf(instruction).needs;
  // After a tap, a cookie could only be the app's own.
  const touchedSinceSend = source === 'cookies' && last.browsing !== undefined && !last.browsing.pinned;
  const readsTheApps = touchedSinceSend || ((source === 'cookies' || source === 'response') && !last.response);
  const obstacle = readsTheApps
    ? 'its responses and cookies cannot be seen, only those of a Send'
    : deviceObstacle(instruction);
  if (!obstacle) return undefined;
  const isHarmless =
    isExpectation(instruction) || (instruction.kind === 'use-device' && instruction.device === 'phone');
  return { reason: `Not executed on a native app: ${obstacle}.`, stops: !isHarmless };
}
