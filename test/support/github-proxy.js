import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';
import { answerAsGitHub } from './github-corrections.js';

const secondaryLimit = 'You have exceeded a secondary rate limit. Please wait a few minutes before you try again.';

/** Answers that GitHub gives on a bad day. */
export const faults = {
  serverError: (status = 502) => ({ status, body: { message: 'Server Error' } }),
  rateLimit: (status = 403, seconds = 1) => ({
    status,
    headers: { 'retry-after': String(seconds) },
    body: { message: secondaryLimit },
  }),
  hourlyLimit: () => ({
    status: 403,
    headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + 3000) },
    body: { message: 'API rate limit exceeded for installation' },
  }),
  pullRequestsForbidden: () => ({
    status: 403,
    body: { message: 'GitHub Actions is not permitted to create or approve pull requests.' },
  }),
};

/**
 * What the product talks to: it records requests, answers with faults on demand, and otherwise as GitHub would.
 * A route is a method and a decoded path less the repository's part, such as `POST /issues/1/comments`.
 */
export async function startProxy({ repositoryPath, holders, emulatorFor }) {
  const requests = [];
  const planned = [];

  async function answer(incoming) {
    const { method } = incoming;
    const url = new URL(incoming.url, origin);
    const outside = !`${url.pathname}/`.startsWith(`${repositoryPath}/`);
    const path = decodeURIComponent(outside ? url.pathname : url.pathname.slice(repositoryPath.length));
    const route = `${method} ${path || '/'}`;
    const token = incoming.headers.authorization?.split(' ')[1];
    const sent = await text(incoming);
    const request = { ...holders[token], method, path, route, url, body: sent ? JSON.parse(sent) : undefined };
    requests.push(route);

    const fault = planned.find(({ matches, times }) => times > 0 && matches(route));
    if (fault) fault.times--;
    const real = (!fault || fault.afterEffect) && (await answerAsGitHub(request, emulatorFor(token)));
    return fault?.answer ?? real;
  }

  const server = http.createServer(async (incoming, response) => {
    const { status = 200, headers, body } = await answer(incoming);
    response.writeHead(status, { 'Content-Type': 'application/json', ...headers }).end(JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;

  return {
    url: origin,
    requests,
    /** `route` is a string or a pattern. With `afterEffect` the request is carried out, and only its answer is lost. */
    fail(route, answer, { times = 1, afterEffect = false } = {}) {
      const matches = (other) => (typeof route === 'string' ? other === route : route.test(other));
      planned.push({ matches, answer, times, afterEffect });
    },
    stop: () => server.close().closeAllConnections(),
  };
}
