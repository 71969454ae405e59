import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { createEmulator } from 'emulate';
import { actionsBot } from './github.js';
import { answerAsGitHub } from './github-corrections.js';
import { startProxy } from './github-proxy.js';

export { faults } from './github-proxy.js';
export { actionsBot };
export const [owner, maintainer, stranger, appBot] = ['acme', 'ada', 'mallory', 'acme-qa[bot]'];

const repositoryPath = '/repos/acme/shop';
const holders = {
  'workflow-token': { login: actionsBot },
  'read-only-token': { login: actionsBot, readOnly: true },
  'app-token': { login: appBot },
  'personal-token': { login: maintainer },
  'stranger-token': { login: stranger },
  'owner-token': { login: owner },
};
const tokenOf = (login) => Object.keys(holders).find((token) => holders[token].login === login);

/**
 * The public repository acme/shop on an emulated GitHub. `env` points the product at it. The functions act as
 * the maintainer unless `as` names another login; they meet no faults, and are not listed in `requests`.
 */
export async function startGitHubEmulator(t) {
  let emulator;
  const emulatorFor = (token) => clientOf(emulator.url, proxy.url, token);
  const proxy = await startProxy({ repositoryPath, holders, emulatorFor });
  const users = [owner, maintainer, stranger, actionsBot, appBot].map((login) => ({ login }));
  const seed = { tokens: holders, github: { users, repos: [{ owner, name: 'shop' }] } };
  emulator = await createEmulator({ service: 'github', port: 0, hostname: '127.0.0.1', seed });
  t.after(() => {
    proxy.stop();
    return emulator.close();
  });

  /** Any call below the repository, such as `api('PATCH /pulls/2', { state: 'closed' })`. */
  async function api(route, body, as = maintainer) {
    const [method, path] = route.split(' ');
    const request = { login: as, method, path, route, body, url: new URL(repositoryPath + path, proxy.url) };
    const { status = 200, body: answer } = await answerAsGitHub(request, emulatorFor(tokenOf(as)));
    assert.ok(status < 300, `${route}: ${status} ${JSON.stringify(answer)}`);
    return answer;
  }
  const { list } = emulatorFor(tokenOf(maintainer));
  for (const login of [maintainer, actionsBot, appBot])
    await api(`PUT /collaborators/${login}`, { permission: 'push' }, owner);

  /** Commits `files`, a map from path to content. A branch that is missing starts from main. */
  async function commit(files, { branch = 'main', as } = {}) {
    const exists = (await list('/branches')).some(({ name }) => name === branch);
    const parent = (await api(`GET /git/ref/heads/${exists ? branch : 'main'}`)).object.sha;
    const entries = [];
    for (const [path, content] of Object.entries(files)) {
      const blob = await api('POST /git/blobs', {
        content: Buffer.from(content).toString('base64'),
        encoding: 'base64',
      });
      entries.push({ path, mode: '100644', type: 'blob', sha: blob.sha });
    }
    const base = (await api(`GET /git/commits/${parent}`)).tree.sha;
    const tree = (await api('POST /git/trees', { base_tree: base, tree: entries })).sha;
    const { sha } = await api('POST /git/commits', { message: 'Change', tree, parents: [parent] }, as);
    if (exists) await api(`PATCH /git/refs/heads/${branch}`, { sha }, as);
    else await api('POST /git/refs', { ref: `refs/heads/${branch}`, sha }, as);
    return sha;
  }

  return {
    url: proxy.url,
    env: {
      GITHUB_API_URL: proxy.url,
      GITHUB_GRAPHQL_URL: `${proxy.url}/graphql`,
      GITHUB_SERVER_URL: 'http://github.localhost',
      GITHUB_REPOSITORY: 'acme/shop',
    },
    requests: proxy.requests,
    writes: () => proxy.requests.filter((route) => !/^GET |^POST \/graphql/.test(route)),
    fail: proxy.fail,
    api,
    commit,
    seed: (folder) => commit(filesIn(folder)),

    openIssue: async ({ as, ...issue }) => (await api('POST /issues', issue, as)).number,
    edit: (number, changes, { as } = {}) => api(`PATCH /issues/${number}`, changes, as),
    comment: (number, body, { as } = {}) => api(`POST /issues/${number}/comments`, { body }, as),
    label: (number, name, { as } = {}) => api(`POST /issues/${number}/labels`, { labels: [name] }, as),
    unlabel: (number, name, { as } = {}) => api(`DELETE /issues/${number}/labels/${name}`, undefined, as),
    close: (number, { as } = {}) => api(`PATCH /issues/${number}`, { state: 'closed' }, as),
    reopen: (number, { as } = {}) => api(`PATCH /issues/${number}`, { state: 'open', state_reason: 'reopened' }, as),

    async issue(number) {
      const { title, body, state, state_reason: stateReason, labels } = await api(`GET /issues/${number}`);
      const comments = (await list(`/issues/${number}/comments`)).sort((a, b) => a.id - b.id);
      return {
        title,
        body,
        state,
        stateReason,
        labels: labels.map(({ name }) => name).sort(),
        comments: comments.map(({ id, user, body }) => ({ id, author: user.login, body })),
      };
    },
    labels: () => list('/labels'),
    async pulls() {
      return (await list('/pulls', { state: 'all' }))
        .map(({ number, title, body, state, draft, user, head, base }) => ({
          number,
          title,
          body,
          state,
          draft,
          author: user.login,
          head: head.ref,
          base: base.ref,
        }))
        .sort((a, b) => a.number - b.number);
    },
    branches: async () => (await list('/branches')).map(({ name }) => name).sort(),
    /** A map from path to text. */
    async files(branch = 'main') {
      const { sha } = (await api(`GET /git/ref/heads/${branch}`)).object;
      const { tree } = await api(`GET /git/trees/${sha}?recursive=1`);
      const read = async ({ path, sha }) => {
        const { content, encoding } = await api(`GET /git/blobs/${sha}`);
        return [path, Buffer.from(content, encoding).toString()];
      };
      return Object.fromEntries(await Promise.all(tree.filter(({ type }) => type === 'blob').map(read)));
    },

    /** An `issues` event, or with `comment` (as `comment()` gave it) an `issue_comment` event. */
    async event(number, { comment, label, action = comment ? 'created' : label ? 'labeled' : 'opened', as } = {}) {
      const issue = await api(`GET /issues/${number}`);
      const sender = as ? { login: as } : (comment ?? issue).user;
      return {
        name: comment ? 'issue_comment' : 'issues',
        payload: { action, issue, comment, label: label && { name: label }, sender, repository: await api('GET ') },
      };
    },
  };
}

/** The emulator as it is, but for its own address in links and its bots, which it takes for people. */
function clientOf(emulatorUrl, proxyUrl, token) {
  async function send({ method = 'GET', path, url, body }) {
    const target = url ? url.pathname + url.search : repositoryPath + path;
    const response = await fetch(emulatorUrl + target, {
      method,
      headers: { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' },
      body: JSON.stringify(body),
    });
    const answer = (await response.text()).replaceAll(`${emulatorUrl}/acme/`, 'http://github.localhost/acme/');
    const link = response.headers.get('link');
    const withBots = (_key, value) => (value?.login?.endsWith('[bot]') ? { ...value, type: 'Bot' } : value);
    return {
      status: response.status,
      headers: link ? { Link: link.replaceAll(emulatorUrl, proxyUrl) } : {},
      body: answer ? JSON.parse(answer.replaceAll(emulatorUrl, proxyUrl), withBots) : undefined,
    };
  }
  async function list(path, filters = {}, page = 1) {
    const { body } = await send({ path: `${path}?${new URLSearchParams({ ...filters, per_page: 100, page })}` });
    if (!Array.isArray(body)) return [];
    return body.length < 100 ? body : [...body, ...(await list(path, filters, page + 1))];
  }
  return { send, list };
}

function filesIn(folder) {
  const names = fs
    .readdirSync(folder, { recursive: true })
    .filter((name) => !/(^|\/)(\.git|\.proofgate|node_modules)(\/|$)/.test(name))
    .filter((name) => fs.statSync(path.join(folder, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(path.join(folder, name))]));
}
