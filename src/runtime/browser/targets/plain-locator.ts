/** Finds one of Playwright's own locators that means what a target does, so that a rendered test can read plainly. */

import type { Locator as Handle, Page } from 'playwright-core';
import type { PlainLocator } from '../../../core/record.ts';
import type { Use } from '../../../steps/locator.ts';
import { describeLocator } from '../../../steps/locator.ts';
import type { Target } from '../../../steps/step.ts';
import { noVariables, textsIn } from '../../../steps/template.ts';
import type { Tab } from '../tab.ts';
import { locate } from './locate.ts';

type Role = Parameters<Page['getByRole']>[0];
type Way = Pick<PlainLocator, 'by' | 'role'>;

const byRoles = (...names: string[]): Way[] => names.map((role) => ({ by: 'role', role }));
const fieldWays: Way[] = [{ by: 'label' }, { by: 'placeholder' }, ...byRoles('textbox', 'combobox', 'checkbox')];

function waysFor(target: Target): Way[] {
  if (target.by === 'role') return byRoles(target.role);
  if (target.by === 'field') return fieldWays;
  if (target.by === 'text') return [{ by: 'text' }];
  return target.by === 'name' ? [...byRoles('button', 'link', 'tab', 'menuitem'), ...fieldWays, { by: 'text' }] : [];
}

/** What `render/step-call.ts` writes for it. */
function handleFor(page: Page, target: Target, { by, role, inside }: PlainLocator): Handle {
  const scope = target.inside && inside ? handleFor(page, target.inside, inside) : page;
  const text = target.value?.template;
  const ways = {
    role: () => scope.getByRole(role as Role, { name: text, exact: true }),
    label: () => scope.getByLabel(text ?? '', { exact: true }),
    placeholder: () => scope.getByPlaceholder(text ?? '', { exact: true }),
    text: () => scope.getByText(text ?? '', { exact: true }),
  };
  return ways[by]();
}

/** Playwright would count hidden elements towards an ordinal, find "Paid" in "Unpaid", and knows no variables. */
function candidates(target: Target): PlainLocator[] {
  const hasVariables = textsIn(target).some(({ template }) => template.includes('${'));
  if (target.frame || target.ordinal || target.containing || target.near || hasVariables) return [];
  const scopes = target.inside ? candidates(target.inside) : [undefined];
  return scopes.flatMap((inside) => waysFor(target).map((way) => ({ ...way, ...(inside && { inside }) }))).slice(0, 24);
}

/** The first that finds just the elements that the target finds now. */
export async function plainLocator({ page }: Tab, target: Target, use: Use): Promise<PlainLocator | undefined> {
  const found = async (one: Target) => (await locate(page, describeLocator(one, use, noVariables)))?.handle;
  const ways = candidates(target);
  const match = ways.length > 0 ? await found(target) : undefined;
  if (!match) return undefined;
  const count = await match.count();
  for (const way of ways) {
    const locator = () => handleFor(page, target, way);
    const handle = await found({ by: 'playwright', value: { template: '', style: 'bare' }, locator });
    if (handle && (await handle.count()) === count && (await handle.and(match).count()) === count) return way;
  }
  return undefined;
}
