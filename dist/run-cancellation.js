import {
  Placeholders,
  appReceives,
  clockOffset,
  configMentions,
  didYouMean,
  distinct,
  lint,
  secretName,
  stepsOf
} from "./flows-lint.js";
import {
  AttemptFiles,
  Names,
  Redactor,
  accessibilityDefects,
  allSteps,
  bounded,
  boundedClaim,
  canHoldTooEarly,
  consoleOffences,
  cookieGaps,
  cookiesSet,
  fileName,
  findingId,
  headerGaps,
  inEvidenceFile,
  isFailedRequest,
  judgeClaim,
  judgeRun,
  judgeSteps,
  measurementsFile,
  observationLines,
  outcomeOf,
  overflowDefects,
  pageDefects,
  pageErrors,
  pageName,
  preconditionFolder,
  proofFiles,
  readManifest,
  readProofFile,
  seal,
  sha256,
  specFolders,
  tapTargetDefects
} from "./judge-verdict.js";
import {
  asText,
  displayPath,
  fillForm,
  fillJson,
  fillOperand,
  fillPath,
  fillPattern,
  fillSelector,
  fillShell,
  fillText,
  fillValue,
  formatQuantity,
  isInside,
  matchPattern,
  pathOf,
  references,
  shellQuote,
  templateParts,
  textsIn,
  vitalNames
} from "./core-pattern-match.js";
import {
  blockers,
  failuresFirst,
  tally
} from "./report-console.js";
import {
  failedStep
} from "./core-result.js";
import {
  decodeBody,
  maxBodyBytes,
  overLimit
} from "./probes-body.js";
import {
  formOf,
  isExpectation,
  printTarget,
  sourceOf,
  subject,
  subjectForm
} from "./steps-forms.js";
import {
  headerValue
} from "./core-observation.js";
import {
  inheritedEnvironment,
  withheldCredentials
} from "./core-environment-variables.js";
import {
  devices
} from "./core-device.js";
import {
  count,
  excerpt,
  listOf,
  oneLine,
  printable,
  severalMatches,
  shorten
} from "./core-wording.js";
import {
  openDatabase
} from "./probes-database.js";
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
  InputError,
  codeOf,
  formatPlace,
  messageOf
} from "./core-errors.js";

// src/flows/verify.ts
import fs6 from "node:fs";
import path5 from "node:path";

// src/evidence/proof-folder.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var ProofFolder = class {
  staging = fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-proof-"));
  #hashes = /* @__PURE__ */ new Map();
  get hashes() {
    return Object.fromEntries([...this.#hashes].sort(([a], [b]) => a < b ? -1 : 1));
  }
  write(name, content) {
    const file = path.join(this.staging, name);
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
    } catch (error) {
      throw new BlockedError(`The proof cannot be written: ${messageOf(error)}. Check the space in ${os.tmpdir()}.`);
    }
    this.#hashes.set(name, sha256(content));
  }
  read(name) {
    return readProofFile(this.staging, name);
  }
  /** Adds the manifest, and lists every file. */
  finish() {
    const manifest = { format: 1, tool: "proofgate", algorithm: "sha256", files: this.hashes };
    this.write(proofFiles.manifest, `${JSON.stringify(manifest, null, 2)}
`);
    return Object.keys(this.hashes);
  }
  publish(out) {
    const names = [...this.#hashes.keys()];
    let incoming;
    try {
      checkDestination(out, names);
      fs.mkdirSync(out, { recursive: true });
      incoming = fs.mkdtempSync(path.join(out, ".incoming-"));
      fs.cpSync(this.staging, incoming, { recursive: true });
      removeEarlierProof(out);
      for (const name of names.toReversed()) {
        fs.mkdirSync(path.dirname(path.join(out, name)), { recursive: true });
        fs.renameSync(path.join(incoming, name), path.join(out, name));
      }
    } catch (error) {
      throw new BlockedError(
        `The proof could not be put in ${displayPath(out)}, and is kept in ${this.staging}. ${messageOf(error)}`
      );
    } finally {
      if (incoming) fs.rmSync(incoming, { recursive: true, force: true });
    }
    this.discard();
  }
  discard() {
    fs.rmSync(this.staging, { recursive: true, force: true });
  }
};
function checkDestination(out, names = Object.values(proofFiles)) {
  let existing = out;
  while (!fs.existsSync(existing)) existing = path.dirname(existing);
  const refuse = (file, problem) => InputError.at({ file: displayPath(file) }, `${problem} Choose another folder with --out.`);
  if (!fs.statSync(existing).isDirectory()) throw refuse(existing, "This is a file, and the proof needs a folder.");
  try {
    fs.accessSync(existing, fs.constants.W_OK);
  } catch {
    throw refuse(existing, "This folder cannot be written.");
  }
  const manifest = readManifest(out);
  const ours = new Set(manifest ? [proofFiles.manifest, ...Object.keys(manifest.files)] : []);
  const foreign = names.find(
    (name) => !ours.has(name) && fs.lstatSync(path.join(out, name), { throwIfNoEntry: false })
  );
  if (foreign) throw refuse(path.join(out, foreign), "proofgate did not write this file, and will not replace it.");
}
function removeEarlierProof(out) {
  for (const [name, hash] of Object.entries(readManifest(out)?.files ?? {})) {
    const content = readProofFile(out, name);
    if (!content || sha256(content) !== hash) continue;
    const file = path.resolve(out, name);
    fs.rmSync(file);
    for (let folder = path.dirname(file); folder !== out && fs.readdirSync(folder).length === 0; folder = path.dirname(folder)) {
      fs.rmdirSync(folder);
    }
  }
}

// src/run/drivers.ts
var Drivers = class {
  #config;
  #driver;
  constructor(config) {
    this.#config = config;
  }
  async browser() {
    const known = this.#driver;
    if (known && (await known).alive) return known;
    if (this.#driver === known || !this.#driver) this.#driver = this.#start();
    return this.#driver;
  }
  async close() {
    await this.#driver?.then((driver) => driver.close()).catch(() => {
    });
  }
  async #start() {
    const { BrowserDriver } = await import("./probes-browser-driver.js");
    const { browser, root, locate } = this.#config;
    return BrowserDriver.start({ ...browser, root, place: browser.path ? locate("browser", "path") : void 0 });
  }
};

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
    const text2 = type === "ms" ? `${limit}ms` : formatQuantity(limit, type);
    const note2 = timings.length > 1 ? `${slowest.what}, the worst of ${timings.length}` : slowest.what;
    return [
      {
        kind: "comparison",
        subject: name,
        operator: "is at most",
        operand: { text: text2, json: [text2] },
        reading: { type, values: [slowest.value], note: note2 }
      }
    ];
  });
}

// src/probes/cookies.ts
import { defaultPath, domainMatch, Cookie as ParsedCookie, pathMatch } from "./vendor/tough-cookie.js";

// src/core/loopback.ts
import dns from "node:dns";
function isLoopback(hostname) {
  return /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(hostname);
}
var lookupBothLoopbacks = (hostname, options, callback) => {
  if (!isLoopback(hostname) || !options.all) return dns.lookup(hostname, options, callback);
  process.nextTick(callback, null, [
    { address: "127.0.0.1", family: 4 },
    { address: "::1", family: 6 }
  ]);
};

// src/probes/cookies.ts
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
        ...{ name: parsed.key, value: parsed.value, httpOnly: parsed.httpOnly, secure: parsed.secure },
        domain: shared ? `.${parsed.domain}` : url.hostname,
        path: parsed.path ?? defaultPath(url.pathname),
        expires: endMs === Infinity ? -1 : Math.max(1, Math.min(endMs, Date.now() + longestLifeMs) / 1e3),
        sameSite: sameSites[parsed.sameSite ?? ""]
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
  #jar = memoryCookies();
  get cookies() {
    return this.session?.cookies ?? this.#jar;
  }
  /** Hands the cookies and settings so far to a new browser. */
  async attach(session) {
    await session.cookies.add(await this.#jar.all());
    this.session = session;
    await this.applySettings();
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

// src/run/variables.ts
import { randomInt } from "node:crypto";
var letters = "abcdefghijklmnopqrstuvwxyz";
var digits = "0123456789";
function freshName() {
  const pick = (from) => from.charAt(randomInt(from.length));
  return pick(letters) + pick(digits) + Array.from({ length: 8 }, () => pick(letters + digits)).join("");
}
var untyped = (text2) => ({ json: text2, typed: false });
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
    const text2 = offset === void 0 ? this.#builtIn.get(name) : new Date(Date.now() + offset).toISOString();
    if (text2 === void 0)
      throw new UnsetVariable(`\${${name}} has no value, since the step that sets it did not run`);
    return untyped(text2);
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
var Attempt = class {
  run;
  environment;
  name;
  files;
  gathering;
  variables;
  actors = /* @__PURE__ */ new Map([["", new Actor()]]);
  last = {};
  film = new Film();
  visits = new Visits();
  cuts = /* @__PURE__ */ new Set();
  /** The HTTP steps, for budgets. */
  calls = [];
  readMail = /* @__PURE__ */ new Set();
  /** Mail from before this point is another attempt's. */
  firstMail;
  /** Browsers whose page no longer answers. */
  hung = /* @__PURE__ */ new Set();
  /** The last picture of a step, for the next step to share if nothing has changed. */
  picture;
  /** When the last action ended, as `performance.now()`. */
  actedAt = 0;
  actor = this.actors.get("") ?? new Actor();
  #startedAt = performance.now();
  constructor(run, environment, name, files, gathering) {
    this.run = run;
    this.environment = environment;
    this.name = name;
    this.files = files;
    this.gathering = gathering;
    this.variables = new Variables(environment.placeholders);
    this.firstMail = environment.mailCount;
  }
  get elapsedMs() {
    return Math.round(performance.now() - this.#startedAt);
  }
  get sessions() {
    return [...this.actors.values()].flatMap(({ session }) => session ?? []);
  }
  get page() {
    const page = this.actor.session?.page;
    if (!page) throw new ActionError("No page is open in this browser. Put an Open first");
    return page;
  }
  actAs(name) {
    this.actor = this.actors.get(name) ?? new Actor();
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
    return (await run.drivers.browser()).openSession({
      device: this.actor.device,
      isApp: (url) => environment.isApp(url),
      isAllowed: (url) => environment.isAllowed(url),
      secrets: () => run.redactor.shown,
      onFrame
    });
  }
};

// src/app/ports.ts
import net from "node:net";
var loopbacks = ["127.0.0.1", "::1"];
var promised = /* @__PURE__ */ new Set();
function isListening(host, port) {
  return new Promise((resolve) => {
    const socket = net.connect({ host, port, timeout: 1e3 });
    const end = (listening) => () => {
      socket.destroy();
      resolve(listening);
    };
    socket.once("connect", end(true)).once("error", end(false)).once("timeout", end(false));
  });
}
async function isTaken(port) {
  return (await Promise.all(loopbacks.map((host) => isListening(host, port)))).includes(true);
}
async function freePort() {
  for (; ; ) {
    const server = net.createServer();
    await new Promise((resolve, reject) => server.once("error", reject).listen(0, "127.0.0.1", resolve));
    const { port } = server.address();
    await new Promise((resolve) => server.close(resolve));
    if (promised.has(port) || await isListening("::1", port)) continue;
    if (promised.size > 1e3) promised.clear();
    promised.add(port);
    return port;
  }
}

// src/app/process-tree.ts
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";

// src/app/process-table.ts
import { execFileSync } from "node:child_process";
import fs2 from "node:fs";
function descendants(group, marker, known = []) {
  const table3 = processTable();
  const found = new Set(
    table3.filter(({ pid, group: own }) => own === group || known.includes(pid) || isMarked(pid, marker)).map(({ pid }) => pid)
  );
  const children = Map.groupBy(table3, ({ parent }) => parent);
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child.pid);
  return [...found];
}
function isMarked(pid, marker) {
  try {
    return fs2.readFileSync(`/proc/${pid}/environ`).includes(marker);
  } catch {
    return false;
  }
}
function processTable() {
  const rows = process.platform === "linux" ? fromProc() : fromPs();
  return rows.filter(([, state]) => !state?.startsWith("Z")).map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}
function fromProc() {
  return fs2.readdirSync("/proc").flatMap((pid) => {
    try {
      const stat = /^\d+$/.test(pid) ? fs2.readFileSync(`/proc/${pid}/stat`, "latin1") : "";
      return stat ? [[pid, ...stat.slice(stat.lastIndexOf(")") + 2).split(" ", 3)]] : [];
    } catch {
      return [];
    }
  });
}
function fromPs() {
  const listing = execFileSync("ps", ["-axo", "pid=,stat=,ppid=,pgid="], { encoding: "utf8" });
  return listing.trim().split("\n").map((line) => line.trim().split(/\s+/));
}

// src/app/process-tree.ts
var graceMs = 3e3;
function describeExit({ code: code2, signal }) {
  return signal ? `was ended by ${signal}` : `exited with code ${code2}`;
}
var ProcessTree = class {
  /** How the command itself ended, once it has. */
  exit;
  exited;
  #child;
  #guard;
  #drained;
  #marker = `PROOFGATE_TREE_${randomUUID().replaceAll("-", "")}`;
  #stopping;
  constructor(script, { cwd, env, onOutput }) {
    const child = spawn(script, { shell: true, cwd, env: { ...env, [this.#marker]: "1" }, detached: true });
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", onOutput);
    child.stdin.on("error", () => {
    });
    this.#drained = new Promise((resolve) => child.once("close", resolve));
    this.exited = new Promise((resolve) => {
      child.once("exit", (code2, signal) => resolve({ code: code2, signal }));
      child.once("error", (error) => {
        onOutput(`${error.message}
`);
        resolve({ code: 127, signal: null });
      });
    }).then((exit) => {
      this.exit = exit;
      return exit;
    });
    const guard = 'read _; kill -TERM "-$1"; sleep 2; kill -KILL "-$1"';
    this.#guard = spawn("/bin/sh", ["-c", child.pid ? guard : ":", "proofgate-guard", String(child.pid)], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      env: { PATH: process.env.PATH }
    }).on("error", () => {
    });
  }
  /** For a command that runs to its end, and would otherwise wait on a prompt. */
  closeInput() {
    this.#child.stdin?.end();
  }
  /** Waits for the last output, but not for long: a process left behind may hold the pipes open. */
  async drain() {
    await inTime(this.#drained, 200, () => void 0);
  }
  get alive() {
    return this.exit === void 0 || this.#members().length > 0;
  }
  stop() {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }
  #members(known) {
    return this.#child.pid ? descendants(this.#child.pid, this.#marker, known) : [];
  }
  async #stop() {
    let living = this.#members();
    for (const signal of ["SIGTERM", "SIGKILL"]) {
      const deadline = performance.now() + graceMs;
      const signalled = /* @__PURE__ */ new Set();
      while (living.length > 0 && performance.now() < deadline) {
        if (signal === "SIGKILL" || signalled.size === 0) for (const pid of living) signalled.add(send(pid, signal));
        await sleep(15);
        living = this.#members(living);
      }
    }
    await this.drain();
    this.#guard.kill("SIGKILL");
    for (const stream of [...this.#child.stdio, this.#guard.stdin]) stream?.destroy();
  }
};
function send(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch {
  }
  return pid;
}

// src/run/blockers.ts
function blockerFrom(error) {
  return { kind: "environment", reason: error.message, log: error.log };
}
async function outsideCause({ environment, run, cuts }, failed, logPosition) {
  if (failed) await sleep(150);
  const lines = () => environment.log.lines(logPosition);
  for (const { name, log } of failed ? run.config.external : []) {
    const shown = lines().filter((line) => line.includes(log));
    if (shown.length)
      return {
        kind: "external",
        reason: `The external service "${name}" failed: the app logged "${log}".`,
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
function isUp({ hostname, port, protocol }) {
  const number = Number(port || (protocol === "https:" ? 443 : 80));
  return isLoopback(hostname) ? isTaken(number) : isListening(hostname.replace(/^\[|\]$/g, ""), number);
}

// src/steps/locator.ts
function describeLocator(target, use, lookup) {
  const inside = target.inside && describeLocator(target.inside, "read", lookup);
  const byMarkup = target.by === "css" || target.by === "testid";
  return {
    description: printTarget(filled(target, lookup)),
    queries: queriesFor(target, use, lookup),
    includeHidden: byMarkup && (use === "read" || use === "upload"),
    containing: target.containing && partial(fillText(target.containing.template, lookup)),
    ordinal: target.ordinal,
    // "first css `.row`" around a visible element means the first visible row.
    inside: inside && { ...inside, includeHidden: inside.includeHidden && (byMarkup || !inside.ordinal) },
    frame: target.frame && fillText(target.frame.template, lookup)
  };
}
function filled(value, lookup) {
  return JSON.parse(JSON.stringify(value), (key, part) => key === "template" ? fillText(part, lookup) : part);
}
function queriesFor(target, use, lookup) {
  if (target.by === "css") return [{ by: "css", value: fillSelector(target.value.template, lookup) }];
  if (target.by === "testid") return [{ by: "testid", value: fillText(target.value.template, lookup) }];
  const names = target.value ? namePatterns(fillText(target.value.template, lookup)) : [];
  if (target.by === "role") {
    const { role } = target;
    return names.length ? names.map((name) => ({ by: "role", role, name })) : [{ by: "role", role }];
  }
  const bare = { see: ["control", "text"], read: ["control", "text"], enter: ["field"], upload: ["field"] };
  const kinds = target.by === "name" ? bare[use] : [target.by];
  return kinds.flatMap((by) => names.map((name) => ({ by, name })));
}
function namePatterns(name) {
  const exact = { source: `^\\s*${literal(name)}\\s*$`, flags: "u" };
  if (name.trim() === "") return [exact];
  return [exact, { source: `^[\\s*]*${literal(name)}[\\s*:]*$`, flags: "iu" }, partial(name)];
}
var wordChar = "[\\p{L}\\p{N}\\p{M}_]";
var unspaced = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
var spacedChar = `(?!${unspaced})${wordChar}`;
var isSpaced = new RegExp(`^${spacedChar}`, "u");
function partial(name) {
  const chars = [...name.trim()];
  const [first = "", last = ""] = [chars[0], chars.at(-1)];
  const before = (isSpaced.test(first) ? `(?<!${spacedChar})` : "") + (/\d/.test(first) ? "(?<!\\d[.,])" : "");
  const after = (isSpaced.test(last) ? `(?!${spacedChar})` : "") + (/\d/.test(last) ? "(?![.,]\\d)" : "");
  return { source: chars.length ? before + literal(name) + after : "^\\s*$", flags: "iu", partial: true };
}
function literal(name) {
  const spell = (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  return name.trim().replace(/\s+|[^A-Za-z0-9]/gu, (char) => {
    if (/\s/.test(char)) return "\\s+";
    const alike = ['"\u201C\u201D', "'\u2018\u2019"].find((quotes) => quotes.includes(char));
    return alike ? `[${[...alike].map(spell).join("")}]` : spell(char);
  });
}

// src/probes/http.ts
import { randomUUID as randomUUID2 } from "node:crypto";
import fs3 from "node:fs";
import http from "node:http";
import https from "node:https";
import path2 from "node:path";
import zlib from "node:zlib";
var fileTypes = {
  ...{
    png: "image/png",
    jpg: "image/jpeg",
    jpeg: "image/jpeg",
    gif: "image/gif",
    svg: "image/svg+xml",
    webp: "image/webp"
  },
  ...{
    txt: "text/plain",
    csv: "text/csv",
    html: "text/html",
    json: "application/json",
    pdf: "application/pdf",
    xml: "application/xml"
  }
};
function fileType(file) {
  return fileTypes[path2.extname(file).slice(1).toLowerCase()] ?? "application/octet-stream";
}
function toWire({ method, url, headers, login, body }) {
  const wire = { method, url: new URL(url), headers: { accept: ["*/*"], "user-agent": ["proofgate"] } };
  if (login !== void 0) wire.headers.authorization = [`Basic ${Buffer.from(login).toString("base64")}`];
  for (const [name, lines] of Map.groupBy(headers, ([key]) => key.toLowerCase())) {
    wire.headers[name] = lines.map(([, value]) => Buffer.from(value).toString("latin1"));
  }
  if (body?.kind === "text") wire.payload = Buffer.from(body.text);
  if (body?.kind === "multipart") {
    const boundary = `proofgate-${randomUUID2()}`;
    const quote = (name) => `"${name.replace(/["\r\n]/g, encodeURIComponent)}"`;
    const part = (name, more = "") => Buffer.from(`--${boundary}\r
Content-Disposition: form-data; name=${quote(name)}${more}\r
\r
`);
    const end = Buffer.from("\r\n");
    wire.headers["content-type"] = [`multipart/form-data; boundary=${boundary}`];
    wire.payload = Buffer.concat([
      ...body.fields.flatMap(([name, value]) => [part(name), Buffer.from(value), end]),
      ...body.uploads.flatMap(({ field, source: file }) => [
        part(field, `; filename=${quote(path2.basename(file))}\r
Content-Type: ${fileType(file)}`),
        fs3.readFileSync(file),
        end
      ]),
      Buffer.from(`--${boundary}--\r
`)
    ]);
  }
  if (wire.payload) wire.headers["content-length"] = [String(wire.payload.length)];
  return wire;
}
function decompressed(response) {
  const makers = {
    gzip: zlib.createUnzip,
    deflate: zlib.createUnzip,
    br: zlib.createBrotliDecompress,
    zstd: zlib.createZstdDecompress
  };
  const make = Object.entries(makers).find(([name]) => name === response.headers["content-encoding"])?.[1];
  return make && response.headers["content-length"] !== "0" ? response.pipe(make()) : response;
}
function send2({ method, url, headers, payload }, options) {
  const { timeoutMs, signal, agent = false } = options;
  const started = performance.now();
  return new Promise((resolve, reject) => {
    const flat = Object.fromEntries(
      Object.entries(headers).map(([name, values]) => [name, values.length > 1 ? values : values[0]])
    );
    const request = (url.protocol === "https:" ? https : http).request(url, {
      method,
      headers: flat,
      agent,
      signal,
      lookup: lookupBothLoopbacks
    });
    let finish = (problem, code2) => resolve({ failure: problem ?? "", refused: /ECONNREFUSED|ENOTFOUND|EAI_AGAIN/.test(code2 ?? "") });
    const end = (problem, code2) => {
      clearTimeout(timer);
      if (signal.aborted) reject(signal.reason);
      else finish(problem, code2);
      if (problem || options.body === "skip") request.destroy();
      finish = () => {
      };
    };
    const timer = setTimeout(() => end(`it did not finish within ${formatDuration(timeoutMs)}`), timeoutMs);
    request.on("error", (error) => end(messageOf(error), codeOf(error)));
    request.once("response", (message) => {
      const chunks = [];
      let bytes = 0;
      finish = (incomplete) => {
        const timeMs = Math.round((performance.now() - started) * 10) / 10;
        const received = message.rawHeaders.flatMap(
          (name, index) => index % 2 ? [] : [[name, message.rawHeaders[index + 1] ?? ""]]
        );
        const content = Buffer.concat(chunks);
        const { text: text2, binary } = decodeBody(content, headerValue(received, "content-type"));
        resolve({
          content,
          response: {
            status: message.statusCode ?? 0,
            headers: received,
            body: text2,
            binary,
            bytes,
            incomplete,
            timeMs
          }
        });
      };
      const brokeOff = (error) => end(`the body broke off: ${error.message}`);
      message.on("error", brokeOff);
      if (options.body === "skip") return end();
      const stream = method === "HEAD" ? message : decompressed(message);
      stream.on("error", brokeOff).on("end", () => end());
      stream.on("data", (chunk) => {
        bytes += chunk.length;
        if (options.body !== "drop") chunks.push(chunk);
        if (bytes <= maxBodyBytes) return;
        end(overLimit);
        stream.destroy();
      });
    });
    request.end(payload);
  });
}

// src/run/requests.ts
var maxRedirects = 10;
function resolveAddress(context, path6) {
  const { environment } = context.attempt;
  const written = fillPath(path6.template, context.lookup);
  const isAbsolute = /^([a-z][a-z\d+.-]*:|[/\\]{2})/i.test(written.trim());
  const url = isAbsolute ? URL.parse(written, environment.url || void 0) : URL.parse(`${environment.url}/${written.replace(/^\//, "")}`);
  if (!url) throw new ActionError(`"${written}" is not an address`);
  context.attempt.run.redactor.learnUrl(url.href);
  if (environment.isAllowed(url.href)) return url.href;
  const problem = otherOrigin(url.href);
  throw path6.template.startsWith("${") ? new ActionError(problem) : new BlockedError(`${problem}.`, { place: context.place });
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
function buildRequest(context, { method, path: path6, clauses }) {
  const url = resolveAddress(context, path6);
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
  const headers = mergeHeaders(mergeHeaders(cookies ? [["Cookie", cookies]] : [], standing), request.headers);
  const login = request.login ?? (toApp && !ownCredentials ? actor.login : void 0);
  run.redactor.learnHeaders(headers);
  if (login !== void 0) run.redactor.learnLogin(login);
  return { ...request, headers, login };
}
async function exchange(context, bare, body) {
  const { actor, environment, run } = context.attempt;
  const request = await asActor(context, bare);
  const answer = await send2(toWire(request), { timeoutMs: context.timeoutMs, signal: run.signal, body });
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

// src/run/links.ts
var maxLinks = 500;
var atOnce = 4;
var signsOut = /(log|sign)[\s_-]*(out|off)/i;
async function trace(context, { url, text: text2 }) {
  const { environment } = context.attempt;
  const address = URL.parse(url);
  const result = { url, hops: [] };
  if (!address) return { ...result, error: "it is not a whole address, so it leads nowhere" };
  if (!address.protocol.startsWith("http")) return { ...result, unfetched: "it is not a web address" };
  if (text2 !== void 0 && signsOut.test(`${address.pathname}${address.search} ${text2}`))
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
async function checkLinks(context, links2, needsOne) {
  const byAddress = Map.groupBy(links2, ({ url }) => url.replace(/#.*/, ""));
  const distinct2 = [...byAddress].map(([url, same]) => ({
    url,
    text: same[0]?.text === void 0 ? void 0 : same.map(({ text: text2 }) => text2).join(" ")
  }));
  if (distinct2.filter(({ url }) => context.attempt.environment.isAllowed(url)).length > maxLinks) {
    throw new BlockedError(`There are over ${maxLinks} links, which is more than one step checks.`, {
      place: context.place
    });
  }
  const traces = [];
  const queue = distinct2.entries();
  const worker = async () => {
    for (const [index, link2] of queue) traces[index] = await trace(context, link2);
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

// src/run/pictures.ts
var limitMs = 5e3;
function tooLate() {
  throw new Error("the page did not answer in time");
}
async function noteVisit(attempt, session = attempt.actor.session) {
  const { evidence, audits } = attempt.gathering;
  if (!session || attempt.hung.has(session) || evidence.viewports.length + audits.length === 0) return;
  await inTime(attempt.visits.note(session), limitMs, tooLate).catch((error) => {
    attempt.cuts.add(`${pathOf(session.page?.url ?? "")} could not be copied for its pictures: ${messageOf(error)}.`);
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
    const path6 = attempt.files.ui(
      `${attempt.files.unique(redactor.text(name ?? `line-${step.line}-${page.isEmail ? "email" : pageName(url)}`))}.png`
    );
    proof.write(path6, await page.screenshot());
    const observation = { kind: "picture", path: path6, caption: name ?? (page.isEmail ? "The email" : pathOf(url)) };
    attempt.picture = { state, observation };
    return observation;
  };
  try {
    context.show(await inTime(take(), limitMs, tooLate));
  } catch (error) {
    if (name !== void 0)
      throw new BlockedError(`The screenshot could not be taken: ${messageOf(error)}.`, { place: context.place });
    attempt.cuts.add(`There is no picture for line ${step.line}: ${messageOf(error)}.`);
  }
}

// src/probes/load.ts
import { setMaxListeners } from "node:events";
import http2 from "node:http";
import https2 from "node:https";
async function generateLoad(request, options) {
  const { users, durationMs, timeoutMs } = options;
  const signal = AbortSignal.any([options.signal]);
  setMaxListeners(0, signal);
  const wire = toWire(request);
  const agent = new (wire.url.protocol === "https:" ? https2 : http2).Agent({ keepAlive: true });
  const times = [];
  const outcomes = {};
  let requests = 0;
  const started = performance.now();
  const user = async () => {
    do {
      const answer = await send2(wire, { timeoutMs, signal, agent, body: "drop" });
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

// src/steps/sql.ts
var lexeme = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']|'')*'?|"(?:[^"]|"")*"?|\$\$[\s\S]*?(?:\$\$|$)|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
var reads = ["select", "with", "values", "table", "show", "explain", "pragma"];
function lexemes(sql) {
  return sql.match(lexeme) ?? [];
}
var isCode = (piece) => !/^(\s|--|\/\*)/.test(piece);
function queryRefusal(sql) {
  const code2 = lexemes(sql).filter(isCode);
  const verb = code2.find((piece) => piece !== "(")?.toLowerCase() ?? "";
  if (!reads.includes(verb))
    return `Query is read-only, and cannot run "${verb}". Change data through the app or a command`;
  const end = code2.indexOf(";");
  return end >= 0 && code2.slice(end).some((piece) => piece !== ";") ? "Query runs one statement at a time" : void 0;
}
function bindQuery(template, lookup, dialect) {
  const refusal = queryRefusal(template);
  if (refusal) throw new ActionError(refusal);
  const parameters = [];
  const bind = (value) => `${dialect === "sqlite" ? "?" : "$"}${parameters.push(value)}`;
  const pieces = lexemes(template).map((piece) => {
    const [reference] = references(piece);
    if (!isCode(piece)) return piece;
    if (!reference) return templateParts(piece).join("");
    if (piece === reference.source) return bind(lookup(reference.name).json);
    const quote = piece.startsWith("$$") ? "$$" : piece.charAt(0);
    const inner = piece.slice(quote.length, -quote.length);
    return bind(fillText(quote === "$$" ? inner : inner.replaceAll(quote + quote, quote), lookup));
  });
  return { sql: pieces.join("").trim(), parameters };
}

// src/run/service-actions.ts
async function load(context, step) {
  const { attempt, timeoutMs } = context;
  const request = await asActor(context, buildRequest(context, step));
  const observation = await generateLoad(request, {
    users: step.users,
    durationMs: step.duration,
    timeoutMs,
    signal: attempt.run.signal
  });
  attempt.last.load = observation;
  context.show(observation);
  context.actual = `${count(observation.requests, "request")}, ${count(observation.errors, "error")}`;
}
async function downloadPath(context, path6) {
  const { url, content, response } = await sendForStep(
    context,
    { method: "GET", url: resolveAddress(context, path6), headers: [] },
    true
  );
  const disposition = headerValue(response.headers, "content-disposition") ?? "";
  const encoded = /filename\*=[\w-]*'[^']*'([^;]+)/i.exec(disposition)?.[1];
  const plain = /filename=(?:"([^"]*)"|([^;]+))/i.exec(disposition);
  const decode = (text2) => new URLSearchParams(`n=${text2.replace(/[+&]/g, encodeURIComponent)}`).get("n") ?? text2;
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
function unreadMail(attempt) {
  const { deliveries } = attempt.environment.inbox(attempt.last.command !== void 0);
  return deliveries.slice(attempt.firstMail).filter((delivery) => !attempt.readMail.has(delivery));
}
async function waitForEmail(context, address, subject2 = "") {
  const { attempt, timeoutMs } = context;
  context.expected = `an email to ${address}${subject2 && ` with "${subject2}" in its subject`}`;
  const started = performance.now();
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    for (const delivery of unreadMail(attempt).filter(({ recipients }) => recipients.includes(address.toLowerCase()))) {
      const mail2 = await delivery.open();
      if (!oneLine(mail2.observation.subject).includes(oneLine(subject2))) continue;
      attempt.readMail.add(delivery);
      attempt.last.mail = mail2;
      context.show(mail2.observation);
      context.actual = `"${mail2.observation.subject}" from ${mail2.observation.from}`;
      return;
    }
    await sleep(Math.min(25, pollInterval(elapsed)), attempt.run.signal);
  }
  const others = await Promise.all(
    unreadMail(attempt).slice(0, 20).map((delivery) => delivery.open())
  );
  const listed = listOf(others.map(({ observation }) => `"${observation.subject}" to ${observation.to.join(", ")}`));
  throw new ActionError(
    `None came within ${formatDuration(timeoutMs)}. ${listed ? `Unread: ${listed}` : "The inbox has no unread mail"}`
  );
}
async function command(context, shell) {
  const { attempt, timeoutMs } = context;
  const { observation, timedOut, tree } = await attempt.environment.app.run(shell, timeoutMs);
  attempt.last.command = observation;
  context.show(observation);
  context.expected = "exit code 0, or a step that reads the exit code";
  if (timedOut || !tree.exit) throw new ActionError(`It did not finish within ${formatDuration(timeoutMs)}`);
  context.actual = `It ${describeExit(tree.exit)}`;
  if (observation.exitCode !== 0)
    context.unread = { subject: "exit-code", problem: `${context.actual}, and no step reads the exit code` };
}

// src/run/browser-actions.ts
var awaited = /* @__PURE__ */ new WeakSet();
async function browserAction(context, action) {
  const { attempt } = context;
  const url = action.kind === "open" ? resolveAddress(context, action.path) : "";
  if (!(await attempt.run.drivers.browser()).capabilities.has(action.kind)) {
    throw new BlockedError("This step cannot be done on this kind of app.", { place: context.place });
  }
  const session = await attempt.session();
  if (action.kind === "accept-dialog") return session.acceptNextDialog();
  if (action.kind === "screenshot") return takePicture(context, context.text(action.name));
  if (action.kind === "wait-response")
    return awaitResponse(context, session, action.method, fillPath(action.path.template, context.lookup));
  await session.maskSecrets();
  if (action.kind !== "fill") await noteVisit(attempt);
  const before = lastPageLoad(attempt.last.browsing);
  const browsing = { session, since: session.traffic.network.length };
  Object.assign(attempt.last, { browsing }, before && { response: before });
  context.expected = "it can be done";
  const used = await perform(context, session, action, url);
  if (typeof used === "string") context.actual = used;
  const arrived = lastPageLoad(browsing)?.entry;
  checkStillOnApp(session);
  if (arrived?.status !== void 0 && ["open", "reload", "go-back"].includes(action.kind)) {
    noteStatus(context, `GET ${pathOf(arrived.url)}`, arrived.status);
    if (context.unread) context.unread.pageMayExplain = arrived.status < 500;
  }
  context.actual = [context.actual || "done", ...session.takeDialogs()].join(". ");
}
async function perform(context, session, action, url) {
  const { timeoutMs, lookup, attempt } = context;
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
      return session.act(
        describeLocator(action.target, "upload", lookup),
        { kind: "upload", value: context.fixture(action.value) },
        timeoutMs
      );
    case "fill":
    case "select":
      return session.act(
        describeLocator(action.target, "enter", lookup),
        { kind: action.kind, value: context.text(action.value) },
        timeoutMs
      );
    case "check":
    case "uncheck":
      return session.act(describeLocator(action.target, "enter", lookup), { kind: action.kind }, timeoutMs);
    case "click":
    case "double-click":
    case "hover":
    case "long-press":
      return session.act(describeLocator(action.target, "see", lookup), { kind: action.kind }, timeoutMs);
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
async function awaitResponse(context, session, method, path6) {
  const { attempt, timeoutMs } = context;
  const since = attempt.last.browsing?.session === session ? attempt.last.browsing.since : 0;
  const made = () => session.traffic.network.slice(since).filter((entry) => !awaited.has(entry));
  context.expected = `a response to ${method} ${path6}`;
  const started = performance.now();
  for (let elapsed = 0; elapsed <= timeoutMs; elapsed = performance.now() - started) {
    const entry = made().find(
      (candidate) => candidate.status !== void 0 && candidate.method === method && fits(path6, candidate)
    );
    if (entry?.status !== void 0) {
      awaited.add(entry);
      attempt.last.response = { session, entry };
      attempt.last.browsing = { session, since, pinned: true };
      context.show(await session.traffic.exchange(entry, Math.min(timeoutMs, 1e3)));
      return noteStatus(context, `${method} ${pathOf(entry.url)}`, entry.status);
    }
    await sleep(pollInterval(elapsed), attempt.run.signal);
  }
  const others = made().filter(({ type }) => /fetch|xhr|document/.test(type)).map((entry) => `${entry.method} ${pathOf(entry.url)}`);
  throw new ActionError(
    `None came within ${formatDuration(timeoutMs)}. The page asked for ${listOf(others) || "nothing"}`
  );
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
      const { text: text2, binary, incomplete } = needed(last.download, "download");
      return binary ? { values: [], unreadable: "the file is binary" } : { values: [text2], incomplete };
    }
    case "p50":
    case "p95":
    case "p99":
    case "throughput":
    case "error-rate": {
      const { percentiles, requests, errors, durationMs } = needed(last.load, "load");
      const note2 = `${errors} of ${requests} requests failed`;
      if (subject2.kind === "error-rate") return { values: [errors / requests], note: note2 };
      if (subject2.kind === "throughput")
        return { values: [Math.round((requests - errors) / durationMs * 1e4) / 10], note: note2 };
      return { ...one(percentiles?.[subject2.kind]), note: note2 };
    }
    case "totp":
      return fromClock(context, context.text(subject2.secret));
  }
}
async function lastResponse(context, withBody) {
  const { last } = context.attempt;
  const source2 = needed(lastPageLoad(last.browsing) ?? last.response, "response");
  const observation = "kind" in source2 ? source2 : await source2.session.traffic.exchange(source2.entry, withBody ? context.timeoutMs : void 0);
  if (!("kind" in source2)) {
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
  let document;
  try {
    const exact = (_, value, { source: source2 = "" } = {}) => typeof value === "number" && /^-?\d{16,}$/.test(source2) && !Number.isSafeInteger(value) ? source2 : value;
    document = JSON.parse(body, /\d{16}/.test(body) ? exact : void 0);
  } catch {
    return { values: [], unreadable: `the body is not JSON: "${body}"`, incomplete };
  }
  const path6 = fillJson(subject2.path.template, context.lookup);
  const values = select(path6, document).values();
  if (subject2.kind === "json") return { values, note: values.length ? void 0 : "nothing is at that path" };
  const [only] = values;
  return one(values.length === 1 && Array.isArray(only) && !/[*?:,]|\.\./.test(path6) ? only.length : values.length);
}
async function lastRows(context) {
  const query3 = needed(context.attempt.last.query, "query");
  if (!query3.fresh) {
    const observation = await observeQuery(context, query3.statement);
    if (JSON.stringify(observation) !== JSON.stringify(query3.observation)) context.show(observation);
    query3.observation = observation;
  }
  query3.fresh = false;
  return query3.observation;
}
async function fromColumn(context, name) {
  const { columns, rows } = await lastRows(context);
  const index = columns.includes(name) ? columns.indexOf(name) : columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
  if (index < 0) return { values: [], note: `there is no such column, only ${listOf(columns, 10)}` };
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
  return only.value === void 0 ? { values: [], note: `${only.description} has no such ${property.kind}` } : { values: [only.value], note: only.description };
}
async function fromLighthouse(context, category) {
  const { attempt } = context;
  const { url } = attempt.page;
  const session = await attempt.session();
  const scores = await session.lighthouse(category, attempt.run.config.lighthouse.runs);
  const lines = scores.map((score, index) => `run ${index + 1}: ${score}`);
  context.show({ kind: "measurements", title: `Lighthouse ${category} of ${url} on a ${session.device}`, lines });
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
  const list = (title, lines) => lines.length > 0 && context.show({ kind: "measurements", title, lines });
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
      const entries = sessions.flatMap(({ traffic }) => traffic.console);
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
async function cookiesSetFor({ answers, session }) {
  await session?.traffic.flush();
  const browsed = (session?.traffic.network ?? []).filter(({ toApp }) => toApp).map(({ url, responseHeaders: headers }) => ({ url, headers }));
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
  const { links: links2 } = needed(context.attempt.last.mail, "email").observation;
  return checkLinks(
    context,
    links2.map((url) => ({ url })),
    true
  );
}
async function checkNoEmail(context, address, waited) {
  const deliveries = unreadMail(context.attempt).filter(({ recipients }) => recipients.includes(address.toLowerCase()));
  const mails = await Promise.all(deliveries.slice(0, 5).map((delivery) => delivery.open()));
  if (mails[0]) context.show(mails[0].observation);
  return claim(
    `no email to ${address}`,
    mails.map(({ observation }) => `"${observation.subject}" came`),
    `none came in ${waited}`
  );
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
      record.images = (await page.images(1500)).filter(({ pending }) => !pending);
    }
    if (evidence.viewports.includes(device)) {
      const stem = attempt.files.ui(`${name}-${device}`);
      record.views.push(await picture(attempt, page, device, extent, stem, pathOf(copy.url)));
    }
    if (evidence.viewports.length > 0) await cropDefects(attempt, page, record, device, extent, name);
  }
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
async function picture(attempt, page, device, extent, stem, what) {
  const { width } = extent;
  const height = Math.min(extent.height, maxPageHeight);
  const scale = devices[device].width / width;
  const take = async (path6, y, partHeight) => {
    attempt.run.proof.write(path6, await page.screenshot({ x: 0, y, width, height: partHeight, scale }));
    return path6;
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
  for (const defect of pageDefects(record).filter((found) => found.device === device).slice(0, maxCrops)) {
    const id = findingId(defect);
    const boxes = defect.elements.map(({ box }) => box).filter(({ width, height }) => width > 0 && height > 0);
    const part = boxes.length ? around(boxes, extent) : { x: 0, y: 0, width: extent.width, height: extent.screenHeight };
    const path6 = attempt.files.ui(`${name}-${id}.png`);
    attempt.run.proof.write(path6, await page.screenshot({ ...part, scale: Math.min(1, 1280 / part.width) }));
    record.crops[id] = path6;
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

// src/steps/origin.ts
var loadLimits = {
  repository: { users: 1e3, duration: 6e5 },
  other: { users: 5, duration: 5e3 }
};
var authors = {
  repository: "a file in the repository",
  model: "a model",
  issue: "an issue",
  "pull-request": "a pull request's body"
};
function originRefusal(step, isSecret) {
  const { instruction, origin } = step;
  const from = `A step from ${authors[origin]} may not`;
  const limit = loadLimits[origin === "repository" ? origin : "other"];
  if (instruction.kind === "load" && (instruction.users > limit.users || instruction.duration > limit.duration)) {
    return `${from} load with more than ${limit.users} users or for more than ${limit.duration / 1e3}s`;
  }
  if (origin === "repository") return void 0;
  if (formOf(instruction)?.repositoryOnly) return `${from} run a shell command. Name it under "commands" in the config`;
  const secret = textsIn(instruction).flatMap(({ template }) => references(template)).find(({ name }) => isSecret(name));
  return secret && `${from} read ${secret.source}. Follow a journey that does`;
}

// src/run/expectations.ts
async function awaitQuiet({ attempt, timeoutMs }, deadline) {
  const period = attempt.run.config["quiet-period"];
  const limit = Math.max(deadline, performance.now() + period);
  for (; ; ) {
    const inBrowsers = await Promise.all(attempt.sessions.map((session) => session.idleMs(timeoutMs)));
    const now = performance.now();
    const idle = Math.min(now - Math.max(attempt.actedAt, attempt.environment.lastMailAt), ...inBrowsers);
    if (idle >= period || now >= limit) return idle >= period;
    await sleep(Math.min(period - idle, 100), attempt.run.signal);
  }
}
async function settle(context, watch) {
  const { attempt, timeoutMs, step } = context;
  const started = performance.now();
  const deadline = started + timeoutMs;
  const look = async () => {
    const claim2 = await watch.observe();
    if (attempt.actor.session && context.type === "ui") checkStillOnApp(attempt.actor.session);
    context.claim = claim2;
    return { claim: claim2, ...judgeClaim(claim2) };
  };
  const pause = () => sleep(pollInterval(performance.now() - started), attempt.run.signal);
  const throughoutMs = watch.throughoutMs ?? step.throughout ?? 0;
  let quiet = watch.costly && !throughoutMs ? await awaitQuiet(context, deadline) : void 0;
  let heldSince;
  for (; ; ) {
    const seen = await look();
    if (!watch.live) return seen;
    const now = performance.now();
    if (seen.outcome !== "held") {
      const broke = heldSince !== void 0 && throughoutMs > 0;
      if (broke || now > deadline || watch.final?.(seen.claim)) return seen;
      quiet = void 0;
      await pause();
      continue;
    }
    heldSince ??= now;
    if (now - heldSince < throughoutMs) await pause();
    else if (quiet === void 0 && canHoldTooEarly(seen.claim)) quiet = await awaitQuiet(context, deadline);
    else return quiet === false ? { ...seen, actual: `${seen.actual} (the page never went quiet)` } : seen;
  }
}
function watchSubject(context, subject2, comparison) {
  const { source: source2, type } = subjectForm(subject2);
  const { operator, value } = comparison;
  const operandOf = (text2) => {
    if (operator !== "matches") return fillOperand(text2, context.lookup);
    const pattern = fillPattern(text2.template, context.lookup);
    return { text: pattern, json: [pattern] };
  };
  const asked = {
    kind: "comparison",
    subject: subject.print(filled(subject2, context.lookup)),
    operator,
    operand: value && operandOf(value)
  };
  const { browsing } = context.attempt.last;
  const awaitsPage = source2 === "response" && browsing !== void 0 && !browsing.pinned;
  const inBrowser = source2 === "page" || source2 === "cookies" && context.attempt.actor.session !== void 0;
  return {
    observe: async () => ({ ...asked, reading: await read(context, subject2) }),
    live: subject2.kind !== "lighthouse" && (inBrowser || awaitsPage || source2 === "query"),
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

// src/run/step-context.ts
import fs4 from "node:fs";
import path3 from "node:path";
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
  /** A result that fails the step unless a later one reads this subject. */
  unread;
  constructor(attempt, step) {
    const { config } = attempt.run;
    const isCommand = step.instruction.kind === "run" || step.instruction.kind === "shell";
    this.attempt = attempt;
    this.step = step;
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
    const folder = path3.resolve(root, fixtures);
    const wanted = this.text(name);
    const trusted2 = this.step.origin === "repository";
    const found = [root, path3.dirname(path3.resolve(this.step.file)), folder].map((base) => path3.resolve(base, wanted)).filter((file) => fs4.statSync(file, { throwIfNoEntry: false })?.isFile()).find((file) => trusted2 || fs4.existsSync(folder) && isInside(fs4.realpathSync(folder), fs4.realpathSync(file)));
    if (found) return found;
    const where = trusted2 ? `beside the config, beside the spec or in ${displayPath(folder)}` : `in ${displayPath(folder)}, the only folder open to this step`;
    throw new BlockedError(`There is no file "${wanted}" ${where}.`, { place: this.place });
  }
  get place() {
    return { file: this.step.file, line: this.step.line };
  }
};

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
  const source2 = sourceOf(instruction);
  return (group && groupTypes[group]) ?? (source2 && sourceTypes[source2]);
}
function blankRecord(step, phase, spec) {
  const { text: text2, block: block3, file, line, instruction } = step;
  const shown = block3 === void 0 || text2.startsWith("curl ") || !text2 ? text2 : `${text2} ${block3.replace(/\s+/g, " ").trim()}`;
  const record = {
    ...{ text: shown, ...file !== spec && { file }, line, phase },
    ...{ expectation: isExpectation(instruction), proves: instruction ? step.proves : [], status: "skipped" },
    ...{ expected: "", actual: "", evidence: [], exhibits: [], startMs: 0, durationMs: 0 }
  };
  if (instruction?.kind === "manual") return { ...record, status: "manual", actual: "A person must check this." };
  if (instruction) return record;
  return {
    ...record,
    status: "prose",
    actual: `This is prose, not a step. ${step.hint?.message ?? "Write it in the step language."}`
  };
}
async function runStep(attempt, step, phase) {
  const { run, name } = attempt;
  const context = new StepContext(attempt, step);
  const record = { ...blankRecord(step, phase, name.spec), startMs: attempt.elapsedMs };
  context.type = typeOf(step.instruction);
  attempt.film.captions.push({ atMs: record.startMs, text: run.redactor.text(record.text).slice(0, 200) });
  run.onProgress({ type: "step-start", name, text: record.text });
  let error;
  try {
    checkOrigin(attempt, step);
    await unlessAborted(watched(context, execute(context, step.instruction)), run.signal);
  } catch (thrown) {
    error = classify(context, thrown);
  }
  if (!record.expectation && step.instruction.kind !== "save" && context.type !== "db" && context.type !== void 0)
    attempt.actedAt = performance.now();
  learnFromBrowser(attempt);
  const showsPage = context.type === "ui" && !(error instanceof BlockedError) && (error !== void 0 || record.expectation && phase === "main");
  if (showsPage) await takePicture(context);
  if (showsPage) await noteVisit(attempt);
  return { record: complete(record, context, error), error, unread: context.unread };
}
function checkOrigin({ run: { config } }, step) {
  const holdsSecret = (name) => references(String(config.vars[name] ?? "")).some((inner) => secretName(inner.name));
  const refusal = originRefusal(step, (name) => secretName(name) !== void 0 || holdsSecret(name));
  if (refusal) throw new BlockedError(`${refusal}.`, { place: { file: step.file, line: step.line } });
}
function watched({ attempt, step, timeoutMs, type }, work) {
  const { instruction } = step;
  const lighthouse = "subject" in instruction && typeof instruction.subject === "object" && "category" in instruction.subject;
  if (attempt.sessions.length === 0 && type !== "ui") return work;
  const slowChecks = {
    accessibility: 12e4,
    links: 18e5,
    "email-links": 18e5,
    load: 6e5
  };
  const allowance = lighthouse || attempt.sessions.length === 0 ? 9e5 : slowChecks[instruction.kind] ?? 1e4;
  return inTime(work, 4 * timeoutMs + (step.throughout ?? 0) + allowance, () => {
    for (const session of attempt.sessions) attempt.hung.add(session);
    throw new ActionError("The page stopped responding");
  });
}
function classify({ attempt, type }, thrown) {
  const { signal } = attempt.run;
  if (signal.aborted)
    return signal.reason instanceof BlockedError ? signal.reason : new BlockedError("The run was cancelled.");
  const dead = attempt.sessions.map((session) => session.dead).find(Boolean);
  if (dead) return new BlockedError(`${dead}.`, { log: [messageOf(thrown).split("\n")[0] ?? ""] });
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
  const exhibits = context.exhibits.map((exhibit2) => {
    const { kept, cuts } = bounded(exhibit2, inEvidenceFile, (text2, length) => redactor.excerpt(text2, length));
    const unfinished = exhibit2.kind === "http" ? exhibit2.response?.incomplete : "incomplete" in exhibit2 && exhibit2.incomplete;
    for (const cut of [...cuts, ...unfinished && !unfinished.includes("not read") ? [unfinished] : []])
      attempt.cuts.add(`Line ${record.line}: ${cut}.`);
    return kept;
  });
  const pictures = exhibits.flatMap((exhibit2) => exhibit2.kind === "picture" ? [exhibit2.path] : []);
  const transcript = type ?? (error ? "static" : void 0);
  return {
    ...record,
    ...{ type, exhibits, claim: claim2 && boundedClaim(claim2, redactor) },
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
      throw new BlockedError("This version has no regions, so the scenario would not be checked from there.", {
        place: context.place
      });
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

// src/run/browser-evidence.ts
var pageLimitMs = 9e4;
var maxEmails = 10;
function gather(attempt, work) {
  return unlessAborted(inTime(work, pageLimitMs, tooLate), attempt.run.signal);
}
async function recordBrowsers(attempt) {
  const { sessions, files } = attempt;
  if (sessions.length === 0) return void 0;
  for (const session of sessions) {
    await noteVisit(attempt, session);
    await session.stopRecording();
    for (const cut of session.traffic.cuts) attempt.cuts.add(cut);
  }
  learnFromBrowser(attempt);
  const { redactor } = attempt.run;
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
      skip(copy.url, messageOf(error).split("\n")[0] ?? "");
    }
  }
  for (const url of visits.beyondLimit) skip(url, `a scenario's evidence holds ${maxVisits} pages`);
  record.pages = visits.list.flatMap((visit) => pages.get(visit) ?? []);
}
async function recordEmails(attempt, steps) {
  const widths = attempt.gathering.evidence.viewports.filter((device) => device !== "tablet");
  const takers = allSteps(steps).filter(({ status, exhibits }) => status === "passed" && exhibits[0]?.kind === "mail");
  if (widths.length === 0 || takers.length === 0) return;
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
        const { picture: path6 } = await gather(attempt, take(usable ?? own));
        takers[index]?.exhibits.push({ kind: "picture", path: path6, caption: `The email on a ${device}` });
        takers[index]?.evidence.push(path6);
      }
    }
  } catch (error) {
    attempt.cuts.add(`The emails could not be pictured: ${messageOf(error).split("\n")[0]}`);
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
    const captions = film.captions.filter(({ atMs }) => atMs <= endMs).map(({ atMs, text: text2 }) => ({ atMs, text: run.redactor.text(text2) }));
    run.proof.write(
      files.ui("session.webm"),
      await gather(attempt, driver.encodeVideo({ frames: film.frames, captions, endMs }))
    );
    record.files.video = files.ui("session.webm");
    if (film.thinned) attempt.cuts.add("The video has fewer frames a second than usual, because it is long.");
  } catch (error) {
    attempt.cuts.add(`There is no video: ${messageOf(error).split("\n")[0]}.`);
  }
}

// src/run/step-sequence.ts
function journeySteps(step, journeys) {
  const journey = step.instruction?.kind === "follow" ? journeys.get(step.instruction.journey.template) : void 0;
  return journey instanceof InputError ? void 0 : journey?.steps;
}
function expanded(steps, journeys) {
  return steps.flatMap((step) => {
    const inner = journeySteps(step, journeys);
    return inner ? expanded(inner, journeys) : [step];
  });
}
var replacing = {
  status: [
    "send",
    "download-path",
    "open",
    "open-email",
    "reload",
    "go-back",
    "wait-response",
    "click",
    "double-click",
    "press"
  ],
  "exit-code": ["run", "shell"]
};
function readsPage(instruction) {
  if (instruction.kind === "state") return instruction.state !== "hidden";
  const isPositive = instruction.kind === "expect" && ["is", "contains", "matches"].includes(instruction.comparison.operator);
  return isPositive && sourceOf(instruction) === "page" && ["text", "title"].includes(instruction.subject.kind);
}
function isRead({ subject: subject2, pageMayExplain }, later) {
  for (const { instruction } of later) {
    if (!instruction) return true;
    if ((instruction.kind === "expect" || instruction.kind === "save") && instruction.subject.kind === subject2)
      return true;
    if (pageMayExplain && readsPage(instruction)) return true;
    if (replacing[subject2].includes(instruction.kind)) return false;
  }
  return false;
}
var StepSequence = class {
  /** Set when the attempt could not be checked. */
  blocked;
  #attempt;
  #stopped = false;
  /** The first line of prose that was passed over. */
  #prose;
  constructor(attempt) {
    this.#attempt = attempt;
  }
  get stopped() {
    return this.#stopped;
  }
  /** `later` is what runs after this list. A clean-up runs whatever came before, and goes on after its own failures. */
  async run(steps, phase, later = [], inJourney = false) {
    const { run, name } = this.#attempt;
    const records = [];
    for (const [index, step] of steps.entries()) {
      if (phase === "cleanup" && !inJourney) this.#stopped = run.signal.aborted;
      const rest = () => [...expanded(steps.slice(index + 1), run.journeys), ...later];
      let record = blankRecord(step, phase, name.spec);
      if (!step.instruction) this.#prose ??= step;
      else if (!this.#stopped && step.instruction.kind === "follow")
        record = await this.#follow(step, step.instruction, record, rest());
      else if (!this.#stopped && step.instruction.kind !== "manual") record = await this.#single(step, phase, rest);
      records.push(record);
      const { text: text2, status, expected, actual } = record;
      if (!inJourney && (status !== "skipped" || actual))
        run.onProgress({ type: "step-end", name, text: text2, status, expected, actual });
    }
    return records;
  }
  async #single(step, phase, rest) {
    const { record, error, unread } = await runStep(this.#attempt, step, phase);
    const unexplained = !error && unread && !isRead(unread, rest());
    return this.#settle(unexplained ? { ...record, status: "failed", actual: unread.problem } : record, error);
  }
  #settle(record, error) {
    if (record.status === "passed") return record;
    this.#stopped = true;
    if (error instanceof BlockedError) {
      if (record.phase !== "cleanup" || !this.#failed) this.blocked ??= error;
      return record;
    }
    if (error instanceof UnsetVariable && record.phase === "cleanup") return { ...record, status: "skipped" };
    if (this.#prose)
      return {
        ...record,
        status: "skipped",
        actual: `It did not hold, but ${formatPlace({ ...this.#prose, column: void 0 })} before it is prose. Found: ${record.actual}`
      };
    this.#failed = true;
    return record;
  }
  #failed = false;
  async #follow(step, follow, blank2, later) {
    const attempt = this.#attempt;
    const startMs = attempt.elapsedMs;
    let parameters;
    try {
      checkOrigin(attempt, step);
      parameters = (follow.parameters ?? []).map(({ name, value }) => [
        name,
        fillValue(value.template, attempt.variables.lookup)
      ]);
    } catch (error) {
      if (!(error instanceof BlockedError || error instanceof UnsetVariable)) throw error;
      return this.#settle(
        { ...blank2, status: error instanceof BlockedError ? "skipped" : "failed", actual: error.message },
        error
      );
    }
    const inner = journeySteps(step, attempt.run.journeys) ?? [];
    const steps = await attempt.variables.with(parameters, () => this.run(inner, blank2.phase, later, true));
    const record = { ...blank2, steps, startMs, durationMs: attempt.elapsedMs - startMs };
    const decisive = failedStep(steps) ?? steps.find(({ status: status2 }) => status2 === "skipped" || status2 === "prose");
    if (!decisive)
      return { ...record, status: "passed", evidence: [...new Set(steps.flatMap(({ evidence: evidence2 }) => evidence2))] };
    const { status, expected, actual, evidence, file, line, text: text2 } = decisive;
    return { ...record, status, expected, evidence, actual: `${actual} (at ${formatPlace({ file, line })}: ${text2})` };
  }
};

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
  const attempt = new Attempt(run, environment, attemptName(job, number), files, job.gathering);
  const sequence = new StepSequence(attempt);
  const logPosition = environment.log.position;
  environment.log.mark(`${job.spec} ${scenario.id}, attempt ${number}`);
  try {
    const steps = await sequence.run(scenario.setup, "setup", expanded(scenario.main, run.journeys));
    steps.push(...await sequence.run(scenario.main, "main"));
    const endMs = attempt.elapsedMs;
    const wasStopped = sequence.stopped;
    const browser = await recordBrowsers(attempt);
    if (!wasStopped) steps.push(...budgetSteps(attempt, job));
    const failed = () => allSteps(steps).some(({ status }) => status === "failed");
    const outside = sequence.blocked ? null : await outsideCause(attempt, failed(), logPosition);
    if (browser && !run.signal.aborted) await recordPages(attempt, browser);
    if (scenario.cleanup.length) await resume(attempt);
    steps.push(...await sequence.run(scenario.cleanup, "cleanup"));
    if (!run.signal.aborted) await recordEmails(attempt, steps);
    if (browser && !run.signal.aborted) await recordVideo(attempt, browser, endMs);
    const cancelled = run.signal.aborted && !failed() ? new BlockedError("The run was cancelled.") : void 0;
    const stopper = sequence.blocked ?? cancelled;
    return {
      attempt: number,
      blockedBy: stopper ? blockerFrom(stopper) : outside,
      steps,
      durationMs: endMs,
      cuts: [...attempt.cuts],
      browser
    };
  } finally {
    await Promise.all(attempt.sessions.map((session) => session.close()));
  }
}
async function resume({ sessions, hung }) {
  await Promise.allSettled(sessions.filter((session) => !hung.has(session)).map((session) => session.resume()));
}
function budgetSteps(attempt, { budgets, scenario }) {
  const traffic = attempt.sessions.map((session) => session.traffic);
  const browserCalls = traffic.flatMap(({ network }) => network).filter(
    ({ toApp, type, status, slowNetwork, failure }) => toApp && /document|fetch|xhr/.test(type) && !slowNetwork && (status !== void 0 || !failure)
  ).map(({ method, url, open, waitMs, timeMs }) => ({
    what: `${method} ${pathOf(url)}`,
    value: open ? waitMs ?? timeMs : timeMs
  }));
  const navigations = traffic.flatMap((browser) => browser.navigations);
  return budgetClaims(budgets, [...attempt.calls, ...browserCalls], navigations).map((claim2) => {
    const { outcome, expected, actual } = judgeClaim(claim2);
    const type = traffic.length ? "ui" : "api";
    const record = {
      ...{
        text: `Budget: ${expected}`,
        line: scenario.line,
        phase: "main",
        expectation: false,
        proves: [],
        type,
        claim: claim2,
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

// src/run/environment.ts
import fs5 from "node:fs";
import os2 from "node:os";
import path4 from "node:path";

// src/app/command.ts
var maxOutput = 16 * 1024 * 1024;
async function runCommand(command3, options) {
  const started = performance.now();
  let output = "";
  let incomplete;
  const tree = new ProcessTree(command3.script, {
    cwd: options.cwd,
    env: { ...options.env, ...command3.env },
    onOutput: (text2) => {
      options.onOutput(text2);
      if (output.length < maxOutput) output += text2;
      else incomplete = "only the first 16 MiB of the output was kept";
    }
  });
  tree.closeInput();
  try {
    const exit = await unlessAborted(
      inTime(tree.exited, options.timeoutMs, () => void 0),
      options.signal
    );
    const timeMs = Math.round(performance.now() - started);
    await (exit ? tree.drain() : tree.stop());
    if (!exit) incomplete = `it was stopped after ${formatDuration(options.timeoutMs)}`;
    const observation = {
      kind: "command",
      command: command3.display,
      exitCode: exit?.code ?? null,
      output,
      incomplete,
      timeMs
    };
    return { observation, timedOut: !exit, tree };
  } catch (error) {
    await tree.stop();
    throw error;
  }
}

// src/app/readiness.ts
import http3 from "node:http";
import https3 from "node:https";
async function awaitReady({
  url,
  path: path6,
  timeoutMs,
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
    const address = path6 ? new URL(/^https?:/.test(path6) ? path6 : base.href.replace(/\/?$/, "/") + path6.replace(/^\//, "")) : base;
    const answer = await ask(address, Math.min(Math.max(left(), 1e3), 3e4), signal);
    signal.throwIfAborted();
    const reason = hopeless();
    if (reason) return { problem: reason };
    if (typeof answer === "number" && answer < (path6 ? 400 : 500)) return { url: base };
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
function ask(address, timeout, signal) {
  return new Promise((resolve) => {
    const options = {
      headers: { accept: "text/html,*/*" },
      lookup: lookupBothLoopbacks,
      agent: false,
      timeout,
      signal
    };
    const request = (address.protocol === "https:" ? https3 : http3).get(address, options, (response) => {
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
var App = class {
  #options;
  #trees = [];
  #server;
  constructor(options) {
    this.#options = options;
  }
  /** How the app ended, if we started it and it has. */
  get exit() {
    const server = this.#server;
    return server?.exit && (server.exit.code !== 0 || !server.alive) ? server.exit : void 0;
  }
  /** Runs `app.setup`. What it leaves running outlives this start, so it is the caller's to stop. */
  async setUp(script) {
    return this.#prepare("setup", script, setupTimeoutMs);
  }
  async start() {
    const { config, placeholders, ours, log, signal } = this.#options;
    const url = new URL(placeholders.values.url);
    const position = log.position;
    if (ours) await this.#launch(url);
    const readiness = await awaitReady({
      ...{ url, ours, signal },
      path: config.app.ready && placeholders.text(config.app.ready),
      // Nobody is starting an app that we did not, unless the config says how long that takes.
      timeoutMs: ours || config.app.timeout !== 6e4 ? config.app.timeout : 1e4,
      hopeless: () => this.exit && `The app ${describeExit(this.exit)} before it was ready`
    });
    if ("problem" in readiness) {
      if (this.exit) await this.#server?.drain();
      throw this.#notReady(readiness.problem, log.lines(position).slice(-shownLines));
    }
    if (readiness.url !== url) placeholders.values.url = readiness.url.href.replace(/\/$/, "");
  }
  async seed(script) {
    this.#trees.push(await this.#prepare("seed", script, this.#options.config["command-timeout"]));
  }
  async run(command3, timeoutMs) {
    const finished = await this.#run(command3, timeoutMs);
    if (finished.tree.alive) this.#trees.push(finished.tree);
    else await finished.tree.stop();
    return finished;
  }
  async stop() {
    await Promise.all(this.#trees.map((tree) => tree.stop()));
  }
  async #launch(url) {
    const { config, placeholders, log } = this.#options;
    const port = Number(url.port || (url.protocol === "https:" ? 443 : 80));
    if (isLoopback(url.hostname) && await isTaken(port)) {
      const advice = "Stop what is using it, use ${port} for a free one, or pass --url to verify the app that is running";
      throw new BlockedError(`Port ${port} is already taken. ${advice}.`, { place: config.locate("app", "url") });
    }
    const command3 = placeholders.command(config.app.start ?? "");
    log.mark(`start: ${command3.display}`);
    const env = { ...this.#environment(), ...command3.env };
    this.#server = new ProcessTree(command3.script, { cwd: config.root, env, onOutput: (text2) => log.write(text2) });
    this.#trees.push(this.#server);
  }
  #notReady(problem, log) {
    const { config, ours } = this.#options;
    if (!ours) {
      const place = config.app.url && !config.app.start ? config.locate("app", "url") : void 0;
      return new BlockedError(`The app is not up: ${problem}. Start it, or check its address.`, { place });
    }
    if (this.exit)
      return new BlockedError(`${problem}. Check "app.start" and its output.`, {
        place: config.locate("app", "start"),
        log
      });
    const uninformed = config.app.url === void 0 && !appReceives(config, "port");
    const advice = uninformed ? 'The app is never told its port: put "PORT: ${port}" under "app.env", or set "app.url"' : 'Check "app.url" and "app.ready", or raise "app.timeout"';
    const reason = `The app was not ready after ${formatDuration(config.app.timeout)}: ${problem}. ${advice}.`;
    return new BlockedError(reason, { place: config.locate("app", config.app.ready ? "ready" : "start"), log });
  }
  async #prepare(key, script, timeoutMs) {
    const { config, placeholders, log } = this.#options;
    const position = log.position;
    const { observation, timedOut, tree } = await this.#run(placeholders.command(script), timeoutMs);
    if (observation.exitCode === 0) return tree;
    await tree.stop();
    const outcome = timedOut || !tree.exit ? `did not finish in ${formatDuration(timeoutMs)}` : describeExit(tree.exit);
    throw new BlockedError(`"app.${key}" ${outcome}. Run it by hand to see why.`, {
      place: config.locate("app", key),
      log: log.lines(position).slice(-shownLines)
    });
  }
  #run(command3, timeoutMs) {
    const { config, log, signal } = this.#options;
    log.mark(`run: ${command3.display.split("\n")[0]}`);
    return runCommand(command3, {
      cwd: config.root,
      env: this.#environment(),
      onOutput: (text2) => log.write(text2),
      timeoutMs,
      signal
    });
  }
  #environment() {
    const { config, placeholders } = this.#options;
    const own = Object.entries(config.app.env).map(([name, template]) => [name, placeholders.text(template)]);
    return { BROWSER: "none", ...inheritedEnvironment(config.secrets), ...Object.fromEntries(own) };
  }
};

// src/app/log.ts
var headLength = 512 * 1024;
var tailLength = 4 * 1024 * 1024;
var Log = class {
  #head = "";
  #tail = [];
  #tailSize = 0;
  #dropped = 0;
  /** The position of the next character, for `since`. */
  get position() {
    return this.#head.length + this.#dropped + this.#tailSize;
  }
  write(text2) {
    if (this.#tail.length === 0 && this.#head.length < headLength) {
      this.#head += text2;
      return;
    }
    this.#tail.push(text2);
    this.#tailSize += text2.length;
    while (this.#tailSize > tailLength) {
      const size = this.#tail.shift()?.length ?? 0;
      this.#tailSize -= size;
      this.#dropped += size;
    }
  }
  /** A line of ours between the app's. */
  mark(text2) {
    const last = this.#tail.at(-1) ?? this.#head;
    this.write(`${last === "" || last.endsWith("\n") ? "" : "\n"}[proofgate] ${text2}
`);
  }
  get cut() {
    return this.#dropped > 0;
  }
  since(position) {
    const tailStart = this.#head.length + this.#dropped;
    const tail = this.#tail.join("").slice(Math.max(0, position - tailStart));
    if (!this.cut || position >= tailStart) return this.#head.slice(position) + tail;
    const head = this.#head.slice(position, this.#head.lastIndexOf("\n") + 1);
    return `${head}[proofgate] ${this.#dropped} characters of output were cut here
${tail.slice(tail.indexOf("\n") + 1)}`;
  }
  /** The app's own lines since a position. */
  lines(position) {
    return printable(this.since(position)).split("\n").filter((line) => line.trim() !== "" && !line.startsWith("[proofgate] "));
  }
};

// src/run/environment.ts
var Environment = class _Environment {
  log = new Log();
  placeholders;
  app;
  /** We start the app, and so can start it afresh. */
  ours;
  #run;
  #inbox;
  #database;
  constructor(run, port, smtpPort) {
    const { config, signal } = run;
    this.#run = run;
    this.ours = run.url === void 0 && config.app.start !== void 0;
    const scratch = fs5.realpathSync(fs5.mkdtempSync(path4.join(os2.tmpdir(), "proofgate-scratch-")));
    fs5.chmodSync(scratch, 493);
    this.placeholders = new Placeholders(config, { port, "smtp.port": smtpPort, scratch, url: "" }, run.variables);
    this.app = new App({ config, placeholders: this.placeholders, ours: this.ours, log: this.log, signal });
    run.logs.push(this.log);
  }
  /** The one way to get an app to run against: first runs, retries and isolated scenarios all use it. */
  static async start(run, setUpOnce) {
    const fixedSmtpPort = Number(/^builtin:(\d+)$/.exec(run.config.inbox)?.[1]);
    const environment = new _Environment(run, await freePort(), fixedSmtpPort || await freePort());
    try {
      await environment.#boot(setUpOnce);
      return environment;
    } catch (error) {
      await environment.stop();
      throw error;
    }
  }
  /** With no final slash. Empty for a project with no web app. */
  get url() {
    return this.placeholders.values.url;
  }
  isApp(address) {
    return sameServer(address, this.url);
  }
  isAllowed(address) {
    return this.isApp(address) || this.#run.config.origins.some((origin) => sameServer(address, this.placeholders.text(origin)));
  }
  get lastMailAt() {
    return this.#inbox?.lastDeliveryAt ?? 0;
  }
  get mailCount() {
    return this.#inbox?.deliveries.length ?? 0;
  }
  /** An inbox that nothing sends to would make "no email" true of any app. */
  inbox(afterCommand) {
    const { config } = this.#run;
    const place = config.locate("inbox");
    if (!config.inbox.startsWith("builtin"))
      throw new BlockedError('This version reads the built-in inbox only. Set "inbox: builtin".', { place });
    const connected = config.inbox !== "builtin" || afterCommand || this.ours && appReceives(config, "smtp.port");
    if (this.#inbox && connected) return this.#inbox;
    const advice = this.ours ? 'Give it ${smtp.port} under "app.env"' : 'Have it send to a fixed port, and set "inbox: builtin:2525"';
    throw new BlockedError(`The app does not send its mail to the inbox. ${advice}.`, {
      place: config.locate("app", "env")
    });
  }
  database() {
    const { config, redactor } = this.#run;
    const address = this.placeholders.address(config.database ?? "");
    redactor.learnUrl(address);
    this.#database ??= openDatabase(address, config.root, config.locate("database"));
    return this.#database;
  }
  async stop() {
    await this.#database?.then((database) => database.close()).catch(() => {
    });
    await this.app.stop();
    await this.#inbox?.close();
    await fs5.promises.rm(this.placeholders.values.scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
    });
  }
  async #boot(setUpOnce) {
    const { config, url: given, redactor } = this.#run;
    const { values } = this.placeholders;
    const template = config.app.url ?? (this.ours ? "http://127.0.0.1:${port}" : "");
    values.url = (given ?? this.placeholders.address(template)).replace(/\/$/, "");
    if (values.url && !URL.canParse(values.url))
      throw new BlockedError(`"${values.url}" is not an address.`, { place: config.locate("app", "url") });
    if (values.url && !template.includes("${port}") || given)
      values.port = Number(URL.parse(values.url)?.port) || values.port;
    for (const address of [values.url, config.database ?? "", ...Object.values(config.app.env)])
      redactor.learnUrl(address);
    if (config.inbox.startsWith("builtin:") || configMentions(config, "smtp.port")) {
      const { Inbox } = await import("./probes-inbox.js");
      this.#inbox = await Inbox.start(values["smtp.port"], config.locate("inbox"));
    }
    const { setup, seed } = given === void 0 ? config.app : {};
    if (setup) await setUpOnce(() => this.app.setUp(setup));
    if (values.url) await this.app.start();
    if (seed) await this.app.seed(seed);
  }
};
function sameServer(address, origin) {
  const [a, b] = [URL.parse(address), URL.parse(origin)];
  if (!a || !b || a.protocol !== b.protocol || a.port !== b.port) return false;
  return a.hostname === b.hostname || isLoopback(a.hostname) && isLoopback(b.hostname);
}

// src/run/environments.ts
var Environments = class {
  #run;
  #running = /* @__PURE__ */ new Set();
  #setUp;
  #shared;
  #starts = 0;
  #everStarted = false;
  /** An app that has never started is not tried again for each scenario. */
  #hopeless;
  constructor(run) {
    this.#run = run;
  }
  /** The app that scenarios share, started again if it has died. */
  async shared() {
    const known = this.#shared;
    const environment = await known;
    if (environment && !environment.app.exit) return environment;
    if (this.#shared === known || !this.#shared) this.#shared = this.stop(environment).then(() => this.fresh());
    return this.#shared;
  }
  /** Frees the shared app's port and database for fresh starts. */
  async stopShared() {
    const environment = await this.#shared?.catch(() => void 0);
    this.#shared = void 0;
    await this.stop(environment);
  }
  async fresh() {
    const run = this.#run;
    run.signal.throwIfAborted();
    if (this.#hopeless) throw this.#hopeless;
    const start = ++this.#starts;
    const ours = run.url === void 0 && run.config.app.start !== void 0;
    if (ours) run.onProgress({ type: "stage", text: start === 1 ? "Starting the app" : "Starting the app afresh" });
    let environment;
    try {
      environment = await Environment.start(run, (setUp) => {
        this.#setUp ??= setUp();
        return this.#setUp;
      });
      this.#running.add(environment);
      if (environment.url) run.onProgress({ type: "stage", text: `The app is ready at ${environment.url}` });
      await this.#checkPrecondition(environment, start);
      this.#everStarted = true;
      return environment;
    } catch (error) {
      await this.stop(environment);
      if (!this.#everStarted) this.#hopeless = error;
      throw error;
    }
  }
  async stop(environment) {
    if (environment && this.#running.delete(environment)) await environment.stop();
  }
  async close() {
    await Promise.all([...this.#running].map((environment) => this.stop(environment)));
    await this.#setUp?.then((tree) => tree.stop()).catch(() => {
    });
  }
  async #checkPrecondition(environment, start) {
    const run = this.#run;
    const { precondition, evidence } = run.config;
    const journey = precondition === void 0 ? void 0 : run.journeys.get(precondition);
    if (!journey || journey instanceof InputError) return;
    run.onProgress({ type: "stage", text: `Checking the precondition "${journey.name}"` });
    const position = environment.log.position;
    const scenario = {
      id: "precondition",
      title: journey.name,
      line: 1,
      covers: [],
      setup: journey.steps,
      main: [],
      cleanup: []
    };
    const gathering = {
      audits: [],
      evidence: { video: false, viewports: [] },
      stepPictures: evidence.viewports.length > 0
    };
    const job = {
      spec: journey.file,
      specFolder: preconditionFolder,
      fileName: `start-${start}`,
      scenario,
      budgets: {},
      gathering
    };
    const { blockedBy, steps } = await runAttempt({ ...run, onProgress: () => {
    } }, environment, job, 1);
    const step = allSteps(steps).find(
      ({ status, steps: inner }) => !inner && status !== "passed" && status !== "manual"
    );
    if (!step && !blockedBy) return;
    if (blockedBy && step?.status !== "failed") throw new BlockedError(blockedBy.reason, { log: blockedBy.log });
    const place = formatPlace({ file: step?.file ?? journey.file, line: step?.line });
    const pictures = step?.exhibits.flatMap((exhibit2) => exhibit2.kind === "picture" ? [`picture: ${exhibit2.path}`] : []) ?? [];
    throw new BlockedError(
      `${place}: The precondition "${journey.name}" did not pass, so nothing was judged: ${step?.text}`,
      {
        log: [
          ...step?.expected ? [`expected: ${step.expected}`] : [],
          `actual: ${step?.actual}`,
          ...pictures,
          ...environment.log.lines(position).slice(-10)
        ]
      }
    );
  }
};

// src/run/schedule.ts
function isTimed(instruction) {
  if (instruction.kind !== "expect" && instruction.kind !== "save") return instruction.kind === "load";
  return instruction.subject.kind === "lighthouse" || subjectForm(instruction.subject).type === "ms";
}
async function runJobs(run, jobs, workers) {
  const { config } = run;
  const instructions = (job) => expanded(stepsOf(job.scenario), run.journeys).flatMap(({ instruction }) => instruction ?? []);
  const environments = new Environments(run);
  const attempts = new Map(jobs.map((job) => [job, []]));
  const canRestart = run.url === void 0 && config.app.start !== void 0;
  const isolated = canRestart && config.isolation === "scenario";
  const hasFixedPort = config.app.url?.includes("${port}") === false || config.inbox.startsWith("builtin:");
  const atOnce2 = isolated && hasFixedPort ? 1 : workers;
  const interrupted = /* @__PURE__ */ new Set();
  const attempt = async (job, fresh) => {
    const made = attempts.get(job) ?? [];
    const name = attemptName(job, made.length + 1);
    let environment;
    let record;
    try {
      run.signal.throwIfAborted();
      environment = await (fresh ? environments.fresh() : environments.shared());
      run.onProgress({ type: "attempt-start", name });
      record = await runAttempt(run, environment, job, name.attempt);
      if (environment.app.exit || record.blockedBy?.reason.startsWith("The browser")) interrupted.add(record);
    } catch (error) {
      const cause2 = run.signal.aborted ? new BlockedError("The run was cancelled.") : error;
      if (!(cause2 instanceof BlockedError)) throw cause2;
      record = unrunAttempt(job, name.attempt, blockerFrom(cause2));
    } finally {
      if (fresh) await environments.stop(environment);
    }
    made.push(record);
    if (environment)
      run.onProgress({ type: "attempt-end", name, ...judgeSteps(record), durationMs: record.durationMs });
  };
  const deservesRetry = (job) => {
    const [first] = attempts.get(job) ?? [];
    if (!first || run.signal.aborted) return false;
    const doubtful = first.blockedBy?.kind === "external" && atOnce2 > 1 && !isolated;
    return judgeSteps(first).verdict === "fail" || doubtful || first.blockedBy !== null && interrupted.has(first) && canRestart;
  };
  try {
    if (jobs.some((job) => instructions(job).some((instruction) => typeOf(instruction) === "ui")))
      run.drivers.browser().catch(() => {
      });
    const timed = atOnce2 > 1 ? jobs.filter((job) => Object.keys(job.budgets).length > 0 || instructions(job).some(isTimed)) : [];
    const queue = jobs.filter((job) => !timed.includes(job)).values();
    const worker = async () => {
      for (const job of queue) await attempt(job, isolated);
    };
    await Promise.all(Array.from({ length: atOnce2 }, worker));
    for (const job of timed) await attempt(job, isolated);
    const retries = jobs.filter(deservesRetry);
    if (retries.length > 0 && canRestart) await environments.stopShared();
    for (const job of retries) if (!run.signal.aborted) await attempt(job, canRestart);
    return attempts;
  } finally {
    await Promise.all([environments.close(), run.drivers.close()]);
  }
}

// src/flows/preflight.ts
function preflight(selection) {
  const { config, specFiles, only = [], vars = {}, url } = selection;
  if (url !== void 0 && !/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw InputError.at({}, `The url "${url}" is not a web address. Write one such as http://127.0.0.1:3000.`);
  }
  const linted = lint({ ...config, exists: true }, specFiles, Object.keys(vars));
  const specs = linted.specs.map(({ spec }) => spec);
  const { journeys } = linted.project;
  const problems = distinct([
    ...linted.problems,
    ...linted.specs.flatMap(({ spec, problems: own }) => spec.draft ? [] : own)
  ]);
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length)
    throw new InputError([
      ...problems.filter(({ severity, message }) => severity === "warning" && message.includes("Did you mean")),
      ...errors
    ]);
  const names = (spec, { id }) => [id, `${spec.path}#${id}`];
  const known = specs.flatMap(
    (spec) => spec.draft ? [] : spec.scenarios.flatMap((scenario) => names(spec, scenario))
  );
  const unknown = only.find((id) => !known.includes(id));
  if (unknown !== void 0) {
    const ids = [...new Set(known.filter((name) => !name.includes("#")))];
    throw InputError.at(
      {},
      `--only names "${unknown}", and no scenario has that id.${didYouMean(unknown, known) || ` There is ${listOf(ids) || "none"}.`}`
    );
  }
  const isSelected = (spec, scenario) => !spec.draft && (only.length === 0 || names(spec, scenario).some((name) => only.includes(name)));
  const steps = specs.flatMap(
    (spec) => spec.scenarios.filter((scenario) => isSelected(spec, scenario)).flatMap(stepsOf)
  );
  checkNeeds(selection, expanded(steps, journeys));
  return { specs, journeys, isSelected, warnings: problems };
}
function checkNeeds({ config, url }, steps) {
  const where = config.exists ? `in ${config.file}` : `in a ${config.file} (there is none here; --config names another)`;
  const hasApp = url !== void 0 || config.app.start !== void 0 || config.app.url !== void 0;
  for (const { instruction, file, line } of steps) {
    const needsApp = instruction && ["open", "send", "load", "download-path"].includes(instruction.kind);
    const isAbsolute = instruction && "path" in instruction && /^https?:/i.test(instruction.path.template);
    if (needsApp && !hasApp && !(isAbsolute && config.origins.length)) {
      throw InputError.at(
        { file, line },
        `This step needs an app. Set "app.start" or "app.url" ${where}, or pass --url.`
      );
    }
    if (instruction?.kind === "query" && config.database === void 0) {
      throw InputError.at({ file, line }, `This step needs a database. Set "database" ${where}.`);
    }
  }
}
function redactorFor({ config, url }) {
  const redactor = new Redactor();
  for (const name of config.secrets) redactor.declare(name, process.env[name] ?? "");
  for (const [name, value] of withheldCredentials()) redactor.learn(name, value);
  redactor.learnUrl(url ?? "");
  return redactor;
}
function learnWrittenCredentials(redactor, { specs, journeys }) {
  const steps = expanded(
    specs.flatMap(({ scenarios }) => scenarios.flatMap(stepsOf)),
    journeys
  );
  const literal2 = (template) => references(template).length ? "" : fillText(template, () => ({ json: "", typed: false }));
  for (const { instruction } of steps) {
    const clauses = instruction && "clauses" in instruction ? instruction.clauses : [];
    const setting = instruction?.kind === "use-header" || instruction?.kind === "use-login" ? [instruction] : [];
    for (const { kind, value } of [...clauses, ...setting]) {
      const [name = "", rest = ""] = value.template.split(/:(.*)/s);
      if (kind.endsWith("header")) redactor.learnHeaders([[name.trim(), literal2(rest).trim()]]);
      if (kind.endsWith("login")) redactor.learn("PASSWORD", literal2(rest));
    }
    for (const { template } of textsIn(instruction)) redactor.learnUrl(literal2(template));
  }
}

// src/report/html.ts
import { createHash as createHash2 } from "node:crypto";

// src/report/html/behaviour.ts
var behaviour = `
const isShown = (element) => !element.closest('details:not([open])');
const awake = new WeakSet();
const chosen = new WeakMap();

function seek(video, step) {
  const move = () => { video.currentTime = Number(chosen.get(video).dataset.seek); };
  chosen.set(video, step);
  video.pause();
  markStep(video, step);
  if (video.readyState > 0) move();
  else video.addEventListener('loadedmetadata', move, { once: true });
}

function markStep(video, step) {
  video.closest('.timeline').querySelector('[aria-current]')?.removeAttribute('aria-current');
  step?.setAttribute('aria-current', 'step');
}

function followVideo(video) {
  const step = chosen.get(video);
  // Quick steps share a moment, so the one that was chosen keeps its mark.
  if (step && Math.abs(Math.min(step.dataset.seek, video.duration) - video.currentTime) < 0.002) return;
  const steps = [...video.closest('.timeline').querySelectorAll('[data-start]')];
  markStep(video, steps.findLast(({ dataset }) => dataset.start <= video.currentTime));
}

// Nothing is copied or decoded until it is shown, which keeps a long report quick.
function wake(root) {
  for (const media of root.querySelectorAll('img, video')) {
    if (awake.has(media) || !isShown(media)) continue;
    awake.add(media);
    if (media.dataset.same) media.src = document.getElementById(media.dataset.same).getAttribute('src');
    if (media instanceof HTMLVideoElement) cue(media);
    else if (media.closest('.frame')) scrollToOutline(media.closest('.frame'));
  }
}

function cue(video) {
  const timeline = video.closest('.timeline');
  const last = (selector) => [...timeline.querySelectorAll(selector)].at(-1);
  const step = last('.failed > [data-seek]') ?? last('[data-seek]');
  video.preload = 'auto';
  video.load();
  video.addEventListener('timeupdate', () => followVideo(video));
  if (step) seek(video, step);
}

function scrollToOutline(frame) {
  const boxes = [...frame.querySelectorAll('.outlines rect')].map((outline) => outline.getBoundingClientRect());
  const view = frame.getBoundingClientRect();
  if (boxes.every(({ bottom }) => bottom <= view.bottom)) return;
  frame.scrollTop += Math.min(...boxes.map(({ top }) => top)) - view.top - view.height / 3;
}

function enlarge(button) {
  const dialog = document.getElementById('enlarged');
  const canvas = button.firstElementChild.cloneNode(true);
  canvas.querySelector('img').removeAttribute('id');
  dialog.querySelector('.stage').replaceChildren(canvas);
  dialog.showModal();
}

function reveal(hash) {
  const target = document.getElementById(hash.slice(1));
  if (!target) return;
  for (let fold = target.closest('details'); fold; fold = fold.parentElement.closest('details')) {
    fold.open = true;
    fold.hidden = false;
  }
  wake(document);
  target.scrollIntoView();
}

document.addEventListener('toggle', ({ target }) => wake(target), true);

document.addEventListener('click', ({ target }) => {
  const [step, picture, link] = ['[data-seek]', '.enlarge', 'a[href^="#"]'].map((kind) => target.closest(kind));
  if (step) {
    const video = step.closest('.timeline').querySelector('video');
    seek(video, step);
    video.scrollIntoView({ block: 'nearest' });
  }
  if (picture) enlarge(picture);
  if (link) reveal(link.hash);
  if (target instanceof HTMLDialogElement) target.close();
});

document.addEventListener('input', ({ target }) => {
  const words = target.value.toLowerCase().split(' ').filter(Boolean);
  const section = target.closest('section');
  const scenarios = [...section.querySelectorAll('.scenario')];
  for (const scenario of scenarios) {
    const summary = scenario.firstElementChild.textContent.toLowerCase();
    scenario.hidden = !words.every((word) => summary.includes(word));
  }
  const matching = scenarios.filter(({ hidden }) => !hidden).length;
  section.querySelector('output').value = words.length ? matching + ' of ' + scenarios.length : '';
});

addEventListener('hashchange', () => reveal(location.hash));
wake(document);
if (location.hash) reveal(location.hash);
`;

// src/report/html/markup.ts
var Markup = class {
  #text;
  constructor(text2) {
    this.#text = text2;
  }
  get text() {
    return this.#text;
  }
};
function html(literals, ...values) {
  return new Markup(literals.reduce((text2, literal2, index) => text2 + print(values[index - 1]) + literal2));
}
function trusted(text2) {
  return new Markup(text2);
}
function joined(items, separator) {
  return html`${items.filter(Boolean).map((item, index) => [index > 0 && separator, item])}`;
}
var entities = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
function print(content) {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.reduce((text2, item) => text2 + print(item), "");
  if (content === false || content === null || content === void 0) return "";
  return printable(String(content)).replace(/[&<>"]/g, (character) => entities[character] ?? "");
}

// src/report/html/elements.ts
var tones = {
  pass: "good",
  proven: "good",
  fail: "bad",
  failed: "bad",
  flaky: "bad",
  blocker: "bad",
  critical: "bad",
  major: "bad",
  "pass-with-risks": "warn",
  blocked: "warn",
  partial: "warn",
  "not-verified": "warn",
  manual: "warn",
  minor: "warn",
  trivial: "quiet",
  skipped: "quiet"
};
function badge(standing) {
  return html`<span class="badge ${tones[standing]}">${standing.replaceAll("-", " ")}</span>`;
}
function section(id, title, content) {
  return html`<section id="${id}"><h2>${title}</h2>${content}</section>`;
}
function fold(summary, content) {
  return html`<details class="fold"><summary>${summary}</summary>${content}</details>`;
}
function dotted(...items) {
  return joined(items, " \xB7 ");
}
function facts(pairs) {
  const given = pairs.filter(([, value]) => value || value === 0);
  return html`${given.length > 0 && html`<dl>${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>`}`;
}
var longestBlock = 2e4;
function block(text2) {
  if (text2.trim() === "") return false;
  const isLong = text2.length > 600 || text2.split("\n").length > 14;
  return html`<pre${isLong && html` class="long" tabindex="0"`}><code>${excerpt(text2.trimEnd(), longestBlock)}</code></pre>`;
}
function table(label2, head, rows) {
  return html`<div class="table" tabindex="0" role="group" aria-label="${label2}"><table>
<thead><tr>${head.map((cell) => html`<th scope="col">${cell}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map((cell) => html`<td>${cell}</td>`)}</tr>`)}</tbody>
</table></div>`;
}
var mostLinks = 8;
function links(items) {
  if (items.length === 0) return false;
  const row = (some) => html`<ul class="links">${some.map((item) => html`<li>${item}</li>`)}</ul>`;
  if (items.length <= mostLinks + 1) return row(items);
  return html`${row(items.slice(0, mostLinks))}${fold(`${items.length - mostLinks} more`, row(items.slice(mostLinks)))}`;
}
function fileLink(path6, label2 = path6.split("/").slice(-2).join("/")) {
  const address = path6.toWellFormed().split("/").map(encodeURIComponent).join("/");
  return html`<a class="file" href="./${address}" title="${path6}">${label2}</a>`;
}
function fileLinks(paths) {
  return links([...new Set(paths)].flatMap((path6) => path6 ? fileLink(path6) : []));
}
function specText(text2) {
  return html`${text2.split(/(?<!`)`([^`]+)`(?!`)/).map((part, index) => index % 2 ? html`<code>${part}</code>` : part)}`;
}
function formatBytes(bytes) {
  if (bytes < 1e3) return `${bytes} B`;
  return bytes < 1e6 ? `${Number((bytes / 1e3).toFixed(1))} kB` : `${Number((bytes / 1e6).toFixed(1))} MB`;
}

// src/report/html/media.ts
import { createHash } from "node:crypto";
import { extname } from "node:path";
var mediaBudget = 4e7;
var mediaTypes = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".webp": "image/webp",
  ".webm": "video/webm"
};
var blank = "data:image/gif;base64,R0lGODlhAQABAIAAAAAAAAAAACH5BAEAAAAALAAAAAABAAEAAAICRAEAOw==";
var Media = class {
  #embedded = /* @__PURE__ */ new Map();
  /** The sizes of those that did not fit, by path. */
  leftOut = /* @__PURE__ */ new Map();
  /** `paths` are in the order in which they deserve the room. */
  constructor(paths, readFile) {
    const byDigest = /* @__PURE__ */ new Map();
    let room = mediaBudget;
    for (const path6 of new Set(paths)) {
      const type = mediaTypes[extname(path6)];
      const content = type && readFile(path6);
      if (!type || !content || content.length === 0) continue;
      const digest = createHash("sha256").update(content).digest("hex");
      const size = Math.ceil(content.length / 3) * 4;
      if (!byDigest.has(digest) && size <= room) {
        room -= size;
        byDigest.set(digest, { id: `media-${byDigest.size + 1}`, type, content, written: false });
      }
      const embedded = byDigest.get(digest);
      if (embedded) this.#embedded.set(path6, embedded);
      else this.leftOut.set(path6, content.length);
    }
  }
  has(path6) {
    return this.#embedded.has(path6);
  }
  /** `size` is in CSS pixels, and `overlay` is laid over the whole picture. */
  picture(path6, alt, size, overlay) {
    const embedded = this.#embedded.get(path6);
    if (!embedded) return this.#absent(path6, "picture");
    const dimensions = size && html` width="${Math.round(size.width)}" height="${Math.round(size.height)}"`;
    const image = html`<img alt="${alt}"${dimensions} ${embedded.written && html`src="${blank}" `}${source(embedded)}>`;
    return html`<div class="frame"><button type="button" class="enlarge" title="Enlarge"><span class="canvas">${image}${overlay}</span></button></div>`;
  }
  video(path6, label2) {
    const embedded = this.#embedded.get(path6);
    if (!embedded) return this.#absent(path6, "video");
    return html`<video controls muted playsinline preload="none" aria-label="${label2}" ${source(embedded)}></video>`;
  }
  #absent(path6, noun) {
    const bytes = this.leftOut.get(path6);
    const why = bytes === void 0 ? "could not be read from the proof" : `(${formatBytes(bytes)}) did not fit in this page`;
    return html`<div class="absent"><p>This ${noun} ${why}.</p>${fileLink(path6)}</div>`;
  }
};
function source(embedded) {
  const { id, type, content, written } = embedded;
  if (written) return html`data-same="${id}"`;
  embedded.written = true;
  return html`id="${id}" src="data:${type};base64,${trusted(content.toString("base64"))}"`;
}

// src/report/html/report.ts
var failing = ["fail", "flaky", "blocked"];
var remaining = ["not-verified", "partial", "skipped", "pass"];
function prepareReport(result, readFile) {
  const having = (verdict) => result.scenarios.filter((scenario) => scenario.verdict === verdict);
  const [failures, others] = [failing.flatMap(having), remaining.flatMap(having)];
  const outlined2 = result.findings.flatMap((finding) => finding.outlines.map((outline) => ({ finding, ...outline })));
  const retries = (scenarios) => scenarios.flatMap(({ attempts }) => attempts);
  const crops = (findings) => findings.flatMap(({ picture: picture2 }) => picture2 ?? []);
  const byImportance = [
    ...mediaOf(failures),
    ...crops(result.findings),
    ...result.findings.flatMap((finding) => mainOutline(finding)?.picture ?? []),
    ...mediaOf(retries(failures)),
    ...outlined2.map(({ picture: picture2 }) => picture2),
    ...mediaOf([...others, ...retries(others)]),
    ...crops(result.ignored)
  ];
  const outlines = Map.groupBy(outlined2, ({ picture: picture2 }) => picture2);
  const views = new Map(
    viewsOf([...result.scenarios, ...retries(result.scenarios)]).map((view) => [view.picture, view])
  );
  return { result, media: new Media(byImportance, readFile), failures, others, views, outlines };
}
function mediaOf(attempts) {
  const exhibits = attempts.flatMap(({ steps }) => allSteps(steps)).flatMap((step) => step.exhibits);
  return [
    ...exhibits.flatMap((exhibit2) => exhibit2.kind === "picture" ? exhibit2.path : []),
    ...attempts.flatMap(({ browser }) => browser?.files.video ?? []),
    ...viewsOf(attempts).map(({ picture: picture2 }) => picture2)
  ];
}
function viewsOf(attempts) {
  return attempts.flatMap(({ browser }) => browser?.pages ?? []).flatMap(({ views }) => views);
}
function mainOutline({ outlines, evidence }) {
  return outlines.find(({ picture: picture2 }) => evidence.includes(picture2)) ?? outlines[0];
}
function anchor(kind, ...names) {
  const safe = (name) => name.replace(/[^a-z0-9./-]/gi, (character) => `_${character.charCodeAt(0)}_`);
  return [kind, ...names.map(safe)].join(":");
}
function scenarioLink({ spec, id }, label2 = id) {
  return html`<a href="#${anchor("scenario", spec, id)}">${label2}</a>`;
}

// src/report/html/coverage.ts
function coverageSection({ result }) {
  const row = ({ spec, id, text: text2, status, scenarios, evidence }) => [
    badge(status),
    html`<b>${id}</b> ${specText(text2)}`,
    links(scenarios.map((scenario) => scenarioLink({ spec, id: scenario }))) || html`<span class="meta">no scenario</span>`,
    fileLinks(evidence)
  ];
  const tables = [...Map.groupBy(result.coverage, ({ spec }) => spec)].map(
    ([spec, entries]) => html`${result.specs.length > 1 && html`<h3>${spec}</h3>`}
<div class="list coverage">${table(`Coverage of ${spec}`, ["Status", "Requirement", "Scenarios", "Evidence"], entries.map(row))}</div>`
  );
  return section(
    "coverage",
    "Coverage",
    tables.length ? tables : html`<p class="meta">No spec lists requirements.</p>`
  );
}
function notExecutedSection({ notExecuted }) {
  const entries = notExecuted.map(
    (entry) => html`<li><p>${specText(entry.what)} <span class="meta">${formatPlace(entry)}</span></p><p class="meta">${entry.why}</p></li>`
  );
  const content = entries.length ? html`<ul class="list omissions">${entries}</ul>` : html`<p class="meta">Nothing.</p>`;
  return section("not-executed", "Not executed", content);
}

// src/report/html/pages.ts
function pictured(report, { url, title, copy, views }, open) {
  const path6 = shorten(pathOf(url), 200);
  const findings = new Set(
    views.flatMap(({ picture: picture2 }) => report.outlines.get(picture2) ?? []).map(({ finding }) => finding)
  );
  const slices = views.flatMap(
    (view) => view.slices.map((slice2, index) => fileLink(slice2, `${view.device} ${index + 1}`))
  );
  const about = dotted(title, findings.size > 0 && count(findings.size, "finding"));
  return html`<details class="page"${open && html` open`}>
<summary><span><code>${path6}</code> <span class="meta">${about}</span></span></summary>
${links([...findings].map(legend))}
${views.length > 0 && html`<div class="views">${views.map((view) => viewFigure(report, view, path6))}</div>`}
${copy && html`<p class="meta">Measured on a copy of the page's DOM, with scripts off.</p>`}
${slices.length > 0 && fold(count(slices.length, "slice"), links(slices))}
</details>`;
}
function legend({ id, severity, message, rule, check, routes }) {
  const text2 = routes.length > 1 ? `${rule}/${check}, here and on ${count(routes.length - 1, "other route")}` : message;
  return html`<a class="legend" href="#${anchor("finding", id)}">${badge(severity)} <span>${text2}</span></a>`;
}
function viewFigure({ media, outlines }, view, path6) {
  const { device, picture: picture2, width, height } = view;
  const found = (outlines.get(picture2) ?? []).flatMap(({ boxes: boxes2 }) => boxes2);
  const boxes = found.filter((box) => box.y < height && box.x < width);
  const caption = dotted(
    `${device}, ${devices[device].width} px`,
    width > devices[device].width + 1 && `laid out at ${Math.round(width)} px`,
    boxes.length > 0 && `${boxes.length} outlined`,
    found.length > boxes.length && `${found.length - boxes.length} beyond the picture`
  );
  return html`<figure class="${device}"${found.length > 0 && html` id="${anchor("view", picture2)}"`}>
${media.picture(picture2, `${path6} at ${device} width`, view, outlined(boxes, view))}<figcaption>${caption}</figcaption></figure>`;
}
function outlined(boxes, view) {
  const share = (length, whole) => `${(length / whole * 100).toFixed(3)}%`;
  const rect = ({ x, y, width, height }) => html`<rect x="${share(x, view.width)}" y="${share(y, view.height)}" width="${share(width, view.width)}" height="${share(height, view.height)}"/>`;
  return boxes.length > 0 && html`<svg class="outlines" aria-hidden="true">${boxes.map(rect)}</svg>`;
}

// src/report/html/findings.ts
function findingsSection(report) {
  const { findings, ignored, scenarios } = report.result;
  const none = scenarios.some(({ browser }) => browser) ? "None." : "None: no scenario opened a page to audit.";
  const list = (entries) => html`<div class="list">${entries}</div>`;
  return section("findings", "Findings", [
    findings.length ? list(findings.map((finding) => findingEntry(report, finding))) : html`<p class="meta">${none}</p>`,
    ignored.length > 0 && fold(
      `${count(ignored.length, "finding")} ignored by the config`,
      list(ignored.map((finding) => findingEntry(report, finding, finding.reason)))
    )
  ]);
}
function findingEntry({ media, result, views }, finding, reason) {
  const { id, rule, check, severity, message, element, measured, required, routes, picture: picture2, delta } = finding;
  const isOpen = reason === void 0;
  const scenarios = finding.scenarios.map(
    (scenario) => scenarioLink(scenario, result.specs.length > 1 ? `${scenario.spec} ${scenario.id}` : scenario.id)
  );
  const place = isOpen ? mainOutline(finding) : void 0;
  const view = place && views.get(place.picture);
  const allWidths = view ? [html`<a href="#${anchor("view", view.picture)}">The page at each width</a>`] : [];
  const pictures = [
    view && html`<figure class="${view.device}">${media.picture(view.picture, `${element}, outlined on its page`, view, outlined(place.boxes, view))}<figcaption>Outlined, ${view.device}</figcaption></figure>`,
    picture2 && html`<figure>${media.picture(picture2, `Close-up of ${element}`)}<figcaption>Close-up</figcaption></figure>`
  ].filter(Boolean);
  return html`<article class="finding"${isOpen && html` id="${anchor("finding", id)}"`}>
<div>
<h3>${badge(severity)} <span>${message}</span></h3>
${facts([
    ["Ignored", reason],
    ["Element", element && html`<code>${element}</code>`],
    ["Measured", measured],
    ["Required", required],
    [routes.length === 1 ? "Route" : "Routes", routes.length > 0 && html`<code>${listOf(routes, 12)}</code>`],
    ["Rule", dotted(`${rule}/${check}`, html`<code>${id}</code>`, delta?.replace("_", " ").toLowerCase())],
    ["Seen in", links([...scenarios, ...allWidths])],
    ["Files", fileLinks(finding.evidence)]
  ])}
</div>
${pictures.length > 0 && html`<div class="pictures">${pictures}</div>`}
</article>`;
}

// src/report/html/masthead.ts
var headlines = {
  pass: "Pass",
  "pass-with-risks": "Pass with risks",
  fail: "Fail",
  blocked: "Blocked"
};
var subjectOf = ({ specs }) => listOf(
  specs.map(({ title, path: path6 }) => title || path6),
  3
) || "No spec";
function titleOf(result) {
  return `${headlines[result.verdict]}: ${subjectOf(result)} \xB7 proofgate`;
}
function masthead(report) {
  const { verdict, reasons, startedAt, durationMs, usage } = report.result;
  const started = startedAt.replace(/T(\d\d:\d\d).*Z$/, " $1 UTC");
  const { size: leftOut } = report.media.leftOut;
  return html`<header>
<p class="meta">${dotted(html`<b>proofgate</b>`, started, formatDuration(durationMs), usage.modelCalls > 0 && count(usage.modelCalls, "model call"))}</p>
<div class="verdict ${tones[verdict]}">
<h1><strong>${headlines[verdict]}</strong> <span>${subjectOf(report.result)}</span></h1>
${reasons.length > 0 && html`<ul>${reasons.map((reason) => html`<li>${reason}</li>`)}</ul>`}
</div>
${contents(report)}
${leftOut > 0 && html`<p class="notice">This page holds at most ${formatBytes(mediaBudget)} of pictures and videos, those of failures first.
${count(leftOut, "file")} did not fit, and ${leftOut === 1 ? "is" : "are"} linked in the proof folder instead.</p>`}
<noscript><p class="notice">Scripts are off, so steps do not seek the video, and a picture shows only where it is first used.</p></noscript>
</header>`;
}
function contents({ result, failures, others }) {
  const { scenarios, findings, coverage, notExecuted } = result;
  const passed = scenarios.filter(({ verdict }) => verdict === "pass").length;
  const proven = coverage.filter(({ status }) => status === "proven").length;
  const open = findings.filter(({ delta }) => delta !== "RESOLVED").length;
  const entry = (id, figure, label2) => html`<a href="#${id}"><b>${figure}</b> <span>${label2}</span></a>`;
  return html`<nav aria-label="Contents">
${failures.length > 0 && entry("failures", failures.length, "failed or blocked")}
${entry("findings", open, open === 1 ? "open finding" : "open findings")}
${entry(others.length ? "scenarios" : failures.length ? "failures" : "not-executed", `${passed} of ${scenarios.length}`, "scenarios passed")}
${entry("coverage", `${proven} of ${coverage.length}`, "requirements proven")}
${entry("not-executed", notExecuted.length, "not executed")}
</nav>`;
}

// src/report/html/exhibits.ts
var mostRows = 50;
var longestCell = 500;
function exhibit(observation, media) {
  switch (observation.kind) {
    case "http":
      return http4(observation);
    case "query":
      return query2(observation);
    case "mail":
      return mail(observation);
    case "command":
      return command2(observation);
    case "links":
      return linkTraces(observation);
    case "load":
      return load2(observation);
    case "download":
      return download(observation);
    case "measurements":
      return card(observation.title, block(observation.lines.join("\n")));
    case "picture":
      return html`<figure class="shot">${media.picture(observation.path, `Picture: ${observation.caption}`)}<figcaption>${observation.caption}</figcaption></figure>`;
  }
}
function card(title, ...content) {
  return html`<div class="exhibit"><p class="caption">${title}</p>${content}</div>`;
}
var note = (text2) => text2 && html`<p class="meta">${text2}</p>`;
var cutNote = (why) => note(why && `Incomplete: ${why}`);
function headerList(label2, headers) {
  return headers.length > 0 && fold(label2, block(headers.map(([name, value]) => `${name}: ${value}`).join("\n")));
}
function http4({ request, response, curl }) {
  const sent = block(curl ?? `${request.method} ${request.url}`);
  if (!response) return card("Request", sent, html`<p class="caption"><b>No answer</b></p>`);
  const { status, timeMs, bytes, binary, body, headers, incomplete } = response;
  return card(
    "Request",
    sent,
    html`<p class="caption">${dotted(html`<b>Status ${status}</b>`, formatQuantity(timeMs, "ms"), formatBytes(bytes), binary && "binary, not shown")}</p>`,
    block(body),
    cutNote(incomplete),
    headerList("Response headers", headers)
  );
}
function query2({ sql, parameters, columns, rows, rowCount }) {
  const shown = rows.slice(0, mostRows);
  const cell = (value) => value === null ? html`<i>null</i>` : html`<span>${excerpt(typeof value === "string" ? value : JSON.stringify(value), longestCell)}</span>`;
  const head = columns.map((column) => column || "(no name)");
  return card(
    "Query",
    block(sql),
    note(parameters.length > 0 && `Parameters: ${JSON.stringify(parameters)}`),
    html`<p class="caption">${dotted(html`<b>${count(rowCount, "row")}</b>`, shown.length < rowCount && `${shown.length} shown`)}</p>`,
    shown.length > 0 && table(
      "Rows",
      head,
      shown.map((row) => row.map(cell))
    )
  );
}
function mail({ from, to, subject: subject2, text: text2, html: source2, headers, links: links2, attachments }) {
  return card(
    "Email",
    facts([
      ["From", from],
      ["To", to.join(", ")],
      ["Subject", subject2],
      ["Attached", attachments.map(({ name, type, bytes }) => `${name} (${type}, ${formatBytes(bytes)})`).join("\n")]
    ]),
    block(text2),
    links2.length > 0 && fold(count(links2.length, "link"), block(links2.join("\n"))),
    source2 && fold("HTML source", block(source2)),
    headerList("Headers", headers)
  );
}
function command2({ command: line, exitCode, output, incomplete, timeMs }) {
  const ending = exitCode === null ? "Ended by a signal" : `Exit code ${exitCode}`;
  return card(
    "Command",
    block(line),
    html`<p class="caption">${dotted(html`<b>${ending}</b>`, formatDuration(timeMs), output === "" && "no output")}</p>`,
    block(output),
    cutNote(incomplete)
  );
}
function linkTraces({ traces }) {
  const lines = traces.map(({ url, hops, error, unfetched }) => {
    const answers = hops.map((hop, index) => index === 0 ? String(hop.status) : `${hop.url} ${hop.status}`);
    return [url, ...answers, error, unfetched && `not fetched: ${unfetched}`].filter(Boolean).join(" \u2192 ");
  });
  return card(count(traces.length, "link"), block(lines.join("\n")));
}
function load2({ request, users, durationMs, requests, errors, outcomes, percentiles }) {
  const rate = durationMs > 0 && `${(requests / durationMs * 1e3).toFixed(1)} a second`;
  const times = Object.entries(percentiles ?? {}).map(([name, ms]) => `${name} ${formatQuantity(ms, "ms")}`);
  return card(
    dotted("Load", count(users, "user"), formatDuration(durationMs)),
    block(`${request.method} ${request.url}`),
    facts([
      ["Requests", dotted(requests.toLocaleString("en-US"), rate)],
      ["Errors", dotted(errors.toLocaleString("en-US"), requests > 0 && formatQuantity(errors / requests, "share"))],
      ["Times", times.length ? dotted(...times) : "no answer below 400 to time"],
      ["Outcomes", dotted(...Object.entries(outcomes).map(([outcome, amount]) => `${outcome} \xD7 ${amount}`))]
    ])
  );
}
function download({ url, name, bytes, sha256: sha2562, text: text2, binary, incomplete }) {
  return card(
    dotted("Download", formatBytes(bytes), binary && "binary, not shown"),
    facts([
      ["Name", name],
      ["From", excerpt(url, longestCell)],
      ["SHA-256", html`<code>${sha2562}</code>`]
    ]),
    block(text2),
    cutNote(incomplete)
  );
}

// src/report/html/timeline.ts
var marks = { passed: "\u2713", failed: "\u2715", skipped: "\u2013", prose: "?", manual: "!" };
var longestRemark = 1e3;
var phases = { setup: "set-up", main: "", cleanup: "clean-up" };
function timeline(media, { steps, durationMs, browser }, label2) {
  if (steps.length === 0) return false;
  const video = browser?.files.video;
  const seekable = video !== void 0 && media.has(video);
  const totalMs = allSteps(steps).reduce((end, step) => Math.max(end, step.startMs + step.durationMs), 1);
  const hint = seekable && html`<p class="meta">Choose a step to see the page as it ended. The attempt took ${formatDuration(durationMs)}.</p>`;
  return html`<div class="timeline">
${video && html`<div class="player">${media.video(video, label2)}${hint}</div>`}
${stepList({ media, seekable, totalMs, lastShown: [] }, steps)}
</div>`;
}
function stepList(line, steps, parent) {
  return html`<ol class="steps">${steps.map((step) => stepEntry(line, step, parent))}</ol>`;
}
function stepEntry(line, step, parent) {
  const { text: text2, status, phase, startMs, durationMs, steps } = step;
  const ran = status === "passed" || status === "failed";
  const notes = dotted(phase !== parent?.phase && phases[phase], !ran && status, ran && formatDuration(durationMs));
  const row = html`<span class="mark" role="img" aria-label="${status}">${marks[status]}</span>
<span class="text">${specText(text2)}${remarks(step)}</span> <span class="meta">${notes}</span>${ran && span(step, line.totalMs)}`;
  const resultMs = Math.max(startMs, startMs + durationMs - 1);
  const head = ran && line.seekable ? html`<button type="button" class="row" data-start="${seconds(startMs)}" data-seek="${seconds(resultMs)}">${row}</button>` : html`<div class="row">${row}</div>`;
  const detail = [mismatch(step), ...newExhibits(line, step)].filter(Boolean);
  return html`<li class="${status}">${head}${detail.length > 0 && html`<div class="detail">${detail}</div>`}${steps && stepList(line, steps, step)}</li>`;
}
function remarks({ text: text2, status, expectation, expected, actual, steps }) {
  if (status === "failed" || steps?.length) return false;
  const isNews = status === "passed" && expectation && !text2.includes(expected);
  const lines = [isNews && `Expected: ${expected}`, actual && (status === "passed" ? `\u2192 ${actual}` : actual)];
  return lines.map((line) => line && html` <span class="remark">${excerpt(line, longestRemark)}</span>`);
}
function mismatch({ status, expected, actual, steps }) {
  if (status !== "failed" || failedStep(steps ?? [])) return false;
  return facts([
    ["Expected", expected],
    ["Actual", actual]
  ]);
}
function newExhibits(line, { exhibits, status }) {
  if (exhibits.length === 0) return [];
  const before = status === "failed" ? [] : line.lastShown;
  line.lastShown = exhibits.map((observation) => JSON.stringify(observation));
  return exhibits.filter((observation) => !before.includes(JSON.stringify(observation))).map((observation) => exhibit(observation, line.media));
}
function span({ startMs, durationMs }, totalMs) {
  const width = Math.max(3, durationMs / totalMs * 100);
  const x = Math.min(100 - width, startMs / totalMs * 100);
  return html`<svg class="span" aria-hidden="true"><rect x="${x.toFixed(1)}%" width="${width.toFixed(1)}%" height="100%"/></svg>`;
}
var seconds = (ms) => (ms / 1e3).toFixed(3);

// src/report/html/vitals.ts
function vitalsTable(navigations, budgets) {
  if (navigations.length === 0) return false;
  const head = vitalNames.map((vital) => {
    const limit = budgets[vital];
    return html`${vital}${limit !== void 0 && html` <span class="meta">budget ${format(vital, limit)}</span>`}`;
  });
  const rows = navigations.map((navigation) => [
    html`<code>${shorten(pathOf(navigation.url), 80)}</code>${navigation.slowNetwork && html` <span class="meta">slow network</span>`}`,
    // A phone has no room for the columns, so there each cell carries its own heading.
    ...vitalNames.map(
      (vital, index) => html`<span class="label">${head[index]}</span>${reading(navigation, vital, budgets[vital])}`
    )
  ]);
  const unbudgeted = vitalNames.every((vital) => budgets[vital] === void 0);
  return html`<div class="vitals">${table("Vitals", ["Page", ...head], rows)}${unbudgeted && html`<p class="meta">No budget is set for these.</p>`}</div>`;
}
function reading({ vitals, ageMs }, vital, limit) {
  const measured = vitals[vital];
  const value = measured ?? (vital === "load time" ? ageMs : void 0);
  if (value === void 0) return html`<span class="meta" role="img" aria-label="not measured">–</span>`;
  const text2 = measured === void 0 ? `unfinished at ${format(vital, value)}` : format(vital, value);
  if (limit !== void 0 && value > limit) return html`<b class="over">${text2}, over</b>`;
  return limit === void 0 || measured === void 0 ? text2 : html`<span class="within">${text2}</span>`;
}
var format = (vital, value) => formatQuantity(value, vital === "CLS" ? "number" : "ms");

// src/report/html/scenarios.ts
var mostOpen = 20;
var fewestToFilter = 15;
function failuresSection(report) {
  const { failures } = report;
  if (failures.length === 0) return false;
  return section("failures", "Failures", [
    failures.length > mostOpen && html`<p class="meta">The first ${mostOpen} of ${failures.length} are open.</p>`,
    scenarioList(report, failures, mostOpen)
  ]);
}
function scenariosSection(report) {
  const { failures, others } = report;
  if (others.length === 0) return false;
  return section("scenarios", failures.length ? "Other scenarios" : "Scenarios", scenarioList(report, others, 0));
}
function scenarioList(report, scenarios, opened) {
  const filter = html`<div class="filter"><label>Filter <input type="search" placeholder="id, title, verdict or type"></label><output></output></div>`;
  return html`${scenarios.length >= fewestToFilter && filter}
<div class="list">${scenarios.map((scenario, index) => scenarioEntry(report, scenario, index < opened))}</div>`;
}
function scenarioEntry(report, scenario, open) {
  const { spec, id, title, line, covers, types, verdict, durationMs, replay, attempts } = scenario;
  const about = dotted(
    report.result.specs.length > 1 && spec,
    types.join(", "),
    durationMs > 0 && formatDuration(durationMs)
  );
  const shown = attempts.length > 0 && `attempt ${scenario.attempt} of ${attempts.length + 1}`;
  return html`<details class="scenario" id="${anchor("scenario", spec, id)}"${open && html` open`}>
<summary>${badge(verdict)} <span class="title"><b>${id}</b> ${specText(title)}</span> <span class="meta">${about}</span></summary>
<div class="body">
${cause(scenario, spec)}
${facts([
    ["Spec", dotted(formatPlace({ file: spec, line }), covers.length > 0 && `covers ${covers.join(", ")}`, shown)],
    ["Replay", html`<code class="command">${replay}</code>`]
  ])}
${evidenceOf(report, scenario, scenario)}
${attempts.map(
    (attempt) => fold(html`Attempt ${attempt.attempt} ${badge(attempt.verdict)}`, [
      cause(attempt, spec),
      evidenceOf(report, scenario, attempt)
    ])
  )}
</div>
</details>`;
}
function cause({ blockedBy, steps }, spec) {
  const step = failedStep(steps);
  const blocker = blockedBy && html`<div class="cause warn">
<p><b>Blocked by ${blockedBy.kind === "external" ? "an external service" : "the environment"}.</b> ${blockedBy.reason}</p>
${block(blockedBy.log.filter((line) => line !== step?.actual).join("\n"))}</div>`;
  const failure = step && html`<div class="cause bad">
<p><b>${specText(step.text)}</b> <span class="meta">${formatPlace({ file: step.file ?? spec, line: step.line })}</span></p>
${facts([
    ["Expected", block(step.expected)],
    ["Actual", block(step.actual)]
  ])}</div>`;
  return html`${blocker}${failure}`;
}
function evidenceOf(report, scenario, attempt) {
  const { browser, cuts } = attempt;
  const budgets = report.result.specs.find(({ path: path6 }) => path6 === scenario.spec)?.budgets ?? {};
  const part = (title, content) => content && html`<h3>${title}</h3>${content}`;
  const firstOpen = report.failures.includes(scenario) ? (browser?.pages.length ?? 0) - 1 : 0;
  const files = allSteps(attempt.steps).flatMap(({ evidence }) => evidence);
  return html`${timeline(report.media, attempt, `Video of ${scenario.id}, attempt ${attempt.attempt}`)}
${part("Cut from the evidence", cuts.length > 0 && html`<ul class="cuts">${cuts.map((cut) => html`<li>${cut}</li>`)}</ul>`)}
${browser && [
    part("Errors in the browser", block(browser.errors.join("\n"))),
    part(
      "Pages",
      browser.pages.length > 0 && browser.pages.map((page, index) => pictured(report, page, index >= firstOpen))
    ),
    part("Vitals", vitalsTable(browser.navigations, budgets))
  ]}
${part("Files", fileLinks([...files, ...Object.values(browser?.files ?? {})]))}`;
}

// src/report/html/evidence-styles.ts
var evidenceStyles = `
.timeline { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px 20px; align-items: start; }
video {
  display: block; width: 100%; aspect-ratio: 5 / 4; margin-bottom: 4px; object-position: top;
  border: 1px solid var(--line); border-radius: 6px; background: #20252d;
}
video::-webkit-media-controls-panel { background: linear-gradient(#0000, #000c) bottom / 100% 72px no-repeat; }
.steps { list-style: none; }
.steps .steps { margin-left: 14px; padding-left: 6px; border-left: 1px solid var(--line); }
.row {
  display: flex; align-items: baseline; gap: 8px; width: 100%; min-height: var(--tap);
  padding: calc(var(--tap) / 4 - 3px) 6px; border-radius: 6px; user-select: text;
}
.remark { display: block; color: var(--soft); font-size: 12px; white-space: pre-wrap; }
button.row:hover { background: var(--well); }
button.row[aria-current] { background: var(--chosen); }
.row .text { flex: 1; }
.row .meta { font-size: 12px; font-variant-numeric: tabular-nums; white-space: nowrap; }
.mark { flex: none; width: 16px; color: var(--warn); font-weight: 700; text-align: center; }
.passed > .row .mark { color: var(--good); }
.failed > .row, .failed > .row .mark { color: var(--bad); font-weight: 600; }
.skipped > .row, .skipped > .row .mark { color: var(--soft); }
.span { display: none; flex: none; width: 72px; height: 5px; border-radius: 2px; background: var(--line); fill: var(--soft); }
.failed > .row .span { fill: var(--bad); }
.detail { margin: 2px 0 8px 30px; font-size: 13px; }
.detail > * + * { margin-top: 6px; }
.detail dl { row-gap: 0; }
.detail dd { white-space: pre-wrap; }

.exhibit dl { grid-template-columns: auto minmax(0, 1fr); }
.exhibit { padding: 6px 10px 8px; border: 1px solid var(--line); border-radius: 6px; }
.exhibit > * + * { margin-top: 5px; }
.exhibit > .fold + .fold { margin-top: 0; }
.caption { color: var(--soft); font-size: 12px; }
.caption b { color: var(--ink); }
.exhibit table { width: auto; }
.exhibit td { font: 12px/1.5 var(--mono); white-space: pre-wrap; }
.exhibit td > * { display: block; width: max-content; max-width: 48ch; }

.frame {
  width: fit-content; max-width: 100%; max-height: 380px; overflow: hidden auto; scrollbar-width: thin;
  border: 1px solid var(--line); border-radius: 6px; background: var(--well);
}
.enlarge { display: block; min-width: 44px; min-height: 44px; cursor: zoom-in; }
.canvas { position: relative; display: block; width: fit-content; }
img { display: block; max-width: 100%; height: auto; }
.outlines { position: absolute; inset: 0; width: 100%; height: 100%; fill: #e5004f14; stroke: #e5004f; stroke-width: 1.5px; }
.shot { display: inline-block; max-width: min(100%, 480px); margin-right: 8px; vertical-align: top; }
.passed > .detail > .shot { max-width: min(100%, 220px); }
.passed > .detail > .shot .frame { max-height: 140px; }
.shot .frame, .pictures .frame { max-height: 260px; }
.pictures { display: flex; gap: 12px; }
.pictures figure { flex: 1 1 0; min-width: 0; }
.absent { padding: 8px 12px 2px; border: 1px dashed var(--soft); border-radius: 6px; color: var(--soft); font-size: 13px; }
.body .page + .page { margin-top: 0; }
.page[open] { padding-bottom: 8px; }
.page > .links { flex-direction: column; }
.legend { gap: 8px; color: var(--ink); text-decoration: none; }
.legend:hover span + span { text-decoration: underline; }
.page > summary .meta { margin-left: 6px; }
.views { display: flex; flex-wrap: wrap; gap: 8px 12px; margin-top: 4px; }
.views figure { min-width: 0; }
.views .phone { flex: 3 1 130px; max-width: 377px; }
.views .tablet { flex: 4 1 160px; max-width: 600px; }
.views .desktop { flex: 6 1 280px; max-width: 800px; }
figure:target .frame { outline: 2px solid var(--link); }

.vitals td, .vitals th { font-variant-numeric: tabular-nums; text-align: right; white-space: nowrap; }
.vitals td:first-child, .vitals th:first-child { padding-left: 0; text-align: left; }
.vitals th .meta { display: block; font-size: 12px; }
.vitals .label { display: none; color: var(--soft); font-size: 12px; }
.within { color: var(--good); }
.over { color: var(--bad); }

dialog {
  max-width: calc(100vw - 16px); max-height: none; padding: 0;
  border: 1px solid var(--line); border-radius: 8px; background: var(--card); color: var(--ink);
}
dialog::backdrop { background: #000a; }
dialog form { display: flex; justify-content: end; border-bottom: 1px solid var(--line); }
dialog button { min-height: 44px; padding: 0 16px; color: var(--link); }
.stage { max-height: calc(100dvh - 80px); overflow: auto; }
.stage img { max-width: none; }

@media (max-width: 699px) {
  .vitals thead { display: none; }
  .vitals tr { display: grid; grid-template-columns: repeat(3, minmax(0, 1fr)); gap: 2px 8px; padding: 6px 0; }
  .vitals tr + tr { border-top: 1px solid var(--line); }
  .vitals td { padding: 0; border: 0; text-align: left; white-space: normal; }
  .vitals td:first-child { grid-column: 1 / -1; }
  .vitals .label { display: block; }
}
@media (min-width: 700px) {
  .span { display: block; }
}
@media (min-width: 900px) {
  .timeline:has(.player) { grid-template-columns: minmax(0, 1fr) 44%; }
  .player { position: sticky; top: 12px; order: 1; }
}
`;

// src/report/html/stylesheet.ts
var foundation = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #101317);
  --card: light-dark(#fff, #181c22);
  --well: light-dark(#f2f4f7, #20252d);
  --line: light-dark(#dde1e7, #303742);
  --ink: light-dark(#1a1f27, #e3e7ed);
  --soft: light-dark(#555f6d, #a2acba);
  --link: light-dark(#1a56c4, #8ab6ff);
  --chosen: light-dark(#e8f0fe, #1d2b44);
  --good: light-dark(#14683a, #6fd39a);
  --bad: light-dark(#b3202b, #ff9a9f);
  --warn: light-dark(#7d4e00, #ecc06a);
  --mono: ui-monospace, "SF Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
  --tap: 44px;
  --pad: 12px;
  -webkit-text-size-adjust: 100%;
}
@media (min-width: 900px) { :root { --pad: 16px; } }
@media (min-width: 900px) and (not (any-pointer: coarse)) { :root { --tap: 28px; } }
.good { --tone: var(--good); --wash: light-dark(#e4f5ea, #15291f); }
.bad { --tone: var(--bad); --wash: light-dark(#fdedee, #311b1f); }
.warn { --tone: var(--warn); --wash: light-dark(#fdf3dc, #2c2414); }
.quiet { --tone: var(--soft); --wash: var(--well); }

* { box-sizing: border-box; }
[hidden] { display: none !important; }
body {
  max-width: 1240px; margin: 0 auto; padding: 20px var(--pad) 32px; overflow-wrap: anywhere;
  background: var(--page); color: var(--ink); font: 14px/1.5 system-ui, -apple-system, "Segoe UI", sans-serif;
}
h1, h2, h3, p, ul, ol, dl, dd, pre, figure { margin: 0; padding: 0; }
h2 { margin: 28px 0 10px; font-size: 17px; }
h3 { font-size: 14px; }
section > h3 { margin: 16px 0 6px; }
b, strong, h1, h2, h3, th { font-weight: 600; }
a { color: var(--link); text-underline-offset: 2px; }
code { font: 0.9em/1.5 var(--mono); }
button, input { font: inherit; color: inherit; }
button { padding: 0; border: 0; background: none; text-align: left; cursor: pointer; }
:focus-visible { outline: 2px solid var(--link); outline-offset: -2px; }
[id] { scroll-margin-top: 12px; }
.meta, footer { color: var(--soft); font-size: 13px; font-weight: 400; }
figcaption { margin-top: 2px; color: var(--soft); font-size: 12px; }
footer { margin-top: 32px; }

.badge {
  display: inline-block; flex: none; min-width: 48px; padding: 1px 8px; border-radius: 5px; white-space: nowrap;
  background: var(--wash); color: var(--tone); font-size: 12px; font-weight: 600; text-align: center;
}
dl { display: grid; grid-template-columns: 72px minmax(0, 1fr); gap: 3px 10px; align-items: baseline; }
dt { color: var(--soft); font-size: 13px; white-space: nowrap; }
pre { padding: 8px 10px; border-radius: 6px; background: var(--well); white-space: pre-wrap; tab-size: 2; }
pre code { display: block; font-size: 12px; }
pre.long { max-height: 260px; overflow-y: auto; }
.links { display: flex; flex-wrap: wrap; gap: 0 14px; list-style: none; }
.links a, .absent a { display: inline-flex; align-items: center; min-width: var(--tap); min-height: var(--tap); }
.file { font: 12px/1.4 var(--mono); }
.table { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: 5px 10px; text-align: left; vertical-align: baseline; }
th { color: var(--soft); font-size: 12px; white-space: nowrap; }
td { border-top: 1px solid var(--line); }

summary { display: flex; align-items: center; gap: 8px; min-height: var(--tap); list-style: none; cursor: pointer; }
summary::-webkit-details-marker { display: none; }
summary::before {
  content: ""; flex: none; width: 6px; height: 6px; margin: 0 3px 0 1px; rotate: -45deg;
  border: solid var(--soft); border-width: 0 1.5px 1.5px 0;
}
[open] > summary::before { rotate: 45deg; }
.fold > summary { color: var(--soft); font-size: 13px; }
.list { border: 1px solid var(--line); border-radius: 8px; background: var(--card); list-style: none; overflow: clip; }
.list > * + * { border-top: 1px solid var(--line); }
`;
var sections = `
header > * + *, .notice { margin-top: 10px; }
.verdict { padding: 16px var(--pad); border-left: 4px solid var(--tone); border-radius: 8px; background: var(--wash); }
h1 { display: flex; flex-wrap: wrap; align-items: baseline; gap: 2px 14px; font-size: 17px; font-weight: 400; }
h1 strong { color: var(--tone); font-size: 28px; line-height: 1.2; letter-spacing: -0.01em; }
.verdict ul { margin-top: 6px; list-style: none; }
nav { display: flex; flex-wrap: wrap; gap: 8px; }
nav a {
  flex: 1 1 150px; padding: 8px var(--pad); border: 1px solid var(--line); border-radius: 8px;
  background: var(--card); color: var(--soft); font-size: 13px; text-decoration: none;
}
nav a:hover { border-color: var(--link); }
nav b { display: block; color: var(--ink); font-size: 18px; }
.notice { padding: 8px var(--pad); border: 1px dashed var(--soft); border-radius: 8px; }

.filter, .filter label { display: flex; align-items: center; gap: 10px; color: var(--soft); white-space: nowrap; }
.filter { margin: 8px 0; }
.filter label { flex: 0 1 380px; }
.filter input {
  width: 100%; min-height: max(var(--tap), 32px); padding: 0 10px; border: 1px solid var(--soft); border-radius: 6px;
  background: var(--card); color: var(--ink);
}
.scenario > summary { min-height: max(var(--tap), 38px); padding: 6px var(--pad); }
.scenario > summary:hover { background: var(--well); }
.scenario > summary .title { flex: 1; }
.title b, .coverage b { margin-right: 4px; }
.body { padding: 4px var(--pad) var(--pad); }
.body > * + *, .body > .fold > * + * { margin-top: 12px; }
.body > .fold > summary + * { margin-top: 4px; }
.body h3 { margin-top: 20px; }
.body h3 + * { margin-top: 4px; }
.body > .fold { border-top: 1px solid var(--line); }
.body > .fold > summary { margin-top: 6px; color: var(--ink); font-weight: 600; }
.cause { padding: 10px 12px; border-radius: 6px; background: var(--wash); }
.cause p b { margin-right: 6px; }
.cause > * + * { margin-top: 8px; }
.cause pre { padding: 5px 10px; background: var(--card); }
.command { user-select: all; }
.cuts { padding-left: 18px; }

.finding { display: grid; grid-template-columns: minmax(0, 1fr); gap: 12px 24px; padding: var(--pad); }
.finding h3 { display: flex; align-items: baseline; gap: 10px; margin-bottom: 10px; font-size: 15px; }
.finding:target { background: var(--chosen); }
.coverage th, .coverage td { padding-inline: var(--pad) 0; }
.coverage td:first-child { width: 1%; }
.coverage td:nth-child(2) { width: 42%; }
.coverage td:nth-child(3) { width: 12%; }
.coverage td:last-child { padding-right: var(--pad); }
.omissions span { margin-left: 6px; }
.omissions li { padding: 8px var(--pad); }

@media (min-width: 900px) {
  .finding:has(.pictures) { grid-template-columns: minmax(0, 1fr) 44%; }
}
@media (max-width: 699px) {
  .scenario > summary { display: grid; grid-template-columns: auto auto minmax(0, 1fr); row-gap: 0; }
  .scenario > summary .meta { grid-column: 3; }
  .body > dl, .cause dl { grid-template-columns: minmax(0, 1fr); }
  .coverage thead { display: none; }
  .coverage tr { display: grid; grid-template-columns: auto minmax(0, 1fr); gap: 0 10px; padding: 10px var(--pad) 2px; }
  .coverage tr + tr { border-top: 1px solid var(--line); }
  .coverage tr td:nth-child(n) { width: auto; padding: 0; border: 0; }
}
`;
var stylesheet = foundation + sections + evidenceStyles;

// src/report/html.ts
function renderHtml(result, readFile) {
  const report = prepareReport(result, readFile);
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${securityPolicy()}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${titleOf(result)}</title>
<link rel="icon" href="data:,">
<style>${trusted(stylesheet)}</style>
</head>
<body>
${masthead(report)}
<main>
${failuresSection(report)}
${findingsSection(report)}
${scenariosSection(report)}
${coverageSection(report)}
${notExecutedSection(result)}
</main>
<footer>
<p>Rendered from result.json. Links to files work while this page is in its proof folder.</p>
</footer>
<dialog id="enlarged" aria-label="Enlarged picture">
<form method="dialog"><button>Close</button></form>
<div class="stage" tabindex="0" role="group" aria-label="Picture at full size"></div>
</dialog>
<script>${trusted(behaviour)}</script>
</body>
</html>
`.text;
}
function securityPolicy() {
  const hash = (source2) => `'sha256-${createHash2("sha256").update(source2).digest("base64")}'`;
  return [
    "default-src 'none'",
    "img-src data:",
    "media-src data:",
    `style-src ${hash(stylesheet)}`,
    `script-src ${hash(behaviour)}`,
    "base-uri 'none'",
    "form-action 'none'"
  ].join("; ");
}

// src/report/junit.ts
var entities2 = { "<": "&lt;", ">": "&gt;", "&": "&amp;", '"': "&quot;", "\n": "&#10;" };
var xml = (text2) => printable(text2).replace(/[<>&"\n]/g, (char) => entities2[char] ?? char);
function scenarioCase(scenario, { notExecuted }) {
  const { spec, id, title, line, verdict, blockedBy, steps, durationMs } = scenario;
  const shared = { name: `${id}: ${title}`, line, seconds: durationMs / 1e3 };
  const step = failedStep(steps);
  if (blockedBy)
    return {
      ...shared,
      problem: { tag: "error", type: verdict, message: blockedBy.reason, detail: blockedBy.log.join("\n") }
    };
  if (step) {
    const detail2 = `${formatPlace({ file: step.file ?? spec, line: step.line })}
expected: ${step.expected}
actual: ${step.actual}`;
    return { ...shared, problem: { tag: "failure", type: verdict, message: step.text, detail: detail2 } };
  }
  if (verdict === "pass") return shared;
  const left = notExecuted.filter(({ what }) => what.startsWith(`${id}: `)).filter(({ file }) => file === spec);
  const setAside = verdict === "skipped" || verdict === "partial" && steps.every(({ status }) => status === "passed" || status === "manual");
  const detail = left.map(({ what, why }) => `${what}: ${why}`).join("\n");
  return {
    ...shared,
    problem: { tag: setAside ? "skipped" : "error", type: verdict, message: left[0]?.why ?? verdict, detail }
  };
}
function totals(cases) {
  const having = (tag) => cases.filter(({ problem }) => problem?.tag === tag).length;
  const seconds2 = cases.reduce((total, entry) => total + entry.seconds, 0);
  return `tests="${cases.length}" failures="${having("failure")}" errors="${having("error")}" skipped="${having("skipped")}" time="${seconds2.toFixed(3)}"`;
}
function caseXml(suite, { name, seconds: seconds2, line, problem }) {
  const open = `    <testcase name="${xml(name)}" classname="${xml(suite)}"${line ? ` file="${xml(suite)}" line="${line}"` : ""} time="${seconds2.toFixed(3)}"`;
  if (!problem) return `${open}/>`;
  const { tag, type, message, detail = "" } = problem;
  return `${open}>
      <${tag} type="${type}" message="${xml(message)}">${xml(detail).replaceAll("&#10;", "\n")}</${tag}>
    </testcase>`;
}
function renderJunit(result) {
  const suites = [...Map.groupBy(result.scenarios, ({ spec }) => spec)].map(([name, scenarios]) => ({
    name,
    cases: scenarios.map((scenario) => scenarioCase(scenario, result))
  }));
  const showsTrouble = suites.some(({ cases }) => cases.some(({ problem }) => problem && problem.tag !== "skipped"));
  if (!showsTrouble && (result.verdict === "fail" || result.verdict === "blocked")) {
    const problem = {
      tag: result.verdict === "fail" ? "failure" : "error",
      type: result.verdict,
      message: result.reasons.join(" ")
    };
    suites.push({ name: "proofgate", cases: [{ name: "The run", seconds: 0, problem }] });
  }
  const lines = suites.flatMap(({ name, cases }) => [
    `  <testsuite name="${xml(name)}" ${totals(cases)} timestamp="${result.startedAt}">`,
    ...cases.map((entry) => caseXml(name, entry)),
    "  </testsuite>"
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="proofgate" ${totals(suites.flatMap(({ cases }) => cases))}>`,
    ...lines,
    "</testsuites>",
    ""
  ].join("\n");
}

// src/report/markdown-text.ts
var entities3 = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
function text(raw) {
  return oneLine(printable(raw)).replace(/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+=-]|(?<=^\d+)[.)]/gu, "\\$&").replace(/[<>&]/g, (char) => entities3[char] ?? char).replace(/(?<![\w.])@(?=\w)|(?<![\w&])#(?=\d)/g, "$&&#8203;");
}
function fenceFor(content, shortest) {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}
function code(raw) {
  const content = oneLine(printable(raw));
  const fence = fenceFor(content, 1);
  const pad = content.includes("`") ? " " : "";
  return content === "" ? "" : `${fence}${pad}${content}${pad}${fence}`;
}
function block2(raw, language = "text") {
  const content = printable(raw).trimEnd();
  const fence = fenceFor(content, 3);
  return `${fence}${language}
${content}
${fence}`;
}
function link(path6, label2 = path6) {
  return `[${text(label2)}](${encodeURI(path6)})`;
}
function table2(header, rows) {
  const row = (cells) => `| ${cells.map((cell) => cell.replace(/\\?\|/g, "\\|")).join(" | ")} |`;
  return [row(header), row(header.map(() => "---")), ...rows.map(row)].join("\n");
}
function paragraphs(parts) {
  return parts.filter(Boolean).join("\n\n");
}
function within(parts, maxBytes, notice) {
  const room = maxBytes - Buffer.byteLength(notice) - 4;
  let used = 0;
  const fitting = parts.filter(Boolean).filter((part) => {
    const size = Buffer.byteLength(part) + 2;
    if (used + size > room) return false;
    used += size;
    return true;
  });
  return `${paragraphs([...fitting, fitting.length < parts.filter(Boolean).length && notice])}
`;
}

// src/report/markdown-sections.ts
function headline(result) {
  const reasons = result.reasons.map((reason) => `- ${text(reason)}`).join("\n");
  return paragraphs([`${tally(result)}, in ${formatDuration(result.durationMs)}.`, reasons]);
}
function limited(header, rows, maxRows) {
  const rest = rows.length - maxRows;
  return paragraphs([table2(header, rows.slice(0, maxRows)), rest > 0 && `${rest} more are in the full report.`]);
}
var label = ({ specs }, spec, id) => text(specs.length > 1 ? `${id} (${spec})` : id);
function scenarioTable(result, maxRows = Infinity) {
  const rows = failuresFirst(result.scenarios).map(({ spec, id, title, types, verdict }) => [
    label(result, spec, id),
    text(shorten(title, 200)),
    types.join(", "),
    verdict === "pass" ? verdict : `**${verdict}**`
  ]);
  return rows.length ? limited(["Scenario", "Title", "Type", "Verdict"], rows, maxRows) : "";
}
function blockedSection(result, withLog) {
  return blockers(result).map(
    ({ blocker: { kind, reason, log }, ids }) => paragraphs([
      `**Blocked (${kind})**: ${text(listOf(ids))}. ${text(reason)}`,
      withLog && log.length > 0 && block2(log.map((line) => shorten(line, 500)).join("\n"))
    ])
  );
}
function failureNote({ spec, id, title, verdict, steps }, withValues) {
  const step = failedStep(steps);
  if (!step || verdict !== "fail" && verdict !== "flaky") return "";
  const place = code(formatPlace({ file: step.file ?? spec, line: step.line }));
  const what = verdict === "flaky" ? "failed, then passed when run again," : "failed";
  const values = `
  - Expected: ${code(step.expected)}
  - Actual: ${code(step.actual)}`;
  return `- **${text(id)}: ${text(shorten(title, 200))}** ${what} at ${place}: ${code(shorten(step.text, 200))}${withValues ? values : ""}`;
}
function findingTable({ findings }, cite2, maxRows = Infinity) {
  const rows = findings.map(({ id, severity, message, routes, evidence }) => [
    severity,
    text(message),
    code(listOf(routes, 3)),
    code(id),
    evidence.slice(0, 1).map(cite2).join("")
  ]);
  return rows.length ? limited(["Severity", "Finding", "Where", "Id", "Evidence"], rows, maxRows) : "";
}
function coverageTable(result, cite2, maxRows = Infinity) {
  const rows = result.coverage.map(({ spec, id, text: wording, status, scenarios, evidence }) => [
    label(result, spec, id),
    text(shorten(wording, 300)),
    status === "proven" ? status : `**${status}**`,
    text(scenarios.join(", ")),
    evidence.slice(0, 6).map(cite2).join(", ")
  ]);
  return rows.length ? limited(["Requirement", "Text", "Status", "Scenarios", "Evidence"], rows, maxRows) : "The specs list no requirements.";
}
function notExecutedList({ notExecuted }, withReasons, maxRows = Infinity) {
  const lines = notExecuted.slice(0, maxRows).map(({ what, why, file, line }) => {
    return `- ${code(shorten(what, 300))}${file ? ` (${text(formatPlace({ file, line }))})` : ""}${withReasons ? `: ${text(why)}` : ""}`;
  });
  const rest = notExecuted.length - lines.length;
  return [...lines, ...rest ? [`- ${rest} more are in the full report.`] : []].join("\n") || "Nothing: every line of the specs ran.";
}

// src/report/markdown.ts
var cite = (path6) => link(path6);
function renderMarkdown(result) {
  const ignored = result.ignored.map(({ message, reason }) => `- Ignored: ${text(message)}. Reason: ${text(reason)}`).join("\n");
  const report = paragraphs([
    `# Proof report: ${result.verdict}`,
    headline(result),
    `Run at ${result.startedAt} on ${result.specs.map(({ path: path6 }) => code(path6)).join(", ") || "no spec"}. The app's output is in ${link("app.log")}.`,
    "## Summary",
    scenarioTable(result),
    result.scenarios.map((scenario) => failureNote(scenario, true)).filter(Boolean).join("\n"),
    ...blockedSection(result, true),
    (result.findings.length > 0 || ignored) && "## Findings",
    findingTable(result, cite),
    ignored,
    "## Coverage",
    coverageTable(result, cite),
    "## Not executed",
    notExecutedList(result, true),
    "## Evidence",
    "A curl command reads each redacted value from the variable that it names. Its port is that of this run.",
    ...failuresFirst(result.scenarios).map(scenarioSection)
  ]);
  return `${report}
`;
}
function scenarioSection(scenario) {
  const { spec, id, title, line, verdict, covers, replay, attempts } = scenario;
  const pictured2 = /* @__PURE__ */ new Set();
  return paragraphs([
    `### ${text(id)}: ${text(title)} (${verdict})`,
    `${code(formatPlace({ file: spec, line }))}${covers.length ? `, covers ${text(covers.join(", "))}` : ""}. Replay: ${code(replay)}`,
    attemptSection(scenario, pictured2),
    ...attempts.map(
      (attempt) => paragraphs([
        `#### Attempt ${attempt.attempt}: ${attempt.verdict}`,
        attempt.blockedBy ? text(attempt.blockedBy.reason) : attemptSection(attempt, pictured2)
      ])
    )
  ]);
}
function attemptSection({ steps, browser, cuts }, pictured2) {
  const pages = browser?.pages.filter(({ views }) => views.length > 0) ?? [];
  const rows = pages.map(({ url, views }) => [
    code(pathOf(url)),
    views.map(({ device, picture: picture2 }) => link(picture2, device)).join(", ")
  ]);
  return paragraphs([
    steps.map((step) => stepItem(step, pictured2)).join("\n"),
    rows.length > 0 && table2(["Page", "Pictures"], rows),
    browser && `Also: ${Object.values(browser.files).map((path6) => link(path6, path6.split("/").at(-1))).join(", ")}.`,
    cuts.length > 0 && `Limits of this evidence:

${cuts.map((cut) => `- ${text(cut)}`).join("\n")}`
  ]);
}
function stepItem(step, pictured2) {
  const { status, phase, expectation, expected, actual, evidence, exhibits, steps } = step;
  const isClaim = expected !== "" && (expectation || status === "failed" || step.text.startsWith("Budget:"));
  const details = isClaim ? [`- Expected: ${code(expected)}`, `- Actual: ${code(actual)}`, `- Evidence: ${evidence.map(cite).join(", ")}`] : actual ? [`- ${code(actual)}`] : [];
  const inner = steps && status !== "passed" ? steps.map((child) => stepItem(child, pictured2)) : [];
  const shown = exhibits.map((exhibit2) => exhibitBlock(exhibit2, pictured2)).filter(Boolean).map((part) => `
${part}
`);
  const body = [...details, ...inner, ...shown].join("\n").replace(/^(?=.)/gm, "  ");
  const head = `- ${status === "passed" ? status : `**${status}**`}${phase === "main" ? "" : ` (${phase})`}: ${code(step.text)}`;
  return body ? `${head}
${body}` : head;
}
function exhibitBlock(exhibit2, pictured2) {
  switch (exhibit2.kind) {
    case "picture":
      return pictured2.has(exhibit2.path) || !pictured2.add(exhibit2.path) ? "" : `!${link(exhibit2.path, exhibit2.caption)}`;
    case "http": {
      const { curl = "", response } = exhibit2;
      const body = response?.binary ? `[binary body, ${count(response.bytes, "byte")}]` : response?.body;
      return paragraphs([
        block2(curl, "sh"),
        block2(response ? `HTTP ${response.status} in ${formatDuration(response.timeMs)}

${body}` : "No answer")
      ]);
    }
    case "mail":
      return block2(
        `From: ${exhibit2.from}
To: ${exhibit2.to.join(", ")}
Subject: ${exhibit2.subject}

${exhibit2.text}`
      );
    default:
      return block2(observationLines(exhibit2).join("\n"));
  }
}

// src/report/measurements.ts
var maxTargets = 40;
function renderMeasurements({ path: path6, scenarios }) {
  const sections2 = scenarios.flatMap(
    ({ id, title, attempts }) => attempts.flatMap(
      ({ attempt, browser }) => browser ? [`## ${text(id)}: ${text(title)}${attempt > 1 ? ` (attempt ${attempt})` : ""}`, browserSection(browser)] : []
    )
  );
  return sections2.length ? `${paragraphs([`# Measurements for ${code(path6)}`, ...sections2])}
` : void 0;
}
function browserSection({ navigations, pages, console }) {
  const rows = navigations.map(({ url, vitals, slowNetwork }) => [
    code(pathOf(url)) + (slowNetwork ? " (throttled)" : ""),
    ...vitalNames.map(
      (name) => vitals[name] === void 0 ? "not measured" : formatQuantity(vitals[name], name === "CLS" ? "number" : "ms")
    )
  ]);
  return paragraphs([
    rows.length > 0 && table2(["Navigation", ...vitalNames], rows),
    `Console errors: ${pageErrors(console).length}.`,
    ...pages.map(pageSection)
  ]);
}
function pageSection({ url, copy, device, views, width, tapTargets, violations, images }) {
  const beside = (file) => file.split("/").slice(2).join("/");
  const facts2 = [
    ...views.map(
      (view) => `${link(beside(view.picture), view.device)}: ${Math.round(view.width)} x ${Math.round(view.height)} px, ${count(view.slices.length, "slice")}`
    ),
    width && `Width on a ${width.device} px screen: ${width.page} px`,
    images && `Images: ${images.length}, of which loaded: ${images.filter(({ loaded }) => loaded).length}`,
    violations && `axe violations at ${device} width: ${violations.length}`,
    ...(violations ?? []).slice(0, maxTargets).map(
      ({ rule, element, contrast }) => `${rule}: ${code(element.selector)}${contrast ? `, contrast ${contrast.ratio}, ${text(contrast.colours)}` : ""}`
    ),
    tapTargets && `Tap targets at phone width: ${tapTargets.length}${tapTargets.length > maxTargets ? `; the table has the ${maxTargets} with the shortest sides` : ""}`,
    copy && "Measured on a copy of the DOM, with scripts off"
  ];
  const targets = (tapTargets ?? []).toSorted((a, b) => Math.min(a.width, a.height) - Math.min(b.width, b.height)).slice(0, maxTargets);
  const rows = targets.map((target) => [
    code(target.name),
    target.region,
    `${target.width} px`,
    `${target.height} px`,
    target.inSentence ? "yes" : "no"
  ]);
  return paragraphs([
    `### ${code(pathOf(url))}`,
    facts2.filter(Boolean).map((fact) => `- ${fact}`).join("\n"),
    rows.length > 0 && table2(["Tap target", "Region", "Width", "Height", "In a sentence"], rows)
  ]);
}

// src/flows/proof.ts
function writeProof(raw, { redactor, proof, logs }) {
  const record = JSON.parse(JSON.stringify(seal(raw, redactor, proof)));
  const result = judgeRun(record);
  proof.write(proofFiles.log, redactor.text(printable(logs.map((log) => log.since(0)).join("\n"))));
  for (const spec of record.specs) {
    const measurements = renderMeasurements(spec);
    if (measurements) proof.write(measurementsFile(spec.folder), measurements);
  }
  proof.write(proofFiles.junit, renderJunit(result));
  proof.write(proofFiles.markdown, renderMarkdown(result));
  proof.write(
    proofFiles.html,
    renderHtml(result, (file) => proof.read(file))
  );
  proof.write(proofFiles.record, `${JSON.stringify({ ...record, hashes: proof.hashes })}
`);
  proof.write(proofFiles.result, `${JSON.stringify(result, null, 2)}
`);
  return result;
}

// src/flows/verify.ts
var defaultOut = ".proofgate/verification";
async function verify(options) {
  const redactor = redactorFor(options);
  try {
    return await verifyWith(options, redactor);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(redactor.data(error.problems));
    if (error instanceof Error)
      Object.assign(error, { message: redactor.text(error.message), stack: redactor.text(error.stack ?? "") });
    throw error;
  }
}
async function verifyWith(options, redactor) {
  const { config, url, signal, vars = {}, only = [] } = options;
  const startedAt = /* @__PURE__ */ new Date();
  const out = path5.resolve(options.out ?? defaultOut);
  const plan = preflight(options);
  checkDestination(out);
  learnWrittenCredentials(redactor, plan);
  const onProgress = (event) => options.onProgress(redactor.data(event));
  for (const problem of plan.warnings) onProgress({ type: "problem", problem });
  const proof = new ProofFolder();
  const run = {
    config,
    url,
    variables: vars,
    journeys: plan.journeys,
    redactor,
    drivers: new Drivers(config),
    proof,
    logs: [],
    signal,
    onProgress
  };
  const jobs = jobsFor(plan, options);
  const today = startedAt.toISOString().slice(0, 10);
  const due = jobs.filter(({ scenario }) => !skipOf(scenario, today));
  let result;
  try {
    const attempts = await runJobs(run, due, options.workers ?? config.workers);
    const record = {
      ...{ format: 1, startedAt: startedAt.toISOString(), durationMs: Date.now() - startedAt.getTime() },
      settings: { audits: config.audits, ignore: config.ignore, partial: only.length > 0 },
      baseline: null,
      specs: specRecords(
        plan,
        options,
        new Map(jobs.map((job) => [job.scenario, attempts.get(job) ?? [unrunAttempt(job, 1, null)]])),
        today
      ),
      hashes: {}
    };
    result = writeProof(record, run);
  } catch (error) {
    proof.discard();
    throw error;
  }
  const files = proof.finish();
  if (signal.aborted && fs6.existsSync(path5.join(out, proofFiles.manifest)))
    return { result, folder: proof.staging, files };
  proof.publish(out);
  return { result, folder: out, files };
}
function jobsFor({ specs, isSelected }, { config }) {
  const folders = specFolders(specs.map((spec) => spec.path));
  const gathering = {
    evidence: config.evidence,
    audits: config.audits,
    stepPictures: config.evidence.viewports.length > 0
  };
  return specs.flatMap((spec, index) => {
    const names = new Names(["observations.md"]);
    const shared = {
      spec: spec.path,
      specFolder: folders[index] ?? "",
      budgets: { ...config.budgets, ...spec.budgets },
      gathering
    };
    const selected = spec.scenarios.filter((scenario) => isSelected(spec, scenario));
    return selected.map((scenario) => ({ ...shared, scenario, fileName: names.take(fileName(scenario.id)) }));
  });
}
function skipOf({ skip }, today) {
  if (!skip || skip.until !== void 0 && skip.until < today) return void 0;
  return `${skip.reason} (${skip.until ? `until ${skip.until}` : "with no end date"})`;
}
function specRecords({ specs }, options, attempts, today) {
  const { config, url, vars = {} } = options;
  const folders = specFolders(specs.map((spec) => spec.path));
  const flags = [
    ...config.exists && config.file !== "proofgate.yml" ? ["--config", config.file] : [],
    ...url === void 0 ? [] : ["--url", url],
    ...Object.entries(vars).flatMap(([name, value]) => ["--var", `${name}=${value}`])
  ];
  return specs.map(({ path: file, title, draft, budgets, requirements, scenarios }, index) => ({
    ...{ path: file, title, draft, folder: folders[index] ?? "" },
    budgets: { ...config.budgets, ...budgets },
    requirements: requirements.map(({ id, text: text2, line }) => ({ id, text: text2, line })),
    scenarios: scenarios.map((scenario) => ({
      ...{ id: scenario.id, title: scenario.title, line: scenario.line },
      covers: [...new Set(scenario.covers.map(({ id }) => id))],
      replay: ["proofgate", "verify", file, "--only", scenario.id, ...flags].map(shellQuote).join(" "),
      selected: attempts.has(scenario),
      skipped: skipOf(scenario, today),
      attempts: attempts.get(scenario) ?? []
    }))
  }));
}

// src/run/cancellation.ts
import { setMaxListeners as setMaxListeners2 } from "node:events";
function cancelOnSignals() {
  const controller = new AbortController();
  setMaxListeners2(0, controller.signal);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => controller.abort(new BlockedError(`The run was cancelled (${name}).`)));
  }
  return controller.signal;
}

export {
  text,
  code,
  paragraphs,
  within,
  headline,
  scenarioTable,
  blockedSection,
  failureNote,
  findingTable,
  coverageTable,
  notExecutedList,
  verify,
  cancelOnSignals
};
