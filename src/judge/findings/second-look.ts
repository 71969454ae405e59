/** What a second run of a scenario says about a finding that the first left in doubt. */

import type { RunRecord } from '../../core/record.ts';
import type { Finding, Result } from '../../core/result.ts';

/** Undefined when none of its scenarios ran again. */
export function wasFoundAgain(
  { secondLooks = [] }: RunRecord,
  { id, scenarios }: Pick<Finding, 'id' | 'scenarios'>,
): boolean | undefined {
  const looks = secondLooks.filter((look) => scenarios.some((one) => one.spec === look.spec && one.id === look.id));
  return looks.length === 0 ? undefined : looks.some(({ found }) => found.includes(id));
}

export const isTiming = ({ rule }: Pick<Finding, 'rule'>) => rule === 'vitals';

/** A timing counts only when it repeats. */
export function withoutFlukes(
  record: RunRecord,
  { findings, ignored }: Pick<Result, 'findings' | 'ignored'>,
): Pick<Result, 'findings' | 'ignored'> {
  const isKnown = ({ id }: Finding) =>
    record.baseline?.findings.some((known) => known.id === id && known.status === 'open');
  const isFluke = (finding: Finding) =>
    isTiming(finding) && !isKnown(finding) && wasFoundAgain(record, finding) === false;
  return { findings: findings.filter((finding) => !isFluke(finding)), ignored: [...ignored] };
}
