/** The attribute that `testid` reads. Playwright's own setting is one for the whole process, a user's tests included. */

import type { BrowserContext, Page } from 'playwright-core';

export const usualTestId = 'data-testid';

const attributes = new WeakMap<BrowserContext, string>();

export function useTestId(context: BrowserContext, attribute: string): void {
  attributes.set(context, attribute);
}

export const testIdOf = (page: Page) => attributes.get(page.context()) ?? usualTestId;
