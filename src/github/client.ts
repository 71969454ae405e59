import { getOctokit } from '@actions/github';
import { retry } from '@octokit/plugin-retry';
import { messageOf } from '../core/errors.ts';
import { oneLine, shorten } from '../core/text/wording.ts';
import { withDeadline } from './deadline.ts';
import { steadyFetch } from './steady-fetch.ts';

export type Client = ReturnType<typeof getOctokit>;

const deadlineMs = 150_000;
const apiVersion = '2026-03-10';

/** Makes a series of API calls, with retries, in bounded time. */
export async function callApi<T>(
  token: string,
  signal: AbortSignal,
  calls: (client: Client) => Promise<T>,
): Promise<T> {
  if (!token) throw new Error('the "github-token" input is empty');
  const options = {
    // Rate limits, 403 and 429, are left to steadyFetch, which obeys the wait that GitHub asks for.
    retry: { retries: 2, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
  };
  const client = getOctokit(token, options, retry);
  client.hook.before('request', (call) => {
    // GitHub Enterprise Server refuses a version that is newer than it is, so it is left to its default.
    if (!/\/api\/v3\/?$/.test(call.baseUrl)) call.headers['x-github-api-version'] = apiVersion;
    call.request = { ...call.request, fetch: steadyFetch(call.request.fetch ?? fetch) };
  });
  return withDeadline(calls(client), deadlineMs, signal);
}

/** REST names the owner of a personal token and refuses an app's, which GraphQL names. */
export async function ownLogin(client: Client): Promise<string> {
  // To guess during an outage would be to post a second comment beside our own.
  const unlessOutage = (error: unknown) => {
    const status = statusOf(error) ?? 0;
    if (status >= 500 || status === 429 || /rate limit/i.test(messageOf(error))) throw error;
    return undefined;
  };
  const user =
    (await client.rest.users.getAuthenticated().catch(unlessOutage))?.data ??
    (await client.graphql<{ viewer: { login: string } }>('{ viewer { login } }').catch(unlessOutage))?.viewer;
  return user?.login ?? 'github-actions[bot]';
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof Error && 'status' in error ? Number(error.status) : undefined;
}

/** A clause for a warning. An outage can answer with a whole page of HTML. */
export function causeOf(error: unknown): string {
  return shorten(oneLine(messageOf(error)), 300).replace(/\.$/, '');
}
