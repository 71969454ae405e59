/** Hands a confirmed bug to a development agent, on a maintainer's word. */

import { IssueThread } from '../../github/issues/issue-thread.ts';
import { trustedNote, type ValidationNote } from '../../github/issues/validation-note.ts';
import type { IssueTrigger } from '../../github/job/event.ts';
import { branchFor, branchOfPullRequest, headOf, issueOfBranch, pullRequestOf } from '../../github/test-branch.ts';
import { fixPrompt } from '../../report/validation.ts';

export type Handoff = { issue: number; branch: string; note: ValidationNote; prompt: string } | { declined: string };

/** The caller has made sure that the comment's author can write. */
export async function handOff(commented: IssueThread, { isPullRequest }: IssueTrigger): Promise<Handoff> {
  const { repository } = commented;
  const decline = async (declined: string) => {
    await commented.say('handoff', { format: 1 }, `Nothing was handed over. ${declined}`);
    return { declined };
  };
  const number = isPullRequest
    ? issueOfBranch((await branchOfPullRequest(repository, commented.number)) ?? '')
    : commented.number;
  if (!number) return decline('This pull request does not hold the test of a confirmed bug.');
  const note = await trustedNote(new IssueThread(repository, number));
  if (!note?.confirmed) return decline('The bug is not confirmed, so there is no test for a fix to pass.');
  const branch = branchFor(number);
  if (!(await headOf(repository, branch)))
    return decline(`The branch \`${branch}\` is gone. Comment \`/proofgate validate\` on the issue to make it again.`);

  if (await commented.note('handoff')) await commented.say('handoff', { format: 1 }, `Handed over, on \`${branch}\`.`);
  const confirmed = { ...note.confirmed, pullRequest: await pullRequestOf(repository, branch) };
  const prompt = fixPrompt({ number, branch, artifactUrl: note.artifactUrl, ...confirmed });
  return { issue: number, branch, note: { ...note, confirmed }, prompt };
}
