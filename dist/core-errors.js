// src/core/errors.ts
function formatPlace({ file, line, column }) {
  return [file, line, line && column].filter(Boolean).join(":");
}
function formatProblem(problem) {
  return problem.file ? `${formatPlace(problem)}: ${problem.message}` : problem.message;
}
var InputError = class _InputError extends Error {
  problems;
  constructor(problems) {
    super(problems.map(formatProblem).join("\n"));
    this.problems = problems;
  }
  static at(place, message) {
    return new _InputError([{ ...place, severity: "error", message }]);
  }
};
var BlockedError = class extends Error {
  code;
  /** The log lines that show the cause. */
  log;
  constructor(code, reason, details = {}) {
    super(formatProblem({ ...details.place, message: reason }), { cause: details.cause });
    this.code = code;
    this.log = details.log ?? [];
  }
};
var ActionError = class extends Error {
  code;
  constructor(code, message) {
    super(message);
    this.code = code;
  }
};
function cancellation({ aborted, reason }) {
  if (!aborted) return void 0;
  return reason instanceof BlockedError ? reason : new BlockedError("cancelled", "The run was cancelled.");
}
function messageOf(error) {
  if (error instanceof AggregateError && !error.message) return messageOf(error.errors[0]);
  return error instanceof Error ? error.message : String(error);
}
function codeOf(error) {
  return typeof error === "object" && error !== null && "code" in error ? String(error.code) : void 0;
}

export {
  formatPlace,
  formatProblem,
  InputError,
  BlockedError,
  ActionError,
  cancellation,
  messageOf,
  codeOf
};
