import net from 'node:net';

export const loopbacks = ['127.0.0.1', '::1'];

/** Ports that we gave out and that an app may not have bound yet. */
const promised = new Set<number>();

export const portOf = ({ port, protocol }: URL) => Number(port || (protocol === 'https:' ? 443 : 80));

export function isListening(host: string, port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = net.connect({ host, port, timeout: 1000 });
    const end = (listening: boolean) => () => {
      socket.destroy();
      resolve(listening);
    };
    socket.once('connect', end(true)).once('error', end(false)).once('timeout', end(false));
  });
}

export async function isTaken(port: number): Promise<boolean> {
  return (await Promise.all(loopbacks.map((host) => isListening(host, port)))).includes(true);
}

/** A port that is free on both loopback families. */
export async function freePort(): Promise<number> {
  for (;;) {
    const server = net.createServer();
    await new Promise<void>((resolve, reject) => server.once('error', reject).listen(0, '127.0.0.1', resolve));
    const { port } = server.address() as net.AddressInfo;
    await new Promise((resolve) => server.close(resolve));
    if (promised.has(port) || (await isListening('::1', port))) continue;
    if (promised.size > 1000) promised.clear();
    promised.add(port);
    return port;
  }
}
