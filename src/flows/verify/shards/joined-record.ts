/** The record that one machine would have written, from those of the shards. */
import type { BaseRecord, RunRecord, SpecRecord } from '../../../core/record.ts';
import type { Usage } from '../../../core/result.ts';
import { scenarioName } from '../../../core/shard.ts';

export function joinRecords(records: RunRecord[], problems: string[]): RunRecord {
  const inOrder = records.toSorted((a, b) => a.startedAt.localeCompare(b.startedAt));
  const [first] = inOrder;
  const blocked = problems.map((reason) => ({ verdict: 'blocked' as const, reason }));
  return {
    format: 1,
    rules: first?.rules,
    startedAt: first?.startedAt ?? new Date().toISOString(),
    durationMs: Math.max(0, ...records.map(({ durationMs }) => durationMs)),
    settings: {
      ...(first?.settings ?? { audits: [], ignore: [] }),
      partial: problems.length > 0 || first?.shard?.partial === true,
    },
    baseline: inOrder.findLast(({ baseline }) => baseline)?.baseline ?? null,
    base: joinBases(records.flatMap(({ base }) => base ?? [])),
    comparisons: records.flatMap(({ comparisons = [] }) => comparisons),
    executions: first?.executions && records.flatMap(({ executions = [] }) => executions),
    suites: first?.suites?.map(
      (suite) =>
        records.flatMap(({ suites = [] }) => suites).find(({ name, selected }) => selected && name === suite.name) ??
        suite,
    ),
    leaks: first?.leaks,
    causes: records.flatMap(({ causes = [] }) => causes),
    ...(problems.length > 0 && { shardsMissing: true }),
    citations: first?.citations,
    secondLooks: first?.secondLooks && records.flatMap(({ secondLooks = [] }) => secondLooks),
    passedOver: first?.passedOver,
    routes: [...new Set(records.flatMap(({ routes = [] }) => routes))],
    plans: records.flatMap(({ plans }) => plans),
    repairs: records.flatMap(({ repairs }) => repairs),
    crashes: records.flatMap(({ crashes = [] }) => crashes),
    objections: distinct([...blocked, ...records.flatMap(({ objections = [] }) => objections)]),
    usage: sumUsage(records.map(({ usage }) => usage)),
    specs: first?.specs.map((spec) => joinSpec(spec, records)) ?? [],
    hashes: {},
  };
}

/** A scenario that a model planned for an uncovered requirement is known only to the shard that it fell to. */
function joinSpec(spec: SpecRecord, records: RunRecord[]): SpecRecord {
  const versions = records.flatMap(({ specs }) => specs.find(({ path }) => path === spec.path)?.scenarios ?? []);
  const scenarios = [...Map.groupBy(versions, ({ id }) => id).values()].flatMap(
    (same) => same.find(({ selected }) => selected) ?? same.slice(0, 1),
  );
  const { all = [], partial } = records[0]?.shard ?? {};
  const place = ({ id }: { id: string }) => all.indexOf(scenarioName(spec.path, id));
  return { ...spec, scenarios: partial ? scenarios : scenarios.sort((a, b) => place(a) - place(b)) };
}

function joinBases(bases: BaseRecord[]): BaseRecord | undefined {
  const compared = bases.filter(({ findings }) => findings);
  return (
    bases[0] && {
      ...bases[0],
      unavailable: bases.find(({ unavailable }) => unavailable)?.unavailable,
      scenarios: bases.flatMap(({ scenarios }) => scenarios),
      findings: compared.length ? compared.flatMap(({ findings = [] }) => findings) : undefined,
    }
  );
}

function sumUsage(all: Usage[]): Usage {
  const sum = (key: keyof Usage) => all.reduce((total, usage) => total + (usage[key] ?? 0), 0);
  return {
    modelCalls: sum('modelCalls'),
    inputTokens: sum('inputTokens'),
    outputTokens: sum('outputTokens'),
    cacheReadTokens: sum('cacheReadTokens'),
    cacheWriteTokens: sum('cacheWriteTokens'),
    estimatedCostUsd: all.some(({ estimatedCostUsd }) => estimatedCostUsd === null) ? null : sum('estimatedCostUsd'),
  };
}

function distinct<T>(items: T[]): T[] {
  return [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];
}
