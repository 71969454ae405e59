import {
  Placeholders,
  appReceives,
  configMentions,
  mentions
} from "./app-placeholders.js";
import {
  runCommand
} from "./app-command.js";
import {
  runAttempt
} from "./run-browser-evidence.js";
import {
  ProcessTree,
  describeExit
} from "./steps-sql.js";
import {
  allSteps
} from "./core-record.js";
import {
  preconditionFolder
} from "./evidence-manifest.js";
import {
  freePort,
  isListening,
  isTaken,
  portOf
} from "./app-ports.js";
import {
  require_http
} from "./node-http.js";
import {
  isLoopback,
  lookupBothLoopbacks
} from "./core-loopback.js";
import {
  inheritedEnvironment
} from "./core-environment-variables.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import {
  displayPath
} from "./core-text-file.js";
import {
  printable
} from "./core-wording.js";
import {
  openDatabase
} from "./probes-database.js";
import {
  pollInterval,
  sleep
} from "./core-waiting.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  BlockedError,
  InputError,
  codeOf,
  formatPlace,
  messageOf
} from "./core-errors.js";
import {
  __toESM
} from "./chunk-CZ7CSFO4.js";

// src/run/environment.ts
import fs2 from "node:fs";
import os from "node:os";
import path2 from "node:path";

// src/app/readiness.ts
var import_node_http = __toESM(require_http(), 1);
import https from "node:https";
async function awaitReady({
  url,
  path: path3,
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
    const address = path3 ? new URL(/^https?:/.test(path3) ? path3 : base.href.replace(/\/?$/, "/") + path3.replace(/^\//, "")) : base;
    const headers = headersFor?.(address.href) ?? [];
    const answer = await ask(address, headers, Math.min(Math.max(left(), 1e3), 3e4), signal);
    signal.throwIfAborted();
    const reason = hopeless();
    if (reason) return { problem: reason };
    if (!ours && headers.length > 0 && (answer === 401 || answer === 403))
      return { problem: `GET ${address.href} answered ${answer}, so "app.headers" or "app.ready" may be wrong` };
    if (typeof answer === "number" && answer < (path3 ? 400 : 500)) return { url: base };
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
      lookup: lookupBothLoopbacks,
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
    const position = log.position;
    if (ours) await this.#launch(url);
    this.#options.onWaiting();
    const readiness = await awaitReady({
      ...{ url, ours, headersFor, signal },
      path: config.app.ready && placeholders.text(config.app.ready),
      timeoutMs: this.#readyTimeoutMs,
      hopeless: () => this.exit && `The app ${describeExit(this.exit)} before it was ready`
    });
    if ("problem" in readiness) {
      if (this.exit) await this.#server?.drain();
      throw this.#notReady(readiness.problem, log.lines(position).slice(-shownLines));
    }
    if (ours && isLoopback(url.hostname) && !/^https?:/.test(config.app.ready ?? "")) this.#port = portOf(url);
    if (readiness.url !== url) placeholders.values.url = readiness.url.href.replace(/\/$/, "");
  }
  async bringToState(key, script) {
    this.#trees.push(await this.#prepare(key, script, this.#options.config["command-timeout"]));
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
    const { config, placeholders, log, leftovers } = this.#options;
    const port = portOf(url);
    if (isLoopback(url.hostname) && await isTaken(port)) {
      const advice = "Stop what is using it, use ${port} for a free one, or pass --url to verify the app that is running";
      throw new BlockedError(`Port ${port} is already taken. ${advice}.`, { place: config.locate("app", "url") });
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
    const { config, placeholders, log, leftovers } = this.#options;
    log.mark(`run: ${command.display.split("\n")[0]}`);
    return runCommand(command, {
      cwd: config.root,
      env: placeholders.environment(),
      onOutput: (text) => log.write(text),
      leftovers,
      timeoutMs,
      signal
    });
  }
};

// src/app/live-surroundings.ts
import fs from "node:fs";
import path from "node:path";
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
  const given = [
    config.database ?? "",
    ...[config.app, ...Object.values(config.services)].flatMap(({ env }) => Object.values(env))
  ];
  const isRemote = ([name, value = ""]) => {
    const host = hostIn(name, value);
    const isGiven = given.some((text) => text.includes(`\${secrets.${name}}`) || hostIn("DB_URL", text) === host);
    return !isChosen(name) && !localHost.test(host) && !isGiven;
  };
  const [inherited] = Object.entries(inheritedEnvironment(config.secrets)).find(isRemote) ?? [];
  if (inherited) throw refuse(`it would inherit ${inherited}, which points at another machine`, inherited, "Unset it");
  for (const file of envFilesAround(config.root)) {
    const name = path.relative(config.root, file).replaceAll(path.sep, "/");
    if (config.allow.includes(name)) continue;
    const isLive = ([key, value = ""]) => !isChosen(key) && liveKey.test(value) && !placeholder.test(value) || isRemote([key, value]);
    const [live] = Object.entries(parseEnv(fs.readFileSync(file, "utf8"))).find(isLive) ?? [];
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
  for (let folder = root; !fs.existsSync(path.join(folder, ".git")) && folder !== path.dirname(folder); ) {
    folder = path.dirname(folder);
    chain.push(folder);
  }
  const isInRepository = fs.existsSync(path.join(chain.at(-1) ?? root, ".git"));
  return (isInRepository ? chain : [root]).flatMap(
    (folder) => fs.readdirSync(folder).filter((name) => envFile.test(name) && !sampleFile.test(name)).map((name) => path.join(folder, name)).filter((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile())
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
  /** A line of ours, or of a service, between the app's. */
  mark(text, author = "proofgate") {
    const last = this.#tail.at(-1) ?? this.#head;
    this.write(`${last === "" || last.endsWith("\n") ? "" : "\n"}[${author}] ${text}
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
  /** The lines of the app and its services since a position. */
  lines(position) {
    return printable(this.since(position)).split("\n").filter((line) => line.trim() !== "" && !line.startsWith("[proofgate] "));
  }
};

// src/app/service.ts
var shownLines2 = 20;
var longestLine = 1024 * 1024;
var Service = class {
  #name;
  #settings;
  #options;
  #output = new Log();
  #unfinishedLine = "";
  #tree;
  constructor(name, settings, options) {
    this.#name = name;
    this.#settings = settings;
    this.#options = options;
  }
  /** The start of a sentence on how it ended, if it has. */
  get ending() {
    const exit = this.#tree?.finalExit;
    return exit && `The service "${this.#name}" ${describeExit(exit)}`;
  }
  get lastLines() {
    return this.#output.lines(0).slice(-shownLines2);
  }
  async start() {
    const { config, placeholders, log } = this.#options;
    const { start, env, timeout } = this.#settings;
    await this.#refuseTakenPort();
    const command = placeholders.command(start);
    log.mark(`start ${this.#name}: ${command.display}`);
    this.#tree = new ProcessTree(command.script, {
      cwd: config.root,
      env: { ...placeholders.environment(env), ...command.env },
      onOutput: (text) => this.#write(text)
    });
    const problem = await this.#awaitReady();
    if (this.ending) {
      await this.#tree.drain();
      throw this.#blocked(`${this.ending} before it was ready. Check its "start" and its output.`, "start");
    }
    if (problem) {
      const late = `The service "${this.#name}" was not ready after ${formatDuration(timeout)}`;
      throw this.#blocked(`${late}: ${problem}. Check its "ready", or raise its "timeout".`, "ready");
    }
  }
  async stop() {
    await this.#tree?.stop();
    if (this.#unfinishedLine) this.#write("\n");
  }
  /** Whatever has a fixed port would answer in the service's place. */
  async #refuseTakenPort() {
    const { ready } = this.#settings;
    const url = typeof ready === "string" ? URL.parse(this.#options.placeholders.text(ready)) : null;
    if (!url?.port || !isLoopback(url.hostname) || !await isTaken(Number(url.port))) return;
    const advice = `Stop what is using it, or use \${${this.#name}.port} for a free one`;
    throw this.#blocked(`Port ${url.port} of the service "${this.#name}" is already taken. ${advice}.`, "ready");
  }
  /** Gives what was still wrong when the time ran out. */
  async #awaitReady() {
    const { config, placeholders, signal } = this.#options;
    const { start, env, ready, timeout } = this.#settings;
    const address = placeholders.services.get(this.#name);
    if (!address) return void 0;
    const url = new URL(address.url);
    const own = [`${this.#name}.port`, `${this.#name}.url`];
    let problem;
    if (typeof ready === "string") {
      const path3 = placeholders.text(ready);
      const hopeless = () => this.ending;
      const readiness = await awaitReady({ url, path: path3, timeoutMs: timeout, ours: true, hopeless, signal });
      if ("problem" in readiness) problem = readiness.problem;
    } else if (ready) {
      const printed = () => this.#output.lines(0).some((line) => line.includes(ready.log));
      if (!await this.#poll(printed)) problem = `it has not printed "${ready.log}"`;
    } else if (mentions(config, [start, ...Object.values(env)], own)) {
      if (!await this.#poll(() => isTaken(address.port))) problem = `nothing listens on port ${address.port}`;
    }
    address.url = (await whereItListens(url)).origin;
    return problem;
  }
  async #poll(holds) {
    const started = performance.now();
    while (!await holds()) {
      const elapsed = performance.now() - started;
      if (this.ending || elapsed > this.#settings.timeout) return false;
      await sleep(pollInterval(elapsed), this.#options.signal);
    }
    return true;
  }
  /** In whole lines, so that its name cannot land in the middle of a secret. */
  #write(text) {
    this.#output.write(text);
    const lines = (this.#unfinishedLine + text).split("\n");
    this.#unfinishedLine = (lines.at(-1)?.length ?? 0) > longestLine ? "" : lines.pop() ?? "";
    for (const line of lines) this.#options.log.mark(line, this.#name);
  }
  #blocked(reason, key) {
    const place = this.#options.config.locate("services", this.#name, key);
    return new BlockedError(reason, { place, log: this.lastLines });
  }
};

// src/run/mailbox.ts
var elsewhere = 'Set "inbox" to the URL of a Mailpit that it sends to, or to "builtin:2525" for a fixed SMTP port';
var Mailbox = class {
  /** Why Mailpit could not be read at the last look. */
  fault;
  #run;
  #placeholders;
  #ours;
  #builtIn;
  #mailpit;
  constructor(run, placeholders, ours) {
    this.#run = run;
    this.#placeholders = placeholders;
    this.#ours = ours;
  }
  get lastAt() {
    return (this.#builtIn ?? this.#mailpit)?.lastDeliveryAt ?? 0;
  }
  /** As of the last look. */
  get deliveries() {
    return (this.#builtIn ?? this.#mailpit)?.deliveries ?? [];
  }
  get #isBuiltIn() {
    return this.#run.config.inbox.startsWith("builtin");
  }
  async open() {
    const { config } = this.#run;
    if (!this.#isBuiltIn || config.inbox === "builtin" && !configMentions(config, "smtp.port")) return;
    const { Inbox } = await import("./probes-inbox.js");
    this.#builtIn = await Inbox.start(this.#placeholders.values["smtp.port"], config.locate("inbox"));
  }
  /** Asks Mailpit what has come. A fault is kept and not thrown, since it only concerns steps that read mail. */
  async look() {
    if (this.#isBuiltIn) return void 0;
    try {
      const { Mailpit } = await import("./probes-mailpit.js");
      this.#mailpit ??= new Mailpit(this.#mailpitAddress(), this.#run.config.locate("inbox"), this.#run.signal);
      await this.#mailpit.refresh();
      this.fault = void 0;
    } catch (error) {
      if (!(error instanceof BlockedError)) throw error;
      this.fault = error;
    }
    return this.fault;
  }
  /** All that has come. Blocks where mail would not come here, which would make "no email" true of any app. */
  async read(afterCommand) {
    const fault = await this.look();
    if (fault) throw fault;
    this.checkConnected(afterCommand);
    return this.deliveries;
  }
  checkConnected(afterCommand) {
    const { config } = this.#run;
    const connected = config.inbox !== "builtin" || afterCommand || this.#ours && appReceives(config, "smtp.port");
    if (!this.#isBuiltIn || this.#builtIn && connected) return;
    const advice = this.#ours ? 'Give it ${smtp.port} under "app.env"' : elsewhere;
    throw new BlockedError(`The app does not send its mail to the inbox. ${advice}.`, {
      place: this.#ours ? config.locate("app", "env") : config.locate("inbox")
    });
  }
  /** Frees the built-in inbox's port. No step can read mail there after it. */
  async close() {
    await this.#builtIn?.close();
    this.#builtIn = void 0;
  }
  #mailpitAddress() {
    const { config, redactor } = this.#run;
    const place = config.locate("inbox");
    const unstarted = this.#placeholders.unstartedIn(config.inbox);
    if (unstarted) {
      const reason = `The inbox is at \${${unstarted}}, which an app that proofgate did not start does not use`;
      throw new BlockedError(`${reason}. ${elsewhere}.`, { place });
    }
    const address = this.#placeholders.address(config.inbox);
    redactor.learnUrl(address);
    if (/^https?:$/.test(URL.parse(address)?.protocol ?? "")) return address;
    throw new BlockedError('"inbox" is not the URL of a Mailpit, such as http://127.0.0.1:8025.', { place });
  }
};

// src/run/environment.ts
function startsApp({ url, config }) {
  return url === void 0 && config.app.start !== void 0;
}
function startsAfresh(run) {
  const { app, services } = run.config;
  return startsApp(run) || app.reset !== void 0 || run.url === void 0 && Object.keys(services).length > 0;
}
var Environment = class _Environment {
  log = new Log();
  placeholders;
  app;
  mail;
  /** We start the app, and so can start it afresh. */
  ours;
  /** The attempts that were under way when the app crashed. */
  casualties = [];
  /** The database dropped the app's connections, so this start is of no more use. */
  cutOff = false;
  #run;
  #services = [];
  #headers = [];
  #database;
  constructor(run, port, smtpPort) {
    const { config, signal } = run;
    this.#run = run;
    this.ours = startsApp(run);
    const scratch = fs2.realpathSync(fs2.mkdtempSync(path2.join(os.tmpdir(), "proofgate-scratch-")));
    fs2.chmodSync(scratch, 493);
    this.placeholders = new Placeholders(config, { port, "smtp.port": smtpPort, scratch, url: "" }, run.variables);
    const { placeholders, ours, headersFor, log } = this;
    const leftovers = [scratch, run.proof.staging];
    const onWaiting = () => run.drivers.warmUp();
    this.app = new App({ config, placeholders, ours, headersFor, log, leftovers, onWaiting, signal });
    this.mail = new Mailbox(run, placeholders, ours);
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
    const { config } = this.#run;
    const others = [...config.origins, ...Object.keys(config.services).map((name) => `\${${name}.url}`)];
    const isThere = (origin) => !this.placeholders.unstartedIn(origin) && sameServer(address, this.placeholders.text(origin));
    return this.isApp(address) || others.some(isThere);
  }
  /** `app.headers` for the app, and none for any other address. */
  headersFor = (address) => this.isApp(address) ? this.#headers : [];
  /** The first service that has died. */
  get lostService() {
    return this.#services.find(({ ending }) => ending);
  }
  /** The start of a sentence on how the app or a service ended, if one has. */
  get ending() {
    return this.lostService?.ending ?? this.app.ending ?? (this.cutOff ? "The database dropped its connections" : void 0);
  }
  database() {
    const { config, redactor } = this.#run;
    if (config.database === void 0)
      throw new BlockedError(`There is no database to query. Set "database" in ${config.file}.`);
    const unused = this.url && !this.ours && this.placeholders.unstartedIn(config.database, ["scratch"]);
    if (unused) {
      const reason = `The database is at \${${unused}}, which an app that proofgate did not start does not use. Set "database" to that app's own.`;
      throw new BlockedError(reason, { place: config.locate("database") });
    }
    const address = this.placeholders.address(config.database);
    redactor.learnUrl(address);
    this.#database ??= openDatabase(address, config.root, config.locate("database"));
    return this.#database;
  }
  async stop() {
    await this.#database?.then((database) => database.close()).catch(() => {
    });
    await this.app.stop();
    for (const service of this.#services.toReversed()) await service.stop();
    await this.mail.close();
    await fs2.promises.rm(this.placeholders.values.scratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
    });
  }
  async #boot(setUpOnce) {
    const { config, url: given, redactor, signal } = this.#run;
    const { values } = this.placeholders;
    const services = given === void 0 ? Object.entries(config.services) : [];
    for (const [name] of services) {
      const port = await freePort();
      this.placeholders.services.set(name, { port, url: `http://127.0.0.1:${port}` });
    }
    const template = config.app.url ?? (this.ours ? "http://127.0.0.1:${port}" : "");
    values.url = (given ?? this.placeholders.address(template)).replace(/\/$/, "");
    if (values.url && !URL.canParse(values.url))
      throw new BlockedError(`"${values.url}" is not an address.`, { place: config.locate("app", "url") });
    if (values.url && !template.includes("${port}") || given)
      values.port = Number(URL.parse(values.url)?.port) || values.port;
    const variables = [config.app, ...Object.values(config.services)].flatMap(({ env }) => Object.values(env));
    for (const address of [values.url, config.database ?? "", config.inbox, ...variables]) redactor.learnUrl(address);
    this.#headers = this.#filledHeaders();
    await this.mail.open();
    const { setup, seed } = given === void 0 ? config.app : {};
    const reset = this.ours ? void 0 : config.app.reset;
    if (setup || seed || reset || this.ours || services.length) refuseLiveSurroundings(config);
    if (setup) await setUpOnce(() => this.app.setUp(setup));
    for (const [name, settings] of services) {
      const service = new Service(name, settings, { config, placeholders: this.placeholders, log: this.log, signal });
      this.#services.push(service);
      await service.start();
    }
    try {
      if (reset) await this.app.bringToState("reset", reset);
      if (values.url) await this.app.start();
      if (seed) await this.app.bringToState("seed", seed);
    } catch (error) {
      if (!this.lostService) throw error;
    }
    const lost = this.lostService;
    if (lost) throw new BlockedError(`${lost.ending} while the app was starting.`, { log: lost.lastLines });
  }
  #filledHeaders() {
    const { config, redactor } = this.#run;
    const headers = Object.entries(config.app.headers).map(([name, template]) => {
      const value = this.placeholders.text(template).trim();
      if (/^[\t -~]*$/.test(value)) return [name, value];
      throw new BlockedError(`The header "${name}" must be one line of ASCII.`, {
        place: config.locate("app", "headers", name)
      });
    });
    redactor.learnHeaders(headers);
    return headers;
  }
};
function sameServer(address, origin) {
  const [a, b] = [URL.parse(address), URL.parse(origin)];
  if (!a || !b || a.protocol !== b.protocol || a.port !== b.port) return false;
  return a.hostname === b.hostname || isLoopback(a.hostname) && isLoopback(b.hostname);
}

// src/run/environments.ts
var Environments = class {
  /** For each start of the app, the attempts that were under way if it crashed. */
  crashes = [];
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
  /** The app that scenarios share, started again if it or a service has died. */
  async shared() {
    const known = this.#shared;
    const environment = await known;
    if (environment && !environment.ending) return environment;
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
    if (startsApp(run))
      run.onProgress({ type: "stage", text: start === 1 ? "Starting the app" : "Starting the app afresh" });
    else if (run.config.app.reset) run.onProgress({ type: "stage", text: "Resetting the app" });
    let environment;
    try {
      environment = await Environment.start(run, (setUp) => {
        this.#setUp ??= setUp();
        return this.#setUp;
      });
      this.#running.add(environment);
      this.crashes.push(environment.casualties);
      if (environment.url) run.onProgress({ type: "stage", text: `The app is ready at ${environment.url}` });
      await this.#checkPrecondition(environment, start);
      this.#everStarted = true;
      return environment;
    } catch (thrown) {
      const error = unlessMachineFault(thrown);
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
  startsApp,
  startsAfresh,
  Environments
};
