/** Finds steps for each scenario's prose: in the plan beside its spec, in one kept from an earlier run, or from the model. */
import fs from 'node:fs';
import path from 'node:path';
import type { AgentContext } from '../../agent/agent-context.ts';
import type { Worked } from '../../agent/briefing.ts';
import { BlockedError, cancellation, messageOf } from '../../core/errors.ts';
import type { Blocker, Diagnosis, PlanUse } from '../../core/result.ts';
import { blockerFrom } from '../../core/result.ts';
import { displayPath, readTextFile } from '../../core/text/text-file.ts';
import { PlanStore, planStoreFolder } from '../../evidence/plan-store.ts';
import { ModelError } from '../../model/failure.ts';
import { applyPlan, hasProse, planKey } from '../../spec/plan/plan.ts';
import { planFileOf, readPlans, type ScenarioPlan } from '../../spec/plan/plan-file.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import type { Step } from '../../steps/step.ts';
import type { LoadedSpec } from '../shared/preflight.ts';

export interface PlanningOptions {
  /** The plan files that the change under test edits, as absolute paths. */
  editedPlans?: string[] | 'all';
  /** Neither a kept plan nor the model stands in for a plan that is not beside its spec. */
  committedPlansOnly?: boolean;
  /** Where compiled plans are kept. `restore` is called once, before the first look there. */
  planStore?: { folder: string; restore(): Promise<void> };
}

export interface Planned {
  /** With its prose replaced by steps, or marked with why it is not. */
  scenario: Scenario;
  plan?: ScenarioPlan;
  source?: PlanUse['source'];
  /** Why a model that was asked compiled nothing. */
  blocker?: Blocker;
  diagnosis?: Diagnosis;
}

export function committedPlans({ file }: LoadedSpec): ScenarioPlan[] {
  const planFile = file && planFileOf(file);
  return planFile && fs.existsSync(planFile) ? readPlans(readTextFile(planFile, 'plan'), displayPath(planFile)) : [];
}

export class Planning {
  readonly #context: AgentContext;
  readonly #options: PlanningOptions;
  readonly #store: PlanStore;
  readonly #committed: Map<LoadedSpec, ScenarioPlan[]>;
  /** What was compiled in this run, and could be carried out. */
  readonly #worked: Worked[] = [];
  #restored: Promise<void> | undefined;

  /** Reads the plan files at once, so that a malformed one is an error before the app boots. */
  constructor(context: AgentContext, specs: LoadedSpec[], options: PlanningOptions) {
    this.#context = context;
    this.#options = options;
    this.#store = new PlanStore(options.planStore?.folder ?? planStoreFolder(context.run.config.root));
    this.#committed = new Map(specs.map((spec) => [spec, spec.draft ? [] : committedPlans(spec)]));
  }

  async stepsFor(spec: LoadedSpec, scenario: Scenario, afresh = false): Promise<Planned> {
    if (!hasProse(scenario)) return { scenario };
    const { model } = this.#context;
    const { editedPlans } = this.#options;
    const edited =
      editedPlans === 'all' || (spec.file !== undefined && editedPlans?.includes(planFileOf(spec.file)) === true);
    const written = afresh ? undefined : this.#committed.get(spec)?.find(({ id }) => id === scenario.id);
    const committed = written && this.#load(spec, scenario, written);
    if (committed?.plan && !(edited && model.hasKey))
      return { ...committed, source: edited ? 'pull-request' : 'committed' };

    if (this.#options.committedPlansOnly)
      return { scenario: marked(scenario, () => committed?.why ?? 'This is prose, and no plan has steps for it.') };

    this.#restored ??= this.#options.planStore?.restore();
    await this.#restored;
    const kept = (afresh ? [] : this.#store.plansFor(this.#nameOf(spec), scenario.id))
      .map((plan) => this.#load(spec, scenario, plan))
      .find(({ plan }) => plan);
    if (kept) return { ...kept, source: 'kept' };
    if (model.hasKey) return this.#compile(spec, scenario);
    const why = committed?.why ?? 'This is prose, and no plan has steps for it.';
    return {
      scenario: marked(
        scenario,
        (step) =>
          `${why} There is no model key to compile it. ${step.hint?.message ?? 'Write it as steps, or commit the result of "proofgate plan".'}`,
      ),
    };
  }

  /** Every plan is checked against the spec as it now is, wherever the plan came from. */
  #load(spec: LoadedSpec, scenario: Scenario, plan: ScenarioPlan): Planned & { why?: string } {
    const { project, run } = this.#context;
    const { compiled, problems } = applyPlan(spec, scenario, plan, project);
    if (plan.key !== planKey(spec, scenario, compiled, run.journeys)) {
      return { scenario, why: 'Its plan is stale: the scenario, a requirement or a journey has changed.' };
    }
    return problems.length ? { scenario, why: `Its plan was refused: ${problems[0]}` } : { scenario: compiled, plan };
  }

  async #compile(spec: LoadedSpec, scenario: Scenario): Promise<Planned> {
    const { run } = this.#context;
    try {
      run.signal.throwIfAborted();
      run.onProgress({ type: 'stage', text: `Compiling ${scenario.id}: ${scenario.title}` });
      const { compileScenario } = await import('../../agent/plan/planner.ts');
      const { plan, diagnosis, worked } = await compileScenario(this.#context, spec, scenario, this.#worked);
      if (worked) this.#worked.push(worked);
      this.#keep(spec, plan);
      return { ...this.#load(spec, scenario, plan), source: 'compiled', diagnosis };
    } catch (error) {
      const cause = cancellation(run.signal) ?? error;
      if (!(cause instanceof BlockedError)) throw cause;
      const blocker: Blocker = {
        ...blockerFrom(cause),
        kind: cause instanceof ModelError ? 'external' : 'environment',
      };
      return {
        scenario: marked(scenario, () => `This is prose, and it could not be compiled. ${cause.message}`),
        blocker,
      };
    }
  }

  #keep(spec: LoadedSpec, plan: ScenarioPlan): void {
    try {
      this.#store.keep(this.#nameOf(spec), plan);
    } catch (error) {
      const message = `The plan for ${plan.id} could not be kept for the next run: ${messageOf(error)}`;
      this.#context.run.onProgress({ type: 'problem', problem: { severity: 'warning', message } });
    }
  }

  /** The same from any working directory. */
  #nameOf({ file, path: name }: LoadedSpec): string {
    return file ? path.relative(this.#context.run.config.root, file) : name;
  }
}

function marked(scenario: Scenario, why: (step: Extract<Step, { instruction?: undefined }>) => string): Scenario {
  const mark = (steps: Step[]) => steps.map((step) => (step.instruction ? step : { ...step, unplanned: why(step) }));
  return { ...scenario, setup: mark(scenario.setup), main: mark(scenario.main), cleanup: mark(scenario.cleanup) };
}
