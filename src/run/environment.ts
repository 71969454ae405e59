import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { App } from '../app/app.ts';
import { refuseLiveSurroundings } from '../app/live-surroundings.ts';
import { Log } from '../app/log.ts';
import { appReceives, configMentions, Placeholders } from '../app/placeholders.ts';
import { freePort } from '../app/ports.ts';
import type { ProcessTree } from '../app/process-tree.ts';
import { BlockedError } from '../core/errors.ts';
import { isLoopback } from '../core/loopback.ts';
import { type Database, openDatabase } from '../probes/database.ts';
import type { Inbox } from '../probes/inbox.ts';
import type { RunContext } from './run-context.ts';

/** Runs `app.setup` for the first environment of a run, and makes the others wait for it. */
export type SetUpOnce = (run: () => Promise<ProcessTree>) => Promise<unknown>;

/** One start of the app, with its scratch folder, inbox and database. */
export class Environment {
  readonly log = new Log();
  readonly placeholders: Placeholders;
  readonly app: App;
  /** We start the app, and so can start it afresh. */
  readonly ours: boolean;
  readonly #run: RunContext;
  #inbox: Inbox | undefined;
  #database: Promise<Database> | undefined;

  private constructor(run: RunContext, port: number, smtpPort: number) {
    const { config, signal } = run;
    this.#run = run;
    this.ours = run.url === undefined && config.app.start !== undefined;
    const scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-scratch-')));
    // An app that is started as root may drop to another user.
    fs.chmodSync(scratch, 0o755);
    this.placeholders = new Placeholders(config, { port, 'smtp.port': smtpPort, scratch, url: '' }, run.variables);
    this.app = new App({ config, placeholders: this.placeholders, ours: this.ours, log: this.log, signal });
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
    return (
      this.isApp(address) ||
      this.#run.config.origins.some((origin) => sameServer(address, this.placeholders.text(origin)))
    );
  }

  get lastMailAt(): number {
    return this.#inbox?.lastDeliveryAt ?? 0;
  }

  get mailCount(): number {
    return this.#inbox?.deliveries.length ?? 0;
  }

  /** An inbox that nothing sends to would make "no email" true of any app. */
  inbox(afterCommand: boolean): Inbox {
    const { config } = this.#run;
    const place = config.locate('inbox');
    if (!config.inbox.startsWith('builtin'))
      throw new BlockedError('This version reads the built-in inbox only. Set "inbox: builtin".', { place });
    const connected = config.inbox !== 'builtin' || afterCommand || (this.ours && appReceives(config, 'smtp.port'));
    if (this.#inbox && connected) return this.#inbox;
    const advice = this.ours
      ? 'Give it ${smtp.port} under "app.env"'
      : 'Have it send to a fixed port, and set "inbox: builtin:2525"';
    throw new BlockedError(`The app does not send its mail to the inbox. ${advice}.`, {
      place: config.locate('app', 'env'),
    });
  }

  /** Frees the inbox's port for another process to listen on. No step can read mail after it. */
  async releaseInbox(): Promise<void> {
    await this.#inbox?.close();
    this.#inbox = undefined;
  }

  database(): Promise<Database> {
    const { config, redactor } = this.#run;
    if (config.database === undefined)
      throw new BlockedError(`There is no database to query. Set "database" in ${config.file}.`);
    const address = this.placeholders.address(config.database);
    redactor.learnUrl(address);
    this.#database ??= openDatabase(address, config.root, config.locate('database'));
    return this.#database;
  }

  async stop(): Promise<void> {
    await this.#database?.then((database) => database.close()).catch(() => {});
    await this.app.stop();
    await this.#inbox?.close();
    await fs.promises
      .rm(this.placeholders.values.scratch, { recursive: true, force: true, maxRetries: 3 })
      .catch(() => {});
  }

  async #boot(setUpOnce: SetUpOnce): Promise<void> {
    const { config, url: given, redactor } = this.#run;
    const { values } = this.placeholders;
    const template = config.app.url ?? (this.ours ? 'http://127.0.0.1:${port}' : '');
    values.url = (given ?? this.placeholders.address(template)).replace(/\/$/, '');
    if (values.url && !URL.canParse(values.url))
      throw new BlockedError(`"${values.url}" is not an address.`, { place: config.locate('app', 'url') });
    if ((values.url && !template.includes('${port}')) || given)
      values.port = Number(URL.parse(values.url)?.port) || values.port;
    for (const address of [values.url, config.database ?? '', ...Object.values(config.app.env)])
      redactor.learnUrl(address);

    if (config.inbox.startsWith('builtin:') || configMentions(config, 'smtp.port')) {
      const { Inbox } = await import('../probes/inbox.ts');
      this.#inbox = await Inbox.start(values['smtp.port'], config.locate('inbox'));
    }
    const { setup, seed } = given === undefined ? config.app : {};
    if (setup || seed || this.ours) refuseLiveSurroundings(config);
    if (setup) await setUpOnce(() => this.app.setUp(setup));
    if (values.url) await this.app.start();
    if (seed) await this.app.seed(seed);
  }
}

/** Apps say "localhost" in links and redirects while we say 127.0.0.1. On one port they are one server. */
function sameServer(address: string, origin: string): boolean {
  const [a, b] = [URL.parse(address), URL.parse(origin)];
  if (!a || !b || a.protocol !== b.protocol || a.port !== b.port) return false;
  return a.hostname === b.hostname || (isLoopback(a.hostname) && isLoopback(b.hostname));
}
