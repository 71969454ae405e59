/** Runs steps one by one on an app that stays up. It writes no proof and no memory. */

import type { FailureCode } from '../../core/codes.ts';
import { InputError } from '../../core/errors.ts';
import { didYouMean } from '../../core/text/suggestion.ts';
import { listOf } from '../../core/text/wording.ts';
import { OpenTrial } from '../../run/trial.ts';
import { lintSteps } from '../../spec/lint/lint.ts';
import { stepFrom } from '../../spec/variations.ts';
import { isAction } from '../../steps/forms.ts';
import { parseStep } from '../../steps/parse.ts';
import type { Origin, Step } from '../../steps/step.ts';
import type { OpenRun } from '../shared/open-run.ts';
import { loadSpec } from '../shared/spec-files.ts';
import { type Effects, EffectWatch, type PageView } from './effects.ts';

/** What steps are said to be from, so that a file to upload is looked for beside the config. */
const sourceName = 'try';
/** What a page draws later shows after the next step. */
const settleMs = 700;

export interface TriedStep extends Partial<Effects> {
  text: string;
  /** `blocked` could not be checked. A line that is no step has `failed`. */
  status: 'passed' | 'failed' | 'blocked';
  expected: string;
  actual: string;
  code?: FailureCode;
  durationMs: number;
}

export class TrySession {
  /** The steps that held, in order. */
  readonly held: Step[] = [];
  readonly #open: OpenRun;
  readonly #origin: Origin;
  readonly #trial: OpenTrial;
  readonly #effects: EffectWatch;

  private constructor(open: OpenRun, origin: Origin, trial: OpenTrial, effects: EffectWatch) {
    this.#open = open;
    this.#origin = origin;
    this.#trial = trial;
    this.#effects = effects;
  }

  /** Boots the app if it is not up. `origin` decides what its steps may do. */
  static async begin(open: OpenRun, origin: Origin): Promise<TrySession> {
    const { drivers, config } = open.run;
    if (!config.mobile) drivers.browser.expectSessions(1);
    const trial = await OpenTrial.begin(open.build, sourceName);
    return new TrySession(open, origin, trial, await EffectWatch.begin(trial.state, trial.environment));
  }

  /** As of the last step. */
  get page(): PageView | null {
    return this.#open.run.redactor.data(this.#effects.page);
  }

  async look(): Promise<PageView | null> {
    await this.#effects.look();
    return this.page;
  }

  picture(): Promise<Buffer> | undefined {
    return this.#trial.state.openScreen?.picture(this.#open.run.redactor.shown);
  }

  /** A line may come with the marker of its list. */
  read(line: string): Step {
    const text = line.trim().replace(/^(\d+[.)]|[-*+])\s+/, '');
    return parseStep({ text, file: sourceName, line: this.held.length + 1, column: 1, origin: this.#origin });
  }

  /** `later` are the steps that are known to follow, and `areAll` says that no others will. */
  async take(step: Step, later: Step[] = [], areAll = false): Promise<TriedStep> {
    const startedAt = performance.now();
    const { text, ...outcome } = { text: step.text, ...(await this.#outcomeOf(step, later, areAll)) };
    if (outcome.status === 'passed') this.held.push(step);
    return this.#open.run.redactor.data({ text, ...outcome, durationMs: Math.round(performance.now() - startedAt) });
  }

  /** The steps that lead to a starting point: a journey's name, or a spec's line as in `spec.md:12`. */
  stepsBefore(start: string): Step[] {
    const [, file, line] = /^(.+):(\d+)$/.exec(start) ?? [];
    if (file) return stepsBeforeLine(file, Number(line));
    const { journeys } = this.#open.run;
    if (journeys.has(start))
      return [stepFrom(this.read('Reload'), { kind: 'follow', journey: { template: start, style: 'quoted' } })];
    const advice =
      didYouMean(start, journeys.keys()) ||
      ` There is ${listOf([...journeys.keys()]) || 'none'}. For a line of a spec, write spec.md:12.`;
    throw InputError.at({}, `There is no journey "${start}".${advice}`);
  }

  close(): Promise<void> {
    return this.#trial.close();
  }

  async #outcomeOf(step: Step, later: Step[], areAll: boolean): Promise<Omit<TriedStep, 'text' | 'durationMs'>> {
    const mistake = this.#mistakeIn(step);
    if (mistake) return { status: 'failed', expected: 'a step', actual: mistake };
    const {
      records: [record],
      blocked,
    } = await this.#trial.run([step], later, areAll);
    if (!record) throw new Error('A step left no record');
    if (step.instruction && isAction(step.instruction)) await this.#trial.settle(settleMs);
    const { expected, code } = record;
    const status = record.status === 'passed' || record.status === 'failed' ? record.status : 'blocked';
    const { ending } = this.#trial.environment;
    const actual = [blocked?.message ?? record.actual, ...(ending ? [`${ending}.`] : [])].join(' ');
    return { status, expected, actual, code, ...(await this.#effects.after(record)) };
  }

  #mistakeIn(step: Step): string | undefined {
    if (!step.instruction)
      return `This is not a step. ${step.hint?.message ?? 'Start it with a word such as Open, Click, Fill, Send or Expect.'}`;
    const variables = [...this.#open.project.variables, ...this.#trial.state.variables.saved.keys()];
    const isKnown = new Set(lintSteps(this.held, this.#open.project).map(({ message }) => message));
    const problems = lintSteps([...this.held, step], { ...this.#open.project, variables });
    return problems.find(({ severity, message }) => severity === 'error' && !isKnown.has(message))?.message;
  }
}

function stepsBeforeLine(file: string, line: number): Step[] {
  const { scenarios } = loadSpec(file);
  const start = scenarios.findLast((one) => one.line <= line)?.line;
  const scenario = scenarios.find((one) => one.line === start);
  if (!scenario) throw InputError.at({ file, line }, 'No scenario has this line. Give the line of one of its steps.');
  // A background or a row of examples may stand further down.
  const firstLine = scenario.main[0]?.line ?? Infinity;
  const comesBefore = (step: Step) => step.line < line || step.line > firstLine || step.line < scenario.line;
  return [...scenario.setup.filter(comesBefore), ...scenario.main.filter((step) => step.line < line)];
}
