import type { Device } from './device.ts';
import type { Box } from './page.ts';

/** The worst first. */
export const changeKinds = ['access', 'exposure', 'error', 'api', 'data', 'mail', 'ui', 'security', 'speed'] as const;
export type ChangeKind = (typeof changeKinds)[number];

/** A way in which the change behaves otherwise than its base. */
export interface Change {
  id: string;
  kind: ChangeKind;
  /** Which of the kind's checks, such as `field-gone`. */
  check: string;
  /** It fails the run. */
  breaking: boolean;
  /** Why a break does not: who expects it, approved it or ignores it. */
  meant?: string;
  /** It quotes no body, row or mail. */
  message: string;
  where: string;
  /** Every request and page on which it shows. */
  places: string[];
  before: string;
  after: string;
  scenarios: { spec: string; id: string }[];
  /** The steps, or the curl command, that show it again. */
  replay: string[];
  pictures?: { device: Device; before: OutlinedPicture; after: OutlinedPicture };
  evidence: string[];
}

export interface OutlinedPicture {
  picture: string;
  width: number;
  height: number;
  boxes: Box[];
}

export const changesFolder = 'changes';

export const diffFile = (id: string) => `${changesFolder}/${id}.diff`;

export const isDiffFile = (name: string) => name.startsWith(`${changesFolder}/`) && name.endsWith('.diff');

export const isBreakRule = (rule: string) => rule.startsWith('change/');
