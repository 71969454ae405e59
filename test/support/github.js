import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

export const actionsBot = 'github-actions[bot]';

/** The tokens that the stand-in knows, and who holds each. */
const holders = {
  'workflow-token': { login: actionsBot, writes: true },
  'read-only-token': { login: actionsBot, writes: false },
  'app-token': { login: 'acme-qa[bot]', writes: true },
  'personal-token': { login: 'ada', writes: true },
};

const forbidden = { status: 403, body: { message: 'Resource not accessible by integration' } };

/**
 * GitHub's API for pull request 7 of acme/shop, on loopback, with its paging, permissions and size limit.
 * Tests read and change `files` and `comments`. `issues` are by number.
 * `intercept(request)` may answer `{ status, headers, body }` first.
 */
export async function startGitHub({ files = [], issues = {}, comments = [], intercept } = {}) {
  const github = { files, comments: [], requests: [], intercept, addComment };

  function addComment(login, body) {
    const comment = { id: 1000 + github.comments.length, user: { login }, body };
    github.comments.push(comment);
    return comment;
  }

  function answer({ method, url, token, body }) {
    const holder = holders[token];
    if (!holder) return { status: 401, body: { message: 'Bad credentials' } };
    const route = `${method} ${url.pathname.replace(/^\/repos\/acme\/shop/, '')}`;

    if (route === 'GET /user') return holder.login.endsWith('[bot]') ? forbidden : { body: { login: holder.login } };
    if (route === 'POST /graphql') return { body: { data: { viewer: { login: holder.login } } } };
    if (route === 'GET /pulls/7/files') return pageOf(github.files.slice(0, 3000).map(asChangedFile), url);
    if (route === 'GET /issues/7/comments') return pageOf(github.comments, url);
    const issue = issues[/^GET \/issues\/(\d+)$/.exec(route)?.[1]];
    if (issue) return { body: issue };

    const edited = github.comments.find(({ id }) => route === `PATCH /issues/comments/${id}`);
    if (!edited && route !== 'POST /issues/7/comments') return { status: 404, body: { message: 'Not Found' } };
    if (!holder.writes) return forbidden;
    if (Buffer.byteLength(body.body) > 65_536) return { status: 422, body: { message: 'Body is too long' } };
    // Write access really does allow editing anyone's comment.
    if (edited) return { body: Object.assign(edited, { body: body.body }) };
    return { status: 201, body: addComment(holder.login, body.body) };
  }

  const server = http.createServer(async (incoming, response) => {
    const request = {
      method: incoming.method,
      url: new URL(incoming.url, github.url),
      headers: incoming.headers,
      token: incoming.headers.authorization?.split(' ')[1],
      body: JSON.parse((await text(incoming)) || '{}'),
    };
    github.requests.push(`${request.method} ${request.url.pathname}`);
    const { status = 200, headers, body } = github.intercept?.(request) ?? answer(request);
    response.writeHead(status, { 'Content-Type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  for (const [login, body] of comments) addComment(login, body);
  return Object.assign(github, {
    url: `http://127.0.0.1:${server.address().port}`,
    stop: () => server.close().closeAllConnections(),
  });
}

function asChangedFile(file) {
  return typeof file === 'string' ? { filename: file, status: 'modified' } : file;
}

export function pageOf(items, url) {
  const size = Math.min(Number(url.searchParams.get('per_page') ?? 30), 100);
  const page = Number(url.searchParams.get('page') ?? 1);
  const next = new URL(url);
  next.searchParams.set('page', page + 1);
  return {
    headers: page * size < items.length ? { Link: `<${next}>; rel="next"` } : {},
    body: items.slice((page - 1) * size, page * size),
  };
}
