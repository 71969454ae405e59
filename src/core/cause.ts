import type { LineRange } from './execution.ts';

/** How one trial went. One that does not boot, or that fails in another way, decides nothing. */
export type Outcome = 'fails' | 'passes' | 'undecided';

/** What experiments showed of why one check fails. */
export interface Cause {
  /** The scenario's id, the test's name, or for a finding a scenario that shows it. */
  scenario: string;
  spec?: string;
  suite?: string;
  /** The id of a break, or of an audit's finding. */
  finding?: string;
  /** The first commit that fails. Null for work that is not committed, and where none could be singled out. */
  commit: string | null;
  /** Lines of the head. Empty where no hunk explains the failure. */
  hunks: LineRange[];
  /**
   * `confirmed`: the failure goes when the hunks are taken out, and comes when they alone are put in.
   * `narrowed`: the time ran out, and the cause is among the hunks. `unexplained`: the note says why.
   */
  status: 'confirmed' | 'narrowed' | 'unexplained';
  note: string;
  /** How often the check was run to learn this. */
  trials: number;
}
