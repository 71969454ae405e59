import type { ElementState } from '../core/claim.ts';
import type { Box, PageElement } from '../core/page.ts';
import { asRead } from '../core/text/wording.ts';
import type { FoundElement, Property } from './api.ts';
import { coverOf } from './cover.ts';
import { ancestry, parentOf } from './flat-tree.ts';
import { isDisabled, whyOutOfReach } from './reach.ts';
import { spellingsOf, textOf } from './text.ts';
import { isMarkedInvalid } from './watchers/validity.ts';

const landmarks: Record<string, string> = {
  main: 'main, [role=main]',
  dialog: 'dialog, [role=dialog]',
  nav: 'nav, [role=navigation]',
  header: 'header:not(main *, article *), [role=banner]',
  footer: 'footer:not(main *, article *), [role=contentinfo]',
  aside: 'aside, [role=complementary]',
};

export function nounOf(element: Element): string {
  const role = element.getAttribute('role');
  if (role) return role;
  if (element instanceof HTMLInputElement) {
    return /^(checkbox|radio)$/.test(element.type)
      ? element.type
      : /^(submit|button|reset|image)$/.test(element.type)
        ? 'button'
        : 'field';
  }
  const nouns: Record<string, string> = {
    a: 'link',
    select: 'field',
    textarea: 'field',
    img: 'image',
    summary: 'button',
  };
  return nouns[element.localName] ?? (/^h[1-6]$/.test(element.localName) ? 'heading' : element.localName);
}

export function labelOf(element: Element): string {
  const label = 'labels' in element ? (element as HTMLInputElement).labels?.[0] : undefined;
  const attribute = (...names: string[]) => names.map((name) => element.getAttribute(name)).find(Boolean);
  const isSmall = element.querySelectorAll('*').length < 200;
  const own = element.matches('textarea, select, html, body')
    ? ''
    : (isSmall && textOf(element)) || element.textContent;
  const alt = element.querySelector('img[alt]')?.getAttribute('alt');
  return asRead(
    attribute('aria-label') ||
      label?.textContent ||
      own ||
      alt ||
      attribute('alt', 'title', 'placeholder', 'name') ||
      '',
  );
}

/** Long names are kept whole up to a generous length, as a cut here would come before redaction. */
export function nameOf(element: Element): string {
  const words = labelOf(element).split(' ', 11);
  const label = words.slice(0, 10).join(' ').slice(0, 2000) + (words.length > 10 ? '…' : '');
  return label ? `${nounOf(element)} "${label}"` : nounOf(element);
}

function step(element: Element): string {
  // Classes with digits are generated or positional, and those of state come and go.
  const classes = [...element.classList].filter(
    (name) =>
      /^[a-z_-]+$/i.test(name) && !/^(is-|has-|js-)|active|selected|current|focus|odd|even|first|last/.test(name),
  );
  return [element.localName, ...classes.slice(0, 2)].join('.');
}

export function selectorOf(element: Element): string {
  const parent = parentOf(element);
  return parent && element !== document.body ? `${step(parent)} > ${step(element)}` : step(element);
}

export function boxOf(rect: DOMRect): Box {
  const round = (px: number) => Math.round(px * 10) / 10;
  return {
    x: round(rect.x + scrollX),
    y: round(rect.y + scrollY),
    width: round(rect.width),
    height: round(rect.height),
  };
}

export function regionOf(element: Element): string {
  const landmarkOf = (candidate: Element) =>
    Object.entries(landmarks).find(([, selector]) => candidate.matches(selector))?.[0];
  return [...ancestry(element)].map(landmarkOf).find(Boolean) ?? '';
}

export function pageElement(element: Element): PageElement {
  const box = boxOf(element.getBoundingClientRect());
  return {
    name: nameOf(element),
    selector: selectorOf(element),
    region: regionOf(element),
    box,
    ...(isOutOfView(element) && { isOutOfView: true }),
  };
}

function isOutOfView(element: Element): boolean {
  const { left, right, top, bottom } = element.getBoundingClientRect();
  const hides = (box: Element) => {
    if (box.matches('html, body') || getComputedStyle(box).overflow === 'visible') return false;
    const frame = box.getBoundingClientRect();
    return left >= frame.right || right <= frame.left || top >= frame.bottom || bottom <= frame.top;
  };
  return (
    right + scrollX <= 0 ||
    [...ancestry(parentOf(element))].some(hides) ||
    whyOutOfReach(element) === 'behind a modal dialog'
  );
}

/** Words stand for the tab, option or row that they are in. */
function isSelected(element: Element): boolean {
  if (element instanceof HTMLOptionElement) return element.selected;
  const marked = element.closest('[aria-selected], [aria-current], [aria-pressed]');
  return [marked?.ariaSelected, marked?.ariaCurrent, marked?.ariaPressed].some((value) => value && value !== 'false');
}

function expansionOf(element: Element): string | null | undefined {
  const fold = element.matches('details') ? element : element.closest('summary')?.parentElement;
  if (fold instanceof HTMLDetailsElement) return String(fold.open);
  return element.ariaExpanded ?? element.closest('button, a, [role=button], [role=treeitem]')?.ariaExpanded;
}

function statesOf(element: Element): ElementState[] {
  const disabled = isDisabled(element) || whyOutOfReach(element) !== undefined;
  const native = element instanceof HTMLInputElement && /^(checkbox|radio)$/.test(element.type);
  const checked = native ? String(element.checked) : element.getAttribute('aria-checked');
  const focused = (element.getRootNode() as Document | ShadowRoot).activeElement === element;
  const states: (ElementState | false)[] = [
    disabled ? 'disabled' : 'enabled',
    checked === 'true' && 'checked',
    checked === 'false' && 'unchecked',
    focused && 'focused',
    isSelected(element) && 'selected',
    expansionOf(element) === 'true' && 'expanded',
    expansionOf(element) === 'false' && 'collapsed',
    isMarkedInvalid(element) && 'invalid',
  ];
  return states.filter((state) => state !== false);
}

function read(element: Element, property: Property): string | number | undefined {
  switch (property.kind) {
    case 'text':
      return textOf(element);
    case 'value':
      if (element.matches('input, textarea, select, output, progress, meter'))
        return (element as HTMLInputElement).value;
      if (element.ariaValueNow !== null) return element.ariaValueNow;
      return (element as HTMLElement).isContentEditable || element.role === 'combobox' ? textOf(element) : undefined;
    case 'height':
    case 'width':
      // An element that is not laid out has no size, and 0 would pass any upper bound.
      return element.getClientRects().length ? element.getBoundingClientRect()[property.kind] : undefined;
    case 'attribute':
      return element.getAttribute(property.name) ?? undefined;
    case 'style': {
      const name = property.name.startsWith('--')
        ? property.name
        : property.name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
      return getComputedStyle(element).getPropertyValue(name) || undefined;
    }
    case 'count':
      return undefined;
  }
}

/** Only the first few are named and read: several matches are either counted or an error. */
export function describe(elements: Element[], property?: Property): FoundElement[] {
  return elements.map((element, index) => {
    if (index >= 6) return { description: nounOf(element), states: [] };
    const description = `${nameOf(element)} (${element.id ? `#${element.id}` : selectorOf(element)})`;
    const value = property && read(element, property);
    const displayed = property?.kind === 'text' ? spellingsOf(element)[1] : undefined;
    const cover = !property || property.kind === 'text' ? coverOf(element) : undefined;
    return { description, states: statesOf(element), value, displayed, coveredBy: cover && selectorOf(cover) };
  });
}

const controlRoles =
  'button link checkbox radio switch tab menuitem menuitemcheckbox menuitemradio option combobox'.split(' ');
export const controls = `a[href], button, input:not([type=hidden]), select, textarea, summary, ${controlRoles.map((role) => `[role=${role}]`)}`;
