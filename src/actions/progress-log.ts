import type { AttemptName, Progress } from '../core/progress.ts';
import { endGroup, log, startGroup } from '../github/job/workflow-log.ts';
import { progressLines } from '../report/console.ts';

/** One log group for each attempt. Groups cannot interleave, so one attempt is shown live and the others wait. */
export class ProgressLog {
  #open: string | undefined;
  #waiting: Progress[] = [];

  add(event: Progress): void {
    if (!('name' in event)) {
      log(...progressLines(event));
    } else if (this.#open !== undefined && this.#open !== titleOf(event.name)) {
      this.#waiting.push(event);
    } else if (event.type === 'attempt-end') {
      // Outside the group, so that the verdict shows while it is folded.
      this.#closeGroup(progressLines(event));
    } else {
      if (this.#open === undefined) startGroup(titleOf(event.name));
      this.#open = titleOf(event.name);
      if (event.type !== 'attempt-start') log(...progressLines(event));
    }
  }

  /** Shows what is left of attempts that never ended. */
  close(): void {
    while (this.#open !== undefined) this.#closeGroup([]);
  }

  #closeGroup(lastLines: string[]): void {
    if (this.#open !== undefined) endGroup();
    this.#open = undefined;
    log(...lastLines);
    for (const event of this.#waiting.splice(0)) this.add(event);
  }
}

function titleOf({ spec, id, title, attempt }: AttemptName): string {
  return `${id}: ${title} (${spec}${attempt > 1 ? `, attempt ${attempt}` : ''})`;
}
