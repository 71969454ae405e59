import type { BrowserStep } from '../../steps/forms/browser.ts';
import type { Instruction } from '../../steps/forms.ts';
import { isExpectation, traitsOf } from '../../steps/forms.ts';
import type { Locator } from '../../steps/locator.ts';
import { describeLocator } from '../../steps/locator.ts';
import { deviceObstacle } from '../../steps/on-device.ts';
import type { TouchGesture } from '../device/device.ts';
import type { DeviceSession } from '../device/session.ts';
import type { ScenarioState } from '../scenario-state.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers, StepOutcome } from '../step-outcome.ts';

/** The forms that a native app does in its own way. The rest of those with `onDevice` read its `Screen`. */
export const deviceSteps: Partial<Performers<BrowserStep>> = {
  open: (_, context) => onDevice(context, (device) => device.goToFirstScreen()),
  'go-back': (_, context) => onDevice(context, (device) => device.goBack()),
  click: ({ kind, target }, context) => touch(context, describeLocator(target, 'see', context.lookup), { kind }),
  'long-press': ({ kind, target }, context) => touch(context, describeLocator(target, 'see', context.lookup), { kind }),
  fill: ({ kind, target, value }, context) =>
    touch(context, describeLocator(target, 'enter', context.lookup), { kind, value: context.text(value) }),
};

function touch(context: StepContext, locator: Locator, gesture: TouchGesture): Promise<StepOutcome> {
  return onDevice(context, (device) => device.touch(locator, gesture, context.timeoutMs));
}

async function onDevice(
  { state }: StepContext,
  action: (device: DeviceSession) => Promise<string> | Promise<void>,
): Promise<StepOutcome> {
  if (!state.device) throw new Error('There is no device');
  state.last.touchedDevice = true;
  return { expected: 'it can be done', actual: (await action(state.device)) ?? 'done' };
}

export interface SetAside {
  reason: string;
  /** Later steps would be judged on a screen that this one should have changed. */
  stops: boolean;
}

/** Set for a step that makes no sense on the project's native app. */
export function setAsideOnDevice({ device, last }: ScenarioState, instruction: Instruction): SetAside | undefined {
  if (!device) return undefined;
  const { needs } = traitsOf(instruction);
  // After a tap, a cookie could only be the app's own.
  const readsTheApps =
    (needs === 'cookies' && last.touchedDevice) || ((needs === 'cookies' || needs === 'response') && !last.response);
  const obstacle = readsTheApps
    ? 'its responses and cookies cannot be seen, only those of a Send'
    : deviceObstacle(instruction);
  if (!obstacle) return undefined;
  const isHarmless =
    isExpectation(instruction) || (instruction.kind === 'use-device' && instruction.device === 'phone');
  return { reason: `Not executed on a native app: ${obstacle}.`, stops: !isHarmless };
}
