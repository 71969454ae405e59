/** The net under every reader: what looks like a step or a requirement, and is in no scenario or list of requirements. */

import { oneLine } from '../../core/text/wording.ts';
import { isExpectation } from '../../steps/forms.ts';
import { parseStep } from '../../steps/parse.ts';
import type { Step } from '../../steps/step.ts';
import type { Draft, DraftRequirement } from '../draft.ts';
import { isRequirementId, kindOf } from '../requirements.ts';
import { type Role, roleOf } from './headings.ts';
import { splitId } from './identifier.ts';
import { withLabels } from './labels.ts';
import { inlineText, lineOf, type Section } from './outline.ts';
import type { Document } from './step-list.ts';

export interface LeftOut {
  line: number;
  text: string;
}

/** The rest of a sentence that starts with the line. */
export function whyLeftOut(text: string): string {
  return text === 'budgets:'
    ? 'is outside the front matter, so its budgets do not apply. Put it between two lines of "---" at the top.'
    : 'reads as a step, and is in no scenario. Put it under "## Verification Scenarios", or in an HTML comment.';
}

/** A line, or a part of one that a cell or a tag sets apart. */
export interface Piece extends LeftOut {
  place: 'item' | 'text' | 'quote' | 'code';
  isAside: boolean;
  /** The later cells of its row. */
  rest: string;
}

const marker = /^(?:[-*+•◦▪‣·●○■–—→✓]\s*|\(?(?:\d{1,3}|[a-z])[.)]\s*(?=\D)|#{1,6}\s*|\[[ xX]?\]\s*){1,4}/;
const tag = /<\/?(?:br|li|p|summary|details|td|th|tr|div|dt|dd|ul|ol)\b[^<>]*>/i;

/** All that the document says, but for its comments and for what it says is not to be built. */
export function linePiecesOf(root: Section, { source }: Document): Piece[] {
  const roles = new Map<number, Role | undefined>();
  const codeLines = new Set<number>();
  const walk = (section: Section, outer: Role | undefined) => {
    const own = section.depth === 1 && root.sections.length === 1 ? undefined : roleOf(section.title);
    const role = outer === 'unwanted' || (own !== 'unwanted' && own !== 'aside') ? outer : own;
    roles.set(section.line, role);
    for (const block of section.blocks.filter(({ type }) => type === 'code'))
      for (let line = lineOf(block); line <= (block.position?.end.line ?? 0); line++) codeLines.add(line);
    for (const child of withLabels(section, source).sections) walk(child, role);
  };
  walk(root, undefined);

  let role: Role | undefined;
  let inComment = false;
  return source.split('\n').flatMap((written, index): Piece[] => {
    const line = index + 1;
    if (roles.has(line)) role = roles.get(line);
    const opens = written.trimStart().startsWith('<!--');
    const isComment = inComment || opens;
    inComment = isComment && !written.includes('-->');
    if (isComment || role === 'unwanted' || written.length > 2000) return [];
    const unquoted = written.replace(/^[\s>]+/, '');
    const parts = unquoted.split(unquoted.startsWith('|') ? /(?<!\\)\|/ : /$^/).flatMap((cell) => cell.split(tag));
    const texts = parts.map((part) => part.trim()).filter(Boolean);
    return texts.map((part, at) => {
      const text = part.replace(/^\*\*/, '\0').replace(marker, '').replace('\0', '**');
      const isItem = text !== part || texts.length > 1;
      const place = codeLines.has(line) ? 'code' : /^\s*>/.test(written) ? 'quote' : isItem ? 'item' : 'text';
      return { line, text, place, isAside: role === 'aside', rest: texts.slice(at + 1).join(': ') };
    });
  });
}

const stepsIn = ({ scenarios }: Draft) =>
  scenarios.flatMap(({ setup, main, cleanup }) => [...setup, ...main, ...cleanup]);

/** AC1, AC-1 and ac-001 are one id. */
const canonical = (id: string) => id.toUpperCase().replace(/[-_ ]|(?<!\d)0+(?=\d)/g, '');
const seriesOf = (id: string) => /^[A-Z]{2,}(?=[-_]?\d)/.exec(id)?.[0];

/** Those behind an odd bullet, on the second line of an item, in the head of a table or inside HTML. */
export function overlookedRequirements(pieces: Piece[], draft: Draft, strict: boolean): DraftRequirement[] {
  const known = new Set([...draft.requirements, ...draft.scenarios].flatMap(({ id }) => (id ? canonical(id) : [])));
  const series = new Set(draft.requirements.flatMap(({ id }) => seriesOf(id ?? '') ?? []));
  const read = new Set([...stepsIn(draft), ...draft.scenarios].map(({ line }) => line));
  const declared = new Set(draft.requirements.map(({ line }) => line));
  return pieces.flatMap(({ line, text, place, isAside, rest }) => {
    if (
      place === 'code' ||
      read.has(line) ||
      (isAside && !strict) ||
      !/^(\W|<\w+>){0,4}[A-Za-z]{2}.{0,14}\d/.test(text)
    )
      return [];
    const { id, text: words } = splitId(inlineText(text.replace(/<\/?(b|strong|em|code)>/gi, '')));
    if (!id || text.startsWith('~~') || known.has(canonical(id))) return [];
    // A bare id in a requirement's own row refers to another.
    if (!(isRequirementId(id) || series.has(seriesOf(id) ?? '')) || (words === '' && declared.has(line))) return [];
    // In prose, a wrapped sentence may come to an id.
    if (!strict && place === 'text' && !/^\p{Lu}/u.test(words)) return [];
    known.add(canonical(id));
    return { id, kind: kindOf(id, undefined), text: words || inlineText(rest), line };
  });
}

/** In a spec of prose only an expectation counts, since its notes may well say "Run `npm install`". */
export function leftOutSteps(pieces: Piece[], draft: Draft, strict: boolean, { file, origin }: Document): LeftOut[] {
  const byLine = Map.groupBy(stepsIn(draft), ({ line }) => line);
  let above: Step[] = [];
  let lastLine = 0;
  return pieces.flatMap(({ line, text, place, isAside }) => {
    for (; lastLine < line; lastLine++) above = byLine.get(lastLine + 1) ?? above;
    if (text === 'budgets:' && place !== 'code') return { line, text };
    const counts = strict && place === 'item' && !isAside;
    if (byLine.has(line) || !(counts || /^(\w+ )?expect /i.test(text))) return [];
    const { instruction } = parseStep({ text, file, origin, line, column: 1 });
    if (!instruction || !(counts || isExpectation(instruction))) return [];
    const isPartOfStep = above
      .slice(0, 50)
      .some((step) => oneLine(`${step.text} ${step.block ?? ''}`).includes(oneLine(text)));
    return isPartOfStep && !(place === 'item' && above.every((step) => step.instruction && !step.block))
      ? []
      : { line, text };
  });
}
