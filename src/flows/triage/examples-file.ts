import * as z from 'zod';
import { InputError, messageOf } from '../../core/errors.ts';
import { displayPath, readTextFile } from '../../core/text/text-file.ts';
import { oneLine } from '../../core/text/wording.ts';
import type { LabelledIssue } from '../../core/triage.ts';

const label = z.union([z.string(), z.looseObject({ name: z.string() }).transform(({ name }) => name)]);
const issues = z.array(z.looseObject({ title: z.string(), body: z.string().nullish(), labels: z.array(label) }));

export function readExamplesFile(file: string): LabelledIssue[] {
  const text = readTextFile(file, 'list of issues');
  try {
    return issues.parse(JSON.parse(text)).map(({ title, body, labels }) => ({ title, body: body ?? '', labels }));
  } catch (error) {
    const cause =
      error instanceof z.ZodError ? z.prettifyError(new z.ZodError(error.issues.slice(0, 1))) : messageOf(error);
    throw InputError.at(
      { file: displayPath(file) },
      `This is no list of issues: ${oneLine(cause)}. Write it with "gh issue list --state all --json title,body,labels".`,
    );
  }
}
