import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { App } from '../app/app.ts';
import { refuseLiveSurroundings } from '../app/live-surroundings.ts';
import { Log } from '../app/log.ts';
import { Placeholders } from '../app/placeholders.ts';
import { freePort } from '../app/ports.ts';
import type { ProcessTree } from '../app/process-tree.ts';
import { Service } from '../app/service.ts';
import { BlockedError } from '../core/errors.ts';
import { isLoopback } from '../core/loopback.ts';
import type { Header } from '../core/observation.ts';
import { type Database, openDatabase } from '../probes/database.ts';
import { Mailbox } from './mailbox.ts';
import type { RunContext } from './run-context.ts';

/** Runs `app.setup` for the first environment of a run, and makes the others wait for it. */
export type SetUpOnce = (run: () => Promise<ProcessTree>) => Promise<unknown>;

export function startsApp({ url, config }: RunContext): boolean {
  return url === undefined && config.app.start !== undefined;
}

/** Whether a new environment is free of what earlier scenarios left. */
export function startsAfresh(run: RunContext): boolean {
  const { app, services } = run.config;
  return startsApp(run) || app.reset !== undefined || (run.url === undefined && Object.keys(services).length > 0);
}

/** One start of the app, with its services, scratch folder, inbox and database. */
export class Environment {
  readonly log = new Log();
  readonly placeholders: Placeholders;
  readonly app: App;
  readonly mail: Mailbox;
  /** We start the app, and so can start it afresh. */
  readonly ours: boolean;
  /** The database dropped the app's connections, so this start is of no more use. */
  cutOff = false;
  readonly #run: RunContext;
  readonly #services: Service[] = [];
  #headers: Header[] = [];
  #database: Promise<Database> | undefined;

  private constructor(run: RunContext, port: number, smtpPort: number) {
    const { config, signal } = run;
    this.#run = run;
    this.ours = startsApp(run);
    const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-scratch-')));
    // An app that is started as root may drop to another user.
    fs.chmodSync(scratch, 0o755);
    this.placeholders = new Placeholders(config, { port, 'smtp.port': smtpPort, scratch, url: '' }, run.variables);
    const { placeholders, ours, headersFor, log } = this;
    const leftovers = [scratch, run.proof.staging];
    const onWaiting = () => run.drivers.warmUp();
    this.app = new App({ config, placeholders, ours, headersFor, log, leftovers, onWaiting, signal });
    this.mail = new Mailbox(run, placeholders, ours);
    run.logs.push(this.log);
  }

  /** The one way to get an app to run against: first runs, retries and isolated scenarios all use it. */
  static async start(run: RunContext, setUpOnce: SetUpOnce): Promise<Environment> {
    const fixedSmtpPort = Number(/^builtin:(\d+)$/.exec(run.config.inbox)?.[1]);
    const environment = new Environment(run, await freePort(), fixedSmtpPort || (await freePort()));
    try {
      await environment.#boot(setUpOnce);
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

  isAllowed(address: string): boolean {
    const { config } = this.#run;
    const others = [...config.origins, ...Object.keys(config.services).map((name) => `\${${name}.url}`)];
    const isThere = (origin: string) =>
      !this.placeholders.unstartedIn(origin) && sameServer(address, this.placeholders.text(origin));
    return this.isApp(address) || others.some(isThere);
  }

  /** `app.headers` for the app, and none for any other address. */
  readonly headersFor = (address: string): Header[] => (this.isApp(address) ? this.#headers : []);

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
    const { config, redactor } = this.#run;
    if (config.database === undefined)
      throw new BlockedError('config', `There is no database to query. Set "database" in ${config.file}.`);
    const unused = this.url && !this.ours && this.placeholders.unstartedIn(config.database, ['scratch']);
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
    await this.mail.close();
    await fs.promises
      .rm(this.placeholders.values.scratch, { recursive: true, force: true, maxRetries: 3 })
      .catch(() => {});
  }

  async #boot(setUpOnce: SetUpOnce): Promise<void> {
    const { config, url: given, redactor, signal } = this.#run;
    const { values } = this.placeholders;
    const services = given === undefined ? Object.entries(config.services) : [];
    for (const [name] of services) {
      const port = await freePort();
      this.placeholders.services.set(name, { port, url: `http://127.0.0.1:${port}` });
    }
    const template = config.app.url ?? (this.ours ? 'http://127.0.0.1:${port}' : '');
    values.url = (given ?? this.placeholders.address(template)).replace(/\/$/, '');
    if (values.url && !URL.canParse(values.url))
      throw new BlockedError('config', `"${values.url}" is not an address.`, { place: config.locate('app', 'url') });
    if ((values.url && !template.includes('${port}')) || given)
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

  #filledHeaders(): Header[] {
    const { config, redactor } = this.#run;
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
