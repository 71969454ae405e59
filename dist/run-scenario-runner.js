import {
  StepSequence,
  Variables,
  expanded
} from "./run-step-sequence.js";
import {
  awaitQuiet,
  blankRecord,
  cookiesSetFor,
  learnFromBrowser,
  maxPageHeight,
  noteHungPages,
  noteVisit,
  tooLate,
  typeOf
} from "./run-step-runner.js";
import {
  describeExit
} from "./steps-sql.js";
import {
  findingId,
  pageDefects
} from "./judge-audits-vitals.js";
import {
  allSteps
} from "./core-record.js";
import {
  overflowDefects,
  tapTargetDefects
} from "./evidence-limits.js";
import {
  AttemptFiles,
  pageName
} from "./evidence-layout.js";
import {
  judgeClaim
} from "./judge-claim.js";
import {
  formatQuantity
} from "./core-quantity.js";
import {
  isListening,
  isTaken
} from "./app-ports.js";
import {
  memoryCookies
} from "./probes-cookies.js";
import {
  isLoopback
} from "./core-loopback.js";
import {
  cancellation
} from "./run-cancellation.js";
import {
  hasVpn,
  parseProxy
} from "./config-regions.js";
import {
  didYouMean
} from "./core-budgets.js";
import {
  isStream,
  pathOf,
  vitalNames
} from "./core-page.js";
import {
  devices
} from "./core-device.js";
import {
  inTime,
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

// src/judge/budgets.ts
function budgetClaims(budgets, calls, navigations) {
  return ["response time", ...vitalNames].flatMap((name) => {
    const limit = budgets[name];
    if (limit === void 0) return [];
    const ofPage = ({ url, vitals, ageMs }) => {
      const unfinished = name === "load time" && ageMs > limit ? ageMs : void 0;
      const value = name === "response time" ? void 0 : vitals[name] ?? unfinished;
      return value === void 0 ? [] : [{ what: pathOf(url), value }];
    };
    const timings = name === "response time" ? calls : navigations.flatMap(ofPage);
    const [slowest] = timings.toSorted((a, b) => b.value - a.value);
    if (!slowest) return [];
    const type = name === "CLS" ? "number" : "ms";
    const text = type === "ms" ? `${limit}ms` : formatQuantity(limit, type);
    const note = timings.length > 1 ? `${slowest.what}, the worst of ${timings.length}` : slowest.what;
    return [
      {
        kind: "comparison",
        subject: name,
        operator: "is at most",
        operand: { text, json: [text] },
        reading: { type, values: [slowest.value], note }
      }
    ];
  });
}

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
    this.#latest.set(session, { stamp, visit: copy && this.#keep({ session, device, copy }) });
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
      onFrame
    });
  }
};

// src/run/blockers.ts
function blockerFrom(error) {
  return { kind: "environment", reason: error.message, log: error.log };
}
async function outsideCause({ environment, run, cuts, name }, failed, logPosition) {
  if (failed || name.attempt > 1) await sleep(150);
  const lines = () => environment.log.lines(logPosition);
  for (const { name: service, log } of failed ? run.config.external : []) {
    const shown = lines().filter((line) => line.includes(log));
    if (shown.length)
      return {
        kind: "external",
        reason: `The external service "${service}" failed: the app logged "${log}".`,
        log: shown.slice(0, 5)
      };
  }
  const { exit } = environment.app;
  if (exit) {
    const reason = `The app ${describeExit(exit)} during the scenario.`;
    const killed = /KILL|TERM|INT|HUP/.test(exit.signal ?? "") || exit.code === 137 || exit.code === 143;
    if (killed || !failed) return { kind: "environment", reason, log: lines().slice(-20) };
    cuts.add(`${reason} Its last lines are in app.log.`);
  }
  if (failed && !environment.ours && environment.url && !await isUp(new URL(environment.url))) {
    return { kind: "environment", reason: `The app at ${environment.url} is no longer up.`, log: [] };
  }
  return null;
}
async function lostService({ environment }, blocked) {
  if (blocked && environment.placeholders.services.size > 0) await sleep(150);
  const lost = environment.lostService;
  return lost ? { kind: "environment", reason: `${lost.ending} during the scenario.`, log: lost.lastLines } : null;
}
async function lostInbox({ environment, inboxFault }) {
  const fault = inboxFault ?? await environment.mail.look();
  return fault ? blockerFrom(fault) : null;
}
function isUp({ hostname, port, protocol }) {
  const number = Number(port || (protocol === "https:" ? 443 : 80));
  return isLoopback(hostname) ? isTaken(number) : isListening(hostname.replace(/^\[|\]$/g, ""), number);
}

// src/run/page-evidence.ts
var slice = { height: 1200, overlap: 150 };
var cropMargin = 24;
var maxCrops = 30;
async function recordPage(attempt, shown, visit) {
  const { evidence, audits } = attempt.gathering;
  const { copy, device: seenOn, session } = visit;
  const name = attempt.files.unique(pageName(attempt.run.redactor.text(copy.url)));
  const record = {
    url: copy.url,
    title: copy.title,
    copy: shown !== session.page,
    device: seenOn,
    views: [],
    crops: {}
  };
  const needsPhone = audits.includes("tap-targets") || audits.includes("overflow") || evidence.viewports.includes("phone");
  const others = evidence.viewports.filter((device) => device !== "phone");
  for (const device of /* @__PURE__ */ new Set([seenOn, ...others, ...needsPhone ? ["phone"] : []])) {
    await shown.emulate(device);
    const page = device === "phone" && seenOn !== "phone" ? await asOnPhone(shown, visit) : shown;
    const extent = await page.reveal(maxPageHeight);
    if (device === "phone" && audits.includes("tap-targets")) record.tapTargets = await page.tapTargets();
    if (device === "phone" && audits.includes("overflow")) record.width = await page.width();
    if (device === seenOn && audits.includes("accessibility")) record.violations = (await page.violations()).violations;
    if (device === seenOn && audits.includes("images")) {
      const settled = (await page.images(1500)).filter(({ pending }) => !pending);
      record.images = settled.map((image) => ({
        ...image,
        loaded: image.loaded || copy.loadedImages.includes(image.url)
      }));
    }
    if (evidence.viewports.includes(device)) {
      const stem = attempt.files.ui(`${name}-${device}`);
      record.views.push(await picture(attempt, page, device, extent, stem, pathOf(copy.url)));
    }
    if (evidence.viewports.length > 0) await cropDefects(attempt, page, record, device, extent, name);
  }
  if (record.tapTargets && seenOn !== "phone")
    record.tapTargets = await withoutDesktopControls(record.tapTargets, visit);
  record.views.sort((a, b) => devices[a.device].width - devices[b.device].width);
  return record;
}
async function asOnPhone(narrowed, { copy, device, session }) {
  const overflow = async (page) => overflowDefects(await page.width(), copy.url).find(({ check }) => check === "width");
  const selector = copy.source === void 0 ? void 0 : (await overflow(narrowed))?.elements[0]?.selector;
  if (selector === void 0) return narrowed;
  const offender = { description: selector, queries: [{ by: "css", value: selector }], includeHidden: true };
  if ((await (await session.exhibit({ rerun: copy }, device)).find(offender)).length > 0) {
    const rerun = await session.exhibit({ rerun: copy }, "phone");
    if (!await overflow(rerun)) return rerun;
  }
  return narrowed === session.page ? narrowed : session.exhibit({ copy }, "phone");
}
async function withoutDesktopControls(targets, { copy, device, session }) {
  const small = tapTargetDefects(targets, copy.url).flatMap(({ elements }) => elements);
  if (!copy.readsWidth || copy.source === void 0 || small.length === 0) return targets;
  const controlsOn = async (screen) => new Set((await (await session.exhibit({ rerun: copy }, screen)).tapTargets()).map(({ selector }) => selector));
  const onPhone = await controlsOn("phone");
  if (small.every(({ selector }) => onPhone.has(selector))) return targets;
  const onDesktop = await controlsOn(device);
  return targets.filter(({ selector }) => onPhone.has(selector) || !onDesktop.has(selector));
}
async function inspectPage(attempt, { session, copy }, record, suspicions) {
  const name = attempt.files.unique(`${pageName(attempt.run.redactor.text(copy.url))}-review`);
  for (const [device, group] of Map.groupBy(suspicions, (suspicion) => suspicion.device)) {
    const page = await session.exhibit({ copy }, device);
    const extent = await page.reveal(maxPageHeight);
    for (const { kind, target, other } of group) {
      const measured = await page.inspect(kind, target, other).catch(() => void 0);
      if (measured) record.inspections = [...record.inspections ?? [], { kind, device, ...measured }];
    }
    await cropDefects(attempt, page, record, device, extent, name);
  }
}
async function picture(attempt, page, device, extent, stem, what) {
  const { width } = extent;
  const height = Math.min(extent.height, maxPageHeight);
  const scale = devices[device].width / width;
  const take = async (path, y, partHeight) => {
    attempt.run.proof.write(path, await page.screenshot({ x: 0, y, width, height: partHeight, scale }));
    return path;
  };
  if (extent.height > height)
    attempt.cuts.add(`The pictures of ${what} stop at ${maxPageHeight} px; the page is longer.`);
  const view = { device, picture: await take(`${stem}.png`, 0, height), slices: [], width, height };
  const [tall, step] = [slice.height / scale, (slice.height - slice.overlap) / scale];
  const slices = height > tall * 1.25 ? Math.ceil((height - tall) / step) + 1 : 0;
  for (let index = 0; index < slices; index++) {
    view.slices.push(
      await take(
        `${stem}-slice-${String(index + 1).padStart(2, "0")}.png`,
        Math.min(index * step, height - tall),
        tall
      )
    );
  }
  return view;
}
async function cropDefects(attempt, page, record, device, extent, name) {
  for (const defect of pageDefects(record).filter((found) => found.device === device && !record.crops[findingId(found)]).slice(0, maxCrops)) {
    const id = findingId(defect);
    const boxes = defect.elements.map(({ box }) => box).filter(({ width, height }) => width > 0 && height > 0);
    const part = boxes.length ? around(boxes, extent) : { x: 0, y: 0, width: extent.width, height: extent.screenHeight };
    const path = attempt.files.ui(`${name}-${id}.png`);
    attempt.run.proof.write(path, await page.screenshot({ ...part, scale: Math.min(1, 1280 / part.width) }));
    record.crops[id] = path;
  }
}
function around(boxes, extent) {
  const top = Math.min(...boxes.map(({ y: y2 }) => y2));
  const near = boxes.filter(({ y: y2 }) => y2 < top + 500);
  const [x, y] = [Math.min(...near.map((box) => box.x)), top].map(
    (edge) => Math.max(0, Math.floor(edge - cropMargin))
  );
  const right = Math.max(...near.map((box) => box.x + box.width));
  const bottom = Math.max(...near.map((box) => box.y + box.height));
  const width = Math.min(right + cropMargin, Math.max(extent.width, right)) - x;
  const height = Math.min(bottom + cropMargin, Math.max(extent.height, bottom)) - y;
  return {
    x,
    y,
    width: Math.ceil(Math.min(Math.max(width, 16), 4e3)),
    height: Math.ceil(Math.min(Math.max(height, 16), 700))
  };
}

// src/run/browser-evidence.ts
var pageLimitMs = 9e4;
var maxEmails = 10;
var causeOf = (error) => messageOf(error).replace(/\.?(\n.*)?$/s, "");
function gather(attempt, work) {
  return unlessAborted(inTime(work, pageLimitMs, tooLate), attempt.run.signal);
}
async function recordBrowsers(attempt) {
  const { sessions, files } = attempt;
  if (sessions.length === 0 || attempt.run.config.mobile) return void 0;
  for (const session of sessions) {
    await noteVisit(attempt, session);
    await session.stopRecording();
    for (const cut of session.traffic.cuts) attempt.cuts.add(cut);
  }
  learnFromBrowser(attempt);
  const { redactor } = attempt.run;
  for (const { cookies } of sessions)
    for (const { name, value } of await cookies.all().catch(() => [])) redactor.learnCookie(name, value);
  const kept = (entry) => ({
    ...entry,
    requestBody: entry.requestBody && redactor.excerpt(withoutPasswords(entry.requestBody), 8192)
  });
  const network = sessions.flatMap(({ traffic }) => traffic.network).map(kept);
  for (const { url } of network.filter(({ open, type }) => open && type === "eventsource")) {
    attempt.cuts.add(`The response to ${pathOf(url)} was still open when the scenario ended.`);
  }
  return {
    pages: [],
    navigations: sessions.flatMap(({ traffic }) => traffic.navigations),
    console: sessions.flatMap(({ traffic }) => traffic.console).map((entry) => ({ ...entry, text: redactor.excerpt(entry.text, 2e3) })),
    network: network.sort((a, b) => a.startedAt.localeCompare(b.startedAt)),
    cookies: (await Promise.all([...attempt.actors.values()].map(cookiesSetFor))).flat(),
    unaudited: [],
    files: { console: files.ui("console.txt"), network: files.ui("network.har") }
  };
}
function withoutPasswords(body) {
  return body.replace(/((?:^|&)[\w%[\].-]{0,40}pass(?:word|wd)[\w%[\].-]{0,40}=)[^&]+/gi, "$1[redacted:PASSWORD]").replace(/("\w{0,40}pass(?:word|wd)\w{0,40}"\s*:\s*")(?:[^"\\]|\\.)+/gi, "$1[redacted:PASSWORD]");
}
async function recordPages(attempt, record) {
  const { visits, gathering } = attempt;
  const skip = (url, why) => {
    attempt.cuts.add(`${pathOf(url)} was not pictured or audited: ${why}.`);
    if (gathering.audits.length > 0)
      record.unaudited.push({ url, why: `${why.charAt(0).toUpperCase()}${why.slice(1)}.` });
  };
  const isLive = (visit) => visits.current(visit.session) === visit;
  const pages = /* @__PURE__ */ new Map();
  for (const visit of visits.list.toSorted((a, b) => Number(isLive(b)) - Number(isLive(a)))) {
    const { session, copy } = visit;
    try {
      if (session.dead || attempt.hung.has(session)) throw new Error(session.dead ?? "the page stopped responding");
      if (!isLive(visit) && copy.tree === void 0) throw new Error("it has too many elements to be copied");
      const page = isLive(visit) && session.page || await gather(attempt, session.exhibit({ copy }, visit.device));
      await session.maskSecrets();
      pages.set(visit, await gather(attempt, recordPage(attempt, page, visit)));
    } catch (error) {
      skip(copy.url, causeOf(error));
    }
  }
  for (const url of visits.beyondLimit) skip(url, `a scenario's evidence holds ${maxVisits} pages`);
  record.pages = visits.list.flatMap((visit) => pages.get(visit) ?? []);
  try {
    for (const [visit, page] of gathering.review && attempt.name.attempt === 1 ? pages : []) {
      await gather(attempt, inspectPage(attempt, visit, page, await gathering.review?.(page) ?? []));
    }
  } catch (error) {
    record.unreviewed = messageOf(error);
  }
}
async function recordEmails(attempt, steps) {
  const widths = attempt.gathering.evidence.viewports.filter((device) => device !== "tablet");
  const takers = allSteps(steps).filter(({ status, exhibits }) => status === "passed" && exhibits[0]?.kind === "mail");
  if (widths.length === 0 || takers.length === 0 || attempt.run.config.mobile) return;
  if (takers.length > maxEmails) attempt.cuts.add(`Only the first ${maxEmails} emails are pictured.`);
  let own;
  try {
    const usable = attempt.sessions.find((session) => !session.dead && !attempt.hung.has(session));
    own = usable ? void 0 : await gather(attempt, attempt.openSession());
    await own?.stopRecording();
    const mails = await Promise.all([...attempt.readMail].slice(0, maxEmails).map((delivery) => delivery.open()));
    for (const [index, { page: email }] of mails.entries()) {
      for (const device of widths) {
        const take = async (session) => {
          const page = await session.exhibit({ email }, device);
          return picture(
            attempt,
            page,
            device,
            await page.reveal(maxPageHeight),
            attempt.files.mail(`email-${index + 1}-${device}`),
            "the email"
          );
        };
        const { picture: path } = await gather(attempt, take(usable ?? own));
        takers[index]?.exhibits.push({ kind: "picture", path, caption: `The email on a ${device}` });
        takers[index]?.evidence.push(path);
      }
    }
  } catch (error) {
    attempt.cuts.add(`The emails could not be pictured: ${causeOf(error)}.`);
  } finally {
    await own?.close();
  }
}
async function recordVideo(attempt, record, endMs) {
  const { film, run, files } = attempt;
  if (!attempt.gathering.evidence.video) return;
  try {
    if (film.frames.length === 0) throw new Error("the browser drew nothing");
    const driver = await gather(attempt, run.drivers.browser());
    const captions = film.captions.filter(({ atMs }) => atMs <= endMs).map(({ atMs, text }) => ({ atMs, text: run.redactor.text(text) }));
    run.proof.write(
      files.ui("session.webm"),
      await gather(attempt, driver.encodeVideo({ frames: film.frames, captions, endMs }))
    );
    record.files.video = files.ui("session.webm");
    if (film.thinned) attempt.cuts.add("The video has fewer frames a second than usual, because it is long.");
  } catch (error) {
    attempt.cuts.add(`There is no video: ${causeOf(error)}.`);
  }
}

// src/run/scenario-runner.ts
function attemptName({ spec, scenario: { id, title } }, attempt) {
  return { spec, id, title, attempt };
}
function unrunAttempt({ spec, scenario }, attempt, blockedBy) {
  const steps = ["setup", "main", "cleanup"].flatMap(
    (phase) => scenario[phase].map((step) => blankRecord(step, phase, spec))
  );
  return { attempt, blockedBy, steps, durationMs: 0, cuts: [] };
}
async function runAttempt(run, environment, job, number) {
  const { scenario } = job;
  const files = new AttemptFiles(job.specFolder, job.fileName, number);
  const attempt = await Attempt.begin(run, environment, attemptName(job, number), files, job.gathering);
  const sequence = new StepSequence(attempt);
  const logPosition = environment.log.position;
  environment.log.mark(`${job.spec} ${scenario.id}, attempt ${number}`);
  try {
    const steps = await sequence.run(scenario.setup, "setup", expanded(scenario.main, run.journeys));
    steps.push(...await sequence.run(scenario.main, "main"));
    const wasStopped = sequence.stopped;
    if (!run.signal.aborted) await letPagesFinish(attempt, job, wasStopped);
    const endMs = attempt.elapsedMs;
    const browser = await recordBrowsers(attempt);
    if (!wasStopped) steps.push(...budgetSteps(attempt, job));
    const failed = () => allSteps(steps).some(({ status }) => status === "failed");
    const readsMail = expanded([...scenario.setup, ...scenario.main], run.journeys).some(
      ({ instruction }) => instruction && typeOf(instruction) === "mail"
    );
    const outside = sequence.blocked ? null : await outsideCause(attempt, failed(), logPosition);
    const lost = await lostService(attempt, sequence.blocked) ?? (readsMail && failed() ? await lostInbox(attempt) : null);
    if (browser && !run.signal.aborted) await recordPages(attempt, browser);
    if (scenario.cleanup.length) await resume(attempt);
    steps.push(...await sequence.run(scenario.cleanup, "cleanup"));
    if (!run.signal.aborted) await recordEmails(attempt, steps);
    if (browser && !run.signal.aborted) await recordVideo(attempt, browser, endMs);
    const cancelled = failed() ? void 0 : cancellation(run.signal);
    const lateFault = failed() ? void 0 : attempt.regions.fault;
    const stuck = await attempt.regions.leave();
    if (stuck) attempt.cuts.add(stuck.message);
    const stopper = sequence.blocked ?? cancelled ?? lateFault ?? (failed() ? void 0 : stuck);
    return {
      attempt: number,
      blockedBy: lost ?? (stopper ? blockerFrom(stopper) : outside),
      steps,
      durationMs: endMs,
      cuts: [...attempt.cuts],
      browser
    };
  } finally {
    await Promise.all([...attempt.sessions.map((session) => session.close()), attempt.regions.leave()]);
  }
}
async function letPagesFinish(attempt, { budgets, gathering }, stopped) {
  await noteHungPages(attempt);
  const hasBudgets = Object.keys(budgets).length > 0;
  if (stopped || attempt.sessions.length === 0 || attempt.hung.size > 0 || !(hasBudgets || gathering.audits.length > 0))
    return;
  const patienceMs = hasBudgets ? Math.max(attempt.run.config["step-timeout"], (budgets["response time"] ?? 0) + 500) : 2e3;
  const quiet = awaitQuiet(attempt, patienceMs, performance.now() + patienceMs);
  await inTime(quiet, patienceMs + 2e3, () => false).catch(() => {
  });
}
async function resume({ sessions, hung }) {
  await Promise.allSettled(sessions.filter((session) => !hung.has(session)).map((session) => session.resume()));
}
function budgetSteps(attempt, { budgets, scenario }) {
  const traffic = attempt.sessions.map((session) => session.traffic);
  const browserCalls = traffic.flatMap(({ network }) => network).filter(
    ({ toApp, type, status, slowNetwork, failure }) => toApp && /document|fetch|xhr/.test(type) && !slowNetwork && (status !== void 0 || !failure)
  ).map((entry) => ({
    what: `${entry.method} ${pathOf(entry.url)}`,
    value: isStream(entry) ? entry.waitMs ?? entry.timeMs : entry.timeMs
  }));
  const navigations = traffic.flatMap((browser) => browser.navigations);
  return budgetClaims(budgets, [...attempt.calls, ...browserCalls], navigations).map((claim) => {
    const { outcome, expected, actual } = judgeClaim(claim);
    const type = traffic.length ? "ui" : "api";
    const record = {
      ...{
        text: `Budget: ${expected}`,
        line: scenario.line,
        phase: "main",
        expectation: false,
        proves: [],
        type,
        claim,
        expected,
        actual
      },
      status: outcome === "held" ? "passed" : "failed",
      ...{ evidence: [attempt.files.transcript(type)], exhibits: [], startMs: attempt.elapsedMs, durationMs: 0 }
    };
    attempt.run.onProgress({
      type: "step-end",
      name: attempt.name,
      text: record.text,
      status: record.status,
      expected,
      actual
    });
    return record;
  });
}

export {
  blockerFrom,
  noEvidence,
  Attempt,
  attemptName,
  unrunAttempt,
  runAttempt
};
