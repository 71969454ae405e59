/** `Expect … never appears`. The watch begins before the action, since a flash may be over by the time that it ends. */

import { BlockedError } from '../core/errors.ts';
import { traitsOf } from '../steps/forms.ts';
import { describeLocator, type Locator } from '../steps/locator.ts';
import type { Target } from '../steps/step.ts';
import type { Look, Watch } from './settle.ts';
import type { StepContext } from './step-context.ts';

export async function watchForbidden({ state, step, lookup }: StepContext): Promise<void> {
  const locators = (step.watchFor ?? []).flatMap((target): Locator[] => {
    try {
      return [describeLocator(target, 'see', lookup)];
    } catch {
      // A later step sets its variable. The expectation then says that it was not watched for.
      return [];
    }
  });
  const opensPage = locators.length > 0 && traitsOf(step.instruction).exercises === 'ui';
  const browser = opensPage ? await state.browser() : state.actor.browser;
  await browser?.watchFor(locators);
  state.last.watched = browser && { browser, descriptions: locators.map(({ description }) => description) };
}

export function watchNever({ state, lookup, place }: StepContext, target: Target): Watch {
  const locator = describeLocator(target, 'see', lookup);
  const { page, last, actor } = state;
  const { browser, descriptions = [] } = last.watched ?? {};
  if (!browser || browser !== actor.browser || !descriptions.includes(locator.description)) {
    const reason = `${locator.description} was not watched for during the last action. Put this step after an action of the same actor, and set its variables before that.`;
    throw new BlockedError('step-mistake', reason, { place });
  }
  const look = async (): Promise<Look> => {
    const shown = await page.find(locator);
    const flashed = browser.news.appeared.get(locator.description);
    const elements = shown.length === 0 && flashed ? [{ description: `${flashed}, for a moment`, states: [] }] : shown;
    return { claim: { kind: 'state', subject: locator.description, state: 'hidden', elements } };
  };
  // What showed before the action may yet go, as an old message does when the answer comes.
  return { live: true, costly: true, isFinal: () => true, look };
}
