// Locators that find only what a person can see. An exact name wins, and a partial one never splits a word.
import type { FrameLocator, Locator, Page } from '@playwright/test';

type Scope = Page | Locator;
type Role = Parameters<Page['getByRole']>[0];

const fieldRoles = 'textbox searchbox combobox listbox checkbox radio switch spinbutton slider'.split(' ') as Role[];
const buttonRoles = 'button link tab menuitem menuitemcheckbox menuitemradio option treeitem'.split(' ') as Role[];
const fields = `input:not([type=submit], [type=button], [type=reset], [type=image]), textarea, select, [contenteditable]`;
/** Scripts with no spaces between words have an edge everywhere. */
const letter = String.raw`(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}])[\p{L}\p{N}\p{M}_]`;

const pageOf = (scope: Scope) => ('page' in scope ? scope.page() : scope);

/** The exact name; the same but for case and a label's ":" or "*"; whole words of a longer name. */
function patterns(name: string): [RegExp, RegExp, RegExp] {
  const spell = (char: string) => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  const source = name.trim().replace(/\s+|[^A-Za-z0-9]/gu, (char) => {
    const alike = ['"“”', "'‘’"].find((quotes) => quotes.includes(char));
    return /\s/.test(char) ? '\\s+' : alike ? `[${[...alike].map(spell).join('')}]` : spell(char);
  });
  const chars = [...name.trim()];
  const edge = (char = '', ofWord: string, ofNumber: string) =>
    (new RegExp(letter, 'u').test(char) ? ofWord : '') + (/\d/.test(char) ? ofNumber : '');
  const words =
    edge(chars[0], `(?<!${letter})`, '(?<!\\d[.,])') + source + edge(chars.at(-1), `(?!${letter})`, '(?![.,]\\d)');
  const exact = new RegExp(`^\\s*${source}\\s*$`, 'u');
  return source
    ? [exact, new RegExp(`^[\\s*]*${source}[\\s*:]*$`, 'iu'), new RegExp(words, 'iu')]
    : [exact, exact, exact];
}

const engine = (kind: string, { flags, source }: RegExp) => `sight=${kind} ${flags} ${encodeURIComponent(source)}`;

export const shown = (locator: Locator) => locator.locator('sight=visible');

/** Unlike `first()`, it keeps the name by which a failure speaks of the locator. */
export const anyOf = (locator: Locator) => locator.first().describe(String(locator));

export const containing = (locator: Locator, text?: string) =>
  text === undefined ? locator : locator.locator(engine('containing', patterns(text)[2]));

/** What the first of the candidates that finds anything finds. */
function firstOf(scope: Scope, description: string, candidates: Locator[], part?: string): Locator {
  const root = pageOf(scope).locator(':root');
  const tiers = candidates.map((candidate) => containing(candidate, part));
  return tiers
    .map((tier, index) =>
      index
        ? tiers
            .slice(0, index)
            .reduce((page, hasNot) => page.filter({ hasNot }), root)
            .locator(tier)
        : tier,
    )
    .reduce((found, tier) => found.or(tier))
    .describe(description);
}

function controls(scope: Scope, name: string, roles: Role[]): Locator[] {
  const page = pageOf(scope);
  return patterns(name).map((pattern) => {
    const labelled = page.getByLabel(pattern).or(page.getByPlaceholder(pattern)).and(page.locator(fields));
    const named = roles.reduce((found, role) => found.or(page.getByRole(role, { name: pattern })), labelled);
    return shown('page' in scope ? scope.locator(named) : named);
  });
}

const texts = (scope: Scope, text: string) => patterns(text).map((pattern) => scope.locator(engine('text', pattern)));

/** A role under aria-hidden is hidden from a screen reader and not from the eye. Such elements come last. */
export function byRole(scope: Scope, role: Role, name?: string, part?: string): Locator {
  const muted = pageOf(scope).locator('[aria-hidden=true], [aria-hidden=true] *');
  const names = name === undefined ? [undefined] : patterns(name);
  const candidates = [
    ...names.map((pattern) => scope.getByRole(role, { name: pattern })),
    scope.getByRole(role, { name: names.at(-1), includeHidden: true }).and(muted),
  ];
  return firstOf(scope, name === undefined ? role : `${role} "${name}"`, candidates.map(shown), part);
}

/** An input by its label, accessible name or placeholder. */
export const byField = (scope: Scope, name: string, part?: string) =>
  firstOf(scope, `field "${name}"`, controls(scope, name, fieldRoles), part);

export const byText = (scope: Scope, text: string, part?: string) =>
  firstOf(scope, `text "${text}"`, texts(scope, text), part);

/** A control with that name, or else that text. */
export const byName = (scope: Scope, name: string, part?: string) =>
  firstOf(scope, `"${name}"`, [...controls(scope, name, [...buttonRoles, ...fieldRoles]), ...texts(scope, name)], part);

export function frame(page: Page, title: string): FrameLocator {
  const value = title.replace(/["\\\n]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `);
  const selector = ['title', 'name', 'aria-label'].map((attribute) => `iframe[${attribute}="${value}" i]`).join(', ');
  return shown(page.locator(selector)).first().contentFrame();
}

function only<T>(locator: Locator, values: T[]): T | undefined {
  if (values.length > 1) throw new Error(`${values.length} elements match ${locator}, and the step needs one`);
  return values[0];
}

/** The text that can be seen. Under `text-transform` it has two spellings, and the one that holds `wanted` counts. */
export async function textOf(locator: Locator, wanted?: string | RegExp): Promise<string | undefined> {
  const read = (elements: Element[]) =>
    elements.map((element) => ({ text: __sight.textOf(element), transform: getComputedStyle(element).textTransform }));
  const { text, transform = '' } = only(locator, await locator.evaluateAll(read)) ?? {};
  if (text === undefined || wanted === undefined) return text;
  const capitalized = text.replace(/(?<=^|\s)\p{Ll}/gu, (first) => first.toUpperCase());
  const displayed =
    { uppercase: text.toUpperCase(), lowercase: text.toLowerCase(), capitalize: capitalized }[transform] ?? text;
  return (typeof wanted === 'string' ? displayed.includes(wanted) : wanted.test(displayed)) ? displayed : text;
}

export function propertyOf(locator: Locator, kind: 'height' | 'width'): Promise<number | undefined>;
export function propertyOf(
  locator: Locator,
  kind: 'value' | 'attribute' | 'style',
  name?: string,
): Promise<string | undefined>;
export async function propertyOf(locator: Locator, kind: string, name = ''): Promise<unknown> {
  const read = (elements: Element[], wanted: { kind: string; name: string }) =>
    elements.map((element) => {
      if (wanted.kind === 'attribute') return element.getAttribute(wanted.name) ?? undefined;
      if (wanted.kind === 'style') return getComputedStyle(element).getPropertyValue(wanted.name) || undefined;
      if (wanted.kind === 'height' || wanted.kind === 'width')
        return element.getClientRects().length ? element.getBoundingClientRect()[wanted.kind] : undefined;
      if (element.matches('input, textarea, select, output, progress, meter'))
        return String((element as HTMLInputElement).value);
      return (element as HTMLElement).isContentEditable ? __sight.textOf(element) : undefined;
    });
  const dashed = kind === 'style' && !name.startsWith('--') ? name.replace(/[A-Z]/g, '-$&').toLowerCase() : name;
  return only(locator, await locator.evaluateAll(read, { kind, name: dashed }));
}
