import { setMaxListeners } from 'node:events';
import http from 'node:http';
import https from 'node:https';
import type { HttpRequest, LoadObservation } from '../../core/observation.ts';
import { sleep } from '../../core/system/waiting.ts';
import { agentThrough } from './proxy/agent.ts';
import type { Dial } from './proxy/tunnel.ts';
import { send, toWire } from './send.ts';

export interface LoadOptions {
  users: number;
  durationMs: number;
  /** For each request. One that takes longer is an error. */
  timeoutMs: number;
  signal: AbortSignal;
  dial?: Dial;
}

/** Each user sends the request again as soon as it is answered. */
export async function generateLoad(request: HttpRequest, options: LoadOptions): Promise<LoadObservation> {
  const { users, durationMs, timeoutMs } = options;
  const signal = AbortSignal.any([options.signal]);
  setMaxListeners(0, signal);
  const wire = toWire(request);
  const agent = options.dial
    ? agentThrough(options.dial, wire.url, true)
    : new (wire.url.protocol === 'https:' ? https : http).Agent({ keepAlive: true });
  const times: number[] = [];
  const outcomes: Record<string, number> = {};
  let requests = 0;
  const started = performance.now();
  const user = async () => {
    do {
      const answer = await send(wire, { timeoutMs, signal, agent, body: 'drop' });
      const failure = answer.response ? answer.response.incomplete : answer.failure;
      const outcome = failure ?? `status ${answer.response?.status}`;
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      requests++;
      // Only good answers are timed: an app that refuses everything at once is not fast.
      if (!failure && answer.response && answer.response.status < 400) times.push(answer.response.timeMs);
      if (!answer.response) await sleep(10, signal);
    } while (performance.now() - started < durationMs);
  };
  try {
    await Promise.all(Array.from({ length: users }, user));
  } finally {
    agent.destroy();
  }
  const sorted = Float64Array.from(times).sort();
  const rank = (share: number) => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return {
    kind: 'load',
    request,
    users,
    requests,
    outcomes,
    durationMs: Math.round(performance.now() - started),
    errors: requests - times.length,
    percentiles: times.length ? { p50: rank(0.5), p95: rank(0.95), p99: rank(0.99) } : undefined,
  };
}
