/** The input `commit-proof`: adds the proof to the pull request's branch, and carries the check over to that commit. */
import path from 'node:path';
import { loadConfig } from '../config/load.ts';
import { BlockedError, InputError } from '../core/errors.ts';
import { exitCode, exitCodeOf } from '../core/exit-code.ts';
import { proofCopyOf } from '../flows/shared/proof-copy.ts';
import type { Verified } from '../flows/verify/verify.ts';
import { commitProofCopy, isCommittedProof } from '../git/committed-proof.ts';
import { gitOrThrow } from '../git/git.ts';
import { Origin } from '../git/origin.ts';
import { WorkTree } from '../git/work-tree.ts';
import { adviceOn } from '../github/advice.ts';
import { changedFiles } from '../github/changed-files.ts';
import type { PullRequest } from '../github/job/event.ts';
import { checkNameOf, setStatus } from '../github/job/job-status.ts';
import { log } from '../github/job/workflow-log.ts';
import { type Job, repositoryOf } from './publication.ts';

const author = { name: 'github-actions[bot]', email: '41898282+github-actions[bot]@users.noreply.github.com' };
const trailer = 'Proofgate-Run';

/** A failure is a warning, since the verdict stands without it. */
export async function commitProof(job: Job, verified: Verified): Promise<void> {
  const { run, inputs, signal, warnings } = job;
  if (!run.pullRequest || inputs.dryRun || inputs.shard !== undefined || signal.aborted) return;
  if (run.pullRequest.fromFork) return log("The proof is not committed, since a fork's branch cannot be written.");
  try {
    await commitOnBranch(job, run.pullRequest, verified);
  } catch (error) {
    if (!(error instanceof BlockedError || error instanceof InputError)) throw error;
    const advice = error instanceof BlockedError && error.code === 'git' ? adviceOnPush(error.message) : '';
    warnings.push(`"commit-proof" did not finish. ${error.message} ${advice}`.trimEnd());
  }
}

function adviceOnPush(failure: string): string {
  return adviceOn(/\b403\b/.test(failure) ? 403 : undefined, failure, 'contents: write');
}

async function commitOnBranch(job: Job, pullRequest: PullRequest, verified: Verified): Promise<void> {
  const { run, inputs, signal } = job;
  const { headSha: tested, branch } = pullRequest;
  const { verdict } = verified.result;
  const repository = repositoryOf(job);
  const status = {
    name: await checkNameOf(repository, run),
    passes: exitCodeOf(verdict) === exitCode.ok,
    description: `proofgate: ${verdict}, at ${tested.slice(0, 7)}`,
    url: run.url,
  };
  // This replaces what an earlier run left there. It also shows, before the branch moves, that the check can follow.
  await setStatus(repository, tested, status);

  const tree = new WorkTree(loadConfig(inputs.config).root, '"commit-proof"');
  const origin = new Origin(tree.top, repository.url, inputs.token);
  origin.fetchCommit(tested);
  // Our push can start a run, which must not push in its turn.
  if (gitOrThrow(tree.top, ['show', '--no-patch', `--format=%(trailers:key=${trailer})`, tested]).trim())
    return log('The proof is not committed again, since the last commit is a proof.');

  const changes = await changedFiles({ run, pullRequest, checkout: tree.top, token: inputs.token, signal });
  const changed = ('paths' in changes ? changes.paths : []).map((name) => path.join(tree.top, name));
  const copy = proofCopyOf(verified, { tree, branch, changedFiles: changed });
  const tip = origin.tipOf(branch);
  if (tip) origin.fetchCommit(tip);
  if (!tip || !differsOnlyInProof(tree.top, tested, tip, copy.folder))
    return log('The proof is not committed, since the branch has moved on.');

  const message = `Add the proof of ${tested.slice(0, 7)}: ${verdict}\n\n${trailer}: ${run.url}\n`;
  const commit = commitProofCopy(tree.top, tip, copy, { message, author });
  origin.push(commit, branch);
  log(`The proof is in ${copy.folder}, as of commit ${commit.slice(0, 7)}.`);
  await setStatus(repository, commit, status);
}

/** A job that is run again finds its own proof at the tip. Anything else there was not tested, and gets no status. */
function differsOnlyInProof(top: string, tested: string, tip: string, folder: string): boolean {
  const names = gitOrThrow(top, ['diff', '--name-only', '--no-renames', '-z', tested, tip, '--']).split('\0');
  return names.filter(Boolean).every((name) => name.startsWith(`${folder}/`) && isCommittedProof(name));
}
