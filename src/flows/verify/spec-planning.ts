/** Makes a job of each scenario that the run is to try, with steps for its prose. */

import { type ShardRecord, scenarioName } from '../../core/shard.ts';
import { fileName, Names, specFolders } from '../../evidence/layout.ts';
import { picturesOf } from '../../run/evidence/settings.ts';
import type { Planning } from '../plan/planning.ts';
import type { OpenRun } from '../shared/open-run.ts';
import { skipReason } from '../shared/skip.ts';
import type { Entry, SpecEntries } from './spec-record.ts';

export async function planSpecs(
  open: OpenRun,
  planning: Planning,
  options: { review?: boolean; shard?: ShardRecord },
  today: Date,
): Promise<SpecEntries[]> {
  const { specs, isSelected, added } = open.prepared;
  const { audits, budgets, model } = open.run.config;
  const review =
    options.review || model.review ? (await import('../../agent/reviewer.ts')).visualReviewer(open) : undefined;
  const evidence = { ...picturesOf(open.run.config), audits, review };
  const folders = specFolders(specs.map((spec) => spec.path));
  const own = options.shard && new Set(options.shard.own);
  const planned: SpecEntries[] = [];
  for (const [index, spec] of specs.entries()) {
    const folder = folders[index] ?? '';
    const names = new Names(['observations.md']);
    const entries: Entry[] = [];
    for (const scenario of spec.scenarios) {
      const skipped = skipReason(scenario, today);
      const selected = isSelected(spec, scenario) && (own?.has(scenarioName(spec.path, scenario.id)) ?? true);
      const found = selected && !skipped ? await planning.stepsFor(spec, scenario) : { scenario };
      if (added.has(scenario) && !found.plan && !found.blocker) continue;
      const place = { spec: spec.path, specFolder: folder, fileName: names.take(fileName(scenario.id)) };
      const job = {
        ...place,
        scenario: found.scenario,
        uncompiled: found.blocker,
        budgets: { ...budgets, ...spec.budgets },
        evidence,
      };
      entries.push({ ...found, skipped, job: selected ? job : undefined });
    }
    planned.push({ spec, folder, entries });
  }
  return planned;
}
