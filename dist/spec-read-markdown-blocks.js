import {
  count,
  oneLine
} from "./core-text-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/spec/limits.ts
var specLimits = {
  scenarios: 2e4,
  /** With a step of a background or a shared set-up counted for each scenario that runs it. */
  steps: 5e5,
  /** The text of those steps, with an outline's values filled in. */
  characters: 64 * 1024 * 1024,
  /** With the steps of the journeys that it follows. */
  scenarioSteps: 2e4,
  /** Pairs of a scenario and a requirement that it names. */
  links: 5e5,
  /** Of one paragraph, table, quote or list item. Fenced lines are not counted. */
  blockLines: 25e3,
  /** How far into a line a list item or a quote may start. */
  nestingColumn: 128
};
var counted = {
  scenarios: "scenario",
  steps: "step",
  characters: "step character",
  links: "requirement link"
};
function checkSize(what, amount, place) {
  if (amount <= specLimits[what]) return;
  const advice = "Split it into several files; see docs/limits.md";
  throw InputError.at(place, `The spec has more than ${count(specLimits[what], counted[what])}. ${advice}.`);
}

// src/spec/read/outline.ts
import { fromMarkdown as fromMarkdown2 } from "./vendor/mdast-util-from-markdown.js";

// src/spec/read/markdown-blocks.ts
import { fromMarkdown } from "./vendor/mdast-util-from-markdown.js";
import { gfmFromMarkdown } from "./vendor/mdast-util-gfm.js";
import { gfm } from "./vendor/micromark-extension-gfm.js";

// src/spec/read/markdown-guards.ts
var inlineBudget = 8e3;
var markCost = 8;
var backtick = 96;
function blockGuard(refusal) {
  const { nestingColumn, blockLines } = specLimits;
  let [lines, lastLine] = [0, 0];
  const container = {
    tokenize(_effects, _ok, nok) {
      const { line, column } = this.now();
      if (column <= nestingColumn) return nok;
      throw refusal(line, `Lists and quotes are nested past column ${nestingColumn} here. Flatten them.`);
    }
  };
  const flow = {
    tokenize(_effects, _ok, nok) {
      const { line } = this.now();
      if (line > lastLine) [lines, lastLine] = [lines + 1, line];
      if (lines <= blockLines) return nok;
      const what = `This paragraph, table, quote or list item has more than ${count(blockLines, "line")}`;
      throw refusal(line, `${what}. Divide it, or put data in a fenced block.`);
    }
  };
  const markers = [...">-+*[0123456789"].map((char) => [char.charCodeAt(0), container]);
  return { document: Object.fromEntries(markers), flow: { null: flow } };
}
function inlineGuard() {
  const spent = /* @__PURE__ */ new WeakMap();
  const tokenize = function(effects, ok, nok) {
    let cost = spent.get(this) ?? 0;
    let first = "";
    const next = (code) => {
      const char = code === null || code < -2 ? "" : code < 0 ? " " : String.fromCharCode(code);
      const isOver = cost > inlineBudget;
      const goesOn = isOver || (/[*_]/.test(first) ? char === first : /[hw]/i.test(first) && char !== " ");
      if (char === "" || first && !goesOn) {
        spent.set(this, cost);
        if (!first || !isOver) return nok(code);
        effects.exit("data");
        return ok(code);
      }
      if (!first) effects.enter("data");
      first ||= char;
      cost += /\w/.test(first) && first !== "_" ? 1 : markCost;
      effects.consume(code);
      return next;
    };
    return next;
  };
  const unclosed = function(_effects, _ok, nok) {
    spent.set(this, (spent.get(this) ?? 0) + inlineBudget / 16);
    return nok;
  };
  const counter = { tokenize, previous: () => false };
  const text = Object.fromEntries(Array.from({ length: 94 }, (_, at) => [33 + at, counter]));
  text[backtick] = [counter, { tokenize: unclosed, previous: () => false, add: "after" }];
  return { text };
}

// src/spec/read/markdown-blocks.ts
var syntax = gfm();
var trees = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }));
function parseBlocks(source, file, pieceLength = 2048) {
  const pieces = [];
  for (let start = { offset: 0, line: 1 }; start; start = pieces.at(-1)?.next)
    pieces.push(readPiece(source, start, file, pieceLength));
  const defined = new Set(pieces.length > 1 ? pieces.flatMap(({ blocks: blocks2 }) => labelsDefinedIn(blocks2)) : []);
  const blocks = [];
  for (const [index, piece] of pieces.entries()) {
    const labels = defined.size ? labelsIn(source.slice(piece.offset, piece.end)).intersection(defined) : defined;
    const own = labels.size ? cut(parse(source, piece, file, labels), source).blocks : piece.blocks;
    const [list, continued] = [blocks.at(-1), own[0]];
    if (pieces[index - 1]?.next?.inList && list?.type === "list" && continued?.type === "list") {
      for (const item of continued.children) list.children.push(item);
      if (list.position && continued.position) list.position.end = continued.position.end;
      own.shift();
    }
    for (const block of own) blocks.push(block);
  }
  return blocks;
}
function readPiece(source, { offset, line }, file, pieceLength) {
  const lineEnd = (at) => source.indexOf("\n", at) + 1 || source.length;
  let end = lineEnd(offset + pieceLength);
  for (let tries = 0; ; tries++) {
    const piece = cut(parse(source, { offset, line, end }, file), source);
    if (piece.next || end === source.length) return piece;
    end = lineEnd(likelyEnd(source, piece.blocks.at(-1), tries < 3 ? end : 2 * end - offset));
  }
}
function likelyEnd(source, block, from) {
  const after = (pattern, at) => {
    pattern.lastIndex = at - 1;
    return pattern.test(source) ? pattern.lastIndex : source.length;
  };
  const start = block?.position?.start.offset ?? 0;
  const isOpen = (block?.position?.end.offset ?? 0) >= from - 1;
  const [, fence, comment] = isOpen && /^(?:(`{3,}|~{3,})|(<!--))/.exec(source.slice(start, start + 100)) || [];
  const closed = fence ? after(new RegExp(`\\n {0,3}${fence}`, "g"), from) : comment ? after(/-->/g, from) : from;
  return after(/\n(?:[ \t]*\n(?=\S)|(?=#|[-*+] |\d{1,9}[.)] ))/g, closed);
}
function parse(source, span, file, labels = /* @__PURE__ */ new Set()) {
  const definitions = [...labels].map((label) => `[${label}]: x

`).join("");
  const lead = definitions && `${definitions}***

`;
  const [lines, offsets] = [span.line - lead.split("\n").length, span.offset - lead.length];
  const guard = blockGuard((line, message) => InputError.at({ file, line: line + lines }, message));
  const { children } = fromMarkdown(lead + source.slice(span.offset, span.end), {
    extensions: [syntax, guard, inlineGuard()],
    mdastExtensions: trees
  });
  const blocks = children.filter((block) => (block.position?.start.offset ?? 0) >= lead.length);
  for (const node of nodesIn(blocks)) {
    const moved = ({ line, column, offset = 0 }) => ({
      line: line + lines,
      column,
      offset: offset + offsets
    });
    node.position &&= { start: moved(node.position.start), end: moved(node.position.end) };
  }
  return { offset: span.offset, line: span.line, end: span.end, blocks };
}
function cut(piece, source) {
  if (piece.end === source.length) return piece;
  const { blocks } = piece;
  const startOf = (node, inList) => {
    const { line = 0, column = 0, offset = 0 } = node?.position?.start ?? {};
    return column <= 4 && offset - column >= piece.offset ? { line, offset: offset - column + 1, inList } : void 0;
  };
  for (let at = blocks.length - 1; at >= 0; at--) {
    const [before, block] = [blocks[at - 1], blocks[at]];
    const item = block?.type === "list" && block.children.length > 1 && startOf(block.children.at(-1), true);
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
function standsAlone(block, before, opening) {
  if (/^(\ufeff| {4}| *\t)/.test(opening)) return false;
  const follows = (before.position?.end.line ?? 0) + 1 >= (block.position?.start.line ?? 0);
  if (before.type === "definition" && follows) return block.type === "definition";
  if (block.type === "list" || block.type === "blockquote" || block.type === "footnoteDefinition")
    return !/^ *(>|\[\^|\S+[ \t]+([>\d]|[-+*]\s))/.test(opening) || !(follows || before.type === "code");
  return block.type === "thematicBreak" || !/^ *([-+*]|\d+[.)])(\s|$)/.test(opening);
}
function* nodesIn(blocks) {
  const pending = [...blocks];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if ("children" in node) for (const child of node.children) pending.push(child);
  }
}
var normalized = (label) => label.replace(/[\t\n ]+/g, " ").replace(/^ | $/g, "").toLowerCase().toUpperCase();
function labelsDefinedIn(blocks) {
  return [...nodesIn(blocks)].flatMap((node) => {
    if (node.type === "footnoteDefinition") return normalized(`^${node.identifier}`);
    return node.type === "definition" ? normalized(node.identifier) : [];
  });
}
function labelsIn(text) {
  return new Set(text.matchAll(/\[(?=((?:[^[\]\\]|\\.){1,999})\])/g).map(([, label = ""]) => normalized(label)));
}

// src/spec/read/outline.ts
var labelDepth = 7;
var isLabel = ({ depth }) => depth === labelDepth;
function withPlainEndings(text) {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}
function readOutline(written, file = "") {
  const markdown = withPlainEndings(written).replace(/^([ \t]*(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0/gm, "$1 ");
  const [fenced = "", lead = "", yaml] = /^((?:[ \t]*(?:<!--.*-->)?\n)*) {0,3}---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(markdown) ?? [];
  const frontMatter = yaml === void 0 ? void 0 : lead.replace(/[^\n]/g, "") + yaml;
  const hasFrontMatter = /^(?:\s*#.*\n)*\s*[\w"'][^\n:]*:/.test(yaml ?? "");
  const source = hasFrontMatter ? fenced.replace(/[^\n]/g, "") + markdown.slice(fenced.length) : markdown;
  const root = { title: "", depth: 0, line: 1, blocks: [], sections: [] };
  let open = [root];
  for (const node of parseBlocks(source, file)) {
    if (node.type !== "heading") {
      open.at(-1)?.blocks.push(node);
      continue;
    }
    const section = {
      title: plainText(node),
      depth: node.depth,
      line: lineOf(node),
      blocks: [],
      sections: []
    };
    open = open.filter(({ depth }) => depth < node.depth);
    open.at(-1)?.sections.push(section);
    open.push(section);
  }
  return { source, frontMatter: hasFrontMatter ? frontMatter : void 0, root };
}
function lineOf(node) {
  return node.position?.start.line ?? 1;
}
function sourceOf(node, source) {
  return source.slice(node.position?.start.offset, node.position?.end.offset);
}
function plainText(node) {
  const collect = (part) => {
    if (part.type === "html") return part.value.startsWith("<!--") ? "" : part.value.replace(/^<br ?\/?>$/i, " ");
    if (part.type === "delete") return "";
    if (part.type === "inlineCode") return `\`${part.value}\``;
    if ("value" in part) return part.value;
    const joiner = ["list", "listItem", "blockquote", "table", "tableRow"].includes(part.type) ? " " : "";
    return "children" in part ? part.children.map(collect).join(joiner) : " ";
  };
  return oneLine(collect(node));
}
function inlineText(markdown) {
  if (!/[*_\\<&[]/.test(markdown)) return oneLine(markdown);
  const isNested = /^[-+*>\d.) \t]{128}/m.test(markdown);
  const extensions = [inlineGuard(), { disable: { null: isNested ? ["list", "blockQuote"] : [] } }];
  return fromMarkdown2(markdown, { extensions }).children.map(plainText).join(" ");
}
function splitParagraph(node, source, starts) {
  const spans = [];
  let offset = node.position?.start.offset ?? 0;
  for (const [down, line] of sourceOf(node, source).split("\n").entries()) {
    const last = spans.at(-1);
    const to = offset + line.length;
    if (last && !starts(line.trim())) last.to = to;
    else spans.push({ line: lineOf(node) + down, from: to - line.trimStart().length, to });
    offset = to + 1;
  }
  return spans.length === 1 ? [node] : spans.map(({ line, from, to }) => paragraphAt(source, line, from, to));
}
function paragraphAt(source, line, from, to) {
  const column = from - source.lastIndexOf("\n", from - 1);
  return {
    type: "paragraph",
    children: [{ type: "text", value: inlineText(source.slice(from, to)) }],
    position: { start: { line, column, offset: from }, end: { line, column, offset: to } }
  };
}
function sectionsUnder(section) {
  return section.sections.flatMap((child) => [child, ...sectionsUnder(child)]);
}

export {
  specLimits,
  checkSize,
  labelDepth,
  isLabel,
  withPlainEndings,
  readOutline,
  lineOf,
  sourceOf,
  plainText,
  inlineText,
  splitParagraph,
  paragraphAt,
  sectionsUnder
};
