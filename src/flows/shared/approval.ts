import type { Config } from '../../config/load.ts';
import type { Issue, IssueThread } from '../../github/issues/issue-thread.ts';
import { digestOf, type ValidationNote } from '../../github/issues/validation-note.ts';
import type { IssueTrigger } from '../../github/job/event.ts';
import { noteIn } from '../../github/marker.ts';

export interface Command {
  name: 'approve' | 'validate' | 'fix';
  argument?: string;
}

/** A command is the start of a comment, so that quoting or discussing one does nothing. */
export function commandIn(comment: string): Command | undefined {
  const [, name, argument] = /^\s*\/proofgate[ \t]+(approve|validate|fix)(?:[ \t]+(\S+)|(?=\s|$))/.exec(comment) ?? [];
  return name ? { name: name as Command['name'], argument } : undefined;
}

/** Whether an issue's text may drive a model and the app: because of who wrote it, or because a maintainer has read it. */
export async function standingOf(
  thread: IssueThread,
  issue: Issue,
  { validate }: Config,
  earlier: ValidationNote | undefined,
  trigger: IssueTrigger | undefined,
): Promise<'trusted' | 'approved' | 'unapproved'> {
  const { repository } = thread;
  const { author } = issue;
  if (validate.trusted.some((login) => login.toLowerCase() === author.toLowerCase())) return 'trusted';
  if (noteIn('discovery', issue.body) && author === (await repository.ownLogin())) return 'trusted';
  if (author && (await repository.canWrite(author))) return 'trusted';

  const digest = digestOf(issue);
  if (earlier?.approved && earlier.digest === digest) return 'approved';
  // With no digest, a comment approves the text only if that was the same when we asked, when it was written, and now.
  const isUnchanged = earlier?.digest === digest && trigger !== undefined && digestOf(trigger) === digest;
  for (const comment of await thread.comments()) {
    const command = commandIn(comment.body);
    const isBare = !/^[0-9a-f]{6,}$/.test(command?.argument ?? '');
    const fits = isBare ? isUnchanged && comment.id === trigger?.comment?.id : command?.argument === digest;
    if (command?.name === 'approve' && fits && (await repository.canWrite(comment.author))) return 'approved';
  }
  return 'unapproved';
}
