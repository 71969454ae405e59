/** What is remembered between runs, as far as the judge and the reports need to know it. */
import type { Finding, RunVerdict } from './result.ts';

export const deltas = ['REGRESSED', 'NEW', 'STILL_OPEN', 'RESOLVED'] as const;
export type Delta = (typeof deltas)[number];

export const failureClasses = ['real-defect', 'stale-expectation', 'brittle-test', 'environment', 'flaky'] as const;
export type FailureClass = (typeof failureClasses)[number];

/** A scenario, as it is recognised in a later run. */
export interface ScenarioKey {
  /** Relative to the config, so that it does not matter where a command is run. */
  spec: string;
  id: string;
  title: string;
  /** Changes with its steps. */
  fingerprint: string;
}

export interface KnownFinding
  extends Pick<
    Finding,
    'id' | 'rule' | 'check' | 'severity' | 'message' | 'element' | 'routes' | 'class' | 'delta' | 'group'
  > {
  /** `suspected` is a timing that has been over its limit once, and by little. */
  status: 'open' | 'resolved' | 'accepted' | 'suspected';
  /** It has failed a run, and goes on doing so. */
  gating: boolean;
  /** When it last came to be open. */
  openedAt: string;
  lastSeenAt: string;
  resolvedAt?: string;
  /** Why it is accepted. */
  reason?: string;
  /** Some of the scenarios that met it. */
  places: ScenarioKey[];
}

export interface Quarantine extends ScenarioKey {
  since: string;
  until: string;
  /** Of the measurement that confirmed it. */
  runs: number;
  failures: number;
  renewals: number;
}

export interface QuarantineResult extends Quarantine {
  /**
   * `added`, `kept` and `renewed` keep a flake out of the verdict. `released` passed every time after its expiry,
   * `lifted` fails or was edited, and `expired` has yet to be measured again.
   */
  status: 'added' | 'kept' | 'renewed' | 'released' | 'lifted' | 'expired';
  /** Whether the scenario is part of this run. */
  ran: boolean;
}

export interface TrendPoint {
  run: number;
  at: string;
  verdict: RunVerdict;
  open: number;
}

/** The memory as a run found it. */
export interface Baseline {
  /** A pull request answers only for what it brings, and changes nothing here. */
  role: 'default-branch' | 'pull-request';
  /** False until a run has checked something. */
  established: boolean;
  findings: KnownFinding[];
  /** Those that have run before. What another finds is not new, but seen for the first time. */
  audits?: string[];
  quarantine: Quarantine[];
  /** Scenarios that the first run did not get to. What they first meet is part of the baseline. */
  pending: ScenarioKey[];
  /** Specs that findings were met in, and that no longer exist. */
  goneSpecs: string[];
  trend: TrendPoint[];
  flakes: { runs: number; days: number };
}

export const dayMs = 86_400_000;

export function ageInDays(since: string, now: string): number {
  return Math.max(0, Math.floor((Date.parse(now) - Date.parse(since)) / dayMs));
}

/** By its title or, where that was reworded, by its steps. An id passes to another scenario when one is deleted. */
export function findScenario<T extends ScenarioKey>(
  all: T[],
  { spec, id, title, fingerprint }: ScenarioKey,
): T | undefined {
  const own = all.filter((scenario) => scenario.spec === spec);
  const titled = own.filter((scenario) => scenario.title === title);
  const alike = titled.length ? titled : own.filter((scenario) => scenario.fingerprint === fingerprint);
  const moved = all.find((scenario) => scenario.title === title && scenario.fingerprint === fingerprint);
  return alike.find((scenario) => scenario.id === id) ?? alike[0] ?? (own.length ? undefined : moved);
}
