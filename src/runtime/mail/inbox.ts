import type { Socket } from 'node:net';
import smtp, { type SMTPServer, type SMTPServerSession } from 'smtp-server';
import { BlockedError, codeOf, messageOf, type Place } from '../../core/errors.ts';
import type { Delivery } from './mail-store.ts';
import { MailStore, maxMailBytes } from './mail-store.ts';

class WatchedServer extends smtp.SMTPServer {
  readonly #sockets = new Map<string, Socket>();

  /** Whether the client of a conversation that has ended said anything. It is then forgotten. */
  hasSpoken(id: string): boolean {
    const bytes = this.#sockets.get(id)?.bytesRead ?? 0;
    this.#sockets.delete(id);
    return bytes > 0;
  }

  override connect(socket: Socket, options?: object): void {
    super.connect(socket, options);
    const connection = [...this.connections].at(-1);
    if (!connection) return;
    this.#sockets.set(connection.id, socket);
    // The library holds back its greeting for 100 ms to catch spammers, which an app would wait out for every mail.
    connection.connectionReady();
    connection.connectionReady = () => {};
  }
}

/** A conversation that ended with no mail. */
export interface Refusal {
  /** As `performance.now()`. */
  at: number;
  cause: 'no-tls' | 'certificate' | 'other';
}

/** A real SMTP server on loopback that accepts any mail and any login, and passes nothing on. */
export class Inbox {
  readonly deliveries: Delivery[] = [];
  /** When the last mail came, as `performance.now()`. */
  lastDeliveryAt = 0;
  readonly #store = new MailStore();
  readonly #servers: SMTPServer[] = [];

  /** The ids of the conversations that have delivered a mail. */
  readonly #fruitful = new Set<string>();
  #offersTls = false;
  /** The last one, unless a mail has come since: a sender may try the server before it sends. */
  refusal: Refusal | undefined;

  static async start(port: number, place: Place, offersTls: boolean): Promise<Inbox> {
    const inbox = new Inbox();
    inbox.offerTls(offersTls);
    try {
      await inbox.#listen(port, '127.0.0.1');
    } catch (error) {
      const problem = codeOf(error) === 'EADDRINUSE' ? 'is already taken' : `cannot be used (${messageOf(error)})`;
      throw new BlockedError(
        'inbox',
        `Port ${port} for the inbox ${problem}. Stop what is using it, or choose another.`,
        {
          place,
        },
      );
    }
    // An app that sends to "localhost" may try this family alone. Not every machine has it.
    await inbox.#listen(port, '::1').catch(() => {});
    return inbox;
  }

  /** STARTTLS is always obeyed. This is whether the greeting names it. */
  offerTls(offers: boolean): void {
    this.#offersTls = offers;
    for (const server of this.#servers) server.options.hideSTARTTLS = !offers;
  }

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((server) => new Promise<void>((resolve) => server.close(resolve))));
  }

  async #listen(port: number, host: string): Promise<void> {
    const server: WatchedServer = new WatchedServer({
      authOptional: true,
      allowInsecureAuth: true,
      hideSTARTTLS: !this.#offersTls,
      disableReverseLookup: true,
      closeTimeout: 50,
      logger: false,
      name: 'proofgate.test',
      onAuth: ({ username }, _, done) => done(null, { user: username ?? 'anyone' }),
      onClose: (session) => this.#noteEnd(session, server.hasSpoken(session.id)),
      onData: (stream, { envelope, id }, done) => {
        this.#fruitful.add(id);
        const chunks: Buffer[] = [];
        let bytes = 0;
        stream.on('data', (chunk: Buffer) => {
          bytes += chunk.length;
          if (bytes <= maxMailBytes) chunks.push(chunk);
        });
        stream.on('end', () => {
          // Refusing a large mail would hide that the app sent it, and might make the app fail for our limit.
          this.#deliver(
            bytes <= maxMailBytes ? Buffer.concat(chunks) : undefined,
            envelope.rcptTo.map(({ address }) => address),
          );
          done();
        });
      },
    });
    // After listening, an error is one client's: a reset connection, say.
    await new Promise<void>((resolve, reject) => server.on('error', reject).listen(port, host, resolve));
    this.#servers.push(server);
  }

  #noteEnd({ id, user, envelope, openingCommand, secure }: SMTPServerSession, spoke: boolean): void {
    const namedSender = Boolean(envelope?.mailFrom);
    // A look at the port, or a sender that only tries its login, meant to send nothing.
    if (this.#fruitful.delete(id) || !spoke || (user && !namedSender)) return;
    const at = performance.now();
    if (namedSender || !(secure || openingCommand === 'EHLO')) this.refusal = { at, cause: 'other' };
    else this.refusal = { at, cause: secure || this.#offersTls ? 'certificate' : 'no-tls' };
  }

  #deliver(raw: Buffer | undefined, recipients: string[]): void {
    this.refusal = undefined;
    this.lastDeliveryAt = performance.now();
    this.deliveries.push({
      recipients: recipients.map((address) => address.toLowerCase()),
      open: this.#store.keep(raw, recipients),
    });
  }
}
