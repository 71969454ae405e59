import {
  bounded,
  boundedClaim,
  canHoldTooEarly,
  findingId,
  inEvidenceFile,
  isAbsence,
  judgeClaim,
  judgeEither
} from "./runtime-compare.js";
import {
  seenDigest
} from "./judge-findings-routes.js";
import {
  browserLauncher,
  surroundingsOf
} from "./app-regions-regions.js";
import {
  externalFailure,
  findOutage,
  serviceLoss
} from "./app-outage.js";
import {
  allSteps,
  timeoutIn
} from "./judge-scenario.js";
import {
  AttemptFiles,
  pageName
} from "./evidence-layout.js";
import {
  bareAddress,
  whyItCannotFail
} from "./steps-cannot-fail.js";
import {
  instantOf,
  notATime
} from "./runtime-exact-values.js";
import {
  runCommand
} from "./app-command.js";
import {
  ProcessTree,
  describeExit
} from "./app-process-tree.js";
import {
  fitsWildcards,
  inClaimTime,
  matchPattern
} from "./core-text-pattern-match.js";
import {
  send,
  toWire
} from "./runtime-http-send.js";
import {
  loadPackage
} from "./core-system-unbundled-packages.js";
import {
  callOf,
  findOne,
  inPictureTime,
  longPressMs,
  textOutOfReach,
  tooLate,
  usualConditions,
  whyUnsearched
} from "./runtime-browser-traffic-recorder.js";
import {
  decodeBody
} from "./runtime-http-body.js";
import {
  endpointOf,
  isListening,
  isTaken,
  portOf,
  serverName
} from "./runtime-http-proxy-tunnel.js";
import {
  require_http
} from "./node-http.js";
import {
  isLoopback,
  loopbackOptions
} from "./core-system-loopback.js";
import {
  describeLocator,
  filled
} from "./steps-locator.js";
import {
  testIdOf
} from "./runtime-browser-targets-locate.js";
import {
  deviceObstacle,
  isRead as isRead2
} from "./steps-error-signal.js";
import {
  originRefusal
} from "./steps-origin.js";
import {
  appReceives
} from "./app-placeholders.js";
import {
  fillShell
} from "./steps-shell.js";
import {
  expanded,
  journeySteps
} from "./spec-journey.js";
import {
  blockerFrom,
  failedStep
} from "./core-result.js";
import {
  clockOffset
} from "./steps-variables.js";
import {
  FormulaError,
  alternativesOf,
  calculate,
  forbiddenAfter,
  isAction,
  isDeed,
  isExpectation,
  printStep,
  subject,
  subjectForm,
  subjectOf,
  targetOf,
  traitsOf
} from "./spec-read-step-list.js";
import {
  decimalOf,
  printDecimal
} from "./core-text-decimal.js";
import {
  printTarget,
  roles
} from "./steps-literals.js";
import {
  fillForm,
  fillJson,
  fillOperand,
  fillPath,
  fillPattern,
  fillText,
  fillValue,
  references,
  templateParts,
  textsIn
} from "./steps-template.js";
import {
  accessibilityAudit,
  accessibilityDefects,
  attemptAudits,
  cookieGaps,
  cookiesSetBy,
  cutOffNow,
  headerGaps,
  mostLayoutShift,
  overflowAudit,
  overflowDefects,
  pageAudits,
  pageDefects
} from "./page-sweep-survey.js";
import {
  consoleOffences,
  isFailedRequest,
  outcomeOf,
  pageErrors
} from "./audits-console.js";
import {
  editDistance
} from "./core-text-yaml-document.js";
import {
  displayPath,
  isInside
} from "./core-text-text-file.js";
import {
  imagesAudit,
  tapTargetDefects
} from "./audits-tap-targets.js";
import {
  formatQuantity
} from "./core-text-quantity.js";
import {
  isAppCall,
  isStream,
  pathOf,
  vitalNames
} from "./core-page.js";
import {
  devices
} from "./core-device.js";
import {
  headerValue,
  isRead
} from "./core-observation.js";
import {
  asText,
  isBigInteger,
  jsonText
} from "./core-json.js";
import {
  asRead,
  count,
  listOf,
  oneLine,
  printable,
  severalMatches
} from "./core-text-wording.js";
import {
  ActionError,
  BlockedError,
  InputError,
  cancellation,
  codeOf,
  formatPlace,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  inTime,
  pollInterval,
  sleep,
  unlessAborted
} from "./core-system-waiting.js";
import {
  __toESM
} from "./bundler-helpers.js";

// src/run/evidence/settings.ts
var noEvidence = { video: false, viewports: [], audits: [], stepPictures: false };
function picturesOf({ evidence }) {
  return { ...evidence, audits: [], stepPictures: evidence.viewports.length > 0 };
}
var wantsPages = ({ viewports, audits }) => viewports.length + audits.length > 0;
var wantsBodies = ({ audits }) => audits.includes("exposure") || audits.includes("secret");

// src/run/run-context.ts
function unannounced(run) {
  return { ...run, traceFolder: void 0, onProgress: () => {
  } };
}
function driversFor(config, headed = false) {
  return {
    browser: browserLauncher(config, () => loadPackage("playwright-core"), headed),
    connectDevice: async ({ server: url, timeout: timeoutMs }, capabilities) => {
      const { Client } = await import("./runtime-device-client.js");
      return Client.start({ url, timeoutMs, place: config.locate("mobile", "server") }, capabilities);
    }
  };
}

// src/app/readiness.ts
var import_node_http = __toESM(require_http(), 1);
import https from "node:https";
async function awaitReady({
  url,
  path: path5,
  timeoutMs,
  headersFor,
  ours,
  hopeless,
  signal
}) {
  const started = performance.now();
  const left = () => timeoutMs - (performance.now() - started);
  let base = url;
  let last = "";
  do {
    base = ours ? await whereItListens(url) : url;
    const address = path5 ? new URL(/^https?:/.test(path5) ? path5 : base.href.replace(/\/?$/, "/") + path5.replace(/^\//, "")) : base;
    const headers = headersFor?.(address.href) ?? [];
    const answer = await ask(address, headers, Math.min(Math.max(left(), 1e3), 3e4), signal);
    signal.throwIfAborted();
    const reason = hopeless();
    if (reason) return { problem: reason };
    if (!ours && headers.length > 0 && (answer === 401 || answer === 403))
      return { problem: `GET ${address.href} answered ${answer}, so "app.headers" or "app.ready" may be wrong` };
    if (typeof answer === "number" && answer < (path5 ? 400 : 500)) return { url: base };
    last = `GET ${address.href} ${typeof answer === "number" ? `answered ${answer}` : answer}`;
    await sleep(Math.min(250, 20 + (performance.now() - started) / 10), signal);
  } while (left() > 0);
  return { problem: last };
}
async function whereItListens(url) {
  const port = Number(url.port);
  const [asked, other] = url.hostname === "[::1]" ? ["::1", "127.0.0.1"] : [url.hostname, "::1"];
  if (!port || !isLoopback(url.hostname) || asked.endsWith("localhost")) return url;
  if (!await isListening(other, port) || await isListening(asked, port)) return url;
  return Object.assign(new URL(url), { hostname: "localhost" });
}
function ask(address, headers, timeout, signal) {
  return new Promise((resolve) => {
    const options = {
      headers: { accept: "text/html,*/*", ...Object.fromEntries(headers) },
      ...loopbackOptions(address.hostname),
      agent: false,
      timeout,
      signal
    };
    const request = (address.protocol === "https:" ? https : import_node_http.default).get(address, options, (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    });
    request.once("timeout", () => request.destroy(new Error("no answer came")));
    request.on(
      "error",
      (error) => resolve(codeOf(error) === "ECONNREFUSED" ? "was refused: nothing listens there" : `failed: ${messageOf(error)}`)
    );
  });
}

// src/app/app.ts
var setupTimeoutMs = 60 * 6e4;
var shownLines = 20;
var comebackMs = 1e3;
var App = class {
  #options;
  #trees = [];
  #server;
  /** Where our own server was found listening, on this machine. */
  #port;
  #silent = false;
  constructor(options) {
    this.#options = options;
  }
  /** How the app ended, if we started it and it has. */
  get exit() {
    return this.#silent ? void 0 : this.#server?.finalExit;
  }
  /** The start of a sentence on how it ended, if it has. */
  get ending() {
    if (this.exit) return `The app ${describeExit(this.exit)}`;
    return this.#silent ? "The app stopped listening" : void 0;
  }
  /** Brings `ending` up to date. A launcher, such as a watcher, may outlive its server, and then there is no exit to hear. */
  async look() {
    const deadline = performance.now() + comebackMs;
    while (this.#port && !this.ending && !this.#options.signal.aborted && !await isTaken(this.#port)) {
      if (performance.now() > deadline) this.#silent = true;
      else await sleep(50);
    }
  }
  /** An app may throw just after it has answered. */
  async awaitEnding(ms) {
    const deadline = performance.now() + (this.#options.ours ? ms : 0);
    while (!this.ending && !this.#options.signal.aborted && performance.now() < deadline) await sleep(10);
  }
  get #readyTimeoutMs() {
    return this.#options.config.app.timeout ?? (this.#options.ours ? 6e4 : 1e4);
  }
  /** Runs `app.setup`. What it leaves running outlives this start, so it is the caller's to stop. */
  async setUp(script) {
    const preparing = this.#prepare("setup", script, setupTimeoutMs);
    this.#options.onWaiting();
    return preparing;
  }
  async start() {
    const { config, placeholders, ours, headersFor, log, signal } = this.#options;
    const url = new URL(placeholders.values.url);
    const position2 = log.position;
    if (ours) await this.#launch(url);
    this.#options.onWaiting();
    const readiness = await awaitReady({
      url,
      ours,
      headersFor,
      signal,
      path: config.app.ready && placeholders.text(config.app.ready),
      timeoutMs: this.#readyTimeoutMs,
      hopeless: () => this.exit && `The app ${describeExit(this.exit)} before it was ready`
    });
    if ("problem" in readiness) {
      if (this.exit) await this.#server?.drain();
      throw this.#notReady(readiness.problem, log.lines(position2).slice(-shownLines));
    }
    if (ours && isLoopback(url.hostname) && !/^https?:/.test(config.app.ready ?? "")) this.#port = portOf(url);
    if (readiness.url !== url) placeholders.values.url = readiness.url.href.replace(/\/$/, "");
  }
  async bringToState(key, script) {
    this.#trees.push(await this.#prepare(key, script, this.#options.config["command-timeout"]));
  }
  async run(command, timeoutMs, signal, env = {}) {
    const finished = await this.#run(command, timeoutMs, signal, this.#options.placeholders.environment(env));
    if (finished.tree.alive) this.#trees.push(finished.tree);
    else await finished.tree.stop();
    return finished;
  }
  async stop() {
    await Promise.all(this.#trees.map((tree) => tree.stop()));
  }
  async #launch(url) {
    const { config, placeholders, log, leftovers } = this.#options;
    const port = portOf(url);
    if (isLoopback(url.hostname) && await isTaken(port)) {
      const advice = "Stop what is using it, use ${port} for a free one, or pass --url to verify the app that is running";
      throw new BlockedError("app-not-started", `Port ${port} is already taken. ${advice}.`, {
        place: config.locate("app", "url")
      });
    }
    const command = placeholders.command(config.app.start ?? "");
    log.mark(`start: ${command.display}`);
    const env = { ...placeholders.environment(), ...command.env };
    this.#server = new ProcessTree(command.script, {
      cwd: config.root,
      env,
      leftovers,
      onOutput: (text) => log.write(text)
    });
    this.#trees.push(this.#server);
  }
  #notReady(problem, log) {
    const { config, ours } = this.#options;
    if (!ours) {
      const place = config.app.url && !config.app.start ? config.locate("app", "url") : void 0;
      return new BlockedError("app-not-started", `The app is not up: ${problem}. Start it, or check its address.`, {
        place
      });
    }
    if (this.exit)
      return new BlockedError("app-not-started", `${problem}. Check "app.start" and its output.`, {
        place: config.locate("app", "start"),
        log
      });
    const uninformed = config.app.url === void 0 && !appReceives(config, "port");
    const advice = uninformed ? 'The app is never told its port: put "PORT: ${port}" under "app.env", or set "app.url"' : 'Check "app.url" and "app.ready", or raise "app.timeout"';
    const reason = `The app was not ready after ${formatDuration(this.#readyTimeoutMs)}: ${problem}. ${advice}.`;
    return new BlockedError("app-not-started", reason, {
      place: config.locate("app", config.app.ready ? "ready" : "start"),
      log
    });
  }
  async #prepare(key, script, timeoutMs) {
    const { config, placeholders, log } = this.#options;
    const position2 = log.position;
    const own = key === "setup" ? placeholders.unmeasuredEnvironment(config.app["setup-env"]) : placeholders.environment();
    const { observation, timedOut, tree } = await this.#run(placeholders.command(script), timeoutMs, void 0, own);
    if (observation.exitCode === 0) return tree;
    await tree.stop();
    const outcome = timedOut || !tree.exit ? `did not finish in ${formatDuration(timeoutMs)}` : describeExit(tree.exit);
    throw new BlockedError("app-not-started", `"app.${key}" ${outcome}. Run it by hand to see why.`, {
      place: config.locate("app", key),
      log: log.lines(position2).slice(-shownLines)
    });
  }
  #run(command, timeoutMs, signal = this.#options.signal, env) {
    const { config, log, leftovers } = this.#options;
    log.mark(`run: ${command.display.split("\n")[0]}`);
    return runCommand(command, {
      cwd: config.root,
      env,
      onOutput: (text) => log.write(text),
      leftovers,
      timeoutMs,
      signal
    });
  }
};
var justAfterMs = 100;

// src/runtime/mail/scenario-mail.ts
var ScenarioMail = class _ScenarioMail {
  /** The inbox could not be read when the scenario began, so its mail cannot be told from older mail. */
  fault;
  #source;
  #first;
  #begunAt = performance.now();
  /** Each recipient has a copy of their own to take. */
  #takenBy = /* @__PURE__ */ new Map();
  constructor(source, fault) {
    this.#source = source;
    this.#first = source.deliveries.length;
    this.fault = fault;
  }
  static async begin(source) {
    return new _ScenarioMail(source, await source.look());
  }
  /** As of the last look. */
  get deliveries() {
    return this.#source.deliveries.slice(this.#first);
  }
  /** A command can reach the inbox even where the app cannot. */
  async unread(afterCommand) {
    const fault = this.fault ?? await this.#source.look();
    if (fault) throw fault;
    this.#source.checkConnected(afterCommand);
    return this.deliveries.filter(
      (delivery) => delivery.recipients.some((address) => this.isUnread(delivery, address))
    );
  }
  isUnread(delivery, address) {
    return delivery.recipients.includes(address) && !this.#takenBy.get(delivery)?.includes(address);
  }
  get taken() {
    return [...this.#takenBy.keys()];
  }
  take(delivery, address) {
    this.#takenBy.set(delivery, [...this.#takenBy.get(delivery) ?? [], address]);
  }
  /** Set if the app tried to send during this scenario, and the inbox did not take its mail. */
  turnedAway() {
    return this.#source.turnedAway(this.#begunAt);
  }
};

// src/run/attempt.ts
import path from "node:path";

// src/runtime/http/cookies.ts
import { defaultPath, domainMatch, Cookie as ParsedCookie, pathMatch } from "./vendor/tough-cookie.js";
function memoryCookies() {
  const cookies = /* @__PURE__ */ new Map();
  return {
    all: async () => [...cookies.values()].filter(({ expires }) => expires === -1 || expires > Date.now() / 1e3),
    add: async (added) => {
      for (const cookie of added) cookies.set(`${cookie.domain} ${cookie.path} ${cookie.name}`, cookie);
    }
  };
}
function cookieHeader(cookies, url) {
  const secure = url.protocol === "https:" || isLoopback(url.hostname);
  return cookies.filter(
    ({ domain }) => domain.startsWith(".") ? domainMatch(url.hostname, domain.slice(1)) : domain === url.hostname
  ).filter((cookie) => pathMatch(url.pathname, cookie.path) && (secure || !cookie.secure)).sort((a, b) => b.path.length - a.path.length).map(({ name, value }) => `${name}=${value}`).join("; ");
}
var sameSites = { strict: "Strict", lax: "Lax", none: "None" };
var longestLifeMs = 400 * 864e5;
function cookiesFrom(headers, url) {
  return headers.flatMap(([header, line]) => {
    const parsed = header.toLowerCase() === "set-cookie" ? ParsedCookie.parse(line) : void 0;
    if (!parsed || parsed.domain && !domainMatch(url.hostname, parsed.domain)) return [];
    const endMs = parsed.expiryTime(/* @__PURE__ */ new Date()) ?? Infinity;
    const shared = parsed.domain && !isLoopback(url.hostname);
    return [
      {
        name: parsed.key,
        value: parsed.value,
        httpOnly: parsed.httpOnly,
        secure: parsed.secure,
        domain: shared ? `.${parsed.domain}` : url.hostname,
        path: parsed.path ?? defaultPath(url.pathname),
        expires: endMs === Infinity ? -1 : Math.max(1, Math.min(endMs, Date.now() + longestLifeMs) / 1e3),
        sameSite: sameSites[parsed.sameSite ?? ""]
      }
    ];
  });
}

// src/runtime/actor.ts
var Actor = class {
  browser;
  device = "desktop";
  slowNetwork = false;
  conditions = usualConditions;
  /** From `Use header`. */
  headers = [];
  /** From `Use login`. */
  login;
  region;
  /** A browser cannot change its proxy, so each move leaves one behind. */
  formerBrowsers = [];
  /** What the last of them had stored, for the next. */
  storage;
  /** The app's answers to this actor's HTTP steps. */
  responses = [];
  /** Its HTTP steps, which show whether its session has ended. */
  exchanges = [];
  #jar = memoryCookies();
  constructor(region) {
    this.region = region;
  }
  get browsers() {
    return [...this.formerBrowsers, ...this.browser ? [this.browser] : []];
  }
  get cookies() {
    return this.browser?.cookies ?? this.#jar;
  }
  /** The cookies that the app has set for this actor, without their values. */
  async cookiesSet() {
    await Promise.all(this.browsers.map(({ traffic }) => traffic.flush()));
    const browsed = this.browsers.flatMap(({ traffic }) => traffic.network).filter(({ toApp }) => toApp).map(({ url, responseHeaders: headers }) => ({ url, headers }));
    return cookiesSetBy([...this.responses, ...browsed]);
  }
  /** Hands the cookies and settings so far to a new browser. */
  async attach(browser) {
    await browser.cookies.add(await this.#jar.all());
    this.browser = browser;
    await this.applySettings();
  }
  /** Leaves the actor as new, but for the settings. */
  async forget() {
    await this.browser?.close();
    this.browser = void 0;
    this.storage = void 0;
    this.#jar = memoryCookies();
  }
  async moveTo(region) {
    const { browser } = this;
    this.region = region;
    if (!browser) return;
    this.formerBrowsers.push(browser);
    this.browser = void 0;
    this.#jar = memoryCookies();
    await this.#jar.add(await browser.cookies.all());
    this.storage = await browser.storage();
  }
  async applySettings() {
    const { browser, login } = this;
    if (!browser) return;
    const basic = login === void 0 ? [] : [["Authorization", `Basic ${Buffer.from(login).toString("base64")}`]];
    await browser.useDevice(this.device);
    await browser.route([...basic, ...this.headers]);
    await browser.conditions.apply(this.conditions);
    if (this.slowNetwork) await browser.useSlowNetwork();
  }
};

// src/runtime/device/session.ts
import { createHash } from "node:crypto";

// src/runtime/device/device.ts
import { setTimeout as sleep2 } from "node:timers/promises";

// src/runtime/device/page-source.ts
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
  for (const [, closing, tag, written2 = "", empty] of source.matchAll(markup)) {
    if (!tag) continue;
    if (closing) {
      open = open?.parent;
      continue;
    }
    const pairs = [...written2.matchAll(/([^\s=]+)\s*=\s*(["'])(.*?)\2/gs)];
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
    tag,
    attributes,
    parent,
    children: [],
    kind,
    box,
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

// src/runtime/device/matching.ts
var fits = ({ source, flags }, text) => text !== "" && new RegExp(source, flags).test(text);
function answers(element, query) {
  const { by } = query;
  const role = "role" in query ? query.role : void 0;
  const name = "name" in query ? query.name : void 0;
  const { kind, ids, text, hint, attributes } = element;
  const isCalled = (...names) => !name || names.some((candidate) => fits(name, candidate));
  const labels = [attributes["content-desc"], attributes.name, attributes.id, attributes.label, hint].map(
    (l) => l ?? ""
  );
  if (query.by === "testid") return ids.includes(query.value);
  if (by === "text") return isCalled(text);
  if (by === "field" || role === "textbox") return kind === "field" && isCalled(...labels);
  if (role === "button") return kind === "button" && isCalled(...labels, textOf(element));
  if (by !== "control") throw new Error(`A native app has no ${role ?? by} to look for`);
  if (kind !== "element") return isCalled(...labels, textOf(element));
  const isWhole = name !== void 0 && !name.partial;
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
    const found = "name" in query && query.name ? all.filter((outer) => !all.some((inner) => isWithin(inner, outer))) : all;
    if (found.length === 0) continue;
    return ordinal === void 0 ? found : ordinal === "last" ? found.slice(-1) : found.slice(ordinal - 1, ordinal);
  }
  return [];
}

// src/runtime/device/device.ts
var Moved = class extends Error {
};
var elementKey = "element-6066-11e4-a52e-4f735466cecf";
var hasCode = (error, codes) => error instanceof Error && codes.test(error.name);
var hasMoved = (error) => error instanceof Moved || hasCode(error, /^(stale element|no such element)/);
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
  async touch(locator, touch2, timeoutMs) {
    for (const deadline = performance.now() + timeoutMs; ; await sleep2(100)) {
      const isLast = performance.now() > deadline;
      const screen = await this.screen();
      const found = matching(screen, locator);
      const [element] = found;
      if (!element || found.length > 1 || !element.enabled) {
        if (!isLast) continue;
        if (!element) throw new ActionError("no-match", `Nothing visible matches ${locator.description}`);
        if (found.length > 1)
          throw new ActionError("several-matches", severalMatches(locator.description, found.map(describeElement)));
        throw new ActionError("unusable", `${describeElement(element)} is disabled`);
      }
      try {
        this.touched = true;
        await this.#perform(element, screen, touch2);
        this.#changedAt = performance.now();
        return describeElement(element);
      } catch (error) {
        if (hasCode(error, /^(invalid element state|element not interactable|element click intercepted)/))
          throw new ActionError(
            "unusable",
            `${describeElement(element)} does not take ${touch2.kind === "fill" ? "text" : "a tap"}`
          );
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
  async #perform(element, screen, touch2) {
    const id = await this.#idOf(element, screen);
    if (touch2.kind === "click") return this.#remote.elementClick(id);
    if (touch2.kind === "fill") {
      await this.#remote.elementClear(id);
      return touch2.value && this.#remote.elementSendKeys(id, touch2.value);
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

// src/runtime/device/session.ts
var DeviceSession = class {
  /** It only names pictures. */
  url = "screen";
  isEmail = false;
  #connect;
  #connection;
  #closing;
  constructor(connect) {
    this.#connect = connect;
  }
  get hasStarted() {
    return this.#connection !== void 0;
  }
  async started() {
    if (this.#closing) throw new Error("The session has ended");
    this.#connection ??= this.#connect().then((remote) => ({ remote, device: new Device(remote) }));
    return this.#connection;
  }
  async goToFirstScreen() {
    const { remote, device } = await this.started();
    if (!device.touched || await device.relaunch()) return;
    await remote.deleteSession();
    this.#connection = void 0;
    await this.started();
  }
  async goBack() {
    await (await this.started()).device.back();
  }
  async touch(locator, gesture, timeoutMs) {
    return (await this.started()).device.touch(locator, gesture, timeoutMs);
  }
  async idleMs() {
    return this.hasStarted ? (await this.started()).device.idleMs() : Infinity;
  }
  async find(locator, property) {
    const kind = property?.kind;
    if (kind === "attribute" || kind === "style") throw new Error(`A native app has no ${kind} to read`);
    const found = await (await this.started()).device.find(locator, kind === "count" ? void 0 : kind);
    return found.map(({ element, value }) => ({
      description: describeElement(element),
      states: ["visible", element.enabled ? "enabled" : "disabled"],
      value
    }));
  }
  async tapTargets(scope) {
    const targets = await (await this.started()).device.tapTargets(scope);
    return targets.map(({ element, width, height }) => ({
      name: describeElement(element),
      noun: element.kind,
      region: "",
      box: element.box,
      // Targets that share a selector are reported as a group, with no names.
      selector: describeElement(element).replace(/[.>]/g, ""),
      width,
      height,
      inSentence: false
    }));
  }
  async stamp() {
    const source = await (await this.started()).remote.getPageSource();
    return createHash("sha256").update(source).digest("hex");
  }
  async outline() {
    const screen = await (await this.started()).device.screen();
    return screen.filter(({ visible, kind, text, ids }) => visible && (kind !== "element" || text || ids.length > 0)).map((element) => `- ${describeElement(element)}${element.ids[0] ? ` (testid "${element.ids[0]}")` : ""}`).join("\n");
  }
  async picture(secrets) {
    const { remote, device } = await this.started();
    const shown = secrets.length ? (await device.screen()).flatMap(({ attributes }) => Object.values(attributes)) : [];
    if (shown.some((text) => secrets.some((secret) => secret && text.includes(secret))))
      throw new Error("the screen shows a secret, which cannot be masked on a device");
    return Buffer.from(await remote.takeScreenshot(), "base64");
  }
  /** It waits for a session that is still starting, since one that is left open keeps the device from the next. */
  close() {
    const end = async () => void await (await this.#connection)?.remote.deleteSession();
    this.#closing ??= end().catch(() => {
    });
    return this.#closing;
  }
};

// src/runtime/stubs.ts
var stubHeader = ["X-Proofgate-Stub", "1"];
var isStubAnswer = (headers) => headerValue(headers, stubHeader[0]) !== void 0;
var Stubs = class {
  all = [];
  #requested = /* @__PURE__ */ new Set();
  get arePageStubs() {
    return this.all.some(({ service }) => service === void 0);
  }
  get unrequested() {
    return this.all.filter((stub) => !this.#requested.has(stub));
  }
  /** The latest that fits answers, so a later step can change the answer. */
  replyTo(service, request) {
    const fitting = this.all.filter((stub) => stub.service === service && stub.fits(request));
    for (const stub of fitting) this.#requested.add(stub);
    return fitting.at(-1)?.reply;
  }
};

// src/runtime/variables.ts
import { randomInt } from "node:crypto";
var letters = "abcdefghijklmnopqrstuvwxyz";
var digits = "0123456789";
var dayMs = 864e5;
function freshName() {
  const pick = (from) => from.charAt(randomInt(from.length));
  return pick(letters) + pick(digits) + Array.from({ length: 8 }, () => pick(letters + digits)).join("");
}
var untyped = (text) => ({ json: text, typed: false });
var Variables = class {
  #saved = /* @__PURE__ */ new Map();
  #app;
  #builtIn;
  #actor;
  constructor(app, actor) {
    this.#app = app;
    this.#actor = actor;
    this.#builtIn = new Map(
      Object.entries({ url: app.url, newline: "\n", unique: freshName(), email: `${freshName()}@example.test` })
    );
  }
  lookup = (name) => {
    const given = this.#saved.get(name) ?? this.#app.variable(name);
    if (given) return given;
    const offset = clockOffset(name);
    const text = offset === void 0 ? this.#builtIn.get(name) : this.#time(name, offset);
    if (text === void 0)
      throw new ActionError("variable-unset", `\${${name}} has no value, since the step that sets it did not run`);
    return untyped(text);
  };
  /** `now` is the server's time, and `today` the date that the actor's browser shows. */
  #time(name, offsetMs) {
    if (name.startsWith("now")) return new Date(Date.now() + offsetMs).toISOString();
    const { conditions, region } = this.#actor();
    const dateAt = (ms, timeZone) => new Date(ms).toLocaleDateString("sv", { timeZone });
    const now = Date.now() + conditions.clockOffsetMs;
    if (offsetMs % dayMs === 0) return dateAt(Date.parse(dateAt(now, region?.timezone)) + offsetMs, "UTC");
    return dateAt(now + offsetMs, region?.timezone);
  }
  /** All that steps have set. */
  get saved() {
    return this.#saved;
  }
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

// src/runtime/scenario-state.ts
var ScenarioState = class _ScenarioState {
  surroundings;
  listener;
  variables;
  mail;
  /** Present for a native app. */
  device;
  last = {};
  stubs = new Stubs();
  /** The HTTP steps, for budgets. */
  calls = [];
  actor = new Actor();
  /** When the last action ended, as `performance.now()`. */
  actedAt = 0;
  stepsBegun = 0;
  /** How many expectations have found something on a page. */
  presencesSeen = 0;
  /** How many requests each stubbed service had when the scenario began. */
  #earlierRequests;
  #actors = /* @__PURE__ */ new Map([["", this.actor]]);
  /** Where new actors are: the region that the first step named, if it did. */
  #home;
  constructor(surroundings, listener, mail) {
    const { app, connectDevice } = surroundings;
    this.surroundings = surroundings;
    this.listener = listener;
    this.variables = new Variables(app, () => this.actor);
    this.#earlierRequests = new Map([...app.stubs].map(([name, { requests }]) => [name, requests.length]));
    this.mail = mail;
    this.device = connectDevice && new DeviceSession(connectDevice);
  }
  static async begin(surroundings, listener = {}) {
    return new _ScenarioState(surroundings, listener, await ScenarioMail.begin(surroundings.app.mail));
  }
  get actors() {
    return [...this.#actors.values()];
  }
  get browsers() {
    return this.actors.flatMap(({ browsers }) => browsers);
  }
  get network() {
    return this.browsers.flatMap(({ traffic }) => traffic.network);
  }
  get page() {
    const page = this.actor.browser?.page;
    if (!page) throw new ActionError("out-of-order", "No page is open in this browser. Put an Open first");
    return page;
  }
  get screen() {
    return this.device ?? this.page;
  }
  /** The same, where there is one. */
  get openScreen() {
    return this.device?.hasStarted ? this.device : this.actor.browser?.page;
  }
  /** What the app has sent to a stubbed service during this scenario. */
  requestsTo(service) {
    return this.surroundings.app.stubs.get(service)?.requests.slice(this.#earlierRequests.get(service)) ?? [];
  }
  actAs(name) {
    this.actor = this.#actors.get(name) ?? new Actor(this.#home);
    this.#actors.set(name, this.actor);
  }
  settleIn(region) {
    this.#home = region;
  }
  /** The current actor's browser, opened if need be. */
  async browser() {
    const { actor, listener } = this;
    if (actor.browser) return actor.browser;
    const { frameDrawn } = listener;
    const browser = await this.openBrowser(frameDrawn && ((jpeg) => this.actor === actor && frameDrawn(jpeg)));
    await actor.attach(browser);
    return browser;
  }
  /** A browser where the current actor is, which is the caller's to close. */
  async openBrowser(onFrame) {
    const { app, redactor } = this.surroundings;
    const { region, storage, device } = this.actor;
    const driver = await this.surroundings.browser();
    return driver.openSession(
      {
        region: region && { ...region, proxy: await region.proxy?.relay() },
        storage,
        device,
        isApp: (url) => app.isApp(url),
        isPartOfApp: (url) => app.isPartOfApp(url),
        isLongPoll: (entry) => app.isLongPoll(entry.url) || driver.longPolls.has(callOf(entry)),
        isAllowed: (url) => app.isAllowed(url),
        headersFor: app.headersFor(app.url).length ? app.headersFor : void 0,
        secrets: () => redactor.shown,
        keepsAssets: this.listener.keepsAssets,
        keepsBodies: this.listener.keepsBodies,
        beforeWrite: this.listener.beforeWrite,
        stubs: this.stubs,
        scripts: this.surroundings.scripts,
        traceFile: this.listener.traceFile?.(),
        onFrame
      },
      this.listener.sharesContexts
    );
  }
  /** Gives the reason if a VPN may still be up. */
  async close() {
    for (const { service = "" } of this.stubs.all) {
      const stubbed = this.surroundings.app.stubs.get(service);
      if (stubbed) stubbed.replyTo = void 0;
    }
    const closing = [...this.browsers.map((browser) => browser.close()), this.device?.close()];
    const [stuck] = await Promise.all([this.surroundings.regions.leave(), ...closing]);
    return stuck;
  }
};

// src/steps/sql.ts
var lexeme = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']|'')*'?|"(?:[^"]|"")*"?|\$\$[\s\S]*?(?:\$\$|$)|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
var mysqlLexeme = /(?:#|--(?=\s|$))[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]|\\[\s\S]|'')*'?|"(?:[^"\\]|\\[\s\S]|"")*"?|`(?:[^`]|``)*`?|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
var mysqlEscapes = {
  0: "\0",
  b: "\b",
  n: "\n",
  r: "\r",
  t: "	",
  Z: "",
  "%": "\\%",
  _: "\\_",
  $: "\\$"
};
var reads = ["select", "with", "values", "table", "show", "explain", "pragma"];
function lexemes(sql, dialect) {
  return sql.match(dialect === "mysql" ? mysqlLexeme : lexeme) ?? [];
}
var isCode = (piece, dialect) => !/^(\s|--|\/\*)/.test(piece) && !(dialect === "mysql" && piece.startsWith("#"));
function quotedName(name, dialect) {
  const quote = dialect === "mysql" ? "`" : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}
function unquoted(piece, dialect) {
  if (piece.startsWith("$$")) return piece.slice(2, -2);
  const [quote, inner] = [piece.charAt(0), piece.slice(1, -1)];
  if (dialect !== "mysql" || quote === "`") return inner.replaceAll(quote + quote, quote);
  return inner.replace(
    new RegExp(`${quote}${quote}|\\\\(.)`, "gs"),
    (_, char) => char === void 0 ? quote : mysqlEscapes[char] ?? char
  );
}
function queryRefusal(sql, dialect) {
  const pieces = lexemes(sql, dialect);
  const code = pieces.filter((piece) => isCode(piece, dialect));
  if (dialect === "mysql" && pieces.some((piece) => /^\/\*M?!/.test(piece)))
    return "Query takes no /*! comment, since MySQL would run what is in it";
  if (dialect === "mysql" && /into (outfile|dumpfile)\b/i.test(code.filter((piece) => !/^['"`]/.test(piece)).join(" ")))
    return "Query is read-only, and writes no file";
  const verb = code.find((piece) => piece !== "(")?.toLowerCase() ?? "";
  if (!reads.includes(verb))
    return `Query is read-only: it starts with SELECT or WITH, and not "${verb}". Change data through the app or a command`;
  const end = code.indexOf(";");
  return end >= 0 && code.slice(end).some((piece) => piece !== ";") ? "Query runs one statement at a time" : void 0;
}
function bindQuery(template, lookup, dialect) {
  const refusal = queryRefusal(template, dialect);
  if (refusal) throw new BlockedError("step-mistake", `${refusal}.`);
  const parameters = [];
  const bind = (value) => {
    const number = parameters.push(isBigInteger(value) && dialect !== "sqlite" ? value.$integer : value);
    return { sqlite: `?${number}`, postgres: `$${number}`, mysql: "?" }[dialect];
  };
  const pieces = lexemes(template, dialect).map((piece) => {
    const [reference] = references(piece);
    if (!isCode(piece, dialect)) return piece;
    if (!reference) return templateParts(piece).join("");
    if (piece === reference.source) return bind(lookup(reference.name).json);
    return bind(fillText(unquoted(piece, dialect), lookup));
  });
  return { sql: pieces.join("").trim(), parameters };
}

// src/app/stores.ts
var tableQueries = {
  sqlite: "select name from sqlite_master where type = 'table' and name not like 'sqlite_%' and sql not like 'create virtual%'",
  postgres: "select table_name from information_schema.tables where table_type = 'BASE TABLE' and table_schema = current_schema()",
  mysql: "select table_name from information_schema.tables where table_type = 'BASE TABLE' and table_schema = database()"
};
var mostTables = 400;
var pageSize = 100;
var mostPages = 5;
var Stores = class {
  #environment;
  #before = /* @__PURE__ */ new Map();
  constructor(environment) {
    this.#environment = environment;
  }
  async mark() {
    this.#before = await this.#counts();
  }
  async dialect() {
    return (await this.#database())?.dialect ?? "sqlite";
  }
  /** With their newest rows. */
  async grown() {
    const dialect = await this.dialect();
    const tables = [];
    for (const [table, count2] of await this.#counts()) {
      const added = count2 - (this.#before.get(table) ?? 0);
      const newest = added > 0 && await this.#ask(`select * from ${quotedName(table, dialect)} limit 100 offset ${Math.max(0, count2 - 100)}`);
      if (newest) tables.push({ table, count: count2, added, columns: newest.columns, rows: newest.rows });
    }
    return tables;
  }
  /** Every table. One that has been seen empty before is not asked for its columns again. */
  async content(earlier = /* @__PURE__ */ new Map()) {
    const dialect = await this.dialect();
    const tables = /* @__PURE__ */ new Map();
    for (const [table, count2] of await this.#counts()) {
      const content = { columns: earlier.get(table)?.columns ?? [], rows: [], count: count2 };
      const pages = Math.min(mostPages, Math.ceil(count2 / pageSize) || Number(!earlier.has(table)));
      for (let page = 0; page < pages; page++) {
        const name = quotedName(table, dialect);
        const read2 = await this.#ask(
          `select * from ${name} order by 1 desc limit ${pageSize} offset ${page * pageSize}`
        );
        content.columns = read2?.columns ?? content.columns;
        content.rows.push(...read2?.rows ?? []);
      }
      tables.set(table, content);
    }
    return tables;
  }
  async #counts() {
    const dialect = await this.dialect();
    const names = ((await this.#ask(tableQueries[dialect]))?.rows ?? []).slice(0, mostTables).map(([name]) => String(name));
    const sql = names.map((name, index) => `select ${index}, count(*) from ${quotedName(name, dialect)}`).join(" union all ");
    const counted = names.length ? await this.#ask(sql) : void 0;
    return new Map(counted?.rows.map(([index, count2]) => [names[Number(index)] ?? "", Number(count2)]));
  }
  async #database() {
    try {
      return await this.#environment.database();
    } catch (error) {
      if (error instanceof BlockedError) return void 0;
      throw error;
    }
  }
  async #ask(sql) {
    return (await this.#database())?.query({ sql, parameters: [] }, 1e4).catch((error) => {
      if (error instanceof BlockedError || error instanceof ActionError) return void 0;
      throw error;
    });
  }
};

// src/run/evidence/content.ts
var most = { calls: 300, body: 2 * 1024 * 1024, mails: 20 };
var SentRequests = class {
  calls = [];
  entered = "";
  #wanted;
  constructor(wanted) {
    this.#wanted = wanted;
  }
  async stepEnded(record, { exhibits = [], inBrowser, type }) {
    if (!record.expectation) this.entered += `${record.text.replace(/\$\{[^{}]*\}/g, "")}
`;
    if (!this.#wanted || inBrowser || type !== "api" || this.calls.length >= most.calls) return;
    for (const exhibit of exhibits) if (exhibit.kind === "http") this.calls.push(callOf2(exhibit));
  }
};
function callOf2({ request: { method, url, body }, response }) {
  const sent = body?.kind === "multipart" ? String(new URLSearchParams(body.fields)) : body?.text ?? "";
  return { method, url, sent, body: response?.body.slice(0, most.body) ?? "", at: (/* @__PURE__ */ new Date()).toISOString() };
}
function contentOf(attempt2) {
  const { state, sent, environment } = attempt2;
  const content = {
    entered: sent.entered,
    leaks: async () => (await import("./run-evidence-served-credentials.js")).servedCredentials(attempt2, await content.calls()),
    async calls() {
      const ofPages = state.browsers.flatMap(
        ({ traffic }) => traffic.network.filter(({ toApp, type }) => toApp && /document|fetch|xhr/.test(type)).map(async (entry) => {
          const { method, url, requestBody = "", startedAt: at } = entry;
          return { method, url, sent: requestBody, body: await traffic.keptBody(entry) ?? "", at };
        })
      );
      const own = sent.calls.filter(({ url }) => environment.isPartOfApp(url));
      return [...own, ...await Promise.all(ofPages)].sort((a, b) => a.at.localeCompare(b.at));
    },
    async mails() {
      const opened = await Promise.allSettled(state.mail.taken.slice(0, most.mails).map((delivery) => delivery.open()));
      return opened.flatMap((mail) => mail.status === "fulfilled" ? mail.value.observation : []);
    },
    async storedCells() {
      const tables = await new Stores(environment).grown();
      return tables.flatMap(
        ({ table, columns, rows }) => rows.flatMap((row) => row.map((value, at) => ({ table, column: columns[at] ?? "", value: asText(value) })))
      );
    }
  };
  return content;
}
async function inspectContent(attempt2) {
  const audits = attemptAudits.filter(({ id }) => attempt2.evidence.audits.includes(id));
  if (audits.length === 0) return void 0;
  const content = contentOf(attempt2);
  return Object.fromEntries(
    await Promise.all(audits.map(async ({ field, inspect }) => [field, await inspect(content)]))
  );
}

// src/run/evidence/locator-notes.ts
var LocatorNotes = class {
  #found;
  async note(tab, target, use) {
    const { plainLocator } = await import("./runtime-browser-targets-plain-locator.js");
    this.#found = await inTime(plainLocator(tab, target, use), 2e3, () => void 0).catch(() => void 0);
  }
  stepEnded(record) {
    if (this.#found) record.plainLocator = this.#found;
    this.#found = void 0;
  }
};

// src/run/step/listener.ts
function progressListener({ run, name }) {
  return {
    stepBegins: ({ text }) => run.onProgress({ type: "step-start", name, text }),
    stepSettled: ({ text, status, expected, actual }) => run.onProgress({ type: "step-end", name, text, status, expected, actual })
  };
}
function showsPage({ expectation, phase }, { type, error }) {
  if (type !== "ui" || error instanceof BlockedError) return false;
  return error !== void 0 || expectation && phase === "main";
}

// src/run/evidence/step-pictures.ts
var StepPictures = class {
  #attempt;
  /** For the next step to share, if nothing has changed. */
  #last;
  constructor(attempt2) {
    this.#attempt = attempt2;
  }
  async stepEnded(record, performed, state) {
    const { evidence, gaps: gaps2 } = this.#attempt;
    const { picture } = performed;
    const screen = state.openScreen;
    const isWanted = evidence.stepPictures && showsPage(record, performed) && !state.actor.browser?.hung;
    if (!screen || !(picture || isWanted)) return;
    try {
      const observation = picture ? this.#keep(picture.name, picture.name, picture.png) : await inPictureTime(this.#take(screen, record.line));
      record.exhibits.push(observation);
      record.evidence.push(observation.path);
    } catch (error) {
      gaps2.add(`There is no picture for line ${record.line}: ${messageOf(error).replace(/\.$/, "")}.`);
    }
  }
  async #take(screen, line) {
    const { state, run } = this.#attempt;
    const stamp = `${await screen.stamp()} ${state.actedAt}`;
    if (this.#last?.stamp === stamp) return this.#last.observation;
    const url = run.redactor.text(screen.url);
    const [name, caption] = screen.isEmail ? ["email", "The email"] : [pageName(url), pathOf(url)];
    const observation = this.#keep(`line-${line}-${name}`, caption, await screen.picture(run.redactor.shown));
    this.#last = { stamp, observation };
    return observation;
  }
  #keep(name, caption, png) {
    const { files, run } = this.#attempt;
    const path5 = files.ui(`${files.unique(run.redactor.text(name))}.png`);
    run.proof.write(path5, png);
    return { kind: "picture", path: path5, caption };
  }
};

// src/run/evidence/time-limit.ts
var limitMs = 9e4;
function inEvidenceTime({ run }, work) {
  return unlessAborted(inTime(work, limitMs, tooLate), run.signal);
}
var briefCause = (error) => messageOf(error).replace(/\.?(\n.*)?$/s, "");

// src/run/evidence/video.ts
var maxFrames = 600;
var Video = class {
  /** The attempt's steps are timed from here too. */
  startedAt = performance.now();
  #redactor;
  #captions = [];
  #frames = [];
  #gapMs = 100;
  constructor(redactor) {
    this.#redactor = redactor;
  }
  get thinned() {
    return this.#gapMs > 100;
  }
  stepBegins({ startMs, text }) {
    this.#captions.push({ atMs: startMs, text: this.#redactor.text(text).slice(0, 200) });
  }
  /** A frame soon after another replaces it, unless a step began between them, so each step's last state is kept. */
  add(jpeg) {
    const atMs = Math.round(performance.now() - this.startedAt);
    const last = this.#frames.at(-1);
    const sameStep = last !== void 0 && last.atMs >= (this.#captions.at(-1)?.atMs ?? 0);
    if (last && sameStep && atMs - last.atMs < this.#gapMs) last.jpeg = jpeg;
    else this.#frames.push({ atMs, jpeg });
    if (this.#frames.length <= maxFrames) return;
    this.#frames = this.#frames.filter((_, index) => index % 2 === 0);
    this.#gapMs *= 2;
  }
  /** Captions are redacted again, since later steps may have shown more to be secret. */
  until(endMs) {
    const captions = this.#captions.filter(({ atMs }) => atMs <= endMs).map(({ atMs, text }) => ({ atMs, text: this.#redactor.text(text) }));
    return { frames: this.#frames, captions, endMs };
  }
};
async function recordVideo(attempt2, { browser, durationMs, cuts }) {
  const { video, evidence, run, files } = attempt2;
  if (!browser || !evidence.video || run.signal.aborted) return;
  try {
    const input = video.until(durationMs);
    if (input.frames.length === 0) throw new Error("the browser drew nothing");
    const driver = await inEvidenceTime(attempt2, run.drivers.browser.driver());
    run.proof.write(files.ui("session.webm"), await inEvidenceTime(attempt2, driver.encodeVideo(input)));
    browser.files.video = files.ui("session.webm");
    if (video.thinned) cuts.push("The video has fewer frames a second than usual, because it is long.");
  } catch (error) {
    cuts.push(`There is no video: ${briefCause(error)}.`);
  }
}

// src/run/evidence/visits.ts
var maxVisits = 40;
var maxStatesOfOnePage = 3;
var Visits = class {
  list = [];
  /** Addresses that came after the limit. */
  beyondLimit = /* @__PURE__ */ new Set();
  #latest = /* @__PURE__ */ new Map();
  #wanted;
  #gaps;
  constructor(wanted, gaps2) {
    this.#wanted = wanted;
    this.#gaps = gaps2;
  }
  async stepEnded(record, performed, { actor }) {
    if (actor.browser && showsPage(record, performed)) await this.note(actor.browser);
  }
  /** The visit that the session's page still shows, as of the last `note`. */
  current(session) {
    return this.#latest.get(session)?.visit;
  }
  async note(session) {
    if (!this.#wanted || session.hung) return;
    await inPictureTime(this.#copy(session)).catch((error) => {
      this.#gaps.add(`${pathOf(session.page?.url ?? "")} could not be copied for its pictures: ${briefCause(error)}.`);
    });
  }
  async #copy(session) {
    const { page, device } = session;
    const stamp = page && !page.isEmail ? await page.stamp() : "";
    if (stamp === this.#latest.get(session)?.stamp) return;
    const copy = stamp.includes(" http") ? await page?.copy() : void 0;
    this.#latest.set(session, {
      stamp,
      visit: copy && this.#keep({ session, device, copy, assets: page?.assetsDigest() })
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
function traceFiles({ run: { traceFolder }, files }) {
  if (traceFolder === void 0) return void 0;
  const stem = path.join(traceFolder, files.ui("").replace("/ui/", "-").replace(/\/$/, "").replaceAll("/", "-"));
  let opened = 0;
  return () => `${stem}${++opened > 1 ? `-${opened}` : ""}.zip`;
}
var Attempt = class _Attempt {
  run;
  environment;
  name;
  files;
  evidence;
  state;
  /** What a limit kept out of the evidence, and evidence that could not be gathered. */
  gaps;
  video;
  visits;
  sent;
  listeners;
  #startedAt;
  constructor(options, parts, notes) {
    this.run = options.run;
    this.environment = options.environment;
    this.name = options.name;
    this.files = options.files;
    this.evidence = options.evidence;
    this.state = parts.state;
    this.gaps = parts.gaps;
    this.video = parts.video;
    this.visits = parts.visits;
    this.sent = new SentRequests(wantsBodies(options.evidence));
    this.#startedAt = parts.video.startedAt;
    this.listeners = [progressListener(options), this.video, notes, new StepPictures(this), this.visits, this.sent];
  }
  static async begin(options) {
    const { run, environment, evidence } = options;
    const gaps2 = /* @__PURE__ */ new Set();
    const video = new Video(run.redactor);
    const visits = new Visits(wantsPages(evidence), gaps2);
    const notes = new LocatorNotes();
    const state = await ScenarioState.begin(surroundingsOf(environment, run.drivers), {
      frameDrawn: evidence.video ? (jpeg) => video.add(jpeg) : void 0,
      keepsAssets: wantsPages(evidence),
      keepsBodies: wantsBodies(evidence),
      traceFile: traceFiles(options),
      pageMayGo: (browser) => visits.note(browser),
      targetFound: evidence.plainLocators ? (tab, target, use) => notes.note(tab, target, use) : void 0
    });
    return new _Attempt(options, { state, gaps: gaps2, video, visits }, notes);
  }
  get elapsedMs() {
    return Math.round(performance.now() - this.#startedAt);
  }
};

// src/runtime/browser/targets/page-targets.ts
var most2 = { targets: 300, frames: 5, words: 80 };
var fieldRoles = /^(textbox|searchbox|combobox|spinbutton)$/;
var tellingRoles = /^(alert|status|dialog|alertdialog|progressbar|slider|button|checkbox|radio|switch|textbox|combobox)$/;
var boxRoles = /^(row|rowgroup|listitem)$/;
var textOf2 = (words) => ({ template: words.replaceAll("${", "\\${"), style: "quoted" });
function targetsInLine(line) {
  const unquoted2 = line.replace(
    /^(\s*- )'(.*)'(:.*)?$/,
    (_, dash, key, rest = "") => dash + key.replaceAll("''", "'") + rest
  );
  const [, role = "", quoted, content = ""] = /^\s*- (\w+)(?: ("(?:[^"\\]|\\.)*"))?(?: \[[^\]]*\])*(?:: (.*)|:)?$/.exec(unquoted2) ?? [];
  const name = quoted && JSON.parse(quoted);
  const words = content.replace(/^"(.*)"$/, "$1").replaceAll('\\"', '"');
  if (name && boxRoles.test(role)) return [];
  if (name && name.length <= most2.words) {
    const value = textOf2(name);
    return fieldRoles.test(role) ? [{ by: "field", value }] : roles.includes(role) ? [{ by: "role", role, value }] : [];
  }
  const isText = /[\p{L}\p{N}]/u.test(words) && !fieldRoles.test(role) && words.length <= 2 * most2.words;
  return [
    ...tellingRoles.test(role) ? [{ by: "role", role }] : [],
    ...isText ? [{ by: "text", value: textOf2(words) }] : []
  ];
}
function numbered(targets) {
  const groups = Map.groupBy(targets, (target) => JSON.stringify(target));
  return targets.map((target) => {
    const alike = groups.get(JSON.stringify(target)) ?? [];
    return alike.length > 1 ? { ...target, ordinal: alike.indexOf(target) + 1 } : target;
  });
}
var targetsInTree = (tree) => numbered(tree.split("\n").flatMap(targetsInLine));
async function targetsInFrames({ page }) {
  const frames = page.frames().length > 1 ? await page.locator("iframe").visible().all() : [];
  const lists = frames.slice(0, most2.frames).map(async (frame) => {
    const title = await frame.getAttribute("title") || await frame.getAttribute("name");
    const tree = await frame.contentFrame().locator("body").ariaSnapshot({ timeout: 1e3 });
    return targetsInTree(tree).map((target) => title ? { ...target, frame: textOf2(title) } : target);
  });
  return (await Promise.all(lists.map((list) => inTime(list, 1500, () => []).catch(() => [])))).flat();
}
async function targetsOn(tab, tree) {
  const testIds = (await tab.call("testIds", testIdOf(tab.page))).map(
    (id) => ({ by: "testid", value: textOf2(id) })
  );
  return [...targetsInTree(tree).slice(0, most2.targets), ...await targetsInFrames(tab), ...testIds];
}

// src/runtime/what-is-there.ts
var most3 = { suggestions: 3, tried: 8, treeLines: 200 };
var leastLikeness = 0.5;
var treeAtFailure = "The accessibility tree at the failure";
var wordsIn = (name) => name.match(/[\p{L}\p{N}]+/gu) ?? [];
function likeness(wanted, name) {
  const [a = "", b = ""] = [wanted, name].map((text) => asRead(text).toLowerCase().slice(0, 100));
  if (a === "" || b === "") return 0;
  const [own, others] = [wordsIn(a), wordsIn(b)];
  const shared = own.filter((word) => others.includes(word)).length;
  const isPart = shared > 0 && (shared === own.length || shared === others.length);
  const byWords = isPart ? 0.7 + 0.2 * shared / Math.max(own.length, others.length) : shared / Math.max(own.length, others.length, 1);
  const bySpelling = 1 - editDistance(a, b) / Math.max(a.length, b.length);
  return Math.max(byWords, bySpelling >= 0.6 ? bySpelling : 0, a.length > 3 && b.includes(a) ? 0.6 : 0);
}
var isField = (target) => target.by === "field" || target.by === "role" && /box|radio|switch|slider/.test(target.role);
var kindOf2 = (target) => target.by === "role" ? target.role : target.by;
async function nearestSteps(context, tab, target, shown) {
  const { step, lookup } = context;
  const wanted = target.value && target.by !== "css" ? context.text(target.value) : "";
  const usable = shown.filter((one2) => !traitsOf(step.instruction).enters || isField(one2) || one2.by === "testid");
  const alike = usable.map((one2) => ({
    one: one2,
    score: likeness(wanted, one2.value?.template ?? "") + (kindOf2(one2) === kindOf2(target) ? 0.05 : 0)
  })).filter(({ score }) => score >= leastLikeness).sort((a, b) => b.score - a.score);
  const steps = [];
  for (const { one: one2 } of alike.slice(0, most3.tried)) {
    const isOnShow = steps.length < most3.suggestions && (await tab.find(describeLocator(one2, "see", lookup))).length > 0;
    const instruction = JSON.parse(JSON.stringify(step.instruction, (_, part) => part === target ? one2 : part));
    if (isOnShow) steps.push(printStep({ instruction, proves: [] }));
  }
  if (steps.length > 0) return `Nearest on the page: ${steps.join("; or ")}`;
  const ofKind = usable.filter(
    (one2) => one2.value && (kindOf2(one2) === kindOf2(target) || target.by === "name" && one2.by !== "text" && one2.by !== "testid")
  );
  return ofKind.length > 0 && target.by !== "text" ? `The page has ${listOf(ofKind.map(printTarget), 5)}` : void 0;
}
function troubleBefore({ surroundings }, { traffic }, tab) {
  const loadedAt = Math.max(
    0,
    traffic.network.findLastIndex(({ topLevel }) => topLevel)
  );
  const failed = traffic.network.slice(loadedAt).findLast((entry) => {
    const { status = 0, failure = "ERR_ABORTED", topLevel, type } = entry;
    return (isAppCall(entry) || topLevel || type === "script") && (status >= 400 || !failure.includes("ERR_ABORTED"));
  });
  const error = pageErrors(traffic.console).findLast(({ page }) => page === tab.url);
  const headline = error && surroundings.redactor.excerpt(error.text.split("\n")[0] ?? "", 150);
  return [
    ...failed ? [`Before it, ${failed.method} ${pathOf(failed.url).split("?")[0]} got ${outcomeOf(failed)}`] : [],
    ...headline ? [`The console has: ${headline}`] : []
  ];
}
async function withWhatIsThere(context, outcome, error) {
  const { state, step, lookup } = context;
  const { browser } = state.actor;
  const tab = browser?.page;
  const target = targetOf(step.instruction);
  if (!browser || !tab || browser.hung || browser.dead) return outcome;
  const tree = await tab.outline();
  const lines2 = tree.split("\n");
  const use = traitsOf(step.instruction).enters ? "enter" : subjectOf(step.instruction) ? "read" : "see";
  const isMissing = target && error.code === "no-match" && (await tab.find(describeLocator(target, use, lookup))).length === 0;
  const nearest = isMissing ? await nearestSteps(context, tab, target, await targetsOn(tab, tree)) : void 0;
  const hints = [...nearest ? [nearest] : [], ...target ? troubleBefore(context, browser, tab) : []];
  const kept = lines2.length > most3.treeLines ? [...lines2.slice(0, most3.treeLines), `\u2026 and ${lines2.length - most3.treeLines} more lines`] : lines2;
  return {
    ...outcome,
    error: new ActionError(error.code, [error.message, ...hints].join(". ")),
    exhibits: [...outcome.exhibits ?? [], { kind: "measurements", title: treeAtFailure, lines: kept }]
  };
}

// src/runtime/open-requests.ts
var longestLoadCallMs = 1e4;
var namedAsPoll = /long[-_]?poll|polling|\/poll\b(?![/-])|socket\.io|sockjs|cometd|signalr/i;
var matters = (entry) => isAppCall(entry) || entry.toApp && /document|script/.test(entry.type);
async function awaitOpenRequests(state, timeoutMs) {
  const result = { ended: false };
  for (const browser of state.browsers) {
    for (const { entry, ageMs } of browser.traffic.awaited.filter(({ entry: entry2 }) => matters(entry2))) {
      const isNamed = isAppCall(entry) && namedAsPoll.test(pathOf(entry.url));
      const patienceMs = entry.ofLoad && !isNamed ? Math.max(timeoutMs, longestLoadCallMs) : timeoutMs;
      const deadline = performance.now() + patienceMs - ageMs;
      const isAwaited = () => browser.traffic.awaited.some((open) => open.entry === entry);
      while (isAwaited() && performance.now() < deadline) await sleep(25, state.surroundings.signal);
      if (!isAwaited()) result.ended = true;
      else if (entry.status !== void 0) continue;
      else if (isNamed || await isHeldOnPurpose(browser, entry)) await noteLongPoll(state, entry);
      else result.unanswered ??= `${entry.method} ${pathOf(entry.url)}`;
    }
  }
  return result;
}
async function isHeldOnPurpose({ page }, entry) {
  return entry.ofLoad === true && isAppCall(entry) && !await page?.call("looksBusy");
}
async function noteLongPoll({ surroundings }, entry) {
  entry.longPoll = true;
  (await surroundings.browser()).longPolls.add(callOf(entry));
}

// src/runtime/quiet.ts
async function awaitQuiet(state, patienceMs, deadline) {
  const { app, timeouts, signal } = state.surroundings;
  const period = timeouts.quietMs;
  const limit = Math.max(deadline, performance.now() + period);
  for (; ; ) {
    if (!state.mail.fault) await app.mail.look();
    const onScreens = await Promise.all([
      ...state.browsers.map((browser) => browser.idleMs(patienceMs)),
      state.device?.idleMs() ?? Infinity
    ]);
    const now = performance.now();
    const idle = Math.min(now - Math.max(state.actedAt, app.mail.lastAt), ...onScreens);
    if (idle >= period || now >= limit) return idle >= period;
    await sleep(Math.min(period - idle, 100), signal);
  }
}
async function awaitAnswers(state, timeoutMs, deadline) {
  const wentQuiet = await awaitQuiet(state, timeoutMs, deadline);
  const { ended, unanswered } = await awaitOpenRequests(state, timeoutMs);
  return { unanswered, wentQuiet: ended && !unanswered ? await awaitQuiet(state, timeoutMs, 0) : wentQuiet };
}
async function noteHungPages({ browsers }) {
  for (const browser of browsers.filter(({ hung }) => !hung)) {
    const answered = Promise.allSettled([browser.page?.stamp()]).then(() => true);
    browser.hung ||= !await inTime(answered, 4e3, () => false);
  }
}

// src/runtime/step-outcome.ts
function statusOutcome(what, status, pageMayExplain = false) {
  const actual = `${what} answered ${status}`;
  const failure = new ActionError("error-status", `${actual}, and no step reads that status`);
  return {
    expected: "a status below 400, or a step that reads the status",
    actual,
    signal: status >= 400 ? { subject: "status", pageMayExplain, failure } : void 0
  };
}

// src/runtime/follow-up.ts
var timerPatienceMs = 700;
function leavesPage(instruction) {
  const target = targetOf(instruction);
  return traitsOf(instruction).navigates === "always" || target?.by === "role" && target.role === "link";
}
async function awaitConsequences(state) {
  const { browsing } = state.last;
  const { timeouts, signal } = state.surroundings;
  if (!browsing || browsing.browser.hung || browsing.browser.dead) return;
  const { browser, activatedAt } = browsing;
  const isOwn = (entry) => entry.topLevel || isAppCall(entry) && !entry.ofLoad;
  const hasRequest = () => browser.traffic.awaited.some(
    ({ entry, ageMs }) => isOwn(entry) && entry.status === void 0 && ageMs < timeouts.stepMs
  );
  const hasTimer = async () => activatedAt !== void 0 && performance.now() - state.actedAt < timerPatienceMs && await inTime(Promise.resolve(browser.page?.call("hasShortTimers")), 1e3, () => false).catch(() => false);
  const deadline = performance.now() + timeouts.stepMs;
  let hadTimer = false;
  while (performance.now() < deadline && !signal.aborted) {
    const isTimerSet = !hasRequest() && await hasTimer();
    if (!isTimerSet && !hadTimer && !hasRequest()) return;
    hadTimer = isTimerSet === true;
    await sleep(20);
    if (!hasRequest()) await sleep(30);
  }
}
function watchForErrorPage({ state }, browsing, seen) {
  let reported = seen;
  let until;
  const { network } = browsing.browser.traffic;
  return async () => {
    const next = state.last.browsing;
    if (next?.browser === browsing.browser && next.action !== browsing.action) until ??= next.since;
    const page = network.slice(browsing.since, until).findLast(({ topLevel, status = 0 }) => topLevel && status >= 500);
    if (!page?.status || page === reported) return void 0;
    reported = page;
    return statusOutcome(`${page.method} ${pathOf(page.url)}`, page.status);
  };
}
var hasFailed = ({ status = 0, failure }) => status >= 400 || status === 0 && failure !== void 0 && !failure.includes("ERR_ABORTED");
var showsProgress = /…|\.\.\.|\b[a-z]{3,}ing\b|please wait|progress|spinner|busy|is disabled$/i;
function watchForRollback(context, lookAgain2, expected) {
  const { state, step, timeoutMs } = context;
  const { browsing } = state.last;
  const readsPage = traitsOf(step.instruction).needs === "page" && subjectOf(step.instruction)?.kind !== "lighthouse";
  if (!browsing || !readsPage || browsing.browser !== state.actor.browser) return void 0;
  const { network } = browsing.browser.traffic;
  const { actor } = state;
  const [heldAt, presences] = [network.length, ++state.presencesSeen];
  const isOwn = (entry) => isAppCall(entry) && !entry.ofLoad && !entry.longPoll;
  const open = [...browsing.earlier, ...network.slice(browsing.since)].filter(
    (entry) => isOwn(entry) && entry.open && entry.status === void 0
  );
  let isSettled = false;
  return async (pageWillGo) => {
    const isWriting = open.some((entry) => entry.open && entry.status === void 0 && entry.method !== "GET");
    if (pageWillGo && isWriting && !showsProgress.test(expected)) await awaitConsequences(state);
    const hasActed = state.last.browsing?.action !== browsing.action;
    const later = network.slice(heldAt);
    const failed = [...open, ...hasActed ? [] : later.filter((entry) => isOwn(entry) && entry.method !== "GET")].find(
      hasFailed
    );
    if (isSettled || !failed || state.actor !== actor || later.some(({ topLevel }) => topLevel)) return void 0;
    isSettled = true;
    const goesOn = state.presencesSeen > presences || state.last.browsing?.pinned;
    if (goesOn && showsProgress.test(expected)) return void 0;
    await awaitQuiet(state, timeoutMs, performance.now() + timeoutMs).catch(() => {
    });
    const again = await lookAgain2().catch(() => void 0);
    if (!again?.error) return void 0;
    const what = `It held only until ${failed.method} ${pathOf(failed.url)} got ${outcomeOf(failed)}`;
    const error = hasActed ? new BlockedError("undecided", `${what}, or until a later step. Put a "Wait for response" before it.`, {
      place: context.place
    }) : new ActionError("rolled-back", `${what}. Then: ${again.actual}`);
    return { ...again, error };
  };
}

// src/runtime/steps/device.ts
var deviceSteps = {
  open: (_, context) => onDevice(context, (device) => device.goToFirstScreen()),
  "go-back": (_, context) => onDevice(context, (device) => device.goBack()),
  click: ({ kind, target }, context) => touch(context, describeLocator(target, "see", context.lookup), { kind }),
  "long-press": ({ kind, target }, context) => touch(context, describeLocator(target, "see", context.lookup), { kind }),
  fill: ({ kind, target, value }, context) => touch(context, describeLocator(target, "enter", context.lookup), { kind, value: context.text(value) })
};
function touch(context, locator, gesture) {
  return onDevice(context, (device) => device.touch(locator, gesture, context.timeoutMs));
}
async function onDevice({ state }, action) {
  if (!state.device) throw new Error("There is no device");
  state.last.touchedDevice = true;
  return { expected: "it can be done", actual: await action(state.device) ?? "done" };
}
function setAsideOnDevice({ device, last }, instruction) {
  if (!device) return void 0;
  const { needs } = traitsOf(instruction);
  const readsTheApps = needs === "cookies" && last.touchedDevice || (needs === "cookies" || needs === "response") && !last.response;
  const obstacle = readsTheApps ? "its responses and cookies cannot be seen, only those of a Send" : deviceObstacle(instruction);
  if (!obstacle) return void 0;
  const isHarmless = isExpectation(instruction) || instruction.kind === "use-device" && instruction.device === "phone";
  return { reason: `Not executed on a native app: ${obstacle}.`, stops: !isHarmless };
}

// src/run/step/run-step.ts
import path4 from "node:path";

// src/runtime/never.ts
async function watchForbidden({ state, step, lookup }) {
  const locators = (step.watchFor ?? []).flatMap((target) => {
    try {
      return [describeLocator(target, "see", lookup)];
    } catch {
      return [];
    }
  });
  const opensPage = locators.length > 0 && traitsOf(step.instruction).exercises === "ui";
  const browser = opensPage ? await state.browser() : state.actor.browser;
  await browser?.watchFor(locators);
  state.last.watched = browser && { browser, descriptions: locators.map(({ description }) => description) };
}
function watchNever({ state, lookup, place }, target) {
  const locator = describeLocator(target, "see", lookup);
  const { page, last, actor } = state;
  const { browser, descriptions = [] } = last.watched ?? {};
  if (!browser || browser !== actor.browser || !descriptions.includes(locator.description)) {
    const reason = `${locator.description} was not watched for during the last action. Put this step after an action of the same actor, and set its variables before that.`;
    throw new BlockedError("step-mistake", reason, { place });
  }
  const look = async () => {
    const shown = await page.find(locator);
    const flashed = browser.news.appeared.get(locator.description);
    const elements = shown.length === 0 && flashed ? [{ description: `${flashed}, for a moment`, states: [] }] : shown;
    return { claim: { kind: "state", subject: locator.description, state: "hidden", elements } };
  };
  return { live: true, costly: true, isFinal: () => true, look };
}

// src/runtime/step-context.ts
import fs from "node:fs";
import path2 from "node:path";
var StepContext = class {
  state;
  surroundings;
  step;
  place;
  lookup;
  timeoutMs;
  constructor(state, step) {
    const { commandMs, stepMs } = state.surroundings.timeouts;
    this.state = state;
    this.surroundings = state.surroundings;
    this.step = step;
    this.place = step.place;
    this.lookup = state.variables.lookup;
    this.timeoutMs = step.within ?? (traitsOf(step.instruction).gives.includes("command") ? commandMs : stepMs);
  }
  text({ template }) {
    return fillText(template, this.lookup);
  }
  /** A file to upload: beside the config, beside the step's own file, or in the fixtures folder. */
  file(name) {
    const { root, fixtures } = this.surroundings.folders;
    const { trustedFolder } = this.step;
    const wanted = this.text(name);
    const isFixture = (file) => fs.existsSync(fixtures) && isInside(fs.realpathSync(fixtures), fs.realpathSync(file));
    const found = [root, trustedFolder ?? root, fixtures].map((base) => path2.resolve(base, wanted)).filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile()).find((file) => trustedFolder !== void 0 || isFixture(file));
    if (found) return found;
    const where = trustedFolder === void 0 ? `in ${displayPath(fixtures)}, the only folder open to this step` : `beside the config, beside the spec or in ${displayPath(fixtures)}`;
    throw new BlockedError("step-mistake", `There is no file "${wanted}" ${where}.`, { place: this.place });
  }
};

// src/runtime/http/request.ts
function resolveAddress(context, path5) {
  const { app, redactor } = context.surroundings;
  const written2 = fillPath(path5.template, context.lookup);
  const isAbsolute = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(written2.trim());
  const hasFolder = written2.startsWith(`${URL.parse(app.url)?.pathname}/`);
  const url = isAbsolute || hasFolder ? URL.parse(written2, app.url || void 0) : URL.parse(`${app.url}/${written2.replace(/^\//, "")}`);
  if (!url && !app.url)
    throw new BlockedError("config", 'There is no app. Set "app.start" or "app.url" in the config, or pass --url.', {
      place: context.place
    });
  if (!url) throw new ActionError("bad-value", `"${written2}" is not an address`);
  redactor.learnUrl(url.href);
  if (app.isAllowed(url.href)) return url.href;
  const problem = otherOrigin(url.href);
  throw path5.template.startsWith("${") ? new ActionError("other-origin", problem) : new BlockedError("step-mistake", `${problem}.`, { place: context.place });
}
function underAppFolder(appUrl, path5) {
  const folder = URL.parse(appUrl)?.pathname.replace(/\/$/, "") ?? "";
  const hasFolder = path5.startsWith(folder) && /^($|[/?#])/.test(path5.slice(folder.length));
  return path5.startsWith("/") && !hasFolder ? folder + path5 : path5;
}
function fitsPath(wanted, url, isOurs, appUrl) {
  const address = wanted.startsWith("http") ? url : isOurs ? pathOf(url) : "";
  const compared = wanted.includes("?") ? address : address.replace(/[?#].*/, "");
  return [wanted, appUrl ? underAppFolder(appUrl, wanted) : wanted].some((pattern) => fitsWildcards(pattern, compared));
}
function otherOrigin(address) {
  const { origin, protocol } = new URL(address);
  return `${origin === "null" ? protocol : origin} is not the app's origin, so it was refused. Use a path, or add it to "origins" in the config`;
}
function parseHeader(line) {
  const [, name, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:([^\r\n\0]*)$/.exec(line) ?? [];
  if (name === void 0 || value === void 0)
    throw new ActionError("bad-value", `"${line}" is not a header: write "Name: value" on one line`);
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
    (clause) => clause.kind === "file" ? [{ field: context.text(clause.field), source: context.file(clause.value) }] : []
  );
  if (uploads.length || /^multipart\/form-data$/i.test(contentType))
    return { body: { kind: "multipart", fields: [...new URLSearchParams(form)], uploads } };
  return of("form").length ? { body: { kind: "text", text: form }, type: "application/x-www-form-urlencoded" } : {};
}
function buildRequest(context, { method, path: path5, clauses }) {
  const url = resolveAddress(context, path5);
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

// src/runtime/browser/gestures/page-action.ts
async function actOnPage(context, action) {
  const { state, step } = context;
  const { listener, last } = state;
  const { navigates, replaces } = traitsOf(step.instruction);
  const browser = await state.browser();
  if (listener.frameDrawn) await browser.maskSecrets();
  if (!targetOf(step.instruction)) await listener.pageMayGo?.(browser);
  const loaded = lastPageLoad(last.browsing);
  last.response = loaded ?? last.response;
  const earlier = stillAwaitable(last.browsing, browser, navigates === "never");
  const since = browser.traffic.network.length;
  const carried = last.browsing?.browser === browser && !last.browsing.pinned && !loaded ? last.browsing.activatedAt : void 0;
  const activatedAt = replaces === "status" && navigates === "sometimes" ? since : navigates === "always" ? void 0 : carried;
  const browsing = { browser, action: state.stepsBegun, since, earlier, activatedAt };
  last.browsing = browsing;
  browser.news.messages = [];
  const done = await action(browser);
  checkStillOnApp(browser);
  const page = lastPageLoad(browsing)?.entry;
  const { method, url = "", status = 0 } = page ?? {};
  const hasStatus = status >= 500 || status > 0 && navigates === "always";
  const outcome = { ...done, ...hasStatus && statusOutcome(`${method} ${pathOf(url)}`, status, status < 500) };
  return {
    expected: "it can be done",
    ...outcome,
    actual: [outcome.actual ?? "done", ...browser.dialogs.take()].join(". "),
    followUp: watchForErrorPage(context, browsing, page)
  };
}
function stillAwaitable(browsing, browser, staysOnPage) {
  if (browsing?.browser !== browser) return [];
  const made = browser.traffic.network.slice(browsing.since);
  const followsClick = staysOnPage && !made.some(({ topLevel }) => topLevel);
  return [...browsing.earlier, ...made].filter(({ status, open }) => followsClick || open && status === void 0);
}
function lastPageLoad(browsing) {
  if (!browsing || browsing.pinned) return void 0;
  const { browser, since } = browsing;
  const entry = browser.traffic.network.slice(since).findLast(({ topLevel, status }) => topLevel && status !== void 0);
  return entry && { browser, entry };
}
function checkStillOnApp(browser) {
  const refused = browser.takeRefusal();
  if (refused) throw new ActionError("other-origin", `The page led to ${refused}. ${otherOrigin(refused)}`);
  const last = browser.traffic.network.findLast(({ topLevel }) => topLevel);
  if (last && last.status === void 0 && isFailedRequest({ ...last, toApp: true }))
    throw new ActionError("no-answer", `${last.method} ${last.url} got no answer: ${last.failure}`);
}

// src/runtime/browser/traffic/awaited-response.ts
var awaited = /* @__PURE__ */ new WeakSet();
async function awaitResponse(context, method, path5, containing = "") {
  const { state, surroundings, timeoutMs } = context;
  const browser = await state.browser();
  const { action = 0, since = 0, earlier = [] } = state.last.browsing?.browser === browser ? state.last.browsing : {};
  const made = () => [...browser.traffic.network.slice(since), ...earlier].filter((entry) => !awaited.has(entry));
  const started = performance.now();
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    const entry = made().find(
      (one2) => one2.status !== void 0 && one2.method === method && fitsPath(path5, one2.url, one2.toApp || one2.stubbed === true, surroundings.app.url) && (one2.requestBody ?? "").includes(containing) && !browser.traffic.isPassedOn(one2)
    );
    if (entry?.status !== void 0) {
      awaited.add(entry);
      state.last.response = { browser, entry };
      state.last.browsing = { browser, action, since, earlier, pinned: true };
      const exhibit = await browser.traffic.exchange(entry, Math.min(timeoutMs, 1e3));
      const outcome = statusOutcome(`${method} ${pathOf(entry.url)}`, entry.status);
      return { ...outcome, signal: entry.stubbed ? void 0 : outcome.signal, exhibits: [exhibit] };
    }
    await sleep(pollInterval(elapsed), surroundings.signal);
  }
  const others = made().filter(({ type }) => /fetch|xhr|document/.test(type)).map((entry) => `${entry.method} ${pathOf(entry.url)}`);
  const asked = `Since the last action, the page asked for ${listOf(others) || "nothing"}`;
  return {
    expected: `a response to ${method} ${path5}${containing && ` containing "${containing}"`}`,
    error: new ActionError("no-answer", `None came within ${formatDuration(timeoutMs)}. ${asked}`)
  };
}
async function awaitSocketMessage(context, containing) {
  const { state, surroundings, timeoutMs } = context;
  const { news } = await state.browser();
  const [expected, started] = [`a socket message containing "${containing}"`, performance.now()];
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    const message = news.messages.find(({ text }) => text.includes(containing));
    if (message) {
      news.messages.splice(news.messages.indexOf(message), 1);
      const { url, text } = message;
      const response = {
        status: 101,
        headers: [],
        body: text,
        bytes: Buffer.byteLength(text),
        binary: false,
        timeMs: Math.round(elapsed)
      };
      const observation = { kind: "http", request: { method: "GET", url, headers: [] }, response };
      state.last.response = observation;
      if (state.last.browsing) state.last.browsing.pinned = true;
      return {
        expected,
        actual: text,
        exhibits: [{ kind: "measurements", title: `A message on ${url}`, lines: [text] }]
      };
    }
    await sleep(pollInterval(elapsed), surroundings.signal);
  }
  const others = listOf(news.messages.slice(-3).map(({ text }) => surroundings.redactor.excerpt(text, 100)));
  const seen = others ? `The latest were: ${others}` : "No message has come since the last action";
  return { expected, error: new ActionError("no-answer", `None came within ${formatDuration(timeoutMs)}. ${seen}`) };
}

// src/runtime/http/download.ts
import { createHash as createHash2 } from "node:crypto";
import { unescape as percentDecoded } from "node:querystring";

// src/runtime/http/proxy/agent.ts
var import_node_http2 = __toESM(require_http(), 1);
import https2 from "node:https";
import tls from "node:tls";
function agentThrough(dial, url, keepAlive = false) {
  const secure = url.protocol === "https:";
  const target = endpointOf(url);
  const agent = new (secure ? https2 : import_node_http2.default).Agent({ keepAlive });
  agent.createConnection = (_, done) => {
    dial(target).then(
      (socket) => done?.(
        null,
        secure ? tls.connect({
          socket,
          host: target.host,
          servername: serverName(target.host),
          ...loopbackOptions(url.hostname)
        }) : socket.resume()
      ),
      (error) => done?.(error, void 0)
    );
    return void 0;
  };
  return agent;
}

// src/runtime/http/exchange.ts
var maxRedirects = 10;
async function asActor({ state, surroundings }, request) {
  const { actor } = state;
  const { app, redactor } = surroundings;
  const toApp = app.isApp(request.url);
  const cookies = cookieHeader(await actor.cookies.all(), new URL(request.url));
  const ownCredentials = request.login !== void 0 || headerValue(request.headers, "authorization") !== void 0;
  const standing = (toApp ? actor.headers : []).filter(([name]) => !(ownCredentials && /^authorization$/i.test(name)));
  const locale = actor.region?.locale;
  const login = request.login ?? (toApp && !ownCredentials ? actor.login : void 0);
  const implied = [];
  if (cookies) implied.push(["Cookie", cookies]);
  if (locale) implied.push(["Accept-Language", locale]);
  const configured = app.headersFor(request.url).filter(([name]) => login === void 0 || !/^authorization$/i.test(name));
  const headers = [configured, standing, request.headers].reduce(mergeHeaders, implied);
  redactor.learnHeaders(headers);
  if (login !== void 0) redactor.learnLogin(login);
  return { ...request, headers, login };
}
async function exchange(context, bare, body) {
  const { actor } = context.state;
  const { app, redactor, signal } = context.surroundings;
  const request = await asActor(context, bare);
  if (!isRead(request)) await context.state.listener.beforeWrite?.(request);
  const wire = toWire(request);
  const proxy = actor.region?.proxy;
  const agent = proxy && agentThrough(proxy.dial, wire.url);
  const answer = await send(wire, { timeoutMs: context.timeoutMs, signal, body, agent });
  const { response } = answer;
  if (response) {
    redactor.learnHeaders(response.headers);
    await actor.cookies.add(cookiesFrom(response.headers, new URL(request.url)));
    if (app.isPartOfApp(request.url))
      actor.exchanges.push({ method: request.method, url: request.url, status: response.status });
    if (app.isApp(request.url)) actor.responses.push({ url: request.url, headers: response.headers });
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
  const { state, surroundings, place } = context;
  const exhibits = [];
  const failing = (error) => ({ outcome: { exhibits, error } });
  for (let request = first; ; ) {
    const sent = await exchange(context, request);
    const { observation, answer } = sent;
    const what = `${request.method} ${pathOf(request.url)}`;
    exhibits.push(observation);
    if (!answer.response) {
      const problem = `${what} got no answer: ${answer.failure}`;
      const isAnothers = answer.refused && !surroundings.app.isApp(request.url);
      return failing(
        isAnothers ? new BlockedError("app-down", `${problem}.`, { place }) : new ActionError("no-answer", problem)
      );
    }
    const { status, cutOff, incomplete, timeMs } = answer.response;
    if (cutOff === "broke-off")
      return failing(new ActionError("no-answer", `${what} answered ${status}, but ${incomplete}`));
    state.calls.push({ what, value: timeMs });
    const next = followRedirects ? redirected(sent, request) : void 0;
    if (!next) {
      state.last.response = observation;
      state.last.touchedDevice = false;
      if (state.last.browsing) state.last.browsing.pinned = true;
      return { outcome: { ...statusOutcome(what, status), exhibits }, received: { ...answer, url: request.url } };
    }
    if (exhibits.length > maxRedirects)
      return failing(new ActionError("no-answer", `${what} was still redirecting after ${maxRedirects} redirects`));
    if (!surroundings.app.isAllowed(next.url)) return failing(new ActionError("other-origin", otherOrigin(next.url)));
    request = next;
  }
}

// src/runtime/http/download.ts
async function fetchDownload(context, address) {
  const { outcome, received } = await sendForStep(context, { method: "GET", url: address, headers: [] }, true);
  if (!received) return outcome;
  const { url, content, response } = received;
  const { actual, exhibits = [] } = keepDownload(context, {
    url,
    name: fileNameOf(url, headerValue(response.headers, "content-disposition")),
    content,
    contentType: headerValue(response.headers, "content-type"),
    incomplete: response.incomplete
  });
  return { ...outcome, actual, exhibits: [...outcome.exhibits ?? [], ...exhibits] };
}
function fileNameOf(url, disposition = "") {
  const encoded = /filename\*=[\w-]*'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename=(?:"([^"]*)"|([^;]+))/i.exec(disposition);
  if (encoded) return percentDecoded(encoded);
  return plain?.[1] ?? plain?.[2] ?? percentDecoded(new URL(url).pathname.split("/").at(-1) ?? "");
}
function keepDownload({ state }, file) {
  const { url, name, content, contentType, incomplete } = file;
  const observation = {
    kind: "download",
    url,
    name,
    bytes: content.length,
    sha256: createHash2("sha256").update(content).digest("hex"),
    incomplete,
    ...decodeBody(content, contentType)
  };
  state.last.download = observation;
  return { actual: `${name}, ${count(content.length, "byte")}`, exhibits: [observation] };
}

// src/runtime/steps/browser.ts
var browserSteps = {
  open: async ({ path: path5 }, context) => {
    const url = resolveAddress(context, path5);
    return actOnPage(context, (browser) => browser.navigation.open(url, context.timeoutMs));
  },
  reload: (_, context) => actOnPage(context, (browser) => browser.navigation.reload(context.timeoutMs)),
  "go-back": (_, context) => actOnPage(context, (browser) => browser.navigation.goBack(context.timeoutMs)),
  "go-forward": (_, context) => actOnPage(context, (browser) => browser.navigation.goForward(context.timeoutMs)),
  click: ({ kind, target, point }, context) => actOn(context, target, "see", { kind, point }),
  "double-click": ({ kind, target }, context) => actOn(context, target, "see", { kind }),
  hover: ({ kind, target }, context) => actOn(context, target, "see", { kind }),
  "long-press": ({ kind, target }, context) => actOn(context, target, "see", { kind }),
  check: ({ kind, target }, context) => actOn(context, target, "enter", { kind }),
  uncheck: ({ kind, target }, context) => actOn(context, target, "enter", { kind }),
  fill: ({ kind, target, value }, context) => actOn(context, target, "enter", { kind, ...typingOf(context, value) }),
  select: ({ kind, target, value }, context) => actOn(context, target, "enter", { kind, value: context.text(value) }),
  upload: ({ kind, target, value }, context) => actOn(context, target, "upload", { kind, value: context.file(value) }),
  press: ({ kind, key, target, times = 1 }, context) => target ? actOn(context, target, "see", { kind, key, times }) : actOnPage(context, async (browser) => {
    for (let pressed = 0; pressed < times; pressed++) await browser.press(key, context.timeoutMs);
  }),
  download: ({ target }, context) => actOnPage(context, async (browser) => {
    await context.state.listener.pageMayGo?.(browser);
    const locator = describeLocator(target, "see", context.lookup);
    const click = () => browser.act(locator, { kind: "click" }, context.timeoutMs);
    const file = await browser.downloads.take(click, context.timeoutMs);
    return keepDownload(context, file);
  }),
  "download-path": ({ path: path5 }, context) => fetchDownload(context, resolveAddress(context, path5)),
  "accept-dialog": (_, context) => planDialog(context, { accept: true }),
  "dismiss-dialog": (_, context) => planDialog(context, { accept: false }),
  "answer-dialog": ({ value }, context) => planDialog(context, { accept: true, text: context.text(value) }),
  "wait-response": ({ method, path: path5, containing }, context) => awaitResponse(context, method, fillPath(path5.template, context.lookup), containing && context.text(containing)),
  "wait-socket": ({ containing }, context) => awaitSocketMessage(context, context.text(containing)),
  screenshot: async (step, context) => {
    const { screen } = context.state;
    const name = context.text(step.name);
    try {
      return { picture: { name, png: await inPictureTime(screen.picture(context.surroundings.redactor.shown)) } };
    } catch (error) {
      const reason = `The screenshot could not be taken: ${messageOf(error).replace(/\.$/, "")}.`;
      throw new BlockedError("evidence", reason, { place: context.place });
    }
  }
};
async function planDialog({ state }, next) {
  (await state.browser()).dialogs.next = next;
  return {};
}
function typingOf(context, value) {
  const text = context.text(value);
  return { text, isSecret: context.surroundings.redactor.text(text) !== text };
}
function actOn(context, target, use, gesture) {
  const { state, lookup, timeoutMs } = context;
  return actOnPage(context, async (browser) => {
    const onFound = async () => {
      if (gesture.kind !== "fill") await state.listener.pageMayGo?.(browser);
      await state.listener.targetFound?.(state.page, target, use);
    };
    const { description, keysRefused, leftAlone } = await browser.act(
      describeLocator(target, use, lookup),
      gesture,
      timeoutMs,
      onFound
    );
    if (leftAlone) return { actual: `${description} is ${leftAlone}, so it was not clicked` };
    if (!keysRefused) return { actual: description };
    const failure = new ActionError(
      "keys-refused",
      `${description} took none of the keys, and no step reads its value`
    );
    return { actual: `${description} took none of the keys`, signal: { subject: "value", failure } };
  });
}

// src/runtime/command/junit-files.ts
import fs2 from "node:fs";
import path3 from "node:path";
var usualPlaces = [
  "*.xml",
  "{,*/,*/*/,*/*/*/}{build/test-results/*,target/surefire-reports,test-results,reports}/*.xml"
];
var maxBytes = 5e7;
function freshXml(folder, command, since) {
  const named2 = command.match(/[\w./-]+\.xml\b/g) ?? [];
  const mayTest = /test|spec|check|verify|gradle|mvn|junit|make/i.test(command);
  const found = fs2.globSync(mayTest ? usualPlaces : "*.xml", { cwd: folder, exclude: ["**/node_modules"] });
  return [...new Set([...named2, ...found].map((name) => path3.resolve(folder, name)))].flatMap((file) => {
    const stats = fs2.statSync(file, { throwIfNoEntry: false });
    return stats?.isFile() && stats.mtimeMs >= since && stats.size < maxBytes ? [fs2.readFileSync(file, "utf8")] : [];
  });
}

// src/runtime/command/test-output.ts
var amount = (text, words) => [...text.matchAll(new RegExp(`(\\d+) (?:${words})\\b`, "g"))].reduce((sum, [, digits3]) => sum + Number(digits3), 0);
var named = (text, names) => [...text.matchAll(new RegExp(`\\b(?:${names})[ :=]+(\\d+)`, "gi"))].reduce(
  (sum, [, digits3]) => sum + Number(digits3),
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
function readTestRun(written2, reports) {
  const whole = printable(written2).replaceAll("\r", "");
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
  const isIdle = (command) => /^(?:(?:echo|printf)(?: [^|<>`$&]*)?|true|:|exit(?: 0)?|)$/.test(command.trim());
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

// src/runtime/steps/command.ts
var commandSteps = {
  run: async ({ name }, context) => runForStep(context, context.surroundings.app.commandNamed(name.template)),
  shell: async ({ command }, context) => runForStep(context, fillShell(command.template, context.lookup))
};
async function runForStep(context, command) {
  const { state, surroundings, timeoutMs } = context;
  const since = Date.now() - 10;
  const { observation: ran, ending } = await surroundings.app.runCommand(command, timeoutMs);
  const { output, exitCode } = ran;
  const observation = {
    ...ran,
    tests: readTestRun(output, freshXml(surroundings.folders.root, command.display, since)),
    loadFailure: exitCode === 0 ? void 0 : loadFailure(output),
    ending: exitCode !== 0 && output.length > 1e3 ? surroundings.redactor.text(output).slice(-12e3) : void 0
  };
  state.last.command = observation;
  const actual = `It ${ending}`;
  const outcome = { expected: "exit code 0, or a step that reads the exit code", actual, exhibits: [observation] };
  if (ending === void 0)
    return {
      ...outcome,
      error: new ActionError("command-timeout", `It did not finish within ${formatDuration(timeoutMs)}`)
    };
  if (exitCode !== 0) {
    const failure = new ActionError(
      exitCode === 127 ? "no-such-command" : "error-exit",
      `${actual}, and no step reads the exit code`
    );
    return { ...outcome, signal: { subject: "exit-code", failure } };
  }
  return observation.tests ? { ...outcome, ...testRunOutcome(context, observation.tests) } : outcome;
}
function testRunOutcome({ place }, { runner, passed, failed, skipped }) {
  const expected = "tests that ran and passed";
  if (failed > 0) {
    const message = `It exited with code 0, but ${runner} reports ${count(failed, "failed test")}`;
    return { expected, error: new ActionError("error-exit", message) };
  }
  if (passed === 0) {
    const reason = `The command ran no test: ${runner} reports ${skipped ? `all ${skipped} as skipped` : "none"}.`;
    return { expected, error: new BlockedError("no-test-ran", reason, { place }) };
  }
  return { expected, actual: `It exited with code 0; ${runner} reports ${passed} passed and ${skipped} skipped` };
}

// src/runtime/steps/database.ts
var databaseSteps = {
  query: async ({ sql }, context) => {
    const expected = "the query runs";
    try {
      const { dialect } = await context.surroundings.app.database();
      const statement = bindQuery(sql.template, context.lookup, dialect);
      const observation = await observeQuery(context, statement);
      context.state.last.query = { statement, observation, fresh: true };
      return { expected, actual: count(observation.rowCount, "row"), exhibits: [observation] };
    } catch (error) {
      if (error instanceof ActionError) return { expected, error };
      throw error;
    }
  }
};
async function observeQuery(context, statement) {
  const database = await context.surroundings.app.database();
  return { kind: "query", ...statement, ...await database.query(statement, context.timeoutMs) };
}

// src/runtime/http/links.ts
var maxLinks = 500;
var atOnce = 4;
var mentionsSigningOut = /(?<![a-z])(log|sign)[\s_-]?(out|off)(?![a-z])/i;
var signsOut = /[/?&=](log|sign)[_-]?(out|off)(\.\w+)?\/?($|[?&=])/i;
async function maySignOut({ surroundings, timeoutMs, state }, address, text) {
  const { app, signal } = surroundings;
  const path5 = address.pathname + address.search;
  if (!mentionsSigningOut.test(`${path5} ${text}`) || !app.isAllowed(address.href)) return false;
  if (signsOut.test(path5)) return true;
  const wire = toWire({ method: "GET", url: address.href, headers: app.headersFor(address.href) });
  const proxy = state.actor.region?.proxy;
  const agent = proxy && agentThrough(proxy.dial, address);
  const status = (await send(wire, { timeoutMs, signal, agent, body: "skip" })).response?.status ?? 0;
  return status !== 404 && status !== 410 && status < 500;
}
async function trace(context, { url, text }) {
  const { app } = context.surroundings;
  const address = URL.parse(url);
  const result = { url, hops: [] };
  if (!address) return { ...result, error: "it is not a whole address, so it leads nowhere" };
  if (!address.protocol.startsWith("http")) return { ...result, unfetched: "it is not a web address" };
  if (text !== void 0 && await maySignOut(context, address, text)) return { ...result, unfetched: "it signs out" };
  let request = { method: "GET", url: address.href, headers: [["Accept", "text/html,*/*"]] };
  while (request) {
    if (!app.isAllowed(request.url))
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
  if (distinct.filter(({ url }) => context.surroundings.app.isAllowed(url)).length > maxLinks) {
    throw new BlockedError("limit", `There are over ${maxLinks} links, which is more than one step checks.`, {
      place: context.place
    });
  }
  const traces = [];
  const queue = distinct.entries();
  const worker = async () => {
    for (const [index, link] of queue) traces[index] = await trace(context, link);
  };
  await Promise.all(Array.from({ length: atOnce }, worker));
  const exhibits = [{ kind: "links", traces }];
  const offences = traces.flatMap(({ url, hops, error }) => {
    const status = hops.at(-1)?.status ?? 0;
    return error ? [`${url}: ${error}`] : status >= 400 ? [`${url} ends in status ${status}`] : [];
  });
  const fetched = traces.filter(({ hops }) => hops.length > 0).length;
  const examined = `${count(fetched, "link")} followed, ${traces.length - fetched} listed and not fetched`;
  const claim2 = { kind: "offences", expected: "every link ends below status 400", offences, examined };
  if (!needsOne || fetched > 0 || offences.length > 0) return { claim: claim2, exhibits };
  return { claim: { ...claim2, offences: [`There is no link to follow (${examined})`], foundNothing: true }, exhibits };
}

// src/runtime/readings.ts
import { isDeepStrictEqual } from "node:util";

// src/core/text/number-in-text.ts
var minus = "[-\u2212\u2013]";
var currency = "(?:[A-Z]{0,3}\\p{Sc}|[A-Z]{3}) ?";
var sign = `(?<sign>(?<![\\p{L}\\p{N}])${minus}(?:${currency})?|\\p{Sc} ?${minus})`;
var digits2 = `(?<digits>(?:(?<![\\p{L}\\d.])\\.)?\\d+(?:[.,'\u2019]\\d+| \\d{3}(?!\\d))*)`;
var written = new RegExp(`${sign}?${digits2}(?<scale>(?:[kKMB]|bn)(?!\\p{L}))?`, "gu");
var scaleWords = /^ (thousand|[mb]illion|trillion|lakh|crore|Mio|Mrd)/i;
var leadingMinus = new RegExp(`^${minus} ?(${currency}|\\p{L}{1,3}\\. ?)?$`, "u");
var looseMinus = new RegExp(` ${minus} (${currency})?$`, "u");
var trailingMinus = new RegExp(`^${minus}( ?${currency})?$`, "u");
function numberIn(text, language = "") {
  const plain = text.replace(new RegExp("\\p{Cf}", "gu"), "").replace(/\s+/g, " ").trim();
  const found = [...plain.matchAll(written)];
  const [only] = found;
  if (!only?.groups) return {};
  if (found.length > 1)
    return { doubt: `it has several numbers: ${listOf(found.map(([whole2]) => `"${whole2}"`))}. Name a smaller part` };
  const { digits: figures = "", scale } = only.groups;
  const [before, after] = [plain.slice(0, only.index), plain.slice(only.index + only[0].length)];
  if (scale || scaleWords.test(after)) return { doubt: `"${plain}" is rounded. Compare it as text` };
  if (new RegExp("^ ?\\p{No}", "u").test(after)) return { doubt: `"${plain}" has a fraction or a power. Compare it as text` };
  const negative = only.groups.sign !== void 0 || leadingMinus.test(before);
  if (!negative && (looseMinus.test(before) || trailingMinus.test(after)))
    return { doubt: `the dash in "${plain}" may mean a minus. Name a smaller part, or compare it as text` };
  if (figures.includes(" ") && /^[.,]$/.test(separatorOf("group", language) ?? ""))
    return { doubt: `"${figures}" may be several numbers. Name a smaller part` };
  if (new RegExp("^\\(.*\\p{Sc}.*\\)$", "u").test(plain))
    return { doubt: `the brackets of "${plain}" may mean a minus. Compare it as text` };
  const point = decimalPointIn(figures, language);
  if (point === void 0)
    return {
      doubt: `"${figures}" may have a decimal point or a thousands separator, and no language says which. Give the page a "lang", or compare it as text`
    };
  const [whole = "", fraction] = point === "" ? [figures] : figures.split(point);
  if (!/^\d*$|^\d{1,3}(\D\d{2,3})*\D\d{3}$/.test(whole) || /\D/.test(fraction ?? ""))
    return { doubt: `"${figures}" is not one number. Compare it as text` };
  const integer = whole.replace(/\D/g, "").replace(/^0*/, "") || "0";
  return { number: `${negative ? "-" : ""}${integer}${fraction ? `.${fraction}` : ""}` };
}
function decimalPointIn(figures, language) {
  const [, before = "", mark = "", after = ""] = /^(.*)([.,])(\d+)$/.exec(figures) ?? [];
  if (mark === "" || before.includes(mark)) return "";
  const couldGroup = after.length === 3 && /^[1-9]\d{0,2}$/.test(before);
  if (!couldGroup) return mark;
  const usual = separatorOf("decimal", language);
  return usual === void 0 ? void 0 : usual === mark ? mark : "";
}
function separatorOf(wanted, language) {
  try {
    const [known] = Intl.NumberFormat.supportedLocalesOf(language.replace("_", "-"));
    const parts = known ? new Intl.NumberFormat(known, { numberingSystem: "latn" }).formatToParts(10000.5) : [];
    return parts.find(({ type }) => type === wanted)?.value;
  } catch {
    return void 0;
  }
}

// src/runtime/totp.ts
import { createHmac } from "node:crypto";
var alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
function totp(secret, nowMs) {
  const settings = secret.startsWith("otpauth://") ? URL.parse(secret)?.searchParams : void 0;
  const letters2 = (settings?.get("secret") ?? secret).toUpperCase().replace(/[\s=-]/g, "");
  if (!/^[A-Z2-7]{2,}$/.test(letters2))
    throw new ActionError("bad-value", "The secret is not base32: it may hold only A to Z and 2 to 7");
  const bits = [...letters2].map((letter) => alphabet.indexOf(letter).toString(2).padStart(5, "0")).join("");
  const key = Buffer.from((bits.match(/.{8}/g) ?? []).map((byte) => Number.parseInt(byte, 2)));
  const periodMs = (Number(settings?.get("period")) || 30) * 1e3;
  const digits3 = Number(settings?.get("digits")) || 6;
  const counter = Buffer.alloc(8);
  counter.writeBigUInt64BE(BigInt(Math.floor(nowMs / periodMs)));
  const hash2 = createHmac(/^sha(256|512)$/i.exec(settings?.get("algorithm") ?? "")?.[0] ?? "sha1", key).update(counter).digest();
  const number = hash2.readUInt32BE((hash2.at(-1) ?? 0) & 15) & 2147483647;
  return { code: String(number % 10 ** digits3).padStart(digits3, "0"), validForMs: periodMs - nowMs % periodMs };
}

// src/runtime/readings.ts
var one = (value, missing, code = "no-value") => value === void 0 ? { values: [], code, note: missing } : { values: [value] };
function needed(value, what) {
  if (value === void 0) throw new ActionError("out-of-order", `There is no ${what} to read`);
  return value;
}
var lastMail = ({ state }) => needed(state.last.mail, "email").observation;
var lastCommand = ({ state }) => needed(state.last.command, "command");
var lastRequest = ({ state }) => needed(state.last.request, "request");
var lastDownload = ({ state }) => needed(state.last.download, "download");
var readers = {
  status: fromResponse,
  header: fromResponse,
  body: fromResponse,
  json: fromResponse,
  "json-count": fromResponse,
  "response-time": fromResponse,
  "row-count": async (_, context) => {
    const { observation, exhibits } = await lastRows(context);
    return { ...one(observation.rowCount), exhibits };
  },
  column: async ({ name }, context) => {
    const { observation, exhibits } = await lastRows(context);
    return { ...fromColumn(observation, context.text(name)), exhibits };
  },
  url: (_, { state }) => one(state.page.url),
  title: async (_, { state }) => one(await state.page.title()),
  cookie: async (subject2, context) => {
    const name = context.text(subject2.name);
    const value = (await context.state.actor.cookies.all()).find((cookie) => cookie.name === name)?.value;
    context.surroundings.redactor.learnCookie(name, value ?? "");
    return one(value, "there is no such cookie", "no-match");
  },
  "cookie-expiry": async (subject2, context) => {
    const name = context.text(subject2.name);
    const { expires } = (await context.state.actor.cookies.all()).find((cookie) => cookie.name === name) ?? {};
    if (expires === void 0) return unreadable("there is no such cookie", "no-match");
    return one(expires < 0 ? void 0 : new Date(expires * 1e3).toISOString(), "it ends with the browser");
  },
  storage: async ({ name }, context) => one(
    await context.state.page.call("stored", context.text(name)) ?? void 0,
    "nothing is stored under that key",
    "no-match"
  ),
  clipboard: (_, { state }) => one(state.page && state.actor.browser?.news.copied, "the page has copied nothing"),
  text: fromElement,
  value: fromElement,
  count: fromElement,
  height: fromElement,
  width: fromElement,
  attribute: fromElement,
  style: fromElement,
  "load-time": (_, context) => fromTiming(context, "load time"),
  TTFB: ({ kind }, context) => fromTiming(context, kind),
  FCP: ({ kind }, context) => fromTiming(context, kind),
  LCP: ({ kind }, context) => fromTiming(context, kind),
  CLS: ({ kind }, context) => fromTiming(context, kind),
  INP: ({ kind }, context) => fromTiming(context, kind),
  lighthouse: ({ category }, context) => fromLighthouse(context, category.replace(" ", "-")),
  "email-subject": (_, context) => one(lastMail(context).subject),
  "email-sender": (_, context) => one(lastMail(context).from),
  "email-text": (_, context) => one(lastMail(context).text),
  "email-attachments": (_, { state }) => one(needed(state.last.mail, "email").attachments.map(({ name }) => name)),
  "attachment-text": (subject2, context) => {
    const { attachments } = needed(context.state.last.mail, "email");
    const file = attachments.find(({ name }) => name === context.text(subject2.name));
    if (!file)
      return one(
        void 0,
        `the mail has ${listOf(attachments.map(({ name }) => `"${name}"`)) || "no attachment"}`,
        "no-match"
      );
    const { text, binary, undecoded } = decodeBody(file.content, file.type);
    return binary ? notText("the attachment") : { values: [text], undecoded: whyUndecoded([text], undecoded) };
  },
  "request-body": (_, context) => one(lastRequest(context).body),
  "request-json": ({ path: path5 }, context) => fromJson(lastRequest(context).body, path5, false, context),
  "request-header": ({ name }, context) => one(headerValue(lastRequest(context).headers, context.text(name)), "there is no such header", "no-match"),
  "number-in": ({ subject: subject2 }, context) => fromNumberIn(subject2, context),
  "exit-code": (_, context) => one(lastCommand(context).exitCode ?? void 0, "a signal ended the command"),
  output: (_, context) => {
    const { output, incomplete } = lastCommand(context);
    return { values: [output], incomplete, undecoded: whyUndecoded([output], true) };
  },
  "download-name": (_, context) => one(lastDownload(context).name),
  "download-text": (_, context) => {
    const { text, binary, incomplete, undecoded } = lastDownload(context);
    return binary ? notText("the file") : { values: [text], incomplete, undecoded: whyUndecoded([text], undecoded) };
  },
  p50: fromLoad,
  p95: fromLoad,
  p99: fromLoad,
  throughput: fromLoad,
  "error-rate": fromLoad,
  totp: ({ secret }, context) => fromClock(context, context.text(secret))
};
async function read(context, subject2) {
  const reader = readers[subject2.kind];
  const { exhibits, inBrowser, ofStub, ...found } = await reader(subject2, context);
  return { reading: { type: subjectForm(subject2).type, ...found }, exhibits, inBrowser, ofStub };
}
async function fromNumberIn(subject2, context) {
  const { reading, ...seen } = await read(context, subject2);
  const { type, displayed: _, ...found } = reading;
  const [value] = found.values;
  if (value === void 0 || found.unreadable) return { ...found, ...seen };
  const text = found.values.map(asText).join(" and ");
  const isPlain = (typeof value === "number" || type === "sql") && decimalOf(text);
  const language = subjectForm(subject2).source === "page" && !context.state.device ? await context.state.page.call("language") : "";
  const { number, doubt } = isPlain ? { number: text, doubt: void 0 } : numberIn(text, language);
  if (doubt) return { ...unreadable(doubt), incomplete: doubt, ...seen };
  const excerpt = context.surroundings.redactor.excerpt(text, 100);
  return { ...one(number, `"${excerpt}" has no number`), ...number && { note: `in "${excerpt}"` }, ...seen };
}
var unreadable = (why, code = "unreadable") => ({ values: [], code, unreadable: why });
function notText(what) {
  const why = `${what} is binary, or in a charset that it does not name`;
  return { ...unreadable(why), incomplete: why };
}
function whyUndecoded(values, hasStrayBytes) {
  const isAffected = hasStrayBytes && values.some((value) => asText(value).includes("\uFFFD"));
  return isAffected ? "some of its bytes are not UTF-8, and it names no charset that they fit" : void 0;
}
async function lastResponse({ state: { last }, surroundings, timeoutMs }, withBody) {
  const source = needed(lastPageLoad(last.browsing) ?? last.response, "response");
  if ("kind" in source) return { url: source.request.url, response: needed(source.response, "response") };
  const observation = await source.browser.traffic.exchange(source.entry, withBody ? timeoutMs : void 0);
  const { request, response } = observation;
  surroundings.redactor.learnHeaders([...request.headers, ...response?.headers ?? []]);
  return { url: request.url, response: needed(response, "response"), exhibits: [observation], inBrowser: true };
}
async function fromResponse(subject2, context) {
  const stale = subject2.kind === "status" ? callsSinceActivation(context.state) : void 0;
  if (stale) return statusOfCalls(stale);
  const withBody = subject2.kind !== "status" && subject2.kind !== "header";
  const { response, exhibits, inBrowser } = await lastResponse(context, withBody);
  return {
    ...await partOfResponse(subject2, response, context),
    exhibits,
    inBrowser,
    ofStub: isStubAnswer(response.headers)
  };
}
function callsSinceActivation({ last: { browsing } }) {
  if (browsing?.activatedAt === void 0 || browsing.pinned || lastPageLoad(browsing)) return void 0;
  return browsing.browser.traffic.network.slice(browsing.activatedAt).filter((entry) => isAppCall(entry) && !entry.ofLoad && !entry.longPoll);
}
function statusOfCalls(calls) {
  const [first] = calls;
  if (first?.status !== void 0 && calls.every(({ status }) => status === first.status))
    return { values: [first.status], note: `${first.method} ${pathOf(first.url)}`, inBrowser: true };
  const made = calls.length > 0 ? "its requests have no one status" : "called nothing";
  const why = `the last action loaded no page, and ${made}. Say which you mean with "Wait for response"`;
  return { ...unreadable(why), incomplete: why, inBrowser: true };
}
async function partOfResponse(subject2, response, context) {
  const { status, headers, body, binary, incomplete, undecoded, timeMs } = response;
  if (subject2.kind === "header")
    return one(headerValue(headers, context.text(subject2.name)), "there is no such header", "no-match");
  if (subject2.kind === "status") return one(status);
  if (subject2.kind === "response-time") return { values: [timeMs], note: incomplete };
  if (!("path" in subject2))
    return binary ? notText("the body") : { values: [body], incomplete, undecoded: whyUndecoded([body], undecoded) };
  if (binary) return unreadable(`the body is binary (${response.bytes} bytes)`);
  if (incomplete) return { ...unreadable("the body is not whole"), incomplete };
  return fromJson(body, subject2.path, subject2.kind === "json-count", context, undecoded);
}
async function fromJson(body, written2, isCounted, context, undecoded) {
  const { selectJson, countJson } = await import("./runtime-json.js");
  const path5 = fillJson(written2.template, context.lookup);
  const values = selectJson(body, path5);
  if (!values) return unreadable(`the body is not JSON: "${body}"`);
  if (isCounted) return one(countJson(values, path5));
  return values.length ? { values, undecoded: whyUndecoded(values, undecoded) } : one(void 0, "nothing is at that path", "no-match");
}
async function lastRows(context) {
  const query = needed(context.state.last.query, "query");
  const before = query.observation;
  if (!query.fresh) query.observation = await observeQuery(context, query.statement);
  query.fresh = false;
  const { observation } = query;
  return { observation, exhibits: isDeepStrictEqual(observation, before) ? [] : [observation] };
}
function fromColumn({ columns, rows, rowCount }, name) {
  const index = columns.includes(name) ? columns.indexOf(name) : columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
  if (index < 0) return one(void 0, `there is no such column, only ${listOf(columns, 10)}`, "no-column");
  if (rowCount > 0 && rows.length === 0)
    throw new BlockedError(
      "limit",
      "The first row is over 64 MiB. Select fewer columns, or the length of the large one."
    );
  const [row] = rows;
  if (row && columns.some((column, at) => column === columns[index] && !isDeepStrictEqual(row[at], row[index])))
    throw new BlockedError("step-mistake", `The query has two columns named "${name}". Name one of them with "as".`);
  return one(row?.[index], "the query gave no row");
}
async function fromElement(subject2, context) {
  const property = "name" in subject2 ? { kind: subject2.kind, name: context.text(subject2.name) } : { kind: subject2.kind };
  const locator = describeLocator(subject2.target, "read", context.lookup);
  const found = await context.state.screen.find(locator, property);
  const names = found.map(({ description: description2 }) => description2);
  const [only] = found;
  if (property.kind === "count") return { values: [found.length], note: listOf(names, 3) || void 0 };
  if (!only)
    return one(
      void 0,
      `nothing ${locator.includeHidden ? "" : "visible "}matches ${locator.description}`,
      "no-match"
    );
  if (found.length > 1) return unreadable(severalMatches(locator.description, names), "several-matches");
  const { description, value, displayed, coveredBy } = only;
  if (coveredBy && !locator.includeHidden) return unreadable(`${description} is covered by ${coveredBy}`, "covered");
  if (value === void 0) return one(void 0, `${description} has no such ${property.kind}`);
  return { values: [value], note: description, displayed: displayed === value ? void 0 : displayed };
}
async function fromTiming({ state }, vital) {
  return one((await state.page.timing()).vitals[vital], `the browser has not measured ${vital} for this page`);
}
async function fromLighthouse({ state, surroundings }, category) {
  const { url } = state.page;
  const browser = await state.browser();
  const scores = await browser.lighthouse(category, surroundings.lighthouseRuns);
  const title = `Lighthouse ${category} of ${url} on a ${browser.device}`;
  const lines2 = scores.map((score, index) => `run ${index + 1}: ${score}`);
  const median = scores.toSorted((a, b) => a - b)[Math.floor((scores.length - 1) / 2)];
  return {
    ...one(median),
    note: `the median of ${scores.join(", ")}`,
    exhibits: [{ kind: "measurements", title, lines: lines2 }]
  };
}
function fromLoad({ kind }, { state }) {
  const { percentiles, requests, errors, durationMs } = needed(state.last.load, "load");
  const note = `${errors} of ${requests} requests failed`;
  if (kind === "error-rate") return { values: [errors / requests], note };
  if (kind === "throughput") return { values: [Math.round((requests - errors) / durationMs * 1e4) / 10], note };
  return { ...one(percentiles?.[kind]), note };
}
async function fromClock({ surroundings }, secret) {
  const { validForMs } = totp(secret, Date.now());
  if (validForMs < 3e3) await sleep(validForMs + 20, surroundings.signal);
  return one(totp(secret, Date.now()).code);
}

// src/runtime/page-checks.ts
var maxPageHeight = 12e3;
var claim = (expected, offences, examined) => ({
  kind: "offences",
  expected,
  offences,
  examined
});
var messages = (defects) => defects.map(({ message }) => message);
var listed = (title, lines2) => lines2.length > 0 ? [{ kind: "measurements", title, lines: lines2 }] : [];
async function tapTargets({ state, lookup }, pixels, target) {
  const { screen } = state;
  const scope = target && describeLocator(target, "see", lookup);
  const targets = (await screen.tapTargets(scope)).filter(({ inSentence }) => !inSentence);
  const expected = `tap targets${scope ? ` in ${scope.description}` : ""} are at least ${pixels} px`;
  if (targets.length === 0)
    return { claim: { ...claim(expected, ["There is no tap target to measure"], "0 targets"), foundNothing: true } };
  const smallest = targets.reduce((least, { width, height }) => Math.min(least, width, height), Infinity);
  const examined = `${count(targets.length, "target")}; the shortest side is ${smallest} px`;
  const sizes = targets.map(({ name, width, height }) => `${name}: ${width} x ${height} px`);
  return {
    claim: claim(expected, messages(tapTargetDefects(targets, screen.url, pixels)), examined),
    exhibits: listed("Tap targets, width x height on screen", sizes)
  };
}
async function accessibility({ state: { page, actor } }) {
  const { violations, rules } = await page.measureWithAxe(accessibilityAudit);
  const offences = messages(accessibilityDefects(violations, page.url, actor.device));
  const lines2 = violations.map(
    ({ rule, element, detail }) => `${rule}: ${element.name} (${element.selector}): ${detail}`
  );
  return {
    claim: claim("no violation of WCAG A or AA", offences, `axe found none, under ${count(rules, "rule")} that apply`),
    exhibits: listed("Violations", lines2)
  };
}
async function overflow({ state: { page } }) {
  const width = await page.measure(overflowAudit, devices[page.device].width);
  const offences = messages(overflowDefects(width, page.url));
  return { claim: claim(`the page is at most ${width.device} px wide`, offences, `it is ${width.page} px wide`) };
}
async function clippedContent({ state: { page } }) {
  return { claim: claim("no text or control is cut off", await cutOffNow(page), `none is at ${page.width} px`) };
}
async function layoutShift({ state: { page }, place }) {
  const { CLS: shift } = (await page.timing()).vitals;
  if (shift === void 0)
    throw new BlockedError("undecided", "The page has drawn nothing, so no layout shift was measured.", { place });
  const measured = `CLS is ${formatQuantity(shift, "number")}`;
  return { claim: claim(`CLS is at most ${mostLayoutShift}`, shift > mostLayoutShift ? [measured] : [], measured) };
}
var gaps = {
  above: (own, other) => other.y - own.y - own.height,
  below: (own, other) => gaps.above(other, own),
  "left of": (own, other) => other.x - own.x - own.width,
  "right of": (own, other) => gaps["left of"](other, own)
};
var mostOverlapPx = 3;
async function position({ state: { page }, lookup }, { target, side, other }) {
  const [first, second] = [describeLocator(target, "see", lookup), describeLocator(other, "see", lookup)];
  const expected = `${first.description} is ${side} ${second.description}`;
  const boxes = [];
  for (const locator of [first, second]) {
    const found = await page.find(locator);
    const names = found.map(({ description }) => description);
    if (found.length > 1) return { claim: claim(expected, [severalMatches(locator.description, names)], "") };
    const box = found.length === 1 ? await page.boxOf(locator) : void 0;
    if (!box)
      return {
        claim: { ...claim(expected, [`Nothing visible matches ${locator.description}`], ""), foundNothing: true }
      };
    boxes.push(box);
  }
  const [own, beside] = boxes;
  const places = boxes.map(({ x, y }) => `${Math.round(x)}, ${Math.round(y)}`);
  const seen = `it is at ${places[0]}, and the other at ${places[1]}`;
  return { claim: claim(expected, gaps[side](own, beside) < -mostOverlapPx ? [seen] : [], seen) };
}
function isOutOfReach({ toApp, url, failure = "" }) {
  const hasNoRoute = /ERR_(NAME_NOT_RESOLVED|ADDRESS_UNREACHABLE|CONNECTION_TIMED_OUT)/.test(failure);
  return hasNoRoute && !toApp && !isLoopback(new URL(url).hostname);
}
async function brokenImages({ state, timeoutMs }) {
  await state.page.reveal(maxPageHeight);
  const images = await state.page.measure(imagesAudit, timeoutMs);
  const outOfReach = new Set(state.network.filter(isOutOfReach).map(({ url }) => url));
  const missing = images.filter(({ loaded }) => !loaded);
  const broken = missing.filter(({ url }) => !outOfReach.has(url));
  if (missing[0] && broken.length === 0)
    throw new BlockedError(
      "external",
      `${count(missing.length, "image")} could not be checked, since this machine cannot reach ${new URL(missing[0].url).host}. Let the browser reach that host, or correct the address.`
    );
  const offences = broken.map(({ url, pending }) => `${pathOf(url)} ${pending ? "is still loading" : "did not load"}`);
  return { claim: claim("every image loads", offences, `${count(images.length, "image")} loaded`) };
}
function browsersWithPage(state) {
  return state.page && state.browsers;
}
async function consoleErrors({ state, surroundings }) {
  const entries = browsersWithPage(state).flatMap(({ traffic }) => traffic.console).map((entry) => ({ ...entry, text: surroundings.redactor.text(entry.text) }));
  const offences = consoleOffences(entries, state.network);
  return { claim: claim("no console errors", offences, `none among ${count(entries.length, "message")}`) };
}
async function failedRequests({ state, timeoutMs }) {
  await Promise.all(browsersWithPage(state).map(({ traffic }) => traffic.flush()));
  const own = state.network.filter(({ toApp }) => toApp);
  const isOverdue = ({ open, longPoll, status, timeMs }) => open && !longPoll && status === void 0 && timeMs > timeoutMs * 0.9;
  const offences = own.filter((entry) => isFailedRequest(entry) || isOverdue(entry)).map((entry) => `${entry.method} ${pathOf(entry.url)} got ${outcomeOf(entry)}`);
  const examined = `none among ${count(own.length, "request")}`;
  return { claim: claim("no request to the app gets a 5xx or no answer", [...new Set(offences)], examined) };
}
async function secureCookies({ state }) {
  const all = await state.actor.cookiesSet();
  const cookies = all.some(({ session }) => session) ? all.filter(({ session }) => session) : all;
  const offences = cookies.length ? messages(cookies.flatMap(cookieGaps)) : ["The app has set no cookie to check"];
  const examined = cookies.map(({ name, attributes }) => `${name} (${attributes.join("; ")})`).join(", ");
  return { claim: claim("session cookies are HttpOnly and SameSite, and Secure over https", offences, examined) };
}
async function secureHeaders(context) {
  const { url, response, ...seen } = await lastResponse(context, false);
  const expected = "a CSP, nosniff, protection from framing, and HSTS over https";
  const offences = messages(headerGaps({ url, headers: response.headers }));
  return { ...seen, claim: claim(expected, offences, `${pathOf(url)} has them`) };
}

// src/runtime/unsearched.ts
async function withUnsearchedParts(context, look, instruction = context.step.instruction) {
  const { state, lookup } = context;
  const { claim: claim2, outcome, code } = look;
  if (claim2.kind === "either") {
    const written2 = alternativesOf(instruction);
    const sides = [];
    for (const [index, side] of claim2.claims.entries())
      sides.push(await withUnsearchedParts(context, { claim: side, ...judgeClaim(side) }, written2[index]));
    return sides.some((side) => side.outcome === "undecided") ? { ...look, ...judgeEither(sides) } : look;
  }
  const target = targetOf(instruction);
  const tab = state.device ? void 0 : state.actor.browser?.page;
  if (!target || !tab || claim2.kind === "offences" || outcome === "undecided") return look;
  const locator = describeLocator(target, claim2.kind === "state" ? "see" : "read", lookup);
  const undecided = (actual) => actual ? { ...look, outcome: "undecided", actual } : look;
  const values = claim2.kind === "state" ? claim2.elements : claim2.reading.values;
  const foundNothing = values.length === 0 || claim2.kind === "comparison" && claim2.reading.type === "count" && values[0] === 0;
  if (foundNothing && (outcome === "held" ? isAbsence(claim2) : code !== "covered"))
    return undecided(await whyUnsearched(tab, locator, { needsFrame: outcome === "held" }));
  const deniesWords = claim2.kind === "comparison" && claim2.reading.type === "wrapped-text" && claim2.operator === "does not contain";
  if (!deniesWords || outcome !== "held") return look;
  const isThere = (await textOutOfReach(tab, locator)).includes(asRead(claim2.operand?.text ?? ""));
  return undecided(isThere ? "those words show in a frame or a closed shadow root inside it" : void 0);
}

// src/runtime/settle.ts
async function settle(context, watch) {
  const look = await withUnsearchedParts(context, await lastLook(context, watch));
  if (look.outcome !== "held") return outcomeOf2(context, look);
  const followUp = canHoldTooEarly(look.claim) ? void 0 : watchForRollback(context, () => lookAgain(context, watch), look.expected);
  await announceTarget(context);
  return { ...outcomeOf2(context, look), followUp };
}
async function lookAgain(context, watch) {
  return outcomeOf2(context, await judgedLook(context, watch));
}
function outcomeOf2(context, { outcome, code = "mismatch", ...seen }) {
  if (outcome === "held") return seen;
  if (outcome === "failed") return { ...seen, error: new ActionError(code, seen.actual) };
  const reason = `"${seen.expected}" could not be checked: ${seen.actual}.`;
  return { ...seen, error: new BlockedError("undecided", reason, { place: context.place }) };
}
async function announceTarget({ state, step: { instruction } }) {
  const [page, target] = [state.actor.browser?.page, targetOf(instruction)];
  if (page && target) await state.listener.targetFound?.(page, target, subjectOf(instruction) ? "read" : "see");
}
async function lastLook(context, watch) {
  const { state, surroundings, timeoutMs, step } = context;
  const started = performance.now();
  const deadline = started + timeoutMs;
  const throughoutMs = watch.throughoutMs ?? step.throughout ?? 0;
  const pause = () => sleep(pollInterval(performance.now() - started), surroundings.signal);
  const quieted = () => awaitAnswers(state, timeoutMs, deadline);
  let quiet = watch.costly && !throughoutMs ? await quieted() : void 0;
  let heldSince;
  let seen;
  for (; ; ) {
    seen = await judgedLook(context, watch, seen);
    if (!watch.live) return seen;
    const now = performance.now();
    if (seen.outcome !== "held") {
      const fromStart = isAbsence(seen.claim) && step.within === void 0;
      const broke = throughoutMs > 0 && (heldSince !== void 0 || fromStart);
      if (broke || now > deadline || watch.isFinal?.(seen.claim)) return seen;
      quiet = void 0;
      await pause();
      continue;
    }
    heldSince ??= now;
    if (now - heldSince < throughoutMs) await pause();
    else if (quiet === void 0 && (canHoldTooEarly(seen.claim) || watch.mayBeStale?.())) quiet = await quieted();
    else return quiet === void 0 ? seen : afterQuiet(state, seen, quiet);
  }
}
async function judgedLook({ state, step }, watch, before) {
  const look = await watch.look();
  const { browser } = state.actor;
  if (browser && (look.inBrowser || traitsOf(step.instruction).exercises === "ui")) checkStillOnApp(browser);
  const exhibits = look.exhibits?.length ? look.exhibits : before?.exhibits;
  return { ...look, exhibits, ...inClaimTime(look.claim, judgeClaim) };
}
function afterQuiet(state, seen, { wentQuiet, unanswered }) {
  if (unanswered) {
    const advice = 'Give the step longer with "within", or list the path under "long-polls" if it is held open on purpose';
    const actual = `the app had not yet answered ${unanswered}. ${advice}`;
    return { ...seen, outcome: "undecided", actual };
  }
  const loading = state.network.some(({ open, topLevel }) => open && topLevel);
  return wentQuiet && !loading ? seen : { ...seen, actual: `${seen.actual} (the page never went quiet)` };
}

// src/runtime/steps/mail.ts
var mailSteps = {
  "wait-email": ({ address, subject: subject2 }, context) => waitForEmail(context, recipientOf(context, address), subject2 && context.text(subject2)),
  "open-email": (_, context) => actOnPage(context, (browser) => {
    const { mail } = context.state.last;
    if (!mail) throw new ActionError("out-of-order", 'No email has been taken. Put a "Wait for email" first');
    return browser.showEmail(mail.page, context.timeoutMs);
  })
};
var unreadMail = ({ mail, last }) => mail.unread(last.command !== void 0);
var recipientOf = (context, address) => bareAddress(context.text(address)).toLowerCase();
async function waitForEmail(context, address, subject2 = "") {
  const { state, surroundings, timeoutMs } = context;
  const expected = `an email to ${address}${subject2 && ` with "${subject2}" in its subject`}`;
  const started = performance.now();
  let unread = [];
  for (let elapsed = 0, isLast = false; !isLast; elapsed = performance.now() - started) {
    isLast = elapsed > timeoutMs;
    unread = await unreadMail(state);
    for (const delivery of unread.filter((one2) => state.mail.isUnread(one2, address))) {
      const mail = await delivery.open();
      const { observation } = mail;
      if (!asRead(observation.subject).includes(asRead(subject2))) continue;
      state.mail.take(delivery, address);
      state.last.mail = mail;
      return { expected, actual: `"${observation.subject}" from ${observation.from}`, exhibits: [observation] };
    }
    await sleep(Math.min(25, pollInterval(elapsed)), surroundings.signal);
  }
  checkMailWouldCome(state, unread, address);
  const turnedAway = state.mail.turnedAway();
  if (turnedAway) throw turnedAway;
  const others = await Promise.all(unread.slice(0, 20).map((delivery) => delivery.open()));
  const listed2 = listOf(others.map(({ observation }) => `"${observation.subject}" to ${observation.to.join(", ")}`));
  const found = listed2 ? `Unread: ${listed2}` : "The inbox has no unread mail";
  const code = subject2 && listed2 ? "no-match" : "no-mail";
  return { expected, error: new ActionError(code, `None came within ${formatDuration(timeoutMs)}. ${found}`) };
}
async function lookForEmail({ state }, address, waitedMs) {
  const unread = await unreadMail(state);
  const deliveries = unread.filter((one2) => state.mail.isUnread(one2, address)).slice(0, 5);
  const mails = (await Promise.all(deliveries.map((delivery) => delivery.open()))).map((mail) => mail.observation);
  if (mails.length === 0) checkMailWouldCome(state, unread, address);
  return {
    claim: {
      kind: "offences",
      expected: `no email to ${address}`,
      offences: mails.map(({ subject: subject2 }) => `"${subject2}" came`),
      examined: `none came in ${formatDuration(waitedMs)}`
    },
    exhibits: mails.slice(0, 1)
  };
}
function checkMailWouldCome(state, unread, address) {
  const usedApp = state.calls.length > 0 || state.browsers.length > 0 || state.device?.hasStarted;
  state.surroundings.app.mail.checkConnected(state.last.command !== void 0 && !usedApp);
  const diverted = unread.find(({ doubtful }) => doubtful?.includes(address));
  if (!diverted) return;
  throw new BlockedError(
    "inbox",
    `A mail is addressed to ${address} but went to ${diverted.recipients[0]}, and Mailpit does not say whether it went to both. The built-in inbox does.`
  );
}

// src/runtime/steps/expectation.ts
var mayMend = (look) => ({ live: true, costly: true, look });
var cannotMend = (look) => ({ live: true, costly: true, isFinal: () => true, look });
var watchers = {
  expect: ({ subject: subject2, comparison }, context) => watchSubject(context, subject2, comparison),
  state: ({ target, state }, context) => {
    const locator = { ...describeLocator(target, "see", context.lookup), staysPut: state === "in view" };
    const look = async () => {
      const elements = await context.state.screen.find(locator);
      return { claim: { kind: "state", subject: locator.description, state, elements } };
    };
    return { live: true, look };
  },
  position: (step, context) => ({ live: true, look: () => position(context, step) }),
  "tap-targets": ({ pixels, target }, context) => mayMend(() => tapTargets(context, pixels, target)),
  accessibility: (_, context) => mayMend(() => accessibility(context)),
  overflow: (_, context) => mayMend(() => overflow(context)),
  clipped: (_, context) => mayMend(() => clippedContent(context)),
  "layout-shift": (_, context) => cannotMend(() => layoutShift(context)),
  console: (_, context) => cannotMend(() => consoleErrors(context)),
  requests: (_, context) => cannotMend(() => failedRequests(context)),
  images: (_, context) => cannotMend(() => brokenImages(context)),
  "secure-cookies": (_, context) => cannotMend(() => secureCookies(context)),
  "secure-headers": (_, context) => ({ live: false, look: () => secureHeaders(context) })
};
var watchOf = (step, context) => watchers[step.kind](step, context);
var settleOne = async (step, context) => settle(context, watchOf(step, context));
var expectationSteps = {
  ...Object.fromEntries(Object.keys(watchers).map((kind) => [kind, settleOne])),
  either: async ({ alternatives }, context) => settle(context, watchEither(alternatives.map((one2) => watchOf(one2, context)))),
  never: async ({ target }, context) => settle(context, watchNever(context, target)),
  "no-email": async ({ address }, context) => {
    const { within = 0, throughout = 0 } = context.step;
    const throughoutMs = Math.max(throughout, within) || context.timeoutMs;
    const look = () => lookForEmail(context, recipientOf(context, address), throughoutMs);
    const outcome = await settle(context, { live: true, isFinal: () => true, throughoutMs, look });
    return { ...outcome, error: outcome.error ?? context.state.mail.turnedAway() };
  },
  links: (_, context) => {
    const look = async () => checkLinks(context, await context.state.page.links(), false);
    return settle(context, { live: false, costly: true, look });
  },
  "email-links": async (_, context) => {
    const links = needed(context.state.last.mail, "email").observation.links.map((url) => ({ url }));
    return settle(context, { live: false, look: () => checkLinks(context, links, true) });
  }
};
function watchEither(sides) {
  return {
    live: sides.some(({ live }) => live),
    costly: sides.some(({ costly }) => costly),
    mayBeStale: () => sides.some((side) => side.mayBeStale?.()),
    look: async () => {
      const looks = [];
      for (const side of sides) looks.push(await side.look());
      return {
        claim: { kind: "either", claims: looks.map(({ claim: claim2 }) => claim2) },
        exhibits: looks.find(({ exhibits }) => exhibits?.length)?.exhibits,
        inBrowser: looks.some(({ inBrowser }) => inBrowser),
        ofStub: looks.some(({ ofStub }) => ofStub)
      };
    }
  };
}
function watchSubject(context, subject2, { operator, value }) {
  const { state, lookup } = context;
  const { source, type } = subjectForm(subject2);
  const operandOf = (text) => {
    if (type === "url" && /^is( not)?$/.test(operator)) {
      const address = underAppFolder(context.surroundings.app.url, fillText(text.template, lookup));
      return { text: address, json: [address] };
    }
    if (operator !== "matches") return fillOperand(text, lookup);
    const pattern = fillPattern(text.template, lookup);
    return { text: pattern, json: [pattern] };
  };
  const asked = {
    kind: "comparison",
    subject: subject.print(filled(subject2, lookup)),
    operator,
    operand: value && operandOf(value)
  };
  const { browsing } = state.last;
  const awaitsPage = source === "response" && browsing !== void 0 && !browsing.pinned;
  const inBrowser = source === "page" || source === "cookies" && state.actor.browser !== void 0;
  return {
    look: async () => {
      const { reading, ...seen } = await read(context, subject2);
      const claim2 = { ...asked, reading };
      const incomplete = subject2.kind === "response-time" && !/at least|over/.test(operator) && reading.note;
      const isUnproven = incomplete && judgeClaim(claim2).outcome === "held";
      return { ...seen, claim: isUnproven ? { ...claim2, reading: { ...reading, incomplete } } : claim2 };
    },
    live: subject2.kind !== "lighthouse" && (inBrowser || awaitsPage || source === "query"),
    mayBeStale: () => source === "response" && callsSinceActivation(state) !== void 0,
    // A time that has been measured does not get better.
    isFinal: (claim2) => type === "ms" && /at most|under/.test(operator) && claim2.kind === "comparison" && claim2.reading.values.length > 0
  };
}

// src/runtime/steps/hands.ts
var handSteps = {
  type: ({ kind, target, value }, context) => actOn(context, target, "type", { kind, ...typingOf(context, value) }),
  clear: ({ target }, context) => actOn(context, target, "enter", { kind: "fill", text: "", isSecret: false }),
  focus: ({ kind, target }, context) => actOn(context, target, "see", { kind }),
  "right-click": ({ kind, target }, context) => actOn(context, target, "see", { kind }),
  "click-outside": ({ kind, target }, context) => actOn(context, target, "see", { kind }),
  "try-click": ({ kind, target }, context) => actOn(context, target, "see", { kind }),
  drag: async ({ kind, target, destination }, context) => {
    const locator = describeLocator(destination, "see", context.lookup);
    const browser = await context.state.browser();
    const findDestination = async () => (await findOne(browser, locator, context.timeoutMs)).match.handle;
    const [isThere] = await browser.tab.find(locator);
    return actOn(context, target, "see", { kind, findDestination, showsLate: !isThere });
  },
  "scroll-to": async ({ kind, target }, context) => {
    await scrollUntilDrawn(context, target);
    return actOn(context, target, "see", { kind });
  },
  scroll: ({ kind, edge, target }, context) => target ? actOn(context, target, "see", { kind, edge }) : actOnPage(context, async ({ tab }) => {
    await tab.call("scrollToEdge", edge);
    await tab.call("nextFrame");
  })
};
async function scrollUntilDrawn({ state: { page }, lookup, timeoutMs }, target) {
  const locator = describeLocator(target, "see", lookup);
  const deadline = performance.now() + timeoutMs;
  if ((await page.find(locator)).length > 0) return;
  await page.call("scrollAllToTop");
  for (let isMoving = true; performance.now() < deadline; isMoving = await page.call("scrollOnward")) {
    await (isMoving ? page.call("nextFrame") : sleep(100));
    await page.call("nextFrame");
    if ((await page.find(locator)).length > 0) return;
  }
}

// src/runtime/http/load.ts
var import_node_http3 = __toESM(require_http(), 1);
import { setMaxListeners } from "node:events";
import https3 from "node:https";
async function generateLoad(request, options) {
  const { users, durationMs, timeoutMs } = options;
  const signal = AbortSignal.any([options.signal]);
  setMaxListeners(0, signal);
  const wire = toWire(request);
  const agent = options.dial ? agentThrough(options.dial, wire.url, true) : new (wire.url.protocol === "https:" ? https3 : import_node_http3.default).Agent({ keepAlive: true });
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
    kind: "load",
    request,
    users,
    requests,
    outcomes,
    durationMs: Math.round(performance.now() - started),
    errors: requests - times.length,
    percentiles: times.length ? { p50: rank(0.5), p95: rank(0.95), p99: rank(0.99) } : void 0
  };
}

// src/runtime/steps/http.ts
var httpSteps = {
  send: async (step, context) => {
    const { outcome } = await sendForStep(context, buildRequest(context, step), step.followRedirects === true);
    return outcome;
  },
  load: async (step, context) => {
    const { state, surroundings, timeoutMs } = context;
    const observation = await generateLoad(await asActor(context, buildRequest(context, step)), {
      users: step.users,
      durationMs: step.duration,
      timeoutMs,
      signal: surroundings.signal,
      dial: state.actor.region?.proxy?.dial
    });
    state.last.load = observation;
    const actual = `${count(observation.requests, "request")}, ${count(observation.errors, "error")}`;
    return { actual, exhibits: [observation] };
  }
};

// src/runtime/steps/reuse.ts
var reuseSteps = {
  set: async ({ variable, value }, { state, lookup }) => {
    const filled2 = fillValue(value.template, lookup);
    state.variables.set(variable, filled2);
    return { actual: `${variable} = ${asText(filled2.json)}` };
  },
  calculate: async ({ variable, value }, { state, lookup, place }) => {
    try {
      const result = calculate(value.template, lookup);
      state.variables.set(variable, { json: result, typed: false });
      return { actual: `${variable} = ${result}` };
    } catch (error) {
      throw error instanceof FormulaError ? new BlockedError("step-mistake", `${error.message}.`, { place }) : error;
    }
  },
  /** Waits for the subject to be there, and to match the pattern if there is one. */
  save: async ({ subject: subject2, pattern, variable }, context) => {
    const comparison = pattern ? { operator: "matches", value: pattern } : { operator: "exists" };
    if (targetOf(context.step.instruction)) await context.state.actor.browser?.page?.call("awaitFadeIns");
    const outcome = await settle(context, watchSubject(context, subject2, comparison));
    const { claim: claim2, error } = outcome;
    if (error || claim2?.kind !== "comparison") return outcome;
    const { values, type } = claim2.reading;
    const whole = values.length === 1 ? values[0] ?? null : values;
    const match = claim2.operand && matchPattern(claim2.operand.text, asText(values[0] ?? ""));
    const json = match ? match[1] ?? match[0] ?? "" : whole;
    context.state.variables.set(variable, { json, typed: !match && (type === "json" || typeof json !== "string") });
    return { ...outcome, actual: `${variable} = ${jsonText(json)}` };
  }
};

// src/runtime/steps/setting.ts
var settingSteps = {
  "use-device": ({ device }, context) => changeActor(context, { device }),
  "use-slow-network": (_, context) => changeActor(context, { slowNetwork: true }),
  "use-offline": (_, context) => changeConditions(context, { isOffline: true }),
  "use-online": (_, context) => changeConditions(context, { isOffline: false }),
  "use-dark-mode": (_, context) => changeConditions(context, { isDark: true }),
  "use-time": async ({ value }, context) => {
    const written2 = context.text(value);
    const instant = instantOf(written2);
    if (!instant) throw new BlockedError("step-mistake", `${notATime(written2)}.`, { place: context.place });
    return changeConditions(context, { clockOffsetMs: Math.round(Number(printDecimal(instant)) * 1e3) - Date.now() });
  },
  "advance-time": async ({ duration }, context) => {
    const { browser, conditions } = context.state.actor;
    if (browser) await context.state.listener.pageMayGo?.(browser);
    await browser?.conditions.passTime(duration);
    return changeConditions(context, { clockOffsetMs: conditions.clockOffsetMs + duration });
  },
  "set-cookie": async (step, context) => {
    const { state, surroundings, place } = context;
    const [name, value] = [context.text(step.name), context.text(step.value)];
    const cookie = {
      name,
      value,
      domain: new URL(surroundings.app.url).hostname,
      path: "/",
      expires: -1,
      httpOnly: false,
      secure: false
    };
    surroundings.redactor.learnCookie(name, value);
    if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name) || /[;\p{Cc}]/u.test(value))
      throw new BlockedError(
        "step-mistake",
        'A cookie has no space or "=" in its name, and no ";" or line break in its value. Encode them.',
        { place }
      );
    await state.actor.cookies.add([cookie]);
    return {};
  },
  "set-storage": async ({ name, value }, context) => {
    const { conditions } = await context.state.browser();
    await conditions.store(new URL(context.surroundings.app.url).origin, context.text(name), context.text(value));
    return {};
  },
  "use-header": async ({ value }, context) => {
    const headers = mergeHeaders(context.state.actor.headers, [parseHeader(context.text(value))]);
    context.surroundings.redactor.learnHeaders(headers);
    return changeActor(context, { headers });
  },
  "use-login": async ({ value }, context) => {
    const login = context.text(value);
    context.surroundings.redactor.learnLogin(login);
    return changeActor(context, { login });
  },
  "use-region": async ({ value }, context) => {
    await moveToRegion(context, context.text(value));
    return {};
  },
  "act-as": async ({ name }, context) => {
    context.state.actAs(context.text(name));
    return {};
  }
};
async function changeActor({ state }, settings) {
  await Object.assign(state.actor, settings).applySettings();
  return {};
}
function changeConditions(context, change) {
  return changeActor(context, { conditions: { ...context.state.actor.conditions, ...change } });
}
function clockCaveats({ actors }) {
  const hasMoved2 = actors.some(({ conditions }) => conditions.clockOffsetMs !== 0);
  return hasMoved2 ? [{ what: "the server at that time", why: "Only the browser's clock moved." }] : [];
}
async function moveToRegion({ state, surroundings, place, timeoutMs }, name) {
  const { actor, listener } = state;
  const region = await surroundings.regions.enter(name, place);
  if (state.stepsBegun === 1) state.settleIn(region);
  if (actor.region === region) return;
  const { browser } = actor;
  if (browser) await listener.pageMayGo?.(browser);
  await actor.moveTo(region);
  if (!browser?.page) return;
  await browser.navigation.open("about:blank", timeoutMs).catch(() => {
  });
  await listener.pageMayGo?.(browser);
}

// src/runtime/steps/stub.ts
var taken = /* @__PURE__ */ new WeakSet();
var stubSteps = {
  stub: async (step, context) => {
    const { state, place } = context;
    state.stubs.all.push({ ...routeOf(step, context), place, reply: replyOf(step.answer, context) });
    await Promise.all(state.actors.map((actor) => actor.applySettings()));
    return { actual: "The app will not be asked" };
  },
  "stub-service": async (step, context) => {
    const { state, place } = context;
    const service = context.text(step.service);
    const reply = replyOf({ ...step.answer, status: step.answer.status ?? 200 }, context);
    serviceNamed(service, context).replyTo = (request) => state.stubs.replyTo(service, request);
    state.stubs.all.push({ ...routeOf(step, context), service, place, reply });
    return {};
  },
  "wait-request": async (step, context) => {
    const { state, surroundings, timeoutMs } = context;
    const service = context.text(step.service);
    const { name, fits: fits2 } = routeOf(step, context);
    serviceNamed(service, context);
    const untaken = () => state.requestsTo(service).filter((request) => !taken.has(request));
    const [expected, started] = [`a request to ${name}`, performance.now()];
    for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
      const found = untaken().find(fits2);
      if (found) {
        const { method, url, headers, body } = found;
        taken.add(found);
        surroundings.redactor.learnHeaders(headers);
        state.last.request = found;
        const request = { method, url, headers, body: { kind: "text", text: body } };
        return { expected, actual: `${method} ${pathOf(url)}`, exhibits: [{ kind: "http", request }] };
      }
      await sleep(pollInterval(elapsed), surroundings.signal);
    }
    const others = listOf(untaken().map(({ method, url }) => `${method} ${pathOf(url)}`)) || "nothing";
    const message = `None came within ${formatDuration(timeoutMs)}. The app asked "${service}" for ${others}`;
    return { expected, error: new ActionError("no-match", message) };
  }
};
function serviceNamed(name, { surroundings, place }) {
  const service = surroundings.app.stubs.get(name);
  if (service) return service;
  const reason = `There is no stub "${name}". List it under "stubs" in the config. It works only for an app that proofgate starts.`;
  throw new BlockedError("config", reason, { place });
}
function routeOf(step, context) {
  const { app } = context.surroundings;
  const path5 = fillPath(step.path.template, context.lookup);
  const containing = step.containing ? context.text(step.containing) : "";
  const isOfService = "service" in step;
  const fitsAddress = (url) => fitsPath(path5, url, isOfService || app.isAllowed(url), isOfService ? "" : app.url);
  return {
    name: [isOfService && `"${context.text(step.service)}"`, step.method, path5].filter(Boolean).join(" "),
    fits: ({ method, url, body }) => method === step.method && fitsAddress(url) && body.includes(containing)
  };
}
function replyOf({ status, json, body, headers, delay = 0 }, context) {
  if (!status && !json && !body && headers.length === 0) return { delayMs: delay };
  const given = headers.map((header) => parseHeader(context.text(header)));
  const type = ["Content-Type", json ? "application/json" : "text/plain; charset=utf-8"];
  const response = {
    status: status ?? 200,
    headers: [...given, ...headerValue(given, type[0]) ? [] : [type], stubHeader],
    body: json ? fillJson(json.template, context.lookup) : body ? context.text(body) : ""
  };
  return { delayMs: delay, response };
}
async function unrequestedStub(state) {
  if (state.stubs.unrequested.length === 0) return void 0;
  await awaitQuiet(
    state,
    state.surroundings.timeouts.stepMs,
    performance.now() + state.surroundings.timeouts.stepMs
  ).catch(() => {
  });
  const [stub] = state.stubs.unrequested;
  if (!stub) return void 0;
  const made = stub.service ? state.requestsTo(stub.service) : state.network.filter(({ type }) => /fetch|xhr/.test(type));
  const asked = listOf([...new Set(made.map(({ method, url }) => `${method} ${pathOf(url)}`))], 8) || "nothing";
  const reason = `Nothing requested the stub ${stub.name}. The ${stub.service ? "app" : "page"} asked for ${asked}. Correct its method and path, put it before the step that makes the request, or remove it.`;
  return new BlockedError("step-mistake", reason, { place: stub.place });
}
function stubCaveats(state) {
  const stubbed = state.stubs.all.filter(({ reply }) => reply.response);
  const unanswered = [...state.surroundings.app.stubs.keys()].flatMap(
    (service) => state.requestsTo(service).filter(({ wasAnswered }) => !wasAnswered).map(({ method, url }) => `"${service}" ${method} ${new URL(url).pathname}`)
  );
  return [
    ...stubbed.map(
      (stub) => ({
        what: `the real answer to ${stub.name}`,
        why: state.stubs.unrequested.includes(stub) ? "It was stubbed, and nothing requested it." : "It was stubbed.",
        line: stub.place?.line,
        file: stub.place?.file,
        stub: stub.name
      })
    ),
    ...[...new Set(unanswered)].slice(0, 20).map((name) => ({ what: `the app's request to ${name}`, why: "No stub answers it, so it got 501." }))
  ];
}

// src/runtime/perform.ts
var performers = {
  ...browserSteps,
  ...handSteps,
  ...stubSteps,
  ...httpSteps,
  ...databaseSteps,
  ...mailSteps,
  ...commandSteps,
  ...settingSteps,
  ...reuseSteps,
  ...expectationSteps
};
async function performStep(state, step) {
  const context = new StepContext(state, step);
  const { instruction } = step;
  const { signal } = state.surroundings;
  const { exercises } = traitsOf(instruction);
  state.stepsBegun++;
  const outcome = await attempt(context).catch((thrown) => ({ error: asStepError(thrown, exercises) }));
  const type = outcome.inBrowser ? "ui" : exercises ?? void 0;
  if (outcome.error && type === "ui" && !signal.aborted) await noteHungPages(state);
  const error = outcome.error && rootCause(state, outcome.error, type);
  const proxyFault = await regionFault(state, type, error instanceof ActionError);
  if (isAction(instruction)) state.actedAt = performance.now();
  learnCredentials(state);
  const performed = { ...outcome, type, error: proxyFault ?? error };
  if (!(performed.error instanceof ActionError) || exercises !== "ui" || state.device) return performed;
  const explaining = inTime(withWhatIsThere(context, performed, performed.error), 5e3, () => performed);
  return { ...await explaining.catch(() => performed), type };
}
async function attempt(context) {
  const { state, surroundings, step } = context;
  const { instruction } = step;
  checkRegion(context);
  const idle = whyItCannotFail(instruction, context.lookup);
  if (idle) throw new BlockedError("undecided", `${idle}.`, { place: context.place });
  if (traitsOf(instruction).exercises === "ui")
    await unlessAborted(state.device?.started() ?? surroundings.browser(), surroundings.signal);
  if (isDeed(instruction) && !state.device) await unlessHung(context, watchForbidden(context));
  const table = state.device ? { ...performers, ...deviceSteps } : performers;
  const perform = table[instruction.kind];
  if (!perform) throw new Error(`"${instruction.kind}" is not a step to execute`);
  return unlessAborted(unlessHung(context, perform(instruction, context)), surroundings.signal);
}
function unlessHung({ state, step, timeoutMs }, work) {
  const { exercises, allowanceMs } = traitsOf(step.instruction);
  if (state.device || allowanceMs === Infinity || state.browsers.length === 0 && exercises !== "ui") return work;
  return inTime(work, 4 * timeoutMs + (step.throughout ?? 0) + allowanceMs, () => {
    for (const browser of state.browsers) browser.hung = true;
    throw pageHung();
  });
}
var pageHung = () => new ActionError("page-hung", "The page stopped responding");
function asStepError(thrown, type) {
  if (thrown instanceof ActionError || thrown instanceof BlockedError) return thrown;
  const log = (thrown instanceof Error ? thrown.stack ?? "" : "").split("\n").slice(0, type === "ui" ? 1 : 4);
  const reason = `The step could not be carried out: ${messageOf(thrown).split("\n")[0]}`;
  return new BlockedError("own-error", reason, { log, cause: thrown });
}
function rootCause(state, error, type) {
  const cancelled = cancellation(state.surroundings.signal);
  if (cancelled) return cancelled;
  const dead = state.browsers.map((browser) => browser.dead).find(Boolean);
  if (dead)
    return new BlockedError("browser-lost", `${dead}.`, { log: messageOf(error.cause ?? error).split("\n", 1) });
  return type === "ui" && state.actor.browser?.hung ? pageHung() : error;
}
var usesNetwork = (type) => type === "ui" || type === "api";
function checkRegion({ state, surroundings, step, place }) {
  const { region, browser, formerBrowsers } = state.actor;
  const { exercises, needs } = traitsOf(step.instruction);
  if (usesNetwork(exercises)) surroundings.regions.checkWayFrom(region?.name, place);
  if (needs === "page" && formerBrowsers.length > 0 && !browser?.page)
    throw new BlockedError("step-mistake", "No page is open after a change of region. Put an Open first.", { place });
}
async function regionFault({ surroundings }, type, failed) {
  const { regions, signal } = surroundings;
  if (signal.aborted) return void 0;
  if (failed) await regions.examine();
  return failed || usesNetwork(type) ? regions.fault : void 0;
}
var learned = /* @__PURE__ */ new WeakMap();
function learnCredentials({ network, surroundings }) {
  for (const entry of network) {
    if (learned.get(entry) === entry.responseHeaders) continue;
    learned.set(entry, entry.responseHeaders);
    surroundings.redactor.learnHeaders([...entry.requestHeaders, ...entry.responseHeaders]);
  }
}

// src/run/step/step-record.ts
var shownLength = 600;
function blankRecord(step, phase, spec) {
  const { text, block, file, line, instruction, compiled } = step;
  const showsBlock = block !== void 0 && text !== "" && !text.startsWith("curl ");
  const record = {
    text: showsBlock ? `${text} ${oneLine(block)}` : text,
    ...file !== spec && { file },
    ...compiled && { compiled },
    line,
    phase,
    expectation: isExpectation(instruction),
    proves: instruction ? step.proves : [],
    status: "skipped",
    expected: "",
    actual: "",
    evidence: [],
    exhibits: [],
    startMs: 0,
    durationMs: 0
  };
  if (instruction?.kind === "manual") return { ...record, status: "manual", actual: "A person must check this." };
  if (instruction) return record;
  const advice = step.hint?.message ?? "Write it in the step language.";
  return { ...record, status: "prose", actual: step.unplanned ?? `This is prose, not a step. ${advice}` };
}
function completedRecord(attempt2, begun, performed) {
  const { type, claim: claim2, error, exhibits = [], actual = "" } = performed;
  const { redactor } = attempt2.run;
  const expected = performed.expected ?? (!error ? "" : begun.expectation ? begun.text : "it can be done");
  const transcript = type ?? (error ? "static" : void 0);
  return {
    ...begun,
    type,
    exhibits: exhibits.map((exhibit) => keptExhibit(attempt2, exhibit, begun.line)),
    ...performed.ofStub && { ofStub: true },
    claim: claim2 && boundedClaim(claim2, redactor),
    status: !error ? "passed" : error instanceof BlockedError ? "skipped" : "failed",
    ...error instanceof ActionError && { code: error.code },
    expected: redactor.excerpt(expected, shownLength),
    actual: redactor.excerpt(error?.message ?? actual, shownLength),
    evidence: transcript ? [attempt2.files.transcript(transcript)] : [],
    durationMs: attempt2.elapsedMs - begun.startMs
  };
}
function keptExhibit({ run, gaps: gaps2 }, exhibit, line) {
  const { kept, gaps: leftOut } = bounded(
    exhibit,
    inEvidenceFile,
    (text, length) => run.redactor.excerpt(text, length)
  );
  for (const gap of [...leftOut, whyIncomplete(exhibit)]) if (gap) gaps2.add(`Line ${line}: ${gap}.`);
  return kept;
}
function whyIncomplete(exhibit) {
  if (exhibit.kind !== "http") return "incomplete" in exhibit ? exhibit.incomplete : void 0;
  return exhibit.response?.cutOff === "not-read" ? void 0 : exhibit.response?.incomplete;
}

// src/run/step/run-step.ts
async function runStep(attempt2, step, blank, later) {
  const { state, listeners, run } = attempt2;
  const begun = { ...blank, startMs: attempt2.elapsedMs };
  for (const listener of listeners) listener.stepBegins?.(begun);
  const refusal = originError(run.config, step);
  const performed = refusal ? { type: void 0, error: refusal } : await performStep(state, toPerform(step, later));
  const record = completedRecord(attempt2, begun, performed);
  for (const listener of listeners) await listener.stepEnded?.(record, performed, state);
  return { ...performed, record };
}
function toPerform({ instruction, within, throughout, file, line, origin }, later) {
  const trustedFolder = origin === "repository" ? path4.dirname(path4.resolve(file)) : void 0;
  return {
    instruction,
    within,
    throughout,
    place: { file, line },
    trustedFolder,
    watchFor: forbiddenAfter(instruction, later)
  };
}
function originError({ vars }, step) {
  const refusal = originRefusal(step, vars);
  const place = { file: step.file, line: step.line };
  return refusal ? new BlockedError("step-refused", `${refusal}.`, { place }) : void 0;
}

// src/run/step/session-reuse.ts
var mostRepeatedReads = 3;
var sessions = /* @__PURE__ */ new WeakMap();
var SessionReuse = class _SessionReuse {
  #attempt;
  #follow;
  #steps;
  #key;
  #actor;
  #before;
  #made = Promise.withResolvers();
  constructor(attempt2, follow, steps, parameters) {
    const { actor, variables } = attempt2.state;
    this.#attempt = attempt2;
    this.#follow = follow;
    this.#steps = steps;
    this.#actor = actor;
    this.#before = new Map(variables.saved);
    const read2 = textsIn(steps.map(({ instruction }) => instruction)).flatMap(({ template }) => references(template));
    const given = read2.map(({ name }) => variables.saved.get(name)?.json);
    this.#key = JSON.stringify([steps[0]?.file, parameters, given, actor.region?.name, actor.headers, actor.login]);
  }
  /** Undefined unless the journey asks for it, and the actor has no cookies or page of their own yet. */
  static async begin(attempt2, follow, parameters) {
    const { run, state } = attempt2;
    const journey = follow.instruction.kind === "follow" ? run.journeys.get(follow.instruction.journey.template) : void 0;
    if (!journey || journey instanceof InputError || !journey.reusesSession || state.device) return void 0;
    const isNew = state.actor.browsers.length === 0 && (await state.actor.cookies.all()).length === 0;
    return isNew ? new _SessionReuse(attempt2, follow, expanded(journey.steps, run.journeys), parameters) : void 0;
  }
  /** Says whether the actor now has a session that works. If not, the journey must run, and `end` be called. */
  async restore() {
    const { environment, state } = this.#attempt;
    const known = sessions.get(environment) ?? /* @__PURE__ */ new Map();
    sessions.set(environment, known);
    const { headers, login } = this.#actor;
    const session = await known.get(this.#key);
    if (session && await this.#takeOver(session).catch(() => false)) return true;
    await this.#actor.forget();
    Object.assign(this.#actor, { headers, login });
    state.last.browsing = void 0;
    known.set(this.#key, this.#made.promise);
    return false;
  }
  async end(hasPassed) {
    const isKept = hasPassed && this.#attempt.state.actor === this.#actor;
    this.#made.resolve(isKept ? await this.#keep().catch(() => void 0) : void 0);
  }
  async #keep() {
    const { state } = this.#attempt;
    const { browser, headers, login, cookies, exchanges } = this.#actor;
    const tab = browser?.page;
    if (tab) await this.#quiet();
    exchanges.length = 0;
    return {
      headers,
      login,
      cookies: await cookies.all(),
      storage: await browser?.storage(),
      variables: [...state.variables.saved].filter(([name, value]) => this.#before.get(name) !== value),
      page: tab && { url: tab.url, sessionEntries: await tab.call("sessionEntries") },
      uses: [exchanges]
    };
  }
  async #takeOver(session) {
    const { headers, login, storage, cookies, variables, page, uses } = session;
    const hasEnded = ({ method, url, status }) => status === 401 || mentionsSigningOut.test(pathOf(url)) || method === "DELETE" && /session|token/i.test(pathOf(url));
    if (uses.flat().some(hasEnded)) return false;
    Object.assign(this.#actor, { headers, login, storage });
    await this.#actor.cookies.add(cookies);
    for (const [name, value] of variables) this.#attempt.state.variables.set(name, value);
    const works = await (page ? this.#opensAgain(page) : this.#readsAgain(uses.flat())) && await this.#holdsAgain(page !== void 0);
    if (works) uses.push(this.#actor.exchanges);
    return works;
  }
  /** An app sends someone whose session is gone elsewhere, or refuses the page's calls. */
  async #opensAgain({ url, sessionEntries }) {
    const { state, run } = this.#attempt;
    const browser = await state.browser();
    for (const [key, value] of sessionEntries)
      await browser.conditions.store(new URL(url).origin, key, value, "sessionStorage");
    await browser.navigation.open(url, run.config["step-timeout"]);
    await this.#quiet();
    state.last.browsing = { browser, action: state.stepsBegun, since: 0, earlier: [] };
    const isRefusal = ({ toApp, topLevel, status = 0 }) => toApp && (status === 401 || topLevel && status >= 400);
    return pathOf(browser.tab.url) === pathOf(url) && !browser.traffic.network.some(isRefusal);
  }
  /** What its holders could read, it must still be able to. */
  async #readsAgain(exchanges) {
    const context = new StepContext(
      this.#attempt.state,
      toPerform(this.#follow, () => [])
    );
    const urls = exchanges.filter((one2) => isRead(one2) && one2.status < 300).map(({ url }) => url);
    for (const url of [...new Set(urls)].slice(-mostRepeatedReads)) {
      const { response } = (await exchange(context, { method: "GET", url, headers: [] })).observation;
      if (!response || /^(30\d|401|403)$/.test(String(response.status))) return false;
    }
    return true;
  }
  /** The journey's last checks are what says that it signed someone in. */
  async #holdsAgain(hasPage) {
    const lastAt = this.#steps.findLastIndex(({ instruction }) => instruction && isDeed(instruction));
    const [last, ...checks] = this.#steps.slice(Math.max(lastAt, 0));
    const isRead3 = last?.instruction.kind === "send" && !traitsOf(last.instruction).changesApp && lastAt > 0;
    const fits2 = ({ instruction }) => isExpectation(instruction) && traitsOf(instruction).needs === (isRead3 ? "response" : hasPage ? "page" : "cookies") && !traitsOf(instruction).absence;
    for (const step of [...isRead3 ? [last] : [], ...checks.filter(fits2)]) {
      const { error, signal } = await performStep(this.#attempt.state, { ...toPerform(step, () => []), within: 1e3 });
      if (error || signal) return false;
    }
    return true;
  }
  async #quiet() {
    const stepMs = this.#attempt.run.config["step-timeout"];
    await awaitQuiet(this.#attempt.state, stepMs, performance.now() + stepMs);
  }
};

// src/run/step/step-sequence.ts
var StepSequence = class {
  /** Set when the attempt could not be checked. */
  blocked;
  #attempt;
  #stopped = false;
  #failed = false;
  /** The first line of prose that was passed over. */
  #prose;
  /** Steps that passed, and may yet turn out not to have. */
  #provisional = [];
  constructor(attempt2) {
    this.#attempt = attempt2;
  }
  get stopped() {
    return this.#stopped;
  }
  /** `later` is what runs after this list. A clean-up runs whatever came before, and goes on after its own failures. */
  async run(steps, phase, later = [], inJourney = false) {
    const { run, name, listeners } = this.#attempt;
    const records = [];
    for (const [index, step] of steps.entries()) {
      if (phase === "cleanup" && !inJourney) this.#stopped = run.signal.aborted;
      const rest = () => [...expanded(steps.slice(index + 1), run.journeys), ...later];
      if (step.instruction && isAction(step.instruction)) await this.#review(leavesPage(step.instruction));
      let record = blankRecord(step, phase, name.spec);
      if (!step.instruction) this.#prose ??= step;
      else if (!this.#stopped && step.instruction.kind === "follow")
        record = await this.#follow(step, step.instruction, record, rest());
      else if (!this.#stopped && step.instruction.kind !== "manual") record = await this.#single(step, record, rest);
      records.push(record);
      const hasNews = !inJourney && (record.status !== "skipped" || record.actual !== "");
      for (const listener of hasNews ? listeners : []) listener.stepSettled?.(record);
    }
    if (!this.#stopped && this.#provisional.length > 0) await awaitConsequences(this.#attempt.state);
    await this.#review();
    if (!inJourney) this.#provisional = [];
    return records;
  }
  /** Rewrites the record of a step that has turned out not to have passed. */
  async #review(pageWillGo = false) {
    const attempt2 = this.#attempt;
    for (const { record, followUp, rest } of this.#provisional) {
      const outcome = this.#stopped ? void 0 : await followUp(pageWillGo);
      const { signal } = outcome ?? {};
      const error = outcome?.error ?? (signal && !isRead2(signal, rest()) ? signal.failure : void 0);
      if (!error) continue;
      const { evidence, durationMs } = record;
      const revised = completedRecord(attempt2, record, { ...outcome, type: record.type, error });
      Object.assign(record, this.#settle({ ...revised, evidence, durationMs, failedLate: true }, error));
      for (const listener of attempt2.listeners) listener.stepSettled?.(record);
    }
  }
  async #single(step, blank, rest) {
    const setAside = setAsideOnDevice(this.#attempt.state, step.instruction);
    if (setAside) {
      this.#stopped = setAside.stops;
      return { ...blank, startMs: this.#attempt.elapsedMs, actual: setAside.reason };
    }
    const { record, error, signal, followUp } = await runStep(this.#attempt, step, blank, rest);
    if (followUp && !error) this.#provisional.push({ record, followUp, rest });
    if (error || !signal || isRead2(signal, rest())) return this.#settle(record, error);
    const { code, message } = signal.failure;
    return this.#settle({ ...record, status: "failed", code, actual: message });
  }
  #settle(record, error) {
    if (record.status === "passed") return record;
    this.#stopped = true;
    if (error instanceof BlockedError) {
      if (record.phase !== "cleanup" || !this.#failed) this.blocked ??= error;
      return record;
    }
    if (codeOf(error) === "variable-unset" && record.phase === "cleanup") return { ...record, status: "skipped" };
    if (this.#prose)
      return {
        ...record,
        status: "skipped",
        actual: `It did not hold, but ${formatPlace({ ...this.#prose, column: void 0 })} before it is prose. Found: ${record.actual}`
      };
    this.#failed = true;
    return record;
  }
  async #follow(step, follow, blank, later) {
    const attempt2 = this.#attempt;
    const startMs = attempt2.elapsedMs;
    let parameters;
    try {
      const refusal = originError(attempt2.run.config, step);
      if (refusal) throw refusal;
      parameters = (follow.parameters ?? []).map(({ name, value }) => [
        name,
        fillValue(value.template, attempt2.state.variables.lookup)
      ]);
    } catch (error) {
      if (!(error instanceof BlockedError || error instanceof ActionError)) throw error;
      return this.#settle(
        { ...blank, status: error instanceof BlockedError ? "skipped" : "failed", actual: error.message },
        error
      );
    }
    const inner = journeySteps(step, attempt2.run.journeys) ?? [];
    const steps = await attempt2.state.variables.with(parameters, async () => {
      const reuse = await SessionReuse.begin(attempt2, step, parameters);
      if (await reuse?.restore()) return void 0;
      try {
        return await this.run(inner, blank.phase, later, true);
      } finally {
        await reuse?.end(!this.#stopped && !this.#prose);
      }
    });
    if (!steps)
      return {
        ...blank,
        startMs,
        durationMs: attempt2.elapsedMs - startMs,
        status: "passed",
        actual: "Its session was reused"
      };
    const record = { ...blank, steps, startMs, durationMs: attempt2.elapsedMs - startMs };
    const decisive = failedStep(steps) ?? steps.find(({ status: status2 }) => status2 === "skipped" || status2 === "prose");
    if (!decisive)
      return { ...record, status: "passed", evidence: [...new Set(steps.flatMap(({ evidence: evidence2 }) => evidence2))] };
    const { status, expected, actual, evidence, file, line, text } = decisive;
    return { ...record, status, expected, evidence, actual: `${actual} (at ${formatPlace({ file, line })}: ${text})` };
  }
};

// src/run/scenario-runner.ts
import { setImmediate } from "node:timers/promises";

// src/run/busy-runner.ts
var leastShare = 0.15;
var trialMs = 300;
function shareOfCore() {
  const [started, before] = [performance.now(), process.threadCpuUsage()];
  const usedMs = () => {
    const { user, system } = process.threadCpuUsage(before);
    return (user + system) / 1e3;
  };
  while (performance.now() - started < trialMs && usedMs() < trialMs * leastShare) ;
  return usedMs() / (performance.now() - started);
}
function isRunnerBusy() {
  return shareOfCore() < leastShare;
}

// src/run/evidence/known-pages.ts
import { hash } from "node:crypto";
var knownIn = /* @__PURE__ */ new WeakMap();
async function keysOf({ evidence, state, name }, visit, live) {
  const { url, tree, quirks, controls, hasScripts, isWhole } = visit.copy;
  const assets = await visit.assets;
  if (!isWhole || tree === void 0 || assets === void 0 || name.attempt > 1 || state.surroundings.regions.used)
    return [];
  const page = [url, visit.device, quirks, controls, assets, evidence.audits, evidence.viewports];
  const key = hash("sha256", JSON.stringify(page) + tree);
  if (!hasScripts) return [key];
  return live ? [`${key} live`] : [key, `${key} live`];
}
async function measureOnce(attempt2, { visit, live, stem }, measure) {
  const pages = knownIn.get(attempt2.environment) ?? /* @__PURE__ */ new Map();
  knownIn.set(attempt2.environment, pages);
  const keys = await keysOf(attempt2, visit, live);
  for (const key of keys) {
    const known = pages.has(key) ? await pages.get(key) : void 0;
    if (known) return adopt(attempt2, known, stem);
  }
  const gaps2 = /* @__PURE__ */ new Set();
  const measuring = measure(gaps2).finally(() => {
    for (const gap of gaps2) attempt2.gaps.add(gap);
  });
  const remember = (record) => ({
    record: structuredClone(record),
    stem,
    gaps: [...gaps2],
    scenario: `${attempt2.name.id} of ${attempt2.name.spec}`
  });
  if (keys[0])
    pages.set(
      keys[0],
      measuring.then(remember).catch(() => void 0)
    );
  return measuring;
}
function adopt({ run: { proof }, gaps: gaps2 }, known, stem) {
  const copied = (path5) => {
    const [own, content] = [stem + path5.slice(known.stem.length), proof.read(path5)];
    if (!content) throw new Error(`${path5} could not be read`);
    proof.write(own, content);
    return own;
  };
  const { views, crops, ...measurements } = structuredClone(known.record);
  for (const gap of known.gaps) gaps2.add(gap);
  return {
    ...measurements,
    views: views.map((view) => ({ ...view, picture: copied(view.picture), slices: view.slices.map(copied) })),
    crops: Object.fromEntries(Object.entries(crops).map(([id, path5]) => [id, copied(path5)])),
    sameAs: known.scenario
  };
}

// src/run/evidence/visited-page.ts
var selectorsIn = async (tab) => new Set((await tab.copy())?.selectors);
var learntIn = /* @__PURE__ */ new WeakMap();
function visitedPage(attempt2, { copy, device, session }, isLive) {
  const learnt = learntIn.get(session) ?? /* @__PURE__ */ new Map();
  learntIn.set(session, learnt);
  const rerun = (screen) => session.preview({ rerun: copy }, screen);
  const loaded = /* @__PURE__ */ new Map();
  const selectorsOn = async (screen) => {
    const selectors = loaded.get(screen) ?? await selectorsIn(await rerun(screen));
    loaded.set(screen, selectors);
    return selectors;
  };
  return { copy, device, isLive, entered: attempt2.sent.entered, learnt, rerun, selectorsOn };
}

// src/run/evidence/as-on-phone.ts
var leastLikeness2 = 0.6;
async function asOnPhone(narrowed, { session }, { copy, device, selectorsOn }) {
  if (copy.source === void 0) return narrowed;
  const width = await narrowed.measure(overflowAudit, devices.phone.width);
  const offender = overflowDefects(width, copy.url).find(({ check }) => check === "width")?.elements[0]?.selector;
  if (offender === void 0 && !copy.readsWidth) return narrowed;
  const isSizedByScript = offender !== void 0 && await narrowed.call("isSizedInline", offender);
  const narrowedAgain = () => narrowed === session.page ? narrowed : session.preview({ copy }, "phone");
  const own = new Set(copy.selectors);
  const isSamePage = (other) => own.intersection(other).size >= own.size * leastLikeness2;
  if (offender === void 0) {
    const before = await selectorsIn(narrowed);
    const onPhone = await selectorsOn("phone");
    if (onPhone.isSubsetOf(before.union(own))) return narrowedAgain();
    const onDesktop2 = await selectorsOn(device);
    const isBuiltForPhones = isSamePage(onDesktop2) && !onPhone.isSubsetOf(before.union(own).union(onDesktop2));
    return isBuiltForPhones ? session.preview({ rerun: copy }, "phone") : narrowedAgain();
  }
  const onDesktop = await selectorsOn(device);
  if (onDesktop.has(offender) && isSamePage(onDesktop)) {
    const rerun = await session.preview({ rerun: copy }, "phone");
    const again = await rerun.measure(overflowAudit, devices.phone.width);
    return overflowDefects(again, copy.url).length > 0 ? narrowedAgain() : rerun;
  }
  return isSizedByScript || copy.readsWidth && !isSamePage(onDesktop) ? void 0 : narrowedAgain();
}

// src/run/evidence/page-record.ts
var slice = { height: 1200, overlap: 150 };
var cropMargin = 24;
var maxCrops = 30;
async function recordPage(attempt2, shown, visit, { name, gaps: gaps2 }) {
  const { evidence, run } = attempt2;
  const audits = pageAudits.filter(({ id }) => evidence.audits.includes(id));
  const { copy, device: seenOn, session } = visit;
  const record = {
    url: copy.url,
    title: copy.title,
    copy: shown !== session.page,
    device: seenOn,
    views: [],
    crops: {},
    seen: seenDigest(copy.selectors)
  };
  const isLive = !record.copy;
  const visited = visitedPage(attempt2, visit, isLive);
  const collect = async (page, device, some) => {
    for (const audit of some) {
      Object.assign(record, { [audit.field]: await audit.collect?.(page, visited) });
      await page.emulate(device);
      await page.call("scrollToTop");
    }
  };
  const last = audits.filter(({ disturbs }) => disturbs && isLive);
  const needsPhone = [...audits.map(({ device }) => device), ...evidence.viewports].includes("phone");
  const others = evidence.viewports.filter((device) => device !== "phone");
  const hasPictures = evidence.viewports.length > 0;
  for (const device of /* @__PURE__ */ new Set([seenOn, ...others, ...needsPhone ? ["phone"] : []])) {
    await shown.emulate(device);
    const page = device === "phone" && seenOn !== "phone" ? await asOnPhone(shown, visit, visited) : shown;
    if (!page) {
      record.notOnPhone = 'scripts laid it out for a wider screen, and it could not be loaded again. Give it a scenario with "Use phone"';
      continue;
    }
    const extent = await page.reveal(maxPageHeight, { still: true });
    const due = audits.filter(
      (audit) => device === (audit.device === "phone" ? "phone" : seenOn) && !last.includes(audit)
    );
    await collect(page, device, due);
    if (evidence.viewports.includes(device)) {
      const stem = attempt2.files.ui(`${name}-${device}`);
      record.views.push(await picturePage({ run, gaps: gaps2 }, page, device, extent, stem, pathOf(copy.url)));
    }
    if (hasPictures) await cropDefects(attempt2, page, record, device, name);
  }
  if (last.length > 0) {
    await shown.emulate(seenOn);
    await collect(shown, seenOn, last);
    if (hasPictures) await cropDefects(attempt2, shown, record, seenOn, name);
  }
  for (const { field, confirm } of audits)
    if (confirm && record[field] !== void 0)
      Object.assign(record, { [field]: await confirm(record[field], visited) });
  record.views.sort((a, b) => devices[a.device].width - devices[b.device].width);
  return record;
}
async function inspectPage(attempt2, { session, copy }, record, suspicions) {
  const name = attempt2.files.unique(`${pageName(attempt2.run.redactor.text(copy.url))}-review`);
  for (const [device, group] of Map.groupBy(suspicions, (suspicion) => suspicion.device)) {
    const page = await session.preview({ copy }, device);
    await page.reveal(maxPageHeight, { still: true });
    for (const { kind, target, other } of group) {
      const measured = await page.inspect(kind, target, other).catch(() => void 0);
      if (measured) record.inspections = [...record.inspections ?? [], { kind, device, ...measured }];
    }
    await cropDefects(attempt2, page, record, device, name);
  }
}
async function picturePage({ run, gaps: gaps2 }, page, device, extent, stem, what) {
  const { width } = extent;
  const height = Math.min(extent.height, maxPageHeight);
  const scale = devices[device].width / width;
  const take = async (path5, y, partHeight) => {
    run.proof.write(path5, await page.screenshot({ x: 0, y, width, height: partHeight, scale }));
    return path5;
  };
  if (extent.height > height) gaps2.add(`The pictures of ${what} stop at ${maxPageHeight} px; the page is longer.`);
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
var croppedIn = /* @__PURE__ */ new WeakMap();
async function cropDefects(attempt2, page, record, device, name) {
  const cropped = croppedIn.get(attempt2) ?? /* @__PURE__ */ new Map();
  croppedIn.set(attempt2, cropped);
  const isDue = (defect) => (defect.device ?? record.device) === device && !record.crops[findingId(defect)];
  for (const defect of pageDefects(record).filter(isDue).slice(0, maxCrops)) {
    const path5 = attempt2.files.ui(`${name}-${findingId(defect)}.png`);
    const sameness = JSON.stringify([findingId(defect), defect.message]);
    const earlier = cropped.get(sameness);
    if (earlier) {
      attempt2.run.proof.write(path5, earlier);
      record.crops[findingId(defect)] = path5;
      continue;
    }
    const shown = defect.elements.filter(({ isOutOfView }) => !isOutOfView).map(({ box }) => box);
    await (defect.width ? page.resize(defect.width) : page.emulate(device));
    const extent = await page.call("extent");
    const boxes = shown.filter(
      ({ x, y, width, height }) => width > 0 && height > 0 && y < extent.height && x < Math.max(extent.width, page.width)
    );
    if (boxes.length === 0) continue;
    const part = around(boxes, extent);
    const wide = defect.width ? {
      x: 0,
      y: Math.max(0, part.y - 60),
      width: Math.max(defect.width, part.x + part.width),
      height: part.height + 120
    } : part;
    const scale = Math.min(1, 1280 / wide.width);
    const isSmall = wide.height <= extent.screenHeight / 2;
    const picture = await (isSmall ? page.glimpse(wide, scale) : page.screenshot({ ...wide, scale }));
    await page.call("scrollToTop");
    cropped.set(sameness, picture);
    attempt2.run.proof.write(path5, picture);
    record.crops[findingId(defect)] = path5;
  }
  await page.emulate(device);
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

// src/run/evidence/browser-record.ts
async function recordBrowsers(attempt2) {
  const { state, files } = attempt2;
  const sessions2 = state.browsers;
  if (sessions2.length === 0) return void 0;
  for (const session of sessions2) {
    await attempt2.visits.note(session);
    await session.stopRecording();
    for (const gap of session.traffic.gaps) attempt2.gaps.add(gap);
  }
  learnCredentials(state);
  const { redactor } = attempt2.run;
  for (const { cookies } of sessions2)
    for (const { name, value } of await cookies.all().catch(() => [])) redactor.learnCookie(name, value);
  const kept = (entry) => ({
    ...entry,
    requestBody: entry.requestBody && redactor.excerpt(withoutPasswords(entry.requestBody), 8192)
  });
  const network = sessions2.flatMap(({ traffic }) => traffic.network).map(kept);
  for (const { url } of network.filter(({ open, type }) => open && type === "eventsource")) {
    attempt2.gaps.add(`The response to ${pathOf(url)} was still open when the scenario ended.`);
  }
  return {
    pages: [],
    navigations: sessions2.flatMap(({ traffic }) => traffic.navigations),
    console: sessions2.flatMap(({ traffic }) => traffic.console).map((entry) => ({ ...entry, text: redactor.excerpt(entry.text, 2e3) })),
    network: network.sort((a, b) => a.startedAt.localeCompare(b.startedAt)),
    cookies: (await Promise.all(state.actors.map((actor) => actor.cookiesSet()))).flat(),
    unaudited: [],
    files: { console: files.ui("console.txt"), network: files.ui("network.har") }
  };
}
function withoutPasswords(body) {
  return body.replace(/((?:^|&)[\w%[\].-]{0,40}pass(?:word|wd)[\w%[\].-]{0,40}=)[^&]+/gi, "$1[redacted:PASSWORD]").replace(/("\w{0,40}pass(?:word|wd)\w{0,40}"\s*:\s*")(?:[^"\\]|\\.)+/gi, "$1[redacted:PASSWORD]");
}
async function recordPages(attempt2, record, stepsFollow) {
  const { visits, evidence, files, run } = attempt2;
  const skip = (url, why, how = "") => {
    attempt2.gaps.add(`${pathOf(url)} was not pictured or audited${how}: ${why}.`);
    if (evidence.audits.length > 0)
      record.unaudited.push({ url, why: `${why.charAt(0).toUpperCase()}${why.slice(1)}.` });
  };
  const isLive = (visit) => visits.current(visit.session) === visit;
  const pages = /* @__PURE__ */ new Map();
  const due = visits.list.toSorted((a, b) => Number(isLive(b)) - Number(isLive(a))).map((visit) => ({ visit, name: files.unique(pageName(run.redactor.text(visit.copy.url))) }));
  const take = async ({ visit, name }) => {
    const { session, copy } = visit;
    const live = isLive(visit) ? session.page : void 0;
    const measure = async (gaps2) => {
      const page = live ?? await inEvidenceTime(attempt2, session.preview({ copy }, visit.device));
      await inEvidenceTime(attempt2, session.maskSecrets());
      return inEvidenceTime(attempt2, recordPage(attempt2, page, visit, { name, gaps: gaps2 }));
    };
    try {
      if (session.dead || session.hung) throw new Error(session.dead ?? "the page stopped responding");
      if (!isLive(visit) && copy.tree === void 0) throw new Error("it has too many elements to be copied");
      pages.set(visit, await measureOnce(attempt2, { visit, live: live !== void 0, stem: files.ui(name) }, measure));
    } catch (error) {
      skip(copy.url, briefCause(error));
    }
  };
  const takeAllOf = async (session) => {
    const own = due.filter(({ visit }) => visit.session === session);
    for (const page of own.filter(({ visit }) => isLive(visit))) await take(page);
    const last = visits.current(session);
    if (!stepsFollow && (!last || pages.has(last))) session.retirePage();
    for (const page of own.filter(({ visit }) => !isLive(visit))) await take(page);
  };
  await Promise.all([...new Set(visits.list.map(({ session }) => session))].map(takeAllOf));
  for (const url of visits.beyondLimit) skip(url, `a scenario's evidence holds ${maxVisits} pages`);
  record.pages = visits.list.flatMap((visit) => pages.get(visit) ?? []);
  for (const { url, notOnPhone } of record.pages) if (notOnPhone) skip(url, notOnPhone, " as a phone's");
  try {
    for (const [visit, page] of evidence.review && attempt2.name.attempt === 1 ? pages : []) {
      await inEvidenceTime(attempt2, inspectPage(attempt2, visit, page, await evidence.review?.(page) ?? []));
    }
  } catch (error) {
    record.unreviewed = messageOf(error);
  }
}

// src/run/evidence/email-pictures.ts
var maxEmails = 10;
async function recordEmails(attempt2, steps) {
  const { state, evidence, files, gaps: gaps2 } = attempt2;
  const widths = evidence.viewports.filter((device) => device !== "tablet");
  const takers = allSteps(steps).filter(({ status, exhibits }) => status === "passed" && exhibits[0]?.kind === "mail");
  if (widths.length === 0 || takers.length === 0 || state.device) return;
  if (takers.length > maxEmails) gaps2.add(`Only the first ${maxEmails} emails are pictured.`);
  const usable = state.browsers.find(({ dead, hung }) => !dead && !hung);
  let browser = usable;
  try {
    browser ??= await inEvidenceTime(attempt2, state.openBrowser());
    if (!usable) await browser.stopRecording();
    const mails = await Promise.all(state.mail.taken.slice(0, maxEmails).map((delivery) => delivery.open()));
    for (const [index, { page: email }] of mails.entries()) {
      const page = await inEvidenceTime(attempt2, browser.preview({ email }, widths[0] ?? "desktop"));
      for (const device of widths) {
        const take = async () => {
          await page.emulate(device);
          const stem = files.mail(`email-${index + 1}-${device}`);
          return picturePage(attempt2, page, device, await page.reveal(maxPageHeight), stem, "the email");
        };
        const { picture: path5 } = await inEvidenceTime(attempt2, take());
        takers[index]?.exhibits.push({ kind: "picture", path: path5, caption: `The email on a ${device}` });
        takers[index]?.evidence.push(path5);
      }
    }
  } catch (error) {
    gaps2.add(`The emails could not be pictured: ${briefCause(error)}.`);
  } finally {
    if (!usable) await browser?.close();
  }
}

// src/run/outside-cause.ts
var shortestAbsenceMs = 100;
var lateCrashMs = 1e3;
async function outsideCause(attempt2, failed, logPosition) {
  const { environment, gaps: gaps2, name } = attempt2;
  if (failed) await sleep(150);
  else if (name.attempt > 1) await environment.app.awaitEnding(lateCrashMs);
  const lines2 = () => environment.log.lines(logPosition);
  const external = failed ? externalFailure(environment, lines2()) : null;
  if (external) return { blockedBy: external };
  const { app } = environment;
  if (failed || name.attempt > 1 || attempt2.elapsedMs >= shortestAbsenceMs) await app.look();
  const outage = failed || app.ending ? await findOutage(environment, lines2(), hasErred(attempt2.state)) : null;
  if (outage) return { blockedBy: outage };
  const refusal = failed ? attempt2.state.mail.turnedAway() : void 0;
  if (refusal) return { blockedBy: blockerFrom(refusal) };
  if (app.ending) {
    if (failed) gaps2.add(`${app.ending} during the scenario. Its last lines are in app.log.`);
    return { blockedBy: null, crash: { how: app.ending, log: lines2().slice(-20) } };
  }
  if (failed && !environment.ours && environment.url && !await isUp(new URL(environment.url))) {
    const reason = `The app at ${environment.url} is no longer up.`;
    return { blockedBy: { kind: "environment", code: "app-down", reason, log: [] } };
  }
  return { blockedBy: null };
}
function hasErred({ last, network }) {
  const sent = last.response && "kind" in last.response ? last.response.response : void 0;
  const isError = ({ status = 0, failure = "" }) => status >= 500 || /INSUFFICIENT_RESOURCES|NO_SPACE/.test(failure);
  return (sent?.status ?? 0) >= 500 || network.some((entry) => entry.toApp && isError(entry));
}
async function lostService({ environment }, blocked) {
  if (blocked && environment.placeholders.services.size > 0) await sleep(150);
  return serviceLoss(environment);
}
async function lostInbox({ environment, state }) {
  const fault = state.mail.fault ?? await environment.mail.look();
  return fault ? blockerFrom(fault) : null;
}
function isUp(url) {
  const [hostname, number] = [url.hostname, portOf(url)];
  return isLoopback(hostname) ? isTaken(number) : isListening(hostname.replace(/^\[|\]$/g, ""), number);
}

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

// src/run/step/budget-steps.ts
function budgetSteps(attempt2, budgets, line) {
  const { calls, browsers, network } = attempt2.state;
  const navigations = browsers.flatMap(({ traffic }) => traffic.navigations);
  const type = browsers.length ? "ui" : "api";
  return budgetClaims(budgets, [...calls, ...network.filter(isTimedCall).map(timingOf)], navigations).map((claim2) => {
    const { outcome, code, expected, actual } = judgeClaim(claim2);
    const record = {
      text: `Budget: ${expected}`,
      line,
      phase: "main",
      expectation: false,
      proves: [],
      type,
      claim: claim2,
      status: outcome === "held" ? "passed" : "failed",
      code,
      expected,
      actual,
      evidence: [attempt2.files.transcript(type)],
      exhibits: [],
      startMs: attempt2.elapsedMs,
      durationMs: 0
    };
    for (const listener of attempt2.listeners) listener.stepSettled?.(record);
    return record;
  });
}
function isTimedCall({ toApp, type, status, slowNetwork, failure, longPoll }) {
  if (longPoll) return false;
  return toApp && /document|fetch|xhr/.test(type) && !slowNetwork && (status !== void 0 || !failure);
}
function timingOf(entry) {
  const value = isStream(entry) ? entry.waitMs ?? entry.timeMs : entry.timeMs;
  return { what: `${entry.method} ${pathOf(entry.url)}`, value };
}

// src/run/scenario-runner.ts
function attemptName({ spec, scenario: { id, title } }, attempt2) {
  return { spec, id, title, attempt: attempt2 };
}
function unstartedAttempt({ spec, scenario }, attempt2, blockedBy) {
  const steps = ["setup", "main", "cleanup"].flatMap(
    (phase) => scenario[phase].map((step) => blankRecord(step, phase, spec))
  );
  return { attempt: attempt2, blockedBy, steps, durationMs: 0, cuts: [] };
}
async function runAttempt(run, environment, job, number, overlap) {
  const files = new AttemptFiles(job.specFolder, job.fileName, number);
  const attempt2 = await Attempt.begin({
    run,
    environment,
    name: attemptName(job, number),
    files,
    evidence: job.evidence
  });
  const record = await carryOut(attempt2, job, overlap);
  const encoding = recordVideo(attempt2, record);
  if (overlap) overlap.defer(encoding);
  else await encoding;
  return record;
}
async function carryOut(attempt2, job, overlap) {
  const release = overlap?.release;
  const { run, environment, state, gaps: gaps2 } = attempt2;
  const { regions } = state.surroundings;
  const [{ scenario }, number] = [job, attempt2.name.attempt];
  const sequence = new StepSequence(attempt2);
  await setImmediate();
  const logPosition = environment.log.position;
  environment.log.mark(`${job.spec} ${scenario.id}, attempt ${number}`);
  try {
    const steps = await sequence.run(scenario.setup, "setup", expanded(scenario.main, run.journeys));
    steps.push(...await sequence.run(scenario.main, "main"));
    if (!sequence.stopped) sequence.blocked ??= await unrequestedStub(state);
    const caveats = [...stubCaveats(state), ...clockCaveats(state)];
    const wasStopped = sequence.stopped;
    const finishing = run.signal.aborted ? Promise.resolve() : letPagesFinish(attempt2, job, wasStopped);
    const needsApp = wasStopped || scenario.cleanup.length > 0 || regions.used || state.stubs.all.length > 0;
    const released = release && !needsApp && await comesToRest(attempt2, finishing);
    if (released) release();
    await finishing;
    const endMs = attempt2.elapsedMs;
    const browser = await recordBrowsers(attempt2);
    const inspections = run.signal.aborted ? void 0 : await inspectContent(attempt2);
    if (!wasStopped) steps.push(...budgetSteps(attempt2, job.budgets, scenario.line));
    const busy = timeoutIn(steps) !== void 0 && isRunnerBusy();
    const failed = () => allSteps(steps).some(({ status }) => status === "failed");
    const readsMail = expanded([...scenario.setup, ...scenario.main], run.journeys).some(
      ({ instruction }) => instruction && traitsOf(instruction).exercises === "mail"
    );
    if (!overlap || run.config.isolation === "scenario") await environment.app.awaitEnding(justAfterMs);
    const outside = sequence.blocked ? void 0 : await outsideCause(attempt2, failed(), logPosition);
    const lost = await lostService(attempt2, sequence.blocked) ?? (readsMail && failed() ? await lostInbox(attempt2) : null);
    if (browser && !run.signal.aborted) await recordPages(attempt2, browser, scenario.cleanup.length > 0);
    if (released) await environment.app.look();
    const unmeasured = released && browser && environment.ending ? forgetPages(browser, environment) : null;
    if (scenario.cleanup.length) await resume(attempt2);
    steps.push(...await sequence.run(scenario.cleanup, "cleanup"));
    if (!run.signal.aborted) await recordEmails(attempt2, steps);
    const cancelled = failed() ? void 0 : cancellation(run.signal);
    const lateFault = failed() ? void 0 : regions.fault;
    const stuck = await regions.leave();
    if (stuck) gaps2.add(stuck.message);
    const stopper = sequence.blocked ?? cancelled ?? lateFault ?? (failed() ? void 0 : stuck);
    return {
      attempt: number,
      blockedBy: lost ?? (stopper ? blockerFrom(stopper) : outside?.blockedBy ?? unmeasured ?? (failed() ? null : job.uncompiled ?? null)),
      crash: outside?.crash,
      ...busy && { busy },
      ...caveats.length > 0 && { caveats },
      steps,
      durationMs: endMs,
      cuts: [...gaps2],
      browser,
      inspections
    };
  } finally {
    await state.close();
  }
}
async function letPagesFinish({ state, run }, { budgets, evidence }, stopped) {
  await noteHungPages(state);
  const hasBudgets = Object.keys(budgets).length > 0;
  const isWatchable = state.browsers.length > 0 && !isAnyHung(state);
  if (stopped || !isWatchable || !(hasBudgets || evidence.audits.length > 0)) return;
  const patienceMs = hasBudgets ? Math.max(run.config["step-timeout"], (budgets["response time"] ?? 0) + 500) : 2e3;
  const quiet = awaitQuiet(state, patienceMs, performance.now() + patienceMs);
  await inTime(quiet, patienceMs + 2e3, () => false).catch(() => {
  });
}
var isAnyHung = ({ browsers }) => browsers.some(({ hung }) => hung);
async function areAtRest({ browsers }) {
  const rests = async (browser) => await browser.idleMs(2e3) >= 30 && browser.isAtRest();
  return (await Promise.all(browsers.map(rests))).every(Boolean);
}
async function comesToRest({ state, evidence }, finishing) {
  if (state.browsers.length === 0 || !wantsPages(evidence)) return false;
  const finished = finishing.then(() => true);
  for (let isLast = false; !isAnyHung(state); isLast = await inTime(finished, 25, () => false)) {
    const rests = await inTime(areAtRest(state), 1e3, () => void 0).catch(() => void 0);
    if (rests !== false || isLast) return rests === true;
  }
  return false;
}
function forgetPages(browser, { ending, log }) {
  browser.pages = [];
  return {
    kind: "environment",
    code: "app-crashed",
    reason: `${ending} before its pages were measured.`,
    log: log.lines(0).slice(-10)
  };
}
async function resume({ state }) {
  await Promise.allSettled(state.browsers.filter(({ hung }) => !hung).map((browser) => browser.resume()));
}

export {
  awaitReady,
  whereItListens,
  App,
  justAfterMs,
  stubHeader,
  awaitQuiet,
  mergeHeaders,
  cookieHeader,
  ScenarioMail,
  ScenarioState,
  quotedName,
  Stores,
  noEvidence,
  picturesOf,
  Attempt,
  mentionsSigningOut,
  targetsOn,
  treeAtFailure,
  performStep,
  learnCredentials,
  toPerform,
  originError,
  StepSequence,
  attemptName,
  unstartedAttempt,
  runAttempt,
  unannounced,
  driversFor
};
