/** Validates an issue on GitHub, and answers there. Running it again adds no second comment, branch or pull request. */

import fs from 'node:fs';
import path from 'node:path';
import { labelFor } from '../../config/issue-loop.ts';
import type { Config } from '../../config/load.ts';
import { InputError } from '../../core/errors.ts';
import { outcomes, type Validation, type ValidationOutcome } from '../../core/validation.ts';
import { commitOf } from '../../git/git.ts';
import { type Issue, type IssueThread, sameLabel } from '../../github/issues/issue-thread.ts';
import { digestOf, fileHash, ownNote, type ValidationNote } from '../../github/issues/validation-note.ts';
import type { IssueTrigger } from '../../github/job/event.ts';
import { branchFor, headOf, type Opened, openPullRequest, pullRequestOf, pushFiles } from '../../github/test-branch.ts';
import { isDue } from '../../render/regression.ts';
import {
  approvalRequest,
  type Links,
  outcomeComment,
  pullRequestText,
  type TestPlace,
} from '../../report/validation.ts';
import { standingOf } from '../shared/approval.ts';
import type { ReproduceOptions } from './reproduce.ts';

export interface ValidateOptions extends Omit<ReproduceOptions, 'issue' | 'name'> {
  thread: IssueThread;
  /** The event that started this run. */
  trigger?: IssueTrigger;
  /** The top of the checkout. */
  top: string;
  runUrl?: string;
  /** Gives the address of the evidence. */
  upload?(proof: NonNullable<Validation['proof']>): Promise<string | undefined>;
}

export interface Validated {
  note: ValidationNote;
  /** Absent when nothing was tried in this run. */
  validation?: Validation;
  branch?: string;
}

export async function validateIssue(options: ValidateOptions): Promise<Validated> {
  const { thread, trigger, config, onProgress } = options;
  const { repository, number } = thread;
  const issue = await thread.read();
  if (issue.isPullRequest) throw InputError.at({}, `#${number} is a pull request. Name an issue.`);
  const earlier = await ownNote(thread);
  const branch = branchFor(number);

  if (earlier?.confirmed && (await headOf(repository, branch))) {
    onProgress({ type: 'stage', text: `The bug is already confirmed. Delete the branch ${branch} to start over.` });
    await relabel(thread, issue, config, earlier.outcome);
    let pullRequest = await pullRequestOf(repository, branch);
    // It was refused last time, and the setting may be on by now.
    if (!pullRequest && !repository.dryRun) {
      const opened = await propose(thread, issue, undefined, {
        ...earlier.confirmed,
        artifactUrl: earlier.artifactUrl,
      });
      pullRequest = 'number' in opened ? opened.number : undefined;
    }
    return { note: { ...earlier, confirmed: { ...earlier.confirmed, pullRequest } }, branch };
  }
  if (earlier && isAnswered(trigger, issue, earlier)) {
    onProgress({
      type: 'stage',
      text: 'Another run has already answered this. Comment "/proofgate validate" to try again.',
    });
    return { note: earlier };
  }

  const standing = await standingOf(thread, issue, config, earlier, trigger);
  const noteOf = (outcome: ValidationOutcome): ValidationNote => {
    const approved = standing === 'approved' || undefined;
    return { format: 1, outcome, digest: digestOf(issue), approved, at: new Date().toISOString() };
  };
  if (standing === 'unapproved') {
    const note = noteOf('awaiting-approval');
    await thread.say('validate', note, approvalRequest(note.digest, earlier && earlier.digest !== note.digest));
    await relabel(thread, issue, config, note.outcome);
    return { note };
  }

  const { reproduce } = await import('./reproduce.ts');
  const issueUrl = `${repository.url}/issues/${number}`;
  const validation = await reproduce({ ...options, issue, name: `issue-${number}`, issueUrl });
  const artifactUrl = validation.proof && (await options.upload?.(validation.proof));
  const links = { artifactUrl, runUrl: options.runUrl };
  const published = validation.outcome === 'bug-confirmed' ? await publishTest(options, issue, validation, links) : {};
  const { confirmed, opened } = published;
  const note = { ...noteOf(validation.outcome), artifactUrl, confirmed };
  const closes = validation.outcome === 'cannot-reproduce' && (await mayClose(thread, issue, config));
  await thread.say('validate', note, outcomeComment(validation, { ...links, opened, branch, closes }));
  await relabel(thread, issue, config, note.outcome);
  if (closes) await thread.closeAsNotPlanned();
  return { note, validation, branch: confirmed && branch };
}

/** With an app's token, or an issue form that sets the label, one report starts two runs. The later one stops here. */
function isAnswered(trigger: IssueTrigger | undefined, issue: Issue, { outcome, digest, at }: ValidationNote): boolean {
  if (!trigger || trigger.comment || digest !== digestOf(issue)) return false;
  const isFinal = outcome === 'cannot-reproduce' || outcome === 'needs-manual-test';
  return isFinal && (trigger.byBot || Date.parse(trigger.at ?? '') < Date.parse(at));
}

/** What passed says nothing of a text that has been edited since. */
async function mayClose(thread: IssueThread, tried: Issue, config: Config): Promise<boolean> {
  if (!config.validate.close || (await thread.wasReopened())) return false;
  const now = await thread.read();
  return now.open && digestOf(now) === digestOf(tried);
}

async function relabel(
  thread: IssueThread,
  issue: Issue,
  { labels }: Config,
  outcome: ValidationOutcome,
): Promise<void> {
  const has = (key: ValidationOutcome) => issue.labels.some((name) => sameLabel(name, labels[key]));
  if (!has(outcome)) await thread.addLabels([labelFor(labels, outcome)]);
  const outdated = outcomes.filter((key) => has(key) && !sameLabel(labels[key], labels[outcome]));
  await thread.removeLabels(outdated.map((key) => labels[key]));
}

async function publishTest(
  { thread, config, top }: ValidateOptions,
  issue: Issue,
  validation: Validation,
  links: Links,
): Promise<{ confirmed?: ValidationNote['confirmed']; opened?: Opened }> {
  const { repository, number } = thread;
  const { regression, cause } = validation;
  if (!regression) return {};
  const fromTop = (name: string) =>
    path.relative(top, path.resolve(fs.realpathSync(config.root), name)).replaceAll(path.sep, '/');
  const files = regression.files
    .filter((file) => file.role === 'own' || isDue(file, config.root))
    .map((file) => ({ ...file, path: fromTop(file.path) }));
  const confirmed = {
    folder: fromTop('.') || '.',
    test: fromTop(regression.test),
    spec: fromTop(regression.spec),
    command: regression.command,
    cause:
      cause?.status !== 'confirmed'
        ? undefined
        : {
            commit: cause.commit,
            hunks: cause.hunks.map((hunk) => ({
              ...hunk,
              file: fromTop(path.relative(config.root, path.resolve(hunk.file))),
            })),
          },
    // The runtime is left out: the check renders it afresh, and a later release may renew it.
    hashes: Object.fromEntries(
      files.filter(({ role }) => role !== 'generated').map((file) => [file.path, fileHash(file.text)]),
    ),
  };
  if (repository.dryRun) return { confirmed };

  const branch = branchFor(number);
  const parent = commitOf(top);
  await pushFiles(repository, { branch, parent, files, message: `Add a failing test for issue ${number}` });
  const opened = await propose(thread, issue, validation, { ...links, ...confirmed });
  return { opened, confirmed: { ...confirmed, pullRequest: 'number' in opened ? opened.number : undefined } };
}

async function propose(
  { repository }: IssueThread,
  issue: Issue,
  validation: Validation | undefined,
  about: Links & TestPlace,
) {
  const waitsForApproval = (await repository.ownLogin()) === 'github-actions[bot]';
  const text = pullRequestText(issue, validation, { ...about, waitsForApproval });
  return openPullRequest(repository, { branch: branchFor(issue.number), ...text });
}
