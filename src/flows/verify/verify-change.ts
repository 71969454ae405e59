import type { Comparison } from '../../core/comparison.ts';
import { BlockedError } from '../../core/errors.ts';
import type { Objection } from '../../core/record.ts';
import { stepsOf } from '../../spec/spec.ts';
import type { Base } from './base/base.ts';
import type { EditedCheck } from './base/edited-checks.ts';
import { editedChecks } from './base/edited-checks.ts';
import { type Verified, type VerifyOptions, verify } from './verify.ts';

export interface ChangeOptions extends VerifyOptions {
  base: Base;
  /** The specs that the change itself brings or links, as absolute paths. */
  ownSpecs: string[];
  /** Who has approved the weakenings with this digest, if anyone. */
  approver(digest: string, of?: 'breaks'): Promise<string | undefined>;
  /** The sentence that says how to approve them. */
  howToApprove(digest: string): string;
}

/** Verifies a change by the policy of its base, unless a maintainer has approved what it loosens. */
export async function verifyChange(options: ChangeOptions): Promise<Verified> {
  const { base, specFiles, ownSpecs, inlineSpecs = [] } = options;
  const lineages = base.lineages(specFiles);
  const lines = base.weakenings(lineages);
  const checks = editedChecks(base, options.config, lineages);
  // A break or the loss of a test may come from any file, so then an approval is of them all.
  const digest = base.digest(
    lines,
    base.policy.compare || base.policy.suites.length > 0
      ? base.changed
      : checks.flatMap((check) => filesOf(base, check)),
  );
  const approvedBy = lines.length ? await options.approver(digest) : undefined;
  const objectionsTo = (
    weakenings: string[],
    approver: string | undefined,
    verdict: Objection['verdict'] = 'fail',
  ): Objection[] =>
    weakenings.map((line) =>
      approver ? { verdict: 'pass-with-risks', reason: `${line} Approved by ${approver}.` } : { verdict, reason: line },
    );
  const request: Objection = {
    verdict: 'fail',
    reason: `That needs a maintainer's approval. ${options.howToApprove(digest)}`,
  };
  const weakened = [...objectionsTo(lines, approvedBy), ...(lines.length && !approvedBy ? [request] : [])];

  const afterScenarios: VerifyOptions['afterScenarios'] = async (open, attempts, lostTests) => {
    const earlier =
      checks.length > 0 &&
      (await (await import('./base/earlier-checks.ts')).runEarlierChecks(open, base, checks, attempts));
    const [failures, doubts] = earlier ? [[...earlier.failures, ...lostTests], earlier.doubts] : [lostTests, []];
    const isAsked = failures.length + doubts.length > 0 && lines.length === 0;
    const approver = isAsked ? await options.approver(digest) : approvedBy;
    return [
      ...objectionsTo(failures, approver),
      ...objectionsTo(doubts, approver, 'blocked'),
      ...(isAsked && !approver ? [{ ...request, verdict: failures.length > 0 ? 'fail' : 'blocked' } as const] : []),
    ];
  };
  return verify({
    afterScenarios,
    approvalOfBreaks: () => approvalOfBreaks(options, digest),
    ...options,
    config: approvedBy ? options.config : base.policy,
    editedPlans: base.editedPlans(specFiles),
    objections: [...weakened, ...base.objections(ownSpecs, inlineSpecs.length > 0), ...(options.objections ?? [])],
  });
}

/** The breaks are known whether or not the approvals can be read, so the run goes on to report them. */
async function approvalOfBreaks(options: ChangeOptions, digest: string): Promise<Comparison['approval']> {
  const how = options.howToApprove(digest);
  try {
    return { by: await options.approver(digest, 'breaks'), how };
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    return { how: `${how} ${error.message}` };
  }
}

/** All that an approval of this edit is an approval of. */
function filesOf({ tree }: Base, { heir: { side, scenario }, editedFiles }: EditedCheck): string[] {
  const steps = [...stepsOf(scenario), ...side.expand(stepsOf(scenario))];
  return [...editedFiles, ...[...new Set(steps.map(({ file }) => file))].map((file) => tree.nameOf(file))];
}
