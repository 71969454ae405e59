import {
  whyItCannotFail
} from "./steps-cannot-fail.js";
import {
  instantOf,
  notATime
} from "./runtime-exact-values.js";
import {
  compilePattern
} from "./core-text-pattern-match.js";
import {
  builtInVariables,
  clockOffset,
  secretName
} from "./steps-variables.js";
import {
  alternativesOf,
  calculate,
  isExpectation,
  stepsOf,
  subjectForm,
  traitsOf,
  whyLeftOut
} from "./spec-read-step-list.js";
import {
  fillJson,
  fillPattern,
  references,
  textsIn
} from "./steps-template.js";
import {
  specLimits
} from "./spec-read-markdown-blocks.js";
import {
  didYouMean
} from "./core-text-yaml-document.js";
import {
  parseQuantity,
  quantityExample
} from "./core-text-quantity.js";
import {
  count,
  listOf,
  shorten
} from "./core-text-wording.js";
import {
  InputError,
  messageOf
} from "./core-errors.js";

// src/spec/lint/advice.ts
var unobservable = /\b(?:(?:works?|working|behaves?|functions?) (?:fine|well|correctly|properly|as expected|as intended)|looks? (?:polished|good|nice|right|fine|great|professional|clean|modern)|user-friendly|intuitive(?:ly)?|easy to use|seamless(?:ly)?)\b/i;
var unmeasured = /(?<![\w-])(?:fast|quick(?:ly)?|snappy|performant|promptly|in a timely manner|reasonable time)(?![\w-])/i;
function advise(spec) {
  const problems = [];
  const say = (line, message) => {
    problems.push({ file: spec.path, line, severity: "warning", advice: true, message });
  };
  for (const scenario of spec.scenarios) {
    const weakness = weaknessOf(scenario);
    if (weakness) say(scenario.line, `${scenario.id} ${weakness}`);
  }
  const prose = spec.scenarios.flatMap(
    ({ main, derived }) => derived ? [] : main.filter((step) => !step.instruction)
  );
  for (const { text, line } of [...spec.requirements, ...prose]) {
    const words = text.replace(/"[^"]*"|“[^“”]*”|`[^`]*`/g, '""');
    const vague = unobservable.exec(words)?.[0];
    const slow = /(?<![\w-])\d/.test(words) ? void 0 : unmeasured.exec(words)?.[0];
    if (vague) say(line, `"${vague}" cannot fail a check. Say what a person would see.`);
    else if (slow) say(line, `"${slow}" cannot fail a check. Give a number, such as "under 500ms".`);
  }
  return problems;
}
function weaknessOf({ main, covers, line }) {
  if (main.some(({ instruction }) => !instruction)) return void 0;
  const expectations = main.filter(({ instruction }) => isExpectation(instruction));
  if (expectations.length === 0) return "has no expectation, so it can prove nothing. Add an Expect step.";
  if (expectations.every(({ instruction }) => traitsOf(instruction).absence)) {
    return "expects only that things are absent, which a blank page also satisfies. Expect something that must be there.";
  }
  const checks = main.filter(({ instruction }) => isExpectation(instruction) || instruction?.kind === "manual").length;
  const claimed = covers.filter((cover) => cover.line !== line).length;
  if (claimed <= checks) return void 0;
  return `covers ${count(claimed, "requirement")} with ${count(checks, "check")}. Add an expectation for each, or cover fewer.`;
}

// src/spec/lint/value-mistake.ts
import { compile } from "./vendor/json-p3.js";
var mostPresses = 200;
var anyValue = () => ({ json: 1, typed: true });
var isLiteral = ({ template }) => references(template).length === 0;
function valueMistake(instruction) {
  if (instruction.kind === "send" || instruction.kind === "load") return clauseMistake(instruction.clauses);
  if ("answer" in instruction) return answerMistake(instruction.answer);
  if (instruction.kind === "use-time" && isLiteral(instruction.value) && !instantOf(instruction.value.template))
    return notATime(instruction.value.template);
  if (instruction.kind === "press" && (instruction.times ?? 1) > mostPresses)
    return `A key is pressed ${mostPresses} times at most`;
  let next = 0;
  const unlike = () => ({ json: Math.sqrt(++next + 1), typed: true });
  const badSum = instruction.kind === "calculate" && attempt(() => calculate(instruction.value.template, unlike));
  if (badSum) return badSum;
  if (instruction.kind === "use-header") return headerMistake(instruction.value);
  const assigned = instruction.kind === "follow" ? instruction.parameters?.map(({ name }) => name) : "variable" in instruction ? [instruction.variable] : [];
  const fixed = assigned?.find((name) => name === "now");
  if (fixed) return `\${${fixed}} is built in. Choose another name`;
  if (instruction.kind !== "expect" && instruction.kind !== "save") return void 0;
  const { subject } = instruction;
  const comparison = instruction.kind === "expect" ? instruction.comparison : { operator: "matches", value: instruction.pattern };
  const read = subject.kind === "number-in" ? subject.subject : subject;
  if ("path" in read) {
    const error = attempt(() => compile(fillJson(read.path.template, anyValue)));
    if (error) return `This is not a JSONPath: ${error}. Write one such as \`$.items[0].id\``;
  }
  if (!comparison.value) return void 0;
  const { operator, value } = comparison;
  if (operator === "matches") return attempt(() => compilePattern(fillPattern(value.template, anyValue)));
  const { type, pattern } = subjectForm(subject);
  const example = quantityExample(type);
  if (!example || operator.includes("contain") || !isLiteral(value)) return void 0;
  const readable = parseQuantity(value.template, type) !== void 0;
  return readable ? void 0 : `"${pattern.display}" compares with a number such as ${example}, not with "${value.template}"`;
}
function attempt(read) {
  try {
    read();
    return void 0;
  } catch (error) {
    return messageOf(error);
  }
}
function headerMistake({ template }) {
  return /^([\w!#%&'*+.^`|~-]+\s*:|\$\{)/.test(template) ? void 0 : 'A header is written "Name: value"';
}
function answerMistake({ status = 200, json, body, headers }) {
  if (status < 200 || status > 599) return "A status is from 200 to 599";
  if (json && body) return "An answer has one body: json or body";
  const notJson = json && attempt(() => JSON.parse(fillJson(json.template, anyValue)));
  return notJson ? `This is not JSON: ${notJson}. Mend it, or write "with body"` : headers.map(headerMistake).find(Boolean);
}
function clauseMistake(clauses) {
  const bodies = clauses.filter(({ kind }) => kind === "json" || kind === "body").length;
  const isForm = clauses.some(({ kind }) => kind === "form" || kind === "file");
  if (bodies + Number(isForm) > 1) return "A request has one body: json, body, or a form with its files";
  return clauses.map(({ kind, value }) => kind === "header" ? headerMistake(value) : void 0).find(Boolean);
}

// src/spec/lint/lint.ts
var mostAdvised = 50;
var missingSource = {
  response: "the last response, but no step before it gets one. Put a Send or an Open first",
  query: "the last query, but no step before it makes one. Put a Query first",
  page: "the page, but no step before it opens one. Put an Open first",
  cookies: "cookies, but no step before it gets any. Put a Send or an Open first",
  email: 'the last email, but no step before it takes one. Put a "Wait for email" first',
  command: "the last command, but no step before it runs one. Put a Run first",
  download: "the last download, but no step before it makes one. Put a Download first",
  load: "the last load, but no step before it makes one. Put a Load first",
  request: 'the last request to a stub, but no step before it takes one. Put a "Wait for request" first',
  clock: ""
};
function lintSpec(spec, project) {
  const file = spec.path;
  const warn = (line, message) => ({ file, line, severity: "warning", message });
  const problems = [...spec.problems];
  if (spec.scenarios.length === 0 && problems.length === 0) {
    problems.push(
      warn(1, 'The spec has no scenarios. Add "## Verification Scenarios" with a "### VS-1: title" under it.')
    );
  }
  for (const { line, text } of spec.leftOut) problems.push(warn(line, `"${shorten(text, 80)}" ${whyLeftOut(text)}`));
  const covered = /* @__PURE__ */ new Set();
  for (const scenario of spec.scenarios) {
    for (const problem of lintSteps(stepsOf(scenario), project)) problems.push(problem);
    for (const { id } of scenario.covers) covered.add(id);
    for (const step of scenario.main) for (const id of step.instruction ? step.proves : []) covered.add(id);
  }
  for (const { id, line } of spec.scenarios.length ? spec.requirements : []) {
    if (!covered.has(id))
      problems.push({ ...warn(line, `No scenario covers ${id}. Name it in a "Covers:" line.`), code: "uncovered" });
  }
  return [...problems, ...advise(spec)];
}
function lintSteps(steps, project) {
  const problems = [];
  const variables = /* @__PURE__ */ new Set([...builtInVariables, ...project.variables]);
  const sources = new Set(project.mobile ? ["clock", "page", "cookies"] : ["clock"]);
  let opaque = false;
  let [walked, unknown] = [0, 0];
  const unknownName = project.known ? "error" : "warning";
  const report = ({ file, line, column }, severity, message, code) => {
    problems.push({ file, line, column, severity, message, ...code && { code } });
  };
  const checkVariables = (step) => {
    for (const { name, source } of textsIn(step.instruction).flatMap(({ template }) => references(template))) {
      const secret = secretName(name);
      if (secret === void 0 ? variables.has(name) || clockOffset(name) !== void 0 : project.secrets.includes(secret))
        continue;
      if (++unknown > mostAdvised) return report(step, unknownName, `Unknown variable ${source}.`);
      const advice = secret === void 0 ? didYouMean(name, variables) || ' Save or Set it first, add it to "vars" in the config, or pass --var.' : didYouMean(secret, project.secrets) || ' List it under "secrets" in the config.';
      const at = { ...step, column: step.column + Math.max(0, step.text.indexOf(source)) };
      report(at, unknownName, `Unknown variable ${source}.${advice}`);
    }
  };
  const checkRegion = (step, name) => {
    if (project.regions.includes(name) || references(name).length > 0) return;
    const advice = known(name, project.regions, 'Add it under "regions" in the config');
    report(step, unknownName, `There is no region "${name}".${advice}`, "unknown-name");
  };
  const checkStub = (step, name) => {
    const { stubs = [] } = project;
    if (stubs.includes(name) || references(name).length > 0) return;
    const advice = known(name, stubs, 'List it under "stubs" in the config');
    report(step, unknownName, `There is no stub "${name}".${advice}`, "unknown-name");
  };
  const follow = (step, name, parameters, trail) => {
    const journey = project.journeys.get(name);
    if (trail.includes(name))
      return report(step, "error", `The journey "${name}" follows itself: ${[...trail, name].join(" > ")}.`);
    if (journey && !(journey instanceof InputError)) {
      const scoped = parameters.filter((parameter) => !variables.has(parameter));
      for (const parameter of scoped) variables.add(parameter);
      walk(journey.steps, [...trail, name]);
      for (const parameter of scoped) variables.delete(parameter);
      return;
    }
    opaque = true;
    if (journey) problems.push(...journey.problems);
    else
      report(
        step,
        unknownName,
        `There is no journey "${name}".${known(name, [...project.journeys.keys()], 'Set "journeys" in the config to its folder')}`,
        "unknown-name"
      );
  };
  const walk = (list, trail) => {
    for (const step of list) {
      if (++walked > specLimits.scenarioSteps) return;
      const { instruction } = step;
      if (!instruction) {
        opaque = true;
        const message = `This is prose, so it is not executed: "${shorten(step.text, 80)}".`;
        const code = !step.hint ? "prose" : step.hint.mended === void 0 ? "step-like" : "near-miss";
        report({ ...step, ...step.hint }, "warning", step.hint ? `${message} ${step.hint.message}` : message, code);
        continue;
      }
      checkVariables(step);
      const sides = alternativesOf(instruction);
      const mistake = sides.map(valueMistake).find(Boolean) ?? whyItCannotFail(instruction);
      if (mistake) report(step, "error", `${mistake}.`, "bad-value");
      for (const { needs: source, gives } of sides.map(traitsOf)) {
        if (source && !sources.has(source) && !opaque)
          report(step, "error", `This step needs ${missingSource[source]}.`);
        for (const given of [source ?? "clock", ...gives]) sources.add(given);
      }
      if ("variable" in instruction) variables.add(instruction.variable);
      if ("service" in instruction) checkStub(step, instruction.service.template);
      if (instruction.kind === "follow") {
        follow(step, instruction.journey.template, instruction.parameters?.map(({ name }) => name) ?? [], trail);
      }
      if (instruction.kind === "use-region") checkRegion(step, instruction.value.template);
      if (instruction.kind === "run" && !project.commands.includes(instruction.name.template)) {
        const name = instruction.name.template;
        const advice = known(
          name,
          project.commands,
          'Add it under "commands" in the config, or put a shell command in backticks'
        );
        report(step, unknownName, `There is no command "${name}".${advice}`, "unknown-name");
      }
    }
  };
  walk(steps, []);
  if (steps[0] && walked > specLimits.scenarioSteps) {
    const { file, line } = steps[0];
    const most = count(specLimits.scenarioSteps, "step");
    throw InputError.at({ file, line }, `With its journeys, this scenario has more than ${most}. Divide it.`);
  }
  return problems;
}
function known(name, names, otherwise) {
  return didYouMean(name, names) || (names.length ? ` There is ${listOf(names)}.` : ` ${otherwise}.`);
}

export {
  lintSpec,
  lintSteps
};
