import {
  oneLine
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/spec/plan/plan-file.ts
var newestFormat = 2;
var plannedSteps = ({ setup, lines }) => [
  ...setup,
  ...lines.flatMap(({ steps }) => steps)
];
function formatOf(plans) {
  const isPartial = plans.some(({ lines }) => lines.some(({ steps, notExecuted }) => steps.length > 0 && notExecuted));
  return isPartial || plans.flatMap(plannedSteps).some(({ binds, falseWhen }) => binds?.length || falseWhen) ? newestFormat : 1;
}
function stepLines({ text, quote, binds = [], falseWhen }) {
  return [
    `- ${text}`,
    ...quote === void 0 ? [] : [`  > ${oneLine(quote)}`],
    ...binds.map(({ words, to }) => `  + Binds ${JSON.stringify(words)} to ${JSON.stringify(to)}`),
    ...falseWhen === void 0 ? [] : [`  + False ${oneLine(falseWhen)}`]
  ];
}
function readBinding(line) {
  const text = String.raw`("(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*")`;
  const [, words, to] = new RegExp(`^\\+ Binds ${text} to ${text}$`).exec(line) ?? [];
  return words && to ? { words: JSON.parse(words), to: JSON.parse(to) } : void 0;
}
function planFileOf(specFile) {
  return `${specFile.replace(/\.[^./\\]+$/, "")}.plan.md`;
}
function printPlans(specName, plans) {
  const steps = (list) => list.flatMap(stepLines).join("\n");
  const sections = plans.flatMap(({ id, title, key, model, setup, lines }) => [
    `## ${id}: ${oneLine(title)}`,
    `Key: ${key}, compiled by ${oneLine(model)}`,
    ...setup.length ? ["### Setup", steps(setup)] : [],
    ...lines.flatMap((line) => [
      `### ${line.number}. ${oneLine(line.prose)}`,
      ...line.steps.length > 0 ? [steps(line.steps)] : [],
      ...line.notExecuted === void 0 ? [] : [`Not executed: ${oneLine(line.notExecuted)}`]
    ])
  ]);
  const about = "A model compiled these steps from the spec. Under each expectation are the words of the spec that it checks.";
  return `${[`---
proofgate-plan: ${formatOf(plans)}
---`, `# Plan for ${specName}`, about, ...sections].join("\n\n")}
`;
}
function readPlans(text, file) {
  const refuse = (line, problem) => InputError.at({ file, line }, `${problem} Mend it, or delete the file and run "proofgate plan".`);
  const format = /^---\s*\nproofgate-plan: *(\d+)/.exec(text)?.[1];
  if (format === void 0)
    throw refuse(1, 'This is not a plan: it does not start with "proofgate-plan" in front matter.');
  if (Number(format) < 1 || Number(format) > newestFormat)
    throw InputError.at({ file, line: 2 }, `This plan has format ${format}. Use a newer proofgate.`);
  const plans = [];
  let steps;
  for (const [index, written] of text.split("\n").entries()) {
    const line = written.trim();
    const plan = plans.at(-1);
    const after = (start) => start.test(line) ? line.replace(start, "") : void 0;
    const [, id, title = ""] = /^## (\S+):(?: (.*))?$/.exec(line) ?? [];
    const [, key, model = ""] = /^Key: ([0-9a-f]+)(?:, compiled by (.*))?$/.exec(line) ?? [];
    const [, number, prose = ""] = /^### (\d+)\.(?: (.*))?$/.exec(line) ?? [];
    const [step, quote, reason] = [after(/^[-*] +/), after(/^> */), after(/^Not executed: */)];
    const [binding, falseWhen] = [readBinding(line), after(/^\+ False +/)];
    const [lastStep, lastLine] = [steps?.at(-1), plan?.lines.at(-1)];
    if (id !== void 0) {
      plans.push({ id, title, key: "", model: "", setup: [], lines: [] });
      steps = void 0;
    } else if (line === "" || !plan && step === void 0) {
    } else if (plan && key !== void 0) {
      Object.assign(plan, { key, model });
    } else if (plan && (number !== void 0 || line === "### Setup")) {
      steps = number === void 0 ? plan.setup : [];
      if (number !== void 0) plan.lines.push({ number: Number(number), prose, steps });
    } else if (steps && step !== void 0) {
      steps.push({ text: step });
    } else if (lastStep && quote !== void 0) {
      lastStep.quote = quote;
    } else if (lastStep && binding) {
      lastStep.binds = [...lastStep.binds ?? [], binding];
    } else if (lastStep && falseWhen !== void 0) {
      lastStep.falseWhen = falseWhen;
    } else if (lastLine && reason !== void 0) {
      lastLine.notExecuted = reason;
    } else {
      throw refuse(index + 1, "This line is not part of a plan.");
    }
  }
  return plans;
}

export {
  plannedSteps,
  planFileOf,
  printPlans,
  readPlans
};
