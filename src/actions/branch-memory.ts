import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../config/load.ts';
import type { Memory } from '../flows/verify/memory.ts';
import { commitOf } from '../git/git.ts';
import { checkoutOf } from '../github/job/event.ts';
import { isAtOrAfter, StateBranch } from '../github/state-branch.ts';
import { defaultBranch } from '../github/test-branch.ts';
import { stateFile } from '../memory/state.ts';
import { type Job, repositoryOf } from './publication.ts';

/** Other events also run on the default branch's ref, but often check out a pull request. */
const ownEvents = ['push', 'schedule', 'workflow_dispatch', 'repository_dispatch'];

export async function branchMemory(job: Job, config: Config): Promise<Memory | undefined> {
  const { run, inputs } = job;
  if (inputs.stateBranch === 'none') return undefined;
  const repository = repositoryOf(job);
  const top = checkoutOf(run, config.root);
  const folder = path.relative(top, fs.realpathSync(config.root)).replaceAll(path.sep, '/');
  const { GITHUB_SHA: commit = '', GITHUB_REF: ref } = process.env;
  const isOwnCode = run.event === 'push' || (ownEvents.includes(run.event) && (commitOf(top) ?? commit) === commit);
  const main = isOwnCode ? (run.defaultBranch ?? (await defaultBranch(repository))) : undefined;
  const isDefault = main !== undefined && ref === `refs/heads/${main}`;
  return {
    store: new StateBranch(repository, inputs.stateBranch, path.posix.join(folder, stateFile)),
    role: isDefault && !inputs.dryRun ? 'default-branch' : 'pull-request',
    project: path.posix.join(run.repo, folder),
    commit: commit || null,
    key: inputs.stateKey,
    url: run.url,
    follows: async (earlier) => !earlier || isAtOrAfter(repository, main ?? '', commit, earlier),
  };
}
