// src/core/text/wording.ts
function cut(text, length) {
  if (text.length <= length) return text;
  const head = text.length > length + 4096 ? structuredClone(text.slice(0, length)) : text.slice(0, length);
  return /[\ud800-\udbff]$/.test(head) ? head.slice(0, -1) : head;
}
function excerpt(text, length) {
  if (text.length <= length) return text;
  return `${cut(text, length)}\u2026 [cut: ${count(text.length - length, "more character")}]`;
}
function shorten(text, length) {
  return text.length <= length ? text : `${cut(text, length - 1)}\u2026`;
}
var figure = (amount) => amount.toLocaleString("en-US");
function count(amount, noun, plural = `${noun}s`) {
  return `${figure(amount)} ${amount === 1 ? noun : plural}`;
}
function oneLine(text) {
  return text.replace(/\s+/g, " ").trim();
}
function asRead(text) {
  return oneLine(
    text.replace(/[\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]/g, "")
  ).normalize();
}
function trimEnd(text, characters) {
  let end = text.length;
  while (end > 0 && characters.test(text.charAt(end - 1))) end--;
  return text.slice(0, end);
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
  return printable(text).replace(/^([^\S\n\u2028\u2029]*):(?=:)/gm, "$1: ").replaceAll("##[", "## [");
}

export {
  cut,
  excerpt,
  shorten,
  figure,
  count,
  oneLine,
  asRead,
  trimEnd,
  listOf,
  printable,
  severalMatches,
  inert
};
