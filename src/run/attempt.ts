import type { Config } from '../config/load.ts';
import { ActionError, BlockedError } from '../core/errors.ts';
import type * as Seen from '../core/observation.ts';
import type { Inspection, NetworkEntry, PageRecord } from '../core/page.ts';
import type { AttemptName } from '../core/progress.ts';
import type { AttemptFiles } from '../evidence/layout.ts';
import type { Timing } from '../judge/budgets.ts';
import type { Delivery } from '../probes/inbox.ts';
import type { Mail } from '../probes/mail.ts';
import type { UiPage, UiSession } from '../probes/ui-driver.ts';
import type { Locator } from '../steps/locator.ts';
import type { Statement } from '../steps/sql.ts';
import { Actor } from './actor.ts';
import type { Environment } from './environment.ts';
import { Film } from './film.ts';
import { type Region, Regions } from './regions.ts';
import type { RunContext } from './run-context.ts';
import { Variables } from './variables.ts';
import { Visits } from './visits.ts';

/** What expectations on "the last …" read. */
export interface Latest {
  /** Sent, or seen in a browser. */
  response?: Seen.HttpObservation | { session: UiSession; entry: NetworkEntry };
  /** Where the last browser action began. A page that loads after it is the last response, unless one is `pinned`. */
  browsing?: { session: UiSession; since: number; earlier: NetworkEntry[]; pinned?: boolean };
  query?: { statement: Statement; observation: Seen.QueryObservation; fresh: boolean };
  mail?: Mail;
  command?: Seen.CommandObservation;
  download?: Seen.DownloadObservation;
  load?: Seen.LoadObservation;
}

export interface Suspicion extends Pick<Inspection, 'kind' | 'device'> {
  target: Locator;
  other?: Locator;
}

/** What to gather beside the steps' own evidence. */
export interface Gathering extends Pick<Config, 'evidence' | 'audits'> {
  /** Whether a step that fails, or checks the page, gets a picture of the screen. */
  stepPictures: boolean;
  /** Whether browser steps note what a rendered test needs in order to use Playwright's plain locators. */
  rehearsal?: boolean;
  /** Looks over a page's pictures, and says where to measure. */
  review?(page: PageRecord): Promise<Suspicion[]>;
}

export const wantsPages = ({ evidence, audits }: Gathering) => evidence.viewports.length + audits.length > 0;

export const noEvidence: Gathering = { audits: [], evidence: { video: false, viewports: [] }, stepPictures: false };

/** The state of one attempt at a scenario. */
export class Attempt {
  readonly run: RunContext;
  readonly environment: Environment;
  readonly name: AttemptName;
  readonly files: AttemptFiles;
  readonly gathering: Gathering;
  readonly variables: Variables;
  readonly actors = new Map([['', new Actor()]]);
  readonly regions: Regions;
  readonly last: Latest = {};
  readonly film = new Film();
  readonly visits = new Visits();
  readonly cuts = new Set<string>();
  /** The HTTP steps, for budgets. */
  readonly calls: Timing[] = [];
  readonly readMail = new Set<Delivery>();
  /** Mail from before this point is another attempt's. */
  readonly firstMail: number;
  /** The inbox could not be read when the attempt began, so its mail cannot be told from older mail. */
  readonly inboxFault: BlockedError | undefined;
  /** Browsers whose page no longer answers. */
  readonly hung = new Set<UiSession>();
  /** The last picture of a step, for the next step to share if nothing has changed. */
  picture: { state: string; observation: Seen.PictureObservation } | undefined;
  /** When the last action ended, as `performance.now()`. */
  actedAt = 0;
  stepsBegun = 0;
  /** Where new actors are: the region that the first step named, if it did. */
  home: Region | undefined;
  actor = this.actors.get('') ?? new Actor();
  readonly #startedAt = performance.now();

  private constructor(
    run: RunContext,
    environment: Environment,
    name: AttemptName,
    files: AttemptFiles,
    gathering: Gathering,
  ) {
    this.run = run;
    this.environment = environment;
    this.name = name;
    this.files = files;
    this.gathering = gathering;
    this.variables = new Variables(environment.placeholders);
    this.regions = new Regions(run, environment);
    this.firstMail = environment.mail.deliveries.length;
    this.inboxFault = environment.mail.fault;
  }

  static async begin(
    run: RunContext,
    environment: Environment,
    name: AttemptName,
    files: AttemptFiles,
    gathering: Gathering,
  ): Promise<Attempt> {
    await environment.mail.look();
    return new Attempt(run, environment, name, files, gathering);
  }

  /** The mail that has come since the attempt began. */
  async mail(afterCommand: boolean): Promise<Delivery[]> {
    if (this.inboxFault) throw this.inboxFault;
    return (await this.environment.mail.read(afterCommand)).slice(this.firstMail);
  }

  get elapsedMs(): number {
    return Math.round(performance.now() - this.#startedAt);
  }

  get sessions(): UiSession[] {
    return [...this.actors.values()].flatMap(({ sessions }) => sessions);
  }

  get page(): UiPage {
    const page = this.actor.session?.page;
    if (!page) throw new ActionError('out-of-order', 'No page is open in this browser. Put an Open first');
    return page;
  }

  actAs(name: string): void {
    this.actor = this.actors.get(name) ?? new Actor(this.home);
    this.actors.set(name, this.actor);
  }

  /** The current actor's browser, opened if need be. */
  async session(): Promise<UiSession> {
    const { actor } = this;
    if (actor.session) return actor.session;
    const onFrame = (jpeg: Buffer) => this.actor === actor && this.film.add(this.elapsedMs, jpeg);
    const session = await this.openSession(this.gathering.evidence.video ? onFrame : undefined);
    await actor.attach(session);
    return session;
  }

  async openSession(onFrame?: (jpeg: Buffer) => void): Promise<UiSession> {
    const { environment, run } = this;
    const { region, storage } = this.actor;
    const driver = await run.drivers.browser();
    if (region && !driver.capabilities.has('use-region'))
      throw new BlockedError('region', `This kind of app cannot be put in the region "${region.name}".`);
    const { locale, timezone, location } = region?.settings ?? {};
    return driver.openSession({
      region: region && { locale, timezone, location, proxy: await region.exit?.relay() },
      storage,
      device: this.actor.device,
      isApp: (url) => environment.isApp(url),
      isAllowed: (url) => environment.isAllowed(url),
      headersFor: environment.headersFor(environment.url).length ? environment.headersFor : undefined,
      secrets: () => run.redactor.shown,
      fill: (template) => environment.placeholders.text(template),
      keepsAssets: wantsPages(this.gathering),
      onFrame,
    });
  }
}
