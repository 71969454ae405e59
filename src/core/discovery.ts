import type { Device } from './device.ts';
import type { Problem } from './errors.ts';
import type { Usage } from './result.ts';

/** Values that discovery enters have these in them, so that code can find what became of them. */
export const marks = { start: 'Quay', end: 'Zinc', attribute: 'data-qa-probe' };

export type SymptomKind =
  'server-error' | 'uncaught-error' | 'double' | 'markup' | 'garbled' | 'placeholder' | 'expectation';

/** A defect that was replayed on a fresh start of the app. */
export interface Candidate {
  /** The same for the same defect, in any run. */
  fingerprint: string;
  kind: SymptomKind;
  title: string;
  journey: string;
  variation: string;
  region: string | null;
  device: Device;
  /** They end in the expectation that fails. */
  steps: string[];
  expected: string;
  actual: string;
  /** Its issue, where this run or an earlier one filed it. */
  issue?: number;
  filing?: 'filed' | 'known' | 'held back';
}

export interface Walked {
  journey: string;
  region: string | null;
  /** `stopped` is an action that could not be done, which says more of the journey than of the app. */
  outcome: 'walked' | 'failed' | 'stopped' | 'environment-problem' | 'not-executed';
  reason?: string;
  variations: number;
}

/** What `discover --json` prints. */
export interface Discovery {
  format: 1;
  seed: string;
  candidates: Candidate[];
  walks: Walked[];
  /** Seen once, and not on a fresh start. */
  unconfirmed: string[];
  problems: Problem[];
  usage: Usage;
}
