import type { PlainLocator, StepRecord } from '../../core/record.ts';
import { inTime } from '../../core/system/waiting.ts';
import type { Tab } from '../../runtime/browser/tab.ts';
import type { Use } from '../../steps/locator.ts';
import type { Target } from '../../steps/step.ts';
import type { StepListener } from '../step/listener.ts';

/** Notes how a rendered test could find a step's target plainly. Nothing here may change how the step ends. */
export class LocatorNotes implements StepListener {
  #found: PlainLocator | undefined;

  async note(tab: Tab, target: Target, use: Use): Promise<void> {
    const { plainLocator } = await import('../../runtime/browser/targets/plain-locator.ts');
    this.#found = await inTime(plainLocator(tab, target, use), 2000, () => undefined).catch(() => undefined);
  }

  stepEnded(record: StepRecord): void {
    if (this.#found) record.plainLocator = this.#found;
    this.#found = undefined;
  }
}
