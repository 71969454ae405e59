import type { StepRecord } from '../../core/record.ts';
import { allSteps } from '../../core/record.ts';
import { maxPageHeight } from '../../runtime/page-checks.ts';
import type { Attempt } from '../attempt.ts';
import { picturePage } from './page-record.ts';
import { briefCause, inEvidenceTime } from './time-limit.ts';

const maxEmails = 10;

/** Pictures each email that a step took, and adds the pictures to that step. */
export async function recordEmails(attempt: Attempt, steps: StepRecord[]): Promise<void> {
  const { state, evidence, files, gaps } = attempt;
  const widths = evidence.viewports.filter((device) => device !== 'tablet');
  const takers = allSteps(steps).filter(({ status, exhibits }) => status === 'passed' && exhibits[0]?.kind === 'mail');
  if (widths.length === 0 || takers.length === 0 || state.device) return;
  if (takers.length > maxEmails) gaps.add(`Only the first ${maxEmails} emails are pictured.`);
  const usable = state.browsers.find(({ dead, hung }) => !dead && !hung);
  let browser = usable;
  try {
    browser ??= await inEvidenceTime(attempt, state.openBrowser());
    if (!usable) await browser.stopRecording();
    const mails = await Promise.all(state.mail.taken.slice(0, maxEmails).map((delivery) => delivery.open()));
    for (const [index, { page: email }] of mails.entries()) {
      const page = await inEvidenceTime(attempt, browser.preview({ email }, widths[0] ?? 'desktop'));
      for (const device of widths) {
        const take = async () => {
          await page.emulate(device);
          const stem = files.mail(`email-${index + 1}-${device}`);
          return picturePage(attempt, page, device, await page.reveal(maxPageHeight), stem, 'the email');
        };
        const { picture: path } = await inEvidenceTime(attempt, take());
        takers[index]?.exhibits.push({ kind: 'picture', path, caption: `The email on a ${device}` });
        takers[index]?.evidence.push(path);
      }
    }
  } catch (error) {
    gaps.add(`The emails could not be pictured: ${briefCause(error)}.`);
  } finally {
    if (!usable) await browser?.close();
  }
}
