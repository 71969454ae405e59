import {
  WorkTree,
  acceptanceFiles,
  contentOf,
  outOfBounds
} from "./memory-contract-lock.js";
import {
  stepLine
} from "./spec-reproduction.js";
import {
  matchesPath,
  pathsOutOfBounds
} from "./spec-contract.js";
import {
  configuredSpecNames,
  isOurs,
  loadJourneys
} from "./spec-journey.js";
import {
  planFileOf
} from "./spec-plan-file.js";
import {
  expanded
} from "./run-step-sequence.js";
import {
  holdsScenarios,
  readSpec,
  stepsOf
} from "./spec-links.js";
import {
  references,
  textsIn
} from "./core-pattern-match.js";
import {
  parseQuantity
} from "./core-quantity.js";
import {
  isExpectation,
  subjectForm
} from "./steps-forms.js";
import {
  loadConfig
} from "./config-load.js";
import {
  displayPath,
  readTextFile
} from "./core-text-file.js";
import {
  listOf,
  oneLine,
  shorten
} from "./core-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/base.ts
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

// src/config/policy.ts
import { isDeepStrictEqual } from "node:util";
var policyKeys = [
  ...["audits", "budgets", "ignore", "quarantine", "state", "external", "contract"],
  ...["step-timeout", "quiet-period", "lighthouse"]
];
function withPolicyOf(base, head) {
  return { ...head, ...Object.fromEntries(policyKeys.map((key) => [key, base[key]])) };
}
function loosenedSettings(base, head) {
  const lacking = (all, others) => all.filter((one) => !others.some((other) => isDeepStrictEqual(one, other)));
  const rules = ({ ignore }) => ignore.map(({ reason: _, ...rule }) => rule);
  return [
    ...lacking(base.audits, head.audits).map((audit) => `turns off the audit ${audit}`),
    ...lacking(rules(head), rules(base)).map((rule) => `ignores ${Object.values(rule).join(" ")}`),
    ...lacking(head.external, base.external).map(({ name }) => `excuses failures for the service "${name}"`),
    ...lacking(base.contract["require-spec"], head.contract["require-spec"]).map(
      (glob) => `no longer needs a spec for ${glob}`
    ),
    ...head.quarantine.days > base.quarantine.days ? ["lengthens quarantine"] : [],
    ...head["quiet-period"] < base["quiet-period"] ? ["shortens the quiet period"] : [],
    ...head.state.adopt && head.state.adopt !== base.state.adopt ? ["adopts an unsigned state"] : []
  ];
}

// src/spec/weakening.ts
import { isDeepStrictEqual as isDeepStrictEqual2 } from "node:util";
function loosenedBudgets(before, after) {
  return Object.entries(before).flatMap(
    ([name, limit = Infinity]) => (after[name] ?? Infinity) > limit ? [name] : []
  );
}
function weakenings(before, now, others) {
  const { path: path2, draft, scenarios, budgets, requirements } = before.spec;
  if (draft) return [];
  if (now?.spec.draft) return [`${path2} is now a draft.`];
  const sides = [...now ? [now] : [], ...others].filter(({ spec }) => !spec.draft);
  const candidates = sides.flatMap((side) => side.spec.scenarios.map((scenario) => ({ side, scenario })));
  const found = scenarios.map((old) => {
    const loss = ({ side, scenario }) => lossIn(before, old, side, scenario) ?? loosenedBudgets(budgets, side.spec.budgets).map((name) => `lost its budget for ${name}`)[0];
    if (candidates.some((candidate) => loss(candidate) === void 0)) return void 0;
    const own = candidates.filter(({ side }) => side === now);
    const isRenumbered = (title) => scenarios.some((other) => other.title === title);
    const same = own.find(({ scenario }) => scenario.title === old.title) ?? own.find(({ scenario }) => scenario.id === old.id && !isRenumbered(scenario.title));
    return `${path2}: ${old.id} (${shorten(old.title, 80)}) ${same ? loss(same) : "was removed"}.`;
  });
  if (!now && found.every(Boolean)) return [`${path2} was deleted.`];
  const kept = sides.flatMap(({ spec }) => spec.requirements);
  const dropped = requirements.filter(({ id, text }) => !kept.some((other) => other.id === id || other.text === text));
  const lost = found.filter((line) => line !== void 0);
  return lost.length ? lost : dropped.map(({ id }) => `${path2}: the requirement ${id} was removed.`);
}
var isGesture = ({ instruction }) => /^(click|double-click|hover|check|uncheck|select|fill|press|screenshot|accept-dialog)$/.test(instruction?.kind ?? "");
function lossIn(before, old, side, scenario) {
  const [was, is] = [old.skip, scenario.skip];
  if (is && (!was || (is.until ?? "9999") > (was.until ?? "9999"))) return "is now skipped";
  const manual = ({ main }) => main.filter(({ instruction }) => instruction?.kind === "manual").length;
  if (manual(scenario) > manual(old)) return "was made manual";
  const quoted = (step) => `"${shorten(oneLine(stepLine(step)), 150)}"`;
  const deeds = (own, { setup, main }) => [
    ...own.expand(setup).filter(({ instruction }) => !isExpectation(instruction)),
    ...own.expand(main)
  ];
  const [earlier, later] = [deeds(before, old), deeds(side, scenario)];
  let at = 0;
  let added;
  for (const [index, step] of earlier.entries()) {
    if (isGesture(step)) continue;
    const match = later.findIndex((other, place) => place >= at && isAsStrict(other, step));
    const isDemoted = isExpectation(step.instruction) && old.main.includes(step) && !scenario.main.includes(later[match]);
    if (match < 0 || isDemoted) return `was weakened: it no longer has ${quoted(step)}`;
    const between = later.slice(at, match);
    added ??= between.find((other) => !isGesture(other) && !isExpectation(other.instruction));
    const hadGesture = index > 0 && isGesture(earlier[index - 1]);
    if (hadGesture && !between.some(isGesture))
      return `was weakened: it no longer has ${quoted(earlier[index - 1])}`;
    at = match + 1;
  }
  return added && `may be weakened: ${quoted(added)} now comes before its checks`;
}
function isAsStrict(step, old) {
  if (oneLine(stepLine(step)) === oneLine(stepLine(old)) && step.block === old.block) return true;
  if (!step.instruction || !old.instruction) return false;
  if (step.instruction.kind !== "expect" || old.instruction.kind !== "expect") return false;
  const [is, was] = [step.instruction, old.instruction];
  if (!isDeepStrictEqual2(is.subject, was.subject) || step.within !== old.within || step.throughout !== old.throughout)
    return false;
  const [value = "", oldValue = ""] = [is, was].map(({ comparison }) => comparison.value?.template);
  const [operator, oldOperator] = [is.comparison.operator, was.comparison.operator];
  if (oldOperator === "exists") return ["is", "contains", "matches"].includes(operator);
  if (oldOperator === "contains") return (operator === "is" || operator === "contains") && value.includes(oldValue);
  const [amount = NaN, bound = NaN] = [value, oldValue].map(
    (text) => parseQuantity(text, subjectForm(is.subject).type)
  );
  const isSameKind = operator === oldOperator || operator === "is" && amount !== bound;
  if (/under|most/.test(oldOperator)) return isSameKind && amount <= bound;
  return /over|least/.test(oldOperator) && isSameKind && amount >= bound;
}

// src/flows/base.ts
function orElse(work, otherwise) {
  try {
    return work();
  } catch (error) {
    if (error instanceof InputError) return otherwise;
    throw error;
  }
}
var Base = class {
  commit;
  /** Where the base is checked out. */
  root;
  /** Absent if the change brings the first one. */
  config;
  changed;
  remove;
  #head;
  #tree;
  constructor(head, ref) {
    this.#head = head;
    this.#tree = new WorkTree(head.root, "A base");
    this.commit = this.#tree.forkPoint(ref);
    this.changed = this.#tree.changedSince(this.commit);
    ({ root: this.root, remove: this.remove } = this.#tree.checkOut(this.commit));
    const file = path.join(this.root, path.basename(head.file));
    this.config = fs.existsSync(file) ? orElse(() => loadConfig(file), void 0) : void 0;
  }
  get policy() {
    return this.config ? withPolicyOf(this.config, this.#head) : this.#head;
  }
  /** As absolute paths at the head: the specs that either side's config runs, and those that the change touches. */
  specFiles() {
    const atHead = (names) => names.map((name) => path.resolve(this.#head.root, name)).filter((file) => fs.existsSync(file));
    return {
      configured: atHead([this.config, this.#head].flatMap((config) => this.#configured(config))),
      changed: atHead(this.#changedSpecs(this.#head.root))
    };
  }
  had(file) {
    return contentOf(this.root, this.#tree.nameOf(file)) !== void 0;
  }
  editedPlans(specFiles) {
    return specFiles.map(planFileOf).filter((file) => this.changed.includes(this.#tree.nameOf(file)));
  }
  /** The specs that the base has of those that run, or that the change touches. */
  specs(running) {
    const names = [
      ...this.#configured(this.config),
      ...this.#changedSpecs(this.root),
      ...running.map((file) => this.#tree.nameOf(file))
    ];
    return [...new Set(names)].flatMap((name) => this.#read(this.root, name) ?? []);
  }
  /** Each way in which the change asks less of the app, and a digest that an approval names. */
  weakenings(running) {
    const head = this.#head;
    const side = (config, root) => {
      const journeys = orElse(() => loadJourneys(config ?? { ...head, root }), /* @__PURE__ */ new Map());
      return (spec) => ({ spec, expand: (steps) => expanded(steps, journeys) });
    };
    const [before, now] = [side(this.config, this.root), side(head, head.root)];
    const moved = this.#changedSpecs(head.root).flatMap((name) => this.#read(head.root, name) ?? []);
    const specs = this.specs(running);
    const lines = specs.flatMap((spec) => {
      const same = this.#read(head.root, this.#tree.nameOf(spec.path));
      return weakenings(before(spec), same && now(same), moved.filter((other) => other.path !== spec.path).map(now));
    });
    if (this.config)
      lines.push(...this.#loosenedConfig(this.config), ...specs.flatMap((spec) => this.#editedSupport(spec)));
    const names = [
      path.basename(head.file),
      ...this.changed.filter((name) => lines.some((line) => line.includes(name)))
    ];
    const digest = hash("sha256", JSON.stringify([lines, names.map((name) => contentOf(head.root, name))])).slice(
      0,
      16
    );
    return { lines: [...new Set(lines)], digest };
  }
  /** `own` are the specs that the change itself brings or links. */
  objections(own, hasInlineSpec) {
    const head = this.#head;
    const live = own.filter((file) => this.#read(head.root, this.#tree.nameOf(file))?.draft === false);
    const touched = this.changed.filter(
      (name) => this.policy.contract["require-spec"].some((glob) => matchesPath(name, glob))
    );
    const unlinked = touched.length > 0 && live.length === 0 && !hasInlineSpec;
    const trespasses = live.flatMap((file) => {
      const names = outOfBounds(
        this.#tree,
        this.#tree.nameOf(file),
        pathsOutOfBounds(readTextFile(file, "spec")),
        this.changed
      );
      return names.length ? [`${displayPath(file)} puts these out of bounds, and the change touches them: ${listOf(names)}.`] : [];
    });
    const reasons = [
      ...unlinked ? [`The change touches ${listOf(touched, 3)}, so it must add, edit or link a spec.`] : [],
      ...trespasses
    ];
    return reasons.map((reason) => ({ verdict: "fail", reason }));
  }
  #loosenedConfig(base) {
    const head = this.#head;
    const running = this.#configured(head);
    const dropped = this.#configured(base).filter(
      (name) => !running.includes(name) && contentOf(head.root, name) !== void 0
    );
    return [
      ...loosenedSettings(base, head),
      ...loosenedBudgets(base.budgets, head.budgets).map((name) => `loosens the budget for ${name}`),
      ...dropped.length ? [`no longer runs ${listOf(dropped)}`] : []
    ].map((what) => `${head.file} ${what}.`);
  }
  /** What a spec stands on outside itself: its commands, their scripts, and the variables that it expects. */
  #editedSupport(spec) {
    const [base = this.#head, head] = [this.config, this.#head];
    const journeys = orElse(() => loadJourneys(base), /* @__PURE__ */ new Map());
    const instructions = spec.scenarios.flatMap((scenario) => expanded(stepsOf(scenario), journeys)).flatMap((step) => step.instruction ?? []);
    const commands = instructions.flatMap((one) => one.kind === "run" ? [one.name.template] : []);
    const expected = instructions.filter(({ kind }) => kind === "expect").flatMap(textsIn).flatMap(({ template }) => references(template));
    const files = this.changed.filter((name) => contentOf(this.root, name) !== void 0);
    const { named } = acceptanceFiles(base, spec, journeys, files);
    const isEdited = (name) => {
      const [was, is] = [contentOf(this.root, name), contentOf(head.root, name)];
      return was !== is && !(was?.endsWith("\n") && /\.(test|spec)\.|_test\.|test_/.test(name) && is?.startsWith(was));
    };
    return [
      ...commands.filter((name) => base.commands[name] !== head.commands[name]).map((name) => `the command "${name}"`),
      ...expected.filter(({ name }) => name in base.vars && base.vars[name] !== head.vars[name]).map(({ source }) => `the variable ${source}`),
      ...named.filter((name) => isEdited(name) && !base.contract.unlock.some((glob) => matchesPath(name, glob)))
    ].map((what) => `${spec.path} relies on ${what}, which was changed.`);
  }
  #configured(config) {
    return config ? configuredSpecNames(config) : [];
  }
  #changedSpecs(root) {
    return this.changed.filter((name) => {
      const text = /^(?!\.\.\/).*\.(md|feature)$/i.test(name) ? contentOf(root, name) : void 0;
      return text !== void 0 && holdsScenarios(text) && !isOurs(path.join(root, name)) && !isAnotherApps(root, name);
    });
  }
  /** Under the name that it has at the head. */
  #read(root, name) {
    const text = contentOf(root, name);
    return text === void 0 ? void 0 : readSpec(text, displayPath(path.resolve(this.#head.root, name)));
  }
};
function isAnotherApps(root, name) {
  const folder = path.posix.dirname(name);
  return folder !== "." && (fs.existsSync(path.join(root, folder, "proofgate.yml")) || isAnotherApps(root, folder));
}

export {
  Base
};
