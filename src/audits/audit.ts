/** What an audit is. Its file is also bundled into the page, so it imports nothing of Node's. */

import type { Device } from '../core/device.ts';
import type { BrowserRecord, PageRecord } from '../core/page.ts';
import type { PageCopy } from '../page/api.ts';
import type { Defect } from './defect.ts';

/** One that measures each page that a scenario visits. */
export interface PageAudit<
  Measured = unknown,
  InPage extends (...args: never[]) => unknown = (...args: never[]) => unknown,
> {
  id: string;
  /** Where a page's record keeps what was measured. */
  field: keyof PageRecord;
  /** The width to measure at. */
  device: 'phone' | 'as-seen';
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

export type Audit = PageAudit | TrafficAudit;

type Measuring<InPage extends (...args: never[]) => unknown> = { id: string; inPage: InPage };

export interface AuditedPage {
  readonly device: Device;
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
  /** Loads the document that the app sent again, with its scripts. */
  rerun(device: Device): Promise<AuditedPage>;
}
