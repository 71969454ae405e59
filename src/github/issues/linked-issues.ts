import { proseOf } from '../body-text.ts';
import { callApi } from '../client.ts';
import type { WorkflowRun } from '../job/event.ts';

export interface IssueLink {
  number: number;
  /** Named after a closing keyword. */
  closes: boolean;
}

const reference =
  /(\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+[<[]?)?(?:(https?:\/\/[\w.:-]+\/[\w.-]+\/[\w.-]+)\/issues\/|(?<![\w./-])([\w.-]+\/[\w.-]+)?#)([1-9]\d{0,9})\b/gi;

/** The issues of this repository that a body closes, and then those that it gives the URL of. */
export function linkedIssues(body: string, { owner, repo, repositoryUrl }: WorkflowRun): IssueLink[] {
  const isOwn = (name: string | undefined, own: string) => !name || name.toLowerCase() === own.toLowerCase();
  const links = [...proseOf(body).matchAll(reference)]
    .filter(
      ([, keyword, url, name]) => (keyword || url) && isOwn(url, repositoryUrl) && isOwn(name, `${owner}/${repo}`),
    )
    .map(([, keyword, , , number]) => ({ number: Number(number), closes: keyword !== undefined }))
    .toSorted((a, b) => Number(b.closes) - Number(a.closes));
  return links.filter((link) => links.find(({ number }) => number === link.number) === link);
}

/** Empty for a pull request, which GitHub numbers and serves as an issue. */
export async function issueBody(
  { owner, repo }: WorkflowRun,
  number: number,
  token: string,
  signal: AbortSignal,
): Promise<string> {
  const { data } = await callApi(token, signal, (client) =>
    client.rest.issues.get({ owner, repo, issue_number: number }),
  );
  return data.pull_request ? '' : (data.body ?? '');
}
