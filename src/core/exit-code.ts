import type { RunVerdict } from './result.ts';

export const exitCode = {
  ok: 0,
  fail: 1,
  badInput: 2,
  blocked: 3,
  neverRan: 4,
  stale: 5,
  tampered: 6,
  bug: 70,
} as const;

export function exitCodeOf(verdict: RunVerdict): number {
  if (verdict === 'pass' || verdict === 'pass-with-risks') return exitCode.ok;
  return verdict === 'fail' ? exitCode.fail : exitCode.blocked;
}
