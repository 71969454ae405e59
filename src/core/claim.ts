import type { FailureCode } from './codes.ts';
import type { Json } from './observation.ts';

/**
 * An expectation with its variables filled in, beside what a probe read for it. This is all that the
 * judge is given, and it is saved so that a proof can be judged again.
 */
export type Claim = ComparisonClaim | StateClaim | OffencesClaim | EitherClaim;

/** It holds when one of its claims does. */
export interface EitherClaim {
  kind: 'either';
  claims: Claim[];
}

export interface ComparisonClaim {
  kind: 'comparison';
  /** The subject as the step names it. */
  subject: string;
  operator: Operator;
  operand?: Operand;
  reading: Reading;
}

export interface StateClaim {
  kind: 'state';
  subject: string;
  state: ElementState;
  /** The visible elements that the target matched. */
  elements: { description: string; states: ElementState[]; coveredBy?: string }[];
}

/** A whole-line expectation that holds when nothing offends against it. */
export interface OffencesClaim {
  kind: 'offences';
  expected: string;
  offences: string[];
  /** What was looked at, such as "14 links". */
  examined: string;
  /** There was nothing to look at, which is then the offence. */
  foundNothing?: true;
}

export const operators = [
  'is at least',
  'is at most',
  'is over',
  'is under',
  'is not',
  'is',
  'contains',
  'does not contain',
  'matches',
  'exists',
  'does not exist',
] as const;
export type Operator = (typeof operators)[number];

export const elementStates = [
  'visible',
  'hidden',
  'enabled',
  'disabled',
  'checked',
  'unchecked',
  'focused',
  'selected',
  'expanded',
  'collapsed',
  'invalid',
  'in view',
] as const;

export const sides = ['above', 'below', 'left of', 'right of'] as const;
export type Side = (typeof sides)[number];
export type ElementState = (typeof elementStates)[number];

export interface Operand {
  text: string;
  /** The JSON values that it can stand for: `5` is a number and `"5"` is not, but text off a page has no type. */
  json: Json[];
}

/** How a subject's values compare. */
export type ValueType =
  'json' | 'sql' | 'text' | 'wrapped-text' | 'url' | 'number' | 'decimal' | 'count' | 'ms' | 'px' | 'share';

export interface Reading {
  type: ValueType;
  /** None for a missing subject; several for a JSONPath with several matches. */
  values: Json[];
  /** A second spelling, such as the capitals that CSS shows a text in. Either one is the value. */
  displayed?: string;
  /** Why it has no value. */
  code?: FailureCode;
  /** Why the subject is missing, or where it was read. */
  note?: string;
  /** Why no comparison can hold, such as a body that is not JSON. */
  unreadable?: string;
  /** Why the value is only the start of the real one. */
  incomplete?: string;
  /** Why some of its letters are not known. */
  undecoded?: string;
}

export interface Judgement {
  /** Undecided when the reading cannot show either. */
  outcome: 'held' | 'failed' | 'undecided';
  /** Why it failed. */
  code?: FailureCode;
  expected: string;
  actual: string;
}
