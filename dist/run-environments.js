import {
  Placeholders,
  appReceives,
  configMentions
} from "./app-placeholders.js";
import {
  runAttempt
} from "./run-scenario-runner.js";
import {
  readManifest,
  readProofFile,
  sha256
} from "./evidence-limits.js";
import {
  preconditionFolder,
  proofFiles
} from "./evidence-layout.js";
import {
  runCommand
} from "./app-command.js";
import {
  allSteps
} from "./core-record.js";
import {
  ProcessTree,
  describeExit
} from "./steps-sql.js";
import {
  displayPath
} from "./core-text-file.js";
import {
  openDatabase
} from "./probes-database.js";
import {
  freePort,
  isListening,
  isTaken
} from "./app-ports.js";
import {
  sleep
} from "./core-waiting.js";
import {
  isLoopback,
  lookupBothLoopbacks
} from "./core-loopback.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  inheritedEnvironment
} from "./core-environment-variables.js";
import {
  printable
} from "./core-wording.js";
import {
  BlockedError,
  InputError,
  codeOf,
  formatPlace,
  messageOf
} from "./core-errors.js";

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
    fs.rmSync(this.staging, { recursive: true, force: true });
  }
  /** A finished proof that was not published is all there is of its run, and stays. */
  discardUnfinished() {
    if (!this.#hashes.has(proofFiles.manifest)) fs.rmSync(this.staging, { recursive: true, force: true });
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

// src/run/environment.ts
import fs3 from "node:fs";
import os2 from "node:os";
import path3 from "node:path";

// src/app/readiness.ts
import http from "node:http";
import https from "node:https";
async function awaitReady({
  url,
  path: path4,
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
    const address = path4 ? new URL(/^https?:/.test(path4) ? path4 : base.href.replace(/\/?$/, "/") + path4.replace(/^\//, "")) : base;
    const answer = await ask(address, Math.min(Math.max(left(), 1e3), 3e4), signal);
    signal.throwIfAborted();
    const reason = hopeless();
    if (reason) return { problem: reason };
    if (typeof answer === "number" && answer < (path4 ? 400 : 500)) return { url: base };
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
    const request = (address.protocol === "https:" ? https : http).get(address, options, (response) => {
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
  get #readyTimeoutMs() {
    return this.#options.config.app.timeout ?? (this.#options.ours ? 6e4 : 1e4);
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
      timeoutMs: this.#readyTimeoutMs,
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
  async run(command, timeoutMs, signal) {
    const finished = await this.#run(command, timeoutMs, signal);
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
    const command = placeholders.command(config.app.start ?? "");
    log.mark(`start: ${command.display}`);
    const env = { ...this.#environment(), ...command.env };
    this.#server = new ProcessTree(command.script, { cwd: config.root, env, onOutput: (text) => log.write(text) });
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
    const reason = `The app was not ready after ${formatDuration(this.#readyTimeoutMs)}: ${problem}. ${advice}.`;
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
  #run(command, timeoutMs, signal = this.#options.signal) {
    const { config, log } = this.#options;
    log.mark(`run: ${command.display.split("\n")[0]}`);
    return runCommand(command, {
      cwd: config.root,
      env: this.#environment(),
      onOutput: (text) => log.write(text),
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

// src/app/live-surroundings.ts
import fs2 from "node:fs";
import path2 from "node:path";
import { parseEnv } from "node:util";
var envFile = /^(\.env(\..+)?|.+\.env|\.envrc|\.dev\.vars)$/;
var sampleFile = /example|sample|template/i;
var liveKey = /\b([sr]k_live_\w{8}|AKIA[0-9A-Z]{16}|gh[pousr]_\w{30}|github_pat_\w{20}|glpat-[\w-]{16}|xox[bpa]-\d[\w-]{10}|sk-(ant|proj|live)-[\w-]{16}|SG\.[\w-]{16,}\.|shpat_\w{20}|npm_\w{30})/;
var placeholder = /x{6}|\.\.\.|your[-_]|changeme|placeholder/i;
var storeScheme = /^(jdbc:)?(postgres(ql)?|mysql2?|mariadb|mongodb|rediss?|amqps?|mssql|sqlserver|libsql|cockroachdb|clickhouse|smtps?)(\+\w+)?:\/\//i;
var storeName = /(^|_)(DATABASE|DB|POSTGRES(QL)?|MYSQL|MARIADB|MONGO(DB)?|REDIS|ELASTICSEARCH|SUPABASE)(_\w+)?_(URL|URI|DSN|HOST(NAME)?)$|^PGHOST(ADDR)?$/i;
var localHost = /^(|127\.[\d.]+|0\.0\.0\.0|\[?::1\]?|(.+\.)?localhost|host\.(docker|containers)\.internal|db|database|postgres(ql)?|mysql|mariadb|mongo(db)?|redis|rabbitmq|mail(pit|hog)?|\/.*|%2f.*)$/i;
function refuseLiveSurroundings(config) {
  const refuse = (what, name, otherwise) => new BlockedError(
    `The app was not started: ${what}. ${otherwise}, or if tests may use it, add "${name}" to "allow" in ${config.file}.`
  );
  const isChosen = (name) => config.allow.includes(name) || Object.hasOwn(config.app.env, name);
  const given = [config.database ?? "", ...Object.values(config.app.env)];
  const isRemote = ([name, value = ""]) => {
    const host = hostIn(name, value);
    const isGiven = given.some((text) => text.includes(`\${secrets.${name}}`) || hostIn("DB_URL", text) === host);
    return !isChosen(name) && !localHost.test(host) && !isGiven;
  };
  const [inherited] = Object.entries(inheritedEnvironment(config.secrets)).find(isRemote) ?? [];
  if (inherited) throw refuse(`it would inherit ${inherited}, which points at another machine`, inherited, "Unset it");
  for (const file of envFilesAround(config.root)) {
    const name = path2.relative(config.root, file).replaceAll(path2.sep, "/");
    if (config.allow.includes(name)) continue;
    const isLive = ([key, value = ""]) => !isChosen(key) && liveKey.test(value) && !placeholder.test(value) || isRemote([key, value]);
    const [live] = Object.entries(parseEnv(fs2.readFileSync(file, "utf8"))).find(isLive) ?? [];
    if (live) throw refuse(`${live} in ${displayPath(file)} looks like a live credential`, name, "Move the file away");
  }
}
function hostIn(name, value) {
  const isStore = storeName.test(name);
  if (!isStore && !storeScheme.test(value)) return "";
  if (/^(sqlite|file|unix)|\$\{?\w/i.test(value.replace(/\/\/.*@/, ""))) return "";
  const address = /(?:^|[\s;?&])(?:host|server)=([^\s;,&]+)|@tcp\(([^:)]+)/i.exec(value) ?? /:\/\/(?:[^?]*@)?(\[[^\]]*\]|[^:/?,;]*)/.exec(value);
  if (address) return address[1] ?? address[2] ?? "";
  return /HOST(NAME|ADDR)?$/i.test(name) ? value.replace(/:\d+$/, "") : "";
}
function envFilesAround(root) {
  const chain = [root];
  for (let folder = root; !fs2.existsSync(path2.join(folder, ".git")) && folder !== path2.dirname(folder); ) {
    folder = path2.dirname(folder);
    chain.push(folder);
  }
  const isInRepository = fs2.existsSync(path2.join(chain.at(-1) ?? root, ".git"));
  return (isInRepository ? chain : [root]).flatMap(
    (folder) => fs2.readdirSync(folder).filter((name) => envFile.test(name) && !sampleFile.test(name)).map((name) => path2.join(folder, name)).filter((file) => fs2.statSync(file, { throwIfNoEntry: false })?.isFile())
  );
}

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
  write(text) {
    if (this.#tail.length === 0 && this.#head.length < headLength) {
      this.#head += text;
      return;
    }
    this.#tail.push(text);
    this.#tailSize += text.length;
    while (this.#tailSize > tailLength) {
      const size = this.#tail.shift()?.length ?? 0;
      this.#tailSize -= size;
      this.#dropped += size;
    }
  }
  /** A line of ours between the app's. */
  mark(text) {
    const last = this.#tail.at(-1) ?? this.#head;
    this.write(`${last === "" || last.endsWith("\n") ? "" : "\n"}[proofgate] ${text}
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
    const scratch = fs3.realpathSync(fs3.mkdtempSync(path3.join(os2.tmpdir(), "proofgate-scratch-")));
    fs3.chmodSync(scratch, 493);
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
  /** Frees the inbox's port for another process to listen on. No step can read mail after it. */
  async releaseInbox() {
    await this.#inbox?.close();
    this.#inbox = void 0;
  }
  database() {
    const { config, redactor } = this.#run;
    if (config.database === void 0)
      throw new BlockedError(`There is no database to query. Set "database" in ${config.file}.`);
    const address = this.placeholders.address(config.database);
    redactor.learnUrl(address);
    this.#database ??= openDatabase(address, config.root, config.locate("database"));
    return this.#database;
  }
  async stop() {
    await this.#database?.then((database) => database.close()).catch(() => {
    });
    await this.app.stop();
    await this.#inbox?.close();
    await fs3.promises.rm(this.placeholders.values.scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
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
    if (setup || seed || this.ours) refuseLiveSurroundings(config);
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
      derived: false,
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
    const pictures = step?.exhibits.flatMap((exhibit) => exhibit.kind === "picture" ? [`picture: ${exhibit.path}`] : []) ?? [];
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

export {
  ProofFolder,
  checkDestination,
  Environments
};
