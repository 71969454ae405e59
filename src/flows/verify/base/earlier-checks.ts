/** Puts the base's checks to the change's build. Reading an edit is easy to fool, and running what it replaced is not. */

import path from 'node:path';
import { unlessMachineFault } from '../../../app/machine-fault.ts';
import type { Config } from '../../../config/load.ts';
import { BlockedError, InputError } from '../../../core/errors.ts';
import type { AttemptRecord, StepRecord } from '../../../core/record.ts';
import { allSteps } from '../../../core/record.ts';
import { oneLine, shorten } from '../../../core/text/wording.ts';
import { HybridTree } from '../../../git/hybrid-tree.ts';
import { held } from '../../../judge/run-scenarios.ts';
import { judgeSteps } from '../../../judge/scenario.ts';
import { Build } from '../../../run/build.ts';
import { type RunContext, unannounced } from '../../../run/run-context.ts';
import type { Job } from '../../../run/scenario-runner.ts';
import { trial } from '../../../run/trial.ts';
import { newTargets } from '../../../spec/change/renames.ts';
import type { Journey, Journeys } from '../../../spec/journey.ts';
import type { Scenario } from '../../../spec/scenarios.ts';
import { stepsOf } from '../../../spec/spec.ts';
import { filled } from '../../../steps/locator.ts';
import type { Step, Target } from '../../../steps/step.ts';
import type { OpenRun } from '../../shared/open-run.ts';
import type { Base } from './base.ts';
import type { EditedCheck } from './edited-checks.ts';

export interface EarlierChecks {
  /** One for each that fails where its heir passes. */
  failures: string[];
  /** One for each that could not be run. */
  doubts: string[];
}

export async function runEarlierChecks(
  { run, build }: OpenRun,
  base: Base,
  checks: EditedCheck[],
  attempts: Map<Job, AttemptRecord[]>,
): Promise<EarlierChecks> {
  const found: EarlierChecks = { failures: [], doubts: [] };
  const jobs = [...attempts.keys()];
  for (const check of checks) {
    const { side, scenario } = check.heir;
    const job = jobs.find((one) => one.spec === side.spec.path && one.scenario.id === scenario.id);
    // An heir that did not pass hides nothing.
    if (!job || run.signal.aborted || !attempts.get(job)?.some((attempt) => held(judgeSteps(attempt).verdict)))
      continue;
    const name = `${check.before.spec.path}: ${check.old.id} (${shorten(check.old.title, 80)})`;
    run.onProgress({ type: 'stage', text: `Running ${check.old.id} as the base has it` });
    await build.stopShared();
    const predecessors = jobs.slice(0, jobs.indexOf(job)).filter(({ spec }) => spec === job.spec);
    try {
      const failed = await failureOf(run, base, check, job, predecessors);
      const support = check.editedFiles.length > 0 ? `, with its ${check.editedFiles.slice(0, 5).join(', ')},` : '';
      if (failed)
        found.failures.push(
          `${name} passes only as edited. As the base has it${support} it fails at "${shorten(oneLine(failed.text), 150)}": ${shorten(oneLine(failed.actual), 200)}`,
        );
    } catch (thrown) {
      const error = unlessMachineFault(thrown);
      if (!(error instanceof BlockedError)) throw error;
      found.doubts.push(`${name} was edited, and could not be run as the base has it. ${error.message}`);
    }
  }
  return found;
}

const failedLeaf = ({ steps }: AttemptRecord) =>
  allSteps(steps).find((step) => step.status === 'failed' && !step.steps);

/** The step at which the earlier check fails, where the edited one passes in the same surroundings. */
async function failureOf(run: RunContext, base: Base, check: EditedCheck, job: Job, predecessors: Job[]) {
  const tree = check.editedFiles.length > 0 ? new HybridTree(base.tree, base.commit, check.editedFiles) : undefined;
  const root = tree?.root ?? run.config.root;
  // The change's own build has been set up, and a copy has what that made.
  const config = { ...run.config, root, app: { ...run.config.app, setup: undefined } };
  const runOnce = async (scenario: Scenario, given: Config, journeys: Journeys, first: Job[]) => {
    const build = new Build({ ...unannounced(run), config: given, journeys });
    try {
      for (const earlier of first) await trial(earlier.scenario, { build, spec: earlier.spec });
      return await trial(scenario, { build, spec: job.spec });
    } finally {
      await build.close();
    }
  };
  const earlier = new EarlierScenario(base, run, check, root);
  const { vars = {}, commands = {} } = base.config ?? {};
  const asItWas = { ...config, vars: { ...config.vars, ...vars }, commands: { ...config.commands, ...commands } };
  const tryEarlier = async (first: Job[]) => {
    for (;;) {
      const attempt = await runOnce(earlier.scenario, asItWas, earlier.journeys, first);
      const [failed, { blockedBy }] = [failedLeaf(attempt), judgeSteps(attempt)];
      if (blockedBy && blockedBy.code !== 'setup-failed') throw new BlockedError('undecided', blockedBy.reason);
      if (!failed || !earlier.takeRename(failed)) return failed;
    }
  };
  try {
    if (!(await tryEarlier([]))) return undefined;
    // Again, to rule out chance, and after the scenarios whose data it may need.
    const failed = await tryEarlier(run.config.isolation === 'scenario' ? [] : predecessors);
    if (!failed) return undefined;
    tree?.catchUp();
    const control = await runOnce(
      job.scenario,
      config,
      run.journeys,
      run.config.isolation === 'scenario' ? [] : predecessors,
    );
    if (held(judgeSteps(control).verdict)) return failed;
    throw new BlockedError('undecided', 'Run again by itself, the edited scenario does not pass either.');
  } finally {
    tree?.remove();
  }
}

/** The base's scenario and journeys, which take the change's name for a control that is no longer found by its own. */
class EarlierScenario {
  readonly #base: Base;
  readonly #run: RunContext;
  readonly #check: EditedCheck;
  readonly #root: string;
  readonly #offered: Map<Step, Target>;
  readonly #renamed = new Set<Step>();

  constructor(base: Base, run: RunContext, check: EditedCheck, root: string) {
    this.#base = base;
    this.#run = run;
    this.#check = check;
    this.#root = root;
    const withVariables = (vars: Config['vars']) => (target: Target) =>
      filled(target, (name) => ({ json: vars[name] ?? `\${${name}}`, typed: false }));
    const { before, old, heir } = check;
    this.#offered = newTargets(
      { steps: before.expand(stepsOf(old)), filled: withVariables(base.config?.vars ?? {}) },
      { steps: heir.side.expand(stepsOf(heir.scenario)), filled: withVariables(run.config.vars) },
    );
  }

  get scenario(): Scenario {
    const { old } = this.#check;
    return { ...old, setup: this.#steps(old.setup), main: this.#steps(old.main), cleanup: this.#steps(old.cleanup) };
  }

  /** The change's own stay too, for the precondition and for earlier scenarios. */
  get journeys(): Journeys {
    const ofBase = [...this.#base.journeys].map(([name, journey]): [string, Journey | InputError] => [
      earlierName(name),
      journey instanceof InputError ? journey : { ...journey, steps: this.#steps(journey.steps) },
    ]);
    return new Map([...this.#run.journeys, ...ofBase]);
  }

  /** Says whether the step failed for want of a control that the change calls something else. */
  takeRename({ code, line, text }: StepRecord): boolean {
    const isNotFound = code === 'no-match' || code === 'several-matches';
    const step = [...this.#offered.keys()].find(
      (one) => one.line === line && one.text === text && !this.#renamed.has(one),
    );
    if (isNotFound && step) this.#renamed.add(step);
    return isNotFound && step !== undefined;
  }

  #steps(steps: Step[]): Step[] {
    return steps.map((step) => {
      const { instruction } = step;
      // A file to upload is looked for beside the step's own.
      const owner = path.resolve(step.file).startsWith(this.#base.root) ? this.#base.root : this.#run.config.root;
      const moved = { ...step, file: path.join(this.#root, path.relative(owner, path.resolve(step.file))) };
      if (instruction?.kind === 'follow') {
        const journey = { ...instruction.journey, template: earlierName(instruction.journey.template) };
        return { ...moved, instruction: { ...instruction, journey } } as Step;
      }
      const target = this.#renamed.has(step) && this.#offered.get(step);
      return target ? ({ ...moved, instruction: { ...instruction, target } } as Step) : moved;
    });
  }
}

const earlierName = (journey: string) => `${journey} (base)`;
