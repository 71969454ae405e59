import type { Device } from '../core/device.ts';
import { type PageElement, routeOf } from '../core/page.ts';
import type { Severity } from '../core/result.ts';

/** One cause, as seen on one page. Those with the same `cause` become one finding. */
export interface Defect {
  /** The id of its audit. */
  rule: string;
  check: string;
  /** Made of structure alone, so that it survives new ports, record ids and changed measurements. */
  cause: string;
  /** Defects of one audit that have one of these in common are told as one finding. */
  sharedWith?: string[];
  severity: Severity;
  message: string;
  measured: string;
  required: string;
  url: string;
  /** What it is about, where that is not an element of the page. */
  subject?: string;
  elements: PageElement[];
  /** The width at which the elements' boxes were measured. */
  device?: Device;
  /** The same, where that is no device's. */
  width?: number;
  /** A busy machine alone could have caused it. */
  mayBeNoise?: true;
}

/** A header or a footer is the same on every page; the rest of a page belongs to its route. */
export function placeOf({ region }: PageElement, url: string): string {
  return ['header', 'nav', 'footer'].includes(region) ? region : `${region} ${routeOf(url)}`;
}

/** The class that an element's own style most likely hangs on, or else its place in its parent. */
export function componentOf({ selector }: PageElement): string {
  return /\.[^. ]+/.exec(selector.split(' > ').at(-1) ?? '')?.[0] ?? selector;
}

export function inRegion({ region }: PageElement): string {
  return region ? ` in ${region}` : '';
}

export type Group<T> = [first: T, ...rest: T[]];

export function grouped<T>(items: T[], causeOf: (item: T) => string): [cause: string, items: Group<T>][] {
  return [...Map.groupBy(items, causeOf)] as [string, Group<T>][];
}
