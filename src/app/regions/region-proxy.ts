import type net from 'node:net';
import { messageOf } from '../../core/errors.ts';
import { isLoopback } from '../../core/system/loopback.ts';
import { inTime } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { Relay } from '../../runtime/http/proxy/relay.ts';
import {
  authorityOf,
  type Endpoint,
  endpointOf,
  socketTo,
  tunnel,
  Unreached,
} from '../../runtime/http/proxy/tunnel.ts';
import type { Environment } from '../environment.ts';
import { isListening, isTaken } from '../ports.ts';

/** A region's proxy for one attempt. Every connection goes through it, and it notes those that failed by its fault. */
export class RegionProxy {
  /** The first thing that the proxy did wrong. */
  fault: string | undefined;
  readonly #proxy: URL;
  readonly #environment: Environment;
  readonly #timeoutMs: number;
  readonly #sockets = new Set<net.Socket>();
  readonly #pending = new Set<Promise<unknown>>();
  #relay: Promise<Relay> | undefined;

  constructor(proxy: URL, environment: Environment, timeoutMs: number) {
    this.#proxy = proxy;
    this.#environment = environment;
    this.#timeoutMs = timeoutMs;
  }

  readonly dial = (target: Endpoint): Promise<net.Socket> => {
    const dialling = this.#connect(target);
    const forget = () => this.#pending.delete(dialling);
    this.#pending.add(dialling);
    dialling.then(forget, forget);
    return dialling;
  };

  /** The address to give a browser as its proxy. */
  async relay(): Promise<string> {
    this.#relay ??= Relay.start(this.dial);
    return (await this.#relay).url;
  }

  /** Tries a connection to the app and waits for those under way, so that `fault` is up to date. */
  async examine(): Promise<void> {
    if (this.fault) return;
    const app = URL.parse(this.#environment.url);
    await Promise.allSettled([...this.#pending, app && this.dial(endpointOf(app)).then((socket) => socket.destroy())]);
  }

  async close(): Promise<void> {
    for (const socket of this.#sockets) socket.destroy();
    (await this.#relay?.catch(() => undefined))?.close();
  }

  async #connect(target: Endpoint): Promise<net.Socket> {
    const socket = socketTo(this.#proxy);
    this.#sockets.add(socket);
    socket.on('close', () => this.#sockets.delete(socket));
    try {
      await inTime(tunnel(socket, this.#proxy, target), this.#timeoutMs, () => {
        const within = `within ${formatDuration(this.#timeoutMs)}`;
        throw socket.connecting
          ? new Error(`cannot be reached ${within}`)
          : new Unreached(`did not connect to ${authorityOf(target)} ${within}`);
      });
      return socket;
    } catch (error) {
      socket.destroy();
      const problem = `proxy at ${authorityOf(endpointOf(this.#proxy))} ${messageOf(error)}`;
      if (!(error instanceof Unreached)) this.fault ??= problem;
      else if (await this.#answersHere(target)) this.fault ??= `${problem}, which answers from this machine`;
      throw Object.assign(error as Error, { message: `the ${problem}` });
    }
  }

  /** A proxy says the same of an app that is down and of one that it has no way to. Other hosts are not ours to try. */
  async #answersHere(target: Endpoint): Promise<boolean> {
    const addresses = ['http', 'https'].map((scheme) => `${scheme}://${authorityOf(target)}`);
    if (!addresses.some((address) => this.#environment.isAllowed(address))) return false;
    return isLoopback(target.host) ? isTaken(target.port) : isListening(target.host, target.port);
  }
}
