import * as z from 'zod';
import type { Redactor } from '../core/text/redaction.ts';
import { ModelError } from '../model/failure.ts';
import type { Content, Message, ToolResult } from '../model/messages.ts';
import type { Model } from '../model/model.ts';

/** A tool answers the model, refuses what it was given, or ends the conversation with a value. */
export type ToolAnswer<Value> = { says: Content[] | string; error?: true } | { value: Value };

export interface Tool<Value> {
  name: string;
  description: string;
  input: z.ZodType;
  use(input: unknown): Promise<ToolAnswer<Value>>;
}

export function tool<Input extends z.ZodType, Value = never>(
  name: string,
  description: string,
  input: Input,
  use: (input: z.output<Input>) => Promise<ToolAnswer<Value>>,
): Tool<Value> {
  return {
    name,
    description,
    input,
    use: async (given) => {
      const parsed = input.safeParse(given);
      return parsed.success
        ? use(parsed.data)
        : { error: true, says: `The input is malformed:\n${z.prettifyError(parsed.error)}` };
    },
  };
}

export interface Conversation<Value> {
  system: string[];
  opening: Content[] | string;
  /** The last one is what the conversation must end with. */
  tools: Tool<Value>[];
  maxTurns?: number;
  /** In place of `model.max-turns`. */
  budget?: { turns: number; setting: string };
}

const maxReminders = 2;

/**
 * Runs the tool loop until a tool ends it. History is only appended to, since the API binds thinking to it,
 * and tools run one at a time, since they share a page.
 */
export async function converse<Value>(
  model: Model,
  redactor: Redactor,
  { system, opening, tools, maxTurns, budget }: Conversation<Value>,
): Promise<Value> {
  // Half an emoji would make the API refuse this request and every later one.
  const clean = (text: string) => redactor.text(text).toWellFormed();
  const blocks = (content: Content[] | string): Content[] =>
    (typeof content === 'string' ? [{ type: 'text' as const, text: content }] : content).map((block) =>
      block.type === 'text' ? { ...block, text: clean(block.text) || '(nothing)' } : block,
    );
  const declared = tools.map(({ name, description, input }) => {
    const { $schema: _, ...schema } = z.toJSONSchema(input, { io: 'input' });
    return { name, description, inputSchema: schema };
  });
  const request = {
    system: system.map(clean),
    tools: declared,
    messages: [{ role: 'user', content: blocks(opening) }] as Message[],
  };
  const ending = tools.at(-1)?.name;
  const turns = Math.min(maxTurns ?? Infinity, budget?.turns ?? model.maxTurns);
  let reminders = 0;

  for (let turn = 1; turn <= turns; turn++) {
    const reply = await model.ask(request);
    const { calls } = reply;
    if (calls.length === 0 && reminders++ === maxReminders)
      throw new ModelError(`The model would not call ${ending}.`, false);
    const results: (Content | ToolResult)[] = [];
    for (const { id, name, input } of calls) {
      const answer = (await tools.find((known) => known.name === name)?.use(input)) ?? {
        error: true,
        says: `There is no tool "${name}".`,
      };
      if ('value' in answer) return answer.value;
      results.push({ type: 'tool-result', call: id, content: blocks(answer.says), isError: answer.error });
    }
    if (calls.length === 0) results.push(...blocks(`Only tool calls count. Finish by calling ${ending}.`));
    else if (turns > 5 && turns - turn === 3) results.push(...blocks(`Three turns are left. Call ${ending} now.`));
    request.messages.push(reply, { role: 'user', content: results });
  }
  throw new ModelError(
    `The model's budget of ${turns} turns is spent, and it had not finished. Raise "${budget?.setting ?? 'model.max-turns'}".`,
    false,
  );
}
