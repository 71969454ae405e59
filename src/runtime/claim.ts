import type { Claim, Judgement, OffencesClaim, StateClaim } from '../core/claim.ts';
import type { FailureCode } from '../core/codes.ts';
import { count, listOf, severalMatches } from '../core/text/wording.ts';
import { judgeComparison } from './compare.ts';

export function judgeClaim(claim: Claim): Judgement {
  if (claim.kind === 'comparison') return judgeComparison(claim);
  return claim.kind === 'state' ? judgeState(claim) : judgeOffences(claim);
}

export function isAbsence(claim: Claim): boolean {
  if (claim.kind === 'offences') return true;
  if (claim.kind === 'state') return claim.state === 'hidden' || claim.state === 'unchecked';
  const { operator, operand } = claim;
  if (operator === 'is') return operand !== undefined && /^(0|null|)$/.test(operand.text);
  return ['is not', 'does not contain', 'does not exist', 'is at most', 'is under'].includes(operator);
}

/** An absence, an exact count or an upper bound can be true only because the app has not finished. */
export function canHoldTooEarly(claim: Claim): boolean {
  if (claim.kind !== 'comparison' || claim.operator !== 'is') return isAbsence(claim);
  const { reading, operand } = claim;
  // `select count(*)` gives its count as a column.
  return isAbsence(claim) || reading.type === 'count' || (reading.type === 'sql' && /^\d+$/.test(operand?.text ?? ''));
}

function judgeState({ subject, state, elements }: StateClaim): Judgement {
  const expected = `${subject} is ${state}`;
  const verdict = (held: boolean, actual: string, code: FailureCode = 'mismatch'): Judgement =>
    held ? { outcome: 'held', expected, actual } : { outcome: 'failed', code, expected, actual };
  const [element] = elements;
  const names = elements.map(({ description }) => description);
  if (!element) return verdict(state === 'hidden', 'nothing visible matches', 'no-match');
  // Covered words are not `hidden` either: they are in the page, and the layer may go.
  if (state === 'visible' && elements.every(({ coveredBy }) => coveredBy))
    return verdict(false, `${element.description} is covered by ${element.coveredBy}`, 'covered');
  if (state === 'visible' || state === 'hidden') return verdict(state === 'visible', `visible: ${listOf(names, 3)}`);
  if (elements.length > 1) return verdict(false, severalMatches(subject, names), 'several-matches');
  return verdict(element.states.includes(state), `${element.description} is ${element.states.join(', ')}`);
}

function judgeOffences({ expected, offences, examined, foundNothing }: OffencesClaim): Judgement {
  if (offences.length === 0) return { outcome: 'held', expected, actual: examined };
  const more = offences.length > 5 ? `; and ${count(offences.length - 5, 'other')}` : '';
  const code = foundNothing ? 'no-match' : 'mismatch';
  return { outcome: 'failed', code, expected, actual: offences.slice(0, 5).join('. ') + more };
}
