import {
  count
} from "./core-text-wording.js";
import {
  InputError,
  messageOf
} from "./core-errors.js";
import {
  parseDuration
} from "./core-text-duration.js";

// src/core/text/suggestion.ts
function editDistance(a, b) {
  let beforeLast = [];
  let last = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      row[j] = Math.min(
        (last[j] ?? Infinity) + 1,
        (row[j - 1] ?? Infinity) + 1,
        (last[j - 1] ?? Infinity) + (a[i - 1] === b[j - 1] ? 0 : 1),
        swapped ? (beforeLast[j - 2] ?? Infinity) + 1 : Infinity
      );
    }
    [beforeLast, last] = [last, row];
  }
  return last[b.length] ?? 0;
}
function closest(word, known) {
  if (word.length > 200) return void 0;
  let best;
  let bestDistance = word.length <= 4 ? 2 : 3;
  for (const name of known) {
    if (Math.abs(name.length - word.length) >= bestDistance) continue;
    const distance = editDistance(word.toLowerCase(), name.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [name, distance];
  }
  return best;
}
function didYouMean(word, known) {
  const name = closest(word, known);
  return name === void 0 ? "" : ` Did you mean "${name}"?`;
}

// src/core/text/yaml-document.ts
import { isMap, isNode, isScalar, isSeq, Lexer, LineCounter, parseDocument, visit } from "./vendor/yaml.js";
import * as z from "./vendor/zod.js";
var mostProblems = 100;
var limits = { entries: 1e4, aliases: 1e3, depth: 200 };
function parseYaml(text, file, firstLine = 1) {
  const lineCounter = new LineCounter();
  const plain = withPlainSpaces(text);
  checkSize(plain, file, firstLine);
  const document = parseDocument(plain, {
    lineCounter,
    prettyErrors: false,
    merge: true,
    logLevel: "error"
  });
  const placeAt = (offset) => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: line + firstLine - 1, column: col };
  };
  const [error] = document.errors;
  if (error) {
    const advice = error.code === "TAB_AS_INDENT" ? "Indent with spaces." : 'Check the indentation, and quote values that hold ": ", "#" or braces.';
    throw InputError.at(placeAt(error.pos[0]), `This is not valid YAML: ${error.message.split("\n")[0]}. ${advice}`);
  }
  visit(document, {
    Scalar(_, node) {
      if (typeof node.value === "number" && /^0\d|\d{16}|^\d+\.\d+0$|e/i.test(node.source ?? ""))
        node.value = node.source;
    },
    // A key with nothing after it is as good as left out.
    Pair: (_, pair) => isScalar(pair.value) && pair.value.source === "" && pair.value.value === null ? visit.REMOVE : void 0
  });
  let data;
  try {
    data = document.toJS();
  } catch (cause) {
    throw InputError.at(placeAt(0), `This is not valid YAML: ${messageOf(cause)}. Quote values that start with "*".`);
  }
  const locate = (path) => {
    let node = document.contents;
    let offset = 0;
    for (const key of path) {
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === String(key)) : void 0;
      const marker = pair ? pair.key : isSeq(node) ? node.items[Number(key)] : void 0;
      if (!isNode(marker)) break;
      offset = marker.range?.[0] ?? offset;
      node = pair ? pair.value : marker;
    }
    return placeAt(offset);
  };
  const read = (schema) => {
    const parsed = schema.safeParse(data ?? {}, { error: explain, reportInput: true });
    if (parsed.success) return parsed.data;
    const problems = parsed.error.issues.slice(0, mostProblems).flatMap((issue) => {
      const at = (path, message) => ({ ...locate(path), severity: "error", message });
      if (issue.code === "unrecognized_keys") {
        return issue.keys.slice(0, mostProblems).map((key) => at([...issue.path, key], unknownKey(schema, issue.path, key)));
      }
      const name = issue.path.length ? `"${keyName(issue.path)}"` : "The file";
      return [at(issue.path, `${name} ${issue.message}${/[.?]$/.test(issue.message) ? "" : "."}`)];
    });
    throw new InputError(problems);
  };
  return { data, locate, read };
}
function checkSize(text, file, firstLine) {
  let [line, entries, aliases, brackets, inLine] = [firstLine, 0, 0, 0, 0];
  let inText = false;
  for (const token of new Lexer().lex(text)) {
    const mark = inText ? "" : token;
    inText = mark === "";
    if (mark === "[" || mark === "{") brackets++;
    if (mark === "]" || mark === "}") brackets = Math.max(0, brackets - 1);
    if (mark === "-" || mark === "?" || mark === ":" && brackets === 0) inLine++;
    if (mark === "-" || mark === "?" || mark === "," || mark === ":" && brackets === 0) entries++;
    if (mark.startsWith("*")) aliases++;
    const excess = entries > limits.entries && count(limits.entries, "entry", "entries") || aliases > limits.aliases && count(limits.aliases, "alias", "aliases") || brackets + inLine > limits.depth && count(limits.depth, "level");
    if (excess) throw InputError.at({ file, line }, `This YAML has more than ${excess}. Make it smaller or flatter.`);
    if (token.includes("\n")) [line, inLine] = [line + token.split("\n").length - 1, 0];
  }
}
function withPlainSpaces(text) {
  return text.replace(/^[ \u00a0-]+|:\u00a0/gm, (spacing) => spacing.replaceAll("\xA0", " "));
}
function keyName(path) {
  return path.map((key, index) => typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`).join("");
}
var typeNames = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, such as [a, b]",
  object: 'a set of "key: value" lines',
  record: 'a set of "key: value" lines'
};
var explain = (issue) => {
  if (issue.code === "invalid_type") {
    return issue.input === void 0 ? "is missing" : `must be ${typeNames[issue.expected] ?? issue.expected}`;
  }
  if (issue.code === "too_small") return `must be at least ${issue.minimum}`;
  if (issue.code === "too_big") return `must be at most ${issue.maximum}`;
  if (issue.code !== "invalid_value") return void 0;
  const values = issue.values.map(String);
  return `must be one of ${values.join(", ")}.${didYouMean(String(issue.input), values)}`;
};
function unknownKey(schema, path, key) {
  const root = z.toJSONSchema(schema, { io: "input" });
  const parent = path.reduce(
    (shape, part) => shape?.items ?? shape?.properties?.[String(part)] ?? shape?.additionalProperties,
    root
  );
  const known = Object.keys(parent?.properties ?? {});
  const home = Object.entries(root.properties ?? {}).find(
    ([, shape]) => Object.hasOwn(shape.properties ?? {}, key)
  )?.[0];
  const misplaced = home ? ` Did you mean it under "${home}"?` : "";
  const topLevel = Object.hasOwn(root.properties ?? {}, key) ? " Did you mean it at the top level, with no indent?" : "";
  const advice = misplaced || topLevel || didYouMean(key, known) || ` The keys here are ${known.join(", ")}.`;
  return `Unknown key "${keyName([...path, key])}".${advice}`;
}

// src/core/budgets.ts
import * as z2 from "./vendor/zod.js";
var notDuration = "must be a duration with its unit, such as 500ms";
var milliseconds = z2.string({ error: notDuration }).refine((text) => parseDuration(text) !== void 0, notDuration).transform((text) => parseDuration(text) ?? 0).optional();
var budgetsSchema = z2.strictObject({
  "response time": milliseconds,
  "load time": milliseconds,
  TTFB: milliseconds,
  FCP: milliseconds,
  LCP: milliseconds,
  INP: milliseconds,
  CLS: z2.number().min(0).optional()
});

export {
  editDistance,
  didYouMean,
  parseYaml,
  budgetsSchema
};
