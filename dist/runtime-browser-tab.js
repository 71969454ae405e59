import {
  StandingHeaders,
  addAppHeaders,
  launch,
  scripts
} from "./runtime-browser-launch.js";
import {
  Conditions,
  Gate,
  Recorder,
  UnusableElement,
  asActionError,
  findOne,
  isDetached,
  isEmailPage,
  isRestless,
  isTransient,
  longPressMs,
  ownOrigin,
  usualConditions
} from "./runtime-browser-traffic-recorder.js";
import {
  maxBodyBytes,
  overLimit
} from "./runtime-http-body.js";
import {
  handedOver,
  locate,
  soughtBy,
  testIdOf,
  useTestId
} from "./runtime-browser-targets-locate.js";
import {
  imagesAudit,
  noteBinding,
  tapTargetsAudit,
  timingBinding,
  videoFrame
} from "./audits-tap-targets.js";
import {
  visualAudit
} from "./page-visibility.js";
import {
  plainNumber
} from "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import {
  devices
} from "./core-device.js";
import "./core-system-model-provider.js";
import {
  headerValue,
  isRead
} from "./core-observation.js";
import {
  asRead,
  listOf
} from "./core-text-wording.js";
import "./core-package-files.js";
import {
  ActionError,
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime,
  sleep
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/runtime/browser/dialogs.ts
var mostNoted = 10;
var Dialogs = class {
  /** For the next one. Without `text`, a prompt keeps its own. */
  next;
  #noted = [];
  constructor(context) {
    context.on("dialog", (dialog) => {
      const leaving = dialog.type() === "beforeunload";
      const { accept = leaving, text = dialog.defaultValue() } = (leaving ? void 0 : this.next) ?? {};
      if (!leaving) this.next = void 0;
      if (this.#noted.length < mostNoted)
        this.#noted.push(`${accept ? "Accepted" : "Dismissed"} the ${dialog.type()} "${dialog.message()}"`);
      (accept ? dialog.accept(text) : dialog.dismiss()).catch(() => {
      });
    });
  }
  /** What became of those since the last call, a sentence each. */
  take() {
    return this.#noted.splice(0);
  }
};

// src/runtime/browser/downloads.ts
import fs from "node:fs";
var Downloads = class {
  #traffic;
  #onDownload;
  constructor(context, traffic) {
    this.#traffic = traffic;
    const watch = (page) => page.on("download", (download) => this.#onDownload?.(download));
    for (const page of context.pages()) watch(page);
    context.on("page", watch);
  }
  /** `click` starts the download, and says which element it used. */
  async take(click, timeout) {
    const started = new Promise((resolve) => {
      this.#onDownload = resolve;
    });
    const { description } = await click();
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
    const { responseHeaders = [] } = this.#traffic.network.findLast((entry) => entry.url === url) ?? {};
    const contentType = headerValue(responseHeaders, "content-type");
    return { url, name: download.suggestedFilename(), content, contentType, incomplete };
  }
};

// src/runtime/browser/gestures/choosing.ts
var mostPresses = 2e3;
function noSuchOption(wanted, labels) {
  const others = listOf(
    labels.map((label) => `"${label}"`),
    10
  );
  return new ActionError("unusable", `It has no option "${wanted}"${others && `, only ${others}`}`);
}
async function select(tab, element, wanted, timeout) {
  const kindOf = (node2) => {
    const control = node2 instanceof HTMLLabelElement ? node2.control ?? node2 : node2;
    if (control instanceof HTMLSelectElement) return "native";
    if (control.matches("[role=listbox], [role=radiogroup], fieldset")) return "list";
    if (control.matches("input[role=combobox]:not([readonly])")) return "search";
    return control.matches("[role=combobox], [aria-haspopup=listbox]") ? "button" : void 0;
  };
  const kind = await element.evaluate(kindOf, void 0, { timeout });
  if (!kind)
    throw new ActionError(
      "wrong-element",
      "It is not a <select>, a combobox or a listbox. Click it, and then click the option"
    );
  if (kind === "native") return selectNative(element, wanted, timeout);
  const node = await element.elementHandle({ timeout });
  if (kind !== "list" && await node.getAttribute("aria-expanded") !== "true") await element.click({ timeout });
  if (kind === "search") await node.fill(wanted, { timeout });
  const controlled = await node.getAttribute("aria-controls");
  const page = await node.ownerFrame() ?? tab.page;
  const own = controlled ? page.locator(`[id=${JSON.stringify(controlled)}]`) : void 0;
  const scope = kind === "list" ? element : own && await own.count() > 0 ? own : page.locator("[role=listbox]");
  return clickOption(
    scope.locator("[role=option], [role=radio], label:has(input[type=radio])").visible(),
    wanted,
    timeout
  );
}
async function clickOption(options, wanted, timeout) {
  const read = (nodes) => nodes.map((node) => ({
    label: __proofgate.onElements.labelOf(node),
    value: node.getAttribute("data-value") ?? node.getAttribute("value") ?? ""
  }));
  const index = await indexOfOption(() => options.evaluateAll(read), wanted, timeout);
  await options.nth(index).click({ timeout });
}
async function selectNative(element, wanted, timeout) {
  const read = (node) => {
    const control = node instanceof HTMLLabelElement ? node.control : node;
    return [...control.options].map(({ label, value }) => ({ label, value }));
  };
  const index = await indexOfOption(() => element.evaluate(read, void 0, { timeout }), wanted, timeout);
  return element.selectOption({ index }, { timeout });
}
async function indexOfOption(read, wanted, timeout) {
  for (const deadline = performance.now() + timeout; ; await sleep(50)) {
    const options = await read();
    const byLabel = options.findIndex(({ label }) => asRead(label) === asRead(wanted));
    const index = byLabel >= 0 ? byLabel : options.findIndex(({ value }) => value === wanted);
    if (index >= 0) return index;
    if (performance.now() > deadline)
      throw noSuchOption(
        wanted,
        options.map(({ label }) => asRead(label))
      );
  }
}
async function slide(tab, element, text, timeout) {
  const wanted = plainNumber(text);
  if (wanted === void 0)
    throw new ActionError("wrong-element", `It is a slider, and "${text}" is not a number. Give it one`);
  const node = await element.elementHandle({ timeout });
  const read = async () => Number(await node.getAttribute("aria-valuenow"));
  const press = async (key, from) => {
    await tab.page.keyboard.press(key);
    if (await read() === from) await tab.call("nextFrame");
    return read();
  };
  await node.focus();
  let [value, presses] = [await read(), 0];
  for (const [up, down] of [
    ["PageUp", "PageDown"],
    ["ArrowUp", "ArrowDown"]
  ]) {
    const direction = Math.sign(wanted - value);
    for (let before = NaN; value !== before && Math.sign(wanted - value) * direction > 0 && presses++ < mostPresses; )
      [before, value] = [value, await press(direction > 0 ? up : down, value)];
  }
  if (value !== wanted) throw new ActionError("unusable", `It goes to ${value}, and not to ${wanted}`);
}

// src/runtime/browser/gestures/dragging.ts
var holdMs = 300;
var nudgePx = 12;
var pastMiddlePx = 4;
var moves = 8;
function centreOf(box) {
  if (!box) throw new ActionError("unusable", "It has no place on the screen");
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}
async function drag(tab, element, { findDestination, showsLate }, timeout) {
  const { mouse } = tab.page;
  const early = showsLate ? void 0 : await (await findDestination()).elementHandle({ timeout });
  const grip = await element.evaluateHandle((node) => __proofgate.onElements.dragHandleOf(node), void 0, {
    timeout
  });
  await grip.hover({ timeout });
  const from = centreOf(await grip.boundingBox());
  await mouse.down();
  try {
    await sleep(holdMs);
    await mouse.move(from.x + nudgePx, from.y, { steps: 3 });
    await tab.call("nextFrame");
    const destination = early ?? await (await findDestination()).elementHandle({ timeout });
    await destination.evaluate((node) => node.scrollIntoView({ block: "nearest", behavior: "instant" }));
    const middle = centreOf(await destination.boundingBox());
    const to = {
      x: middle.x + Math.sign(middle.x - from.x) * pastMiddlePx,
      y: middle.y + Math.sign(middle.y - from.y) * pastMiddlePx
    };
    for (let move = 1; move <= moves; move++) {
      await mouse.move(from.x + (to.x - from.x) * move / moves, from.y + (to.y - from.y) * move / moves);
      await tab.call("nextFrame");
    }
    await mouse.move(to.x, to.y + 1);
    await sleep(100);
  } finally {
    await mouse.up();
  }
  await sleep(100);
}

// src/runtime/browser/gestures/typing.ts
var mostKeys = 100;
async function typeInto(tab, field, typing, timeout) {
  const first = await onceItStays(() => typeOver(tab, field, typing, timeout), timeout);
  const { wasRefused } = first.lostItsStart ? await typeOver(tab, field, typing, timeout) : first;
  return wasRefused;
}
async function onceItStays(type, timeout) {
  for (const deadline = performance.now() + timeout; ; ) {
    try {
      return await type();
    } catch (error) {
      if (!isDetached(error) || performance.now() > deadline) throw error;
    }
  }
}
async function typeOver({ page, cdp }, field, { text, isSecret }, timeout) {
  const node = await field.elementHandle({ timeout });
  await node.waitForElementState("editable", { timeout });
  const keys = await node.evaluateHandle(async (element) => {
    await __proofgate.awaitBriefAnimations();
    const events = [];
    const selectedAtKeys = [];
    const note = (event) => {
      const { selectionStart, selectionEnd } = element;
      if (event.type === "beforeinput") selectedAtKeys.push(selectionStart === 0 && selectionEnd !== 0);
      events.push(event);
    };
    element.focus();
    for (const type of ["keydown", "keypress", "beforeinput"]) addEventListener(type, note, true);
    return { events, selectedAtKeys, note };
  });
  await node.selectText({ timeout });
  const letters = [...text];
  const pasted = isSecret ? letters.length : Math.max(0, letters.length - mostKeys);
  if (pasted > 0) await cdp.send("Input.insertText", { text: letters.slice(0, pasted).join("") });
  if (isSecret) await page.keyboard.press("End");
  for (const part of letters.slice(pasted).join("").split(/([\r\n\t]+)/).filter(Boolean))
    await (/^[\r\n\t]/.test(part) ? page.keyboard.insertText(part) : page.keyboard.type(part));
  const left = await node.evaluate((element, { events, selectedAtKeys, note }) => {
    for (const type of ["keydown", "keypress", "beforeinput"]) removeEventListener(type, note, true);
    const content2 = String("value" in element ? element.value : element.textContent);
    const wasPrevented2 = events.some(({ defaultPrevented }) => defaultPrevented);
    return element.isConnected ? { content: content2, wasPrevented: wasPrevented2, wasTypedOver: selectedAtKeys.includes(true, 1) } : void 0;
  }, keys).catch(() => void 0);
  if (!left) return { wasRefused: false, lostItsStart: false };
  const { content, wasPrevented, wasTypedOver } = left;
  return {
    wasRefused: content === "" && wasPrevented,
    lostItsStart: wasTypedOver && content !== "" && content !== text && text.endsWith(content)
  };
}
async function pressKey({ page }, key, timeout) {
  const [focused] = await page.locator("*:focus").last().elementHandles();
  if (!focused || await focused.evaluate((node) => node.nodeName === "IFRAME")) return page.keyboard.press(key);
  await focused.press(key, { timeout }).catch((error) => {
    if (!isDetached(error)) throw error;
    return page.keyboard.press(key);
  });
}
async function focusOn(element, timeout) {
  const focus = (node) => {
    const own = node.closest(
      "a[href], button, input, select, textarea, summary, [tabindex], [contenteditable]"
    );
    const field = node instanceof HTMLLabelElement ? node.control : own;
    if (!field || field.matches(":focus-within")) return Boolean(field);
    field.focus();
    if (field.isContentEditable) getSelection()?.selectAllChildren(field);
    if (field.isContentEditable) getSelection()?.collapseToEnd();
    if (field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)
      getSelection()?.modify("move", "forward", "documentboundary");
    return true;
  };
  if (!await element.evaluate(focus, void 0, { timeout }))
    throw new ActionError("wrong-element", "It cannot take the focus. Name a field, a button or a link");
}
async function typeKeys(tab, { text, isSecret }, timeout) {
  if (isSecret) return void await tab.cdp.send("Input.insertText", { text });
  for (const letter of text.replaceAll("\r\n", "\n")) {
    await (letter === "\n" ? pressKey(tab, "Enter", timeout) : tab.page.keyboard.type(letter));
    await tab.call("nextFrame");
  }
}

// src/runtime/browser/gestures/gestures.ts
var toastPatienceMs = 8e3;
var tryPatienceMs = 1e3;
async function perform(tab, element, gesture, timeout) {
  switch (gesture.kind) {
    case "scroll-to":
      await element.evaluate((node) => node.scrollIntoView({ block: "center", behavior: "instant" }), void 0, {
        timeout
      });
      break;
    case "scroll":
      await element.evaluate((node, edge) => __proofgate.onElements.scrollToEdge(edge, node), gesture.edge, {
        timeout
      });
      break;
    case "click-outside":
      await clickOutside(tab, element, timeout);
      break;
    case "try-click":
      return tryToClick(tab, element, timeout);
    default:
      return use(tab, await fieldOf(tab, element, gesture), gesture, timeout);
  }
  await tab.call("nextFrame");
  return {};
}
async function fieldOf(tab, element, { kind }) {
  if (!/^(fill|type|select|check|uncheck|focus|press)$/.test(kind)) return element;
  const { innerFields = 0 } = await tab.read(element, "readiness") ?? {};
  if (innerFields === 0 || innerFields > 1 && kind !== "type") return element;
  const parts = element.locator("*");
  const firstField = (nodes, box) => nodes.indexOf(__proofgate.onElements.fieldsIn(box)[0]);
  return parts.nth(await parts.evaluateAll(firstField, await element.elementHandle()));
}
async function clickOutside({ page }, element, timeout) {
  await (await element.elementHandle({ timeout })).waitForElementState("stable", { timeout }).catch(() => {
  });
  const point = await element.evaluate((node) => __proofgate.onElements.pointOutside(node), void 0, { timeout });
  if (!point)
    throw new ActionError(
      "unusable",
      "The screen has no free point outside it. Press Escape, or name a smaller target"
    );
  await page.mouse.click(point.x, point.y);
}
async function tryToClick(tab, element, timeout) {
  try {
    await awaitUsable(tab, element, { kind: "click" }, tryPatienceMs);
    await awaitToast(tab, element);
    await use(tab, element, { kind: "click" }, timeout);
    return {};
  } catch (error) {
    if (error instanceof UnusableElement) return { leftAlone: error.message };
    if (codeOf(asActionError(error, "")) === "covered") return { leftAlone: "covered" };
    throw error;
  }
}
async function awaitToast(tab, element) {
  const isCovered = async () => (await tab.read(element, "readiness"))?.isUnderToast;
  if (!await isCovered()) return false;
  await tab.page.mouse.move(0, 0);
  for (const deadline = performance.now() + toastPatienceMs; performance.now() < deadline && await isCovered(); )
    await sleep(100);
  return true;
}
async function use(tab, element, gesture, timeout) {
  const isBox = gesture.kind === "check" || gesture.kind === "uncheck";
  if (isBox && await element.isChecked({ timeout }) === (gesture.kind === "check")) return {};
  const { isOwnHandle, takesTyping, isUnderToast, role, isNative } = await awaitUsable(tab, element, gesture, timeout);
  if (isUnderToast && !/^(fill|type|focus|press)$/.test(gesture.kind)) await awaitToast(tab, element);
  const isDrawnSlider = role === "slider" && !isNative;
  const handle = async () => isOwnHandle ? element : element.evaluateHandle((node) => __proofgate.onElements.handleOf(node), void 0, { timeout });
  const click = async (options) => (await handle()).click(options);
  const point = (use2) => pointAt(tab, element, timeout, isUnderToast === true, use2);
  switch (gesture.kind) {
    case "click":
      await point((options) => click({ ...options, position: gesture.point }));
      break;
    case "right-click":
      await point((options) => click({ ...options, button: "right" }));
      break;
    case "drag":
      await drag(tab, element, gesture, timeout);
      break;
    case "focus":
      await focusOn(element, timeout);
      break;
    case "press":
      await focusOn(element, timeout);
      for (let pressed = 0; pressed < gesture.times; pressed++) await pressKey(tab, gesture.key, timeout);
      break;
    case "type":
      if (!takesTyping && !isNative && !/^(textbox|combobox|spinbutton|listbox|application)$/.test(role ?? ""))
        throw new ActionError("wrong-element", 'It is not a field. Name one, or use "Press" for a single key');
      await focusOn(element, timeout);
      await typeKeys(tab, gesture, timeout);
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
      if (isDrawnSlider) await slide(tab, element, gesture.text, timeout);
      else if (role === "combobox" && !isNative && !takesTyping) await select(tab, element, gesture.text, timeout);
      else await element.fill(gesture.text, { timeout });
      break;
    case "select":
      await (isDrawnSlider ? slide : select)(tab, element, gesture.value, timeout);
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
async function pointAt(tab, element, timeout, hadToast, use2) {
  const hasPaused = await tab.read(element, "pauseAnimations");
  try {
    await use2({ timeout });
  } catch (error) {
    if (codeOf(asActionError(error, "")) === "covered" && !hadToast && await awaitToast(tab, element))
      return await use2({ timeout });
    if (!isRestless(error)) throw error;
    await element.evaluate((node) => node.scrollIntoView({ block: "nearest" }), void 0, { timeout });
    if (!(await tab.read(element, "readiness"))?.takesClick) throw error;
    await use2({ timeout, force: true });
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
async function upload({ page }, element, file, timeout) {
  if (await element.evaluate((node) => node.matches("input, label"), void 0, { timeout }))
    return element.setInputFiles(file, { timeout });
  const opening = page.waitForEvent("filechooser", { timeout }).catch(() => void 0);
  const [chooser] = await Promise.all([opening, element.click({ timeout })]);
  if (!chooser)
    throw new ActionError(
      "wrong-element",
      "It was clicked, and asked for no file. Name the file field, or the button that opens it"
    );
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

// src/runtime/browser/navigation.ts
var Navigation = class {
  #tabs;
  #traffic;
  #conditions;
  /** The document whose load has been waited for. One that never ends is waited for only once. */
  #awaited;
  constructor(tabs, traffic, conditions) {
    this.#tabs = tabs;
    this.#traffic = traffic;
    this.#conditions = conditions;
  }
  async open(url, timeout) {
    const tab = await this.#tabs.currentOrNew();
    const go = async () => void await tab.page.goto(url, { timeout, waitUntil: "commit" });
    await this.#conditions.whileLoading(tab, url, () => this.#navigate(url, go, timeout));
  }
  reload(timeout) {
    const { page, url } = this.#tabs.needed;
    return this.#navigate(url, () => page.reload({ timeout, waitUntil: "commit" }), timeout);
  }
  async goBack(timeout) {
    const { page, cdp } = this.#tabs.needed;
    const { currentIndex, entries } = await cdp.send("Page.getNavigationHistory");
    const url = entries[currentIndex - 1]?.url ?? "about:blank";
    if (url === "about:blank") throw new ActionError("out-of-order", "There is no earlier page in this tab");
    await this.#navigate(url, () => page.goBack({ timeout, waitUntil: "commit" }), timeout);
  }
  async goForward(timeout) {
    const { page, cdp } = this.#tabs.needed;
    const { currentIndex, entries } = await cdp.send("Page.getNavigationHistory");
    const url = entries[currentIndex + 1]?.url;
    if (!url) throw new ActionError("out-of-order", "There is no later page in this tab");
    await this.#navigate(url, () => page.goForward({ timeout, waitUntil: "commit" }), timeout);
  }
  async keepTiming() {
    const timing = await this.#tabs.showing?.call("timing");
    if (timing) this.#traffic.time(timing);
  }
  async #navigate(url, go, timeout) {
    await this.keepTiming();
    await this.#tabs.takeScriptCounts();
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
    await this.arrive(timeout);
  }
  /** Lets a new page load and paint before the next step uses it. One that never finishes loading is used as it is. */
  async arrive(timeout) {
    await this.#tabs.awaitNewWindows(timeout);
    const tab = this.#tabs.showing;
    const timing = await tab?.call("timing").catch(() => void 0);
    if (!tab || !timing || timing.documentId === this.#awaited) return;
    this.#awaited = timing.documentId;
    await tab.page.waitForLoadState("load", { timeout }).catch(() => {
    });
    await tab.call("painted").then(() => this.keepTiming()).catch(() => {
    });
  }
  /** A control that the server drew does nothing until its script has come. Says whether there was one to wait for. */
  async awaitScripts(timeout) {
    const isDue = () => this.#traffic.awaited.some(({ entry, ageMs }) => entry.type === "script" && ageMs < timeout);
    if (!isDue()) return false;
    const deadline = performance.now() + timeout;
    while (isDue() && performance.now() < deadline) {
      await sleep(20);
      if (!isDue()) await sleep(50);
    }
    return true;
  }
};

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

// src/runtime/browser/recycling.ts
var contextEvents = ["request", "response", "requestfinished", "requestfailed", "console", "weberror", "page"];
var pageEvents = ["download", "websocket", "request", "response"];
async function clearForReuse(context, tab, { network }) {
  const { page, cdp } = tab;
  const { origin } = new URL(tab.url);
  const hasStayed = network.every(({ type, url }) => type !== "document" || new URL(url).origin === origin);
  if (!hasStayed || tab.slow || context.pages().length > 1 || context.serviceWorkers().length > 0) return false;
  await cdp.send("Runtime.evaluate", { expression: 'addEventListener("pagehide", () => sessionStorage.clear())' });
  await page.goto("about:blank");
  await Promise.all([
    context.clearCookies(),
    context.unrouteAll(),
    cdp.send("Storage.clearDataForOrigin", { origin, storageTypes: "local_storage,indexeddb,cache_storage" }),
    cdp.send("Network.clearBrowserCache"),
    cdp.send("Page.resetNavigationHistory")
  ]);
  await cdp.detach();
  for (const event of [...contextEvents, "dialog"]) context.removeAllListeners(event);
  for (const event of pageEvents) page.removeAllListeners(event);
  return true;
}

// src/runtime/browser/page-news.ts
var mostMessages = 2e3;
var PageNews = class {
  copied;
  /** What appeared, by the description of the target that was watched for. */
  appeared = /* @__PURE__ */ new Map();
  /** Since the actor's last action, but for those that a step has taken. */
  messages = [];
  note(note) {
    if ("copied" in note) this.copied = String(note.copied);
    else this.appeared.set(note.appeared, String(note.description));
  }
  noteMessage(url, text) {
    if (this.messages.push({ url, text }) > mostMessages) this.messages.shift();
  }
};

// src/runtime/browser/script-watch.ts
var patienceMs = 3e3;
var ScriptWatch = class _ScriptWatch {
  #cdp;
  /** By id and address, since another process counts its ids from the start. */
  #scripts = /* @__PURE__ */ new Map();
  constructor(cdp, listener) {
    this.#cdp = cdp;
    cdp.on("Debugger.scriptParsed", ({ scriptId, url, hash: hash2, sourceMapURL, startLine, startColumn }) => {
      if (!url) return;
      const source = async () => (await cdp.send("Debugger.getScriptSource", { scriptId })).scriptSource;
      const script = { url, hash: hash2, sourceMapUrl: sourceMapURL, isInline: startLine + startColumn > 0, source };
      this.#scripts.set(
        `${scriptId} ${url}`,
        listener.met(script).catch(() => void 0)
      );
    });
    cdp.on("Debugger.paused", () => void cdp.send("Debugger.resume").catch(() => {
    }));
  }
  static async begin(cdp, listener) {
    const watch = new _ScriptWatch(cdp, listener);
    await Promise.all([
      cdp.send("Profiler.enable"),
      cdp.send("Profiler.startPreciseCoverage", { callCount: true, detailed: true }),
      cdp.send("Debugger.enable"),
      cdp.send("Debugger.setSkipAllPauses", { skip: true })
    ]);
    return watch;
  }
  /** Reports what has been executed since the last call. */
  async take() {
    const taking = this.#cdp.send("Profiler.takePreciseCoverage").catch(() => void 0);
    const { result = [] } = await inTime(taking, patienceMs, () => void 0) ?? {};
    for (const { scriptId, url, functions } of result) (await this.#scripts.get(`${scriptId} ${url}`))?.(functions);
  }
  async end() {
    await this.take();
    for (const domain of ["Profiler", "Debugger"]) this.#cdp.send(`${domain}.disable`).catch(() => {
    });
  }
};

// src/runtime/browser/tab.ts
import { randomUUID } from "node:crypto";

// src/runtime/browser/traffic/assets.ts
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
  /** Its layout has that width, and its window does not. */
  #isOnlyLaidOut = false;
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
      if (!match) return [];
      return locator.staysPut ? this.#describeView(match) : this.describe(match, property);
    };
    return this.#steadily(read, locator.description);
  }
  async #describeView(match) {
    await this.call("awaitScrollEnd");
    const { found, isFramed } = await this.read(match.handle, "describeView");
    return isFramed && !await this.#isOnScreen(match) ? found.map((one) => ({ ...one, states: [] })) : found;
  }
  async #isOnScreen({ handle }) {
    const box = await handle.first().boundingBox({ timeout: 5e3 });
    const [width, height] = await this.#evaluate("[innerWidth, innerHeight]");
    return box !== null && box.x < width && box.y < height && box.x + box.width > 0 && box.y + box.height > 0;
  }
  /** Where it finds nothing, it scrolls to what may fade in, for the next look to find. */
  async locate(locator) {
    const match = await locate(this.page, locator);
    if (!match && !locator.staysPut) await this.call("scrollToFaded", soughtBy(this.page, locator));
    return match;
  }
  /** Of the first match, on the screen of the whole page. */
  async boxOf(locator) {
    const match = await locate(this.page, locator);
    return await match?.handle.first().boundingBox({ timeout: 1e3 }).catch(() => null) ?? void 0;
  }
  /** Runs in each document that the tab loads from now on, before the page's own scripts. Gives the way to end that. */
  async runOnLoad(source) {
    const { identifier } = await this.cdp.send("Page.addScriptToEvaluateOnNewDocument", { source });
    return () => this.cdp.send("Page.removeScriptToEvaluateOnNewDocument", { identifier }).catch(() => {
    });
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
    if (width === this.#width && !this.#isOnlyLaidOut) return;
    await this.#setWidth(width, false);
  }
  /** The window keeps its size and next to nothing is painted, which takes half the time of `resize`. */
  layOutAt(width) {
    return this.#setWidth(width, true);
  }
  async #setWidth(width, isOnlyLaidOut) {
    this.#width = width;
    this.#isOnlyLaidOut = isOnlyLaidOut;
    await this.cdp.send("Emulation.setDeviceMetricsOverride", {
      width,
      height: devices.desktop.height,
      mobile: false,
      deviceScaleFactor: 1,
      ...isOnlyLaidOut && { dontSetVisibleSize: true, scale: 0.1 }
    });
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
    const captureBeyondViewport = part !== void 0 && !await this.call("isOnScreen", part);
    const { data } = await this.cdp.send("Page.captureScreenshot", { clip: part, captureBeyondViewport });
    return Buffer.from(data, "base64");
  }
  /** A PNG of a small part of the document, which is scrolled to. */
  async glimpse(part, scale = 1) {
    await this.call("scrollToBox", part);
    return this.screenshot({ ...part, scale });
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
  isDark = false;
  crashed = false;
  news = new PageNews();
  open = [];
  #context;
  #options;
  #recorder;
  #adopted = /* @__PURE__ */ new Map();
  #scriptWatches = [];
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
  /** The current one, unless it is blank. */
  get showing() {
    return this.current?.url === "about:blank" ? void 0 : this.current;
  }
  /** For an action that cannot be done without a page. */
  get needed() {
    if (this.showing) return this.showing;
    throw new ActionError("out-of-order", "No page is open");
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
  /** The next document may be in another process, which knows nothing of this one's scripts. */
  async takeScriptCounts() {
    await Promise.all(this.#scriptWatches.map((watch) => watch.take()));
  }
  async endScriptWatches() {
    await Promise.all(this.#scriptWatches.splice(0).map((watch) => watch.end()));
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
    if (this.isDark) await page.emulateMedia({ colorScheme: "dark" });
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
    page.on("websocket", (socket) => {
      this.#hasSocket = true;
      socket.on("framereceived", ({ payload }) => this.news.noteMessage(socket.url(), String(payload)));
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
        if (name === noteBinding) this.news.note(JSON.parse(payload));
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
      cdp.send("Runtime.addBinding", { name: noteBinding }),
      recorder.slowNetwork && tab.throttle(),
      this.#recordVideo(tab),
      this.#watchScripts(tab)
    ]);
    if (!page.isClosed()) this.open.push(tab);
    return tab;
  }
  async #watchScripts({ cdp }) {
    const { scripts: scripts2 } = this.#options;
    if (scripts2 && this.#recorder.recording) this.#scriptWatches.push(await ScriptWatch.begin(cdp, scripts2));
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

// src/runtime/browser/traffic/held-writes.ts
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

// src/runtime/browser/traffic/stubbed-requests.ts
async function answerFromStubs(context, stubs, onStubbed) {
  await context.route("**/*", async (route) => {
    const request = route.request();
    const asked = { method: request.method(), url: request.url(), body: request.postData() ?? "" };
    const reply = request.isNavigationRequest() ? void 0 : stubs.replyTo(void 0, asked);
    if (reply?.response) onStubbed(request);
    if (reply?.delayMs) await sleep(reply.delayMs);
    const { response } = reply ?? {};
    const answering = response ? route.fulfill({ ...response, headers: Object.fromEntries(response.headers) }) : route.fallback();
    await answering.catch(() => {
    });
  });
}

// src/runtime/browser/session.ts
var BrowserSession = class {
  /** Its page is stuck in a loop, so nothing more waits on it. */
  hung = false;
  traffic;
  cookies;
  dialogs;
  conditions;
  navigation;
  downloads;
  news;
  #context;
  #gate;
  #options;
  #settings;
  #tabs;
  #previewTab;
  #published = [];
  #allows = (url) => this.#options.isAllowed(url);
  #headers = [];
  #endWatch;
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
    this.dialogs = new Dialogs(context);
    this.conditions = new Conditions(context, this.#tabs);
    this.navigation = new Navigation(this.#tabs, this.traffic, this.conditions);
    this.downloads = new Downloads(context, this.traffic);
    this.news = this.#tabs.news;
    useTestId(context, settings["test-id"]);
  }
  get device() {
    return this.#tabs.device;
  }
  get page() {
    return this.#tabs.showing;
  }
  /** Why nothing more can be checked in it. */
  get dead() {
    if (!this.#context.browser()?.isConnected()) return "The browser was closed or killed";
    return this.#tabs.crashed ? "The browser's tab crashed" : void 0;
  }
  get tab() {
    return this.#tabs.needed;
  }
  async showEmail(html, timeout) {
    await this.#letEmailsReachApp();
    const url = this.#gate.publish(html, "email");
    this.#published.push(url);
    return this.navigation.open(url, timeout);
  }
  /** `onFound` runs just before the gesture. */
  async act(locator, gesture, timeout, onFound) {
    await this.navigation.awaitScripts(timeout);
    const deadline = performance.now() + timeout;
    let found = await findOne(this, locator, timeout);
    if (await this.navigation.awaitScripts(timeout)) found = await findOne(this, locator, timeout);
    const { tab, match, description } = found;
    const left = Math.ceil(Math.max(1e3, deadline - performance.now()));
    await onFound?.();
    this.traffic.noteAction();
    const effect = await perform(tab, match.handle, gesture, left).catch((error) => {
      if (!tab.page.isClosed() || this.dead) throw asActionError(error, description);
    });
    await this.navigation.arrive(timeout);
    return { description, ...effect };
  }
  async press(key, timeout) {
    await this.navigation.awaitScripts(timeout);
    this.traffic.noteAction();
    await pressKey(this.tab, key, timeout).catch((error) => {
      throw asActionError(error, key);
    });
    await this.navigation.arrive(timeout);
  }
  /** Has the page, and those that it leads to, tell `news` if one of these appears. It ends the last such watch. */
  async watchFor(locators) {
    if (locators.length === 0 && !this.#endWatch) return;
    await this.#endWatch?.();
    const tab = await this.#tabs.currentOrNew();
    const source = `__proofgate.watchAppearances(...${JSON.stringify([locators, testIdOf(tab.page)])})`;
    const onLoad = locators.length > 0 ? await this.#context.addInitScript(source) : void 0;
    this.#endWatch = onLoad && (() => onLoad.dispose());
    await Promise.allSettled(tab.page.frames().map((frame) => inTime(frame.evaluate(source), 1e3, () => void 0)));
    this.news.appeared.clear();
  }
  async useDevice(device) {
    this.#tabs.device = device;
    await Promise.all(this.#tabs.open.map((tab) => tab.emulate(device)));
  }
  async useSlowNetwork() {
    this.traffic.slowNetwork = true;
    await Promise.all(this.#tabs.open.map((tab) => tab.throttle()));
  }
  /** Sets up all that stands between its pages and the network. */
  async route(headers) {
    this.#headers = headers;
    const { isApp, beforeWrite, stubs } = this.#options;
    await addAppHeaders(this.#context, headers, isApp);
    if (beforeWrite) await holdWrites(this.#context, beforeWrite);
    if (stubs.arePageStubs) await answerFromStubs(this.#context, stubs, (request) => this.traffic.noteStubbed(request));
  }
  async maskSecrets() {
    await Promise.allSettled(this.#tabs.open.map((tab) => tab.mask(this.#options.secrets())));
  }
  async storage() {
    return { ...await this.#context.storageState({ indexedDB: true }), cookies: [] };
  }
  /** For how long the page has done nothing, and asked for nothing younger than `patienceMs`. */
  async idleMs(patienceMs2) {
    const inPage = await this.page?.call("idleMs") ?? Infinity;
    return Math.min(inPage, this.traffic.idleMs(patienceMs2));
  }
  async isAtRest() {
    return !this.traffic.hasOpenRequests && this.#tabs.areAtRest();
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
    await inTime(this.navigation.keepTiming(), 1e3, () => void 0).catch(() => {
    });
    await this.traffic.flush();
    this.traffic.recording = false;
    await this.#tabs.endScriptWatches();
    await this.#endTrace();
    await this.conditions.apply({ ...this.conditions.current, isOffline: false }).catch(() => {
    });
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
    await this.#tabs.endScriptWatches();
    this.#previewTab.clear();
    await this.#endTrace();
    const { recycle } = this.#options;
    const tab = this.hung || this.dead || this.conditions.current !== usualConditions ? void 0 : this.page;
    const clearing = recycle && tab && inTime(clearForReuse(this.#context, tab, this.traffic), 2e3, () => false);
    if (await clearing?.catch(() => false)) return recycle?.(this.#context);
    await inTime(this.#context.close(), 5e3, () => void 0).catch(() => {
    });
  }
  /** Chrome asks before a page that no local server sent may load pictures from one. An older Chrome has no such permission. */
  async #letEmailsReachApp() {
    await this.#context.grantPermissions(["local-network-access"], { origin: ownOrigin }).catch(() => {
    });
  }
  /** Before evidence is gathered, which would only confuse it. A second call finds nothing to stop. */
  async #endTrace() {
    const { traceFile: path } = this.#options;
    if (path) await inTime(this.#context.tracing.stop({ path }), 3e4, () => void 0).catch(() => {
    });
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
  #used = [];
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
  /** `mayBeUsed` allows a context that an earlier such session had. */
  async openSession(options, mayBeUsed = false) {
    const isPlain = !options.region && !options.storage;
    const recycles = mayBeUsed && isPlain && !options.headersFor;
    const spare = isPlain ? recycles && this.#used.pop() || await this.#takeSpare() : void 0;
    const context = spare ?? await this.#newContext(options);
    if (options.headersFor) await this.#sendHeaders(context, options.headersFor);
    if (options.traceFile) await context.tracing.start({ screenshots: true, snapshots: true });
    const recycle = recycles ? (cleared) => void this.#used.push(cleared) : void 0;
    return new BrowserSession(context, this.#gate, { ...options, recycle }, this.#settings);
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
