/** The credentials in what the app served during an attempt. */

import type { Environment } from '../../app/environment.ts';
import type { Call } from '../../audits/audit.ts';
import type { Leak } from '../../core/leak.ts';
import { inTime } from '../../core/system/waiting.ts';
import type { Attempt } from '../attempt.ts';
import { type Credential, credentialsIn } from './credentials.ts';

const patienceMs = 5000;

/** Scripts are large, and the same on each page of one start of the app. */
const searchedScripts = new WeakMap<Environment, Map<string, Credential[]>>();

export async function servedCredentials({ state, environment, run, sent }: Attempt, calls: Call[]): Promise<Leak[]> {
  const known = searchedScripts.get(environment) ?? new Map<string, Credential[]>();
  searchedScripts.set(environment, known);
  const found = new Map<string, Credential[]>();
  for (const { traffic } of state.browsers) {
    for (const entry of traffic.network.filter(({ toApp, type }) => toApp && type === 'script')) {
      if (!known.has(entry.url) && !entry.url.includes('/node_modules/')) {
        const { response } = await traffic.exchange(entry, patienceMs);
        if (response?.body)
          known.set(entry.url, await inTime(credentialsIn(response.body, 'script.js'), patienceMs, () => []));
      }
      found.set(entry.url, known.get(entry.url) ?? []);
    }
  }
  for (const { url, body } of calls)
    found.set(url, [...(found.get(url) ?? []), ...(await credentialsIn(body, 'answer'))]);

  // What the scenario itself entered, the app may show again.
  const isEntered = ({ value }: Credential) =>
    sent.entered.includes(value) || calls.some((call) => call.sent.includes(value));
  return [...found].flatMap(([url, credentials]) =>
    credentials
      .filter((one) => !isEntered(one))
      .map(({ kind, nth, value }) => {
        run.redactor.learn('SECRET', value);
        return { kind, url, nth };
      }),
  );
}
