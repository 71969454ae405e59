/** On the branch of a confirmed bug, the check holds the fix to the test as validate pushed it. */
import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../config/load.ts';
import type { Objection } from '../core/record.ts';
import { IssueThread } from '../github/issues/issue-thread.ts';
import { fileHash, trustedNote } from '../github/issues/validation-note.ts';
import { checkoutOf } from '../github/job/event.ts';
import { issueOfBranch } from '../github/test-branch.ts';
import { type Job, repositoryOf } from './publication.ts';

export interface Guard {
  objections: Objection[];
  /** The bug's spec and test, as absolute paths, if they are this config's and are as they were. */
  regression?: { spec: string; test: string };
}

export async function guardFor(job: Job, config: Config): Promise<Guard> {
  const { run } = job;
  const number = run.pullRequest?.fromFork === false ? issueOfBranch(run.pullRequest.branch) : undefined;
  if (!number) return { objections: [] };
  const repository = repositoryOf(job);
  const { confirmed } = (await trustedNote(new IssueThread(repository, number))) ?? {};
  if (!confirmed) {
    const reason = `Issue ${number} has no record of its regression test, so a change to the test cannot be ruled out. Comment "/proofgate validate" on the issue.`;
    return { objections: [{ verdict: 'blocked', reason }] };
  }
  const top = checkoutOf(run, config.root);
  const objections = Object.entries(confirmed.hashes).flatMap(([name, hash]): Objection[] => {
    const file = path.join(top, name);
    const isThere = fs.lstatSync(file, { throwIfNoEntry: false })?.isFile();
    if (isThere && fileHash(fs.readFileSync(file, 'utf8')) === hash) return [];
    const reason = `${name} was ${isThere ? 'changed' : 'removed'}. The fix for issue ${number} must pass its regression test as it was confirmed.`;
    return [{ verdict: 'fail', reason }];
  });
  const isOurs = path.resolve(top, confirmed.folder) === fs.realpathSync(config.root);
  if (objections.length || !isOurs) return { objections };
  return { objections, regression: { spec: path.join(top, confirmed.spec), test: path.join(top, confirmed.test) } };
}
