/** Splits a run's scenarios in the same way on every machine. */
import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../../config/load.ts';
import { findScenario } from '../../../core/memory.ts';
import { type Shard, type ShardRecord, scenarioName } from '../../../core/shard.ts';
import { suiteKey } from '../../../core/suite.ts';
import { sha256 } from '../../../evidence/manifest.ts';
import { revisionOf } from '../../../git/git.ts';
import { testKey } from '../../../judge/tests.ts';
import type { KnownScenario } from '../../../memory/state.ts';
import type { Prepared } from '../../shared/preflight.ts';
import { scenarioKey } from '../spec-record.ts';

interface Whole {
  config: Config;
  prepared: Prepared;
  only: string[];
  out: string;
  known: KnownScenario[];
}

export function takeShard(shard: Shard, { config, prepared, only, out, known }: Whole): ShardRecord {
  const { specs, isSelected } = prepared;
  const scenarios = specs.flatMap((spec) =>
    spec.scenarios
      .filter((scenario) => isSelected(spec, scenario))
      .map((scenario) => ({
        name: scenarioName(spec.path, scenario.id),
        weightMs: findScenario(known, scenarioKey(config, { spec: spec.path, scenario }))?.weightMs,
      })),
  );
  for (const name of prepared.suites) {
    const key = testKey(name, name);
    scenarios.push({ name: scenarioName(key.spec, name), weightMs: findScenario(known, key)?.weightMs });
  }
  const configFile = path.join(config.root, path.basename(config.file));
  const digest = (texts: string[]) => sha256(JSON.stringify(texts.toSorted())).slice(0, 16);
  return {
    ...shard,
    of: {
      commit: revisionOf(config.root, out) ?? null,
      config: digest(fs.existsSync(configFile) ? [fs.readFileSync(configFile, 'utf8')] : []),
      specs: digest(specs.map((spec) => `${spec.path}\n${spec.text}`)),
      selection: digest(only),
    },
    all: scenarios.map(({ name }) => name),
    own: balance(scenarios, shard.total)[shard.index - 1] ?? [],
    partial: only.length > 0,
  };
}

export function takesSuite({ suites }: Prepared, shard: ShardRecord | undefined, name: string): boolean {
  return suites.includes(name) && (shard?.own.includes(scenarioName(suiteKey(name), name)) ?? true);
}

/** The longest first, each to the shard with the least so far. One that has never run counts as the median. */
function balance(scenarios: { name: string; weightMs?: number }[], total: number): string[][] {
  const weights = scenarios.flatMap(({ weightMs }) => weightMs ?? []).sort((a, b) => a - b);
  const median = weights[Math.floor(weights.length / 2)] ?? 1;
  const shards = Array.from({ length: total }, () => ({ loadMs: 0, names: [] as string[] }));
  const longestFirst = scenarios
    .map(({ name, weightMs = median }) => ({ name, weightMs }))
    .sort((a, b) => b.weightMs - a.weightMs || (a.name < b.name ? -1 : 1));
  for (const { name, weightMs } of longestFirst) {
    const lightest = shards.reduce((best, other) => (other.loadMs < best.loadMs ? other : best));
    lightest.loadMs += weightMs;
    lightest.names.push(name);
  }
  return shards.map(({ names }) => names);
}
