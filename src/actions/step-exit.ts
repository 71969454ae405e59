import { exitCode } from '../core/exit-code.ts';

/** Gives the one way for a step to end well. Signal handling swallows uncaught errors, after which Node would exit with 0. */
export function guardExit(): (code: number) => void {
  process.exitCode = exitCode.blocked;
  // A log that nobody reads any more is no reason to stop.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  // A call to GitHub that was given up on would keep the process alive.
  return (code) => process.stdout.write('', () => process.exit(code));
}
