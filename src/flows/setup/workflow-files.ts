/** Reads the workflows in a repository, as far as doctor needs them. */
import fs from 'node:fs';
import path from 'node:path';
import { parse } from 'yaml';
import * as z from 'zod';
import { InputError, messageOf } from '../../core/errors.ts';
import { readTextFile } from '../../core/text/text-file.ts';
import { oneLine } from '../../core/text/wording.ts';

const call = z.object({ uses: z.string().optional(), with: z.record(z.string(), z.unknown()).nullish() });
const workflowShape = z.object({
  on: z.union([z.string().transform((name) => [name]), z.array(z.string()), z.looseObject({}).transform(Object.keys)]),
  jobs: z.record(
    z.string(),
    call.extend({
      name: z.coerce.string().optional(),
      if: z.coerce.string().optional(),
      strategy: z.unknown().optional(),
      steps: z.array(call).default([]),
    }),
  ),
});

export interface WorkflowJob {
  /** From the top of the repository. */
  file: string;
  events: string[];
  /** Its check's name, which may hold expressions. */
  name: string;
  hasMatrix: boolean;
  /** The actions of its steps, or the workflow that it calls. */
  uses: string[];
  /** It gives proofgate's verdict on a pull request. */
  isGate: boolean;
  /** It validates issues with the workflow's own token. */
  opensPullRequests: boolean;
}

export function workflowJobs(top: string): WorkflowJob[] {
  return fs
    .globSync('.github/workflows/*.{yml,yaml}', { cwd: top })
    .sort()
    .flatMap((name) => jobsIn(top, name.replaceAll(path.sep, '/')));
}

function jobsIn(top: string, file: string): WorkflowJob[] {
  const { on: events, jobs } = readWorkflow(top, file);
  const isOn = (...names: string[]) => names.some((name) => events.includes(name));
  return Object.entries(jobs).map(([id, job]) => {
    const stepsOf = (action: string) => job.steps.filter(({ uses = '' }) => [action, 'root'].includes(actionOf(uses)));
    const givesVerdict = stepsOf('verify').some((step) => !step.with?.shard && step.with?.mode !== 'discover');
    const isForPushes = /^[^|]*github\.event_name == 'push'[^|]*$/.test(job.if ?? '');
    return {
      file,
      events,
      name: job.name ?? id,
      hasMatrix: job.strategy !== undefined,
      uses: [job, ...job.steps].flatMap(({ uses }) => uses ?? []),
      isGate: givesVerdict && !isForPushes && isOn('pull_request', 'workflow_call'),
      opensPullRequests:
        isOn('issues', 'issue_comment', 'schedule', 'workflow_dispatch') &&
        stepsOf('validate').some((step) => !step.with?.['github-token'] && !step.with?.mode),
    };
  });
}

/** Which of proofgate's actions this is, if any. A copy of proofgate may have another name, but not its actions. */
function actionOf(uses: string): string {
  if (/^[\w.-]+\/[\w.-]*proofgate[\w.-]*@/i.test(uses)) return 'root';
  return /^(?:\.|[\w.-]+\/[\w.-]+)\/(verify|validate)(@|$)/.exec(uses)?.[1] ?? '';
}

function readWorkflow(top: string, file: string): z.output<typeof workflowShape> {
  const text = readTextFile(path.join(top, file), 'workflow');
  try {
    return workflowShape.parse(parse(text));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw InputError.at({ file }, `This is not a workflow that GitHub can read. Mend or remove it: ${oneLine(why)}`);
  }
}
