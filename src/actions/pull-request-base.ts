/** The base of the event's change, and who has approved what the change loosens. */
import path from 'node:path';
import type { Config } from '../config/load.ts';
import { BlockedError, InputError } from '../core/errors.ts';
import { commandIn } from '../flows/shared/approval.ts';
import { Base } from '../flows/verify/base/base.ts';
import { commitOf, git } from '../git/git.ts';
import { Origin } from '../git/origin.ts';
import { IssueThread } from '../github/issues/issue-thread.ts';
import { log } from '../github/job/workflow-log.ts';
import { GitHubError, type Repository } from '../github/repository.ts';
import { type Job, repositoryOf } from './publication.ts';

/** Undefined for an event with no base, and where the change cannot have loosened anything. */
export async function baseOf(job: Job, config: Config): Promise<Base | undefined> {
  const { run, inputs, warnings } = job;
  const { baseSha } = run;
  if (!baseSha) {
    if (inputs.requireRed && run.event === 'pull_request')
      throw new BlockedError('config', '"require-red" needs a base, and this event has none.');
    return undefined;
  }
  // GitHub checks out a trial merge. Its first parent is the base as it is now, which the event may lag behind.
  const parents = [...(git(config.root, 'cat-file', 'commit', 'HEAD') ?? '').matchAll(/^parent (\w+)$/gm)].map(
    ([, sha]) => sha,
  );
  const commit = parents.length === 2 && parents[1] === run.pullRequest?.headSha ? (parents[0] ?? baseSha) : baseSha;
  const repository = repositoryOf(job);
  const exists = commitOf(config.root, commit) !== undefined || (await isOnGitHub(repository, commit));
  if (exists) new Origin(config.root, repository.url, inputs.token).fetchHistorySince(commit);
  try {
    return new Base(config, commit);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (inputs.requireRed || (exists && (config.compare || (await mayLoosen(repository, job, config)))))
      throw new BlockedError('git', error.message);
    const note = `The change was not compared with its base. ${error.message}`;
    // A made-up event, as under act, names a commit that is nowhere.
    if (exists) warnings.push(note);
    else log(note);
    return undefined;
  }
}

function isOnGitHub(repository: Repository, sha: string): Promise<boolean> {
  return repository
    .call('read the base commit', 'contents: read', (api, at) => api.rest.git.getCommit({ ...at, commit_sha: sha }))
    .then(
      () => true,
      (error) => !(error instanceof GitHubError && (error.status === 404 || error.status === 422)),
    );
}

async function mayLoosen(repository: Repository, { run: { pullRequest } }: Job, config: Config): Promise<boolean> {
  if (!pullRequest) return true;
  const files = await repository.call('list the changed files', 'pull-requests: read', (api, at) =>
    api.paginate(api.rest.pulls.listFiles, { ...at, pull_number: pullRequest.number, per_page: 100 }),
  );
  const isPolicy = (name: string) =>
    /\.(md|feature)$/i.test(name) || path.basename(name) === path.basename(config.file);
  return files.some(
    ({ status, filename, previous_filename: before }) => status !== 'added' && isPolicy(before ?? filename),
  );
}

/** A comment that names the digest, or a review that approves this very commit, by someone who can write. */
export async function approverOf(job: Job, digest: string, of?: 'breaks'): Promise<string | undefined> {
  const { pullRequest, event, queuedNumber } = job.run;
  // A pull request enters the queue only with this check green. But together with others it may break something new.
  if (event === 'merge_group' && of !== 'breaks') return 'the check on its pull request';
  const number = pullRequest?.number ?? queuedNumber;
  if (number === undefined) return undefined;
  const repository = repositoryOf(job);
  // In the queue, the files and the commit are no longer those that were approved.
  const fits = (approved: string | null | undefined, own: string | undefined) => !pullRequest || approved === own;
  const comments = await new IssueThread(repository, number).comments();
  const reviews = await repository.call('read the reviews', 'pull-requests: read', (api, at) =>
    api.paginate(api.rest.pulls.listReviews, { ...at, pull_number: number, per_page: 100 }),
  );
  const decisive = reviews.filter(({ state, user }) => state !== 'COMMENTED' && user?.type !== 'Bot');
  const latest = new Map(decisive.map((review) => [review.user?.login ?? '', review]));
  const candidates = [
    ...comments
      .filter(
        ({ body, byBot }) => !byBot && commandIn(body)?.name === 'approve' && fits(commandIn(body)?.argument, digest),
      )
      .map(({ author }) => author),
    ...[...latest]
      .filter(([, { state, commit_id: commit }]) => state === 'APPROVED' && fits(commit, pullRequest?.headSha))
      .map(([login]) => login),
  ];
  for (const login of new Set(candidates)) if (await repository.canWrite(login)) return login;
  return undefined;
}
