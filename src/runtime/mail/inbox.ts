import type { Socket } from 'node:net';
import smtp, { type SMTPServer } from 'smtp-server';
import { BlockedError, codeOf, messageOf, type Place } from '../../core/errors.ts';
import type { Delivery } from './mail-store.ts';
import { MailStore, maxMailBytes } from './mail-store.ts';

/** The library holds back its greeting for 100 ms to catch spammers, which an app would wait out for every mail. */
class PromptServer extends smtp.SMTPServer {
  override connect(socket: Socket, options?: object): void {
    super.connect(socket, options);
    const connection = [...this.connections].at(-1);
    if (!connection) return;
    connection.connectionReady();
    connection.connectionReady = () => {};
  }
}

/** A real SMTP server on loopback that accepts any mail and any login, and passes nothing on. */
export class Inbox {
  readonly deliveries: Delivery[] = [];
  /** When the last mail came, as `performance.now()`. */
  lastDeliveryAt = 0;
  readonly #store = new MailStore();
  readonly #servers: SMTPServer[] = [];

  static async start(port: number, place: Place): Promise<Inbox> {
    const inbox = new Inbox();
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

  async close(): Promise<void> {
    await Promise.all(this.#servers.map((server) => new Promise<void>((resolve) => server.close(resolve))));
  }

  async #listen(port: number, host: string): Promise<void> {
    const server = new PromptServer({
      authOptional: true,
      allowInsecureAuth: true,
      disabledCommands: ['STARTTLS'],
      disableReverseLookup: true,
      closeTimeout: 50,
      logger: false,
      name: 'proofgate.test',
      onAuth: ({ username }, _, done) => done(null, { user: username ?? 'anyone' }),
      onData: (stream, { envelope }, done) => {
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

  #deliver(raw: Buffer | undefined, recipients: string[]): void {
    this.lastDeliveryAt = performance.now();
    this.deliveries.push({
      recipients: recipients.map((address) => address.toLowerCase()),
      open: this.#store.keep(raw, recipients),
    });
  }
}
