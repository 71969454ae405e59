/** Reads the subject of an `Expect` or a `Save`. */

import { isDeepStrictEqual } from 'node:util';
import type { Reading } from '../core/claim.ts';
import type { FailureCode } from '../core/codes.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import { asText } from '../core/json.ts';
import type { HttpResponse, Json, QueryObservation } from '../core/observation.ts';
import { headerValue } from '../core/observation.ts';
import type { NetworkEntry, Vital } from '../core/page.ts';
import { isAppCall, pathOf } from '../core/page.ts';
import { sleep } from '../core/system/waiting.ts';
import { decimalOf } from '../core/text/decimal.ts';
import { numberIn } from '../core/text/number-in-text.ts';
import { listOf, severalMatches } from '../core/text/wording.ts';
import type { Property } from '../page/api.ts';
import { describeLocator } from '../steps/locator.ts';
import type { LoadSubject, ResponseSubject, Subject, Target, Text } from '../steps/step.ts';
import { subjectForm } from '../steps/subjects.ts';
import { fillJson } from '../steps/template.ts';
import { lastPageLoad } from './browser/gestures/page-action.ts';
import { decodeBody } from './http/body.ts';
import type { ScenarioState } from './scenario-state.ts';
import type { Look } from './settle.ts';
import type { StepContext } from './step-context.ts';
import { observeQuery } from './steps/database.ts';
import { isStubAnswer } from './stubs.ts';
import { totp } from './totp.ts';

type Seen = Pick<Look, 'exhibits' | 'inBrowser' | 'ofStub'>;
type Found = Omit<Reading, 'type'> & Seen;
type Readers = {
  [Kind in Subject['kind']]: (subject: Subject & { kind: Kind }, context: StepContext) => Found | Promise<Found>;
};

const one = (value: Json | undefined, missing?: string, code: FailureCode = 'no-value'): Found =>
  value === undefined ? { values: [], code, note: missing } : { values: [value] };

export function needed<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new ActionError('out-of-order', `There is no ${what} to read`);
  return value;
}

const lastMail = ({ state }: StepContext) => needed(state.last.mail, 'email').observation;
const lastCommand = ({ state }: StepContext) => needed(state.last.command, 'command');
const lastRequest = ({ state }: StepContext) => needed(state.last.request, 'request');
const lastDownload = ({ state }: StepContext) => needed(state.last.download, 'download');

const readers: Readers = {
  status: fromResponse,
  header: fromResponse,
  body: fromResponse,
  json: fromResponse,
  'json-count': fromResponse,
  'response-time': fromResponse,
  'row-count': async (_, context) => {
    const { observation, exhibits } = await lastRows(context);
    return { ...one(observation.rowCount), exhibits };
  },
  column: async ({ name }, context) => {
    const { observation, exhibits } = await lastRows(context);
    return { ...fromColumn(observation, context.text(name)), exhibits };
  },
  url: (_, { state }) => one(state.page.url),
  title: async (_, { state }) => one(await state.page.title()),
  cookie: async (subject, context) => {
    const name = context.text(subject.name);
    const value = (await context.state.actor.cookies.all()).find((cookie) => cookie.name === name)?.value;
    context.surroundings.redactor.learnCookie(name, value ?? '');
    return one(value, 'there is no such cookie', 'no-match');
  },
  'cookie-expiry': async (subject, context) => {
    const name = context.text(subject.name);
    const { expires } = (await context.state.actor.cookies.all()).find((cookie) => cookie.name === name) ?? {};
    if (expires === undefined) return unreadable('there is no such cookie', 'no-match');
    return one(expires < 0 ? undefined : new Date(expires * 1000).toISOString(), 'it ends with the browser');
  },
  storage: async ({ name }, context) =>
    one(
      (await context.state.page.call('stored', context.text(name))) ?? undefined,
      'nothing is stored under that key',
      'no-match',
    ),
  clipboard: (_, { state }) => one(state.page && state.actor.browser?.news.copied, 'the page has copied nothing'),
  text: fromElement,
  value: fromElement,
  count: fromElement,
  height: fromElement,
  width: fromElement,
  attribute: fromElement,
  style: fromElement,
  'load-time': (_, context) => fromTiming(context, 'load time'),
  TTFB: ({ kind }, context) => fromTiming(context, kind),
  FCP: ({ kind }, context) => fromTiming(context, kind),
  LCP: ({ kind }, context) => fromTiming(context, kind),
  CLS: ({ kind }, context) => fromTiming(context, kind),
  INP: ({ kind }, context) => fromTiming(context, kind),
  lighthouse: ({ category }, context) => fromLighthouse(context, category.replace(' ', '-')),
  'email-subject': (_, context) => one(lastMail(context).subject),
  'email-sender': (_, context) => one(lastMail(context).from),
  'email-text': (_, context) => one(lastMail(context).text),
  'email-attachments': (_, { state }) => one(needed(state.last.mail, 'email').attachments.map(({ name }) => name)),
  'attachment-text': (subject, context) => {
    const { attachments } = needed(context.state.last.mail, 'email');
    const file = attachments.find(({ name }) => name === context.text(subject.name));
    if (!file)
      return one(
        undefined,
        `the mail has ${listOf(attachments.map(({ name }) => `"${name}"`)) || 'no attachment'}`,
        'no-match',
      );
    const { text, binary, undecoded } = decodeBody(file.content, file.type);
    return binary ? notText('the attachment') : { values: [text], undecoded: whyUndecoded([text], undecoded) };
  },
  'request-body': (_, context) => one(lastRequest(context).body),
  'request-json': ({ path }, context) => fromJson(lastRequest(context).body, path, false, context),
  'request-header': ({ name }, context) =>
    one(headerValue(lastRequest(context).headers, context.text(name)), 'there is no such header', 'no-match'),
  'number-in': ({ subject }, context) => fromNumberIn(subject, context),
  'exit-code': (_, context) => one(lastCommand(context).exitCode ?? undefined, 'a signal ended the command'),
  output: (_, context) => {
    const { output, incomplete } = lastCommand(context);
    return { values: [output], incomplete, undecoded: whyUndecoded([output], true) };
  },
  'download-name': (_, context) => one(lastDownload(context).name),
  'download-text': (_, context) => {
    const { text, binary, incomplete, undecoded } = lastDownload(context);
    return binary ? notText('the file') : { values: [text], incomplete, undecoded: whyUndecoded([text], undecoded) };
  },
  p50: fromLoad,
  p95: fromLoad,
  p99: fromLoad,
  throughput: fromLoad,
  'error-rate': fromLoad,
  totp: ({ secret }, context) => fromClock(context, context.text(secret)),
};

export async function read(context: StepContext, subject: Subject): Promise<{ reading: Reading } & Seen> {
  const reader = readers[subject.kind] as (subject: Subject, context: StepContext) => Found | Promise<Found>;
  const { exhibits, inBrowser, ofStub, ...found } = await reader(subject, context);
  return { reading: { type: subjectForm(subject).type, ...found }, exhibits, inBrowser, ofStub };
}

async function fromNumberIn(subject: Subject, context: StepContext): Promise<Found> {
  const { reading, ...seen } = await read(context, subject);
  const { type, displayed: _, ...found } = reading;
  const [value] = found.values;
  if (value === undefined || found.unreadable) return { ...found, ...seen };
  const text = found.values.map(asText).join(' and ');
  // A program's own number has a point, whatever the language.
  const isPlain = (typeof value === 'number' || type === 'sql') && decimalOf(text);
  const language =
    subjectForm(subject).source === 'page' && !context.state.device ? await context.state.page.call('language') : '';
  const { number, doubt } = isPlain ? { number: text, doubt: undefined } : numberIn(text, language);
  if (doubt) return { ...unreadable(doubt), incomplete: doubt, ...seen };
  const excerpt = context.surroundings.redactor.excerpt(text, 100);
  return { ...one(number, `"${excerpt}" has no number`), ...(number && { note: `in "${excerpt}"` }), ...seen };
}

const unreadable = (why: string, code: FailureCode = 'unreadable'): Found => ({ values: [], code, unreadable: why });

/** A PDF or a spreadsheet may well hold the words, so it shows neither that they are there nor that they are not. */
function notText(what: string): Found {
  const why = `${what} is binary, or in a charset that it does not name`;
  return { ...unreadable(why), incomplete: why };
}

function whyUndecoded(values: Json[], hasStrayBytes: boolean | undefined): string | undefined {
  const isAffected = hasStrayBytes && values.some((value) => asText(value).includes('\ufffd'));
  return isAffected ? 'some of its bytes are not UTF-8, and it names no charset that they fit' : undefined;
}

export async function lastResponse(
  { state: { last }, surroundings, timeoutMs }: StepContext,
  withBody: boolean,
): Promise<{ url: string; response: HttpResponse } & Seen> {
  const source = needed(lastPageLoad(last.browsing) ?? last.response, 'response');
  if ('kind' in source) return { url: source.request.url, response: needed(source.response, 'response') };
  const observation = await source.browser.traffic.exchange(source.entry, withBody ? timeoutMs : undefined);
  const { request, response } = observation;
  surroundings.redactor.learnHeaders([...request.headers, ...(response?.headers ?? [])]);
  return { url: request.url, response: needed(response, 'response'), exhibits: [observation], inBrowser: true };
}

async function fromResponse(subject: ResponseSubject, context: StepContext): Promise<Found> {
  const stale = subject.kind === 'status' ? callsSinceActivation(context.state) : undefined;
  if (stale) return statusOfCalls(stale);
  const withBody = subject.kind !== 'status' && subject.kind !== 'header';
  const { response, exhibits, inBrowser } = await lastResponse(context, withBody);
  return {
    ...(await partOfResponse(subject, response, context)),
    exhibits,
    inBrowser,
    ofStub: isStubAnswer(response.headers),
  };
}

/** Undefined unless a click or a key has come since the last response, and has loaded no page. */
export function callsSinceActivation({ last: { browsing } }: ScenarioState): NetworkEntry[] | undefined {
  if (browsing?.activatedAt === undefined || browsing.pinned || lastPageLoad(browsing)) return undefined;
  return browsing.browser.traffic.network
    .slice(browsing.activatedAt)
    .filter((entry) => isAppCall(entry) && !entry.ofLoad && !entry.longPoll);
}

/** The status of the page before says nothing about the action. That of its calls does, if they agree. */
function statusOfCalls(calls: NetworkEntry[]): Found {
  const [first] = calls;
  if (first?.status !== undefined && calls.every(({ status }) => status === first.status))
    return { values: [first.status], note: `${first.method} ${pathOf(first.url)}`, inBrowser: true };
  const made = calls.length > 0 ? 'its requests have no one status' : 'called nothing';
  const why = `the last action loaded no page, and ${made}. Say which you mean with "Wait for response"`;
  return { ...unreadable(why), incomplete: why, inBrowser: true };
}

async function partOfResponse(subject: ResponseSubject, response: HttpResponse, context: StepContext): Promise<Found> {
  const { status, headers, body, binary, incomplete, undecoded, timeMs } = response;
  if (subject.kind === 'header')
    return one(headerValue(headers, context.text(subject.name)), 'there is no such header', 'no-match');
  if (subject.kind === 'status') return one(status);
  if (subject.kind === 'response-time') return { values: [timeMs], note: incomplete };
  if (!('path' in subject))
    return binary ? notText('the body') : { values: [body], incomplete, undecoded: whyUndecoded([body], undecoded) };
  if (binary) return unreadable(`the body is binary (${response.bytes} bytes)`);
  // What was not read may be what makes it no JSON.
  if (incomplete) return { ...unreadable('the body is not whole'), incomplete };
  return fromJson(body, subject.path, subject.kind === 'json-count', context, undecoded);
}

async function fromJson(
  body: string,
  written: Text,
  isCounted: boolean,
  context: StepContext,
  undecoded?: true,
): Promise<Found> {
  const { selectJson, countJson } = await import('./json.ts');
  const path = fillJson(written.template, context.lookup);
  const values = selectJson(body, path);
  if (!values) return unreadable(`the body is not JSON: "${body}"`);
  if (isCounted) return one(countJson(values, path));
  return values.length
    ? { values, undecoded: whyUndecoded(values, undecoded) }
    : one(undefined, 'nothing is at that path', 'no-match');
}

/** The first look after a query uses its rows, and every later one runs it again. */
async function lastRows(context: StepContext): Promise<{ observation: QueryObservation } & Seen> {
  const query = needed(context.state.last.query, 'query');
  const before = query.observation;
  if (!query.fresh) query.observation = await observeQuery(context, query.statement);
  query.fresh = false;
  const { observation } = query;
  return { observation, exhibits: isDeepStrictEqual(observation, before) ? [] : [observation] };
}

function fromColumn({ columns, rows, rowCount }: QueryObservation, name: string): Found {
  const index = columns.includes(name)
    ? columns.indexOf(name)
    : columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
  if (index < 0) return one(undefined, `there is no such column, only ${listOf(columns, 10)}`, 'no-column');
  if (rowCount > 0 && rows.length === 0)
    throw new BlockedError(
      'limit',
      'The first row is over 64 MiB. Select fewer columns, or the length of the large one.',
    );
  const [row] = rows;
  if (row && columns.some((column, at) => column === columns[index] && !isDeepStrictEqual(row[at], row[index])))
    throw new BlockedError('step-mistake', `The query has two columns named "${name}". Name one of them with "as".`);
  return one(row?.[index], 'the query gave no row');
}

async function fromElement(subject: Extract<Subject, { target: Target }>, context: StepContext): Promise<Found> {
  const property: Property =
    'name' in subject ? { kind: subject.kind, name: context.text(subject.name) } : { kind: subject.kind };
  const locator = describeLocator(subject.target, 'read', context.lookup);
  const found = await context.state.screen.find(locator, property);
  const names = found.map(({ description }) => description);
  const [only] = found;
  if (property.kind === 'count') return { values: [found.length], note: listOf(names, 3) || undefined };
  if (!only)
    return one(
      undefined,
      `nothing ${locator.includeHidden ? '' : 'visible '}matches ${locator.description}`,
      'no-match',
    );
  if (found.length > 1) return unreadable(severalMatches(locator.description, names), 'several-matches');
  const { description, value, displayed, coveredBy } = only;
  if (coveredBy && !locator.includeHidden) return unreadable(`${description} is covered by ${coveredBy}`, 'covered');
  if (value === undefined) return one(undefined, `${description} has no such ${property.kind}`);
  return { values: [value], note: description, displayed: displayed === value ? undefined : displayed };
}

async function fromTiming({ state }: StepContext, vital: Vital): Promise<Found> {
  return one((await state.page.timing()).vitals[vital], `the browser has not measured ${vital} for this page`);
}

async function fromLighthouse({ state, surroundings }: StepContext, category: string): Promise<Found> {
  const { url } = state.page;
  const browser = await state.browser();
  const scores = await browser.lighthouse(category, surroundings.lighthouseRuns);
  const title = `Lighthouse ${category} of ${url} on a ${browser.device}`;
  const lines = scores.map((score, index) => `run ${index + 1}: ${score}`);
  const median = scores.toSorted((a, b) => a - b)[Math.floor((scores.length - 1) / 2)];
  return {
    ...one(median),
    note: `the median of ${scores.join(', ')}`,
    exhibits: [{ kind: 'measurements', title, lines }],
  };
}

function fromLoad({ kind }: LoadSubject, { state }: StepContext): Found {
  const { percentiles, requests, errors, durationMs } = needed(state.last.load, 'load');
  const note = `${errors} of ${requests} requests failed`;
  if (kind === 'error-rate') return { values: [errors / requests], note };
  if (kind === 'throughput') return { values: [Math.round(((requests - errors) / durationMs) * 10_000) / 10], note };
  return { ...one(percentiles?.[kind]), note };
}

/** A code that is about to change would be stale by the time that it is typed. */
async function fromClock({ surroundings }: StepContext, secret: string): Promise<Found> {
  const { validForMs } = totp(secret, Date.now());
  if (validForMs < 3000) await sleep(validForMs + 20, surroundings.signal);
  return one(totp(secret, Date.now()).code);
}
