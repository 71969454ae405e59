import {
  isCurl,
  isExpectation,
  parseStep,
  phaseOfHeading,
  printStep,
  readListedSteps,
  readSpec,
  setupField,
  stepsOf
} from "./spec-read-step-list.js";
import {
  readOutline,
  sourceOf
} from "./spec-read-markdown-blocks.js";
import {
  oneLine,
  printable,
  shorten
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/spec/reproduction.ts
function stepsInIssue(body, file) {
  const outline = outlineOf(body);
  if (!outline) return void 0;
  const { root, source } = outline;
  const document = { file, source, origin: "issue" };
  const found = { setup: [], main: [], cleanup: [], unchecked: [] };
  const walk = ({ title, blocks, sections }) => {
    let label = title;
    let pending;
    for (const group of withTheirFences(blocks)) {
      const [first] = group;
      const written = first?.type === "paragraph" ? sourceOf(first, source) : "";
      const phase = phaseNamed(label) ?? "main";
      const lists = readListedSteps(group, document);
      if (labelIn(written) !== void 0) [label, pending] = [labelIn(written) ?? "", void 0];
      else if (tellsActual.test(label)) continue;
      else if (stepsOf(lists).some(({ instruction }) => instruction) || lists.setup.length > 0) {
        found[phase].push(...pending ?? []);
        add(found, lists, phase);
        pending = [];
      } else if (first?.type === "list" && tellsExpected.test(label))
        found.unchecked.push(...lists.main.map(({ text }) => text));
      else if (first?.type === "list" && !pending && (phase === "setup" || tellsSteps.test(label)))
        add(found, lists, phase);
      else if (!written.endsWith(":")) pending?.push(...lists.main);
    }
    sections.forEach(walk);
  };
  walk(root);
  return found.main.some(({ instruction }) => instruction) ? found : void 0;
}
var tellsSteps = /\bsteps\b|repro/i;
var tellsExpected = /^expected/i;
var tellsActual = /^(actual|observed|current behaviou?r)/i;
var phaseNamed = (title) => phaseOfHeading(title) ?? (setupField.test(title) ? "setup" : void 0);
var labelIn = (paragraph) => /^[*_]*([^*_:\n"`]{1,40}?)(?:[*_]*:[*_]*|[*_]+)$/.exec(paragraph.trim())?.[1];
function add(found, { setup, main, cleanup }, phase) {
  found.setup.push(...setup);
  found[phase].push(...main);
  found.cleanup.push(...cleanup);
}
function withTheirFences(blocks) {
  return blocks.flatMap((block, index) => {
    const next = blocks[index + 1];
    if (block.type === "code") return isCurl(block.value) && blocks[index - 1]?.type !== "list" ? [[block]] : [];
    if (block.type !== "list" && block.type !== "paragraph") return [];
    return block.type === "list" && next?.type === "code" && isCurl(next.value) ? [[block, next]] : [[block]];
  });
}
function outlineOf(body) {
  try {
    return readOutline(unfenced(body));
  } catch (error) {
    if (error instanceof InputError) return void 0;
    throw error;
  }
}
function unfenced(body) {
  return body.replace(/^(`{3,})\w*\n([\s\S]*?)(?:(\n\1)$|(?![\s\S]))/gm, (whole, _, content, closing) => {
    if (!closing) return whole;
    const lines = content.split("\n").map((line) => line.replace(/^\s*(\d+[.)]|[-*])\s+/, "").trim());
    const isStep = (text) => parseStep({ text, file: "", line: 1, column: 1, origin: "issue" }).instruction;
    if (!lines.every((line) => line === "" || isStep(line))) return whole;
    return ["", ...lines.map((line) => line && `- ${line}`), ""].join("\n");
  });
}
function closingExpectations(main) {
  const isCheck = ({ instruction }) => isExpectation(instruction) || instruction?.kind === "wait-email";
  const isLook = (step) => isCheck(step) || step.instruction?.kind === "query";
  return main.slice(main.findLastIndex((step) => !isLook(step)) + 1).filter(isCheck);
}
function asSpec(steps, title, path) {
  const heading = shorten(oneLine(printable(title)), 150).replace(/[\\`*_[\]<>#&~|]/g, "\\$&");
  const labelled = steps.setup.length + steps.cleanup.length > 0;
  const list = (label, items) => items.length ? [...labelled ? [`${label}:`] : [], items.map(listItem).join("\n")] : [];
  const text = `${[
    `# ${heading}`,
    "## Verification Scenarios",
    "### VS-1: The reported bug is gone",
    ...list("Setup", steps.setup),
    ...list("Steps", steps.main),
    ...list("Cleanup", steps.cleanup)
  ].join("\n\n")}
`;
  const [scenario, ...others] = readSpec(text, path, steps.main[0]?.origin).scenarios;
  const meaning = ({ setup, main, cleanup }) => JSON.stringify([setup, main, cleanup].map((items) => items.map((step) => step.instruction && stepLine(step))));
  return scenario && !others.length && meaning(scenario) === meaning(steps) ? { text, scenario } : void 0;
}
function stepLine(step) {
  return step.instruction ? printStep({ ...step, proves: [] }) : step.text;
}
function listItem(step, index) {
  const marker = `${index + 1}. `;
  if (step.block === void 0) return marker + stepLine(step);
  const longest = Math.max(2, ...(step.block.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  const lead = isCurl(step.block) ? "Send" : step.text;
  return [marker + lead, fence, ...step.block.split("\n"), fence].join(`
${" ".repeat(marker.length)}`);
}

export {
  stepsInIssue,
  closingExpectations,
  asSpec,
  stepLine
};
