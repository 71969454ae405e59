/** Before a plan that holds is taken, a fresh conversation looks for a case of its requirement that the app gets wrong. */

import * as z from 'zod';
import type { Scenario } from '../../spec/scenarios.ts';
import type { AgentContext } from '../agent-context.ts';
import { projectBriefing, scenarioText } from '../briefing.ts';
import { converse, type ToolAnswer, tool } from '../conversation.ts';
import { Explorer } from '../explorer.ts';
import { exploringTools } from '../exploring-tools.ts';
import { asData, prompt } from '../prompts.ts';
import type { Accepted, Compiling } from './plan-review.ts';
import { readStep, submittedStep } from './submission.ts';

/** A scenario that someone wrote names its own case. Only a bare requirement leaves the choice of cases to the model. */
export function isOpenToChallenge(scenario: Scenario, { draft, failure }: Accepted): boolean {
  const isBareRequirement = scenario.derived && scenario.main.length === 1 && draft.lines.length === 1;
  return isBareRequirement && !failure && draft.lines.every(({ steps }) => steps.length > 0);
}

/** Gives the plan with a case added to its end, or nothing. It cannot take away or change what the plan checks. */
export async function challengePlan(
  context: AgentContext,
  { spec, scenario, review }: Compiling,
  { draft, compiled }: Accepted,
): Promise<Accepted | undefined> {
  const { run, build, model, project } = context;
  const explorer = new Explorer(build, spec.path);
  const steps = [...compiled.setup, ...compiled.main].filter(({ instruction }) => instruction);

  const addCase = tool(
    'add_case',
    'Adds steps to the end of the plan. Code checks them, and runs the whole plan on a fresh start of the app.',
    z.object({ steps: z.array(submittedStep).min(1) }),
    async (given): Promise<ToolAnswer<Accepted | undefined>> => {
      await explorer.reset();
      const lines = draft.lines.map((line) => ({ ...line, steps: [...line.steps, ...given.steps.map(readStep)] }));
      const reviewed = await review.judge({ setup: draft.setup, lines });
      return 'refusal' in reviewed ? { error: true, says: reviewed.refusal } : { value: reviewed };
    },
  );
  const letStand = tool('let_stand', 'Leaves the plan as it is.', z.object({}), async () => ({ value: undefined }));

  try {
    await explorer.replay(steps);
    const page = await explorer.outline();
    return await converse<Accepted | undefined>(model, run.redactor, {
      system: [prompt('challenge', run.config), projectBriefing(context, spec.text)],
      opening: [
        scenarioText(spec, scenario),
        `The plan that held, which has just been run again:\n${asData('app', steps.map(({ text }) => text).join('\n'))}`,
        ...(page ? [`You go on from where it ended.\n${asData('app', page)}`] : []),
      ].join('\n\n'),
      tools: [...exploringTools(explorer, spec.path, project), addCase, letStand],
    });
  } finally {
    await explorer.reset();
  }
}
