import { sleep } from '../core/system/waiting.ts';

/** GitHub asks for a second between writes when there are many. A comment and a few labels are not many. */
const pace = { unspacedWrites: 10, gapMs: 1000 };

let writes = 0;
let nextWriteAt = 0;

async function awaitTurnToWrite(): Promise<void> {
  if (++writes <= pace.unspacedWrites) return;
  nextWriteAt = Math.max(nextWriteAt, performance.now()) + pace.gapMs;
  await sleep(nextWriteAt - performance.now());
}

/** How long a rate limit asks us to wait. Undefined for any other answer. */
function secondsToWait({ status, headers }: Response, body: string): number | undefined {
  const isSpent = headers.get('x-ratelimit-remaining') === '0';
  if (status !== 429 && !(status === 403 && (isSpent || /\bsecondary rate\b/i.test(body)))) return undefined;
  if (headers.has('retry-after')) return Number.parseInt(headers.get('retry-after') ?? '', 10);
  // With no word on how long, GitHub asks for a minute.
  return isSpent ? Math.ceil(Number(headers.get('x-ratelimit-reset')) - Date.now() / 1000) + 1 : 60;
}

/** Keeps to GitHub's rate limits, and turns an answer that breaks off into an error. */
export function steadyFetch(send: typeof fetch): typeof fetch {
  return async (address, request) => {
    if (!/^(GET|HEAD)$/.test(request?.method ?? 'GET')) await awaitTurnToWrite();
    for (let retries = 0; ; retries++) {
      const response = await send(address, request);
      // Octokit takes a body that breaks off for an empty one, such as a pull request that changes no file.
      const seconds = secondsToWait(response, await response.clone().text());
      // A secondary limit lifts in about a minute. The hourly one is not worth a runner's time.
      if (seconds === undefined || !(seconds <= 60) || retries === 2) return response;
      await sleep(seconds * 1000);
    }
  };
}
