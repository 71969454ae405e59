/** What the scripts in the page and the code that calls them agree on. */
import type { ElementState } from '../core/claim.ts';
import type { Navigation } from '../core/page.ts';

export type EngineQuery =
  | { keep: 'visible' }
  | { keep: 'reachable' }
  | { keep: 'matching'; selector: string }
  | { keep: 'handed'; token: string }
  | { keep: 'text' | 'containing'; source: string; flags: string };

/** The loosest description of a target: a selector, or a pattern for a part of its name. */
export type Sought = { selector: string } | { source: string; flags: string };

export type Property =
  { kind: 'text' | 'value' | 'height' | 'width' | 'count' } | { kind: 'attribute' | 'style'; name: string };

export interface FoundElement {
  description: string;
  states: ElementState[];
  /** Absent when it has no such property. */
  value?: string | number;
  /** Its text after `text-transform`. */
  displayed?: string;
  /** The opaque layer that hides all of its words. */
  coveredBy?: string;
}

/** A node of a copied document. Plain text is a string. */
export type CopiedNode = string | CopiedElement;

export interface CopiedElement {
  tag: string;
  namespace?: string;
  attributes: [name: string, value: string][];
  children: CopiedNode[];
  shadow?: CopiedNode[];
  /** Of the document or the shadow root, as CSS. */
  adoptedSheets?: string[];
  clickable?: true;
  /** What no attribute shows. */
  state?: {
    value?: string;
    checked?: boolean;
    selected?: boolean;
    modal?: true;
    popover?: true;
    defined?: true;
    pixels?: string;
  };
}

export interface PageCopy {
  url: string;
  title: string;
  /** Tells one document from the next. */
  documentId: number;
  /** Counts the changes to the document. */
  revision: number;
  quirks: boolean;
  /** The controls on show, to tell a page that became another from one that only changed. */
  controls: string[];
  /** Of every kind of element on show. */
  selectors: string[];
  /** The root as JSON, which crosses to Node far faster than objects do. Absent for a page over the limit. */
  tree?: string;
  /** The tree holds all that the page shows: there is no frame, canvas, closed shadow root or picture yet to load. */
  isWhole: boolean;
  hasScripts: boolean;
  /** Its scripts have asked how wide the screen is. */
  readsWidth: boolean;
  /** Its scripts hear when an element changes size, as a menu does that folds away what has no room. */
  observesSizes: boolean;
  /** They may be gone by the time that the copy is shown, as after signing out. */
  loadedImages: string[];
  /** The document as the app sent it, for a page with scripts. */
  source?: string;
}

export interface TimingReport extends Omit<Navigation, 'slowNetwork'> {
  documentId: number;
}

export interface EncoderInput<Jpeg> {
  frames: { atMs: number; jpeg: Jpeg }[];
  captions: { atMs: number; text: string }[];
  endMs: number;
}

/**
 * A video's frame, of which the caption takes the bottom. From the area of 640 x 480 up, Chromium encodes on two threads
 * that spin while they wait for each other, which takes five times the work on a busy machine.
 */
export const videoFrame = { width: 712, height: 430, captionHeight: 29 };

/** What a page tells as it happens, since it may be gone before a step asks. */
export type PageNote = { copied: string } | { appeared: string; description: string };

export const noteBinding = '__proofgateNote';
export const timingBinding = '__proofgateTiming';
export const floodNotice = 'proofgate: the page logs too much, and the rest is not kept';
