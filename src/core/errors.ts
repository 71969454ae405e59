import type { BlockerCode, FailureCode, ProblemCode } from './codes.ts';

/** A place in one of the user's files. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

/** Something wrong with, or worth knowing about, what the user wrote. An error stops a run before the app boots. */
export interface Problem extends Partial<Place> {
  severity: 'error' | 'warning';
  message: string;
  code?: ProblemCode;
  /** A warning about how well the spec is written, which a run need not repeat. */
  advice?: true;
}

export function formatPlace({ file, line, column }: Partial<Place>): string {
  return [file, line, line && column].filter(Boolean).join(':');
}

export function formatProblem(problem: Omit<Problem, 'severity'>): string {
  return problem.file ? `${formatPlace(problem)}: ${problem.message}` : problem.message;
}

/** Bad usage, config or spec. */
export class InputError extends Error {
  readonly problems: Problem[];

  constructor(problems: Problem[]) {
    super(problems.map(formatProblem).join('\n'));
    this.problems = problems;
  }

  static at(place: Partial<Place>, message: string): InputError {
    return new InputError([{ ...place, severity: 'error', message }]);
  }
}

/** The check could not be made, which says nothing about the app. */
export class BlockedError extends Error {
  readonly code: BlockerCode;
  /** The log lines that show the cause. */
  readonly log: string[];

  constructor(code: BlockerCode, reason: string, details: { place?: Place; log?: string[]; cause?: unknown } = {}) {
    super(formatProblem({ ...details.place, message: reason }), { cause: details.cause });
    this.code = code;
    this.log = details.log ?? [];
  }
}

/** An action could not be done on an app that was there to do it on. */
export class ActionError extends Error {
  readonly code: FailureCode;

  constructor(code: FailureCode, message: string) {
    super(message);
    this.code = code;
  }
}

/** Why the run was stopped, if it was. */
export function cancellation({ aborted, reason }: AbortSignal): BlockedError | undefined {
  if (!aborted) return undefined;
  return reason instanceof BlockedError ? reason : new BlockedError('cancelled', 'The run was cancelled.');
}

export function messageOf(error: unknown): string {
  // Node reports a refusal on both loopback families as one error with no message of its own.
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}

export function codeOf(error: unknown): string | undefined {
  return typeof error === 'object' && error !== null && 'code' in error ? String(error.code) : undefined;
}
