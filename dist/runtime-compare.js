import {
  patternFor
} from "./judge-findings-routes.js";
import {
  allSteps
} from "./judge-scenario.js";
import {
  instantOf
} from "./runtime-exact-values.js";
import {
  fitsWildcards,
  matchPattern
} from "./core-text-pattern-match.js";
import {
  severities
} from "./core-result.js";
import {
  compareDecimals,
  decimalOf
} from "./core-text-decimal.js";
import {
  attemptAudits,
  isAuditOn,
  leakDefect,
  pageDefects,
  trafficAudits
} from "./page-sweep-survey.js";
import {
  formatQuantity,
  parseQuantity,
  quantityExample
} from "./core-text-quantity.js";
import {
  grouped
} from "./audits-defect.js";
import {
  pathOf,
  routeOf
} from "./core-page.js";
import {
  asText,
  isBigInteger,
  jsonText
} from "./core-json.js";
import {
  asRead,
  count,
  excerpt,
  listOf,
  severalMatches
} from "./core-text-wording.js";

// src/judge/findings/merged-findings.ts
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

// src/judge/findings/findings.ts
import { createHash } from "node:crypto";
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
function judgeFindings({ specs, settings, routes, leaks = [] }, leaveOut) {
  const sightings = specs.flatMap(
    ({ path, folder, scenarios }) => scenarios.flatMap(
      ({ id, attempts }) => attempts.filter((attempt) => !leaveOut.has(attempt)).flatMap((attempt) => sightingsIn(attempt, { spec: path, id }, measurementsFile(folder), routes))
    )
  ).concat(leaks.map(leakDefect).map((defect) => ({ defect, files: [], plainId: findingId(defect), route: "" }))).filter(({ defect }) => isAuditOn(defect.rule, settings.audits));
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
    scenarios: [
      ...new Map(group.flatMap(({ scenario }) => scenario ?? []).map((one) => [`${one.spec} ${one.id}`, one])).values()
    ],
    ...picture && { picture },
    ...defect.mayBeNoise && { mayBeNoise: true },
    outlines,
    delta: null,
    ageDays: null,
    evidence: [picture, pictured, ...files].filter((file) => file !== void 0)
  };
}

// src/runtime/compare.ts
var isNumeric = (type) => quantityExample(type) !== void 0;
var folded = (text) => asRead(text).replace(/[“”]/g, '"').replace(/[‘’]/g, "'");
function decoded(url) {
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
  return [decoded(text.startsWith("/") ? pathOf(actual) : actual), decoded(text)];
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
  if (type === "decimal") {
    const difference = compareNumbers(asText(value), operand.text.trim(), type);
    return difference === void 0 ? void 0 : difference === 0;
  }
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
  const spellings = type === "url" ? [actual, pathOf(actual)] : [actual, actual.replace(/\r?\n$/, "")];
  return [...new Set(spellings)].some((spelling) => matchPattern(text, spelling) !== void 0);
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
  if (type === "decimal") return asText(value);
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
  if (claim.kind === "either") return judgeEither(claim.claims.map(judgeClaim));
  if (claim.kind === "comparison") return judgeComparison(claim);
  return claim.kind === "state" ? judgeState(claim) : judgeOffences(claim);
}
function decidingSides({ claims }) {
  const held = claims.filter((claim) => judgeClaim(claim).outcome === "held");
  return held.length > 0 ? held : claims;
}
function isAbsence(claim) {
  if (claim.kind === "either") return decidingSides(claim).every(isAbsence);
  if (claim.kind === "offences") return true;
  if (claim.kind === "state") return claim.state === "hidden" || claim.state === "unchecked";
  const { operator, operand } = claim;
  if (operator === "is") return operand !== void 0 && /^(0|null|)$/.test(operand.text);
  return ["is not", "does not contain", "does not exist", "is at most", "is under"].includes(operator);
}
function canHoldTooEarly(claim) {
  if (claim.kind === "either") return decidingSides(claim).every(canHoldTooEarly);
  if (claim.kind !== "comparison" || claim.operator !== "is") return isAbsence(claim);
  const { reading, operand } = claim;
  return isAbsence(claim) || reading.type === "count" || reading.type === "sql" && /^\d+$/.test(operand?.text ?? "");
}
function judgeEither(sides) {
  const expected = `either ${sides.map((side) => side.expected).join(" or ")}`;
  const deciding = sides.find(({ outcome }) => outcome === "held") ?? sides.find(({ outcome }) => outcome === "undecided");
  if (deciding) return { outcome: deciding.outcome, expected, actual: deciding.actual };
  const code = sides.some((side) => side.code === "no-match") ? "no-match" : "mismatch";
  return { outcome: "failed", code, expected, actual: [...new Set(sides.map(({ actual }) => actual))].join("; ") };
}
function judgeState({ subject, state, elements }) {
  const expected = `${subject} is ${state}`;
  const verdict = (held2, actual, code = "mismatch") => held2 ? { outcome: "held", expected, actual } : { outcome: "failed", code, expected, actual };
  const [element] = elements;
  const names = elements.map(({ description }) => description);
  if (!element) return verdict(state === "hidden", "nothing visible matches", "no-match");
  if (state === "visible" && elements.every(({ coveredBy }) => coveredBy))
    return verdict(false, `${element.description} is covered by ${element.coveredBy}`, "covered");
  if (state === "visible" || state === "hidden") return verdict(state === "visible", `visible: ${listOf(names, 3)}`);
  if (elements.length > 1) return verdict(false, severalMatches(subject, names), "several-matches");
  const held = element.states.includes(state);
  if (state === "in view") return verdict(held, `${element.description} is ${held ? state : "out of view"}`);
  return verdict(held, `${element.description} is ${element.states.join(", ")}`);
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
  if (claim.kind === "either") return { ...claim, claims: claim.claims.map((one) => boundedClaim(one, redactor)) };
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
  merged,
  unmerged,
  findingId,
  measurementsFile,
  judgeFindings,
  judgeClaim,
  isAbsence,
  canHoldTooEarly,
  judgeEither,
  inEvidenceFile,
  inReport,
  bounded,
  boundedClaim
};
