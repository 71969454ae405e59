/** `NaN`, an unfilled template or a translation key, on a page or in a mail. */

import type { PageElement } from '../core/page.ts';
import { type Placeholder, placeholdersIn } from '../core/text/placeholders.ts';
import { shorten } from '../core/text/wording.ts';
import { pageElement } from '../page/description.ts';
import { elementsIn, parentOf } from '../page/flat-tree.ts';
import { isVisible, visibleTexts } from '../page/visibility.ts';
import type { AttemptAudit, PageAudit } from './audit.ts';
import { type Defect, grouped, inRegion, placeOf } from './defect.ts';

type Stray = Omit<Placeholder, 'index'>;
type OnPage = Stray & { element: PageElement };
type InMail = Stray & { subject: string };

declare module '../core/page.ts' {
  interface PageRecord {
    placeholders?: OnPage[];
  }
}

export const placeholdersAudit: PageAudit<OnPage[], typeof placeholdersOnPage> = {
  id: 'placeholders',
  since: 2,
  field: 'placeholders',
  device: 'as-seen',
  inPage: placeholdersOnPage,
  collect: async (page, { entered }) =>
    (await page.measure(placeholdersAudit)).filter(({ text }) => !entered.includes(text)),
  judge: (found, { url, device }) =>
    grouped(found, ({ text, element }) => `${text} ${placeOf(element, url)} ${element.selector}`).map(
      ([cause, group]) => {
        const [{ element, ...stray }] = group;
        const elements = group.map((one) => one.element);
        const message = `${element.name}${inRegion(element)} shows "${stray.text}"`;
        return {
          ...defectOf(stray, cause, message),
          sharedWith: [`${stray.text} ${element.selector}`],
          url,
          elements,
          device,
        };
      },
    ),
  describe: (found) => ({ facts: [`Placeholders on show: ${found.length}`] }),
};

export const mailPlaceholdersAudit: AttemptAudit<InMail[]> = {
  id: 'placeholders',
  field: 'mailPlaceholders',
  inspect: async ({ mails, entered }) =>
    (await mails()).flatMap(({ subject, text }) =>
      [subject, ...text.split('\n')]
        .flatMap(placeholdersIn)
        .filter((stray) => !entered.includes(stray.text))
        .slice(0, 10)
        .map(({ kind, text: shown }) => ({ kind, text: shown, subject })),
    ),
  judge: (found) =>
    grouped(found, ({ text, subject }) => `${text} mail ${subject.replace(/\S*\d\S*/g, '#')}`).map(
      ([cause, [stray]]) => ({
        ...defectOf(stray, cause, `The mail "${shorten(stray.subject, 80)}" shows "${stray.text}"`),
        subject: 'mail',
        url: '',
        elements: [],
      }),
    ),
};

function defectOf({ kind, text }: Stray, cause: string, message: string): Omit<Defect, 'url' | 'elements'> {
  const required = kind === 'translation' ? 'its translation' : 'a value';
  return {
    rule: 'placeholders',
    check: kind,
    cause,
    severity: kind === 'translation' ? 'minor' : 'major',
    message,
    measured: text,
    required,
  };
}

/** Runs in the page. Code is shown on purpose, and so is what a person is writing. */
export function placeholdersOnPage(): OnPage[] {
  const inTexts = visibleTexts(document.body).flatMap((text): [Element, string][] => {
    const element = parentOf(text);
    return element && !element.closest('code, pre, kbd, samp, tt, textarea, [contenteditable]')
      ? [[element, text.data]]
      : [];
  });
  const inFields = elementsIn(document.body).flatMap((field): [Element, string][] =>
    field instanceof HTMLInputElement && /^(text|search|email|tel|url|submit)$/.test(field.type) && isVisible(field)
      ? [[field, field.value]]
      : [],
  );
  const inLists = elementsIn(document.body).flatMap((list): [Element, string][] =>
    list instanceof HTMLSelectElement && isVisible(list)
      ? [...list.options].slice(0, 300).map(({ label }) => [list, label])
      : [],
  );
  const found = [...inTexts, ...inFields, ...inLists].flatMap(([element, words]) =>
    placeholdersIn(words)
      // A field may well be for a template.
      .filter(({ kind }) => kind === 'value' || !element.matches('input:not([type=submit])'))
      .map(({ kind, text }) => ({ kind, text, element })),
  );
  return found.slice(0, 50).map((one) => ({ ...one, element: pageElement(one.element) }));
}
