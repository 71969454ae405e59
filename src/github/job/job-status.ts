/** A commit status under the job's name, which a required check takes in place of a run of the job. */

import type { Repository } from '../repository.ts';
import type { WorkflowRun } from './event.ts';

/** The name of this job's check. GITHUB_JOB is only its id, which a `name:` or a matrix replaces. */
export function checkNameOf(repository: Repository, { id, attempt }: WorkflowRun): Promise<string> {
  return repository.call("read this job's name", 'actions: read', async (api, at) => {
    const jobs = await api.paginate(api.rest.actions.listJobsForWorkflowRunAttempt, {
      ...at,
      run_id: id,
      attempt_number: attempt,
      per_page: 100,
    });
    const own = jobs.filter(
      ({ status, runner_name: runner }) => status === 'in_progress' && runner === process.env.RUNNER_NAME,
    );
    if (own.length !== 1 || !own[0]) throw new Error(`${own.length} jobs are running on a runner with this one's name`);
    return own[0].name;
  });
}

export interface JobStatus {
  name: string;
  passes: boolean;
  description: string;
  url: string;
}

export async function setStatus(repository: Repository, sha: string, status: JobStatus): Promise<void> {
  const { name, passes, description, url } = status;
  await repository.call(`set the status of ${sha.slice(0, 7)}`, 'statuses: write', (api, at) =>
    api.rest.repos.createCommitStatus({
      ...at,
      sha,
      context: name,
      state: passes ? 'success' : 'failure',
      description,
      target_url: url,
    }),
  );
}
