import {
  memoryCookies
} from "./probes-cookies.js";
import {
  deviceActions
} from "./steps-on-device.js";
import "./core-loopback.js";
import "./steps-forms.js";
import "./core-device.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  ActionError,
  BlockedError,
  messageOf
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// templates/webdriverio/capabilities.mts
import fs from "node:fs";
import path from "node:path";
function sessionCapabilities(written, root, fill) {
  const capabilities = JSON.parse(JSON.stringify(written), (_, part) => typeof part === "string" ? fill(part) : part);
  const app = capabilities["appium:app"];
  if (typeof app === "string" && fs.existsSync(path.resolve(root, app)))
    capabilities["appium:app"] = path.resolve(root, app);
  return { "appium:newCommandTimeout": 600, ...capabilities };
}

// src/probes/appium/client.ts
async function send(server, method, path2, body) {
  const { url, timeoutMs, place } = server;
  const signal = AbortSignal.timeout(timeoutMs);
  let response;
  let text;
  try {
    response = await fetch(url.replace(/\/$/, "") + path2, {
      ...{ method, signal, redirect: "error" },
      ...body && { body: JSON.stringify(body), headers: { "content-type": "application/json" } }
    });
    text = await response.text();
  } catch (error2) {
    const reason = signal.aborted ? `did not answer in ${formatDuration(timeoutMs)}. Raise "mobile.timeout" for a slow device` : 'cannot be reached. Start it with `appium`, or correct "mobile.server"';
    const log = [messageOf(error2 instanceof Error ? error2.cause ?? error2 : error2)];
    throw new BlockedError(`The Appium server at ${url} ${reason}.`, { place, log });
  }
  const answer = parsed(text);
  if (!answer)
    throw new BlockedError(
      `The Appium server at ${url} answered ${response.status}, and not in WebDriver's form. Check "mobile.server".`,
      { place }
    );
  if (response.ok) return answer.value;
  const { error = "unknown error", message = "" } = answer.value ?? {};
  throw Object.assign(new Error(`Appium answered "${error}": ${message}`), { name: error });
}
function parsed(text) {
  try {
    const json = JSON.parse(text);
    return "value" in json ? json : void 0;
  } catch {
    return void 0;
  }
}
var Client = class _Client {
  capabilities;
  #server;
  #path;
  constructor(server, id, capabilities) {
    this.#server = server;
    this.#path = `/session/${encodeURIComponent(id)}`;
    this.capabilities = capabilities;
  }
  static async start(server, wanted) {
    try {
      const body = { capabilities: { alwaysMatch: wanted, firstMatch: [{}] } };
      const session = await send(server, "POST", "/session", body);
      if (!session?.sessionId) throw new Error("Its answer names no session");
      return new _Client(server, session.sessionId, session.capabilities ?? {});
    } catch (error) {
      if (error instanceof BlockedError) throw error;
      const [first, ...log] = messageOf(error).split("\n");
      const reason = `The Appium server at ${server.url} refused the session. ${first}`;
      throw new BlockedError(reason, { place: server.place, log: log.slice(0, 10) });
    }
  }
  getPageSource = () => this.#send("GET", "/source");
  takeScreenshot = () => this.#send("GET", "/screenshot");
  findElements = (using, value) => this.#send("POST", "/elements", { using, value });
  elementClick = (id) => this.#send("POST", `/element/${id}/click`, {});
  elementClear = (id) => this.#send("POST", `/element/${id}/clear`, {});
  elementSendKeys = (id, text) => this.#send("POST", `/element/${id}/value`, { text });
  getElementText = (id) => this.#send("GET", `/element/${id}/text`);
  performActions = (actions) => this.#send("POST", "/actions", { actions });
  executeScript = (script, args) => this.#send("POST", "/execute/sync", { script, args });
  back = () => this.#send("POST", "/back", {});
  deleteSession = () => this.#send("DELETE", "");
  #send(method, path2, body) {
    return send(this.#server, method, this.#path + path2, body);
  }
};

// src/probes/appium/screen-page.ts
import { createHash } from "node:crypto";

// templates/webdriverio/screen.mts
var entities = { lt: "<", gt: ">", amp: "&", quot: '"', apos: "'" };
var markup = /<!--.*?-->|<(\/?)([^\s<>/!?]+)((?:\s+[^\s=<>]+\s*=\s*(?:"[^"]*"|'[^']*'))*)\s*(\/?)>/gs;
function unescaped(text) {
  return text.replace(
    /&(?:#(x[\da-f]+|\d+)|(\w+));/gi,
    (whole, code, name = "") => code ? String.fromCodePoint(Number(code.replace(/^x/i, "0x"))) : entities[name] ?? whole
  );
}
function readScreen(source) {
  const elements = [];
  let open;
  for (const [, closing, tag, written = "", empty] of source.matchAll(markup)) {
    if (!tag) continue;
    if (closing) {
      open = open?.parent;
      continue;
    }
    const pairs = [...written.matchAll(/([^\s=]+)\s*=\s*(["'])(.*?)\2/gs)];
    const attributes = Object.fromEntries(pairs.map(([, name = "", , value = ""]) => [name, unescaped(value)]));
    const element = elementOf(tag, attributes, open);
    open?.children.push(element);
    elements.push(element);
    if (!empty) open = element;
  }
  if (open || !elements.some(({ visible }) => visible)) throw new Error("Appium described no screen that can be read");
  return elements;
}
function elementOf(tag, attributes, parent) {
  const { text, label, hint, placeholderValue, displayed, visible, enabled, name, id } = attributes;
  const [kind, box] = [kindOf(tag, attributes), boxOf(attributes)];
  const shownLabel = tag.endsWith("StaticText") ? attributes.value ?? label : /(Button|Link)$/.test(tag) ? label : "";
  const resource = attributes["resource-id"];
  return {
    ...{ tag, attributes, parent, children: [], kind, box },
    ids: [attributes["content-desc"], name, id, resource, resource?.split(":id/")[1]].flatMap((given) => given || []),
    text: kind === "field" ? "" : text ?? shownLabel ?? "",
    hint: hint ?? placeholderValue ?? "",
    visible: displayed !== "false" && visible !== "false" && box.width > 0 && box.height > 0,
    enabled: enabled !== "false"
  };
}
function kindOf(tag, attributes) {
  if (/(EditText|AutoCompleteTextView|Field|XCUIElementTypeTextView)$/.test(tag)) return "field";
  if (attributes.checkable === "true" || /(Switch|Toggle|CheckBox|RadioButton)$/.test(tag)) return "toggle";
  return attributes.clickable === "true" || /(Button|Link|Cell)$/.test(tag) ? "button" : "element";
}
function boxOf({ bounds, x, y, width, height }) {
  if (bounds === void 0)
    return { x: Number(x ?? 0), y: Number(y ?? 0), width: Number(width ?? 0), height: Number(height ?? 0) };
  const [left = 0, top = 0, right = 0, bottom = 0] = (bounds.match(/-?\d+/g) ?? []).map(Number);
  return { x: left, y: top, width: right - left, height: bottom - top };
}
function isWithin({ parent }, outer) {
  return parent !== void 0 && (parent === outer || isWithin(parent, outer));
}
function textOf(element) {
  const inner = element.children.map(textOf).filter(Boolean).join(" ");
  const own = element.visible && element.text !== inner ? element.text : "";
  return [own, inner].filter(Boolean).join(" ");
}
function describeElement(element) {
  const name = textOf(element) || element.attributes.label || element.ids[0] || element.hint;
  const noun = element.kind === "element" && element.text ? "text" : element.kind;
  return name ? `${noun} "${name}"` : `${noun} ${element.tag}`;
}
function xpathOf(element, screen) {
  const quoted = (text) => text.includes('"') ? `concat("${text.replaceAll('"', `", '"', "`)}")` : `"${text}"`;
  const names = ["content-desc", "resource-id", "name", "id", "bounds", "x", "y", ...element.text ? ["text"] : []];
  const traits = Object.entries(element.attributes).filter(([name, value]) => value && names.includes(name));
  const alike = screen.filter(
    ({ tag, attributes }) => tag === element.tag && traits.every(([name, value]) => attributes[name] === value)
  );
  const tests = traits.map(([name, value]) => `[@${name}=${quoted(value)}]`).join("");
  return `(//${element.tag}${tests})[${alike.indexOf(element) + 1}]`;
}

// src/probes/appium/screen-page.ts
function webOnly() {
  throw new BlockedError("This needs a browser, and the app is a native one.");
}
var ScreenPage = class {
  /** It only names pictures. */
  url = "screen";
  isEmail = false;
  #connection;
  #secrets;
  constructor(connection, secrets) {
    this.#connection = connection;
    this.#secrets = secrets;
  }
  async find(locator, property) {
    const kind = property?.kind;
    if (kind === "attribute" || kind === "style") webOnly();
    const found = await (await this.#connection()).device.find(locator, kind === "count" ? void 0 : kind);
    return found.map(({ element, value }) => ({
      description: describeElement(element),
      states: ["visible", element.enabled ? "enabled" : "disabled"],
      value
    }));
  }
  async tapTargets(scope) {
    const targets = await (await this.#connection()).device.tapTargets(scope);
    return targets.map(({ element, width, height }) => ({
      ...{ name: describeElement(element), noun: element.kind, region: "", box: element.box },
      // Targets that share a selector are reported as a group, with no names.
      ...{ selector: describeElement(element).replace(/[.>]/g, ""), width, height, inSentence: false }
    }));
  }
  async stamp() {
    const source = await (await this.#connection()).client.getPageSource();
    return createHash("sha256").update(source).digest("hex");
  }
  async outline() {
    const screen = await (await this.#connection()).device.screen();
    return screen.filter(({ visible, kind, text, ids }) => visible && (kind !== "element" || text || ids.length > 0)).map((element) => `- ${describeElement(element)}${element.ids[0] ? ` (testid "${element.ids[0]}")` : ""}`).join("\n");
  }
  async screenshot() {
    const { client, device } = await this.#connection();
    const secrets = this.#secrets().filter(Boolean);
    const shown = secrets.length ? (await device.screen()).flatMap(({ attributes }) => Object.values(attributes)) : [];
    if (shown.some((text) => secrets.some((secret) => text.includes(secret))))
      throw new Error("the screen shows a secret, which cannot be masked on a device");
    return Buffer.from(await client.takeScreenshot(), "base64");
  }
  title = webOnly;
  copy = webOnly;
  timing = webOnly;
  width = webOnly;
  violations = webOnly;
  inspect = webOnly;
  images = webOnly;
  links = webOnly;
  emulate = webOnly;
  reveal = webOnly;
};

// templates/webdriverio/device.mts
import { setTimeout as sleep } from "node:timers/promises";

// templates/webdriverio/matching.mts
var fits = ({ source, flags }, text) => text !== "" && new RegExp(source, flags).test(text);
function answers(element, { by, role, name, value = "" }) {
  const { kind, ids, text, hint, attributes } = element;
  const isCalled = (...names) => !name || names.some((candidate) => fits(name, candidate));
  const labels = [attributes["content-desc"], attributes.name, attributes.id, attributes.label, hint].map(
    (l) => l ?? ""
  );
  if (by === "testid") return ids.includes(value);
  if (by === "text") return isCalled(text);
  if (by === "field" || role === "textbox") return kind === "field" && isCalled(...labels);
  if (role === "button") return kind === "button" && isCalled(...labels, textOf(element));
  if (by !== "control") throw new Error(`A native app has no ${role ?? by} to look for`);
  if (kind !== "element") return isCalled(...labels, textOf(element));
  const isWhole = name?.source.startsWith("^") === true;
  return isWhole && isCalled(...labels.filter((label) => label !== text));
}
function matching(screen, locator) {
  const { queries, containing, ordinal, inside } = locator;
  const scopes = inside && matching(screen, inside);
  const candidates = screen.filter(
    (element) => element.visible && (!scopes || scopes.some((scope) => isWithin(element, scope))) && (!containing || fits(containing, textOf(element)))
  );
  for (const query of queries) {
    const all = candidates.filter((element) => answers(element, query));
    const found = query.name ? all.filter((outer) => !all.some((inner) => isWithin(inner, outer))) : all;
    if (found.length === 0) continue;
    return ordinal === void 0 ? found : ordinal === "last" ? found.slice(-1) : found.slice(ordinal - 1, ordinal);
  }
  return [];
}

// templates/webdriverio/device.mts
var Unmet = class extends Error {
};
var Moved = class extends Error {
};
var longPressMs = 900;
var elementKey = "element-6066-11e4-a52e-4f735466cecf";
var hasCode = (error, codes) => error instanceof Error && codes.test(error.name);
var hasMoved = (error) => error instanceof Moved || hasCode(error, /^(stale element|no such element)/);
function several(description, found) {
  const names = found.slice(0, 5).map(describeElement).join(", ");
  return `${description} matches ${found.length} elements where one is needed: ${names}. Say which with "first", "in" or "containing"`;
}
var Device = class {
  /** Whether the app may have left its first screen. */
  touched = false;
  #remote;
  #source = "";
  #changedAt = 0;
  constructor(remote) {
    this.#remote = remote;
  }
  async screen() {
    const source = await this.#remote.getPageSource();
    if (source !== this.#source) [this.#source, this.#changedAt] = [source, performance.now()];
    return readScreen(source);
  }
  /** For how long the screen has been seen to stay the same. */
  async idleMs() {
    await this.screen();
    return performance.now() - this.#changedAt;
  }
  async find(locator, measure) {
    for (let tries = 1; ; tries++) {
      const screen = await this.screen();
      const found = matching(screen, locator);
      const [only] = found;
      if (!measure || !only || found.length > 1) return found.map((element) => ({ element }));
      try {
        return [{ element: only, value: await this.#measure(only, screen, measure) }];
      } catch (error) {
        if (!hasMoved(error) || tries === 5) throw error;
      }
    }
  }
  async tapTargets(scope) {
    const screen = await this.screen();
    const scopes = scope && matching(screen, scope);
    return screen.filter(({ visible, enabled, kind }) => visible && enabled && kind !== "element").filter((element) => !scopes || scopes.some((outer) => outer === element || isWithin(element, outer))).map((element) => ({ element, ...this.#sizeOf(element) }));
  }
  /** Waits for one enabled element, and resolves to a description of it. */
  async touch(locator, touch, timeoutMs) {
    for (const deadline = performance.now() + timeoutMs; ; await sleep(100)) {
      const isLast = performance.now() > deadline;
      const screen = await this.screen();
      const found = matching(screen, locator);
      const [element] = found;
      if (!element || found.length > 1 || !element.enabled) {
        if (!isLast) continue;
        if (!element) throw new Unmet(`Nothing visible matches ${locator.description}`);
        throw new Unmet(
          found.length > 1 ? several(locator.description, found) : `${describeElement(element)} is disabled`
        );
      }
      try {
        this.touched = true;
        await this.#perform(element, screen, touch);
        this.#changedAt = performance.now();
        return describeElement(element);
      } catch (error) {
        if (hasCode(error, /^(invalid element state|element not interactable|element click intercepted)/))
          throw new Unmet(`${describeElement(element)} does not take ${touch.kind === "fill" ? "text" : "a tap"}`);
        if (!hasMoved(error) || isLast) throw error;
      }
    }
  }
  async back() {
    this.touched = true;
    await this.#remote.back();
    this.#changedAt = performance.now();
  }
  /** Starts the app again with its data kept. False if the session does not say which app it is. */
  async relaunch() {
    const [appId, bundleId] = [this.#capability("appPackage"), this.#capability("bundleId")];
    if (!appId && !bundleId) return false;
    for (const script of ["mobile: terminateApp", "mobile: activateApp"])
      await this.#remote.executeScript(script, [appId ? { appId } : { bundleId }]);
    this.touched = false;
    return true;
  }
  async #perform(element, screen, touch) {
    const id = await this.#idOf(element, screen);
    if (touch.kind === "click") return this.#remote.elementClick(id);
    if (touch.kind === "fill") {
      await this.#remote.elementClear(id);
      return touch.value && this.#remote.elementSendKeys(id, touch.value);
    }
    const { x, y, width, height } = element.box;
    const actions = [
      { type: "pointerMove", duration: 0, x: Math.round(x + width / 2), y: Math.round(y + height / 2) },
      { type: "pointerDown", button: 0 },
      { type: "pause", duration: longPressMs },
      { type: "pointerUp", button: 0 }
    ];
    return this.#remote.performActions([
      { type: "pointer", id: "finger", parameters: { pointerType: "touch" }, actions }
    ]);
  }
  async #measure(element, screen, measure) {
    if (measure === "height" || measure === "width") return this.#sizeOf(element)[measure];
    if (element.kind !== "field") return measure === "text" ? textOf(element) : void 0;
    if (element.attributes.password === "true" || element.tag.includes("Secure"))
      throw new Error("A device does not tell what a password field holds");
    const text = await this.#remote.getElementText(await this.#idOf(element, screen));
    return text === element.hint ? "" : text;
  }
  /** In points or dp, which are what a CSS pixel is on a phone. Android's `bounds` are in the screen's own pixels. */
  #sizeOf({ box, attributes }) {
    const ratio = attributes.bounds === void 0 ? 1 : Number(this.#capability("pixelRatio"));
    if (!(ratio > 0)) throw new Error('The session gives no "pixelRatio", so sizes cannot be measured');
    const scaled = (pixels) => {
      const whole = Math.round(pixels / ratio);
      return Math.abs(whole * ratio - pixels) <= 0.5 ? whole : Math.round(pixels / ratio * 100) / 100;
    };
    return { width: scaled(box.width), height: scaled(box.height) };
  }
  async #idOf(element, screen) {
    const [found] = await this.#remote.findElements("xpath", xpathOf(element, screen));
    const id = found?.[elementKey];
    if (!id) throw new Moved(`Appium lists ${describeElement(element)}, and then does not find it`);
    return id;
  }
  #capability(name) {
    const capabilities = this.#remote.capabilities;
    return capabilities[name] ?? capabilities[`appium:${name}`];
  }
};

// src/probes/appium/session.ts
var nothing = async () => {
};
var AppiumSession = class {
  /** Those of HTTP steps. The app's own cannot be seen, and nor can its requests. */
  cookies = memoryCookies();
  traffic = {
    network: [],
    console: [],
    navigations: [],
    cuts: /* @__PURE__ */ new Set(),
    flush: nothing,
    exchange: webOnly
  };
  device = "phone";
  dead = void 0;
  page;
  #start;
  #connection;
  #closing;
  constructor(start, options) {
    this.#start = start;
    this.page = new ScreenPage(() => this.started(), options.secrets);
  }
  async started() {
    if (this.#closing) throw new Error("The session has ended");
    this.#connection ??= this.#start().then((client) => ({ client, device: new Device(client) }));
    return this.#connection;
  }
  /** Goes to the first screen. */
  async open() {
    const { client, device } = await this.started();
    if (!device.touched || await device.relaunch()) return;
    await client.deleteSession();
    this.#connection = void 0;
    await this.started();
  }
  async goBack() {
    await (await this.started()).device.back();
  }
  async act(locator, gesture, timeoutMs) {
    const { kind } = gesture;
    const touch = gesture.kind === "fill" ? { kind: "fill", value: gesture.value } : kind === "click" || kind === "long-press" ? { kind } : webOnly();
    try {
      return await (await this.started()).device.touch(locator, touch, timeoutMs);
    } catch (error) {
      throw error instanceof Unmet ? new ActionError(error.message) : error;
    }
  }
  async idleMs() {
    return (await this.started()).device.idleMs();
  }
  close() {
    const end = async () => void await (await this.#connection)?.client.deleteSession();
    this.#closing ??= end().catch(nothing);
    return this.#closing;
  }
  takeDialogs = () => [];
  takeRefusal = () => void 0;
  useDevice = nothing;
  /** They go with HTTP steps alone. */
  useHeaders = nothing;
  /** A picture that would show a secret is not taken. */
  maskSecrets = nothing;
  stopRecording = nothing;
  resume = nothing;
  reload = webOnly;
  showEmail = webOnly;
  press = webOnly;
  download = webOnly;
  acceptNextDialog = webOnly;
  useSlowNetwork = webOnly;
  lighthouse = webOnly;
  exhibit = webOnly;
};

// src/probes/appium/driver.ts
var AppiumDriver = class {
  capabilities = deviceActions;
  alive = true;
  encodeVideo = webOnly;
  #config;
  #mobile;
  #sessions = [];
  constructor(config, mobile) {
    this.#config = config;
    this.#mobile = mobile;
  }
  async openSession(options) {
    const { server: url, timeout: timeoutMs, capabilities } = this.#mobile;
    const server = { url, timeoutMs, place: this.#config.locate("mobile", "server") };
    const wanted = sessionCapabilities(capabilities, this.#config.root, options.fill);
    const session = new AppiumSession(() => Client.start(server, wanted), options);
    this.#sessions.push(session);
    await session.started();
    return session;
  }
  async close() {
    await Promise.all(this.#sessions.splice(0).map((session) => session.close()));
  }
};
export {
  AppiumDriver
};
