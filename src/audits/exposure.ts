/** A password that is stored or sent back as it was typed, and a hash or a stack trace in a response. */

import { routeOf } from '../core/page.ts';
import { fieldsIn, holdsPasswordHash, holdsStackTrace, passwordsAmong } from '../core/text/exposures.ts';
import { spellings } from '../core/text/spellings.ts';
import type { AttemptAudit, AttemptContent, Call } from './audit.ts';
import { type Defect, grouped } from './defect.ts';

/** Where it was, and never the value. */
export interface Exposure {
  kind: 'stored-password' | 'returned-password' | 'refilled-password' | 'password-hash' | 'stack-trace';
  /** A column, or the method of a request. */
  place: string;
  url: string;
}

export const exposureAudit: AttemptAudit<Exposure[]> = {
  id: 'exposure',
  since: 2,
  field: 'exposures',
  inspect: findExposures,
  judge: (found) =>
    grouped(found, (one) => `${one.kind} ${placeOf(one)}`).map(([cause, [first]]) => defectOf(first, cause)),
};

export async function findExposures({ calls, storedCells }: AttemptContent): Promise<Exposure[]> {
  const made = await calls();
  const passwords = passwordsAmong(made.flatMap(({ sent }) => fieldsIn(sent)));
  const cells = passwords.length > 0 ? await storedCells() : [];
  const stored = cells.filter(({ value }) => passwords.some((password) => value.includes(password)));
  return [
    ...[...new Set(stored.map(({ table, column }) => `${table}.${column}`))].map(
      (place): Exposure => ({ kind: 'stored-password', place, url: '' }),
    ),
    ...made.flatMap((call, index) =>
      kindsIn(call, made.slice(0, index + 1), passwords).map((kind) => ({ kind, place: call.method, url: call.url })),
    ),
  ];
}

function kindsIn({ body }: Call, soFar: Call[], passwords: string[]): Exposure['kind'][] {
  const isOwn = (holds: (text: string) => boolean) =>
    holds(body) && !soFar.some(({ sent }) => fieldsIn(sent).some(([, value]) => holds(value)));
  // One that a page showed before it was ever typed, as a demo's is, was not sent back.
  const typed = passwords.filter((password) => {
    const first = soFar.findIndex(({ sent }) => fieldsIn(sent).some(([, value]) => value === password));
    return first >= 0 && !soFar.slice(0, first).some((call) => call.body.includes(password));
  });
  const written = typed.flatMap((password) =>
    spellings(password)
      .filter(([how]) => /^(|_JSON|_HTML)$/.test(how))
      .map(([, text]) => text),
  );
  const isIn = (text: string) => written.some((password) => text.includes(password));
  const outsideFields = body.replace(/<input\b[^<>]*type=["']?password[^<>]*>/gi, '');
  const kinds: [Exposure['kind'], boolean][] = [
    ['returned-password', isIn(outsideFields)],
    ['refilled-password', isIn(body) && !isIn(outsideFields)],
    ['password-hash', isOwn(holdsPasswordHash) && !isIn(body)],
    ['stack-trace', isOwn(holdsStackTrace)],
  ];
  return kinds.filter(([, isSo]) => isSo).map(([kind]) => kind);
}

const placeOf = ({ place, url }: Exposure) => (url ? `${place} ${routeOf(url)}` : place);

export const exposureWording = {
  'stored-password': ['critical', 'holds a password as it was typed', 'a hash'],
  'returned-password': ['critical', 'sends a password back as it was typed', 'no password'],
  'refilled-password': ['minor', 'fills a password field with what was typed', 'an empty field'],
  'password-hash': ['critical', "answers with a password's hash", 'no hash'],
  'stack-trace': ['major', 'answers with a stack trace', 'no stack trace'],
} as const;

function defectOf(exposure: Exposure, cause: string): Defect {
  const { kind, url } = exposure;
  const [severity, measured, required] = exposureWording[kind];
  const subject = placeOf(exposure);
  return {
    rule: 'exposure',
    check: kind,
    cause,
    sharedWith: [kind],
    severity,
    message: `${subject} ${measured}`,
    measured,
    required,
    subject,
    url,
    elements: [],
  };
}
