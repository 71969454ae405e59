import {
  bindQuery,
  describeExit,
  originRefusal
} from "./steps-sql.js";
import {
  describeLocator,
  filled
} from "./steps-locator.js";
import {
  clockOffset,
  secretName
} from "./steps-variables.js";
import {
  accessibilityDefects,
  bounded,
  boundedClaim,
  cookieGaps,
  cookiesSet,
  headerGaps,
  inEvidenceFile,
  overflowDefects,
  tapTargetDefects
} from "./evidence-limits.js";
import {
  pageName,
  sha256
} from "./evidence-manifest.js";
import {
  canHoldTooEarly,
  isAbsence,
  judgeClaim
} from "./judge-claim.js";
import {
  consoleOffences,
  isFailedRequest,
  outcomeOf
} from "./judge-audits-console.js";
import {
  fillShell
} from "./steps-shell.js";
import {
  asText,
  fillForm,
  fillJson,
  fillOperand,
  fillPath,
  fillPattern,
  fillText,
  fillValue,
  inClaimTime,
  inPatternTime,
  matchPattern,
  references
} from "./core-pattern-match.js";
import {
  brokeOff,
  send,
  toWire
} from "./probes-http.js";
import {
  endpointOf,
  serverName
} from "./probes-proxy-tunnel.js";
import {
  require_http
} from "./node-http.js";
import {
  cookieHeader,
  cookiesFrom,
  memoryCookies
} from "./probes-cookies.js";
import {
  deviceObstacle
} from "./steps-on-device.js";
import {
  decodeBody
} from "./probes-body.js";
import {
  formOf,
  isExpectation,
  sourceOf,
  subject,
  subjectForm
} from "./steps-forms.js";
import {
  hasVpn,
  parseProxy
} from "./config-regions.js";
import {
  cancellation
} from "./run-cancellation.js";
import {
  didYouMean
} from "./core-budgets.js";
import {
  displayPath,
  isInside
} from "./core-text-file.js";
import {
  pathOf
} from "./core-page.js";
import {
  headerValue
} from "./core-observation.js";
import {
  count,
  listOf,
  oneLine,
  printable,
  severalMatches
} from "./core-wording.js";
import {
  inTime,
  pollInterval,
  sleep,
  unlessAborted
} from "./core-waiting.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  ActionError,
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  __toESM
} from "./chunk-CZ7CSFO4.js";

// src/run/actor.ts
var Actor = class {
  session;
  device = "desktop";
  slowNetwork = false;
  /** From `Use header`. */
  headers = [];
  /** From `Use login`. */
  login;
  /** The app's answers to this actor's HTTP steps, for the cookies that they set. */
  answers = [];
  region;
  /** A browser cannot change its proxy, so each move leaves one behind. */
  formerSessions = [];
  /** What the last of them had stored, for the next. */
  storage;
  #jar = memoryCookies();
  constructor(region) {
    this.region = region;
  }
  get sessions() {
    return [...this.formerSessions, ...this.session ? [this.session] : []];
  }
  get cookies() {
    return this.session?.cookies ?? this.#jar;
  }
  /** Hands the cookies and settings so far to a new browser. */
  async attach(session) {
    await session.cookies.add(await this.#jar.all());
    this.session = session;
    await this.applySettings();
  }
  async moveTo(region) {
    const { session } = this;
    this.region = region;
    if (!session) return;
    this.formerSessions.push(session);
    this.session = void 0;
    this.#jar = memoryCookies();
    await this.#jar.add(await session.cookies.all());
    this.storage = await session.storage?.();
  }
  async applySettings() {
    const { session, login } = this;
    if (!session) return;
    const basic = login === void 0 ? [] : [["Authorization", `Basic ${Buffer.from(login).toString("base64")}`]];
    await session.useDevice(this.device);
    await session.useHeaders([...basic, ...this.headers]);
    if (this.slowNetwork) await session.useSlowNetwork();
  }
};

// src/run/film.ts
var maxFrames = 600;
var Film = class {
  frames = [];
  captions = [];
  #gapMs = 100;
  get thinned() {
    return this.#gapMs > 100;
  }
  /** A frame soon after another replaces it, unless a step began between them, so each step's last state is kept. */
  add(atMs, jpeg) {
    const last = this.frames.at(-1);
    const sameStep = last !== void 0 && last.atMs >= (this.captions.at(-1)?.atMs ?? 0);
    if (last && sameStep && atMs - last.atMs < this.#gapMs) last.jpeg = jpeg;
    else this.frames.push({ atMs, jpeg });
    if (this.frames.length <= maxFrames) return;
    this.frames = this.frames.filter((_, index) => index % 2 === 0);
    this.#gapMs *= 2;
  }
};

// src/run/vpn.ts
var Vpn = class {
  region;
  #run;
  #environment;
  #trees = [];
  #up;
  constructor(region, run, environment) {
    this.region = region;
    this.#run = run;
    this.#environment = environment;
  }
  up() {
    this.#up ??= this.#command("up", this.#run.signal);
    return this.#up;
  }
  /** Runs after a failed or cancelled `up` too, which may have got halfway. Throws if the VPN may still be up. */
  async down() {
    const [up] = await Promise.allSettled([this.#up]);
    try {
      await this.#command("down", new AbortController().signal);
    } catch (error) {
      if (up.status === "fulfilled") throw error;
    } finally {
      await Promise.all(this.#trees.map((tree) => tree.stop()));
    }
  }
  async #command(key, signal) {
    const { config } = this.#run;
    const { app, placeholders } = this.#environment;
    const script = config.regions[this.region]?.[key];
    if (script === void 0) return;
    const timeoutMs = config["command-timeout"];
    const { observation, timedOut, tree } = await app.run(placeholders.command(script), timeoutMs, signal);
    this.#trees.push(tree);
    if (observation.exitCode === 0) return;
    const outcome = timedOut || !tree.exit ? `did not finish in ${formatDuration(timeoutMs)}` : describeExit(tree.exit);
    const state = key === "up" ? "cannot be used" : "may still have its VPN up";
    throw new BlockedError(`The region "${this.region}" ${state}: "${key}" ${outcome}. Run it by hand to see why.`, {
      place: config.locate("regions", this.region, key),
      log: observation.output.split("\n").filter(Boolean).slice(-20)
    });
  }
};

// src/run/regions.ts
var stranded = /* @__PURE__ */ new WeakMap();
var Regions = class {
  #run;
  #environment;
  #entered = /* @__PURE__ */ new Map();
  #vpn;
  #unentered;
  constructor(run, environment) {
    this.#run = run;
    this.#environment = environment;
  }
  get used() {
    return this.#entered.size > 0;
  }
  /** Why what the attempt saw may be the doing of a proxy, and not of the app. */
  get fault() {
    const region = [...this.#entered.values()].find(({ exit }) => exit?.fault);
    return region && this.#unusable(region.name, region.exit?.fault ?? "");
  }
  async enter(name, place) {
    try {
      const region = this.#entered.get(name) ?? await this.#open(name, place);
      this.#entered.set(name, region);
      await region.exit?.examine();
      if (this.fault) throw this.fault;
      return region;
    } catch (error) {
      this.#unentered ??= error;
      throw error;
    }
  }
  /** Throws unless traffic would come from this region, or from this machine for none. The clean-up is no exception. */
  checkWayFrom(name, place) {
    const problem = this.#unentered ?? stranded.get(this.#run.config);
    if (problem) throw problem;
    if (!this.#vpn || this.#vpn.region === name) return;
    throw new BlockedError(
      `The VPN of the region "${this.#vpn.region}" carries all of this machine's traffic, so nobody can be elsewhere until the scenario ends.`,
      { place }
    );
  }
  /** After a failure: a proxy that died or hung under a request looks like an app that did. */
  async examine() {
    await Promise.all([...this.#entered.values()].map(({ exit }) => exit?.examine()));
  }
  /** Gives the reason if a VPN may still be up. */
  async leave() {
    const [regions, vpn] = [[...this.#entered.values()], this.#vpn];
    this.#entered.clear();
    this.#vpn = void 0;
    await Promise.all(regions.map(({ exit }) => exit?.close()));
    try {
      await vpn?.down();
      return void 0;
    } catch (error) {
      const problem = error instanceof BlockedError ? error : new BlockedError(messageOf(error));
      stranded.set(this.#run.config, problem);
      return problem;
    }
  }
  async #open(name, place) {
    const { regions } = this.#run.config;
    const settings = Object.hasOwn(regions, name) ? regions[name] : void 0;
    if (!settings)
      throw new BlockedError(`There is no region "${name}".${didYouMean(name, Object.keys(regions))}`, { place });
    this.checkWayFrom(name, place);
    if (hasVpn(settings)) {
      this.#vpn = new Vpn(name, this.#run, this.#environment);
      await this.#vpn.up();
    }
    return { name, settings, exit: settings.proxy ? await this.#exit(name, settings.proxy) : void 0 };
  }
  async #exit(name, template) {
    const { config, redactor } = this.#run;
    const proxy = parseProxy(this.#environment.placeholders.address(template));
    if (!proxy) throw this.#unusable(name, '"proxy" is not an http, https or socks5 address');
    redactor.learnUrl(proxy.href);
    const { Exit } = await import("./run-exit.js");
    return new Exit(proxy, this.#environment, config["step-timeout"]);
  }
  #unusable(name, problem) {
    const place = this.#run.config.locate("regions", name, "proxy");
    return new BlockedError(`The region "${name}" cannot be used: its ${problem}.`, { place });
  }
};

// src/run/variables.ts
import { randomInt } from "node:crypto";
var letters = "abcdefghijklmnopqrstuvwxyz";
var digits = "0123456789";
function freshName() {
  const pick = (from) => from.charAt(randomInt(from.length));
  return pick(letters) + pick(digits) + Array.from({ length: 8 }, () => pick(letters + digits)).join("");
}
var untyped = (text) => ({ json: text, typed: false });
var UnsetVariable = class extends ActionError {
};
var Variables = class {
  #saved = /* @__PURE__ */ new Map();
  #placeholders;
  #builtIn;
  constructor(placeholders) {
    this.#placeholders = placeholders;
    this.#builtIn = new Map(
      Object.entries({ url: placeholders.values.url, unique: freshName(), email: `${freshName()}@example.test` })
    );
  }
  lookup = (name) => {
    const given = this.#saved.get(name) ?? this.#placeholders.variable(name);
    if (given) return given;
    const offset = clockOffset(name);
    const text = offset === void 0 ? this.#builtIn.get(name) : new Date(Date.now() + offset).toISOString();
    if (text === void 0)
      throw new UnsetVariable(`\${${name}} has no value, since the step that sets it did not run`);
    return untyped(text);
  };
  set(name, value) {
    this.#saved.set(name, value);
  }
  /** Gives a journey its parameters, and takes them back afterwards. Whatever else it saves stays. */
  async with(parameters, work) {
    const before = parameters.map(([name]) => [name, this.#saved.get(name)]);
    for (const [name, value] of parameters) this.#saved.set(name, value);
    try {
      return await work();
    } finally {
      for (const [name, value] of before) {
        if (value) this.#saved.set(name, value);
        else this.#saved.delete(name);
      }
    }
  }
};

// src/run/visits.ts
var maxVisits = 40;
var maxStatesOfOnePage = 3;
var Visits = class {
  list = [];
  /** Addresses that came after the limit. */
  beyondLimit = /* @__PURE__ */ new Set();
  #latest = /* @__PURE__ */ new Map();
  /** The visit that the session's page still shows, as of the last `note`. */
  current(session) {
    return this.#latest.get(session)?.visit;
  }
  async note(session) {
    const { page, device } = session;
    const stamp = page && !page.isEmail ? await page.stamp() : "";
    if (stamp === this.#latest.get(session)?.stamp) return;
    const copy = stamp.includes(" http") ? await page?.copy() : void 0;
    this.#latest.set(session, {
      stamp,
      visit: copy && this.#keep({ session, device, copy, assets: page?.assetsDigest?.() })
    });
  }
  #keep(visit) {
    const address = ({ url }) => url.replace(/#(?!\/).*/, "");
    const states = this.list.filter(
      ({ session, copy }) => session === visit.session && address(copy) === address(visit.copy)
    );
    const covered = states.find(({ copy }) => copy.controls.every((control) => visit.copy.controls.includes(control)));
    const replaced = covered ?? (states.length >= maxStatesOfOnePage ? states.at(-1) : void 0);
    if (replaced) return Object.assign(replaced, visit);
    if (this.list.length < maxVisits) return this.list[this.list.push(visit) - 1];
    this.beyondLimit.add(visit.copy.url);
    return void 0;
  }
};

// src/run/attempt.ts
var wantsPages = ({ evidence, audits }) => evidence.viewports.length + audits.length > 0;
var noEvidence = { audits: [], evidence: { video: false, viewports: [] }, stepPictures: false };
var Attempt = class _Attempt {
  run;
  environment;
  name;
  files;
  gathering;
  variables;
  actors = /* @__PURE__ */ new Map([["", new Actor()]]);
  regions;
  last = {};
  film = new Film();
  visits = new Visits();
  cuts = /* @__PURE__ */ new Set();
  /** The HTTP steps, for budgets. */
  calls = [];
  readMail = /* @__PURE__ */ new Set();
  /** Mail from before this point is another attempt's. */
  firstMail;
  /** The inbox could not be read when the attempt began, so its mail cannot be told from older mail. */
  inboxFault;
  /** Browsers whose page no longer answers. */
  hung = /* @__PURE__ */ new Set();
  /** The last picture of a step, for the next step to share if nothing has changed. */
  picture;
  /** When the last action ended, as `performance.now()`. */
  actedAt = 0;
  stepsBegun = 0;
  /** Where new actors are: the region that the first step named, if it did. */
  home;
  actor = this.actors.get("") ?? new Actor();
  #startedAt = performance.now();
  constructor(run, environment, name, files, gathering) {
    this.run = run;
    this.environment = environment;
    this.name = name;
    this.files = files;
    this.gathering = gathering;
    this.variables = new Variables(environment.placeholders);
    this.regions = new Regions(run, environment);
    this.firstMail = environment.mail.deliveries.length;
    this.inboxFault = environment.mail.fault;
  }
  static async begin(run, environment, name, files, gathering) {
    await environment.mail.look();
    return new _Attempt(run, environment, name, files, gathering);
  }
  /** The mail that has come since the attempt began. */
  async mail(afterCommand) {
    if (this.inboxFault) throw this.inboxFault;
    return (await this.environment.mail.read(afterCommand)).slice(this.firstMail);
  }
  get elapsedMs() {
    return Math.round(performance.now() - this.#startedAt);
  }
  get sessions() {
    return [...this.actors.values()].flatMap(({ sessions }) => sessions);
  }
  get page() {
    const page = this.actor.session?.page;
    if (!page) throw new ActionError("No page is open in this browser. Put an Open first");
    return page;
  }
  actAs(name) {
    this.actor = this.actors.get(name) ?? new Actor(this.home);
    this.actors.set(name, this.actor);
  }
  /** The current actor's browser, opened if need be. */
  async session() {
    const { actor } = this;
    if (actor.session) return actor.session;
    const onFrame = (jpeg) => this.actor === actor && this.film.add(this.elapsedMs, jpeg);
    const session = await this.openSession(this.gathering.evidence.video ? onFrame : void 0);
    await actor.attach(session);
    return session;
  }
  async openSession(onFrame) {
    const { environment, run } = this;
    const { region, storage } = this.actor;
    const driver = await run.drivers.browser();
    if (region && !driver.capabilities.has("use-region"))
      throw new BlockedError(`This kind of app cannot be put in the region "${region.name}".`);
    const { locale, timezone, location } = region?.settings ?? {};
    return driver.openSession({
      region: region && { locale, timezone, location, proxy: await region.exit?.relay() },
      storage,
      device: this.actor.device,
      isApp: (url) => environment.isApp(url),
      isAllowed: (url) => environment.isAllowed(url),
      headersFor: environment.headersFor(environment.url).length ? environment.headersFor : void 0,
      secrets: () => run.redactor.shown,
      fill: (template) => environment.placeholders.text(template),
      keepsAssets: wantsPages(this.gathering),
      onFrame
    });
  }
};

// src/run/pictures.ts
var limitMs = 5e3;
function tooLate() {
  throw new Error("the page did not answer in time");
}
async function noteVisit(attempt, session = attempt.actor.session) {
  if (attempt.run.config.mobile) return;
  if (!session || attempt.hung.has(session) || !wantsPages(attempt.gathering)) return;
  await inTime(attempt.visits.note(session), limitMs, tooLate).catch((error) => {
    attempt.cuts.add(
      `${pathOf(session.page?.url ?? "")} could not be copied for its pictures: ${messageOf(error).replace(/\.$/, "")}.`
    );
  });
}
async function takePicture(context, name) {
  const { attempt, step } = context;
  const { session } = attempt.actor;
  const { redactor, proof } = attempt.run;
  if (name === void 0 && (!session?.page || attempt.hung.has(session) || !attempt.gathering.stepPictures)) return;
  const { page } = attempt;
  const take = async () => {
    const state = `${await page.stamp()} ${attempt.actedAt}`;
    if (name === void 0 && attempt.picture?.state === state) return attempt.picture.observation;
    await session?.maskSecrets();
    const url = redactor.text(page.url);
    const path3 = attempt.files.ui(
      `${attempt.files.unique(redactor.text(name ?? `line-${step.line}-${page.isEmail ? "email" : pageName(url)}`))}.png`
    );
    proof.write(path3, await page.screenshot());
    const observation = { kind: "picture", path: path3, caption: name ?? (page.isEmail ? "The email" : pathOf(url)) };
    attempt.picture = { state, observation };
    return observation;
  };
  try {
    context.show(await inTime(take(), limitMs, tooLate));
  } catch (error) {
    if (name !== void 0)
      throw new BlockedError(`The screenshot could not be taken: ${messageOf(error).replace(/\.$/, "")}.`, {
        place: context.place
      });
    attempt.cuts.add(`There is no picture for line ${step.line}: ${messageOf(error).replace(/\.$/, "")}.`);
  }
}

// src/run/rehearsal.ts
async function noteTarget(context, target, use) {
  const { attempt, lookup, claim: claim2, rehearsed } = context;
  if (!rehearsed) return;
  const seen = await attempt.page.plainly?.(describeLocator(target, use, lookup), filled(target, lookup)).catch(() => {
  });
  if (!seen) return;
  rehearsed.locator = seen.locator;
  if (claim2?.kind !== "comparison") return;
  const [text, wanted] = [oneLine(seen.text), oneLine(claim2.operand?.text ?? "")];
  rehearsed.plainText = claim2.operator === "is" ? text === wanted : text.includes(wanted);
  rehearsed.plainValue = seen.isField;
}
async function noteSubject(context) {
  const { instruction } = context.step;
  if (instruction.kind === "state") await noteTarget(context, instruction.target, "see");
  if ((instruction.kind === "expect" || instruction.kind === "save") && "target" in instruction.subject)
    await noteTarget(context, instruction.subject.target, "read");
}

// src/probes/proxy/agent.ts
var import_node_http = __toESM(require_http(), 1);
import https from "node:https";
import tls from "node:tls";
function agentThrough(dial, url, keepAlive = false) {
  const secure = url.protocol === "https:";
  const target = endpointOf(url);
  const agent = new (secure ? https : import_node_http.default).Agent({ keepAlive });
  agent.createConnection = (_, done) => {
    dial(target).then(
      (socket) => done?.(
        null,
        secure ? tls.connect({ socket, host: target.host, servername: serverName(target.host) }) : socket.resume()
      ),
      (error) => done?.(error, void 0)
    );
    return void 0;
  };
  return agent;
}

// src/run/requests.ts
var maxRedirects = 10;
function resolveAddress(context, path3) {
  const { environment } = context.attempt;
  const written = fillPath(path3.template, context.lookup);
  const isAbsolute = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(written.trim());
  const hasFolder = written.startsWith(`${URL.parse(environment.url)?.pathname}/`);
  const url = isAbsolute || hasFolder ? URL.parse(written, environment.url || void 0) : URL.parse(`${environment.url}/${written.replace(/^\//, "")}`);
  if (!url && !environment.url)
    throw new BlockedError('There is no app. Set "app.start" or "app.url" in the config, or pass --url.', {
      place: context.place
    });
  if (!url) throw new ActionError(`"${written}" is not an address`);
  context.attempt.run.redactor.learnUrl(url.href);
  if (environment.isAllowed(url.href)) return url.href;
  const problem = otherOrigin(url.href);
  throw path3.template.startsWith("${") ? new ActionError(problem) : new BlockedError(`${problem}.`, { place: context.place });
}
function otherOrigin(address) {
  const { origin, protocol } = new URL(address);
  return `${origin === "null" ? protocol : origin} is not the app's origin, so it was refused. Use a path, or add it to "origins" in the config`;
}
function parseHeader(line) {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:([^\r\n\0]*)$/.exec(line) ?? [];
  if (name === void 0 || value === void 0)
    throw new ActionError(`"${line}" is not a header: write "Name: value" on one line`);
  return [name, value.trim()];
}
function mergeHeaders(headers, added) {
  return [...headers.filter(([name]) => headerValue(added, name) === void 0), ...added];
}
function buildBody(context, clauses, contentType = "") {
  const { lookup } = context;
  const of = (kind) => clauses.filter((clause) => clause.kind === kind).map(({ value }) => value);
  const [json] = of("json");
  const [raw] = of("body");
  if (json) return { body: { kind: "text", text: fillJson(json.template, lookup) }, type: "application/json" };
  if (raw) {
    const fill = /json/i.test(contentType) ? fillJson : /urlencoded/i.test(contentType) ? fillForm : void 0;
    return {
      body: { kind: "text", text: fill ? fill(raw.template, lookup) : context.text(raw) },
      type: "text/plain; charset=utf-8"
    };
  }
  const form = of("form").map(({ template }) => fillForm(template, lookup)).join("&");
  const uploads = clauses.flatMap(
    (clause) => clause.kind === "file" ? [{ field: context.text(clause.field), source: context.fixture(clause.value) }] : []
  );
  if (uploads.length || /^multipart\/form-data$/i.test(contentType))
    return { body: { kind: "multipart", fields: [...new URLSearchParams(form)], uploads } };
  return of("form").length ? { body: { kind: "text", text: form }, type: "application/x-www-form-urlencoded" } : {};
}
function buildRequest(context, { method, path: path3, clauses }) {
  const url = resolveAddress(context, path3);
  const headers = clauses.flatMap(({ kind, value }) => kind === "header" ? [parseHeader(context.text(value))] : []);
  const login = clauses.findLast(({ kind }) => kind === "login")?.value;
  const { body, type } = buildBody(context, clauses, headerValue(headers, "content-type"));
  return {
    method,
    url,
    headers: mergeHeaders(type ? [["Content-Type", type]] : [], headers),
    login: login && context.text(login),
    body
  };
}
async function asActor({ attempt }, request) {
  const { actor, environment, run } = attempt;
  const toApp = environment.isApp(request.url);
  const cookies = cookieHeader(await actor.cookies.all(), new URL(request.url));
  const ownCredentials = request.login !== void 0 || headerValue(request.headers, "authorization") !== void 0;
  const standing = (toApp ? actor.headers : []).filter(([name]) => !(ownCredentials && /^authorization$/i.test(name)));
  const locale = actor.region?.settings.locale;
  const login = request.login ?? (toApp && !ownCredentials ? actor.login : void 0);
  const implied = [];
  if (cookies) implied.push(["Cookie", cookies]);
  if (locale) implied.push(["Accept-Language", locale]);
  const configured = environment.headersFor(request.url).filter(([name]) => login === void 0 || !/^authorization$/i.test(name));
  const headers = [configured, standing, request.headers].reduce(mergeHeaders, implied);
  run.redactor.learnHeaders(headers);
  if (login !== void 0) run.redactor.learnLogin(login);
  return { ...request, headers, login };
}
async function exchange(context, bare, body) {
  const { actor, environment, run } = context.attempt;
  const request = await asActor(context, bare);
  const wire = toWire(request);
  const exit = actor.region?.exit;
  const agent = exit && agentThrough(exit.dial, wire.url);
  const answer = await send(wire, { timeoutMs: context.timeoutMs, signal: run.signal, body, agent });
  const { response } = answer;
  if (response) {
    run.redactor.learnHeaders(response.headers);
    await actor.cookies.add(cookiesFrom(response.headers, new URL(request.url)));
    if (environment.isApp(request.url)) actor.answers.push({ url: request.url, headers: response.headers });
  }
  return { observation: { kind: "http", request, response }, answer };
}
function redirected({ observation: { response } }, request) {
  const location = response && [301, 302, 303, 307, 308].includes(response.status) ? headerValue(response.headers, "location") : void 0;
  const url = location === void 0 ? void 0 : URL.parse(location, request.url);
  if (!url || !response) return void 0;
  const sameOrigin = url.origin === new URL(request.url).origin;
  const next = { ...request, url: url.href, ...!sameOrigin && { headers: [], login: void 0 } };
  return response.status >= 307 || request.method === "HEAD" ? next : { ...next, method: "GET", body: void 0 };
}
async function sendForStep(context, first, followRedirects) {
  const { attempt } = context;
  for (let request = first, hops = 0; ; hops++) {
    const sent = await exchange(context, request);
    const { observation, answer } = sent;
    const what = `${request.method} ${pathOf(request.url)}`;
    context.show(observation);
    if (!answer.response) {
      const problem = `${what} got no answer: ${answer.failure}`;
      throw answer.refused && !attempt.environment.isApp(request.url) ? new BlockedError(`${problem}.`, { place: context.place }) : new ActionError(problem);
    }
    if (answer.response.incomplete?.startsWith(brokeOff))
      throw new ActionError(`${what} answered ${answer.response.status}, but ${answer.response.incomplete}`);
    attempt.calls.push({ what, value: answer.response.timeMs });
    const next = followRedirects ? redirected(sent, request) : void 0;
    if (!next) {
      attempt.last.response = observation;
      if (attempt.last.browsing) attempt.last.browsing.pinned = true;
      noteStatus(context, what, answer.response.status);
      return { ...answer, url: request.url };
    }
    if (hops === maxRedirects) throw new ActionError(`${what} was still redirecting after ${maxRedirects} redirects`);
    if (!attempt.environment.isAllowed(next.url)) throw new ActionError(otherOrigin(next.url));
    request = next;
  }
}
function noteStatus(context, what, status) {
  context.expected = "a status below 400, or a step that reads the status";
  context.actual = `${what} answered ${status}`;
  if (status >= 400)
    context.unread = { subject: "status", problem: `${context.actual}, and no step reads that status` };
}

// src/judge/test-run.ts
var amount = (text, words) => [...text.matchAll(new RegExp(`(\\d+) (?:${words})\\b`, "g"))].reduce((sum, [, digits2]) => sum + Number(digits2), 0);
var named = (text, names) => [...text.matchAll(new RegExp(`\\b(?:${names})[ :=]+(\\d+)`, "gi"))].reduce(
  (sum, [, digits2]) => sum + Number(digits2),
  0
);
var lines = (text, pattern) => text.split("\n").filter((line) => pattern.test(line)).length;
var worded = (text) => ({
  passed: amount(text, "passed|passing|pass|flaky|xpassed"),
  failed: amount(text, "failed|failing|fail|errors?"),
  skipped: amount(text, "skipped|skip|pending|todo|ignored|xfailed|did not run")
});
var fromTotal = (total, failed, skipped) => ({
  passed: total - failed - skipped,
  failed,
  skipped
});
var runners = [
  [
    "node:test",
    /^[ℹ#] tests \d+\n(?:[ℹ#] (?:suites|pass|fail|cancelled|skipped|todo) \d+\n?)+/gm,
    (text) => ({
      passed: named(text, "pass"),
      failed: named(text, "fail|cancelled"),
      skipped: named(text, "skipped|todo")
    })
  ],
  ["Jest", /^Tests: +.*\d+ total$/gm, worded],
  ["Vitest", /^ +Tests {2}(?:.*\(\d+\)|no tests)$/gm, worded],
  [
    "pytest",
    /^=* ?(?:no tests ran|(?:\d+ \w+,? )*\d+ (?:passed|failed|skipped|deselected|xfailed|xpassed|warnings?|errors?)) in [\d.]+s.*$/gm,
    worded
  ],
  ["Mocha", /^ {2}\d+ passing \(.*\)(?:\n {2}\d+ (?:pending|failing))*/gm, worded],
  ["Playwright", /^ {2}\d+ (?:passed \(.*\)|failed|flaky|skipped|did not run)$/gm, worded],
  ["Bun", /^ \d+ pass\n(?: \d+ (?:skip|todo|fail)\n)+/gm, worded],
  ["cargo or Deno", /^(?:test result: \w+\.|(?:ok|FAILED) \|) \d+ passed.*$/gm, worded],
  [
    "unittest",
    /^Ran \d+ tests? in .*\n\n?(?:OK|FAILED|NO TESTS RAN).*$/gm,
    (text) => fromTotal(
      named(text, "Ran"),
      named(text.replace(/expected failures/g, ""), "failures|errors"),
      named(text, "skipped")
    )
  ],
  [
    "RSpec or Minitest",
    /^\d+ (?:examples?|runs|tests?), (?:\d+ assertions, )?\d+ failures?.*$/gm,
    (text) => fromTotal(
      amount(text, "examples?|runs|tests?"),
      amount(text, "failures?|errors"),
      amount(text, "pending|skips|skipped|excluded")
    )
  ],
  [
    "Maven or PHPUnit",
    /^(?:\[\w+\] )?Tests run: \d+, Failures: \d+, Errors: \d+, Skipped: \d+$|^Tests: \d+, Assertions: .*$|^OK \(\d+ tests?, .*$/gm,
    (text) => fromTotal(
      named(text, "Tests run|Tests") + amount(text, "tests?"),
      named(text, "Failures|Errors"),
      named(text, "Skipped|Incomplete")
    )
  ],
  [
    "Gradle",
    /^\d+ tests? completed.*$/gm,
    (text) => fromTotal(amount(text, "tests? completed"), amount(text, "failed"), amount(text, "skipped"))
  ],
  [
    "dotnet",
    /^(?:Passed|Failed|Skipped)! +- Failed: .*$/gm,
    (text) => ({ passed: named(text, "Passed"), failed: named(text, "Failed"), skipped: named(text, "Skipped") })
  ],
  [
    "go test",
    /^(?:ok {2}|FAIL|\? {3})\t\S+.*$/gm,
    (text, output) => {
      const each = (status) => lines(output, new RegExp(`^\\s*--- ${status}: `));
      const passed = /^=== RUN/m.test(output) ? each("PASS") : lines(text, /^ok(?!.*no tests to run)/);
      return { passed, failed: each("FAIL"), skipped: each("SKIP"), ...!/^=== RUN/m.test(output) && { rough: true } };
    }
  ],
  [
    "TAP",
    /^1\.\.\d+(?: #.*)?$/gm,
    (_, output) => {
      const skipped = lines(output, /^(not )?ok\b.*# *(skip|todo)/i);
      const failed = lines(output, /^not ok\b(?!.*# *(skip|todo))/i);
      return fromTotal(lines(output, /^(not )?ok\b/), failed, skipped);
    }
  ],
  [
    "the runner",
    /^(?:Error: )?No (?:tests?|test files|specs|examples) (?:were )?(?:found|executed|to run)\b.*$|^> Task \S*:test\w* (?:NO-SOURCE|SKIPPED)$/gim,
    () => fromTotal(0, 0, 0)
  ]
];
function readTestRun(written, reports) {
  const whole = printable(written).replaceAll("\r", "");
  const idle = idleTestScripts(whole);
  const output = idle ? whole.replace(/^.+$/gm, (line) => idle.includes(line) ? "" : line) : whole;
  const xml = [...reports, output].filter((text) => /<testsuites?\b/.test(text));
  if (xml.length) return { runner: "JUnit XML", ...fromJunit(xml.join("\n")) };
  for (const [runner, pattern, count2] of runners) {
    const summary = output.match(pattern)?.join("\n");
    if (summary) return { runner, ...count2(summary, output) };
  }
  return idle ? { runner: "its script, which only prints,", ...fromTotal(0, 0, 0) } : void 0;
}
function idleTestScripts(output) {
  const scripts = [...output.matchAll(/^> (?:\S+ )?([\w:-]+)(?: \/.*)?\n> (.*)$/gm)];
  const isIdle = (command2) => /^(?:(?:echo|printf)(?: [^|<>`$&]*)?|true|:|exit(?: 0)?|)$/.test(command2.trim());
  const onlyPrint = scripts.some(([, name = ""]) => /^test(:|$)/.test(name)) && scripts.every(([, , script = ""]) => script.split(/&&|;/).every(isIdle));
  return onlyPrint ? scripts.map(([shown]) => shown).join("\n") : void 0;
}
function fromJunit(xml) {
  const cases = xml.replace(/<!\[CDATA\[[\s\S]*?\]\]>|<!--[\s\S]*?-->/g, "").split(/<testcase\b/).slice(1);
  const having = (tag) => cases.filter((text) => tag.test(text.split(/<\/testcase>|<\/?testsuite/)[0] ?? "")).length;
  return fromTotal(cases.length, having(/^(?![\s\S]*<skipped\b)[\s\S]*<(failure|error)\b/), having(/<skipped\b/));
}
var doesNotLoad = new RegExp(
  [
    /command not found|: not found$|is not recognized as|Missing script:|No rule to make target|can't open file|Could not find '/,
    /ERR_MODULE_NOT_FOUND|Cannot find (module|package)|ModuleNotFoundError|ImportError|LoadError|\b(Syntax|Indentation)Error\b(?!.*JSON)/,
    /errors? during collection|Test suite failed to run|Failed to load url|errors? occurred outside of examples/,
    /\[(build|setup) failed\]|Compilation (failed|error)|COMPILATION ERROR|could not compile|error TS\d+|Task '.*' not found/
  ].map(({ source }) => source).join("|")
);
function loadFailure(output) {
  const all = printable(output).split("\n");
  const threw = /^\s*(error: )?'test failed'$/m.test(output) && !output.includes("AssertionError");
  return all.find((line) => doesNotLoad.test(line) || threw && /Error\b/.test(line))?.trim();
}

// src/probes/load.ts
var import_node_http2 = __toESM(require_http(), 1);
import { setMaxListeners } from "node:events";
import https2 from "node:https";
async function generateLoad(request, options) {
  const { users, durationMs, timeoutMs } = options;
  const signal = AbortSignal.any([options.signal]);
  setMaxListeners(0, signal);
  const wire = toWire(request);
  const agent = options.dial ? agentThrough(options.dial, wire.url, true) : new (wire.url.protocol === "https:" ? https2 : import_node_http2.default).Agent({ keepAlive: true });
  const times = [];
  const outcomes = {};
  let requests = 0;
  const started = performance.now();
  const user = async () => {
    do {
      const answer = await send(wire, { timeoutMs, signal, agent, body: "drop" });
      const failure = answer.response ? answer.response.incomplete : answer.failure;
      const outcome = failure ?? `status ${answer.response?.status}`;
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
      requests++;
      if (!failure && answer.response && answer.response.status < 400) times.push(answer.response.timeMs);
      if (!answer.response) await sleep(10, signal);
    } while (performance.now() - started < durationMs);
  };
  try {
    await Promise.all(Array.from({ length: users }, user));
  } finally {
    agent.destroy();
  }
  const sorted = Float64Array.from(times).sort();
  const rank = (share) => sorted[Math.ceil(share * sorted.length) - 1] ?? 0;
  return {
    ...{ kind: "load", request, users, requests, outcomes },
    durationMs: Math.round(performance.now() - started),
    errors: requests - times.length,
    percentiles: times.length ? { p50: rank(0.5), p95: rank(0.95), p99: rank(0.99) } : void 0
  };
}

// src/probes/test-reports.ts
import fs from "node:fs";
import path from "node:path";
var usualPlaces = [
  "*.xml",
  "{,*/,*/*/,*/*/*/}{build/test-results/*,target/surefire-reports,test-results,reports}/*.xml"
];
var maxBytes = 5e7;
function freshXml(folder, command2, since) {
  const named2 = command2.match(/[\w./-]+\.xml\b/g) ?? [];
  const mayTest = /test|spec|check|verify|gradle|mvn|junit|make/i.test(command2);
  const found = fs.globSync(mayTest ? usualPlaces : "*.xml", { cwd: folder, exclude: ["**/node_modules"] });
  return [...new Set([...named2, ...found].map((name) => path.resolve(folder, name)))].flatMap((file) => {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.mtimeMs >= since && stats.size < maxBytes ? [fs.readFileSync(file, "utf8")] : [];
  });
}

// src/run/service-actions.ts
async function load(context, step) {
  const { attempt, timeoutMs } = context;
  const request = await asActor(context, buildRequest(context, step));
  const observation = await generateLoad(request, {
    users: step.users,
    durationMs: step.duration,
    timeoutMs,
    signal: attempt.run.signal,
    dial: attempt.actor.region?.exit?.dial
  });
  attempt.last.load = observation;
  context.show(observation);
  context.actual = `${count(observation.requests, "request")}, ${count(observation.errors, "error")}`;
}
async function downloadPath(context, path3) {
  const { url, content, response } = await sendForStep(
    context,
    { method: "GET", url: resolveAddress(context, path3), headers: [] },
    true
  );
  const disposition = headerValue(response.headers, "content-disposition") ?? "";
  const encoded = /filename\*=[\w-]*'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename=(?:"([^"]*)"|([^;]+))/i.exec(disposition);
  const decode = (text) => new URLSearchParams(`n=${text.replace(/[+&]/g, encodeURIComponent)}`).get("n") ?? text;
  const name = encoded ? decode(encoded) : plain?.[1] ?? plain?.[2] ?? decode(new URL(url).pathname.split("/").at(-1) ?? "");
  keepDownload(
    context,
    { url, name, content, incomplete: response.incomplete },
    headerValue(response.headers, "content-type")
  );
}
function keepDownload(context, { url, name, content, incomplete }, contentType) {
  const observation = {
    kind: "download",
    url,
    name,
    bytes: content.length,
    sha256: sha256(content),
    incomplete,
    ...decodeBody(content, contentType)
  };
  context.attempt.last.download = observation;
  context.show(observation);
  context.actual = `${name}, ${count(content.length, "byte")}`;
}
async function observeQuery({ attempt, timeoutMs }, statement) {
  const database = await attempt.environment.database();
  return { kind: "query", ...statement, ...await database.query(statement, timeoutMs) };
}
async function query(context, sql) {
  const { attempt } = context;
  context.expected = "the query runs";
  const statement = bindQuery(sql.template, context.lookup, (await attempt.environment.database()).dialect);
  const observation = await observeQuery(context, statement);
  attempt.last.query = { statement, observation, fresh: true };
  context.show(observation);
  context.actual = count(observation.rowCount, "row");
}
async function unreadMail(attempt) {
  const deliveries = await attempt.mail(attempt.last.command !== void 0);
  return deliveries.filter((delivery) => !attempt.readMail.has(delivery));
}
function checkMailWouldCome({ environment, last, calls, sessions }, unread, address) {
  environment.mail.checkConnected(last.command !== void 0 && calls.length + sessions.length === 0);
  const diverted = unread.find(({ doubtful }) => doubtful?.includes(address.toLowerCase()));
  if (diverted) {
    throw new BlockedError(
      `A mail is addressed to ${address} but went to ${diverted.recipients[0]}, and Mailpit does not say whether it went to both. The built-in inbox does.`
    );
  }
}
async function waitForEmail(context, address, subject2 = "") {
  const { attempt, timeoutMs } = context;
  context.expected = `an email to ${address}${subject2 && ` with "${subject2}" in its subject`}`;
  const started = performance.now();
  let unread = [];
  for (let elapsed = 0, isLast = false; !isLast; elapsed = performance.now() - started) {
    isLast = elapsed > timeoutMs;
    unread = await unreadMail(attempt);
    for (const delivery of unread.filter(({ recipients }) => recipients.includes(address.toLowerCase()))) {
      const mail = await delivery.open();
      if (!oneLine(mail.observation.subject).includes(oneLine(subject2))) continue;
      attempt.readMail.add(delivery);
      attempt.last.mail = mail;
      context.show(mail.observation);
      context.actual = `"${mail.observation.subject}" from ${mail.observation.from}`;
      return;
    }
    await sleep(Math.min(25, pollInterval(elapsed)), attempt.run.signal);
  }
  checkMailWouldCome(attempt, unread, address);
  const others = await Promise.all(unread.slice(0, 20).map((delivery) => delivery.open()));
  const listed = listOf(others.map(({ observation }) => `"${observation.subject}" to ${observation.to.join(", ")}`));
  throw new ActionError(
    `None came within ${formatDuration(timeoutMs)}. ${listed ? `Unread: ${listed}` : "The inbox has no unread mail"}`
  );
}
async function command(context, shell) {
  const { attempt, timeoutMs } = context;
  const since = Date.now() - 10;
  const { observation: ran, timedOut, tree } = await attempt.environment.app.run(shell, timeoutMs);
  const { output, exitCode } = ran;
  const observation = {
    ...ran,
    tests: readTestRun(output, freshXml(attempt.run.config.root, shell.display, since)),
    loadFailure: exitCode === 0 ? void 0 : loadFailure(output),
    ending: exitCode !== 0 && output.length > 1e3 ? attempt.run.redactor.text(output).slice(-12e3) : void 0
  };
  attempt.last.command = observation;
  context.show(observation);
  context.expected = "exit code 0, or a step that reads the exit code";
  if (timedOut || !tree.exit) throw new ActionError(`It did not finish within ${formatDuration(timeoutMs)}`);
  context.actual = `It ${describeExit(tree.exit)}`;
  if (observation.exitCode !== 0)
    context.unread = { subject: "exit-code", problem: `${context.actual}, and no step reads the exit code` };
  else if (observation.tests) checkTestRun(context, observation.tests);
}
function checkTestRun(context, { runner, passed, failed, skipped }) {
  context.expected = "tests that ran and passed";
  if (failed > 0) throw new ActionError(`It exited with code 0, but ${runner} reports ${count(failed, "failed test")}`);
  if (passed === 0) {
    const reason = `The command ran no test: ${runner} reports ${skipped ? `all ${skipped} as skipped` : "none"}.`;
    throw new BlockedError(reason, { place: context.place });
  }
  context.actual += `; ${runner} reports ${passed} passed and ${skipped} skipped`;
}

// src/run/browser-actions.ts
var awaited = /* @__PURE__ */ new WeakSet();
async function browserAction(context, action) {
  const { attempt } = context;
  const url = action.kind === "open" && !attempt.run.config.mobile ? resolveAddress(context, action.path) : "";
  if (!(await attempt.run.drivers.browser()).capabilities.has(action.kind)) {
    throw new BlockedError("This step cannot be done on this kind of app.", { place: context.place });
  }
  const session = await attempt.session();
  if (action.kind === "accept-dialog") return session.acceptNextDialog();
  if (action.kind === "screenshot") return takePicture(context, context.text(action.name));
  if (action.kind === "wait-response")
    return awaitResponse(context, session, action.method, fillPath(action.path.template, context.lookup));
  if (attempt.gathering.evidence.video) await session.maskSecrets();
  if (!("target" in action) || action.kind === "download") await noteVisit(attempt);
  const before = lastPageLoad(attempt.last.browsing);
  const browsing = {
    session,
    since: session.traffic.network.length,
    earlier: stillAwaitable(attempt, session, action)
  };
  Object.assign(attempt.last, { browsing }, before && { response: before });
  context.expected = "it can be done";
  const tab = session.page;
  const used = await perform(context, session, action, url);
  if (typeof used === "string") context.actual = used;
  const arrived = lastPageLoad(browsing)?.entry;
  if (context.rehearsed && (arrived || session.page !== tab))
    context.rehearsed.leadsTo = session.page === tab ? "page" : "tab";
  checkStillOnApp(session);
  if (arrived?.status !== void 0 && ["open", "reload", "go-back"].includes(action.kind)) {
    noteStatus(context, `GET ${pathOf(arrived.url)}`, arrived.status);
    if (context.unread) context.unread.pageMayExplain = arrived.status < 500;
  }
  if (!context.unread && arrived?.status !== void 0 && arrived.status >= 500)
    noteStatus(context, `${arrived.method} ${pathOf(arrived.url)}`, arrived.status);
  context.actual = [context.actual || "done", ...session.takeDialogs()].join(". ");
}
function stillAwaitable({ last: { browsing } }, session, { kind }) {
  if (browsing?.session !== session) return [];
  const made = session.traffic.network.slice(browsing.since);
  const followsClick = (kind === "fill" || kind === "hover") && !made.some(({ topLevel }) => topLevel);
  return [...browsing.earlier, ...made].filter(({ status, open }) => followsClick || open && status === void 0);
}
async function perform(context, session, action, url) {
  const { timeoutMs, lookup, attempt } = context;
  const act = (target, use, gesture) => session.act(describeLocator(target, use, lookup), gesture, timeoutMs, async () => {
    if (gesture.kind !== "fill") await noteVisit(attempt);
    await noteTarget(context, target, use);
  });
  switch (action.kind) {
    case "open":
      return session.open(url, timeoutMs);
    case "reload":
      return session.reload(timeoutMs);
    case "go-back":
      return session.goBack(timeoutMs);
    case "press":
      return session.press(action.key, timeoutMs);
    case "open-email":
      if (!attempt.last.mail) throw new ActionError('No email has been taken. Put a "Wait for email" first');
      return session.showEmail(attempt.last.mail.page, timeoutMs);
    case "download":
      return keepDownload(context, await session.download(describeLocator(action.target, "see", lookup), timeoutMs));
    case "upload":
      return act(action.target, "upload", {
        kind: "upload",
        value: context.fixture(action.value)
      });
    case "fill":
    case "select":
      return act(action.target, "enter", {
        kind: action.kind,
        value: context.text(action.value)
      });
    case "check":
    case "uncheck":
      return act(action.target, "enter", { kind: action.kind });
    case "click":
    case "double-click":
    case "hover":
    case "long-press":
      return act(action.target, "see", { kind: action.kind });
    default:
      throw new Error(`"${action.kind}" is not an action on a page`);
  }
}
function lastPageLoad(browsing) {
  if (browsing?.pinned) return void 0;
  const entry = browsing?.session.traffic.network.slice(browsing.since).findLast(({ topLevel, status }) => topLevel && status !== void 0);
  return browsing && entry && { session: browsing.session, entry };
}
function checkStillOnApp(session) {
  const refused = session.takeRefusal();
  if (refused) throw new ActionError(`The page led to ${refused}. ${otherOrigin(refused)}`);
  const last = session.traffic.network.findLast(({ topLevel }) => topLevel);
  if (last && last.status === void 0 && isFailedRequest({ ...last, toApp: true })) {
    throw new ActionError(`${last.method} ${last.url} got no answer: ${last.failure}`);
  }
}
function fits(wanted, { url, toApp }) {
  const address = wanted.startsWith("http") ? url : toApp ? pathOf(url) : "";
  const pattern = new RegExp(`^${wanted.split("*").map(RegExp.escape).join(".*")}$`);
  return pattern.test(wanted.includes("?") ? address : address.replace(/[?#].*/, ""));
}
async function awaitResponse(context, session, method, path3) {
  const { attempt, timeoutMs } = context;
  const { since = 0, earlier = [] } = attempt.last.browsing?.session === session ? attempt.last.browsing : {};
  const made = () => [...session.traffic.network.slice(since), ...earlier].filter((entry) => !awaited.has(entry));
  context.expected = `a response to ${method} ${path3}`;
  const started = performance.now();
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    const entry = made().find(
      (candidate) => candidate.status !== void 0 && candidate.method === method && fits(path3, candidate)
    );
    if (entry?.status !== void 0) {
      awaited.add(entry);
      attempt.last.response = { session, entry };
      attempt.last.browsing = { session, since, earlier, pinned: true };
      context.show(await session.traffic.exchange(entry, Math.min(timeoutMs, 1e3)));
      return noteStatus(context, `${method} ${pathOf(entry.url)}`, entry.status);
    }
    await sleep(pollInterval(elapsed), attempt.run.signal);
  }
  const others = made().filter(({ type }) => /fetch|xhr|document/.test(type)).map((entry) => `${entry.method} ${pathOf(entry.url)}`);
  throw new ActionError(
    `None came within ${formatDuration(timeoutMs)}. Since the last action, the page asked for ${listOf(others) || "nothing"}`
  );
}

// src/run/links.ts
var maxLinks = 500;
var atOnce = 4;
var signsOut = /(?<![a-z])(log|sign)[\s_-]?(out|off)(?![a-z])/i;
async function trace(context, { url, text }) {
  const { environment } = context.attempt;
  const address = URL.parse(url);
  const result = { url, hops: [] };
  if (!address) return { ...result, error: "it is not a whole address, so it leads nowhere" };
  if (!address.protocol.startsWith("http")) return { ...result, unfetched: "it is not a web address" };
  if (text !== void 0 && signsOut.test(`${address.pathname}${address.search} ${text}`))
    return { ...result, unfetched: "it signs out" };
  let request = { method: "GET", url: address.href, headers: [["Accept", "text/html,*/*"]] };
  while (request) {
    if (!environment.isAllowed(request.url))
      return { ...result, unfetched: `${new URL(request.url).origin} is another origin` };
    if (result.hops.length > maxRedirects) return { ...result, error: "it never stops redirecting" };
    const sent = await exchange(context, request, "skip");
    if (!sent.answer.response) return { ...result, error: `no answer: ${sent.answer.failure}` };
    result.hops.push({ url: request.url, status: sent.answer.response.status });
    request = redirected(sent, request);
  }
  return result;
}
async function checkLinks(context, links, needsOne) {
  const byAddress = Map.groupBy(links, ({ url }) => url.replace(/#.*/, ""));
  const distinct = [...byAddress].map(([url, same]) => ({
    url,
    text: same[0]?.text === void 0 ? void 0 : same.map(({ text }) => text).join(" ")
  }));
  if (distinct.filter(({ url }) => context.attempt.environment.isAllowed(url)).length > maxLinks) {
    throw new BlockedError(`There are over ${maxLinks} links, which is more than one step checks.`, {
      place: context.place
    });
  }
  const traces = [];
  const queue = distinct.entries();
  const worker = async () => {
    for (const [index, link] of queue) traces[index] = await trace(context, link);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  context.show({ kind: "links", traces });
  const offences = traces.flatMap(({ url, hops, error }) => {
    const status = hops.at(-1)?.status ?? 0;
    return error ? [`${url}: ${error}`] : status >= 400 ? [`${url} ends in status ${status}`] : [];
  });
  const fetched = traces.filter(({ hops }) => hops.length > 0).length;
  const examined = `${count(fetched, "link")} followed, ${traces.length - fetched} listed and not fetched`;
  if (needsOne && fetched === 0 && offences.length === 0) offences.push(`There is no link to follow (${examined})`);
  return { kind: "offences", expected: "every link ends below status 400", offences, examined };
}

// src/run/readings.ts
import { query as select } from "./vendor/json-p3.js";

// src/probes/totp.ts
import { createHmac } from "node:crypto";
var alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
function totp(secret, nowMs) {
  const settings = secret.startsWith("otpauth://") ? URL.parse(secret)?.searchParams : void 0;
  const letters2 = (settings?.get("secret") ?? secret).toUpperCase().replace(/[\s=-]/g, "");
  if (!/^[A-Z2-7]{2,}$/.test(letters2))
    throw new ActionError("The secret is not base32: it may hold only A to Z and 2 to 7");
  const bits = [...letters2].map((letter) => alphabet.indexOf(letter).toString(2).padStart(5, "0")).join("");
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const periodMs = (Number(settings?.get("period")) || 30) * 1e3;
  const digits2 = Number(settings?.get("digits")) || 6;
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(nowMs / periodMs)));
  const hash = createHmac(/^sha(256|512)$/i.exec(settings?.get("algorithm") ?? "")?.[0] ?? "sha1", key).update(counter).digest();
  const number = hash.readUInt32BE((hash.at(-1) ?? 0) & 15) & 2147483647;
  return { code: String(number % 10 ** digits2).padStart(digits2, "0"), validForMs: periodMs - nowMs % periodMs };
}

// src/run/readings.ts
var one = (value, missing) => value === void 0 ? { values: [], note: missing } : { values: [value] };
function needed(value, what) {
  if (value === void 0) throw new ActionError(`There is no ${what} to read`);
  return value;
}
async function read(context, subject2) {
  return { type: subjectForm(subject2).type, ...await find(context, subject2) };
}
async function find(context, subject2) {
  const { attempt } = context;
  const { last } = attempt;
  switch (subject2.kind) {
    case "status":
    case "header":
    case "body":
    case "json":
    case "json-count":
    case "response-time":
      return fromResponse(context, subject2);
    case "row-count":
      return one((await lastRows(context)).rowCount);
    case "column":
      return fromColumn(context, context.text(subject2.name));
    case "url":
      return one(attempt.page.url);
    case "title":
      return one(await attempt.page.title());
    case "cookie": {
      const name = context.text(subject2.name);
      const value = (await attempt.actor.cookies.all()).find((cookie) => cookie.name === name)?.value;
      attempt.run.redactor.learnCookie(name, value ?? "");
      return one(value, "there is no such cookie");
    }
    case "text":
    case "value":
    case "count":
    case "height":
    case "width":
      return fromElement(context, subject2.target, { kind: subject2.kind });
    case "attribute":
    case "style":
      return fromElement(context, subject2.target, { kind: subject2.kind, name: context.text(subject2.name) });
    case "load-time":
    case "TTFB":
    case "FCP":
    case "LCP":
    case "CLS":
    case "INP": {
      const vital = subject2.kind === "load-time" ? "load time" : subject2.kind;
      return one((await attempt.page.timing()).vitals[vital], `the browser has not measured ${vital} for this page`);
    }
    case "lighthouse":
      return fromLighthouse(context, subject2.category.replace(" ", "-"));
    case "email-subject":
      return one(needed(last.mail, "email").observation.subject);
    case "email-sender":
      return one(needed(last.mail, "email").observation.from);
    case "email-text":
      return one(needed(last.mail, "email").observation.text);
    case "exit-code":
      return one(needed(last.command, "command").exitCode ?? void 0, "a signal ended the command");
    case "output": {
      const { output, incomplete } = needed(last.command, "command");
      return { values: [output], incomplete };
    }
    case "download-name":
      return one(needed(last.download, "download").name);
    case "download-text": {
      const { text, binary, incomplete } = needed(last.download, "download");
      return binary ? { values: [], unreadable: "the file is binary" } : { values: [text], incomplete };
    }
    case "p50":
    case "p95":
    case "p99":
    case "throughput":
    case "error-rate": {
      const { percentiles, requests, errors, durationMs } = needed(last.load, "load");
      const note = `${errors} of ${requests} requests failed`;
      if (subject2.kind === "error-rate") return { values: [errors / requests], note };
      if (subject2.kind === "throughput")
        return { values: [Math.round((requests - errors) / durationMs * 1e4) / 10], note };
      return { ...one(percentiles?.[subject2.kind]), note };
    }
    case "totp":
      return fromClock(context, context.text(subject2.secret));
  }
}
async function lastResponse(context, withBody) {
  const { last } = context.attempt;
  const source = needed(lastPageLoad(last.browsing) ?? last.response, "response");
  const observation = "kind" in source ? source : await source.session.traffic.exchange(source.entry, withBody ? context.timeoutMs : void 0);
  if (!("kind" in source)) {
    context.type = "ui";
    context.exhibits.splice(0, Infinity, observation);
    context.attempt.run.redactor.learnHeaders([
      ...observation.request.headers,
      ...observation.response?.headers ?? []
    ]);
  }
  return { url: observation.request.url, response: needed(observation.response, "response") };
}
async function fromResponse(context, subject2) {
  const { response } = await lastResponse(context, subject2.kind !== "status" && subject2.kind !== "header");
  const { status, headers, body, binary, incomplete, timeMs } = response;
  if (subject2.kind === "header")
    return one(headerValue(headers, context.text(subject2.name)), "there is no such header");
  if (subject2.kind === "status") return one(status);
  if (subject2.kind === "response-time") return { values: [timeMs], note: incomplete };
  if (binary) return { values: [], unreadable: `the body is binary (${response.bytes} bytes)` };
  if (!("path" in subject2)) return { values: [body], incomplete };
  if (incomplete) return { values: [], unreadable: "the body is not whole", incomplete };
  let document;
  try {
    const exact = (_, value, { source = "" } = {}) => typeof value === "number" && /^-?\d{16,}$/.test(source) && !Number.isSafeInteger(value) ? source : value;
    document = JSON.parse(body, /\d{16}/.test(body) ? exact : void 0);
  } catch {
    return { values: [], unreadable: `the body is not JSON: "${body}"` };
  }
  const path3 = fillJson(subject2.path.template, context.lookup);
  const selected = () => select(path3, document).values();
  const values = /\?|\.\./.test(path3) ? inPatternTime(path3, selected, body.length / 1e3) : selected();
  if (subject2.kind === "json") return { values, note: values.length ? void 0 : "nothing is at that path" };
  const [only] = values;
  const isSingular = values.length === 1 && !/[*?:,]|\.\./.test(path3);
  return one(isSingular && (only === null || Array.isArray(only)) ? only?.length ?? 0 : values.length);
}
async function lastRows(context) {
  const query2 = needed(context.attempt.last.query, "query");
  if (!query2.fresh) {
    const observation = await observeQuery(context, query2.statement);
    if (JSON.stringify(observation) !== JSON.stringify(query2.observation)) context.show(observation);
    query2.observation = observation;
  }
  query2.fresh = false;
  return query2.observation;
}
async function fromColumn(context, name) {
  const { columns, rows, rowCount } = await lastRows(context);
  const index = columns.includes(name) ? columns.indexOf(name) : columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
  if (index < 0) return { values: [], note: `there is no such column, only ${listOf(columns, 10)}` };
  if (rowCount > 0 && rows.length === 0)
    throw new BlockedError("The first row is over 64 MiB. Select fewer columns, or the length of the large one.");
  return one(rows[0]?.[index], "the query gave no row");
}
async function fromElement(context, target, property) {
  const locator = describeLocator(target, "read", context.lookup);
  const found = await context.attempt.page.find(locator, property);
  const names = found.map(({ description }) => description);
  const [only] = found;
  if (property.kind === "count") return { values: [found.length], note: listOf(names, 3) || void 0 };
  if (!only)
    return { values: [], note: `nothing ${locator.includeHidden ? "" : "visible "}matches ${locator.description}` };
  if (found.length > 1) return { values: [], unreadable: severalMatches(locator.description, names) };
  if (only.coveredBy && !locator.includeHidden)
    return { values: [], unreadable: `${only.description} is covered by ${only.coveredBy}` };
  return only.value === void 0 ? { values: [], note: `${only.description} has no such ${property.kind}` } : {
    values: [only.value],
    note: only.description,
    displayed: only.displayed === only.value ? void 0 : only.displayed
  };
}
async function fromLighthouse(context, category) {
  const { attempt } = context;
  const { url } = attempt.page;
  const session = await attempt.session();
  const scores = await session.lighthouse(category, attempt.run.config.lighthouse.runs);
  const lines2 = scores.map((score, index) => `run ${index + 1}: ${score}`);
  context.show({ kind: "measurements", title: `Lighthouse ${category} of ${url} on a ${session.device}`, lines: lines2 });
  const median = scores.toSorted((a, b) => a - b)[Math.floor((scores.length - 1) / 2)];
  return { ...one(median), note: `the median of ${scores.join(", ")}` };
}
async function fromClock({ attempt }, secret) {
  const { validForMs } = totp(secret, Date.now());
  if (validForMs < 3e3) await sleep(validForMs + 20, attempt.run.signal);
  return one(totp(secret, Date.now()).code);
}

// src/run/checks.ts
var maxPageHeight = 12e3;
var claim = (expected, offences, examined) => ({
  kind: "offences",
  expected,
  offences,
  examined
});
var messages = (defects) => defects.map(({ message }) => message);
async function checkPage(context, check) {
  const { attempt, timeoutMs } = context;
  if (check.kind === "secure-cookies") return checkCookies(attempt.actor);
  const { page, sessions } = attempt;
  const network = sessions.flatMap(({ traffic }) => traffic.network);
  const list = (title, lines2) => lines2.length > 0 && context.show({ kind: "measurements", title, lines: lines2 });
  switch (check.kind) {
    case "tap-targets": {
      const scope = check.target && describeLocator(check.target, "see", context.lookup);
      const targets = (await page.tapTargets(scope)).filter(({ inSentence }) => !inSentence);
      list(
        "Tap targets, width x height on screen",
        targets.map(({ name, width, height }) => `${name}: ${width} x ${height} px`)
      );
      const offences = targets.length ? messages(tapTargetDefects(targets, page.url, check.pixels)) : ["There is no tap target to measure"];
      const smallest = targets.reduce((least, { width, height }) => Math.min(least, width, height), Infinity);
      const expected = `tap targets${scope ? ` in ${scope.description}` : ""} are at least ${check.pixels} px`;
      return claim(expected, offences, `${count(targets.length, "target")}; the shortest side is ${smallest} px`);
    }
    case "accessibility": {
      const { violations, rules } = await page.violations();
      list(
        "Violations",
        violations.map(({ rule, element, detail }) => `${rule}: ${element.name} (${element.selector}): ${detail}`)
      );
      const offences = messages(accessibilityDefects(violations, page.url, attempt.actor.device));
      return claim(
        "no violation of WCAG A or AA",
        offences,
        `axe found none, under ${count(rules, "rule")} that apply`
      );
    }
    case "overflow": {
      const width = await page.width();
      return claim(
        `the page is at most ${width.device} px wide`,
        messages(overflowDefects(width, page.url)),
        `it is ${width.page} px wide`
      );
    }
    case "images": {
      await page.reveal(maxPageHeight);
      const images = await page.images(timeoutMs);
      const offences = images.filter(({ loaded }) => !loaded).map(({ url, pending }) => `${pathOf(url)} ${pending ? "is still loading" : "did not load"}`);
      return claim("every image loads", offences, `${count(images.length, "image")} loaded`);
    }
    case "links":
      return checkLinks(context, await page.links(), false);
    case "console": {
      const entries = sessions.flatMap(({ traffic }) => traffic.console).map((entry) => ({ ...entry, text: attempt.run.redactor.text(entry.text) }));
      return claim(
        "no console errors",
        consoleOffences(entries, network),
        `none among ${count(entries.length, "message")}`
      );
    }
    case "requests": {
      await Promise.all(sessions.map(({ traffic }) => traffic.flush()));
      const own = network.filter(({ toApp }) => toApp);
      const failed = own.filter(
        (entry) => isFailedRequest(entry) || entry.open && entry.status === void 0 && entry.timeMs > timeoutMs * 0.9
      );
      const offences = failed.map((entry) => `${entry.method} ${pathOf(entry.url)} got ${outcomeOf(entry)}`);
      return claim(
        "no request to the app gets a 5xx or no answer",
        [...new Set(offences)],
        `none among ${count(own.length, "request")}`
      );
    }
  }
}
async function cookiesSetFor({ answers, sessions }) {
  await Promise.all(sessions.map(({ traffic }) => traffic.flush()));
  const browsed = sessions.flatMap(({ traffic }) => traffic.network).filter(({ toApp }) => toApp).map(({ url, responseHeaders: headers }) => ({ url, headers }));
  return cookiesSet([...answers, ...browsed]);
}
async function checkCookies(actor) {
  const all = await cookiesSetFor(actor);
  const cookies = all.some(({ session }) => session) ? all.filter(({ session }) => session) : all;
  const offences = cookies.length ? messages(cookies.flatMap(cookieGaps)) : ["The app has set no cookie to check"];
  const examined = cookies.map(({ name, attributes }) => `${name} (${attributes.join("; ")})`).join(", ");
  return claim("session cookies are HttpOnly and SameSite, and Secure over https", offences, examined);
}
async function checkHeaders(context) {
  const { url, response } = await lastResponse(context, false);
  const expected = "a CSP, nosniff, protection from framing, and HSTS over https";
  return claim(expected, messages(headerGaps({ url, headers: response.headers })), `${pathOf(url)} has them`);
}
function checkEmailLinks(context) {
  const { links } = needed(context.attempt.last.mail, "email").observation;
  return checkLinks(
    context,
    links.map((url) => ({ url })),
    true
  );
}
async function checkNoEmail(context, address, waited) {
  const unread = await unreadMail(context.attempt);
  const deliveries = unread.filter(({ recipients }) => recipients.includes(address.toLowerCase()));
  const mails = await Promise.all(deliveries.slice(0, 5).map((delivery) => delivery.open()));
  if (mails[0]) context.show(mails[0].observation);
  else checkMailWouldCome(context.attempt, unread, address);
  return claim(
    `no email to ${address}`,
    mails.map(({ observation }) => `"${observation.subject}" came`),
    `none came in ${waited}`
  );
}

// src/run/quiet.ts
async function awaitQuiet(attempt, patienceMs, deadline) {
  const period = attempt.run.config["quiet-period"];
  const limit = Math.max(deadline, performance.now() + period);
  for (; ; ) {
    if (!attempt.inboxFault) await attempt.environment.mail.look();
    const inBrowsers = await Promise.all(attempt.sessions.map((session) => session.idleMs(patienceMs)));
    const now = performance.now();
    const idle = Math.min(now - Math.max(attempt.actedAt, attempt.environment.mail.lastAt), ...inBrowsers);
    if (idle >= period || now >= limit) return idle >= period;
    await sleep(Math.min(period - idle, 100), attempt.run.signal);
  }
}
async function areAtRest({ sessions }, patienceMs) {
  const rests = async (session) => await session.idleMs(patienceMs) >= 30 && session.isAtRest?.();
  return (await Promise.all(sessions.map(rests))).every(Boolean);
}
function unanswered({ last: { browsing } }) {
  const made = browsing?.session.traffic.network.slice(browsing.since) ?? [];
  const [first] = made.filter(({ toApp, type }) => toApp && /fetch|xhr/.test(type));
  const waits = first?.open && first.status === void 0 && !made.some(({ topLevel }) => topLevel);
  return waits ? `${first.method} ${pathOf(first.url)}` : void 0;
}
async function noteHungPages({ sessions, hung, run }) {
  if (run.config.mobile) return;
  for (const session of sessions.filter((candidate) => !hung.has(candidate))) {
    const answered = session.page?.stamp().then(
      () => true,
      () => true
    ) ?? Promise.resolve(true);
    if (!await inTime(answered, 4e3, () => false)) hung.add(session);
  }
}

// src/run/expectations.ts
async function settle(context, watch) {
  const { attempt, timeoutMs, step } = context;
  const started = performance.now();
  const deadline = started + timeoutMs;
  const look = async () => {
    const claim2 = await watch.observe();
    if (attempt.actor.session && context.type === "ui") checkStillOnApp(attempt.actor.session);
    const judgement = inClaimTime(claim2, judgeClaim);
    context.claim = claim2;
    return { claim: claim2, ...judgement };
  };
  const pause = () => sleep(pollInterval(performance.now() - started), attempt.run.signal);
  const throughoutMs = watch.throughoutMs ?? step.throughout ?? 0;
  const quieted = () => awaitQuiet(attempt, timeoutMs, deadline);
  let quiet = watch.costly && !throughoutMs ? await quieted() : void 0;
  let heldSince;
  for (; ; ) {
    const seen = await look();
    if (!watch.live) return seen;
    const now = performance.now();
    if (seen.outcome !== "held") {
      const fromStart = isAbsence(seen.claim) && step.within === void 0;
      const broke = throughoutMs > 0 && (heldSince !== void 0 || fromStart);
      if (broke || now > deadline || watch.final?.(seen.claim)) return seen;
      quiet = void 0;
      await pause();
      continue;
    }
    heldSince ??= now;
    if (now - heldSince < throughoutMs) await pause();
    else if (quiet === void 0 && canHoldTooEarly(seen.claim)) quiet = await quieted();
    else return quiet === void 0 ? seen : afterQuiet(attempt, seen, quiet);
  }
}
function afterQuiet(attempt, seen, wentQuiet) {
  const request = unanswered(attempt);
  if (request)
    return {
      ...seen,
      outcome: "undecided",
      actual: `the app had not yet answered ${request}. Give the step longer with "within"`
    };
  const loading = attempt.sessions.some(
    ({ traffic }) => traffic.network.some(({ open, topLevel }) => open && topLevel)
  );
  return wentQuiet && !loading ? seen : { ...seen, actual: `${seen.actual} (the page never went quiet)` };
}
function watchSubject(context, subject2, comparison) {
  const { source, type } = subjectForm(subject2);
  const { operator, value } = comparison;
  const operandOf = (text) => {
    if (operator !== "matches") return fillOperand(text, context.lookup);
    const pattern = fillPattern(text.template, context.lookup);
    return { text: pattern, json: [pattern] };
  };
  const asked = {
    kind: "comparison",
    subject: subject.print(filled(subject2, context.lookup)),
    operator,
    operand: value && operandOf(value)
  };
  const { browsing } = context.attempt.last;
  const awaitsPage = source === "response" && browsing !== void 0 && !browsing.pinned;
  const inBrowser = source === "page" || source === "cookies" && context.attempt.actor.session !== void 0;
  return {
    observe: async () => {
      const claim2 = { ...asked, reading: await read(context, subject2) };
      const incomplete = subject2.kind === "response-time" && !/at least|over/.test(operator) && claim2.reading.note;
      return incomplete && judgeClaim(claim2).outcome === "held" ? { ...claim2, reading: { ...claim2.reading, incomplete } } : claim2;
    },
    live: subject2.kind !== "lighthouse" && (inBrowser || awaitsPage || source === "query"),
    // A time that has been measured does not get better.
    final: (claim2) => type === "ms" && /at most|under/.test(operator) && claim2.kind === "comparison" && claim2.reading.values.length > 0
  };
}
function watchFor(context, expectation) {
  switch (expectation.kind) {
    case "expect":
      return watchSubject(context, expectation.subject, expectation.comparison);
    case "state": {
      const locator = describeLocator(expectation.target, "see", context.lookup);
      const asked = { kind: "state", subject: locator.description, state: expectation.state };
      return { live: true, observe: async () => ({ ...asked, elements: await context.attempt.page.find(locator) }) };
    }
    case "no-email": {
      const throughoutMs = Math.max(context.step.throughout ?? 0, context.step.within ?? 0) || context.timeoutMs;
      const observe = () => checkNoEmail(context, context.text(expectation.address), formatDuration(throughoutMs));
      return { live: true, final: () => true, throughoutMs, observe };
    }
    case "email-links":
      return { live: false, observe: () => checkEmailLinks(context) };
    case "secure-headers":
      return { live: false, observe: () => checkHeaders(context) };
    default: {
      const { kind } = expectation;
      const final = () => ["console", "requests", "images", "secure-cookies"].includes(kind);
      return { live: kind !== "links", costly: true, final, observe: () => checkPage(context, expectation) };
    }
  }
}
function conclude(context, { outcome, expected, actual }) {
  Object.assign(context, { expected, actual });
  if (outcome === "failed") throw new ActionError(actual);
  if (outcome === "undecided")
    throw new BlockedError(`"${expected}" could not be checked: ${actual}.`, { place: context.place });
}
async function expect(context, expectation) {
  context.expected = context.step.text;
  conclude(context, await settle(context, watchFor(context, expectation)));
}
async function save(context, subject2, variable, pattern) {
  const watch = watchSubject(
    context,
    subject2,
    pattern ? { operator: "matches", value: pattern } : { operator: "exists" }
  );
  conclude(context, await settle(context, watch));
  const { claim: claim2 } = context;
  if (claim2?.kind !== "comparison") return;
  const { values, type } = claim2.reading;
  const whole = values.length === 1 ? values[0] ?? null : values;
  const match = claim2.operand && matchPattern(claim2.operand.text, asText(values[0] ?? ""));
  const json = match ? match[1] ?? match[0] ?? "" : whole;
  context.attempt.variables.set(variable, { json, typed: !match && (type === "json" || typeof json !== "string") });
  context.actual = `${variable} = ${JSON.stringify(json)}`;
}

// src/run/region-steps.ts
async function useRegion(context, name) {
  const { attempt } = context;
  const { actor } = attempt;
  const region = await attempt.regions.enter(name, context.place);
  if (attempt.stepsBegun === 1) attempt.home = region;
  if (actor.region === region) return;
  const { session } = actor;
  await noteVisit(attempt);
  await actor.moveTo(region);
  if (!session?.page) return;
  await session.open("about:blank", context.timeoutMs).catch(() => {
  });
  await noteVisit(attempt, session);
}
var usesNetwork = ({ type }) => type === "ui" || type === "api";
function checkRegion(context) {
  const { attempt, step, place, type } = context;
  const { region, session, formerSessions } = attempt.actor;
  if (usesNetwork(context)) attempt.regions.checkWayFrom(region?.name, place);
  const needsPage = type === "ui" && !["open", "open-email", "accept-dialog"].includes(step.instruction.kind);
  if (needsPage && formerSessions.length > 0 && !session?.page)
    throw new BlockedError("No page is open after a change of region. Put an Open first.", { place });
}
async function exitFault(context, failed) {
  const { regions, run } = context.attempt;
  if (run.signal.aborted) return void 0;
  if (failed) await regions.examine();
  return failed || usesNetwork(context) ? regions.fault : void 0;
}

// src/run/step-context.ts
import fs2 from "node:fs";
import path2 from "node:path";
var StepContext = class {
  attempt;
  step;
  lookup;
  timeoutMs;
  exhibits = [];
  type;
  expected = "";
  actual = "";
  claim;
  /** Set in a rehearsal. */
  rehearsed;
  /** A result that fails the step unless a later one reads this subject. */
  unread;
  constructor(attempt, step) {
    const { config } = attempt.run;
    const isCommand = step.instruction.kind === "run" || step.instruction.kind === "shell";
    this.attempt = attempt;
    this.step = step;
    this.rehearsed = attempt.gathering.rehearsal ? {} : void 0;
    this.lookup = attempt.variables.lookup;
    this.timeoutMs = step.within ?? config[isCommand ? "command-timeout" : "step-timeout"];
  }
  text({ template }) {
    return fillText(template, this.lookup);
  }
  /** Adds evidence. While polling, a later observation of the same kind replaces the earlier. */
  show(observation) {
    const index = this.exhibits.findIndex(({ kind }) => kind === observation.kind && kind !== "http");
    if (index >= 0) this.exhibits[index] = observation;
    else this.exhibits.push(observation);
  }
  /** A file to upload: beside the config, beside the step's own file, or in the fixtures folder. */
  fixture(name) {
    const { root, fixtures } = this.attempt.run.config;
    const folder = path2.resolve(root, fixtures);
    const wanted = this.text(name);
    const trusted = this.step.origin === "repository";
    const found = [root, path2.dirname(path2.resolve(this.step.file)), folder].map((base) => path2.resolve(base, wanted)).filter((file) => fs2.statSync(file, { throwIfNoEntry: false })?.isFile()).find((file) => trusted || fs2.existsSync(folder) && isInside(fs2.realpathSync(folder), fs2.realpathSync(file)));
    if (found) return found;
    const where = trusted ? `beside the config, beside the spec or in ${displayPath(folder)}` : `in ${displayPath(folder)}, the only folder open to this step`;
    throw new BlockedError(`There is no file "${wanted}" ${where}.`, { place: this.place });
  }
  get place() {
    return { file: this.step.file, line: this.step.line };
  }
};

// src/run/unexecuted.ts
function unexecuted({ run, last }, instruction) {
  if (!run.config.mobile) return void 0;
  const source = sourceOf(instruction);
  const touchedSinceSend = source === "cookies" && last.browsing !== void 0 && !last.browsing.pinned;
  const readsTheApps = touchedSinceSend || (source === "cookies" || source === "response") && !last.response;
  const obstacle = readsTheApps ? "its responses and cookies cannot be seen, only those of a Send" : deviceObstacle(instruction);
  if (!obstacle) return void 0;
  const isHarmless = isExpectation(instruction) || instruction.kind === "use-device" && instruction.device === "phone";
  return { reason: `Not executed on a native app: ${obstacle}.`, stops: !isHarmless };
}

// src/run/step-runner.ts
var shownLength = 600;
var groupTypes = {
  Browser: "ui",
  HTTP: "api",
  Database: "db",
  Mail: "mail",
  Command: "static"
};
var sourceTypes = {
  ...{ response: "api", load: "api", cookies: "api", download: "api" },
  ...{ query: "db", page: "ui", email: "mail", command: "static", clock: "static" }
};
function typeOf(instruction) {
  const { kind } = instruction;
  if (kind === "open-email" || kind === "no-email" || kind === "download-path")
    return { "open-email": "ui", "no-email": "mail", "download-path": "api" }[kind];
  const group = formOf(instruction)?.group;
  const source = sourceOf(instruction);
  return (group && groupTypes[group]) ?? (source && sourceTypes[source]);
}
function blankRecord(step, phase, spec) {
  const { text, block, file, line, instruction } = step;
  const shown = block === void 0 || text.startsWith("curl ") || !text ? text : `${text} ${block.replace(/\s+/g, " ").trim()}`;
  const record = {
    ...{ text: shown, ...file !== spec && { file }, ...step.compiled && { compiled: step.compiled }, line, phase },
    ...{ expectation: isExpectation(instruction), proves: instruction ? step.proves : [], status: "skipped" },
    ...{ expected: "", actual: "", evidence: [], exhibits: [], startMs: 0, durationMs: 0 }
  };
  if (instruction?.kind === "manual") return { ...record, status: "manual", actual: "A person must check this." };
  if (instruction) return record;
  return {
    ...record,
    status: "prose",
    actual: step.unplanned ?? `This is prose, not a step. ${step.hint?.message ?? "Write it in the step language."}`
  };
}
async function runStep(attempt, step, phase) {
  const { run, name } = attempt;
  const context = new StepContext(attempt, step);
  const record = { ...blankRecord(step, phase, name.spec), startMs: attempt.elapsedMs };
  const setAside = unexecuted(attempt, step.instruction);
  if (setAside) return { record: { ...record, actual: setAside.reason }, setAside };
  context.type = typeOf(step.instruction);
  attempt.film.captions.push({ atMs: record.startMs, text: run.redactor.text(record.text).slice(0, 200) });
  run.onProgress({ type: "step-start", name, text: record.text });
  attempt.stepsBegun++;
  let error;
  try {
    checkOrigin(attempt, step);
    checkRegion(context);
    if (context.type === "ui") await unlessAborted(run.drivers.browser(), run.signal);
    if (context.type === "ui" && run.config.mobile) await unlessAborted(attempt.session(), run.signal);
    await unlessAborted(watched(context, execute(context, step.instruction)), run.signal);
    await inTime(noteSubject(context), 2e3, () => void 0);
  } catch (thrown) {
    if (context.type === "ui" && !run.signal.aborted) await noteHungPages(attempt);
    error = classify(context, thrown);
  }
  error = await exitFault(context, error instanceof ActionError) ?? error;
  if (!record.expectation && step.instruction.kind !== "save" && context.type !== "db" && context.type !== void 0)
    attempt.actedAt = performance.now();
  learnFromBrowser(attempt);
  const showsPage = context.type === "ui" && !(error instanceof BlockedError) && (error !== void 0 || record.expectation && phase === "main");
  if (showsPage) await takePicture(context);
  if (showsPage) await noteVisit(attempt);
  return { record: complete(record, context, error), error, unread: context.unread };
}
function refusalOf({ vars }, step) {
  const holdsSecret = (name) => references(String(vars[name] ?? "")).some((inner) => secretName(inner.name));
  const refusal = originRefusal(step, (name) => secretName(name) !== void 0 || holdsSecret(name));
  return refusal && `${refusal}.`;
}
function checkOrigin({ run: { config } }, step) {
  const refusal = refusalOf(config, step);
  if (refusal) throw new BlockedError(refusal, { place: { file: step.file, line: step.line } });
}
function watched({ attempt, step, timeoutMs, type }, work) {
  const { instruction } = step;
  const lighthouse = "subject" in instruction && typeof instruction.subject === "object" && "category" in instruction.subject;
  if (attempt.sessions.length === 0 && type !== "ui") return work;
  if (attempt.run.config.mobile) return work;
  const slowChecks = {
    accessibility: 12e4,
    links: 18e5,
    "email-links": 18e5,
    load: 6e5,
    "use-region": attempt.run.config["command-timeout"] + 1e4
  };
  const allowance = lighthouse ? 9e5 : slowChecks[instruction.kind] ?? 1e4;
  return inTime(work, 4 * timeoutMs + (step.throughout ?? 0) + allowance, () => {
    for (const session of attempt.sessions) attempt.hung.add(session);
    throw new ActionError("The page stopped responding");
  });
}
function classify({ attempt, type }, thrown) {
  const cancelled = cancellation(attempt.run.signal);
  if (cancelled) return cancelled;
  const dead = attempt.sessions.map((session) => session.dead).find(Boolean);
  if (dead) return new BlockedError(`${dead}.`, { log: [messageOf(thrown).split("\n")[0] ?? ""] });
  if (type === "ui" && attempt.actor.session && attempt.hung.has(attempt.actor.session))
    return new ActionError("The page stopped responding");
  if (thrown instanceof ActionError || thrown instanceof BlockedError) return thrown;
  const log = (thrown instanceof Error ? thrown.stack ?? "" : "").split("\n").slice(0, type === "ui" ? 1 : 4);
  return new BlockedError(`The step could not be carried out: ${messageOf(thrown).split("\n")[0]}`, { log });
}
var learned = /* @__PURE__ */ new WeakMap();
function learnFromBrowser({ sessions, run }) {
  for (const entry of sessions.flatMap(({ traffic }) => traffic.network)) {
    if (learned.get(entry) === entry.responseHeaders) continue;
    learned.set(entry, entry.responseHeaders);
    run.redactor.learnHeaders([...entry.requestHeaders, ...entry.responseHeaders]);
  }
}
function complete(record, context, error) {
  const { attempt, type, claim: claim2 } = context;
  const { redactor } = attempt.run;
  const exhibits = context.exhibits.map((exhibit) => {
    const { kept, cuts } = bounded(exhibit, inEvidenceFile, (text, length) => redactor.excerpt(text, length));
    const unfinished = exhibit.kind === "http" ? exhibit.response?.incomplete : "incomplete" in exhibit && exhibit.incomplete;
    for (const cut of [...cuts, ...unfinished && !unfinished.includes("not read") ? [unfinished] : []])
      attempt.cuts.add(`Line ${record.line}: ${cut}.`);
    return kept;
  });
  const pictures = exhibits.flatMap((exhibit) => exhibit.kind === "picture" ? [exhibit.path] : []);
  const transcript = type ?? (error ? "static" : void 0);
  return {
    ...record,
    ...{ type, exhibits, claim: claim2 && boundedClaim(claim2, redactor) },
    ...type === "ui" && context.rehearsed && { rehearsed: context.rehearsed },
    status: !error ? "passed" : error instanceof BlockedError ? "skipped" : "failed",
    expected: redactor.excerpt(context.expected || (error ? "it can be done" : ""), shownLength),
    actual: redactor.excerpt(error?.message ?? context.actual, shownLength),
    evidence: transcript ? [attempt.files.transcript(transcript), ...pictures] : [],
    durationMs: attempt.elapsedMs - record.startMs
  };
}
async function execute(context, instruction) {
  const { attempt, lookup } = context;
  const { actor, run } = attempt;
  switch (instruction.kind) {
    case "send":
      return sendForStep(context, buildRequest(context, instruction), instruction.followRedirects === true);
    case "load":
      return load(context, instruction);
    case "download-path":
      return downloadPath(context, instruction.path);
    case "query":
      return query(context, instruction.sql);
    case "wait-email":
      return waitForEmail(
        context,
        context.text(instruction.address),
        instruction.subject && context.text(instruction.subject)
      );
    case "run":
      return command(
        context,
        attempt.environment.placeholders.command(run.config.commands[instruction.name.template] ?? "false")
      );
    case "shell":
      return command(context, fillShell(instruction.command.template, lookup));
    case "act-as":
      return attempt.actAs(context.text(instruction.name));
    case "use-device":
      actor.device = instruction.device;
      return actor.applySettings();
    case "use-slow-network":
      actor.slowNetwork = true;
      return actor.applySettings();
    case "use-header":
      actor.headers = mergeHeaders(actor.headers, [parseHeader(context.text(instruction.value))]);
      run.redactor.learnHeaders(actor.headers);
      return actor.applySettings();
    case "use-login":
      actor.login = context.text(instruction.value);
      run.redactor.learnLogin(actor.login);
      return actor.applySettings();
    case "use-region":
      return useRegion(context, context.text(instruction.value));
    case "set": {
      const value = fillValue(instruction.value.template, lookup);
      context.actual = `${instruction.variable} = ${asText(value.json)}`;
      return attempt.variables.set(instruction.variable, value);
    }
    case "save":
      return save(context, instruction.subject, instruction.variable, instruction.pattern);
    case "follow":
    case "manual":
      throw new Error(`"${instruction.kind}" is not a step to execute`);
    default:
      return isBrowserAction(instruction) ? browserAction(context, instruction) : expect(context, instruction);
  }
}
function isBrowserAction(instruction) {
  return !isExpectation(instruction);
}

export {
  UnsetVariable,
  maxVisits,
  wantsPages,
  noEvidence,
  Attempt,
  tooLate,
  noteVisit,
  maxPageHeight,
  cookiesSetFor,
  awaitQuiet,
  areAtRest,
  noteHungPages,
  typeOf,
  blankRecord,
  runStep,
  refusalOf,
  checkOrigin,
  learnFromBrowser
};
