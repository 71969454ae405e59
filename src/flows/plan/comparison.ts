/** Compiles committed plans again, as after a model upgrade, and says where the new ones would judge differently. */

import { compileScenario } from '../../agent/plan/planner.ts';
import { InputError } from '../../core/errors.ts';
import type { ScenarioVerdict, Usage } from '../../core/result.ts';
import { judgeSteps } from '../../judge/scenario.ts';
import { trial } from '../../run/trial.ts';
import { applyPlan } from '../../spec/plan/plan.ts';
import type { Scenario } from '../../spec/scenarios.ts';
import { stepsOf } from '../../spec/spec.ts';
import { isExpectation } from '../../steps/forms.ts';
import { type RunOptions, withRun } from '../shared/open-run.ts';
import { Planning } from './planning.ts';

interface Trajectory {
  model: string;
  verdict: ScenarioVerdict;
  steps: string[];
}

export interface PlanComparison {
  scenarios: {
    spec: string;
    id: string;
    committed: Trajectory;
    compiled: Trajectory;
    /** Lines of prose that the new plan gives fewer expectations. */
    checkedLess: string[];
    agrees: boolean;
  }[];
  usage: Usage;
}

export function comparePlans(options: RunOptions): Promise<PlanComparison> {
  return withRun(options, async (open) => {
    const { run, prepared, model, build, project } = open;
    const planning = new Planning(open, prepared.specs, { committedPlansOnly: true });
    const scenarios: PlanComparison['scenarios'] = [];
    for (const spec of prepared.specs) {
      const play = async (scenario: Scenario, by: string): Promise<Trajectory> => {
        const { verdict } = judgeSteps(await trial(scenario, { build, spec: spec.path, fresh: true }));
        return { model: by, verdict, steps: stepsOf(scenario).map(({ text }) => text) };
      };
      for (const written of spec.scenarios.filter((scenario) => prepared.isSelected(spec, scenario))) {
        const { plan, scenario: golden } = await planning.stepsFor(spec, written);
        if (!plan) continue;
        run.onProgress({ type: 'stage', text: `Compiling ${written.id} again` });
        const again = await compileScenario(open, spec, written, []);
        const { compiled: fresh } = applyPlan(spec, written, again.plan, project);
        const [committed, compiled] = [await play(golden, plan.model), await play(fresh, model.name)];
        const checks = ({ main }: Scenario, prose: string) =>
          main.filter((step) => step.compiled?.from === prose && isExpectation(step.instruction)).length;
        const prose = new Set(golden.main.flatMap((step) => step.compiled?.from ?? []));
        const checkedLess = [...prose].filter((line) => checks(fresh, line) < checks(golden, line));
        const agrees = committed.verdict === compiled.verdict && checkedLess.length === 0;
        scenarios.push({ spec: spec.path, id: written.id, committed, compiled, checkedLess, agrees });
      }
    }
    if (scenarios.length === 0)
      throw InputError.at({}, 'There is no current plan to compare with. Run "proofgate plan" first.');
    return run.redactor.data({ scenarios, usage: model.usage });
  });
}
