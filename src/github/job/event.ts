import fs from 'node:fs';
import path from 'node:path';

export interface PullRequest {
  number: number;
  body: string;
  baseSha: string;
  headSha: string;
  branch: string;
  fromFork: boolean;
}

/** The issue, or the pull request, of an `issues` or `issue_comment` event. */
export interface IssueTrigger {
  number: number;
  isPullRequest: boolean;
  /** Such as `opened`, `labeled` or `created`. */
  action: string;
  /** The label that was added or removed. */
  label?: string;
  comment?: { id: number; author: string; body: string };
  /** The issue as it was then. */
  title: string;
  body: string;
  at?: string;
  byBot: boolean;
}

/** The workflow run that this step is part of. */
export interface WorkflowRun {
  event: string;
  id: number;
  url: string;
  owner: string;
  repo: string;
  repositoryUrl: string;
  workspace: string;
  /** The same for this step of this job in every run. */
  step: string;
  /** 1 unless someone has run the job again. */
  attempt: number;
  /** Not every event says. */
  defaultBranch?: string;
  /** Of a pull request, or of a merge queue's group. */
  baseSha?: string;
  /** The pull request that a merge queue's group ends with. */
  queuedNumber?: number;
  pullRequest?: PullRequest;
  issue?: IssueTrigger;
}

export function readWorkflowRun(): WorkflowRun {
  const { env } = process;
  const [owner = '', repo = ''] = env.GITHUB_REPOSITORY?.split('/') ?? [];
  const repositoryUrl = `${env.GITHUB_SERVER_URL ?? 'https://github.com'}/${owner}/${repo}`;
  const id = Number(env.GITHUB_RUN_ID ?? 0);
  return {
    event: env.GITHUB_EVENT_NAME ?? '',
    id,
    url: `${repositoryUrl}/actions/runs/${id}`,
    owner,
    repo,
    repositoryUrl,
    workspace: fs.realpathSync(env.GITHUB_WORKSPACE ?? '.'),
    step: [env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.GITHUB_ACTION].join('\n'),
    attempt: Number(env.GITHUB_RUN_ATTEMPT ?? 1),
    ...(env.GITHUB_EVENT_PATH && subjectsIn(env.GITHUB_EVENT_PATH)),
  };
}

function subjectsIn(
  eventFile: string,
): Pick<WorkflowRun, 'pullRequest' | 'issue' | 'defaultBranch' | 'baseSha' | 'queuedNumber'> {
  const {
    pull_request: pull,
    issue,
    action = '',
    label,
    comment,
    sender,
    repository,
    merge_group: group,
  } = JSON.parse(fs.readFileSync(eventFile, 'utf8'));
  return {
    defaultBranch: repository?.default_branch,
    baseSha: pull?.base?.sha ?? group?.base_sha,
    queuedNumber: Number(/\/pr-(\d+)-\w+$/.exec(group?.head_ref ?? '')?.[1]) || undefined,
    pullRequest: pull && {
      number: pull.number,
      body: pull.body ?? '',
      baseSha: pull.base?.sha ?? '',
      headSha: pull.head?.sha ?? '',
      branch: pull.head?.ref ?? '',
      fromFork: pull.head?.repo?.full_name !== pull.base?.repo?.full_name,
    },
    issue: issue && {
      number: issue.number,
      isPullRequest: Boolean(issue.pull_request),
      action,
      label: label?.name,
      title: issue.title ?? '',
      body: issue.body ?? '',
      at: issue.updated_at,
      byBot: sender?.type === 'Bot',
      comment: comment && { id: comment.id, author: comment.user?.login ?? '', body: comment.body ?? '' },
    },
  };
}

/** The top of the checkout that holds `folder`. GitHub's paths start there, and it need not be the workspace. */
export function checkoutOf({ workspace }: WorkflowRun, folder: string): string {
  let top = workspace;
  const below = path.relative(workspace, folder).split(path.sep);
  // The outermost wins, since a submodule has a .git too.
  for (const name of below[0] === '..' ? [] : [...below, '']) {
    if (fs.existsSync(path.join(top, '.git'))) return top;
    top = path.join(top, name);
  }
  return workspace;
}
