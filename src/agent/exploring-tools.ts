import * as z from 'zod';
import { lintSteps, type Project } from '../spec/lint/lint.ts';
import { Cursor } from '../steps/cursor.ts';
import { isExpectation } from '../steps/forms.ts';
import { describeLocator, type Locator } from '../steps/locator.ts';
import { parseStep } from '../steps/parse.ts';
import type { Step } from '../steps/step.ts';
import { target as targetSlot } from '../steps/target.ts';
import { tokenize } from '../steps/tokens.ts';
import { type Tool, tool } from './conversation.ts';
import type { Explorer } from './explorer.ts';
import { asData } from './prompts.ts';

/** The API takes smaller pictures once a request holds more than twenty. */
const maxScreenshots = 8;

export function modelStep(text: string, file: string, line = 1): Step {
  return parseStep({ text: text.replace(/\s*[\r\n]\s*/g, ' '), file, line, column: 1, origin: 'model' });
}

export function readLocator(text: string): Locator | undefined {
  const tokenized = tokenize(text);
  const cursor = new Cursor('tokens' in tokenized ? tokenized.tokens : []);
  const target = targetSlot.read(cursor);
  return target && !cursor.next ? describeLocator(target, 'see', () => ({ json: '', typed: false })) : undefined;
}

function refusal(step: Step, project: Project): string | undefined {
  const { instruction, text } = step;
  if (!instruction) return `"${text}" is not a step. ${step.hint?.message ?? 'Use one of the forms.'}`;
  // An expectation that could be tried could be reworded until it held.
  if (isExpectation(instruction)) return `"${text}": expectations are not tried. To test a target or a path, Save it.`;
  if (instruction.kind === 'screenshot' || instruction.kind === 'manual') return `"${text}" is of no use here.`;
  const unknown = lintSteps([step], project).find(({ code }) => code === 'unknown-name' || code === 'bad-value');
  return unknown?.message;
}

export function exploringTools(explorer: Explorer, spec: string, project: Project): Tool<never>[] {
  let screenshots = 0;
  return [
    tool(
      'try_steps',
      'Runs steps on the live app, from where the last ones left off, until one fails. Shows what each found, and then the page, or what has changed on it. No Expect steps.',
      z.object({
        steps: z.array(z.string()).min(1).max(40),
        start_over: z
          .boolean()
          .optional()
          .describe('First drop the browser, cookies and variables. The app keeps what its server stores'),
      }),
      async ({ steps: lines, start_over: startOver }) => {
        const steps = lines.map((line) => modelStep(line, spec));
        const refusals = steps.flatMap((step) => refusal(step, project) ?? []);
        if (refusals.length) return { error: true, says: `Nothing was run.\n${refusals.join('\n')}` };
        if (startOver) await explorer.reset();
        const records = await explorer.run(steps);
        const usedPage = records.some(
          ({ type, steps: inner }) => type === 'ui' || inner?.some((step) => step.type === 'ui'),
        );
        const page = usedPage && (await explorer.outline({ changesOnly: true }));
        const seen = [explorer.describe(records), ...explorer.newErrors(), page];
        return { says: asData('app', seen.filter(Boolean).join('\n\n')) };
      },
    ),
    tool(
      'look',
      'Shows the current page: its accessibility tree, or a screenshot.',
      z.object({
        within: z.string().optional().describe('A target, such as main or css `#list`'),
        screenshot: z.boolean().optional(),
      }),
      async ({ within, screenshot }) => {
        const scope = within === undefined ? undefined : readLocator(within);
        if (within !== undefined && !scope) return { error: true, says: `"${within}" is not a target.` };
        if (screenshot && screenshots++ >= maxScreenshots)
          return { error: true, says: 'No more screenshots. Use the tree.' };
        const seen = await (screenshot ? explorer.screenshot() : explorer.outline({ scope }));
        if (seen === undefined) return { error: true, says: 'No page is open. Try an Open step first.' };
        return { says: typeof seen === 'string' ? asData('app', seen) : [{ type: 'picture', png: seen }] };
      },
    ),
    tool(
      'database_schema',
      "Lists the database's tables and columns.",
      z.object({ table: z.string().optional().describe('Only tables with this in their name') }),
      async ({ table = '' }) => ({ says: asData('app', await explorer.schema(table)) }),
    ),
    tool('inbox', 'Lists the mail that the app has sent since you last started over.', z.object({}), async () => ({
      says: asData('app', await explorer.inbox()),
    })),
  ];
}
