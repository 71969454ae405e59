/** Has a model turn a bug report into steps, and tests what it submits before taking it. */

import * as z from 'zod';
import { excerpt, oneLine, shorten } from '../core/text/wording.ts';
import { phrasePattern } from '../judge/reported-symptom.ts';
import { trial } from '../run/trial.ts';
import { cannotFail, hasWords, ungroundedValue, wordsOf } from '../spec/plan/grounding.ts';
import { isExpectation, traitsOf } from '../steps/forms.ts';
import type { Step } from '../steps/step.ts';
import { textsIn } from '../steps/template.ts';
import { projectBriefing } from './briefing.ts';
import { converse, type ToolAnswer, tool } from './conversation.ts';
import { examine, type Inquiry, type Reproduction } from './examination.ts';
import { Explorer } from './explorer.ts';
import { exploringTools, modelStep } from './exploring-tools.ts';
import { asData, prompt, testStandards } from './prompts.ts';
import { admit } from './reproduction-rules.ts';
import { sourceTools } from './source-tools.ts';

const maxIssueLength = 20_000;
/** After these, a model that goes on is fitting its steps to the checks. */
const maxTrials = 4;

const lines = (description: string) => z.array(z.string()).max(80).describe(description);
const submission = z.object({
  setup: lines('Steps that make the accounts and data that the report takes for granted').default([]),
  steps: lines('What the reporter did, with expectations that show it got there. All must hold on this build'),
  expectation: z.string().describe('One step that expects the correct behaviour, and fails while the bug is there'),
  quote: z.string().describe("The issue's exact words for what goes wrong"),
  control: lines("Steps that, after the same set-up, lead to where the expectation's target is found").default([]),
  correction: z
    .string()
    .optional()
    .describe('One sentence, only if a part of the report is wrong: which, and what you saw'),
});

const obstacles = {
  browser: 'It needs a browser or a device that the gate does not have',
  data: 'It needs data, an account or a service that the gate does not have',
  network: 'It depends on a fault of the network',
  intermittent: 'It does not happen every time',
  unclear: 'The report does not say enough to try it',
  unobservable: 'No step can observe it',
} as const;

export type Proposal = { reproduction: Reproduction; correction?: string } | { reason: string };

export async function proposeReproduction(
  inquiry: Inquiry,
  issue: { title: string; text: string },
  specPath: string,
): Promise<Proposal> {
  const { run, build, model, project, source } = inquiry;
  const explorer = new Explorer(build, specPath);
  let trials = 0;

  const judge = async (given: z.output<typeof submission>): Promise<ToolAnswer<Proposal>> => {
    const read = (texts: string[]) => texts.map((text) => modelStep(text.trim(), specPath));
    const [setup, main] = [read(given.setup), read([...given.steps, given.expectation])];
    const admitted = admit(inquiry, { setup, main, cleanup: [] }, read(given.control), issue.title, specPath);
    const problems = 'problems' in admitted ? admitted.problems : groundingProblems(inquiry, issue.text, given, main);
    if ('problems' in admitted || problems.length)
      return { error: true, says: `Nothing was run. Mend these and submit again:\n- ${problems.join('\n- ')}` };

    // What the model did while exploring must not be what makes the steps go as they do.
    await explorer.reset();
    const attempt = await trial(admitted.scenario, { build, spec: specPath, fresh: true });
    const reading = await examine(inquiry, admitted, attempt);
    const correction = shorten(oneLine(given.correction ?? ''), 300) || undefined;
    if (reading.shows !== 'nothing' || ++trials === maxTrials) return { value: { reproduction: admitted, correction } };
    const advice = 'Mend the steps and submit again, or call cannot_test.';
    return { error: true, says: `On a fresh start this showed nothing.\n${asData('app', reading.reason)}\n${advice}` };
  };

  try {
    return await converse<Proposal>(model, run.redactor, {
      system: [prompt('reproduce', run.config), projectBriefing(inquiry) + testStandards(run.config)],
      opening: `Reproduce this report.\n\n${asData('issue', excerpt(issue.text, maxIssueLength))}`,
      budget: { turns: run.config.validate['max-turns'], setting: 'validate.max-turns' },
      tools: [
        ...exploringTools(explorer, specPath, project),
        ...sourceTools(source),
        tool(
          'cannot_test',
          'Leaves the issue for a person, when steps cannot try what it reports.',
          z.object({
            obstacle: z.enum(Object.keys(obstacles) as (keyof typeof obstacles)[]),
            why: z.string().describe('One sentence'),
          }),
          async ({ obstacle, why }) => ({
            value: { reason: `${obstacles[obstacle]}. In the model's words: ${shorten(oneLine(why), 300)}` },
          }),
        ),
        tool(
          'submit_reproduction',
          'Submits the steps. Code checks them, runs them on a fresh start of the app, and decides the outcome.',
          submission,
          judge,
        ),
      ],
    });
  } finally {
    await explorer.reset();
  }
}

/** Any expectation can be made to fail. This one must be about what the issue says. */
function groundingProblems(
  { source }: Inquiry,
  issue: string,
  { quote, setup, steps }: z.output<typeof submission>,
  main: Step[],
): string[] {
  const { instruction } = main.at(-1) ?? {};
  if (!instruction) return [];
  const isQuote = hasWords(issue, quote) && wordsOf(quote).length >= Math.min(2, wordsOf(issue).length);
  const earlier = main.slice(0, -1).flatMap((step) => step.instruction ?? []);
  const entered = [...setup, ...steps, ...earlier.flatMap(textsIn).map(({ template }) => template)];
  const readsStatus = instruction.kind === 'expect' && instruction.subject.kind === 'status';
  const value = readsStatus ? undefined : ungroundedValue(instruction, issue, entered);
  const isInSource = value !== undefined && /\p{L}/u.test(value) && source.holds([phrasePattern(value)]);
  const arrives = earlier.some((step) => isExpectation(step) && !traitsOf(step).absence);
  const tautology = cannotFail(instruction);
  return [
    !isQuote && '"quote" must be two or more consecutive words of the issue.',
    tautology && `The expectation cannot fail: ${tautology}.`,
    value !== undefined &&
      !isInSource &&
      `"${value}" is not in the issue, the source or what the steps enter. Expect what the issue says.`,
    traitsOf(instruction).absence &&
      !arrives &&
      'An absence also holds on the wrong page. Put an expectation in "steps" that shows they got there.',
  ].filter((problem) => typeof problem === 'string');
}
