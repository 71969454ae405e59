import type { Locator as Handle, Page } from 'playwright-core';
import type { PlainLocator } from '../../core/record.ts';
import type { Target } from '../../steps/step.ts';

type Role = Parameters<Page['getByRole']>[0];
type Way = Pick<PlainLocator, 'by' | 'role'>;

const roles = (...names: string[]): Way[] => names.map((role) => ({ by: 'role', role }));
const fieldWays: Way[] = [{ by: 'label' }, { by: 'placeholder' }, ...roles('textbox', 'combobox', 'checkbox')];

function waysFor(target: Target): Way[] {
  if (target.by === 'role') return roles(target.role);
  if (target.by === 'field') return fieldWays;
  return target.by === 'name'
    ? [...roles('button', 'link', 'tab', 'menuitem'), ...fieldWays, { by: 'text' }]
    : [{ by: target.by }];
}

/** What render/playwright/locators.ts writes for it. The target's templates hold their values. */
function handleFor(page: Page, target: Target, { by, role, visible, inside }: PlainLocator): Handle {
  const scope = target.inside && inside ? handleFor(page, target.inside, inside) : page;
  const text = target.value?.template;
  const found = {
    role: () => scope.getByRole(role as Role, { name: text, exact: true }),
    label: () => scope.getByLabel(text ?? '', { exact: true }),
    placeholder: () => scope.getByPlaceholder(text ?? '', { exact: true }),
    text: () => scope.getByText(text ?? '', { exact: true }),
    testid: () => scope.getByTestId(text ?? ''),
    css: () => scope.locator(text ?? ''),
  }
    [by]()
    .filter({ hasText: target.containing?.template, visible });
  return target.ordinal === undefined ? found : found.nth(target.ordinal === 'last' ? -1 : target.ordinal - 1);
}

function candidates(target: Target): PlainLocator[] {
  if (target.frame) return [];
  const scopes = target.inside ? candidates(target.inside).filter(({ visible }) => !visible) : [undefined];
  const plain = scopes.flatMap((inside) => waysFor(target).map((way) => ({ ...way, ...(inside && { inside }) })));
  return [...plain, ...plain.map((way) => ({ ...way, visible: true as const }))].slice(0, 24);
}

/** The first of Playwright's own locators that finds just the elements of `match`. */
export async function plainLocator(page: Page, target: Target, match: Handle): Promise<PlainLocator | undefined> {
  const count = await match.count();
  if (count === 0) return undefined;
  for (const candidate of candidates(target)) {
    const handle = handleFor(page, target, candidate);
    if ((await handle.count()) === count && (await handle.and(match).count()) === count) return candidate;
  }
  return undefined;
}
