import { asRead } from '../core/text/wording.ts';
import { childrenOf, parentOf } from './flat-tree.ts';
import { isVisible, visibleWords } from './visibility.ts';

/** As the DOM has it, and in the case that CSS shows it in. */
export type Spellings = [written: string, displayed: string];

type Visit = (element: Element, text: Spellings) => void;

const both = (text: string): Spellings => [text, text];

function transformed(text: string, element: Element | null): string {
  const transform = element && text.trim() ? getComputedStyle(element).textTransform : 'none';
  if (transform === 'none') return text;
  // Only these languages have capitals of their own.
  const language = /^(tr|az|el|lt)\b/i.exec(element?.closest('[lang]')?.getAttribute('lang') ?? '')?.[0] ?? 'en';
  const upper = (letters: string) => letters.toLocaleUpperCase(language);
  if (transform === 'capitalize') return text.replace(/(?<![\p{L}\p{N}_'’.])\p{Ll}/gu, upper);
  return transform === 'uppercase' ? upper(text) : transform === 'lowercase' ? text.toLocaleLowerCase(language) : text;
}

/** Collects text, with a space where the layout starts a new box. */
function collect(node: Node, hiddenToo: boolean, visit?: Visit): Spellings {
  if (node instanceof Text) {
    const words = hiddenToo || node.data.trim() === '' ? node.data : visibleWords(node);
    return [words, transformed(words, parentOf(node))];
  }
  const inner = (): Spellings => {
    const parts = childrenOf(node).map((child) => collect(child, hiddenToo, visit));
    return [parts.map(([written]) => written).join(''), parts.map(([, displayed]) => displayed).join('')];
  };
  if (!(node instanceof Element)) return inner();
  const { display } = getComputedStyle(node);
  if (node.matches('script, style, template, noscript') || (display === 'none' && !hiddenToo)) return both('');
  const own = controlText(node, hiddenToo);
  const text: Spellings = own === undefined ? inner() : [own, transformed(own, node)];
  visit?.(node, text);
  const isInline = /^(inline|contents)/.test(display) && !node.matches('br, button, input, select, textarea');
  return isInline ? text : [` ${text[0]} `, ` ${text[1]} `];
}

/** For a control that draws text which is not its children's. */
function controlText(element: Element, hiddenToo: boolean): string | undefined {
  if (element instanceof HTMLInputElement)
    return /^(submit|button|reset)$/.test(element.type) && (hiddenToo || isVisible(element)) ? element.value : '';
  if (!(element instanceof HTMLSelectElement) || hiddenToo) return undefined;
  return isVisible(element) ? [...element.selectedOptions].map(({ label }) => label).join(' ') : '';
}

/** What a person sees in it; or all of its text, for an element that is itself hidden. */
export function spellingsOf(node: Element | ShadowRoot): Spellings {
  const isElement = node instanceof Element;
  if (isElement && node.matches('script, style, title, textarea, option')) return both(asRead(node.textContent));
  const [written, displayed] = collect(node, isElement && !isVisible(node));
  return [asRead(written), asRead(displayed)];
}

export const textOf = (element: Element): string => spellingsOf(element)[0];

/** The innermost elements whose visible text matches. */
export function elementsWithText(root: Node, pattern: RegExp): Element[] {
  const found: Element[] = [];
  const holdingMatch = new Set<Node>();
  const fits = (text: string) => text.trim() !== '' && pattern.test(asRead(text));
  collect(root, false, (element, [written, displayed]) => {
    const inChild = childrenOf(element).some((child) => holdingMatch.has(child));
    if (!inChild && !fits(written) && (displayed === written || !fits(displayed))) return;
    holdingMatch.add(element);
    if (!inChild) found.push(element);
  });
  return found;
}
