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

/** RFC 1928, as far as Chromium uses it: no authentication, CONNECT, and every host as a name. */
async function readTarget(client: net.Socket): Promise<Endpoint> {
  const read = async (length: number): Promise<Buffer> => {
    for (;;) {
      const bytes = client.read(length);
      if (bytes) return bytes;
      await once(client, 'readable');
    }
  };
  await read((await read(2)).readUInt8(1));
  client.write(Buffer.from([5, 0]));
  const head = await read(5);
  if (head.readUInt32BE() !== 0x05010003) throw new Error('Not a CONNECT to a name');
  const rest = await read(head.readUInt8(4) + 2);
  return { host: rest.subarray(0, -2).toString(), port: rest.readUInt16BE(rest.length - 2) };
}
