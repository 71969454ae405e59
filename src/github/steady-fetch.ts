import { sleep } from '../core/waiting.ts';

/** A secondary limit lifts in about a minute. The hourly one is not worth a runner's time. */
export const isWorthWaiting = (seconds: number, retries: number) => seconds <= 60 && retries < 2;

/** Makes up for two things that Octokit lets through: an answer that breaks off, and a 429 in other words than GitHub's. */
export function steadyFetch(send: typeof fetch): typeof fetch {
  return async (address, request) => {
    for (let retries = 0; ; retries++) {
      const response = await send(address, request);
      // Octokit takes a body that breaks off for an empty one, such as a pull request that changes no file.
      const body = await response.clone().text();
      const isThrottles = /\bsecondary rate\b/i.test(body) || response.headers.get('x-ratelimit-remaining') === '0';
      // With no word on how long, GitHub asks for a minute.
      const seconds = Number.parseInt(response.headers.get('retry-after') ?? '60', 10);
      if (response.status !== 429 || isThrottles || !isWorthWaiting(seconds, retries)) return response;
      await sleep(seconds * 1000);
    }
  };
}
