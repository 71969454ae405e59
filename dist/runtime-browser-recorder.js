import {
  decodeBody
} from "./runtime-http-body.js";
import {
  frameNamed,
  locate,
  soughtBy,
  visibleFrames
} from "./runtime-browser-locate.js";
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
  asRead
} from "./core-text-wording.js";
import {
  inTime
} from "./core-system-waiting.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/runtime/browser/gate.ts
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

// src/runtime/browser/recorder.ts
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

// src/runtime/screen.ts
var longPressMs = 900;
function tooLate() {
  throw new Error("the page did not answer in time");
}
function inPictureTime(look) {
  return inTime(look, 5e3, tooLate);
}

// src/runtime/browser/out-of-reach.ts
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
  for (let scope = locator; scope && needsFrame; scope = scope.inside) {
    if (scope.frame !== void 0 && !await frameNamed(tab.page, scope.frame))
      return `the page shows no frame whose title or name is "${scope.frame}"`;
  }
  const isThere = await handOverClosedRoots(tab) && await tab.call("isInClosedRoot", soughtBy(locator));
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

export {
  ownOrigin,
  isEmailPage,
  Gate,
  Recorder,
  callOf,
  whyUnsearched,
  textOutOfReach,
  longPressMs,
  tooLate,
  inPictureTime
};
