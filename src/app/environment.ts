import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { AppConfig } from '../config/app-config.ts';
import { BlockedError } from '../core/errors.ts';
import type { Header } from '../core/observation.ts';
import { pathOf } from '../core/page.ts';
import { isLoopback } from '../core/system/loopback.ts';
import { fitsWildcards } from '../core/text/pattern-match.ts';
import type { Redactor } from '../core/text/redaction.ts';
import type { ScriptListener } from '../runtime/browser/script-watch.ts';
import { type Database, openDatabase } from '../runtime/database/database.ts';
import type { MailFeed } from '../runtime/mail/mail-store.ts';
import type { CommandRun, RunningApp } from '../runtime/surroundings.ts';
import type { ShellCommand } from '../steps/shell.ts';
import type { Value } from '../steps/template.ts';
import { App } from './app.ts';
import { refuseLiveSurroundings } from './live-surroundings.ts';
import type { Log } from './log.ts';
import { Mailbox } from './mailbox.ts';
import { Placeholders } from './placeholders.ts';
import { freePort, isTaken, portOf } from './ports.ts';
import type { ProcessTree } from './process-tree.ts';
import { describeExit } from './process-tree.ts';
import { Service } from './service.ts';
import { StubServer } from './stub-server.ts';

/** Runs `app.setup` for the first environment of a run, and makes the others wait for it. */
export type SetUpOnce = (run: () => Promise<ProcessTree>) => Promise<unknown>;

/** What an app that someone else started was given for its placeholders. */
export interface GivenValues {
  port?: number;
  smtpPort?: number;
  scratch?: string;
  /** The address of each service. */
  services: Record<string, string>;
  /** Its mail, where someone else takes it. */
  mailFeed?: MailFeed;
}

export interface EnvironmentOptions {
  config: AppConfig;
  /** An app that is already running, whatever the config says about starting one. */
  url?: string;
  given?: GivenValues;
  /** `--var`. */
  variables: Record<string, string>;
  redactor: Redactor;
  signal: AbortSignal;
  log: Log;
  /** Temporary folders to remove if proofgate is killed. */
  leftovers: string[];
  setUpOnce: SetUpOnce;
  /** Present where it is to be measured which lines are executed. */
  meter?: { preload: string; listenerFor(environment: Environment): ScriptListener };
  /** Called when there is nothing to do but wait for the app. */
  onWaiting(): void;
}

type AppChoice = Pick<EnvironmentOptions, 'url' | 'config'>;

export function startsApp({ url, config }: AppChoice): boolean {
  return url === undefined && config.app.start !== undefined;
}

/** Whether a new environment is free of what earlier scenarios left. */
export function startsAfresh(choice: AppChoice): boolean {
  const { app, services } = choice.config;
  return startsApp(choice) || app.reset !== undefined || (choice.url === undefined && Object.keys(services).length > 0);
}

/** One start of the app, with its services, scratch folder, inbox and database. */
export class Environment implements RunningApp {
  readonly options: EnvironmentOptions;
  readonly log: Log;
  readonly placeholders: Placeholders;
  readonly app: App;
  readonly mail: Mailbox;
  /** We start the app, and so can start it afresh. */
  readonly ours: boolean;
  /** The database dropped the app's connections, so this start is of no more use. */
  cutOff = false;
  readonly stubs = new Map<string, StubServer>();
  readonly #ownScratch: string;
  readonly #services: Service[] = [];
  #headers: Header[] = [];
  #database: Promise<Database> | undefined;

  private constructor(options: EnvironmentOptions, port: number, smtpPort: number) {
    const { config, given, variables, log, onWaiting, signal } = options;
    this.options = options;
    this.log = log;
    this.ours = startsApp(options);
    this.#ownScratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-scratch-')));
    // An app that is started as root may drop to another user.
    fs.chmodSync(this.#ownScratch, 0o755);
    const scratch = given?.scratch ?? this.#ownScratch;
    this.placeholders = new Placeholders(config, { port, 'smtp.port': smtpPort, scratch, url: '' }, variables);
    this.placeholders.preload = options.meter?.preload;
    const { placeholders, ours, headersFor } = this;
    const leftovers = [this.#ownScratch, ...options.leftovers];
    this.app = new App({ config, placeholders, ours, headersFor, log, leftovers, onWaiting, signal });
    this.mail = new Mailbox(options, placeholders, ours || given?.smtpPort !== undefined);
  }

  /** The one way to get an app to run against: first runs, retries, isolated scenarios and rendered tests all use it. */
  static async start(options: EnvironmentOptions): Promise<Environment> {
    const { config, given } = options;
    const smtpPort = Number(/^builtin:(\d+)$/.exec(config.inbox)?.[1]) || (given?.smtpPort ?? (await freePort()));
    const environment = new Environment(options, given?.port ?? (await freePort()), smtpPort);
    try {
      await environment.#boot();
      return environment;
    } catch (error) {
      await environment.stop();
      throw error;
    }
  }

  /** With no final slash. Empty for a project with no web app. */
  get url(): string {
    return this.placeholders.values.url;
  }

  isApp(address: string): boolean {
    return sameServer(address, this.url);
  }

  isPartOfApp(address: string): boolean {
    const service = this.#serviceAt(address);
    return this.isApp(address) || (service !== undefined && !this.stubs.has(service));
  }

  isAllowed(address: string): boolean {
    const isThere = (origin: string) =>
      !this.placeholders.unstartedIn(origin) && sameServer(address, this.placeholders.text(origin));
    return this.isApp(address) || this.#serviceAt(address) !== undefined || this.options.config.origins.some(isThere);
  }

  isLongPoll(address: string): boolean {
    const [path = ''] = pathOf(address).split('?');
    return this.options.config['long-polls'].some((pattern) => fitsWildcards(pattern, path));
  }

  /** `app.headers` for the app, and none for any other address. */
  readonly headersFor = (address: string): Header[] => (this.isApp(address) ? this.#headers : []);

  variable(name: string): Value | undefined {
    return this.placeholders.variable(name);
  }

  commandNamed(name: string): ShellCommand {
    const { commands, file } = this.options.config;
    const command = Object.hasOwn(commands, name) ? commands[name] : undefined;
    if (command === undefined) throw new BlockedError('config', `There is no command "${name}" in ${file}.`);
    return this.placeholders.command(command);
  }

  async runCommand(command: ShellCommand, timeoutMs: number): Promise<CommandRun> {
    const { observation, timedOut, tree } = await this.app.run(command, timeoutMs);
    return { observation, ending: timedOut || !tree.exit ? undefined : describeExit(tree.exit) };
  }

  /** The first service that has died. */
  get lostService(): Service | undefined {
    return this.#services.find(({ ending }) => ending);
  }

  /** The start of a sentence on how the app or a service ended, if one has. */
  get ending(): string | undefined {
    return (
      this.lostService?.ending ?? this.app.ending ?? (this.cutOff ? 'The database dropped its connections' : undefined)
    );
  }

  database(): Promise<Database> {
    const { config, given, redactor } = this.options;
    if (config.database === undefined)
      throw new BlockedError('config', `There is no database to query. Set "database" in ${config.file}.`);
    const unused =
      this.url && !this.ours && this.placeholders.unstartedIn(config.database, given?.scratch ? [] : ['scratch']);
    if (unused) {
      const reason = `The database is at \${${unused}}, which an app that proofgate did not start does not use. Set "database" to that app's own.`;
      throw new BlockedError('config', reason, { place: config.locate('database') });
    }
    const address = this.placeholders.address(config.database);
    redactor.learnUrl(address);
    this.#database ??= openDatabase(address, config.root, config.locate('database'));
    return this.#database;
  }

  async stop(): Promise<void> {
    await this.#database?.then((database) => database.close()).catch(() => {});
    await this.app.stop();
    for (const service of this.#services.toReversed()) await service.stop();
    for (const stub of this.stubs.values()) stub.stop();
    await this.mail.close();
    await fs.promises.rm(this.#ownScratch, { recursive: true, force: true, maxRetries: 3 }).catch(() => {});
  }

  async #boot(): Promise<void> {
    const { config, url: given, redactor, signal, setUpOnce } = this.options;
    const { values } = this.placeholders;
    const services = given === undefined ? Object.entries(config.services) : [];
    const stubs = this.ours ? config.stubs : [];
    for (const name of [...services.map(([own]) => own), ...stubs]) {
      const port = await this.#portFor(name);
      if (stubs.includes(name)) this.stubs.set(name, await StubServer.start(name, port));
      this.placeholders.services.set(name, { port, url: `http://127.0.0.1:${port}` });
    }
    for (const [name, url] of Object.entries(this.options.given?.services ?? {}))
      this.placeholders.services.set(name, { port: portOf(new URL(url)), url });
    const template = config.app.url ?? (this.ours ? 'http://127.0.0.1:${port}' : '');
    values.url = (given ?? this.placeholders.address(template)).replace(/\/$/, '');
    if (values.url && !URL.canParse(values.url))
      throw new BlockedError('config', `"${values.url}" is not an address.`, { place: config.locate('app', 'url') });
    if (!this.options.given?.port && ((values.url && !template.includes('${port}')) || given))
      values.port = Number(URL.parse(values.url)?.port) || values.port;
    const variables = [config.app, ...Object.values(config.services)].flatMap(({ env }) => Object.values(env));
    for (const address of [values.url, config.database ?? '', config.inbox, ...variables]) redactor.learnUrl(address);
    this.#headers = this.#filledHeaders();

    await this.mail.open();
    const { setup, seed } = given === undefined ? config.app : {};
    const reset = this.ours ? undefined : config.app.reset;
    if (setup || seed || reset || this.ours || services.length) refuseLiveSurroundings(config);
    if (setup) await setUpOnce(() => this.app.setUp(setup));
    for (const [name, settings] of services) {
      const service = new Service(name, settings, { config, placeholders: this.placeholders, log: this.log, signal });
      this.#services.push(service);
      await service.start();
    }
    try {
      if (reset) await this.app.bringToState('reset', reset);
      if (values.url) await this.app.start();
      if (seed) await this.app.bringToState('seed', seed);
    } catch (error) {
      // The loss of a service is the likelier cause.
      if (!this.lostService) throw error;
    }
    const lost = this.lostService;
    if (lost)
      throw new BlockedError('app-not-started', `${lost.ending} while the app was starting.`, { log: lost.lastLines });
  }

  async #portFor(service: string): Promise<number> {
    const { config } = this.options;
    const fixed = config.services[service]?.port;
    if (fixed === undefined || !(await isTaken(fixed))) return fixed ?? freePort();
    // Whatever has the port would pass for the service.
    const reason = `Port ${fixed} of the service "${service}" is already taken. Stop what is using it.`;
    throw new BlockedError('app-not-started', reason, { place: config.locate('services', service, 'port') });
  }

  #serviceAt(address: string): string | undefined {
    return [...this.placeholders.services].find(([, { url }]) => sameServer(address, url))?.[0];
  }

  #filledHeaders(): Header[] {
    const { config, redactor } = this.options;
    const headers = Object.entries(config.app.headers).map(([name, template]): Header => {
      const value = this.placeholders.text(template).trim();
      if (/^[\t -~]*$/.test(value)) return [name, value];
      throw new BlockedError('config', `The header "${name}" must be one line of ASCII.`, {
        place: config.locate('app', 'headers', name),
      });
    });
    redactor.learnHeaders(headers);
    return headers;
  }
}

/** Apps say "localhost" in links and redirects while we say 127.0.0.1. On one port they are one server. */
function sameServer(address: string, origin: string): boolean {
  const [a, b] = [URL.parse(address), URL.parse(origin)];
  if (!a || !b || a.protocol !== b.protocol || a.port !== b.port) return false;
  return a.hostname === b.hostname || (isLoopback(a.hostname) && isLoopback(b.hostname));
}
