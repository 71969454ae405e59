import {
  distinct,
  lint,
  withLookalikesAsProse
} from "./flows-setup-lint.js";
import {
  loadSpec
} from "./flows-shared-spec-files.js";
import {
  scenariosForUncovered
} from "./spec-plan-plan.js";
import {
  lintSpec
} from "./spec-lint-lint.js";
import {
  redactorOf
} from "./app-regions-regions.js";
import {
  expanded
} from "./spec-journey.js";
import {
  readSpec,
  stepsOf,
  traitsOf
} from "./spec-read-step-list.js";
import {
  fillText,
  references,
  textsIn
} from "./steps-template.js";
import {
  didYouMean
} from "./core-text-yaml-document.js";
import {
  readTextFile
} from "./core-text-text-file.js";
import {
  listOf
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/shared/only.ts
import path from "node:path";
function selectionOf(all, only, suites = []) {
  const specs = all.filter(({ draft }) => !draft);
  const chosen = new Set(only.flatMap((name) => suites.includes(name) ? [] : scenariosNamed(name, specs, suites)));
  return (spec, scenario) => !spec.draft && (only.length === 0 || chosen.has(`${spec.path}#${scenario.id}`));
}
function scenariosNamed(name, specs, suites) {
  const namesIn = (some, wanted) => some.flatMap((spec) => spec.scenarios.flatMap(({ id: id2 }) => id2 === (wanted ?? id2) ? `${spec.path}#${id2}` : []));
  const byId = namesIn(specs, name);
  if (byId.length > 0) return byId;
  const [, ending = name, id] = /^(.+)#([^#]+)$/.exec(name) ?? [];
  const found = namesIn(specsEndingIn(ending, specs), id);
  if (found.length > 0) return found;
  const ids = [...new Set(specs.flatMap(({ scenarios }) => scenarios.map((scenario) => scenario.id))), ...suites];
  const advice = didYouMean(name, [...ids, ...namesIn(specs)]) || ` There is ${listOf(ids) || "none"}.`;
  throw InputError.at({}, `--only names "${name}", and no scenario has that id.${advice}`);
}
function specsEndingIn(ending, specs) {
  const whole = specs.filter((spec) => path.resolve(spec.path) === path.resolve(ending));
  const found = whole.length > 0 ? whole : specs.filter((spec) => path.resolve(spec.path).endsWith(path.sep + path.normalize(ending)));
  if (found.length < 2) return found;
  const paths = listOf(found.map((spec) => spec.path));
  throw InputError.at({}, `--only names "${ending}", which is the end of ${paths}. Give more of the path.`);
}

// src/flows/shared/preflight.ts
function preflight(selection) {
  const { config, specFiles, inlineSpecs = [], only = [], vars = {}, url } = selection;
  if (url !== void 0 && !/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw InputError.at({}, `The url "${url}" is not a web address. Write one such as http://127.0.0.1:3000.`);
  }
  const { project, problems: ofConfig } = lint({ ...config, exists: true }, [], Object.keys(vars));
  const { journeys } = project;
  const read = (spec) => withLookalikesAsProse(spec, project);
  const written = [
    ...specFiles.map((file) => ({ ...read(loadSpec(file)), file, text: readTextFile(file, "spec") })),
    ...inlineSpecs.map(({ name, text, origin }) => ({
      ...read(readSpec(text.replace(/\r\n?/g, "\n"), name, origin)),
      text
    }))
  ];
  const problems = distinct([...ofConfig, ...written.flatMap((spec) => spec.draft ? [] : lintSpec(spec, project))]);
  const additions = written.map(scenariosForUncovered);
  const specs = written.map((spec, index) => ({
    ...spec,
    scenarios: [...spec.scenarios, ...additions[index] ?? []]
  }));
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length)
    throw new InputError([...problems.filter(({ code }) => code === "near-miss" || code === "step-like"), ...errors]);
  const suiteNames = selection.withSuites ? config.suites.map(({ name }) => name) : [];
  const suites = suiteNames.filter((name) => only.length === 0 || only.includes(name));
  const isSelected = selectionOf(specs, only, suiteNames);
  const steps = specs.flatMap(
    (spec) => spec.scenarios.filter((scenario) => isSelected(spec, scenario)).flatMap(stepsOf)
  );
  checkNeeds(selection, expanded(steps, journeys));
  const isUrgent = ({ code, advice }) => !advice && code !== "prose" && code !== "step-like" && code !== "uncovered";
  return { specs, project, isSelected, suites, added: new Set(additions.flat()), warnings: problems.filter(isUrgent) };
}
function checkNeeds({ config, url }, steps) {
  const where = config.exists ? `in ${config.file}` : `in a ${config.file} (there is none here; --config names another)`;
  const hasApp = url !== void 0 || config.app.start !== void 0 || config.app.url !== void 0;
  const isElsewhere = url !== void 0 || hasApp && config.app.start === void 0;
  for (const { instruction, file, line } of steps) {
    const { needsApp, exercises, gives } = traitsOf(instruction);
    if (config.mobile && exercises === "ui") continue;
    const isAbsolute = instruction && "path" in instruction && /^https?:/i.test(instruction.path.template);
    if (needsApp && !hasApp && !(isAbsolute && config.origins.length)) {
      throw InputError.at(
        { file, line },
        `This step needs an app. Set "app.start" or "app.url" ${where}, or pass --url.`
      );
    }
    if (gives.includes("query") && config.database === void 0 && !isElsewhere) {
      throw InputError.at({ file, line }, `This step needs a database. Set "database" ${where}.`);
    }
  }
}
function redactorFor({ config, url }, modelKey = "") {
  const redactor = redactorOf(config, url);
  redactor.declare("ANTHROPIC_API_KEY", modelKey.length < 12 ? "" : modelKey);
  return redactor;
}
function learnWrittenCredentials(redactor, { specs, project: { journeys } }) {
  const steps = new Set(specs.flatMap(({ scenarios }) => scenarios.flatMap(stepsOf)));
  for (const { instruction } of steps) {
    const journey = instruction?.kind === "follow" ? journeys.get(instruction.journey.template) : void 0;
    if (journey && !(journey instanceof InputError)) for (const step of journey.steps) steps.add(step);
  }
  const literal = (template) => references(template).length ? "" : fillText(template, () => ({ json: "", typed: false }));
  for (const { instruction } of steps) {
    const clauses = instruction && "clauses" in instruction ? instruction.clauses : [];
    const setting = instruction?.kind === "use-header" || instruction?.kind === "use-login" ? [instruction] : [];
    for (const { kind, value } of [...clauses, ...setting]) {
      const [name = "", rest = ""] = value.template.split(/:(.*)/s);
      if (kind.endsWith("header")) redactor.learnHeaders([[name.trim(), literal(rest).trim()]]);
      if (kind.endsWith("login")) redactor.learn("PASSWORD", literal(rest));
    }
    for (const { template } of textsIn(instruction)) redactor.learnUrl(literal(template));
  }
}

export {
  preflight,
  redactorFor,
  learnWrittenCredentials
};
