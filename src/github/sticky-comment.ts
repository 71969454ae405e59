import { hash } from 'node:crypto';
import { type Client, callApi, causeOf, ownLogin, statusOf } from './client.ts';
import type { PullRequest, WorkflowRun } from './job/event.ts';

/** GitHub allows 65,536, and does not say whether of bytes or characters. The rest is room for the marker. */
export const maxCommentBytes = 65_000;

interface StickyComment {
  run: WorkflowRun;
  pullRequest: PullRequest;
  /** Each step keeps a comment of its own for each key, so that one job's pass never hides another's failure. */
  key: string;
  body: string;
  token: string;
  signal: AbortSignal;
}

/** Creates the comment or brings it up to date. `superseded` means that a later run has already written it. */
export async function postStickyComment(comment: StickyComment): Promise<'created' | 'updated' | 'superseded'> {
  const { run, pullRequest, key, token, signal } = comment;
  const { owner, repo } = run;
  const thread = { owner, repo, issue_number: pullRequest.number };
  const marker = `<!-- proofgate ${hash('sha256', `${run.step}\n${key}`).slice(0, 16)} run `;
  const body = `${marker}${run.id} -->\n${comment.body}`;

  const post = async (client: Client, triesLeft: number): ReturnType<typeof postStickyComment> => {
    const all = await client.paginate(client.rest.issues.listComments, { ...thread, per_page: 100 });
    const marked = all.filter((other) => other.body?.startsWith(marker));
    // Anyone can copy the marker.
    const login = marked.length ? await ownLogin(client) : undefined;
    const own = marked.filter(({ user }) => user?.login === login);

    if (own.some((other) => Number.parseInt(other.body?.slice(marker.length) ?? '', 10) > run.id)) return 'superseded';
    // Overlapping runs can each have created one, and none may keep an old verdict.
    for (const { id } of own) await client.rest.issues.updateComment({ owner, repo, comment_id: id, body });
    if (own.length) return 'updated';
    try {
      await client.rest.issues.createComment({ ...thread, body, request: { retries: 0 } });
      return 'created';
    } catch (error) {
      if (triesLeft === 0 || (statusOf(error) ?? 0) < 500) throw error;
      // A 5xx may come after the comment was made, so a retry starts by looking.
      return post(client, triesLeft - 1);
    }
  };
  return callApi(token, signal, (client) => post(client, 2));
}

export function whyNotPosted(error: unknown, { fromFork }: PullRequest): string {
  const cause = causeOf(error);
  if (statusOf(error) !== 403 || /rate limit/i.test(cause)) return cause;
  if (fromFork) return 'a pull request from a fork gets a read-only token';
  return `${cause}. The job needs the permission "pull-requests: write"`;
}
