/** Parses markdown a piece at a time, since the parser's work on a whole document grows with the square of its length. */
import type { Nodes, RootContent } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { InputError } from '../../core/errors.ts';
import { blockGuard, inlineGuard } from './markdown-guards.ts';

interface Start {
  offset: number;
  line: number;
}

interface Piece extends Start {
  /** How far it was read, which is past its blocks. */
  end: number;
  blocks: RootContent[];
  next?: Start & { inList: boolean };
}

const syntax = gfm();
// The one transform finds more bare links. It leaves their text as it is, and loses their place in the source.
const trees = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }));

/** The top-level blocks, as one parse of the whole would give them. */
export function parseBlocks(source: string, file: string, pieceLength = 2048): RootContent[] {
  const pieces: Piece[] = [];
  for (let start: Start | undefined = { offset: 0, line: 1 }; start; start = pieces.at(-1)?.next)
    pieces.push(readPiece(source, start, file, pieceLength));

  const defined = new Set(pieces.length > 1 ? pieces.flatMap(({ blocks }) => labelsDefinedIn(blocks)) : []);
  const blocks: RootContent[] = [];
  for (const [index, piece] of pieces.entries()) {
    const labels = defined.size ? labelsIn(source.slice(piece.offset, piece.end)).intersection(defined) : defined;
    const own = labels.size ? cut(parse(source, piece, file, labels), source).blocks : piece.blocks;
    const [list, continued] = [blocks.at(-1), own[0]];
    if (pieces[index - 1]?.next?.inList && list?.type === 'list' && continued?.type === 'list') {
      for (const item of continued.children) list.children.push(item);
      if (list.position && continued.position) list.position.end = continued.position.end;
      own.shift();
    }
    for (const block of own) blocks.push(block);
  }
  return blocks;
}

function readPiece(source: string, { offset, line }: Start, file: string, pieceLength: number): Piece {
  const lineEnd = (at: number) => source.indexOf('\n', at) + 1 || source.length;
  let end = lineEnd(offset + pieceLength);
  for (let tries = 0; ; tries++) {
    const piece = cut(parse(source, { offset, line, end }, file), source);
    if (piece.next || end === source.length) return piece;
    // One block fills the piece. Where guesses at its end keep failing, doubling keeps the reading linear.
    end = lineEnd(likelyEnd(source, piece.blocks.at(-1), tries < 3 ? end : 2 * end - offset));
  }
}

function likelyEnd(source: string, block: RootContent | undefined, from: number): number {
  const after = (pattern: RegExp, at: number) => {
    pattern.lastIndex = at - 1;
    return pattern.test(source) ? pattern.lastIndex : source.length;
  };
  const start = block?.position?.start.offset ?? 0;
  const isOpen = (block?.position?.end.offset ?? 0) >= from - 1;
  const [, fence, comment] = (isOpen && /^(?:(`{3,}|~{3,})|(<!--))/.exec(source.slice(start, start + 100))) || [];
  const closed = fence ? after(new RegExp(`\\n {0,3}${fence}`, 'g'), from) : comment ? after(/-->/g, from) : from;
  return after(/\n(?:[ \t]*\n(?=\S)|(?=#|[-*+] |\d{1,9}[.)] ))/g, closed);
}

/** `labels` are those that the piece may refer to and need not define. */
function parse(source: string, span: Start & { end: number }, file: string, labels = new Set<string>()): Piece {
  const definitions = [...labels].map((label) => `[${label}]: x\n\n`).join('');
  const lead = definitions && `${definitions}***\n\n`;
  const [lines, offsets] = [span.line - lead.split('\n').length, span.offset - lead.length];
  const guard = blockGuard((line, message) => InputError.at({ file, line: line + lines }, message));
  const { children } = fromMarkdown(lead + source.slice(span.offset, span.end), {
    extensions: [syntax, guard, inlineGuard()],
    mdastExtensions: trees,
  });
  const blocks = children.filter((block) => (block.position?.start.offset ?? 0) >= lead.length);
  for (const node of nodesIn(blocks)) {
    const moved = ({ line, column, offset = 0 }: NonNullable<Nodes['position']>['start']) => ({
      line: line + lines,
      column,
      offset: offset + offsets,
    });
    node.position &&= { start: moved(node.position.start), end: moved(node.position.end) };
  }
  return { offset: span.offset, line: span.line, end: span.end, blocks };
}

/** The last block may go on beyond the piece, so the next piece starts with it, or with its last item. */
function cut(piece: Piece, source: string): Piece {
  if (piece.end === source.length) return piece;
  const { blocks } = piece;
  const startOf = (node: Nodes | undefined, inList: boolean) => {
    const { line = 0, column = 0, offset = 0 } = node?.position?.start ?? {};
    return column <= 4 && offset - column >= piece.offset ? { line, offset: offset - column + 1, inList } : undefined;
  };
  for (let at = blocks.length - 1; at >= 0; at--) {
    const [before, block] = [blocks[at - 1], blocks[at]];
    const item = block?.type === 'list' && block.children.length > 1 && startOf(block.children.at(-1), true);
    if (item) {
      const shorter = { ...block, children: block.children.slice(0, -1) };
      return { ...piece, blocks: [...blocks.slice(0, at), shorter], next: item };
    }
    const next = startOf(block, false);
    if (next && before && block && standsAlone(block, before, source.slice(next.offset, next.offset + 16)))
      return { ...piece, blocks: blocks.slice(0, at), next };
  }
  return piece;
}

/** Whether a block would read the same at the start of a document. Some markers mean less after other text. */
function standsAlone(block: RootContent, before: RootContent, opening: string): boolean {
  if (/^(\ufeff| {4}| *\t)/.test(opening)) return false;
  const follows = (before.position?.end.line ?? 0) + 1 >= (block.position?.start.line ?? 0);
  if (before.type === 'definition' && follows) return block.type === 'definition';
  if (block.type === 'list' || block.type === 'blockquote' || block.type === 'footnoteDefinition')
    return !/^ *(>|\[\^|\S+[ \t]+([>\d]|[-+*]\s))/.test(opening) || !(follows || before.type === 'code');
  return block.type === 'thematicBreak' || !/^ *([-+*]|\d+[.)])(\s|$)/.test(opening);
}

function* nodesIn(blocks: Nodes[]): Generator<Nodes> {
  const pending = [...blocks];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if ('children' in node) for (const child of node.children) pending.push(child);
  }
}

const normalized = (label: string) =>
  label
    .replace(/[\t\n ]+/g, ' ')
    .replace(/^ | $/g, '')
    .toLowerCase()
    .toUpperCase();

function labelsDefinedIn(blocks: RootContent[]): string[] {
  return [...nodesIn(blocks)].flatMap((node) => {
    if (node.type === 'footnoteDefinition') return normalized(`^${node.identifier}`);
    return node.type === 'definition' ? normalized(node.identifier) : [];
  });
}

function labelsIn(text: string): Set<string> {
  return new Set(text.matchAll(/\[(?=((?:[^[\]\\]|\\.){1,999})\])/g).map(([, label = '']) => normalized(label)));
}
