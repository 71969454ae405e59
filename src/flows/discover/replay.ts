/** Turns a suspect into the fewest steps that show it on a fresh start of the app, or into nothing. */

import type { AgentContext } from '../../agent/agent-context.ts';
import type { AttemptRecord } from '../../core/record.ts';
import { foundNothing, lastStatus } from '../../judge/reported-symptom.ts';
import { blockerOf } from '../../judge/scenario.ts';
import { trial } from '../../run/trial.ts';
import { lintSteps } from '../../spec/lint/lint.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { isExpectation } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import type { Suspect } from './exploration.ts';

export function scenarioOf(id: string, title: string, main: Step[]): Scenario {
  return { id, title, line: 1, derived: false, covers: [], setup: [], main, cleanup: [] };
}

/** Whether every step held but the last, and that one failed on something that it found. */
export function showsIt({ symptom }: Suspect, steps: Step[], attempt: AttemptRecord): boolean {
  const [step, record] = [steps.at(-1), attempt.steps[steps.length - 1]];
  if (blockerOf(attempt) || !step?.instruction || record?.status !== 'failed') return false;
  if (symptom.kind === 'expectation') return true;
  const isOtherError = symptom.kind !== 'server-error' && (lastStatus(attempt) ?? 0) >= 500;
  return record.claim !== undefined && !foundNothing(step.instruction, record) && !isOtherError;
}

export async function replays(context: AgentContext, suspect: Suspect, steps: Step[]): Promise<boolean> {
  const last = steps.at(-1) as Step;
  if (lintSteps(steps, context.project).some(({ severity }) => severity === 'error')) return false;
  // What is wrongly there stays there, so there is no need to wait out the step.
  const isQuick = suspect.symptom.kind !== 'expectation' && last.instruction !== undefined && last.within === undefined;
  const main = isQuick ? steps.with(-1, { ...last, within: 1000 } as Step) : steps;
  const attempt = await trial(scenarioOf('replay', '', main), { build: context.build, spec: last.file, fresh: true });
  return showsIt(suspect, main, attempt);
}

/** Leaves out each step that the symptom can do without. */
export async function cutDown(context: AgentContext, suspect: Suspect): Promise<Step[]> {
  const { symptom, variation } = suspect;
  const isSpare = ({ instruction }: Step) => {
    // Without the journey's actions, its expectation would fail on any app.
    if (symptom.kind === 'expectation') return isExpectation(instruction) || instruction?.kind === 'use-region';
    if (symptom.kind !== 'double' || !variation.repeats) return true;
    // Without these a race would sometimes be lost, or a first mail taken for a second.
    return instruction?.kind !== 'use-slow-network' && instruction?.kind !== 'wait-email';
  };
  let { steps } = suspect;
  const closing = Math.max(1, symptom.closing.length);
  const checks = steps.slice(0, -closing).filter(({ instruction }) => isExpectation(instruction));
  const groups = [
    checks,
    ...steps
      .slice(0, -closing)
      .filter((step) => isSpare(step) && !checks.includes(step))
      .toReversed()
      .map((step) => [step]),
  ];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const fewer = steps.filter((step) => !group.includes(step));
    if (await replays(context, suspect, fewer)) steps = fewer;
  }
  return steps;
}
