import {
  People,
  TableWatch,
  bodyText,
  nobody,
  withoutVolatile
} from "./run-compare-people.js";
import {
  marks,
  namesWhatRulesForbid,
  oddValuesFor,
  ofTestInbox,
  stepFrom,
  stepLike,
  submits,
  variableFields
} from "./spec-variations.js";
import {
  Contender,
  contenders
} from "./flows-compare-contenders.js";
import "./flows-verify-base-checkout.js";
import {
  causeKey,
  curlCommand,
  entriesOf,
  hasDiverged,
  inputKeyOf,
  judgeChanges,
  pairedRuns,
  scenesOf,
  sightingsOf
} from "./judge-changes-pages.js";
import {
  closingMoment,
  isWriting,
  paired
} from "./judge-changes-writes.js";
import "./app-own-data.js";
import "./spec-plan-grounding.js";
import "./spec-change-contract.js";
import "./app-environment.js";
import {
  ScenarioState,
  awaitQuiet,
  learnCredentials,
  mentionsSigningOut,
  mergeHeaders,
  originError,
  performStep,
  toPerform
} from "./runtime-readings.js";
import "./runtime-compare.js";
import {
  patternFor
} from "./judge-findings-routes.js";
import {
  surroundingsOf
} from "./app-regions-regions.js";
import "./app-outage.js";
import {
  judgeSteps
} from "./judge-scenario.js";
import "./evidence-layout.js";
import "./core-suite.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./app-command.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import {
  send,
  toWire
} from "./runtime-http-send.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./runtime-browser-traffic-recorder.js";
import "./runtime-http-body.js";
import "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./core-text-redaction.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import {
  journeySteps
} from "./spec-journey.js";
import {
  changesFolder
} from "./core-change.js";
import "./core-result.js";
import {
  builtInVariables,
  clockOffset,
  secretName
} from "./steps-variables.js";
import {
  isAction,
  isExpectation,
  stepsOf,
  traitsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import {
  references,
  textsIn
} from "./steps-template.js";
import {
  defaultComparison
} from "./config-compare.js";
import "./config-values.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import {
  cookiesSetBy,
  fieldsIn,
  holdsPasswordHash,
  holdsStackTrace,
  isPasswordName,
  placeholdersIn
} from "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import {
  isStream,
  pathOf,
  routeOf
} from "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import {
  headerValue,
  isRead
} from "./core-observation.js";
import "./core-json.js";
import {
  count,
  listOf,
  oneLine
} from "./core-text-wording.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime,
  sleep
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/run/compare/input.ts
function blankRun(input, kind, key = input.key) {
  const { title, scenario, isNew, family } = input;
  const follows = key === input.key ? void 0 : input.key;
  const steps = input.steps.map(({ text, block }) => block === void 0 ? text : `${text} \`${block.trim()}\``);
  return { key, kind, title, follows, scenario, isNew, family, steps, moments: [], unmet: [] };
}
var momentName = (input, moment) => `${input} @ ${moment}`;

// src/flows/compare/inputs.ts
function flattened(steps, journeys) {
  return steps.flatMap((step) => {
    const inner = journeySteps(step, journeys);
    if (!inner || step.instruction?.kind !== "follow") return [step];
    const settings = (step.instruction.parameters ?? []).map(
      ({ name: variable, value }) => stepFrom(step, { kind: "set", variable, value })
    );
    return [...settings, ...flattened(inner, journeys)];
  });
}
function worthRunning(steps, isNew) {
  const prose = steps.findIndex(({ instruction }) => !instruction);
  return steps.slice(0, prose < 0 ? void 0 : prose).filter(({ instruction }) => {
    const { timed, absence } = traitsOf(instruction);
    const readsLoad = traitsOf(instruction).needs === "load";
    return !timed && !readsLoad && !/^(manual|screenshot)$/.test(instruction?.kind ?? "") && (isNew || !absence);
  });
}
var print = ({ text, block }) => `${text} ${block ?? ""}`.replace(/ \([^()]*\) $/, "");
var isSameList = (a, b) => a.map(print).join("\n") === b.map(print).join("\n");
function isRetargeted(before, now) {
  const rest = ({ instruction }) => JSON.stringify({ ...instruction, target: void 0 });
  return traitsOf(now.instruction).gesture && rest(before) === rest(now);
}
function inputOf(about, now, before, cleanup = []) {
  const isAligned = before?.length === now.length;
  const onBase = now.map((step, index) => {
    const old = isAligned ? before[index] : void 0;
    return old && isRetargeted(old, step) ? old : step;
  });
  const isNew = !before || !isSameList(before, onBase);
  return {
    ...about,
    ...isNew && { isNew },
    purpose: "observe",
    seed: about.key,
    steps: worthRunning(now, isNew),
    baseSteps: worthRunning(onBase, isNew),
    cleanup: worthRunning(cleanup, false).filter(({ instruction }) => !isExpectation(instruction))
  };
}
function scenarioInputs({ jobs, journeys, base }) {
  const own = ({ setup, main }, known) => flattened([...setup, ...main], known);
  const earlier = base.specs.flatMap(
    ({ path, scenarios }) => scenarios.map((one) => ({ path, id: one.id, steps: own(one, base.journeys) }))
  );
  return jobs.map(({ spec, scenario }) => {
    const steps = own(scenario, journeys);
    const before = earlier.find((one) => isSameList(one.steps, steps)) ?? earlier.find(({ path, id }) => path === spec && id === scenario.id);
    const about = { key: `${spec} ${scenario.id}`, title: scenario.id, scenario: { spec, id: scenario.id } };
    const isPlanned = before && steps.some(({ compiled }) => compiled);
    return inputOf(about, steps, isPlanned ? steps : before?.steps, flattened(scenario.cleanup, journeys));
  });
}
function standsAlone(steps, isGiven) {
  const set = steps.flatMap(
    ({ instruction }) => instruction && "variable" in instruction ? instruction.variable : []
  );
  const read = steps.flatMap(({ instruction }) => instruction ? textsIn(instruction) : []).flatMap(({ template }) => references(template));
  return read.every(
    ({ name }) => set.includes(name) || isGiven(name) || builtInVariables.includes(name) || clockOffset(name) !== void 0 || secretName(name) !== void 0
  );
}
var readableJourneys = (journeys) => [...journeys.values()].filter((journey) => !(journey instanceof InputError));
function journeyInputs({ journeys, specs, base, isGiven }) {
  const followed = specs.flatMap(
    ({ scenarios }) => scenarios.flatMap((scenario) => flattened(stepsOf(scenario), journeys))
  );
  return readableJourneys(journeys).flatMap(({ name, steps: written }) => {
    const steps = flattened(written, journeys);
    if (followed.includes(steps.at(-1)) || !standsAlone(steps, isGiven)) return [];
    const before = readableJourneys(base.journeys).find((one) => one.name === name);
    const title = `the journey "${name}"`;
    return inputOf({ key: title, title }, steps, before && flattened(before.steps, base.journeys));
  });
}
var textOf = ({ steps }) => steps.map(print).join("\n");
function makesAccount({ steps }) {
  const entered = steps.filter(({ instruction }) => /^(fill|type|send)$/.test(instruction?.kind ?? "")).map(print).join("\n");
  return /passw/i.test(entered) && /\$\{email\}|(mail|user|login)[^,&\n]*\$\{unique\}/i.test(entered);
}
function observedInputs(sources) {
  const usesApp = ({ steps }) => steps.some(({ instruction }) => traitsOf(instruction).needsApp);
  const inputs = [...scenarioInputs(sources), ...sources.withJourneys ? journeyInputs(sources) : []].filter(usesApp);
  const signUps = inputs.filter(makesAccount);
  const twins = signUps.length === 1 ? signUps.map((one) => ({
    ...one,
    key: `${one.key} again`,
    title: `${one.title} again`,
    seed: `${one.key} again`
  })) : [];
  return [...inputs, ...twins];
}
function touchedFirst(inputs, changed) {
  const words = changed.flatMap((file) => file.toLowerCase().match(/[a-z]{4,}/g) ?? []).map((word) => word.replace(/s$/, ""));
  const isTouched = (input) => input.isNew === true || words.some((word) => textOf(input).toLowerCase().includes(word));
  return [...inputs.filter(isTouched), ...inputs.filter((input) => !isTouched(input))];
}
function readingPart(input) {
  const writes = (step, index) => {
    const { exercises, changesApp } = traitsOf(step.instruction);
    const since = input.steps.slice(Math.max(0, index - 3), index + 1).map(print).join("\n");
    const signsIn = /passw/i.test(since) && /log ?in|sign[ _-]?in|session/i.test(since) && !/\$\{(email|unique)\}/.test(since);
    const isLink = step.instruction?.kind === "click" && step.instruction.target.by === "role" && step.instruction.target.role === "link";
    const mayWrite = submits(step, input.steps) || exercises === "static" || changesApp && !isLink && !traitsOf(step.instruction).enters;
    return mayWrite && !signsIn;
  };
  const first = input.steps.findIndex(writes);
  return first < 0 ? input : { ...upTo(input, first), cleanup: [] };
}
function upTo(input, end) {
  return { ...input, steps: input.steps.slice(0, end), baseSteps: input.baseSteps?.slice(0, end) };
}
var asNewActor = (near) => stepFrom(near, { kind: "act-as", name: { template: "another", style: "quoted" } });

// src/core/json-outline.ts
var most = { items: 200, shownItems: 5, paths: 500, fields: 200, depth: 12 };
function typeOf(value) {
  return value === null ? "null" : Array.isArray(value) ? "array" : typeof value;
}
function outlineOf(json, mask) {
  const shape = /* @__PURE__ */ new Map();
  const fields = [];
  const visit = (value, general, exact, depth) => {
    if (depth > most.depth || !shape.has(general) && shape.size >= most.paths) return;
    shape.set(general, (shape.get(general) ?? /* @__PURE__ */ new Set()).add(typeOf(value)));
    const isShown = exact !== void 0 && fields.length < most.fields;
    if (Array.isArray(value)) {
      if (isShown) fields.push([`${exact}.length`, String(value.length)]);
      for (const [index, item] of value.slice(0, most.items).entries()) {
        const own = isShown && index < most.shownItems ? `${exact}[${index}]` : void 0;
        visit(item, `${general}[*]`, own, depth + 1);
      }
    } else if (typeof value === "object" && value !== null) {
      for (const [key, item] of Object.entries(value).slice(0, most.paths)) {
        const name = mask(key);
        const isData = name !== key || /^[\d-]+$|[\s@/]/.test(key);
        visit(item, isData ? `${general}[*]` : `${general}.${name}`, exact && `${exact}.${name}`, depth + 1);
      }
    } else if (isShown) {
      fields.push([exact, typeof value === "string" ? JSON.stringify(mask(value)) : mask(String(value))]);
    }
  };
  visit(json, "$", "$", 0);
  return { shape: [...shape].map(([path, types]) => [path, [...types].sort()]), fields };
}

// src/run/compare/calls.ts
var securityHeader = /^(content-security-policy|x-frame-options|x-content-type-options|strict-transport-security|referrer-policy|permissions-policy|cross-origin-\w+-policy|access-control-allow-origin)$/i;
var secretField = /\.(\w*(passw(or)?d\w*|secret|salt|api_?key|private_?key)|((access|refresh|session|auth|reset|confirm\w*|verif\w*|api)_?)?token)$/i;
function nameOfRequest(stage, request) {
  const operation = /"operationName"\s*:\s*"(\w+)"|"query"\s*:\s*"\s*(?:query|mutation) (\w+)/.exec(bodyText(request));
  return [request.method, stage.routeOf(request.url), operation?.[1] ?? operation?.[2]].filter(Boolean).join(" ");
}
function callFrom(stage, sender, answered) {
  const { people, run } = stage;
  const { request, type, status, headers, body = "", timeMs } = answered;
  const json = /json/.test(headerValue(headers, "content-type") ?? "") ? parsed(body) : void 0;
  const outline = json === void 0 ? void 0 : outlineOf(json, (text) => people.masked(text));
  const location = status >= 300 && status < 400 ? headerValue(headers, "location") : void 0;
  const values = outline?.fields.filter(([path]) => !path.endsWith(".length")).map(([, value]) => value);
  const isEmpty = values ? values.every((value) => /^(null|false|""|0)$/.test(value)) : answered.body?.trim() === "";
  const placeholders = (values ?? []).filter((value) => value.startsWith('"')).flatMap((value) => placeholdersIn(value.replace(/^"|"$/g, ""))).filter(({ kind, text }) => kind === "value" && !people.wasTyped(text));
  const isAsset = type === "asset";
  return {
    name: nameOfRequest(stage, request),
    type,
    sender: sender.name,
    status,
    location: location && stage.routeOf(URL.parse(location, request.url)?.href ?? location),
    timeMs: Math.round(timeMs),
    securityHeaders: headers.filter(([name]) => !isAsset && securityHeader.test(name)).map(([name, value]) => [
      name.toLowerCase(),
      stage.withoutOrigins(value).replace(/'(nonce|sha\d+)-[^']*'/g, "'$1'")
    ]),
    cookies: cookiesSetBy([{ url: request.url, headers }]).map(({ name, attributes }) => ({
      name,
      attributes: attributes.filter((attribute) => /^(httponly|secure|samesite=.*)$/.test(attribute)).sort()
    })),
    shape: outline?.shape,
    fields: outline?.fields.map(([path, value]) => [path, isSecret(path, value) ? '"\u2039token\u203A"' : value]),
    exposes: exposedBy(stage, answered, outline?.fields ?? []),
    placeholders: [...new Set(placeholders.map(({ text }) => text))],
    ofOthers: people.ofOthers(sender, body).filter((mark) => !request.url.includes(mark)),
    .../<input\b[^<>]*type=["']?password/i.test(body) && { asksPassword: true },
    ...isEmpty && { isEmpty: true },
    curl: isAsset ? void 0 : curlCommand(run.redactor.data(request))
  };
}
var isSecret = (path, value) => secretField.test(path) && /‹token›|‹password›|^"\S{16,}"$/.test(value);
function exposedBy({ people, secrets }, { request, body = "" }, fields) {
  const sent = `${request.url} ${bodyText(request)}`;
  const outsideFields = body.replace(/<input\b[^<>]*type=["']?password[^<>]*>/gi, "");
  const stored = secrets.filter(([, value]) => body.includes(value) && !sent.includes(value)).map(([place]) => place);
  const isTyped = people.holdsPassword(outsideFields);
  const isHash = !isTyped && (holdsPasswordHash(body) && !holdsPasswordHash(sent) || stored.some(isPasswordName));
  const named = fields.filter(([path, value]) => isSecret(path, value)).map(([path]) => path.replace(/.*\./, ""));
  const tokens = stored.length ? stored.map((place) => `the secret in ${place}`) : named.map((name) => `a secret as "${name}"`);
  return [
    ...isTyped ? ["a password as it was typed"] : isHash ? ["a password's hash"] : new Set(tokens),
    ...holdsStackTrace(body) && !holdsStackTrace(sent) ? ["a stack trace"] : []
  ];
}
function parsed(body) {
  try {
    return JSON.parse(body);
  } catch {
    return void 0;
  }
}

// src/run/compare/impostors.ts
var most2 = { others: 4, readsOfRoute: 2 };
function changesSession(name, request) {
  const hasPassword = request !== void 0 && fieldsIn(bodyText(request)).some(([field]) => isPasswordName(field));
  const isSignIn = /(log|sign)[_-]?(in|on)|\/sessions?\/?$|\/(auth|token|refresh)\b/i.test(name) && !name.startsWith("GET");
  return isSignIn || mentionsSigningOut.test(name) || hasPassword && !/^(PUT|PATCH)|admin|users/.test(name);
}
var usesUp = (write) => /delete|remove|destroy/i.test(write);
var Impostors = class {
  #stage;
  #rules;
  #reads = [];
  #counts = /* @__PURE__ */ new Map();
  constructor(stage, rules) {
    this.#stage = stage;
    this.#rules = rules;
  }
  /** Keeps the reads that worked, to be tried once more people have signed in. */
  noteReads(run, requests) {
    for (const { request, sender: owner, call } of requests) {
      const isKnown = this.#reads.some((read) => read.request.url === request.url && read.owner.kind === owner.kind);
      if (!isRead(request) || call.status >= 300 || isKnown || !this.#mayRepeat(request)) continue;
      const turn = this.#count(`${owner.kind} ${call.name}`);
      if (turn <= most2.readsOfRoute)
        this.#reads.push({ request, owner, run, key: `${call.name} of ${owner.kind} ${turn}`, triedBy: /* @__PURE__ */ new Set() });
    }
  }
  /** The owner reads again too: what the base shows them by now is no news when the change does. */
  async tryReads(only) {
    for (const read of this.#reads.filter(({ run }) => !only || run === only)) {
      const people = read.owner.since ? [read.owner, ...this.#others(read.owner)] : [nobody];
      for (const person of people.filter((one) => !read.triedBy.has(one))) {
        if (this.#stage.isOutOfTime || this.#stage.environment.ending) return;
        read.triedBy.add(person);
        await this.#try(read.run, read.key, person, read.request);
      }
    }
  }
  /**
   * For the base alone, so that nothing is compared. What it lists for everyone at an address without its query is
   * public, and a search that now finds it gives nothing away.
   */
  async tryWithoutQueries(only) {
    for (const { request, run } of this.#reads.filter((read) => !only || read.run === only)) {
      const [url = "", query] = request.url.split("?");
      if (!query || this.#stage.isOutOfTime || this.#stage.environment.ending) continue;
      const { calls } = await this.#try(run, `${url} with no query`, nobody, { ...request, url });
      if (!calls.some(({ status }) => status >= 200 && status < 300)) run.moments.pop();
    }
  }
  /** Called before the owner's own request goes, while there is still something to change or delete. */
  async tryWrite(run, owner, request, afterSteps, { writes, isReversed }) {
    const name = nameOfRequest(this.#stage, request);
    const isDue = owner.since && writes.includes(`${owner.kind} ${name}`) && this.#mayRepeat(request);
    if (!isDue || this.#count(`${run.key} ${owner.kind} ${name}`) > 1) return;
    for (const person of isReversed ? this.#others(owner).toReversed() : this.#others(owner)) {
      await this.#stage.tables.takeWrites();
      const moment = await this.#try(run, `${name} of ${owner.kind}`, person, request, afterSteps);
      moment.writes = await this.#stage.tables.takeWrites();
      const hasWorked = moment.calls.some(({ status }) => status < 300) || moment.writes?.some(({ action }) => action === "delete");
      if (hasWorked && usesUp(name)) return;
    }
  }
  async #try(run, key, person, request, afterSteps = run.steps.length) {
    const stage = this.#stage;
    const call = callFrom(stage, person, await stage.send(stage.people.as(person, request)));
    const moment = {
      key: `${key} as ${person.name}`,
      afterSteps,
      followedBy: call.curl,
      calls: [call],
      mails: [],
      errors: [],
      views: []
    };
    run.moments.push(moment);
    return moment;
  }
  /** One of each kind comes before a second of any, and those who signed in before mere visitors. */
  #others(owner) {
    const others = this.#stage.people.signedIn.filter((person) => person !== owner);
    const rank = (person) => others.filter(({ kind }) => kind === person.kind).indexOf(person) + (person.kind.startsWith("visitor") ? 1.5 : 0);
    return [nobody, ...others.toSorted((a, b) => rank(a) - rank(b)).slice(0, most2.others)];
  }
  #mayRepeat(request) {
    const stage = this.#stage;
    return stage.environment.isPartOfApp(request.url) && !changesSession(nameOfRequest(stage, request), request) && !namesWhatRulesForbid([new URL(request.url).pathname], this.#rules);
  }
  #count(key) {
    const turn = (this.#counts.get(key) ?? 0) + 1;
    this.#counts.set(key, turn);
    return turn;
  }
};

// src/flows/compare/probing-inputs.ts
var mostPeople = 5;
var mostPagesShowing = 2;
function intrusions(observed, people) {
  const ofKind = (person) => people.filter(({ kind }) => kind === person.kind).indexOf(person);
  const signIns = people.filter((person) => ofKind(person) < 2).toSorted((a, b) => Number(a.kind.startsWith("visitor")) - Number(b.kind.startsWith("visitor"))).slice(0, mostPeople).flatMap(({ name, since }) => {
    const input = observed.find((one) => one.input.key === since?.input)?.input;
    const about = {
      key: `signing in as ${name}`,
      purpose: "prepare",
      seed: `signing in as ${name}`,
      cleanup: []
    };
    return input && since ? [{ ...upTo(input, since.afterSteps), ...about }] : [];
  });
  const tried = /* @__PURE__ */ new Set();
  const writers = observed.flatMap(({ input, run }) => {
    const firsts = run.moments.flatMap(
      ({ calls, afterSteps }) => calls.filter((call) => isWriting(call) && call.status < 400 && !changesSession(call.name)).flatMap(({ name, sender }) => people.filter((one) => one.name === sender).map(({ kind }) => `${kind} ${name}`)).filter((write) => !tried.has(write) && tried.add(write)).map((write) => ({ write, afterSteps }))
    );
    const intrusion = (own, isReversed) => {
      const key = `${input.key}, its writes as others${isReversed ? " in the other order" : ""}`;
      const about = { key, seed: key, intrusion: { writes: own.map(({ write }) => write), isReversed } };
      const last = own.at(-1);
      return last ? [{ ...upTo(input, last.afterSteps), ...about, purpose: "intrude", cleanup: [] }] : [];
    };
    const deletes = signIns.length > 2 ? firsts.filter(({ write }) => usesUp(write)) : [];
    return [...intrusion(firsts, false), ...intrusion(deletes, true)];
  });
  return writers.length > 0 ? [...signIns, ...writers] : [];
}
var isIdentifying = ({ name, value }) => /mail|user|login|slug|code|tag|handle|^name$/i.test(name) || value.includes("@");
function isWorthTrying({ name, family }, field, way) {
  if (name === "right-to-left text" || (family === "case" || family === "padded") && !isIdentifying(field))
    return false;
  if (way === "page too") return /markup|empty|zero|negative|past/.test(family);
  return way === "request" || !/unicode|padded/.test(family);
}
function variations(observed, rules) {
  const places = observed.flatMap((one) => placesIn(one, rules));
  const nameOf = ({ request, field }) => `${request} ${field.name.toLowerCase()}`;
  const isSent = (place) => place.index === place.submitAt;
  return [...Map.groupBy(places, (place) => `${nameOf(place)} ${isSent(place)}`).values()].flatMap(([place]) => {
    if (!place) return [];
    const isAlsoSent = places.some((other) => isSent(other) && nameOf(other) === nameOf(place));
    const way = isSent(place) ? "request" : isAlsoSent ? "page too" : "page";
    return oddValuesFor(place.field).flatMap(
      (odd) => isWorthTrying(odd, place.field, way) ? varied(place, odd) ?? [] : []
    );
  });
}
function placesIn({ input, run }, rules) {
  return input.steps.flatMap((step, index) => {
    const submitAt = input.steps.findIndex((later, at) => at >= index && submits(later, input.steps));
    const moment = run.moments.find(({ key }) => key === String(submitAt));
    const request = moment?.calls.find(isWriting) ?? moment?.calls.find(({ type }) => type !== "asset");
    const wasRefused = request && isWriting(request) && (request.status >= 400 || moment?.writes?.length === 0);
    if (!request || wasRefused || /log[_-]?in|sign[_-]?in|session/i.test(request.name)) return [];
    return variableFields(step, rules).map((field) => ({ input, run, index, submitAt, field, request: request.name }));
  });
}
function varied({ input, run, index, submitAt, field }, odd) {
  const value = ofTestInbox(field.value);
  const build = (steps) => {
    const entering = (text) => {
      const step = steps[index];
      const own2 = variableFields(step, "").find(({ name }) => name === field.name) ?? variableFields(step, "")[0] ?? field;
      return steps.slice(0, submitAt + 1).with(index, stepFrom(step, own2.with(text)));
    };
    const last = entering(odd.vary(value));
    const plain = odd.family === "case" ? entering(marks.start.toLowerCase() + value) : odd.family === "padded" && entering(value);
    const own = plain ? [...plain, ...again(last, index)] : last;
    return { own, all: [...own, ...odd.family === "markup" ? showing(steps.slice(submitAt + 1), run, own) : []] };
  };
  const [head, base] = [build(input.steps), build(input.baseSteps ?? input.steps)];
  if (!head.all.every(({ instruction }) => instruction)) return void 0;
  const title = `${input.title}: ${odd.name} in "${field.name}"`;
  const key = `${input.key}, step ${index + 1}, ${odd.name} in "${field.name}"`;
  const about = { key, title, seed: key, scenario: input.scenario, family: odd.family };
  const isExpecting = (_, at) => at >= index && isExpectation(head.all[at]?.instruction);
  const kept = (steps) => steps.filter((step, at) => !isExpecting(step, at));
  return {
    ...about,
    purpose: "vary",
    steps: kept(head.all),
    baseSteps: kept(base.all),
    looksFrom: kept(head.own).length - 1,
    cleanup: []
  };
}
function again(steps, index) {
  if (steps[index]?.instruction?.kind === "send") return steps.slice(index);
  const isFirstForm = !steps.slice(0, index).some((step) => submits(step, steps));
  if (isFirstForm) return [asNewActor(steps[index]), ...steps];
  return steps.slice(
    Math.max(
      0,
      steps.slice(0, index).findLastIndex(({ instruction }) => instruction?.kind === "open")
    )
  );
}
function showing(rest, { moments }, before) {
  const [first] = before;
  const opens = (step) => step.instruction?.kind === "open";
  const isFree = (step) => traitsOf(step.instruction).navigates === "always" || /^(save|set|act-as)$/.test(step.instruction?.kind ?? "");
  const later = rest.slice(0, rest.findLastIndex(opens) + 1).filter(isFree);
  const views = moments.flatMap((moment) => moment.views).filter(({ route }) => /^\/[^:]*$/.test(route));
  const routes = views.map(({ route }) => route);
  const likeliest = views.filter(({ texts }) => texts.some(({ text }) => text.includes("${"))).map(({ route }) => route);
  const pages = [.../* @__PURE__ */ new Set([...likeliest, "/", ...routes])].slice(0, mostPagesShowing);
  return first && routes.length > 0 ? [...pages.map((route) => stepLike(first, `Open ${route}`)), ...later] : later;
}

// src/flows/compare/rounds.ts
import { randomUUID } from "node:crypto";

// src/run/compare/crawl.ts
var most3 = { pagesOfPattern: 2, pages: 30, fetchesOfPattern: 20, fetches: 150, depth: 3 };
var destroys = /(?<![a-z])(delete|destroy|remove|unsubscribe|cancel|revoke|deactivate|disable|reset|purge|clear|empty|wipe|erase|discard|leave|trash|ban|shutdown|restart)(?![a-z])/i;
var isFile = /\.(?!html?$|php$|aspx?$|jsp$)[a-z\d]{2,4}$/i;
var Crawl = class {
  /** How many links were left alone for each reason. */
  passedOver = { unsafe: /* @__PURE__ */ new Set(), beyondLimit: /* @__PURE__ */ new Set() };
  #stage;
  #rules;
  #visited = /* @__PURE__ */ new Set();
  #counts = /* @__PURE__ */ new Map();
  /** `rules` is what the journeys say must never be touched. */
  constructor(stage, rules) {
    this.#stage = stage;
    this.#rules = rules;
  }
  async follow(links, run, visit) {
    const stage = this.#stage;
    const { kind } = stage.people.senderOf(visit.actor);
    const queue = links.map((link) => ({ ...link, depth: 1 }));
    for (const link of queue) {
      if (stage.isOutOfTime || stage.environment.ending) return;
      const url = link.url.replace(/#(?![/!]).*/, "");
      const way = this.#wayTo({ ...link, url }, kind, queue);
      if (!way) continue;
      const name = `${kind} ${stage.routeOf(url)}`;
      const key = `${name} ${run.moments.filter((moment) => moment.key.startsWith(`${name} `)).length + 1}`;
      const place = {
        key,
        afterSteps: run.steps.length,
        followedBy: `Open ${pathOf(url)}`,
        link: stage.people.masked(oneLine(link.text))
      };
      if (way === "fetch") {
        run.moments.push({ ...place, ...await this.#fetch(url, visit.actor) });
        continue;
      }
      const browser = await visit.state.browser();
      await browser.navigation.open(url, stage.run.config["step-timeout"]).catch(() => {
      });
      browser.takeRefusal();
      const seen = await visit.observer.look(momentName(run.key, key), { page: "both-widths", stores: false });
      run.moments.push({ ...place, ...seen });
      const further = link.depth < most3.depth ? await linksOn(visit.actor) : [];
      queue.push(...further.map((one) => ({ ...one, depth: link.depth + 1 })));
    }
  }
  async #fetch(url, actor) {
    const stage = this.#stage;
    const person = stage.people.senderOf(actor);
    const request = stage.people.as(person, { method: "GET", url, headers: [["Accept", "text/html,*/*"]] });
    return { calls: [callFrom(stage, person, await stage.send(request))], mails: [], errors: [], views: [] };
  }
  #wayTo({ url, text }, kind, others) {
    const stage = this.#stage;
    if (!stage.environment.isApp(url) || this.#visited.has(`${kind} ${url}`)) return void 0;
    this.#visited.add(`${kind} ${url}`);
    const [path, route] = [pathOf(url), stage.routeOf(url)];
    const words = `${path.replace(/([a-z])([A-Z])/g, "$1 $2")} ${text}`;
    if (mentionsSigningOut.test(words) || destroys.test(words) || namesWhatRulesForbid([path, oneLine(text)], this.#rules)) {
      this.passedOver.unsafe.add(route);
      return void 0;
    }
    const pattern = patternAmong(
      route,
      others.map((other) => stage.routeOf(other.url))
    );
    const hasRoom = (what) => {
      const keys = [`${what} ${kind}`, `${what} ${kind} ${pattern}`];
      const [all = 0, alike = 0] = keys.map((key) => this.#counts.get(key) ?? 0);
      if (all >= most3[what] || alike >= most3[`${what}OfPattern`]) return false;
      for (const key of keys) this.#counts.set(key, (this.#counts.get(key) ?? 0) + 1);
      return true;
    };
    if (!isFile.test(route) && hasRoom("pages")) return "open";
    if (hasRoom("fetches")) return "fetch";
    this.passedOver.beyondLimit.add(route);
    return void 0;
  }
};
function patternAmong(route, routes) {
  const folderOf = (path) => path.replace(/[^/]+\/?$/, "");
  const siblings = new Set(routes.filter((other) => folderOf(other) === folderOf(route)));
  const slugs = [...siblings].filter((other) => /[-_][^/]*$/.test(other));
  return folderOf(route) !== "/" && slugs.length > 3 ? `${folderOf(route)}*` : route;
}
async function linksOn({ browser }) {
  const tab = browser?.hung ? void 0 : browser?.page;
  return tab && !tab.isEmail ? await tab.call("links").catch(() => []) : [];
}

// src/run/compare/observer.ts
import { hash } from "node:crypto";

// src/run/compare/stage.ts
var Stage = class {
  run;
  environment;
  options;
  people;
  tables;
  /** How many mails have been looked at. */
  mailsSeen;
  constructor(options) {
    const { run, environment } = options;
    this.run = run;
    this.environment = environment;
    this.options = options;
    this.people = new People(environment.headersFor(environment.url));
    this.tables = new TableWatch(environment, this.people);
    this.mailsSeen = environment.mail.deliveries.length;
  }
  get isOutOfTime() {
    return this.run.signal.aborted || performance.now() > this.options.deadline;
  }
  /** The stored hashes and tokens, and the keys that the app was started with, each with its place. */
  get secrets() {
    const keys = Object.entries(this.run.config.app.env).filter(([name]) => /secret|token|private|api_?key/i.test(name) && !/public|publishable/i.test(name)).map(([name, template]) => [name, this.environment.placeholders.text(template)]);
    return [...this.tables.secrets, ...keys.filter(([, value]) => value.length >= 12)];
  }
  routeOf(url) {
    return patternFor(routeOf(url), this.run.config.routes);
  }
  withoutOrigins(text) {
    return withoutVolatile(text.replace(/\/\/(127\.0\.0\.1|localhost):\d+/g, "//\u2039app\u203A"));
  }
  pictureFile(name) {
    return `${changesFolder}/${name}-${this.options.label}.png`;
  }
  /** Sends a request that no step asked for. It must be to the app that we started. */
  async send(bare) {
    const { environment, run } = this;
    if (!environment.ours || !environment.isPartOfApp(bare.url)) throw new Error(`${bare.url} is not of our own app`);
    const request = { ...bare, headers: mergeHeaders(environment.headersFor(bare.url), bare.headers) };
    const timeoutMs = run.config["step-timeout"];
    const { response } = await send(toWire(request), { timeoutMs, signal: run.signal });
    const { status = 0, headers = [], body, timeMs = timeoutMs } = response ?? {};
    run.redactor.learnHeaders([...request.headers, ...headers]);
    return { request, type: typeOfAnswer(headers), status, headers, body, timeMs };
  }
};
function typeOfAnswer(headers) {
  return /html/.test(headerValue(headers, "content-type") ?? "") ? "page" : "data";
}

// src/run/compare/observer.ts
var slowMs = 500;
var tallestPicture = 2400;
var mostMails = 50;
var restlessMs = 1200;
var lingeringOnPageMs = 2e3;
var Observer = class {
  /** Each request to the app so far, but for its assets. */
  requests = [];
  #stage;
  #state;
  #seen = /* @__PURE__ */ new WeakSet();
  #sent = [];
  constructor(stage, state) {
    this.#stage = stage;
    this.#state = state;
  }
  noteSent(observations) {
    this.#sent.push(...observations);
  }
  /** `name` is the key of the input and of the moment. */
  async look(name, looks) {
    const { options, tables, run } = this.#stage;
    const lingered = options.patience.has(name);
    if (lingered) await sleep(looks.page === "none" ? run.config["step-timeout"] : lingeringOnPageMs, run.signal);
    if (looks.page !== "none") await this.#settle();
    const answers = await this.#takeAnswers();
    const writes = looks.stores ? await tables.takeWrites() : void 0;
    const calls = answers.map(({ sender, answered }) => {
      const call = callFrom(this.#stage, sender, answered);
      if (call.type !== "asset") this.requests.push({ request: answered.request, sender, call });
      return call;
    });
    const errors = this.#takeErrors();
    return {
      ...lingered && { lingered },
      calls,
      writes,
      mails: looks.stores ? await this.#takeMails() : [],
      errors,
      views: await inTime(this.#views(name, looks), 15e3, () => []).catch(() => [])
    };
  }
  async #settle() {
    const state = this.#state;
    const { stepMs } = state.surroundings.timeouts;
    const isLoading = async () => state.browsers.some(({ traffic }) => traffic.awaited.some(({ ageMs }) => ageMs < stepMs)) || await state.actor.browser?.page?.call("looksBusy");
    const rest = async () => {
      const deadline = performance.now() + stepMs;
      do
        await awaitQuiet(state, stepMs, performance.now() + restlessMs);
      while (performance.now() < deadline && await isLoading() && await sleep(50).then(() => true));
    };
    await inTime(rest(), 2 * stepMs, () => void 0).catch(() => {
    });
  }
  async #takeAnswers() {
    const { people, environment } = this.#stage;
    const state = this.#state;
    const taken = [];
    for (const actor of state.actors) {
      const own = actor === state.actor ? this.#sent.splice(0).map(answeredFrom) : [];
      const all = [...own, ...await this.#browsed(actor)].filter(({ request }) => environment.isAllowed(request.url));
      for (const answered of all) {
        const { request, status, body = "" } = answered;
        people.note(actor, request, status, body);
        taken.push({ sender: people.senderOf(actor, request), answered });
      }
      if (all.length > 0) await people.noteCookies(actor);
    }
    learnCredentials(state);
    for (const { sender, answered } of taken) answered.timeMs = await this.#bestTime(sender, answered);
    return taken;
  }
  async #browsed({ browsers }) {
    const answers = [];
    for (const { traffic } of browsers) {
      await traffic.flush();
      const isOver = (entry) => entry.status !== void 0 && (!entry.open || isStream(entry));
      for (const entry of traffic.network.filter((one) => isOver(one) && !this.#seen.has(one))) {
        this.#seen.add(entry);
        if (!entry.longPoll && !entry.stubbed && !traffic.isPassedOn(entry))
          answers.push(await answeredIn(traffic, entry));
      }
    }
    return answers;
  }
  /** A slow read is sent again, since the first of its kind may have had to wait for a compiler or a cache. */
  async #bestTime(sender, { request, timeMs }) {
    const stage = this.#stage;
    if (timeMs < slowMs || !isRead(request) || !stage.environment.isPartOfApp(request.url)) return timeMs;
    return Math.min(timeMs, (await stage.send(stage.people.as(sender, request))).timeMs);
  }
  #takeErrors() {
    const thrown = this.#state.browsers.flatMap(({ traffic }) => traffic.console).filter((entry) => entry.level === "exception" && !this.#seen.has(entry) && this.#seen.add(entry));
    return [...new Set(thrown.map(({ text }) => this.#stage.people.masked(text.split("\n")[0] ?? "")))];
  }
  async #takeMails() {
    const stage = this.#stage;
    const { people, environment } = stage;
    await environment.mail.look();
    const fresh = environment.mail.deliveries.slice(stage.mailsSeen);
    stage.mailsSeen += fresh.length;
    const mails = [];
    for (const delivery of fresh.slice(0, mostMails)) {
      const { subject = "", text = "" } = (await delivery.open().catch(() => void 0))?.observation ?? {};
      const lines = text.split("\n").filter((line) => line.trim() !== "");
      const placeholders = [subject, ...lines].flatMap(placeholdersIn).map((one) => one.text);
      const content = {
        subject: people.masked(subject),
        lines: lines.slice(0, 40).map((line) => people.masked(line)),
        placeholders: placeholders.filter((one) => !people.wasTyped(one))
      };
      mails.push(...delivery.recipients.map((to) => ({ to, ...content })));
    }
    return mails;
  }
  async #views(name, { page }) {
    const { browser } = this.#state.actor;
    const tab = browser?.page;
    if (page === "none" || page === "unseen" || !browser || !tab || browser.hung || !tab.url.startsWith("http"))
      return [];
    const views = [await this.#view(tab, name, browser.device)];
    if (page === "as-it-is" || await tab.call("hasOpenMenu")) return views;
    const other = browser.device === "phone" ? "desktop" : "phone";
    try {
      await tab.emulate(other);
      if (this.#stage.options.patience.has(name)) await this.#settle();
      return [...views, await this.#view(tab, name, other)];
    } finally {
      await tab.emulate(browser.device);
    }
  }
  async #view(tab, name, device) {
    const stage = this.#stage;
    const { options, run } = stage;
    if (options.patience.has(name)) await tab.reveal(4 * tallestPicture);
    await tab.call("endAnimations");
    const route = tab.isEmail ? "a mail" : stage.routeOf(tab.url);
    const view = { route, device, ...this.#masked(await tab.call("sight")) };
    if (!options.pictures.has(name)) return view;
    const { width, height: whole } = await tab.call("extent");
    const height = Math.min(whole, tallestPicture);
    const picture = stage.pictureFile(`${hash("sha256", name).slice(0, 8)}-${device}`);
    await tab.mask(run.redactor.shown);
    run.proof.write(picture, await tab.screenshot({ x: 0, y: 0, width, height, scale: 1 }));
    return { ...view, picture: { picture, width, height } };
  }
  #masked(sight) {
    const { people, run } = this.#stage;
    const masked = (text) => people.masked(run.redactor.text(text));
    return {
      ...sight,
      controls: sight.controls.map((one) => ({ ...one, name: masked(one.name), target: masked(one.target) })),
      pictures: sight.pictures.map((one) => ({ ...one, name: masked(one.name), source: masked(one.source) })),
      texts: sight.texts.map((one) => ({ ...one, text: masked(one.text) })),
      placeholders: sight.placeholders.filter(({ text }) => !people.wasTyped(text))
    };
  }
};
function answeredFrom({ request, response }) {
  const { status = 0, headers = [], body, timeMs = 0 } = response ?? {};
  return { request, type: typeOfAnswer(headers), status, headers, body, timeMs };
}
async function answeredIn(traffic, entry) {
  const { method, url, requestHeaders, requestBody, status = 0, responseHeaders: headers } = entry;
  const type = entry.type === "document" ? "page" : /fetch|xhr/.test(entry.type) ? "data" : "asset";
  const sent = requestHeaders.filter(
    ([name]) => /^(accept|content-type|origin|cookie|authorization|x-.*|hx-.*|.*api-?key)$/i.test(name)
  );
  const body = requestBody === void 0 ? void 0 : { kind: "text", text: requestBody };
  return {
    request: { method, url, headers: sent, body },
    type,
    status,
    headers,
    body: type === "asset" ? void 0 : await traffic.keptBody(entry),
    timeMs: isStream(entry) ? entry.waitMs ?? 0 : entry.timeMs
  };
}

// src/run/compare/sitting.ts
var briefQuietMs = 60;
var mostUnmet = 4;
var Sitting = class {
  runs = [];
  crawl;
  #stage;
  #options;
  #impostors;
  #lookedAt = /* @__PURE__ */ new Set();
  constructor(stage, options) {
    this.#stage = stage;
    this.#options = options;
    this.crawl = new Crawl(stage, options.rules);
    this.#impostors = new Impostors(stage, options.rules);
  }
  /** Gives the inputs that it did not come to, as the time was up or the app had ended. */
  async take(inputs) {
    const stage = this.#stage;
    for (const [index, input] of inputs.entries()) {
      if (stage.isOutOfTime || stage.environment.ending) return inputs.slice(index);
      const kept = this.runs.length;
      const { hasStopped, wasAnswered } = await this.#put(input);
      if (hasStopped) await stage.environment.app.look();
      if (index > 0 && hasStopped && !wasAnswered && stage.environment.ending) {
        this.runs.length = kept;
        return inputs.slice(index);
      }
    }
    await this.#readAsOthers();
    return [];
  }
  async #put(input) {
    const stage = this.#stage;
    const { purpose } = input;
    const run = blankRun(input, purpose === "vary" ? "variation" : purpose === "intrude" ? "impostors" : "scenario");
    const beforeWrite = async (request) => {
      const owner = stage.people.senderOf(state.actor, request);
      if (input.intrusion) await this.#impostors.tryWrite(run, owner, request, visit.afterSteps, input.intrusion);
    };
    const state = await this.#begin(input, purpose === "intrude" ? beforeWrite : void 0);
    const visit = { input, run, state, observer: new Observer(stage, state), links: /* @__PURE__ */ new Map(), afterSteps: 0 };
    try {
      const closing = momentName(run.key, closingMoment);
      await visit.observer.look(closing, { page: "none", stores: purpose === "observe" });
      await this.#walk(visit);
      run.tables = stage.tables.tables;
      if (purpose !== "prepare") this.runs.push(run);
      if (run.stoppedAt === void 0 && (purpose === "observe" || purpose === "vary")) {
        if (purpose === "observe") await sleep(briefQuietMs);
        const late = await visit.observer.look(closing, { page: "none", stores: true });
        run.moments.push({ key: closingMoment, afterSteps: run.steps.length, ...late });
      }
      if (purpose === "observe") await this.#goBeyond(visit);
      for (const step of input.cleanup) await this.#perform(state, step);
      return {
        hasStopped: run.stoppedAt !== void 0,
        wasAnswered: visit.observer.requests.some(({ call }) => call.status > 0)
      };
    } finally {
      await state.close();
    }
  }
  async #begin({ seed }, beforeWrite) {
    const { environment, run, people, options } = this.#stage;
    const surroundings = surroundingsOf(environment, run.drivers);
    const timeouts = { ...surroundings.timeouts, quietMs: briefQuietMs };
    const state = await ScenarioState.begin(
      { ...surroundings, timeouts },
      { keepsBodies: true, sharesContexts: true, beforeWrite }
    );
    for (const [name, ending] of [
      ["unique", ""],
      ["email", "@example.test"]
    ]) {
      const value = people.generate(name, `${options.seed} ${seed}`);
      if (!environment.variable(name)) state.variables.set(name, { json: value + ending, typed: false });
    }
    return state;
  }
  async #walk(visit) {
    const { input, run, state, observer } = visit;
    const stage = this.#stage;
    const steps = this.#options.side === "base" && input.baseSteps || input.steps;
    let query = "";
    for (const [index, step] of steps.entries()) {
      const { instruction } = step;
      if (!instruction) continue;
      visit.afterSteps = index;
      const typed = run.steps.slice(0, index + 1).filter((_, at) => !isExpectation(steps[at]?.instruction));
      stage.people.moveTo({ input: input.key, title: input.title, afterSteps: index + 1, typed: typed.join("\n") });
      if (instruction.kind === "query") query = step.text;
      if (index === input.looksFrom) await observer.look("", { page: "none", stores: true });
      const { error, exhibits = [], inBrowser, type } = await this.#perform(state, step, steps.slice(index + 1));
      if (type === "api" && !inBrowser && isAction(instruction))
        observer.noteSent(exhibits.filter((exhibit) => exhibit.kind === "http"));
      const isUnmet = error && isExpectation(instruction) && !(error instanceof BlockedError);
      if (isUnmet) run.unmet.push(type === "db" ? `${query} ${step.text}` : step.text);
      const isTelling = error && !(error instanceof BlockedError) && (type === "api" || type === "mail");
      if ((!error || isTelling) && isAction(instruction) && instruction.kind !== "fill")
        await this.#look(visit, step, index);
      if (index === input.looksFrom && run.moments.at(-1)?.writes?.length === 0) return;
      if (error && (!isUnmet || run.unmet.length >= mostUnmet)) {
        run.stoppedAt = `${step.text}: ${error.message}`;
        return;
      }
    }
  }
  async #look({ input, run, state, observer, links }, { instruction, text }, index) {
    const { purpose, looksFrom = 0 } = input;
    const isKept = purpose === "observe" || purpose === "vary" && index >= looksFrom;
    const tab = traitsOf(instruction).exercises === "ui" ? state.actor.browser?.page : void 0;
    const scene = `${this.#stage.people.senderOf(state.actor).kind} ${tab && this.#stage.routeOf(tab.url)} ${text}`;
    const name = momentName(run.key, String(index));
    const isFirst = purpose === "observe" && !this.#lookedAt.has(scene) && instruction?.kind !== "hover";
    const unseen = traitsOf(instruction).navigates === "sometimes" ? "unseen" : "none";
    const page = !tab ? "none" : !isKept ? unseen : isFirst ? "both-widths" : "as-it-is";
    this.#lookedAt.add(scene);
    const seen = await observer.look(name, { page, stores: isKept });
    if (isKept) run.moments.push({ key: String(index), afterSteps: index + 1, ...seen });
    if (tab && purpose === "observe")
      links.set(state.actor, [...links.get(state.actor) ?? [], ...await linksOn(state.actor)]);
  }
  /** The pages that the input's own link to, and then its reads as other people. */
  async #goBeyond({ input, run, state, observer, links }) {
    const { environment } = this.#stage;
    const linked = blankRun(input, "links", `${input.key}, its links`);
    const repeated = blankRun(input, "impostors", `${input.key}, as others`);
    const front = this.#options.hasPages ? [{ url: `${environment.url}/`, text: "" }] : [];
    for (const actor of run.stoppedAt === void 0 ? state.actors : []) {
      state.actor = actor;
      await this.crawl.follow([...links.get(actor) ?? [], ...front], linked, { state, observer, actor });
    }
    this.#impostors.noteReads(repeated, observer.requests);
    if (input.cleanup.length > 0) await this.#readAsOthers(repeated);
    this.runs.push(linked, repeated);
  }
  async #readAsOthers(only) {
    await this.#impostors.tryReads(only);
    if (this.#options.side === "base") await this.#impostors.tryWithoutQueries(only);
  }
  async #perform(state, step, later = []) {
    const runnable = step;
    const refusal = originError(this.#stage.run.config, runnable);
    return refusal ? { type: void 0, error: refusal } : performStep(
      state,
      toPerform(runnable, () => later)
    );
  }
};

// src/flows/compare/rounds.ts
var StartError = class extends Error {
  side;
  constructor(side, cause) {
    super(cause.message, { cause });
    this.side = side;
  }
};
var Rounds = class {
  all = [];
  #builds;
  #settings;
  #seed = randomUUID();
  #history = [];
  #meter;
  /** `meter` measures the head in the first round alone, so that it cannot be what bears out a slow answer. */
  constructor(builds, settings, meter) {
    this.#meter = meter;
    this.#builds = builds;
    this.#settings = settings;
  }
  begin() {
    this.all.push({ base: [], head: [] });
  }
  /** Adds what one start of each build makes of the inputs to the current round. */
  async sit(inputs, options) {
    const round = this.all.at(-1);
    this.#history.push({ round, inputs, options });
    const meter = this.all.length === 1 ? this.#meter : void 0;
    const onBase = (deadline) => this.#sit("base", this.#builds.base, round, inputs, { ...options, deadline });
    const onHead = (own) => this.#sit("head", this.#builds.head, round, own, { ...options, meter });
    let sat;
    if (this.#builds.canRunAtOnce && !options.oneAtATime) {
      const both = [onBase(options.deadline), onHead(inputs)];
      await Promise.allSettled(both);
      sat = { base: await both[0], head: await both[1] };
    } else {
      const base = await onBase((performance.now() + options.deadline) / 2);
      sat = { base, head: await onHead(inputs.filter((input) => !base.unreached.includes(input))) };
    }
    const unreached = [.../* @__PURE__ */ new Set([...sat.base.unreached, ...sat.head.unreached])];
    return { ...sat.base, unreached, isCutShort: sat.base.isCutShort || sat.head.isCutShort };
  }
  /** Whether another version of the change differs in the same way from what the base did then. */
  async repeat(sighting, run) {
    const key = inputKeyOf(sighting);
    const { inputs = [], options } = this.#history.findLast(
      (one) => one.round === sighting.scene.round && one.inputs.some((input) => input.key === key)
    ) ?? {};
    if (!options) return "undecided";
    const round = { base: sighting.scene.round.base, head: [] };
    const contender = new Contender({ ...run, config: { ...run.config, precondition: void 0 } }, false);
    try {
      await this.#sit("head", contender, round, inputs, { ...options, deadline: Infinity, pictures: /* @__PURE__ */ new Set() });
    } catch (error) {
      if (error instanceof StartError) return "undecided";
      throw error;
    } finally {
      await contender.close();
    }
    if (sightingsOf({ rounds: [round] }).suspected.some((one) => causeKey(one) === causeKey(sighting))) return "fails";
    const runs = pairedRuns(round).find(({ head }) => head.key === key);
    return runs && !hasDiverged(runs) ? "passes" : "undecided";
  }
  async #sit(side, contender, round, inputs, options) {
    const { run } = contender;
    const label = `${side}-${this.all.length}`;
    try {
      return await contender.onFreshStart(async (environment) => {
        const stage = new Stage({ ...options, run, environment, label, seed: this.#seed });
        const sitting = new Sitting(stage, { ...this.#settings, side });
        const unreached = await sitting.take(inputs);
        round[side].push(...run.redactor.data(sitting.runs));
        return {
          people: stage.people.signedIn,
          unreached,
          links: sitting.crawl.passedOver,
          isCutShort: stage.isOutOfTime
        };
      }, options.meter);
    } catch (thrown) {
      const error = unlessMachineFault(thrown);
      throw error instanceof BlockedError ? new StartError(side, error) : error;
    }
  }
};

// src/flows/compare/thinning.ts
import { isDeepStrictEqual } from "node:util";
function thinned(rounds) {
  for (const { moments } of rounds.flatMap((round) => pairedRuns(round).flatMap((runs) => scenesOf(round, runs)))) {
    for (const { base, head } of paired(moments.base.views, moments.head.views, ({ device }) => device).pairs) {
      const isSame = (part) => isDeepStrictEqual(base[part], head[part]);
      if (!["controls", "pictures", "texts", "styles"].every(isSame)) continue;
      for (const view of [base, head]) Object.assign(view, { controls: [], pictures: [], texts: [], styles: [] });
    }
    for (const { base, head } of paired(
      moments.base.calls,
      moments.head.calls,
      ({ name, status }) => `${name} ${status}`
    ).pairs)
      if (isDeepStrictEqual([base.shape, base.fields], [head.shape, head.fields]))
        for (const call of [base, head]) Object.assign(call, { shape: void 0, fields: void 0 });
  }
  return rounds;
}

// src/flows/compare/compare.ts
var mostRounds = 4;
var mostPictured = 20;
var firstRoundShare = 0.6;
async function compare(open, options) {
  const { run, prepared } = open;
  const { base, jobs, withJourneys } = options;
  const leftOut = [];
  const inputs = observedInputs({
    jobs,
    withJourneys,
    journeys: run.journeys,
    specs: prepared.specs,
    base: { specs: base.specs(prepared.specs.flatMap(({ file }) => file ?? [])), journeys: base.journeys },
    isGiven: (name) => Object.hasOwn(run.config.vars, name) || Object.hasOwn(run.variables, name)
  });
  if (run.config.mobile) leftOut.push({ what: "this change with its base", why: "A native app is not compared." });
  if (run.config.mobile || inputs.length === 0) return { comparison: { rounds: [], leftOut } };
  run.onProgress({ type: "stage", text: `Comparing with the base commit ${base.commit.slice(0, 7)}` });
  let builds;
  let comparer;
  try {
    builds = contenders(run, base);
    comparer = new Comparer(run, builds, inputs, options, leftOut);
    await comparer.firstRound();
    while (await comparer.nextRound()) ;
    const { rounds } = comparer;
    const checkOfBreak = ({ kind, check, places }) => {
      const alike = sightingsOf({ rounds: rounds.all }).confirmed.filter(
        (one) => one.breaks && one.kind === kind && one.check === check && places.includes(one.where)
      );
      const sighting = alike.findLast(({ scene }) => scene.round === rounds.all.at(-1)) ?? alike[0];
      return sighting && ((other) => rounds.repeat(sighting, other));
    };
    return { comparison: { rounds: thinned(structuredClone(rounds.all)), leftOut }, checkOfBreak };
  } catch (error) {
    if (!(error instanceof StartError || error instanceof BlockedError) && !run.signal.aborted) throw error;
    const comparison = {
      rounds: thinned(comparer?.rounds.all.filter((round) => pairedRuns(round).length > 0) ?? []),
      leftOut
    };
    const why = error instanceof Error ? error.message.replaceAll(`${base.root}/`, "") : "";
    const isHeads = run.signal.aborted || error instanceof StartError && error.side === "head";
    leftOut.push({ what: "this change with its base", why, ...isHeads && { isRisk: true } });
    return { comparison, unavailable: isHeads ? void 0 : why };
  } finally {
    await builds?.close();
  }
}
var Comparer = class {
  rounds;
  #run;
  #builds;
  #options;
  #leftOut;
  #rules;
  #startedAt = performance.now();
  #observed;
  #probing = [];
  constructor(run, builds, inputs, options, leftOut) {
    this.#run = run;
    this.#builds = builds;
    this.#options = options;
    this.#leftOut = leftOut;
    this.#observed = builds.shareDatabase ? inputs.map(readingPart) : inputs;
    this.#rules = readableJourneys(run.journeys).map(({ rules }) => rules).join("\n");
    const hasPages = inputs.some(
      ({ steps }) => steps.some(({ instruction }) => traitsOf(instruction).exercises === "ui")
    );
    this.rounds = new Rounds(builds, { rules: this.#rules, hasPages }, options.meter);
  }
  async firstRound() {
    const deadline = this.#startedAt + firstRoundShare * this.#options.budgetMs;
    const options = { deadline, oneAtATime: false, patience: /* @__PURE__ */ new Set(), pictures: /* @__PURE__ */ new Set() };
    this.rounds.begin();
    const sat = await this.#sitAll(this.#sittings(this.#observed), options);
    const noteLinks = (routes, why) => {
      if (routes.length) this.#leftOut.push({ what: `the pages at ${listOf([...new Set(routes)])}`, why });
    };
    noteLinks(
      sat.flatMap(({ links }) => [...links.beyondLimit]),
      "There are more linked pages than are opened."
    );
    if (this.#builds.shareDatabase) {
      const why = 'Both builds have the same "database", and nothing resets it. Put it under ${scratch} or in a service, or set "app.reset".';
      this.#leftOut.push({ what: "every step that writes", why, isRisk: true });
      return;
    }
    const [first] = this.rounds.all;
    const observed = this.#observed.flatMap((input) => {
      const runs = first && pairedRuns(first).find(({ base }) => base.key === input.key);
      return runs && !hasDiverged(runs) ? [{ input, run: runs.base }] : [];
    });
    if (observed.length > 0 && observed.every(({ run }) => !run.tables))
      this.#leftOut.push({
        what: "what is written to the database",
        why: 'There is no "database" in the config that could be read.'
      });
    const varied2 = touchedFirst(variations(observed, this.#rules), this.#options.base.changed);
    this.#probing = [
      ...intrusions(
        observed,
        sat.flatMap(({ people }) => people)
      ),
      ...varied2
    ];
    await this.#sitAll([this.#probing], options);
  }
  /** Says whether there was anything to repeat. */
  async nextRound() {
    const { confirmed, suspected } = sightingsOf({ rounds: this.rounds.all });
    const known = new Set(confirmed.map(causeKey));
    const due = suspected.filter((one) => (one.breaks || this.rounds.all.length === 1) && !known.has(causeKey(one)));
    if (due.length === 0) return false;
    const deadline = this.#startedAt + this.#options.budgetMs;
    if (this.rounds.all.length === mostRounds || performance.now() > deadline) {
      const why = "What seemed broken could not be borne out or cleared on a fresh start.";
      if (due.some(({ breaks }) => breaks)) this.#leftOut.push({ what: "what differed", why, isRisk: true });
      return false;
    }
    const entries = entriesOf(due).sort((a, b) => Number(b[0]?.breaks) - Number(a[0]?.breaks));
    this.#run.onProgress({
      type: "stage",
      text: `Looking again at ${count(entries.length, "difference")}, on a fresh start`
    });
    const keys = new Set(due.map(inputKeyOf));
    const isProbed = (one) => this.#probing.some(({ key }) => key === inputKeyOf(one));
    const needsAll = due.some((one) => one.scene.runs.head.kind === "impostors" && !isProbed(one));
    const observing = this.#sittings(this.#observed).flatMap((inputs) => {
      const last = inputs.findLastIndex(({ key }) => keys.has(key));
      return last < 0 ? [] : [needsAll ? inputs : inputs.slice(0, last + 1)];
    });
    const probing = this.#probing.filter(({ key }) => keys.has(key));
    const signIns = probing.some(({ purpose }) => purpose === "intrude") ? this.#probing.filter(({ purpose }) => purpose === "prepare") : [];
    const oneAtATime = due.some(({ kind }) => kind === "speed");
    this.rounds.begin();
    await this.#sitAll([...observing, [...signIns, ...probing]], { ...attentionFor(entries), deadline, oneAtATime });
    return true;
  }
  /** An input that only one build can finish leaves them with different data, so it gets a start of its own. */
  #sittings(inputs) {
    const diverged = this.rounds.all.flatMap(pairedRuns).filter((runs) => runs.head.kind === "scenario" && hasDiverged(runs));
    const standsApart = ({ key, isNew }) => isNew === true || diverged.some(({ head }) => head.key === key);
    if (this.#run.config.isolation === "scenario")
      return touchedFirst(inputs, this.#options.base.changed).map((input) => [input]);
    return [...inputs.filter(standsApart).map((input) => [input]), inputs.filter((input) => !standsApart(input))];
  }
  async #sitAll(sittings, options) {
    const all = [];
    const late = [];
    const isLate = () => performance.now() > options.deadline;
    for (const inputs of sittings) {
      for (let due = inputs; due.length > 0; ) {
        const sat = isLate() ? void 0 : await this.rounds.sit(due, options);
        const unreached = sat?.unreached ?? due;
        const isStuck = !sat || sat.isCutShort || unreached.length === due.length;
        if (sat) all.push(sat);
        if (isStuck) late.push(...unreached);
        due = isStuck ? [] : unreached;
      }
    }
    if (late.length > 0 || all.some(({ isCutShort }) => isCutShort)) {
      const why = `The time was up. "compare.budget" is ${formatDuration(this.#options.budgetMs)}.`;
      const titles = late.filter(({ purpose }) => purpose !== "prepare").map(({ title }) => title);
      this.#leftOut.push({
        what: listOf(titles, 20) || "some linked pages and requests as other people",
        why,
        isRisk: true
      });
    }
    return all;
  }
};
function attentionFor(entries) {
  const nameOf = ({ scene }, moment) => [scene.moments.base, scene.moments.head].map(({ key }) => momentName(scene.runs.head.key, moment ?? key));
  const patience = /* @__PURE__ */ new Set();
  for (const sightings of Map.groupBy(
    entries.flat().filter(({ awaits }) => awaits),
    causeKey
  ).values()) {
    const names = sightings.map(
      (one) => nameOf(one, one.awaits === one.scene.moments.head.key ? void 0 : one.awaits)
    );
    const chosen = names.find(([name = ""]) => patience.has(name)) ?? names[0] ?? [];
    for (const name of chosen) patience.add(name);
  }
  const pictured = entries.flatMap((entry) => entry.find(({ views }) => views) ?? []).slice(0, mostPictured);
  return { patience, pictures: new Set(pictured.flatMap((one) => nameOf(one))) };
}

// src/flows/verify/base/comparison.ts
async function compareWithBase(open, { base, only = [], shard, approvalOfBreaks, meter }, record, attempts) {
  const ran = (made) => made.some((attempt) => judgeSteps(attempt).verdict !== "blocked");
  const jobs = [...attempts].filter(([, made]) => ran(made)).map(([job]) => job);
  if (record.base?.unavailable || jobs.length === 0 && attempts.size > 0) return void 0;
  const { comparison, unavailable, checkOfBreak } = await compare(open, {
    meter,
    base,
    jobs,
    withJourneys: only.length === 0 && (shard?.index ?? 1) === 1,
    budgetMs: (open.run.config.compare || defaultComparison).budget
  });
  if (judgeChanges([comparison], record.settings.ignore).some(({ breaking }) => breaking))
    comparison.approval = await approvalOfBreaks?.();
  record.base &&= { ...record.base, unavailable };
  record.comparisons = [comparison];
  return checkOfBreak;
}
export {
  compareWithBase
};
