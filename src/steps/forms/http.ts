import type { Request } from '../step.ts';
import { type Rows, type Traits, touchesNothing } from './traits.ts';

export type HttpStep =
  | ({ kind: 'send'; followRedirects?: boolean } & Request)
  | ({ kind: 'load'; users: number; duration: number } & Request);

const request: Traits = { ...touchesNothing, exercises: 'api', needsApp: true };

export const httpForms: Rows<HttpStep> = {
  send: {
    pattern: 'Send <method> <path:text> <clauses>',
    example: 'Send POST /api/subscribers with json `{"email": "${email}"}`',
    description: 'Makes a request, and does not follow redirects',
    call: 'send',
    traits: { ...request, gives: ['response', 'cookies'], replaces: 'status', showsMore: true },
    refine: ({ method }) => ({ changesApp: method !== 'GET' && method !== 'HEAD' }),
  },
  load: {
    pattern: 'Load <method> <path:text> with <users:amount> users for <duration> <clauses>',
    example: 'Load GET /archive with 20 users for 5s',
    description: 'Has each user repeat a request for that long',
    call: 'load',
    traits: { ...request, gives: ['load'], timed: true, allowanceMs: 600_000 },
  },
};
