import { InputError } from './errors.ts';
import { displayPath, readTextFile } from './text/text-file.ts';

/** What someone reported, as they typed it. */
export interface IssueText {
  /** Absent for an issue in a file. */
  number?: number;
  title: string;
  body: string;
}

/** The title is on the first line. */
export function readIssueFile(file: string): IssueText {
  const [first = '', ...rest] = readTextFile(file, 'issue').trimStart().split('\n');
  const title = first.replace(/^#+\s+/, '').trim();
  if (!title) throw InputError.at({ file: displayPath(file) }, 'The issue is empty. Put its title on the first line.');
  return { title, body: rest.join('\n') };
}
