import {
  formatQuantity,
  isInside,
  matchPattern,
  parseQuantity,
  pathOf,
  plainNumber,
  quantityExample,
  routeOf,
  shellQuote
} from "./core-pattern-match.js";
import {
  failedStep
} from "./core-result.js";
import {
  headerValue
} from "./core-observation.js";
import {
  count,
  cut,
  excerpt,
  listOf,
  oneLine,
  printable,
  severalMatches,
  shorten
} from "./core-wording.js";
import {
  formatPlace
} from "./core-errors.js";

// src/evidence/layout.ts
import path from "node:path";
var proofFiles = {
  markdown: "proof-report.md",
  html: "proof-report.html",
  result: "result.json",
  record: "observations.json",
  manifest: "manifest.json",
  junit: "junit.xml",
  log: "app.log"
};
function fileName(text, fallback = "unnamed") {
  const name = text.replace(/[^\p{L}\p{N}_.-]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "");
  return cut(name, 60) || fallback;
}
var Names = class {
  #taken;
  constructor(reserved = []) {
    this.#taken = new Set(reserved);
  }
  take(wanted) {
    let name = wanted;
    for (let number = 2; this.#taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
    this.#taken.add(name.toLowerCase());
    return name;
  }
};
var preconditionFolder = "precondition";
function specFolders(specPaths) {
  const stem = (file) => path.basename(file, path.extname(file));
  const clashes = Map.groupBy(specPaths, stem);
  const names = new Names([preconditionFolder, ...Object.values(proofFiles)]);
  return specPaths.map((file) => {
    const parent = (clashes.get(stem(file))?.length ?? 0) > 1 ? `${path.basename(path.dirname(file))}-` : "";
    return names.take(fileName(parent + stem(file), "spec"));
  });
}
var AttemptFiles = class {
  #spec;
  #scenario;
  #names = new Names();
  constructor(specFolder, scenarioName, attempt) {
    this.#spec = specFolder;
    this.#scenario = attempt === 1 ? scenarioName : `${scenarioName}-attempt-${attempt}`;
  }
  transcript(type) {
    if (type === "ui") return this.ui("steps.txt");
    return type === "mail" ? this.mail("messages.txt") : `${this.#spec}/${type}/${this.#scenario}.txt`;
  }
  ui(name) {
    return `${this.#spec}/ui/${this.#scenario}/${name}`;
  }
  mail(name) {
    return `${this.#spec}/mail/${this.#scenario}/${name}`;
  }
  /** A name that this attempt has not used. */
  unique(name) {
    return this.#names.take(fileName(name));
  }
};
function pageName(url) {
  return fileName(routeOf(url).replaceAll(":id", "id"), "home");
}

// src/evidence/manifest.ts
import { createHash } from "node:crypto";
import fs from "node:fs";
import path2 from "node:path";
import * as z from "./vendor/zod.js";
var manifestSchema = z.object({
  format: z.int(),
  tool: z.literal("proofgate"),
  algorithm: z.literal("sha256"),
  /** The hash of every other file of the proof, by its path. */
  files: z.record(z.string(), z.string())
});
function sha256(content) {
  return createHash("sha256").update(content).digest("hex");
}
function readManifest(folder) {
  try {
    return manifestSchema.parse(JSON.parse(fs.readFileSync(path2.join(folder, proofFiles.manifest), "utf8")));
  } catch {
    return void 0;
  }
}
function readProofFile(folder, name) {
  try {
    const file = path2.resolve(folder, name);
    const isOwn = fs.lstatSync(file).isFile() && isInside(fs.realpathSync(folder), fs.realpathSync(file));
    return isOwn ? fs.readFileSync(file) : void 0;
  } catch {
    return void 0;
  }
}

// src/core/record.ts
function allSteps(steps) {
  return steps.flatMap((step) => [step, ...allSteps(step.steps ?? [])]);
}

// src/judge/comparison.ts
import { isDeepStrictEqual } from "node:util";
var textOf = (value) => typeof value === "string" ? value : JSON.stringify(value);
var isNumeric = (type) => quantityExample(type) !== void 0;
var folded = (text) => oneLine(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
function decoded(url) {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}
function comparable(value, { text }, type) {
  const actual = textOf(value);
  if (type === "wrapped-text") return [folded(actual), folded(text)];
  if (type !== "url") return [actual, text];
  return [decoded(text.startsWith("/") ? pathOf(actual) : actual), decoded(text)];
}
var equals = (value, operand, type) => {
  if (type === "json") return operand.json.some((json) => isDeepStrictEqual(json, value));
  if (type === "sql") return equalsColumn(value, operand);
  if (isNumeric(type)) {
    const expected2 = parseQuantity(operand.text, type);
    return expected2 === void 0 ? void 0 : formatQuantity(Number(value), type) === formatQuantity(expected2, type);
  }
  const [actual, expected] = comparable(value, operand, type);
  if (type === "url")
    return actual === expected || actual === `${expected}/` && URL.parse(expected)?.pathname === "/";
  return actual === expected || actual.replace(/\r?\n$/, "") === expected;
};
function equalsColumn(value, { text, json }) {
  if (value === null) return json.includes(null);
  if (typeof value === "object") return json.some((candidate) => isDeepStrictEqual(candidate, value));
  if (typeof value === "boolean") return [String(value), value ? "1" : "0"].includes(text);
  if (json.some((candidate) => typeof candidate === "boolean" && Number(candidate) === value)) return true;
  const asNumbers = typeof value === "number" || json.some((candidate) => typeof candidate === "number");
  const number = plainNumber(String(value));
  const exact = number !== void 0 && Math.abs(number) <= Number.MAX_SAFE_INTEGER;
  return String(value) === text || asNumbers && exact && number === plainNumber(text);
}
var contains = (value, operand, type) => {
  const isListOfScalars = Array.isArray(value) && value.every((item) => typeof item !== "object" || item === null);
  if (Array.isArray(value) && value.some((item) => equals(item, operand, "json"))) return true;
  if (isListOfScalars || value === null) return false;
  const [actual, expected] = comparable(value, operand, type);
  return actual.includes(expected) || typeof value === "object" && actual.includes(JSON.stringify(expected).slice(1, -1));
};
var matches = (value, { text }, type) => {
  if (value === null) return false;
  const actual = textOf(value);
  const spellings2 = type === "url" ? [actual, pathOf(actual)] : [actual, actual.replace(/\r?\n$/, "")];
  return [...new Set(spellings2)].some((spelling) => matchPattern(text, spelling) !== void 0);
};
function instant(text) {
  const [, day, time = "00:00", zone = "Z"] = /^(\d{4}-\d\d-\d\d)(?:[T ]([\d:.]+) ?(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const ms = Date.parse(`${day}T${time}${/^[+-]\d\d$/.test(zone) ? `${zone}:00` : zone}`);
  return day === void 0 || Number.isNaN(ms) ? void 0 : ms;
}
function ordered(holds) {
  return (value, { text }, type) => {
    const actual = textOf(value).trim();
    const [actualTime, expectedTime] = [instant(actual), instant(text)];
    if (actualTime !== void 0 && expectedTime !== void 0) return holds(actualTime, expectedTime);
    if (type === "json" && typeof value !== "number") return void 0;
    const unit = isNumeric(type) ? type : "px";
    const [amount, bound] = [parseQuantity(actual, unit), parseQuantity(text, unit)];
    return amount === void 0 || bound === void 0 ? void 0 : holds(amount, bound);
  };
}
var not = (test) => (...args) => {
  const result = test(...args);
  return result === void 0 ? void 0 : !result;
};
var tests = {
  is: equals,
  "is not": not(equals),
  contains,
  "does not contain": not(contains),
  matches,
  "is at least": ordered((actual, bound) => actual >= bound),
  "is at most": ordered((actual, bound) => actual <= bound),
  "is over": ordered((actual, bound) => actual > bound),
  "is under": ordered((actual, bound) => actual < bound)
};
function show(value, type) {
  if (typeof value === "number" && isNumeric(type)) return formatQuantity(value, type);
  if (value === null && type === "sql") return "NULL";
  return typeof value === "string" ? `"${value}"` : JSON.stringify(value);
}
function showOperand({ text, json }, type) {
  if (isNumeric(type)) return text;
  return typeof json[0] === "string" && json.length === 1 ? `"${text}"` : text;
}
function judgeComparison({ subject, operator, operand, reading }) {
  const { type, values, note: note2, unreadable, incomplete } = reading;
  const expected = [subject, operator, operand && showOperand(operand, type)].filter(Boolean).join(" ");
  const verdict = (held2, actual2) => ({
    outcome: held2 ? "held" : "failed",
    expected,
    actual: actual2
  });
  if (unreadable)
    return incomplete ? { outcome: "undecided", expected, actual: incomplete } : verdict(false, unreadable);
  if (values.length === 0) return verdict(operator === "does not exist", note2 ?? "it does not exist");
  const actual = values.map((value) => show(value, type)).join(", ") + (note2 ? ` (${note2})` : "");
  if (operator === "exists" || operator === "does not exist") {
    const exists = type !== "sql" || values[0] !== null;
    return verdict(exists === (operator === "exists"), actual);
  }
  if (!operand) return verdict(false, actual);
  const results = values.map((value) => tests[operator](value, operand, type));
  const wholeList = values.length > 1 && operator === "is" && equals(values, operand, type) === true;
  const held = wholeList || (operator === "contains" ? results.includes(true) : results.every((result) => result === true));
  const decisive = operator === "contains" ? held : operator === "does not contain" && !held;
  if (incomplete && !decisive) return { outcome: "undecided", expected, actual: incomplete };
  return verdict(held, results.includes(void 0) ? `${actual}, which cannot be compared with that` : actual);
}

// src/judge/claim.ts
function judgeClaim(claim) {
  if (claim.kind === "comparison") return judgeComparison(claim);
  return claim.kind === "state" ? judgeState(claim) : judgeOffences(claim);
}
function canHoldTooEarly(claim) {
  if (claim.kind === "offences") return true;
  if (claim.kind === "state") return claim.state === "hidden";
  const { operator, operand, reading } = claim;
  if (operator !== "is")
    return ["is not", "does not contain", "does not exist", "is at most", "is under"].includes(operator);
  const isCountColumn = reading.type === "sql" && /^(\d+|null)$/.test(operand?.text ?? "");
  return reading.type === "count" || isCountColumn || operand?.text === "";
}
function judgeState({ subject, state, elements }) {
  const expected = `${subject} is ${state}`;
  const verdict = (held, actual) => ({
    outcome: held ? "held" : "failed",
    expected,
    actual
  });
  const [element] = elements;
  const names = elements.map(({ description }) => description);
  if (!element) return verdict(state === "hidden", "nothing visible matches");
  if (state === "visible" || state === "hidden") return verdict(state === "visible", `visible: ${listOf(names, 3)}`);
  if (elements.length > 1) return verdict(false, severalMatches(subject, names));
  return verdict(element.states.includes(state), `${element.description} is ${element.states.join(", ")}`);
}
function judgeOffences({ expected, offences, examined }) {
  if (offences.length === 0) return { outcome: "held", expected, actual: examined };
  const more = offences.length > 5 ? `; and ${count(offences.length - 5, "other")}` : "";
  return { outcome: "failed", expected, actual: offences.slice(0, 5).join(". ") + more };
}

// src/core/spellings.ts
function spellings(value) {
  const json = JSON.stringify(value).slice(1, -1);
  const url = encodeURIComponent(value.toWellFormed());
  const form = new URLSearchParams({ v: value }).toString().slice(2);
  const html = value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  const attributes = ["&#39;", "&#x27;", "&#039;"].flatMap(
    (apostrophe) => ["&quot;", "&#34;"].map((quote) => html.replaceAll("'", apostrophe).replaceAll('"', quote))
  );
  const unicodeEscape = (char) => `\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const lines = value.includes("\n") ? value.split("\n").filter((line) => line.trim().length >= 8) : [];
  const groups = {
    "": [value, value.trim(), ...lines],
    _JSON: [json, json.replaceAll("/", "\\/"), ...[/[^ -~]/g, /[<>&]/g].map((set) => json.replace(set, unicodeEscape))],
    _URL: [
      url,
      form,
      encodeURI(value.toWellFormed()),
      url.replaceAll("'", "%27"),
      url.replace(/%../g, (hex) => hex.toLowerCase())
    ],
    _HTML: [html, ...attributes],
    _QUOTED: [value.replaceAll("'", `'\\''`), value.replace(/\s+/g, " ")],
    _BASE64: base64Spellings(value)
  };
  return Object.entries(groups).flatMap(([suffix, group]) => group.map((text) => [suffix, text]));
}
function base64Spellings(value) {
  const bytes = Buffer.from(value);
  const inner = [0, 1, 2].map((offset) => {
    const encoded = Buffer.concat([Buffer.alloc(offset), bytes]).toString("base64");
    return encoded.slice(Math.ceil(offset * 8 / 6), Math.floor((offset + bytes.length) * 8 / 6));
  });
  return [bytes.toString("base64"), ...inner].filter((text) => text.length >= 8).flatMap((text) => [text, text.replaceAll("+", "-").replaceAll("/", "_")]);
}
var entityNames = { "&": "amp", "<": "lt", ">": "gt", '"': "quot", "'": "apos" };
var controlEscapes = { "\n": "n", "\r": "r", "	": "t" };
function anyEncoding(value) {
  if (!/[^A-Za-z0-9]/.test(value) || value.length < 6 || value.length > 1e3) return void 0;
  const anyCase = (hex) => hex.replace(/[a-f]/g, (digit) => `[${digit}${digit.toUpperCase()}]`);
  const alternatives = (char) => {
    const point = char.codePointAt(0) ?? 0;
    const units = char.split("").map((unit) => unit.charCodeAt(0).toString(16).padStart(4, "0"));
    return [
      [...Buffer.from(char)].map((byte) => `%(?:25)?${anyCase(byte.toString(16).padStart(2, "0"))}`).join(""),
      units.map((unit) => `\\\\u${anyCase(unit)}`).join(""),
      `&(?:amp;)?(?:#0*${point}|#x0*${anyCase(point.toString(16))}|${entityNames[char] ?? "#"});`,
      RegExp.escape(char),
      ...char === " " ? ["\\+"] : controlEscapes[char] ? [`\\\\${controlEscapes[char]}`] : []
    ];
  };
  const escapes = "(?:\\\\|%5[cC]){0,7}";
  const pieces = value.match(/\\+|[^\\]/gu) ?? [];
  const piece = (text, index) => {
    if (/^[A-Za-z0-9]$/.test(text)) return text;
    if (text.startsWith("\\")) return `(?:\\\\|%5[cC]){1,${8 * text.length}}`;
    return `${pieces[index - 1]?.startsWith("\\") ? "" : escapes}(?:${alternatives(text).join("|")})`;
  };
  return new RegExp(pieces.map(piece).join(""), "g");
}

// src/core/redaction.ts
var credentialHeader = /^(proxy-)?authorization$|(^|-)(api-?key|token|secret|password|session(-id)?|signature|auth|bypass)$/i;
var urlPassword = /(:\/\/[^\s/:@"'<>]{0,200}:)(?!\[redacted:)[^\s/"'<>]{1,500}@/g;
var loggedHeader = /\b(authorization["']?: ?["']?(?:bearer|basic|token) )(?!\[redacted:|\$)[\w.~+/=-]{6,}|(^[<> \t]{0,8}(?:set-)?cookie: )(?![^\n]{0,200}\[redacted:)[^\s=]{1,100}=[^\n]+/gim;
var minLearnedLength = 6;
var minCookieLength = 8;
var structuralKeys = new Set(
  "kind type status phase verdict severity operator state states device level rule impact audits method id covers proves startedAt spec file folder path evidence picture slices crops files".split(
    " "
  )
);
var appDataKeys = /* @__PURE__ */ new Set(["values", "json", "rows", "parameters", "outcomes"]);
var placeholder = /\[redacted:(\w+)\]/g;
var mask = (name) => `[redacted:${name}]`;
var Redactor = class {
  /** Each spelling of each secret, with the name that replaces it. */
  #names = /* @__PURE__ */ new Map();
  /** Spellings by their first three characters, longest first: a run learns thousands of cookies. */
  #byStart = /* @__PURE__ */ new Map();
  #tiny = [];
  #values = /* @__PURE__ */ new Set();
  /** For the declared secrets alone: each costs a pass over every text. */
  #encodings = [];
  /** The secrets to mask in pictures: all but cookies, which pages do not show. */
  get shown() {
    return [...this.#values].filter((value) => !this.#names.get(value)?.startsWith("COOKIE_"));
  }
  /** A secret that the config declares, however short. */
  declare(name, value) {
    const pattern = anyEncoding(value);
    if (pattern) this.#encodings.push([pattern, `${variableName(name)}_ENCODED`]);
    this.#add(name, value);
  }
  #add(name, value) {
    if (value.trim() === "" || this.#values.has(value)) return;
    this.#values.add(value);
    for (const [suffix, spelling] of spellings(value)) this.#index(spelling, variableName(name) + suffix);
  }
  /** A credential seen in passing. One that holds a known secret keeps that secret's name. */
  learn(name, value) {
    const distinct = value.length >= minLearnedLength && !/^[a-z]{1,9}$/.test(value);
    if (distinct && this.text(value) === value) this.#add(name, value);
  }
  learnLogin(login) {
    this.learn("PASSWORD", login.slice(login.indexOf(":") + 1));
    this.learn("BASIC_AUTH", Buffer.from(login).toString("base64"));
  }
  learnUrl(address) {
    const password = URL.parse(address)?.password;
    if (password) this.learn("URL_PASSWORD", decoded2(password));
  }
  learnCookie(name, value) {
    for (const spelling of [value, decoded2(value)]) {
      if (spelling.length >= minCookieLength && !/^(\/|%2F)/i.test(spelling)) this.learn(`COOKIE_${name}`, spelling);
    }
  }
  learnHeaders(headers) {
    for (const [name, value] of headers) {
      if (credentialHeader.test(name)) this.learn(name, splitScheme(value)[1]);
      for (const [cookie, content] of cookiesIn(name, value)) this.learnCookie(cookie, content);
    }
  }
  text(text) {
    let result = "";
    let from = 0;
    for (let at = 0; at < text.length && this.#names.size > 0; at++) {
      if (text.charCodeAt(at) === 91 && text.startsWith("[redacted:", at)) {
        at += /^\[redacted:\w{0,200}(?=\])/.exec(text.slice(at, at + 212))?.[0].length ?? 0;
      }
      const starts = (spelling) => text.startsWith(spelling, at);
      const found = this.#byStart.get(startKey(text, at))?.find(starts) ?? this.#tiny.find(starts);
      if (found === void 0) continue;
      result += text.slice(from, at) + mask(this.#names.get(found) ?? "");
      from = at + found.length;
      at = from - 1;
    }
    return this.#encodings.reduce((rest, [pattern, name]) => rest.replace(pattern, mask(name)), result + text.slice(from)).replace(urlPassword, `$1${mask("URL_PASSWORD")}@`).replace(
      loggedHeader,
      (_, scheme, cookie) => scheme ? scheme + mask("AUTHORIZATION") : cookie + mask("COOKIE")
    );
  }
  /** Redacts first, since a cut through a secret would leave its start unrecognised. */
  excerpt(text, length) {
    const margin = 16384;
    if (text.length <= length + margin) return excerpt(this.text(text), length);
    return excerpt(this.text(text.slice(0, length + margin)) + text.slice(length + margin), length);
  }
  /** Credential headers are masked by their name, whatever their value. */
  headers(headers) {
    return headers.map(([name, value]) => {
      if (/^(set-)?cookie$/i.test(name)) return [name, this.#cookieHeader(name, value)];
      if (!credentialHeader.test(name)) return [name, this.text(value)];
      const [scheme, credential] = splitScheme(value);
      return [name, scheme + this.#credential(name, credential)];
    });
  }
  login(login) {
    const split = login.indexOf(":") + 1;
    return this.text(login.slice(0, split)) + this.#credential("PASSWORD", login.slice(split));
  }
  /** Redacts a record of ours: every string but those that give it structure, and headers and logins as such. */
  data(value) {
    if (typeof value === "string") return this.text(value);
    if (Array.isArray(value)) return value.map((item) => this.data(item));
    if (typeof value !== "object" || value === null) return value;
    const field = (key, item) => {
      if (item === void 0 || structuralKeys.has(key)) return item;
      if (/headers$/i.test(key)) return this.headers(item);
      if (key === "login") return this.login(item);
      return appDataKeys.has(key) ? this.#json(item) : this.data(item);
    };
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, field(key, item)]));
  }
  /** The app's own data may have a secret anywhere: in a key, or as a number. */
  #json(value) {
    if (typeof value === "string") return this.text(value);
    if (typeof value === "number") return this.#names.has(String(value)) ? this.text(String(value)) : value;
    if (Array.isArray(value)) return value.map((item) => this.#json(item));
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [this.text(key), this.#json(item)]));
  }
  #credential(name, value) {
    const redacted = this.text(value);
    return redacted === value && value !== "" && !value.startsWith("[redacted:") ? mask(variableName(name)) : redacted;
  }
  #cookieHeader(header, value) {
    const pairs = cookiesIn(header, value).map(
      ([name, content]) => `${name}=${this.#credential(`COOKIE_${name}`, content)}`
    );
    const attributes = /^set-/i.test(header) ? value.split(";").slice(1).map((part) => this.text(part.trim())) : [];
    return [...pairs, ...attributes].join("; ");
  }
  #index(spelling, name) {
    if (this.#names.has(spelling)) return;
    this.#names.set(spelling, name);
    if (spelling.length < 3) {
      this.#tiny.push(spelling);
      return;
    }
    const key = startKey(spelling, 0);
    const bucket = [...this.#byStart.get(key) ?? [], spelling];
    this.#byStart.set(
      key,
      bucket.sort((a, b) => b.length - a.length)
    );
  }
};
function startKey(text, at) {
  return (text.charCodeAt(at) << 16 ^ text.charCodeAt(at + 1) << 8 ^ text.charCodeAt(at + 2)) & 1073741823;
}
function variableName(name) {
  return name.toUpperCase().replace(/\W/g, "_");
}
function decoded2(text) {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
function splitScheme(value) {
  const scheme = /^(?:bearer|basic|token|digest) +/i.exec(value)?.[0] ?? "";
  return [scheme, value.slice(scheme.length)];
}
function cookiesIn(header, value) {
  if (!/^(set-)?cookie$/i.test(header)) return [];
  return value.split(";").slice(0, /^set-/i.test(header) ? 1 : void 0).map((pair) => [pair.slice(0, Math.max(0, pair.indexOf("="))).trim(), pair.slice(pair.indexOf("=") + 1).trim()]);
}

// src/render/curl.ts
function word(text) {
  const parts = text.split(placeholder).map((part, index) => index % 2 ? `"$${part}"` : part && shellQuote(part));
  return parts.join("") || "''";
}
function curlCommand({ method, url, headers, login, body }) {
  const multipart = body?.kind === "multipart";
  const implied = body ? "POST" : "GET";
  const sent = headers.filter(([name]) => !(multipart && /^content-type$/i.test(name)));
  const words = [
    "curl -i",
    method === "HEAD" ? "--head" : (method !== implied || body) && `-X ${method}`,
    /[[\]{}]/.test(url.replace(placeholder, "")) && "--globoff",
    word(url),
    login !== void 0 && `-u ${word(login)}`,
    ...sent.map(([name, value]) => `-H ${word(value === "" ? `${name};` : `${name}: ${value}`)}`),
    ...bodyWords(body, headerValue(headers, "content-type"))
  ];
  return words.filter(Boolean).join(" ");
}
function bodyWords(body, contentType) {
  if (!body) return [];
  if (body.kind === "multipart") {
    return [
      ...body.fields.map(([name, value]) => `--form-string ${word(`${name}=${value}`)}`),
      ...body.uploads.map(({ field, source }) => `-F ${word(`${field}=@${JSON.stringify(source)}`)}`)
    ];
  }
  const pairs = body.text.split("&");
  const secretPair = /^([\w.%[\]-]+)=\[redacted:(\w+)_URL\]$/;
  if (/urlencoded/.test(contentType ?? "") && pairs.some((pair) => secretPair.test(pair))) {
    return pairs.map(
      (pair) => secretPair.test(pair) ? `--data-urlencode ${word(pair.replace("_URL]", "]"))}` : `--data-raw ${word(pair)}`
    );
  }
  return [`--data-raw ${word(body.text)}`];
}

// src/evidence/browser-logs.ts
function consoleLog(entries) {
  if (entries.length === 0) return "The pages logged nothing.\n";
  return entries.map(({ level, text, page, resource }) => `[${level}] ${text}${resource ? ` ${resource}` : ""} (on ${page})
`).join("");
}
var named = (headers) => headers.map(([name, value]) => ({ name, value }));
function har(network) {
  const entries = network.map(
    ({ method, url, requestHeaders, requestBody, responseHeaders, status, timeMs, waitMs, ...entry }) => {
      const common = { httpVersion: "HTTP/1.1", cookies: [], headersSize: -1, bodySize: -1 };
      const wait = Math.min(waitMs ?? timeMs, timeMs);
      return {
        startedDateTime: entry.startedAt,
        time: timeMs,
        request: {
          ...{ method, url, ...common, headers: named(requestHeaders) },
          queryString: named([...URL.parse(url)?.searchParams ?? []]),
          postData: requestBody === void 0 ? void 0 : { mimeType: headerValue(requestHeaders, "content-type") ?? "", text: requestBody }
        },
        response: {
          ...{ status: status ?? 0, statusText: "", ...common, headers: named(responseHeaders) },
          content: {
            size: Number(headerValue(responseHeaders, "content-length")) || 0,
            mimeType: headerValue(responseHeaders, "content-type") ?? ""
          },
          redirectURL: headerValue(responseHeaders, "location") ?? "",
          _error: entry.failure
        },
        cache: {},
        timings: { send: 0, wait, receive: timeMs - wait },
        comment: entry.open ? "Still open when the scenario ended" : void 0,
        _resourceType: entry.type
      };
    }
  );
  return `${JSON.stringify({ log: { version: "1.2", creator: { name: "proofgate", version: "1" }, entries } }, null, 1)}
`;
}

// src/evidence/limits.ts
var inEvidenceFile = { characters: 128 * 1024, items: 1e3 };
var inReport = { characters: 2e3, items: 20 };
var claimCharacters = 16 * 1024;
function bounded(observation, limit, cutText = excerpt) {
  const cuts = /* @__PURE__ */ new Set();
  const visit = (value, key) => {
    if (key === "curl") return value;
    if (typeof value === "string") {
      if (value.length <= limit.characters) return value;
      cuts.add(
        `the ${key} is cut to ${count(limit.characters, "character")} of ${value.length.toLocaleString("en-US")}`
      );
      return cutText(value, limit.characters);
    }
    if (Array.isArray(value)) {
      const isList = ["rows", "traces", "lines", "links"].includes(key) && value.length > limit.items;
      if (isList) cuts.add(`${limit.items} of ${value.length} ${key} are kept`);
      return (isList ? value.slice(0, limit.items) : value).map((item) => visit(item, key === "rows" ? "value" : key));
    }
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)]));
  };
  return { kept: visit(observation, ""), cuts: [...cuts] };
}
function boundedClaim(claim, redactor) {
  if (claim.kind === "offences") return { ...claim, offences: claim.offences.slice(0, 100) };
  if (claim.kind === "state") return { ...claim, elements: claim.elements.slice(0, 20) };
  const { reading, operand } = claim;
  const size = (value) => (typeof value === "string" ? value : JSON.stringify(value)).length;
  if (reading.values.reduce((total, value) => total + size(value), 0) <= claimCharacters) return claim;
  const [first] = reading.values;
  const text = typeof first === "string" ? first : JSON.stringify(reading.values);
  const found = operand !== void 0 && operand.text.length < claimCharacters && text.includes(operand.text);
  const part = found ? operand.text : redactor.excerpt(text, 1e3);
  return { ...claim, reading: { ...reading, values: [part], incomplete: "the value is too long to be saved whole" } };
}

// src/evidence/transcript.ts
var headerLines = (headers) => headers.map(([name, value]) => `${name}: ${value}`);
var note = (text) => text ? [`[${text}]`] : [];
function http({ request, response, curl }) {
  const command = curl ?? `${request.method} ${request.url}`;
  if (!response) return [command, "", "[no answer]"];
  const { status, timeMs, headers, body, binary, bytes, incomplete } = response;
  const content = binary ? `[binary body, ${count(bytes, "byte")}]` : body;
  return [command, "", `HTTP ${status} in ${timeMs}ms`, ...headerLines(headers), "", content, ...note(incomplete)];
}
function query({ sql, parameters, columns, rows, rowCount }) {
  const bound = parameters.length ? [`-- parameters: ${JSON.stringify(parameters)}`] : [];
  const table = [
    columns.join(" | "),
    ...rows.map((row) => row.map((value) => value === null ? "NULL" : JSON.stringify(value)).join(" | "))
  ];
  return [
    sql,
    ...bound,
    "",
    ...table,
    `(${count(rowCount, "row")}${rows.length < rowCount ? `; the first ${rows.length} are shown` : ""})`
  ];
}
function mail({ to, headers, text, html, links, attachments }) {
  return [
    `Envelope-To: ${to.join(", ")}`,
    ...headerLines(headers),
    ...["", text],
    ...html === void 0 ? [] : ["", "[HTML part]", html],
    ...links.length ? ["", "[links]", ...links] : [],
    ...attachments.map(({ name, type, bytes }) => `[attachment: ${name}, ${type}, ${count(bytes, "byte")}]`)
  ];
}
function load({ request, users, durationMs, requests, errors, outcomes, percentiles }) {
  return [
    `${request.method} ${request.url}`,
    `${count(users, "user")} made ${count(requests, "request")} in ${durationMs}ms, with ${count(errors, "error")}`,
    ...Object.entries(outcomes).map(([outcome, times]) => `${times} x ${outcome}`),
    ...Object.entries(percentiles ?? {}).map(([name, ms]) => `${name}: ${ms}ms`)
  ];
}
function observationLines(observation) {
  switch (observation.kind) {
    case "http":
      return http(observation);
    case "query":
      return query(observation);
    case "mail":
      return mail(observation);
    case "load":
      return load(observation);
    case "command": {
      const { command, output, exitCode, timeMs, incomplete } = observation;
      return [
        `$ ${command}`,
        output.trimEnd(),
        ...note(incomplete),
        `[exit code ${exitCode ?? "none"} after ${timeMs}ms]`
      ];
    }
    case "links":
      return observation.traces.map(({ url, hops, error, unfetched }) => {
        const way = hops.map((hop, index) => `${index ? `${hop.url} ` : ""}${hop.status}`);
        return [url, ...way, error, unfetched && `not fetched: ${unfetched}`].filter(Boolean).join(" -> ");
      });
    case "download": {
      const { name, url, bytes, sha256: sha2562, binary, text, incomplete } = observation;
      return [
        `${name} from ${url}`,
        `${count(bytes, "byte")}, SHA-256 ${sha2562}`,
        "",
        binary ? "[binary file]" : text,
        ...note(incomplete)
      ];
    }
    case "measurements":
      return [observation.title, ...observation.lines];
    case "picture":
      return [`[picture: ${observation.path}]`];
  }
}
function transcript(heading, spec, steps) {
  const entries = steps.map(({ file, line, text, status, expected, actual, exhibits }) => [
    `## ${formatPlace({ file: file ?? spec, line })}  ${text}`,
    ...expected ? [`expected: ${expected}`] : [],
    ...actual ? [`actual:   ${actual}`] : [],
    `result:   ${status}`,
    ...exhibits.flatMap((exhibit) => ["", ...observationLines(exhibit)])
  ]);
  return `${[[`# ${heading}`], ...entries].map((lines) => lines.join("\n")).join("\n\n")}
`;
}

// src/evidence/seal.ts
var judgedHeaders = /^(content-type|content-security-policy|x-content-type-options|x-frame-options|strict-transport-security)$/i;
function seal(raw, redactor, proof) {
  const record2 = redactor.data(raw);
  for (const spec of record2.specs) {
    for (const { id, title, attempts } of spec.scenarios) {
      for (const attempt of attempts)
        sealAttempt(attempt, `${id}: ${title} (attempt ${attempt.attempt})`, spec.path, proof);
    }
  }
  return record2;
}
function sealAttempt({ steps, browser }, heading, spec, proof) {
  const written = allSteps(steps).filter((step) => !step.steps);
  for (const step of written) step.exhibits = step.exhibits.map(withCurl);
  for (const [file, group] of Map.groupBy(written, ({ evidence }) => evidence[0])) {
    if (file) proof.write(file, printable(transcript(heading, spec, group)));
  }
  for (const step of written) shrink(step);
  if (!browser) return;
  proof.write(browser.files.console, printable(consoleLog(browser.console)));
  proof.write(browser.files.network, har(browser.network));
  browser.console = browser.console.filter(({ level }) => /error|exception|assert/.test(level));
  browser.network = browser.network.filter(({ topLevel, status = 400 }) => topLevel || status >= 400).map(forJudge);
}
function withCurl(observation) {
  return observation.kind === "http" ? { ...observation, curl: curlCommand(observation.request) } : observation;
}
function shrink(step) {
  step.exhibits = step.exhibits.map((exhibit) => bounded(exhibit, inReport).kept);
  if (step.claim && !claimAgrees(step)) step.claimWithheld = true;
}
function claimAgrees({ claim, status }) {
  try {
    const outcome = claim && judgeClaim(claim).outcome;
    return status === "passed" ? outcome === "held" : status === "failed" ? outcome === "failed" : outcome !== "held";
  } catch {
    return false;
  }
}
function forJudge({ requestBody: _, ...entry }) {
  return {
    ...entry,
    requestHeaders: [],
    responseHeaders: entry.responseHeaders.filter(([name]) => judgedHeaders.test(name))
  };
}

// src/judge/audits/defect.ts
function placeOf({ region }, url) {
  return ["header", "nav", "footer"].includes(region) ? region : `${region} ${routeOf(url)}`;
}
function inRegion({ region }) {
  return region ? ` in ${region}` : "";
}
function grouped(items, causeOf2) {
  return [...Map.groupBy(items, causeOf2)];
}

// src/judge/audits/requests.ts
function isFailedRequest({ toApp, status, failure }) {
  if (status !== void 0) return toApp && status >= 500;
  return toApp && failure !== void 0 && !/ERR_ABORTED|ERR_BLOCKED_BY/.test(failure);
}
function isMissingCode({ toApp, type, status = 0 }) {
  return toApp && (type === "script" || type === "stylesheet") && status >= 400;
}
function outcomeOf({ status, failure }) {
  return status === void 0 ? `no answer${failure ? ` (${failure})` : ""}` : `status ${status}`;
}
function requestDefects(network) {
  const faulty = network.filter((entry) => entry.type !== "image" && (isFailedRequest(entry) || isMissingCode(entry)));
  return grouped(faulty, ({ method, url }) => `${method} ${routeOf(url)}`).map(([cause, [entry]]) => {
    const failed = isFailedRequest(entry);
    return {
      ...{ rule: "requests", cause, url: entry.url, subject: cause, elements: [] },
      check: failed ? "failed" : "missing",
      severity: failed ? "major" : "minor",
      message: `${cause} got ${outcomeOf(entry)}`,
      measured: outcomeOf(entry),
      required: `a status below ${failed ? 500 : 400}`
    };
  });
}

// src/judge/audits/console.ts
function pageErrors(entries) {
  return entries.filter(
    ({ level, resource }) => ["error", "assert", "exception"].includes(level) && resource === void 0
  );
}
function consoleOffences(entries, network) {
  const faulty = new Set(
    network.filter((entry) => isFailedRequest(entry) || isMissingCode(entry)).map(({ url }) => url)
  );
  const failedLoads = entries.filter(({ resource }) => resource !== void 0 && faulty.has(resource));
  const lines = [...pageErrors(entries), ...failedLoads].map(
    ({ text, resource }) => headline(text) + (resource ? ` ${resource}` : "")
  );
  return [...new Set(lines)];
}
var headline = (text) => shorten(text.split("\n")[0] ?? "", 200);
function consoleDefects(entries) {
  const causeOf2 = ({ text }) => headline(text).replace(/https?:\/\/\S+|\w*\d\w*/g, "#");
  return grouped(pageErrors(entries), causeOf2).map(([cause, [{ level, text, page }]]) => {
    const uncaught = level === "exception";
    return {
      ...{ rule: "console", cause, url: page, subject: "console", elements: [], required: "no errors" },
      check: uncaught ? "exception" : "error",
      severity: uncaught ? "major" : "minor",
      message: `${uncaught ? "Uncaught" : "Console error:"} ${headline(text)}`,
      measured: headline(text)
    };
  });
}

// src/judge/scenario.ts
function isOwnExpectation(step) {
  return step.expectation && step.phase === "main";
}
function judgeSteps(attempt) {
  if (attempt.blockedBy) return { verdict: "blocked", blockedBy: attempt.blockedBy };
  const { steps } = attempt;
  const setup = failedStep(steps.filter(({ phase }) => phase === "setup"));
  if (setup) {
    const reason = `Its set-up failed at line ${setup.line}${setup.file ? ` of ${setup.file}` : ""}: ${setup.text}`;
    return { verdict: "blocked", blockedBy: { kind: "environment", reason, log: [setup.actual] } };
  }
  const held = steps.some((step) => isOwnExpectation(step) && step.status === "passed");
  const whole = allSteps(steps).every(({ status }) => status === "passed");
  const failed = allSteps(steps).some(({ status }) => status === "failed");
  return { verdict: failed ? "fail" : !held ? "not-verified" : whole ? "pass" : "partial", blockedBy: null };
}
function stepResult({ type: _type, claim: _claim, claimWithheld: _withheld, steps, ...step }) {
  return steps ? { ...step, steps: steps.map(stepResult) } : step;
}
function judgeAttempt(record2) {
  const { attempt, durationMs, cuts, browser } = record2;
  const result = { attempt, ...judgeSteps(record2), steps: record2.steps.map(stepResult), durationMs, cuts };
  if (!browser) return result;
  const pages = browser.pages.map(({ url, title, copy, views }) => ({ url, title, copy, views }));
  const errors = [...new Set(pageErrors(browser.console).map(({ text }) => text))].slice(0, 20);
  return { ...result, browser: { pages, navigations: browser.navigations, errors, files: browser.files } };
}
function judgeScenario(spec, scenario) {
  const { id, title, line, covers, replay } = scenario;
  const attempts = scenario.attempts.map(judgeAttempt);
  const failure = attempts.find(({ verdict }) => verdict === "fail");
  const unrun = {
    attempt: 1,
    verdict: "not-verified",
    blockedBy: null,
    steps: [],
    durationMs: 0,
    cuts: []
  };
  const shown = failure ?? attempts.at(-1) ?? unrun;
  const recovered = failure && attempts.some(({ verdict }) => verdict === "pass" || verdict === "partial");
  const used = scenario.attempts.flatMap(({ steps }) => allSteps(steps)).flatMap(({ type }) => type ?? []);
  return {
    ...{ spec, id, title, line, covers, replay },
    types: ["api", "db", "mail", "ui", "static"].filter((type) => used.includes(type)),
    ...shown,
    verdict: scenario.skipped !== void 0 ? "skipped" : recovered ? "flaky" : shown.verdict,
    attempts: attempts.filter((attempt) => attempt !== shown)
  };
}

// src/judge/coverage.ts
var precedence = ["failed", "not-verified", "manual", "proven"];
function judgeCoverage(spec, scenarios) {
  const covering = /* @__PURE__ */ new Map();
  for (const scenario of scenarios) {
    const ids = /* @__PURE__ */ new Set([
      ...scenario.covers,
      ...scenario.steps.flatMap((step) => step.phase === "main" ? step.proves : [])
    ]);
    for (const id of ids) covering.set(id, [...covering.get(id) ?? [], scenario]);
  }
  return spec.requirements.map(({ id, text, line }) => {
    const named2 = covering.get(id) ?? [];
    const shown = named2.filter(({ verdict }) => verdict !== "skipped").map((scenario) => shownBy(scenario, id));
    const status = precedence.find((candidate) => shown.some((entry) => entry.status === candidate)) ?? "not-verified";
    const evidence = shown.filter((entry) => status !== "failed" || entry.status === status).flatMap((entry) => entry.steps);
    return {
      ...{ spec: spec.path, id, text, line, status },
      scenarios: named2.map((scenario) => scenario.id),
      evidence: [...new Set(evidence.flatMap((step) => step.evidence))]
    };
  });
}
function shownBy(scenario, id) {
  const speaksFor = (step) => (step.proves.length ? step.proves : scenario.covers).includes(id);
  const checks = scenario.steps.filter((step) => isOwnExpectation(step) && speaksFor(step));
  const held = checks.filter(({ status }) => status === "passed");
  const allHeld = checks.length > 0 && held.length === checks.length;
  if (scenario.verdict === "blocked") return { status: "not-verified", steps: [] };
  const failure = scenario.steps.find(({ status }) => status === "failed");
  const named2 = checks.filter(({ proves }) => proves.length > 0);
  const isPast = named2.length > 0 && named2.every(({ status }) => status === "passed");
  if (failure && (failure.expectation ? speaksFor(failure) : !isPast)) return { status: "failed", steps: [failure] };
  const steps = allSteps(scenario.steps);
  if (steps.some(({ status }) => status === "prose")) return { status: "not-verified", steps: [] };
  const manual = steps.some((step) => step.status === "manual" && speaksFor(step));
  if (manual && held.length === checks.length) return { status: "manual", steps: held };
  return allHeld ? { status: "proven", steps: held } : { status: "not-verified", steps: [] };
}

// src/judge/findings.ts
import { createHash as createHash2 } from "node:crypto";

// src/judge/audits/accessibility.ts
var severities = { critical: "critical", serious: "major", moderate: "minor", minor: "trivial" };
function accessibilityDefects(violations, url, device) {
  const causeOf2 = ({ rule, contrast, element }) => {
    const ofDocument = /^(html|head > meta)\b/.test(element.selector);
    return `${rule} ${contrast?.colours ?? (ofDocument ? "document" : placeOf(element, url))}`;
  };
  return grouped(violations, causeOf2).map(([cause, group]) => {
    const [{ rule, impact, help, detail, contrast, element }] = group;
    const where = group.length === 1 ? element.name + inRegion(element) : `${count(group.length, "element")}, such as ${element.name},`;
    const measured = contrast ? `contrast ${contrast.ratio}` : detail;
    const required = contrast ? `contrast ${contrast.needed}` : help;
    const verb = group.length === 1 ? ["has", "breaks"] : ["have", "break"];
    const message = contrast ? `${where} ${verb[0]} a contrast of ${contrast.ratio} (${contrast.colours}); ${contrast.needed} needed` : `${where} ${verb[1]} the rule ${rule}: ${help}`;
    const elements = group.map((violation) => violation.element);
    return {
      rule: "accessibility",
      check: rule,
      cause,
      severity: severities[impact],
      message,
      measured,
      required,
      url,
      elements,
      device
    };
  });
}

// src/judge/audits/images.ts
function imageDefects(images, url, device) {
  const folderOf = (image) => routeOf(image.url).replace(/[^/]*$/, "");
  const broken = images.filter(({ loaded }) => !loaded);
  return grouped(broken, (image) => `${image.region} ${image.selector} ${folderOf(image)}`).map(([cause, group]) => {
    const [first] = group;
    const address = shorten(pathOf(first.url), 120);
    const message = `${count(group.length, "image")}${inRegion(first)} did not load: ${address}${group.length > 1 ? " and others" : ""}`;
    const measured = `${group.length} not loaded`;
    return {
      rule: "images",
      check: "broken",
      cause,
      severity: "major",
      message,
      measured,
      required: "every image loads",
      url,
      elements: group,
      device
    };
  });
}

// src/judge/audits/overflow.ts
function overflowDefects({ page, device, hasViewportTag, offenders }, url) {
  if (page <= device + 1) return [];
  const shared = {
    rule: "overflow",
    severity: "major",
    url,
    device: "phone",
    measured: `${page} px`,
    required: `${device} px`
  };
  const size = `The page is ${page} px wide on a ${device} px screen`;
  if (!hasViewportTag && page >= 980 && device < 980) {
    const message = `${size}: it has no viewport tag with width=device-width`;
    return [{ ...shared, check: "viewport", cause: "viewport", message, subject: "meta[name=viewport]", elements: [] }];
  }
  const [widest] = offenders;
  const cause = widest ? `${placeOf(widest, url)} ${widest.selector}` : "page";
  const culprit = widest ? `: ${widest.selector} ends at ${Math.round(widest.box.x + widest.box.width)} px` : "";
  return [
    {
      ...shared,
      check: "width",
      cause,
      message: size + culprit,
      subject: widest ? void 0 : "html",
      elements: offenders
    }
  ];
}

// src/judge/audits/security.ts
function headerGaps({ url, headers }) {
  const value = (name) => headerValue(headers, name) ?? "";
  const policy = value("content-security-policy");
  const ancestors = /frame-ancestors\s+([^;,]+)/i.exec(policy)?.[1];
  const unframed = ancestors ? !/(^|\s)(\*|https?:)(\s|$)/.test(ancestors) : /^(deny|sameorigin)\b/i.test(value("x-frame-options"));
  const checks = [
    ["csp", policy.trim() !== "", "Content-Security-Policy header"],
    ["nosniff", /^nosniff\b/i.test(value("x-content-type-options")), "X-Content-Type-Options: nosniff header"],
    ["framing", unframed, "X-Frame-Options or frame-ancestors against framing"],
    [
      "hsts",
      !url.startsWith("https:") || /max-age="?0*[1-9]/i.test(value("strict-transport-security")),
      "Strict-Transport-Security header"
    ]
  ];
  return checks.filter(([, holds]) => !holds).map(([check, , missing]) => ({
    check,
    subject: "response headers",
    missing,
    message: `The response has no ${missing}`
  }));
}
function cookiesSet(answers) {
  const cookies = /* @__PURE__ */ new Map();
  for (const { url, headers } of answers) {
    for (const [, line] of headers.filter(([name]) => name.toLowerCase() === "set-cookie")) {
      const [pair = "", ...rest] = line.split(";").map((part) => part.trim());
      const [name, value] = [pair.slice(0, Math.max(0, pair.indexOf("="))), pair.slice(pair.indexOf("=") + 1)];
      const attributes = rest.map((attribute) => attribute.toLowerCase());
      const removed = value === "" || attributes.some((attribute) => /^max-age=(0|-\d+)$|^expires=.*1970/.test(attribute));
      if (removed || /csrf|xsrf/i.test(name)) continue;
      const session = /sess|(^|[^a-z])sid($|[^a-z])|auth|token|jwt|login|remember/i.test(name) || isOpaque(value) && !attributes.some((attribute) => /^(max-age|expires)=/.test(attribute));
      cookies.set(name, { name, attributes, url, https: url.startsWith("https:"), session });
    }
  }
  return [...cookies.values()];
}
var isOpaque = (value) => /^[\w.+/=%-]{16,}$/.test(value) && /\d/.test(value) && !/^(\/|%2f)/i.test(value);
function cookieGaps({ name, attributes, https }) {
  const flags = [
    ["HttpOnly", attributes.includes("httponly")],
    ["SameSite", attributes.some((attribute) => /^samesite=(lax|strict)$/.test(attribute))],
    ["Secure", !https || attributes.includes("secure")]
  ];
  const missing = flags.filter(([, holds]) => !holds).map(([flag]) => flag).join(" or ");
  return missing ? [{ check: "cookie", subject: `cookie "${name}"`, missing, message: `The cookie "${name}" is not ${missing}` }] : [];
}
function securityDefects(network, cookies) {
  const defect = (url, { check, subject, missing, message }) => ({
    ...{ rule: "security", check, url, subject, message, elements: [], measured: "absent", required: missing },
    cause: `${check} ${subject}`,
    severity: missing.includes("HttpOnly") ? "major" : "minor"
  });
  const pages = network.filter(({ toApp, topLevel, status = 0, responseHeaders }) => {
    return toApp && topLevel && status >= 200 && status < 300 && /html/.test(headerValue(responseHeaders, "content-type") ?? "");
  });
  return [
    ...pages.flatMap(
      ({ url, responseHeaders: headers }) => headerGaps({ url, headers }).map((gap) => defect(url, gap))
    ),
    ...cookies.filter(({ session }) => session).flatMap((cookie) => cookieGaps(cookie).map((gap) => defect(cookie.url, gap)))
  ];
}

// src/judge/audits/tap-targets.ts
var comfortableSide = 44;
var majorBelow = 36;
function tapTargetDefects(targets, url, needed = comfortableSide) {
  const small = targets.filter((target) => !target.inSentence && Math.min(target.width, target.height) < needed);
  return grouped(small, (target) => causeOf(target, url)).map(([cause, group]) => {
    const [first] = group;
    const sides = ["height", "width"].filter((side) => group.some((target) => target[side] < needed));
    const shared = sides.filter((side) => group.every((target) => target[side] < needed));
    const measured = (shared.length ? shared : sides).map(
      (side) => `${range(
        group.map((target) => target[side]),
        needed
      )} px ${side === "height" ? "tall" : "wide"}`
    ).join(" and ");
    const subject = group.length === 1 ? `${first.name}${inRegion(first)} is` : `${count(group.length, first.noun, plural(first.noun))}${inRegion(first)} are`;
    const shortest = group.reduce((least, { width, height }) => Math.min(least, width, height), needed);
    return {
      ...{ rule: "tap-targets", check: "size", cause, url, measured, device: "phone" },
      severity: shortest < majorBelow ? "major" : "minor",
      message: `${subject} ${measured}; ${needed} px needed`,
      required: `${needed} px`,
      elements: group
    };
  });
}
function causeOf(target, url) {
  const [parent = "", own = parent] = target.selector.split(" > ").map((step) => step.split(".", 2).join("."));
  const style = own.includes(".") ? own : `${parent} > ${own}`;
  const place = target.region === "main" && !style.includes(".") ? placeOf(target, url) : target.region;
  return `${place} ${target.noun} ${style}`;
}
var plural = (noun) => /(x|ch)$/.test(noun) ? `${noun}es` : `${noun}s`;
function range(lengths, needed) {
  const sorted = lengths.toSorted((a, b) => a - b);
  const [least, most] = [sorted[0] ?? 0, sorted.at(-1) ?? 0].map(
    (px) => Math.round(px) === needed ? px : Math.round(px)
  );
  return least === most ? String(least) : `${least} to ${most}`;
}

// src/judge/audits/vitals.ts
var bounds = [
  { vital: "LCP", type: "ms", limit: 2500 },
  { vital: "CLS", type: "number", limit: 0.1 },
  { vital: "INP", type: "ms", limit: 500 }
];
var poorLayoutShift = 0.25;
function vitalDefects(navigations) {
  return navigations.flatMap(
    ({ url, vitals, slowNetwork }) => bounds.flatMap(({ vital, type, limit }) => {
      const value = vitals[vital] ?? 0;
      if (value <= limit || slowNetwork && type === "ms") return [];
      const [measured, required] = [formatQuantity(value, type), `at most ${formatQuantity(limit, type)}`];
      const severity = vital === "CLS" && value > poorLayoutShift ? "major" : "minor";
      const message = `${vital} of ${routeOf(url)} is ${measured}; ${required} needed`;
      return [
        {
          rule: "vitals",
          check: vital,
          cause: `${vital} ${routeOf(url)}`,
          severity,
          message,
          measured,
          required,
          url,
          subject: "page",
          elements: []
        }
      ];
    })
  );
}

// src/judge/findings.ts
var severities2 = ["blocker", "critical", "major", "minor", "trivial"];
function findingId({ rule, cause }) {
  return `${rule}-${createHash2("sha256").update(`${rule} ${cause}`).digest("hex").slice(0, 8)}`;
}
function pageDefects({ url, device, tapTargets, width, violations, images }) {
  return [
    ...tapTargetDefects(tapTargets ?? [], url),
    ...width ? overflowDefects(width, url) : [],
    ...accessibilityDefects(violations ?? [], url, device),
    ...imageDefects(images ?? [], url, device)
  ];
}
function sightingsIn(browser, scenario, measurements) {
  const { pages, console, network, cookies, navigations, files } = browser;
  const seen = (defects, file, page) => defects.map((defect) => ({ defect, scenario, page, files: [file] }));
  return [
    ...pages.flatMap((page) => seen(pageDefects(page), measurements, page)),
    ...seen(consoleDefects(console), files.console),
    ...seen([...requestDefects(network), ...securityDefects(network, cookies)], files.network),
    ...seen(vitalDefects(navigations), measurements)
  ];
}
function measurementsFile(specFolder) {
  return `${specFolder}/ui/observations.md`;
}
function judgeFindings({ specs, settings }) {
  const sightings = specs.flatMap(
    ({ path: path3, folder, scenarios }) => scenarios.flatMap(
      ({ id, attempts }) => attempts.flatMap(
        ({ browser }) => browser ? sightingsIn(browser, { spec: path3, id }, measurementsFile(folder)) : []
      )
    )
  ).filter(({ defect }) => settings.audits.includes(defect.rule));
  const ruleFor = ({ defect }) => settings.ignore.find((rule) => ignores(rule, defect));
  const byCause = (list) => grouped(list, ({ defect }) => findingId(defect)).map(([, group]) => group);
  const worstFirst = (a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1);
  return {
    findings: byCause(sightings.filter((sighting) => !ruleFor(sighting))).map(toFinding).sort(worstFirst),
    ignored: byCause(sightings.filter(ruleFor)).map((group) => ({ ...toFinding(group), reason: ruleFor(group[0])?.reason ?? "" })).sort(worstFirst)
  };
}
var rank = ({ severity }) => severities2.indexOf(severity);
function ignores({ rule, id, route, element }, defect) {
  const routePattern = route && new RegExp(`^${route.split("*").map(RegExp.escape).join(".*")}$`);
  const selectors = defect.subject ? [defect.subject] : defect.elements.map(({ region, selector, name }) => `${region} ${selector} ${name}`);
  return (rule === void 0 || [defect.rule, defect.check, `${defect.rule}/${defect.check}`].includes(rule)) && (id === void 0 || id === findingId(defect)) && (!routePattern || [routeOf(defect.url), pathOf(defect.url).split("?")[0] ?? ""].some((path3) => routePattern.test(path3))) && (element === void 0 || selectors.every((selector) => selector.includes(element)));
}
function selectorOf({ region = "", selector = "" } = {}) {
  return region === "" || selector.split(/[ .]/)[0] === region ? selector : `${region} ${selector}`;
}
function toFinding(group) {
  const worse = (a, b) => rank(a.defect) - rank(b.defect) || b.defect.elements.length - a.defect.elements.length;
  const { defect, page, files } = group.toSorted(worse)[0] ?? group[0];
  const { rule, check, severity, message, measured, required, subject, elements } = defect;
  const id = findingId(defect);
  const picture = page?.crops[id] ?? group.map((sighting) => sighting.page?.crops[id]).find(Boolean);
  const outlines = group.flatMap(({ defect: { device, elements: found }, page: where }) => {
    const view = where?.views.find((candidate) => candidate.device === device);
    return view && found.length ? [{ picture: view.picture, device: view.device, boxes: found.slice(0, 50).map(({ box }) => box) }] : [];
  });
  const pictured = page?.views.find(({ device }) => device === defect.device)?.picture;
  return {
    ...{ id, rule, check, severity, message, measured, required },
    element: subject ?? selectorOf(elements[0]),
    routes: [...new Set([defect, ...group.map((sighting) => sighting.defect)].map(({ url }) => routeOf(url)))],
    scenarios: [...new Map(group.map(({ scenario }) => [`${scenario.spec} ${scenario.id}`, scenario])).values()],
    ...picture && { picture },
    outlines,
    delta: null,
    evidence: [picture, pictured, ...files].filter((file) => file !== void 0)
  };
}

// src/judge/not-executed.ts
function listNotExecuted(record2, scenarios, coverage) {
  const entries = [];
  if (record2.specs.length === 0) {
    entries.push({ what: "Any spec", why: 'None was named or found. Set "specs" in the config.' });
  }
  for (const { path: file, draft, scenarios: written } of record2.specs) {
    if (draft) entries.push({ what: file, why: "The spec is a draft.", file });
    else if (written.length === 0) entries.push({ what: file, why: "The spec has no scenarios.", file });
    for (const { id, title, line, selected, skipped } of draft ? [] : written) {
      const why = selected ? skipped && `Skipped: ${skipped}` : "Left out by --only.";
      if (why) entries.push({ what: `${id}: ${title}`, why, file, line });
    }
  }
  entries.push(...scenarios.flatMap(leftIn), ...unauditedPages(record2));
  for (const { spec: file, id, text, line, status, scenarios: named2 } of coverage) {
    if (status !== "not-verified") continue;
    const uncovered = `No scenario ${record2.settings.partial ? "of this run " : ""}covers it.`;
    entries.push({
      what: `${id}: ${text}`,
      why: named2.length ? `${named2.join(", ")} did not prove it.` : uncovered,
      file,
      line
    });
  }
  return entries;
}
function unauditedPages({ specs }) {
  return specs.flatMap(
    ({ path: file, scenarios }) => scenarios.flatMap(
      ({ id, line, attempts }) => (attempts[0]?.browser?.unaudited ?? []).map(({ url, why }) => ({
        what: `${id}: the audits of ${pathOf(url)}`,
        why,
        file,
        line
      }))
    )
  );
}
function leftIn({ spec, id, title, line, verdict, blockedBy, steps }) {
  if (verdict === "skipped") return [];
  const whole = { what: `${id}: ${title}`, file: spec, line };
  const lines = allSteps(steps).flatMap((step) => {
    const setAside = step.status === "skipped" && step.actual !== "" && verdict !== "blocked";
    if (step.steps || !(step.status === "prose" || step.status === "manual" || setAside)) return [];
    return [{ what: `${id}: ${step.text}`, why: step.actual, file: step.file ?? spec, line: step.line }];
  });
  if (blockedBy) return [{ ...whole, why: blockedBy.reason }, ...lines];
  if (verdict === "not-verified") return [{ ...whole, why: "No expectation ran." }, ...lines];
  const unreached = allSteps(steps).filter(({ status, actual }) => status === "skipped" && actual === "");
  if (unreached.length === 0) return lines;
  const why = verdict === "partial" ? "They rest on a line that was not executed." : "An earlier step failed.";
  return [
    ...lines,
    {
      what: `${id}: ${count(unreached.length, "later step")}`,
      why,
      file: unreached[0]?.file ?? spec,
      line: unreached[0]?.line
    }
  ];
}

// src/judge/verdict.ts
function judgeRun(record2) {
  const judged = record2.specs.filter(({ draft }) => !draft).map((spec) => {
    const scenarios2 = spec.scenarios.filter(({ selected }) => selected).map((scenario) => judgeScenario(spec.path, scenario));
    return { scenarios: scenarios2, coverage: judgeCoverage(spec, scenarios2) };
  });
  const scenarios = judged.flatMap((spec) => spec.scenarios);
  const coverage = judged.flatMap((spec) => spec.coverage);
  const { findings, ignored } = judgeFindings(record2);
  const causes = causesOf(record2, scenarios, coverage, findings);
  const verdict = ["fail", "blocked", "pass-with-risks"].find((candidate) => causes[candidate].length > 0);
  return {
    format: 1,
    verdict: verdict ?? "pass",
    reasons: Object.values(causes).flat(),
    startedAt: record2.startedAt,
    durationMs: record2.durationMs,
    specs: record2.specs.map(({ path: path3, title, draft, budgets }) => ({ path: path3, title, draft, budgets })),
    ...{ scenarios, coverage, findings, ignored },
    notExecuted: listNotExecuted(record2, scenarios, coverage),
    usage: { modelCalls: 0 }
  };
}
function causesOf(record2, scenarios, coverage, findings) {
  const { partial } = record2.settings;
  const say = (items, noun, one, many = one) => {
    const ids = listOf(items.map(({ id }) => id));
    return items.length ? [`${count(items.length, noun)} ${items.length === 1 ? one : many}: ${ids}.`] : [];
  };
  const having = (...verdicts) => scenarios.filter(({ verdict }) => verdicts.includes(verdict));
  const withStep = (status) => having("partial").filter(({ steps }) => allSteps(steps).some((step) => step.status === status));
  const unfinished = having("partial").filter(
    ({ steps }) => allSteps(steps).some(({ status }) => status === "prose" || status === "skipped")
  );
  const unproven = coverage.filter(
    ({ status, scenarios: named2 }) => status === "not-verified" && (!partial || named2.length > 0)
  );
  const empty = record2.specs.filter((spec) => !partial && !spec.draft && spec.scenarios.length === 0);
  const open = findings.filter(({ delta }) => delta !== "RESOLVED");
  const stopping = open.filter(({ severity, delta }) => {
    const isMajor = severity === "critical" || severity === "major";
    return severity === "blocker" || isMajor && (delta === "NEW" || delta === "REGRESSED");
  });
  const causes = {
    fail: [
      ...say(having("fail"), "scenario", "failed"),
      ...say(having("flaky"), "scenario", "is flaky", "are flaky"),
      ...say(stopping, "finding", "stops the run", "stop the run")
    ],
    blocked: [
      ...having("skipped").length === scenarios.length ? ["No scenario ran."] : [],
      ...say(
        empty.map(({ path: path3 }) => ({ id: path3 })),
        "spec",
        "has no scenarios",
        "have no scenarios"
      ),
      ...say(having("blocked"), "scenario", "was blocked", "were blocked"),
      ...say(having("not-verified"), "scenario", "ran no expectation"),
      ...say(unfinished, "scenario", "has lines that were not executed", "have lines that were not executed"),
      ...say(unproven, "requirement", "has no evidence", "have no evidence")
    ],
    "pass-with-risks": [
      ...say(having("skipped"), "scenario", "is skipped", "are skipped"),
      ...say(withStep("manual"), "scenario", "needs a manual check", "need a manual check"),
      ...unauditedPages(record2).length ? ["Some pages could not be audited."] : [],
      ...open.length ? [`${count(open.length, "finding")} ${open.length === 1 ? "is" : "are"} open.`] : []
    ]
  };
  return causes;
}

export {
  proofFiles,
  fileName,
  Names,
  preconditionFolder,
  specFolders,
  AttemptFiles,
  pageName,
  sha256,
  readManifest,
  readProofFile,
  allSteps,
  judgeClaim,
  canHoldTooEarly,
  accessibilityDefects,
  isFailedRequest,
  outcomeOf,
  pageErrors,
  consoleOffences,
  overflowDefects,
  headerGaps,
  cookiesSet,
  cookieGaps,
  tapTargetDefects,
  findingId,
  pageDefects,
  measurementsFile,
  inEvidenceFile,
  bounded,
  boundedClaim,
  judgeSteps,
  Redactor,
  observationLines,
  seal,
  claimAgrees,
  judgeRun
};
