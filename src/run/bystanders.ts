import type { AttemptName } from '../core/progress.ts';
import type { AttemptRecord } from '../core/record.ts';
import { judgeSteps } from '../judge/scenario.ts';
import type { Job } from './scenario-runner.ts';

/**
 * With several workers, one scenario's crash fails the others too. Where one of them crashes the app again on its own,
 * those that pass on their own are not flaky. With no such culprit they stay so: the app may crash only under several.
 */
export function excuseBystanders(attempts: Map<Job, AttemptRecord[]>, crashes: AttemptName[][]): void {
  const same = (a: Pick<AttemptName, 'spec' | 'id'>) => (b: AttemptName) => a.spec === b.spec && a.id === b.id;
  for (const crash of crashes.filter(({ length }) => length > 1)) {
    const culprit = crash.find((name) => crashes.some((other) => other.length === 1 && other.some(same(name))));
    if (!culprit) continue;
    for (const [{ spec, scenario }, [first, retry]] of attempts) {
      if (!first || !retry || !crash.some(same({ spec, id: scenario.id }))) continue;
      if (!['pass', 'partial'].includes(judgeSteps(retry).verdict)) continue;
      first.blockedBy ??= { kind: 'environment', reason: `${culprit.id} crashed the app meanwhile.`, log: [] };
    }
  }
}
