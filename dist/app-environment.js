import {
  App,
  awaitReady,
  noEvidence,
  runAttempt,
  stubHeader,
  unannounced,
  whereItListens
} from "./runtime-readings.js";
import {
  allSteps,
  blockerOf
} from "./judge-scenario.js";
import {
  preconditionFolder
} from "./evidence-layout.js";
import {
  ProcessTree,
  describeExit
} from "./app-process-tree.js";
import {
  fitsWildcards
} from "./core-text-pattern-match.js";
import {
  freePort,
  isTaken,
  portOf
} from "./runtime-http-proxy-tunnel.js";
import {
  isLoopback
} from "./core-system-loopback.js";
import {
  Placeholders,
  appReceives,
  mentions,
  needsBuiltInInbox
} from "./app-placeholders.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  pathOf
} from "./core-page.js";
import {
  inheritedEnvironment
} from "./core-system-model-provider.js";
import {
  printable
} from "./core-text-wording.js";
import {
  openDatabase
} from "./runtime-database-database.js";
import {
  BlockedError,
  InputError,
  formatPlace
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  pollInterval,
  sleep
} from "./core-system-waiting.js";

// src/app/environment.ts
import fs2 from "node:fs";
import os from "node:os";
import path2 from "node:path";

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
    "config",
    `The app was not started: ${what}. ${otherwise}, or if tests may use it, add "${name}" to "allow" in ${config.file}.`
  );
  const isChosen = (name) => config.allow.includes(name) || Object.hasOwn(config.app.env, name);
  const given = [
    config.database ?? "",
    ...[config.app, ...Object.values(config.services)].flatMap(({ env }) => Object.values(env))
  ];
  const isRemote = ([name, value = ""]) => {
    const host = hostIn(name, value);
    const isGiven = given.some((text2) => text2.includes(`\${secrets.${name}}`) || hostIn("DB_URL", text2) === host);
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

// src/app/mailbox.ts
var elsewhere = 'Set "inbox" to the URL of a Mailpit that it sends to, or to "builtin:2525" for a fixed SMTP port';
var refusals = {
  "no-tls": 'it hung up on a server without STARTTLS. If it needs that, set "inbox-starttls: true"',
  certificate: "it hung up at STARTTLS, as a sender does that checks the inbox's self-signed certificate. Turn that check off",
  other: "it hung up first. The inbox takes plain SMTP or STARTTLS with any login, and whole addresses only"
};
var insistsOnTls = /* @__PURE__ */ new WeakSet();
var Mailbox = class {
  #options;
  #placeholders;
  #knowsOurPort;
  #builtIn;
  #feed;
  /** `knowsOurPort` says that the app was started with these placeholders. */
  constructor(options, placeholders, knowsOurPort) {
    this.#options = options;
    this.#placeholders = placeholders;
    this.#knowsOurPort = knowsOurPort;
    this.#feed = options.given?.mailFeed;
  }
  get lastAt() {
    return (this.#builtIn ?? this.#feed)?.lastDeliveryAt ?? 0;
  }
  /** As of the last look. */
  get deliveries() {
    return (this.#builtIn ?? this.#feed)?.deliveries ?? [];
  }
  get #isBuiltIn() {
    return this.#options.config.inbox.startsWith("builtin") && !this.#options.given?.mailFeed;
  }
  async open() {
    const { config } = this.#options;
    if (!this.#isBuiltIn || !needsBuiltInInbox(config)) return;
    const { Inbox } = await import("./runtime-mail-inbox.js");
    this.#builtIn = await Inbox.start(
      this.#placeholders.values["smtp.port"],
      config.locate("inbox"),
      config["inbox-starttls"] || insistsOnTls.has(config)
    );
  }
  turnedAway(since) {
    const { config } = this.#options;
    const inbox = this.#builtIn;
    const refusal = inbox?.refusal;
    if (!inbox || !refusal || refusal.at < since) return void 0;
    if (refusal.cause !== "other" && !config["inbox-starttls"]) {
      const isWanted = refusal.cause === "no-tls";
      inbox.offerTls(isWanted);
      if (isWanted) insistsOnTls.add(config);
      else insistsOnTls.delete(config);
    }
    const reason = `The app began to send mail, and the inbox did not get it: ${refusals[refusal.cause]}.`;
    return new BlockedError("mail-refused", reason, { place: config.locate("inbox") });
  }
  /** Asks Mailpit what has come. A fault is returned and not thrown, since it only concerns steps that read mail. */
  async look() {
    if (this.#isBuiltIn) return void 0;
    try {
      const { config, signal } = this.#options;
      const { Mailpit } = await import("./runtime-mail-mailpit.js");
      this.#feed ??= new Mailpit(this.#mailpitAddress(), config.locate("inbox"), signal);
      await this.#feed.refresh();
      return void 0;
    } catch (error) {
      if (error instanceof BlockedError) return error;
      throw error;
    }
  }
  checkConnected(afterCommand) {
    const { config } = this.#options;
    const connected = config.inbox !== "builtin" || afterCommand || this.#knowsOurPort && appReceives(config, "smtp.port");
    if (!this.#isBuiltIn || this.#builtIn && connected) return;
    const advice = this.#knowsOurPort ? 'Give it ${smtp.port} under "app.env"' : elsewhere;
    throw new BlockedError("inbox", `The app does not send its mail to the inbox. ${advice}.`, {
      place: this.#knowsOurPort ? config.locate("app", "env") : config.locate("inbox")
    });
  }
  /** Frees the built-in inbox's port. No step can read mail there after it. */
  async close() {
    await this.#builtIn?.close();
    this.#builtIn = void 0;
  }
  #mailpitAddress() {
    const { config, redactor } = this.#options;
    const place = config.locate("inbox");
    const unstarted = this.#placeholders.unstartedIn(config.inbox);
    if (unstarted) {
      const reason = `The inbox is at \${${unstarted}}, which an app that proofgate did not start does not use`;
      throw new BlockedError("inbox", `${reason}. ${elsewhere}.`, { place });
    }
    const address = this.#placeholders.address(config.inbox);
    redactor.learnUrl(address);
    if (/^https?:$/.test(URL.parse(address)?.protocol ?? "")) return address;
    throw new BlockedError("inbox", '"inbox" is not the URL of a Mailpit, such as http://127.0.0.1:8025.', { place });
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
  /** A line of ours, or of a service, between the app's. */
  mark(text2, author = "proofgate") {
    const last = this.#tail.at(-1) ?? this.#head;
    this.write(`${last === "" || last.endsWith("\n") ? "" : "\n"}[${author}] ${text2}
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
var shownLines = 20;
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
    return this.#output.lines(0).slice(-shownLines);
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
      onOutput: (text2) => this.#write(text2)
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
    const { start, env, port, ready, timeout } = this.#settings;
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
    } else if (port !== void 0 || mentions(config, [start, ...Object.values(env)], own)) {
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
  #write(text2) {
    this.#output.write(text2);
    const lines = (this.#unfinishedLine + text2).split("\n");
    this.#unfinishedLine = (lines.at(-1)?.length ?? 0) > longestLine ? "" : lines.pop() ?? "";
    for (const line of lines) this.#options.log.mark(line, this.#name);
  }
  #blocked(reason, key) {
    const place = this.#options.config.locate("services", this.#name, key);
    return new BlockedError("app-not-started", reason, { place, log: this.lastLines });
  }
};

// src/app/stub-server.ts
import { once } from "node:events";
import { text } from "node:stream/consumers";
var mostRequests = 1e4;
var StubServer = class _StubServer {
  requests = [];
  replyTo;
  #name;
  #server;
  constructor(name) {
    this.#name = name;
    this.#server = process.getBuiltinModule("node:http").createServer((request, response) => this.#answer(request, response).catch(() => response.destroy()));
  }
  static async start(name, port) {
    const stub = new _StubServer(name);
    await once(stub.#server.listen(port, "127.0.0.1"), "listening");
    return stub;
  }
  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
  async #answer(incoming, outgoing) {
    const { method = "GET", url: path3 = "/", socket } = incoming;
    const headers = Object.entries(incoming.headers).map(([name, value]) => [name, String(value)]);
    const request = { method, url: `http://127.0.0.1:${socket.localPort}${path3}`, body: await text(incoming) };
    const reply = this.replyTo?.(request);
    if (this.requests.length < mostRequests)
      this.requests.push({ ...request, headers, wasAnswered: reply !== void 0 });
    if (reply?.delayMs) await sleep(reply.delayMs);
    const {
      status,
      headers: sent,
      body
    } = reply?.response ?? {
      status: 501,
      headers: [stubHeader],
      body: `proofgate has no stub for "${this.#name}" ${method} ${path3}
`
    };
    outgoing.writeHead(status, sent.flat()).end(body);
  }
};

// src/app/environment.ts
function startsApp({ url, config }) {
  return url === void 0 && config.app.start !== void 0;
}
function startsAfresh(choice) {
  const { app, services } = choice.config;
  return startsApp(choice) || app.reset !== void 0 || choice.url === void 0 && Object.keys(services).length > 0;
}
var Environment = class _Environment {
  options;
  log;
  placeholders;
  app;
  mail;
  /** We start the app, and so can start it afresh. */
  ours;
  /** The database dropped the app's connections, so this start is of no more use. */
  cutOff = false;
  stubs = /* @__PURE__ */ new Map();
  #ownScratch;
  #services = [];
  #headers = [];
  #database;
  constructor(options, port, smtpPort) {
    const { config, given, variables, log, onWaiting, signal } = options;
    this.options = options;
    this.log = log;
    this.ours = startsApp(options);
    this.#ownScratch = fs2.realpathSync(fs2.mkdtempSync(path2.join(os.tmpdir(), "proofgate-scratch-")));
    fs2.chmodSync(this.#ownScratch, 493);
    const scratch = given?.scratch ?? this.#ownScratch;
    this.placeholders = new Placeholders(config, { port, "smtp.port": smtpPort, scratch, url: "" }, variables);
    this.placeholders.preload = options.meter?.preload;
    const { placeholders, ours, headersFor } = this;
    const leftovers = [this.#ownScratch, ...options.leftovers];
    this.app = new App({ config, placeholders, ours, headersFor, log, leftovers, onWaiting, signal });
    this.mail = new Mailbox(options, placeholders, ours || given?.smtpPort !== void 0);
  }
  /** The one way to get an app to run against: first runs, retries, isolated scenarios and rendered tests all use it. */
  static async start(options) {
    const { config, given } = options;
    const smtpPort = Number(/^builtin:(\d+)$/.exec(config.inbox)?.[1]) || (given?.smtpPort ?? await freePort());
    const environment = new _Environment(options, given?.port ?? await freePort(), smtpPort);
    try {
      await environment.#boot();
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
  isPartOfApp(address) {
    const service = this.#serviceAt(address);
    return this.isApp(address) || service !== void 0 && !this.stubs.has(service);
  }
  isAllowed(address) {
    const isThere = (origin) => !this.placeholders.unstartedIn(origin) && sameServer(address, this.placeholders.text(origin));
    return this.isApp(address) || this.#serviceAt(address) !== void 0 || this.options.config.origins.some(isThere);
  }
  isLongPoll(address) {
    const [path3 = ""] = pathOf(address).split("?");
    return this.options.config["long-polls"].some((pattern) => fitsWildcards(pattern, path3));
  }
  /** `app.headers` for the app, and none for any other address. */
  headersFor = (address) => this.isApp(address) ? this.#headers : [];
  variable(name) {
    return this.placeholders.variable(name);
  }
  commandNamed(name) {
    const { commands, file } = this.options.config;
    const command = Object.hasOwn(commands, name) ? commands[name] : void 0;
    if (command === void 0) throw new BlockedError("config", `There is no command "${name}" in ${file}.`);
    return this.placeholders.command(command);
  }
  async runCommand(command, timeoutMs) {
    const { observation, timedOut, tree } = await this.app.run(command, timeoutMs);
    return { observation, ending: timedOut || !tree.exit ? void 0 : describeExit(tree.exit) };
  }
  /** The first service that has died. */
  get lostService() {
    return this.#services.find(({ ending }) => ending);
  }
  /** The start of a sentence on how the app or a service ended, if one has. */
  get ending() {
    return this.lostService?.ending ?? this.app.ending ?? (this.cutOff ? "The database dropped its connections" : void 0);
  }
  database() {
    const { config, given, redactor } = this.options;
    if (config.database === void 0)
      throw new BlockedError("config", `There is no database to query. Set "database" in ${config.file}.`);
    const unused = this.url && !this.ours && this.placeholders.unstartedIn(config.database, given?.scratch ? [] : ["scratch"]);
    if (unused) {
      const reason = `The database is at \${${unused}}, which an app that proofgate did not start does not use. Set "database" to that app's own.`;
      throw new BlockedError("config", reason, { place: config.locate("database") });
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
    for (const stub of this.stubs.values()) stub.stop();
    await this.mail.close();
    await fs2.promises.rm(this.#ownScratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
    });
  }
  async #boot() {
    const { config, url: given, redactor, signal, setUpOnce } = this.options;
    const { values } = this.placeholders;
    const services = given === void 0 ? Object.entries(config.services) : [];
    const stubs = this.ours ? config.stubs : [];
    for (const name of [...services.map(([own]) => own), ...stubs]) {
      const port = await this.#portFor(name);
      if (stubs.includes(name)) this.stubs.set(name, await StubServer.start(name, port));
      this.placeholders.services.set(name, { port, url: `http://127.0.0.1:${port}` });
    }
    for (const [name, url] of Object.entries(this.options.given?.services ?? {}))
      this.placeholders.services.set(name, { port: portOf(new URL(url)), url });
    const template = config.app.url ?? (this.ours ? "http://127.0.0.1:${port}" : "");
    values.url = (given ?? this.placeholders.address(template)).replace(/\/$/, "");
    if (values.url && !URL.canParse(values.url))
      throw new BlockedError("config", `"${values.url}" is not an address.`, { place: config.locate("app", "url") });
    if (!this.options.given?.port && (values.url && !template.includes("${port}") || given))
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
    if (lost)
      throw new BlockedError("app-not-started", `${lost.ending} while the app was starting.`, { log: lost.lastLines });
  }
  async #portFor(service) {
    const { config } = this.options;
    const fixed = config.services[service]?.port;
    if (fixed === void 0 || !await isTaken(fixed)) return fixed ?? freePort();
    const reason = `Port ${fixed} of the service "${service}" is already taken. Stop what is using it.`;
    throw new BlockedError("app-not-started", reason, { place: config.locate("services", service, "port") });
  }
  #serviceAt(address) {
    return [...this.placeholders.services].find(([, { url }]) => sameServer(address, url))?.[0];
  }
  #filledHeaders() {
    const { config, redactor } = this.options;
    const headers = Object.entries(config.app.headers).map(([name, template]) => {
      const value = this.placeholders.text(template).trim();
      if (/^[\t -~]*$/.test(value)) return [name, value];
      throw new BlockedError("config", `The header "${name}" must be one line of ASCII.`, {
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

// src/run/build.ts
var Build = class {
  run;
  #meter;
  #running = /* @__PURE__ */ new Set();
  #setUp;
  #shared = /* @__PURE__ */ new Map();
  #starts = 0;
  #everStarted = false;
  /** An app that has never started is not tried again for each scenario. */
  #hopeless;
  #onSetUp;
  /** `onSetUp` is called once `app.setup` has run, before the first start. */
  constructor(run, onSetUp) {
    this.run = run;
    this.#onSetUp = onSetUp;
  }
  /** For the starts from now on. An app that would not start with a meter may without. */
  measureWith(meter) {
    if (this.#meter && !meter) this.#hopeless = void 0;
    this.#meter = meter;
  }
  /** Whether `app.setup` has run. */
  async isSetUp() {
    return await this.#setUp?.catch(() => void 0) !== void 0;
  }
  /** The app that scenarios share, started again if it or a service has died. Each `lane` has its own. */
  async shared(lane = 0) {
    const known = this.#shared.get(lane);
    const environment = await known;
    if (environment && !environment.ending) return environment;
    const current = this.#shared.get(lane);
    const starting = current && current !== known ? current : this.stop(environment).then(() => this.fresh());
    this.#shared.set(lane, starting);
    return starting;
  }
  /** Frees the shared app's port and database for fresh starts. */
  async stopShared() {
    const environments = await Promise.all(
      [...this.#shared.values()].map((starting) => starting.catch(() => void 0))
    );
    this.#shared.clear();
    await Promise.all(environments.map((environment) => this.stop(environment)));
  }
  async fresh() {
    const run = this.run;
    run.signal.throwIfAborted();
    if (this.#hopeless) throw this.#hopeless;
    const start = ++this.#starts;
    if (startsApp(run))
      run.onProgress({ type: "stage", text: start === 1 ? "Starting the app" : "Starting the app afresh" });
    else if (run.config.app.reset) run.onProgress({ type: "stage", text: "Resetting the app" });
    let environment;
    try {
      environment = await Environment.start(this.#options());
      this.#running.add(environment);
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
  #options() {
    const { config, url, variables, redactor, signal, proof, logs, drivers } = this.run;
    const log = new Log();
    logs.push(log);
    const setUpOnce = (setUp) => {
      this.#setUp ??= setUp().finally(this.#onSetUp);
      return this.#setUp;
    };
    const onWaiting = () => drivers.browser.warmUp();
    return {
      config,
      url,
      variables,
      redactor,
      signal,
      log,
      leftovers: [proof.staging],
      setUpOnce,
      onWaiting,
      meter: this.#meter
    };
  }
  async #checkPrecondition(environment, start) {
    const run = this.run;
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
    const job = {
      spec: journey.file,
      specFolder: preconditionFolder,
      fileName: `start-${start}`,
      scenario,
      budgets: {},
      evidence: { ...noEvidence, stepPictures: evidence.viewports.length > 0 }
    };
    const attempt = await runAttempt(unannounced(run), environment, job, 1);
    const { steps } = attempt;
    const blockedBy = blockerOf(attempt);
    const step = allSteps(steps).find(
      ({ status, steps: inner }) => !inner && status !== "passed" && status !== "manual"
    );
    if (!step && !blockedBy) return;
    if (blockedBy && step?.status !== "failed")
      throw new BlockedError("precondition", blockedBy.reason, { log: blockedBy.log });
    const place = formatPlace({ file: step?.file ?? journey.file, line: step?.line });
    const pictures = step?.exhibits.flatMap((exhibit) => exhibit.kind === "picture" ? [`picture: ${exhibit.path}`] : []) ?? [];
    throw new BlockedError(
      "precondition",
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
  refuseLiveSurroundings,
  startsApp,
  startsAfresh,
  Build
};
