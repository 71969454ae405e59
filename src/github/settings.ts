/** Reads the settings that decide whether the workflows can do their work. It changes none. */
import { GitHubError, type Repository } from './repository.ts';

export interface BranchRules {
  /** As GitHub names them, such as `creation` or `merge_queue`. */
  types: string[];
  requiredChecks: string[];
}

/** The active rulesets' rules for a branch, which need not exist. */
export async function rulesOf(repository: Repository, branch: string): Promise<BranchRules> {
  const rules = await repository
    .call(`read the rules for ${branch}`, 'metadata: read', (api, at) =>
      api.paginate(api.rest.repos.getBranchRules, { ...at, branch, per_page: 100 }),
    )
    // A private repository on the free plan can have no rules.
    .catch((error) => (/upgrade to GitHub/i.test(error.message) ? [] : Promise.reject(error)));
  const checks = rules.flatMap((rule) =>
    rule.type === 'required_status_checks' ? (rule.parameters?.required_status_checks ?? []) : [],
  );
  return { types: rules.map(({ type }) => type), requiredChecks: checks.map(({ context }) => context) };
}

/** Those of a branch protection, which is older than rulesets and applies beside them. */
export async function protectionChecksOf(repository: Repository, branch: string): Promise<string[]> {
  const { data } = await repository.call(`read the branch ${branch}`, 'contents: read', (api, at) =>
    api.rest.repos.getBranch({ ...at, branch }),
  );
  const checks = data.protection?.required_status_checks;
  return checks?.enforcement_level === 'off' ? [] : (checks?.contexts ?? []);
}

export async function actionsMayOpenPullRequests(repository: Repository): Promise<boolean> {
  const { data } = await repository.call('read the settings of Actions', 'administration: read', (api, at) =>
    api.rest.actions.getGithubActionsDefaultWorkflowPermissionsRepository(at),
  );
  return data.can_approve_pull_request_reviews;
}

/** A `uses:` line that names a repository. */
export interface RemoteAction {
  owner: string;
  repo: string;
  /** Empty for an action at the top. */
  path: string;
  ref: string;
}

export async function actionExists(repository: Repository, action: RemoteAction): Promise<boolean> {
  try {
    const { data } = await repository.call(`read ${action.owner}/${action.repo}`, 'contents: read', (api) =>
      api.rest.repos.getContent({ ...action }),
    );
    // A reusable workflow is a file, and an action is a folder.
    return Array.isArray(data) ? data.some(({ name }) => /^(action\.ya?ml|Dockerfile)$/.test(name)) : true;
  } catch (error) {
    if (error instanceof GitHubError && error.status === 404) return false;
    throw error;
  }
}

/** The user's token can read a private action that this repository's workflows cannot. */
export function mayUseAction(repository: Repository, { owner, repo }: RemoteAction): Promise<boolean> {
  return repository.call(`read who may use ${owner}/${repo}`, 'administration: read', async ({ rest }, at) => {
    const { data: source } = await rest.repos.get({ owner, repo });
    if (!source.private) return true;
    const { data: own } = await rest.repos.get(at);
    if (source.id === own.id) return true;
    if (!own.private) return false;
    const level: string = (await rest.actions.getWorkflowAccessToRepository({ owner, repo })).data.access_level;
    return level === 'enterprise' || (level !== 'none' && source.owner.id === own.owner.id);
  });
}
