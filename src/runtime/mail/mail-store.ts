import { BlockedError } from '../../core/errors.ts';
import { listOf } from '../../core/text/wording.ts';
import type { Mail } from './parse-mail.ts';

export interface Delivery {
  /** The envelope's, in lower case. */
  recipients: string[];
  /** Those whom its headers name, and of whom the inbox cannot say whether they got it. */
  doubtful?: string[];
  open(): Promise<Mail>;
}

/** Mail that arrives somewhere else, and has to be fetched. */
export interface MailFeed {
  readonly deliveries: Delivery[];
  /** When the last mail was first seen, as `performance.now()`. */
  readonly lastDeliveryAt: number;
  /** Brings `deliveries` up to date, or throws a BlockedError. */
  refresh(): Promise<void>;
}

export const maxMailBytes = 64 * 1024 * 1024;
const maxStoredBytes = 256 * 1024 * 1024;

interface Stored {
  raw?: Buffer;
  parsed?: Promise<Mail>;
}

/** The content of the newest mails. A mail that is not kept still counts as having come, and cannot be read. */
export class MailStore {
  /** Oldest first. */
  readonly #stored = new Set<Stored>();
  #bytes = 0;

  /** Gives the function that opens the mail. One that was too large to take has no `raw`. */
  keep(raw: Buffer | undefined, recipients: string[]): () => Promise<Mail> {
    const why = raw ? 'over 256 MiB of mail came after it' : 'it is over 64 MiB';
    const own: Stored = { raw };
    this.#add(own);
    return async () => {
      const content = own.raw;
      if (!content)
        throw new BlockedError('limit', `A mail to ${listOf(recipients)} came, and cannot be read: ${why}.`);
      own.parsed ??= import('./parse-mail.ts').then(({ parseMail }) => parseMail(content, recipients));
      return own.parsed;
    };
  }

  #add(mail: Stored): void {
    this.#stored.add(mail);
    this.#bytes += mail.raw?.length ?? 0;
    for (const oldest of this.#stored) {
      if (this.#bytes - (oldest.raw?.length ?? 0) <= maxStoredBytes) return;
      this.#bytes -= oldest.raw?.length ?? 0;
      oldest.raw = oldest.parsed = undefined;
      this.#stored.delete(oldest);
    }
  }
}
