import { subscribe } from 'node:diagnostics_channel';
import { answer, repositoryWith } from '../../test/flows/triage/repository.js';
import { runAction } from '../../test/support/action-step.js';
import { median } from './timing.js';

const runs = 11;

/** Adds up the time for which a server in this process, GitHub's stand-in or the model's, owes an answer. */
function watchServers() {
  const waited = { ms: 0 };
  let [open, since] = [0, 0];
  subscribe('http.server.request.start', () => {
    if (open++ === 0) since = performance.now();
  });
  subscribe('http.server.response.finish', () => {
    if (--open === 0) waited.ms += performance.now() - since;
  });
  return waited;
}

/** The whole action on a new issue: it reads the issue and the open ones, asks the model, comments and labels. */
export async function triage() {
  const stops = [];
  try {
    const { github, model, checkout, open } = await repositoryWith({ after: (stop) => stops.push(stop) }, [answer()]);
    const { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL } = model.env;
    const waited = watchServers();
    const times = [];
    for (let run = 0; run < runs; run++) {
      const event = await github.event(await open());
      const started = performance.now() - waited.ms;
      const { status, log, outputs } = await runAction('triage', {
        workspace: checkout.root,
        event,
        inputs: { 'anthropic-api-key': ANTHROPIC_API_KEY },
        env: { ...github.env, ANTHROPIC_BASE_URL },
      });
      times.push((performance.now() - waited.ms - started) / 1000);
      if (status !== 0 || outputs.kind !== 'bug') throw new Error(`The action did not sort the issue:\n${log}`);
    }
    const seconds = median(times);
    return `${seconds.toFixed(2)} s less the servers' time, the median of ${runs}, against 0.5: ${seconds < 0.5 ? 'met' : 'MISSED'}`;
  } finally {
    for (const stop of stops) await stop();
  }
}
