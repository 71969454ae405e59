import type { BrowserContext, Request, Response } from 'playwright-core';
import { type Header, type HttpObservation, headerValue } from '../../../core/observation.ts';
import { type ConsoleEntry, isStream, type Navigation, type NetworkEntry, routeOf } from '../../../core/page.ts';
import { inTime } from '../../../core/system/waiting.ts';
import { formatDuration } from '../../../core/text/duration.ts';
import { floodNotice, type TimingReport } from '../../../page/api.ts';
import { decodeBody } from '../../http/body.ts';
import { isEmailPage, isOwnPage } from './gate.ts';

const limits = {
  requests: 5000,
  messages: 1000,
  errors: 200,
  requestBody: 256 * 1024,
  message: 64 * 1024,
  bodies: 300,
  body: 2 * 1024 * 1024,
};
const pairs = (headers: { name: string; value: string }[]) => headers.map(({ name, value }): Header => [name, value]);

export interface AppAddresses {
  isPartOfApp(url: string): boolean;
  isLongPoll(entry: NetworkEntry): boolean;
  /** Whether the bodies of the app's pages and calls are read as they come, since the browser drops them later. */
  keepsBodies?: boolean;
}

/** Keeps what one browser's pages ask for, log and take to load. */
export class Recorder {
  readonly network: NetworkEntry[] = [];
  readonly console: ConsoleEntry[] = [];
  readonly gaps = new Set<string>();
  slowNetwork = false;
  recording = true;
  /** An address that the gate turned a tab away from. */
  refused: string | undefined;
  readonly #timings = new Map<number, Navigation>();
  readonly #open = new Map<Request, { entry: NetworkEntry; at: number }>();
  readonly #responses = new WeakMap<NetworkEntry, Response>();
  readonly #bodies = new Map<NetworkEntry, Promise<string | undefined>>();
  readonly #late = new Set<Promise<unknown>>();
  readonly #logged = { messages: 0, errors: 0 };
  readonly #app: AppAddresses;
  readonly #workerScripts: ReadonlySet<string>;
  /** The routes that the page's own requests were last answered on, and when. */
  readonly #answeredAt = new Map<string, number>();
  #activeAt = 0;
  #hasActed = false;

  constructor(context: BrowserContext, app: AppAddresses, workerScripts: ReadonlySet<string>) {
    this.#app = app;
    this.#workerScripts = workerScripts;
    context.on('request', (request) => this.#begin(request));
    context.on('response', (response) => this.#answer(response));
    context.on('requestfinished', (request) => this.#end(request));
    context.on('requestfailed', (request) => this.#end(request));
    context.on('console', (message) => {
      const text = message.text();
      const resource = text.startsWith('Failed to load resource') ? message.location().url : undefined;
      this.#log({ level: message.type(), text, page: message.page()?.url() ?? '', resource });
    });
    context.on('weberror', (thrown) => {
      const { name, message, stack } = thrown.error();
      const frames = (stack ?? '')
        .split('\n')
        .filter((line) => /^\s+at /.test(line))
        .slice(0, 5);
      this.#log({
        level: 'exception',
        text: [name ? `${name}: ${message}` : message, ...frames].join('\n'),
        page: thrown.page()?.url() ?? '',
      });
    });
  }

  get navigations(): Navigation[] {
    return [...this.#timings.values()];
  }

  time({ documentId, ...timing }: TimingReport): void {
    if (!this.recording || !timing.url.startsWith('http') || isOwnPage(timing.url)) return;
    const slowNetwork = this.#timings.get(documentId)?.slowNetwork ?? this.slowNetwork;
    this.#timings.set(documentId, { ...timing, slowNetwork });
  }

  /** A request that has outlasted our patience is a long poll, and not the app at work on the last action. */
  idleMs(patienceMs: number): number {
    this.#dropWorkerScripts();
    const now = performance.now();
    const isBusy = ({ entry, at }: { entry: NetworkEntry; at: number }) => !isStream(entry) && now - at < patienceMs;
    return [...this.#open.values()].some(isBusy) ? 0 : now - this.#activeAt;
  }

  /** What the page asks for from now on is the doing of an action. */
  noteAction(): void {
    this.#hasActed = true;
  }

  noteStubbed(request: Request): void {
    Object.assign(this.#open.get(request)?.entry ?? {}, { stubbed: true, toApp: false });
  }

  /** The requests that have yet to end, but for those that never do. */
  get awaited(): { entry: NetworkEntry; ageMs: number }[] {
    this.#dropWorkerScripts();
    const now = performance.now();
    return [...this.#open.values()].flatMap(({ entry, at }) => (isStream(entry) ? [] : { entry, ageMs: now - at }));
  }

  get hasOpenRequests(): boolean {
    return this.#open.size > 0 || this.#workerScripts.size > 0;
  }

  /** The requests of a page that has been left get no further event. */
  abandon(belongs: (request: Request) => boolean): void {
    for (const [request, { entry }] of this.#open) {
      if (entry.topLevel || !belongs(request)) continue;
      this.#end(request);
      entry.failure ??= 'net::ERR_ABORTED';
    }
  }

  /** Waits for details that the browser sends late, such as cookies. */
  async flush(): Promise<void> {
    this.#dropWorkerScripts();
    await inTime(Promise.all(this.#late), 300, () => []);
    this.#late.clear();
    for (const { entry, at } of this.#open.values()) entry.timeMs = Math.round(performance.now() - at);
  }

  /** With a body only when given time to wait for one. */
  async exchange(entry: NetworkEntry, bodyTimeoutMs?: number): Promise<HttpObservation> {
    const reading = bodyTimeoutMs === undefined ? undefined : this.#bodyOf(entry);
    const content = reading
      ? await inTime(
          reading,
          bodyTimeoutMs ?? 0,
          () => `the body did not end within ${formatDuration(bodyTimeoutMs ?? 0)}`,
        )
      : 'the body was not read';
    await this.flush();
    const { method, url, requestBody, status, responseHeaders: headers, timeMs } = entry;
    // The rest are the browser's own, and would only clutter a replay.
    const sent = entry.requestHeaders.filter(
      ([name]) => !/^(:|sec-|accept-|user-agent|connection|host|content-length|upgrade-|if-|cache-|pragma)/i.test(name),
    );
    const request = {
      method,
      url,
      headers: sent,
      body: requestBody === undefined ? undefined : ({ kind: 'text', text: requestBody } as const),
    };
    if (status === undefined) return { kind: 'http', request };
    if (typeof content === 'string') {
      const cutOff = reading ? 'timed-out' : 'not-read';
      const response = { status, headers, timeMs, body: '', bytes: 0, binary: false, incomplete: content };
      return { kind: 'http', request, response: { ...response, cutOff } };
    }
    const { text, ...decoding } = decodeBody(content, headerValue(headers, 'content-type'));
    return {
      kind: 'http',
      request,
      response: { status, headers, timeMs, body: text, bytes: content.length, ...decoding },
    };
  }

  /** The body, or why there is none. */
  async #bodyOf(entry: NetworkEntry): Promise<Buffer | string> {
    const gone = 'the browser no longer has the body';
    const response = this.#responses.get(entry);
    const content = await response?.body().catch(() => undefined);
    if (content?.length || !response?.fromServiceWorker()) return content ?? gone;
    // The browser often keeps no copy of what a service worker passed on. The worker's own request has one.
    const passedOn = this.network.slice(this.network.indexOf(entry) + 1).find((other) => {
      const isWorkers = this.#responses.get(other)?.request().serviceWorker();
      return isWorkers && other.url === entry.url && other.method === entry.method;
    });
    const saysEmpty = entry.status === 204 || headerValue(entry.responseHeaders, 'content-length') === '0';
    return passedOn ? this.#bodyOf(passedOn) : saysEmpty ? Buffer.alloc(0) : gone;
  }

  /** Undefined for one that was not kept, or is no text. */
  async keptBody(entry: NetworkEntry): Promise<string | undefined> {
    return inTime(Promise.resolve(this.#bodies.get(entry)), 2000, () => undefined);
  }

  #keepBody(entry: NetworkEntry): void {
    const isWanted = entry.toApp && /document|fetch|xhr/.test(entry.type) && this.#responses.has(entry);
    if (!this.#app.keepsBodies || !isWanted || this.#bodies.size >= limits.bodies) return;
    const reading = this.#bodyOf(entry).then((content) => {
      if (typeof content === 'string' || content.length > limits.body) return undefined;
      const { text, binary } = decodeBody(content, headerValue(entry.responseHeaders, 'content-type'));
      return binary ? undefined : text;
    });
    this.#bodies.set(entry, reading);
  }

  /** A service worker's copy of a request that a page made. */
  isPassedOn(entry: NetworkEntry): boolean {
    const isWorkers = (one: NetworkEntry) => Boolean(this.#responses.get(one)?.request().serviceWorker());
    return isWorkers(entry) && this.network.some((one) => one.url === entry.url && !isWorkers(one));
  }

  #dropWorkerScripts(): void {
    for (const [request, { entry }] of this.#open) {
      if (!this.#workerScripts.has(entry.url)) continue;
      this.#open.delete(request);
      entry.open = false;
    }
  }

  #begin(request: Request): void {
    const url = request.url();
    if (!url.startsWith('http')) return;
    const body = request.postDataBuffer();
    const decoded = body && body.length <= limits.requestBody ? decodeBody(body) : undefined;
    const entry: NetworkEntry = {
      method: request.method(),
      url,
      type: request.resourceType(),
      topLevel: isTopLevel(request),
      toApp: this.#app.isPartOfApp(url),

      startedAt: new Date().toISOString(),
      timeMs: 0,
      open: true,
      slowNetwork: this.slowNetwork,
      responseHeaders: [],
      requestHeaders: Object.entries(request.headers()),
      requestBody: decoded?.binary === false ? decoded.text : undefined,
    };
    this.#activeAt = performance.now();
    const renews = this.#activeAt - (this.#answeredAt.get(callOf(entry)) ?? -Infinity) < 250;
    if (!entry.topLevel && (!this.#hasActed || renews)) entry.ofLoad = true;
    if (this.#app.isLongPoll(entry)) entry.longPoll = true;
    this.#open.set(request, { entry, at: this.#activeAt });
    if (this.network.length < limits.requests) this.#keep(entry);
  }

  #keep(entry: NetworkEntry): void {
    // Showing an email is no request, but following a relative link in one is a request that failed.
    if (this.recording && !isEmailPage(entry.url)) this.network.push(entry);
  }

  #answer(response: Response): void {
    const request = response.request();
    const open = this.#open.get(request);
    if (!open) return;
    const { entry, at } = open;
    Object.assign(entry, {
      status: response.status(),
      responseHeaders: Object.entries(response.headers()),
      waitMs: Math.round(performance.now() - at),
    });
    if (entry.topLevel && /html/.test(headerValue(entry.responseHeaders, 'content-type') ?? '')) this.#hasActed = false;
    if (entry.ofLoad && this.#hasActed) this.#answeredAt.set(callOf(entry), performance.now());
    if (!this.recording) return;
    this.#keepPastLimit(entry, response.status() >= 500 || entry.topLevel);
    this.#responses.set(entry, response);
    const headers = Promise.all([request.headersArray(), response.headersArray()]).then(
      ([sent, received]) => Object.assign(entry, { requestHeaders: pairs(sent), responseHeaders: pairs(received) }),
      () => {},
    );
    this.#late.add(headers);
  }

  #end(request: Request): void {
    const open = this.#open.get(request);
    if (!open) return;
    const { entry, at } = open;
    this.#open.delete(request);
    this.#activeAt = performance.now();
    const { responseEnd } = request.timing();
    Object.assign(entry, {
      open: false,
      timeMs: Math.round(responseEnd > 0 ? responseEnd : this.#activeAt - at),
      failure: request.failure()?.errorText,
    });
    if (entry.topLevel && entry.failure?.includes('ERR_BLOCKED_BY_CLIENT')) this.refused = entry.url;
    if (entry.status === undefined) this.#keepPastLimit(entry, true);
    else this.#keepBody(entry);
  }

  /** The limit must not hide a failure from `Expect no failed requests`. */
  #keepPastLimit(entry: NetworkEntry, matters: boolean): void {
    if (this.network.length < limits.requests) return;
    this.gaps.add(`After ${limits.requests} requests, the network log keeps only pages and failures.`);
    if (matters && this.network.length < 2 * limits.requests && !this.network.includes(entry)) this.#keep(entry);
  }

  #log(entry: ConsoleEntry): void {
    // What our own page for an email refuses to run is not the app's error.
    if (!this.recording || isOwnPage(entry.page)) return;
    const kind = /error|exception|assert/.test(entry.level) && entry.resource === undefined ? 'errors' : 'messages';
    if (entry.text === floodNotice || ++this.#logged[kind] > limits[kind]) {
      this.gaps.add(
        `The console log keeps the first ${limits.messages} messages and ${limits.errors} errors; the page logged more.`,
      );
    } else {
      this.console.push({ ...entry, text: entry.text.slice(0, limits.message) });
    }
  }
}

/** What two requests share that ask for the same thing. */
export function callOf({ method, url, requestBody = '' }: NetworkEntry): string {
  const parameters = [...(URL.parse(url)?.searchParams.keys() ?? [])];
  // One address may take every kind of call, as with GraphQL.
  return `${method} ${routeOf(url)} ${parameters} ${requestBody.slice(0, 100).replace(/\w*\d\w*/g, '#')}`;
}

function isTopLevel(request: Request): boolean {
  try {
    return request.isNavigationRequest() && request.frame().parentFrame() === null;
  } catch {
    // The first request of a new window comes before its frame.
    return true;
  }
}
