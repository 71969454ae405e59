import type { OffencesClaim } from '../../core/claim.ts';
import { BlockedError } from '../../core/errors.ts';
import type { HttpRequest, LinkTrace, Observation } from '../../core/observation.ts';
import { count } from '../../core/text/wording.ts';
import type { Look } from '../settle.ts';
import type { StepContext } from '../step-context.ts';
import { exchange, maxRedirects, redirected } from './exchange.ts';
import { agentThrough } from './proxy/agent.ts';
import { send, toWire } from './send.ts';

const maxLinks = 500;
const atOnce = 4;
export const mentionsSigningOut = /(?<![a-z])(log|sign)[\s_-]?(out|off)(?![a-z])/i;
/** The words are the whole of a part of the address. */
const signsOut = /[/?&=](log|sign)[_-]?(out|off)(\.\w+)?\/?($|[?&=])/i;

export interface Link {
  url: string;
  /** The words of a link on a page. */
  text?: string;
}

/** A link that only mentions signing out is tried with no session first. One that is broken then signs nobody out. */
async function maySignOut(
  { surroundings, timeoutMs, state }: StepContext,
  address: URL,
  text: string,
): Promise<boolean> {
  const { app, signal } = surroundings;
  const path = address.pathname + address.search;
  if (!mentionsSigningOut.test(`${path} ${text}`) || !app.isAllowed(address.href)) return false;
  if (signsOut.test(path)) return true;
  const wire = toWire({ method: 'GET', url: address.href, headers: app.headersFor(address.href) });
  const proxy = state.actor.region?.proxy;
  const agent = proxy && agentThrough(proxy.dial, address);
  const status = (await send(wire, { timeoutMs, signal, agent, body: 'skip' })).response?.status ?? 0;
  return status !== 404 && status !== 410 && status < 500;
}

async function trace(context: StepContext, { url, text }: Link): Promise<LinkTrace> {
  const { app } = context.surroundings;
  const address = URL.parse(url);
  const result: LinkTrace = { url, hops: [] };
  if (!address) return { ...result, error: 'it is not a whole address, so it leads nowhere' };
  if (!address.protocol.startsWith('http')) return { ...result, unfetched: 'it is not a web address' };
  if (text !== undefined && (await maySignOut(context, address, text))) return { ...result, unfetched: 'it signs out' };
  let request: HttpRequest | undefined = { method: 'GET', url: address.href, headers: [['Accept', 'text/html,*/*']] };
  while (request) {
    if (!app.isAllowed(request.url))
      return { ...result, unfetched: `${new URL(request.url).origin} is another origin` };
    if (result.hops.length > maxRedirects) return { ...result, error: 'it never stops redirecting' };
    const sent = await exchange(context, request, 'skip');
    if (!sent.answer.response) return { ...result, error: `no answer: ${sent.answer.failure}` };
    result.hops.push({ url: request.url, status: sent.answer.response.status });
    request = redirected(sent, request);
  }
  return result;
}

/** Follows each link as the current actor. */
export async function checkLinks(context: StepContext, links: Link[], needsOne: boolean): Promise<Look> {
  const byAddress = Map.groupBy(links, ({ url }) => url.replace(/#.*/, ''));
  const distinct = [...byAddress].map(([url, same]) => ({
    url,
    text: same[0]?.text === undefined ? undefined : same.map(({ text }) => text).join(' '),
  }));
  if (distinct.filter(({ url }) => context.surroundings.app.isAllowed(url)).length > maxLinks) {
    throw new BlockedError('limit', `There are over ${maxLinks} links, which is more than one step checks.`, {
      place: context.place,
    });
  }
  const traces: LinkTrace[] = [];
  const queue = distinct.entries();
  const worker = async () => {
    for (const [index, link] of queue) traces[index] = await trace(context, link);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  const exhibits: Observation[] = [{ kind: 'links', traces }];

  const offences = traces.flatMap(({ url, hops, error }) => {
    const status = hops.at(-1)?.status ?? 0;
    return error ? [`${url}: ${error}`] : status >= 400 ? [`${url} ends in status ${status}`] : [];
  });
  const fetched = traces.filter(({ hops }) => hops.length > 0).length;
  const examined = `${count(fetched, 'link')} followed, ${traces.length - fetched} listed and not fetched`;
  const claim: OffencesClaim = { kind: 'offences', expected: 'every link ends below status 400', offences, examined };
  if (!needsOne || fetched > 0 || offences.length > 0) return { claim, exhibits };
  return { claim: { ...claim, offences: [`There is no link to follow (${examined})`], foundNothing: true }, exhibits };
}
