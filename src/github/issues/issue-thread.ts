import { InputError } from '../../core/errors.ts';
import type { IssueText } from '../../core/issue.ts';
import { type Note, noteIn, type Stage, withMarker } from '../marker.ts';
import { GitHubError, type Repository } from '../repository.ts';

export interface Issue extends IssueText {
  number: number;
  author: string;
  labels: string[];
  open: boolean;
  isPullRequest: boolean;
}

export interface Comment {
  id: number;
  author: string;
  byBot: boolean;
  body: string;
}

export interface IssueEvent {
  /** Such as `labeled`, `unlabeled`, `closed` or `reopened`. */
  event: string;
  actor: string;
  label?: string;
}

export interface Label {
  name: string;
  description: string;
  /** Six hex digits. */
  color: string;
}

const [reading, writing] = ['issues: read', 'issues: write'];

/** One issue with its comments and labels. Every change can be made twice with the effect of once. */
export class IssueThread {
  readonly repository: Repository;
  readonly number: number;

  constructor(repository: Repository, number: number) {
    this.repository = repository;
    this.number = number;
  }

  /** Of the same repository. */
  other(number: number): IssueThread {
    return new IssueThread(this.repository, number);
  }

  async read(): Promise<Issue> {
    const { repository, number } = this;
    const { data } = await repository
      .call(`read issue #${number}`, reading, (api, at) => api.rest.issues.get({ ...at, issue_number: number }))
      .catch((error) => {
        if (!isStatus(error, 404, 410)) throw error;
        throw InputError.at({}, `${repository.url} has no issue #${number}, or the token cannot see it.`);
      });
    return {
      number,
      title: data.title,
      body: data.body ?? '',
      author: data.user?.login ?? '',
      labels: data.labels.map((label) => (typeof label === 'string' ? label : (label.name ?? ''))),
      open: data.state === 'open',
      isPullRequest: Boolean(data.pull_request),
    };
  }

  /** Oldest first. */
  async comments(): Promise<Comment[]> {
    const all = await this.repository.call(`read the comments of #${this.number}`, reading, (api, at) =>
      api.paginate(api.rest.issues.listComments, { ...at, issue_number: this.number, per_page: 100 }),
    );
    return all
      .map(({ id, user, body = '' }) => ({ id, author: user?.login ?? '', byBot: user?.type === 'Bot', body }))
      .sort((a, b) => a.id - b.id);
  }

  /** Oldest first. */
  async events(): Promise<IssueEvent[]> {
    const all = await this.repository.call(`read the history of #${this.number}`, reading, (api, at) =>
      api.paginate(api.rest.issues.listEvents, { ...at, issue_number: this.number, per_page: 100 }),
    );
    return all
      .toSorted((a, b) => a.id - b.id)
      .map((entry) => ({
        event: entry.event,
        actor: entry.actor?.login ?? '',
        label: 'label' in entry ? entry.label?.name : undefined,
      }));
  }

  async wasReopened(): Promise<boolean> {
    return (await this.events()).some(({ event }) => event === 'reopened');
  }

  /** What a stage noted in its comment on an earlier run. */
  async note(stage: Stage): Promise<object | undefined> {
    const [own] = await this.#ownComments(stage);
    return own && noteIn(stage, own.body);
  }

  /** Posts the one comment that a stage has on an issue, or brings it up to date. */
  async say(stage: Stage, note: Note, markdown: string, triesLeft = 2): Promise<void> {
    const { repository, number } = this;
    if (repository.dryRun) return;
    const body = withMarker(stage, note, markdown);
    const own = await this.#ownComments(stage);
    try {
      await repository.call(`comment on #${number}`, writing, async (api, at) => {
        for (const { id } of own.filter((comment) => comment.body !== body))
          await api.rest.issues.updateComment({ ...at, comment_id: id, body });
        // A 5xx may come after the comment was made, so a retry starts by looking.
        if (!own.length)
          await api.rest.issues.createComment({ ...at, issue_number: number, body, request: { retries: 0 } });
      });
    } catch (error) {
      if (triesLeft === 0 || !isStatus(error, 500, 502, 503, 504)) throw error;
      await this.say(stage, note, markdown, triesLeft - 1);
    }
  }

  /** GitHub would make a missing label itself, but grey and with no description. */
  async addLabels(labels: Label[]): Promise<void> {
    const { repository, number } = this;
    if (repository.dryRun || !labels.length) return;
    await repository.call(`label #${number}`, writing, async (api, at) => {
      const known = await api.paginate(api.rest.issues.listLabelsForRepo, { ...at, per_page: 100 });
      for (const label of labels.filter(({ name }) => !known.some((other) => sameLabel(other.name, name))))
        await api.rest.issues.createLabel({ ...at, ...label }).catch(unless(422));
      await api.rest.issues.addLabels({ ...at, issue_number: number, labels: labels.map(({ name }) => name) });
    });
  }

  async removeLabels(names: string[]): Promise<void> {
    const { repository, number } = this;
    if (repository.dryRun || !names.length) return;
    await repository.call(`take labels off #${number}`, writing, async (api, at) => {
      for (const name of names)
        await api.rest.issues.removeLabel({ ...at, issue_number: number, name }).catch(unless(404));
    });
  }

  async closeAsNotPlanned(): Promise<void> {
    const { repository, number } = this;
    if (repository.dryRun) return;
    await repository.call(`close #${number}`, writing, (api, at) =>
      api.rest.issues.update({ ...at, issue_number: number, state: 'closed', state_reason: 'not_planned' }),
    );
  }

  async #ownComments(stage: Stage): Promise<Comment[]> {
    const marked = (await this.comments()).filter(({ body }) => noteIn(stage, body));
    const login = marked.length ? await this.repository.ownLogin() : undefined;
    return marked.filter(({ author }) => author === login);
  }
}

/** GitHub ignores the case of a label. */
export function sameLabel(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

function isStatus(error: unknown, ...statuses: number[]): boolean {
  return error instanceof GitHubError && statuses.includes(error.status ?? 0);
}

const unless = (status: number) => (error: { status?: number }) => {
  if (error.status !== status) throw error;
};
