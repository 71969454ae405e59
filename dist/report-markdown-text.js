import {
  oneLine,
  printable
} from "./core-text-wording.js";

// src/report/markdown-text.ts
var entities = { "<": "&lt;", ">": "&gt;", "&": "&amp;" };
function text(raw) {
  return oneLine(printable(raw)).replace(/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+=-]|[.)](?<=^\d+.)/gu, "\\$&").replace(/[<>&]/g, (char) => entities[char] ?? char).replace(/(?<![\w.])@(?=\w)|(?<![\w&])#(?=\d)/g, "$&&#8203;").replace(/\S+/g, unlinked);
}
function unlinked(word) {
  return /[\\&]/.test(word) ? word.replace(/:(?=\/\/)|(?<=www)\./gi, "\\$&") : word;
}
function defused(raw) {
  const triggers = /(?<![\w.}])@(?=\w)|#(?=\d)|\bGH(?=-\d)|\/(?:issues|pull)(?=\/\d)|<!(?=--)/gi;
  return raw.replace(triggers, "$&\u200B");
}
function fenceFor(content, shortest) {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return "`".repeat(Math.max(shortest, longest + 1));
}
function code(raw) {
  const content = oneLine(printable(raw));
  const fence = fenceFor(content, 1);
  const pad = content.includes("`") ? " " : "";
  return content === "" ? "" : `${fence}${pad}${content}${pad}${fence}`;
}
function block(raw, language = "text") {
  const content = printable(raw).trimEnd();
  const fence = fenceFor(content, 3);
  return `${fence}${language}
${content}
${fence}`;
}
function link(path, label = path) {
  return `[${text(label)}](${encodeURI(path)})`;
}
function inCell(cell) {
  const fence = /^`+/.exec(cell)?.[0];
  const isLossy = fence !== void 0 && cell.endsWith(fence) && cell.includes("\\|");
  return isLossy ? `<code>${text(cell.slice(fence.length, -fence.length))}</code>` : cell.replace(/\\?\|/g, "\\|");
}
function table(header, rows) {
  const row = (cells) => `| ${cells.map(inCell).join(" | ")} |`;
  return [row(header), row(header.map(() => "---")), ...rows.map(row)].join("\n");
}
function paragraphs(parts) {
  return parts.filter(Boolean).join("\n\n");
}
function within(parts, maxBytes, notice) {
  const room = maxBytes - Buffer.byteLength(notice) - 4;
  let used = 0;
  const fitting = parts.filter(Boolean).filter((part) => {
    const size = Buffer.byteLength(part) + 2;
    if (used + size > room) return false;
    used += size;
    return true;
  });
  return `${paragraphs([...fitting, fitting.length < parts.filter(Boolean).length && notice])}
`;
}

export {
  text,
  defused,
  code,
  block,
  link,
  table,
  paragraphs,
  within
};
