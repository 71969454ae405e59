import {
  formatDuration,
  parseDuration
} from "./core-duration.js";
import {
  BlockedError,
  InputError,
  codeOf,
  messageOf
} from "./core-errors.js";

// src/core/text-file.ts
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
var maxBytes = 2 * 1024 * 1024;
function displayPath(file) {
  const relative = path.relative(process.cwd(), file);
  return (isInside(process.cwd(), file) ? relative || "." : path.resolve(file)).split(path.sep).join("/");
}
function isInside(folder, file) {
  const relative = path.relative(folder, file);
  return relative !== ".." && !relative.startsWith(`..${path.sep}`) && !path.isAbsolute(relative);
}
function readTextFile(file, what) {
  const place = { file: displayPath(file) };
  let bytes;
  try {
    if (fs.statSync(file).size > maxBytes) throw new Error("it is over 2 MiB; split it");
    bytes = fs.readFileSync(file);
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw InputError.at(place, `There is no such ${what} file. Check the path.`);
    if (codeOf(error) === "EISDIR") throw InputError.at(place, `This is a folder. Name the ${what} file in it.`);
    throw InputError.at(place, `The ${what} cannot be read: ${messageOf(error)}.`);
  }
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, "\n");
  const garbled = isUtf8OrMarked(bytes) ? text.indexOf("\0") : text.indexOf("\uFFFD");
  if (garbled >= 0) {
    const line = text.slice(0, garbled).split("\n").length;
    throw InputError.at({ ...place, line }, `The ${what} is not UTF-8 text. Save it as UTF-8.`);
  }
  return text;
}
function encodingOf(bytes) {
  if (bytes[0] === 255 && bytes[1] === 254) return "utf-16le";
  return bytes[0] === 254 && bytes[1] === 255 ? "utf-16be" : "utf-8";
}
function isUtf8OrMarked(bytes) {
  return encodingOf(bytes) !== "utf-8" || isUtf8(bytes);
}

// src/steps/template.ts
function templateParts(template) {
  return template.split(/(\\\$\{|\$\{[^{}\n]*\})/).map((part, index) => {
    if (index % 2 === 0) return part;
    if (part === "\\${") return "${";
    const name = part.slice(2, -1).trim();
    return { name: name.replace(/:raw$/, ""), raw: name.endsWith(":raw"), source: part };
  }).filter((part) => part !== "");
}
function references(template) {
  return templateParts(template).filter((part) => typeof part !== "string");
}
function textsIn(value) {
  if (typeof value !== "object" || value === null) return [];
  return "template" in value ? [value] : Object.values(value).flatMap(textsIn);
}
function mapLiterals(template, change) {
  return templateParts(template).map((part) => typeof part === "string" ? change(part) : part.source).join("");
}
function asText(json) {
  return typeof json === "string" ? json : JSON.stringify(json);
}
function fill(template, lookup, write) {
  return templateParts(template).map((part, index) => typeof part === "string" ? part : write(asText(lookup(part.name).json), part, index)).join("");
}
var encode = (text) => encodeURIComponent(text.toWellFormed());
function fillText(template, lookup) {
  return fill(template, lookup, (text) => text);
}
function fillPath(template, lookup) {
  return fill(template, lookup, (text, { raw }, index) => raw || index === 0 ? text : encode(text));
}
function fillForm(template, lookup) {
  const filled = fill(template, lookup, (text, { raw }) => raw ? text : encode(text));
  return filled.replace(/[^!-~]+/g, encode);
}
function fillPattern(template, lookup) {
  return fill(template, lookup, (text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&").replaceAll("-", "\\x2d"));
}
function fillSelector(template, lookup) {
  return fill(
    template,
    lookup,
    (text) => text.replace(/[^\w\u0080-\uffff-]/g, (char) => `\\${char.charCodeAt(0).toString(16).padStart(6, "0")} `)
  );
}
function openQuote(code, open, escapesIn) {
  for (let at = 0; at < code.length; at++) {
    const char = code.charAt(at);
    if (char === "\\" && escapesIn.includes(open)) at++;
    else if (char === open) open = "";
    else if (!open && (char === '"' || char === "'")) open = char;
  }
  return open;
}
function fillJson(template, lookup) {
  let open = "";
  const write = (part) => {
    if (typeof part === "string") {
      open = openQuote(part, open, `"'`);
      return part;
    }
    const { json, typed } = lookup(part.name);
    if (!open) return JSON.stringify(typed ? json : scalarIn(asText(json))?.[0] ?? json);
    const escaped = JSON.stringify(asText(json)).slice(1, -1);
    return open === '"' ? escaped : escaped.replaceAll('\\"', '"').replaceAll("'", "\\'");
  };
  return templateParts(template).map(write).join("");
}
function scalarIn(text) {
  if (!/^(-?(0|[1-9]\d*)(\.\d+)?|true|false|null)$/.test(text)) return void 0;
  const json = JSON.parse(text);
  return typeof json === "number" && Math.abs(json) > Number.MAX_SAFE_INTEGER ? void 0 : [json];
}
function fillValue(template, lookup) {
  const [only, ...rest] = templateParts(template);
  if (typeof only === "object" && rest.length === 0) return lookup(only.name);
  return { json: fillText(template, lookup), typed: false };
}
function fillOperand({ template, style }, lookup) {
  const { json, typed } = fillValue(template, lookup);
  const text = asText(json);
  if (typed) return { text, json: style === "bare" || json === text ? [json] : [json, text] };
  if (style === "quoted") return { text, json: [text] };
  if (style === "code") return { text, json: [text, ...structureIn(fillJson(template, lookup))] };
  const scalar = scalarIn(text) ?? [];
  return { text, json: references(template).length || !scalar.length ? [...scalar, text] : scalar };
}
function structureIn(code) {
  try {
    return /^\s*[{["]/.test(code) ? [JSON.parse(code)] : [];
  } catch {
    return [];
  }
}

// src/core/quantity.ts
var units = {
  ms: { example: "500ms", read: (text) => parseDuration(text) ?? plainNumber(text) },
  px: { example: "44px", read: (text) => plainNumber(text.replace(/px$/i, "")) },
  share: {
    example: "1%",
    read: (text) => text.endsWith("%") ? (plainNumber(text.slice(0, -1)) ?? NaN) / 100 : plainNumber(text)
  },
  number: { example: "200", read: (text) => plainNumber(text.replace(/\/s$/, "")) },
  count: { example: "1", read: plainNumber }
};
function plainNumber(text) {
  return /^[-+]?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(text.trim()) ? Number(text) : void 0;
}
function quantityExample(type) {
  return units[type]?.example;
}
function parseQuantity(text, type) {
  const amount = units[type]?.read(text.trim());
  return Number.isNaN(amount) ? void 0 : amount;
}
function formatQuantity(amount, type) {
  const rounded = (value, places) => String(Number(value.toFixed(places)));
  if (type === "ms") return amount < 1e4 ? `${rounded(amount, amount < 10 ? 1 : 0)}ms` : formatDuration(amount);
  if (type === "share") return `${rounded(amount * 100, 3)}%`;
  return type === "px" ? `${rounded(amount, 2)}px` : rounded(amount, 4);
}

// src/core/pattern-match.ts
import vm from "node:vm";
var limitMs = 2e3;
var script = new vm.Script("pattern.exec(text)");
var context;
function compilePattern(source) {
  const [prefix = "", flags = ""] = /^\(\?([ims]+)\)/.exec(source) ?? [];
  return new RegExp(source.slice(prefix.length), /\\[pPu]\{/.test(source) ? `${flags}u` : flags);
}
function matchPattern(source, text) {
  context = Object.assign(context ?? vm.createContext({}), { pattern: compilePattern(source), text });
  try {
    return script.runInContext(context, { timeout: limitMs }) ?? void 0;
  } catch (error) {
    if (codeOf(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new BlockedError(`The pattern ${source} took over ${limitMs / 1e3}s. Rewrite it without nested repetition.`);
  } finally {
    context.text = "";
  }
}

export {
  displayPath,
  isInside,
  readTextFile,
  plainNumber,
  quantityExample,
  parseQuantity,
  formatQuantity,
  compilePattern,
  matchPattern,
  templateParts,
  references,
  textsIn,
  mapLiterals,
  asText,
  fillText,
  fillPath,
  fillForm,
  fillPattern,
  fillSelector,
  openQuote,
  fillJson,
  fillValue,
  fillOperand
};
