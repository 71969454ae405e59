import { ActionError, BlockedError } from '../../core/errors.ts';
import { pollInterval, sleep } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { asRead, listOf } from '../../core/text/wording.ts';
import { bareAddress } from '../../steps/cannot-fail.ts';
import type { MailStep } from '../../steps/forms/mail.ts';
import type { Text } from '../../steps/step.ts';
import { actOnPage } from '../browser/gestures/page-action.ts';
import type { Delivery } from '../mail/mail-store.ts';
import type { ScenarioState } from '../scenario-state.ts';
import type { Look } from '../settle.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers, StepOutcome } from '../step-outcome.ts';

export const mailSteps: Performers<MailStep> = {
  'wait-email': ({ address, subject }, context) =>
    waitForEmail(context, recipientOf(context, address), subject && context.text(subject)),
  'open-email': (_, context) =>
    actOnPage(context, (browser) => {
      const { mail } = context.state.last;
      if (!mail) throw new ActionError('out-of-order', 'No email has been taken. Put a "Wait for email" first');
      return browser.showEmail(mail.page, context.timeoutMs);
    }),
};

const unreadMail = ({ mail, last }: ScenarioState) => mail.unread(last.command !== undefined);

export const recipientOf = (context: StepContext, address: Text) => bareAddress(context.text(address)).toLowerCase();

async function waitForEmail(context: StepContext, address: string, subject = ''): Promise<StepOutcome> {
  const { state, surroundings, timeoutMs } = context;
  const expected = `an email to ${address}${subject && ` with "${subject}" in its subject`}`;
  const started = performance.now();
  let unread: Delivery[] = [];
  // The last look begins after the time is up, since a slow one may have missed what came meanwhile.
  for (let elapsed = 0, isLast = false; !isLast; elapsed = performance.now() - started) {
    isLast = elapsed > timeoutMs;
    unread = await unreadMail(state);
    for (const delivery of unread.filter((one) => state.mail.isUnread(one, address))) {
      const mail = await delivery.open();
      const { observation } = mail;
      if (!asRead(observation.subject).includes(asRead(subject))) continue;
      state.mail.take(delivery, address);
      state.last.mail = mail;
      return { expected, actual: `"${observation.subject}" from ${observation.from}`, exhibits: [observation] };
    }
    await sleep(Math.min(25, pollInterval(elapsed)), surroundings.signal);
  }
  checkMailWouldCome(state, unread, address);
  const turnedAway = state.mail.turnedAway();
  if (turnedAway) throw turnedAway;
  const others = await Promise.all(unread.slice(0, 20).map((delivery) => delivery.open()));
  const listed = listOf(others.map(({ observation }) => `"${observation.subject}" to ${observation.to.join(', ')}`));
  const found = listed ? `Unread: ${listed}` : 'The inbox has no unread mail';
  const code = subject && listed ? 'no-match' : 'no-mail';
  return { expected, error: new ActionError(code, `None came within ${formatDuration(timeoutMs)}. ${found}`) };
}

export async function lookForEmail({ state }: StepContext, address: string, waitedMs: number): Promise<Look> {
  const unread = await unreadMail(state);
  const deliveries = unread.filter((one) => state.mail.isUnread(one, address)).slice(0, 5);
  const mails = (await Promise.all(deliveries.map((delivery) => delivery.open()))).map((mail) => mail.observation);
  if (mails.length === 0) checkMailWouldCome(state, unread, address);
  return {
    claim: {
      kind: 'offences',
      expected: `no email to ${address}`,
      offences: mails.map(({ subject }) => `"${subject}" came`),
      examined: `none came in ${formatDuration(waitedMs)}`,
    },
    exhibits: mails.slice(0, 1),
  };
}

/** Blocks a conclusion that no mail came to an address, where the inbox might not show it. */
function checkMailWouldCome(state: ScenarioState, unread: Delivery[], address: string): void {
  // It may be that only commands can reach the inbox, while the scenario also used the app.
  const usedApp = state.calls.length > 0 || state.browsers.length > 0 || state.device?.hasStarted;
  state.surroundings.app.mail.checkConnected(state.last.command !== undefined && !usedApp);
  const diverted = unread.find(({ doubtful }) => doubtful?.includes(address));
  if (!diverted) return;
  throw new BlockedError(
    'inbox',
    `A mail is addressed to ${address} but went to ${diverted.recipients[0]}, and Mailpit does not say whether it went to both. The built-in inbox does.`,
  );
}
