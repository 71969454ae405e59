import { ActionError, BlockedError, messageOf } from '../../core/errors.ts';
import { printable } from '../../core/text/wording.ts';

/** The page moved on while it was being read, so the answer is to read again. */
export function isTransient(error: unknown): boolean {
  return /context was destroyed|Cannot find (default execution )?context|Promise was collected|frame (was|has been|got) detached|navigat(ed|ing)|has been closed|not attached|__proofgate is not defined/i.test(
    messageOf(error),
  );
}

export const isDetached = (error: unknown) => messageOf(error).includes('Element is not attached to the DOM');

/** Its message is the end of a sentence about the element, such as "inert". */
export class UnusableElement extends Error {}

/** Playwright gave up because the element kept moving, and for no other reason. */
export function isRestless(error: unknown): boolean {
  const message = messageOf(error);
  return message.includes('element is not stable') && !/performing \w+ action|intercepts pointer/.test(message);
}

/** Playwright's call log, as one sentence about what stood in the way. */
export function asActionError(error: unknown, subject: string): Error {
  if (error instanceof ActionError || error instanceof BlockedError) return error;
  if (error instanceof UnusableElement) return new ActionError('unusable', `${subject} is ${error.message}`);
  const message = printable(messageOf(error));
  if (/while parsing (css )?selector|is not a valid selector/.test(message))
    return new BlockedError('step-mistake', `${subject} is not a valid selector. Correct it in the step.`);
  const cover = /- (<.*) intercepts pointer events/.exec(message)?.[1];
  if (cover) return new ActionError('covered', `${subject} is covered by ${cover}`);
  if (/waiting for scheduled navigations/.test(message))
    return new ActionError('no-answer', `${subject} was used, but the page that it leads to did not answer in time`);
  const state = [
    ...message.matchAll(/element is (not (?:enabled|editable|stable|visible)|outside of the viewport)/g),
  ].at(-1)?.[1];
  if (state) return new ActionError('unusable', `${subject} is ${state}`);
  if (/Timeout \d+ms exceeded/.test(message) || isDetached(error)) {
    const why = /detached|not attached/.test(message)
      ? 'was taken off the page or drawn again each time that it was about to be used'
      : /performing \w+ action/.test(message)
        ? 'was used, and the page did not answer in time. A script may be keeping it busy'
        : 'was found, and was gone before it could be used';
    return new ActionError('unusable', `${subject} ${why}`);
  }
  if (/Element is not an <input>, <textarea>/.test(message))
    return new ActionError('wrong-element', `${subject} is not a field. Name one, or use "Click" or "Select"`);
  const code = /Element is not an? <|Not a checkbox|cannot be filled/.test(message) ? 'wrong-element' : 'unusable';
  return new ActionError(code, `${subject}: ${message.split('\n')[0]?.replace(/^[\w.]+: (Error: )?/, '')}`);
}
