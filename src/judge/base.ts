/** What the answers of the base commit mean for a change. */
import type { BaseRecord, Objection } from '../core/record.ts';
import { type Finding, failedStep, isFailure, isMajor, type ScenarioResult } from '../core/result.ts';

const answerFor = ({ scenarios }: BaseRecord, { spec, id }: { spec: string; id: string }) =>
  scenarios.find((other) => other.spec === spec && other.id === id);

export function onBase(base: BaseRecord, scenario: ScenarioResult): ScenarioResult['onBase'] {
  const before = answerFor(base, scenario);
  if (!before) return undefined;
  if (scenario.blockedBy?.kind === 'external')
    return before.blocker === scenario.blockedBy.reason ? 'same' : 'introduced';
  if (scenario.verdict !== 'fail' || before.verdict === 'blocked') return undefined;
  return before.failedAt === failedStep(scenario.steps)?.text ? 'same' : 'introduced';
}

/** Stands in for a baseline. Only the scenarios with a major finding were run there, so only those findings are compared. */
export function againstBase({ findings: before }: BaseRecord, finding: Finding): Finding {
  if (!before || !isMajor(finding) || isFailure(finding) || finding.scenarios.length === 0) return finding;
  const same = before.find(({ id }) => id === finding.id);
  const delta = !same ? 'NEW' : isMajor(same) ? 'STILL_OPEN' : 'REGRESSED';
  return { ...finding, delta, failsRun: delta !== 'STILL_OPEN' };
}

/** One red scenario is enough, so a shard that has only some of a requirement's leaves it to the merge. */
export function baseObjections(base: BaseRecord, scenarios: ScenarioResult[], isShard: boolean): Objection[] {
  const ran = (own: { spec: string; id: string }) =>
    scenarios.some(({ spec, id }) => own.spec === spec && own.id === id);
  const required = base.mustBeRed.filter((one) => (isShard ? one.scenarios.every(ran) : one.scenarios.some(ran)));
  if (base.unavailable) {
    const reason = `The base commit could not be run, so it is not known what this change brought. ${base.unavailable}`;
    return [{ verdict: required.length ? 'blocked' : 'pass-with-risks', reason }];
  }
  return required.flatMap(({ spec, id, scenarios: own }): Objection[] => {
    const answers = own.flatMap((scenario) => answerFor(base, scenario) ?? []);
    if (answers.some(({ notRed }) => notRed === undefined)) return [];
    const isGreen = answers.length > 0 && answers.every(({ verdict }) => verdict === 'pass');
    const why =
      answers.find(({ verdict }) => verdict !== 'pass')?.notRed ?? (isGreen ? 'it is already green' : 'it is skipped');
    return [
      {
        verdict: isGreen ? 'fail' : 'blocked',
        reason: `${id} of ${spec} is new, and is not red on the base commit: ${why}.`,
      },
    ];
  });
}
