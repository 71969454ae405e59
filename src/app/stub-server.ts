/** Stands in for an outside service that the app calls, such as a payment provider. */

import { once } from 'node:events';
import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Header } from '../core/observation.ts';
import { sleep } from '../core/system/waiting.ts';
import { stubHeader } from '../runtime/stubs.ts';
import type { StubbedService } from '../runtime/surroundings.ts';

const mostRequests = 10_000;

export class StubServer implements StubbedService {
  readonly requests: StubbedService['requests'] = [];
  replyTo: StubbedService['replyTo'];
  readonly #name: string;
  readonly #server: Server;

  private constructor(name: string) {
    this.#name = name;
    this.#server = process
      .getBuiltinModule('node:http')
      .createServer((request, response) => this.#answer(request, response).catch(() => response.destroy()));
  }

  static async start(name: string, port: number): Promise<StubServer> {
    const stub = new StubServer(name);
    await once(stub.#server.listen(port, '127.0.0.1'), 'listening');
    return stub;
  }

  stop(): void {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  async #answer(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const { method = 'GET', url: path = '/', socket } = incoming;
    const headers = Object.entries(incoming.headers).map(([name, value]): Header => [name, String(value)]);
    const request = { method, url: `http://127.0.0.1:${socket.localPort}${path}`, body: await text(incoming) };
    const reply = this.replyTo?.(request);
    if (this.requests.length < mostRequests)
      this.requests.push({ ...request, headers, wasAnswered: reply !== undefined });
    if (reply?.delayMs) await sleep(reply.delayMs);
    const {
      status,
      headers: sent,
      body,
    } = reply?.response ?? {
      status: 501,
      headers: [stubHeader],
      body: `proofgate has no stub for "${this.#name}" ${method} ${path}\n`,
    };
    outgoing.writeHead(status, sent.flat()).end(body);
  }
}
