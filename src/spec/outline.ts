import type { Nodes, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { oneLine } from '../core/wording.ts';

/** A heading, the blocks under it, and the headings under those. The whole document has depth 0. */
export interface Section {
  title: string;
  depth: number;
  line: number;
  blocks: RootContent[];
  sections: Section[];
}

export interface Outline {
  /** What the blocks' positions refer to: the file with its front matter blanked. */
  source: string;
  frontMatter?: string;
  root: Section;
}

export function readOutline(markdown: string): Outline {
  const [fenced = '', frontMatter] = /^---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(markdown) ?? [];
  // A document may also open with a rule, and then what follows is not "key: value".
  const hasFrontMatter = /^(?:\s*#.*\n)*\s*[\w"'][^\n:]*:/.test(frontMatter ?? '');
  const source = hasFrontMatter ? fenced.replace(/[^\n]/g, '') + markdown.slice(fenced.length) : markdown;
  const tree = fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

  const root: Section = { title: '', depth: 0, line: 1, blocks: [], sections: [] };
  let open = [root];
  for (const node of tree.children) {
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
    if (part.type === 'html') return part.value.startsWith('<!--') ? '' : part.value;
    if (part.type === 'inlineCode') return `\`${part.value}\``;
    if ('value' in part) return part.value;
    return 'children' in part ? part.children.map(collect).join('') : ' ';
  };
  return oneLine(collect(node));
}
