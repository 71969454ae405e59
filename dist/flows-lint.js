import {
  auditRules,
  compilePattern,
  displayPath,
  fillJson,
  fillPattern,
  fillShell,
  fillText,
  mapLiterals,
  parseQuantity,
  quantityExample,
  readTextFile,
  references,
  textsIn
} from "./core-pattern-match.js";
import {
  clauseKinds,
  duration,
  elementStates,
  finders,
  formOf,
  forms,
  isExpectation,
  methods,
  operators,
  roles,
  sourceOf,
  straighten,
  subjectForm,
  subjectForms,
  tokenize
} from "./steps-forms.js";
import {
  deviceNames
} from "./core-device.js";
import {
  listOf,
  oneLine,
  shorten
} from "./core-wording.js";
import {
  parseDuration
} from "./core-duration.js";
import {
  BlockedError,
  InputError,
  formatProblem,
  messageOf
} from "./core-errors.js";

// src/config/load.ts
import fs from "node:fs";
import path from "node:path";

// src/core/yaml-document.ts
import { isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from "./vendor/yaml.js";
import * as z from "./vendor/zod.js";

// src/core/suggestion.ts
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
function closest(word, known2) {
  let best;
  let bestDistance = word.length <= 4 ? 2 : 3;
  for (const name of known2) {
    if (Math.abs(name.length - word.length) >= bestDistance) continue;
    const distance = editDistance(word.toLowerCase(), name.toLowerCase());
    if (distance < bestDistance) [best, bestDistance] = [name, distance];
  }
  return best;
}
function didYouMean(word, known2) {
  const name = closest(word, known2);
  return name === void 0 ? "" : ` Did you mean "${name}"?`;
}

// src/core/yaml-document.ts
function parseYaml(text2, file, firstLine = 1) {
  const lineCounter = new LineCounter();
  const document = parseDocument(text2, { lineCounter, prettyErrors: false, merge: true, logLevel: "error" });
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
  const locate = (path4) => {
    let node = document.contents;
    let offset = 0;
    for (const key of path4) {
      const pair = isMap(node) ? node.items.find((item2) => String(item2.key) === String(key)) : void 0;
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
    const problems = parsed.error.issues.flatMap((issue) => {
      const at = (path4, message) => ({ ...locate(path4), severity: "error", message });
      if (issue.code === "unrecognized_keys") {
        return issue.keys.map((key) => at([...issue.path, key], unknownKey(schema, issue.path, key)));
      }
      const name = issue.path.length ? `"${keyName(issue.path)}"` : "The file";
      return [at(issue.path, `${name} ${issue.message}${/[.?]$/.test(issue.message) ? "" : "."}`)];
    });
    throw new InputError(problems);
  };
  return { data, locate, read };
}
function keyName(path4) {
  return path4.map((key, index) => typeof key === "number" ? `[${key}]` : `${index ? "." : ""}${String(key)}`).join("");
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
function unknownKey(schema, path4, key) {
  const root = z.toJSONSchema(schema, { io: "input" });
  const parent = path4.reduce(
    (shape, part) => shape?.items ?? shape?.properties?.[String(part)],
    root
  );
  const known2 = Object.keys(parent?.properties ?? {});
  const home = Object.entries(root.properties ?? {}).find(
    ([, shape]) => Object.hasOwn(shape.properties ?? {}, key)
  )?.[0];
  const misplaced = home ? ` Did you mean it under "${home}"?` : "";
  const topLevel = Object.hasOwn(root.properties ?? {}, key) ? " Did you mean it at the top level, with no indent?" : "";
  const advice = didYouMean(key, known2) || misplaced || topLevel || ` The keys here are ${known2.join(", ")}.`;
  return `Unknown key "${keyName([...path4, key])}".${advice}`;
}

// src/config/schema.ts
import * as z3 from "./vendor/zod.js";

// src/core/budgets.ts
import * as z2 from "./vendor/zod.js";
var notDuration = "must be a duration with its unit, such as 500ms";
var milliseconds = z2.string({ error: notDuration }).refine((text2) => parseDuration(text2) !== void 0, notDuration).transform((text2) => parseDuration(text2) ?? 0).optional();
var budgetsSchema = z2.strictObject({
  "response time": milliseconds,
  "load time": milliseconds,
  TTFB: milliseconds,
  FCP: milliseconds,
  LCP: milliseconds,
  INP: milliseconds,
  CLS: z2.number().min(0).optional()
});

// src/config/schema.ts
var duration2 = z3.string({ error: "must be a duration with its unit, such as 500ms, 30s or 2m" }).refine((text2) => (parseDuration(text2) ?? 0) > 0, "must be a duration with its unit, such as 500ms, 30s or 2m").refine((text2) => (parseDuration(text2) ?? 0) <= 864e5, "must be at most a day").transform((text2) => parseDuration(text2) ?? 0);
var filledText = z3.string().trim().min(1, "must not be empty");
var scalar = z3.union([z3.string(), z3.number(), z3.boolean()], { error: "must be text, a number, true or false" });
var oneOrMany = z3.union([filledText, z3.array(filledText)], { error: "must be a path or a list of paths" }).transform((value) => [value].flat());
var environmentName = z3.string().regex(/^[A-Za-z_]\w*$/, "must be the name of an environment variable");
var webAddress = filledText.regex(/^(https?:\/\/|\$\{)/, "must start with http:// or https://");
var app = z3.strictObject({
  setup: filledText.optional().describe("Runs once, before the first start"),
  start: filledText.optional().describe("Starts the app and keeps running. Leave it out for an app that is already up"),
  seed: filledText.optional().describe("Runs after each start, once the app is ready"),
  url: webAddress.optional().describe("Where the app answers; `http://127.0.0.1:${port}` for one that is started"),
  ready: filledText.optional().describe("A path that answers below 400 once the app is ready. Without it, `/` must answer below 500"),
  timeout: duration2.prefault("60s").describe("How long the app may take to become ready"),
  env: z3.record(z3.string(), scalar.transform(String)).default({}).describe("Variables for the app and for commands")
});
var ignoreRule = z3.strictObject({
  rule: filledText.optional().describe("An audit, or one of its checks such as `accessibility/color-contrast`"),
  id: filledText.optional().describe("The id of one finding"),
  route: filledText.optional().describe("Only on this path; `*` stands for any text"),
  element: filledText.optional().describe("Only elements whose selector contains this text"),
  reason: z3.string({ error: "is needed: say why this may be ignored" }).trim().min(1, "is needed: say why this may be ignored").describe("Why; the report shows it")
}).refine((rule) => rule.rule ?? rule.id, 'needs a "rule" or an "id"');
var configSchema = z3.strictObject({
  version: z3.literal(1, { error: "must be 1; a later one needs a newer proofgate" }).default(1).describe("Defaults that can fail a run change only with it"),
  app: app.prefault({}),
  database: filledText.regex(
    /^(sqlite:.|postgres(ql)?:\/\/|mysql:\/\/|\$\{)/,
    "must look like sqlite:path/app.db or postgres://user@host/name"
  ).optional().describe("`sqlite:PATH` or a `postgres://` URL, for `Query`"),
  inbox: filledText.regex(/^(builtin(:\d{1,5})?$|https?:\/\/)/, 'must be "builtin", or "builtin:2525" for a fixed SMTP port').default("builtin").describe("`builtin`, or `builtin:2525` to fix the SMTP port for an app that is already up"),
  specs: oneOrMany.default([]).describe("Paths or globs of the specs to run when none is named"),
  journeys: filledText.optional().describe("The folder of journeys; `qa/journeys` if it exists"),
  fixtures: filledText.default("qa/fixtures").describe("The folder of files to upload, and the only one open to steps from outside the repository"),
  precondition: filledText.optional().describe("A journey that must pass on each start before anything is judged"),
  vars: z3.record(z3.string(), scalar).default({}).describe("Variables for steps"),
  secrets: z3.array(environmentName).default([]).describe("Environment variables that steps read as `${secrets.NAME}`, and that no output shows"),
  commands: z3.record(z3.string(), filledText).default({}).describe('Commands for `Run "name"`. They get `app.env`'),
  origins: z3.array(webAddress).default([]).describe("Other origins that steps may open or call"),
  external: z3.array(
    z3.strictObject({
      name: filledText.describe("The service"),
      log: filledText.describe("Text in the log. A scenario that fails while the app logs it is blocked")
    })
  ).default([]),
  browser: z3.strictObject({
    path: filledText.optional().describe("Chrome or Chromium, where it is not on PATH"),
    args: z3.array(z3.string()).default([]).describe("More arguments for it")
  }).prefault({}),
  "step-timeout": duration2.prefault("5s").describe("How long a step waits, unless it says `within`"),
  "command-timeout": duration2.prefault("2m").describe("The same for `Run` and `app.seed`"),
  "quiet-period": duration2.prefault("500ms").describe("How long nothing must happen before an absence, a count or an upper bound is believed"),
  workers: z3.int().min(1).max(64).default(1).describe("How many scenarios run at once"),
  isolation: z3.enum(["run", "scenario"]).default("run").describe("`scenario` starts the app afresh for each"),
  budgets: budgetsSchema.default({}).describe(
    "Limits for every page load and API call: `response time`, `load time`, `TTFB`, `FCP`, `LCP`, `CLS`, `INP`"
  ),
  evidence: z3.strictObject({
    video: z3.boolean().default(true).describe("Whether browser scenarios are filmed"),
    viewports: z3.array(z3.enum(deviceNames)).default([...deviceNames]).describe("The widths that each page is pictured at; `[]` for no unasked screenshots")
  }).prefault({}),
  audits: z3.array(z3.enum(auditRules)).default([...auditRules]).describe("The audits that run on every page"),
  ignore: z3.array(ignoreRule).default([]),
  lighthouse: z3.strictObject({ runs: z3.int().min(1).max(9).default(3).describe("How many runs a score is the median of") }).prefault({})
});

// src/config/load.ts
var defaultFile = "proofgate.yml";
function loadConfig(file) {
  const absolute = path.resolve(file ?? defaultFile);
  const about = { file: displayPath(absolute), root: path.dirname(absolute) };
  if (file === void 0 && !fs.existsSync(absolute)) {
    return { ...configSchema.parse({}), ...about, exists: false, locate: () => ({ file: about.file }) };
  }
  const document = parseYaml(readTextFile(absolute, "config"), about.file);
  const settings = document.read(configSchema);
  const config = { ...settings, ...about, exists: true, locate: (...key) => document.locate(key) };
  const { start, url } = config.app;
  if (!start && url?.includes("${port}")) {
    throw InputError.at(
      config.locate("app", "url"),
      '"app.url" has ${port}, but nothing starts an app on it. Add "app.start", or give the real port.'
    );
  }
  return config;
}

// src/flows/spec-files.ts
import fs2 from "node:fs";
import path3 from "node:path";

// src/spec/journey.ts
import path2 from "node:path";
import * as z5 from "./vendor/zod.js";

// src/spec/outline.ts
import { fromMarkdown } from "./vendor/mdast-util-from-markdown.js";
import { gfmFromMarkdown } from "./vendor/mdast-util-gfm.js";
import { gfm } from "./vendor/micromark-extension-gfm.js";
function readOutline(markdown) {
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
function sourceOf2(node, source) {
  return source.slice(node.position?.start.offset, node.position?.end.offset);
}
function plainText(node) {
  const collect = (part) => {
    if (part.type === "html") return part.value.startsWith("<!--") ? "" : part.value;
    if (part.type === "inlineCode") return `\`${part.value}\``;
    if ("value" in part) return part.value;
    return "children" in part ? part.children.map(collect).join("") : " ";
  };
  return oneLine(collect(node));
}

// src/spec/spec.ts
import * as z4 from "./vendor/zod.js";

// src/spec/identifier.ts
var id = /^[[(`]?([A-Za-z]{1,12}(?:[-_][A-Za-z]{1,12}){0,3}[-_.]?\d+(?:[.-]\d+)*[a-z]?|\d+(?:\.\d+)+)[\])`]?(?![\w])/;
function splitId(line) {
  const [written, found] = id.exec(line) ?? [];
  if (!written || !found) return { text: line };
  const rest = line.slice(written.length);
  const separator = /^\s*(?:[:.)：]|[-–—](?=\s))\s*/.exec(rest)?.[0];
  const isId = separator !== void 0 || rest === "" || written !== found || /^[A-Z]+(?:[-_][A-Z]+)*[-_]\d/.test(found);
  return isId ? { id: found, text: rest.slice(separator?.length).trim() } : { text: line };
}
function assignIds(items, nameFor) {
  const taken = new Set(items.map((item2) => item2.id));
  const lastUsed = /* @__PURE__ */ new Map();
  return items.map((item2) => {
    if (item2.id !== void 0) return { ...item2, id: item2.id };
    const series = nameFor(item2, 0);
    let number3 = (lastUsed.get(series) ?? 0) + 1;
    while (taken.has(nameFor(item2, number3))) number3++;
    lastUsed.set(series, number3);
    return { ...item2, id: nameFor(item2, number3) };
  });
}

// src/spec/requirements.ts
var idPrefixes = { requirement: "REQ", criterion: "AC", "edge-case": "EDGE" };
var notRequirements = /non[- ]?goals?|out[- ]of[- ]scope|not in scope|glossary|\btasks\b|matrix|traceability|open questions/i;
var knownPrefix = /^(REQ|EDGE|N?FR|AC|EC)[-_]?\d/i;
function kindOfHeading(title) {
  if (/\b(edge|corner)[- ]?cases?\b/i.test(title)) return "edge-case";
  if (/\b(acceptance|success) criteri/i.test(title)) return "criterion";
  return /\brequirements?\b/i.test(title) ? "requirement" : void 0;
}
function readRequirements(root, scenarioSections2) {
  const found = [];
  const strays = [];
  const walk = (section, inherited) => {
    const heading = splitId(section.title);
    const isRequirement = heading.id !== void 0 && knownPrefix.test(heading.id);
    const isTitle = section.depth === 1 && section.sections.length > 0 && root.sections.length === 1;
    if (scenarioSections2.has(section) || !isTitle && !isRequirement && notRequirements.test(section.title)) return;
    if (isRequirement) {
      const text2 = heading.text || section.blocks.map(plainText).join(" ");
      (inherited ? found : strays).push(item({ ...heading, text: text2 }, inherited, section.line));
    }
    const kind = kindOfHeading(section.title) ?? inherited;
    for (const block of isRequirement ? [] : section.blocks) {
      const items = block.type === "table" ? tableItems(block, kind) : block.type === "list" ? listItems(block, kind) : [];
      if (kind) found.push(...items);
      else strays.push(...items.filter(({ id: id2 }) => knownPrefix.test(id2 ?? "")));
      if (block.type !== "paragraph") continue;
      const labelled2 = splitId(plainText(block));
      if (knownPrefix.test(labelled2.id ?? "")) strays.push(item(labelled2, kind, lineOf(block)));
    }
    for (const child of section.sections) walk(child, isTitle ? void 0 : kind);
  };
  walk(root, void 0);
  const ids = new Set(found.map(({ id: id2 }) => id2));
  const unmentioned = strays.filter(({ id: id2 }) => !ids.has(id2) && ids.add(id2));
  const all = [...found, ...unmentioned].sort((a, b) => a.line - b.line);
  return assignIds(all, ({ kind }, number3) => `${idPrefixes[kind]}-${String(number3).padStart(3, "0")}`);
}
function item({ id: id2, text: text2 }, kind, line) {
  const byId = /^(EDGE|EC)[-_]?\d/i.test(id2 ?? "") ? "edge-case" : /^AC[-_]?\d/i.test(id2 ?? "") ? "criterion" : void 0;
  return { id: id2, kind: byId ?? kind ?? "requirement", text: text2, line };
}
function tableItems(table, kind) {
  const [header, ...rows] = table.children;
  const titles = header?.children.map(plainText) ?? [];
  const titled = titles.findIndex((title) => /^(#|(\w+ )?id|ref|key|no\.?)$/i.test(title));
  const idColumn = Math.max(titled, 0);
  const wordy = /requirement|description|criteri|scenario|case|behaviou?r|expected|statement|condition/i;
  const textColumns = titles.flatMap((title, column) => wordy.test(title) && column !== titled ? [column] : []);
  return rows.flatMap((row) => {
    const cells = row.children.map(plainText);
    if (cells.every((cell) => cell === "")) return [];
    const first = splitId(cells[idColumn] ?? "");
    const id2 = first.id ?? (titled >= 0 && /^(?!\d+$)[\w.-]+$/.test(first.text) ? first.text : void 0);
    cells[idColumn] = titled >= 0 && !first.id ? "" : first.text;
    const chosen = textColumns.map((column) => cells[column]).filter(Boolean);
    return [item({ id: id2, text: (chosen.length ? chosen : cells.filter(Boolean)).join(": ") }, kind, lineOf(row))];
  });
}
function listItems(list, kind) {
  const wholeText = (entry) => entry.children.map((child) => child.type === "list" ? child.children.map(wholeText).join("; ") : plainText(child)).join(" ");
  return list.children.flatMap((entry) => {
    const nested = entry.children.flatMap((child) => child.type === "list" ? listItems(child, kind) : []);
    const grouping = nested.some(({ id: id2 }) => id2 !== void 0);
    const own = splitId(
      grouping ? entry.children.filter(({ type }) => type !== "list").map(plainText).join(" ") : wholeText(entry)
    );
    const isRequirement = own.id !== void 0 || !grouping && !/^(none|n\/a|)\.?$/i.test(own.text);
    return [...isRequirement ? [item(own, kind, lineOf(entry))] : [], ...grouping ? nested : []];
  });
}

// src/steps/shell-words.ts
function shellWords(command) {
  const words = [];
  let word;
  let quote = "";
  let ended = false;
  for (let at = 0; at < command.length; at++) {
    let char = command.charAt(at);
    const following = command.charAt(at + 1);
    if (char === quote) {
      quote = "";
      continue;
    }
    if (quote !== "'" && char === "\\" && (!quote || '"\\$`\n'.includes(following))) {
      at++;
      if (following === "\n") continue;
      char = following;
    } else if (quote !== "'" && (char === "`" || char === "$" && /[\w(']/.test(following))) {
      return { refusal: "it uses a shell variable or substitution; write a variable as ${name}" };
    } else if (!quote && /\s/.test(char)) {
      if (word !== void 0) words.push(word);
      word = void 0;
      ended ||= char === "\n" && words.length > 0;
      continue;
    } else if (!quote && char === "#" && word === void 0) {
      at = (command.indexOf("\n", at) + 1 || command.length + 1) - 2;
      continue;
    } else if (!quote && "|;&<>".includes(char)) {
      return {
        refusal: `it uses the shell's "${char}"; keep the curl command alone and check its response with Expect`
      };
    } else if (!quote && (char === '"' || char === "'")) {
      [quote, char] = [char, ""];
    }
    if (ended) return { refusal: "the block holds more than one command; give each a block of its own" };
    word = (word ?? "") + char;
  }
  if (quote) return { refusal: "a quote is never closed" };
  return { words: word === void 0 ? words : [...words, word] };
}

// src/steps/curl.ts
var shortNames = {
  ...{ X: "request", H: "header", d: "data", u: "user", b: "cookie", F: "form", A: "user-agent", e: "referer" },
  ...{ G: "get", I: "head", L: "location", o: "output", w: "write-out", m: "max-time" },
  ...{ s: "silent", S: "show-error", i: "include", v: "verbose", f: "fail", g: "globoff" }
};
var switches = "get head location silent show-error include verbose fail fail-with-body globoff compressed".split(
  " "
);
var ignoredValues = ["output", "write-out", "max-time", "connect-timeout"];
var headerOptions = { cookie: "Cookie", "user-agent": "User-Agent", referer: "Referer" };
var dataOptions = ["data", "data-raw", "data-binary", "data-ascii", "data-urlencode", "json"];
var valueOptions = ["url", "request", "header", "user", "form", "form-string"].concat(
  dataOptions,
  ignoredValues,
  Object.keys(headerOptions)
);
var text = (template) => ({ template, style: "quoted" });
function readCurl(command) {
  const split = shellWords(straighten(command).replace(/^[ \t]*\$ /m, ""));
  if ("refusal" in split) return split;
  const options = readOptions(split.words.slice(1));
  if ("refusal" in options) return options;
  const values = (name) => options.filter(([key]) => key === name).map(([, value]) => value);
  const has = (name) => values(name).length > 0;
  const [address, ...others] = values("url");
  if (address === void 0 || others.length) return { refusal: "it must name exactly one URL" };
  const fromFile = options.find(([name, value]) => readsFile(name, value));
  if (fromFile) return { refusal: `--${fromFile[0]} reads a file; put the value in the command` };
  const clauses = options.flatMap(toClause);
  const data = options.filter(([name]) => dataOptions.includes(name)).map(toData).join("&");
  const hasData = dataOptions.some(has);
  let path4 = /^(https?:\/\/|\/|\$\{)/i.test(address) ? address : `http://${address}`;
  if (hasData && has("get")) path4 += (path4.includes("?") ? "&" : "?") + data;
  else if (hasData) clauses.push(...bodyClauses(data, has("json"), values("header")));
  const sendsBody = hasData && !has("get") || has("form") || has("form-string");
  const method = values("request").at(-1)?.toUpperCase() ?? (has("head") ? "HEAD" : sendsBody ? "POST" : "GET");
  if (!methods.includes(method)) return { refusal: `${method} is not one of ${methods.join(", ")}` };
  return { method, path: text(path4), clauses, followRedirects: has("location") };
}
function readOptions(words) {
  const options = [];
  const pending = words.toReversed();
  for (let word = pending.pop(); word !== void 0; word = pending.pop()) {
    if (!word.startsWith("-")) {
      options.push(["url", word]);
      continue;
    }
    const long = word.startsWith("--");
    const name = long ? word.slice(2) : shortNames[word.charAt(1)] ?? "";
    const attached = long ? "" : word.slice(2);
    if (switches.includes(name)) {
      options.push([name, ""]);
      if (attached) pending.push(`-${attached}`);
      continue;
    }
    if (!valueOptions.includes(name)) return { refusal: `${long ? word : word.slice(0, 2)} is not supported` };
    const value = attached || pending.pop();
    if (value === void 0) return { refusal: `${word} has no value` };
    options.push([name, value]);
  }
  return options;
}
function readsFile(name, value) {
  if (name === "cookie") return !value.includes("=");
  if (name === "form") return /^[^=]*=</.test(value);
  if (name === "data-urlencode") return /^[^=]*@/.test(value);
  return name !== "data-raw" && (dataOptions.includes(name) || name === "header") && value.startsWith("@");
}
function encodedPair(pair) {
  const split = pair.indexOf("=") + 1;
  return (split > 1 ? pair.slice(0, split) : "") + mapLiterals(pair.slice(split), encodeURIComponent);
}
function toData([name, value]) {
  return name === "data-urlencode" ? encodedPair(value) : value;
}
function toClause([name, value]) {
  if (name === "header") return [{ kind: "header", value: text(value) }];
  if (name === "user") return [{ kind: "login", value: text(value) }];
  if (headerOptions[name]) return [{ kind: "header", value: text(`${headerOptions[name]}: ${value}`) }];
  if (name !== "form" && name !== "form-string") return [];
  const [, field, file] = name === "form" && /^([^=]*)=@([^;]*)/.exec(value) || [];
  if (field !== void 0 && file !== void 0) return [{ kind: "file", field: text(field), value: text(file) }];
  return [
    { kind: "form", value: text(encodedPair(value)) },
    { kind: "header", value: text("Content-Type: multipart/form-data") }
  ];
}
function bodyClauses(data, json, headers) {
  const type = headers.find((header) => /^content-type:/i.test(header));
  if (json || /json/i.test(type ?? "")) return [{ kind: "json", value: text(data) }];
  if (type) return [{ kind: /urlencoded/i.test(type) ? "form" : "body", value: text(data) }];
  if (!/^\s*[{[<]/.test(data)) return [{ kind: "form", value: text(data) }];
  return [
    { kind: "body", value: text(data) },
    { kind: "header", value: text("Content-Type: application/x-www-form-urlencoded") }
  ];
}

// src/steps/cursor.ts
var Cursor = class {
  at = 0;
  furthest = 0;
  /** What would have been accepted at `furthest`. */
  wanted = /* @__PURE__ */ new Set();
  tokens;
  /** The fenced block under the line, until a value takes it. */
  block;
  constructor(tokens, block) {
    this.tokens = tokens;
    this.block = block;
  }
  get next() {
    return this.tokens[this.at];
  }
  /** The next token in lower case, if it is a bare word. */
  get word() {
    return this.next?.style === "word" ? this.next.value.toLowerCase() : void 0;
  }
  /** Takes a keyword or a phrase, all of it or none. */
  keyword(phrase) {
    const start = this.at;
    for (const word of phrase.toLowerCase().split(" ")) {
      if (this.word !== word) {
        this.want(`"${word}"`);
        this.at = start;
        return false;
      }
      this.at++;
    }
    return true;
  }
  /** Takes the next token if `read` makes something of it. */
  take(wanted, read) {
    const value = this.next && read(this.next);
    if (value === void 0) this.want(wanted);
    else this.at++;
    return value;
  }
  /** Runs `read`, and goes back if it fails. */
  attempt(read) {
    const { at, block } = this;
    const value = read();
    if (value === void 0) Object.assign(this, { at, block });
    return value;
  }
  want(what) {
    if (this.at > this.furthest) [this.furthest, this.wanted] = [this.at, /* @__PURE__ */ new Set()];
    if (this.at === this.furthest) this.wanted.add(what);
  }
};

// src/steps/respelling.ts
var vocabulary = /* @__PURE__ */ new Set([
  ...[...forms, ...subjectForms].flatMap(({ pattern }) => pattern.keywords),
  ...operators.flatMap((operator) => operator.split(" ")),
  ...[elementStates, deviceNames, methods, clauseKinds, finders, roles].flat(),
  ...["containing", "within", "frame", "first", "last"]
]);
var synonyms = new Map([
  ...["assert", "verify", "ensure", "check"].map((word) => [word, "Expect"]),
  ...["visit", "goto"].map((word) => [word, "Open"]),
  ...["tap", "press"].map((word) => [word, "Click"]),
  ...["equals", "=", "=="].map((word) => [word, "is"]),
  ["includes", "contains"],
  ["shown", "visible"],
  ["displayed", "visible"],
  ["mobile", "phone"]
]);
function* respellings(tokens, stoppedAt) {
  for (const token of tokens.slice(Math.max(0, stoppedAt - 2), stoppedAt + 1).reverse()) {
    if (token.style !== "word" || token.value.length > 24) continue;
    const written = token.value.toLowerCase();
    const near = [...vocabulary].map((word) => ({ word, distance: editDistance(written, word.toLowerCase()) })).filter(({ distance }) => distance > 0 && distance <= (written.length <= 4 ? 1 : 2)).sort((a, b) => a.distance - b.distance).map(({ word }) => word);
    const synonym = synonyms.get(written);
    for (const word of synonym ? [synonym, ...near] : near) yield { token, word };
  }
}

// src/steps/parse.ts
var lead = /^\s*(?:\[[ xX]\]\s+)?(?:(\*\*|__|\*|_|)(?:given|when|then|and):?\1:?\s+)?/i;
var requirementId = /^[A-Za-z]*[\w.-]*\d[a-z]?$/;
function parseStep(source) {
  const start = lead.exec(source.text)?.[0].length ?? 0;
  const { line, proves } = withoutEnding(source.text.slice(start), source.block !== void 0);
  const prose = (offset2, message) => {
    return { ...source, hint: { column: source.column + start + offset2, message } };
  };
  const manual = /^(\*\*|__|)manual(?::\1|\1:)\s*/i.exec(line)?.[0];
  if (manual && manual !== line) {
    return { ...source, proves, instruction: { kind: "manual", check: line.slice(manual.length) } };
  }
  if (isCurl(source.block) && /^(send( (the|this) request)?)?$/i.test(line)) {
    const request = readCurl(source.block);
    if ("refusal" in request) return prose(0, `This curl command cannot be run: ${request.refusal}.`);
    return { ...source, proves: [], instruction: { kind: "send", ...request } };
  }
  const tokenized = tokenize(line);
  if ("unclosedAt" in tokenized) {
    const startsLikeStep = forms.some(
      ({ pattern }) => line.toLowerCase().startsWith(`${pattern.keywords[0]} `.toLowerCase())
    );
    return startsLikeStep ? prose(tokenized.unclosedAt, "This quote is never closed. Did you mean to close it?") : source;
  }
  const { tokens } = tokenized;
  const cursor = new Cursor(tokens, source.block);
  const { reading, nearest } = readLine(cursor);
  if (reading && (proves.length === 0 || nearest.group === "Expectation")) return { ...source, ...reading, proves };
  if (reading) return prose(line.length + 1, "Only an expectation can name the requirement that it proves.");
  for (const { token, word } of respellings(tokens, cursor.furthest)) {
    const respelt = tokens.map((other) => other === token ? { ...token, value: word } : other);
    if (!readLine(new Cursor(respelt, source.block)).reading) continue;
    return prose(token.start, `Did you mean: ${line.slice(0, token.start)}${word}${line.slice(token.end)}`);
  }
  if (cursor.furthest === 0 || !nearest) return source;
  const wanted = cursor.wanted.size <= 4 ? `Expected ${listOf([...cursor.wanted])} here. ` : "";
  const offset = tokens[cursor.furthest]?.start ?? line.length;
  return prose(offset, `${wanted}Did you mean a step like: ${nearest.example}`);
}
function isCurl(block) {
  return /^(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:\$ )?curl\s/.test(block ?? "");
}
function withoutEnding(text2, hasBlock) {
  const trim = (part) => part.trimEnd().replace(hasBlock ? /[.:]$/ : /\.$/, "").trimEnd();
  const line = trim(text2);
  const open = line.endsWith(")") ? line.lastIndexOf(" (") : -1;
  const ids = line.slice(open + 2, -1).split(",").map((id2) => id2.trim());
  const named = open > 0 && ids.every((id2) => id2.length <= 40 && requirementId.test(id2));
  return named ? { line: trim(line.slice(0, open)), proves: ids } : { line, proves: [] };
}
function readLine(cursor) {
  let nearest;
  for (const form of forms) {
    const before = cursor.furthest;
    const reading = cursor.attempt(() => readForm(form, cursor));
    if (reading) return { reading, nearest: form };
    if (cursor.furthest > before) nearest = form;
  }
  return { nearest };
}
function readForm(form, cursor) {
  const fields = form.pattern.read(cursor);
  if (!fields) return void 0;
  const reading = { instruction: { kind: form.kind, ...fields } };
  while (cursor.next) {
    const within = reading.within === void 0 && cursor.keyword("within");
    const mayHold = form.group === "Expectation" && reading.throughout === void 0;
    if (!within && !(mayHold && cursor.keyword("for"))) return void cursor.want("the end of the line");
    const ms = duration.read(cursor);
    if (ms === void 0) return void 0;
    reading[within ? "within" : "throughout"] = ms;
  }
  return cursor.block === void 0 ? reading : void cursor.want("no fenced block");
}

// src/spec/step-list.ts
var phases = {
  setup: "setup",
  "set-up": "setup",
  steps: "main",
  cleanup: "cleanup",
  "clean-up": "cleanup"
};
var labelled = /^(\*\*|__|\*|_|)(covers|skip|set-?up|steps|clean-?up)(?::\1|\1:|\1$)\s*/i;
var wordedAsStep = /^[*_]*(given|when|then|expect(ed)?|verify|assert|pre-?conditions?)\b/i;
var aside = /^[*_]*notes?[*_]*:/i;
function phaseOfHeading(title) {
  return phases[title.toLowerCase().replace(/:$/, "")];
}
function readStepLists(section, folded, document) {
  const reader = new Reader(document);
  const walk = (part) => {
    for (const block of part.blocks) reader.block(block, false);
    for (const child of part.sections.filter(folded)) {
      reader.phase = phaseOfHeading(child.title) ?? "main";
      walk(child);
    }
  };
  walk(section);
  return reader.finish();
}
var Reader = class {
  phase = "main";
  #lists = { setup: [], main: [], cleanup: [], covers: [] };
  #description = [];
  #document;
  /** The last step, while a fenced block may still belong to it. */
  #open;
  constructor(document) {
    this.#document = document;
  }
  finish() {
    return this.#lists.main.length ? this.#lists : { ...this.#lists, main: this.#description };
  }
  block(node, inList) {
    if (node.type === "code") {
      this.#fence(node.value, node);
    } else if (node.type === "paragraph") {
      this.#paragraph(node, inList);
    } else if (node.type === "list") {
      for (const item2 of node.children) {
        this.#open = void 0;
        const before = this.phase;
        for (const child of item2.children) this.block(child, true);
        if (item2.children.some(({ type }) => type === "list")) this.phase = before;
      }
    } else if (!["thematicBreak", "definition"].includes(node.type)) {
      const text2 = withoutComments(sourceOf2(node, this.#document.source)).replace(/\s+/g, " ").trim();
      const isAside = node.type === "blockquote" && !inList && !wordedAsStep.test(text2.replace(/^>\s*/, ""));
      if (text2 && !isAside) this.#lists[this.phase].push(this.#source(text2, node));
    }
  }
  #source(text2, node, linesDown = 0) {
    const { file, origin } = this.#document;
    return { text: text2, file, origin, line: lineOf(node) + linesDown, column: node.position?.start.column ?? 1 };
  }
  /** A label takes a line of its own, even where markdown joins it to the line above. */
  #paragraph(node, inList) {
    const lines = withoutComments(sourceOf2(node, this.#document.source)).split("\n");
    const pieces = [];
    let wraps = false;
    for (const [down, written] of lines.entries()) {
      const line = written.trim().replace(/\\$/, "");
      const last = pieces.at(-1);
      const startsAnew = labelled.test(line) || /^\d+[.)]\s/.test(line) || !inList && wordedAsStep.test(line);
      if (last && wraps && !startsAnew) last.text += ` ${line}`;
      else if (line) pieces.push(this.#source(line, node, down));
      const current = pieces.at(-1)?.text ?? "";
      wraps = !labelled.test(current) || /,$/.test(current);
    }
    for (const piece of pieces) {
      const marker = /^\d+[.)]\s+/.exec(piece.text)?.[0] ?? "";
      this.#line(
        { ...piece, text: piece.text.slice(marker.length), column: piece.column + marker.length },
        inList || marker !== ""
      );
    }
  }
  #line(source, inList) {
    const [label, , name = ""] = labelled.exec(source.text) ?? [];
    const value = source.text.slice(label?.length);
    const key = name.toLowerCase();
    this.#open = void 0;
    if (key === "covers") this.#lists.covers.push({ value, line: source.line });
    if (key === "skip") this.#lists.skip = { value, line: source.line };
    this.phase = phases[key] ?? this.phase;
    if (key === "covers" || key === "skip" || value === "") return;
    const stated = { ...source, text: value, column: source.column + (label?.length ?? 0) };
    const step = parseStep(stated);
    const free = !inList && !label && !step.instruction;
    if (free && aside.test(value)) return;
    const begun = this.#lists.setup.length + this.#lists.main.length > 0;
    const list = free && !begun && !wordedAsStep.test(value) ? this.#description : this.#lists[this.phase];
    list.push(step);
    this.#open = { list, source: stated };
  }
  #fence(block, node) {
    const open = this.#open;
    this.#open = void 0;
    const joined = open && parseStep({ ...open.source, block });
    if (open && joined && (joined.instruction || !isCurl(block) && !open.list.at(-1)?.instruction)) {
      open.list.pop();
      this.#lists[this.phase].push(joined);
      return;
    }
    const alone = parseStep({ ...this.#source("", node), block });
    this.#lists[this.phase].push({ ...alone, text: block.replace(/\\\n/g, " ").replace(/\s+/g, " ").trim() });
  }
};
function withoutComments(text2) {
  const trimmed = text2.trim();
  if (trimmed.startsWith("<!--") && trimmed.indexOf("-->") === trimmed.length - 3) return "";
  const drop = (line) => {
    const start = line.trimEnd().endsWith("-->") ? line.lastIndexOf("<!--") : -1;
    return start < 0 ? line : line.slice(0, start);
  };
  return text2.split("\n").map(drop).join("\n");
}

// src/spec/scenarios.ts
var scenariosHeading = /^(?:[\d.]+ )?\W*(?:(?:verification|test|acceptance) scenarios?\b|scenarios\W*$|verification plan\b)/i;
var scenarioHeading = /^(VS[-_ ]?\d|Scenario\b)/i;
function scenarioSections(section) {
  if (scenariosHeading.test(section.title) || /^VS[-_]?\d/.test(section.title)) return [section];
  return section.sections.flatMap(scenarioSections);
}
function readScenarios(sections, document, problems) {
  const found = sections.flatMap((section) => scenariosIn(section, document, problems));
  return assignIds(found, (_, number3) => `VS-${number3}`);
}
function scenariosIn(section, document, problems) {
  const isHeading = scenariosHeading.test(section.title);
  const isNamed = (part) => scenarioHeading.test(part.title) || splitId(part.title).id !== void 0;
  const hasSteps = section.blocks.some(({ type }) => type === "list" || type === "code");
  const isScenario = !isHeading && (hasSteps || isNamed(section) && !section.sections.some(isNamed));
  const folded = (child) => phaseOfHeading(child.title) !== void 0 || isScenario && !isNamed(child);
  const children = section.sections.filter((child) => !folded(child));
  const nested = children.flatMap((child) => scenariosIn(child, document, problems));
  const { covers, skip, ...lists } = readStepLists(section, folded, document);
  const isGroup = !hasSteps && children.length === section.sections.length && (children.length > 0 || isHeading);
  if (isGroup) return nested;
  const { id: id2, text: text2 } = splitId(section.title);
  if (children.length && lists.main.length === 0) {
    const message = "These steps belong to no scenario. Put them in each scenario that needs them, or in a journey.";
    problems.push({ file: document.file, line: section.line, severity: "error", message });
  }
  const scenario = {
    id: id2,
    title: text2.replace(/^Scenario(?: \d+)?: /i, "") || section.title,
    line: section.line,
    covers: covers.flatMap(({ value, line }) => idsIn(value).map((covered) => ({ id: covered, line }))),
    skip: skip && readSkip(skip, document.file, problems),
    ...lists
  };
  return [scenario, ...nested];
}
function idsIn(list) {
  return list.split(/[\s,;，]+/).map((word) => word.replace(/^[`*[(]+|[`*\]).]+$/g, "")).filter((word) => word !== "" && word.toLowerCase() !== "and" && word !== "&");
}
function readSkip({ value, line }, file, problems) {
  const [, reason = value, until] = /^(.*)\buntil (\S*\d[^\s.]*)\.?$/i.exec(value) ?? [];
  const isDate = (day) => /^\d{4}-\d\d-\d\d$/.test(day) && new Date(day).toJSON()?.startsWith(day);
  const example = 'as in "Skip: the sandbox is down until 2030-01-31"';
  if (reason.trim() === "")
    problems.push({ file, line, severity: "error", message: `A skip needs a reason, ${example}.` });
  if (until === void 0) {
    problems.push({ file, line, severity: "warning", message: `This skip never ends. Give it a date, ${example}.` });
  } else if (!isDate(until)) {
    problems.push({
      file,
      line,
      severity: "error",
      message: `"${until}" is not a date. Write YYYY-MM-DD, ${example}.`
    });
  }
  return { reason: reason.trim().replace(/,$/, ""), until, line };
}

// src/spec/spec.ts
var frontMatterSchema = z4.looseObject({ status: z4.unknown().optional(), budgets: budgetsSchema.default({}) });
function holdsScenarios(markdown) {
  return scenarioSections(readOutline(markdown.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n")).root).length > 0;
}
function stepsOf({ setup, main, cleanup }) {
  return [...setup, ...main, ...cleanup];
}
function readSpec(markdown, path4, origin = "repository") {
  const problems = [];
  const { source, frontMatter, root } = readOutline(markdown);
  if (source.trim() === "") {
    const message = 'The spec is empty. Give it "## Requirements" and "## Verification Scenarios".';
    problems.push({ file: path4, line: 1, severity: "error", message });
  }
  let settings = frontMatterSchema.parse({});
  try {
    settings = parseYaml(frontMatter ?? "", path4, 2).read(frontMatterSchema);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    problems.push(...error.problems);
  }
  const sections = scenarioSections(root);
  const spec = {
    path: path4,
    title: root.sections.find(({ depth }) => depth === 1)?.title ?? path4,
    draft: String(settings.status).toLowerCase() === "draft",
    budgets: settings.budgets,
    requirements: readRequirements(root, new Set(sections)),
    scenarios: readScenarios(sections, { file: path4, source, origin }, problems),
    problems
  };
  problems.push(...repeatedIds(spec.requirements, path4), ...repeatedIds(spec.scenarios, path4), ...unknownIds(spec));
  return spec;
}
function repeatedIds(items, file) {
  const firstLines = /* @__PURE__ */ new Map();
  return items.flatMap(({ id: id2, line }) => {
    const first = firstLines.get(id2.toLowerCase());
    firstLines.set(id2.toLowerCase(), first ?? line);
    const message = `${id2} is already the id on line ${first}. Give each its own.`;
    return first === void 0 ? [] : [{ file, line, severity: "error", message }];
  });
}
function unknownIds({ path: path4, requirements, scenarios }) {
  const known2 = new Set(requirements.map(({ id: id2 }) => id2));
  const named = scenarios.flatMap((scenario) => [
    ...scenario.covers,
    ...stepsOf(scenario).flatMap(
      (step) => step.instruction ? step.proves.map((id2) => ({ id: id2, line: step.line })) : []
    )
  ]);
  const others = known2.size ? ` It has ${listOf([...known2], 8)}.` : ' List it under "## Requirements".';
  return named.filter(({ id: id2 }) => !known2.has(id2)).map(({ id: id2, line }) => {
    const message = `This spec has no requirement ${id2}.${didYouMean(id2, known2) || others}`;
    return { file: path4, line, severity: "error", message };
  });
}

// src/spec/journey.ts
var frontMatterSchema2 = z5.looseObject({ name: z5.string().min(1).optional(), description: z5.string().default("") });
var isAboutJourney = (section) => section.depth > 1 && /^(rules|notes?|never\b.*)$/i.test(section.title);
function defaultJourneyName(file) {
  return path2.basename(file, path2.extname(file));
}
function readJourney(markdown, file) {
  const { source, frontMatter, root } = readOutline(markdown);
  const { name, description } = parseYaml(frontMatter ?? "", file, 2).read(frontMatterSchema2);
  const steps = stepsOf(readStepLists(root, (child) => !isAboutJourney(child), { file, source, origin: "repository" }));
  if (steps.length === 0) throw InputError.at({ file, line: 1 }, "The journey has no steps. Write them as a list.");
  return { name: name ?? defaultJourneyName(file), description, file, steps };
}

// src/flows/spec-files.ts
var isFolder = (file) => fs2.statSync(file, { throwIfNoEntry: false })?.isDirectory() === true;
function glob(pattern, cwd) {
  const found = fs2.globSync(pattern, { cwd, exclude: (name) => path3.basename(name) === "node_modules" });
  return found.map((name) => path3.resolve(cwd, name)).filter((file) => !isFolder(file)).sort();
}
var isOurs = (file) => /(^|[\\/])(proof-report|observations)\.md$|\.plan\.md$/.test(file);
function expand(pattern, cwd, place) {
  const file = path3.resolve(cwd, pattern);
  const isGlob = /[*?[{]/.test(pattern) && !fs2.existsSync(file);
  if (!isGlob && !isFolder(file) && (fs2.existsSync(file) || !place)) return [file];
  const found = isFolder(file) ? glob("**/*.md", file).filter((name) => holdsScenarios(readTextFile(name, "spec"))) : glob(pattern, cwd);
  const specs = found.filter((name) => !isOurs(name));
  if (specs.length > 0) return specs;
  throw InputError.at(
    place ?? { file: pattern },
    `No spec matches "${pattern}". Check the path${place ? ", which is relative to this file" : ""}.`
  );
}
function expandSpecFiles(patterns) {
  return [...new Set(patterns.flatMap((pattern) => expand(pattern, process.cwd())))];
}
function configuredSpecFiles(config) {
  return [
    ...new Set(config.specs.flatMap((pattern, index) => expand(pattern, config.root, config.locate("specs", index))))
  ];
}
function loadSpec(file) {
  return readSpec(readTextFile(file, "spec"), displayPath(file));
}
function loadJourneys(config) {
  const folder = path3.resolve(config.root, config.journeys ?? "qa/journeys");
  if (!isFolder(folder)) {
    if (config.journeys === void 0) return /* @__PURE__ */ new Map();
    throw InputError.at(
      config.locate("journeys"),
      `There is no folder ${displayPath(folder)}. The path is relative to this file.`
    );
  }
  const byFile = /* @__PURE__ */ new Map();
  const byName = /* @__PURE__ */ new Map();
  for (const file of glob("**/*.md", folder)) {
    try {
      const journey = readJourney(readTextFile(file, "journey"), displayPath(file));
      const twin = byName.get(journey.name);
      const clash = twin && InputError.at({ file: journey.file, line: 1 }, `Another journey is also named "${journey.name}". Rename one.`);
      byName.set(journey.name, clash ?? journey);
      byFile.set(defaultJourneyName(file), journey);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      byFile.set(defaultJourneyName(file), error);
    }
  }
  return new Map([...byFile, ...byName]);
}

// src/steps/variables.ts
var builtInVariables = ["url", "email", "unique", "now"];
function clockOffset(name) {
  if (name === "now") return 0;
  const [, sign, amount = ""] = /^now ?([+-]) ?(.+)$/.exec(name) ?? [];
  const offset = parseDuration(amount);
  return offset === void 0 ? void 0 : sign === "-" ? -offset : offset;
}
function secretName(name) {
  return name.startsWith("secrets.") ? name.slice("secrets.".length) : void 0;
}

// src/app/placeholders.ts
var startNames = ["port", "smtp.port", "scratch", "url"];
var isForShell = (name, config) => !Object.hasOwn(config.vars, name) && !/^[a-z][\w.-]*$/.test(name);
function templates(config) {
  const one = (key, template, command = false) => typeof template === "string" ? [{ key, template, command }] : [];
  const each = (key, values, command = false) => Object.entries(values).flatMap(([name, value]) => one([...key, name], value, command));
  const { setup, start, seed, url, ready, env } = config.app;
  return [
    ...each(["app"], { setup, start, seed }, true),
    ...each(["commands"], config.commands, true),
    ...each(["app"], { url, ready }),
    ...each(["app", "env"], env),
    ...each(["vars"], config.vars),
    ...each(["origins"], config.origins),
    ...one(["database"], config.database)
  ];
}
function placeholderProblems(config, variables) {
  return templates(config).flatMap(({ key, template, command }) => {
    const usable = key[0] === "vars" ? startNames : key[1] === "url" && key.length === 2 ? ["port"] : [...startNames, ...variables];
    const known2 = [...usable, ...config.secrets.map((name) => `secrets.${name}`)];
    return references(template).filter(({ name }) => !known2.includes(name) && !(command && isForShell(name, config))).map(({ name, source }) => {
      const otherwise = /^[A-Z]|^secrets\./.test(name) ? ' To read an environment variable, list it under "secrets" and write ${secrets.NAME}.' : ` This setting can use ${known2.map((other) => `\${${other}}`).join(", ")}.`;
      return {
        ...config.locate(...key),
        severity: "error",
        message: `Unknown variable ${source}.${didYouMean(name, known2) || otherwise}`
      };
    });
  });
}
function configMentions(config, name) {
  return templates(config).some(({ template }) => references(template).some((reference) => reference.name === name));
}
function appReceives(config, name) {
  const { setup, start, seed, env } = config.app;
  return [setup, start, seed, ...Object.values(env)].some(
    (template) => references(template ?? "").some((reference) => reference.name === name)
  );
}
var Placeholders = class {
  values;
  #config;
  #overrides;
  constructor(config, values, overrides) {
    this.#config = config;
    this.values = values;
    this.#overrides = overrides;
  }
  /** A variable of `--var` or `vars`, or a secret. */
  variable(name) {
    const secret = secretName(name);
    if (secret !== void 0)
      return this.#config.secrets.includes(secret) ? { json: this.#secret(secret), typed: false } : void 0;
    if (Object.hasOwn(this.#overrides, name)) return { json: this.#overrides[name] ?? "", typed: false };
    const value = Object.hasOwn(this.#config.vars, name) ? this.#config.vars[name] : void 0;
    if (value === void 0) return void 0;
    return { json: typeof value === "string" ? this.text(value) : String(value), typed: false };
  }
  text(template) {
    return fillText(template, this.#lookup);
  }
  /** A secret in the middle of a URL is its password, and may hold any character. */
  address(template) {
    const isWhole = template.startsWith("${");
    return fillText(template, (name) => {
      const value = this.#lookup(name);
      return secretName(name) && !isWhole ? { ...value, json: encodeURIComponent(String(value.json)) } : value;
    });
  }
  command(template) {
    return fillShell(template, this.#lookup, (name) => !isForShell(name, this.#config));
  }
  #lookup = (name) => {
    if (startNames.includes(name)) return { json: String(this.values[name]), typed: false };
    return this.variable(name) ?? { json: `\${${name}}`, typed: false };
  };
  #secret(name) {
    const value = process.env[name];
    if (value) return value;
    const place = this.#config.locate("secrets", this.#config.secrets.indexOf(name));
    throw new BlockedError(
      `The secret ${name} is not set. Export it; in a workflow, pass it under "env" (a fork gets no secrets).`,
      { place }
    );
  }
};

// src/spec/value-mistake.ts
import { compile } from "./vendor/json-p3.js";
var anyValue = () => ({ json: 1, typed: true });
var isLiteral = ({ template }) => references(template).length === 0;
function valueMistake(instruction) {
  if (instruction.kind === "send" || instruction.kind === "load") return clauseMistake(instruction.clauses);
  if (instruction.kind === "use-header") return headerMistake(instruction.value);
  const assigned = instruction.kind === "follow" ? instruction.parameters?.map(({ name }) => name) : "variable" in instruction ? [instruction.variable] : [];
  const fixed = assigned?.find((name) => name === "now");
  if (fixed) return `\${${fixed}} is built in. Choose another name`;
  if (instruction.kind !== "expect" && instruction.kind !== "save") return void 0;
  const { subject } = instruction;
  const comparison = instruction.kind === "expect" ? instruction.comparison : { operator: "matches", value: instruction.pattern };
  if ("path" in subject) {
    const error = attempt(() => compile(fillJson(subject.path.template, anyValue)));
    if (error) return `This is not a JSONPath: ${error}. Write one such as \`$.items[0].id\``;
  }
  if (!comparison.value) return void 0;
  const { operator, value } = comparison;
  if (operator === "matches") return attempt(() => compilePattern(fillPattern(value.template, anyValue)));
  const { type, pattern } = subjectForm(subject);
  const example = quantityExample(type);
  if (!example || operator.includes("contain") || !isLiteral(value)) return void 0;
  const readable = parseQuantity(value.template, type) !== void 0;
  return readable ? void 0 : `"${pattern.display}" compares with a number such as ${example}, not with "${value.template}"`;
}
function attempt(read) {
  try {
    read();
    return void 0;
  } catch (error) {
    return messageOf(error);
  }
}
function headerMistake({ template }) {
  return /^([\w!#%&'*+.^`|~-]+\s*:|\$\{)/.test(template) ? void 0 : 'A header is written "Name: value"';
}
function clauseMistake(clauses) {
  const bodies = clauses.filter(({ kind }) => kind === "json" || kind === "body").length;
  const isForm = clauses.some(({ kind }) => kind === "form" || kind === "file");
  if (bodies + Number(isForm) > 1) return "A request has one body: json, body, or a form with its files";
  return clauses.map(({ kind, value }) => kind === "header" ? headerMistake(value) : void 0).find(Boolean);
}

// src/spec/lint.ts
var missingSource = {
  response: "the last response, but no step before it gets one. Put a Send or an Open first",
  query: "the last query, but no step before it makes one. Put a Query first",
  page: "the page, but no step before it opens one. Put an Open first",
  cookies: "cookies, but no step before it gets any. Put a Send or an Open first",
  email: 'the last email, but no step before it takes one. Put a "Wait for email" first',
  command: "the last command, but no step before it runs one. Put a Run first",
  download: "the last download, but no step before it makes one. Put a Download first",
  load: "the last load, but no step before it makes one. Put a Load first",
  clock: ""
};
function lintSpec(spec, project) {
  const file = spec.path;
  const warn = (line, message) => ({ file, line, severity: "warning", message });
  const problems = [...spec.problems];
  if (spec.scenarios.length === 0 && problems.length === 0) {
    problems.push(
      warn(1, 'The spec has no scenarios. Add "## Verification Scenarios" with a "### VS-1: title" under it.')
    );
  }
  const covered = /* @__PURE__ */ new Set();
  for (const scenario of spec.scenarios) {
    problems.push(...lintSteps(stepsOf(scenario), project));
    if (scenario.main.every((step) => step.instruction && !isExpectation(step.instruction))) {
      problems.push(
        warn(scenario.line, `${scenario.id} has no expectation, so it can prove nothing. Add an Expect step.`)
      );
    }
    for (const { id: id2 } of scenario.covers) covered.add(id2);
    for (const step of scenario.main) for (const id2 of step.instruction ? step.proves : []) covered.add(id2);
  }
  for (const { id: id2, line } of spec.scenarios.length ? spec.requirements : []) {
    if (!covered.has(id2)) problems.push(warn(line, `No scenario covers ${id2}. Name it in a "Covers:" line.`));
  }
  return problems;
}
function lintSteps(steps, project) {
  const problems = [];
  const variables = /* @__PURE__ */ new Set([...builtInVariables, ...project.variables]);
  const sources = /* @__PURE__ */ new Set(["clock"]);
  let opaque = false;
  const unknownName = project.known ? "error" : "warning";
  const report = ({ file, line, column }, severity, message) => {
    problems.push({ file, line, column, severity, message });
  };
  const checkVariables = (step) => {
    for (const { name, source } of textsIn(step.instruction).flatMap(({ template }) => references(template))) {
      const secret = secretName(name);
      if (secret === void 0 ? variables.has(name) || clockOffset(name) !== void 0 : project.secrets.includes(secret))
        continue;
      const advice = secret === void 0 ? didYouMean(name, variables) || ' Save or Set it first, add it to "vars" in the config, or pass --var.' : didYouMean(secret, project.secrets) || ' List it under "secrets" in the config.';
      const at = { ...step, column: step.column + Math.max(0, step.text.indexOf(source)) };
      report(at, unknownName, `Unknown variable ${source}.${advice}`);
    }
  };
  const follow = (step, name, parameters, trail) => {
    const journey = project.journeys.get(name);
    if (trail.includes(name))
      return report(step, "error", `The journey "${name}" follows itself: ${[...trail, name].join(" > ")}.`);
    if (journey && !(journey instanceof InputError)) {
      const scoped = parameters.filter((parameter) => !variables.has(parameter));
      for (const parameter of scoped) variables.add(parameter);
      walk(journey.steps, [...trail, name]);
      for (const parameter of scoped) variables.delete(parameter);
      return;
    }
    opaque = true;
    if (journey) problems.push(...journey.problems);
    else
      report(
        step,
        unknownName,
        `There is no journey "${name}".${known(name, [...project.journeys.keys()], 'Set "journeys" in the config to its folder')}`
      );
  };
  const walk = (list, trail) => {
    for (const step of list) {
      const { instruction } = step;
      if (!instruction) {
        opaque = true;
        const message = `This is prose, so it is not executed: "${shorten(step.text, 80)}".`;
        report({ ...step, ...step.hint }, "warning", step.hint ? `${message} ${step.hint.message}` : message);
        continue;
      }
      checkVariables(step);
      const mistake = valueMistake(instruction);
      if (mistake) report(step, "error", `${mistake}.`);
      const source = sourceOf(instruction);
      if (source && !sources.has(source) && !opaque) report(step, "error", `This step needs ${missingSource[source]}.`);
      for (const given of [source ?? "clock", ...formOf(instruction)?.gives ?? []]) sources.add(given);
      if (instruction.kind === "open-email") sources.add("response").add("cookies");
      if (instruction.kind === "save" || instruction.kind === "set") variables.add(instruction.variable);
      if (instruction.kind === "follow") {
        follow(step, instruction.journey.template, instruction.parameters?.map(({ name }) => name) ?? [], trail);
      }
      if (instruction.kind === "run" && !project.commands.includes(instruction.name.template)) {
        const name = instruction.name.template;
        const advice = known(
          name,
          project.commands,
          'Add it under "commands" in the config, or put a shell command in backticks'
        );
        report(step, unknownName, `There is no command "${name}".${advice}`);
      }
    }
  };
  walk(steps, []);
  return problems;
}
function known(name, names, otherwise) {
  return didYouMean(name, names) || (names.length ? ` There is ${listOf(names)}.` : ` ${otherwise}.`);
}

// src/flows/lint.ts
function lint(config, specFiles, variables) {
  const project = {
    known: config.exists,
    variables: [...Object.keys(config.vars), ...variables],
    secrets: config.secrets,
    commands: Object.keys(config.commands),
    journeys: loadJourneys(config)
  };
  return {
    project,
    specs: specFiles.map(loadSpec).map((spec) => ({ spec, problems: distinct(lintSpec(spec, project)) })),
    problems: [...placeholderProblems(config, project.variables), ...preconditionProblems(config, project)]
  };
}
function distinct(problems) {
  return [...new Map(problems.map((problem) => [formatProblem(problem), problem])).values()];
}
function preconditionProblems(config, project) {
  const name = config.precondition;
  if (name === void 0) return [];
  const journey = project.journeys.get(name);
  if (journey) return journey instanceof InputError ? journey.problems : lintSteps(journey.steps, project);
  const advice = didYouMean(name, project.journeys.keys()) || ' Write it in the folder that "journeys" names.';
  return [{ ...config.locate("precondition"), severity: "error", message: `There is no journey "${name}".${advice}` }];
}
function lintDocument({ specs, problems }) {
  const step = ({ text: text2, line, instruction }) => ({
    text: text2,
    line,
    runnable: instruction !== void 0 && instruction.kind !== "manual"
  });
  return {
    specs: specs.map(({ spec, problems: own }) => ({
      path: spec.path,
      draft: spec.draft,
      requirements: spec.requirements,
      scenarios: spec.scenarios.map((scenario) => ({
        ...{ id: scenario.id, title: scenario.title, line: scenario.line },
        covers: scenario.covers.map(({ id: id2 }) => id2),
        steps: stepsOf(scenario).map(step)
      })),
      problems: own
    })),
    problems
  };
}

export {
  didYouMean,
  loadConfig,
  clockOffset,
  secretName,
  holdsScenarios,
  stepsOf,
  configMentions,
  appReceives,
  Placeholders,
  expandSpecFiles,
  configuredSpecFiles,
  lint,
  distinct,
  lintDocument
};
