import { messageOf } from '../../core/errors.ts';
import type { PictureObservation } from '../../core/observation.ts';
import { pathOf } from '../../core/page.ts';
import type { StepRecord } from '../../core/record.ts';
import { pageName } from '../../evidence/layout.ts';
import type { PerformedStep } from '../../runtime/perform.ts';
import type { ScenarioState } from '../../runtime/scenario-state.ts';
import type { Screen } from '../../runtime/screen.ts';
import { inPictureTime } from '../../runtime/screen.ts';
import type { Attempt } from '../attempt.ts';
import type { StepListener } from '../step/listener.ts';
import { showsPage } from '../step/listener.ts';

/** Pictures of the screen while a scenario runs. It only looks: nothing here scrolls, resizes or changes the page. */
export class StepPictures implements StepListener {
  readonly #attempt: Attempt;
  /** For the next step to share, if nothing has changed. */
  #last: { stamp: string; observation: PictureObservation } | undefined;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  async stepEnded(record: StepRecord, performed: PerformedStep, state: ScenarioState): Promise<void> {
    const { evidence, gaps } = this.#attempt;
    const { picture } = performed;
    const screen = state.openScreen;
    const isWanted = evidence.stepPictures && showsPage(record, performed) && !state.actor.browser?.hung;
    if (!screen || !(picture || isWanted)) return;
    try {
      const observation = picture
        ? this.#keep(picture.name, picture.name, picture.png)
        : await inPictureTime(this.#take(screen, record.line));
      record.exhibits.push(observation);
      record.evidence.push(observation.path);
    } catch (error) {
      gaps.add(`There is no picture for line ${record.line}: ${messageOf(error).replace(/\.$/, '')}.`);
    }
  }

  async #take(screen: Screen, line: number): Promise<PictureObservation> {
    const { state, run } = this.#attempt;
    const stamp = `${await screen.stamp()} ${state.actedAt}`;
    if (this.#last?.stamp === stamp) return this.#last.observation;
    const url = run.redactor.text(screen.url);
    const [name, caption] = screen.isEmail ? ['email', 'The email'] : [pageName(url), pathOf(url)];
    const observation = this.#keep(`line-${line}-${name}`, caption, await screen.picture(run.redactor.shown));
    this.#last = { stamp, observation };
    return observation;
  }

  #keep(name: string, caption: string, png: Buffer): PictureObservation {
    const { files, run } = this.#attempt;
    const path = files.ui(`${files.unique(run.redactor.text(name))}.png`);
    run.proof.write(path, png);
    return { kind: 'picture', path, caption };
  }
}
