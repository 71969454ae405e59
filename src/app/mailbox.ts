import type { AppConfig } from '../config/app-config.ts';
import { BlockedError } from '../core/errors.ts';
import type { Inbox, Refusal } from '../runtime/mail/inbox.ts';
import type { Delivery, MailFeed } from '../runtime/mail/mail-store.ts';
import type { MailSource } from '../runtime/surroundings.ts';
import type { EnvironmentOptions } from './environment.ts';
import { appReceives, needsBuiltInInbox, type Placeholders } from './placeholders.ts';

const elsewhere = 'Set "inbox" to the URL of a Mailpit that it sends to, or to "builtin:2525" for a fixed SMTP port';

const refusals: Record<Refusal['cause'], string> = {
  'no-tls': 'it hung up on a server without STARTTLS. If it needs that, set "inbox-starttls: true"',
  certificate:
    "it hung up at STARTTLS, as a sender does that checks the inbox's self-signed certificate. Turn that check off",
  other: 'it hung up first. The inbox takes plain SMTP or STARTTLS with any login, and whole addresses only',
};

/**
 * A sender that need not use TLS does so when it is offered, and then refuses our certificate. So it is offered only to
 * an app that has given up for want of it, on its later starts.
 */
const insistsOnTls = new WeakSet<AppConfig>();

/** Where the mail of one start of the app arrives: the built-in inbox, or a Mailpit. */
export class Mailbox implements MailSource {
  readonly #options: EnvironmentOptions;
  readonly #placeholders: Placeholders;
  readonly #knowsOurPort: boolean;
  #builtIn: Inbox | undefined;
  #feed: MailFeed | undefined;

  /** `knowsOurPort` says that the app was started with these placeholders. */
  constructor(options: EnvironmentOptions, placeholders: Placeholders, knowsOurPort: boolean) {
    this.#options = options;
    this.#placeholders = placeholders;
    this.#knowsOurPort = knowsOurPort;
    this.#feed = options.given?.mailFeed;
  }

  get lastAt(): number {
    return (this.#builtIn ?? this.#feed)?.lastDeliveryAt ?? 0;
  }

  /** As of the last look. */
  get deliveries(): Delivery[] {
    return (this.#builtIn ?? this.#feed)?.deliveries ?? [];
  }

  get #isBuiltIn(): boolean {
    return this.#options.config.inbox.startsWith('builtin') && !this.#options.given?.mailFeed;
  }

  async open(): Promise<void> {
    const { config } = this.#options;
    if (!this.#isBuiltIn || !needsBuiltInInbox(config)) return;
    const { Inbox } = await import('../runtime/mail/inbox.ts');
    this.#builtIn = await Inbox.start(
      this.#placeholders.values['smtp.port'],
      config.locate('inbox'),
      config['inbox-starttls'] || insistsOnTls.has(config),
    );
  }

  turnedAway(since: number): BlockedError | undefined {
    const { config } = this.#options;
    const inbox = this.#builtIn;
    const refusal = inbox?.refusal;
    if (!inbox || !refusal || refusal.at < since) return undefined;
    if (refusal.cause !== 'other' && !config['inbox-starttls']) {
      const isWanted = refusal.cause === 'no-tls';
      inbox.offerTls(isWanted);
      if (isWanted) insistsOnTls.add(config);
      else insistsOnTls.delete(config);
    }
    const reason = `The app began to send mail, and the inbox did not get it: ${refusals[refusal.cause]}.`;
    return new BlockedError('mail-refused', reason, { place: config.locate('inbox') });
  }

  /** Asks Mailpit what has come. A fault is returned and not thrown, since it only concerns steps that read mail. */
  async look(): Promise<BlockedError | undefined> {
    if (this.#isBuiltIn) return undefined;
    try {
      const { config, signal } = this.#options;
      const { Mailpit } = await import('../runtime/mail/mailpit.ts');
      this.#feed ??= new Mailpit(this.#mailpitAddress(), config.locate('inbox'), signal);
      await this.#feed.refresh();
      return undefined;
    } catch (error) {
      if (error instanceof BlockedError) return error;
      throw error;
    }
  }

  checkConnected(afterCommand: boolean): void {
    const { config } = this.#options;
    const connected =
      config.inbox !== 'builtin' || afterCommand || (this.#knowsOurPort && appReceives(config, 'smtp.port'));
    if (!this.#isBuiltIn || (this.#builtIn && connected)) return;
    const advice = this.#knowsOurPort ? 'Give it ${smtp.port} under "app.env"' : elsewhere;
    throw new BlockedError('inbox', `The app does not send its mail to the inbox. ${advice}.`, {
      place: this.#knowsOurPort ? config.locate('app', 'env') : config.locate('inbox'),
    });
  }

  /** Frees the built-in inbox's port. No step can read mail there after it. */
  async close(): Promise<void> {
    await this.#builtIn?.close();
    this.#builtIn = undefined;
  }

  #mailpitAddress(): string {
    const { config, redactor } = this.#options;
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
