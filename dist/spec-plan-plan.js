import {
  cannotFail,
  droppedValue,
  expectedValues,
  hasWords,
  isBesideThePoint,
  isUncalledFor,
  numberWords,
  quotedTexts,
  ungroundedValue,
  wordsOf
} from "./spec-plan-grounding.js";
import {
  lintSteps
} from "./spec-lint-lint.js";
import {
  originRefusal
} from "./steps-origin.js";
import {
  isExpectation,
  parseStep,
  stepsOf,
  subjectOf,
  targetOf,
  traitsOf
} from "./spec-read-step-list.js";
import {
  references,
  templateParts,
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

// src/spec/plan/bindings.ts
var refusalWords = /\b(errors?|refus|reject|invalid|cannot|can['’]t|den[iy]|forbid|prevent|fail|block|unable|not (be )?(allow|permit|accept))/i;
var failureWords = /\b(errors?|fail(ed|ure)?|could(n['’]t| not)|went wrong|undefined|NaN|null|invalid date)\b/i;
var troubleWords = /\b(no|not|only|must|requir|valid|warn|limit|exceed|missing|empty)/i;
var modelNames = /\b(?:[A-Z]{1,2}\d+[A-Z]*|[A-Z]{2,5}(?:-\d+)+|v\d+(?:\.\d+)*)\b(?![.,]\d)/g;
var speaksOfRefusal = (text) => refusalWords.test(text);
function bindingProblem(instruction, { words, to }, grounds) {
  const { quote, lines, given } = grounds;
  const own = wordsOf(words);
  if (own.length === 0 || !hasWords(quote, words)) return `"${words}" is not in its quote, so it cannot be bound`;
  if (wordsOf(to).length === 0) return `"${words}" is bound to nothing`;
  const written = textsIn(instruction).map(({ template }) => template);
  const isQuoted = (text) => own.some((word) => hasWords(text, word)) && !written.some((one) => hasWords(one, text));
  const isNumber = (word) => /^\d/.test(word) || word !== "one" && numberWords.includes(word);
  const fixed = [...quotedTexts(quote), ...lines.flatMap(quotedTexts).filter((text) => hasWords(text, words))];
  if (subjectOf(instruction)?.kind === "status" || own.some(isNumber) || fixed.some(isQuoted) || quotedTexts(words).length > 0)
    return `"${words}" cannot be bound: a number, a status or a text in quotes is expected as the spec gives it`;
  const number = wordsOf(to.replace(modelNames, " ")).find(
    (word) => /^\d/.test(word) && !given.some((text) => hasWords(text, word))
  );
  if (number !== void 0)
    return `the number ${number} cannot be taken from the app. Leave it out of the text, or Save and Calculate it`;
  if (failureWords.test(to) && !lines.some((line) => speaksOfRefusal(line) || troubleWords.test(line)))
    return `"${to}" tells of a failure, and the spec asks for none`;
  return void 0;
}
var sqlLiterals = /'((?:[^']|'')*)'|(?:[=<>]|\b(?:between|in)\b)[\s(]*(\d+(?:\.\d+)?)/gi;
var cssValues = /\[(?:value|title|alt|placeholder|aria-(?:label|value\w+)|data-(?!test|cy|qa)[\w-]+)\s*[~|^$*]?=\s*["']?([^\]"']*)/gi;
var withoutVariables = (template) => templateParts(template).filter((part) => typeof part === "string").join(" ");
function literalsIn(instruction) {
  const templates = textsIn(instruction).map(({ template }) => withoutVariables(template));
  if (instruction.kind !== "query")
    return templates.flatMap((text) => [...text.matchAll(cssValues)].map(([, value = ""]) => value));
  const found = templates.flatMap(
    (sql) => [...sql.matchAll(sqlLiterals)].map(([, text, number]) => text ?? number ?? "")
  );
  return found.filter((value) => !/^([01]|true|false|now|(%[A-Za-z]\W?)+|\$\..*)$/.test(value));
}
function hiddenValues(steps, main, specTexts) {
  const given = [...specTexts, ...steps.flatMap(({ compiled }) => compiled?.binds?.map(({ to }) => to) ?? [])];
  const set = /* @__PURE__ */ new Map();
  return steps.flatMap((step) => {
    const { instruction, compiled, text } = step;
    if (!instruction) return [];
    const templates = textsIn(instruction).map(({ template }) => template);
    const held = templates.flatMap(references).flatMap(({ name }) => set.get(name) ?? []);
    if (instruction.kind === "set")
      set.set(instruction.variable, [withoutVariables(instruction.value.template), ...held].join(" "));
    else if (traitsOf(instruction).changesApp && !isExpectation(instruction)) given.push(...templates, ...held);
    if (!compiled || !main.includes(step) || !(isExpectation(instruction) || instruction.kind === "query")) return [];
    return [...literalsIn(instruction), ...held].filter((value) => wordsOf(value).length > 0 && !given.some((source) => hasWords(source, value))).map(
      (value) => `${text}: "${value.trim()}" is not in the spec, and the scenario did not enter it. Select the value and expect it, or bind it.`
    );
  });
}
function unreadSettings(steps) {
  return steps.flatMap(({ instruction, compiled, text }, index) => {
    if (!compiled || instruction?.kind !== "set") return [];
    const reads = ({ instruction: later }) => later?.kind === "follow" || textsIn(later).some(({ template }) => references(template).some(({ name }) => name === instruction.variable));
    return steps.slice(index + 1).some(reads) ? [] : `${text}: no later step reads it. Use the value, or leave it out.`;
  });
}
function optionalValues(steps) {
  return steps.flatMap(({ instruction, compiled, text }) => {
    if (compiled?.quote === void 0 || instruction?.kind !== "either") return [];
    const specOffersChoice = hasWords(compiled.quote, "or");
    if (specOffersChoice) return [];
    const prose = `${compiled.from}
${compiled.quote}`;
    const isGivenNumber = (value2) => /^[\d.,]+$/.test(value2) && [value2, numberWords[Number(value2)] ?? value2].some((one) => hasWords(prose, one));
    const isGiven = (value2) => isGivenNumber(value2) || quotedTexts(prose).some((one) => hasWords(value2, one));
    const value = expectedValues(instruction, "").find(isGiven);
    const usesGiven = (side) => [...expectedValues(side, ""), ...textsIn(side).map(({ template }) => template)].some(isGiven);
    return value !== void 0 && !instruction.alternatives.every(usesGiven) ? `${text}: the spec gives "${value}" and offers no other outcome, so expect it with no "either".` : [];
  });
}
function echoesTarget(step, scenario) {
  const { instruction, compiled } = step;
  if (!instruction || compiled?.quote === void 0 || !scenario.main.includes(step) || !isExpectation(instruction))
    return false;
  const entered = stepsOf(scenario).flatMap(({ instruction: other }) => {
    const names = textsIn(other && targetOf(other));
    return isExpectation(other) ? [] : textsIn(other).filter((text) => !names.includes(text));
  });
  return ungroundedValue(
    instruction,
    compiled.quote,
    entered.map(({ template }) => template)
  ) !== void 0;
}
function denialProblem({ instruction, compiled, text }, found) {
  if (!compiled || traitsOf(instruction).absence || /\b(no|not|never)\b|n['’]t/i.test(compiled.quote ?? ""))
    return void 0;
  const denial = /^(not|no|never|t|cannot|nothing)$/;
  const words = wordsOf(found);
  const denied = textsIn(instruction).map(({ template }) => template).find((template) => {
    const wanted = wordsOf(template);
    const starts = words.flatMap(
      (_, at) => wanted.length > 0 && wanted.every((word, next) => words[at + next] === word) ? at : []
    );
    const isDenied = (at) => denial.test(words[at - 1] ?? "") || /^(be|been|yet)$/.test(words[at - 1] ?? "") && denial.test(words[at - 2] ?? "");
    return starts.length > 0 && starts.every(isDenied);
  });
  return denied && `${text}: "${denied}" also matches its own denial. Expect the whole message, or compare with "is".`;
}

// src/spec/plan/plan.ts
var keyVersion = 1;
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
    keyVersion,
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
function quotableTexts(spec, scenario) {
  return [scenario.title, ...stepsOf(scenario).map(lineText), ...spec.requirements.map(({ text }) => text)];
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
  const rests = [];
  const parse = ({ text, quote, binds }, from) => parseStep({
    text,
    file: spec.path,
    line: from.line,
    column: 1,
    origin: "model",
    compiled: { from: from.text, quote, ...binds?.length && { binds } }
  });
  const replace = (step) => {
    const number = written.indexOf(step) + 1;
    const [line, ...again] = draft.lines.filter((planned) => planned.number === number);
    if (step.instruction && line && !("key" in draft))
      problems.push(`Line ${number} already runs as written. Leave it out.`);
    if (step.instruction) return [step];
    if (!line || again.length || line.steps.length === 0 && line.notExecuted === void 0) {
      problems.push(`Line ${number} must be listed once, with steps or with a reason why it is not executed.`);
    }
    if (!line?.steps.length)
      return [{ ...step, unplanned: `The model could not check this from outside: ${line?.notExecuted}` }];
    const steps = line.steps.map((planned) => parse(planned, step));
    if (line.notExecuted !== void 0)
      rests.push({ ...step, unplanned: `Only a part of this was checked. ${line.notExecuted}` });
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
  compiled.main.push(...rests);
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
function uncheckedOutcome({ number, notExecuted = "" }, prose, steps, allSteps) {
  const checks = steps.some(
    ({ instruction }) => instruction && (isExpectation(instruction) || instruction.kind === "wait-email" || instruction.kind === "wait-request") && !isBesideThePoint(instruction, prose)
  );
  if (!checks) return [`Line ${number} states an outcome, so its steps need an expectation of it.`];
  const used = [...allSteps.map(({ text }) => text), notExecuted].join(" ");
  const dropped = droppedValue(
    prose,
    used,
    steps.some(({ compiled }) => compiled?.binds)
  );
  return dropped === void 0 ? [] : [`Line ${number} gives the value "${dropped}", and no step uses it.`];
}
function stepProblems(spec, scenario, compiled) {
  const quotable = quotableTexts(spec, scenario);
  const inputs = [];
  const unearned = /* @__PURE__ */ new Map();
  const problemOf = (step, proves) => {
    const { instruction, compiled: { quote, binds = [] } = {} } = step;
    if (instruction.kind === "manual" || step.proves.length > 0)
      return "a plan has no manual steps and no requirement ids";
    if (isUncalledFor(instruction, quotable.join(" ")))
      return "the spec speaks of no failure, delay or empty answer, so the app must answer itself";
    const refusal = originRefusal(step);
    if (binds.length > 0 && !(proves && isExpectation(instruction)))
      return "only an expectation that proves something has bindings";
    if (refusal || !proves || !isExpectation(instruction)) return refusal;
    if (quote === void 0 || wordsOf(quote).length < 2)
      return "an expectation needs a quote of two or more of the spec's words";
    const lines = [...quotable, spec.introduction].filter((source) => hasWords(source, quote));
    if (lines.length === 0)
      return `"${quote}" is not in this scenario or a requirement, nor in the introduction, word for word`;
    const grounds = { quote, lines, given: [...quotable, ...inputs] };
    const unbound = binds.map((binding) => bindingProblem(instruction, binding, grounds)).find(Boolean);
    if (unbound) return unbound;
    const vacuous = cannotFail(instruction);
    if (vacuous) return `it cannot fail: ${vacuous}`;
    const value = ungroundedValue(instruction, quote, [...inputs, ...binds.map(({ to }) => to)]);
    if (value !== void 0)
      return `the expected value "${value}" is not in its quote, and the scenario did not enter it. Expect what the spec says, or bind words that only describe it`;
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
    else if (instruction.kind === "calculate") {
      const held = variablesIn(step).map((name) => unearned.get(name)).find(Boolean);
      const sources = [...quotable, ...inputs, ...variablesIn(step).length > 0 ? ["1"] : []];
      const isGiven = wordsOf(instruction.value.template.replace(/\$\{[^{}]*\}/g, "")).every(
        (word) => sources.some((source) => hasWords(source, word))
      );
      if (held || !isGiven)
        unearned.set(instruction.variable, isGiven ? held ?? "" : ` ${instruction.value.template}`);
    } else if (!isExpectation(instruction)) {
      if (instruction.kind !== "query" && instruction.kind !== "screenshot" && !("containing" in instruction && traitsOf(instruction).waits))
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
  speaksOfRefusal,
  hiddenValues,
  unreadSettings,
  optionalValues,
  echoesTarget,
  denialProblem,
  hasProse,
  lineText,
  scenariosForUncovered,
  planKey,
  quotableTexts,
  applyPlan
};
