import { BlockedError, messageOf, type Place } from '../../core/errors.ts';
import { send, toWire } from '../http/send.ts';
import type { Delivery, MailFeed } from './mail-store.ts';
import { MailStore } from './mail-store.ts';

const pageSize = 50;
const timeoutMs = 5000;

/** A mail in Mailpit's list. */
interface Summary {
  ID: string;
  To?: { Address: string }[] | null;
  Cc?: Summary['To'];
  Bcc?: Summary['To'];
}

const addresses = (list: Summary['To']) => (list ?? []).map(({ Address }) => Address.toLowerCase());

function readListing(page: Buffer): Summary[] {
  const { messages } = JSON.parse(page.toString()) ?? {};
  if (Array.isArray(messages) && messages.every((message) => typeof message?.ID === 'string')) return messages;
  throw new SyntaxError('No list of messages');
}

/** The mail that a Mailpit has taken since we first looked. It may be shared, so nothing in it is deleted. */
export class Mailpit implements MailFeed {
  readonly deliveries: Delivery[] = [];
  /** When the last mail was first seen, as `performance.now()`. */
  lastDeliveryAt = 0;
  readonly #address: string;
  readonly #place: Place;
  readonly #signal: AbortSignal;
  readonly #store = new MailStore();
  /** Ids and not times, since its clock is not ours. */
  #known: Set<string> | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(address: string, place: Place, signal: AbortSignal) {
    this.#address = address.replace(/\/$/, '');
    this.#place = place;
    this.#signal = signal;
  }

  /** Brings `deliveries` up to date, or throws a BlockedError. */
  refresh(): Promise<void> {
    const done = this.#queue.then(() => this.#refresh());
    this.#queue = done.catch(() => {});
    return done;
  }

  async #refresh(): Promise<void> {
    try {
      const unknown = await this.#unknown();
      this.#known ??= new Set(unknown.splice(0).map(({ ID }) => ID));
      for (const message of unknown) {
        const raw = await this.#get(`message/${encodeURIComponent(message.ID)}/raw`);
        this.deliveries.push(deliveryOf(message, raw, this.#store));
        this.#known.add(message.ID);
        this.lastDeliveryAt = performance.now();
      }
    } catch (error) {
      const problem = error instanceof SyntaxError ? 'its answer is not a list of mail' : messageOf(error);
      throw new BlockedError(
        'inbox',
        `Mailpit at ${this.#address} cannot be read: ${problem}. Start it, or correct "inbox".`,
        {
          place: this.#place,
        },
      );
    }
  }

  /** Oldest first, where Mailpit lists the newest first. */
  async #unknown(): Promise<Summary[]> {
    const found = new Map<string, Summary>();
    for (let start = 0; ; start += pageSize) {
      const page = await this.#get(`messages?start=${start}&limit=${pageSize}`);
      const unknown = readListing(page).filter(({ ID }) => !this.#known?.has(ID));
      const before = found.size;
      for (const message of unknown) found.set(message.ID, message);
      if (unknown.length < pageSize || found.size === before) return [...found.values()].reverse();
    }
  }

  async #get(path: string): Promise<Buffer> {
    const wire = toWire({ method: 'GET', url: `${this.#address}/api/v1/${path}`, headers: [] });
    const answer = await send(wire, { timeoutMs, signal: this.#signal });
    if (!answer.response) throw new Error(answer.failure);
    const { status, incomplete } = answer.response;
    if (status !== 200 || incomplete) throw new Error(incomplete ?? `it answered ${status}`);
    return answer.content;
  }
}

/**
 * Mailpit keeps no envelope. It adds the recipients that no header names to Bcc, and names the first in Received.
 * Senders put To and Cc first, so any other first recipient suggests that the mail was diverted from them.
 */
function deliveryOf({ To, Cc, Bcc }: Summary, raw: Buffer, store: MailStore): Delivery {
  const [head = ''] = raw.toString('utf8', 0, 65_536).split(/\r?\n\r?\n/, 1);
  const received = /^Received:.*(\r?\n[ \t].*)*/im.exec(head)?.[0] ?? '';
  const first = /\bfor <([^<>]+)>/.exec(received)?.[1]?.toLowerCase();
  const [named, hidden] = [[...addresses(To), ...addresses(Cc)], addresses(Bcc)];
  const isDiverted = first !== undefined && !named.includes(first);
  const recipients = [...new Set(isDiverted ? [first, ...hidden] : [...named, ...hidden])];
  return {
    recipients,
    doubtful: named.filter((address) => !recipients.includes(address)),
    open: store.keep(raw, recipients),
  };
}
