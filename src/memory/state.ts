/** `state.json`: the ledger as it stands, and the chain of runs that led to it. One file, so that a write is whole. */
import { createHmac, hash } from 'node:crypto';
import { BlockedError } from '../core/errors.ts';
import type { Delta, KnownFinding, Quarantine, ScenarioKey } from '../core/memory.ts';
import type { RunVerdict, ScenarioVerdict } from '../core/result.ts';

export const stateFile = 'state.json';

export interface Run {
  /** Counted from 1. */
  run: number;
  at: string;
  /** With `+` and a digest after it, if tracked files had been edited. */
  commit: string | null;
  url?: string;
  verdict: RunVerdict;
  /** It ran only some scenarios of its specs. */
  partial: boolean;
  durationMs: number;
  scenarios: number;
  passed: number;
  /** Open findings in the ledger after it. */
  open: number;
  /** The ids of the findings that changed. */
  changes: Partial<Record<Delta, string[]>>;
  /** The SHA-256 of its findings, of its proof's manifest and of the ledger that it left. */
  findings: string;
  manifest: string;
  ledger: string;
  /** Of all the above, and of the run before. */
  hash: string;
}

export interface KnownScenario extends ScenarioKey {
  /** Of its latest run. Absent if it has never been selected. */
  last?: { verdict: ScenarioVerdict; unchecked: boolean; at: string; commit: string | null; durationMs: number };
  /** What shards are balanced by. It follows only a large change, so that shards which start apart still agree. */
  weightMs?: number;
  /** The first run did not get to it, and none has since. */
  pending?: true;
}

export interface KnownTest {
  suite: string;
  name: string;
  /** Of the latest run of its suite. */
  verdict: ScenarioVerdict;
}

export interface Ledger {
  project: string;
  /** A run has checked something, so there is a baseline. */
  established: boolean;
  findings: KnownFinding[];
  /** Each that a recorded run has had. */
  audits?: string[];
  quarantine: Quarantine[];
  /** Each suite is among them, as one. */
  scenarios: KnownScenario[];
  tests?: KnownTest[];
  /** Requirements that had no evidence when their spec last ran whole. */
  unproven: { spec: string; id: string }[];
  /** Of the latest run. */
  latest: {
    run: number;
    /** Its own, and those of the config. */
    specs: string[];
    reasons: string[];
    notExecuted: number;
    report: string;
    profile: Record<string, unknown>;
  };
}

export interface State {
  format: 1;
  ledger: Ledger;
  /** Oldest first, and never empty. */
  history: Run[];
  /** The HMAC of the last run's hash. */
  signature?: string;
}

export interface Signing {
  key?: string;
  /** The last hash of a state that is trusted with no signature of this key. */
  adopt?: string;
}

/** The state reads, but is not what the runs wrote. */
export class TamperedError extends BlockedError {}

export const digest = (value: unknown) => hash('sha256', JSON.stringify(value));
const link = (previous: string, { hash: _, ...run }: Omit<Run, 'hash'> & { hash?: string }) => digest([previous, run]);
const sign = (key: string, head: string) => createHmac('sha256', key).update(head).digest('hex');

/** `name` says where the text came from. Whatever is wrong with it, it is never taken for an empty state. */
export function parseState(text: string, name: string, { key, adopt }: Signing): State {
  const remedy = 'Restore it, or remove it to start a new baseline.';
  let state: State;
  try {
    state = JSON.parse(text);
  } catch {
    throw new BlockedError('state', `The state in ${name} is corrupt or truncated. ${remedy}`);
  }
  const format: unknown = state?.format;
  if (typeof format === 'number' && format > 1)
    throw new BlockedError('state', `The state in ${name} has format ${format}, which needs a newer proofgate.`);
  if (format !== 1 || !Array.isArray(state.history) || !state.ledger)
    throw new BlockedError('state', `The state in ${name} is corrupt: it is not a proofgate state. ${remedy}`);

  const tampered = (what: string) =>
    new TamperedError('state', `The state in ${name} was tampered with: ${what}. ${remedy}`);
  let head = '';
  for (const [index, run] of state.history.entries()) {
    head = link(head, run ?? {});
    if (run?.hash !== head) throw tampered(`run ${index + 1} does not follow from the runs before it`);
  }
  if (state.history.at(-1)?.ledger !== digest(state.ledger))
    throw tampered('its ledger is not the one that its last run left');
  if (key && state.signature !== sign(key, head) && adopt !== head)
    throw new TamperedError(
      'state',
      `The state in ${name} is not signed with this key. If the key is new and you trust the state, set "state.adopt" to ${head}.`,
    );
  return state;
}

export function linkRun(previous: Run | undefined, run: Omit<Run, 'hash'>): Run {
  return { ...run, hash: link(previous?.hash ?? '', run) };
}

export function withRun(
  earlier: State | undefined,
  ledger: Ledger,
  run: Omit<Run, 'ledger' | 'hash'>,
  key?: string,
): State {
  const entry = linkRun(earlier?.history.at(-1), { ...run, ledger: digest(ledger) });
  const history = [...(earlier?.history ?? []), entry];
  return { format: 1, ledger, history, ...(key && { signature: sign(key, entry.hash) }) };
}

/** A line for each run and each finding, so that git stores and shows only what changed. */
export function printState({ format, ledger, history, signature }: State): string {
  const lines = (items: unknown[]) => `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]`;
  const parts = Object.entries(ledger)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `"${name}":${Array.isArray(value) ? lines(value) : JSON.stringify(value)}`);
  const signed = signature ? `,\n"signature":"${signature}"` : '';
  return `{"format":${format},\n"history":${lines(history)},\n"ledger":{\n${parts.join(',\n')}\n}${signed}}\n`;
}
