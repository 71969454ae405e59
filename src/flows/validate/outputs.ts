import type { Repository } from '../../github/repository.ts';
import type { Validated } from './validate.ts';

export const noOutputs = {
  outcome: null,
  'pull-request': null,
  'pull-request-url': null,
  branch: null,
  test: null,
  handoff: null,
  'artifact-url': null,
};

/** What the action sets and `--json` prints. A dry run has pushed nothing to point at. */
export function outputsOf({ note: { outcome, confirmed, artifactUrl }, branch }: Validated, repository: Repository) {
  const pullRequest = confirmed?.pullRequest;
  return {
    ...noOutputs,
    outcome,
    'pull-request': pullRequest ?? null,
    'pull-request-url': pullRequest ? `${repository.url}/pull/${pullRequest}` : null,
    branch: (!repository.dryRun && branch) || null,
    test: confirmed?.test ?? null,
    'artifact-url': artifactUrl ?? null,
  };
}
