import {
  asData
} from "./agent-conversation.js";
import {
  lineText
} from "./spec-plan-plan.js";
import {
  withoutComments
} from "./spec-read-step-list.js";
import {
  references
} from "./steps-template.js";
import {
  excerpt
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/agent/briefing.ts
import fs from "node:fs";
import path from "node:path";
var maxSpecLength = 6e4;
var maxIntroductionLength = 4e3;
var mostFixtures = 30;
var mostWorked = { plans: 4, characters: 6e3 };
function projectBriefing({ run: { config, variables }, project }, specText) {
  const values = Object.entries({ ...config.vars, ...variables }).filter(
    ([, value]) => references(String(value)).length === 0
  );
  const journeys = [...new Set(project.journeys.values())].flatMap((journey) => {
    return journey instanceof InputError ? [] : [
      `- "${journey.name}": ${journey.description}
${journey.steps.map((step) => `    ${lineText(step)}`).join("\n")}`
    ];
  });
  const section = (title, lines) => `## ${title}

${lines.join("\n") || "None."}`;
  return [
    "# This project",
    section("Variables", [
      ...values.map(
        ([name, value]) => `- \${${name}} is ${/pass|token|secret|key/i.test(name) ? "a credential" : JSON.stringify(value)}`
      ),
      ...Object.keys(config.services).map((name) => `- \${${name}.url} is the address of the service "${name}"`)
    ]),
    section(
      "Commands for Run",
      project.commands.map((name) => `- "${name}"`)
    ),
    section("Journeys for Follow", journeys),
    section("Files for Upload", fixturesIn(path.resolve(config.root, config.fixtures))),
    `## Database

${config.database === void 0 ? "None, so Query cannot be used." : "There is one."}`,
    ...specText === void 0 ? [] : [specBriefing(specText)]
  ].join("\n\n");
}
function fixturesIn(folder) {
  return fs.globSync("**/*.*", { cwd: folder, withFileTypes: true }).filter((entry) => entry.isFile()).map((entry) => path.join(entry.parentPath, entry.name)).sort().slice(0, mostFixtures).map((file) => `- ${JSON.stringify(path.relative(folder, file))}, of ${fs.statSync(file).size} bytes`);
}
function specBriefing(text) {
  return `## The spec

${asData("spec", excerpt(withoutComments(text), maxSpecLength))}`;
}
function actionsAmong(steps) {
  return steps.flatMap(({ text, quote }, index) => {
    if (quote !== void 0) return [];
    return steps[index - 1]?.quote === void 0 ? [text] : ["(here it waited for an expectation)", text];
  });
}
function workedBriefing(plans) {
  const chosen = /* @__PURE__ */ new Set([...plans.slice(0, 1), ...plans.slice(1 - mostWorked.plans)]);
  const lists = [...chosen].map(
    ({ title, actions }) => [`For "${title}":`, ...actions.map((text2) => `- ${text2}`)].join("\n")
  );
  const text = asData("app", excerpt(lists.join("\n"), mostWorked.characters));
  return lists.length > 0 ? [`These steps have worked on this app. Use them in your set-up without trying them again.
${text}`] : [];
}
function scenarioWithIntroduction(spec, scenario) {
  const introduction = asData("spec", excerpt(spec.introduction.trim(), maxIntroductionLength));
  return `The spec's introduction:
${introduction}

${scenarioText(spec, scenario)}`;
}
function scenarioText(spec, scenario) {
  const covered = spec.requirements.filter(({ id }) => scenario.covers.some((cover) => cover.id === id));
  const lines = ["setup", "main", "cleanup"].flatMap((phase) => scenario[phase].map((step) => ({ step, phase }))).map(
    ({ step, phase }, index) => `${index + 1}. [${phase === "main" ? "" : `${phase}, `}${step.instruction ? "runs as written" : "prose"}] ${lineText(step)}`
  );
  const text = [
    `${scenario.id}: ${scenario.title}`,
    ...covered.map(({ id, text: wording }) => `Covers ${id}: ${wording}`),
    "",
    ...lines
  ];
  return asData("spec", text.join("\n"));
}

export {
  projectBriefing,
  actionsAmong,
  workedBriefing,
  scenarioWithIntroduction,
  scenarioText
};
