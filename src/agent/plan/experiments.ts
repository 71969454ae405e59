/** Shows that a plan's expectations can be false: before the action, under a contrary input, or with a write withheld. */

import type { FailureCode } from '../../core/codes.ts';
import { isAppCall, pathOf } from '../../core/page.ts';
import type { StepRecord } from '../../core/record.ts';
import type { Build } from '../../run/build.ts';
import { OpenTrial } from '../../run/trial.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { isDeed, isExpectation, traitsOf } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import { modelStep } from '../exploring-tools.ts';

/** Only failure is of interest in these runs, and waiting long for it would teach nothing. */
const patienceMs = { beforehand: 100, afterAction: 2000, settling: 3000 };
/** Looks beforehand go back this many actions. */
const mostCheckpoints = 8;
/** These say that the step could not be read, and not that it is false. */
const unread: (FailureCode | undefined)[] = [
  'out-of-order',
  'variable-unset',
  'no-column',
  'query-rejected',
  'several-matches',
];

/** What takes the place of each of some steps. Undefined leaves the step out. */
export type Contrary = Map<Step, Step | undefined>;

export interface Look {
  outcome: 'true' | 'false' | 'unread';
  /** What the step read. */
  found: string;
  page: string | undefined;
}

export interface Walk {
  /** Each expectation that was reached, as it was in its place. */
  looks: Map<Step, Look>;
  /** The action before which an expectation was false. */
  falseBefore: Map<Step, Step>;
  /** The last action at which the page wrote, and its requests. */
  writes?: { action: Step; requests: string[] };
}

/** How a run differs from the plan. */
interface Variant {
  contrary?: Contrary;
  withinMs?: number;
  beforeAction?(trial: OpenTrial, action: Step): Promise<void>;
}

const isAct = ({ instruction }: Step) =>
  instruction !== undefined && (instruction.kind === 'follow' || isDeed(instruction));
const setsVariable = ({ instruction }: Step) => instruction !== undefined && 'variable' in instruction;
const hurried = (step: Step, within: number | undefined): Step =>
  within && step.instruction && traitsOf(step.instruction).waits ? { ...step, within, throughout: undefined } : step;

export class Experiments {
  readonly #build: Build;
  readonly #spec: string;
  readonly #setup: Step[];
  readonly #main: Step[];

  constructor(build: Build, spec: string, { setup, main }: Scenario) {
    this.#build = build;
    this.#spec = spec;
    const runs = ({ instruction }: Step) => instruction !== undefined && instruction.kind !== 'screenshot';
    this.#setup = setup.filter(runs);
    this.#main = main.filter(runs);
  }

  /** The actions that come before a step. */
  actionsBefore(step: Step): Step[] {
    return this.#main.slice(0, this.#main.indexOf(step)).filter(isAct);
  }

  /** Runs the plan, and looks at each of these expectations before the actions that lead to it. */
  async beforehand(expectations: Step[]): Promise<Walk> {
    const early: { expectation: Step; action: Step; look: Look }[] = [];
    const walk = await this.#walk(expectations, {
      beforeAction: async (trial, action) => {
        const due = expectations.filter((one) => this.#checkpointsOf(one).includes(action));
        // What is missing while a page loads is not missing for want of the action.
        if (due.length > 0) await trial.settle(patienceMs.settling);
        for (const expectation of due)
          early.push({
            expectation,
            action,
            look: await lookAt(trial, this.#withReaders(expectation), patienceMs.beforehand),
          });
      },
    });
    for (const { expectation, action, look } of early) {
      // That it is not on some other page shows nothing, unless the action is what leads away from there.
      const isTelling =
        traitsOf(expectation.instruction).needs !== 'page' ||
        look.page === walk.looks.get(expectation)?.page ||
        action === this.actionsBefore(expectation).at(-1);
      const { needs, absence } = traitsOf(expectation.instruction);
      const hasNoPageYet = needs === 'page' && !absence && look.page === undefined;
      if ((look.outcome === 'false' || hasNoPageYet) && isTelling) walk.falseBefore.set(expectation, action);
    }
    return walk;
  }

  async under(contrary: Contrary, expectations: Step[]): Promise<Map<Step, Look>> {
    return (await this.#walk(expectations, { contrary, withinMs: patienceMs.afterAction })).looks;
  }

  /** The requests that the action made are answered with an error, and never reach the app. */
  async withheld({ action, requests }: NonNullable<Walk['writes']>, expectations: Step[]): Promise<Map<Step, Look>> {
    const stubs = requests.map((request) => modelStep(`Stub ${request} with status 500`, this.#spec));
    const beforeAction = async (trial: OpenTrial, next: Step) => {
      if (next === action) await trial.run(stubs);
    };
    return (await this.#walk(expectations, { beforeAction, withinMs: patienceMs.afterAction })).looks;
  }

  /** Not between the fields of one form, and not for a response, which only its own request has. */
  #checkpointsOf(expectation: Step): Step[] {
    if (traitsOf(expectation.instruction).needs === 'response' || expectation.instruction?.kind === 'no-email')
      return [];
    // Another actor or device is another page, which is not there yet.
    const isSetting = (step: Step) =>
      !setsVariable(step) && !traitsOf(step.instruction).waits && traitsOf(step.instruction).exercises === null;
    if (this.#sinceLastAction(expectation).some(isSetting)) return [];
    const enters = (step?: Step) => traitsOf(step?.instruction).enters;
    return this.actionsBefore(expectation)
      .filter((action, at, all) => at === all.length - 1 || !(enters(action) && enters(all[at - 1])))
      .slice(-mostCheckpoints);
  }

  #sinceLastAction(expectation: Step): Step[] {
    const before = this.#main.slice(0, this.#main.indexOf(expectation));
    return before.slice(before.findLastIndex(isAct) + 1).filter(({ instruction }) => !isExpectation(instruction));
  }

  /** With the steps since the last action that fetch what it reads. */
  #withReaders(expectation: Step): Step[] {
    const { needs } = traitsOf(expectation.instruction);
    const isNeeded = (step: Step) =>
      setsVariable(step)
        ? expectation.text.includes('${')
        : needs !== null && traitsOf(step.instruction).gives.includes(needs);
    return [...this.#sinceLastAction(expectation).filter(isNeeded), expectation];
  }

  async #walk(expectations: Step[], { contrary = new Map(), withinMs, beforeAction }: Variant): Promise<Walk> {
    const walk: Walk = { looks: new Map(), falseBefore: new Map() };
    await this.#build.stopShared();
    const trial = await OpenTrial.begin(this.#build, this.#spec);
    try {
      if (!allPassed((await trial.run(this.#setup, this.#main)).records)) return walk;
      for (const [index, planned] of this.#main.entries()) {
        if (walk.looks.size === expectations.length) break;
        const step = contrary.has(planned) ? contrary.get(planned) : planned;
        if (!step) continue;
        if (expectations.includes(step)) walk.looks.set(step, await lookAt(trial, [step], withinMs));
        // One that is not looked at may still be what the next action waits for.
        else if (isExpectation(step.instruction)) await trial.run([hurried(step, patienceMs.afterAction)]);
        if (isExpectation(step.instruction)) continue;
        if (isAct(step)) await beforeAction?.(trial, step);
        const sent = trial.state.network.length;
        const { records } = await trial.run([step], this.#main.slice(index + 1));
        const requests = writesIn(trial, sent);
        if (requests.length > 0 && isAct(step)) walk.writes = { action: step, requests };
        if (allPassed(records)) continue;
        for (const starved of expectations.filter((one) => hasNotCome(step) && this.#withReaders(one).includes(step)))
          walk.looks.set(starved, { outcome: 'false', found: records[0]?.actual ?? '', page: undefined });
        if (isAct(step)) break;
      }
      return walk;
    } finally {
      await trial.close();
    }
  }
}

const allPassed = (records: StepRecord[]) => records.every(({ status }) => status === 'passed');

/** A mail or a request that never comes makes what is expected of it false. */
const hasNotCome = ({ instruction }: Step) => traitsOf(instruction).waits && traitsOf(instruction).gives.length > 0;

async function lookAt(trial: OpenTrial, steps: Step[], within: number | undefined): Promise<Look> {
  const { records, blocked } = await trial.run(steps.map((step) => hurried(step, within)));
  const at = records.findIndex(({ status }) => status !== 'passed');
  const [record, step] = [records.at(at), steps.at(at)];
  const url = trial.state.openScreen?.url;
  const look = { found: record?.actual ?? '', page: url?.startsWith('http') ? pathOf(url).split('?')[0] : undefined };
  if (at < 0) return { ...look, outcome: 'true' };
  const isFalse =
    !blocked &&
    record?.status === 'failed' &&
    !unread.includes(record.code) &&
    step &&
    (step === steps.at(-1) || hasNotCome(step));
  return { ...look, outcome: isFalse ? 'false' : 'unread' };
}

/** As a stub names them. An id is another on the next start. */
function writesIn({ state }: OpenTrial, from: number): string[] {
  const writes = state.network
    .slice(from)
    .filter((entry) => isAppCall(entry) && !/^(GET|HEAD|OPTIONS)$/.test(entry.method));
  return [
    ...new Set(
      writes.map(
        ({ method, url }) =>
          `${method} ${pathOf(url)
            .replace(/\?.*/, '')
            .replace(/[^/]*\d[^/]*/g, '*')}`,
      ),
    ),
  ];
}
