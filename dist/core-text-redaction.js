import {
  patternFor
} from "./judge-routes.js";
import {
  allSteps
} from "./judge-scenario.js";
import {
  fitsWildcards,
  matchPattern
} from "./core-text-pattern-match.js";
import {
  severities
} from "./core-result.js";
import {
  asText,
  isBigInteger,
  jsonText
} from "./core-json.js";
import {
  anyEncoding,
  attemptAudits,
  isAuditOn,
  pageDefects,
  recoded,
  spellings,
  trafficAudits
} from "./page-sweep-survey.js";
import {
  formatQuantity,
  parseQuantity,
  quantityExample
} from "./core-text-quantity.js";
import {
  grouped,
  pathOf,
  routeOf
} from "./core-page.js";
import {
  asRead,
  count,
  excerpt,
  listOf,
  severalMatches
} from "./core-text-wording.js";

// src/judge/findings.ts
import { createHash } from "node:crypto";

// src/judge/merged-findings.ts
import { hash } from "node:crypto";
function sharedIds(defects) {
  const groups = /* @__PURE__ */ new Map();
  const keysOf = (id, { rule, sharedWith = [] }) => [
    id,
    ...sharedWith.map((key) => `${rule}-${hash("sha256", `${rule} shared ${key}`).slice(0, 8)}`)
  ];
  for (const [id, defect] of defects) {
    const joined = new Set(keysOf(id, defect).flatMap((key) => [key, ...groups.get(key) ?? []]));
    for (const key of joined) groups.set(key, joined);
  }
  const own = new Set(defects.map(([id]) => id));
  return new Map([...own].map((id) => [id, [...groups.get(id) ?? []].filter((key) => !own.has(key)).sort()]));
}
function merged(findings) {
  const keyOf = ({ id, group, delta, failsRun, checked, reason }) => JSON.stringify([group ?? id, delta, failsRun, checked, reason]);
  const taken = /* @__PURE__ */ new Set();
  return [...Map.groupBy(findings, keyOf).values()].flatMap((parts) => {
    const [lead, ...others] = parts.toSorted((a, b) => severities.indexOf(a.severity) - severities.indexOf(b.severity));
    if (!lead?.group || others.length === 0) return parts;
    const id = taken.has(lead.group) ? lead.id : lead.group;
    taken.add(id);
    return {
      ...lead,
      id,
      message: `${lead.message} (and ${count(others.length, "other")} of the same cause)`,
      routes: [...new Set([lead, ...others].flatMap(({ routes }) => routes))],
      scenarios: [
        ...new Map(parts.flatMap(({ scenarios }) => scenarios).map((one) => [`${one.spec} ${one.id}`, one])).values()
      ],
      outlines: parts.flatMap(({ outlines }) => outlines),
      ageDays: lead.ageDays === null ? null : Math.max(...parts.map(({ ageDays }) => ageDays ?? 0)),
      parts: [lead, ...others].map((part) => ({ ...part, outlines: [] }))
    };
  });
}
function unmerged(findings) {
  return findings.flatMap((finding) => finding.parts ?? finding);
}

// src/judge/findings.ts
function findingId({ rule, cause }) {
  return `${rule}-${createHash("sha256").update(`${rule} ${cause}`).digest("hex").slice(0, 8)}`;
}
function sightingsIn({ browser, inspections = {}, steps }, scenario, measurements, routes) {
  const seen = (defects, files2, page) => defects.map((defect) => {
    const [plain, route] = [routeOf(defect.url), patternFor(routeOf(defect.url), routes)];
    const general = (text) => route === plain ? text : text.replace(plain, () => route);
    const { cause, message, subject } = defect;
    const onRoute = {
      ...defect,
      cause: general(cause),
      message: general(message),
      subject: subject && general(subject)
    };
    return { defect: onRoute, scenario, page, files: files2, plainId: findingId(defect), route };
  });
  const transcripts = [...new Set(allSteps(steps).flatMap(({ evidence }) => evidence.slice(0, 1)))];
  const ofContent = attemptAudits.flatMap(
    ({ field, judge }) => field in inspections ? seen(judge(inspections[field]), transcripts) : []
  );
  if (!browser) return ofContent;
  const files = { ...browser.files, measurements };
  return [
    ...browser.pages.flatMap((page) => seen(pageDefects(page), [measurements], page)),
    ...trafficAudits.flatMap(({ judge, evidence }) => seen(judge(browser), [files[evidence]])),
    ...ofContent
  ];
}
function measurementsFile(specFolder) {
  return `${specFolder}/ui/observations.md`;
}
function judgeFindings({ specs, settings, routes }, leaveOut) {
  const sightings = specs.flatMap(
    ({ path, folder, scenarios }) => scenarios.flatMap(
      ({ id, attempts }) => attempts.filter((attempt) => !leaveOut.has(attempt)).flatMap((attempt) => sightingsIn(attempt, { spec: path, id }, measurementsFile(folder), routes))
    )
  ).filter(({ defect }) => isAuditOn(defect.rule, settings.audits));
  const shared = sharedIds(sightings.map(({ defect }) => [findingId(defect), defect]));
  const ruleFor = (sighting) => settings.ignore.find((rule) => ignores(rule, sighting, shared.get(findingId(sighting.defect)) ?? []));
  const told = (group) => {
    const finding = toFinding(group);
    return { ...finding, group: shared.get(finding.id)?.[0] };
  };
  const byCause = (list) => grouped(list, ({ defect }) => findingId(defect)).map(([, group]) => group);
  const worstFirst = (a, b) => rank(a) - rank(b) || (a.id < b.id ? -1 : 1);
  return {
    findings: byCause(sightings.filter((sighting) => !ruleFor(sighting))).map(told).sort(worstFirst),
    ignored: byCause(sightings.filter(ruleFor)).map((group) => ({ ...told(group), reason: ruleFor(group[0])?.reason ?? "" })).sort(worstFirst)
  };
}
var rank = ({ severity }) => severities.indexOf(severity);
function ignores({ rule, id, route, element }, { defect, plainId, route: own }, shared) {
  const selectors = defect.subject ? [defect.subject] : defect.elements.map(({ region, selector, name }) => `${region} ${selector} ${name}`);
  return (rule === void 0 || [defect.rule, defect.check, `${defect.rule}/${defect.check}`].includes(rule)) && (id === void 0 || [findingId(defect), plainId, ...shared].includes(id)) && (!route || [own, routeOf(defect.url), pathOf(defect.url).split("?")[0] ?? ""].some((path) => fitsWildcards(route, path))) && (element === void 0 || selectors.every((selector) => selector.includes(element)));
}
function selectorOf({ region = "", selector = "" } = {}) {
  return region === "" || selector.split(/[ .]/)[0] === region ? selector : `${region} ${selector}`;
}
function toFinding(group) {
  const worse = (a, b) => rank(a.defect) - rank(b.defect) || b.defect.elements.length - a.defect.elements.length;
  const { defect, page, files, plainId, route } = group.toSorted(worse)[0] ?? group[0];
  const { rule, check, severity, message, measured, required, subject, elements } = defect;
  const id = findingId(defect);
  const picture = page?.crops[plainId] ?? group.map((sighting) => sighting.page?.crops[sighting.plainId]).find(Boolean);
  const outlines = group.flatMap(({ defect: { device, elements: found }, page: where }) => {
    const view = where?.views.find((candidate) => candidate.device === device);
    return view && found.length ? [{ picture: view.picture, device: view.device, boxes: found.slice(0, 50).map(({ box }) => box) }] : [];
  });
  const pictured = page?.views.find(({ device }) => device === defect.device)?.picture;
  return {
    id,
    rule,
    check,
    severity,
    message,
    measured,
    required,
    element: subject ?? selectorOf(elements[0]),
    routes: [.../* @__PURE__ */ new Set([route, ...group.map((sighting) => sighting.route)])].filter(Boolean),
    scenarios: [...new Map(group.map(({ scenario }) => [`${scenario.spec} ${scenario.id}`, scenario])).values()],
    ...picture && { picture },
    ...defect.mayBeNoise && { mayBeNoise: true },
    outlines,
    delta: null,
    ageDays: null,
    evidence: [picture, pictured, ...files].filter((file) => file !== void 0)
  };
}

// src/core/text/redaction.ts
var credentialHeader = /^(proxy-)?authorization$|(^|-)(api-?key|token|secret|password|session(-id)?|signature|auth|bypass)$/i;
var urlPassword = /(:\/\/[^\s/:@"'<>]{0,200}:)(?!\[redacted:)[^\s/"'<>]{1,500}@/g;
var loggedHeader = /\b(authorization["']?: ?["']?(?:bearer|basic|token) )(?!\[redacted:|\$)[\w.~+/=-]{6,}(?![\w.~+/=-]|\$\{)|(^[<> \t]{0,8}(?:set-)?cookie: )(?![^\n]{0,200}\[redacted:)[^\s=]{1,100}=[^\n]+/gim;
var minLearnedLength = 6;
var minCookieLength = 8;
var structuralKeys = new Set(
  "kind code cutOff type status phase verdict severity operator state states device level rule impact audits method id covers proves startedAt spec file folder path evidence picture slices crops files".split(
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
  /** Each spelling of the secrets to mask in pictures: all but cookies, which pages do not show. */
  get shown() {
    return [...this.#names].filter(([, name]) => !name.startsWith("COOKIE_")).map(([spelling]) => spelling);
  }
  /** A secret that the config declares, however short. */
  declare(name, value) {
    for (const pattern of [anyEncoding(value), recoded(value)])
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
    if (password) this.learn("URL_PASSWORD", decoded(password));
  }
  learnCookie(name, value) {
    for (const spelling of [value, decoded(value)]) {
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
    if (isBigInteger(value) && this.#names.has(value.$integer)) return this.text(value.$integer);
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
function decoded(text) {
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

// src/runtime/exact-values.ts
function decimalOf(text) {
  const [, whole, fraction = ""] = /^([-+]?\d{1,400})(?:\.(\d{1,400}))?$/.exec(text) ?? [];
  return whole === void 0 ? void 0 : { units: BigInt(whole + fraction), scale: fraction.length };
}
function compareDecimals(a, b) {
  return Number(a.units * 10n ** BigInt(b.scale) - b.units * 10n ** BigInt(a.scale));
}
var isoTime = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d)?)(?:[.,](\d{1,30}))? ?(Z|UTC|[+-]\d\d(?::?\d\d)?)?)?$/i;
var httpTime = /^\w{3}, \d\d? \w{3} \d{4} \d\d:\d\d:\d\d GMT$/;
function instantOf(text) {
  const [, day, time = "00:00", fraction = "", zone = "Z"] = isoTime.exec(text) ?? [];
  const offset = /^[+-]/.test(zone) ? `${zone.slice(0, 3)}:${zone.slice(3).replace(":", "") || "00"}` : "Z";
  const ms = day ? Date.parse(`${day}T${time}${offset}`) : httpTime.test(text) ? Date.parse(text) : NaN;
  if (Number.isNaN(ms)) return void 0;
  const scale = fraction.length;
  return { units: BigInt(ms / 1e3) * 10n ** BigInt(scale) + BigInt(fraction), scale };
}

// src/runtime/compare.ts
var isNumeric = (type) => quantityExample(type) !== void 0;
var folded = (text) => asRead(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
function decoded2(url) {
  try {
    return decodeURI(url);
  } catch {
    return url;
  }
}
function comparable(value, { text }, type) {
  const actual = asText(value);
  if (type === "wrapped-text") return [folded(actual), folded(text)];
  if (type !== "url") return [actual, text];
  return [decoded2(text.startsWith("/") ? pathOf(actual) : actual), decoded2(text)];
}
function isSameTime(a, b, type) {
  const [first, second] = [instantOf(a), instantOf(b)];
  if (!first || !second || type !== "sql" && a.includes(":") !== b.includes(":")) return false;
  return compareDecimals(first, second) === 0;
}
function isSameJson(a, b) {
  if (typeof a === "string" && typeof b === "string") return a === b || isSameTime(a, b, "json");
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return a === b;
  const [entries, others] = [Object.entries(a), new Map(Object.entries(b))];
  const isSameShape = Array.isArray(a) === Array.isArray(b) && entries.length === others.size;
  return isSameShape && entries.every(([key, value]) => isSameJson(value, others.get(key)));
}
var equals = (value, operand, type) => {
  if (value === null && operand.text === "") return void 0;
  if (type === "json") return operand.json.some((json) => isSameJson(json, value));
  if (type === "sql") return equalsColumn(value, operand);
  if (isNumeric(type)) {
    const expected2 = parseQuantity(operand.text, type);
    return expected2 === void 0 ? void 0 : formatQuantity(Number(value), type) === formatQuantity(expected2, type);
  }
  const [actual, expected] = comparable(value, operand, type);
  if (type === "url")
    return actual === expected || actual === `${expected}/` && URL.parse(expected)?.pathname === "/";
  const line = actual.replace(/\r?\n$/, "");
  return actual === expected || line === expected || type === "text" && isSameTime(line, expected, type);
};
function equalsColumn(value, { text, json }) {
  if (value === null) return json.includes(null) || void 0;
  if (typeof value === "object") return json.some((candidate) => isSameJson(candidate, value));
  if (typeof value === "boolean") return [String(value), value ? "1" : "0"].includes(text);
  if (json.some((candidate) => typeof candidate === "boolean" && Number(candidate) === value)) return true;
  const actual = String(value);
  if (actual === text || isSameTime(actual, text, "sql")) return true;
  if (typeof value !== "number" && !json.some((candidate) => typeof candidate === "number")) return false;
  if ([actual, text].some((number) => /^(\+|-?0\d)/.test(number))) return false;
  return compareNumbers(actual, text, "count") === 0;
}
function compareNumbers(a, b, unit) {
  const [exactA, exactB] = [decimalOf(a), decimalOf(b)];
  if (exactA && exactB) return compareDecimals(exactA, exactB);
  const [amountA, amountB] = [parseQuantity(a, unit), parseQuantity(b, unit)];
  return amountA === void 0 || amountB === void 0 ? void 0 : amountA - amountB;
}
var contains = (value, operand, type) => {
  if (value === null && type === "sql") return void 0;
  const isListOfScalars = Array.isArray(value) && value.every((item) => typeof item !== "object" || item === null || isBigInteger(item));
  if (Array.isArray(value) && value.some((item) => equals(item, operand, "json"))) return true;
  if (isListOfScalars || value === null) return false;
  const [actual, expected] = comparable(value, operand, type);
  return actual.includes(expected) || typeof value === "object" && actual.includes(JSON.stringify(expected).slice(1, -1));
};
var matches = (value, { text }, type) => {
  if (value === null) return false;
  const actual = asText(value);
  const spellings2 = type === "url" ? [actual, pathOf(actual)] : [actual, actual.replace(/\r?\n$/, "")];
  return [...new Set(spellings2)].some((spelling) => matchPattern(text, spelling) !== void 0);
};
function ordered(holds) {
  return (value, { text }, type) => {
    const actual = asText(value).trim();
    const [actualTime, expectedTime] = [instantOf(actual), instantOf(text)];
    if (actualTime && expectedTime) return holds(compareDecimals(actualTime, expectedTime));
    if (type === "json" && typeof value !== "number" && !isBigInteger(value)) return void 0;
    const difference = compareNumbers(actual, text.trim(), isNumeric(type) ? type : "px");
    return difference === void 0 ? void 0 : holds(difference);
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
  "is at least": ordered((difference) => difference >= 0),
  "is at most": ordered((difference) => difference <= 0),
  "is over": ordered((difference) => difference > 0),
  "is under": ordered((difference) => difference < 0)
};
function show(value, type) {
  if (typeof value === "number" && isNumeric(type)) return formatQuantity(value, type);
  if (value === null && type === "sql") return "NULL";
  return typeof value === "string" ? `"${value}"` : jsonText(value);
}
function showOperand({ text, json }, type) {
  if (isNumeric(type)) return text;
  return typeof json[0] === "string" && json.length === 1 ? `"${text}"` : text;
}
function judgeComparison({ subject, operator, operand, reading }) {
  const { type, values, code = "mismatch", note, unreadable, incomplete, undecoded } = reading;
  const expected = [subject, operator, operand && showOperand(operand, type)].filter(Boolean).join(" ");
  const verdict = (held2, actual2) => held2 ? { outcome: "held", expected, actual: actual2 } : { outcome: "failed", code, expected, actual: actual2 };
  if (unreadable)
    return incomplete ? { outcome: "undecided", expected, actual: incomplete } : verdict(false, unreadable);
  if (code === "no-column" && operator === "does not exist")
    return { outcome: "undecided", expected, actual: note ?? "" };
  if (values.length === 0) return verdict(operator === "does not exist", note ?? "it does not exist");
  const actual = values.map((value) => show(value, type)).join(", ") + (note ? ` (${note})` : "");
  if (operator === "exists" || operator === "does not exist") {
    const exists = type !== "sql" || values[0] !== null;
    return verdict(exists === (operator === "exists"), actual);
  }
  if (!operand) return verdict(false, actual);
  const test = (value) => tests[operator](value, operand, type);
  const eitherSpelling = (result) => {
    if (reading.displayed === void 0) return result;
    return operator.includes("not") ? result && test(reading.displayed) : result || test(reading.displayed);
  };
  const results = values.map(test).map(eitherSpelling);
  const wholeList = values.length > 1 && operator === "is" && equals(values, operand, type) === true;
  const held = wholeList || (operator === "contains" ? results.includes(true) : results.every((result) => result === true));
  const decisive = operator === "contains" ? held : operator === "does not contain" && !held;
  if (incomplete && !decisive) return { outcome: "undecided", expected, actual: incomplete };
  const readsAsciiAlone = operator.includes("contain") && /^[ -~]*$/.test(operand.text);
  const isInDoubt = undecoded && !decisive && !readsAsciiAlone && !(operator === "matches" && held);
  if (isInDoubt) return { outcome: "undecided", expected, actual: undecoded };
  return verdict(held, results.includes(void 0) ? `${actual}, which cannot be compared with that` : actual);
}

// src/runtime/claim.ts
function judgeClaim(claim) {
  if (claim.kind === "comparison") return judgeComparison(claim);
  return claim.kind === "state" ? judgeState(claim) : judgeOffences(claim);
}
function isAbsence(claim) {
  if (claim.kind === "offences") return true;
  if (claim.kind === "state") return claim.state === "hidden" || claim.state === "unchecked";
  const { operator, operand } = claim;
  if (operator === "is") return operand !== void 0 && /^(0|null|)$/.test(operand.text);
  return ["is not", "does not contain", "does not exist", "is at most", "is under"].includes(operator);
}
function canHoldTooEarly(claim) {
  if (claim.kind !== "comparison" || claim.operator !== "is") return isAbsence(claim);
  const { reading, operand } = claim;
  return isAbsence(claim) || reading.type === "count" || reading.type === "sql" && /^\d+$/.test(operand?.text ?? "");
}
function judgeState({ subject, state, elements }) {
  const expected = `${subject} is ${state}`;
  const verdict = (held, actual, code = "mismatch") => held ? { outcome: "held", expected, actual } : { outcome: "failed", code, expected, actual };
  const [element] = elements;
  const names = elements.map(({ description }) => description);
  if (!element) return verdict(state === "hidden", "nothing visible matches", "no-match");
  if (state === "visible" && elements.every(({ coveredBy }) => coveredBy))
    return verdict(false, `${element.description} is covered by ${element.coveredBy}`, "covered");
  if (state === "visible" || state === "hidden") return verdict(state === "visible", `visible: ${listOf(names, 3)}`);
  if (elements.length > 1) return verdict(false, severalMatches(subject, names), "several-matches");
  return verdict(element.states.includes(state), `${element.description} is ${element.states.join(", ")}`);
}
function judgeOffences({ expected, offences, examined, foundNothing }) {
  if (offences.length === 0) return { outcome: "held", expected, actual: examined };
  const more = offences.length > 5 ? `; and ${count(offences.length - 5, "other")}` : "";
  const code = foundNothing ? "no-match" : "mismatch";
  return { outcome: "failed", code, expected, actual: offences.slice(0, 5).join(". ") + more };
}

// src/evidence/limits.ts
var inEvidenceFile = { characters: 128 * 1024, items: 1e3 };
var inReport = { characters: 2e3, items: 20 };
var claimCharacters = 16 * 1024;
function bounded(observation, limit, cutText = excerpt) {
  const gaps = /* @__PURE__ */ new Set();
  const visit = (value, key) => {
    if (key === "curl" || key === "ending") return value;
    if (typeof value === "string") {
      if (value.length <= limit.characters) return value;
      gaps.add(
        `the ${key} is cut to ${count(limit.characters, "character")} of ${value.length.toLocaleString("en-US")}`
      );
      return cutText(value, limit.characters);
    }
    if (Array.isArray(value)) {
      const isList = ["rows", "traces", "lines", "links"].includes(key) && value.length > limit.items;
      if (isList) gaps.add(`${limit.items} of ${value.length} ${key} are kept`);
      return (isList ? value.slice(0, limit.items) : value).map((item) => visit(item, key === "rows" ? "value" : key));
    }
    if (typeof value !== "object" || value === null) return value;
    return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, visit(item, name)]));
  };
  return { kept: visit(observation, ""), gaps: [...gaps] };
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

export {
  credentialHeader,
  placeholder,
  Redactor,
  judgeClaim,
  isAbsence,
  canHoldTooEarly,
  merged,
  unmerged,
  findingId,
  measurementsFile,
  judgeFindings,
  inEvidenceFile,
  inReport,
  bounded,
  boundedClaim
};
