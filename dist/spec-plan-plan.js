import {
  cannotFail,
  droppedValue,
  hasWords,
  isBesideThePoint,
  ungroundedValue,
  wordsOf
} from "./spec-plan-grounding.js";
import {
  lintSteps
} from "./spec-lint-lint.js";
import {
  planFormat
} from "./spec-plan-plan-file.js";
import {
  originRefusal
} from "./steps-origin.js";
import {
  isExpectation,
  parseStep,
  stepsOf
} from "./spec-read-step-list.js";
import {
  references,
  textsIn
} from "./steps-template.js";
import {
  oneLine
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/spec/plan/plan.ts
import { createHash } from "node:crypto";
var phases = ["setup", "main", "cleanup"];
var maxSteps = 200;
function hasProse(scenario) {
  return stepsOf(scenario).some(({ instruction }) => !instruction);
}
function lineText({ text, block }) {
  return oneLine(block === void 0 || text.includes(oneLine(block).slice(0, 20)) ? text : `${text} ${block}`);
}
function scenariosForUncovered({ path, requirements, scenarios }) {
  const covered = new Set(
    scenarios.flatMap(({ covers, main }) => [
      ...covers.map(({ id }) => id),
      ...main.flatMap((step) => step.instruction ? step.proves : [])
    ])
  );
  const taken = new Set(scenarios.map(({ id }) => id));
  return requirements.filter(({ id }) => !covered.has(id) && !taken.has(`VS-${id}`)).map(({ id, text, line }) => ({
    id: `VS-${id}`,
    title: text,
    line,
    derived: true,
    covers: [{ id, line }],
    setup: [],
    cleanup: [],
    main: [{ text, file: path, line, column: 1, origin: "model" }]
  }));
}
function planKey(spec, scenario, compiled, journeys) {
  const followed = /* @__PURE__ */ new Map();
  const follow = (steps) => {
    for (const { instruction } of steps) {
      const name = instruction?.kind === "follow" ? instruction.journey.template : void 0;
      const journey = name === void 0 || followed.has(name) ? void 0 : journeys.get(name);
      if (name === void 0 || !journey || journey instanceof InputError) continue;
      followed.set(name, journey.steps.map(lineText));
      follow(journey.steps);
    }
  };
  follow(stepsOf(compiled));
  const requirements = spec.requirements.filter(({ id }) => scenario.covers.some((covered) => covered.id === id)).map(({ id, text }) => [id, text]);
  const source = [
    planFormat,
    scenario.title,
    phases.map((phase) => scenario[phase].map(lineText)),
    requirements,
    [...followed].sort()
  ];
  return createHash("sha256").update(JSON.stringify(source)).digest("hex").slice(0, 20);
}
var opensWith = (words) => new RegExp(`^[\\s*_[\\]x-]*(${words})\\b`, "i");
var [outcomeWord, actionWord, continuing] = [
  "then|expect(ed|s)?|verify|ensure|assert|confirm that|check that",
  "given|when|if",
  "and|but"
].map(opensWith);
var outcomeInside = /→|->|\b(shall|must|should|sees?|shows?|displays?|appears?|returns?|receives?|arrives?|(is|are) (not )?(shown|displayed|visible|stored|saved|sent|refused|rejected))\b/i;
function outcomeLines(main) {
  let previous = false;
  const outcomes = main.filter((step, index) => {
    const { text } = step;
    previous = outcomeWord.test(text) || (continuing.test(text) ? previous : !actionWord.test(text) && outcomeInside.test(text));
    return previous || index === main.length - 1 && !main.some(({ instruction }) => isExpectation(instruction));
  });
  return new Set(outcomes);
}
function applyPlan(spec, scenario, draft, project) {
  const problems = [];
  const written = stepsOf(scenario);
  const outcomes = outcomeLines(scenario.main);
  const allSteps = [
    ...draft.setup,
    ...draft.lines.flatMap(({ steps }) => steps),
    ...written.filter(({ instruction }) => instruction)
  ];
  if (allSteps.length > maxSteps)
    return { compiled: scenario, problems: [`A scenario may have ${maxSteps} steps at most.`] };
  const parse = ({ text, quote }, from) => parseStep({
    text,
    file: spec.path,
    line: from.line,
    column: 1,
    origin: "model",
    compiled: { from: from.text, quote }
  });
  const replace = (step) => {
    const number = written.indexOf(step) + 1;
    const [line, ...again] = draft.lines.filter((planned) => planned.number === number);
    if (step.instruction && line) problems.push(`Line ${number} already runs as written. Leave it out.`);
    if (step.instruction) return [step];
    if (!line || again.length || line.steps.length > 0 === (line.notExecuted !== void 0)) {
      problems.push(`Line ${number} must be listed once, either with steps or with a reason why it is not executed.`);
    }
    if (!line?.steps.length)
      return [{ ...step, unplanned: `The model could not check this from outside: ${line?.notExecuted}` }];
    const steps = line.steps.map((planned) => parse(planned, step));
    if (outcomes.has(step)) problems.push(...uncheckedOutcome(line, lineText(step), steps, allSteps));
    return steps;
  };
  const setup = draft.setup.map((planned) => parse(planned, { text: "Setup", line: scenario.line }));
  const compiled = {
    ...scenario,
    setup: [...setup, ...scenario.setup.flatMap(replace)],
    main: scenario.main.flatMap(replace),
    cleanup: scenario.cleanup.flatMap(replace)
  };
  for (const { number } of draft.lines) if (!written[number - 1]) problems.push(`There is no line ${number}.`);
  problems.push(...stepProblems(spec, scenario, compiled));
  if (problems.length === 0) {
    const errors = lintSteps(stepsOf(compiled), project).filter(({ severity }) => severity === "error");
    problems.push(...errors.map(({ message }) => message));
  }
  const isWhole = draft.lines.every(({ notExecuted }) => notExecuted === void 0);
  if (isWhole && !compiled.main.some(({ instruction }) => isExpectation(instruction)))
    problems.push("The plan has no expectation, so it could not fail.");
  return { compiled, problems: [...new Set(problems)] };
}
function uncheckedOutcome({ number }, prose, steps, allSteps) {
  const checks = steps.some(
    ({ instruction }) => instruction && (isExpectation(instruction) || instruction.kind === "wait-email") && !isBesideThePoint(instruction, prose)
  );
  if (!checks) return [`Line ${number} states an outcome, so its steps need an expectation of it.`];
  const dropped = droppedValue(prose, allSteps.map(({ text }) => text).join(" "));
  return dropped === void 0 ? [] : [`Line ${number} gives the value "${dropped}", and no step uses it.`];
}
function stepProblems(spec, scenario, compiled) {
  const quotable = [scenario.title, ...stepsOf(scenario).map(lineText), ...spec.requirements.map(({ text }) => text)];
  const inputs = [];
  const unearned = /* @__PURE__ */ new Map();
  const problemOf = (step, proves) => {
    const { instruction, compiled: { quote } = {} } = step;
    if (instruction.kind === "manual" || step.proves.length > 0)
      return "a plan has no manual steps and no requirement ids";
    const refusal = originRefusal(step);
    if (refusal || !proves || !isExpectation(instruction)) return refusal;
    if (quote === void 0 || wordsOf(quote).length < 2)
      return "an expectation needs a quote of two or more of the spec's words";
    if (!quotable.some((source) => hasWords(source, quote)))
      return `"${quote}" is not in this scenario or a requirement, word for word`;
    const vacuous = cannotFail(instruction);
    if (vacuous) return `it cannot fail: ${vacuous}`;
    const value = ungroundedValue(instruction, quote, inputs);
    if (value !== void 0)
      return `the expected value "${value}" is not in its quote, and the scenario did not enter it. Expect what the spec says, not what the app shows`;
    const subject = "subject" in instruction ? JSON.stringify(instruction.subject) : "page";
    const echo = variablesIn(step).find((name) => {
      const held = unearned.get(name);
      return held !== void 0 && (held.startsWith("{") ? held === subject || subject === "page" : !hasWords(quote, held.replace(/\$\{[^{}]*\}/g, "")));
    });
    return echo && `\${${echo}} holds nothing that the spec says or that an action has changed since, so the app would be compared with itself`;
  };
  return stepsOf(compiled).flatMap((step) => {
    const { instruction, text } = step;
    if (!instruction)
      return step.compiled ? [`"${text}" is not a step. ${step.hint?.message ?? "Use one of the forms."}`] : [];
    const problem = step.compiled && (/[\n\r]/.test(text) ? "a step is one line" : problemOf(step, compiled.main.includes(step)));
    if (instruction.kind === "save") unearned.set(instruction.variable, JSON.stringify(instruction.subject));
    else if (instruction.kind === "set") unearned.set(instruction.variable, ` ${instruction.value.template}`);
    else if (!isExpectation(instruction)) {
      if (instruction.kind !== "query" && instruction.kind !== "screenshot")
        inputs.push(...textsIn(instruction).map(({ template }) => template));
      for (const [name, held] of unearned)
        if (held.startsWith("{") || variablesIn(step).includes(name)) unearned.delete(name);
    }
    return problem ? [`${text}: ${problem}.`] : [];
  });
}
function variablesIn({ instruction }) {
  return textsIn(instruction).flatMap(({ template }) => references(template).map(({ name }) => name));
}

export {
  hasProse,
  lineText,
  scenariosForUncovered,
  planKey,
  applyPlan
};
