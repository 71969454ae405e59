/** A live-looking credential in what the app serves, or in a file of the change. */

import type { Leak } from '../core/leak.ts';
import { routeOf } from '../core/page.ts';
import type { AttemptAudit } from './audit.ts';
import type { Defect } from './defect.ts';

export const secretAudit: AttemptAudit<Leak[]> = {
  id: 'secret',
  since: 2,
  field: 'leaks',
  inspect: ({ leaks }) => leaks(),
  judge: (leaks) => leaks.map(leakDefect),
};

/** A bundler puts a hash in the name of a script, which changes with each build. */
const withoutHash = (route: string) => route.replace(/[.-][\w-]{8,}(?=\.m?js$)/, '');

export function leakDefect({ kind, file, line, url = '', nth }: Leak): Defect {
  const subject = file ?? withoutHash(routeOf(url));
  const place = file ? `${file}:${line} holds` : `${subject} is served with`;
  return {
    rule: 'secret',
    check: kind,
    cause: `${kind} ${subject} ${nth}`,
    severity: 'critical',
    message: `${place} a credential that looks live (${kind}). Revoke it, and keep it out of ${file ? 'the repository' : 'the browser'}`,
    measured: 'a credential',
    required: 'no credential',
    subject,
    url,
    elements: [],
  };
}
