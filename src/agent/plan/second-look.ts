/** Before a failing expectation is reported, a fresh conversation says whether the app or the step is wrong. */

import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import type { Diagnosis } from '../../core/result.ts';
import { oneLine, shorten } from '../../core/text/wording.ts';
import { hasWords, quotedTexts, wordsOf } from '../../spec/plan/grounding.ts';
import { plannedSteps } from '../../spec/plan/plan-file.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { type Spec, stepsOf } from '../../spec/spec.ts';

import type { Step } from '../../steps/step.ts';
import type { AgentContext } from '../agent-context.ts';
import { scenarioWithIntroduction } from '../briefing.ts';
import { converse, type ToolAnswer, tool } from '../conversation.ts';
import { Explorer } from '../explorer.ts';
import { exploringTools, modelStep } from '../exploring-tools.ts';
import { asData, prompt } from '../prompts.ts';
import type { Accepted, PlanReview } from './plan-review.ts';
import { readStep, submittedStep, withSteps } from './submission.ts';

/** After these, a model that goes on is fitting the step to the app. */
const mostMends = 2;
const mostTurns = 10;

type Outcome = { mended: Accepted } | { diagnosis: Diagnosis };

/** A step less its targets and its describing words, which are all that a mend may change. */
function fixedPart(step: Step): unknown {
  const kept = JSON.stringify([step.instruction, step.instruction && step.throughout], (key, part) => {
    if (key === 'target' || key === 'other') return undefined;
    return typeof part?.template === 'string' ? part.template.match(/\$\{[^{}]*\}|\d+|^(true|false|null)$/g) : part;
  });
  return JSON.parse(kept);
}

export async function takeSecondLook(
  context: AgentContext,
  { spec, scenario, review }: { spec: Spec; scenario: Scenario; review: PlanReview },
  { draft, compiled, failure }: Accepted & Required<Pick<Accepted, 'failure'>>,
): Promise<Outcome> {
  const { run, build, model, project } = context;
  const { step, planned, record } = failure;
  const steps = stepsOf(compiled);
  const earlier = steps.slice(0, steps.indexOf(step));
  const explorer = new Explorer(build, spec.path);
  let mends = 0;

  const mend = async (given: z.output<typeof submittedStep>): Promise<ToolAnswer<Outcome>> => {
    const refuse = (says: string) => ({ error: true as const, says });
    const replacement = { ...readStep({ ...given, quote: planned?.quote }), mends: step.text };
    if (!isDeepStrictEqual(fixedPart(modelStep(replacement.text, spec.path)), fixedPart(step)))
      return refuse('Only a target or a binding may change. Keep the form, the comparison and the values of the step.');
    const prose = step.compiled?.from ?? '';
    const values = [...quotedTexts(prose), ...wordsOf(prose).filter((word) => /^\d/.test(word))];
    const lost = values.find((value) => hasWords(step.text, value) && !hasWords(replacement.text, value));
    if (lost !== undefined) return refuse(`"${lost}" is a value of the spec, and must stay in the step.`);
    if (mends++ >= mostMends) return refuse('No more mends are tried. Call conclude.');
    await explorer.reset();
    const mended = await review.judge(withSteps(draft, (one) => (one === planned ? replacement : one)));
    if ('refusal' in mended) return refuse(mended.refusal);
    const at = planned && plannedSteps(draft).indexOf(planned);
    if (mended.failure && mended.failure.planned === plannedSteps(mended.draft)[at ?? -1])
      return refuse(`That fails too.\n${asData('app', mended.failure.record.actual)}`);
    return { value: { mended } };
  };

  try {
    await build.stopShared();
    const replayed = await explorer.run(
      earlier.filter(({ instruction }) => instruction && instruction.kind !== 'screenshot'),
    );
    const evidence = [
      explorer.describe([...replayed.filter(({ expectation }) => !expectation).slice(-1), record]),
      await explorer.outline(),
    ]
      .filter(Boolean)
      .join('\n\n');
    return await converse<Outcome>(model, run.redactor, {
      system: [prompt('second-look', run.config)],
      opening: [
        scenarioWithIntroduction(spec, scenario),
        `The steps that held:\n${asData('app', earlier.map(({ text }) => text).join('\n'))}`,
        `The step that failed checks "${planned?.quote}".\n${asData('app', evidence)}`,
      ].join('\n\n'),
      maxTurns: mostTurns,
      tools: [
        ...exploringTools(explorer, spec.path, project),
        tool('mend_step', 'Replaces the step that failed. Code tests it as it tested the plan.', submittedStep, mend),
        tool(
          'conclude',
          'Leaves the failure standing.',
          z.object({ finding: z.enum(['app-is-wrong', 'not-found']), why: z.string().describe('One sentence') }),
          async ({ finding, why }) => ({
            value: {
              diagnosis: {
                step: step.text,
                finding,
                why: shorten(oneLine(why), 300),
                lookedAt: finding === 'not-found' ? [...explorer.pagesSeen] : [],
              },
            },
          }),
        ),
      ],
    });
  } finally {
    await explorer.reset();
  }
}
