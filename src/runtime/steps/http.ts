import { count } from '../../core/text/wording.ts';
import type { HttpStep } from '../../steps/forms/http.ts';
import { asActor, sendForStep } from '../http/exchange.ts';
import { generateLoad } from '../http/load.ts';
import { buildRequest } from '../http/request.ts';
import type { Performers } from '../step-outcome.ts';

export const httpSteps: Performers<HttpStep> = {
  send: async (step, context) => {
    const { outcome } = await sendForStep(context, buildRequest(context, step), step.followRedirects === true);
    return outcome;
  },
  load: async (step, context) => {
    const { state, surroundings, timeoutMs } = context;
    const observation = await generateLoad(await asActor(context, buildRequest(context, step)), {
      users: step.users,
      durationMs: step.duration,
      timeoutMs,
      signal: surroundings.signal,
      dial: state.actor.region?.proxy?.dial,
    });
    state.last.load = observation;
    const actual = `${count(observation.requests, 'request')}, ${count(observation.errors, 'error')}`;
    return { actual, exhibits: [observation] };
  },
};
