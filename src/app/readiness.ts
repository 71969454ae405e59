import http from 'node:http';
import https from 'node:https';
import { codeOf, messageOf } from '../core/errors.ts';
import type { Header } from '../core/observation.ts';
import { isLoopback, loopbackOptions } from '../core/system/loopback.ts';
import { sleep } from '../core/system/waiting.ts';
import { isListening } from './ports.ts';

export interface ReadinessOptions {
  url: URL;
  /** The configured path, which must answer below 400. Without one, any answer below 500 shows that the app is up. */
  path?: string;
  timeoutMs: number;
  headersFor?(address: string): Header[];
  /** We started the app, so whatever listens on its port, on either loopback family, is the app. */
  ours: boolean;
  /** Says why waiting is of no more use, such as that the process has gone. */
  hopeless(): string | undefined;
  signal: AbortSignal;
}

export type Readiness = { url: URL } | { problem: string };

export async function awaitReady({
  url,
  path,
  timeoutMs,
  headersFor,
  ours,
  hopeless,
  signal,
}: ReadinessOptions): Promise<Readiness> {
  const started = performance.now();
  const left = () => timeoutMs - (performance.now() - started);
  let base = url;
  let last = '';
  do {
    base = ours ? await whereItListens(url) : url;
    const address = path
      ? new URL(/^https?:/.test(path) ? path : base.href.replace(/\/?$/, '/') + path.replace(/^\//, ''))
      : base;
    const headers = headersFor?.(address.href) ?? [];
    const answer = await ask(address, headers, Math.min(Math.max(left(), 1000), 30_000), signal);
    signal.throwIfAborted();
    const reason = hopeless();
    if (reason) return { problem: reason };
    // A preview's own door refuses a wrong secret, and every scenario would fail for it.
    if (!ours && headers.length > 0 && (answer === 401 || answer === 403))
      return { problem: `GET ${address.href} answered ${answer}, so "app.headers" or "app.ready" may be wrong` };
    if (typeof answer === 'number' && answer < (path ? 400 : 500)) return { url: base };
    last = `GET ${address.href} ${typeof answer === 'number' ? `answered ${answer}` : answer}`;
    await sleep(Math.min(250, 20 + (performance.now() - started) / 10), signal);
  } while (left() > 0);
  return { problem: last };
}

/** A server told to listen on "localhost" may take either family. That name reaches both. */
export async function whereItListens(url: URL): Promise<URL> {
  const port = Number(url.port);
  const [asked, other] = url.hostname === '[::1]' ? ['::1', '127.0.0.1'] : [url.hostname, '::1'];
  if (!port || !isLoopback(url.hostname) || asked.endsWith('localhost')) return url;
  // The other family goes first, so that a server that takes both between the two looks is not moved.
  if (!(await isListening(other, port)) || (await isListening(asked, port))) return url;
  return Object.assign(new URL(url), { hostname: 'localhost' });
}

/** Healthy servers answer 404 to HEAD, or to a request that does not accept HTML. */
function ask(address: URL, headers: Header[], timeout: number, signal: AbortSignal): Promise<number | string> {
  return new Promise((resolve) => {
    const options = {
      headers: { accept: 'text/html,*/*', ...Object.fromEntries(headers) },
      ...loopbackOptions(address.hostname),
      agent: false,
      timeout,
      signal,
    };
    const request = (address.protocol === 'https:' ? https : http).get(address, options, (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    });
    request.once('timeout', () => request.destroy(new Error('no answer came')));
    request.on('error', (error) =>
      resolve(codeOf(error) === 'ECONNREFUSED' ? 'was refused: nothing listens there' : `failed: ${messageOf(error)}`),
    );
  });
}
