import type { Claim, EitherClaim, Judgement, OffencesClaim, StateClaim } from '../core/claim.ts';
import type { FailureCode } from '../core/codes.ts';
import { count, listOf, severalMatches } from '../core/text/wording.ts';
import { judgeComparison } from './compare.ts';

export function judgeClaim(claim: Claim): Judgement {
  if (claim.kind === 'either') return judgeEither(claim.claims.map(judgeClaim));
  if (claim.kind === 'comparison') return judgeComparison(claim);
  return claim.kind === 'state' ? judgeState(claim) : judgeOffences(claim);
}

/** The sides of an `either` that hold, or all of them where none does. */
function decidingSides({ claims }: EitherClaim): Claim[] {
  const held = claims.filter((claim) => judgeClaim(claim).outcome === 'held');
  return held.length > 0 ? held : claims;
}

export function isAbsence(claim: Claim): boolean {
  if (claim.kind === 'either') return decidingSides(claim).every(isAbsence);
  if (claim.kind === 'offences') return true;
  if (claim.kind === 'state') return claim.state === 'hidden' || claim.state === 'unchecked';
  const { operator, operand } = claim;
  if (operator === 'is') return operand !== undefined && /^(0|null|)$/.test(operand.text);
  return ['is not', 'does not contain', 'does not exist', 'is at most', 'is under'].includes(operator);
}

/** An absence, an exact count or an upper bound can be true only because the app has not finished. */
export function canHoldTooEarly(claim: Claim): boolean {
  if (claim.kind === 'either') return decidingSides(claim).every(canHoldTooEarly);
  if (claim.kind !== 'comparison' || claim.operator !== 'is') return isAbsence(claim);
  const { reading, operand } = claim;
  // `select count(*)` gives its count as a column.
  return isAbsence(claim) || reading.type === 'count' || (reading.type === 'sql' && /^\d+$/.test(operand?.text ?? ''));
}

export function judgeEither(sides: Judgement[]): Judgement {
  const expected = `either ${sides.map((side) => side.expected).join(' or ')}`;
  const deciding =
    sides.find(({ outcome }) => outcome === 'held') ?? sides.find(({ outcome }) => outcome === 'undecided');
  if (deciding) return { outcome: deciding.outcome, expected, actual: deciding.actual };
  const code = sides.some((side) => side.code === 'no-match') ? 'no-match' : 'mismatch';
  return { outcome: 'failed', code, expected, actual: [...new Set(sides.map(({ actual }) => actual))].join('; ') };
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
  const held = element.states.includes(state);
  if (state === 'in view') return verdict(held, `${element.description} is ${held ? state : 'out of view'}`);
  return verdict(held, `${element.description} is ${element.states.join(', ')}`);
}

function judgeOffences({ expected, offences, examined, foundNothing }: OffencesClaim): Judgement {
  if (offences.length === 0) return { outcome: 'held', expected, actual: examined };
  const more = offences.length > 5 ? `; and ${count(offences.length - 5, 'other')}` : '';
  const code = foundNothing ? 'no-match' : 'mismatch';
  return { outcome: 'failed', code, expected, actual: offences.slice(0, 5).join('. ') + more };
}
