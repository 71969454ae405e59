import { justAfterMs } from '../../app/app.ts';
import type { Environment } from '../../app/environment.ts';
import type { AttemptKey, AttemptRecord, Crash } from '../../core/record.ts';

/** Notes which attempts each start of the app served, and how it ended. It blames nobody. */
export class CrashLog {
  readonly crashes: Crash[] = [];
  readonly #starts = new Map<Environment, Partial<Crash> & Pick<Crash, 'during'>>();

  /** `hadItAlone` says that nothing else was using this start, and that it goes on running. */
  note(environment: Environment, key: AttemptKey, { crash }: AttemptRecord, hadItAlone: boolean): void {
    const start = this.#starts.get(environment) ?? { during: [] };
    this.#starts.set(environment, start);
    if (crash) start.during.push(key);
    else if (!environment.ending) start.after = hadItAlone ? key : undefined;
    else if (start.during.length === 0) start.after = undefined;
    this.look();
  }

  /** Call it before a start is stopped, since one that we end has an ending too. */
  look(): void {
    for (const [{ ending, log }, start] of this.#starts) {
      if (ending && !start.how) this.crashes.push(Object.assign(start, { how: ending, log: log.lines(0).slice(-10) }));
    }
  }

  /** Gives each start a moment to go down from the last thing that it was asked. */
  async settle(): Promise<void> {
    await Promise.all([...this.#starts.keys()].map(({ app }) => app.awaitEnding(justAfterMs)));
  }

  /** Takes a last look at the starts so far, which are about to be stopped. */
  forget(only?: Environment): void {
    this.look();
    if (only) this.#starts.delete(only);
    else this.#starts.clear();
  }
}
