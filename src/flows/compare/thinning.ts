import { isDeepStrictEqual } from 'node:util';
import type { Round, View } from '../../core/comparison.ts';
import { paired } from '../../judge/changes/difference.ts';
import { pairedRuns, scenesOf } from '../../judge/changes/sightings.ts';

/** Takes out the content of pages and answers that is the same on both builds, which is most of what was seen. */
export function thinned(rounds: Round[]): Round[] {
  for (const { moments } of rounds.flatMap((round) => pairedRuns(round).flatMap((runs) => scenesOf(round, runs)))) {
    for (const { base, head } of paired(moments.base.views, moments.head.views, ({ device }) => device).pairs) {
      const isSame = (part: keyof View) => isDeepStrictEqual(base[part], head[part]);
      if (!(['controls', 'pictures', 'texts', 'styles'] as const).every(isSame)) continue;
      for (const view of [base, head]) Object.assign(view, { controls: [], pictures: [], texts: [], styles: [] });
    }
    for (const { base, head } of paired(
      moments.base.calls,
      moments.head.calls,
      ({ name, status }) => `${name} ${status}`,
    ).pairs)
      if (isDeepStrictEqual([base.shape, base.fields], [head.shape, head.fields]))
        for (const call of [base, head]) Object.assign(call, { shape: undefined, fields: undefined });
  }
  return rounds;
}
