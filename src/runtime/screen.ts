import type { TapTarget } from '../audits/tap-targets.ts';
import { inTime } from '../core/system/waiting.ts';
import type { FoundElement, Property } from '../page/api.ts';
import type { Locator } from '../steps/locator.ts';

/** What a person is looking at: a page of the browser, or the screen of a native app. */
export interface Screen {
  readonly url: string;
  readonly isEmail: boolean;
  find(locator: Locator, property?: Property): Promise<FoundElement[]>;
  tapTargets(scope?: Locator): Promise<TapTarget[]>;
  /** Changes whenever what it shows does. */
  stamp(): Promise<string>;
  /** The accessibility tree as text, of the whole or of the first element that a locator finds. */
  outline(scope?: Locator): Promise<string>;
  /** A PNG, with these secrets masked. */
  picture(secrets: string[]): Promise<Buffer>;
}

/** Longer than the half second that Android and iOS ask for. */
export const longPressMs = 900;

export function tooLate(): never {
  throw new Error('the page did not answer in time');
}

/** A look at the screen as it is takes no longer than this, unless the page is stuck. */
export function inPictureTime<T>(look: Promise<T>): Promise<T> {
  return inTime(look, 5000, tooLate);
}
