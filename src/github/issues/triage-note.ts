import * as z from 'zod';
import type { IssueThread } from './issue-thread.ts';

const shape = z.object({
  format: z.literal(1),
  byModel: z.boolean(),
  duplicateOf: z.int().nullable(),
  /** The labels that triage put on, and those that it took off again. */
  added: z.array(z.string()),
  removed: z.array(z.string()),
});

/** What triage remembers, in the marker of its comment. */
export type TriageNote = z.output<typeof shape>;

export async function triageNoteOf(thread: IssueThread): Promise<TriageNote | undefined> {
  return shape.safeParse(await thread.note('triage')).data;
}
