import type { Nodes, Paragraph, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { oneLine } from '../../core/text/wording.ts';
import { parseBlocks } from './markdown-blocks.ts';
import { inlineGuard } from './markdown-guards.ts';

/** A heading, the blocks under it, and the headings under those. The whole document has depth 0. */
export interface Section {
  title: string;
  depth: number;
  line: number;
  blocks: RootContent[];
  sections: Section[];
}

/** The depth of a bold label that stands in for a heading. */
export const labelDepth = 7;
export const isLabel = ({ depth }: Section) => depth === labelDepth;

export interface Outline {
  /** What the blocks' positions refer to: the file with its front matter blanked. */
  source: string;
  frontMatter?: string;
  root: Section;
}

/** Text from a pull request's body has not been through the file reader. */
export function withPlainEndings(text: string): string {
  return text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
}

export function readOutline(written: string, file = ''): Outline {
  // Text pasted from a word processor has no-break spaces, and after one a marker starts no heading or list.
  const markdown = withPlainEndings(written).replace(/^([ \t]*(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0/gm, '$1 ');
  const [fenced = '', lead = '', yaml] =
    /^((?:[ \t]*(?:<!--.*-->)?\n)*) {0,3}---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(markdown) ?? [];
  // Its lines keep their numbers, whatever stands before it.
  const frontMatter = yaml === undefined ? undefined : lead.replace(/[^\n]/g, '') + yaml;
  // A document may also open with a rule, and then what follows is not "key: value".
  const hasFrontMatter = /^(?:\s*#.*\n)*\s*[\w"'][^\n:]*:/.test(yaml ?? '');
  const source = hasFrontMatter ? fenced.replace(/[^\n]/g, '') + markdown.slice(fenced.length) : markdown;

  const root: Section = { title: '', depth: 0, line: 1, blocks: [], sections: [] };
  let open = [root];
  for (const node of parseBlocks(source, file)) {
    if (node.type !== 'heading') {
      open.at(-1)?.blocks.push(node);
      continue;
    }
    const section: Section = {
      title: plainText(node),
      depth: node.depth,
      line: lineOf(node),
      blocks: [],
      sections: [],
    };
    open = open.filter(({ depth }) => depth < node.depth);
    open.at(-1)?.sections.push(section);
    open.push(section);
  }
  return { source, frontMatter: hasFrontMatter ? frontMatter : undefined, root };
}

export function lineOf(node: Nodes): number {
  return node.position?.start.line ?? 1;
}

/** The markdown as written: emphasis and escapes inside a step's values must not be interpreted. */
export function sourceOf(node: Nodes, source: string): string {
  return source.slice(node.position?.start.offset, node.position?.end.offset);
}

export function plainText(node: Nodes): string {
  const collect = (part: Nodes): string => {
    if (part.type === 'html') return part.value.startsWith('<!--') ? '' : part.value.replace(/^<br ?\/?>$/i, ' ');
    if (part.type === 'delete') return '';
    if (part.type === 'inlineCode') return `\`${part.value}\``;
    if ('value' in part) return part.value;
    const joiner = ['list', 'listItem', 'blockquote', 'table', 'tableRow'].includes(part.type) ? ' ' : '';
    return 'children' in part ? part.children.map(collect).join(joiner) : ' ';
  };
  return oneLine(collect(node));
}

/** The words of a line of markdown. */
export function inlineText(markdown: string): string {
  if (!/[*_\\<&[]/.test(markdown)) return oneLine(markdown);
  // Text cut from a line may start with more markers of lists and quotes than a line may.
  const isNested = /^[-+*>\d.) \t]{128}/m.test(markdown);
  const extensions = [inlineGuard(), { disable: { null: isNested ? ['list', 'blockQuote'] : [] } }];
  return fromMarkdown(markdown, { extensions }).children.map(plainText).join(' ');
}

/** Cuts a paragraph before each line that `starts` something, since markdown joins lines that their author did not. */
export function splitParagraph(node: Paragraph, source: string, starts: (line: string) => boolean): Paragraph[] {
  const spans: { line: number; from: number; to: number }[] = [];
  let offset = node.position?.start.offset ?? 0;
  for (const [down, line] of sourceOf(node, source).split('\n').entries()) {
    const last = spans.at(-1);
    const to = offset + line.length;
    if (last && !starts(line.trim())) last.to = to;
    else spans.push({ line: lineOf(node) + down, from: to - line.trimStart().length, to });
    offset = to + 1;
  }
  return spans.length === 1 ? [node] : spans.map(({ line, from, to }) => paragraphAt(source, line, from, to));
}

export function paragraphAt(source: string, line: number, from: number, to: number): Paragraph {
  const column = from - source.lastIndexOf('\n', from - 1);
  return {
    type: 'paragraph',
    children: [{ type: 'text', value: inlineText(source.slice(from, to)) }],
    position: { start: { line, column, offset: from }, end: { line, column, offset: to } },
  };
}

export function sectionsUnder(section: Section): Section[] {
  return section.sections.flatMap((child) => [child, ...sectionsUnder(child)]);
}
