import type { ValueType } from '../core/claim.ts';
import type { ScenarioType } from '../core/result.ts';
import type { Traits } from './forms/traits.ts';
import { jsonPath, oneOf, text } from './literals.ts';
import { Pattern, type Slot } from './pattern.ts';
import type { Subject } from './step.ts';
import { target } from './target.ts';

/** What a subject is read from. */
export type Source =
  'response' | 'query' | 'page' | 'cookies' | 'email' | 'command' | 'download' | 'load' | 'request' | 'clock';

interface SubjectTraits {
  /** The app may have no such thing, so `exists` can fail. */
  mayBeMissing: boolean;
  onDevice: boolean;
}

export interface SubjectForm extends SubjectTraits {
  kind: Subject['kind'];
  pattern: Pattern;
  source: Source;
  type: ValueType;
  description: string;
}

const category = oneOf(['performance', 'accessibility', 'best-practices', 'best practices', 'seo']);

/** Any subject but a `number in`, which would have nothing more to give. */
const inner: Slot<Subject> = {
  read: (cursor) => (cursor.word === 'number' ? undefined : subject.read(cursor)),
  print: (value) => subject.print(value),
};

const slots = { text, jsonPath, target, category, subject: inner };

export type SubjectSlotName = keyof typeof slots;

const alwaysThere: SubjectTraits = { mayBeMissing: false, onDevice: false };
const optional: SubjectTraits = { ...alwaysThere, mayBeMissing: true };
const onScreen: SubjectTraits = { ...alwaysThere, onDevice: true };
const textOnScreen: SubjectTraits = { ...optional, onDevice: true };

type Row = [source: Source, type: ValueType, traits: SubjectTraits, pattern: string, description: string];

// biome-ignore format: one subject a line
const rows: Record<Subject['kind'], Row> = {
  status: ['response', 'number', alwaysThere, 'status', 'The status code'],
  header: ['response', 'text', optional, 'header <name:text>', 'A response header; repeated ones are joined by commas'],
  body: ['response', 'text', alwaysThere, 'body', 'The body as text'],
  json: ['response', 'json', optional, 'json <path:jsonPath>', 'What an RFC 9535 JSONPath selects'],
  'json-count': ['response', 'count', alwaysThere, 'count of json <path:jsonPath>', 'Its matches, or the items of one array'],
  'response-time': ['response', 'ms', alwaysThere, 'response time', 'From sending the request to the last byte'],
  'row-count': ['query', 'count', alwaysThere, 'row count', 'How many rows the query gives'],
  column: ['query', 'sql', optional, 'column <name:text>', 'A value of the first row. NULL does not exist'],
  url: ['page', 'url', alwaysThere, 'url', 'The address of the page. A path ignores the origin'],
  title: ['page', 'wrapped-text', alwaysThere, 'title', 'The title of the page'],
  cookie: ['cookies', 'text', optional, 'cookie <name:text>', "The value of one of the actor's cookies"],
  'cookie-expiry': ['cookies', 'text', optional, 'expiry of cookie <name:text>', 'When it expires, in UTC. A cookie that ends with the browser has none'],
  storage: ['page', 'text', optional, 'storage <name:text>', "A value in the page's local storage"],
  clipboard: ['page', 'text', optional, 'clipboard', "The text that this actor's pages last copied"],
  text: ['page', 'wrapped-text', textOnScreen, 'text of <target>', 'The text that a person can see in it'],
  value: ['page', 'text', textOnScreen, 'value of <target>', 'The value of a field or a slider, or what a combobox shows'],
  count: ['page', 'count', onScreen, 'count of <target>', 'How many elements match'],
  height: ['page', 'px', onScreen, 'height of <target>', 'The height of its box'],
  width: ['page', 'px', onScreen, 'width of <target>', 'The width of its box'],
  attribute: ['page', 'text', optional, 'attribute <name:text> of <target>', 'An attribute as written'],
  style: ['page', 'text', alwaysThere, 'style <name:text> of <target>', 'A computed style'],
  'load-time': ['page', 'ms', alwaysThere, 'load time', 'From the start of the navigation to the end of the load event'],
  TTFB: ['page', 'ms', alwaysThere, 'TTFB', 'Time to first byte'],
  FCP: ['page', 'ms', alwaysThere, 'FCP', 'First contentful paint'],
  LCP: ['page', 'ms', alwaysThere, 'LCP', 'Largest contentful paint'],
  CLS: ['page', 'number', alwaysThere, 'CLS', 'Cumulative layout shift'],
  INP: ['page', 'ms', alwaysThere, 'INP', 'Interaction to next paint, of the page and its frames from the same origin; missing until the page has been used'],
  lighthouse: ['page', 'number', alwaysThere, 'lighthouse <category>', 'A score from 0 to 100, the median of its runs'],
  'email-subject': ['email', 'wrapped-text', alwaysThere, 'email subject', 'The subject'],
  'email-sender': ['email', 'text', alwaysThere, 'email sender', 'The address in From'],
  'email-text': ['email', 'wrapped-text', alwaysThere, 'email text', 'The text part, or the text of the HTML part'],
  'email-attachments': ['email', 'json', alwaysThere, 'email attachments', 'Their names, as a list'],
  'attachment-text': ['email', 'text', optional, 'text of attachment <name:text>', 'The text of one of them'],
  'request-body': ['request', 'text', alwaysThere, 'request body', 'The body of what the app sent to a stubbed service'],
  'request-json': ['request', 'json', optional, 'request json <path:jsonPath>', 'What a JSONPath selects in that body'],
  'request-header': ['request', 'text', optional, 'request header <name:text>', 'One of its headers'],
  'exit-code': ['command', 'number', alwaysThere, 'exit code', 'The exit code'],
  output: ['command', 'text', alwaysThere, 'output', 'Standard output and standard error together'],
  'download-name': ['download', 'text', alwaysThere, 'download name', 'The name that the file would be saved under'],
  'download-text': ['download', 'text', alwaysThere, 'download text', 'The file as text'],
  p50: ['load', 'ms', alwaysThere, 'p50', 'The median response time'],
  p95: ['load', 'ms', alwaysThere, 'p95', 'The 95th percentile of response time'],
  p99: ['load', 'ms', alwaysThere, 'p99', 'The 99th percentile of response time'],
  throughput: ['load', 'number', alwaysThere, 'throughput', 'Answers below status 400, per second'],
  'error-rate': ['load', 'share', alwaysThere, 'error rate', 'The share with no answer, or a status of 400 or more'],
  totp: ['clock', 'text', alwaysThere, 'totp of <secret:text>', 'The current six-digit code for a base32 secret'],
  'number-in': ['page', 'decimal', optional, 'number in <subject>', 'The one number in any other subject, with its sign'],
};

/** What `Expect` and `Save` can read. */
export const subjectForms = Object.entries(rows).map(
  ([kind, [source, type, traits, pattern, description]]): SubjectForm => ({
    ...traits,
    kind: kind as Subject['kind'],
    source,
    type,
    description,
    pattern: new Pattern(pattern, slots),
  }),
);

const exercised: Record<Source, ScenarioType> = {
  response: 'api',
  load: 'api',
  cookies: 'api',
  download: 'api',
  request: 'api',
  query: 'db',
  page: 'ui',
  email: 'mail',
  command: 'static',
  clock: 'static',
};

/** What a step has from the subject that it reads. */
export function traitsOfReading(read: Subject): Partial<Traits> {
  if (read.kind === 'number-in') return traitsOfReading(read.subject);
  const { source, type, onDevice } = subjectForm(read);
  const isLighthouse = read.kind === 'lighthouse';
  return {
    exercises: exercised[source],
    needs: source,
    timed: isLighthouse || type === 'ms',
    ...(isLighthouse && { allowanceMs: 900_000 }),
    onDevice: source !== 'page' || onDevice || { obstacle: `only a web page has "${read.kind.replace('-', ' ')}"` },
  };
}

export function subjectForm(read: Subject): SubjectForm {
  const form = subjectForms.find(({ kind }) => kind === read.kind);
  if (!form) throw new Error(`No subject is declared for "${read.kind}"`);
  return read.kind === 'number-in' ? { ...form, source: subjectForm(read.subject).source } : form;
}

export const subject: Slot<Subject> = {
  read: (cursor) => {
    for (const { kind, pattern } of subjectForms) {
      const fields = pattern.read(cursor);
      if (fields) return { kind, ...fields } as Subject;
    }
    return undefined;
  },
  print: (value) => subjectForm(value).pattern.print(value),
};
