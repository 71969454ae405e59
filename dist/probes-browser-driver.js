import {
  StandingHeaders,
  addAppHeaders,
  launch,
  scripts
} from "./probes-browser-standing-headers.js";
import "./probes-runtime-package.js";
import "./core-cache-folder.js";
import {
  decodeBody,
  maxBodyBytes,
  overLimit
} from "./probes-body.js";
import {
  forms
} from "./steps-forms.js";
import "./core-environment-variables.js";
import {
  isStream
} from "./core-page.js";
import {
  headerValue
} from "./core-observation.js";
import {
  listOf,
  oneLine,
  printable,
  severalMatches
} from "./core-wording.js";
import {
  devices
} from "./core-device.js";
import {
  inTime,
  pollInterval,
  sleep
} from "./core-waiting.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  ActionError,
  BlockedError,
  messageOf
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/probes/browser/gate.ts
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
  pin(tabId, html, scripts2) {
    this.#pages.set(tabId, { html, scripts: scripts2 });
  }
  withdraw(key) {
    this.#pages.delete(key);
  }
  async #answer({ requestId, frameId, request: { url } }) {
    const { html, scripts: scripts2 } = this.#pages.get(url) ?? this.#pages.get(frameId) ?? {};
    if (html !== void 0 || isOwnPage(url)) {
      return this.#session.send("Fetch.fulfillRequest", {
        requestId,
        responseCode: html === void 0 ? 404 : 200,
        responseHeaders: [
          { name: "Content-Type", value: "text/html; charset=utf-8" },
          { name: "Content-Security-Policy", value: scripts2 ? "" : noScripts }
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

// src/probes/browser/session.ts
import fs from "node:fs";

// src/probes/browser/easel.ts
var loadTimeout = 1e4;
var Easel = class {
  #tabs;
  #gate;
  #held;
  #given;
  constructor(tabs, gate) {
    this.#tabs = tabs;
    this.#gate = gate;
  }
  /** Takes over the current page, which no step will use again, unless it has one already. */
  takeCurrentPage() {
    if (!this.#held) this.#given ??= this.#tabs.retire();
  }
  async show(content, device, secrets) {
    this.#held ??= await this.#setUp();
    const { tab, id } = this.#held;
    await Promise.all([tab.emulate(device), tab.mask(secrets)]);
    if ("email" in content) {
      const url2 = this.#gate.publish(content.email, "email");
      await tab.page.goto(url2, { timeout: loadTimeout, waitUntil: "domcontentloaded" }).finally(() => this.#gate.withdraw(url2));
      return tab;
    }
    const { url, quirks, tree = "", source = "" } = "copy" in content ? content.copy : content.rerun;
    if (url.includes("#")) await tab.page.goto("about:blank");
    this.#gate.pin(id, "rerun" in content ? source : quirks ? "<html>" : "<!doctype html>", "rerun" in content);
    await tab.page.goto(url, { timeout: loadTimeout });
    if ("rerun" in content) {
      await tab.page.waitForLoadState("networkidle", { timeout: 2e3 }).catch(() => {
      });
      return tab;
    }
    await inTime(tab.call("rebuildPage", tree), loadTimeout, () => {
      throw new Error("its stylesheets did not load");
    });
    return tab;
  }
  clear() {
    if (this.#held) this.#gate.withdraw(this.#held.id);
  }
  async #setUp() {
    const tab = this.#given?.page.isClosed() === false ? this.#given : await this.#tabs.aside();
    if (tab === this.#given) await tab.cdp.send("Input.dispatchMouseEvent", { type: "mouseMoved", x: -1, y: -1 });
    const { targetInfo } = await tab.cdp.send("Target.getTargetInfo");
    await tab.cdp.send("Network.enable");
    await tab.cdp.send("Network.setBypassServiceWorker", { bypass: true });
    tab.cdp.on("Fetch.requestPaused", ({ requestId, request }) => {
      const answer = request.method === "GET" ? tab.cdp.send("Fetch.continueRequest", { requestId }) : tab.cdp.send("Fetch.failRequest", { requestId, errorReason: "Aborted" });
      answer.catch(() => {
      });
    });
    await tab.cdp.send("Fetch.enable", {
      patterns: ["XHR", "Fetch", "Ping"].map((resourceType) => ({ resourceType }))
    });
    return { tab, id: targetInfo.targetId };
  }
};

// src/probes/browser/failure.ts
function isTransient(error) {
  return /context was destroyed|Cannot find (default execution )?context|Promise was collected|frame (was|has been|got) detached|navigat(ed|ing)|has been closed|not attached|__proofgate is not defined/i.test(
    messageOf(error)
  );
}
function asActionError(error, subject) {
  if (error instanceof ActionError || error instanceof BlockedError) return error;
  const message = printable(messageOf(error));
  if (/while parsing (css )?selector|is not a valid selector/.test(message))
    return new BlockedError(`${subject} is not a valid selector. Correct it in the step.`);
  const cover = /- (<.*) intercepts pointer events/.exec(message)?.[1];
  if (cover) return new ActionError(`${subject} is covered by ${cover}`);
  if (/waiting for scheduled navigations/.test(message))
    return new ActionError(`${subject} was used, but the page that it leads to did not answer in time`);
  const state = [
    ...message.matchAll(/element is (not (?:enabled|editable|stable|visible)|outside of the viewport)/g)
  ].at(-1)?.[1];
  if (state) return new ActionError(`${subject} is ${state}`);
  return new ActionError(`${subject}: ${message.split("\n")[0]?.replace(/^[\w.]+: (Error: )?/, "")}`);
}

// src/probes/browser/gestures.ts
var longPressMs = 900;
async function perform(tab, element, gesture, timeout) {
  switch (gesture.kind) {
    case "click":
      return (await clickable(tab, element, timeout)).click({ timeout });
    case "double-click":
      return element.dblclick({ timeout, delay: 30 });
    case "hover":
      return element.hover({ timeout });
    case "long-press":
      return longPress(tab, element, timeout);
    case "check":
    case "uncheck":
      return setChecked(tab, element, gesture.kind === "check", timeout);
    case "fill":
      return element.fill(gesture.value, { timeout });
    case "select":
      return select(element, gesture.value, timeout);
    case "upload":
      return upload(tab, element, gesture.value, timeout);
  }
}
async function clickable(tab, element, timeout) {
  const isOwnHandle = await tab.read(element, "areOwnHandles");
  return isOwnHandle ? element : element.evaluateHandle((node) => __proofgate.handleOf(node), void 0, { timeout });
}
async function setChecked(tab, element, checked, timeout) {
  if (await element.isChecked({ timeout }) === checked) return;
  const node = await element.elementHandle({ timeout });
  await (await clickable(tab, element, timeout)).click({ timeout });
  const unchanged = () => node.isChecked().then(
    (now) => now !== checked,
    () => false
  );
  for (const deadline = performance.now() + timeout; await unchanged(); await sleep(50)) {
    if (performance.now() > deadline)
      throw new ActionError(`It was clicked, and is still ${checked ? "unchecked" : "checked"}`);
  }
}
async function select(element, wanted, timeout) {
  const read = (node) => node instanceof HTMLSelectElement ? [...node.options].map(({ label, value }) => ({ label, value })) : void 0;
  for (const deadline = performance.now() + timeout; ; await sleep(50)) {
    const options = await element.evaluate(read, void 0, { timeout });
    if (!options) throw new ActionError("It is not a <select>. Click it, and then click the option");
    const byLabel = options.findIndex(({ label }) => oneLine(label) === oneLine(wanted));
    const index = byLabel >= 0 ? byLabel : options.findIndex(({ value }) => value === wanted);
    if (index >= 0) return element.selectOption({ index }, { timeout });
    if (performance.now() > deadline)
      throw new ActionError(
        `It has no option "${wanted}", only ${listOf(
          options.map(({ label }) => `"${label}"`),
          10
        )}`
      );
  }
}
async function upload({ page }, element, file, timeout) {
  if (await element.evaluate((node) => node.matches("input, label"), void 0, { timeout }))
    return element.setInputFiles(file, { timeout });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser", { timeout }), element.click({ timeout })]);
  await chooser.setFiles(file, { timeout });
}
async function longPress({ mobile, cdp }, element, timeout) {
  if (!mobile) return element.click({ delay: longPressMs, timeout: timeout + longPressMs });
  await element.click({ trial: true, timeout });
  const box = await element.boundingBox({ timeout });
  if (!box) throw new ActionError("It has no place on the screen");
  await cdp.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }]
  });
  await sleep(longPressMs);
  await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

// src/probes/browser/locate.ts
var fieldRoles = [
  "textbox",
  "searchbox",
  "combobox",
  "listbox",
  "checkbox",
  "radio",
  "switch",
  "spinbutton",
  "slider"
];
var buttonRoles = [
  "button",
  "link",
  "tab",
  "menuitem",
  "menuitemcheckbox",
  "menuitemradio",
  "option",
  "treeitem"
];
var fields = `input:not([type=submit], [type=button], [type=reset], [type=image]), textarea, select, [contenteditable], ${fieldRoles.map((role) => `[role=${role}]`)}`;
var regExp = ({ source, flags }) => new RegExp(source, flags);
var engine = (query) => `proofgate=${encodeURIComponent(JSON.stringify(query)).replaceAll("'", "%27")}`;
var cssString = (text) => `"${text.replace(/["\\\n]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;
function candidates(scope, query, muted) {
  switch (query.by) {
    case "css":
      return scope.locator(`css=${query.value}`);
    case "testid":
      return scope.getByTestId(query.value);
    case "text":
      return scope.locator(engine({ keep: "text", source: query.name.source, flags: query.name.flags }));
    case "role": {
      const found = scope.getByRole(query.role, {
        name: query.name && regExp(query.name),
        includeHidden: muted
      });
      return muted ? found.locator(engine({ keep: "matching", selector: "[aria-hidden=true], [aria-hidden=true] *" })) : found;
    }
    default: {
      const name = regExp(query.name);
      const labelled = scope.getByLabel(name).or(scope.getByPlaceholder(name));
      const roles2 = query.by === "field" ? fieldRoles : [...buttonRoles, ...fieldRoles];
      return roles2.reduce(
        (found, role) => found.or(scope.getByRole(role, { name })),
        labelled.locator(engine({ keep: "matching", selector: fields }))
      );
    }
  }
}
var handedOver = (handle, token) => handle.locator(engine({ keep: "handed", token }));
async function locate(page, locator) {
  const { inside, frame, containing, includeHidden, ordinal } = locator;
  const scope = inside ? (await locate(page, inside))?.handle : frame === void 0 ? page : await frameNamed(page, frame);
  if (!scope) return void 0;
  const tiers = [
    ...locator.queries.map((query) => ({ query, muted: false })),
    ...locator.queries.filter(({ by }) => by === "role").map((query) => ({ query, muted: true }))
  ];
  for (const { query, muted } of tiers) {
    let handle = candidates(scope, query, muted);
    if (!includeHidden && query.by !== "text") handle = handle.locator(engine({ keep: "visible" }));
    if (containing)
      handle = handle.locator(engine({ keep: "containing", source: containing.source, flags: containing.flags }));
    const count = await handle.count();
    if (count === 0) continue;
    const partial = "name" in query && query.name?.partial === true;
    if (ordinal === void 0) return { handle, partial };
    if (ordinal === "last") return { handle: handle.last(), partial };
    return ordinal <= count ? { handle: handle.nth(ordinal - 1), partial } : void 0;
  }
  return void 0;
}
async function frameNamed(page, title) {
  const selector = ["title", "name", "aria-label"].map((attribute) => `iframe[${attribute}=${cssString(title)} i]`).join(", ");
  const frames = page.locator(selector).locator(engine({ keep: "visible" }));
  return await frames.count() > 0 ? frames.first().contentFrame() : void 0;
}

// src/probes/page/api.ts
var videoFrame = { width: 712, height: 430, captionHeight: 29 };
var timingBinding = "__proofgateTiming";
var floodNotice = "proofgate: the page logs too much, and the rest is not kept";

// src/probes/browser/recorder.ts
var limits = { requests: 5e3, messages: 1e3, errors: 200, requestBody: 256 * 1024, message: 64 * 1024 };
var pairs = (headers) => headers.map(({ name, value }) => [name, value]);
var Recorder = class {
  network = [];
  console = [];
  cuts = /* @__PURE__ */ new Set();
  slowNetwork = false;
  recording = true;
  /** An address that the gate turned a tab away from. */
  refused;
  #timings = /* @__PURE__ */ new Map();
  #open = /* @__PURE__ */ new Map();
  #responses = /* @__PURE__ */ new WeakMap();
  #late = /* @__PURE__ */ new Set();
  #logged = { messages: 0, errors: 0 };
  #isApp;
  #workerScripts;
  #activeAt = 0;
  constructor(context, isApp, workerScripts) {
    this.#isApp = isApp;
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
    const slowNetwork2 = this.#timings.get(documentId)?.slowNetwork ?? this.slowNetwork;
    this.#timings.set(documentId, { ...timing, slowNetwork: slowNetwork2 });
  }
  /** A request that has outlasted our patience is a long poll, and not the app at work on the last action. */
  idleMs(patienceMs) {
    this.#dropWorkerScripts();
    const now = performance.now();
    const isBusy = ({ entry, at }) => !isStream(entry) && now - at < patienceMs;
    return [...this.#open.values()].some(isBusy) ? 0 : now - this.#activeAt;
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
  async flush() {
    this.#dropWorkerScripts();
    await inTime(Promise.all(this.#late), 300, () => []);
    this.#late.clear();
    for (const { entry, at } of this.#open.values()) entry.timeMs = Math.round(performance.now() - at);
  }
  async exchange(entry, bodyTimeoutMs) {
    const reading = bodyTimeoutMs === void 0 ? void 0 : this.#responses.get(entry)?.body().catch(() => "the browser no longer has the body");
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
    if (typeof content === "string")
      return {
        kind: "http",
        request,
        response: { status, headers, timeMs, body: "", bytes: 0, binary: false, incomplete: content }
      };
    const { text, binary } = decodeBody(content, headerValue(headers, "content-type"));
    return { kind: "http", request, response: { status, headers, timeMs, body: text, bytes: content.length, binary } };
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
      ...{
        method: request.method(),
        url,
        type: request.resourceType(),
        topLevel: isTopLevel(request),
        toApp: this.#isApp(url)
      },
      ...{
        startedAt: (/* @__PURE__ */ new Date()).toISOString(),
        timeMs: 0,
        open: true,
        slowNetwork: this.slowNetwork,
        responseHeaders: []
      },
      requestHeaders: Object.entries(request.headers()),
      requestBody: decoded?.binary === false ? decoded.text : void 0
    };
    this.#activeAt = performance.now();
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
  }
  /** The limit must not hide a failure from `Expect no failed requests`. */
  #keepPastLimit(entry, matters) {
    if (this.network.length < limits.requests) return;
    this.cuts.add(`After ${limits.requests} requests, the network log keeps only pages and failures.`);
    if (matters && this.network.length < 2 * limits.requests && !this.network.includes(entry)) this.#keep(entry);
  }
  #log(entry) {
    if (!this.recording || isOwnPage(entry.page)) return;
    const kind = /error|exception|assert/.test(entry.level) && entry.resource === void 0 ? "errors" : "messages";
    if (entry.text === floodNotice || ++this.#logged[kind] > limits[kind]) {
      this.cuts.add(
        `The console log keeps the first ${limits.messages} messages and ${limits.errors} errors; the page logged more.`
      );
    } else {
      this.console.push({ ...entry, text: entry.text.slice(0, limits.message) });
    }
  }
};
function isTopLevel(request) {
  try {
    return request.isNavigationRequest() && request.frame().parentFrame() === null;
  } catch {
    return true;
  }
}

// src/probes/browser/assets.ts
import { hash } from "node:crypto";
var maxAssets = 300;
var maxBytes = 4 * 1024 * 1024;
var settledMs = 6e4;
var Assets = class {
  #versions = /* @__PURE__ */ new Map();
  add(request) {
    const isAsset = /^(stylesheet|script|image|font)$/.test(request.resourceType()) && request.url().startsWith("http");
    if (!isAsset || this.#versions.size > maxAssets) return;
    this.#versions.set(
      request,
      versionOf(request).catch(() => void 0)
    );
  }
  /** Of those asked for so far. Undefined when the version of one is unknown. */
  async digest() {
    if (this.#versions.size > maxAssets) return void 0;
    const lines = [...this.#versions].map(([request, version]) => version.then((it) => it && `${request.url()} ${it}`));
    const known = await inTime(Promise.all(lines), 1e3, () => [void 0]);
    return known.includes(void 0) ? void 0 : hash("sha256", [...new Set(known)].sort().join("\n"));
  }
};
async function versionOf(request) {
  const response = await request.response();
  if (!response) return request.failure()?.errorText;
  const { etag, location, date = "", "last-modified": changed = "", "content-length": length } = response.headers();
  if (response.status() >= 400 || location) return `${response.status()} ${location}`;
  if (etag) return etag;
  if (Date.parse(date) - Date.parse(changed) >= settledMs) return `${changed} ${length}`;
  return Number(length) > maxBytes ? void 0 : hash("sha256", await response.body());
}

// src/probes/browser/tab.ts
import { randomUUID as randomUUID2 } from "node:crypto";

// src/probes/browser/plain-locator.ts
var roles = (...names) => names.map((role) => ({ by: "role", role }));
var fieldWays = [{ by: "label" }, { by: "placeholder" }, ...roles("textbox", "combobox", "checkbox")];
function waysFor(target) {
  if (target.by === "role") return roles(target.role);
  if (target.by === "field") return fieldWays;
  return target.by === "name" ? [...roles("button", "link", "tab", "menuitem"), ...fieldWays, { by: "text" }] : [{ by: target.by }];
}
function handleFor(page, target, { by, role, visible, inside }) {
  const scope = target.inside && inside ? handleFor(page, target.inside, inside) : page;
  const text = target.value?.template;
  const found = {
    role: () => scope.getByRole(role, { name: text, exact: true }),
    label: () => scope.getByLabel(text ?? "", { exact: true }),
    placeholder: () => scope.getByPlaceholder(text ?? "", { exact: true }),
    text: () => scope.getByText(text ?? "", { exact: true }),
    testid: () => scope.getByTestId(text ?? ""),
    css: () => scope.locator(text ?? "")
  }[by]().filter({ hasText: target.containing?.template, visible });
  return target.ordinal === void 0 ? found : found.nth(target.ordinal === "last" ? -1 : target.ordinal - 1);
}
function candidates2(target) {
  if (target.frame) return [];
  const scopes = target.inside ? candidates2(target.inside).filter(({ visible }) => !visible) : [void 0];
  const plain = scopes.flatMap((inside) => waysFor(target).map((way) => ({ ...way, ...inside && { inside } })));
  return [...plain, ...plain.map((way) => ({ ...way, visible: true }))].slice(0, 24);
}
async function plainLocator(page, target, match) {
  const count = await match.count();
  if (count === 0) return void 0;
  for (const candidate of candidates2(target)) {
    const handle = handleFor(page, target, candidate);
    if (await handle.count() === count && await handle.and(match).count() === count) return candidate;
  }
  return void 0;
}

// src/probes/browser/tab.ts
var slowNetwork = {
  offline: false,
  latency: 562.5,
  downloadThroughput: 1600 * 1e3 * 0.9 / 8,
  uploadThroughput: 750 * 1e3 * 0.9 / 8
};
var Tab = class {
  page;
  cdp;
  /** The response that brought the current document. */
  response;
  /** Of the current document, in a session that keeps them. */
  assets = new Assets();
  slow = false;
  #reads = /* @__PURE__ */ new Set();
  #device;
  #masked = 0;
  #crashed = false;
  constructor(page, cdp) {
    this.page = page;
    this.cdp = cdp;
    page.once("crash", () => {
      this.#crashed = true;
      for (const fail of this.#reads) fail(new Error("Target crashed"));
    });
  }
  get url() {
    return this.page.url();
  }
  get isEmail() {
    return isEmailPage(this.url);
  }
  get mobile() {
    return devices[this.#device ?? "desktop"].mobile;
  }
  title() {
    return this.#steadily(() => this.#evaluate("document.title"));
  }
  find(locator, property) {
    const read = async () => {
      const match = await locate(this.page, locator);
      return match ? this.describe(match, property) : [];
    };
    return this.#steadily(read, locator.description);
  }
  describe({ handle }, property) {
    return this.read(handle, "describe", property);
  }
  read(handle, reader, detail) {
    const read = async () => {
      const token = randomUUID2();
      const count = await handedOver(handle, token).count();
      const inPlace = (elements, [name, value]) => Reflect.apply(__proofgate.readers[name], null, [elements, value]);
      const handed = await this.call("readHanded", token, count, reader, detail);
      return handed ?? handle.evaluateAll(inPlace, [reader, detail]);
    };
    return this.#steadily(read);
  }
  async plainly(locator, target) {
    const match = (await locate(this.page, locator))?.handle;
    const plain = match && await plainLocator(this.page, target, match);
    const [first] = await match?.evaluateAll(
      (elements) => elements.map((element) => ({ text: element.textContent, isField: element.matches("input, textarea, select") }))
    ) ?? [];
    return plain && first && { locator: plain, ...first };
  }
  stamp = () => this.call("stamp");
  assetsDigest = () => this.assets.digest();
  links = () => this.call("links");
  images = (waitMs) => this.call("images", waitMs);
  width = () => this.call("pageWidth", devices[this.#device ?? "desktop"].width);
  async copy() {
    const copy = await this.call("copyPage");
    const source = copy?.hasScripts ? this.response?.text().catch(() => void 0) : void 0;
    return copy && source ? { ...copy, source: await inTime(source, 300, () => void 0) } : copy;
  }
  outline(scope) {
    return this.#steadily(async () => {
      const handle = scope ? (await locate(this.page, scope))?.handle.first() : this.page.locator("body");
      return handle?.ariaSnapshot({ timeout: 5e3 }) ?? `Nothing visible matches ${scope?.description}`;
    });
  }
  async inspect(kind, target, other) {
    const only = async (locator) => {
      const handle = locator && (await locate(this.page, locator))?.handle;
      return handle && await handle.count() === 1 ? handle.elementHandle() : void 0;
    };
    const [first, second] = [await only(target), await only(other)];
    return first?.evaluate((element, [wanted, beside]) => __proofgate.inspect(wanted, element, beside), [
      kind,
      second
    ]);
  }
  async timing() {
    const { url, vitals, ageMs } = await this.call("timing");
    return { url, vitals, ageMs, slowNetwork: this.slow };
  }
  async tapTargets(scope) {
    if (!scope) return this.call("tapTargets");
    const read = async () => {
      const match = await locate(this.page, scope);
      return match ? this.read(match.handle, "tapTargets") : [];
    };
    return this.#steadily(read, scope.description);
  }
  violations() {
    return this.#steadily(async () => {
      const frames = this.page.frames().slice(1);
      await this.#evaluate(scripts.axe());
      await Promise.allSettled(frames.map((frame) => inTime(frame.evaluate(scripts.axe()), 2e3, () => void 0)));
      const hasFrames = frames.some((frame) => /^https?:|^about:srcdoc/.test(frame.url()));
      return this.#evaluate(
        `__proofgate.violations(window.axe, ${hasFrames})`
      );
    });
  }
  /** Through the protocol and not the context's options, which could not change while the page stays open. */
  async emulate(device) {
    if (device === this.#device) return;
    const isFirst = this.#device === void 0;
    this.#device = device;
    const { width, height, mobile } = devices[device];
    const version = this.page.context().browser()?.version();
    const userAgent = `Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/${version} ${device === "phone" ? "Mobile " : ""}Safari/537.36`;
    await Promise.all([
      this.cdp.send("Emulation.setDeviceMetricsOverride", {
        width,
        height,
        mobile,
        deviceScaleFactor: 1,
        screenWidth: width,
        screenHeight: height
      }),
      this.cdp.send("Emulation.setTouchEmulationEnabled", { enabled: mobile }),
      this.cdp.send("Emulation.setUserAgentOverride", { userAgent: mobile ? userAgent : "" })
    ]);
    if (isFirst) return;
    await this.call("nextFrame");
    await this.cdp.send("Emulation.resetPageScaleFactor");
    await this.call("nextFrame");
  }
  async throttle() {
    this.slow = true;
    await this.cdp.send("Network.enable");
    await this.cdp.send("Network.emulateNetworkConditions", slowNetwork);
  }
  async mask(secrets) {
    if (secrets.length === this.#masked) return;
    this.#masked = secrets.length;
    const source = scripts.mask(secrets);
    await this.cdp.send("Page.addScriptToEvaluateOnNewDocument", {
      source,
      worldName: "proofgate-mask",
      runImmediately: true
    });
  }
  async reveal(maxHeight, { still = false } = {}) {
    await this.call("scrollThrough", maxHeight);
    await inTime(Promise.all([this.images(1500), this.call("fontsReady")]), 2e3, () => void 0);
    if (still) await this.call("endAnimations");
    return this.call("extent");
  }
  async screenshot(part) {
    const { data } = await this.cdp.send("Page.captureScreenshot", {
      clip: part,
      captureBeyondViewport: part !== void 0
    });
    return Buffer.from(data, "base64");
  }
  call(name, ...args) {
    const values = args.map((value) => JSON.stringify(value) ?? "undefined");
    return this.#steadily(() => this.#evaluate(`__proofgate.${name}(${values.join()})`));
  }
  /** Straight through the protocol, which takes a third of the time of Playwright's own way. The value must be JSON. */
  #evaluate(expression) {
    return new Promise((resolve, reject) => {
      if (this.#crashed) throw new Error("Target crashed");
      this.#reads.add(reject);
      this.cdp.send("Runtime.evaluate", { expression, awaitPromise: true, returnByValue: true }).then(
        ({ result, exceptionDetails: thrown }) => thrown ? reject(new Error(thrown.exception?.description ?? thrown.text)) : resolve(result.value)
      ).catch(reject).finally(() => this.#reads.delete(reject));
    });
  }
  /** Reads again when a navigation cuts a read short. */
  async #steadily(read, subject = "The page") {
    for (let tries = 1; ; tries++) {
      try {
        return await read();
      } catch (error) {
        if (!isTransient(error) || tries === 40 || this.page.isClosed()) throw asActionError(error, subject);
        await sleep(25);
      }
    }
  }
};

// src/probes/browser/tabs.ts
var Tabs = class {
  device;
  crashed = false;
  open = [];
  #context;
  #options;
  #recorder;
  #adopted = /* @__PURE__ */ new Map();
  /** Windows that a page has asked for and that are not ready yet. */
  #expected = 0;
  /** A blank page that was opened ahead of need. */
  #blank;
  #hasSocket = false;
  constructor(context, options, recorder) {
    this.#context = context;
    this.#options = options;
    this.#recorder = recorder;
    this.device = options.device;
    [this.#blank] = context.pages();
    context.on("page", (page) => {
      if (!recorder.recording) return;
      this.#adopt(page).catch(() => {
      }).finally(() => {
        this.#expected = Math.max(0, this.#expected - 1);
      });
    });
  }
  get current() {
    return this.open.at(-1);
  }
  async currentOrNew() {
    return this.current ?? this.#adopt(await this.#newPage());
  }
  /** Whether the app has no way to reach its pages, and they have nothing running that could call it. */
  async areAtRest() {
    const isPlain = ({ page }) => page.frames().length === 1 && page.workers().length === 0;
    if (this.#hasSocket || this.#context.serviceWorkers().length > 0 || !this.open.every(isPlain)) return false;
    return (await Promise.all(this.open.map((tab) => tab.call("isAtRest")))).every(Boolean);
  }
  /** Takes the current page out of use, for another purpose. A new page costs as much as several steps. */
  retire() {
    return this.current?.slow === false && !this.crashed ? this.open.pop() : void 0;
  }
  /** A page that is never the current one, and is neither filmed nor timed. */
  async aside() {
    const { recording } = this.#recorder;
    this.#recorder.recording = false;
    try {
      return await this.#prepare(await this.#newPage());
    } finally {
      this.#recorder.recording = recording;
    }
  }
  async awaitNewWindows(timeoutMs) {
    const deadline = performance.now() + timeoutMs;
    const isLoading = () => this.#recorder.idleMs(timeoutMs) < 500;
    for (let waited = 0; this.#expected > 0 && performance.now() < deadline && (waited < 500 || isLoading()); waited += 10)
      await sleep(10);
    this.#expected = 0;
  }
  async #newPage() {
    const blank = this.#blank;
    this.#blank = void 0;
    return blank ?? this.#context.newPage();
  }
  async #prepare(page) {
    const tab = new Tab(page, await this.#context.newCDPSession(page));
    const secrets = this.#options.onFrame ? this.#options.secrets() : [];
    await Promise.all([tab.cdp.send("Page.enable"), tab.emulate(this.device), tab.mask(secrets)]);
    return tab;
  }
  #adopt(page) {
    const adopted = this.#adopted.get(page) ?? this.#watch(page);
    this.#adopted.set(page, adopted);
    return adopted;
  }
  async #watch(page) {
    const recorder = this.#recorder;
    const abandon = () => recorder.abandon((request) => request.serviceWorker() === null && request.frame().page() === page);
    page.on("crash", () => {
      this.crashed = true;
    });
    page.on("websocket", () => {
      this.#hasSocket = true;
    });
    page.on("close", () => {
      abandon();
      const index = this.open.findIndex((tab2) => tab2.page === page);
      if (index >= 0) this.open.splice(index, 1);
    });
    const tab = await this.#prepare(page);
    const { cdp } = tab;
    cdp.on("Page.windowOpen", () => void this.#expected++);
    cdp.on("Runtime.bindingCalled", ({ name, payload }) => {
      try {
        if (name === timingBinding) recorder.time(JSON.parse(payload));
      } catch {
      }
    });
    page.on("response", (response) => {
      const request = response.request();
      const replacesPage = request.isNavigationRequest() && request.frame() === page.mainFrame() && /html/.test(response.headers()["content-type"] ?? "");
      if (!replacesPage) return;
      abandon();
      tab.response = response;
      tab.assets = new Assets();
    });
    if (this.#options.keepsAssets) page.on("request", (request) => recorder.recording && tab.assets.add(request));
    await Promise.all([
      cdp.send("Runtime.enable"),
      cdp.send("Runtime.addBinding", { name: timingBinding }),
      recorder.slowNetwork && tab.throttle(),
      this.#film(tab)
    ]);
    if (!page.isClosed()) this.open.push(tab);
    return tab;
  }
  async #film(tab) {
    const { onFrame } = this.#options;
    if (!onFrame) return;
    tab.cdp.on("Page.screencastFrame", ({ data, sessionId }) => {
      if (!this.#recorder.recording) return;
      if (tab === this.current) onFrame(Buffer.from(data, "base64"));
      tab.cdp.send("Page.screencastFrameAck", { sessionId }).catch(() => {
      });
    });
    const size = { maxWidth: videoFrame.width, maxHeight: videoFrame.height - videoFrame.captionHeight };
    await tab.cdp.send("Page.startScreencast", { format: "jpeg", quality: 85, ...size });
  }
};

// src/probes/browser/session.ts
var BrowserSession = class {
  traffic;
  cookies;
  #context;
  #gate;
  #options;
  #settings;
  #tabs;
  #easel;
  #published = [];
  #allows = (url) => this.#options.isAllowed(url);
  #headers = [];
  #dialogs = [];
  #acceptDialog = false;
  #onDownload;
  /** The document whose load has been waited for. One that never ends is waited for only once. */
  #awaited;
  constructor(context, gate, options, settings) {
    this.#context = context;
    this.#gate = gate;
    this.#options = options;
    this.#settings = settings;
    this.traffic = new Recorder(context, options.isApp, gate.workerScripts);
    this.#tabs = new Tabs(context, options, this.traffic);
    this.#easel = new Easel(this.#tabs, gate);
    this.cookies = {
      all: () => context.cookies(),
      // One at a time, since the browser refuses a whole list for one cookie that it would not have accepted.
      add: async (cookies) => void await Promise.allSettled(cookies.map((cookie) => context.addCookies([cookie])))
    };
    gate.allowed.add(this.#allows);
    const watchDownloads = (page) => page.on("download", (download) => this.#onDownload?.(download));
    for (const page of context.pages()) watchDownloads(page);
    context.on("page", watchDownloads);
    context.on("dialog", (dialog) => {
      const leaving = dialog.type() === "beforeunload";
      const accept = leaving || this.#acceptDialog;
      if (!leaving) this.#acceptDialog = false;
      if (this.#dialogs.length < 10)
        this.#dialogs.push(`${accept ? "Accepted" : "Dismissed"} the ${dialog.type()} "${dialog.message()}"`);
      (accept ? dialog.accept(dialog.defaultValue()) : dialog.dismiss()).catch(() => {
      });
    });
  }
  get device() {
    return this.#tabs.device;
  }
  get page() {
    return this.#tabs.current?.url === "about:blank" ? void 0 : this.#tabs.current;
  }
  get dead() {
    if (!this.#context.browser()?.isConnected()) return "The browser was closed or killed";
    return this.#tabs.crashed ? "The browser's tab crashed" : void 0;
  }
  get #tab() {
    if (this.page) return this.page;
    throw new ActionError("No page is open");
  }
  async open(url, timeout) {
    const { page } = await this.#tabs.currentOrNew();
    await this.#navigate(url, () => page.goto(url, { timeout, waitUntil: "commit" }), timeout);
  }
  reload(timeout) {
    const { page, url } = this.#tab;
    return this.#navigate(url, () => page.reload({ timeout, waitUntil: "commit" }), timeout);
  }
  async goBack(timeout) {
    const { page, cdp } = this.#tab;
    const { currentIndex, entries } = await cdp.send("Page.getNavigationHistory");
    const url = entries[currentIndex - 1]?.url ?? "about:blank";
    if (url === "about:blank") throw new ActionError("There is no earlier page in this tab");
    await this.#navigate(url, () => page.goBack({ timeout, waitUntil: "commit" }), timeout);
  }
  async showEmail(html, timeout) {
    await this.#letEmailsReachApp();
    const url = this.#gate.publish(html, "email");
    this.#published.push(url);
    return this.open(url, timeout);
  }
  async act(locator, gesture, timeout, onFound) {
    const deadline = performance.now() + timeout;
    const { tab, match, description } = await this.#findOne(locator, timeout);
    const left = Math.ceil(Math.max(1e3, deadline - performance.now()));
    await onFound?.();
    try {
      await perform(tab, match.handle, gesture, left);
    } catch (error) {
      if (!tab.page.isClosed() || this.dead) throw asActionError(error, description);
    }
    await this.#arrive(timeout);
    return description;
  }
  async press(key, timeout) {
    const { page } = this.#tab;
    const focused = page.locator("*:focus").last();
    try {
      const isPlain = await focused.count() > 0 && await focused.evaluate((node) => node.localName !== "iframe");
      await (isPlain ? focused.press(key, { timeout }) : page.keyboard.press(key));
    } catch (error) {
      throw asActionError(error, key);
    }
    await this.#arrive(timeout);
  }
  async download(locator, timeout) {
    const started = new Promise((resolve) => {
      this.#onDownload = resolve;
    });
    const description = await this.act(locator, { kind: "click" }, timeout);
    const late = (what) => () => {
      throw new ActionError(`${description} was clicked, but ${what} within ${formatDuration(timeout)}`);
    };
    const download = await inTime(started, timeout, late("no download began"));
    const failure = await inTime(download.failure(), timeout, late("the download did not end"));
    if (failure) throw new ActionError(`The download failed: ${failure}`);
    const file = await download.path();
    const content = Buffer.concat(await fs.createReadStream(file, { end: maxBodyBytes - 1 }).toArray());
    const incomplete = fs.statSync(file).size > maxBodyBytes ? overLimit : void 0;
    return { url: download.url(), name: download.suggestedFilename(), content, incomplete };
  }
  acceptNextDialog() {
    this.#acceptDialog = true;
  }
  async useDevice(device) {
    this.#tabs.device = device;
    await Promise.all(this.#tabs.open.map((tab) => tab.emulate(device)));
  }
  async useSlowNetwork() {
    this.traffic.slowNetwork = true;
    await Promise.all(this.#tabs.open.map((tab) => tab.throttle()));
  }
  async useHeaders(headers) {
    this.#headers = headers;
    await addAppHeaders(this.#context, headers, this.#options.isApp);
  }
  async maskSecrets() {
    await Promise.allSettled(this.#tabs.open.map((tab) => tab.mask(this.#options.secrets())));
  }
  async storage() {
    return { ...await this.#context.storageState({ indexedDB: true }), cookies: [] };
  }
  async idleMs(patienceMs) {
    const inPage = await this.page?.call("idleMs") ?? Infinity;
    return Math.min(inPage, this.traffic.idleMs(patienceMs));
  }
  async isAtRest() {
    return !this.traffic.hasOpenRequests && this.#tabs.areAtRest();
  }
  takeDialogs() {
    return this.#dialogs.splice(0);
  }
  takeRefusal() {
    const { refused } = this.traffic;
    this.traffic.refused = void 0;
    return refused;
  }
  async lighthouse(category, runs) {
    if (this.#options.region) throw new BlockedError("Lighthouse has a browser of its own, which is in no region.");
    const { scoreWithLighthouse } = await import("./probes-browser-lighthouse.js");
    const storage = await this.#context.storageState();
    const visit = {
      url: this.#tab.url,
      device: this.device,
      headers: this.#headers,
      isApp: this.#options.isApp,
      headersFor: this.#options.headersFor,
      storage
    };
    return scoreWithLighthouse(this.#settings, visit, category, runs);
  }
  async stopRecording() {
    await inTime(this.#keepTiming(), 1e3, () => void 0).catch(() => {
    });
    await this.traffic.flush();
    this.traffic.recording = false;
    for (const { cdp } of this.#tabs.open) cdp.send("Page.stopScreencast").catch(() => {
    });
  }
  async resume() {
    await this.useDevice(this.device);
    this.traffic.recording = true;
  }
  retirePage() {
    this.#easel.takeCurrentPage();
  }
  async exhibit(content, device) {
    if ("email" in content) await this.#letEmailsReachApp();
    return this.#easel.show(content, device, this.#options.secrets());
  }
  async close() {
    this.#gate.allowed.delete(this.#allows);
    for (const url of this.#published) this.#gate.withdraw(url);
    this.#easel.clear();
    await inTime(this.#context.close(), 5e3, () => void 0).catch(() => {
    });
  }
  /** Chrome asks before a page that no local server sent may load pictures from one. An older Chrome has no such permission. */
  async #letEmailsReachApp() {
    await this.#context.grantPermissions(["local-network-access"], { origin: ownOrigin }).catch(() => {
    });
  }
  async #keepTiming() {
    const timing = await this.page?.call("timing");
    if (timing) this.traffic.time(timing);
  }
  async #navigate(url, go, timeout) {
    await this.#keepTiming();
    try {
      await go();
    } catch (error) {
      const message = messageOf(error);
      if (/Timeout \d+ms/.test(message))
        throw new ActionError(`${url} did not answer within ${formatDuration(timeout)}`);
      const isAnswer = /ERR_HTTP_RESPONSE_CODE_FAILURE|ERR_INVALID_AUTH_CREDENTIALS|ERR_BLOCKED_BY_CLIENT|interrupted by another/.test(
        message
      );
      if (!isAnswer) throw asActionError(error, "The page did not open");
      await sleep(100);
    }
    await this.#arrive(timeout);
  }
  /** Lets a new page load and paint before the next step uses it. One that never finishes loading is used as it is. */
  async #arrive(timeout) {
    await this.#tabs.awaitNewWindows(timeout);
    const tab = this.page;
    const timing = await tab?.call("timing").catch(() => void 0);
    if (!tab || !timing || timing.documentId === this.#awaited) return;
    this.#awaited = timing.documentId;
    await tab.page.waitForLoadState("load", { timeout }).catch(() => {
    });
    await tab.call("painted").then(() => this.#keepTiming()).catch(() => {
    });
  }
  async #findOne(locator, timeout) {
    const started = performance.now();
    for (; ; ) {
      const elapsed = performance.now() - started;
      const tab = this.#tab;
      const match = await locate(tab.page, locator).catch((error) => {
        if (!isTransient(error) || this.dead) throw asActionError(error, locator.description);
      });
      const mayImprove = match?.partial && elapsed < timeout / 2 && await this.idleMs(timeout) < 50;
      const found = match && !mayImprove ? await tab.describe(match) : [];
      const [only] = found;
      if (match && only && found.length === 1) return { tab, match, description: only.description };
      if (elapsed > timeout) {
        const descriptions = found.map(({ description }) => description);
        throw new ActionError(
          only ? severalMatches(locator.description, descriptions) : `Nothing visible matches ${locator.description} after ${formatDuration(timeout)}`
        );
      }
      await sleep(pollInterval(elapsed));
    }
  }
};

// src/probes/browser/driver.ts
var BrowserDriver = class _BrowserDriver {
  capabilities = new Set(forms.map(({ kind }) => kind));
  #browser;
  #gate;
  #settings;
  #standing;
  #encoder;
  /** Contexts that nothing has used, each with a blank page. */
  #spares = [];
  #crashedSpares = /* @__PURE__ */ new WeakSet();
  constructor(browser, gate, settings) {
    this.#browser = browser;
    this.#gate = gate;
    this.#settings = settings;
  }
  static start(settings) {
    return launch(settings, async (chromium, options) => {
      const browser = await chromium.launch(options);
      return new _BrowserDriver(browser, await Gate.open(browser), settings);
    });
  }
  get alive() {
    return this.#browser.isConnected();
  }
  prepareSessions(count) {
    const open = async () => {
      const context = await this.#newContext({});
      (await context.newPage()).once("crash", () => this.#crashedSpares.add(context));
      return context;
    };
    while (this.#spares.length < count) this.#spares.push(open().catch(() => void 0));
  }
  async openSession(options) {
    const spare = options.region || options.storage ? void 0 : await this.#takeSpare();
    const context = spare ?? await this.#newContext(options);
    if (options.headersFor) await this.#sendHeaders(context, options.headersFor);
    return new BrowserSession(context, this.#gate, options, this.#settings);
  }
  async encodeVideo({ frames, ...rest }) {
    this.#encoder ??= this.#openEncoder();
    const input = JSON.stringify({
      ...rest,
      frames: frames.map(({ atMs, jpeg }) => ({ atMs, jpeg: jpeg.toString("base64") }))
    });
    const page = await this.#encoder;
    return Buffer.from(
      await page.evaluate((json) => Reflect.get(globalThis, "encode")(JSON.parse(json)), input),
      "base64"
    );
  }
  async close() {
    await inTime(this.#browser.close(), 1e4, () => void 0).catch(() => {
    });
  }
  async #takeSpare() {
    const spare = await this.#spares.shift();
    if (!spare || !this.#crashedSpares.has(spare)) return spare;
    await spare.close().catch(() => {
    });
    return this.#takeSpare();
  }
  async #newContext(options) {
    const { proxy, locale, timezone, location } = options.region ?? {};
    const context = await this.#browser.newContext({
      // Each tab sets its own size, since a context's cannot change between phone and desktop.
      viewport: null,
      // Chromium goes straight to a loopback address unless that rule is taken away.
      ...proxy && { proxy: { server: proxy, bypass: "<-loopback>" } },
      ...location && { geolocation: location, permissions: ["geolocation"] },
      ...{ locale, timezoneId: timezone, storageState: options.storage }
    });
    await context.addInitScript(scripts.probe());
    return context;
  }
  async #sendHeaders(context, headersFor) {
    this.#standing ??= StandingHeaders.open(this.#browser);
    const { sources } = await this.#standing;
    const source = (url) => headersFor(url);
    sources.add(source);
    context.once("close", () => sources.delete(source));
  }
  async #openEncoder() {
    const page = await this.#browser.newPage();
    page.once("crash", () => {
      this.#encoder = void 0;
    });
    await page.goto(this.#gate.publish("<!doctype html>", "blank"));
    await page.evaluate(`void (globalThis.encode = ${scripts.encoder()})`);
    return page;
  }
};
export {
  BrowserDriver
};
