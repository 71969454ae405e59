import { type Header, headerValue } from '../core/observation.ts';
import type { NetworkEntry, SetCookie } from '../core/page.ts';
import type { TrafficAudit } from './audit.ts';
import type { Defect } from './defect.ts';

export const securityAudit: TrafficAudit = {
  id: 'security',
  evidence: 'network',
  judge: ({ network, cookies }) => securityDefects(network, cookies),
};

export interface ResponseHeaders {
  url: string;
  headers: Header[];
}

export interface Gap {
  check: string;
  subject: string;
  missing: string;
  message: string;
  /** Any script on the page can read the cookie. */
  exposesSession?: boolean;
}

export function headerGaps({ url, headers }: ResponseHeaders): Gap[] {
  const value = (name: string) => headerValue(headers, name) ?? '';
  const policy = value('content-security-policy');
  const ancestors = /frame-ancestors\s+([^;,]+)/i.exec(policy)?.[1];
  // Where both are sent, browsers obey the policy and ignore X-Frame-Options.
  const unframed = ancestors
    ? !/(^|\s)(\*|https?:)(\s|$)/.test(ancestors)
    : /^(deny|sameorigin)\b/i.test(value('x-frame-options'));
  const checks: [check: string, holds: boolean, missing: string][] = [
    ['csp', policy.trim() !== '', 'Content-Security-Policy header'],
    ['nosniff', /^nosniff\b/i.test(value('x-content-type-options')), 'X-Content-Type-Options: nosniff header'],
    ['framing', unframed, 'X-Frame-Options or frame-ancestors against framing'],
    [
      'hsts',
      !url.startsWith('https:') || /max-age="?0*[1-9]/i.test(value('strict-transport-security')),
      'Strict-Transport-Security header',
    ],
  ];
  return checks
    .filter(([, holds]) => !holds)
    .map(([check, , missing]) => ({
      check,
      subject: 'response headers',
      missing,
      message: `The response has no ${missing}`,
    }));
}

/** The cookies that these answers set, without their values. A CSRF token is left out: scripts are meant to read it. */
export function cookiesSetBy(answers: ResponseHeaders[]): SetCookie[] {
  const cookies = new Map<string, SetCookie>();
  for (const { url, headers } of answers) {
    for (const [, line] of headers.filter(([name]) => name.toLowerCase() === 'set-cookie')) {
      const [pair = '', ...rest] = line.split(';').map((part) => part.trim());
      const [name, value] = [pair.slice(0, Math.max(0, pair.indexOf('='))), pair.slice(pair.indexOf('=') + 1)];
      const attributes = rest.map((attribute) => attribute.toLowerCase());
      const removed =
        value === '' || attributes.some((attribute) => /^max-age=(0|-\d+)$|^expires=.*1970/.test(attribute));
      if (removed || /csrf|xsrf/i.test(name)) continue;
      const session =
        /sess|(^|[^a-z])sid($|[^a-z])|auth|token|jwt|login|remember/i.test(name) ||
        (isOpaque(value) && !attributes.some((attribute) => /^(max-age|expires)=/.test(attribute)));
      cookies.set(name, { name, attributes, url, https: url.startsWith('https:'), session });
    }
  }
  return [...cookies.values()];
}

const isOpaque = (value: string) => /^[\w.+/=%-]{16,}$/.test(value) && /\d/.test(value) && !/^(\/|%2f)/i.test(value);

export function cookieGaps({ name, attributes, https }: SetCookie): Gap[] {
  const flags: [flag: string, holds: boolean][] = [
    ['HttpOnly', attributes.includes('httponly')],
    ['SameSite', attributes.some((attribute) => /^samesite=(lax|strict)$/.test(attribute))],
    ['Secure', !https || attributes.includes('secure')],
  ];
  const missing = flags
    .filter(([, holds]) => !holds)
    .map(([flag]) => flag)
    .join(' or ');
  if (!missing) return [];
  const message = `The cookie "${name}" is not ${missing}`;
  const exposesSession = !attributes.includes('httponly');
  return [{ check: 'cookie', subject: `cookie "${name}"`, missing, message, exposesSession }];
}

function securityDefects(network: NetworkEntry[], cookies: SetCookie[]): Defect[] {
  const defect = (url: string, { check, subject, missing, message, exposesSession }: Gap): Defect => ({
    rule: 'security',
    check,
    url,
    subject,
    message,
    elements: [],
    measured: 'absent',
    required: missing,
    cause: `${check} ${subject}`,
    sharedWith: [subject],
    severity: exposesSession ? 'major' : 'minor',
  });
  const pages = network.filter(({ toApp, topLevel, status = 0, responseHeaders }) => {
    return (
      toApp &&
      topLevel &&
      status >= 200 &&
      status < 300 &&
      /html/.test(headerValue(responseHeaders, 'content-type') ?? '')
    );
  });
  return [
    ...pages.flatMap(({ url, responseHeaders: headers }) =>
      headerGaps({ url, headers }).map((gap) => defect(url, gap)),
    ),
    ...cookies
      .filter(({ session }) => session)
      .flatMap((cookie) => cookieGaps(cookie).map((gap) => defect(cookie.url, gap))),
  ];
}
