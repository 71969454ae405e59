/** No experiment shows what words mean, so a second reader looks at what a plan took from the app. It can only refuse. */

import * as z from 'zod';
import type { Scenario } from '../../spec/scenarios.ts';
import type { Spec } from '../../spec/spec.ts';
import type { AgentContext } from '../agent-context.ts';
import { scenarioWithIntroduction } from '../briefing.ts';
import { converse, tool } from '../conversation.ts';
import { asData, prompt } from '../prompts.ts';
import type { SubmittedStep } from './submission.ts';

const answer = z.object({
  steps: z.array(z.object({ number: z.int(), agrees: z.boolean(), why: z.string().default('') })),
});

/** Of the steps in `asked`, those that the reader does not agree with, and why. */
export function doubtedBindings(
  { model, run }: AgentContext,
  spec: Spec,
  scenario: Scenario,
  steps: SubmittedStep[],
  asked: SubmittedStep[],
): Promise<Map<SubmittedStep, string>> {
  const lines = steps.flatMap((step) => {
    if (!asked.includes(step)) return `- ${step.text}`;
    return [
      `- ${step.text}`,
      `  Number ${asked.indexOf(step) + 1}. It checks: ${step.quote}`,
      ...(step.binds ?? []).map(({ words, to }) => `  It takes "${words}" to be "${to}"`),
      ...(step.mends ? [`  It replaces a step that failed: ${step.mends}`] : []),
    ];
  });
  const judge = tool('judge_bindings', 'Gives your answer for each numbered step.', answer, async (given) => {
    const doubts = asked.flatMap((step, index) => {
      const said = given.steps.filter(({ number }) => number === index + 1);
      return said.length > 0 && said.every(({ agrees }) => agrees) ? [] : [[step, said[0]?.why ?? ''] as const];
    });
    return { value: new Map(doubts) };
  });
  return converse(model, run.redactor, {
    system: [prompt('bindings', run.config)],
    opening: `${scenarioWithIntroduction(spec, scenario)}\n\nThe plan:\n${asData('app', lines.join('\n'))}`,
    tools: [judge],
    maxTurns: 3,
  });
}
