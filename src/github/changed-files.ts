import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { callApi, causeOf } from './client.ts';
import type { PullRequest, WorkflowRun } from './event.ts';

/** Every file that a pull request adds or changes, from the top of the repository, or why that is not known. */
export type Changes = { paths: string[] } | { unknown: string };

interface Question {
  run: WorkflowRun;
  pullRequest: PullRequest;
  checkout: string;
  token: string;
  signal: AbortSignal;
}

const apiCap = 3000;

export async function changedFiles(question: Question): Promise<Changes> {
  try {
    return { paths: await fromApi(question) };
  } catch (error) {
    const paths = await fromGit(question);
    return paths ? { paths } : { unknown: causeOf(error) };
  }
}

async function fromApi({ run: { owner, repo }, pullRequest, token, signal }: Question): Promise<string[]> {
  const files = await callApi(token, signal, (client) =>
    client.paginate(client.rest.pulls.listFiles, { owner, repo, pull_number: pullRequest.number, per_page: 100 }),
  );
  if (files.length >= apiCap) throw new Error('GitHub lists only the first 3,000');
  return files.filter(({ status }) => status !== 'removed').map(({ filename }) => filename);
}

/** Gives nothing when the checkout is too shallow to tell, as it is by default. */
async function fromGit({ pullRequest: { baseSha, headSha }, checkout }: Question): Promise<string[] | undefined> {
  if (![baseSha, headSha].every((sha) => /^[0-9a-f]{40,64}$/.test(sha))) return undefined;
  const git = (...args: string[]) =>
    promisify(execFile)('git', args, { cwd: checkout, maxBuffer: 2 ** 28, timeout: 60_000 }).then(
      ({ stdout }) => stdout,
      () => undefined,
    );
  // GitHub checks out a trial merge, whose first parent is the base.
  const onTrialMerge = (await git('rev-parse', '--verify', 'HEAD^2'))?.trim() === headSha;
  const range = onTrialMerge ? 'HEAD^1..HEAD' : `${baseSha}...${headSha}`;
  const listing = await git('diff', '--name-only', '--no-renames', '--diff-filter=d', '-z', range, '--');
  return listing?.split('\0').filter(Boolean);
}
