import {
  Source
} from "./git-source.js";
import {
  marks,
  stepFrom,
  stepLike,
  submits,
  variationsOf
} from "./spec-variations.js";
import {
  foundNothing,
  isUnanswerable,
  lastStatus,
  phrasePattern
} from "./judge-reported-symptom.js";
import {
  stepLine
} from "./spec-reproduction.js";
import {
  writeEvidence
} from "./report-html-stylesheet.js";
import {
  Planning
} from "./flows-plan-planning.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import {
  checkDestination
} from "./evidence-proof-folder.js";
import {
  OpenTrial,
  trial
} from "./run-trial.js";
import {
  lintSteps
} from "./spec-lint-lint.js";
import {
  Stores,
  awaitQuiet,
  picturesOf,
  quotedName
} from "./runtime-readings.js";
import {
  refuseOutage
} from "./app-outage.js";
import {
  allSteps,
  blockerOf
} from "./judge-scenario.js";
import {
  describeLocator
} from "./steps-locator.js";
import {
  ModelError
} from "./model-failure.js";
import {
  isExpectation,
  stepsOf,
  traitsOf
} from "./spec-read-step-list.js";
import {
  printText
} from "./steps-literals.js";
import {
  fillText,
  references,
  textsIn
} from "./steps-template.js";
import {
  placeholdersIn
} from "./page-sweep-survey.js";
import {
  consoleDefects
} from "./audits-console.js";
import {
  didYouMean
} from "./core-text-yaml-document.js";
import {
  readTextFile
} from "./core-text-text-file.js";
import {
  routeOf
} from "./core-page.js";
import {
  count,
  excerpt,
  listOf,
  shorten
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";
import {
  inTime
} from "./core-system-waiting.js";

// src/flows/discover/discover.ts
import { hash } from "node:crypto";
import path from "node:path";

// src/judge/exploration.ts
var garbling = new RegExp(
  `${marks.start}(?:[?\\ufffd\xC3\xC2\xF0\xD7]|&#x?\\w+;|\\\\u[0-9a-f]{4})(?=.{0,60}${marks.end})|&(?:amp;)?lt;i ${marks.attribute}`,
  "i"
);
function symptomsIn({ serverErrors, exceptions, shown }, isWritten) {
  const failed = serverErrors.map(({ method, url, status, direct }) => {
    const where = `${method} ${routeOf(url)}`;
    const closing = [direct ? "Expect status is under 500" : "Expect no failed requests"];
    return { kind: "server-error", where, title: `${where} answers ${status}`, closing };
  });
  const thrown = consoleDefects(exceptions).map(({ cause, url }) => {
    return {
      kind: "uncaught-error",
      where: cause,
      title: `An uncaught error on ${routeOf(url)}`,
      closing: ["Expect no console errors"]
    };
  });
  return [...failed, ...thrown, ...shown && failed.length === 0 ? symptomsInText(shown, isWritten) : []];
}
function symptomsInText({ subject, where, text, code, hasProbe }, isWritten) {
  const lacks = (part) => subject === "screen" ? `Expect text "${part}" is hidden` : `Expect ${subject} does not contain \`${part}\``;
  const symptoms = [];
  if (hasProbe) {
    const closing = [`Expect count of css \`[${marks.attribute}]\` is 0`];
    symptoms.push({ kind: "markup", where, title: `Input becomes markup on ${where}`, closing });
  }
  const [garbled] = garbling.exec(text) ?? [];
  if (garbled)
    symptoms.push({ kind: "garbled", where, title: `Input is garbled on ${where}`, closing: [lacks(garbled)] });
  const stray = placeholdersIn(text).find(({ text: word, index }) => {
    const [before = "", after = ""] = [
      /\S+ +$/.exec(text.slice(Math.max(0, index - 40), index))?.[0],
      /^ +\S+/.exec(text.slice(index + word.length))?.[0]
    ];
    const isSentence = new RegExp("\\p{L}", "u").test(before + after) && isWritten(before + word + after);
    return !isSentence && !code.includes(word);
  });
  if (stray)
    symptoms.push({
      kind: "placeholder",
      where: `${stray.text} ${where}`,
      title: `${where} shows "${stray.text}"`,
      closing: [lacks(stray.text.replaceAll("${", "\\${"))]
    });
  return symptoms;
}
var isBookkeeping = /log|audit|event|histor|session|attempt|activit|action|job|queue|token|cache|outbox|notif/i;
var isOnce = /user|account|subscri|member|customer|sign_?up|regist|waitlist|order|payment|purchase|booking|charge|invoice/i;
var queryStep = (template) => `Query ${printText({ template, style: "code" })}`;
function rowsQuery({ table, column, entered }, dialect) {
  const from = `from ${quotedName(table, dialect)}`;
  if (column === void 0 || entered === void 0) return [queryStep(`select 1 ${from}`)];
  const variable = /^\$\{[\w.-]+\}$/.test(entered) ? entered : "${entered}";
  const name = quotedName(column, dialect);
  const query = queryStep(`select ${name} ${from} where ${name} = ${variable}`);
  return variable === entered ? [query] : [`Set entered to \`${entered}\``, query];
}
function doubling(once, twice, onPurpose, what) {
  const symptom = (title, closing) => ({
    kind: "double",
    where: shorten(what, 200),
    title,
    closing
  });
  for (const row of twice.rows.filter(({ table }) => isOnce.test(table) || !isBookkeeping.test(table))) {
    const single = once.rows.find(
      ({ table, column, entered }) => table === row.table && column === row.column && entered === row.entered
    );
    const counts = isOnce.test(row.table) || !onPurpose && row.column !== void 0;
    if (single && counts && !/log|audit|histor|session/i.test(row.table) && row.added > single.added)
      return symptom(`One submission is stored ${row.added} times in ${row.table}`, [
        ...rowsQuery(row, twice.dialect),
        `Expect row count is at most ${single.count}`
      ]);
  }
  for (const { entered, count: sent } of onPurpose ? [] : twice.mails) {
    const single = once.mails.find((mail) => mail.entered === entered)?.count ?? 0;
    const waits = Array.from({ length: single }, () => `Wait for email to "${entered}"`);
    if (single > 0 && sent > single)
      return symptom(`One submission sends ${count(sent, "mail")}`, [
        ...waits,
        `Expect no email to "${entered}" within 2s`
      ]);
  }
  return void 0;
}
function garbledInStore(table, column, value, dialect) {
  const [garbled] = garbling.exec(value) ?? [];
  if (!garbled || /[&\\]/.test(garbled)) return void 0;
  const name = quotedName(column, dialect);
  const exact = dialect === "mysql" ? `convert(${name} using utf8mb4) collate utf8mb4_bin` : name;
  const query = queryStep(`select ${name} from ${quotedName(table, dialect)} where ${exact} like '%${garbled}%'`);
  return {
    kind: "garbled",
    where: `${table}.${column}`,
    title: `Input is garbled in ${table}.${column}`,
    closing: [query, "Expect row count is 0"]
  };
}

// src/flows/discover/walker.ts
var wordsOfJson = (body) => body.replace(/\\u[0-9a-f]{4}/gi, "").replace(/(?<!\\)"/g, " ");
var Walker = class _Walker {
  #trial;
  #stores;
  #seen = /* @__PURE__ */ new Set();
  /** What was entered, as the steps write it, by its value. */
  #entered = /* @__PURE__ */ new Map();
  constructor(trial2) {
    this.#trial = trial2;
    this.#stores = new Stores(trial2.environment);
  }
  static async start(build, file) {
    const walker = new _Walker(await OpenTrial.begin(build, file));
    await walker.#stores.mark();
    return walker;
  }
  async take(step) {
    const { records, blocked } = await this.#trial.run([step]);
    const [record] = records;
    const { instruction } = step;
    if (record.status === "passed" && (instruction?.kind === "fill" || instruction?.kind === "type" || instruction?.kind === "send")) {
      const variables = textsIn(instruction).flatMap(
        ({ template }) => references(template).map(({ source }) => source)
      );
      for (const template of [...variables, ...instruction.kind === "send" ? [] : [instruction.value.template]]) {
        const value = fillText(template, this.#trial.state.variables.lookup);
        if (value.length > 2 && !/secrets\.|`/.test(template)) this.#entered.set(value.toLowerCase(), template);
      }
    }
    return { record, blocked };
  }
  async settle() {
    const patienceMs = this.#trial.state.surroundings.timeouts.stepMs;
    await inTime(
      awaitQuiet(this.#trial.state, patienceMs, performance.now() + patienceMs),
      2 * patienceMs,
      () => false
    ).catch(() => {
    });
  }
  /** What is new since the last look. */
  async look(record) {
    const traffic = this.#trial.state.browsers.map((session) => session.traffic);
    const fresh = (items) => items.filter((item) => !this.#seen.has(item) && this.#seen.add(item));
    const exhibits = allSteps([record]).flatMap((step) => step.exhibits);
    const sent = record.type === "api" ? exhibits.findLast((exhibit) => exhibit.kind === "http") : void 0;
    const network = traffic.flatMap((one) => one.network);
    const page = network.findLast(({ topLevel, status }) => topLevel && status !== void 0);
    const serverErrors = [
      ...sent?.response ? [{ ...sent.request, status: sent.response.status, direct: true }] : [],
      ...fresh(network.filter(({ toApp, status = 0 }) => toApp && status >= 500)).map((entry) => ({
        ...entry,
        status: entry.status ?? 0,
        direct: entry === page
      }))
    ];
    const mail = exhibits.findLast((exhibit) => exhibit.kind === "mail");
    const plain = (subject, where, text) => ({
      subject,
      where,
      text,
      code: "",
      hasProbe: false
    });
    const isJson = sent?.response?.headers.some(
      ([name, value]) => /^content-type$/i.test(name) && value.includes("json")
    );
    return {
      serverErrors: serverErrors.filter(({ status }) => status >= 500),
      exceptions: fresh(traffic.flatMap((one) => one.console).filter(({ level }) => level === "exception")),
      shown: record.type === "mail" && mail ? plain("email text", "the mail", mail.text) : sent?.response && isJson ? plain("body", routeOf(sent.request.url), wordsOfJson(sent.response.body)) : record.type === "ui" || record.steps ? await this.#onPage() : void 0
    };
  }
  async outline() {
    return excerpt(await this.#trial.state.openScreen?.outline().catch(() => "") ?? "", 4e3);
  }
  /** The language that the page says it is in. */
  async language() {
    return (await this.#read("html", { kind: "attribute", name: "lang" }))?.[0]?.slice(0, 2).toLowerCase() ?? "";
  }
  async traces() {
    const { environment, state } = this.#trial;
    const grown = await this.#stores.grown();
    const rows = grown.flatMap(({ table, columns, rows: all, count: count2, added }) => {
      const holding = columns.flatMap(
        (column, index) => [...this.#entered].flatMap(([value, entered]) => {
          const same = all.filter((row) => String(row[index]).toLowerCase() === value).length;
          return same ? [{ table, column, entered, count: same, added: Math.min(same, added) }] : [];
        })
      );
      return holding.length ? holding : [{ table, count: count2, added }];
    });
    await environment.mail.look();
    const recipients = state.mail.deliveries.flatMap((mail) => mail.recipients);
    const mails = [...this.#entered].map(([value, entered]) => ({
      entered,
      count: recipients.filter((to) => to === value).length
    }));
    return { rows, mails, dialect: await this.#stores.dialect() };
  }
  async garbledRows() {
    const dialect = await this.#stores.dialect();
    const check = (table, column, value) => typeof value === "string" ? garbledInStore(table, column, value, dialect) ?? [] : [];
    return (await this.#stores.grown()).flatMap(
      ({ table, columns, rows }) => rows.flatMap((row) => columns.flatMap((column, index) => check(table, column, row[index])))
    );
  }
  async close() {
    await this.#trial.close();
  }
  async #onPage() {
    const page = this.#trial.state.openScreen;
    if (!page) return void 0;
    const [text] = await this.#read("body", { kind: "text" }) ?? [];
    if (text === void 0) {
      return { subject: "screen", where: "the screen", text: await this.outline(), code: "", hasProbe: false };
    }
    const code = text.match(/undefined|NaN|Object|Invalid/) ? await this.#read("code, pre, textarea", { kind: "text" }) : [];
    const hasProbe = (await this.#read(`[${marks.attribute}]`, { kind: "count" }) ?? []).length > 0;
    const where = page.isEmail ? "the mail" : routeOf(page.url);
    return { subject: "text of css `body`", where, text, code: code?.join(" ") ?? "", hasProbe };
  }
  /** Undefined for a page that cannot be read, as while it is loading. */
  async #read(selector, property) {
    const locator = describeLocator(
      { by: "css", value: { template: selector, style: "code" } },
      "read",
      this.#trial.state.variables.lookup
    );
    try {
      const found = await inTime(this.#trial.state.screen.find(locator, property), 5e3, () => void 0);
      return found?.map(({ value }) => String(value ?? ""));
    } catch {
      return void 0;
    }
  }
};

// src/flows/discover/exploration.ts
var afterRefusalMs = 1e3;
var mostPages = 6;
var showsMore = ({ instruction }) => traitsOf(instruction).showsMore;
async function walk({ build, model }, source, variation, plain) {
  const { steps, isValid, repeats } = variation;
  const walker = await Walker.start(build, steps[0]?.file ?? "");
  const walked = { outcome: "walked", suspects: [], language: "", pages: [], traces: /* @__PURE__ */ new Map() };
  const suspect = (index, seen) => {
    const near = steps[index];
    if (!near) return;
    const form = seen.kind === "garbled" && steps.slice(0, index + 1).findLast((step) => submits(step, steps));
    const symptom = form ? { ...seen, where: `${form.file} ${form.text.split(" with ")[0]}` } : seen;
    walked.suspects.push({
      symptom,
      variation,
      steps: [...steps.slice(0, index + 1), ...symptom.closing.map((line) => stepLike(near, line))]
    });
  };
  let mayBeRefused = false;
  try {
    for (const [index, step] of steps.entries()) {
      if (step.instruction?.kind === "manual") continue;
      const { needsApp, replaces } = traitsOf(step.instruction);
      const isHurried = mayBeRefused && !needsApp && replaces !== "exit-code";
      const { record, blocked } = await walker.take(
        isHurried && step.instruction ? { ...step, within: step.within ?? afterRefusalMs } : step
      );
      if (blocked) return { ...walked, outcome: "environment-problem", reason: blocked.message };
      const failed = record.status !== "passed";
      const sends = submits(step, steps) || step === repeats?.after;
      mayBeRefused ||= sends && !isValid && !repeats;
      if (showsMore(step) || failed || index === steps.length - 1) {
        if (!failed && (sends || index === steps.length - 1)) await walker.settle();
        const symptoms = symptomsIn(await walker.look(record), (phrase) => source.holds([phrasePattern(phrase, "")]));
        for (const symptom of symptoms) suspect(failed ? index - 1 : index, symptom);
        if (symptoms.some(({ kind }) => kind === "server-error"))
          return { ...walked, outcome: "failed", reason: symptoms[0]?.title };
      }
      if (failed) {
        walked.language = await walker.language();
        const ending = endingAt(step, record, isValid, plain !== void 0 && walked.language !== plain.language);
        if (ending.outcome === "failed") walked.suspects.push(unmetExpectation(variation, index));
        return { ...walked, ...ending };
      }
      if (showsMore(step) && !plain && model.hasKey && walked.pages.length < mostPages)
        walked.pages.push(await walker.outline());
      if (sends && !plain) walked.traces.set(step, await walker.traces());
      if (sends && variation.family === "unicode")
        for (const symptom of await walker.garbledRows()) suspect(index, symptom);
      const once = step === repeats?.after && plain?.traces.get(repeats.original);
      const doubled = once && doubling(once, await walker.traces(), repeats.onPurpose, repeats.original.text);
      if (doubled) suspect(index, doubled);
    }
    return { ...walked, language: await walker.language() };
  } finally {
    await walker.close();
  }
}
function endingAt(step, record, isValid, isTranslated) {
  const reason = `${step.file}:${step.line}: ${shorten(step.text, 200)}. Found: ${record.actual}`;
  if (isTranslated)
    return { outcome: "stopped", reason: `The page is in another language than the journey. ${reason}` };
  const isCheck = step.instruction?.kind === "wait-email" || isExpectation(step.instruction) && !isUnanswerable(record);
  return { outcome: isValid && isCheck ? "failed" : "stopped", reason };
}
function unmetExpectation(variation, index) {
  const step = variation.steps[index];
  const line = step.instruction && step.block === void 0 ? stepFrom(step, step.instruction).text : step.text;
  const symptom = {
    kind: "expectation",
    where: line,
    title: `${shorten(line, 120)} does not hold`,
    closing: []
  };
  return { symptom, variation, steps: variation.steps.slice(0, index + 1) };
}

// src/flows/discover/replay.ts
function scenarioOf(id, title, main) {
  return { id, title, line: 1, derived: false, covers: [], setup: [], main, cleanup: [] };
}
function showsIt({ symptom }, steps, attempt) {
  const [step, record] = [steps.at(-1), attempt.steps[steps.length - 1]];
  if (blockerOf(attempt) || !step?.instruction || record?.status !== "failed") return false;
  if (symptom.kind === "expectation") return true;
  const isOtherError = symptom.kind !== "server-error" && (lastStatus(attempt) ?? 0) >= 500;
  return record.claim !== void 0 && !foundNothing(step.instruction, record) && !isOtherError;
}
async function replays(context, suspect, steps) {
  const last = steps.at(-1);
  if (lintSteps(steps, context.project).some(({ severity }) => severity === "error")) return false;
  const isQuick = suspect.symptom.kind !== "expectation" && last.instruction !== void 0 && last.within === void 0;
  const main = isQuick ? steps.with(-1, { ...last, within: 1e3 }) : steps;
  const attempt = await trial(scenarioOf("replay", "", main), { build: context.build, spec: last.file, fresh: true });
  return showsIt(suspect, main, attempt);
}
async function cutDown(context, suspect) {
  const { symptom, variation } = suspect;
  const isSpare = ({ instruction }) => {
    if (symptom.kind === "expectation") return isExpectation(instruction) || instruction?.kind === "use-region";
    if (symptom.kind !== "double" || !variation.repeats) return true;
    return instruction?.kind !== "use-slow-network" && instruction?.kind !== "wait-email";
  };
  let { steps } = suspect;
  const closing = Math.max(1, symptom.closing.length);
  const checks = steps.slice(0, -closing).filter(({ instruction }) => isExpectation(instruction));
  const groups = [
    checks,
    ...steps.slice(0, -closing).filter((step) => isSpare(step) && !checks.includes(step)).toReversed().map((step) => [step])
  ];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const fewer = steps.filter((step) => !group.includes(step));
    if (await replays(context, suspect, fewer)) steps = fewer;
  }
  return steps;
}

// src/flows/discover/discover.ts
var defaultOut = ".proofgate/discovery";
function discover(options) {
  const startedAt = /* @__PURE__ */ new Date();
  const out = path.resolve(options.out ?? defaultOut);
  return withRun({ ...options, specFiles: [] }, async (open) => {
    const { run, model } = open;
    checkDestination(out);
    const search = new Search(open, options);
    for (const journey of chosen(run.journeys, options.journeys))
      if (!run.signal.aborted) await search.through(journey);
    await open.stop();
    const { seed, candidates, walks, unconfirmed, problems, scenarios } = search;
    const spec = {
      path: "discovery",
      title: "Discovery",
      draft: false,
      folder: "candidates",
      budgets: {},
      requirements: [],
      scenarios
    };
    const nothing = "Discovery found no candidate, so there is nothing to show.";
    const proof = writeEvidence(open, startedAt, out, scenarios.length ? spec : nothing);
    return {
      format: 1,
      ...run.redactor.data({ seed, candidates, walks, unconfirmed, problems }),
      usage: model.usage,
      proof
    };
  });
}
function exitCodeOfDiscovery({ walks }) {
  if (walks.length === 0) return exitCode.badInput;
  const outcomes = walks.map(({ outcome }) => outcome);
  const isBlocked = outcomes.includes("environment-problem") || outcomes.every((one) => one === "not-executed" || one === "stopped");
  return isBlocked ? exitCode.blocked : exitCode.ok;
}
function chosen(journeys, names) {
  const found = names.map((name) => {
    const journey = journeys.get(name) ?? journeys.get(path.basename(name, ".md"));
    if (journey) return journey;
    throw InputError.at(
      {},
      `There is no journey "${name}".${didYouMean(name, journeys.keys()) || ` There is ${listOf([...journeys.keys()]) || "none"}.`}`
    );
  });
  if (journeys.size === 0)
    throw InputError.at({}, 'There is no journey to walk. Write one in qa/journeys, or set "journeys" in the config.');
  return [...new Set(names.length ? found : journeys.values())];
}
var Search = class {
  seed;
  candidates = [];
  scenarios = [];
  walks = [];
  unconfirmed = [];
  problems = [];
  #open;
  #planning;
  #source;
  /** Symptoms that have been dealt with. */
  #known = /* @__PURE__ */ new Set();
  constructor(open, options) {
    this.#open = open;
    this.#planning = new Planning(open, [], options);
    this.#source = new Source(open.run.config.root);
    this.seed = options.seed ?? open.run.config.discovery.seed;
  }
  async through(journey) {
    const { run, project, build } = this.#open;
    const errors = journey instanceof InputError ? journey.problems : lintSteps(journey.steps, project).filter(({ severity }) => severity === "error");
    this.#report(errors);
    if (journey instanceof InputError || errors.length) return;
    const home = { journey: journey.name, region: null, outcome: "not-executed", variations: 0 };
    this.walks.push(home);
    try {
      const steps = await this.#compiled(journey);
      const prose = steps.find((step) => !step.instruction);
      if (prose && !prose.instruction) {
        home.reason = prose.unplanned;
        return this.#report([
          {
            file: prose.file,
            line: prose.line,
            severity: "warning",
            message: `The journey was not walked. ${prose.unplanned ?? "This is prose."}`
          }
        ]);
      }
      await build.stopShared();
      const asWritten = (own) => ({
        name: "the journey as written",
        family: "",
        isValid: true,
        steps: own
      });
      const plain = await this.#try(journey, asWritten(steps));
      Object.assign(home, { outcome: plain.outcome, reason: plain.reason });
      for (const region of Object.keys(run.config.regions)) {
        const arrival = stepFrom(steps[0], {
          kind: "use-region",
          value: { template: region, style: "quoted" }
        });
        await build.stopShared();
        const { outcome, reason } = await this.#try(
          journey,
          { ...asWritten([arrival, ...steps]), name: `the region ${region}` },
          plain
        );
        this.walks.push({ journey: journey.name, region, outcome, reason, variations: 0 });
      }
      if (plain.outcome !== "walked") return;
      const variations = variationsOf(steps, journey.rules, this.seed, run.config.discovery.variations);
      for (const variation of [...variations, ...await this.#proposed(journey, steps, variations, plain)]) {
        if (!steps.some(({ text }) => /\$\{(unique|email)\}/.test(text)) && [...plain.traces.values()].some(({ rows }) => rows.some(({ column }) => column)))
          await build.stopShared();
        const { outcome } = await this.#try(journey, variation, plain);
        if (outcome !== "environment-problem") home.variations++;
      }
    } catch (error) {
      if (run.signal.aborted) return;
      if (!(error instanceof BlockedError)) throw error;
      Object.assign(home, { outcome: "environment-problem", reason: error.message });
    }
  }
  #report(problems) {
    this.problems.push(...problems);
    for (const problem of problems) this.#open.run.onProgress({ type: "problem", problem });
  }
  async #compiled({ name, file, steps }) {
    const scenario = scenarioOf("journey", name, steps);
    const about = {
      path: file,
      title: name,
      draft: false,
      budgets: {},
      requirements: [],
      introduction: "",
      leftOut: [],
      problems: []
    };
    const spec = { ...about, scenarios: [scenario], text: readTextFile(path.resolve(file), "journey") };
    return stepsOf((await this.#planning.stepsFor(spec, scenario)).scenario);
  }
  async #proposed(journey, steps, tried, { pages }) {
    const { model, run } = this.#open;
    if (!model.hasKey || run.config.discovery["model-variations"] === 0) return [];
    const { proposeVariations } = await import("./agent-variation-proposer.js");
    return proposeVariations(this.#open, journey, steps, tried, pages).catch((error) => {
      if (!(error instanceof ModelError)) throw error;
      this.#report([
        { file: journey.file, severity: "warning", message: `The model added no variations. ${error.message}` }
      ]);
      return [];
    });
  }
  async #try(journey, variation, plain) {
    const { run, build } = this.#open;
    run.onProgress({ type: "stage", text: `${journey.name}: ${variation.name}` });
    const environment = await build.shared();
    const position = environment.log.position;
    const walked = await walk(this.#open, this.#source, variation, plain);
    if (walked.outcome === "failed" || walked.outcome === "stopped" && (!plain || environment.ending))
      await refuseOutage(environment, position);
    for (const suspect of walked.suspects) {
      const { kind, where } = suspect.symptom;
      const [general, cause] = [
        `${kind} ${where}`,
        `${kind} ${where} ${kind === "server-error" ? variation.family : ""}`.trim()
      ];
      if (this.#known.has(general) || this.#known.has(cause)) continue;
      const isConfirmed = await this.#confirm(journey, suspect, cause);
      await build.stopShared();
      if (!isConfirmed) this.unconfirmed.push(`${suspect.symptom.title} (${journey.name}, ${variation.name})`);
      else this.#known.add(cause);
      if (isConfirmed && plain) break;
    }
    return walked;
  }
  async #confirm(journey, suspect, cause) {
    const { run, build } = this.#open;
    const { symptom, variation } = suspect;
    run.onProgress({ type: "stage", text: `Replaying: ${symptom.title}` });
    if (!await replays(this.#open, suspect, suspect.steps)) return false;
    const steps = await cutDown(this.#open, suspect);
    const fingerprint = hash("sha256", cause).slice(0, 16);
    const scenario = scenarioOf(`C-${this.candidates.length + 1}`, symptom.title, steps);
    const evidence = { ...picturesOf(run.config), folder: "candidates" };
    const attempt = await trial(scenario, { build, spec: journey.file, fresh: true, evidence });
    const failed = attempt.steps[steps.length - 1];
    if (!failed || !showsIt(suspect, steps, attempt)) return false;
    const instructions = steps.flatMap(({ instruction }) => instruction ?? []);
    const region = instructions.flatMap((one) => one.kind === "use-region" ? one.value.template : [])[0] ?? null;
    const device = instructions.findLast((one) => one.kind === "use-device")?.device ?? "desktop";
    const circumstance = region ? ` in the region ${region}` : variation.family ? `, with ${variation.name.replace(/ at: .*/, "")}` : "";
    const title = symptom.title + circumstance;
    this.scenarios.push({
      id: scenario.id,
      title,
      line: 1,
      covers: [],
      replay: `proofgate discover ${journey.file}`,
      selected: true,
      attempts: [attempt]
    });
    this.candidates.push({
      fingerprint,
      kind: symptom.kind,
      title,
      journey: journey.name,
      variation: variation.name,
      region,
      device,
      steps: steps.map(stepLine),
      expected: failed.expected,
      actual: failed.actual
    });
    return true;
  }
};

export {
  discover,
  exitCodeOfDiscovery
};
