import {
  GitHubError
} from "./github-repository.js";
import {
  noteIn,
  withMarker
} from "./github-marker.js";
import {
  InputError
} from "./core-errors.js";

// src/github/issues/issue-thread.ts
var [reading, writing] = ["issues: read", "issues: write"];
var IssueThread = class _IssueThread {
  repository;
  number;
  constructor(repository, number) {
    this.repository = repository;
    this.number = number;
  }
  /** Of the same repository. */
  other(number) {
    return new _IssueThread(this.repository, number);
  }
  async read() {
    const { repository, number } = this;
    const { data } = await repository.call(`read issue #${number}`, reading, (api, at) => api.rest.issues.get({ ...at, issue_number: number })).catch((error) => {
      if (!isStatus(error, 404, 410)) throw error;
      throw InputError.at({}, `${repository.url} has no issue #${number}, or the token cannot see it.`);
    });
    return {
      number,
      title: data.title,
      body: data.body ?? "",
      author: data.user?.login ?? "",
      labels: data.labels.map((label) => typeof label === "string" ? label : label.name ?? ""),
      open: data.state === "open",
      isPullRequest: Boolean(data.pull_request)
    };
  }
  /** Oldest first. */
  async comments() {
    const all = await this.repository.call(
      `read the comments of #${this.number}`,
      reading,
      (api, at) => api.paginate(api.rest.issues.listComments, { ...at, issue_number: this.number, per_page: 100 })
    );
    return all.map(({ id, user, body = "" }) => ({ id, author: user?.login ?? "", byBot: user?.type === "Bot", body })).sort((a, b) => a.id - b.id);
  }
  /** Oldest first. */
  async events() {
    const all = await this.repository.call(
      `read the history of #${this.number}`,
      reading,
      (api, at) => api.paginate(api.rest.issues.listEvents, { ...at, issue_number: this.number, per_page: 100 })
    );
    return all.toSorted((a, b) => a.id - b.id).map((entry) => ({
      event: entry.event,
      actor: entry.actor?.login ?? "",
      label: "label" in entry ? entry.label?.name : void 0
    }));
  }
  async wasReopened() {
    return (await this.events()).some(({ event }) => event === "reopened");
  }
  /** What a stage noted in its comment on an earlier run. */
  async note(stage) {
    const [own] = await this.#ownComments(stage);
    return own && noteIn(stage, own.body);
  }
  /** Posts the one comment that a stage has on an issue, or brings it up to date. */
  async say(stage, note, markdown, triesLeft = 2) {
    const { repository, number } = this;
    if (repository.dryRun) return;
    const body = withMarker(stage, note, markdown);
    const own = await this.#ownComments(stage);
    try {
      await repository.call(`comment on #${number}`, writing, async (api, at) => {
        for (const { id } of own.filter((comment) => comment.body !== body))
          await api.rest.issues.updateComment({ ...at, comment_id: id, body });
        if (!own.length)
          await api.rest.issues.createComment({ ...at, issue_number: number, body, request: { retries: 0 } });
      });
    } catch (error) {
      if (triesLeft === 0 || !isStatus(error, 500, 502, 503, 504)) throw error;
      await this.say(stage, note, markdown, triesLeft - 1);
    }
  }
  /** GitHub would make a missing label itself, but grey and with no description. */
  async addLabels(labels) {
    const { repository, number } = this;
    if (repository.dryRun || !labels.length) return;
    await repository.call(`label #${number}`, writing, async (api, at) => {
      const known = await api.paginate(api.rest.issues.listLabelsForRepo, { ...at, per_page: 100 });
      for (const label of labels.filter(({ name }) => !known.some((other) => sameLabel(other.name, name))))
        await api.rest.issues.createLabel({ ...at, ...label }).catch(unless(422));
      await api.rest.issues.addLabels({ ...at, issue_number: number, labels: labels.map(({ name }) => name) });
    });
  }
  async removeLabels(names) {
    const { repository, number } = this;
    if (repository.dryRun || !names.length) return;
    await repository.call(`take labels off #${number}`, writing, async (api, at) => {
      for (const name of names)
        await api.rest.issues.removeLabel({ ...at, issue_number: number, name }).catch(unless(404));
    });
  }
  async closeAsNotPlanned() {
    const { repository, number } = this;
    if (repository.dryRun) return;
    await repository.call(
      `close #${number}`,
      writing,
      (api, at) => api.rest.issues.update({ ...at, issue_number: number, state: "closed", state_reason: "not_planned" })
    );
  }
  async #ownComments(stage) {
    const marked = (await this.comments()).filter(({ body }) => noteIn(stage, body));
    const login = marked.length ? await this.repository.ownLogin() : void 0;
    return marked.filter(({ author }) => author === login);
  }
};
function sameLabel(a, b) {
  return a.toLowerCase() === b.toLowerCase();
}
function isStatus(error, ...statuses) {
  return error instanceof GitHubError && statuses.includes(error.status ?? 0);
}
var unless = (status) => (error) => {
  if (error.status !== status) throw error;
};

export {
  IssueThread,
  sameLabel
};
