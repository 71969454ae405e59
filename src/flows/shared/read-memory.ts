import type { Config } from '../../config/load.ts';
import { BlockedError } from '../../core/errors.ts';
import { exitCode, exitCodeOf } from '../../core/exit-code.ts';
import { parseDuration } from '../../core/text/duration.ts';
import { type Freshness, standingOf } from '../../memory/gate.ts';
import { parseState, type State, TamperedError } from '../../memory/state.ts';
import { folderStore } from '../../memory/store.ts';

export interface Unreadable {
  status: 'never-ran' | 'tampered' | 'blocked';
  exitCode: number;
  reasons: string[];
}

/** The state in a folder, with its chain checked, or why there is none to trust. */
export async function readMemory(folder: string, config: Config): Promise<State | Unreadable> {
  const store = folderStore(folder);
  try {
    const text = await store.read();
    if (text !== undefined)
      return parseState(text, store.name, { key: process.env.PROOFGATE_STATE_KEY, adopt: config.state.adopt });
    const reasons = [`There is no ${store.name}. Run "proofgate verify --state" first.`];
    return { status: 'never-ran', exitCode: exitCode.neverRan, reasons };
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    const status = error instanceof TamperedError ? 'tampered' : 'blocked';
    return { status, exitCode: exitCode[status], reasons: [error.message] };
  }
}

export interface GateQuestion extends Partial<Pick<Freshness, 'maxAgeMs' | 'commit'>> {
  failOnRisks?: boolean;
}

export function gateAnswer(state: State, config: Config, { maxAgeMs, commit, failOnRisks }: GateQuestion) {
  const freshness = { now: Date.now(), commit, maxAgeMs: maxAgeMs ?? parseDuration(config.state['max-age']) ?? 0 };
  const { verdict, reasons, stale, last } = standingOf(state, freshness);
  const isRisky = failOnRisks && verdict === 'pass-with-risks';
  const signed = process.env.PROOFGATE_STATE_KEY ? 'checked' : 'not-checked';
  return {
    status: stale ? 'stale' : verdict,
    exitCode: stale ? exitCode.stale : exitCodeOf(isRisky ? 'fail' : verdict),
    verdict,
    reasons: stale ? [stale] : reasons,
    run: last.run,
    at: last.at,
    commit: last.commit,
    head: last.hash,
    signature: state.signature ? signed : 'none',
  };
}
