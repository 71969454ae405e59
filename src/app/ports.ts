import { randomInt } from 'node:crypto';
import dgram from 'node:dgram';
import net from 'node:net';

export const loopbacks = ['127.0.0.1', '::1'];

/** Below the ports that a system gives to connections and to servers that ask for any, which could take one from an app. */
const offered = { from: 20_000, to: 30_000 };
/** For an app to start and bind its port. */
const claimMs = 120_000;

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

/** A port that is free on both loopback families, and that no other run on this machine is about to use. */
export async function freePort(): Promise<number> {
  for (;;) {
    const port = 2 * randomInt(offered.from / 2, offered.to / 2);
    if ((await claim(port)) && (await canListen(port)) && !(await isListening('::1', port))) return port;
  }
}

/** The port itself must stay free for the app, so runs hold the UDP port after it as their sign to each other. */
function claim(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const sign = dgram.createSocket('udp4').unref();
    sign.once('error', (error: NodeJS.ErrnoException) => sign.close(() => resolve(error.code !== 'EADDRINUSE')));
    sign.bind(port + 1, '127.0.0.1', () => {
      setTimeout(() => sign.close(), claimMs).unref();
      resolve(true);
    });
  });
}

function canListen(port: number): Promise<boolean> {
  return new Promise((resolve, reject) => {
    const server = net.createServer();
    server.once('error', (error: NodeJS.ErrnoException) =>
      error.code === 'EADDRINUSE' ? resolve(false) : reject(error),
    );
    server.listen(port, '127.0.0.1', () => server.close(() => resolve(true)));
  });
}
