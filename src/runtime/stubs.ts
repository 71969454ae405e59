/** What one scenario answers in the place of the app, or of the services that the app calls. */

import type { Place } from '../core/errors.ts';
import { type Header, headerValue } from '../core/observation.ts';

/** On each answer of a stub, so that a check of one is known to prove nothing. */
export const stubHeader: Header = ['X-Proofgate-Stub', '1'];

export const isStubAnswer = (headers: Header[]) => headerValue(headers, stubHeader[0]) !== undefined;

export interface AskedRequest {
  method: string;
  url: string;
  body: string;
}

export interface StubReply {
  delayMs: number;
  /** Absent for a stub that only delays the app's own answer. */
  response?: { status: number; headers: Header[]; body: string };
}

export interface Stub {
  /** Absent for one of the page's requests. */
  service?: string;
  /** Such as `"payments" POST /charges`. */
  name: string;
  place?: Place;
  fits(request: AskedRequest): boolean;
  reply: StubReply;
}

export class Stubs {
  readonly all: Stub[] = [];
  readonly #requested = new Set<Stub>();

  get arePageStubs(): boolean {
    return this.all.some(({ service }) => service === undefined);
  }

  get unrequested(): Stub[] {
    return this.all.filter((stub) => !this.#requested.has(stub));
  }

  /** The latest that fits answers, so a later step can change the answer. */
  replyTo(service: string | undefined, request: AskedRequest): StubReply | undefined {
    const fitting = this.all.filter((stub) => stub.service === service && stub.fits(request));
    for (const stub of fitting) this.#requested.add(stub);
    return fitting.at(-1)?.reply;
  }
}
