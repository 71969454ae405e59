/** What is kept of a request and its answer. */

import { cookiesSetBy } from '../../audits/security.ts';
import type { Call } from '../../core/comparison.ts';
import { outlineOf } from '../../core/json-outline.ts';
import { type Header, type HttpRequest, headerValue, type Json } from '../../core/observation.ts';
import { holdsPasswordHash, holdsStackTrace, isPasswordName } from '../../core/text/exposures.ts';
import { placeholdersIn } from '../../core/text/placeholders.ts';
import { curlCommand } from '../../evidence/curl.ts';
import { bodyText, type Person } from './people.ts';
import type { Stage } from './stage.ts';

export interface Answered {
  request: HttpRequest;
  type: Call['type'];
  status: number;
  headers: Header[];
  body: string | undefined;
  timeMs: number;
}

const securityHeader =
  /^(content-security-policy|x-frame-options|x-content-type-options|strict-transport-security|referrer-policy|permissions-policy|cross-origin-\w+-policy|access-control-allow-origin)$/i;
const secretField =
  /\.(\w*(passw(or)?d\w*|secret|salt|api_?key|private_?key)|((access|refresh|session|auth|reset|confirm\w*|verif\w*|api)_?)?token)$/i;

export function nameOfRequest(stage: Stage, request: HttpRequest): string {
  // With GraphQL, one address takes every kind of call.
  const operation = /"operationName"\s*:\s*"(\w+)"|"query"\s*:\s*"\s*(?:query|mutation) (\w+)/.exec(bodyText(request));
  return [request.method, stage.routeOf(request.url), operation?.[1] ?? operation?.[2]].filter(Boolean).join(' ');
}

export function callFrom(stage: Stage, sender: Person, answered: Answered): Call {
  const { people, run } = stage;
  const { request, type, status, headers, body = '', timeMs } = answered;
  const json = /json/.test(headerValue(headers, 'content-type') ?? '') ? parsed(body) : undefined;
  const outline = json === undefined ? undefined : outlineOf(json, (text) => people.masked(text));
  const location = status >= 300 && status < 400 ? headerValue(headers, 'location') : undefined;
  const values = outline?.fields.filter(([path]) => !path.endsWith('.length')).map(([, value]) => value);
  const isEmpty = values ? values.every((value) => /^(null|false|""|0)$/.test(value)) : answered.body?.trim() === '';
  const placeholders = (values ?? [])
    .filter((value) => value.startsWith('"'))
    .flatMap((value) => placeholdersIn(value.replace(/^"|"$/g, '')))
    .filter(({ kind, text }) => kind === 'value' && !people.wasTyped(text));
  const isAsset = type === 'asset';
  return {
    name: nameOfRequest(stage, request),
    type,
    sender: sender.name,
    status,
    location: location && stage.routeOf(URL.parse(location, request.url)?.href ?? location),
    timeMs: Math.round(timeMs),
    securityHeaders: headers
      .filter(([name]) => !isAsset && securityHeader.test(name))
      .map(([name, value]) => [
        name.toLowerCase(),
        stage.withoutOrigins(value).replace(/'(nonce|sha\d+)-[^']*'/g, "'$1'"),
      ]),
    cookies: cookiesSetBy([{ url: request.url, headers }]).map(({ name, attributes }) => ({
      name,
      attributes: attributes.filter((attribute) => /^(httponly|secure|samesite=.*)$/.test(attribute)).sort(),
    })),
    shape: outline?.shape,
    fields: outline?.fields.map(([path, value]) => [path, isSecret(path, value) ? '"‹token›"' : value]),
    exposes: exposedBy(stage, answered, outline?.fields ?? []),
    placeholders: [...new Set(placeholders.map(({ text }) => text))],
    ofOthers: people.ofOthers(sender, body).filter((mark) => !request.url.includes(mark)),
    ...(/<input\b[^<>]*type=["']?password/i.test(body) && { asksPassword: true }),
    ...(isEmpty && { isEmpty: true }),
    curl: isAsset ? undefined : curlCommand(run.redactor.data(request)),
  };
}

const isSecret = (path: string, value: string) =>
  secretField.test(path) && /‹token›|‹password›|^"\S{16,}"$/.test(value);

function exposedBy({ people, secrets }: Stage, { request, body = '' }: Answered, fields: [string, string][]): string[] {
  const sent = `${request.url} ${bodyText(request)}`;
  // A form may fill its own password field again.
  const outsideFields = body.replace(/<input\b[^<>]*type=["']?password[^<>]*>/gi, '');
  const stored = secrets.filter(([, value]) => body.includes(value) && !sent.includes(value)).map(([place]) => place);
  const isTyped = people.holdsPassword(outsideFields);
  const isHash = !isTyped && ((holdsPasswordHash(body) && !holdsPasswordHash(sent)) || stored.some(isPasswordName));
  const named = fields.filter(([path, value]) => isSecret(path, value)).map(([path]) => path.replace(/.*\./, ''));
  const tokens = stored.length
    ? stored.map((place) => `the secret in ${place}`)
    : named.map((name) => `a secret as "${name}"`);
  return [
    ...(isTyped ? ['a password as it was typed'] : isHash ? ["a password's hash"] : new Set(tokens)),
    ...(holdsStackTrace(body) && !holdsStackTrace(sent) ? ['a stack trace'] : []),
  ];
}

function parsed(body: string): Json | undefined {
  try {
    return JSON.parse(body);
  } catch {
    return undefined;
  }
}
