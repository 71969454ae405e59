/** Judges the pages that only the change links to, and that so have nothing to be compared with. */

import type { InputRun, Moment, Round } from '../../core/comparison.ts';
import type { Pair } from './difference.ts';
import type { Located } from './writes.ts';

function linksIn(runs: InputRun[]) {
  const views = runs.flatMap(({ moments }) => moments.flatMap((moment) => moment.views));
  return views.flatMap(({ controls }) => controls.filter(({ noun }) => noun === 'link'));
}

/** A new link may rightly be refused or not found for this person. One that kept its words used to lead somewhere. */
export function deadLinks(round: Round, runs: Pair<InputRun>, unpaired: Moment[]): Located[] {
  const failing = unpaired.filter(({ calls: [call] }) => call && (call.status === 404 || call.status >= 500));
  if (failing.length === 0) return [];
  const [before, after] = [linksIn(round.base), linksIn(round.head)];
  return failing.flatMap((moment): Located[] => {
    const [call] = moment.calls;
    const link = after.find(({ name, target }) => name === moment.link && !before.some((old) => old.target === target));
    const old = before.find(({ name }) => name === link?.name);
    if (!call || !link || (call.status === 404 && !old)) return [];
    return [
      {
        kind: 'error',
        check: 'dead-link',
        breaks: true,
        cause: call.name,
        subject: `link "${link.name}"`,
        says: `now leads to a ${call.status}`,
        where: call.name,
        before: old?.target ?? 'no such link',
        after: `${link.target} (${call.status})`,
        scene: { round, runs, moments: { base: { ...moment, calls: [], views: [] }, head: moment } },
      },
    ];
  });
}
