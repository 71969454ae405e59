/** A flag, a case or a CSV that its author has to mend. */
export class UsageError extends Error {}
