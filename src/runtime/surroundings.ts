import type { BlockedError, Place } from '../core/errors.ts';
import type { CommandObservation, Header } from '../core/observation.ts';
import type { Redactor } from '../core/text/redaction.ts';
import type { ShellCommand } from '../steps/shell.ts';
import type { Value } from '../steps/template.ts';
import type { BrowserDriver } from './browser/driver.ts';
import type { ScriptListener } from './browser/script-watch.ts';
import type { Database } from './database/database.ts';
import type { Remote } from './device/device.ts';
import type { Dial } from './http/proxy/tunnel.ts';
import type { Delivery } from './mail/mail-store.ts';
import type { AskedRequest, StubReply } from './stubs.ts';

/** All that steps need from outside: one start of the app, and the tools to reach it. The runner and a rendered test each give one. */
export interface Surroundings {
  app: RunningApp;
  /** One scenario's own. */
  regions: Regions;
  /** Starts the browser if need be. */
  browser(): Promise<BrowserDriver>;
  /** Present for a native app, whose steps then need no browser. */
  connectDevice?(): Promise<Remote>;
  /** The project's root, and its folder of files to upload. */
  folders: { root: string; fixtures: string };
  timeouts: { stepMs: number; commandMs: number; quietMs: number };
  /** Present where it is to be measured which lines the pages execute. */
  scripts?: ScriptListener;
  lighthouseRuns: number;
  /** Steps tell it of each credential as they meet it, which is before any text can show one. */
  redactor: Redactor;
  signal: AbortSignal;
}

export interface RunningApp {
  /** With no final slash. Empty for a project with no web app. */
  readonly url: string;
  readonly mail: MailSource;
  isApp(address: string): boolean;
  /** The app, or one of its services. */
  isPartOfApp(address: string): boolean;
  isAllowed(address: string): boolean;
  /** Whether the config says that the app holds this request open until it has news. */
  isLongPoll(address: string): boolean;
  /** `app.headers` for the app, and none for any other address. */
  readonly headersFor: (address: string) => Header[];
  /** A variable of the project, the address of a service, or a secret. */
  variable(name: string): Value | undefined;
  /** The `stubs` of the config. There are none beside an app that we did not start. */
  readonly stubs: ReadonlyMap<string, StubbedService>;
  database(): Promise<Database>;
  commandNamed(name: string): ShellCommand;
  runCommand(command: ShellCommand, timeoutMs: number): Promise<CommandRun>;
}

export interface ServiceRequest extends AskedRequest {
  headers: Header[];
  wasAnswered: boolean;
}

export interface StubbedService {
  readonly requests: ServiceRequest[];
  /** Set by the scenario that stubs it. */
  replyTo: ((request: AskedRequest) => StubReply | undefined) | undefined;
}

export interface CommandRun {
  observation: CommandObservation;
  /** Such as "exited with code 1". Undefined when its time ran out. */
  ending: string | undefined;
}

export interface MailSource {
  /** As of the last look. */
  readonly deliveries: Delivery[];
  /** When the last mail came, as `performance.now()`. */
  readonly lastAt: number;
  /** Gives why the inbox cannot be read, if it cannot. */
  look(): Promise<BlockedError | undefined>;
  /** Throws where mail would not come here, which would make "no email" true of any app. */
  checkConnected(afterCommand: boolean): void;
  /** Set if a sender has given up on the inbox since then, as `performance.now()`. */
  turnedAway(since: number): BlockedError | undefined;
}

export interface Region {
  name: string;
  locale?: string;
  timezone?: string;
  location?: { latitude: number; longitude: number };
  /** `relay` gives an address for a browser, which needs no credentials. */
  proxy?: { dial: Dial; relay(): Promise<string> };
}

export interface Regions {
  readonly used: boolean;
  /** Why what the scenario saw may be the doing of a proxy, and not of the app. */
  readonly fault: BlockedError | undefined;
  enter(name: string, place?: Place): Promise<Region>;
  /** Throws unless traffic would come from this region, or from this machine for none. */
  checkWayFrom(name: string | undefined, place?: Place): void;
  /** Brings `fault` up to date. */
  examine(): Promise<void>;
  /** Gives the reason if a VPN may still be up. */
  leave(): Promise<BlockedError | undefined>;
}
