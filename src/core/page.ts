import type { Device } from './device.ts';
import { type Header, headerValue } from './observation.ts';

export const vitalNames = ['load time', 'TTFB', 'FCP', 'LCP', 'CLS', 'INP'] as const;
export type Vital = (typeof vitalNames)[number];

/** In CSS pixels from the top left of the document. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface PageElement {
  /** Its role and name, as in `link "Archive"`. */
  name: string;
  /** Tags and classes with no positions, so that elements of one kind share it. */
  selector: string;
  /** The landmark around it: main, header, nav, footer, aside, dialog, or nothing. */
  region: string;
  box: Box;
  /** A box that scrolls or clips, or a dialog, keeps it out of a picture of that place. */
  isOutOfView?: true;
}

/** A page pictured at one width. */
export interface PageView {
  device: Device;
  picture: string;
  slices: string[];
  /** The part of the document that the picture shows, in CSS pixels. */
  width: number;
  height: number;
}

/** Each audit adds a field for its measurements. */
export interface PageRecord {
  url: string;
  title: string;
  /** A page that the scenario had left was measured on a copy of its DOM, with scripts off. */
  copy: boolean;
  /** The width at which the scenario saw it. */
  device: Device;
  views: PageView[];
  /** Cropped pictures, by the cause that they show. */
  crops: Record<string, string>;
  /** A short hash of the selector of each kind of element on show. */
  seen?: string;
  /** Why it was neither measured nor pictured as a phone's. */
  notOnPhone?: string;
  /** The scenario that reached an identical page first, whose pictures and measurements these are. */
  sameAs?: string;
}

/** The timing of one document. Milliseconds, but for CLS. */
export interface Navigation {
  url: string;
  vitals: Partial<Record<Vital, number>>;
  /** How old the document was when last heard from: the least that an unfinished load takes. */
  ageMs: number;
  slowNetwork: boolean;
}

export interface ConsoleEntry {
  /** `error`, `warning`, `log` and the like, or `exception` for an uncaught one. */
  level: string;
  text: string;
  page: string;
  /** Set when the browser itself reports that this address did not load. */
  resource?: string;
}

export interface NetworkEntry {
  method: string;
  url: string;
  /** `document`, `fetch`, `xhr`, `script`, `image` and so on. */
  type: string;
  /** A document of the tab itself, and not of a frame. */
  topLevel: boolean;
  /** To the app or one of its services. */
  toApp: boolean;
  /** A step's stub answered it, so it was not to the app. */
  stubbed?: true;
  /** The page asked for it as it loaded, or to renew such a request, and not because of an action. */
  ofLoad?: true;
  /** The app holds it open until it has news, so its time says nothing. */
  longPoll?: true;
  startedAt: string;
  /** Until the last byte, or until now for one that is still open. */
  timeMs: number;
  /** Until the first byte. */
  waitMs?: number;
  open: boolean;
  slowNetwork: boolean;
  requestHeaders: Header[];
  requestBody?: string;
  status?: number;
  responseHeaders: Header[];
  failure?: string;
}

/** Its end says nothing: it has none, or the browser leaves it open because the page has not read an uncached body. */
export function isStream({ type, open, longPoll, responseHeaders }: NetworkEntry): boolean {
  if (longPoll) return true;
  const header = (name: string) => headerValue(responseHeaders, name) ?? '';
  const isUnread = open && type === 'fetch' && header('cache-control').includes('no-store');
  return isUnread || /eventsource|media/.test(type) || /event-stream|mixed-replace|ndjson/.test(header('content-type'));
}

/** A call that a page's script makes to the app. */
export function isAppCall({ toApp, type }: NetworkEntry): boolean {
  return toApp && (type === 'fetch' || type === 'xhr');
}

export interface SetCookie {
  name: string;
  attributes: string[];
  https: boolean;
  url: string;
  /** Its name, or a long opaque value that ends with the browser, says that it stands for a sign-in. */
  session: boolean;
}

/** What the browsers of one attempt saw. */
export interface BrowserRecord {
  pages: PageRecord[];
  navigations: Navigation[];
  console: ConsoleEntry[];
  network: NetworkEntry[];
  cookies: SetCookie[];
  /** Pages that the audits should have covered and did not. */
  unaudited: { url: string; why: string }[];
  /** Why a visual review that was asked for did not happen. */
  unreviewed?: string;
  files: { console: string; network: string; video?: string };
}

/** An address without its origin and query, and with `:id` for each part that names a record. */
export function routeOf(url: string): string {
  const address = URL.parse(url);
  if (!address) return url;
  const isId = (part: string) => /^\d+$|^\[redacted/.test(part) || (/\d/.test(part) && /[a-z0-9]{8}/i.test(part));
  const hashRoute = address.hash.startsWith('#/') ? address.hash.split('?')[0] : '';
  return (address.pathname + hashRoute)
    .split('/')
    .map((part) => (isId(part) ? ':id' : part))
    .join('/');
}

/** An address without its origin. */
export function pathOf(url: string): string {
  const address = URL.parse(url);
  return address?.protocol.startsWith('http') ? address.pathname + address.search + address.hash : url;
}
