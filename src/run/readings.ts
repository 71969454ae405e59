/** Reads the subject of an `Expect` or a `Save`. */

import { query as select } from 'json-p3';
import type { Reading } from '../core/claim.ts';
import type { FailureCode } from '../core/codes.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import { type HttpResponse, headerValue, type Json } from '../core/observation.ts';
import type { Vital } from '../core/page.ts';
import { inPatternTime } from '../core/pattern-match.ts';
import { sleep } from '../core/waiting.ts';
import { listOf, severalMatches } from '../core/wording.ts';
import { totp } from '../probes/totp.ts';
import type { Property } from '../probes/ui-driver.ts';
import { describeLocator } from '../steps/locator.ts';
import type { ResponseSubject, Subject, Target } from '../steps/step.ts';
import { subjectForm } from '../steps/subjects.ts';
import { fillJson } from '../steps/template.ts';
import { lastPageLoad } from './browser-actions.ts';
import { observeQuery } from './service-actions.ts';
import type { StepContext } from './step-context.ts';

type Found = Omit<Reading, 'type'>;

const one = (value: Json | undefined, missing?: string, code: FailureCode = 'no-value'): Found =>
  value === undefined ? { values: [], code, note: missing } : { values: [value] };

export function needed<T>(value: T | undefined, what: string): T {
  if (value === undefined) throw new ActionError('out-of-order', `There is no ${what} to read`);
  return value;
}

export async function read(context: StepContext, subject: Subject): Promise<Reading> {
  return { type: subjectForm(subject).type, ...(await find(context, subject)) };
}

async function find(context: StepContext, subject: Subject): Promise<Found> {
  const { attempt } = context;
  const { last } = attempt;
  switch (subject.kind) {
    case 'status':
    case 'header':
    case 'body':
    case 'json':
    case 'json-count':
    case 'response-time':
      return fromResponse(context, subject);
    case 'row-count':
      return one((await lastRows(context)).rowCount);
    case 'column':
      return fromColumn(context, context.text(subject.name));
    case 'url':
      return one(attempt.page.url);
    case 'title':
      return one(await attempt.page.title());
    case 'cookie': {
      const name = context.text(subject.name);
      const value = (await attempt.actor.cookies.all()).find((cookie) => cookie.name === name)?.value;
      attempt.run.redactor.learnCookie(name, value ?? '');
      return one(value, 'there is no such cookie', 'no-match');
    }
    case 'text':
    case 'value':
    case 'count':
    case 'height':
    case 'width':
      return fromElement(context, subject.target, { kind: subject.kind });
    case 'attribute':
    case 'style':
      return fromElement(context, subject.target, { kind: subject.kind, name: context.text(subject.name) });
    case 'load-time':
    case 'TTFB':
    case 'FCP':
    case 'LCP':
    case 'CLS':
    case 'INP': {
      const vital: Vital = subject.kind === 'load-time' ? 'load time' : subject.kind;
      return one((await attempt.page.timing()).vitals[vital], `the browser has not measured ${vital} for this page`);
    }
    case 'lighthouse':
      return fromLighthouse(context, subject.category.replace(' ', '-'));
    case 'email-subject':
      return one(needed(last.mail, 'email').observation.subject);
    case 'email-sender':
      return one(needed(last.mail, 'email').observation.from);
    case 'email-text':
      return one(needed(last.mail, 'email').observation.text);
    case 'exit-code':
      return one(needed(last.command, 'command').exitCode ?? undefined, 'a signal ended the command');
    case 'output': {
      const { output, incomplete } = needed(last.command, 'command');
      return { values: [output], incomplete };
    }
    case 'download-name':
      return one(needed(last.download, 'download').name);
    case 'download-text': {
      const { text, binary, incomplete } = needed(last.download, 'download');
      return binary ? { values: [], unreadable: 'the file is binary' } : { values: [text], incomplete };
    }
    case 'p50':
    case 'p95':
    case 'p99':
    case 'throughput':
    case 'error-rate': {
      const { percentiles, requests, errors, durationMs } = needed(last.load, 'load');
      const note = `${errors} of ${requests} requests failed`;
      if (subject.kind === 'error-rate') return { values: [errors / requests], note };
      if (subject.kind === 'throughput')
        return { values: [Math.round(((requests - errors) / durationMs) * 10_000) / 10], note };
      return { ...one(percentiles?.[subject.kind]), note };
    }
    case 'totp':
      return fromClock(context, context.text(subject.secret));
  }
}

export async function lastResponse(
  context: StepContext,
  withBody: boolean,
): Promise<{ url: string; response: HttpResponse }> {
  const { last } = context.attempt;
  const source = needed(lastPageLoad(last.browsing) ?? last.response, 'response');
  const observation =
    'kind' in source
      ? source
      : await source.session.traffic.exchange(source.entry, withBody ? context.timeoutMs : undefined);
  if (!('kind' in source)) {
    context.type = 'ui';
    context.exhibits.splice(0, Infinity, observation);
    context.attempt.run.redactor.learnHeaders([
      ...observation.request.headers,
      ...(observation.response?.headers ?? []),
    ]);
  }
  return { url: observation.request.url, response: needed(observation.response, 'response') };
}

async function fromResponse(context: StepContext, subject: ResponseSubject): Promise<Found> {
  const { response } = await lastResponse(context, subject.kind !== 'status' && subject.kind !== 'header');
  const { status, headers, body, binary, incomplete, timeMs } = response;
  if (subject.kind === 'header')
    return one(headerValue(headers, context.text(subject.name)), 'there is no such header', 'no-match');
  if (subject.kind === 'status') return one(status);
  if (subject.kind === 'response-time') return { values: [timeMs], note: incomplete };
  if (binary) return { values: [], unreadable: `the body is binary (${response.bytes} bytes)` };
  if (!('path' in subject)) return { values: [body], incomplete };

  // What was not read may be what makes it no JSON.
  if (incomplete) return { values: [], unreadable: 'the body is not whole', incomplete };

  let document: Json;
  try {
    // An id beyond 2^53 would be rounded to its neighbour, so it is kept as its digits.
    const exact = (_: string, value: unknown, { source = '' } = {}) =>
      typeof value === 'number' && /^-?\d{16,}$/.test(source) && !Number.isSafeInteger(value) ? source : value;
    document = JSON.parse(body, /\d{16}/.test(body) ? exact : undefined);
  } catch {
    return { values: [], unreadable: `the body is not JSON: "${body}"` };
  }
  const path = fillJson(subject.path.template, context.lookup);
  const selected = () => select(path, document).values() as Json[];
  // A filter may hold a regular expression, and each descent or filter multiplies the work.
  const values = /\?|\.\./.test(path) ? inPatternTime(path, selected, body.length / 1000) : selected();
  if (subject.kind === 'json')
    return values.length ? { values } : one(undefined, 'nothing is at that path', 'no-match');
  // The path of an array, with no [*], matches once however many items the array has.
  const [only] = values;
  const isSingular = values.length === 1 && !/[*?:,]|\.\./.test(path);
  return one(isSingular && (only === null || Array.isArray(only)) ? (only?.length ?? 0) : values.length);
}

/** The first look after a query uses its rows, and every later one runs it again. */
async function lastRows(context: StepContext) {
  const query = needed(context.attempt.last.query, 'query');
  if (!query.fresh) {
    const observation = await observeQuery(context, query.statement);
    if (JSON.stringify(observation) !== JSON.stringify(query.observation)) context.show(observation);
    query.observation = observation;
  }
  query.fresh = false;
  return query.observation;
}

async function fromColumn(context: StepContext, name: string): Promise<Found> {
  const { columns, rows, rowCount } = await lastRows(context);
  const index = columns.includes(name)
    ? columns.indexOf(name)
    : columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
  if (index < 0) return { values: [], code: 'no-column', note: `there is no such column, only ${listOf(columns, 10)}` };
  if (rowCount > 0 && rows.length === 0)
    throw new BlockedError(
      'limit',
      'The first row is over 64 MiB. Select fewer columns, or the length of the large one.',
    );
  return one(rows[0]?.[index], 'the query gave no row');
}

async function fromElement(context: StepContext, target: Target, property: Property): Promise<Found> {
  const locator = describeLocator(target, 'read', context.lookup);
  const found = await context.attempt.page.find(locator, property);
  const names = found.map(({ description }) => description);
  const [only] = found;
  if (property.kind === 'count') return { values: [found.length], note: listOf(names, 3) || undefined };
  if (!only)
    return {
      values: [],
      code: 'no-match',
      note: `nothing ${locator.includeHidden ? '' : 'visible '}matches ${locator.description}`,
    };
  if (found.length > 1)
    return { values: [], code: 'several-matches', unreadable: severalMatches(locator.description, names) };
  if (only.coveredBy && !locator.includeHidden)
    return { values: [], code: 'covered', unreadable: `${only.description} is covered by ${only.coveredBy}` };
  return only.value === undefined
    ? { values: [], note: `${only.description} has no such ${property.kind}` }
    : {
        values: [only.value],
        note: only.description,
        displayed: only.displayed === only.value ? undefined : only.displayed,
      };
}

async function fromLighthouse(context: StepContext, category: string): Promise<Found> {
  const { attempt } = context;
  const { url } = attempt.page;
  const session = await attempt.session();
  const scores = await session.lighthouse(category, attempt.run.config.lighthouse.runs);
  const lines = scores.map((score, index) => `run ${index + 1}: ${score}`);
  context.show({ kind: 'measurements', title: `Lighthouse ${category} of ${url} on a ${session.device}`, lines });
  const median = scores.toSorted((a, b) => a - b)[Math.floor((scores.length - 1) / 2)];
  return { ...one(median), note: `the median of ${scores.join(', ')}` };
}

/** A code that is about to change would be stale by the time that it is typed. */
async function fromClock({ attempt }: StepContext, secret: string): Promise<Found> {
  const { validForMs } = totp(secret, Date.now());
  if (validForMs < 3000) await sleep(validForMs + 20, attempt.run.signal);
  return one(totp(secret, Date.now()).code);
}
