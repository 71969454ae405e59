import { unlessMachineFault } from '../app/machine-fault.ts';
import { BlockedError, formatProblem, InputError, type Problem } from '../core/errors.ts';
import { exitCode } from '../core/exit-code.ts';

export interface Failure {
  exitCode: number;
  problems: Problem[];
  logLines: string[];
}

/** What a step shows of the error that ended it. */
export function failureOf(thrown: unknown): Failure {
  const error = unlessMachineFault(thrown);
  if (error instanceof InputError) {
    // The log shows an annotation's message without its place.
    const placed = error.problems.filter(({ severity, file }) => severity === 'error' && file);
    return { exitCode: exitCode.badInput, problems: error.problems, logLines: placed.map(formatProblem) };
  }
  if (error instanceof BlockedError)
    return { exitCode: exitCode.blocked, problems: [{ severity: 'error', message: error.message }], logLines: [] };
  // Nothing has redacted this error, so it goes only to the log, which the runner masks.
  const message = 'proofgate hit a bug of its own. Please report it, with the stack trace from the log.';
  const trace = (error instanceof Error && error.stack) || String(error);
  return { exitCode: exitCode.bug, problems: [{ severity: 'error', message }], logLines: [trace] };
}
