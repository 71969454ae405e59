/** Whether a header or a cookie's flag is dropped or loosened. */

import type { Call } from '../../core/comparison.ts';
import { headerValue } from '../../core/observation.ts';
import { type Difference, lacking, type Pair, paired } from './difference.ts';

type Found = Omit<Difference, 'where'>;
type Headers = (name: string) => string;

function directivesOf(policy: string): Map<string, string[]> {
  const directives = policy.split(/[;,]/).map((directive) => directive.trim().toLowerCase().split(/\s+/));
  return new Map(directives.filter(([name]) => name).map(([name = '', ...sources]) => [name, sources]));
}

/** One more named host is a choice, and no loosening. */
function isPolicyLooser(before: Headers, after: Headers): boolean {
  const [was, is] = [before, after].map((header) => directivesOf(header('content-security-policy')));
  const sourcesIn = (policy: typeof was, name: string) =>
    policy?.get(name) ??
    (name.includes('-src')
      ? (policy?.get(name.replace(/-(elem|attr)$/, '')) ?? policy?.get('default-src'))
      : undefined);
  const guarded = [...new Set([...(was?.keys() ?? []), ...(is?.keys() ?? [])])].filter(
    (name) => !/^(report|frame-ancestors)/.test(name),
  );
  return guarded.some((name) => {
    const [old, now] = [sourcesIn(was, name), sourcesIn(is, name)];
    const opensUp = (source: string) =>
      /^(\*|'unsafe-.*)$/.test(source) || (/^(https?|data):$/.test(source) && /^(default|script|object)/.test(name));
    return old !== undefined && (!now || lacking(now, old).some(opensUp));
  });
}

/** Where both are sent, browsers obey the policy and ignore X-Frame-Options. */
function framingStrength(header: Headers): number {
  const ancestors = directivesOf(header('content-security-policy')).get('frame-ancestors')?.join(' ');
  if (ancestors !== undefined) return ancestors === "'none'" ? 2 : /(^| )(\*|https?:)( |$)/.test(ancestors) ? 0 : 1;
  return ['sameorigin', 'deny'].indexOf(header('x-frame-options').toLowerCase()) + 1;
}

const isFramingLooser = (before: Headers, after: Headers) => framingStrength(after) < framingStrength(before);
const maxAge = (header: Headers) => Number(/max-age="?(\d+)/i.exec(header('strict-transport-security'))?.[1] ?? 0);

/** A feature that nobody could use is open to all, or no longer named. */
function arePermissionsLooser(before: Headers, after: Headers): boolean {
  const [was = [], is = []] = [before, after].map((header) =>
    header('permissions-policy').replaceAll(' ', '').split(','),
  );
  return was.some((rule) => {
    const now = is.find((other) => other.split('=')[0] === rule.split('=')[0]);
    return !rule.includes('*') && !rule.startsWith('interest-cohort') && (now?.includes('*') ?? true);
  });
}

const loosenings: Record<string, (before: Headers, after: Headers) => boolean> = {
  'content-security-policy': (before, after) => isPolicyLooser(before, after) || isFramingLooser(before, after),
  'x-frame-options': isFramingLooser,
  'permissions-policy': arePermissionsLooser,
  'strict-transport-security': (before, after) => maxAge(after) < maxAge(before) / 2,
  'x-content-type-options': (_, after) => !/nosniff/i.test(after('x-content-type-options')),
  'referrer-policy': (_, after) => /^$|unsafe-url|when-downgrade/.test(after('referrer-policy')),
  'access-control-allow-origin': (_, after) => after('access-control-allow-origin') === '*',
};

const spelled = (name: string) => name.replace(/\b\w/g, (letter) => letter.toUpperCase());

export function securityDifferences(calls: Pair<Call>): Found[] {
  const [before, after] = [calls.base, calls.head].map(
    ({ securityHeaders }): Headers =>
      (name) =>
        headerValue(securityHeaders, name) ?? '',
  ) as [Headers, Headers];
  const names = new Set([...calls.base.securityHeaders, ...calls.head.securityHeaders].map(([name]) => name));
  const ofHeaders = [...names]
    .filter((name) => before(name) !== after(name))
    .map((name): Found => {
      const isLooser = loosenings[name]?.(before, after) ?? /^$|unsafe-none|^cross-origin$/.test(after(name));
      const breaks = isLooser && (before(name) !== '' || name === 'access-control-allow-origin');
      const line = (header: Headers) => header(name) && `${spelled(name)}: ${header(name)}`;
      const says = breaks ? (after(name) ? 'is loosened' : 'is no longer sent') : 'has changed';
      return {
        kind: 'security',
        check: 'header',
        breaks,
        cause: name,
        subject: spelled(name),
        says,
        before: line(before),
        after: line(after),
      };
    });
  return [...ofHeaders, ...cookieDifferences(calls)];
}

function cookieDifferences({ base, head }: Pair<Call>): Found[] {
  // A cookie under a new name is the same one.
  const { pairs } = paired(
    base.cookies,
    head.cookies,
    ({ name }) => name,
    () => base.cookies.length === head.cookies.length && 'renamed',
  );
  return pairs.flatMap((cookies): Found[] => {
    const [was, is] = [cookies.base.attributes, cookies.head.attributes];
    if (was.join() === is.join()) return [];
    const breaks = lacking(was, is).some(
      (flag) => flag !== 'samesite=none' && !(flag === 'samesite=lax' && is.includes('samesite=strict')),
    );
    const line = ({ name, attributes }: Call['cookies'][number]) => [name, ...attributes].join('; ');
    const about = {
      kind: 'security',
      check: 'cookie',
      cause: cookies.head.name,
      subject: `The cookie "${cookies.head.name}"`,
    } as const;
    return [
      {
        ...about,
        breaks,
        says: breaks ? 'has lost a flag' : 'has other flags',
        before: line(cookies.base),
        after: line(cookies.head),
      },
    ];
  });
}
