import { childrenOf } from './flat-tree.ts';
import { isVisible, visibleWords } from './visibility.ts';

export const squash = (text: string) =>
  text
    .replace(/[\u200b\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim();

type Visit = (element: Element, text: string) => void;

/** Collects text as written in the DOM, with a space where the layout starts a new box. */
function collect(node: Node, hiddenToo: boolean, visit?: Visit): string {
  if (node instanceof Text) return hiddenToo || node.data.trim() === '' ? node.data : visibleWords(node);
  const inner = () =>
    childrenOf(node)
      .map((child) => collect(child, hiddenToo, visit))
      .join('');
  if (!(node instanceof Element)) return inner();
  const { display } = getComputedStyle(node);
  if (node.matches('script, style, template, noscript') || (display === 'none' && !hiddenToo)) return '';
  let text: string;
  if (node instanceof HTMLInputElement)
    text = /^(submit|button|reset)$/.test(node.type) && (hiddenToo || isVisible(node)) ? node.value : '';
  else if (node instanceof HTMLSelectElement && !hiddenToo)
    text = isVisible(node) ? [...node.selectedOptions].map(({ label }) => label).join(' ') : '';
  else text = inner();
  visit?.(node, text);
  return /^(inline|contents)/.test(display) && !node.matches('br, button, input, select, textarea')
    ? text
    : ` ${text} `;
}

/** The same text in the case that CSS shows it in. */
export function asDisplayed(text: string, element: Element): string {
  const { textTransform } = getComputedStyle(element);
  if (textTransform === 'capitalize') return text.replace(/(?<=^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase());
  return textTransform === 'uppercase' ? text.toUpperCase() : textTransform === 'lowercase' ? text.toLowerCase() : text;
}

/** What a person sees in it; or all of its text, for an element that is itself hidden. */
export function textOf(element: Element): string {
  if (element.matches('script, style, title, textarea, option')) return squash(element.textContent);
  return squash(collect(element, !isVisible(element)));
}

/** The innermost elements whose visible text matches. */
export function elementsWithText(root: Node, pattern: RegExp): Element[] {
  const found: Element[] = [];
  const holdingMatch = new Set<Node>();
  collect(root, false, (element, text) => {
    const inChild = childrenOf(element).some((child) => holdingMatch.has(child));
    if (!inChild && (text.trim() === '' || !pattern.test(squash(text)))) return;
    holdingMatch.add(element);
    if (!inChild) found.push(element);
  });
  return found;
}
