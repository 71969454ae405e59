import { ActionError, BlockedError, messageOf } from '../../core/errors.ts';
import type { BrowserStep } from '../../steps/forms/browser.ts';
import { describeLocator, type Use } from '../../steps/locator.ts';
import type { Target, Text } from '../../steps/step.ts';
import { fillPath } from '../../steps/template.ts';
import type { Dialogs } from '../browser/dialogs.ts';
import type { Gesture } from '../browser/gestures/gestures.ts';
import { actOnPage } from '../browser/gestures/page-action.ts';
import type { Typing } from '../browser/gestures/typing.ts';
import { awaitResponse, awaitSocketMessage } from '../browser/traffic/awaited-response.ts';
import { fetchDownload, keepDownload } from '../http/download.ts';
import { resolveAddress } from '../http/request.ts';
import { inPictureTime } from '../screen.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers, StepOutcome } from '../step-outcome.ts';

export const browserSteps: Performers<BrowserStep> = {
  open: async ({ path }, context) => {
    const url = resolveAddress(context, path);
    return actOnPage(context, (browser) => browser.navigation.open(url, context.timeoutMs));
  },
  reload: (_, context) => actOnPage(context, (browser) => browser.navigation.reload(context.timeoutMs)),
  'go-back': (_, context) => actOnPage(context, (browser) => browser.navigation.goBack(context.timeoutMs)),
  'go-forward': (_, context) => actOnPage(context, (browser) => browser.navigation.goForward(context.timeoutMs)),
  click: ({ kind, target, point }, context) => actOn(context, target, 'see', { kind, point }),
  'double-click': ({ kind, target }, context) => actOn(context, target, 'see', { kind }),
  hover: ({ kind, target }, context) => actOn(context, target, 'see', { kind }),
  'long-press': ({ kind, target }, context) => actOn(context, target, 'see', { kind }),
  check: ({ kind, target }, context) => actOn(context, target, 'enter', { kind }),
  uncheck: ({ kind, target }, context) => actOn(context, target, 'enter', { kind }),
  fill: ({ kind, target, value }, context) => actOn(context, target, 'enter', { kind, ...typingOf(context, value) }),
  select: ({ kind, target, value }, context) => actOn(context, target, 'enter', { kind, value: context.text(value) }),
  upload: ({ kind, target, value }, context) => actOn(context, target, 'upload', { kind, value: context.file(value) }),
  press: ({ kind, key, target, times = 1 }, context) =>
    target
      ? actOn(context, target, 'see', { kind, key, times })
      : actOnPage(context, async (browser) => {
          for (let pressed = 0; pressed < times; pressed++) await browser.press(key, context.timeoutMs);
        }),
  download: ({ target }, context) =>
    actOnPage(context, async (browser) => {
      await context.state.listener.pageMayGo?.(browser);
      const locator = describeLocator(target, 'see', context.lookup);
      const click = () => browser.act(locator, { kind: 'click' }, context.timeoutMs);
      const file = await browser.downloads.take(click, context.timeoutMs);
      return keepDownload(context, file);
    }),
  'download-path': ({ path }, context) => fetchDownload(context, resolveAddress(context, path)),
  'accept-dialog': (_, context) => planDialog(context, { accept: true }),
  'dismiss-dialog': (_, context) => planDialog(context, { accept: false }),
  'answer-dialog': ({ value }, context) => planDialog(context, { accept: true, text: context.text(value) }),
  'wait-response': ({ method, path, containing }, context) =>
    awaitResponse(context, method, fillPath(path.template, context.lookup), containing && context.text(containing)),
  'wait-socket': ({ containing }, context) => awaitSocketMessage(context, context.text(containing)),
  screenshot: async (step, context) => {
    const { screen } = context.state;
    const name = context.text(step.name);
    try {
      return { picture: { name, png: await inPictureTime(screen.picture(context.surroundings.redactor.shown)) } };
    } catch (error) {
      const reason = `The screenshot could not be taken: ${messageOf(error).replace(/\.$/, '')}.`;
      throw new BlockedError('evidence', reason, { place: context.place });
    }
  },
};

async function planDialog({ state }: StepContext, next: Dialogs['next']): Promise<StepOutcome> {
  (await state.browser()).dialogs.next = next;
  return {};
}

export function typingOf(context: StepContext, value: Text): Typing {
  const text = context.text(value);
  return { text, isSecret: context.surroundings.redactor.text(text) !== text };
}

export function actOn(context: StepContext, target: Target, use: Use, gesture: Gesture): Promise<StepOutcome> {
  const { state, lookup, timeoutMs } = context;
  return actOnPage(context, async (browser) => {
    // Once the target is there, a page that scripts draw has been drawn.
    const onFound = async () => {
      if (gesture.kind !== 'fill') await state.listener.pageMayGo?.(browser);
      await state.listener.targetFound?.(state.page, target, use);
    };
    const { description, keysRefused, leftAlone } = await browser.act(
      describeLocator(target, use, lookup),
      gesture,
      timeoutMs,
      onFound,
    );
    if (leftAlone) return { actual: `${description} is ${leftAlone}, so it was not clicked` };
    if (!keysRefused) return { actual: description };
    const failure = new ActionError(
      'keys-refused',
      `${description} took none of the keys, and no step reads its value`,
    );
    return { actual: `${description} took none of the keys`, signal: { subject: 'value', failure } };
  });
}
