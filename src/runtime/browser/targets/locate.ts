import type { FrameLocator, Locator as Handle, Page } from 'playwright-core';
import { inTime } from '../../../core/system/waiting.ts';
import type { EngineQuery, Sought } from '../../../page/api.ts';
import type { Locator, NamePattern, Query } from '../../../steps/locator.ts';

import { testIdOf } from './test-id.ts';

type Scope = Page | FrameLocator | Handle;
type Role = Parameters<Page['getByRole']>[0];

const fieldRoles: Role[] = [
  'textbox',
  'searchbox',
  'combobox',
  'listbox',
  'checkbox',
  'radio',
  'switch',
  'spinbutton',
  'slider',
];
const buttonRoles: Role[] = [
  'button',
  'link',
  'tab',
  'menuitem',
  'menuitemcheckbox',
  'menuitemradio',
  'option',
  'treeitem',
];
const fields = `input:not([type=submit], [type=button], [type=reset], [type=image]), textarea, select, [contenteditable], ${fieldRoles.map((role) => `[role=${role}]`)}`;

const regExp = ({ source, flags }: NamePattern) => new RegExp(source, flags);
const engine = (query: EngineQuery) => `proofgate=${encodeURIComponent(JSON.stringify(query)).replaceAll("'", '%27')}`;
const cssString = (text: string) => `"${text.replace(/["\\\n]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;

const testIdSelector = (page: Page, value: string) => `[${testIdOf(page)}=${cssString(value)}]`;

function candidates(page: Page, scope: Scope, query: Query, muted: boolean): Handle {
  switch (query.by) {
    case 'playwright':
      return query.locator as Handle;
    case 'css':
      return scope.locator(`css=${query.value}`);
    case 'testid':
      return scope.locator(`css=${testIdSelector(page, query.value)}`);
    case 'labelled':
      return scope.getByRole('group', { name: regExp(query.name) }).or(scope.getByLabel(regExp(query.name)));
    case 'text':
      return scope.locator(engine({ keep: 'text', source: query.name.source, flags: query.name.flags }));
    case 'role': {
      const withRole = (includeHidden: boolean) =>
        scope.getByRole(query.role as Role, { name: query.name && regExp(query.name), includeHidden });
      if (!muted) return withRole(false);
      // A menu or a dialog that is closing gives the page back, which may be between finding an element and using it.
      return withRole(true)
        .locator(engine({ keep: 'matching', selector: '[aria-hidden=true], [aria-hidden=true] *' }))
        .or(withRole(false));
    }
    default: {
      const name = regExp(query.name);
      const labelled = scope.getByLabel(name).or(scope.getByPlaceholder(name));
      const roles = query.by === 'field' ? fieldRoles : [...buttonRoles, ...fieldRoles];
      return roles.reduce(
        (found, role) => found.or(scope.getByRole(role, { name })),
        labelled.locator(engine({ keep: 'matching', selector: fields })),
      );
    }
  }
}

/** The same elements, each of which is passed to the probe as it is found. */
export const handedOver = (handle: Handle, token: string) => handle.locator(engine({ keep: 'handed', token }));

export interface Match {
  handle: Handle;
  /** It was found by a part of its name. */
  partial: boolean;
}

/** What the locator finds now. Undefined when it finds nothing. */
export async function locate(page: Page, locator: Locator): Promise<Match | undefined> {
  const { inside, frame } = locator;
  const scope = inside
    ? (await locate(page, inside))?.handle
    : frame === undefined
      ? page
      : await frameNamed(page, frame);
  return scope && locateIn(page, scope, locator, 0);
}

/** What a frame shows is on the screen too. A selector or a bare role is about the page's own markup. */
async function locateIn(page: Page, scope: Scope, locator: Locator, depth: number): Promise<Match | undefined> {
  const match = await locateOutsideFrames(page, scope, locator);
  const isNamed = locator.queries.some((query) => query.by === 'testid' || 'name' in query);
  if (match || !isNamed || locator.ordinal !== undefined || locator.near || depth === 3 || page.frames().length === 1)
    return match;
  for (const frame of await visibleFrames(scope)) {
    // One that is still loading does not answer.
    const found = await inTime(locateIn(page, frame, locator, depth + 1), 1000, () => undefined);
    if (found) return found;
  }
  return undefined;
}

export async function visibleFrames(scope: Scope): Promise<FrameLocator[]> {
  const frames = await scope
    .locator('iframe, frame')
    .locator(engine({ keep: 'visible' }))
    .all();
  return frames.slice(0, 10).map((frame) => frame.contentFrame());
}

/** Those that are not inert or behind a modal dialog. */
export const withinReach = (handle: Handle) => handle.locator(engine({ keep: 'reachable' }));

export function soughtBy(page: Page, { queries, containing }: Locator): Sought {
  const query = queries.at(-1);
  if (query?.by === 'testid') return { selector: testIdSelector(page, query.value) };
  if (query?.by === 'css') return { selector: query.value };
  const name = (query && 'name' in query ? query.name : undefined) ?? containing;
  if (name) return { source: name.source, flags: name.flags };
  return { selector: query?.by === 'role' ? `[role=${query.role}]` : ':not(*)' };
}

/** Those of the matches that share the smallest container with what the other locator finds. */
async function nearestTo(page: Page, matches: Handle, near: Locator): Promise<Handle | undefined> {
  const anchors = (await (await locate(page, near))?.handle.elementHandles()) ?? [];
  const [first, ...others] = await matches.evaluateAll(
    (elements, beside) => __proofgate.onElements.nearest(elements, beside as Element[]),
    anchors,
  );
  await Promise.all(anchors.map((anchor) => anchor.dispose()));
  return first === undefined
    ? undefined
    : others.reduce((all, index) => all.or(matches.nth(index)), matches.nth(first));
}

async function locateOutsideFrames(page: Page, outer: Scope, locator: Locator): Promise<Match | undefined> {
  const { containing, includeHidden, ordinal, near } = locator;
  const scope = near?.frame === undefined ? outer : await frameNamed(page, near.frame);
  if (!scope) return undefined;
  // A role under aria-hidden is hidden from a screen reader and not from the eye. Such elements come last.
  const tiers = [
    ...locator.queries.map((query) => ({ query, muted: false })),
    ...locator.queries.filter(({ by }) => by === 'role').map((query) => ({ query, muted: true })),
  ];
  for (const { query, muted } of tiers) {
    let handle = candidates(page, scope, query, muted);
    if (!includeHidden && query.by !== 'text') handle = handle.locator(engine({ keep: 'visible' }));
    if (containing)
      handle = handle.locator(engine({ keep: 'containing', source: containing.source, flags: containing.flags }));
    if (near) {
      const nearest = await nearestTo(page, handle, near);
      if (!nearest) continue;
      handle = nearest;
    }
    const count = await handle.count();
    if (count === 0) continue;
    const partial = 'name' in query && query.name?.partial === true;
    if (ordinal === undefined) return { handle, partial };
    if (ordinal === 'last') return { handle: handle.last(), partial };
    return ordinal <= count ? { handle: handle.nth(ordinal - 1), partial } : undefined;
  }
  return undefined;
}

export async function frameNamed(page: Page, title: string): Promise<FrameLocator | undefined> {
  const selector = ['title', 'name', 'aria-label']
    .map((attribute) => `iframe[${attribute}=${cssString(title)} i]`)
    .join(', ');
  const frames = page.locator(selector).locator(engine({ keep: 'visible' }));
  return (await frames.count()) > 0 ? frames.first().contentFrame() : undefined;
}
