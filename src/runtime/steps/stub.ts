import { ActionError, BlockedError } from '../../core/errors.ts';
import { type Header, headerValue } from '../../core/observation.ts';
import { pathOf } from '../../core/page.ts';
import type { Caveat } from '../../core/record.ts';
import { pollInterval, sleep } from '../../core/system/waiting.ts';
import { formatDuration } from '../../core/text/duration.ts';
import { listOf } from '../../core/text/wording.ts';
import type { StubStep } from '../../steps/forms/stub.ts';
import type { StubAnswer } from '../../steps/step.ts';
import { fillJson, fillPath } from '../../steps/template.ts';
import { fitsPath, parseHeader } from '../http/request.ts';
import { awaitQuiet } from '../quiet.ts';
import type { ScenarioState } from '../scenario-state.ts';
import type { StepContext } from '../step-context.ts';
import type { Performers } from '../step-outcome.ts';
import { type AskedRequest, type Stub, type StubReply, stubHeader } from '../stubs.ts';
import type { ServiceRequest, StubbedService } from '../surroundings.ts';

const taken = new WeakSet<ServiceRequest>();

export const stubSteps: Performers<StubStep> = {
  stub: async (step, context) => {
    const { state, place } = context;
    state.stubs.all.push({ ...routeOf(step, context), place, reply: replyOf(step.answer, context) });
    await Promise.all(state.actors.map((actor) => actor.applySettings()));
    return { actual: 'The app will not be asked' };
  },
  'stub-service': async (step, context) => {
    const { state, place } = context;
    const service = context.text(step.service);
    // With no app behind it to answer, a delay alone is a late 200.
    const reply = replyOf({ ...step.answer, status: step.answer.status ?? 200 }, context);
    serviceNamed(service, context).replyTo = (request) => state.stubs.replyTo(service, request);
    state.stubs.all.push({ ...routeOf(step, context), service, place, reply });
    return {};
  },
  'wait-request': async (step, context) => {
    const { state, surroundings, timeoutMs } = context;
    const service = context.text(step.service);
    const { name, fits } = routeOf(step, context);
    serviceNamed(service, context);
    const untaken = () => state.requestsTo(service).filter((request) => !taken.has(request));
    const [expected, started] = [`a request to ${name}`, performance.now()];
    for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
      const found = untaken().find(fits);
      if (found) {
        const { method, url, headers, body } = found;
        taken.add(found);
        surroundings.redactor.learnHeaders(headers);
        state.last.request = found;
        const request = { method, url, headers, body: { kind: 'text', text: body } } as const;
        return { expected, actual: `${method} ${pathOf(url)}`, exhibits: [{ kind: 'http', request }] };
      }
      await sleep(pollInterval(elapsed), surroundings.signal);
    }
    const others = listOf(untaken().map(({ method, url }) => `${method} ${pathOf(url)}`)) || 'nothing';
    const message = `None came within ${formatDuration(timeoutMs)}. The app asked "${service}" for ${others}`;
    return { expected, error: new ActionError('no-match', message) };
  },
};

function serviceNamed(name: string, { surroundings, place }: StepContext): StubbedService {
  const service = surroundings.app.stubs.get(name);
  if (service) return service;
  const reason = `There is no stub "${name}". List it under "stubs" in the config. It works only for an app that proofgate starts.`;
  throw new BlockedError('config', reason, { place });
}

function routeOf(step: StubStep, context: StepContext): Pick<Stub, 'name' | 'fits'> {
  const { app } = context.surroundings;
  const path = fillPath(step.path.template, context.lookup);
  const containing = step.containing ? context.text(step.containing) : '';
  const isOfService = 'service' in step;
  const fitsAddress = (url: string) =>
    fitsPath(path, url, isOfService || app.isAllowed(url), isOfService ? '' : app.url);
  return {
    name: [isOfService && `"${context.text(step.service)}"`, step.method, path].filter(Boolean).join(' '),
    fits: ({ method, url, body }: AskedRequest) =>
      method === step.method && fitsAddress(url) && body.includes(containing),
  };
}

function replyOf({ status, json, body, headers, delay = 0 }: StubAnswer, context: StepContext): StubReply {
  if (!status && !json && !body && headers.length === 0) return { delayMs: delay };
  const given = headers.map((header) => parseHeader(context.text(header)));
  const type: Header = ['Content-Type', json ? 'application/json' : 'text/plain; charset=utf-8'];
  const response = {
    status: status ?? 200,
    headers: [...given, ...(headerValue(given, type[0]) ? [] : [type]), stubHeader],
    body: json ? fillJson(json.template, context.lookup) : body ? context.text(body) : '',
  };
  return { delayMs: delay, response };
}

/** A scenario whose stub missed has not tried what it says that it tries. */
export async function unrequestedStub(state: ScenarioState): Promise<BlockedError | undefined> {
  if (state.stubs.unrequested.length === 0) return undefined;
  await awaitQuiet(
    state,
    state.surroundings.timeouts.stepMs,
    performance.now() + state.surroundings.timeouts.stepMs,
  ).catch(() => {});
  const [stub] = state.stubs.unrequested;
  if (!stub) return undefined;
  const made = stub.service
    ? state.requestsTo(stub.service)
    : state.network.filter(({ type }) => /fetch|xhr/.test(type));
  const asked = listOf([...new Set(made.map(({ method, url }) => `${method} ${pathOf(url)}`))], 8) || 'nothing';
  const reason = `Nothing requested the stub ${stub.name}. The ${stub.service ? 'app' : 'page'} asked for ${asked}. Correct its method and path, put it before the step that makes the request, or remove it.`;
  return new BlockedError('step-mistake', reason, { place: stub.place });
}

/** What the scenario did not put to the real thing. */
export function stubCaveats(state: ScenarioState): Caveat[] {
  const stubbed = state.stubs.all.filter(({ reply }) => reply.response);
  const unanswered = [...state.surroundings.app.stubs.keys()].flatMap((service) =>
    state
      .requestsTo(service)
      .filter(({ wasAnswered }) => !wasAnswered)
      .map(({ method, url }) => `"${service}" ${method} ${new URL(url).pathname}`),
  );
  return [
    ...stubbed.map(
      (stub): Caveat => ({
        what: `the real answer to ${stub.name}`,
        why: state.stubs.unrequested.includes(stub) ? 'It was stubbed, and nothing requested it.' : 'It was stubbed.',
        line: stub.place?.line,
        file: stub.place?.file,
        stub: stub.name,
      }),
    ),
    ...[...new Set(unanswered)]
      .slice(0, 20)
      .map((name) => ({ what: `the app's request to ${name}`, why: 'No stub answers it, so it got 501.' })),
  ];
}
