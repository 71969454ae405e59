/** Turns the words of an HTTP step into a request, and sends it as the current actor. */
import { ActionError, BlockedError } from '../core/errors.ts';
import {
  type Header,
  type HttpObservation,
  type HttpRequest,
  headerValue,
  type RequestBody,
} from '../core/observation.ts';
import { pathOf } from '../core/page.ts';
import { cookieHeader, cookiesFrom } from '../probes/cookies.ts';
import { type Answer, type SendOptions, send, toWire } from '../probes/http.ts';
import { agentThrough } from '../probes/proxy/agent.ts';
import type { Clause, Request, Text } from '../steps/step.ts';
import { fillForm, fillJson, fillPath } from '../steps/template.ts';
import type { StepContext } from './step-context.ts';

export const maxRedirects = 10;

/** A path under the app's URL, or an address on an allowed origin. */
export function resolveAddress(context: StepContext, path: Text): string {
  const { environment } = context.attempt;
  const written = fillPath(path.template, context.lookup);
  const isAbsolute = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(written.trim());
  // A link from an app that lives under a folder has that folder in it already.
  const hasFolder = written.startsWith(`${URL.parse(environment.url)?.pathname}/`);
  const url =
    isAbsolute || hasFolder
      ? URL.parse(written, environment.url || undefined)
      : URL.parse(`${environment.url}/${written.replace(/^\//, '')}`);
  if (!url && !environment.url)
    throw new BlockedError('config', 'There is no app. Set "app.start" or "app.url" in the config, or pass --url.', {
      place: context.place,
    });
  if (!url) throw new ActionError('bad-value', `"${written}" is not an address`);
  context.attempt.run.redactor.learnUrl(url.href);
  if (environment.isAllowed(url.href)) return url.href;
  const problem = otherOrigin(url.href);
  // An address that the spec spells out is the spec's mistake. One that came from the app is the app's.
  throw path.template.startsWith('${')
    ? new ActionError('other-origin', problem)
    : new BlockedError('step-mistake', `${problem}.`, { place: context.place });
}

export function otherOrigin(address: string): string {
  const { origin, protocol } = new URL(address);
  return `${origin === 'null' ? protocol : origin} is not the app's origin, so it was refused. Use a path, or add it to "origins" in the config`;
}

export function parseHeader(line: string): Header {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:([^\r\n\0]*)$/.exec(line) ?? [];
  if (name === undefined || value === undefined)
    throw new ActionError('bad-value', `"${line}" is not a header: write "Name: value" on one line`);
  return [name, value.trim()];
}

/** `added` replaces any header of the same name. */
export function mergeHeaders(headers: Header[], added: Header[]): Header[] {
  return [...headers.filter(([name]) => headerValue(added, name) === undefined), ...added];
}

function buildBody(context: StepContext, clauses: Clause[], contentType = ''): { body?: RequestBody; type?: string } {
  const { lookup } = context;
  const of = (kind: Clause['kind']) => clauses.filter((clause) => clause.kind === kind).map(({ value }) => value);
  const [json] = of('json');
  const [raw] = of('body');
  if (json) return { body: { kind: 'text', text: fillJson(json.template, lookup) }, type: 'application/json' };
  if (raw) {
    const fill = /json/i.test(contentType) ? fillJson : /urlencoded/i.test(contentType) ? fillForm : undefined;
    return {
      body: { kind: 'text', text: fill ? fill(raw.template, lookup) : context.text(raw) },
      type: 'text/plain; charset=utf-8',
    };
  }
  const form = of('form')
    .map(({ template }) => fillForm(template, lookup))
    .join('&');
  const uploads = clauses.flatMap((clause) =>
    clause.kind === 'file' ? [{ field: context.text(clause.field), source: context.fixture(clause.value) }] : [],
  );
  if (uploads.length || /^multipart\/form-data$/i.test(contentType))
    return { body: { kind: 'multipart', fields: [...new URLSearchParams(form)], uploads } };
  return of('form').length ? { body: { kind: 'text', text: form }, type: 'application/x-www-form-urlencoded' } : {};
}

export function buildRequest(context: StepContext, { method, path, clauses }: Request): HttpRequest {
  const url = resolveAddress(context, path);
  const headers = clauses.flatMap(({ kind, value }) => (kind === 'header' ? [parseHeader(context.text(value))] : []));
  const login = clauses.findLast(({ kind }) => kind === 'login')?.value;
  const { body, type } = buildBody(context, clauses, headerValue(headers, 'content-type'));
  return {
    method,
    url,
    headers: mergeHeaders(type ? [['Content-Type', type]] : [], headers),
    login: login && context.text(login),
    body,
  };
}

/** Adds the actor's cookies and language and, for the app alone, `app.headers` and the actor's headers and login. */
export async function asActor({ attempt }: StepContext, request: HttpRequest): Promise<HttpRequest> {
  const { actor, environment, run } = attempt;
  const toApp = environment.isApp(request.url);
  const cookies = cookieHeader(await actor.cookies.all(), new URL(request.url));
  const ownCredentials = request.login !== undefined || headerValue(request.headers, 'authorization') !== undefined;
  const standing = (toApp ? actor.headers : []).filter(([name]) => !(ownCredentials && /^authorization$/i.test(name)));
  const locale = actor.region?.settings.locale;
  const login = request.login ?? (toApp && !ownCredentials ? actor.login : undefined);
  const implied: Header[] = [];
  if (cookies) implied.push(['Cookie', cookies]);
  if (locale) implied.push(['Accept-Language', locale]);
  const configured = environment
    .headersFor(request.url)
    .filter(([name]) => login === undefined || !/^authorization$/i.test(name));
  const headers = [configured, standing, request.headers].reduce(mergeHeaders, implied);
  run.redactor.learnHeaders(headers);
  if (login !== undefined) run.redactor.learnLogin(login);
  return { ...request, headers, login };
}

export type Exchange = { observation: HttpObservation; answer: Answer };

export async function exchange(context: StepContext, bare: HttpRequest, body?: SendOptions['body']): Promise<Exchange> {
  const { actor, environment, run } = context.attempt;
  const request = await asActor(context, bare);
  const wire = toWire(request);
  const exit = actor.region?.exit;
  const agent = exit && agentThrough(exit.dial, wire.url);
  const answer = await send(wire, { timeoutMs: context.timeoutMs, signal: run.signal, body, agent });
  const { response } = answer;
  if (response) {
    run.redactor.learnHeaders(response.headers);
    await actor.cookies.add(cookiesFrom(response.headers, new URL(request.url)));
    if (environment.isApp(request.url)) actor.answers.push({ url: request.url, headers: response.headers });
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

/** Sends a step's request and makes its answer the last response. */
export async function sendForStep(context: StepContext, first: HttpRequest, followRedirects: boolean) {
  const { attempt } = context;
  for (let request = first, hops = 0; ; hops++) {
    const sent = await exchange(context, request);
    const { observation, answer } = sent;
    const what = `${request.method} ${pathOf(request.url)}`;
    context.show(observation);
    if (!answer.response) {
      const problem = `${what} got no answer: ${answer.failure}`;
      throw answer.refused && !attempt.environment.isApp(request.url)
        ? new BlockedError('app-down', `${problem}.`, { place: context.place })
        : new ActionError('no-answer', problem);
    }
    if (answer.response.cutOff === 'broke-off')
      throw new ActionError(
        'no-answer',
        `${what} answered ${answer.response.status}, but ${answer.response.incomplete}`,
      );
    attempt.calls.push({ what, value: answer.response.timeMs });
    const next = followRedirects ? redirected(sent, request) : undefined;
    if (!next) {
      attempt.last.response = observation;
      if (attempt.last.browsing) attempt.last.browsing.pinned = true;
      noteStatus(context, what, answer.response.status);
      return { ...answer, url: request.url };
    }
    if (hops === maxRedirects)
      throw new ActionError('no-answer', `${what} was still redirecting after ${maxRedirects} redirects`);
    if (!attempt.environment.isAllowed(next.url)) throw new ActionError('other-origin', otherOrigin(next.url));
    request = next;
  }
}

export function noteStatus(context: StepContext, what: string, status: number): void {
  context.expected = 'a status below 400, or a step that reads the status';
  context.actual = `${what} answered ${status}`;
  if (status >= 400)
    context.unread = { subject: 'status', problem: `${context.actual}, and no step reads that status` };
}
