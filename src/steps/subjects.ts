import type { ValueType } from '../core/claim.ts';
import { jsonPath, oneOf, text } from './literals.ts';
import { Pattern, type Slot } from './pattern.ts';
import type { Subject } from './step.ts';
import { target } from './target.ts';

/** What a subject is read from. */
export type Source = 'response' | 'query' | 'page' | 'cookies' | 'email' | 'command' | 'download' | 'load' | 'clock';

export interface SubjectForm {
  kind: Subject['kind'];
  pattern: Pattern;
  source: Source;
  type: ValueType;
  description: string;
}

const category = oneOf(['performance', 'accessibility', 'best-practices', 'best practices', 'seo']);

function declare(kind: Subject['kind'], source: Source, type: ValueType, pattern: string, description: string) {
  return { kind, source, type, description, pattern: new Pattern(pattern, { text, jsonPath, target, category }) };
}

/** What `Expect` and `Save` can read. */
export const subjectForms: SubjectForm[] = [
  declare('status', 'response', 'number', 'status', 'The status code'),
  declare('header', 'response', 'text', 'header <name:text>', 'A response header; repeated ones are joined by commas'),
  declare('body', 'response', 'text', 'body', 'The body as text'),
  declare('json', 'response', 'json', 'json <path:jsonPath>', 'What an RFC 9535 JSONPath selects'),
  declare('json-count', 'response', 'count', 'count of json <path:jsonPath>', 'Its matches, or the items of one array'),
  declare('response-time', 'response', 'ms', 'response time', 'From sending the request to the last byte'),
  declare('row-count', 'query', 'count', 'row count', 'How many rows the query gives'),
  declare('column', 'query', 'sql', 'column <name:text>', 'A value of the first row. NULL does not exist'),
  declare('url', 'page', 'url', 'url', 'The address of the page. A path ignores the origin'),
  declare('title', 'page', 'wrapped-text', 'title', 'The title of the page'),
  declare('cookie', 'cookies', 'text', 'cookie <name:text>', "The value of one of the actor's cookies"),
  declare('text', 'page', 'wrapped-text', 'text of <target>', 'The text that a person can see in it'),
  declare('value', 'page', 'text', 'value of <target>', 'The value of a field'),
  declare('count', 'page', 'count', 'count of <target>', 'How many elements match'),
  declare('height', 'page', 'px', 'height of <target>', 'The height of its box'),
  declare('width', 'page', 'px', 'width of <target>', 'The width of its box'),
  declare('attribute', 'page', 'text', 'attribute <name:text> of <target>', 'An attribute as written'),
  declare('style', 'page', 'text', 'style <name:text> of <target>', 'A computed style'),
  declare('load-time', 'page', 'ms', 'load time', 'From the start of the navigation to the end of the load event'),
  declare('TTFB', 'page', 'ms', 'TTFB', 'Time to first byte'),
  declare('FCP', 'page', 'ms', 'FCP', 'First contentful paint'),
  declare('LCP', 'page', 'ms', 'LCP', 'Largest contentful paint'),
  declare('CLS', 'page', 'number', 'CLS', 'Cumulative layout shift'),
  declare('INP', 'page', 'ms', 'INP', 'Interaction to next paint; missing until the page has been used'),
  declare('lighthouse', 'page', 'number', 'lighthouse <category>', 'A score from 0 to 100, the median of its runs'),
  declare('email-subject', 'email', 'wrapped-text', 'email subject', 'The subject'),
  declare('email-sender', 'email', 'text', 'email sender', 'The address in From'),
  declare('email-text', 'email', 'wrapped-text', 'email text', 'The text part, or the text of the HTML part'),
  declare('exit-code', 'command', 'number', 'exit code', 'The exit code'),
  declare('output', 'command', 'text', 'output', 'Standard output and standard error together'),
  declare('download-name', 'download', 'text', 'download name', 'The name that the file would be saved under'),
  declare('download-text', 'download', 'text', 'download text', 'The file as text'),
  declare('p50', 'load', 'ms', 'p50', 'The median response time'),
  declare('p95', 'load', 'ms', 'p95', 'The 95th percentile of response time'),
  declare('p99', 'load', 'ms', 'p99', 'The 99th percentile of response time'),
  declare('throughput', 'load', 'number', 'throughput', 'Answers below status 400, per second'),
  declare('error-rate', 'load', 'share', 'error rate', 'The share with no answer, or a status of 400 or more'),
  declare('totp', 'clock', 'text', 'totp of <secret:text>', 'The current six-digit code for a base32 secret'),
];

export function subjectForm({ kind }: Subject): SubjectForm {
  const form = subjectForms.find((candidate) => candidate.kind === kind);
  if (!form) throw new Error(`No subject is declared for "${kind}"`);
  return form;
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
