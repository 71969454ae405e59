import type { Nodes } from 'mdast';
import type { Rule } from '../core/triage.ts';
import { lineOf, plainText, readOutline, type Section } from './read/outline.ts';

const outOfScope = /\b(out[ -]of[ -]scope|not in scope|non-goals)\b/i;

/** Each paragraph, list item and table row. Where a heading says "Out of scope", only those under it. */
export function rulesIn(markdown: string, file: string): Rule[] {
  const { root } = readOutline(markdown, file);
  const named = sectionsNamed(root);
  return (named.length ? named : [root])
    .flatMap(blocksOf)
    .flatMap(passagesOf)
    .map((node) => ({ text: plainText(node), file, line: lineOf(node) }))
    .filter(({ text }) => text && !text.endsWith(':'));
}

/** The innermost, since a title such as "In and out of scope" covers both. */
function sectionsNamed(section: Section): Section[] {
  const below = section.sections.flatMap(sectionsNamed);
  return below.length || !outOfScope.test(section.title) ? below : [section];
}

function blocksOf({ blocks, sections }: Section): Nodes[] {
  return [...blocks, ...sections.flatMap(blocksOf)];
}

function passagesOf(block: Nodes): Nodes[] {
  if (block.type === 'list') return block.children;
  if (block.type === 'table') return block.children.slice(1);
  return block.type === 'paragraph' || block.type === 'blockquote' ? [block] : [];
}
