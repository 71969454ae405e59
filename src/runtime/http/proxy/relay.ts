import { once } from 'node:events';
import net from 'node:net';
import type { Dial, Endpoint } from './tunnel.ts';

const reply = (code: number) => Buffer.from([5, code, 0, 1, 0, 0, 0, 0, 0, 0]);
const [succeeded, refused] = [reply(0), reply(5)];

/**
 * A SOCKS5 server on loopback for the browser, which cannot give a SOCKS proxy credentials, and would not tell us
 * whether the proxy or the app had failed.
 */
export class Relay {
  readonly #server: net.Server;
  readonly #clients = new Set<net.Socket>();

  private constructor(dial: Dial) {
    this.#server = net.createServer({ noDelay: true }, (client) => {
      this.#clients.add(client);
      client.on('error', () => {}).on('close', () => this.#clients.delete(client));
      serve(client, dial).catch(() => client.end(refused));
    });
  }

  static async start(dial: Dial): Promise<Relay> {
    const relay = new Relay(dial);
    await once(relay.#server.listen(0, '127.0.0.1').unref(), 'listening');
    return relay;
  }

  get url(): string {
    return `socks5://127.0.0.1:${(this.#server.address() as net.AddressInfo).port}`;
  }

  close(): void {
    this.#server.close();
    for (const client of this.#clients) client.destroy();
  }
}

async function serve(client: net.Socket, dial: Dial): Promise<void> {
  const upstream = await dial(await readTarget(client));
  if (client.destroyed) return void upstream.destroy();
  client.write(succeeded);
  client.on('close', () => upstream.destroy()).pipe(upstream);
  upstream.on('error', () => client.destroy()).pipe(client);
}

/** RFC 1928, as Chromium speaks it: each message in one write, no authentication, and every host as a name. */
async function readTarget(client: net.Socket): Promise<Endpoint> {
  await once(client, 'data');
  client.write(Buffer.from([5, 0]));
  const request: Buffer = (await once(client, 'data'))[0];
  client.pause();
  if (request.readUInt32BE() !== 0x05010003 || request.length !== request.readUInt8(4) + 7)
    throw new Error('Not a CONNECT to a name');
  return { host: request.subarray(5, -2).toString(), port: request.readUInt16BE(request.length - 2) };
}
