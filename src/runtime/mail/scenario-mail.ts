import type { BlockedError } from '../../core/errors.ts';
import type { MailSource } from '../surroundings.ts';
import type { Delivery } from './mail-store.ts';

/** The mail that has come since a scenario began, and which of it the scenario has taken. */
export class ScenarioMail {
  /** The inbox could not be read when the scenario began, so its mail cannot be told from older mail. */
  readonly fault: BlockedError | undefined;
  readonly #source: MailSource;
  readonly #first: number;
  readonly #begunAt = performance.now();
  /** Each recipient has a copy of their own to take. */
  readonly #takenBy = new Map<Delivery, string[]>();

  private constructor(source: MailSource, fault: BlockedError | undefined) {
    this.#source = source;
    this.#first = source.deliveries.length;
    this.fault = fault;
  }

  static async begin(source: MailSource): Promise<ScenarioMail> {
    return new ScenarioMail(source, await source.look());
  }

  /** As of the last look. */
  get deliveries(): Delivery[] {
    return this.#source.deliveries.slice(this.#first);
  }

  /** A command can reach the inbox even where the app cannot. */
  async unread(afterCommand: boolean): Promise<Delivery[]> {
    const fault = this.fault ?? (await this.#source.look());
    if (fault) throw fault;
    this.#source.checkConnected(afterCommand);
    return this.deliveries.filter((delivery) =>
      delivery.recipients.some((address) => this.isUnread(delivery, address)),
    );
  }

  isUnread(delivery: Delivery, address: string): boolean {
    return delivery.recipients.includes(address) && !this.#takenBy.get(delivery)?.includes(address);
  }

  get taken(): Delivery[] {
    return [...this.#takenBy.keys()];
  }

  take(delivery: Delivery, address: string): void {
    this.#takenBy.set(delivery, [...(this.#takenBy.get(delivery) ?? []), address]);
  }

  /** Set if the app tried to send during this scenario, and the inbox did not take its mail. */
  turnedAway(): BlockedError | undefined {
    return this.#source.turnedAway(this.#begunAt);
  }
}
