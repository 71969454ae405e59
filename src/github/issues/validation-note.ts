import { hash } from 'node:crypto';
import * as z from 'zod';
import { BlockedError } from '../../core/errors.ts';
import type { IssueText } from '../../core/issue.ts';
import { outcomes } from '../../core/validation.ts';
import { noteIn } from '../marker.ts';
import type { IssueThread } from './issue-thread.ts';

const schema = z.object({
  format: z.literal(1),
  outcome: z.enum(outcomes),
  /** Of the text that the outcome is about. */
  digest: z.string(),
  /** A maintainer approved that text. */
  approved: z.boolean().optional(),
  at: z.string(),
  artifactUrl: z.string().optional(),
  /** Paths start at the top of the repository. */
  confirmed: z
    .object({
      /** The folder of the config, in which `command` runs. */
      folder: z.string(),
      test: z.string(),
      spec: z.string(),
      command: z.string(),
      /** Of each file that the fix must leave alone. */
      hashes: z.record(z.string(), z.string()),
      /** What brought the bug, where a good commit was given. */
      cause: z
        .object({
          commit: z.string().nullable(),
          hunks: z.array(z.object({ file: z.string(), from: z.number(), to: z.number() })),
        })
        .optional(),
      pullRequest: z.number().optional(),
    })
    .optional(),
});

/** What validate remembers of an issue, in its comment there. */
export type ValidationNote = z.output<typeof schema>;

/** Long enough that an author cannot find a second text to go with an approval. */
export function digestOf({ title, body }: IssueText): string {
  return hash('sha256', JSON.stringify([title, body.replace(/\r\n?/g, '\n')])).slice(0, 32);
}

/** Git may change line endings on checkout. */
export function fileHash(text: string): string {
  return hash('sha256', text.replaceAll('\r\n', '\n'));
}

export async function ownNote(thread: IssueThread): Promise<ValidationNote | undefined> {
  return parsed(await thread.note('validate'), thread);
}

/** The handoff and the check may run with another token than validate did, such as the default one beside an app's. */
export async function trustedNote(thread: IssueThread): Promise<ValidationNote | undefined> {
  const { repository } = thread;
  const marked = (await thread.comments()).filter(({ body }) => noteIn('validate', body));
  const login = marked.length ? await repository.ownLogin() : undefined;
  const notes: (ValidationNote | undefined)[] = [];
  for (const { author, byBot, body } of marked)
    if (author === login || byBot || (await repository.canWrite(author)))
      notes.push(parsed(noteIn('validate', body), thread));
  // The oldest, so that an agent with a token cannot replace the record by adding one.
  return notes.find((note) => note?.confirmed) ?? notes[0];
}

function parsed(note: object | undefined, { number }: IssueThread): ValidationNote | undefined {
  if (note && 'format' in note && Number(note.format) > 1)
    throw new BlockedError('github', `A newer proofgate validated #${number}. Use that version.`);
  return schema.safeParse(note).data;
}
