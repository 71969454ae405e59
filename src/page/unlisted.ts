/** What a person sees on a page, and its accessibility tree leaves out. */

import { labelOf, nameOf } from './description.ts';
import { elementsIn } from './flat-tree.ts';
import { isVisible } from './visibility.ts';
import { isMarkedInvalid } from './watchers/validity.ts';

const mostIcons = 12;
const controls = 'button, a[href], [role=button], [role=menuitem], [role=tab]';

export function unlisted(): string[] {
  const elements = elementsIn(document);
  return [...iconControls(elements), ...objections(elements)];
}

function iconControls(elements: Element[]): string[] {
  const selectors = elements
    .filter((element) => element.matches(controls) && labelOf(element) === '' && isVisible(element))
    .flatMap((control) => selectorByIcon(control) ?? []);
  return [...Map.groupBy(selectors, (selector) => selector)]
    .slice(0, mostIcons)
    .map(
      ([selector, { length }]) => `With an icon and no name: css \`${selector}\`${length > 1 ? ` (${length})` : ''}`,
    );
}

/** Icon sets put the icon's name in a class or a data attribute. */
function selectorByIcon(control: Element): string | undefined {
  const isIconName = (name: string) => /^(lucide|fa|bi|octicon|mdi|ti|ri|ph|feather|glyphicon|icon)-[\w-]+$/.test(name);
  for (const icon of control.querySelectorAll('svg, i, span')) {
    const name = [...icon.classList].findLast(isIconName);
    if (name) return `${control.localName}:has(.${name})`;
    const attribute = ['data-icon', 'data-testid'].find((one) => /^[\w-]+$/.test(icon.getAttribute(one) ?? ''));
    if (attribute) return `${control.localName}:has([${attribute}="${icon.getAttribute(attribute)}"])`;
  }
  return undefined;
}

function objections(elements: Element[]): string[] {
  return elements
    .filter((element) => isMarkedInvalid(element) && isVisible(element))
    .map((field) => `The ${nameOf(field)} is invalid. ${(field as HTMLInputElement).validationMessage ?? ''}`.trim());
}
