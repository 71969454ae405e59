import {
  decodeBody
} from "./runtime-http-body.js";
import {
  frameNamed,
  locate,
  soughtBy,
  visibleFrames,
  withinReach
} from "./runtime-browser-targets-locate.js";
import {
  floodNotice
} from "./audits-tap-targets.js";
import {
  isStream,
  routeOf
} from "./core-page.js";
import {
  headerValue
} from "./core-observation.js";
import {
  asRead,
  printable,
  severalMatches
} from "./core-text-wording.js";
import {
  ActionError,
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime,
  pollInterval,
  sleep
} from "./core-system-waiting.js";

// src/runtime/browser/traffic/gate.ts
import { randomUUID } from "node:crypto";
var ownOrigin = "http://proofgate.localhost";
var isOwnPage = (url) => url.startsWith(`${ownOrigin}/`);
var isEmailPage = (url) => isOwnPage(url) && /\/email\/[\da-f-]{36}(#|$)/.test(url);
var noScripts = "script-src 'none'; object-src 'none'; frame-src 'none'";
var Gate = class _Gate {
  allowed = /* @__PURE__ */ new Set();
  /** The scripts of workers. A page is heard asking for one, and only the worker hears the answer. */
  workerScripts = /* @__PURE__ */ new Set();
  /** Pages that are ours, by address or, for a tab that shows copies, by that tab's id. */
  #pages = /* @__PURE__ */ new Map();
  #session;
  constructor(session) {
    this.#session = session;
  }
  static async open(browser) {
    const session = await browser.newBrowserCDPSession();
    const gate = new _Gate(session);
    session.on("Fetch.requestPaused", (paused) => void gate.#answer(paused).catch(() => {
    }));
    session.on("Target.targetCreated", ({ targetInfo }) => void gate.workerScripts.add(targetInfo.url));
    await session.send("Target.setDiscoverTargets", { discover: true, filter: [{ type: "shared_worker" }] });
    await session.send("Fetch.enable", { patterns: [{ resourceType: "Document" }] });
    return gate;
  }
  /** Gives the page an address. */
  publish(html, kind) {
    const url = `${ownOrigin}/${kind}/${randomUUID()}`;
    this.#pages.set(url, { html });
    return url;
  }
  /** Whatever address this tab goes to, it gets this page and the app hears nothing. */
  pin(tabId, html, scripts) {
    this.#pages.set(tabId, { html, scripts });
  }
  withdraw(key) {
    this.#pages.delete(key);
  }
  async #answer({ requestId, frameId, request: { url } }) {
    const { html, scripts } = this.#pages.get(url) ?? this.#pages.get(frameId) ?? {};
    if (html !== void 0 || isOwnPage(url)) {
      return this.#session.send("Fetch.fulfillRequest", {
        requestId,
        responseCode: html === void 0 ? 404 : 200,
        responseHeaders: [
          { name: "Content-Type", value: "text/html; charset=utf-8" },
          { name: "Content-Security-Policy", value: scripts ? "" : noScripts }
        ],
        body: Buffer.from(html ?? "<title>Not found</title>A relative link in an email leads nowhere.").toString(
          "base64"
        )
      });
    }
    const passes = [...this.allowed].some((allows) => allows(url)) || !await this.#isTab(frameId);
    if (passes) return this.#session.send("Fetch.continueRequest", { requestId });
    return this.#session.send("Fetch.failRequest", { requestId, errorReason: "BlockedByClient" });
  }
  /** What a page embeds in a frame is the app's affair, like its scripts and fonts. */
  async #isTab(frameId) {
    const found = await this.#session.send("Target.getTargetInfo", { targetId: frameId }).catch(() => void 0);
    return found?.targetInfo.type === "page";
  }
};

// src/runtime/browser/traffic/recorder.ts
var limits = {
  requests: 5e3,
  messages: 1e3,
  errors: 200,
  requestBody: 256 * 1024,
  message: 64 * 1024,
  bodies: 300,
  body: 2 * 1024 * 1024
};
var pairs = (headers) => headers.map(({ name, value }) => [name, value]);
var Recorder = class {
  network = [];
  console = [];
  gaps = /* @__PURE__ */ new Set();
  slowNetwork = false;
  recording = true;
  /** An address that the gate turned a tab away from. */
  refused;
  #timings = /* @__PURE__ */ new Map();
  #open = /* @__PURE__ */ new Map();
  #responses = /* @__PURE__ */ new WeakMap();
  #bodies = /* @__PURE__ */ new Map();
  #late = /* @__PURE__ */ new Set();
  #logged = { messages: 0, errors: 0 };
  #app;
  #workerScripts;
  /** The routes that the page's own requests were last answered on, and when. */
  #answeredAt = /* @__PURE__ */ new Map();
  #activeAt = 0;
  #hasActed = false;
  constructor(context, app, workerScripts) {
    this.#app = app;
    this.#workerScripts = workerScripts;
    context.on("request", (request) => this.#begin(request));
    context.on("response", (response) => this.#answer(response));
    context.on("requestfinished", (request) => this.#end(request));
    context.on("requestfailed", (request) => this.#end(request));
    context.on("console", (message) => {
      const text = message.text();
      const resource = text.startsWith("Failed to load resource") ? message.location().url : void 0;
      this.#log({ level: message.type(), text, page: message.page()?.url() ?? "", resource });
    });
    context.on("weberror", (thrown) => {
      const { name, message, stack } = thrown.error();
      const frames = (stack ?? "").split("\n").filter((line) => /^\s+at /.test(line)).slice(0, 5);
      this.#log({
        level: "exception",
        text: [name ? `${name}: ${message}` : message, ...frames].join("\n"),
        page: thrown.page()?.url() ?? ""
      });
    });
  }
  get navigations() {
    return [...this.#timings.values()];
  }
  time({ documentId, ...timing }) {
    if (!this.recording || !timing.url.startsWith("http") || isOwnPage(timing.url)) return;
    const slowNetwork = this.#timings.get(documentId)?.slowNetwork ?? this.slowNetwork;
    this.#timings.set(documentId, { ...timing, slowNetwork });
  }
  /** A request that has outlasted our patience is a long poll, and not the app at work on the last action. */
  idleMs(patienceMs) {
    this.#dropWorkerScripts();
    const now = performance.now();
    const isBusy = ({ entry, at }) => !isStream(entry) && now - at < patienceMs;
    return [...this.#open.values()].some(isBusy) ? 0 : now - this.#activeAt;
  }
  /** What the page asks for from now on is the doing of an action. */
  noteAction() {
    this.#hasActed = true;
  }
  noteStubbed(request) {
    Object.assign(this.#open.get(request)?.entry ?? {}, { stubbed: true, toApp: false });
  }
  /** The requests that have yet to end, but for those that never do. */
  get awaited() {
    this.#dropWorkerScripts();
    const now = performance.now();
    return [...this.#open.values()].flatMap(({ entry, at }) => isStream(entry) ? [] : { entry, ageMs: now - at });
  }
  get hasOpenRequests() {
    return this.#open.size > 0 || this.#workerScripts.size > 0;
  }
  /** The requests of a page that has been left get no further event. */
  abandon(belongs) {
    for (const [request, { entry }] of this.#open) {
      if (entry.topLevel || !belongs(request)) continue;
      this.#end(request);
      entry.failure ??= "net::ERR_ABORTED";
    }
  }
  /** Waits for details that the browser sends late, such as cookies. */
  async flush() {
    this.#dropWorkerScripts();
    await inTime(Promise.all(this.#late), 300, () => []);
    this.#late.clear();
    for (const { entry, at } of this.#open.values()) entry.timeMs = Math.round(performance.now() - at);
  }
  /** With a body only when given time to wait for one. */
  async exchange(entry, bodyTimeoutMs) {
    const reading = bodyTimeoutMs === void 0 ? void 0 : this.#bodyOf(entry);
    const content = reading ? await inTime(
      reading,
      bodyTimeoutMs ?? 0,
      () => `the body did not end within ${formatDuration(bodyTimeoutMs ?? 0)}`
    ) : "the body was not read";
    await this.flush();
    const { method, url, requestBody, status, responseHeaders: headers, timeMs } = entry;
    const sent = entry.requestHeaders.filter(
      ([name]) => !/^(:|sec-|accept-|user-agent|connection|host|content-length|upgrade-|if-|cache-|pragma)/i.test(name)
    );
    const request = {
      method,
      url,
      headers: sent,
      body: requestBody === void 0 ? void 0 : { kind: "text", text: requestBody }
    };
    if (status === void 0) return { kind: "http", request };
    if (typeof content === "string") {
      const cutOff = reading ? "timed-out" : "not-read";
      const response = { status, headers, timeMs, body: "", bytes: 0, binary: false, incomplete: content };
      return { kind: "http", request, response: { ...response, cutOff } };
    }
    const { text, ...decoding } = decodeBody(content, headerValue(headers, "content-type"));
    return {
      kind: "http",
      request,
      response: { status, headers, timeMs, body: text, bytes: content.length, ...decoding }
    };
  }
  /** The body, or why there is none. */
  async #bodyOf(entry) {
    const gone = "the browser no longer has the body";
    const response = this.#responses.get(entry);
    const content = await response?.body().catch(() => void 0);
    if (content?.length || !response?.fromServiceWorker()) return content ?? gone;
    const passedOn = this.network.slice(this.network.indexOf(entry) + 1).find((other) => {
      const isWorkers = this.#responses.get(other)?.request().serviceWorker();
      return isWorkers && other.url === entry.url && other.method === entry.method;
    });
    const saysEmpty = entry.status === 204 || headerValue(entry.responseHeaders, "content-length") === "0";
    return passedOn ? this.#bodyOf(passedOn) : saysEmpty ? Buffer.alloc(0) : gone;
  }
  /** Undefined for one that was not kept, or is no text. */
  async keptBody(entry) {
    return inTime(Promise.resolve(this.#bodies.get(entry)), 2e3, () => void 0);
  }
  #keepBody(entry) {
    const isWanted = entry.toApp && /document|fetch|xhr/.test(entry.type) && this.#responses.has(entry);
    if (!this.#app.keepsBodies || !isWanted || this.#bodies.size >= limits.bodies) return;
    const reading = this.#bodyOf(entry).then((content) => {
      if (typeof content === "string" || content.length > limits.body) return void 0;
      const { text, binary } = decodeBody(content, headerValue(entry.responseHeaders, "content-type"));
      return binary ? void 0 : text;
    });
    this.#bodies.set(entry, reading);
  }
  /** A service worker's copy of a request that a page made. */
  isPassedOn(entry) {
    const isWorkers = (one) => Boolean(this.#responses.get(one)?.request().serviceWorker());
    return isWorkers(entry) && this.network.some((one) => one.url === entry.url && !isWorkers(one));
  }
  #dropWorkerScripts() {
    for (const [request, { entry }] of this.#open) {
      if (!this.#workerScripts.has(entry.url)) continue;
      this.#open.delete(request);
      entry.open = false;
    }
  }
  #begin(request) {
    const url = request.url();
    if (!url.startsWith("http")) return;
    const body = request.postDataBuffer();
    const decoded = body && body.length <= limits.requestBody ? decodeBody(body) : void 0;
    const entry = {
      method: request.method(),
      url,
      type: request.resourceType(),
      topLevel: isTopLevel(request),
      toApp: this.#app.isPartOfApp(url),
      startedAt: (/* @__PURE__ */ new Date()).toISOString(),
      timeMs: 0,
      open: true,
      slowNetwork: this.slowNetwork,
      responseHeaders: [],
      requestHeaders: Object.entries(request.headers()),
      requestBody: decoded?.binary === false ? decoded.text : void 0
    };
    this.#activeAt = performance.now();
    const renews = this.#activeAt - (this.#answeredAt.get(callOf(entry)) ?? -Infinity) < 250;
    if (!entry.topLevel && (!this.#hasActed || renews)) entry.ofLoad = true;
    if (this.#app.isLongPoll(entry)) entry.longPoll = true;
    this.#open.set(request, { entry, at: this.#activeAt });
    if (this.network.length < limits.requests) this.#keep(entry);
  }
  #keep(entry) {
    if (this.recording && !isEmailPage(entry.url)) this.network.push(entry);
  }
  #answer(response) {
    const request = response.request();
    const open = this.#open.get(request);
    if (!open) return;
    const { entry, at } = open;
    Object.assign(entry, {
      status: response.status(),
      responseHeaders: Object.entries(response.headers()),
      waitMs: Math.round(performance.now() - at)
    });
    if (entry.topLevel && /html/.test(headerValue(entry.responseHeaders, "content-type") ?? "")) this.#hasActed = false;
    if (entry.ofLoad && this.#hasActed) this.#answeredAt.set(callOf(entry), performance.now());
    if (!this.recording) return;
    this.#keepPastLimit(entry, response.status() >= 500 || entry.topLevel);
    this.#responses.set(entry, response);
    const headers = Promise.all([request.headersArray(), response.headersArray()]).then(
      ([sent, received]) => Object.assign(entry, { requestHeaders: pairs(sent), responseHeaders: pairs(received) }),
      () => {
      }
    );
    this.#late.add(headers);
  }
  #end(request) {
    const open = this.#open.get(request);
    if (!open) return;
    const { entry, at } = open;
    this.#open.delete(request);
    this.#activeAt = performance.now();
    const { responseEnd } = request.timing();
    Object.assign(entry, {
      open: false,
      timeMs: Math.round(responseEnd > 0 ? responseEnd : this.#activeAt - at),
      failure: request.failure()?.errorText
    });
    if (entry.topLevel && entry.failure?.includes("ERR_BLOCKED_BY_CLIENT")) this.refused = entry.url;
    if (entry.status === void 0) this.#keepPastLimit(entry, true);
    else this.#keepBody(entry);
  }
  /** The limit must not hide a failure from `Expect no failed requests`. */
  #keepPastLimit(entry, matters) {
    if (this.network.length < limits.requests) return;
    this.gaps.add(`After ${limits.requests} requests, the network log keeps only pages and failures.`);
    if (matters && this.network.length < 2 * limits.requests && !this.network.includes(entry)) this.#keep(entry);
  }
  #log(entry) {
    if (!this.recording || isOwnPage(entry.page)) return;
    const kind = /error|exception|assert/.test(entry.level) && entry.resource === void 0 ? "errors" : "messages";
    if (entry.text === floodNotice || ++this.#logged[kind] > limits[kind]) {
      this.gaps.add(
        `The console log keeps the first ${limits.messages} messages and ${limits.errors} errors; the page logged more.`
      );
    } else {
      this.console.push({ ...entry, text: entry.text.slice(0, limits.message) });
    }
  }
};
function callOf({ method, url, requestBody = "" }) {
  const parameters = [...URL.parse(url)?.searchParams.keys() ?? []];
  return `${method} ${routeOf(url)} ${parameters} ${requestBody.slice(0, 100).replace(/\w*\d\w*/g, "#")}`;
}
function isTopLevel(request) {
  try {
    return request.isNavigationRequest() && request.frame().parentFrame() === null;
  } catch {
    return true;
  }
}

// src/runtime/browser/conditions.ts
var usualConditions = { isOffline: false, isDark: false, clockOffsetMs: 0 };
var Conditions = class {
  #context;
  #tabs;
  #now = usualConditions;
  /** What goes into storage once a page of its origin loads. */
  #toStore = [];
  constructor(context, tabs) {
    this.#context = context;
    this.#tabs = tabs;
  }
  get current() {
    return this.#now;
  }
  async apply(wanted) {
    const [before, { isOffline, isDark, clockOffsetMs }] = [this.#now, wanted];
    this.#now = wanted;
    this.#tabs.isDark = isDark;
    if (isOffline !== before.isOffline) await this.#context.setOffline(isOffline);
    if (isDark && !before.isDark)
      await Promise.all(this.#tabs.open.map(({ page }) => page.emulateMedia({ colorScheme: "dark" })));
    if (clockOffsetMs === before.clockOffsetMs) return;
    const shifting = `__proofgate.shiftClock(${clockOffsetMs})`;
    await this.#context.addInitScript(shifting);
    await this.#inEveryFrame(shifting);
  }
  /** Fires the timers of the open pages. `apply` then sets the clock of later ones. */
  async passTime(ms) {
    await this.#inEveryFrame(`__proofgate.advanceClock(${ms})`);
  }
  async store(origin, key, value, area = "localStorage") {
    const tab = this.#tabs.current;
    if (area === "localStorage" && tab && URL.parse(tab.url)?.origin === origin) await tab.call("store", key, value);
    else this.#toStore.push({ origin, area, key, value });
  }
  /** Only for this one load, or a page that removed a value would find it again after a reload. */
  async whileLoading(tab, url, load) {
    const own = this.#toStore.filter(({ origin }) => origin === URL.parse(url)?.origin);
    if (own.length === 0) return load();
    const lines = own.map(
      ({ origin, area, key, value }) => `if (location.origin === ${JSON.stringify(origin)}) ${area}.setItem(...${JSON.stringify([key, value])});`
    );
    const end = await tab.runOnLoad(lines.join("\n"));
    for (const item of own) this.#toStore.splice(this.#toStore.indexOf(item), 1);
    await load().finally(end);
  }
  async #inEveryFrame(expression) {
    const frames = this.#tabs.open.filter(({ isEmail }) => !isEmail).flatMap(({ page }) => page.frames());
    await Promise.allSettled(frames.map((frame) => frame.evaluate(expression)));
  }
};

// src/runtime/browser/failure.ts
function isTransient(error) {
  return /context was destroyed|Cannot find (default execution )?context|Promise was collected|frame (was|has been|got) detached|navigat(ed|ing)|has been closed|not attached|__proofgate is not defined/i.test(
    messageOf(error)
  );
}
var isDetached = (error) => messageOf(error).includes("Element is not attached to the DOM");
var UnusableElement = class extends Error {
};
function isRestless(error) {
  const message = messageOf(error);
  return message.includes("element is not stable") && !/performing \w+ action|intercepts pointer/.test(message);
}
function asActionError(error, subject) {
  if (error instanceof ActionError || error instanceof BlockedError) return error;
  if (error instanceof UnusableElement) return new ActionError("unusable", `${subject} is ${error.message}`);
  const message = printable(messageOf(error));
  if (/while parsing (css )?selector|is not a valid selector/.test(message))
    return new BlockedError("step-mistake", `${subject} is not a valid selector. Correct it in the step.`);
  const cover = /- (<.*) intercepts pointer events/.exec(message)?.[1];
  if (cover) return new ActionError("covered", `${subject} is covered by ${cover}`);
  if (/waiting for scheduled navigations/.test(message))
    return new ActionError("no-answer", `${subject} was used, but the page that it leads to did not answer in time`);
  const state = [
    ...message.matchAll(/element is (not (?:enabled|editable|stable|visible)|outside of the viewport)/g)
  ].at(-1)?.[1];
  if (state) return new ActionError("unusable", `${subject} is ${state}`);
  if (/Timeout \d+ms exceeded/.test(message) || isDetached(error)) {
    const why = /detached|not attached/.test(message) ? "was taken off the page or drawn again each time that it was about to be used" : /performing \w+ action/.test(message) ? "was used, and the page did not answer in time. A script may be keeping it busy" : "was found, and was gone before it could be used";
    return new ActionError("unusable", `${subject} ${why}`);
  }
  if (/Element is not an <input>, <textarea>/.test(message))
    return new ActionError("wrong-element", `${subject} is not a field. Name one, or use "Click" or "Select"`);
  const code = /Element is not an? <|Not a checkbox|cannot be filled/.test(message) ? "wrong-element" : "unusable";
  return new ActionError(code, `${subject}: ${message.split("\n")[0]?.replace(/^[\w.]+: (Error: )?/, "")}`);
}

// src/runtime/screen.ts
var longPressMs = 900;
function tooLate() {
  throw new Error("the page did not answer in time");
}
function inPictureTime(look) {
  return inTime(look, 5e3, tooLate);
}

// src/runtime/browser/gestures/out-of-reach.ts
function closedRootsIn(node) {
  const inside = [...node.children ?? [], ...node.shadowRoots ?? []].flatMap(closedRootsIn);
  return node.shadowRootType === "closed" ? [node, ...inside] : inside;
}
async function handOverClosedRoots({ cdp }) {
  try {
    const { root } = await cdp.send("DOM.getDocument", { depth: -1, pierce: true });
    const roots = closedRootsIn(root);
    for (const { backendNodeId } of roots) {
      const { object } = await cdp.send("DOM.resolveNode", { backendNodeId });
      const functionDeclaration = "function () { __proofgate.adoptClosedRoot(this); }";
      await cdp.send("Runtime.callFunctionOn", { objectId: object.objectId, functionDeclaration });
    }
    await cdp.send("DOM.disable");
    return roots.length > 0;
  } catch {
    return false;
  }
}
async function whyUnsearched(tab, locator, { needsFrame = false } = {}) {
  for (let scope = locator; scope && needsFrame; scope = scope.inside ?? scope.near) {
    if (scope.frame !== void 0 && !await frameNamed(tab.page, scope.frame))
      return `the page shows no frame whose title or name is "${scope.frame}"`;
  }
  const isThere = await handOverClosedRoots(tab) && await tab.call("isInClosedRoot", soughtBy(tab.page, locator));
  return isThere ? `${locator.description} may be in a closed shadow root, which steps cannot look into` : void 0;
}
async function textOutOfReach(tab, locator) {
  const match = await locate(tab.page, locator);
  if (!match) return "";
  const frames = tab.page.frames().length > 1 ? await visibleFrames(match.handle) : [];
  const framed = frames.map(
    (frame) => inTime(
      frame.locator("body").innerText().catch(() => ""),
      1e3,
      () => ""
    )
  );
  const closed = await handOverClosedRoots(tab) ? await tab.read(match.handle, "textInClosedRoots") : "";
  return asRead([closed, ...await Promise.all(framed)].join(" "));
}

// src/runtime/browser/targets/find-one.ts
async function findOne(browser, locator, timeout) {
  const started = performance.now();
  for (; ; ) {
    const elapsed = performance.now() - started;
    const { tab } = browser;
    let match = await tab.locate(locator).catch((error) => {
      if (!isTransient(error) || browser.dead) throw asActionError(error, locator.description);
    });
    const mayImprove = match?.partial && elapsed < timeout / 2 && await browser.idleMs(timeout) < 50;
    let found = match && !mayImprove ? await tab.describe(match) : [];
    if (match && found.length > 1) {
      const reachable = { ...match, handle: withinReach(match.handle) };
      const few = await tab.describe(reachable);
      if (few.length > 0) [match, found] = [reachable, few];
    }
    const [only] = found;
    if (match && only && found.length === 1) return { tab, match, description: only.description };
    if (elapsed > timeout) {
      const descriptions = found.map(({ description }) => description);
      if (only) throw new ActionError("several-matches", severalMatches(locator.description, descriptions));
      const doubt = await whyUnsearched(tab, locator);
      if (doubt) throw new BlockedError("undecided", `${doubt}.`);
      throw new ActionError(
        "no-match",
        `Nothing visible matches ${locator.description} after ${formatDuration(timeout)}`
      );
    }
    await sleep(pollInterval(elapsed));
  }
}

export {
  ownOrigin,
  isEmailPage,
  Gate,
  Recorder,
  callOf,
  usualConditions,
  Conditions,
  isTransient,
  isDetached,
  UnusableElement,
  isRestless,
  asActionError,
  longPressMs,
  tooLate,
  inPictureTime,
  whyUnsearched,
  textOutOfReach,
  findOne
};
