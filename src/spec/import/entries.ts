import type { ListItem, RootContent } from 'mdast';
import { splitId, withoutMarks } from '../read/identifier.ts';
import { lineOf, plainText, sourceOf, splitParagraph } from '../read/outline.ts';
import { keywordOf, statesOutcome } from './keywords.ts';

/** One thing that a spec lists: a list item, a paragraph, or a run of Given, When and Then lines. */
export interface Entry {
  id?: string;
  text: string;
  line: number;
  blocks: RootContent[];
  form: 'item' | 'paragraph' | 'clauses';
  checkbox?: boolean;
  /** Nested items, when they have ids of their own. Others are detail, and are in the text. */
  entries: Entry[];
}

function wholeText(blocks: RootContent[]): string {
  return blocks
    .map((child) =>
      child.type === 'list' ? child.children.map((item) => wholeText(item.children)).join('; ') : plainText(child),
    )
    .join(' ')
    .trim();
}

function itemEntry(item: ListItem, source: string): Entry {
  const lists = item.children.filter(({ type }) => type === 'list');
  const nested = entriesOf(lists, source);
  const grouping = nested.some(({ id, entries }) => id !== undefined || entries.length > 0);
  const blocks = grouping ? item.children.filter(({ type }) => type !== 'list') : item.children;
  const checkbox = typeof item.checked === 'boolean';
  return {
    ...splitId(wholeText(blocks)),
    line: lineOf(item),
    blocks,
    form: 'item',
    checkbox,
    entries: grouping ? nested : [],
  };
}

/** Markdown lets only a list that starts at 1 follow a line of text directly. */
const ordinal = /^\d+[.)]\s+/;

function startsEntry(line: string): boolean {
  const words = line.replace(/[*_]{2}/g, '');
  const isSentence = ordinal.test(line) || /^(THE|WHILE|WHERE|IF|The \w+ (shall|SHALL))\b/.test(words);
  return (
    isSentence || keywordOf(line) !== undefined || withoutMarks(words) !== words || splitId(words).id !== undefined
  );
}

export function entriesOf(blocks: RootContent[], source: string): Entry[] {
  const entries: Entry[] = [];
  let run: { entry: Entry; hasGiven: boolean; hasOutcome: boolean; endsOpen: boolean } | undefined;
  const add = (entry: Entry, introduced: boolean) => {
    const keyword = keywordOf(entry.text);
    const continues =
      keyword === 'outcome' ||
      keyword === 'more' ||
      (keyword === 'given' && !run?.hasOutcome) ||
      (keyword === 'when' && run?.hasGiven && (!run.hasOutcome || !statesOutcome(entry.text)));
    if (run && entry.id === undefined && (continues || introduced)) {
      run.entry.form = 'clauses';
      run.entry.text += ` ${entry.text}`;
      run.entry.blocks.push(...entry.blocks);
      run.hasOutcome ||= keyword === 'outcome' || statesOutcome(entry.text);
      run.endsOpen = /[:：]$/.test(entry.text);
      return;
    }
    const own = { ...entry, blocks: [...entry.blocks] };
    const opens = keyword === 'given' || keyword === 'when';
    const hasOutcome = statesOutcome(entry.text);
    if (opens && hasOutcome && own.form === 'paragraph') own.form = 'clauses';
    entries.push(own);
    // A list item that is a whole sentence takes nothing from the next.
    const isWhole = hasOutcome && entry.form === 'item';
    const endsOpen = entry.form !== 'item' && /[:：]$/.test(entry.text);
    run = opens && !isWhole ? { entry: own, hasGiven: keyword === 'given', hasOutcome, endsOpen } : undefined;
  };
  for (const block of blocks) {
    if (block.type === 'list') {
      const introduced = run?.endsOpen === true;
      for (const item of block.children) add(itemEntry(item, source), introduced);
    } else if (block.type === 'paragraph') {
      for (const part of splitParagraph(block, source, startsEntry)) {
        const checkbox = /^(\[[ xX]\]|☐)/.test(sourceOf(part, source));
        const form = checkbox || ordinal.test(sourceOf(part, source)) ? 'item' : 'paragraph';
        add(
          {
            ...splitId(plainText(part).replace(ordinal, '')),
            line: lineOf(part),
            blocks: [part],
            form,
            checkbox,
            entries: [],
          },
          false,
        );
      }
    } else if (run?.endsOpen && (block.type === 'code' || block.type === 'table')) {
      run.entry.blocks.push(block);
      run.entry.text += ` ${plainText(block)}`;
    }
  }
  return entries;
}

export function textOf(blocks: RootContent[]): string {
  return wholeText(blocks.filter(({ type }) => type !== 'thematicBreak'));
}
