import {
  outOfBounds
} from "./memory-contract-lock.js";
import {
  loosenedBudgets,
  weakenings
} from "./spec-change-weakening.js";
import {
  acceptanceFiles,
  contentOf
} from "./flows-contract-acceptance-files.js";
import {
  configuredSpecNames,
  isOurs,
  loadJourneys
} from "./flows-shared-spec-files.js";
import {
  planFileOf
} from "./spec-plan-plan-file.js";
import {
  WorkTree
} from "./git-work-tree.js";
import {
  matchesPath,
  pathsOutOfBounds
} from "./spec-change-contract.js";
import {
  expanded
} from "./spec-journey.js";
import {
  holdsScenarios,
  readSpec,
  stepsOf
} from "./spec-read-step-list.js";
import {
  references,
  textsIn
} from "./steps-template.js";
import {
  loadConfig
} from "./config-schema.js";
import {
  displayPath,
  readTextFile
} from "./core-text-text-file.js";
import {
  listOf
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/flows/verify/base/base.ts
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";

// src/config/policy.ts
import { isDeepStrictEqual } from "node:util";
var policyKeys = [
  "audits",
  "budgets",
  "ignore",
  "quarantine",
  "state",
  "external",
  "contract",
  "step-timeout",
  "quiet-period",
  "long-polls",
  "routes",
  "lighthouse"
];
function withPolicyOf(base, head) {
  const policy = Object.fromEntries(policyKeys.map((key) => [key, base[key]]));
  const coverage = base.coverage.required ? { ...head.coverage, required: true, exclude: base.coverage.exclude } : head.coverage;
  return { ...head, ...policy, coverage, compare: base.compare || head.compare };
}
var namesOfSuites = ({ suites }) => suites.map(({ name }) => name);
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
    ...lacking(head["long-polls"], base["long-polls"]).map((path2) => `no longer waits for ${path2}`),
    ...base.compare && !head.compare ? ["turns off the comparison with the base"] : [],
    ...base.compare && head.compare && head.compare.budget < base.compare.budget ? ["shortens the comparison's budget"] : [],
    ...lacking(namesOfSuites(base), namesOfSuites(head)).map((name) => `no longer runs the suite "${name}"`),
    ...base.coverage.required && !head.coverage.required ? ["no longer requires that changed lines are executed"] : [],
    ...(base.coverage.required ? lacking(head.coverage.exclude, base.coverage.exclude) : []).map(
      (glob) => `no longer requires that ${glob} is executed`
    ),
    ...head.quarantine.days > base.quarantine.days ? ["lengthens quarantine"] : [],
    ...head["quiet-period"] < base["quiet-period"] ? ["shortens the quiet period"] : [],
    ...head.state.adopt && head.state.adopt !== base.state.adopt ? ["adopts an unsigned state"] : []
  ];
}

// src/flows/verify/base/base.ts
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
  journeys;
  changed;
  remove;
  tree;
  #head;
  constructor(head, ref) {
    this.#head = head;
    this.tree = new WorkTree(head.root, "A base");
    this.commit = this.tree.forkPoint(ref);
    this.changed = this.tree.changedSince(this.commit);
    ({ root: this.root, remove: this.remove } = this.tree.checkOut(this.commit));
    const file = path.join(this.root, path.basename(head.file));
    this.config = fs.existsSync(file) ? orElse(() => loadConfig(file), void 0) : void 0;
    this.journeys = orElse(() => loadJourneys(this.config ?? { ...head, root: this.root }), /* @__PURE__ */ new Map());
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
    return contentOf(this.root, this.tree.nameOf(file)) !== void 0;
  }
  editedPlans(specFiles) {
    return specFiles.map(planFileOf).filter((file) => this.changed.includes(this.tree.nameOf(file)));
  }
  /** The specs that the base has of those that run, or that the change touches. */
  specs(running) {
    const names = [
      ...this.#configured(this.config),
      ...this.#changedSpecs(this.root),
      ...running.map((file) => this.tree.nameOf(file))
    ];
    return [...new Set(names)].flatMap((name) => this.#read(this.root, name) ?? []);
  }
  /** Each spec of the base, with what it has become and the other specs that its scenarios may have moved to. */
  lineages(running) {
    const head = this.#head;
    const side = (journeys) => (spec) => ({ spec, expand: (steps) => expanded(steps, journeys) });
    const [before, now] = [side(this.journeys), side(orElse(() => loadJourneys(head), /* @__PURE__ */ new Map()))];
    const [ranBefore, runsNow] = [this.#configured(this.config), this.#configured(head)];
    const moved = this.#changedSpecs(head.root).flatMap((name) => this.#read(head.root, name) ?? []);
    return this.specs(running).map((spec) => {
      const name = this.tree.nameOf(spec.path);
      const same = this.#read(head.root, name);
      const lasts = (other) => !ranBefore.includes(name) || runsNow.includes(this.tree.nameOf(other.path));
      const others = moved.filter((other) => other.path !== spec.path && lasts(other));
      return { before: before(spec), now: same && now(same), others: others.map(now) };
    });
  }
  /** Each way in which the change can be read to ask less of the app. */
  weakenings(lineages) {
    const specs = lineages.map(({ before }) => before.spec);
    const lines = lineages.flatMap(({ before, now, others }) => weakenings(before, now, others));
    if (this.config)
      lines.push(...this.#loosenedConfig(this.config), ...specs.flatMap((spec) => this.#editedSupport(spec)));
    return [...new Set(lines)];
  }
  /** An approval is of these very files, and not of any change that reads the same in a list. */
  digest(lines, files) {
    const head = this.#head;
    const mentioned = this.changed.filter((name) => files.includes(name) || lines.some((line) => line.includes(name)));
    const contents = [path.basename(head.file), ...mentioned].map((name) => contentOf(head.root, name));
    return hash("sha256", JSON.stringify([lines, contents])).slice(0, 16);
  }
  /** `own` are the specs that the change itself brings or links. */
  objections(own, hasInlineSpec) {
    const head = this.#head;
    const live = own.filter((file) => this.#read(head.root, this.tree.nameOf(file))?.draft === false);
    const touched = this.changed.filter(
      (name) => this.policy.contract["require-spec"].some((glob) => matchesPath(name, glob))
    );
    const unlinked = touched.length > 0 && live.length === 0 && !hasInlineSpec;
    const trespasses = live.flatMap((file) => {
      const names = outOfBounds(
        this.tree,
        this.tree.nameOf(file),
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
    const { journeys } = this;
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
