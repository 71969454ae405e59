import {
  allSteps
} from "./judge-scenario.js";
import {
  isSuiteKey,
  suiteKey
} from "./core-suite.js";
import {
  failedStep,
  isFailure,
  isMajor
} from "./core-result.js";
import {
  listOf,
  shorten
} from "./core-text-wording.js";

// src/judge/failures.ts
import { hash } from "node:crypto";

// src/judge/base.ts
var answerFor = ({ scenarios }, { spec, id }) => scenarios.find((other) => other.spec === spec && other.id === id);
function onBase(base, scenario) {
  const before = answerFor(base, scenario);
  if (!before) return void 0;
  if (scenario.blockedBy?.kind === "external")
    return before.blocker === scenario.blockedBy.reason ? "same" : "introduced";
  if (scenario.verdict !== "fail" || before.verdict === "blocked") return void 0;
  return before.failedAt === failedStep(scenario.steps)?.text ? "same" : "introduced";
}
function againstBase({ findings: before }, finding) {
  if (!before || !isMajor(finding) || isFailure(finding) || finding.scenarios.length === 0) return finding;
  const same = before.find(({ id }) => id === finding.id);
  const delta = !same ? "NEW" : isMajor(same) ? "STILL_OPEN" : "REGRESSED";
  return { ...finding, delta, failsRun: delta !== "STILL_OPEN" };
}
function baseObjections(base, scenarios, isShard) {
  const ran = (own) => scenarios.some(({ spec, id }) => own.spec === spec && own.id === id);
  const required = base.mustBeRed.filter((one) => isShard ? one.scenarios.every(ran) : one.scenarios.some(ran));
  if (base.unavailable) {
    const reason = `The base commit could not be run, so it is not known what this change brought. ${base.unavailable}`;
    return [{ verdict: required.length ? "blocked" : "pass-with-risks", reason }];
  }
  return required.flatMap(({ spec, id, scenarios: own }) => {
    const answers = own.flatMap((scenario) => answerFor(base, scenario) ?? []);
    if (answers.some(({ notRed }) => notRed === void 0)) return [];
    const isGreen = answers.length > 0 && answers.every(({ verdict }) => verdict === "pass");
    const why = answers.find(({ verdict }) => verdict !== "pass")?.notRed ?? (isGreen ? "it is already green" : "it is skipped");
    return [
      {
        verdict: isGreen ? "fail" : "blocked",
        reason: `${id} of ${spec} is new, and is not red on the base commit: ${why}.`
      }
    ];
  });
}

// src/judge/failures.ts
var likelyMistakes = {
  "out-of-order": "The step needs something that no earlier step left.",
  "variable-unset": "The step uses a variable that has no value.",
  "no-column": "The step names a column that its query does not give.",
  "query-rejected": "The database does not take the query as it is written.",
  "wrong-element": "The action is not one for that kind of element.",
  "no-such-command": "The shell does not know the command."
};
function classify({ repairs, plans, citations = [], base, specs }, scenario) {
  const { spec, id, verdict, steps } = scenario;
  if (verdict === "blocked") return { class: "environment" };
  if (verdict === "flaky") return { class: "flaky" };
  if (verdict !== "fail") return {};
  const isThis = (other) => other.spec === spec && other.id === id;
  const cited = citations.find(isThis);
  if (cited?.found) return { class: "stale-expectation", classNote: `${cited.citation}: ${cited.found}` };
  const code = failedStep(steps)?.code;
  if (code === "several-matches") return { class: "brittle-test", classNote: "Its target matches several elements." };
  const mistake = code && likelyMistakes[code];
  if (mistake && !(base && onBase(base, scenario) === "introduced"))
    return { class: "brittle-test", classNote: mistake };
  const { attempts = [] } = specs.find(({ path }) => path === spec)?.scenarios.find((one) => one.id === id) ?? {};
  if (attempts.length > 0 && attempts.every(({ busy }) => busy))
    return { class: "environment", classNote: "It ran out of time on a machine that was too busy." };
  if (repairs.some((repair) => isThis(repair) && repair.passes))
    return { class: "brittle-test", classNote: "It passes with another target for one action." };
  const diagnosis = plans.find(isThis)?.diagnosis;
  if (diagnosis && diagnosis.step === failedStep(steps)?.text)
    return { class: "real-defect", classNote: diagnosisNote(diagnosis) };
  const classNote = cited && `It is called stale, but "${cited.citation}" is no commit, changelog line or requirement.`;
  return { class: "real-defect", ...classNote && { classNote } };
}
function diagnosisNote({ finding, why, lookedAt }) {
  return [
    finding === "not-found" ? "The feature was not found." : "The app does otherwise than the spec says.",
    ...lookedAt.length > 0 ? [`It was looked for at ${listOf(lookedAt, 8)}.`] : [],
    ...why ? [`In a model's words: ${why}`] : []
  ].join(" ");
}
function nameOfTest(key, name) {
  return key === suiteKey(name) ? `The suite "${name}"` : `The test "${shorten(name, 300)}"`;
}
function stepKey(step, steps) {
  if (step.budget) return step.text.replace(/\w*\d[\w.]*/g, "#");
  const nth = allSteps(steps).filter(({ text }) => text === step.text).indexOf(step) + 1;
  return nth > 1 ? `${step.text} (${nth})` : step.text;
}
function scenarioFindings(scenarios, withFailures) {
  return scenarios.flatMap(({ spec, id, title, record, result }) => {
    if (!result) return [];
    const isTest = isSuiteKey(spec);
    const finding = (rule, check, element) => {
      const cause = JSON.stringify([spec, title, check, element]);
      return {
        id: `${rule}-${hash("sha256", cause).slice(0, 8)}`,
        rule,
        check,
        element,
        routes: [],
        scenarios: [{ spec: result.spec, id }],
        outlines: [],
        delta: null,
        ageDays: null
      };
    };
    const name = isTest ? nameOfTest(spec, title) : `${id} (${shorten(title, 100)})`;
    if (record.skippedForGood) {
      const about = { message: `${name} is skipped with no end date`, measured: record.skipped ?? "" };
      return [{ ...finding("skip", "no-expiry", ""), ...about, severity: "minor", required: "a date", evidence: [] }];
    }
    const step = failedStep(result.steps);
    const isFlaky = result.verdict === "flaky";
    if (!(withFailures || isTest) || !step || !(isFlaky || result.verdict === "fail")) return [];
    return [
      {
        ...finding(
          isTest ? "test" : "scenario",
          isFlaky ? "flaky" : "failed",
          isFlaky ? "" : stepKey(step, result.steps)
        ),
        severity: result.quarantinedUntil ? "minor" : "major",
        message: `${name} ${isFlaky ? "is flaky" : "fails"}${isTest ? "" : ` at: ${shorten(step.text, 200)}`}`,
        measured: isTest ? step.actual.split("\n", 1).join("") : step.actual,
        required: step.expected,
        evidence: step.evidence,
        class: result.class
      }
    ];
  });
}

export {
  onBase,
  againstBase,
  baseObjections,
  classify,
  stepKey,
  scenarioFindings
};
