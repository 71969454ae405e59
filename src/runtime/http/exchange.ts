/** Sends requests as the current actor. */

import { ActionError, BlockedError } from '../../core/errors.ts';
import type { Header, HttpObservation, HttpRequest, HttpResponse } from '../../core/observation.ts';
import { headerValue, isRead } from '../../core/observation.ts';
import { pathOf } from '../../core/page.ts';
import type { StepContext } from '../step-context.ts';
import type { StepOutcome } from '../step-outcome.ts';
import { statusOutcome } from '../step-outcome.ts';
import { cookieHeader, cookiesFrom } from './cookies.ts';
import { agentThrough } from './proxy/agent.ts';
import { mergeHeaders, otherOrigin } from './request.ts';
import { type HttpAnswer, type SendOptions, send, toWire } from './send.ts';

export const maxRedirects = 10;

/** Adds the actor's cookies and language and, for the app alone, `app.headers` and the actor's headers and login. */
export async function asActor({ state, surroundings }: StepContext, request: HttpRequest): Promise<HttpRequest> {
  const { actor } = state;
  const { app, redactor } = surroundings;
  const toApp = app.isApp(request.url);
  const cookies = cookieHeader(await actor.cookies.all(), new URL(request.url));
  const ownCredentials = request.login !== undefined || headerValue(request.headers, 'authorization') !== undefined;
  const standing = (toApp ? actor.headers : []).filter(([name]) => !(ownCredentials && /^authorization$/i.test(name)));
  const locale = actor.region?.locale;
  const login = request.login ?? (toApp && !ownCredentials ? actor.login : undefined);
  const implied: Header[] = [];
  if (cookies) implied.push(['Cookie', cookies]);
  if (locale) implied.push(['Accept-Language', locale]);
  const configured = app
    .headersFor(request.url)
    .filter(([name]) => login === undefined || !/^authorization$/i.test(name));
  const headers = [configured, standing, request.headers].reduce(mergeHeaders, implied);
  redactor.learnHeaders(headers);
  if (login !== undefined) redactor.learnLogin(login);
  return { ...request, headers, login };
}

export interface Exchange {
  observation: HttpObservation;
  answer: HttpAnswer;
}

export async function exchange(context: StepContext, bare: HttpRequest, body?: SendOptions['body']): Promise<Exchange> {
  const { actor } = context.state;
  const { app, redactor, signal } = context.surroundings;
  const request = await asActor(context, bare);
  if (!isRead(request)) await context.state.listener.beforeWrite?.(request);
  const wire = toWire(request);
  const proxy = actor.region?.proxy;
  const agent = proxy && agentThrough(proxy.dial, wire.url);
  const answer = await send(wire, { timeoutMs: context.timeoutMs, signal, body, agent });
  const { response } = answer;
  if (response) {
    redactor.learnHeaders(response.headers);
    await actor.cookies.add(cookiesFrom(response.headers, new URL(request.url)));
    if (app.isPartOfApp(request.url))
      actor.exchanges.push({ method: request.method, url: request.url, status: response.status });
    if (app.isApp(request.url)) actor.responses.push({ url: request.url, headers: response.headers });
  }
  return { observation: { kind: 'http', request, response }, answer };
}

/** The request that a redirect asks for, if the answer is one. */
export function redirected({ observation: { response } }: Exchange, request: HttpRequest): HttpRequest | undefined {
  const location =
    response && [301, 302, 303, 307, 308].includes(response.status)
      ? headerValue(response.headers, 'location')
      : undefined;
  const url = location === undefined ? undefined : URL.parse(location, request.url);
  if (!url || !response) return undefined;
  const sameOrigin = url.origin === new URL(request.url).origin;
  const next = { ...request, url: url.href, ...(!sameOrigin && { headers: [], login: undefined }) };
  return response.status >= 307 || request.method === 'HEAD' ? next : { ...next, method: 'GET', body: undefined };
}

interface Sent {
  outcome: StepOutcome;
  /** Absent when the step failed. */
  received?: { url: string; response: HttpResponse; content: Buffer };
}

/** Sends a step's request and makes its answer the last response. */
export async function sendForStep(context: StepContext, first: HttpRequest, followRedirects: boolean): Promise<Sent> {
  const { state, surroundings, place } = context;
  const exhibits: HttpObservation[] = [];
  const failing = (error: ActionError | BlockedError): Sent => ({ outcome: { exhibits, error } });
  for (let request = first; ; ) {
    const sent = await exchange(context, request);
    const { observation, answer } = sent;
    const what = `${request.method} ${pathOf(request.url)}`;
    exhibits.push(observation);
    if (!answer.response) {
      const problem = `${what} got no answer: ${answer.failure}`;
      const isAnothers = answer.refused && !surroundings.app.isApp(request.url);
      return failing(
        isAnothers ? new BlockedError('app-down', `${problem}.`, { place }) : new ActionError('no-answer', problem),
      );
    }
    const { status, cutOff, incomplete, timeMs } = answer.response;
    if (cutOff === 'broke-off')
      return failing(new ActionError('no-answer', `${what} answered ${status}, but ${incomplete}`));
    state.calls.push({ what, value: timeMs });
    const next = followRedirects ? redirected(sent, request) : undefined;
    if (!next) {
      state.last.response = observation;
      state.last.touchedDevice = false;
      if (state.last.browsing) state.last.browsing.pinned = true;
      return { outcome: { ...statusOutcome(what, status), exhibits }, received: { ...answer, url: request.url } };
    }
    if (exhibits.length > maxRedirects)
      return failing(new ActionError('no-answer', `${what} was still redirecting after ${maxRedirects} redirects`));
    if (!surroundings.app.isAllowed(next.url)) return failing(new ActionError('other-origin', otherOrigin(next.url)));
    request = next;
  }
}
