import { appReceives, configMentions, type Placeholders } from '../app/placeholders.ts';
import { BlockedError } from '../core/errors.ts';
import type { Delivery, Inbox } from '../probes/inbox.ts';
import type { Mailpit } from '../probes/mailpit.ts';
import type { RunContext } from './run-context.ts';

const elsewhere = 'Set "inbox" to the URL of a Mailpit that it sends to, or to "builtin:2525" for a fixed SMTP port';

/** Where the mail of one start of the app arrives: the built-in inbox, or a Mailpit. */
export class Mailbox {
  /** Why Mailpit could not be read at the last look. */
  fault: BlockedError | undefined;
  readonly #run: RunContext;
  readonly #placeholders: Placeholders;
  readonly #ours: boolean;
  #builtIn: Inbox | undefined;
  #mailpit: Mailpit | undefined;

  constructor(run: RunContext, placeholders: Placeholders, ours: boolean) {
    this.#run = run;
    this.#placeholders = placeholders;
    this.#ours = ours;
  }

  get lastAt(): number {
    return (this.#builtIn ?? this.#mailpit)?.lastDeliveryAt ?? 0;
  }

  /** As of the last look. */
  get deliveries(): Delivery[] {
    return (this.#builtIn ?? this.#mailpit)?.deliveries ?? [];
  }

  get #isBuiltIn(): boolean {
    return this.#run.config.inbox.startsWith('builtin');
  }

  async open(): Promise<void> {
    const { config } = this.#run;
    if (!this.#isBuiltIn || (config.inbox === 'builtin' && !configMentions(config, 'smtp.port'))) return;
    const { Inbox } = await import('../probes/inbox.ts');
    this.#builtIn = await Inbox.start(this.#placeholders.values['smtp.port'], config.locate('inbox'));
  }

  /** Asks Mailpit what has come. A fault is kept and not thrown, since it only concerns steps that read mail. */
  async look(): Promise<BlockedError | undefined> {
    if (this.#isBuiltIn) return undefined;
    try {
      const { Mailpit } = await import('../probes/mailpit.ts');
      this.#mailpit ??= new Mailpit(this.#mailpitAddress(), this.#run.config.locate('inbox'), this.#run.signal);
      await this.#mailpit.refresh();
      this.fault = undefined;
    } catch (error) {
      if (!(error instanceof BlockedError)) throw error;
      this.fault = error;
    }
    return this.fault;
  }

  /** All that has come. Blocks where mail would not come here, which would make "no email" true of any app. */
  async read(afterCommand: boolean): Promise<Delivery[]> {
    const fault = await this.look();
    if (fault) throw fault;
    this.checkConnected(afterCommand);
    return this.deliveries;
  }

  checkConnected(afterCommand: boolean): void {
    const { config } = this.#run;
    const connected = config.inbox !== 'builtin' || afterCommand || (this.#ours && appReceives(config, 'smtp.port'));
    if (!this.#isBuiltIn || (this.#builtIn && connected)) return;
    const advice = this.#ours ? 'Give it ${smtp.port} under "app.env"' : elsewhere;
    throw new BlockedError('inbox', `The app does not send its mail to the inbox. ${advice}.`, {
      place: this.#ours ? config.locate('app', 'env') : config.locate('inbox'),
    });
  }

  /** Frees the built-in inbox's port. No step can read mail there after it. */
  async close(): Promise<void> {
    await this.#builtIn?.close();
    this.#builtIn = undefined;
  }

  #mailpitAddress(): string {
    const { config, redactor } = this.#run;
    const place = config.locate('inbox');
    const unstarted = this.#placeholders.unstartedIn(config.inbox);
    if (unstarted) {
      const reason = `The inbox is at \${${unstarted}}, which an app that proofgate did not start does not use`;
      throw new BlockedError('inbox', `${reason}. ${elsewhere}.`, { place });
    }
    const address = this.#placeholders.address(config.inbox);
    redactor.learnUrl(address);
    if (/^https?:$/.test(URL.parse(address)?.protocol ?? '')) return address;
    throw new BlockedError('inbox', '"inbox" is not the URL of a Mailpit, such as http://127.0.0.1:8025.', { place });
  }
}
