import { BlockedError } from '../core/errors.ts';
import { listOf } from '../core/text/wording.ts';
import { withoutComments } from '../github/body-text.ts';
import { causeOf, statusOf } from '../github/client.ts';
import { type IssueLink, issueBody, linkedIssues } from '../github/issues/linked-issues.ts';
import type { PullRequest } from '../github/job/event.ts';
import { log } from '../github/job/workflow-log.ts';
import { holdsScenarios, readSpec, stepsOf } from '../spec/spec.ts';
import type { Job } from './publication.ts';

export interface InlineSpec {
  name: string;
  text: string;
  origin: 'pull-request' | 'issue';
}

const maxIssues = 5;

/** The specs in a pull request's body and in the issues that it closes or links. */
export async function inlineSpecsOf(job: Job, pullRequest: PullRequest, hasSpecFile: boolean): Promise<InlineSpec[]> {
  const links = linkedIssues(pullRequest.body, job.run).filter(({ number }) => number !== pullRequest.number);
  const unread = links.slice(maxIssues).map(({ number }) => `#${number}`);
  if (unread.length) job.warnings.push(`Only ${maxIssues} linked issues are read, which leaves out ${listOf(unread)}.`);

  const bodies = [inlineSpec('pull-request', pullRequest.number, pullRequest.body)];
  for (const link of links.slice(0, maxIssues)) bodies.push(inlineSpec('issue', link.number, await bodyOf(job, link)));

  return bodies.filter((spec) => {
    if (!holdsScenarios(spec.text)) return false;
    // Beside a spec file, prose in a body is a summary of it or a template's checklist.
    if (!hasSpecFile || hasWrittenStep(spec)) return true;
    log(`Leaving out ${spec.name}: it has only prose, and the pull request has a spec file.`);
    return false;
  });
}

function inlineSpec(origin: InlineSpec['origin'], number: number, body: string): InlineSpec {
  return { name: `${origin}-${number}.md`, text: withoutComments(body), origin };
}

function hasWrittenStep({ name, text, origin }: InlineSpec): boolean {
  const steps = readSpec(text, name, origin).scenarios.flatMap(stepsOf);
  return steps.some(({ instruction }) => instruction && instruction.kind !== 'manual');
}

async function bodyOf({ run, inputs, signal, warnings }: Job, { number, closes }: IssueLink): Promise<string> {
  try {
    return await issueBody(run, number, inputs.token, signal);
  } catch (error) {
    const [status, cause] = [statusOf(error), causeOf(error)];
    const advice = status === 403 && !/rate limit/i.test(cause) ? ' The job needs the permission "issues: read".' : '';
    const message = `Issue #${number}, which the pull request ${closes ? 'closes' : 'links'}, could not be read: ${cause}.${advice}`;
    // It may hold the very scenario that fails, and an outage must not turn that into a pass.
    if (closes && status !== 404 && status !== 410) throw new BlockedError('github', message);
    warnings.push(message);
    return '';
  }
}
