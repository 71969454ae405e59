import {
  fillSelector,
  fillText
} from "./core-pattern-match.js";
import {
  printTarget
} from "./steps-forms.js";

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
    // "first css `.row`" around a visible element means the first visible row.
    inside: inside && { ...inside, includeHidden: inside.includeHidden && (byMarkup || !inside.ordinal) },
    frame: target.frame && fillText(target.frame.template, lookup)
  };
}
function filled(value, lookup) {
  return JSON.parse(JSON.stringify(value), (key, part) => key === "template" ? fillText(part, lookup) : part);
}
function queriesFor(target, use, lookup) {
  if (target.by === "css") return [{ by: "css", value: fillSelector(target.value.template, lookup) }];
  if (target.by === "testid") return [{ by: "testid", value: fillText(target.value.template, lookup) }];
  const names = target.value ? namePatterns(fillText(target.value.template, lookup)) : [];
  if (target.by === "role") {
    const { role } = target;
    return names.length ? names.map((name) => ({ by: "role", role, name })) : [{ by: "role", role }];
  }
  const bare = { see: ["control", "text"], read: ["control", "text"], enter: ["field"], upload: ["field"] };
  const kinds = target.by === "name" ? bare[use] : [target.by];
  return kinds.flatMap((by) => names.map((name) => ({ by, name })));
}
function namePatterns(name) {
  const exact = { source: `^\\s*${literal(name)}\\s*$`, flags: "u" };
  if (name.trim() === "") return [exact];
  return [exact, { source: `^[\\s*]*${literal(name)}[\\s*:]*$`, flags: "iu" }, partial(name)];
}
var wordChar = "[\\p{L}\\p{N}\\p{M}_]";
var unspaced = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}]";
var spacedChar = `(?!${unspaced})${wordChar}`;
var isSpaced = new RegExp(`^${spacedChar}`, "u");
function partial(name) {
  const chars = [...name.trim()];
  const [first = "", last = ""] = [chars[0], chars.at(-1)];
  const before = (isSpaced.test(first) ? `(?<!${spacedChar})` : "") + (/\d/.test(first) ? "(?<!\\d[.,])" : "");
  const after = (isSpaced.test(last) ? `(?!${spacedChar})` : "") + (/\d/.test(last) ? "(?![.,]\\d)" : "");
  return { source: chars.length ? before + literal(name) + after : "^\\s*$", flags: "iu", partial: true };
}
function literal(name) {
  const spell = (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`;
  return name.trim().replace(/\s+|[^A-Za-z0-9]/gu, (char) => {
    if (/\s/.test(char)) return "\\s+";
    const alike = ['"\u201C\u201D', "'\u2018\u2019"].find((quotes) => quotes.includes(char));
    return alike ? `[${[...alike].map(spell).join("")}]` : spell(char);
  });
}

export {
  describeLocator,
  filled
};
