/** A run's use of the memory: read first, and written last. */
import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../../config/load.ts';
import { BlockedError, type Problem } from '../../core/errors.ts';
import type { Baseline } from '../../core/memory.ts';
import type { RunRecord } from '../../core/record.ts';
import type { Result } from '../../core/result.ts';
import { suiteKey } from '../../core/suite.ts';
import { keyOf } from '../../judge/run-scenarios.ts';
import { remember } from '../../memory/ledger.ts';
import { type KnownScenario, parseState, printState, type State } from '../../memory/state.ts';
import type { Store } from '../../memory/store.ts';
import { renderSummary } from '../../report/summary.ts';
import { configuredSpecNames } from '../shared/spec-files.ts';

export interface Memory {
  store: Store;
  role: Baseline['role'];
  project: string;
  commit: string | null;
  /** The secret that signs the history. */
  key?: string;
  url?: string;
  /** Whether this run may be recorded after one of that commit. Without it, any may. */
  follows?(commit: string | null): Promise<boolean>;
}

const trendRuns = 30;
const maxReportBytes = 100_000;

const suiteKeysOf = ({ suites }: Config) => suites.map(({ name }) => suiteKey(name));

function open({ store, key, role }: Memory, config: Config, text: string | undefined): State | undefined {
  const state = text === undefined ? undefined : parseState(text, store.name, { key, adopt: config.state.adopt });
  if (state?.signature && !key && role === 'default-branch')
    throw new BlockedError(
      'state',
      `The state in ${store.name} is signed, and this run has no key. Set PROOFGATE_STATE_KEY.`,
    );
  return state;
}

export async function readMemory(
  memory: Memory,
  config: Config,
): Promise<{ baseline: Baseline; scenarios: KnownScenario[] }> {
  const state = open(memory, config, await memory.store.read());
  const { established = false, findings = [], quarantine = [], scenarios = [] } = state?.ledger ?? {};
  const specs = new Set(
    [...findings.flatMap(({ places }) => places), ...quarantine, ...scenarios].map(({ spec }) => spec),
  );
  const suites = suiteKeysOf(config);
  const baseline = {
    role: memory.role,
    established,
    findings,
    audits: state?.ledger.audits,
    quarantine,
    flakes: config.quarantine,
    pending: scenarios.filter(({ pending }) => pending).map(keyOf),
    goneSpecs: [...specs].filter((spec) => !suites.includes(spec) && !fs.existsSync(path.resolve(config.root, spec))),
    trend: (state?.history ?? [])
      .slice(1 - trendRuns)
      .map(({ run, at, verdict, open }) => ({ run, at, verdict, open })),
  };
  return { baseline, scenarios };
}

/** Gives why the run was not recorded, if it was not. */
export async function recordRun(
  memory: Memory,
  config: Config,
  proof: { record: RunRecord; result: Result; manifest: string },
): Promise<Problem | undefined> {
  const { store, project, commit, url, key, follows } = memory;
  const { audits, budgets, ignore, evidence, isolation, quarantine, precondition } = config;
  const profile = { audits, budgets, ignore, evidence, isolation, quarantine, precondition };
  const report = renderSummary(proof.result, { maxBytes: maxReportBytes });
  const configured = [...configuredSpecNames(config), ...suiteKeysOf(config)];
  let skipped: Problem | undefined;
  const change = async (text: string | undefined) => {
    const earlier = open(memory, config, text);
    // A write whose answer was lost is tried again.
    if (earlier?.history.some(({ manifest }) => manifest === proof.manifest)) return undefined;
    if (follows && !(await follows(earlier?.history.at(-1)?.commit ?? null))) {
      skipped = { severity: 'warning', message: 'The state has a run of a later commit, so this one is not recorded.' };
      return undefined;
    }
    return printState(remember(earlier, { ...proof, configured, project, commit, url, report, profile }, key));
  };
  try {
    await store.update(change);
    return skipped;
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    return { severity: 'error', message: `This run was not recorded. ${error.message}` };
  }
}
