import {
  claimAgrees,
  judgeRun
} from "./judge-verdict.js";
import {
  readManifest,
  readProofFile,
  sha256
} from "./evidence-manifest.js";
import {
  allSteps,
  judgingRules
} from "./judge-scenario.js";
import {
  proofFiles
} from "./evidence-layout.js";
import {
  inClaimTime
} from "./core-text-pattern-match.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  BlockedError,
  InputError,
  messageOf
} from "./core-errors.js";

// src/flows/verify/check-proof.ts
import fs from "node:fs";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
function checkProof(folder) {
  if (!Object.values(proofFiles).some((name) => fs.existsSync(path.join(folder, name)))) {
    return {
      status: "absent",
      problems: [`There is no proof in ${displayPath(folder)}. Run "proofgate verify" first.`]
    };
  }
  const manifest = readManifest(folder);
  if (!manifest) return { status: "tampered", problems: [`${proofFiles.manifest} is missing, or is not a manifest.`] };
  if (manifest.format !== 1) {
    throw InputError.at(
      { file: displayPath(path.join(folder, proofFiles.manifest)) },
      `The proof has format ${manifest.format}. Check it with a newer proofgate.`
    );
  }
  const listed = manifest.files;
  const problems = Object.entries(listed).flatMap(([name, hash]) => {
    const content = readProofFile(folder, name);
    return !content ? [`${name} is missing.`] : sha256(content) === hash ? [] : [`${name} has changed.`];
  });
  const unlisted = (names) => [...new Set(names)].filter((name) => !Object.hasOwn(listed, name)).map((name) => `${name} is cited, and is not in the manifest.`);
  problems.push(...unlisted([proofFiles.record, proofFiles.result]));
  if (problems.length) return { status: "tampered", problems };
  try {
    const parse = (name) => JSON.parse(String(readProofFile(folder, name)));
    const record = parse(proofFiles.record);
    const stated = parse(proofFiles.result);
    const steps = record.specs.flatMap(
      ({ path: spec, scenarios }) => scenarios.flatMap(
        ({ attempts }) => attempts.flatMap((attempt) => allSteps(attempt.steps).map((step) => ({ spec, step })))
      )
    );
    const isEarlier = (record.rules ?? 1) < judgingRules;
    const findings = steps.map(({ step }) => recheck(step, isEarlier));
    problems.push(
      ...unlisted([...citedFiles(stated), ...Object.keys(record.hashes)]),
      ...Object.entries(record.hashes).flatMap(
        ([name, hash]) => (listed[name] ?? hash) === hash ? [] : [`${name} is not the file that the run wrote.`]
      ),
      ...steps.filter((_, index) => findings[index] === "does not follow").map(
        ({ spec, step }) => `${step.file ?? spec}:${step.line} is "${step.status}", which does not follow from what was observed.`
      ),
      ...differences(stated, judgeRun(record))
    );
    if (problems.length) return { status: "tampered", problems };
    const withheld = steps.filter(({ step }, index) => step.claimWithheld || findings[index] === "not judged").length;
    const claims = steps.filter(({ step }) => step.claim).length - withheld;
    return {
      status: "intact",
      problems: [],
      verdict: stated.verdict,
      files: Object.keys(listed).length,
      claims,
      withheld
    };
  } catch (error) {
    return { status: "tampered", problems: [`The proof's records cannot be read: ${messageOf(error)}.`] };
  }
}
function recheck(step, isEarlier) {
  const { status, claim, claimWithheld, expectation } = step;
  if (status !== "passed") return "follows";
  try {
    const follows = claim ? claimWithheld || inClaimTime(claim, () => claimAgrees(step)) : !expectation;
    if (follows) return "follows";
    return isEarlier && claim?.kind === "comparison" && hasNewRules(claim) ? "not judged" : "does not follow";
  } catch (error) {
    if (error instanceof BlockedError) return "not judged";
    throw error;
  }
}
function hasNewRules({ reading: { type, values } }) {
  return type === "sql" || new RegExp("null|\\d\\d:\\d\\d|\\d{16}|\\p{Cf}|\\p{M}", "u").test(JSON.stringify(values));
}
function citedFiles({ scenarios, coverage, findings, changes = [], suites = [] }) {
  const attempts = scenarios.flatMap((scenario) => [scenario, ...scenario.attempts]);
  return [
    ...[...attempts.flatMap(({ steps }) => allSteps(steps)), ...coverage, ...findings, ...changes, ...suites].flatMap(
      ({ evidence }) => evidence
    ),
    ...attempts.flatMap(({ browser }) => Object.values(browser?.files ?? {})),
    ...attempts.flatMap(
      ({ browser }) => browser?.pages.flatMap(({ views }) => views.flatMap(({ picture, slices }) => [picture, ...slices])) ?? []
    )
  ];
}
function differences(stated, judged) {
  const attempt = ({ verdict, steps }) => [
    verdict,
    allSteps(steps).map(({ text, status, expected, actual: actual2, evidence }) => [text, status, expected, actual2, evidence])
  ];
  const decisions = ({
    verdict,
    scenarios,
    coverage,
    findings,
    changes = [],
    suites = [],
    untested = [],
    notExecuted
  }) => ({
    "The verdict": verdict,
    "The list of scenarios": scenarios.map((scenario) => [
      scenario.spec,
      scenario.id,
      [scenario, ...scenario.attempts].map(attempt)
    ]),
    "The list of suites": suites.map(({ name, verdict: own, passed, failed, skipped }) => [
      name,
      own,
      passed,
      failed,
      skipped
    ]),
    "The list of untested lines": untested,
    "The coverage table": coverage.map(({ spec, id, status, evidence }) => [spec, id, status, evidence]),
    "The list of findings": findings.map(({ id, severity }) => [id, severity]),
    "The list of changes": changes.map(({ id, breaking, before, after }) => [id, breaking, before, after]),
    "The list of what was not executed": notExecuted.length
  });
  const actual = decisions(judged);
  return Object.entries(decisions(stated)).filter(([name, value]) => !isDeepStrictEqual(value, actual[name])).map(
    ([name]) => `${name} in ${proofFiles.result} does not follow from the observations${name === "The verdict" ? `, which give "${judged.verdict}"` : ""}.`
  );
}

export {
  checkProof
};
