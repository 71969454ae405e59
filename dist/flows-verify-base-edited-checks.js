import {
  heirsOf
} from "./spec-change-weakening.js";
import {
  acceptanceFiles,
  testSupportAmong
} from "./flows-contract-acceptance-files.js";
import {
  stepLine
} from "./spec-reproduction.js";
import {
  verify
} from "./flows-verify-verify.js";
import {
  matchesPath
} from "./spec-change-contract.js";
import {
  stepsOf,
  traitsOf
} from "./spec-read-step-list.js";
import {
  references,
  textsIn
} from "./steps-template.js";
import {
  BlockedError
} from "./core-errors.js";

// src/flows/verify/base/edited-checks.ts
import path from "node:path";
function editedChecks(base, head, lineages) {
  const config = base.config ?? head;
  const edited = base.tree.editedSince(base.commit).filter((name) => !config.contract.unlock.some((glob) => matchesPath(name, glob)));
  let support;
  const isSupport = (name) => {
    support ??= testSupportAmong(edited, base.tree, base.commit);
    return support.includes(name);
  };
  const changedVariables = Object.keys(config.vars).filter((name) => config.vars[name] !== head.vars[name]);
  const print = (side, scenario) => JSON.stringify([scenario.setup, scenario.main, scenario.cleanup].map((steps) => linesOf(side, steps)));
  return lineages.flatMap(
    ({ before, now, others }) => before.spec.scenarios.flatMap((old) => {
      const steps = before.expand(stepsOf(old));
      const isRunnable = !before.spec.draft && !old.skip && steps.every(({ instruction }) => instruction);
      const heirs = isRunnable ? heirsOf(before, old, now, others) : [];
      const twin = heirs.find(({ side, scenario }) => print(side, scenario) === print(before, old));
      const heir = twin ?? heirs[0];
      if (!heir) return [];
      const templates = stepsOf(old).concat(steps).flatMap(({ instruction }) => [
        ...textsIn(instruction).map(({ template }) => template),
        instruction?.kind === "run" && config.commands[instruction.name.template] || ""
      ]);
      const used = [...templates, ...Object.values(config.vars).map(String)].flatMap(references).map(({ name }) => name);
      const runsCommand = steps.some(({ instruction }) => traitsOf(instruction).gives.includes("command"));
      const { named } = acceptanceFiles(config, { ...before.spec, scenarios: [old] }, base.journeys, edited);
      const isUploaded = (name) => uploadsOf(steps).some(
        (file) => file.includes("${") ? isFixture(config, name) : path.basename(file) === path.basename(name)
      );
      const editedFiles = edited.filter(
        (name) => isUploaded(name) || named.includes(name) || runsCommand && isSupport(name)
      );
      const isEdited = !twin || editedFiles.length > 0 || changedVariables.some((name) => used.includes(name));
      return isEdited ? [{ before, old, heir, editedFiles }] : [];
    })
  );
}
function linesOf(side, steps) {
  return [...steps, ...side.expand(steps)].map((step) => `${stepLine(step)} ${step.block ?? ""}`);
}
function uploadsOf(steps) {
  return steps.flatMap(({ instruction }) => {
    if (instruction?.kind === "upload") return instruction.value.template;
    const clauses = instruction && "clauses" in instruction ? instruction.clauses : [];
    return clauses.filter(({ kind }) => kind === "file").map(({ value }) => value.template);
  });
}
var isFixture = ({ fixtures }, name) => !path.relative(fixtures, name).startsWith("..");

// src/flows/verify/verify-change.ts
async function verifyChange(options) {
  const { base, specFiles, ownSpecs, inlineSpecs = [] } = options;
  const lineages = base.lineages(specFiles);
  const lines = base.weakenings(lineages);
  const checks = editedChecks(base, options.config, lineages);
  const digest = base.digest(
    lines,
    base.policy.compare || base.policy.suites.length > 0 ? base.changed : checks.flatMap((check) => filesOf(base, check))
  );
  const approvedBy = lines.length ? await options.approver(digest) : void 0;
  const objectionsTo = (weakenings, approver, verdict = "fail") => weakenings.map(
    (line) => approver ? { verdict: "pass-with-risks", reason: `${line} Approved by ${approver}.` } : { verdict, reason: line }
  );
  const request = {
    verdict: "fail",
    reason: `That needs a maintainer's approval. ${options.howToApprove(digest)}`
  };
  const weakened = [...objectionsTo(lines, approvedBy), ...lines.length && !approvedBy ? [request] : []];
  const afterScenarios = async (open, attempts, lostTests) => {
    const earlier = checks.length > 0 && await (await import("./flows-verify-base-earlier-checks.js")).runEarlierChecks(open, base, checks, attempts);
    const [failures, doubts] = earlier ? [[...earlier.failures, ...lostTests], earlier.doubts] : [lostTests, []];
    const isAsked = failures.length + doubts.length > 0 && lines.length === 0;
    const approver = isAsked ? await options.approver(digest) : approvedBy;
    return [
      ...objectionsTo(failures, approver),
      ...objectionsTo(doubts, approver, "blocked"),
      ...isAsked && !approver ? [{ ...request, verdict: failures.length > 0 ? "fail" : "blocked" }] : []
    ];
  };
  return verify({
    afterScenarios,
    approvalOfBreaks: () => approvalOfBreaks(options, digest),
    ...options,
    config: approvedBy ? options.config : base.policy,
    editedPlans: base.editedPlans(specFiles),
    objections: [...weakened, ...base.objections(ownSpecs, inlineSpecs.length > 0), ...options.objections ?? []]
  });
}
async function approvalOfBreaks(options, digest) {
  const how = options.howToApprove(digest);
  try {
    return { by: await options.approver(digest, "breaks"), how };
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    return { how: `${how} ${error.message}` };
  }
}
function filesOf({ tree }, { heir: { side, scenario }, editedFiles }) {
  const steps = [...stepsOf(scenario), ...side.expand(stepsOf(scenario))];
  return [...editedFiles, ...[...new Set(steps.map(({ file }) => file))].map((file) => tree.nameOf(file))];
}

export {
  verifyChange
};
