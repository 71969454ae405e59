import {
  StandingHeaders,
  addAppHeaders,
  launch,
  scripts
} from "./runtime-browser-launch.js";
import {
  Gate,
  Recorder,
  isEmailPage,
  longPressMs,
  ownOrigin,
  whyUnsearched
} from "./runtime-browser-recorder.js";
import {
  maxBodyBytes,
  overLimit
} from "./runtime-http-body.js";
import {
  handedOver,
  locate,
  soughtBy,
  withinReach
} from "./runtime-browser-locate.js";
import "./core-system-environment-variables.js";
import {
  imagesAudit,
  tapTargetsAudit,
  timingBinding,
  videoFrame
} from "./audits-tap-targets.js";
import {
  visualAudit
} from "./page-visibility.js";
import "./core-page.js";
import {
  devices
} from "./core-device.js";
import {
  headerValue,
  isRead
} from "./core-observation.js";
import {
  asRead,
  listOf,
  printable,
  severalMatches
} from "./core-text-wording.js";
import "./core-package-files.js";
import {
  inTime,
  pollInterval,
  sleep
} from "./core-system-waiting.js";
import {
  ActionError,
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import "./bundler-helpers.js";

// src/runtime/browser/session.ts
import fs from "node:fs";

// src/runtime/browser/failure.ts
function isTransient(error) {
  return /context was destroyed|Cannot find (default execution )?context|Promise was collected|frame (was|has been|got) detached|navigat(ed|ing)|has been closed|not attached|__proofgate is not defined/i.test(
    messageOf(error)
  );
}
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
  const code = /Element is not an? <|Not a checkbox|cannot be filled/.test(message) ? "wrong-element" : "unusable";
  return new ActionError(code, `${subject}: ${message.split("\n")[0]?.replace(/^[\w.]+: (Error: )?/, "")}`);
}

// src/runtime/browser/find-one.ts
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

// src/runtime/browser/typing.ts
var mostKeys = 100;
async function typeInto({ page, cdp }, field, { text, isSecret }, timeout) {
  const node = await field.elementHandle({ timeout });
  await node.waitForElementState("editable", { timeout });
  const keys = await node.evaluateHandle((element) => {
    const events = [];
    const note = (event) => events.push(event);
    element.focus();
    for (const type of ["keydown", "keypress", "beforeinput"]) addEventListener(type, note, true);
    return { events, note };
  });
  await node.selectText({ timeout });
  const letters = [...text];
  const pasted = isSecret ? letters.length : Math.max(0, letters.length - mostKeys);
  if (pasted > 0) await cdp.send("Input.insertText", { text: letters.slice(0, pasted).join("") });
  if (isSecret) await page.keyboard.press("End");
  for (const part of letters.slice(pasted).join("").split(/([\r\n\t]+)/).filter(Boolean))
    await (/^[\r\n\t]/.test(part) ? page.keyboard.insertText(part) : page.keyboard.type(part));
  const wasRefused = node.evaluate((element, { events, note }) => {
    for (const type of ["keydown", "keypress", "beforeinput"]) removeEventListener(type, note, true);
    const content = "value" in element ? element.value : element.textContent;
    return content === "" && element.isConnected && events.some(({ defaultPrevented }) => defaultPrevented);
  }, keys);
  return wasRefused.catch(() => false);
}

// src/runtime/browser/gestures.ts
async function perform(tab, element, gesture, timeout) {
  const isBox = gesture.kind === "check" || gesture.kind === "uncheck";
  if (isBox && await element.isChecked({ timeout }) === (gesture.kind === "check")) return {};
  const { isOwnHandle, takesTyping } = await awaitUsable(tab, element, gesture, timeout);
  const handle = async () => isOwnHandle ? element : element.evaluateHandle((node) => __proofgate.handleOf(node), void 0, { timeout });
  const click = async (options) => (await handle()).click(options);
  const point = (use) => pointAt(tab, element, timeout, use);
  switch (gesture.kind) {
    case "click":
      await point(click);
      break;
    case "double-click":
      await point((options) => element.dblclick({ ...options, delay: 30 }));
      break;
    case "hover":
      await point((options) => element.hover(options));
      break;
    case "long-press":
      await point(() => longPress(tab, element, timeout));
      break;
    case "check":
    case "uncheck":
      await setChecked(element, gesture.kind === "check", timeout, () => point(click));
      break;
    case "fill":
      if (takesTyping && gesture.text !== "") return { keysRefused: await typeInto(tab, element, gesture, timeout) };
      await element.fill(gesture.text, { timeout });
      break;
    case "select":
      await select(element, gesture.value, timeout);
      break;
    case "upload":
      await upload(tab, element, gesture.value, timeout);
  }
  return {};
}
async function awaitUsable(tab, element, { kind }, timeout) {
  for (const deadline = performance.now() + timeout; ; await sleep(50)) {
    const readiness = await tab.read(element, "readiness");
    if (!readiness) return { isOwnHandle: true };
    const obstacle = readiness.outOfReach ?? (readiness.isDisabled && kind !== "hover" ? "not enabled" : void 0);
    if (!obstacle) return readiness;
    if (performance.now() > deadline) throw new UnusableElement(obstacle);
  }
}
async function pointAt(tab, element, timeout, use) {
  const hasPaused = await tab.read(element, "pauseAnimations");
  try {
    await use({ timeout });
  } catch (error) {
    if (!isRestless(error)) throw error;
    await element.evaluate((node) => node.scrollIntoView({ block: "nearest" }), void 0, { timeout });
    if (!(await tab.read(element, "readiness"))?.takesClick) throw error;
    await use({ timeout, force: true });
  } finally {
    if (hasPaused) await tab.call("resumeAnimations").catch(() => {
    });
  }
}
async function setChecked(element, checked, timeout, click) {
  const node = await element.elementHandle({ timeout });
  await click();
  const unchanged = () => node.isChecked().then(
    (now) => now !== checked,
    () => false
  );
  for (const deadline = performance.now() + timeout; await unchanged(); await sleep(50)) {
    if (performance.now() > deadline)
      throw new ActionError("unusable", `It was clicked, and is still ${checked ? "unchecked" : "checked"}`);
  }
}
async function select(element, wanted, timeout) {
  const read = (node) => node instanceof HTMLSelectElement ? [...node.options].map(({ label, value }) => ({ label, value })) : void 0;
  for (const deadline = performance.now() + timeout; ; await sleep(50)) {
    const options = await element.evaluate(read, void 0, { timeout });
    if (!options) throw new ActionError("wrong-element", "It is not a <select>. Click it, and then click the option");
    const byLabel = options.findIndex(({ label }) => asRead(label) === asRead(wanted));
    const index = byLabel >= 0 ? byLabel : options.findIndex(({ value }) => value === wanted);
    if (index >= 0) return element.selectOption({ index }, { timeout });
    if (performance.now() > deadline)
      throw new ActionError(
        "unusable",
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
  if (!box) throw new ActionError("unusable", "It has no place on the screen");
  await cdp.send("Input.dispatchTouchEvent", {
    type: "touchStart",
    touchPoints: [{ x: box.x + box.width / 2, y: box.y + box.height / 2 }]
  });
  await sleep(longPressMs);
  await cdp.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

// src/runtime/browser/held-writes.ts
async function holdWrites(context, before) {
  await context.route("**/*", async (route) => {
    const request = route.request();
    const method = request.method();
    if (!isRead({ method })) {
      const text = request.postData();
      const body = text === null ? void 0 : { kind: "text", text };
      await before({ method, url: request.url(), headers: Object.entries(request.headers()), body }).catch(() => {
      });
    }
    await route.fallback().catch(() => {
    });
  });
}

// src/runtime/browser/preview-tab.ts
import { setTimeout as sleep2 } from "node:timers/promises";
var loadTimeout = 1e4;
var settling = { quietMs: 120, mostMs: 2e3 };
var PreviewTab = class {
  #tabs;
  #gate;
  #held;
  #given;
  #loading = /* @__PURE__ */ new Set();
  constructor(tabs, gate) {
    this.#tabs = tabs;
    this.#gate = gate;
  }
  /** Takes over the current page, which no step will use again, unless it has one already. */
  takeCurrentPage() {
    if (!this.#held) this.#given ??= this.#tabs.retire();
  }
  async show(content, screen, secrets) {
    this.#held ??= await this.#setUp();
    const { tab, id } = this.#held;
    await Promise.all([typeof screen === "number" ? tab.resize(screen) : tab.emulate(screen), tab.mask(secrets)]);
    if ("email" in content) {
      const url2 = this.#gate.publish(content.email, "email");
      await tab.page.goto(url2, { timeout: loadTimeout, waitUntil: "domcontentloaded" }).finally(() => this.#gate.withdraw(url2));
      return tab;
    }
    const { url, quirks, tree = "", source = "" } = "copy" in content ? content.copy : content.rerun;
    if (url.includes("#")) await tab.page.goto("about:blank");
    this.#gate.pin(id, "rerun" in content ? source : quirks ? "<html>" : "<!doctype html>", "rerun" in content);
    this.#loading.clear();
    await tab.page.goto(url, { timeout: loadTimeout });
    if ("rerun" in content) {
      await this.#untilStill(tab);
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
  async #untilStill(tab) {
    const deadline = performance.now() + settling.mostMs;
    let last;
    while (performance.now() < deadline) {
      const stamp = this.#loading.size === 0 ? await tab.call("stamp") : void 0;
      if (stamp !== void 0 && stamp === last) return;
      last = stamp;
      await sleep2(settling.quietMs);
    }
  }
  async #setUp() {
    const tab = this.#given?.page.isClosed() === false ? this.#given : await this.#tabs.aside();
    tab.page.on("request", (request) => request.resourceType() !== "eventsource" && this.#loading.add(request));
    tab.page.on("requestfinished", (request) => this.#loading.delete(request));
    tab.page.on("requestfailed", (request) => this.#loading.delete(request));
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

// src/runtime/browser/assets.ts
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

// src/runtime/browser/tab.ts
import { randomUUID } from "node:crypto";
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
  /** Set while it has a width that is not its device's. */
  #width;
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
  get device() {
    return this.#device ?? "desktop";
  }
  get width() {
    return this.#width ?? devices[this.device].width;
  }
  get mobile() {
    return devices[this.device].mobile;
  }
  title() {
    return this.#steadily(() => this.#evaluate("document.title"));
  }
  find(locator, property) {
    const read = async () => {
      const match = await this.locate(locator);
      return match ? this.describe(match, property) : [];
    };
    return this.#steadily(read, locator.description);
  }
  /** Where it finds nothing, it scrolls to what may fade in, for the next look to find. */
  async locate(locator) {
    const match = await locate(this.page, locator);
    if (!match) await this.call("scrollToFaded", soughtBy(locator));
    return match;
  }
  describe({ handle }, property) {
    return this.read(handle, "describe", property);
  }
  read(handle, reader, detail) {
    const read = async () => {
      const token = randomUUID();
      const count = await handedOver(handle, token).count();
      const inPlace = (elements, [name, value]) => Reflect.apply(__proofgate.readers[name], null, [elements, value]);
      const handed = await this.call("readHanded", token, count, reader, detail);
      return handed ?? handle.evaluateAll(inPlace, [reader, detail]);
    };
    return this.#steadily(read);
  }
  stamp = () => this.call("stamp");
  assetsDigest = () => this.assets.digest();
  links = () => this.call("links");
  measure = ({ id }, ...args) => this.call("measure", id, ...args);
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
  /** Undefined unless each locator finds exactly one element that the measurement applies to. */
  async inspect(kind, target, other) {
    const only = async (locator) => {
      const handle = locator && (await locate(this.page, locator))?.handle;
      return handle && await handle.count() === 1 ? handle.elementHandle() : void 0;
    };
    const [first, second] = [await only(target), await only(other)];
    const measured = await first?.evaluate(
      (element, [audit, wanted, beside]) => __proofgate.measure(audit, wanted, element, beside),
      [visualAudit.id, kind, second]
    );
    return measured;
  }
  async timing() {
    const { url, vitals, ageMs } = await this.call("timing");
    return { url, vitals, ageMs, slowNetwork: this.slow };
  }
  async tapTargets(scope) {
    if (!scope) return this.measure(tapTargetsAudit);
    const read = async () => {
      const match = await locate(this.page, scope);
      return match ? this.read(match.handle, "tapTargets") : [];
    };
    return this.#steadily(read, scope.description);
  }
  measureWithAxe = ({ id }) => this.#steadily(async () => {
    const frames = this.page.frames().slice(1);
    await this.#evaluate(scripts.axe());
    await Promise.allSettled(frames.map((frame) => inTime(frame.evaluate(scripts.axe()), 2e3, () => void 0)));
    const hasFrames = frames.some((frame) => /^https?:|^about:srcdoc/.test(frame.url()));
    return this.#evaluate(`__proofgate.measure(${JSON.stringify(id)}, ${hasFrames})`);
  });
  /** Through the protocol and not the context's options, which could not change while the page stays open. */
  async emulate(device) {
    if (device === this.#device && this.#width === void 0) return;
    this.#width = void 0;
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
  async resize(width) {
    if (width === this.#width) return;
    this.#width = width;
    const { height } = devices.desktop;
    await this.cdp.send("Emulation.setDeviceMetricsOverride", { width, height, mobile: false, deviceScaleFactor: 1 });
    await this.call("nextFrame");
  }
  press(key) {
    return this.page.keyboard.press(key);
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
  /** Scrolls through, up to a height, so that lazy content loads. */
  async reveal(maxHeight, { still = false } = {}) {
    await this.call("scrollThrough", maxHeight);
    await inTime(Promise.all([this.measure(imagesAudit, 1500), this.call("fontsReady")]), 2e3, () => void 0);
    if (still) await this.call("endAnimations");
    return this.call("extent");
  }
  async picture(secrets) {
    await this.mask(secrets).catch(() => {
    });
    return this.screenshot();
  }
  /** A PNG of the screen, which disturbs nothing; or of a part of the document, which may resize the page. */
  async screenshot(part) {
    const { data } = await this.cdp.send("Page.captureScreenshot", {
      clip: part,
      captureBeyondViewport: part !== void 0
    });
    return Buffer.from(data, "base64");
  }
  /** A PNG of a small part of the document, which is scrolled to. It takes half the time of one beyond the screen. */
  async glimpse(part) {
    const isOnScreen = await this.call("scrollToBox", part);
    const clip = { ...part, scale: 1 };
    const { data } = await this.cdp.send("Page.captureScreenshot", { clip, captureBeyondViewport: !isOnScreen });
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

// src/runtime/browser/tabs.ts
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
      this.#recordVideo(tab)
    ]);
    if (!page.isClosed()) this.open.push(tab);
    return tab;
  }
  async #recordVideo(tab) {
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

// src/runtime/browser/session.ts
var BrowserSession = class {
  /** Its page is stuck in a loop, so nothing more waits on it. */
  hung = false;
  traffic;
  cookies;
  #context;
  #gate;
  #options;
  #settings;
  #tabs;
  #previewTab;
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
    this.traffic = new Recorder(context, options, gate.workerScripts);
    this.#tabs = new Tabs(context, options, this.traffic);
    this.#previewTab = new PreviewTab(this.#tabs, gate);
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
  /** Why nothing more can be checked in it. */
  get dead() {
    if (!this.#context.browser()?.isConnected()) return "The browser was closed or killed";
    return this.#tabs.crashed ? "The browser's tab crashed" : void 0;
  }
  get tab() {
    if (this.page) return this.page;
    throw new ActionError("out-of-order", "No page is open");
  }
  async open(url, timeout) {
    const { page } = await this.#tabs.currentOrNew();
    await this.#navigate(url, () => page.goto(url, { timeout, waitUntil: "commit" }), timeout);
  }
  reload(timeout) {
    const { page, url } = this.tab;
    return this.#navigate(url, () => page.reload({ timeout, waitUntil: "commit" }), timeout);
  }
  async goBack(timeout) {
    const { page, cdp } = this.tab;
    const { currentIndex, entries } = await cdp.send("Page.getNavigationHistory");
    const url = entries[currentIndex - 1]?.url ?? "about:blank";
    if (url === "about:blank") throw new ActionError("out-of-order", "There is no earlier page in this tab");
    await this.#navigate(url, () => page.goBack({ timeout, waitUntil: "commit" }), timeout);
  }
  async goForward(timeout) {
    const { page, cdp } = this.tab;
    const { currentIndex, entries } = await cdp.send("Page.getNavigationHistory");
    const url = entries[currentIndex + 1]?.url;
    if (!url) throw new ActionError("out-of-order", "There is no later page in this tab");
    await this.#navigate(url, () => page.goForward({ timeout, waitUntil: "commit" }), timeout);
  }
  async showEmail(html, timeout) {
    await this.#letEmailsReachApp();
    const url = this.#gate.publish(html, "email");
    this.#published.push(url);
    return this.open(url, timeout);
  }
  /** `onFound` runs just before the gesture. */
  async act(locator, gesture, timeout, onFound) {
    await this.#awaitScripts(timeout);
    const deadline = performance.now() + timeout;
    let found = await findOne(this, locator, timeout);
    if (await this.#awaitScripts(timeout)) found = await findOne(this, locator, timeout);
    const { tab, match, description } = found;
    const left = Math.ceil(Math.max(1e3, deadline - performance.now()));
    await onFound?.();
    this.traffic.noteAction();
    const effect = await perform(tab, match.handle, gesture, left).catch((error) => {
      if (!tab.page.isClosed() || this.dead) throw asActionError(error, description);
    });
    await this.#arrive(timeout);
    return { description, ...effect };
  }
  async press(key, timeout) {
    await this.#awaitScripts(timeout);
    this.traffic.noteAction();
    const { page } = this.tab;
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
    const { description } = await this.act(locator, { kind: "click" }, timeout);
    const late = (what) => () => {
      throw new ActionError("no-answer", `${description} was clicked, but ${what} within ${formatDuration(timeout)}`);
    };
    const download = await inTime(started, timeout, late("no download began"));
    const failure = await inTime(download.failure(), timeout, late("the download did not end"));
    if (failure) throw new ActionError("no-answer", `The download failed: ${failure}`);
    const file = await download.path();
    const content = Buffer.concat(await fs.createReadStream(file, { end: maxBodyBytes - 1 }).toArray());
    const incomplete = fs.statSync(file).size > maxBodyBytes ? overLimit : void 0;
    const url = download.url();
    const { responseHeaders = [] } = this.traffic.network.findLast((entry) => entry.url === url) ?? {};
    const contentType = headerValue(responseHeaders, "content-type");
    return { url, name: download.suggestedFilename(), content, contentType, incomplete };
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
    const { isApp, beforeWrite } = this.#options;
    await addAppHeaders(this.#context, headers, isApp);
    if (beforeWrite) await holdWrites(this.#context, beforeWrite);
  }
  async maskSecrets() {
    await Promise.allSettled(this.#tabs.open.map((tab) => tab.mask(this.#options.secrets())));
  }
  async storage() {
    return { ...await this.#context.storageState({ indexedDB: true }), cookies: [] };
  }
  /** For how long the page has done nothing, and asked for nothing younger than `patienceMs`. */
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
  /** An address on another origin that the page tried to go to since the last call. */
  takeRefusal() {
    const { refused } = this.traffic;
    this.traffic.refused = void 0;
    return refused;
  }
  async lighthouse(category, runs) {
    if (this.#options.region)
      throw new BlockedError("region", "Lighthouse has a browser of its own, which is in no region.");
    const { scoreWithLighthouse } = await import("./runtime-browser-lighthouse.js");
    const storage = await this.#context.storageState();
    const visit = {
      url: this.tab.url,
      device: this.device,
      headers: this.#headers,
      isApp: this.#options.isApp,
      headersFor: this.#options.headersFor,
      storage
    };
    return scoreWithLighthouse(this.#settings, visit, category, runs);
  }
  /** So that gathering evidence adds nothing to the recording. */
  async stopRecording() {
    await inTime(this.#keepTiming(), 1e3, () => void 0).catch(() => {
    });
    await this.traffic.flush();
    this.traffic.recording = false;
    for (const { cdp } of this.#tabs.open) cdp.send("Page.stopScreencast").catch(() => {
    });
  }
  /** Undoes what gathering evidence did to the device, and records again. */
  async resume() {
    await this.useDevice(this.device);
    this.traffic.recording = true;
  }
  /** Says that nothing needs the current page any more, so that previews may take its place. */
  retirePage() {
    this.#previewTab.takeCurrentPage();
  }
  /** Shows it on a page that no step uses. */
  async preview(content, screen) {
    if ("email" in content) await this.#letEmailsReachApp();
    return this.#previewTab.show(content, screen, this.#options.secrets());
  }
  async close() {
    this.#gate.allowed.delete(this.#allows);
    for (const url of this.#published) this.#gate.withdraw(url);
    this.#previewTab.clear();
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
        throw new ActionError("no-answer", `${url} did not answer within ${formatDuration(timeout)}`);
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
  /** A control that the server drew does nothing until its script has come. Says whether there was one to wait for. */
  async #awaitScripts(timeout) {
    const isDue = () => this.traffic.awaited.some(({ entry, ageMs }) => entry.type === "script" && ageMs < timeout);
    if (!isDue()) return false;
    const deadline = performance.now() + timeout;
    while (isDue() && performance.now() < deadline) {
      await sleep(20);
      if (!isDue()) await sleep(50);
    }
    return true;
  }
};

// src/runtime/browser/driver.ts
var BrowserDriver = class _BrowserDriver {
  /** The calls that were waited for in vain, and that no later scenario of the run waits for again. */
  longPolls = /* @__PURE__ */ new Set();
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
  /** Opens this many blank browsers ahead of need, for `openSession` to hand out. */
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
      locale,
      timezoneId: timezone,
      storageState: options.storage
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
