import type { Timing } from '../core/budgets.ts';
import { ActionError, type BlockedError } from '../core/errors.ts';
import type * as Seen from '../core/observation.ts';
import type { NetworkEntry } from '../core/page.ts';
import type { Use } from '../steps/locator.ts';
import type { Statement } from '../steps/sql.ts';
import type { Target } from '../steps/step.ts';
import { Actor } from './actor.ts';
import type { BrowserSession } from './browser/session.ts';
import type { Tab } from './browser/tab.ts';
import { callOf } from './browser/traffic/recorder.ts';
import { DeviceSession } from './device/session.ts';
import type { Mail } from './mail/parse-mail.ts';
import { ScenarioMail } from './mail/scenario-mail.ts';
import type { Screen } from './screen.ts';
import { Stubs } from './stubs.ts';
import type { Region, ServiceRequest, Surroundings } from './surroundings.ts';
import { Variables } from './variables.ts';

export interface BrowserResponse {
  browser: BrowserSession;
  entry: NetworkEntry;
}

/** Where the last browser action began. A page that loads after it is the last response, unless one is `pinned`. */
export interface Browsing {
  browser: BrowserSession;
  /** Which step of the scenario it was. */
  action: number;
  since: number;
  /** Requests from before it that a `Wait for response` may still mean. */
  earlier: NetworkEntry[];
  pinned?: boolean;
  /** Where the last action began that should have loaded a page or called the app, unless a page has loaded since. */
  activatedAt?: number;
}

/** What expectations on "the last …" read. */
export interface Latest {
  response?: Seen.HttpObservation | BrowserResponse;
  browsing?: Browsing;
  /** A device has been touched since the last `Send`. */
  touchedDevice?: boolean;
  query?: { statement: Statement; observation: Seen.QueryObservation; fresh: boolean };
  mail?: Mail;
  command?: Seen.CommandObservation;
  download?: Seen.DownloadObservation;
  load?: Seen.LoadObservation;
  /** What the app sent to a stubbed service. */
  request?: ServiceRequest;
  /** The targets that have been watched for since the last action, each with the browser that watches. */
  watched?: { browser: BrowserSession; descriptions: string[] };
}

/** What happens inside a step that evidence may want to know of. A listener only looks. */
export interface BrowserListener {
  /** Present if the browser is to be filmed. */
  frameDrawn?(jpeg: Buffer): void;
  /** Whether pages keep the versions of their styles and scripts. */
  keepsAssets?: boolean;
  keepsBodies?: boolean;
  /** Present if each browser is to write a trace for Playwright's viewer. */
  traceFile?(): string;
  /** Whether a browser may be one that was used and cleared. */
  sharesContexts?: boolean;
  /** The page is as it will be seen last, since an action may now leave or change it. */
  pageMayGo?(browser: BrowserSession): Promise<void>;
  /** Holds back each request that is no GET. This listener alone may act: it is how another person gets there first. */
  beforeWrite?(request: Seen.HttpRequest): Promise<void>;
  /** An action has found its target, or an expectation on it has held. */
  targetFound?(tab: Tab, target: Target, use: Use): Promise<void>;
}

/** What the steps of one scenario leave for each other. */
export class ScenarioState {
  readonly surroundings: Surroundings;
  readonly listener: BrowserListener;
  readonly variables: Variables;
  readonly mail: ScenarioMail;
  /** Present for a native app. */
  readonly device: DeviceSession | undefined;
  readonly last: Latest = {};
  readonly stubs = new Stubs();
  /** The HTTP steps, for budgets. */
  readonly calls: Timing[] = [];
  actor = new Actor();
  /** When the last action ended, as `performance.now()`. */
  actedAt = 0;
  stepsBegun = 0;
  /** How many expectations have found something on a page. */
  presencesSeen = 0;
  /** How many requests each stubbed service had when the scenario began. */
  readonly #earlierRequests: Map<string, number>;
  readonly #actors = new Map([['', this.actor]]);
  /** Where new actors are: the region that the first step named, if it did. */
  #home: Region | undefined;

  private constructor(surroundings: Surroundings, listener: BrowserListener, mail: ScenarioMail) {
    const { app, connectDevice } = surroundings;
    this.surroundings = surroundings;
    this.listener = listener;
    this.variables = new Variables(app, () => this.actor);
    this.#earlierRequests = new Map([...app.stubs].map(([name, { requests }]) => [name, requests.length]));
    this.mail = mail;
    this.device = connectDevice && new DeviceSession(connectDevice);
  }

  static async begin(surroundings: Surroundings, listener: BrowserListener = {}): Promise<ScenarioState> {
    return new ScenarioState(surroundings, listener, await ScenarioMail.begin(surroundings.app.mail));
  }

  get actors(): Actor[] {
    return [...this.#actors.values()];
  }

  get browsers(): BrowserSession[] {
    return this.actors.flatMap(({ browsers }) => browsers);
  }

  get network(): NetworkEntry[] {
    return this.browsers.flatMap(({ traffic }) => traffic.network);
  }

  get page(): Tab {
    const page = this.actor.browser?.page;
    if (!page) throw new ActionError('out-of-order', 'No page is open in this browser. Put an Open first');
    return page;
  }

  get screen(): Screen {
    return this.device ?? this.page;
  }

  /** The same, where there is one. */
  get openScreen(): Screen | undefined {
    return this.device?.hasStarted ? this.device : this.actor.browser?.page;
  }

  /** What the app has sent to a stubbed service during this scenario. */
  requestsTo(service: string): ServiceRequest[] {
    return this.surroundings.app.stubs.get(service)?.requests.slice(this.#earlierRequests.get(service)) ?? [];
  }

  actAs(name: string): void {
    this.actor = this.#actors.get(name) ?? new Actor(this.#home);
    this.#actors.set(name, this.actor);
  }

  settleIn(region: Region): void {
    this.#home = region;
  }

  /** The current actor's browser, opened if need be. */
  async browser(): Promise<BrowserSession> {
    const { actor, listener } = this;
    if (actor.browser) return actor.browser;
    const { frameDrawn } = listener;
    const browser = await this.openBrowser(frameDrawn && ((jpeg) => this.actor === actor && frameDrawn(jpeg)));
    await actor.attach(browser);
    return browser;
  }

  /** A browser where the current actor is, which is the caller's to close. */
  async openBrowser(onFrame?: (jpeg: Buffer) => void): Promise<BrowserSession> {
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
        headersFor: app.headersFor(app.url).length ? app.headersFor : undefined,
        secrets: () => redactor.shown,
        keepsAssets: this.listener.keepsAssets,
        keepsBodies: this.listener.keepsBodies,
        beforeWrite: this.listener.beforeWrite,
        stubs: this.stubs,
        scripts: this.surroundings.scripts,
        traceFile: this.listener.traceFile?.(),
        onFrame,
      },
      this.listener.sharesContexts,
    );
  }

  /** Gives the reason if a VPN may still be up. */
  async close(): Promise<BlockedError | undefined> {
    for (const { service = '' } of this.stubs.all) {
      const stubbed = this.surroundings.app.stubs.get(service);
      if (stubbed) stubbed.replyTo = undefined;
    }
    const closing = [...this.browsers.map((browser) => browser.close()), this.device?.close()];
    const [stuck] = await Promise.all([this.surroundings.regions.leave(), ...closing]);
    return stuck;
  }
}
