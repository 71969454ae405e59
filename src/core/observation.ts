/** What probes return: plain data that knows no verdict. */

import type { CutOffCode } from './codes.ts';

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export type Header = [name: string, value: string];

export type RequestBody =
  | { kind: 'text'; text: string }
  | { kind: 'multipart'; fields: [name: string, value: string][]; uploads: { field: string; source: string }[] };

export interface HttpRequest {
  method: string;
  url: string;
  headers: Header[];
  /** `user:password`, kept apart from the headers so that a replay can name the password. */
  login?: string;
  body?: RequestBody;
}

export interface HttpResponse {
  status: number;
  headers: Header[];
  /** Empty for a binary body. */
  body: string;
  bytes: number;
  binary: boolean;
  /** Some of its bytes are not of its charset. */
  undecoded?: true;
  /** Why the body was not read to its end, in words and as a code. */
  incomplete?: string;
  cutOff?: CutOffCode;
  timeMs: number;
}

export interface HttpObservation {
  kind: 'http';
  request: HttpRequest;
  /** Absent when nothing answered. */
  response?: HttpResponse;
  /** Added when the proof is sealed, from the redacted request. */
  curl?: string;
}

export interface QueryObservation {
  kind: 'query';
  sql: string;
  parameters: Json[];
  columns: string[];
  /** The first rows; `rowCount` counts them all. */
  rows: Json[][];
  rowCount: number;
}

export interface MailObservation {
  kind: 'mail';
  /** The envelope's recipients. */
  to: string[];
  from: string;
  subject: string;
  text: string;
  html?: string;
  headers: Header[];
  links: string[];
  attachments: { name: string; type: string; bytes: number }[];
}

export interface LinkTrace {
  url: string;
  /** Each answer on the way, redirects first. */
  hops: { url: string; status: number }[];
  /** Why there was no last answer. */
  error?: string;
  /** Why the link, or the rest of its redirects, was not fetched. */
  unfetched?: string;
}

export interface LinksObservation {
  kind: 'links';
  traces: LinkTrace[];
}

export interface LoadObservation {
  kind: 'load';
  request: HttpRequest;
  users: number;
  durationMs: number;
  requests: number;
  errors: number;
  /** How many ended with each status or error. */
  outcomes: Record<string, number>;
  /** Of the answers below 400; absent when there were none. */
  percentiles?: { p50: number; p95: number; p99: number };
}

export interface DownloadObservation {
  kind: 'download';
  url: string;
  name: string;
  bytes: number;
  sha256: string;
  /** Empty for a binary file. */
  text: string;
  binary: boolean;
  undecoded?: true;
  incomplete?: string;
}

/** Measurements that need no shape of their own, a line each. */
export interface MeasurementsObservation {
  kind: 'measurements';
  title: string;
  lines: string[];
}

export interface TestRun {
  runner: string;
  passed: number;
  failed: number;
  skipped: number;
  /** The runner counted packages, and not tests. */
  rough?: boolean;
}

export interface CommandObservation {
  kind: 'command';
  command: string;
  /** Null when a signal ended it. */
  exitCode: number | null;
  output: string;
  /** Why some of the output is missing. */
  incomplete?: string;
  /** What a test runner says that it did. */
  tests?: TestRun;
  /** For one that failed: the line which shows that no test got to run. */
  loadFailure?: string;
  /** The end of a long output, where a runner says what failed. */
  ending?: string;
  timeMs: number;
}

export interface PictureObservation {
  kind: 'picture';
  /** Relative to the proof folder. */
  path: string;
  caption: string;
}

export type Observation =
  | HttpObservation
  | QueryObservation
  | MailObservation
  | CommandObservation
  | PictureObservation
  | LinksObservation
  | LoadObservation
  | DownloadObservation
  | MeasurementsObservation;

export function headerValue(headers: Header[], name: string): string | undefined {
  const values = headers.filter(([key]) => key.toLowerCase() === name.toLowerCase()).map(([, value]) => value);
  return values.length ? values.join(', ') : undefined;
}

export const isRead = ({ method }: { method: string }) => /^(GET|HEAD|OPTIONS)$/.test(method);
