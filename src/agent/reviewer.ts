/** An open look at a page's pictures. The model says where to measure, and nothing that it writes is kept. */

import * as z from 'zod';
import { inspectionKinds } from '../audits/visual.ts';
import { deviceNames } from '../core/device.ts';
import { type PageRecord, routeOf } from '../core/page.ts';
import type { Content } from '../model/messages.ts';
import type { Suspicion } from '../run/evidence/settings.ts';
import type { AgentContext } from './agent-context.ts';
import { converse, tool } from './conversation.ts';
import { readLocator } from './exploring-tools.ts';
import { prompt } from './prompts.ts';

const slicesOfEachWidth = 3;
const maxSuspicions = 20;

const observations = z.object({
  observations: z.array(
    z.object({
      kind: z.enum(inspectionKinds),
      device: z.enum(deviceNames),
      target: z.string().describe('One element, such as text "Terms apply" or img "Logo"'),
      other: z.string().optional().describe('For an overlap, the second element'),
    }),
  ),
});

/** Each route is reviewed once in a run. */
export function visualReviewer({ run, model }: AgentContext): (page: PageRecord) => Promise<Suspicion[]> {
  const reviewed = new Set<string>();
  return async ({ url, views }) => {
    if (reviewed.has(routeOf(url))) return [];
    reviewed.add(routeOf(url));
    // Slices, because a tall picture would be scaled down until nothing in it could be read.
    const opening = views.flatMap(({ device, picture: whole, slices }) =>
      (slices.length ? slices.slice(0, slicesOfEachWidth) : [whole]).flatMap((path, index): Content[] => {
        const png = run.proof.read(path);
        return png
          ? [
              { type: 'text', text: `${device}${slices.length ? `, part ${index + 1}` : ''}:` },
              { type: 'picture', png },
            ]
          : [];
      }),
    );
    if (opening.length === 0) return [];
    const report = tool(
      'report',
      'Gives your observations. An empty list is a good answer.',
      observations,
      async (input) => ({
        value: input.observations
          .slice(0, maxSuspicions)
          .flatMap(({ kind, device, target: named, other }): Suspicion[] => {
            const target = readLocator(named);
            return target
              ? [{ kind, device, target, other: other === undefined ? undefined : readLocator(other) }]
              : [];
          }),
      }),
    );
    return converse(model, run.redactor, {
      system: [prompt('review', run.config)],
      opening,
      tools: [report],
      maxTurns: 3,
    });
  };
}
