import type { SettingStep } from '../../steps/forms/setting.ts';
import type { Actor } from '../actor.ts';
import { mergeHeaders, parseHeader } from '../http/request.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers, StepOutcome } from '../step-outcome.ts';

export const settingSteps: Performers<SettingStep> = {
  'use-device': ({ device }, context) => changeActor(context, { device }),
  'use-slow-network': (_, context) => changeActor(context, { slowNetwork: true }),
  'use-header': async ({ value }, context) => {
    const headers = mergeHeaders(context.state.actor.headers, [parseHeader(context.text(value))]);
    context.surroundings.redactor.learnHeaders(headers);
    return changeActor(context, { headers });
  },
  'use-login': async ({ value }, context) => {
    const login = context.text(value);
    context.surroundings.redactor.learnLogin(login);
    return changeActor(context, { login });
  },
  'use-region': async ({ value }, context) => {
    await moveToRegion(context, context.text(value));
    return {};
  },
  'act-as': async ({ name }, context) => {
    context.state.actAs(context.text(name));
    return {};
  },
};

async function changeActor({ state }: StepContext, settings: Partial<Actor>): Promise<StepOutcome> {
  await Object.assign(state.actor, settings).applySettings();
  return {};
}

async function moveToRegion({ state, surroundings, place, timeoutMs }: StepContext, name: string): Promise<void> {
  const { actor, listener } = state;
  const region = await surroundings.regions.enter(name, place);
  if (state.stepsBegun === 1) state.settleIn(region);
  if (actor.region === region) return;
  const { browser } = actor;
  if (browser) await listener.pageMayGo?.(browser);
  await actor.moveTo(region);
  if (!browser?.page) return;
  // The old browser stays for its evidence, but its page must not go on calling the app from the old place.
  await browser.open('about:blank', timeoutMs).catch(() => {});
  await listener.pageMayGo?.(browser);
}
