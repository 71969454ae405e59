/** What a person can see and reach on a page, for comparing it with another build's. */

import type { Control, ShownPicture, Sight } from '../core/comparison.ts';
import { marks } from '../core/discovery.ts';
import { asRead } from '../core/text/wording.ts';
import { coverOf } from './cover.ts';
import { boxOf, controls, labelOf, nounOf, regionOf, selectorOf } from './description.ts';
import { ancestry, elementsIn, parentOf } from './flat-tree.ts';
import { mouseOnly, takesMouse } from './focus.ts';
import { isDisabled } from './reach.ts';
import { isVisible, liesOverDrawing, shownPart, visibleLabel, visibleTexts } from './visibility.ts';

const most = { controls: 400, pictures: 100, texts: 400, styles: 80, length: 2000 };

const folds =
  'details:not([open]), dialog, [popover], [role=dialog], [role=menu], [role=listbox], [role=tabpanel], [class*=dropdown i], [class*=collapse i], [class*=accordion i], [class*=modal i], [class*=carousel i], [class*=slide i], [aria-roledescription]';
const unfolders = 'summary, [aria-expanded], [aria-haspopup], [aria-controls], [popovertarget], [role=tab], [rel=next]';
const unfoldingWords =
  /\b(menu|more|next|older|show|expand|options|actions|filters?|toggle|see all|view all)\b|^[☰≡…⋯⋮›»→.\d ]*$/i;

const boxAround = (element: Element) => boxOf(element.getBoundingClientRect());

function isFolded(element: Element): boolean {
  const isOpenedByControl = ({ id }: Element) =>
    id !== '' && [...document.querySelectorAll(`[aria-controls~="${CSS.escape(id)}"]`)].some(isVisible);
  const isShutFold = (box: Element) => box.matches('details:not([open])') || (box.matches(folds) && !isVisible(box));
  return [...ancestry(parentOf(element))].some((box) => isShutFold(box) || isOpenedByControl(box));
}

function endsInEllipsis(element: Element): boolean {
  return [...ancestry(element)].slice(0, 4).some((box) => {
    const { textOverflow, webkitLineClamp } = getComputedStyle(box);
    return textOverflow === 'ellipsis' || webkitLineClamp !== 'none';
  });
}

/** A dialog, or a banner with a button, can be put away. */
function isCovered(element: Element): boolean {
  const cover = coverOf(element);
  return cover !== undefined && !cover.closest(folds) && !cover.querySelector('button, [role=button]');
}

function stateOf(element: Element): Control['state'] {
  if (visibleLabel(element) || liesOverDrawing(element)) return 'shown';
  if (!element.checkVisibility({ visibilityProperty: true })) {
    if (isVisible(element)) return 'shown';
    // A button of the page's own opens the picker of files.
    return isFolded(element) || element.matches('[type=file]') ? 'folded' : 'hidden';
  }
  const rect = element.getBoundingClientRect();
  const { width, height, isFaded } = shownPart(rect, element, false);
  if (isFaded) return 'folded';
  if (rect.width < 2 || rect.height < 2) return isVisible(element) ? 'shown' : 'hidden';
  const share = Math.min(width / Math.min(rect.width, innerWidth), height / Math.min(rect.height, 100));
  if (isCovered(element)) return 'covered';
  if (share >= 0.9 || (share > 0 && endsInEllipsis(element))) return 'shown';
  if (share >= 0.5) return 'partly-cut';
  return isFolded(element) || element.closest('[class*=carousel i], [aria-roledescription]') ? 'folded' : 'cut';
}

function controlsAmong(elements: Element[]): Control[] {
  const outOfTabOrder = new Set(mouseOnly());
  const found = elements.filter((element) => element.matches(controls) || takesMouse(element));
  return found.slice(0, most.controls).map((element) => {
    const name = (labelOf(element) || (element.matches('[type=submit]') && element.getAttribute('value')) || '').slice(
      0,
      most.length,
    );
    const isField = nounOf(element) === 'field';
    return {
      noun: nounOf(element),
      name,
      target: element instanceof HTMLAnchorElement ? element.href : (element.getAttribute('name') ?? element.id),
      selector: selectorOf(element),
      region: regionOf(element),
      box: boxAround(element),
      state: stateOf(element),
      ...((element.matches(unfolders) || (!isField && unfoldingWords.test(name))) && { unfolds: true }),
      ...(element.matches('form :is(button:not([type=button], [type=reset]), [type=submit])') && { submits: true }),
      ...(outOfTabOrder.has(element) && { mouseOnly: true }),
      ...(isDisabled(element) && { disabled: true }),
    };
  });
}

function picturesAmong(elements: Element[]): ShownPicture[] {
  const isPicture = (element: Element) =>
    element.matches('img, svg:not(svg *), canvas, video') || getComputedStyle(element).backgroundImage.includes('url(');
  return elements
    .filter((element) => isPicture(element) && element.checkVisibility({ visibilityProperty: true }))
    .slice(0, most.pictures)
    .map((element) => {
      const image = element instanceof HTMLImageElement ? element : undefined;
      const isBroken = image?.complete && image.naturalWidth === 0 && image.currentSrc !== '';
      return {
        name: image?.alt ?? element.ariaLabel ?? '',
        source: image?.currentSrc.slice(0, 300) ?? '',
        box: boxAround(element),
        ...(isBroken && { broken: true }),
      };
    });
}

/** The text of each block is one line, however its markup is cut up. */
function textBlocks(): Map<Element, Text[]> {
  const blockOf = (text: Text) =>
    [...ancestry(parentOf(text))].find((box) => !/^(inline|contents)$/.test(getComputedStyle(box).display));
  return Map.groupBy(visibleTexts(document.body).slice(0, 5 * most.texts), (text) => blockOf(text) ?? document.body);
}

function stylesOf(elements: Element[]): Sight['styles'] {
  const firstOfKind = new Map(elements.toReversed().map((element) => [selectorOf(element), element]));
  return [...firstOfKind].slice(-most.styles).map(([selector, element]) => {
    const { color, backgroundColor, fontSize, fontWeight, fontFamily } = getComputedStyle(element);
    const style = `${color} on ${backgroundColor}, ${fontWeight} ${fontSize} ${fontFamily.split(',')[0]}`;
    return { selector, style, box: boxAround(element) };
  });
}

export function sight(): Omit<Sight, 'placeholders'> {
  const elements = elementsIn(document.body);
  const blocks = [...textBlocks()].slice(0, most.texts);
  return {
    controls: controlsAmong(elements),
    pictures: picturesAmong(elements),
    texts: blocks.map(([block, texts]) => ({
      text: asRead(texts.map(({ data }) => data).join(' ')).slice(0, most.length),
      box: boxAround(block),
    })),
    styles: stylesOf([document.body, ...blocks.map(([block]) => block)]),
    runsMarkup: elements.some((element) => element.hasAttribute(marks.attribute)),
    asksPassword: elements.some((element) => element.matches('input[type=password]') && isVisible(element)),
  };
}

/** A change of width would close it. */
export function hasOpenMenu(): boolean {
  return [...document.querySelectorAll('[role=menu], [role=listbox], :popover-open')].some(isVisible);
}
