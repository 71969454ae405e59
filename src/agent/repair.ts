/** Asks for a new target for a compiled action whose own is gone. A proposal is shown, and never used for a verdict. */

import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { AttemptRecord } from '../core/record.ts';
import type { Repair } from '../core/result.ts';
import { judgeSteps } from '../judge/scenario.ts';
import { trial } from '../run/trial.ts';
import type { Scenario } from '../spec/scenarios.ts';
import { stepsOf } from '../spec/spec.ts';
import type { Step } from '../steps/step.ts';
import type { AgentContext } from './agent-context.ts';
import { converse, type ToolAnswer, tool } from './conversation.ts';
import { Explorer } from './explorer.ts';
import { modelStep } from './exploring-tools.ts';
import { asData, prompt } from './prompts.ts';

const withoutTarget = ({ instruction }: Step) =>
  instruction && 'target' in instruction && { ...instruction, target: undefined };

/** The compiled action that stopped an attempt because nothing, or too much, matched its target. */
export function movedAction(scenario: Scenario, attempt: AttemptRecord | undefined): Step | undefined {
  const index = attempt?.steps.findIndex(({ status }) => status === 'failed') ?? -1;
  const record = attempt?.steps[index];
  const moved =
    record?.compiled && !record.expectation && (record.code === 'no-match' || record.code === 'several-matches');
  const step = moved ? stepsOf(scenario)[index] : undefined;
  return step && withoutTarget(step) ? step : undefined;
}

export async function proposeRepair(
  context: AgentContext,
  spec: string,
  scenario: Scenario,
  broken: Step,
): Promise<Repair | undefined> {
  const { run, build, model } = context;
  const explorer = new Explorer(build, spec);
  const steps = stepsOf(scenario);
  let page: string | undefined;
  try {
    await explorer.run(
      steps.slice(0, steps.indexOf(broken)).filter(({ instruction }) => instruction?.kind !== 'screenshot'),
    );
    page = await explorer.outline();
  } finally {
    await explorer.reset();
  }
  if (page === undefined) return undefined;

  const input = z.object({
    step: z
      .string()
      .optional()
      .describe('The same action with a new target. Leave it out if the page has nothing that does the job'),
  });
  const propose = tool(
    'propose_repair',
    'Gives your answer.',
    input,
    async ({ step }): Promise<ToolAnswer<Repair | undefined>> => {
      if (!step) return { value: undefined };
      const repaired = modelStep(step, spec, broken.line);
      if (!isDeepStrictEqual(withoutTarget(repaired), withoutTarget(broken)))
        return { error: true, says: 'Only the target may change.' };
      const swap = (list: Step[]) => list.map((old) => (old === broken ? repaired : old));
      const swapped = { setup: swap(scenario.setup), main: swap(scenario.main), cleanup: swap(scenario.cleanup) };
      const record = await trial({ ...scenario, ...swapped }, { build, spec });
      const tried = record.steps.find(({ text }) => text === repaired.text);
      if (tried?.status !== 'passed')
        return { error: true, says: asData('app', `That could not be done: ${tried?.actual}`) };
      return {
        value: {
          spec,
          id: scenario.id,
          line: broken.line,
          from: broken.text,
          to: repaired.text,
          passes: judgeSteps(record).verdict === 'pass',
        },
      };
    },
  );
  const opening = `The line of the spec:\n${asData('spec', broken.compiled?.from ?? '')}\n\nThe action that failed: ${broken.text}\n\n${asData('app', page)}`;
  return converse(model, run.redactor, {
    system: [prompt('repair', run.config)],
    opening,
    tools: [propose],
    maxTurns: 3,
  });
}
