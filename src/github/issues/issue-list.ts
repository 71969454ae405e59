import type { LabelledIssue, OpenIssue } from '../../core/triage.ts';
import type { Repository } from '../repository.ts';

// The workflow's token has 1,000 requests an hour for everything.
const maxPages = { open: 10, closed: 5 };

export type ListedIssue = OpenIssue & LabelledIssue & { number: number; author: string; byMaintainer: boolean };

/** The newest issues. Search is no use for this, because its index lags by minutes. */
export function issuesOf(repository: Repository, state: 'open' | 'closed'): Promise<ListedIssue[]> {
  return repository.call(`list the ${state} issues`, 'issues: read', (api, at) => {
    let pages = 0;
    return api.paginate(api.rest.issues.listForRepo, { ...at, state, per_page: 100 }, ({ data }, done) => {
      if (++pages === maxPages[state]) done();
      return data
        .filter((issue) => !issue.pull_request)
        .map(({ number, title, body, labels, user, author_association: association = '' }) => ({
          number,
          title,
          body: body ?? '',
          labels: labels.map((label) => (typeof label === 'string' ? label : (label.name ?? ''))),
          author: user?.login ?? '',
          byMaintainer: ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association),
        }));
    });
  });
}
