import {
  parseDuration
} from "./core-text-duration.js";

// src/steps/tokens.ts
var quotes = '"\u201C\u201D\u201E\u201F';
function tokenize(line) {
  const tokens = [];
  let at = 0;
  while (at < line.length) {
    const char = line.charAt(at);
    if (/\s/.test(char)) {
      at++;
      continue;
    }
    const token = char === "`" ? codeSpan(line, at) : quotes.includes(char) ? quoted(line, at) : word(line, at);
    if (!token) return { unclosedAt: at };
    tokens.push(token);
    at = token.end;
  }
  return { tokens };
}
function word(line, start) {
  let end = start;
  while (end < line.length && !/\s/.test(line.charAt(end))) end++;
  return { style: "word", value: line.slice(start, end), start, end };
}
function quoted(line, start) {
  const closers = line[start] === '"' && line.includes('"', start + 1) ? '"' : quotes;
  let value = "";
  let backslashes = 0;
  for (let at = start + 1; at < line.length; at++) {
    const char = line.charAt(at);
    if (char === "\\") {
      backslashes++;
      continue;
    }
    const closes = closers.includes(char);
    value += "\\".repeat(closes ? backslashes >> 1 : backslashes);
    if (closes && backslashes % 2 === 0) return { style: "quoted", value, start, end: at + 1 };
    value += closes ? '"' : char;
    backslashes = 0;
  }
  return void 0;
}
function codeSpan(line, start) {
  const runs = /`+/g;
  runs.lastIndex = start;
  const opening = runs.exec(line)?.[0] ?? "";
  for (let run = runs.exec(line); run; run = runs.exec(line)) {
    if (run[0] !== opening) continue;
    const inner = line.slice(start + opening.length, run.index);
    const padded = inner.startsWith(" ") && inner.endsWith(" ") && inner.trim() !== "";
    return { style: "code", value: padded ? inner.slice(1, -1) : inner, start, end: runs.lastIndex };
  }
  return void 0;
}
function straighten(code2) {
  const doubles = code2.includes('"') ? code2 : code2.replace(/[“”„‟]/g, '"');
  return doubles.includes("'") || !doubles.includes("\u2018") ? doubles : doubles.replace(/[‘’]/g, "'");
}

// src/steps/literals.ts
var bareValue = /^(?:-?\d+(?:\.\d+)?(?:ms|s|m|h|d|px|%|\/s)?$|true$|false$|null$|\/|https?:\/\/|\$\{)/i;
var unit = /^(?:ms|s|px|%)$/;
function toText(token) {
  if (token.style !== "word") return { template: token.value, style: token.style };
  return bareValue.test(token.value) ? { template: token.value, style: "bare" } : void 0;
}
function readInline(cursor) {
  const value = cursor.take('a value in "quotes"', toText);
  if (value?.style !== "bare" || Number.isNaN(Number(value.template)) || !unit.test(cursor.word ?? "")) return value;
  return { ...value, template: value.template + cursor.take("a unit", (token) => token.value) };
}
function readText(cursor) {
  const value = readInline(cursor);
  if (value || cursor.block === void 0) return value;
  const template = cursor.block;
  cursor.block = void 0;
  return { template, style: "code" };
}
function printText({ template, style }) {
  if (style === "bare") return template;
  if (style === "quoted") {
    const escaped = template.replace(/\\+"?|"/g, (run, at) => {
      if (run.endsWith('"')) return `${run.slice(0, -1).repeat(2)}\\"`;
      return at + run.length === template.length ? run.repeat(2) : run;
    });
    return `"${escaped}"`;
  }
  const longest = (template.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  const fence = "`".repeat(longest + 1);
  const pad = /^[` ]|[` ]$/.test(template) && template.trim() !== "" ? " " : "";
  return `${fence}${pad}${template}${pad}${fence}`;
}
function textSlot(accept) {
  return {
    read: (cursor) => cursor.attempt(() => {
      const value = readText(cursor);
      return value && accept(value);
    }),
    print: printText
  };
}
function wordSlot(wanted, read, print = String) {
  const slot = {
    read: (cursor) => cursor.take(wanted, (token) => token.style === "word" ? read(token.value) : void 0),
    print
  };
  return slot;
}
function oneOf(phrases) {
  return { read: (cursor) => phrases.find((phrase) => cursor.keyword(phrase)), print: String };
}
function quantity(wanted, read, print) {
  const slot = {
    read: (cursor) => {
      const value = cursor.attempt(() => {
        const text2 = cursor.next?.style === "word" ? readInline(cursor) : void 0;
        return text2 && read(text2.template.toLowerCase());
      });
      if (value === void 0) cursor.want(wanted);
      return value;
    },
    print
  };
  return slot;
}
var asCode = (value) => ({ ...value, template: straighten(value.template) });
var text = textSlot((value) => value);
var code = textSlot(asCode);
var quoted2 = textSlot((value) => value.style === "quoted" ? value : void 0);
var backticked = textSlot((value) => value.style === "code" ? asCode(value) : void 0);
var address = textSlot((value) => /^(\/|https?:|\$\{)/i.test(value.template) ? value : void 0);
var jsonPath = {
  read: (cursor) => {
    const bare = /^\$($|[.[])/.test(cursor.word ?? "");
    if (!bare) return code.read(cursor);
    return cursor.take("a JSONPath", (token) => ({ template: token.value, style: "code" }));
  },
  print: printText
};
var methods = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
var method = oneOf(methods);
var duration = quantity(
  "a duration such as 5s",
  parseDuration,
  (ms) => ms % 1e3 ? `${ms}ms` : ms > 0 && ms % 36e5 === 0 ? `${ms / 36e5}h` : `${ms / 1e3}s`
);
var pixels = quantity(
  "a length such as 44px",
  (word2) => /^\d+(\.\d+)?px$/.test(word2) ? Number.parseFloat(word2) : void 0,
  (px) => `${px}px`
);
var amount = wordSlot("a whole number", (word2) => /^[1-9]\d{0,8}$/.test(word2) ? Number(word2) : void 0);
var point = {
  read: (cursor) => cursor.attempt(() => {
    const word2 = (fits) => cursor.take("a point such as 10, 20", ({ value }) => fits.exec(value) ?? void 0);
    const first = word2(/^(\d{1,5}),(\d{1,5})?$/);
    const y = first && (first[2] ?? word2(/^\d{1,5}$/)?.[0]);
    return first && y ? { x: Number(first[1]), y: Number(y) } : void 0;
  }),
  print: ({ x, y }) => `${x}, ${y}`
};
var variable = {
  read: (cursor) => cursor.take("a variable name", ({ value }) => /^[A-Za-z_]\w*(?:-[A-Za-z]\w*)*$/.exec(value)?.[0]),
  print: String
};
var modifierKeys = ["Control", "Shift", "Alt", "Meta", "ControlOrMeta"];
var namedKeys = [
  ..."Enter Tab Escape Space Backspace Delete Insert Home End PageUp PageDown".split(" "),
  ..."ArrowUp ArrowDown ArrowLeft ArrowRight".split(" "),
  ...Array.from({ length: 12 }, (_, index) => `F${index + 1}`)
];
var keyAliases = new Map([
  ["esc", "Escape"],
  ["return", "Enter"],
  ["ctrl", "Control"],
  ["cmd", "Meta"],
  ...[...modifierKeys, ...namedKeys].map((name) => [name.toLowerCase(), name])
]);
var key = {
  read: (cursor) => cursor.take("a key such as Enter or Control+A", ({ value }) => {
    const keys = (value === "+" ? [value] : value.split("+")).map(
      (name) => keyAliases.get(name.toLowerCase()) ?? name
    );
    const last = keys.at(-1) ?? "";
    const known = namedKeys.includes(last) || /^[!-~]$/.test(last);
    return known && keys.slice(0, -1).every((name) => modifierKeys.includes(name)) ? keys.join("+") : void 0;
  }),
  print: (keys) => /[\w]$/.test(keys) ? keys : printText({ template: keys, style: "quoted" })
};

// src/steps/target.ts
var roles = "alert alertdialog application article banner blockquote button caption cell checkbox code columnheader combobox complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid gridcell group heading img insertion link list listbox listitem log main marquee math meter menu menubar menuitem menuitemcheckbox menuitemradio navigation none note option paragraph presentation progressbar radio radiogroup region row rowgroup rowheader scrollbar search searchbox separator slider spinbutton status strong subscript superscript switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem".split(" ");
var finders = ["field", "text", "testid", "css"];
var maxNesting = 16;
function readOrdinal(cursor) {
  const word2 = cursor.word ?? "";
  const ordinal = word2 === "last" ? word2 : word2 === "first" ? 1 : Number(/^([1-9]\d*)(?:st|nd|rd|th)$/.exec(word2)?.[1]);
  if (!ordinal) return void 0;
  cursor.at++;
  return ordinal;
}
function printOrdinal(ordinal) {
  if (ordinal === "last" || ordinal === 1) return ordinal === 1 ? "first" : ordinal;
  const teen = Math.floor(ordinal / 10) % 10 === 1;
  return ordinal + (!teen && ["th", "st", "nd", "rd"][ordinal % 10] || "th");
}
function readElement(cursor) {
  const by = finders.find((finder) => finder === cursor.word);
  const role = cursor.word === "image" ? "img" : roles.find((name) => name === cursor.word);
  if (!by && !role) {
    const value2 = cursor.take(
      'a target such as button "Save"',
      (token) => token.style === "word" ? void 0 : { template: token.value, style: token.style }
    );
    return value2 && { by: "name", value: value2 };
  }
  cursor.at++;
  const isCount = cursor.next?.style === "word" && cursor.tokens[cursor.at + 1]?.value.toLowerCase() === "times";
  const value = isCount ? void 0 : readInline(cursor);
  if (role) return { by: "role", role, ...value && { value } };
  return by && value && { by, value: by === "css" ? asCode(value) : value };
}
function readTarget(cursor, depth) {
  const ordinal = readOrdinal(cursor);
  const found = depth < maxNesting ? readElement(cursor) : void 0;
  if (!found) return void 0;
  if (ordinal) found.ordinal = ordinal;
  if (cursor.keyword("containing")) {
    found.containing = readInline(cursor);
    if (!found.containing) return void 0;
  }
  if (cursor.keyword("near")) {
    found.near = readTarget(cursor, depth + 1);
    return found.near && found;
  }
  if (cursor.keyword("in frame")) {
    found.frame = readInline(cursor);
    return found.frame && found;
  }
  if (!cursor.keyword("in")) return found;
  found.inside = readTarget(cursor, depth + 1);
  return found.inside && found;
}
function printTarget(target2) {
  if (target2.by === "playwright") return target2.value.template;
  return [
    target2.ordinal && printOrdinal(target2.ordinal),
    target2.by === "role" ? target2.role : target2.by !== "name" && target2.by,
    target2.value && printText(target2.value),
    target2.containing && `containing ${printText(target2.containing)}`,
    target2.near && `near ${printTarget(target2.near)}`,
    target2.inside && `in ${printTarget(target2.inside)}`,
    target2.frame && `in frame ${printText(target2.frame)}`
  ].filter(Boolean).join(" ");
}
var target = {
  read: (cursor) => cursor.attempt(() => readTarget(cursor, 0)),
  print: printTarget
};

export {
  tokenize,
  straighten,
  printText,
  oneOf,
  text,
  code,
  quoted2 as quoted,
  backticked,
  address,
  jsonPath,
  methods,
  method,
  duration,
  pixels,
  amount,
  point,
  variable,
  key,
  roles,
  finders,
  printTarget,
  target
};
