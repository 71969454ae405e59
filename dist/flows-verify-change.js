import {
  verify
} from "./flows-spec-record.js";

// src/flows/verify-change.ts
async function verifyChange(options) {
  const { base, specFiles, ownSpecs, inlineSpecs = [] } = options;
  const { lines, digest } = base.weakenings(specFiles);
  const approvedBy = lines.length ? await options.approver(digest) : void 0;
  const weakened = lines.map((line) => ({
    verdict: approvedBy ? "pass-with-risks" : "fail",
    reason: approvedBy ? `${line} Approved by ${approvedBy}.` : line
  }));
  if (lines.length && !approvedBy)
    weakened.push({ verdict: "fail", reason: `That needs a maintainer's approval. ${options.howToApprove(digest)}` });
  return verify({
    ...options,
    config: approvedBy ? options.config : base.policy,
    editedPlans: base.editedPlans(specFiles),
    objections: [...weakened, ...base.objections(ownSpecs, inlineSpecs.length > 0), ...options.objections ?? []]
  });
}

export {
  verifyChange
};
