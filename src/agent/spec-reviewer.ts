/** Asks a model what a spec leaves open, and keeps the points whose quotes are really there. */

import * as z from 'zod';
import type { Config } from '../config/load.ts';
import { pointKinds, type ReviewPoint } from '../core/spec-review.ts';
import type { Redactor } from '../core/text/redaction.ts';
import { excerpt, oneLine, shorten } from '../core/text/wording.ts';
import type { Model } from '../model/model.ts';
import { lineOfQuote } from '../spec/quotation.ts';
import { converse, type ToolAnswer, tool } from './conversation.ts';
import { asData, prompt } from './prompts.ts';

export interface SpecText {
  file: string;
  text: string;
}

export const mostReviewed = { characters: 100_000, ofOthers: 200_000, points: 12 };

const submitted = z.object({
  kind: z.enum(pointKinds),
  message: z.string(),
  quotes: z.array(z.object({ file: z.string(), text: z.string() })).max(4),
  criterion: z.string(),
});

function read(
  { kind, message, quotes, criterion }: z.output<typeof submitted>,
  own: SpecText,
  others: SpecText[],
): ReviewPoint | string {
  const found = quotes.map(({ file, text }) => {
    const source = [own, ...others].find((one) => one.file === file);
    return { file, line: lineOfQuote(source?.text ?? '', text) ?? 0, text: shorten(oneLine(text), 400) };
  });
  const invented = found.find(({ line }) => line === 0);
  if (invented) return `"${invented.text}" is not two or more consecutive words of ${invented.file}.`;
  const ofOwn = new Set(found.filter(({ file }) => file === own.file).map(({ text }) => text));
  if (ofOwn.size < (kind === 'contradiction' ? 2 : 1))
    return `"${shorten(message, 60)}" must quote more of ${own.file}.`;
  if (kind === 'conflict' && found.every(({ file }) => file === own.file))
    return `"${shorten(message, 60)}" must quote the other spec too.`;
  if (criterion.trim() === '') return `"${shorten(message, 60)}" has no criterion.`;
  return { kind, message: shorten(oneLine(message), 500), quotes: found, criterion: shorten(oneLine(criterion), 500) };
}

/** `dropped` counts the points that were still unfounded after the model had been told. */
export function reviewSpec(
  { model, redactor, config }: { model: Model; redactor: Redactor; config: Config },
  own: SpecText,
  others: SpecText[],
): Promise<{ points: ReviewPoint[]; dropped: number }> {
  let wasSentBack = false;
  const submit = tool(
    'submit_review',
    'Submits all the points.',
    z.object({ points: z.array(submitted) }),
    async (given): Promise<ToolAnswer<{ points: ReviewPoint[]; dropped: number }>> => {
      const readings = given.points.slice(0, mostReviewed.points).map((point) => read(point, own, others));
      const problems = readings.filter((one) => typeof one === 'string');
      if (problems.length === 0 || wasSentBack)
        return { value: { points: readings.filter((one) => typeof one !== 'string'), dropped: problems.length } };
      wasSentBack = true;
      return { error: true, says: `Mend these, and submit all the points again:\n- ${problems.join('\n- ')}` };
    },
  );
  const shown = ({ file, text }: SpecText) =>
    asData('spec', `File: ${file}\n\n${excerpt(text, mostReviewed.characters)}`);
  return converse(model, redactor, {
    system: [prompt('review-spec', config)],
    opening: ['The other specs:', others.map(shown).join('\n') || 'None.', 'The spec to review:', shown(own)].join(
      '\n\n',
    ),
    tools: [submit],
    maxTurns: 4,
  });
}
