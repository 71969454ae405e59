import { ActionError, BlockedError } from '../../core/errors.ts';
import type { TestRun } from '../../core/observation.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { count } from '../../core/text/wording.ts';
import type { CommandStep } from '../../steps/forms/command.ts';
import type { ShellCommand } from '../../steps/shell.ts';
import { fillShell } from '../../steps/shell.ts';
import { freshXml } from '../command/junit-files.ts';
import { loadFailure, readTestRun } from '../command/test-output.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers, StepOutcome } from '../step-outcome.ts';

export const commandSteps: Performers<CommandStep> = {
  run: async ({ name }, context) => runForStep(context, context.surroundings.app.commandNamed(name.template)),
  shell: async ({ command }, context) => runForStep(context, fillShell(command.template, context.lookup)),
};

async function runForStep(context: StepContext, command: ShellCommand): Promise<StepOutcome> {
  const { state, surroundings, timeoutMs } = context;
  // The clock of the file system ticks a little behind.
  const since = Date.now() - 10;
  const { observation: ran, ending } = await surroundings.app.runCommand(command, timeoutMs);
  const { output, exitCode } = ran;
  const observation = {
    ...ran,
    tests: readTestRun(output, freshXml(surroundings.folders.root, command.display, since)),
    loadFailure: exitCode === 0 ? undefined : loadFailure(output),
    ending: exitCode !== 0 && output.length > 1000 ? surroundings.redactor.text(output).slice(-12_000) : undefined,
  };
  state.last.command = observation;
  const actual = `It ${ending}`;
  const outcome = { expected: 'exit code 0, or a step that reads the exit code', actual, exhibits: [observation] };
  if (ending === undefined)
    return {
      ...outcome,
      error: new ActionError('command-timeout', `It did not finish within ${formatDuration(timeoutMs)}`),
    };
  if (exitCode !== 0) {
    const failure = new ActionError(
      exitCode === 127 ? 'no-such-command' : 'error-exit',
      `${actual}, and no step reads the exit code`,
    );
    return { ...outcome, signal: { subject: 'exit-code', failure } };
  }
  return observation.tests ? { ...outcome, ...testRunOutcome(context, observation.tests) } : outcome;
}

/** For a command that exited with 0. */
function testRunOutcome({ place }: StepContext, { runner, passed, failed, skipped }: TestRun): StepOutcome {
  const expected = 'tests that ran and passed';
  if (failed > 0) {
    const message = `It exited with code 0, but ${runner} reports ${count(failed, 'failed test')}`;
    return { expected, error: new ActionError('error-exit', message) };
  }
  if (passed === 0) {
    const reason = `The command ran no test: ${runner} reports ${skipped ? `all ${skipped} as skipped` : 'none'}.`;
    return { expected, error: new BlockedError('no-test-ran', reason, { place }) };
  }
  return { expected, actual: `It exited with code 0; ${runner} reports ${passed} passed and ${skipped} skipped` };
}
