import type { Config } from '../../config/load.ts';
import type { Candidate } from '../../core/discovery.ts';
import { sameLabel } from '../../github/issues/issue-thread.ts';
import { noteIn, withMarker } from '../../github/marker.ts';
import type { Repository } from '../../github/repository.ts';
import { candidateIssue } from '../../report/discovery.ts';

/** Files each candidate that has no issue, up to the limit, and notes on each what was done. */
export async function fileCandidates(
  repository: Repository,
  config: Config,
  candidates: Candidate[],
  links: { artifactUrl?: string; runUrl?: string },
): Promise<void> {
  if (candidates.length === 0) return;
  const known = await knownIssues(repository, config);
  let room = config.discovery['max-issues'];
  for (const candidate of candidates) {
    const { fingerprint } = candidate;
    const issue = known.get(fingerprint);
    Object.assign(candidate, { issue, filing: issue ? 'known' : 'held back' });
    if (issue || repository.dryRun || room-- <= 0) continue;
    const { title, body } = candidateIssue(candidate, links);
    const note = { format: 1 as const, fingerprint };
    // After a 5xx the issue may exist. The next run finds it, where a retry would make a second.
    const { data } = await repository.call('file an issue', 'issues: write', (api, at) =>
      api.rest.issues.create({ ...at, title, body: withMarker('discovery', note, body), request: { retries: 0 } }),
    );
    Object.assign(candidate, { issue: data.number, filing: 'filed' });
  }
}

/** By fingerprint. Search lags by minutes, so the issues are listed. One that was fixed is left out, since it is back. */
async function knownIssues(repository: Repository, { labels }: Config): Promise<Map<unknown, number>> {
  const login = await repository.ownLogin();
  const all = await repository.call('list the issues', 'issues: read', (api, at) =>
    api.paginate(api.rest.issues.listForRepo, { ...at, state: 'all', per_page: 100 }),
  );
  const known = new Map<unknown, number>();
  for (const { number, body, user, state, state_reason: why, labels: own, pull_request: pull } of all) {
    const note = noteIn('discovery', body ?? '');
    const isUnreproduced = own.some((label) =>
      sameLabel(typeof label === 'string' ? label : (label.name ?? ''), labels['cannot-reproduce']),
    );
    const stands = state === 'open' || isUnreproduced || why === 'not_planned' || why === 'duplicate';
    if (note && 'fingerprint' in note && !pull && stands && (user?.login === login || user?.type === 'Bot'))
      known.set(note.fingerprint, number);
  }
  return known;
}
