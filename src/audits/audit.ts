/** What an audit is. Its file is also bundled into the page, so it imports nothing of Node's. */

import type { Device } from '../core/device.ts';
import type { Leak } from '../core/leak.ts';
import type { MailObservation } from '../core/observation.ts';
import type { Box, BrowserRecord, PageRecord } from '../core/page.ts';
import type { PageCopy } from '../page/api.ts';
import type { Defect } from './defect.ts';

/** One that measures each page that a scenario visits. */
export interface PageAudit<
  Measured = unknown,
  InPage extends (...args: never[]) => unknown = (...args: never[]) => unknown,
> {
  id: string;
  /** The version of the config from which it is on by default. */
  since?: number;
  /** Where a page's record keeps what was measured. */
  field: keyof PageRecord;
  /** The width to measure at. */
  device: 'phone' | 'as-seen';
  /** The page's scripts may answer to what it does, so a live page has it last. */
  disturbs?: true;
  /** What `measure` runs in the page. */
  inPage: InPage;
  /** Absent for one whose measurements are taken by someone else. */
  collect?(page: AuditedPage, visited: VisitedPage): Promise<Measured>;
  /** A second look, once every audit has had the page. */
  confirm?(measured: Measured, visited: VisitedPage): Promise<Measured>;
  judge(measured: Measured, page: PageRecord): Defect[];
  /** For `observations.md`, as plain text. */
  describe(measured: Measured, page: PageRecord): { facts: string[]; table?: { head: string[]; rows: string[][] } };
}

/** One that judges what the browser recorded while the steps ran, and so collects nothing of its own. */
export interface TrafficAudit {
  id: string;
  /** The file that shows what it found. */
  evidence: 'console' | 'network' | 'measurements';
  judge(browser: BrowserRecord): Defect[];
}

/** One that reads what the app sent and stored during an attempt, with a browser or without. */
export interface AttemptAudit<Measured = unknown> {
  id: string;
  since?: number;
  /** Where an attempt's `inspections` keep what was found. */
  field: string;
  inspect(content: AttemptContent): Promise<Measured>;
  judge(measured: Measured): Defect[];
}

/** A request to the app, by a step or by a page, with its answer. */
export interface Call {
  method: string;
  url: string;
  sent: string;
  body: string;
}

export interface AttemptContent {
  /** The text of the steps that are no expectations. What they hold is the scenario's own doing. */
  entered: string;
  calls(): Promise<Call[]>;
  mails(): Promise<MailObservation[]>;
  /** The credentials in the pages, scripts and answers that the app served. */
  leaks(): Promise<Leak[]>;
  /** The texts in the newest rows of each table. */
  storedCells(): Promise<{ table: string; column: string; value: string }[]>;
}

export type Audit = PageAudit | TrafficAudit | AttemptAudit;

type Measuring<InPage extends (...args: never[]) => unknown> = { id: string; inPage: InPage };

export interface AuditedPage {
  readonly device: Device;
  readonly width: number;
  /** To any width, as a desktop's window. Whoever asked for the page puts its device back. */
  resize(width: number): Promise<void>;
  /** The same, where it is to be measured and not pictured. */
  layOutAt(width: number): Promise<void>;
  /** A PNG of a part of the document. */
  glimpse(part: Box): Promise<Buffer>;
  press(key: string): Promise<void>;
  measure<InPage extends (...args: never[]) => unknown>(
    audit: Measuring<InPage>,
    ...args: Parameters<InPage>
  ): Promise<Awaited<ReturnType<InPage>>>;
  /** Its function is told whether axe should look into frames. */
  measureWithAxe<InPage extends (hasFrames: boolean) => unknown>(
    audit: Measuring<InPage>,
  ): Promise<Awaited<ReturnType<InPage>>>;
}

/** The page as the scenario left it. */
export interface VisitedPage {
  copy: PageCopy;
  device: Device;
  /** Its scripts are running. */
  isLive: boolean;
  entered: AttemptContent['entered'];
  /** Loads the document that the app sent again, with its scripts, on a device or at a width. */
  rerun(screen: Device | number): Promise<AuditedPage>;
  /** What the actor's other pages have shown of a component, which need not be tried on each. */
  learnt: Map<string, boolean>;
  /** The kinds of element that such a load shows. */
  selectorsOn(device: Device): Promise<Set<string>>;
}
