import type { Objection } from '../../core/record.ts';
import type { Base } from './base.ts';
import { type Verified, type VerifyOptions, verify } from './verify.ts';

export interface ChangeOptions extends VerifyOptions {
  base: Base;
  /** The specs that the change itself brings or links, as absolute paths. */
  ownSpecs: string[];
  /** Who has approved the weakenings with this digest, if anyone. */
  approver(digest: string): Promise<string | undefined>;
  /** The sentence that says how to approve them. */
  howToApprove(digest: string): string;
}

/** Verifies a change by the policy of its base, unless a maintainer has approved what it loosens. */
export async function verifyChange(options: ChangeOptions): Promise<Verified> {
  const { base, specFiles, ownSpecs, inlineSpecs = [] } = options;
  const { lines, digest } = base.weakenings(specFiles);
  const approvedBy = lines.length ? await options.approver(digest) : undefined;
  const weakened: Objection[] = lines.map((line) => ({
    verdict: approvedBy ? 'pass-with-risks' : 'fail',
    reason: approvedBy ? `${line} Approved by ${approvedBy}.` : line,
  }));
  if (lines.length && !approvedBy)
    weakened.push({ verdict: 'fail', reason: `That needs a maintainer's approval. ${options.howToApprove(digest)}` });
  return verify({
    ...options,
    config: approvedBy ? options.config : base.policy,
    editedPlans: base.editedPlans(specFiles),
    objections: [...weakened, ...base.objections(ownSpecs, inlineSpecs.length > 0), ...(options.objections ?? [])],
  });
}
