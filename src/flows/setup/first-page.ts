/** Opens the app's first page, to learn whether it reaches its API. */

import type { Environment } from '../../app/environment.ts';
import { surroundingsOf } from '../../app/surroundings.ts';
import { outcomeOf } from '../../audits/requests.ts';
import type { NetworkEntry } from '../../core/page.ts';
import { isLoopback } from '../../core/system/loopback.ts';
import type { RunContext } from '../../run/run-context.ts';
import { awaitQuiet } from '../../runtime/quiet.ts';
import { ScenarioState } from '../../runtime/scenario-state.ts';

export interface FailedCall {
  detail: string;
  fix: string;
}

/** A development server compiles a page when it is first asked for. */
const firstLoadMs = 60_000;

/** A 401 is what an API says to a visitor, and another site's trouble is not the set-up's. */
function hasFailed({ type, url, toApp, status = 0, failure = '' }: NetworkEntry): boolean {
  const isOurs = toApp || isLoopback(new URL(url).hostname);
  return /fetch|xhr/.test(type) && isOurs && (status >= 500 || (failure !== '' && !failure.includes('ERR_ABORTED')));
}

export async function failedCallsOfFirstPage(run: RunContext, environment: Environment): Promise<FailedCall[]> {
  const state = await ScenarioState.begin(surroundingsOf(environment, run.drivers));
  try {
    const browser = await state.browser();
    const stepMs = run.config['step-timeout'];
    await browser.navigation.open(`${environment.url}/`, firstLoadMs);
    await awaitQuiet(state, stepMs, performance.now() + stepMs);
    const { network, console: logged } = browser.traffic;
    return network.filter(hasFailed).map((entry) => {
      const call = `The first page's ${entry.method} ${entry.url}`;
      if (logged.some(({ text }) => text.includes('CORS') && text.includes(entry.url))) {
        const fix = `Have the API allow ${environment.url}, or set "app.url" to the address that it allows, such as http://localhost:\${port}.`;
        return { detail: `${call} was refused by the API's CORS rule.`, fix };
      }
      const fix = 'Start the API under "services", and give the front end its address in "app.env".';
      return { detail: `${call} got ${outcomeOf(entry)}.`, fix };
    });
  } finally {
    await state.close();
  }
}
