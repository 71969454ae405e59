import type { FrameLocator, Locator as Handle, Page } from 'playwright-core';
import type { EngineQuery } from '../../page/api.ts';
import type { Locator, NamePattern, Query } from '../../steps/locator.ts';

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

function candidates(scope: Scope, query: Query, muted: boolean): Handle {
  switch (query.by) {
    case 'playwright':
      return query.locator as Handle;
    case 'css':
      return scope.locator(`css=${query.value}`);
    case 'testid':
      return scope.getByTestId(query.value);
    case 'text':
      return scope.locator(engine({ keep: 'text', source: query.name.source, flags: query.name.flags }));
    case 'role': {
      const found = scope.getByRole(query.role as Role, {
        name: query.name && regExp(query.name),
        includeHidden: muted,
      });
      return muted
        ? found.locator(engine({ keep: 'matching', selector: '[aria-hidden=true], [aria-hidden=true] *' }))
        : found;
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
  const { inside, frame, containing, includeHidden, ordinal } = locator;
  const scope = inside
    ? (await locate(page, inside))?.handle
    : frame === undefined
      ? page
      : await frameNamed(page, frame);
  if (!scope) return undefined;
  // A role under aria-hidden is hidden from a screen reader and not from the eye. Such elements come last.
  const tiers = [
    ...locator.queries.map((query) => ({ query, muted: false })),
    ...locator.queries.filter(({ by }) => by === 'role').map((query) => ({ query, muted: true })),
  ];
  for (const { query, muted } of tiers) {
    let handle = candidates(scope, query, muted);
    if (!includeHidden && query.by !== 'text') handle = handle.locator(engine({ keep: 'visible' }));
    if (containing)
      handle = handle.locator(engine({ keep: 'containing', source: containing.source, flags: containing.flags }));
    const count = await handle.count();
    if (count === 0) continue;
    const partial = 'name' in query && query.name?.partial === true;
    if (ordinal === undefined) return { handle, partial };
    if (ordinal === 'last') return { handle: handle.last(), partial };
    return ordinal <= count ? { handle: handle.nth(ordinal - 1), partial } : undefined;
  }
  return undefined;
}

async function frameNamed(page: Page, title: string): Promise<FrameLocator | undefined> {
  const selector = ['title', 'name', 'aria-label']
    .map((attribute) => `iframe[${attribute}=${cssString(title)} i]`)
    .join(', ');
  const frames = page.locator(selector).locator(engine({ keep: 'visible' }));
  return (await frames.count()) > 0 ? frames.first().contentFrame() : undefined;
}
