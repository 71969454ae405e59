/** A plan as a model submits it. */

import * as z from 'zod';
import { lineText } from '../../spec/plan/plan.ts';
import type { Draft, PlannedStep } from '../../spec/plan/plan-file.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { stepsOf } from '../../spec/spec.ts';

export const submittedStep = z.object({
  step: z.string(),
  quote: z.string().optional().describe("For an Expect step: the spec's exact words that it checks"),
  binds: z
    .array(z.object({ words: z.string(), to: z.string() }))
    .optional()
    .describe(
      "For an Expect step: describing words of its quote, and the app's wording or data that the step uses for them",
    ),
  contrary: z
    .array(z.object({ replace: z.string(), with: z.string() }))
    .max(4)
    .optional()
    .describe(
      'For an Expect step: earlier actions, word for word, and what to do in their place ("" for nothing) so that it is false',
    ),
});

export const submission = z.object({
  setup: z
    .array(z.string())
    .default([])
    .describe('Steps that prepare what the scenario takes for granted. They prove nothing'),
  lines: z.array(
    z.object({
      line: z.int().describe('The number of a prose line'),
      steps: z.array(submittedStep).default([]),
      not_executed: z
        .string()
        .optional()
        .describe('What of the line cannot be checked from outside the app, and why. With steps, they check the rest'),
    }),
  ),
});

/** With what only its review needs. */
export interface SubmittedStep extends PlannedStep {
  contrary?: { replace: string; with: string }[];
  /** The step that failed in its place. */
  mends?: string;
}

export function readStep({ step, quote, binds, contrary }: z.output<typeof submittedStep>): SubmittedStep {
  return {
    text: step.trim(),
    quote: quote?.trim() || undefined,
    ...(binds?.length && { binds }),
    ...(contrary?.length && { contrary }),
  };
}

export function readSubmission({ setup, lines }: z.output<typeof submission>, scenario: Scenario): Draft {
  const written = stepsOf(scenario).map(lineText);
  return {
    setup: setup.map((text) => ({ text: text.trim() })),
    lines: lines
      .toSorted((a, b) => a.line - b.line)
      .map(({ line, steps, not_executed: reason }) => ({
        number: line,
        prose: written[line - 1] ?? '',
        steps: steps.map(readStep),
        notExecuted: reason?.trim() || undefined,
      })),
  };
}

export function withSteps(draft: Draft, change: (step: SubmittedStep) => SubmittedStep): Draft {
  return { setup: draft.setup, lines: draft.lines.map((line) => ({ ...line, steps: line.steps.map(change) })) };
}
