/** What steps need of whatever drives the interface. It names no type of Playwright's, so that another can fit. */
import type { Device } from '../core/device.ts';
import type { Header, HttpObservation } from '../core/observation.ts';
import type {
  Box,
  ConsoleEntry,
  Inspection,
  Navigation,
  NetworkEntry,
  PageImage,
  PageWidth,
  TapTarget,
  Violation,
} from '../core/page.ts';
import type { PlainLocator } from '../core/record.ts';
import type { Instruction } from '../steps/forms.ts';
import type { Locator } from '../steps/locator.ts';
import type { Target } from '../steps/step.ts';
import type { CookieStore } from './cookies.ts';
import type { FoundElement, PageCopy, Property } from './page/api.ts';

export type { FoundElement, PageCopy, Property };

export interface UiDriver {
  /** The step forms that it can carry out. Any other blocks its scenario. */
  readonly capabilities: ReadonlySet<Instruction['kind']>;
  readonly alive: boolean;
  /** Opens this many blank browsers ahead of need, for `openSession` to hand out. */
  prepareSessions?(count: number): void;
  openSession(options: SessionOptions): Promise<UiSession>;
  /** A WebM. */
  encodeVideo(input: EncoderInput<Buffer>): Promise<Buffer>;
  close(): Promise<void>;
}

export interface EncoderInput<Jpeg> {
  frames: { atMs: number; jpeg: Jpeg }[];
  captions: { atMs: number; text: string }[];
  endMs: number;
}

export interface SessionOptions {
  device: Device;
  /** `proxy` needs no credentials, and is for every address, loopback included. */
  region?: { proxy?: string; locale?: string; timezone?: string; location?: { latitude: number; longitude: number } };
  /** What `storage()` of an earlier session gave. */
  storage?: unknown;
  isApp(url: string): boolean;
  isAllowed(url: string): boolean;
  /** `app.headers`, if there are any, for the addresses that get them. */
  headersFor?: (url: string) => Header[];
  /** What to mask in pictures, which grows as a run learns credentials. */
  secrets(): string[];
  /** Fills in a setting's placeholders, for this start of the app. */
  fill(template: string): string;
  /** Whether pages keep what `assetsDigest` needs. */
  keepsAssets?: boolean;
  /** Called with each new picture of the current page, when the session is filmed. */
  onFrame?(jpeg: Buffer): void;
}

export type Gesture =
  | { kind: 'click' | 'double-click' | 'hover' | 'long-press' | 'check' | 'uncheck' }
  | { kind: 'fill' | 'select' | 'upload'; value: string };

export interface DownloadedFile {
  url: string;
  name: string;
  content: Buffer;
  /** Why `content` is only the start of the file. */
  incomplete?: string;
}

/** One actor's browser. An action that cannot be done throws an ActionError. */
export interface UiSession {
  readonly cookies: CookieStore;
  readonly traffic: Traffic;
  readonly device: Device;
  /** The current page; undefined until one is opened. */
  readonly page: UiPage | undefined;
  /** Why nothing more can be checked in it. */
  readonly dead: string | undefined;

  open(url: string, timeoutMs: number): Promise<void>;
  reload(timeoutMs: number): Promise<void>;
  goBack(timeoutMs: number): Promise<void>;
  showEmail(html: string, timeoutMs: number): Promise<void>;
  /** Resolves to a description of the element that was used. `onFound` runs just before the gesture. */
  act(locator: Locator, gesture: Gesture, timeoutMs: number, onFound?: () => Promise<void>): Promise<string>;
  press(key: string, timeoutMs: number): Promise<void>;
  download(locator: Locator, timeoutMs: number): Promise<DownloadedFile>;
  acceptNextDialog(): void;
  useDevice(device: Device): Promise<void>;
  useSlowNetwork(): Promise<void>;
  /** They go to the app alone. */
  useHeaders(headers: Header[]): Promise<void>;
  maskSecrets(): Promise<void>;
  /** What pages have stored, apart from cookies. */
  storage?(): Promise<unknown>;

  /** For how long the page has done nothing, and asked for nothing younger than `patienceMs`. */
  idleMs(patienceMs: number): Promise<number>;
  /** Whether it has no line open to the app, and no timer or worker that could open one. */
  isAtRest?(): Promise<boolean>;
  /** Dialogs that were answered since the last call. */
  takeDialogs(): string[];
  /** An address on another origin that the page tried to go to since the last call. */
  takeRefusal(): string | undefined;
  /** One score for each run. */
  lighthouse(category: string, runs: number): Promise<number[]>;

  /** Ends the recording, so that gathering evidence adds nothing to it. */
  stopRecording(): Promise<void>;
  /** Undoes what gathering evidence did to the device, and records again. */
  resume(): Promise<void>;
  /** Says that nothing needs the current page any more, so that exhibits may take its place. */
  retirePage?(): void;
  /** Shows it on a page that no step uses. */
  exhibit(content: Exhibit, device: Device): Promise<UiPage>;
  close(): Promise<void>;
}

/** A `rerun` loads the document that the app sent again, with its scripts, which may read from the app but not write. */
export type Exhibit = { copy: PageCopy } | { rerun: PageCopy } | { email: string };

export interface Traffic {
  readonly network: NetworkEntry[];
  readonly console: ConsoleEntry[];
  readonly navigations: Navigation[];
  readonly cuts: Set<string>;
  /** Waits for details that the browser sends late, such as cookies. */
  flush(): Promise<void>;
  /** With a body only when given time to wait for one. */
  exchange(entry: NetworkEntry, bodyTimeoutMs?: number): Promise<HttpObservation>;
}

export interface Extent {
  width: number;
  height: number;
  screenHeight: number;
}

export interface UiPage {
  readonly url: string;
  readonly isEmail: boolean;
  title(): Promise<string>;
  find(locator: Locator, property?: Property): Promise<FoundElement[]>;
  /** One of Playwright's own locators for the same elements, with the first one's markup. The target has its values in it. */
  plainly?(
    locator: Locator,
    target: Target,
  ): Promise<{ locator: PlainLocator; text: string; isField: boolean } | undefined>;
  /** Changes whenever the page does. */
  stamp(): Promise<string>;
  /** Undefined for what is not an HTML document. */
  copy(): Promise<PageCopy | undefined>;
  /** Changes with the content of its styles, scripts, pictures and fonts. Undefined when that is not known. */
  assetsDigest?(): Promise<string | undefined>;
  timing(): Promise<Navigation>;
  /** The accessibility tree as text, of the page or of the first element that a locator finds. */
  outline(scope?: Locator): Promise<string>;

  tapTargets(scope?: Locator): Promise<TapTarget[]>;
  width(): Promise<PageWidth>;
  violations(): Promise<{ violations: Violation[]; rules: number }>;
  /** Undefined unless each locator finds exactly one element that the measurement applies to. */
  inspect(
    kind: Inspection['kind'],
    target: Locator,
    other?: Locator,
  ): Promise<Omit<Inspection, 'kind' | 'device'> | undefined>;
  images(waitMs: number): Promise<(PageImage & { pending: boolean })[]>;
  links(): Promise<{ url: string; text: string }[]>;

  emulate(device: Device): Promise<void>;
  /** Scrolls through, up to a height, so that lazy content loads. */
  reveal(maxHeight: number, options?: { still?: boolean }): Promise<Extent>;
  /** A PNG of the screen, which disturbs nothing; or of a part of the document, which may resize the page. */
  screenshot(part?: Box & { scale: number }): Promise<Buffer>;
}
