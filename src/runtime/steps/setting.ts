import { BlockedError } from '../../core/errors.ts';
import type { Caveat } from '../../core/record.ts';
import { printDecimal } from '../../core/text/decimal.ts';
import type { SettingStep } from '../../steps/forms/setting.ts';
import type { Actor } from '../actor.ts';
import type { WantedConditions } from '../browser/conditions.ts';
import { instantOf, notATime } from '../exact-values.ts';
import { mergeHeaders, parseHeader } from '../http/request.ts';
import type { ScenarioState } from '../scenario-state.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers, StepOutcome } from '../step-outcome.ts';

export const settingSteps: Performers<SettingStep> = {
  'use-device': ({ device }, context) => changeActor(context, { device }),
  'use-slow-network': (_, context) => changeActor(context, { slowNetwork: true }),
  'use-offline': (_, context) => changeConditions(context, { isOffline: true }),
  'use-online': (_, context) => changeConditions(context, { isOffline: false }),
  'use-dark-mode': (_, context) => changeConditions(context, { isDark: true }),
  'use-time': async ({ value }, context) => {
    const written = context.text(value);
    const instant = instantOf(written);
    if (!instant) throw new BlockedError('step-mistake', `${notATime(written)}.`, { place: context.place });
    return changeConditions(context, { clockOffsetMs: Math.round(Number(printDecimal(instant)) * 1000) - Date.now() });
  },
  'advance-time': async ({ duration }, context) => {
    const { browser, conditions } = context.state.actor;
    if (browser) await context.state.listener.pageMayGo?.(browser);
    await browser?.conditions.passTime(duration);
    return changeConditions(context, { clockOffsetMs: conditions.clockOffsetMs + duration });
  },
  'set-cookie': async (step, context) => {
    const { state, surroundings, place } = context;
    const [name, value] = [context.text(step.name), context.text(step.value)];
    const cookie = {
      name,
      value,
      domain: new URL(surroundings.app.url).hostname,
      path: '/',
      expires: -1,
      httpOnly: false,
      secure: false,
    };
    surroundings.redactor.learnCookie(name, value);
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[;\p{Cc}]/u.test(value))
      throw new BlockedError(
        'step-mistake',
        'A cookie has no space or "=" in its name, and no ";" or line break in its value. Encode them.',
        { place },
      );
    await state.actor.cookies.add([cookie]);
    return {};
  },
  'set-storage': async ({ name, value }, context) => {
    const { conditions } = await context.state.browser();
    await conditions.store(new URL(context.surroundings.app.url).origin, context.text(name), context.text(value));
    return {};
  },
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

function changeConditions(context: StepContext, change: Partial<WantedConditions>): Promise<StepOutcome> {
  return changeActor(context, { conditions: { ...context.state.actor.conditions, ...change } });
}

/** What the scenario did not put to the real thing. */
export function clockCaveats({ actors }: ScenarioState): Caveat[] {
  const hasMoved = actors.some(({ conditions }) => conditions.clockOffsetMs !== 0);
  return hasMoved ? [{ what: 'the server at that time', why: "Only the browser's clock moved." }] : [];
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
  await browser.navigation.open('about:blank', timeoutMs).catch(() => {});
  await listener.pageMayGo?.(browser);
}
