/** Runs some of a change's scenarios on its base, to learn what the change brought. */

import { unlessMachineFault } from '../../../app/machine-fault.ts';
import { BlockedError } from '../../../core/errors.ts';
import type { AttemptRecord, BaseRecord, RunRecord } from '../../../core/record.ts';
import { failedStep, isMajor } from '../../../core/result.ts';
import { ProofFolder } from '../../../evidence/proof-folder.ts';
import { judgeFindings } from '../../../judge/findings/findings.ts';
import { whyNotRed } from '../../../judge/red.ts';
import { judgeSteps } from '../../../judge/scenario.ts';
import { Build } from '../../../run/build.ts';
import { noEvidence } from '../../../run/evidence/settings.ts';
import type { Job } from '../../../run/scenario-runner.ts';
import { trial } from '../../../run/trial.ts';
import { stanceOf } from '../../../spec/change/contract.ts';
import type { Scenario } from '../../../spec/scenarios.ts';
import { type Spec, stepsOf } from '../../../spec/spec.ts';
import type { OpenRun } from '../../shared/open-run.ts';
import type { Base } from './base.ts';
import { baseConfig } from './checkout.ts';

/** Gives a function, since the ids of the base's findings depend on routes that the record may yet learn. */
export async function askBase(
  open: OpenRun,
  base: Base,
  record: RunRecord,
  attempts: Map<Job, AttemptRecord[]>,
  requireRed: boolean,
): Promise<(record: RunRecord) => BaseRecord> {
  const { run, prepared } = open;
  const jobs = [...attempts.keys()];
  const isNamed = (job: Job) => (name: { spec: string; id: string }) =>
    name.spec === job.spec && name.id === job.scenario.id;
  const mustBeRed = requireRed
    ? newRequirements(prepared.specs, base.specs(prepared.specs.flatMap(({ file }) => file ?? [])))
    : [];
  const major = record.baseline?.established ? [] : judgeFindings(record, new Set()).findings.filter(isMajor);
  const asked = jobs.filter((job) => {
    const went = (attempts.get(job) ?? []).map(judgeSteps);
    const isTrouble = went.every(({ verdict, blockedBy }) => verdict === 'fail' || blockedBy?.kind === 'external');
    return isTrouble || [...major, ...mustBeRed].some(({ scenarios }) => scenarios.some(isNamed(job)));
  });
  const answer: BaseRecord = { commit: base.commit, mustBeRed, scenarios: [] };
  if (asked.length === 0 || run.signal.aborted) return () => answer;

  const hasSeveralSpecs = new Set(jobs.map(({ spec }) => spec)).size > 1;
  const names = asked.map(({ spec, scenario: { id } }) => (hasSeveralSpecs ? `${id} of ${spec}` : id));
  run.onProgress({
    type: 'stage',
    text: `Asking the base commit ${base.commit.slice(0, 7)} about ${names.join(', ')}, to tell what the change brought`,
  });
  let proof: ProofFolder | undefined;
  let build: Build | undefined;
  try {
    proof = new ProofFolder();
    const baseRun = {
      ...run,
      config: baseConfig(base, run.config, run.url),
      url: undefined,
      proof,
      onProgress: () => {},
    };
    build = new Build(baseRun);
    const made = new Map<Job, AttemptRecord>();
    for (const job of asked) {
      const { scenario, spec, specFolder: folder, budgets } = job;
      // Only major findings are compared, so the other audits would be time lost.
      const audits = job.evidence.audits.filter((id) => major.some(({ rule }) => rule === id));
      const evidence = { ...noEvidence, audits, folder };
      made.set(
        job,
        await trial(scenario, { build, spec, budgets, evidence, fresh: run.config.isolation === 'scenario' }),
      );
    }
    const specs = record.specs.map((spec) => ({
      ...spec,
      scenarios: spec.scenarios.map((scenario) => ({
        ...scenario,
        attempts: asked
          .filter((job) => isNamed(job)({ spec: spec.path, id: scenario.id }))
          .flatMap((job) => made.get(job) ?? []),
      })),
    }));
    // Ids are made of redacted text, as the head's will be.
    const seen = run.redactor.data({ ...record, specs });
    const findingsWith = (routes: RunRecord['routes']) => judgeFindings({ ...seen, routes }, new Set()).findings;
    return ({ routes }) => ({
      ...answer,
      scenarios: [...made].map(([job, attempt]) => {
        const judged = { ...judgeSteps(attempt), steps: attempt.steps, crash: attempt.crash?.how };
        const outcome = {
          verdict: judged.verdict,
          failedAt: failedStep(attempt.steps)?.text,
          blocker: judged.blockedBy?.reason,
        };
        return { spec: job.spec, id: job.scenario.id, ...outcome, notRed: whyNotRed(judged) };
      }),
      findings: major.length ? findingsWith(routes).map(({ id, severity }) => ({ id, severity })) : undefined,
    });
  } catch (thrown) {
    const error = unlessMachineFault(thrown);
    if (!(error instanceof BlockedError)) throw error;
    return () => ({ ...answer, unavailable: error.message.replaceAll(`${base.root}/`, '') });
  } finally {
    await build?.close();
    proof?.discardUnfinished();
  }
}

/** A requirement is new if its words are, and so is a scenario for it. In a spec with none, each scenario is one. */
function newRequirements(specs: Spec[], before: Spec[]): BaseRecord['mustBeRed'] {
  const print = (scenario: Scenario) => JSON.stringify(stepsOf(scenario).map(({ text, block }) => [text, block]));
  const known = new Set(
    before.flatMap((spec) => [...spec.requirements.map(({ text }) => text), ...spec.scenarios.map(print)]),
  );
  return specs
    .filter(({ draft }) => !draft)
    .flatMap((spec) => {
      const ids = new Set(before.find(({ path: name }) => name === spec.path)?.requirements.map(({ id }) => id));
      const proves = (scenario: Scenario, id: string) =>
        scenario.covers.some((cover) => cover.id === id) ||
        scenario.main.some((step) => step.instruction && step.proves.includes(id));
      const groups = spec.requirements.length
        ? spec.requirements
            .filter(({ text }) => !known.has(text))
            .map(({ id }) => ({ id, all: spec.scenarios.filter((one) => proves(one, id)) }))
        : spec.scenarios.filter((one) => !known.has(print(one))).map((one) => ({ id: one.id, all: [one] }));
      return groups.flatMap(({ id, all }) => {
        const isReworded = ids.has(id) && all.every((one) => known.has(print(one)));
        const own = all.filter((one) => stanceOf(spec, one) === 'red');
        return isReworded || own.length === 0
          ? []
          : [{ spec: spec.path, id, scenarios: own.map((one) => ({ spec: spec.path, id: one.id })) }];
      });
    });
}
