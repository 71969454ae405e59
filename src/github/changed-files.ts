import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { safeDirectoryFlags } from '../core/system/safe-directories.ts';
import { callApi, causeOf } from './client.ts';
import type { PullRequest, WorkflowRun } from './job/event.ts';

/** From the top of the repository. `paths` are added or changed, and `removed` has the old names of moved files too. */
interface Listing {
  paths: string[];
  removed: string[];
}

export type Changes = Listing | { unknown: string };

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
    return await fromApi(question);
  } catch (error) {
    return (await fromGit(question)) ?? { unknown: causeOf(error) };
  }
}

async function fromApi({ run: { owner, repo }, pullRequest, token, signal }: Question): Promise<Listing> {
  const files = await callApi(token, signal, (client) =>
    client.paginate(client.rest.pulls.listFiles, { owner, repo, pull_number: pullRequest.number, per_page: 100 }),
  );
  if (files.length >= apiCap) throw new Error('GitHub lists only the first 3,000');
  return {
    paths: files.filter(({ status }) => status !== 'removed').map(({ filename }) => filename),
    removed: files.flatMap((file) => (file.status === 'removed' ? file.filename : (file.previous_filename ?? []))),
  };
}

/** Gives nothing when the checkout is too shallow to tell, as it is by default. */
async function fromGit({ pullRequest: { baseSha, headSha }, checkout }: Question): Promise<Listing | undefined> {
  if (![baseSha, headSha].every((sha) => /^[0-9a-f]{40,64}$/.test(sha))) return undefined;
  const git = (...args: string[]) =>
    promisify(execFile)('git', [...safeDirectoryFlags(checkout), ...args], {
      cwd: checkout,
      maxBuffer: 2 ** 28,
      timeout: 60_000,
    }).then(
      ({ stdout }) => stdout,
      () => undefined,
    );
  // GitHub checks out a trial merge, whose first parent is the base.
  const onTrialMerge = (await git('rev-parse', '--verify', 'HEAD^2'))?.trim() === headSha;
  const range = onTrialMerge ? 'HEAD^1..HEAD' : `${baseSha}...${headSha}`;
  const list = async (filter: string) =>
    (await git('diff', '--name-only', '--no-renames', `--diff-filter=${filter}`, '-z', range, '--'))
      ?.split('\0')
      .filter(Boolean);
  const [paths, removed] = await Promise.all([list('d'), list('D')]);
  return paths && removed && { paths, removed };
}
