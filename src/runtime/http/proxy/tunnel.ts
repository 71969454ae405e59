/** One connection through a proxy. Plain HTTP is tunnelled too, so that the proxy's own 502 cannot pass for the app's. */
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { unescape as percentDecoded } from 'node:querystring';
import tls from 'node:tls';
import { codeOf, messageOf } from '../../../core/errors.ts';
import { lookupBothLoopbacks } from '../../../core/system/loopback.ts';

/** `host` has no brackets. */
export interface Endpoint {
  host: string;
  port: number;
}

export type Dial = (target: Endpoint) => Promise<net.Socket>;

/** The proxy works, and says that it did not get to the target. */
export class Unreached extends Error {
  readonly code = 'ECONNREFUSED';
}

const defaultPorts: Record<string, number> = { 'http:': 80, 'https:': 443, 'socks5:': 1080 };

export function endpointOf({ hostname, port, protocol }: URL): Endpoint {
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || defaultPorts[protocol]) };
}

export function authorityOf({ host, port }: Endpoint): string {
  return `${net.isIPv6(host) ? `[${host}]` : host}:${port}`;
}

export function loginOf({ username, password }: URL): [user: string, password: string] | undefined {
  return username || password ? [percentDecoded(username), percentDecoded(password)] : undefined;
}

/** TLS has no place for an IP address as the server's name. */
export function serverName(host: string): string | undefined {
  return net.isIP(host) ? undefined : host;
}

/** Starts to connect. The socket is the caller's to destroy, which also gives up on a silent proxy. */
export function socketTo(proxy: URL): net.Socket {
  const endpoint = endpointOf(proxy);
  const options = { ...endpoint, lookup: lookupBothLoopbacks };
  const socket =
    proxy.protocol === 'https:'
      ? tls.connect({ ...options, servername: serverName(endpoint.host) })
      : net.connect(options);
  return socket.setNoDelay().on('error', () => {});
}

/** Turns a socket to the proxy into one to the target. An error's message goes after "the proxy". */
export async function tunnel(socket: net.Socket, proxy: URL, target: Endpoint): Promise<void> {
  await once(socket, proxy.protocol === 'https:' ? 'secureConnect' : 'connect').catch((error) => {
    throw new Error(`cannot be reached (${codeOf(error) ?? messageOf(error)})`);
  });
  await (proxy.protocol === 'socks5:' ? bySocks : byConnect)(socket, proxy, target);
}

async function byConnect(socket: net.Socket, proxy: URL, target: Endpoint): Promise<void> {
  const path = authorityOf(target);
  const login = loginOf(proxy)?.join(':');
  const headers = {
    host: path,
    ...(login && { 'proxy-authorization': `Basic ${Buffer.from(login).toString('base64')}` }),
  };
  const request = http.request({ method: 'CONNECT', path, headers, createConnection: () => socket }).end();
  const [{ statusCode: status }] = await once(request, 'connect').catch((error) => {
    throw new Error(`did not answer as an HTTP proxy (${messageOf(error)})`);
  });
  if (status === 407 || status === 401) throw new Error(`refused the credentials (status ${status})`);
  if (status >= 300) throw new Unreached(`did not connect to ${path} (status ${status})`);
}

async function bySocks(socket: net.Socket, proxy: URL, destination: Endpoint): Promise<void> {
  const { SocksClient } = await import('socks');
  const [userId, password] = loginOf(proxy) ?? [];
  try {
    await SocksClient.createConnection({
      command: 'connect',
      destination,
      existing_socket: socket,
      proxy: { ...endpointOf(proxy), type: 5, userId, password },
    });
  } catch (error) {
    // The library's error holds the credentials, so only its words are passed on.
    const message = messageOf(error);
    const reply = /rejected connection - (\w+)/.exec(message)?.[1];
    if (reply) throw new Unreached(`did not connect to ${authorityOf(destination)} (${reply})`);
    throw new Error(
      /authentication/i.test(message) ? 'refused the credentials' : `did not answer as a SOCKS5 proxy (${message})`,
    );
  }
}
