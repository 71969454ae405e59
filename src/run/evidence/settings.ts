import type { Inspection } from '../../audits/visual.ts';
import type { Config } from '../../config/load.ts';
import type { Device } from '../../core/device.ts';
import type { PageRecord } from '../../core/page.ts';
import type { Locator } from '../../steps/locator.ts';

/** Where a model's review thinks that something is wrong. */
export interface Suspicion extends Pick<Inspection, 'kind' | 'device'> {
  target: Locator;
  other?: Locator;
}

/** What to gather beside the steps' own evidence. */
export interface EvidenceSettings {
  video: boolean;
  /** The widths that each page is pictured at. */
  viewports: Device[];
  audits: string[];
  /** Whether a step that fails, or checks the page, gets a picture of the screen. */
  stepPictures: boolean;
  /** Whether steps note which of Playwright's own locators a rendered test can use. */
  plainLocators?: boolean;
  /** Looks over a page's pictures, and says where to measure. */
  review?(page: PageRecord): Promise<Suspicion[]>;
}

export const noEvidence: EvidenceSettings = { video: false, viewports: [], audits: [], stepPictures: false };

/** The video and pictures that the config asks for, and no audits. */
export function picturesOf({ evidence }: Config): EvidenceSettings {
  return { ...evidence, audits: [], stepPictures: evidence.viewports.length > 0 };
}

export const wantsPages = ({ viewports, audits }: EvidenceSettings) => viewports.length + audits.length > 0;

export const wantsBodies = ({ audits }: EvidenceSettings) => audits.includes('exposure') || audits.includes('secret');
