import { sleep } from '../../core/system/waiting.ts';
import type { HandStep } from '../../steps/forms/hands.ts';
import { describeLocator } from '../../steps/locator.ts';
import type { Target } from '../../steps/step.ts';
import { actOnPage } from '../browser/gestures/page-action.ts';
import { findOne } from '../browser/targets/find-one.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers } from '../step-outcome.ts';
import { actOn, typingOf } from './browser.ts';

export const handSteps: Performers<HandStep> = {
  type: ({ kind, target, value }, context) => actOn(context, target, 'type', { kind, ...typingOf(context, value) }),
  clear: ({ target }, context) => actOn(context, target, 'enter', { kind: 'fill', text: '', isSecret: false }),
  focus: ({ kind, target }, context) => actOn(context, target, 'see', { kind }),
  'right-click': ({ kind, target }, context) => actOn(context, target, 'see', { kind }),
  'click-outside': ({ kind, target }, context) => actOn(context, target, 'see', { kind }),
  'try-click': ({ kind, target }, context) => actOn(context, target, 'see', { kind }),
  drag: async ({ kind, target, destination }, context) => {
    const locator = describeLocator(destination, 'see', context.lookup);
    const browser = await context.state.browser();
    const findDestination = async () => (await findOne(browser, locator, context.timeoutMs)).match.handle;
    // A drop zone may show only once something is picked up.
    const [isThere] = await browser.tab.find(locator);
    return actOn(context, target, 'see', { kind, findDestination, showsLate: !isThere });
  },
  'scroll-to': async ({ kind, target }, context) => {
    await scrollUntilDrawn(context, target);
    return actOn(context, target, 'see', { kind });
  },
  scroll: ({ kind, edge, target }, context) =>
    target
      ? actOn(context, target, 'see', { kind, edge })
      : actOnPage(context, async ({ tab }) => {
          await tab.call('scrollToEdge', edge);
          await tab.call('nextFrame');
        }),
};

/** A long list draws only the rows that show, and an endless one loads more at its end. */
async function scrollUntilDrawn({ state: { page }, lookup, timeoutMs }: StepContext, target: Target): Promise<void> {
  const locator = describeLocator(target, 'see', lookup);
  const deadline = performance.now() + timeoutMs;
  if ((await page.find(locator)).length > 0) return;
  await page.call('scrollAllToTop');
  for (let isMoving = true; performance.now() < deadline; isMoving = await page.call('scrollOnward')) {
    await (isMoving ? page.call('nextFrame') : sleep(100));
    await page.call('nextFrame');
    if ((await page.find(locator)).length > 0) return;
  }
}
