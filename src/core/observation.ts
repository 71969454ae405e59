/** What probes return: plain data that knows no verdict. */

export type Json = string | number | boolean | null | Json[] | { [key: string]: Json };

export type Header = [name: string, value: string];

export type RequestBody =
  | { kind: 'text'; text: string }
  | { kind: 'multipart'; fields: [name: string, value: string][]; files: { field: string; path: string }[] };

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
  /** Why the body was not read to its end. */
  incomplete?: string;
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
  attachments: { name: string; type: string; bytes: number }[];
}

export interface CommandObservation {
  kind: 'command';
  command: string;
  /** Null when a signal ended it. */
  exitCode: number | null;
  output: string;
  /** Why some of the output is missing. */
  incomplete?: string;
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
  | PictureObservation;

export function headerValue(headers: Header[], name: string): string | undefined {
  const values = headers.filter(([key]) => key.toLowerCase() === name.toLowerCase()).map(([, value]) => value);
  return values.length ? values.join(', ') : undefined;
}
