import type { OpenIssue } from '../core/triage.ts';
import type { Repository } from './repository.ts';

// The workflow's token has 1,000 requests an hour for everything.
const maxPages = 10;

/** The newest open issues. Search is no use for this, because its index lags by minutes. */
export function openIssuesOf(repository: Repository): Promise<OpenIssue[]> {
  return repository.call('list the open issues', 'issues: read', (api, at) => {
    let pages = 0;
    return api.paginate(api.rest.issues.listForRepo, { ...at, state: 'open', per_page: 100 }, ({ data }, done) => {
      if (++pages === maxPages) done();
      return data
        .filter((issue) => !issue.pull_request)
        .map(({ number, title, body }) => ({ number, title, body: body ?? '' }));
    });
  });
}
