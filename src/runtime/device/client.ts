/** W3C WebDriver over plain HTTP. */

import { BlockedError, messageOf, type Place } from '../../core/errors.ts';
import { formatDuration } from '../../core/text/duration.ts';
import type { Remote } from './device.ts';

export interface Server {
  url: string;
  timeoutMs: number;
  place: Place;
}

async function send<T>(server: Server, method: string, path: string, body?: object): Promise<T> {
  const { url, timeoutMs, place } = server;
  const signal = AbortSignal.timeout(timeoutMs);
  let response: Response;
  let text: string;
  try {
    response = await fetch(url.replace(/\/$/, '') + path, {
      method,
      signal,
      redirect: 'error',
      ...(body && { body: JSON.stringify(body), headers: { 'content-type': 'application/json' } }),
    });
    text = await response.text();
  } catch (error) {
    const reason = signal.aborted
      ? `did not answer in ${formatDuration(timeoutMs)}. Raise "mobile.timeout" for a slow device`
      : 'cannot be reached. Start it with `appium`, or correct "mobile.server"';
    const log = [messageOf(error instanceof Error ? (error.cause ?? error) : error)];
    throw new BlockedError('device', `The Appium server at ${url} ${reason}.`, { place, log });
  }
  const answer = parsed(text);
  if (!answer)
    throw new BlockedError(
      'device',
      `The Appium server at ${url} answered ${response.status}, and not in WebDriver's form. Check "mobile.server".`,
      { place },
    );
  if (response.ok) return answer.value as T;
  const { error = 'unknown error', message = '' } = (answer.value ?? {}) as Record<string, string>;
  throw Object.assign(new Error(`Appium answered "${error}": ${message}`), { name: error });
}

function parsed(text: string): { value: unknown } | undefined {
  try {
    const json = JSON.parse(text);
    return 'value' in json ? json : undefined;
  } catch {
    return undefined;
  }
}

/** One session on the server. */
export class Client implements Remote {
  readonly capabilities: object;
  readonly #server: Server;
  readonly #path: string;

  private constructor(server: Server, id: string, capabilities: object) {
    this.#server = server;
    this.#path = `/session/${encodeURIComponent(id)}`;
    this.capabilities = capabilities;
  }

  static async start(server: Server, wanted: object): Promise<Client> {
    try {
      const body = { capabilities: { alwaysMatch: wanted, firstMatch: [{}] } };
      const session = await send<{ sessionId?: string; capabilities?: object }>(server, 'POST', '/session', body);
      if (!session?.sessionId) throw new Error('Its answer names no session');
      return new Client(server, session.sessionId, session.capabilities ?? {});
    } catch (error) {
      if (error instanceof BlockedError) throw error;
      const [first, ...log] = messageOf(error).split('\n');
      const reason = `The Appium server at ${server.url} refused the session. ${first}`;
      throw new BlockedError('device', reason, { place: server.place, log: log.slice(0, 10) });
    }
  }

  getPageSource = () => this.#send<string>('GET', '/source');
  takeScreenshot = () => this.#send<string>('GET', '/screenshot');
  findElements = (using: string, value: string) =>
    this.#send<Record<string, string>[]>('POST', '/elements', { using, value });
  elementClick = (id: string) => this.#send('POST', `/element/${id}/click`, {});
  elementClear = (id: string) => this.#send('POST', `/element/${id}/clear`, {});
  elementSendKeys = (id: string, text: string) => this.#send('POST', `/element/${id}/value`, { text });
  getElementText = (id: string) => this.#send<string>('GET', `/element/${id}/text`);
  performActions = (actions: object[]) => this.#send('POST', '/actions', { actions });
  executeScript = (script: string, args: object[]) => this.#send('POST', '/execute/sync', { script, args });
  back = () => this.#send('POST', '/back', {});
  deleteSession = () => this.#send('DELETE', '');

  #send<T>(method: string, path: string, body?: object): Promise<T> {
    return send<T>(this.#server, method, this.#path + path, body);
  }
}
