import {
  People,
  TableWatch
} from "./run-compare-people.js";
import {
  stepFrom
} from "./spec-variations.js";
import {
  rowLine
} from "./judge-changes-writes.js";
import {
  loadSpec
} from "./flows-shared-spec-files.js";
import {
  OpenTrial
} from "./run-trial.js";
import {
  lintSteps
} from "./spec-lint-lint.js";
import {
  targetsOn
} from "./runtime-readings.js";
import {
  allSteps
} from "./judge-scenario.js";
import {
  isAction,
  parseStep
} from "./spec-read-step-list.js";
import {
  printTarget
} from "./steps-literals.js";
import {
  outcomeOf
} from "./audits-console.js";
import {
  didYouMean
} from "./core-text-yaml-document.js";
import {
  isAppCall,
  pathOf
} from "./core-page.js";
import {
  inert,
  listOf,
  oneLine
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";
import {
  inTime
} from "./core-system-waiting.js";

// src/flows/try/effects.ts
var most = { characters: 300, lines: 10 };
var EffectWatch = class _EffectWatch {
  page = null;
  #state;
  #environment;
  #tables;
  #seen = /* @__PURE__ */ new WeakSet();
  #mailsSeen;
  constructor(state, environment) {
    this.#state = state;
    this.#environment = environment;
    this.#tables = new TableWatch(environment, new People([]));
    this.#mailsSeen = environment.mail.deliveries.length;
  }
  static async begin(state, environment) {
    const watch = new _EffectWatch(state, environment);
    await watch.#tables.takeWrites();
    return watch;
  }
  async after(record) {
    const before = this.page;
    await this.look();
    const { page } = this;
    const isNew = page?.url !== before?.url;
    const [was, is] = [before?.targets ?? [], page?.targets ?? []];
    const [added, removed] = [
      is.filter((one) => !was.includes(one)),
      isNew ? [] : was.filter((one) => !is.includes(one))
    ];
    const writes = await this.#tables.takeWrites() ?? [];
    return {
      ...page && (isNew || added.length + removed.length > 0) && {
        page: { url: page.url, isNew, added, removed, kept: is.length - added.length }
      },
      responses: [...this.#sent(record), ...this.#browsed()].slice(0, most.lines),
      rows: [...this.#queried(record), ...writes.map(rowLine)].slice(0, most.lines).map((line) => this.#excerpt(line)),
      mail: await this.#mail()
    };
  }
  async look() {
    const reading = inTime(this.#read(), 5e3, () => null);
    this.page = await reading.catch(() => null);
    return this.page;
  }
  async #read() {
    const { actor, openScreen, device } = this.#state;
    if (device) return openScreen ? { url: "", title: "", targets: [], tree: await openScreen.outline() } : null;
    const { browser } = actor;
    const tab = browser?.hung ? void 0 : browser?.page;
    if (!browser || !tab) return null;
    const tree = await tab.outline();
    const targets = (await targetsOn(tab, tree)).map(printTarget);
    return { url: tab.isEmail ? "the email" : pathOf(tab.url), title: await tab.title(), targets, tree };
  }
  #excerpt(text) {
    return this.#state.surroundings.redactor.excerpt(oneLine(text), most.characters);
  }
  #sent(record) {
    const exhibits = record.expectation || record.steps ? [] : record.exhibits;
    return exhibits.flatMap((exhibit) => {
      if (exhibit.kind === "command") return this.#excerpt(`exit code ${exhibit.exitCode} ${exhibit.output}`);
      if (exhibit.kind !== "http") return [];
      const { request, response } = exhibit;
      return this.#excerpt(
        `${request.method} ${pathOf(request.url)} ${response?.status ?? ""} ${response?.body ?? request.body?.kind ?? ""}`
      );
    });
  }
  #browsed() {
    const fresh = this.#state.network.filter(
      (entry) => (isAppCall(entry) || entry.topLevel) && !entry.open && !this.#seen.has(entry) && this.#seen.add(entry)
    );
    return fresh.map(
      (entry) => this.#excerpt(`${entry.method} ${pathOf(entry.url)} ${entry.status ?? outcomeOf(entry)}`)
    );
  }
  #queried(record) {
    const exhibits = allSteps([record]).flatMap((step) => step.expectation ? [] : step.exhibits);
    return exhibits.flatMap(
      (exhibit) => exhibit.kind === "query" ? exhibit.rows.map(
        (row) => JSON.stringify(Object.fromEntries(exhibit.columns.map((column, at) => [column, row[at]])))
      ) : []
    );
  }
  async #mail() {
    const { mail } = this.#environment;
    await mail.look();
    const fresh = mail.deliveries.slice(this.#mailsSeen);
    this.#mailsSeen += fresh.length;
    const opened = await Promise.all(fresh.slice(0, most.lines).map((delivery) => delivery.open()));
    return opened.map(
      ({ observation: { to, subject, text } }) => this.#excerpt(`to ${to.join(", ")}: "${subject}" ${text}`)
    );
  }
};

// src/flows/try/session.ts
var sourceName = "try";
var settleMs = 700;
var TrySession = class _TrySession {
  /** The steps that held, in order. */
  held = [];
  #open;
  #origin;
  #trial;
  #effects;
  constructor(open, origin, trial, effects) {
    this.#open = open;
    this.#origin = origin;
    this.#trial = trial;
    this.#effects = effects;
  }
  /** Boots the app if it is not up. `origin` decides what its steps may do. */
  static async begin(open, origin) {
    const { drivers, config } = open.run;
    if (!config.mobile) drivers.browser.expectSessions(1);
    const trial = await OpenTrial.begin(open.build, sourceName);
    return new _TrySession(open, origin, trial, await EffectWatch.begin(trial.state, trial.environment));
  }
  /** As of the last step. */
  get page() {
    return this.#open.run.redactor.data(this.#effects.page);
  }
  async look() {
    await this.#effects.look();
    return this.page;
  }
  picture() {
    return this.#trial.state.openScreen?.picture(this.#open.run.redactor.shown);
  }
  /** A line may come with the marker of its list. */
  read(line) {
    const text = line.trim().replace(/^(\d+[.)]|[-*+])\s+/, "");
    return parseStep({ text, file: sourceName, line: this.held.length + 1, column: 1, origin: this.#origin });
  }
  /** `later` are the steps that are known to follow, and `areAll` says that no others will. */
  async take(step, later = [], areAll = false) {
    const startedAt = performance.now();
    const { text, ...outcome } = { text: step.text, ...await this.#outcomeOf(step, later, areAll) };
    if (outcome.status === "passed") this.held.push(step);
    return this.#open.run.redactor.data({ text, ...outcome, durationMs: Math.round(performance.now() - startedAt) });
  }
  /** The steps that lead to a starting point: a journey's name, or a spec's line as in `spec.md:12`. */
  stepsBefore(start) {
    const [, file, line] = /^(.+):(\d+)$/.exec(start) ?? [];
    if (file) return stepsBeforeLine(file, Number(line));
    const { journeys } = this.#open.run;
    if (journeys.has(start))
      return [stepFrom(this.read("Reload"), { kind: "follow", journey: { template: start, style: "quoted" } })];
    const advice = didYouMean(start, journeys.keys()) || ` There is ${listOf([...journeys.keys()]) || "none"}. For a line of a spec, write spec.md:12.`;
    throw InputError.at({}, `There is no journey "${start}".${advice}`);
  }
  close() {
    return this.#trial.close();
  }
  async #outcomeOf(step, later, areAll) {
    const mistake = this.#mistakeIn(step);
    if (mistake) return { status: "failed", expected: "a step", actual: mistake };
    const {
      records: [record],
      blocked
    } = await this.#trial.run([step], later, areAll);
    if (!record) throw new Error("A step left no record");
    if (step.instruction && isAction(step.instruction)) await this.#trial.settle(settleMs);
    const { expected, code } = record;
    const status = record.status === "passed" || record.status === "failed" ? record.status : "blocked";
    const { ending } = this.#trial.environment;
    const actual = [blocked?.message ?? record.actual, ...ending ? [`${ending}.`] : []].join(" ");
    return { status, expected, actual, code, ...await this.#effects.after(record) };
  }
  #mistakeIn(step) {
    if (!step.instruction)
      return `This is not a step. ${step.hint?.message ?? "Start it with a word such as Open, Click, Fill, Send or Expect."}`;
    const variables = [...this.#open.project.variables, ...this.#trial.state.variables.saved.keys()];
    const isKnown = new Set(lintSteps(this.held, this.#open.project).map(({ message }) => message));
    const problems = lintSteps([...this.held, step], { ...this.#open.project, variables });
    return problems.find(({ severity, message }) => severity === "error" && !isKnown.has(message))?.message;
  }
};
function stepsBeforeLine(file, line) {
  const { scenarios } = loadSpec(file);
  const start = scenarios.findLast((one) => one.line <= line)?.line;
  const scenario = scenarios.find((one) => one.line === start);
  if (!scenario) throw InputError.at({ file, line }, "No scenario has this line. Give the line of one of its steps.");
  const firstLine = scenario.main[0]?.line ?? Infinity;
  const comesBefore = (step) => step.line < line || step.line > firstLine || step.line < scenario.line;
  return [...scenario.setup.filter(comesBefore), ...scenario.main.filter((step) => step.line < line)];
}

// src/flows/try/wording.ts
var mostTargets = 60;
var marks = { passed: "\u2713", failed: "\u2717", blocked: "-" };
function listed(mark, targets, most2) {
  const more = targets.length > most2 ? [`    \u2026 and ${targets.length - most2} more, which /page lists`] : [];
  return [...targets.slice(0, most2).map((target) => `    ${mark}${target}`), ...more];
}
function stepLines({
  text,
  status,
  expected,
  actual,
  page,
  responses = [],
  rows = [],
  mail = []
}) {
  const isTelling = status !== "passed" || /^(Save|Set|Calculate|Try)\b/i.test(text);
  return [
    `${marks[status]} ${text}`,
    ...status === "failed" && expected !== "it can be done" && expected !== "a step" ? [`  expected: ${oneLine(expected)}`] : [],
    ...isTelling && actual ? [`  ${oneLine(actual)}`] : [],
    ...responses.map((line) => `  response: ${line}`),
    ...rows.map((line) => `  row: ${line}`),
    ...mail.map((line) => `  mail ${line}`),
    ...page ? [
      `  page: ${page.url}${page.isNew && page.kept > 0 ? `, with ${page.kept} targets of the last page and` : ""}`,
      ...listed(page.isNew ? "" : "+ ", page.added, mostTargets),
      ...listed("- ", page.removed, 10)
    ] : []
  ].map(inert);
}
function pageLines(page) {
  if (!page) return ["No page is open. Try an Open step first."];
  return [`page: ${page.url} "${page.title}"`, ...listed("", page.targets, Infinity)].map(inert);
}

export {
  TrySession,
  stepLines,
  pageLines
};
