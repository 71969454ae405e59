/** What is gathered while a scenario runs. It only looks: nothing here scrolls, resizes or changes the page. */
import { BlockedError, messageOf } from '../core/errors.ts';
import { pathOf } from '../core/page.ts';
import { inTime } from '../core/waiting.ts';
import { pageName } from '../evidence/layout.ts';
import { type Attempt, wantsPages } from './attempt.ts';
import type { StepContext } from './step-context.ts';

const limitMs = 5000;

export function tooLate(): never {
  throw new Error('the page did not answer in time');
}

export async function noteVisit(attempt: Attempt, session = attempt.actor.session): Promise<void> {
  if (attempt.run.config.mobile) return;
  if (!session || attempt.hung.has(session) || !wantsPages(attempt.gathering)) return;
  await inTime(attempt.visits.note(session), limitMs, tooLate).catch((error) => {
    attempt.cuts.add(
      `${pathOf(session.page?.url ?? '')} could not be copied for its pictures: ${messageOf(error).replace(/\.$/, '')}.`,
    );
  });
}

/** The screen as it is. Without a name, it is unasked: it may be shared with the step before, and may fail quietly. */
export async function takePicture(context: StepContext, name?: string): Promise<void> {
  const { attempt, step } = context;
  const { session } = attempt.actor;
  const { redactor, proof } = attempt.run;
  if (name === undefined && (!session?.page || attempt.hung.has(session) || !attempt.gathering.stepPictures)) return;
  const { page } = attempt;
  const take = async () => {
    const state = `${await page.stamp()} ${attempt.actedAt}`;
    if (name === undefined && attempt.picture?.state === state) return attempt.picture.observation;
    await session?.maskSecrets();
    const url = redactor.text(page.url);
    const path = attempt.files.ui(
      `${attempt.files.unique(redactor.text(name ?? `line-${step.line}-${page.isEmail ? 'email' : pageName(url)}`))}.png`,
    );
    proof.write(path, await page.screenshot());
    const observation = { kind: 'picture', path, caption: name ?? (page.isEmail ? 'The email' : pathOf(url)) } as const;
    attempt.picture = { state, observation };
    return observation;
  };
  try {
    context.show(await inTime(take(), limitMs, tooLate));
  } catch (error) {
    if (name !== undefined)
      throw new BlockedError('evidence', `The screenshot could not be taken: ${messageOf(error).replace(/\.$/, '')}.`, {
        place: context.place,
      });
    attempt.cuts.add(`There is no picture for line ${step.line}: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}
