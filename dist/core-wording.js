// src/core/wording.ts
function cut(text, length) {
  if (text.length <= length) return text;
  const head = text.slice(0, length);
  return /[\ud800-\udbff]$/.test(head) ? head.slice(0, -1) : head;
}
function excerpt(text, length) {
  if (text.length <= length) return text;
  return `${cut(text, length)}\u2026 [cut: ${count(text.length - length, "more character")}]`;
}
function shorten(text, length) {
  return text.length <= length ? text : `${cut(text, length - 1)}\u2026`;
}
function count(amount, noun, plural = `${noun}s`) {
  return `${amount.toLocaleString("en-US")} ${amount === 1 ? noun : plural}`;
}
function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}
function listOf(items, limit = 5) {
  const shown = items.slice(0, limit).join(", ");
  return items.length > limit ? `${shown} and ${items.length - limit} more` : shown;
}
function printable(text) {
  return text.replace(/\x1b\[[0-9;?]*[ -/]*[@-~]|[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]/g, "").toWellFormed();
}
function severalMatches(subject, descriptions) {
  const advice = 'Say which with "first", "in" or "containing"';
  return `${subject} matches ${descriptions.length} elements where one is needed: ${listOf(descriptions)}. ${advice}`;
}
function inert(text) {
  return printable(text).replace(/^([^\S\n]*):(?=:)/gm, "$1: ").replaceAll("##[", "## [");
}

export {
  cut,
  excerpt,
  shorten,
  count,
  oneLine,
  listOf,
  printable,
  severalMatches,
  inert
};
