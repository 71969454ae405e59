import {
  oneLine
} from "./core-wording.js";

// src/spec/outline.ts
import { fromMarkdown } from "./vendor/mdast-util-from-markdown.js";
import { gfmFromMarkdown } from "./vendor/mdast-util-gfm.js";
import { gfm } from "./vendor/micromark-extension-gfm.js";
var labelDepth = 7;
var isLabel = ({ depth }) => depth === labelDepth;
function withPlainEndings(text) {
  return text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
}
function readOutline(written) {
  const markdown = withPlainEndings(written).replace(/^([ \t]*(?:#{1,6}|[-*+]|\d{1,9}[.)]))\u00a0/gm, "$1 ");
  const [fenced = "", frontMatter] = /^---[ \t]*\n((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(markdown) ?? [];
  const hasFrontMatter = /^(?:\s*#.*\n)*\s*[\w"'][^\n:]*:/.test(frontMatter ?? "");
  const source = hasFrontMatter ? fenced.replace(/[^\n]/g, "") + markdown.slice(fenced.length) : markdown;
  const tree = fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  const root = { title: "", depth: 0, line: 1, blocks: [], sections: [] };
  let open = [root];
  for (const node of tree.children) {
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
  return /[*_\\<&[]/.test(markdown) ? fromMarkdown(markdown).children.map(plainText).join(" ") : oneLine(markdown);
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
