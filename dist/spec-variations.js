import {
  hasWords
} from "./spec-plan-grounding.js";
import {
  isExpectation,
  parseStep,
  printStep,
  traitsOf
} from "./spec-read-step-list.js";
import {
  textsIn
} from "./steps-template.js";

// src/core/discovery.ts
var marks = { start: "Quay", end: "Zinc", attribute: "data-qa-probe" };

// src/spec/variations.ts
import { hash } from "node:crypto";
function stepLike(near, text) {
  const { file, line, column, origin } = near;
  return parseStep({ text, file, line, column, origin });
}
function stepFrom(near, instruction, within) {
  return stepLike(near, printStep({ instruction, within, proves: [] }));
}
function breaksRules({ instruction }, rules) {
  if (!instruction || isExpectation(instruction)) return false;
  const named = "target" in instruction ? textsIn(instruction.target) : "path" in instruction ? [instruction.path] : [];
  return namesWhatRulesForbid(
    named.map(({ template }) => template),
    rules
  );
}
function namesWhatRulesForbid(names, rules) {
  const paths = rules.match(/(?<![\w/])\/[\w./-]*\w/g) ?? [];
  const quoted = [...rules.matchAll(/["“`]([^"”`/]+)["”`]/g)].map(([, name = ""]) => name);
  return names.some(
    (name) => name.includes("/") ? paths.some((path) => name.includes(path)) : new RegExp("\\p{L}", "u").test(name) && (hasWords(rules, name) || quoted.some((words) => hasWords(name, words)))
  );
}
var marked = (middle) => (value) => `${marks.start}${middle}${marks.end}${value}`;
var oddTexts = [
  { name: "emoji", family: "unicode", vary: marked("\u{1F642}") },
  { name: "right-to-left text", family: "unicode", vary: marked("\u05E9\u05DC\u05D5\u05DD") },
  { name: "markup", family: "markup", vary: (value) => `'"><i ${marks.attribute}>markup</i>${value}` },
  { name: "a very long value", family: "long", vary: (value) => "long".repeat(300) + value },
  { name: "spaces around the value", family: "padded", vary: (value) => `  ${value}  ` },
  { name: "capital letters", family: "case", vary: (value) => marks.start.toUpperCase() + value }
];
var oddNumbers = [
  { name: "zero", family: "zero", vary: () => "0" },
  { name: "a negative number", family: "negative", vary: (value) => `-${Math.abs(Number(value)) || 1}` }
];
var pastDate = { name: "a date in the past", family: "past", vary: (value) => `2001${value.slice(4)}` };
var nothing = { name: "nothing", family: "empty", vary: () => "" };
function oddValuesFor({ value, isNumber }) {
  if (isNumber) return oddNumbers;
  if (/^-?\d+(\.\d+)?$/.test(value)) return [...oddNumbers, nothing];
  return /^\d{4}-\d\d-\d\d/.test(value) ? [pastDate, nothing] : [...oddTexts, nothing];
}
var ofTestInbox = (value) => /@(?!.*\.test$)/.test(value) ? "${email}" : value;
var isSecret = (name, value) => /\$\{secrets\./.test(value) || /passw|token|csrf/i.test(name);
function variableFields(step, rules) {
  if (breaksRules(step, rules)) return [];
  return fieldsOfStep(step).filter(({ name, value }) => !isSecret(name, value) && !hasWords(rules, name));
}
function fieldsOfStep({ instruction }) {
  if (instruction?.kind === "fill" || instruction?.kind === "type" && !instruction.value.template.includes("${newline}")) {
    const name = textsIn(instruction.target)[0]?.template ?? "a field";
    const fill = (template) => ({
      ...instruction,
      value: { template, style: template.includes('"') ? "code" : "quoted" }
    });
    return [{ name, value: instruction.value.template, with: fill }];
  }
  if (instruction?.kind !== "send") return [];
  return instruction.clauses.flatMap(
    (clause) => fieldsOf(clause).map(({ write, ...field }) => ({
      ...field,
      with: (other) => {
        const changed = { ...clause, value: { template: write(other), style: "code" } };
        return { ...instruction, clauses: instruction.clauses.map((one) => one === clause ? changed : one) };
      }
    }))
  );
}
function fieldsOf({ kind, value: { template } }) {
  const inJson = /"([\w-]+)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|(-?\d+(?:\.\d+)?))/dg;
  const pattern = kind === "json" ? inJson : kind === "form" ? /([\w[\]-]+)=([^&]*)/dg : void 0;
  const spell = (text) => kind === "json" ? text.replace(/(?<!\\)"/g, '\\"') : text.replace(/[ "'<>]/g, (char) => `%${char.charCodeAt(0).toString(16)}`);
  return [...pattern ? template.matchAll(pattern) : []].map(({ 1: name = "", 2: text, 3: number, indices }) => {
    const [from = 0, to = 0] = indices?.[2] ?? indices?.[3] ?? [];
    return {
      name,
      value: text ?? number ?? "",
      isNumber: number !== void 0,
      write: (other) => (template.slice(0, from) + spell(other) + template.slice(to)).replace(/\s*\n\s*/g, " ")
    };
  });
}
var kindOf = ({ instruction }) => instruction?.kind ?? "";
var enters = (step) => traitsOf(step?.instruction).enters;
var unexpecting = (steps) => steps.filter(({ instruction }) => !isExpectation(instruction));
function submits(step, steps) {
  const { instruction } = step;
  if (instruction?.kind === "send") return traitsOf(instruction).changesApp;
  const endsForm = enters(unexpecting(steps.slice(0, steps.indexOf(step))).at(-1));
  if (instruction?.kind === "press") return endsForm && instruction.key === "Enter";
  return instruction?.kind === "click" && (endsForm || instruction.target.by === "role" && instruction.target.role === "button");
}
function withOddValues(steps, rules) {
  return steps.flatMap(
    (step, index) => variableFields(step, rules).flatMap(
      (input) => oddValuesFor(input).map(({ name, family, vary }) => {
        const varied = stepFrom(step, input.with(vary(ofTestInbox(input.value))));
        const rest = unexpecting(steps.slice(index + 1));
        return {
          name: `${name} in "${input.name}"`,
          family,
          isValid: false,
          steps: [...steps.slice(0, index), varied, ...rest]
        };
      })
    )
  );
}
function withRepeats(steps, rules) {
  return steps.flatMap((step, index) => {
    if (!submits(step, steps) || breaksRules(step, rules) || !step.instruction) return [];
    const before = steps.slice(0, index);
    const repeat = (name, onPurpose, ...own) => {
      const repeats = { original: step, after: own.at(-1) ?? step, onPurpose };
      return { name: `${name} at: ${step.text}`, family: "twice", isValid: false, steps: [...before, ...own], repeats };
    };
    const [{ instruction }, again] = [step, { ...step }];
    if (instruction.kind === "send") return [repeat("the same request twice", true, step, again)];
    const form = before.slice(before.findLastIndex((one) => !enters(one) && !isExpectation(one.instruction)) + 1);
    const slow = stepLike(step, "Use slow network");
    return [
      ...instruction.kind === "click" ? [repeat("a double click", false, slow, stepFrom(step, { ...instruction, kind: "double-click" }, 3e4))] : [],
      repeat("a reload", false, step, stepLike(step, "Reload")),
      ...form.length ? [
        repeat(
          "going back and submitting again",
          true,
          step,
          stepLike(step, "Go back"),
          ...unexpecting(form).map((one) => ({ ...one })),
          again
        )
      ] : []
    ];
  });
}
function withDetours(steps) {
  const [first] = steps;
  if (!first || !steps.some(({ instruction }) => traitsOf(instruction).exercises === "ui")) return [];
  const valid = (name, own) => ({ name, family: name, isValid: true, steps: own });
  const patient = (step) => {
    const { navigates, waits, exercises } = traitsOf(step.instruction);
    const waitsForBrowser = navigates !== "never" || waits && exercises !== "mail";
    return step.instruction && waitsForBrowser && step.block === void 0 ? stepFrom(step, step.instruction, 3e4) : step;
  };
  const midway = steps.flatMap((step, index) => {
    const { instruction } = step;
    const isLink = instruction?.kind === "click" && instruction.target.by === "role" && instruction.target.role === "link";
    const isInMail = kindOf(unexpecting(steps.slice(0, index)).at(-1) ?? step) === "open-email";
    const startsForm = enters(step) && !enters(unexpecting(steps.slice(0, index)).at(-1));
    return [
      ...startsForm ? [valid(`a reload before: ${step.text}`, steps.toSpliced(index, 0, stepLike(step, "Reload")))] : [],
      // A link in a mail may rightly work only once.
      ...isLink && !isInMail ? [
        valid(
          `going back after: ${step.text}`,
          steps.toSpliced(index + 1, 0, stepLike(step, "Go back"), { ...step })
        )
      ] : []
    ];
  });
  return [
    valid("a phone", [stepLike(first, "Use phone"), ...steps]),
    valid("a slow network", [stepLike(first, "Use slow network"), ...steps.map(patient)]),
    ...midway
  ];
}
function variationsOf(steps, rules, seed, most) {
  const all = [...withRepeats(steps, rules), ...withOddValues(steps, rules), ...withDetours(steps)].filter(
    (variation) => variation.steps.every(({ instruction }) => instruction)
  );
  const lot = ({ name }) => hash("sha256", `${seed} ${name}`);
  const turns = [...Map.groupBy(all, ({ family }) => family).values()].flatMap(
    (group) => group.toSorted((a, b) => lot(a).localeCompare(lot(b))).map((variation, turn) => ({ variation, turn }))
  );
  const chosen = turns.toSorted((a, b) => a.turn - b.turn || lot(a.variation).localeCompare(lot(b.variation))).slice(0, most);
  return all.filter((variation) => chosen.some((one) => one.variation === variation));
}

export {
  marks,
  stepLike,
  stepFrom,
  breaksRules,
  namesWhatRulesForbid,
  oddValuesFor,
  ofTestInbox,
  variableFields,
  submits,
  variationsOf
};
