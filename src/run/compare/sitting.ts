/** Puts inputs to one start of one build, and notes what each leads to. */

import { surroundingsOf } from '../../app/surroundings.ts';
import { closingMoment, type InputRun } from '../../core/comparison.ts';
import { BlockedError } from '../../core/errors.ts';
import type { HttpRequest } from '../../core/observation.ts';
import { sleep } from '../../core/system/waiting.ts';
import type { Actor } from '../../runtime/actor.ts';
import { type PerformedStep, performStep } from '../../runtime/perform.ts';
import { ScenarioState } from '../../runtime/scenario-state.ts';
import { isAction, isExpectation, traitsOf } from '../../steps/forms.ts';
import type { RunnableStep, Step } from '../../steps/step.ts';
import { originError, toPerform } from '../step/run-step.ts';
import { Crawl, type Link, linksOn } from './crawl.ts';
import { Impostors } from './impostors.ts';
import { blankRun, type Input, momentName } from './input.ts';
import { type Looks, Observer } from './observer.ts';
import type { Stage } from './stage.ts';

/** What is late for this is found missing, and gets ample time in the next round. */
const briefQuietMs = 60;
/** Each costs a whole timeout. */
const mostUnmet = 4;

export interface SittingOptions {
  side: 'base' | 'head';
  /** What the journeys say must never be touched. */
  rules: string;
  /** Whether the app has pages, so that an actor who only used its API has some to open too. */
  hasPages: boolean;
}

/** One input under way. */
interface Visit {
  input: Input;
  run: InputRun;
  state: ScenarioState;
  observer: Observer;
  links: Map<Actor, Link[]>;
  afterSteps: number;
}

export class Sitting {
  readonly runs: InputRun[] = [];
  readonly crawl: Crawl;
  readonly #stage: Stage;
  readonly #options: SittingOptions;
  readonly #impostors: Impostors;
  readonly #lookedAt = new Set<string>();

  constructor(stage: Stage, options: SittingOptions) {
    this.#stage = stage;
    this.#options = options;
    this.crawl = new Crawl(stage, options.rules);
    this.#impostors = new Impostors(stage, options.rules);
  }

  /** Gives the inputs that it did not come to, as the time was up or the app had ended. */
  async take(inputs: Input[]): Promise<Input[]> {
    const stage = this.#stage;
    for (const [index, input] of inputs.entries()) {
      if (stage.isOutOfTime || stage.environment.ending) return inputs.slice(index);
      const kept = this.runs.length;
      const { hasStopped, wasAnswered } = await this.#put(input);
      if (hasStopped) await stage.environment.app.look();
      // An earlier input may have ended the app before this one began.
      if (index > 0 && hasStopped && !wasAnswered && stage.environment.ending) {
        this.runs.length = kept;
        return inputs.slice(index);
      }
    }
    await this.#readAsOthers();
    return [];
  }

  async #put(input: Input): Promise<{ hasStopped: boolean; wasAnswered: boolean }> {
    const stage = this.#stage;
    const { purpose } = input;
    const run = blankRun(input, purpose === 'vary' ? 'variation' : purpose === 'intrude' ? 'impostors' : 'scenario');
    const beforeWrite = async (request: HttpRequest) => {
      const owner = stage.people.senderOf(state.actor, request);
      if (input.intrusion) await this.#impostors.tryWrite(run, owner, request, visit.afterSteps, input.intrusion);
    };
    const state = await this.#begin(input, purpose === 'intrude' ? beforeWrite : undefined);
    const visit: Visit = { input, run, state, observer: new Observer(stage, state), links: new Map(), afterSteps: 0 };
    try {
      // What an earlier input set off is not this one's doing.
      const closing = momentName(run.key, closingMoment);
      await visit.observer.look(closing, { page: 'none', stores: purpose === 'observe' });
      await this.#walk(visit);
      run.tables = stage.tables.tables;
      if (purpose !== 'prepare') this.runs.push(run);
      if (run.stoppedAt === undefined && (purpose === 'observe' || purpose === 'vary')) {
        if (purpose === 'observe') await sleep(briefQuietMs);
        const late = await visit.observer.look(closing, { page: 'none', stores: true });
        run.moments.push({ key: closingMoment, afterSteps: run.steps.length, ...late });
      }
      if (purpose === 'observe') await this.#goBeyond(visit);
      for (const step of input.cleanup) await this.#perform(state, step);
      return {
        hasStopped: run.stoppedAt !== undefined,
        wasAnswered: visit.observer.requests.some(({ call }) => call.status > 0),
      };
    } finally {
      await state.close();
    }
  }

  async #begin({ seed }: Input, beforeWrite?: (request: HttpRequest) => Promise<void>): Promise<ScenarioState> {
    const { environment, run, people, options } = this.#stage;
    const surroundings = surroundingsOf(environment, run.drivers);
    const timeouts = { ...surroundings.timeouts, quietMs: briefQuietMs };
    const state = await ScenarioState.begin(
      { ...surroundings, timeouts },
      { keepsBodies: true, sharesContexts: true, beforeWrite },
    );
    for (const [name, ending] of [
      ['unique', ''],
      ['email', '@example.test'],
    ] as const) {
      const value = people.generate(name, `${options.seed} ${seed}`);
      if (!environment.variable(name)) state.variables.set(name, { json: value + ending, typed: false });
    }
    return state;
  }

  async #walk(visit: Visit): Promise<void> {
    const { input, run, state, observer } = visit;
    const stage = this.#stage;
    const steps = (this.#options.side === 'base' && input.baseSteps) || input.steps;
    let query = '';
    for (const [index, step] of steps.entries()) {
      const { instruction } = step;
      if (!instruction) continue;
      visit.afterSteps = index;
      const typed = run.steps.slice(0, index + 1).filter((_, at) => !isExpectation(steps[at]?.instruction));
      stage.people.moveTo({ input: input.key, title: input.title, afterSteps: index + 1, typed: typed.join('\n') });
      if (instruction.kind === 'query') query = step.text;
      if (index === input.looksFrom) await observer.look('', { page: 'none', stores: true });
      const { error, exhibits = [], inBrowser, type } = await this.#perform(state, step, steps.slice(index + 1));
      if (type === 'api' && !inBrowser && isAction(instruction))
        observer.noteSent(exhibits.filter((exhibit) => exhibit.kind === 'http'));
      const isUnmet = error && isExpectation(instruction) && !(error instanceof BlockedError);
      if (isUnmet) run.unmet.push(type === 'db' ? `${query} ${step.text}` : step.text);
      // A mail that never came or a request that got no answer is itself something to compare.
      const isTelling = error && !(error instanceof BlockedError) && (type === 'api' || type === 'mail');
      if ((!error || isTelling) && isAction(instruction) && instruction.kind !== 'fill')
        await this.#look(visit, step, index);
      // What was not stored will show on no later page.
      if (index === input.looksFrom && run.moments.at(-1)?.writes?.length === 0) return;
      if (error && (!isUnmet || run.unmet.length >= mostUnmet)) {
        run.stoppedAt = `${step.text}: ${error.message}`;
        return;
      }
    }
  }

  async #look(
    { input, run, state, observer, links }: Visit,
    { instruction, text }: Step,
    index: number,
  ): Promise<void> {
    const { purpose, looksFrom = 0 } = input;
    const isKept = purpose === 'observe' || (purpose === 'vary' && index >= looksFrom);
    const tab = traitsOf(instruction).exercises === 'ui' ? state.actor.browser?.page : undefined;
    const scene = `${this.#stage.people.senderOf(state.actor).kind} ${tab && this.#stage.routeOf(tab.url)} ${text}`;
    const name = momentName(run.key, String(index));
    const isFirst = purpose === 'observe' && !this.#lookedAt.has(scene) && instruction?.kind !== 'hover';
    const unseen = traitsOf(instruction).navigates === 'sometimes' ? 'unseen' : 'none';
    const page: Looks['page'] = !tab ? 'none' : !isKept ? unseen : isFirst ? 'both-widths' : 'as-it-is';
    this.#lookedAt.add(scene);
    const seen = await observer.look(name, { page, stores: isKept });
    if (isKept) run.moments.push({ key: String(index), afterSteps: index + 1, ...seen });
    if (tab && purpose === 'observe')
      links.set(state.actor, [...(links.get(state.actor) ?? []), ...(await linksOn(state.actor))]);
  }

  /** The pages that the input's own link to, and then its reads as other people. */
  async #goBeyond({ input, run, state, observer, links }: Visit): Promise<void> {
    const { environment } = this.#stage;
    const linked = blankRun(input, 'links', `${input.key}, its links`);
    const repeated = blankRun(input, 'impostors', `${input.key}, as others`);
    const front = this.#options.hasPages ? [{ url: `${environment.url}/`, text: '' }] : [];
    for (const actor of run.stoppedAt === undefined ? state.actors : []) {
      state.actor = actor;
      await this.crawl.follow([...(links.get(actor) ?? []), ...front], linked, { state, observer, actor });
    }
    this.#impostors.noteReads(repeated, observer.requests);
    // The clean-up takes away what there is to read.
    if (input.cleanup.length > 0) await this.#readAsOthers(repeated);
    this.runs.push(linked, repeated);
  }

  async #readAsOthers(only?: InputRun): Promise<void> {
    await this.#impostors.tryReads(only);
    if (this.#options.side === 'base') await this.#impostors.tryWithoutQueries(only);
  }

  async #perform(state: ScenarioState, step: Step, later: Step[] = []): Promise<PerformedStep> {
    const runnable = step as RunnableStep;
    const refusal = originError(this.#stage.run.config, runnable);
    return refusal
      ? { type: undefined, error: refusal }
      : performStep(
          state,
          toPerform(runnable, () => later),
        );
  }
}
