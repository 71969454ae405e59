import fs from 'node:fs';
import path from 'node:path';

export interface PullRequest {
  number: number;
  body: string;
  baseSha: string;
  headSha: string;
  fromFork: boolean;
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
  pullRequest?: PullRequest;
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
    pullRequest: env.GITHUB_EVENT_PATH ? pullRequestIn(env.GITHUB_EVENT_PATH) : undefined,
  };
}

function pullRequestIn(eventFile: string): PullRequest | undefined {
  const { pull_request: pull } = JSON.parse(fs.readFileSync(eventFile, 'utf8'));
  if (!pull) return undefined;
  return {
    number: pull.number,
    body: pull.body ?? '',
    baseSha: pull.base?.sha ?? '',
    headSha: pull.head?.sha ?? '',
    fromFork: pull.head?.repo?.full_name !== pull.base?.repo?.full_name,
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
