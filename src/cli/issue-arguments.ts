import { InputError } from '../core/errors.ts';
import { type IssueText, readIssueFile } from '../core/issue.ts';
import type { IssueThread } from '../github/issues/issue-thread.ts';

export interface IssueFlags {
  config?: string;
  json?: boolean;
  issue?: number;
  file?: string;
  repo?: string;
  dryRun?: boolean;
  model?: string;
}

export async function issueFrom(
  flags: IssueFlags,
  folder: string,
  signal: AbortSignal,
): Promise<{ thread: IssueThread } | { text: IssueText }> {
  if (flags.file !== undefined) return { text: readIssueFile(flags.file) };
  if (flags.issue === undefined) throw InputError.at({}, 'Name the issue, with --issue N or --file issue.md.');
  const [{ IssueThread }, { repositoryHere }] = await Promise.all([
    import('../github/issues/issue-thread.ts'),
    import('../github/repository.ts'),
  ]);
  return { thread: new IssueThread(repositoryHere(folder, flags, signal), flags.issue) };
}
