// A region's settings, as options for every browser and request context of a test.
import { once } from 'node:events';
import net from 'node:net';
import { unescape as percentDecoded } from 'node:querystring';
import tls from 'node:tls';
import type { BrowserContextOptions } from '@playwright/test';
import { app, CouldNotCheck } from './app.js';

type ProxyOptions = NonNullable<BrowserContextOptions['proxy']>;

const defaultPorts: Record<string, number> = { 'http:': 80, 'https:': 443, 'socks5:': 1080 };
const portOf = ({ port, protocol }: URL) => Number(port || defaultPorts[protocol]);

/** A fixture, so that a secret that is not set fails this test and not the loading of all. */
export function proxyAt(template: string) {
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads what a fixture needs from this pattern.
  return async ({}, use: (proxy: ProxyOptions) => Promise<void>) => {
    const address = app.fillUrl(template);
    if (!URL.canParse(address)) throw new CouldNotCheck("the region's proxy is not an address");
    const url = new URL(address);
    const [username, password] = [url.username, url.password].map((part) => percentDecoded(part) || undefined);
    if (url.protocol === 'socks5:' && username)
      throw new CouldNotCheck('Playwright gives a SOCKS proxy no credentials');
    // Chromium goes straight to a loopback address unless that rule is taken away.
    await use({ server: `${url.protocol}//${url.hostname}:${portOf(url)}`, username, password, bypass: '<-loopback>' });
  };
}

/** Without this, a proxy that is down or refuses us would pass for a broken app. */
export async function checkExit(region: string, proxy: ProxyOptions | undefined): Promise<void> {
  if (!proxy) throw new CouldNotCheck(`the region "${region}" has no proxy`);
  const [server, target] = [new URL(proxy.server), new URL(app.url)];
  const [host, port] = [server.hostname.replace(/^\[|\]$/g, ''), portOf(server)];
  const socket: net.Socket =
    server.protocol === 'https:'
      ? tls.connect({ host, port, servername: net.isIP(host) ? undefined : host })
      : net.connect({ host, port });
  const signal = AbortSignal.timeout(app.timeouts.step);
  const ask = async (question: string | Buffer): Promise<Buffer> => {
    socket.write(question);
    return (await once(socket, 'data', { signal }))[0];
  };
  try {
    if (server.protocol === 'socks5:') {
      const name = Buffer.from(target.hostname.replace(/^\[|\]$/g, ''));
      const request = [5, 1, 0, 3, name.length, ...name, portOf(target) >> 8, portOf(target) & 255];
      const reply = (await ask(Buffer.from([5, 1, 0])))[1] || (await ask(Buffer.from(request)))[1];
      if (reply !== 0) throw new Error(`SOCKS reply ${reply}`);
    } else {
      const authority = `${target.hostname}:${portOf(target)}`;
      const login = Buffer.from(`${proxy.username}:${proxy.password ?? ''}`).toString('base64');
      const credentials = proxy.username ? `Proxy-Authorization: Basic ${login}\r\n` : '';
      const answer = await ask(`CONNECT ${authority} HTTP/1.1\r\nHost: ${authority}\r\n${credentials}\r\n`);
      const status = String(answer).split(' ')[1];
      if (!status?.startsWith('2')) throw new Error(`status ${Number(status)}`);
    }
  } catch (error) {
    throw new CouldNotCheck(`the proxy of the region "${region}" gave no way to the app (${error})`);
  } finally {
    socket.destroy();
  }
}
