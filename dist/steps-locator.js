import {
  printTarget
} from "./steps-literals.js";
import {
  fillSelector,
  fillText
} from "./steps-template.js";
import {
  asRead
} from "./core-text-wording.js";

// src/steps/locator.ts
function describeLocator(target, use, lookup) {
  const inside = target.inside && describeLocator(target.inside, "read", lookup);
  const byMarkup = target.by === "css" || target.by === "testid";
  return {
    description: printTarget(filled(target, lookup)),
    queries: queriesFor(target, use, lookup),
    includeHidden: byMarkup && (use === "read" || use === "upload"),
    containing: target.containing && partial(fillText(target.containing.template, lookup)),
    ordinal: target.ordinal,
    near: target.near && describeLocator(target.near, "see", lookup),
    // "first css `.row`" around a visible element means the first visible row.
    inside: inside && { ...inside, includeHidden: inside.includeHidden && (byMarkup || !inside.ordinal) },
    frame: target.frame && fillText(target.frame.template, lookup)
  };
}
function filled(value, lookup) {
  return JSON.parse(JSON.stringify(value), (key, part) => key === "template" ? fillText(part, lookup) : part);
}
function queriesFor(target, use, lookup) {
  if (target.by === "playwright") return [{ by: "playwright", locator: target.locator() }];
  if (target.by === "css") return [{ by: "css", value: fillSelector(target.value.template, lookup) }];
  if (target.by === "testid") return [{ by: "testid", value: fillText(target.value.template, lookup) }];
  const names = target.value ? namePatterns(fillText(target.value.template, lookup)) : [];
  if (target.by === "role") {
    const { role } = target;
    return names.length ? names.map((name) => ({ by: "role", role, name })) : [{ by: "role", role }];
  }
  const bare = {
    see: ["control", "text"],
    read: ["control", "text"],
    enter: ["field"],
    type: ["field", "labelled"],
    upload: ["field", "control", "text"]
  };
  const kinds = target.by === "name" ? bare[use] : [target.by];
  return kinds.flatMap((by) => names.map((name) => ({ by, name })));
}
function namePatterns(name) {
  const exact = { source: `^[\\s\\p{Cf}]*${literal(name)}[\\s\\p{Cf}]*$`, flags: "u" };
  if (asRead(name) === "") return [exact];
  return [exact, { source: `^[\\s\\p{Cf}*]*${literal(name)}[\\s\\p{Cf}*:]*$`, flags: "iu" }, partial(name)];
}
var wordChar = "[\\p{L}\\p{N}\\p{M}_]";
var unspaced = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
var spacedChar = `(?!${unspaced})${wordChar}`;
var isSpaced = new RegExp(`^${spacedChar}`, "u");
var minusSign = "(?<![\\p{L}\\p{N}])[\\u{2d}\\u{2212}\\u{2013}]\\p{Cf}*\\p{Sc}?\\p{Cf}*";
function edgesOf(name) {
  const before = [];
  const after = [];
  if (isSpaced.test(name)) before.push(spacedChar);
  if (isSpaced.test([...name].at(-1) ?? "")) after.push(spacedChar);
  if (/^\d/.test(name)) before.push("\\d[.,]");
  if (new RegExp("^\\p{Sc}?\\d", "u").test(name)) before.push(minusSign);
  if (/\d$/.test(name)) after.push("[.,]\\d");
  if (/^\S+@\S+\.\w/.test(name)) before.push("\\w[.+\\u{2d}]");
  if (/(\w@|\bhttps?:\/\/)\S*\w$/.test(name)) after.push("[.\\u{2f}\\u{2d}]\\w");
  return [before, after];
}
function partial(name) {
  const words = asRead(name);
  const [notBefore, notAfter] = edgesOf(words);
  const before = notBefore.map((edge) => `(?<!${edge})`).join("");
  const after = notAfter.map((edge) => `(?!${edge})`).join("");
  return { source: words ? before + literal(name) + after : "^\\s*$", flags: "iu", partial: true };
}
function literal(name) {
  const spell = (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  const patternOf = (char) => {
    if (/[A-Za-z0-9]/.test(char)) return char;
    if (char === " ") return "\\s(?:\\p{Cf}*\\s)*";
    const alike = ['"\u201C\u201D', "'\u2018\u2019"].find((quotes) => quotes.includes(char));
    if (alike) return `[${[...alike].map(spell).join("")}]`;
    const parts = [...char.normalize("NFD")];
    return parts.length > 1 ? `(?:${spell(char)}|${parts.map(spell).join("")})` : spell(char);
  };
  return [...asRead(name)].map(patternOf).join("\\p{Cf}*");
}

export {
  describeLocator,
  filled
};
