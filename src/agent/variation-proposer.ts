/** Has a model think of more ways to stray from a journey. It writes actions only, since code says what is wrong. */

import * as z from 'zod';
import { marks } from '../core/discovery.ts';
import { oneLine, shorten } from '../core/text/wording.ts';
import type { Journey } from '../spec/journey.ts';
import { lintSteps } from '../spec/lint/lint.ts';
import { breaksRules, type Variation } from '../spec/variations.ts';
import { formOf, isExpectation, traitsOf } from '../steps/forms.ts';
import { originRefusal } from '../steps/origin.ts';
import type { Step } from '../steps/step.ts';
import type { AgentContext } from './agent-context.ts';
import { projectBriefing } from './briefing.ts';
import { converse, type ToolAnswer, tool } from './conversation.ts';
import { modelStep } from './exploring-tools.ts';
import { asData, prompt } from './prompts.ts';

const maxTurns = 3;

/** `pages` is what the walk saw. The model gets no hands of its own, so that the rules hold for all that it does. */
export function proposeVariations(
  context: AgentContext,
  journey: Journey,
  steps: Step[],
  tried: Variation[],
  pages: string[],
) {
  const { run, model, project } = context;
  const most = run.config.discovery['model-variations'];
  const refusal = (step: Step) => {
    const { instruction, text } = step;
    if (!instruction) return `"${text}" is not a step.`;
    const { timed, writtenBy } = traitsOf(instruction);
    const isOfTester = timed || writtenBy !== 'anyone' || formOf(instruction)?.group === 'Command';
    if (isExpectation(instruction) || instruction.kind === 'manual' || isOfTester)
      return `"${text}" is no action of a user.`;
    if (/[\w}]@(?![\w.-]*\.test\b)[\w-]+\./.test(text))
      return `"${text}" has an address outside the test inbox. Use \${email}.`;
    const isTheJourneys = steps.some((own) => own.text === text);
    return breaksRules(step, journey.rules) && !isTheJourneys
      ? `"${text}" breaks the journey's rules.`
      : originRefusal(step, run.config.vars)?.concat('.');
  };
  const submit = tool(
    'submit_variations',
    'Submits the variations. Code runs each from the start, and decides whether anything is wrong.',
    z.object({
      variations: z.array(z.object({ name: z.string(), steps: z.array(z.string()).min(1).max(40) })).max(most),
    }),
    async ({ variations }): Promise<ToolAnswer<Variation[]>> => {
      const value = variations.map(({ name, steps: lines }): Variation => {
        const own = lines.map((line) => modelStep(line, journey.file));
        return { name: shorten(oneLine(name), 80), family: 'model', isValid: false, steps: own };
      });
      const problems = value.flatMap(({ steps: own }) => [
        ...own.flatMap((step) => refusal(step) ?? []),
        ...lintSteps(own, project).flatMap(({ severity, message }) => (severity === 'error' ? message : [])),
      ]);
      return problems.length
        ? { error: true, says: `Mend these and submit again:\n- ${problems.join('\n- ')}` }
        : { value };
    },
  );
  const told = [
    `${journey.name}: ${journey.description}`,
    ...steps.map(({ text }, index) => `${index + 1}. ${text}`),
    `Rules: ${journey.rules || 'none'}`,
  ];
  const opening = [
    asData('spec', told.join('\n')),
    `The pages on its way:\n${asData('app', pages.join('\n\n'))}`,
    `Code already tries:\n${tried.map(({ name }) => `- ${name}`).join('\n')}`,
    `To have code follow a value, put it between "${marks.start}" and "${marks.end}". Submit at most ${most} variations.`,
  ];
  return converse<Variation[]>(model, run.redactor, {
    system: [prompt('vary', run.config), projectBriefing(context)],
    opening: opening.join('\n\n'),
    tools: [submit],
    maxTurns,
  });
}
