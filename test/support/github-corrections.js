/** Where the emulator answers otherwise than GitHub does. */
import { pageOf } from './github.js';

const permissions = { admin: 'admin', maintain: 'write', push: 'write', triage: 'read', pull: 'read' };
const roles = { push: 'write', pull: 'read' };
const isBot = (login) => login.endsWith('[bot]');

const forbidden = { status: 403, body: { message: 'Resource not accessible by integration' } };
const notFound = { status: 404, body: { message: 'Not Found' } };
const invalid = (message) => ({
  status: 422,
  body: { message: 'Validation Failed', errors: [{ code: 'custom', message }] },
});

/** Each gets the request, and the emulator as `{ send, list }` for the same caller. */
const corrections = [
  [/^GET \/user$/, (request, { send }) => (isBot(request.login) ? forbidden : send(request))],
  [/^POST \/graphql$/, ({ login }) => ({ body: { data: { viewer: { login } } } })],
  [/^GET \/collaborators\/.+\/permission$/, permission],
  [/^GET \/issues$/, issuesWithPulls],
  [/^GET \/issues\/\d+$/, issueOrPull],
  [/^GET \/issues\/\d+\/events$/, events],
  [/^POST \/issues$/, issueWithLabelEvents],
  [/^POST \/issues\/\d+\/labels$/, addLabelsInAnyCase],
  [/^DELETE \/issues\/\d+\/labels\/.+$/, removeLabelInAnyCase],
  [/^POST \/labels$/, createLabel],
  [/^GET \/pulls(\/\d+)?$/, pullsAtTheirHeads],
  [/^POST \/pulls$/, createPull],
];

export async function answerAsGitHub(request, emulator) {
  const { route, method, login, readOnly, body } = request;
  if (!login) return { status: 401, body: { message: 'Bad credentials' } };
  if (readOnly && method !== 'GET' && route !== 'POST /graphql') return forbidden;
  if (Buffer.byteLength(body?.body ?? '') > 65_536) return invalid('Body is too long (maximum is 65536 characters)');
  if (body?.title?.length > 256) return invalid('Title is too long (maximum is 256 characters)');
  const [, correction] = corrections.find(([pattern]) => pattern.test(route)) ?? [];
  return correction ? correction(request, emulator) : emulator.send(request);
}

async function permission(request, { send }) {
  const login = request.path.split('/')[2];
  const { body } = await send(request);
  const user = body.user ?? { login };
  if (isBot(login)) return { body: { user, permission: 'none', role_name: '' } };
  if ((await send({ url: new URL(`/users/${login}`, request.url) })).status !== 200) return notFound;
  // Anyone who has an account can read a public repository.
  const role = body.permission ?? 'pull';
  return { body: { user, permission: permissions[role], role_name: roles[role] ?? role } };
}

/** The emulator leaves a pull request at the commit that it was opened with. */
async function pullsAtTheirHeads(request, { send }) {
  const answer = await send(request);
  for (const { head } of [answer.body].flat().filter(({ state }) => state === 'open'))
    head.sha = (await send({ path: `/git/ref/heads/${head.ref}` })).body.object?.sha ?? head.sha;
  return answer;
}

const asIssue = (pull) => ({ ...pull, labels: pull.labels ?? [], pull_request: { html_url: pull.html_url } });

async function issuesWithPulls({ url }, { list }) {
  const { page: _page, per_page: _size, ...filters } = Object.fromEntries(url.searchParams);
  const pulls = filters.labels || filters.creator ? [] : await list('/pulls', filters);
  const all = [...(await list('/issues', filters)), ...pulls.map(asIssue)].sort((a, b) => b.number - a.number);
  return pageOf(filters.direction === 'asc' ? all.reverse() : all, url);
}

async function issueOrPull(request, { send }) {
  const issue = await send(request);
  if (issue.status !== 404) return issue;
  const pull = await send({ path: request.path.replace('issues', 'pulls') });
  return pull.status === 200 ? { body: asIssue(pull.body) } : notFound;
}

async function events({ path, url }, { list }) {
  const all = (await list(path)).filter(({ event }) => event !== 'opened');
  return pageOf(
    all.map(({ label, issue: _issue, ...event }) => (label ? { ...event, label } : event)),
    url,
  );
}

/** A label that an issue starts with, as from an issue form, has a `labeled` event by its author. */
async function issueWithLabelEvents(request, emulator) {
  const { labels, ...body } = request.body;
  const created = await emulator.send({ ...request, body });
  if (created.status !== 201 || !labels?.length) return created;
  const path = `/issues/${created.body.number}/labels`;
  const added = await addLabelsInAnyCase({ method: 'POST', path, body: { labels } }, emulator);
  return { ...created, body: { ...created.body, labels: added.body } };
}

async function knownLabel(name, { list }) {
  return (await list('/labels')).find((label) => label.name.toLowerCase() === name.toLowerCase())?.name;
}

async function addLabelsInAnyCase(request, emulator) {
  const labels = await Promise.all(request.body.labels.map(async (name) => (await knownLabel(name, emulator)) ?? name));
  return emulator.send({ ...request, body: { labels } });
}

async function removeLabelInAnyCase(request, emulator) {
  const [, labels, name] = /^(.+?\/labels)\/(.+)$/.exec(request.path);
  const known = await knownLabel(name, emulator);
  return known ? emulator.send({ method: 'DELETE', path: `${labels}/${encodeURIComponent(known)}` }) : notFound;
}

async function createLabel(request, emulator) {
  const { name, description } = request.body;
  if (name.length > 50 || description?.length > 100) return invalid('The name or the description is too long');
  return (await knownLabel(name, emulator)) ? invalid('already_exists') : emulator.send(request);
}

/** The emulator would make a missing branch, and a second pull request for the same one. */
async function createPull(request, { send, list }) {
  const head = request.body.head.replace(/^.*:/, '');
  if ((await send({ path: `/git/ref/heads/${head}` })).status !== 200) return invalid('head is invalid');
  const [open] = await list('/pulls', { head, base: request.body.base });
  return open ? invalid(`A pull request already exists for ${open.head.label}.`) : send(request);
}
