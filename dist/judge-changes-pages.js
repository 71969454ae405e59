import {
  callsIn,
  closingMoment,
  isBookkeeping,
  isWriting,
  lacking,
  paired,
  placeOf,
  works,
  writeDifferences
} from "./judge-changes-writes.js";
import {
  fitsWildcards
} from "./core-text-pattern-match.js";
import {
  isLoopback
} from "./core-system-loopback.js";
import {
  placeholder
} from "./core-text-redaction.js";
import {
  shellQuote
} from "./steps-shell.js";
import {
  changeKinds,
  diffFile
} from "./core-change.js";
import {
  headerValue
} from "./core-observation.js";
import {
  count,
  listOf,
  shorten
} from "./core-text-wording.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/judge/changes/changes.ts
import { hash } from "node:crypto";

// src/judge/changes/meant.ts
var entersValueOf = {
  zero: /["`:= ]0(\.0+)?["`,}& ]/,
  negative: /["`:= ]-\d/,
  past: /\b(19|20)\d\d-\d\d-\d\d|\$\{now-/,
  empty: /""|=[&"`]/,
  long: /\S{60}/,
  markup: /<\w/,
  unicode: /[^\0-\u024f]/,
  padded: /" | "[,}`]/
};
var has = (text, words) => words !== "" && text.toLowerCase().includes(words.toLowerCase());
function speaksOf(expectation, { kind, check, subject }) {
  const quoted2 = /"(.*)"/.exec(subject)?.[1]?.replace(/…$/, "") ?? "";
  switch (kind) {
    case "api":
      return /\b(json|body)\b/.test(expectation) && has(expectation, subject.replace(/\[\*\]/g, ""));
    case "error":
      return check === "status" ? /^Expect status\b/.test(expectation) : check === "sign-in" && /^Expect url\b/.test(expectation);
    case "data": {
      const isAboutRows = subject.split(".").every((name) => has(expectation, name)) && expectation.startsWith("Query");
      return isAboutRows || check === "refused-input-stored" && expectation.startsWith("Expect");
    }
    case "mail":
      return /\bemail\b/.test(expectation.replace(/\$\{[^}]*\}/g, ""));
    case "ui":
      return /gone/.test(check) && has(expectation, quoted2);
    case "security":
      return /\b(header|cookie)\b/.test(expectation) && has(expectation, quoted2 || subject);
    default:
      return false;
  }
}
function scenarioThatMeans(sighting, all) {
  const { family } = sighting.scene.runs.head;
  const isSame = (other) => {
    if (other.kind !== sighting.kind || other.check !== sighting.check) return false;
    if (!family) return other.cause === sighting.cause;
    const { steps } = other.scene.runs.head;
    const entersLike = steps.some((step) => entersValueOf[family]?.test(step) ?? true);
    return other.where === sighting.where && other.subject === sighting.subject && entersLike;
  };
  return all.find((other) => {
    const { base, head } = other.scene.runs;
    const failures = [...base.unmet, ...base.stoppedAt?.startsWith("Wait for email") ? [base.stoppedAt] : []];
    const holds = head.unmet.length === 0 && head.stoppedAt === void 0;
    return head.isNew && head.kind === "scenario" && holds && isSame(other) && failures.some((failure) => speaksOf(failure, other));
  })?.scene.runs.head;
}

// src/judge/changes/access.ts
var denial = /unauth|forbid|denied|not (allowed|permitted|authori|authenti)|permission|(sign|log)(ged|ed)? ?in/i;
var failsSoftly = ({ fields = [] }) => fields.some(([path, value]) => /^\$\.(ok|success)$/.test(path) && value === "false");
function saysNo(call) {
  const isAboutFailure = (path) => /^\$\.errors?\b/.test(path) || failsSoftly(call);
  return call.fields?.some(([path, value]) => isAboutFailure(path) && denial.test(value)) ?? false;
}
function isNowAllowed(scene, { base, head }) {
  const workedForAnother = () => callsIn(scene.round.base).some((call) => call.name === base.name && works(call) && !failsSoftly(call));
  const wasSoftlyRefused = works(base) && (saysNo(base) || scene.runs.base.kind === "impostors" && failsSoftly(base) && workedForAnother());
  if (wasSoftlyRefused)
    return works(head) && !head.isEmpty && !failsSoftly(head) && !head.fields?.some(([path]) => /^\$\.errors?\b/.test(path));
  return wasRefused(scene, base) && (isAllowed(scene, head) || writesAnyway(scene, head));
}
function writesAnyway({ round, runs, moments }, call) {
  const tablesOf = ({ writes = [] }) => writes.filter(({ table, cells }) => !isBookkeeping(table) && cells.some(({ value }) => !value.includes("\u2039"))).map(({ table }) => table);
  const owners = round.base.filter(({ kind }) => kind === "scenario").flatMap((run) => run.moments.filter(({ calls }) => calls.some(({ name }) => name === call.name))).flatMap(tablesOf);
  return runs.head.kind === "impostors" && isWriting(call) && tablesOf(moments.base).length === 0 && tablesOf(moments.head).some((table) => owners.includes(table));
}
function wasRefused({ runs, moments }, call) {
  if (call.status === 401 || call.status === 403) return call.type !== "asset";
  const leadsToSignIn = /log[_-]?in|sign[_-]?in|auth/i.test(call.location ?? "") && !isWriting(call);
  if (runs.base.kind !== "impostors") return leadsToSignIn && runs.base.kind === "links";
  if (call.status >= 400) return call.status === 404;
  const { writes } = moments.base;
  if (isWriting(call))
    return writes ? writes.every(({ table }) => isBookkeeping(table)) : /log[_-]?in|sign[_-]?in/i.test(call.location ?? "");
  return call.location !== void 0 || call.asksPassword === true;
}
function isAllowed({ runs, moments }, call) {
  if (!works(call) || saysNo(call) || call.asksPassword && !isWriting(call) && !ownerIsAskedPassword(runs.head.moments, call))
    return false;
  if (!isWriting(call))
    return call.status < 300 && !call.isEmpty && !(call.asksPassword && moments.base.calls[0]?.asksPassword);
  const { writes } = moments.head;
  const hasWritten = writes?.some(({ table }) => !isBookkeeping(table));
  const wasTurnedAway = moments.base.calls.some(({ name, status }) => name === call.name && status >= 400);
  return hasWritten === true || call.status < 300 && call.type === "data" && (wasTurnedAway || !writes);
}
function ownerIsAskedPassword(moments, call) {
  return moments.flatMap(({ calls }) => calls).find(({ name }) => name === call.name)?.asksPassword === true && !/log[_-]?in|sign/i.test(call.name);
}

// src/judge/changes/json.ts
var parentOf = (path) => path.replace(/\[\*\]$|\.[^.[]*$/, "");
var nameIn = (path) => path.replace(/.*\./, "");
var exampleOf = ({ fields = [] }, path) => fields.find(([own]) => own.replace(/\[\d+\]/g, "[*]") === path)?.[1];
function goneFromItems({ fields: before = [] }, { fields: after = [], shape = [] }, path) {
  if (!path.includes("[*].") || !shape.some(([own]) => own === path)) return [];
  const besides = (fields, exact) => fields.filter(([own]) => own !== exact && parentOf(own) === parentOf(exact)).join();
  return before.filter(([exact, value]) => {
    const isGone = exact.replace(/\[\d+\]/g, "[*]") === path && value !== "null" && !after.some(([own]) => own.startsWith(exact));
    const isListed = after.length < before.length;
    return isGone && isListed && besides(after, exact) !== "" && besides(after, exact) === besides(before, exact);
  });
}
function jsonDifferences({ base, head }) {
  if (!base.shape || !head.shape && head.type !== "page") return [];
  const [before, after] = [new Map(base.shape), new Map(head.shape)];
  const line = (call, path, types) => `${path}: ${exampleOf(call, path) ?? types.join(" or ")}`;
  const isValue = (type) => type !== "null";
  const breaks = [...before].flatMap(([path, types]) => {
    const now = after.get(path);
    const about = {
      kind: "api",
      breaks: true,
      cause: nameIn(path),
      subject: nameIn(path),
      before: line(base, path, types)
    };
    const isGone = !now && !path.endsWith("[*]") && (path === "$" || after.get(parentOf(path))?.includes("object"));
    if (isGone) return [{ ...about, check: "field-gone", says: "is gone from the answer", after: "" }];
    const [was, is] = [types.filter(isValue), now?.filter(isValue) ?? []];
    const isEmptied = now?.join() === "null" && !types.includes("null") && !exampleOf(base, path)?.includes("\u2039");
    if (!now || was.length === 0 || lacking(is, was).length === 0 && !isEmptied)
      return goneFromItems(base, head, path).slice(0, 1).map((exact) => ({
        ...about,
        check: "field-gone",
        says: "is gone from some items of the answer",
        before: exact.join(": "),
        after: ""
      }));
    return [
      {
        ...about,
        check: "field-type",
        says: `is now ${is.join(" or ") || "null"}, and was ${was.join(" or ")}`,
        after: line(head, path, now)
      }
    ];
  });
  const isTold = (path) => breaks.some(({ subject }) => path.split(/[.[]/).includes(subject) || subject === "$");
  const values = paired(base.fields ?? [], head.fields ?? [], ([path]) => path);
  const shown = (path, was, is) => {
    const sides = {
      before: was === void 0 ? "" : `${path}: ${was}`,
      after: is === void 0 ? "" : `${path}: ${is}`
    };
    const about = {
      kind: "api",
      check: "values",
      breaks: false,
      cause: `${head.name} ${path.replace(/\[\d+\]/g, "[*]")}`
    };
    return was === is || isTold(path) ? [] : [{ ...about, ...sides, subject: head.name, says: "answers with other fields or values" }];
  };
  return [
    ...breaks,
    ...values.pairs.flatMap((pair) => shown(pair.base[0], pair.base[1], pair.head[1])),
    ...values.gone.flatMap(([path, value]) => shown(path, value, void 0)),
    ...values.added.flatMap(([path, value]) => shown(path, void 0, value))
  ];
}

// src/judge/changes/security.ts
function directivesOf(policy) {
  const directives = policy.split(/[;,]/).map((directive) => directive.trim().toLowerCase().split(/\s+/));
  return new Map(directives.filter(([name]) => name).map(([name = "", ...sources]) => [name, sources]));
}
function isPolicyLooser(before, after) {
  const [was, is] = [before, after].map((header) => directivesOf(header("content-security-policy")));
  const sourcesIn = (policy, name) => policy?.get(name) ?? (name.includes("-src") ? policy?.get(name.replace(/-(elem|attr)$/, "")) ?? policy?.get("default-src") : void 0);
  const guarded = [.../* @__PURE__ */ new Set([...was?.keys() ?? [], ...is?.keys() ?? []])].filter(
    (name) => !/^(report|frame-ancestors)/.test(name)
  );
  return guarded.some((name) => {
    const [old, now] = [sourcesIn(was, name), sourcesIn(is, name)];
    const opensUp = (source) => /^(\*|'unsafe-.*)$/.test(source) || /^(https?|data):$/.test(source) && /^(default|script|object)/.test(name);
    return old !== void 0 && (!now || lacking(now, old).some(opensUp));
  });
}
function framingStrength(header) {
  const ancestors = directivesOf(header("content-security-policy")).get("frame-ancestors")?.join(" ");
  if (ancestors !== void 0) return ancestors === "'none'" ? 2 : /(^| )(\*|https?:)( |$)/.test(ancestors) ? 0 : 1;
  return ["sameorigin", "deny"].indexOf(header("x-frame-options").toLowerCase()) + 1;
}
var isFramingLooser = (before, after) => framingStrength(after) < framingStrength(before);
var maxAge = (header) => Number(/max-age="?(\d+)/i.exec(header("strict-transport-security"))?.[1] ?? 0);
function arePermissionsLooser(before, after) {
  const [was = [], is = []] = [before, after].map(
    (header) => header("permissions-policy").replaceAll(" ", "").split(",")
  );
  return was.some((rule) => {
    const now = is.find((other) => other.split("=")[0] === rule.split("=")[0]);
    return !rule.includes("*") && !rule.startsWith("interest-cohort") && (now?.includes("*") ?? true);
  });
}
var loosenings = {
  "content-security-policy": (before, after) => isPolicyLooser(before, after) || isFramingLooser(before, after),
  "x-frame-options": isFramingLooser,
  "permissions-policy": arePermissionsLooser,
  "strict-transport-security": (before, after) => maxAge(after) < maxAge(before) / 2,
  "x-content-type-options": (_, after) => !/nosniff/i.test(after("x-content-type-options")),
  "referrer-policy": (_, after) => /^$|unsafe-url|when-downgrade/.test(after("referrer-policy")),
  "access-control-allow-origin": (_, after) => after("access-control-allow-origin") === "*"
};
var spelled = (name) => name.replace(/\b\w/g, (letter) => letter.toUpperCase());
function securityDifferences(calls) {
  const [before, after] = [calls.base, calls.head].map(
    ({ securityHeaders }) => (name) => headerValue(securityHeaders, name) ?? ""
  );
  const names = new Set([...calls.base.securityHeaders, ...calls.head.securityHeaders].map(([name]) => name));
  const ofHeaders = [...names].filter((name) => before(name) !== after(name)).map((name) => {
    const isLooser = loosenings[name]?.(before, after) ?? /^$|unsafe-none|^cross-origin$/.test(after(name));
    const breaks = isLooser && (before(name) !== "" || name === "access-control-allow-origin");
    const line = (header) => header(name) && `${spelled(name)}: ${header(name)}`;
    const says = breaks ? after(name) ? "is loosened" : "is no longer sent" : "has changed";
    return {
      kind: "security",
      check: "header",
      breaks,
      cause: name,
      subject: spelled(name),
      says,
      before: line(before),
      after: line(after)
    };
  });
  return [...ofHeaders, ...cookieDifferences(calls)];
}
function cookieDifferences({ base, head }) {
  const { pairs } = paired(
    base.cookies,
    head.cookies,
    ({ name }) => name,
    () => base.cookies.length === head.cookies.length && "renamed"
  );
  return pairs.flatMap((cookies) => {
    const [was, is] = [cookies.base.attributes, cookies.head.attributes];
    if (was.join() === is.join()) return [];
    const breaks = lacking(was, is).some(
      (flag) => flag !== "samesite=none" && !(flag === "samesite=lax" && is.includes("samesite=strict"))
    );
    const line = ({ name, attributes }) => [name, ...attributes].join("; ");
    const about = {
      kind: "security",
      check: "cookie",
      cause: cookies.head.name,
      subject: `The cookie "${cookies.head.name}"`
    };
    return [
      {
        ...about,
        breaks,
        says: breaks ? "has lost a flag" : "has other flags",
        before: line(cookies.base),
        after: line(cookies.head)
      }
    ];
  });
}

// src/judge/changes/answers.ts
var slower = { times: 3, byMs: 500 };
function answerDifferences(scene) {
  const { base, head } = scene.moments;
  const { pairs, added } = paired(
    base.calls,
    head.calls,
    ({ name, status }) => `${name} ${status}`,
    ({ name }) => name,
    // A link that keeps its words may lead elsewhere.
    (call) => scene.runs.head.kind === "links" && (call === base.calls[0] || call === head.calls[0]) && "first"
  );
  const located = (call) => (found) => ({
    ...found,
    where: call.name,
    curl: call.curl
  });
  return [
    ...pairs.flatMap(
      (calls) => [
        ...statusDifferences(scene, calls),
        ...exposures(scene, calls.head, calls.base),
        ...calls.base.status === calls.head.status ? sameStatusDifferences(scene, calls) : []
      ].map(located(calls.head))
    ),
    ...added.flatMap((call) => [...newFailures(scene, call), ...exposures(scene, call)].map(located(call)))
  ];
}
var crashes = ({ status }) => status === 0 || status >= 500;
var outcomeOf = ({ status, location }) => status ? `${status}${location ? ` to ${location}` : ""}` : "no answer";
function statusDifferences(scene, calls) {
  const { base, head } = calls;
  const [before, after] = [outcomeOf(base), outcomeOf(head)];
  const about = { cause: head.name, subject: head.name, before, after };
  if (isNowAllowed(scene, calls)) {
    const who = head.sender === "nobody" || scene.runs.head.kind !== "impostors" ? "someone" : "another person";
    const says2 = head.sender === "nobody" ? "now needs no sign-in" : `is now allowed to ${who} who was refused`;
    const sides = { before: `${before} for ${base.sender}`, after: `${after} for ${head.sender}` };
    return [{ ...about, ...sides, kind: "access", check: "allowed", breaks: true, says: says2 }];
  }
  if (before === after || /favicon|\.map$/.test(head.name)) return [];
  if (!isWorse(scene, calls)) {
    const isCached = base.status === 304 || head.status === 304;
    return isCached ? [] : [{ ...about, kind: "api", check: "status", breaks: false, says: "has another status" }];
  }
  const input = scene.runs.head.family ? " to unusual input" : "";
  const says = `gives ${head.status || "no answer"}${input} where it gave ${base.status}`;
  return [{ ...about, kind: "error", check: "status", breaks: true, says }];
}
function isWorse({ runs, moments }, { base, head }) {
  if (crashes(head)) return !crashes(base);
  if (!works(base) || works(head) || runs.head.kind === "variation" || runs.head.kind === "impostors") return false;
  const wasFormError = isWriting(base) && base.type === "page" && base.status === 200 && !moments.base.writes?.length;
  return !(wasFormError && /^4(00|01|09|22)$/.test(String(head.status)));
}
function newFailures({ round }, call) {
  const isFailure = crashes(call) || call.status === 404 && call.type === "asset" && !/icon|\.map$/.test(call.name);
  const isKnown = callsIn(round.base).some(({ name, status }) => name === call.name && status === call.status);
  if (!isFailure || isKnown) return [];
  const about = { cause: call.name, subject: call.name, before: "no such request", after: outcomeOf(call) };
  return [
    {
      ...about,
      kind: "error",
      check: "status",
      breaks: true,
      says: `is asked for, and gives ${call.status || "no answer"}`
    }
  ];
}
function exposures({ round }, head, base) {
  const onBase = () => callsIn(round.base);
  const isNew = (what) => !onBase().some(({ name, exposes }) => (name === head.name || !base) && exposes.includes(what));
  const counts = (what) => !/secret/.test(what) || base !== void 0 && head.exposes.length > base.exposes.length;
  const secrets = head.exposes.filter((what) => counts(what) && isNew(what));
  const wasShown = (mark) => onBase().some(({ sender, ofOthers }) => sender === head.sender && ofOthers.includes(mark));
  const isPublic = (mark) => onBase().some(({ sender, ofOthers }) => sender === "nobody" && ofOthers.includes(mark));
  const wasOpen = base !== void 0 && works(base) && base.location === void 0 && !base.asksPassword;
  const leaked = wasOpen ? head.ofOthers.filter((mark) => !wasShown(mark) && !isPublic(mark)) : [];
  const about = { subject: head.name, breaks: true };
  const leak = {
    ...about,
    kind: "access",
    check: "shown-to-others",
    cause: head.name,
    says: "now shows one person what another entered",
    before: `${head.sender} is shown none of it`,
    after: `${head.sender} is shown ${count(leaked.length, "value")} of others: ${leaked.slice(0, 3).join(", ")}`
  };
  return [
    ...secrets.map((what) => {
      const sides = { before: "not in the answer", after: what };
      return {
        ...about,
        ...sides,
        kind: "exposure",
        check: "in-response",
        cause: `${head.name} ${what}`,
        says: `now answers with ${what}`
      };
    }),
    ...leaked.length > 0 ? [leak] : []
  ];
}
function sameStatusDifferences(scene, calls) {
  const { base, head } = calls;
  const { kind } = scene.runs.head;
  const about = { cause: head.name, subject: head.name, kind: "error", breaks: true };
  const strays = lacking(head.placeholders, base.placeholders).map((text) => {
    return { ...about, check: "placeholder", says: `now answers with "${text}"`, before: "a value", after: text };
  });
  if (kind === "variation" || kind === "impostors") return strays;
  const isBlank2 = head.status === 200 && head.type === "page" && head.isEmpty && !base.isEmpty;
  return [
    ...strays,
    ...isBlank2 ? [{ ...about, check: "blank", says: "is now blank", before: "a page", after: "nothing" }] : [],
    ...jsonDifferences(calls),
    ...securityDifferences(calls),
    ...speedDifferences(calls)
  ];
}
function speedDifferences({ base, head }) {
  if (head.timeMs < slower.times * base.timeMs || head.timeMs - base.timeMs <= slower.byMs) return [];
  const sides = { before: formatDuration(base.timeMs), after: formatDuration(head.timeMs) };
  return [
    {
      ...sides,
      kind: "speed",
      check: "slower",
      breaks: true,
      cause: head.name,
      subject: head.name,
      says: "takes several times as long"
    }
  ];
}

// src/judge/changes/links.ts
function linksIn(runs) {
  const views = runs.flatMap(({ moments }) => moments.flatMap((moment) => moment.views));
  return views.flatMap(({ controls }) => controls.filter(({ noun }) => noun === "link"));
}
function deadLinks(round, runs, unpaired) {
  const failing = unpaired.filter(({ calls: [call] }) => call && (call.status === 404 || call.status >= 500));
  if (failing.length === 0) return [];
  const [before, after] = [linksIn(round.base), linksIn(round.head)];
  return failing.flatMap((moment) => {
    const [call] = moment.calls;
    const link = after.find(({ name, target }) => name === moment.link && !before.some((old2) => old2.target === target));
    const old = before.find(({ name }) => name === link?.name);
    if (!call || !link || call.status === 404 && !old) return [];
    return [
      {
        kind: "error",
        check: "dead-link",
        breaks: true,
        cause: call.name,
        subject: `link "${link.name}"`,
        says: `now leads to a ${call.status}`,
        where: call.name,
        before: old?.target ?? "no such link",
        after: `${link.target} (${call.status})`,
        scene: { round, runs, moments: { base: { ...moment, calls: [], views: [] }, head: moment } }
      }
    ];
  });
}

// src/judge/changes/mails.ts
var mailLine = ({ to, subject }) => `To ${to}: ${subject}`;
function mailDifferences(scenes) {
  const sentBy = (side) => scenes.flatMap((scene) => scene.moments[side].mails.map((mail) => ({ ...mail, scene })));
  const [base, head] = [sentBy("base"), sentBy("head")];
  const isCopy = (mail) => head.includes(mail) && base.some((other) => mailLine(other) === mailLine(mail) && other.lines.join() === mail.lines.join());
  const { pairs, gone, added } = paired(base, head, mailLine, (mail) => !isCopy(mail) && mail.to);
  const found = (mail, check, says, sides) => {
    const scene = causeOf(scenes, mail.scene);
    const where = placeOf(scene.runs.base, scene.moments.base);
    const breaks = check !== "wording" && check !== "added";
    return {
      kind: check === "placeholder" ? "error" : "mail",
      check,
      breaks,
      cause: where,
      subject: `The mail of ${where}`,
      says,
      where,
      ...sides ?? { before: base.map(mailLine).join("\n"), after: head.map(mailLine).join("\n") },
      awaits: breaks && !sides ? closingMoment : void 0,
      scene
    };
  };
  const contents = pairs.flatMap((mails) => {
    const [was, is] = [mails.base, mails.head].map(({ subject, lines }) => [`Subject: ${subject}`, ...lines]);
    const sides = { before: lacking(was, is).join("\n"), after: lacking(is, was).join("\n") };
    const [stray] = lacking(mails.head.placeholders, mails.base.placeholders);
    if (stray) return [found(mails.head, "placeholder", `now shows "${stray}"`, sides)];
    return sides.before || sides.after ? [found(mails.head, "wording", "has different text", sides)] : [];
  });
  const isLike = (mail) => (other) => other.subject === mail.subject;
  const extras = added.map((mail) => {
    if (!base.some(isLike(mail))) return found(mail, "added", "is new");
    const isTwice = head.filter((other) => mailLine(other) === mailLine(mail)).length > 1;
    return isTwice ? found(mail, "sent-twice", "is sent twice") : found(mail, "other-recipient", "goes to someone else");
  });
  const missing = gone.filter((mail) => !added.some(isLike(mail)));
  return [...missing.map((mail) => found(mail, "not-sent", "is no longer sent")), ...extras, ...contents];
}
function causeOf(scenes, arrival) {
  const acts = ({ runs, moments: { base } }) => base.key !== closingMoment && (base.calls.some(({ name }) => !name.startsWith("GET")) || /^Run/.test(runs.base.steps[base.afterSteps - 1] ?? ""));
  return scenes.slice(0, scenes.indexOf(arrival) + 1).findLast(acts) ?? arrival;
}

// src/judge/changes/pages.ts
function pageDifferences(scene) {
  const { base, head } = scene.moments;
  const { pairs } = paired(base.views, head.views, ({ device }) => device);
  const ofViews = pairs.flatMap(
    (views) => differencesIn(scene, views).map(({ boxes = {}, ...found }) => ({
      ...found,
      where: views.head.route,
      views: { ...views, boxes: { base: boxes.base ? [boxes.base] : [], head: boxes.head ? [boxes.head] : [] } }
    }))
  );
  return [...ofViews, ...uncaughtErrors(scene)];
}
function uncaughtErrors({ round, moments: { base, head } }) {
  if (head.errors.length <= base.errors.length) return [];
  const known = round.base.flatMap(({ moments }) => moments.flatMap(({ errors }) => errors));
  const where = head.views[0]?.route ?? head.calls[0]?.name ?? "a page";
  const about = {
    kind: "error",
    check: "uncaught",
    breaks: true,
    subject: "A script",
    says: "throws an uncaught error"
  };
  return lacking(head.errors, known).map((error) => ({
    ...about,
    cause: error,
    where,
    before: "no error",
    after: error
  }));
}
var isBlank = ({ texts, controls, pictures }) => texts.length + pictures.length === 0 && !controls.some(({ state }) => state === "shown");
function differencesIn(scene, views) {
  const { base, head } = views;
  const awaits = scene.moments.head.key;
  const ofPage = { breaks: true, cause: head.route, subject: "The page" };
  const strays = head.placeholders.filter(({ text }) => !base.placeholders.some((old) => old.text === text)).map(({ text, box }) => {
    const sides2 = { before: "a value", after: text, boxes: { head: box } };
    return {
      ...ofPage,
      ...sides2,
      kind: "error",
      check: "placeholder",
      cause: text,
      says: `now shows "${text}"`,
      awaits
    };
  });
  if (head.runsMarkup && !base.runsMarkup) {
    const sides2 = { before: "shown as text, or refused", after: "an element of the page" };
    return [{ ...ofPage, ...sides2, kind: "exposure", check: "markup", says: "now runs markup that a person entered" }];
  }
  if (scene.runs.head.kind === "variation") return base.route === head.route ? strays : [];
  if (isBlank(head) && !isBlank(base))
    return [
      { ...ofPage, kind: "error", check: "blank", says: "is now blank", before: "a page", after: "nothing", awaits }
    ];
  const sides = { before: base.route, after: head.route };
  if (head.asksPassword && !base.asksPassword && base.route !== head.route && scene.runs.head.kind === "links")
    return [
      {
        ...ofPage,
        ...sides,
        cause: base.route,
        subject: base.route,
        kind: "error",
        check: "sign-in",
        says: "now leads to a sign-in"
      }
    ];
  if (base.route !== head.route)
    return [...strays, { ...ofPage, ...sides, breaks: false, kind: "ui", check: "route", says: "is another one" }];
  const found = [...strays, ...controlDifferences(scene, views), ...pictureDifferences(views, awaits)];
  return found.some(({ breaks }) => breaks) ? found : [...found, ...wordingDifferences(views)];
}
var titleOf = ({ noun, name }) => name ? `${noun} "${shorten(name, 60)}"` : noun;
var isOnShow = ({ state }) => state === "shown" || state === "partly-cut";
var sortOf = ({ noun }) => /field|checkbox|radio|switch|combobox|option|textbox|slider/.test(noun) ? "entry" : "action";
var plainName = ({ name }) => name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "");
var onScreen = ({ device }) => device === "phone" ? " on a phone" : "";
function controlDifferences(scene, views) {
  const identities = [
    (one) => `${one.noun} ${one.name} ${one.target} ${one.region}`,
    (one) => plainName(one) && `${sortOf(one)} ${plainName(one)}`,
    (one) => one.target && `${sortOf(one)} ${one.target}`
  ];
  const shown = paired(views.base.controls.filter(isOnShow), views.head.controls.filter(isOnShow), ...identities);
  const unseen = views.head.controls.filter((one) => !isOnShow(one));
  const wasUnseen = paired(
    views.base.controls.filter((one) => !isOnShow(one)),
    unseen,
    ...identities
  );
  const outOfSight = paired(shown.gone, wasUnseen.added, ...identities);
  const renamed = paired(
    outOfSight.gone,
    shown.added,
    (one) => `${sortOf(one)} ${one.selector}`,
    (one) => `${sortOf(one)} ${one.region}`,
    // A button in some other place does not send a form.
    (one) => `${one.noun} ${one.submits}`
  );
  const hasNewFold = shown.added.some(({ unfolds }) => unfolds);
  const found = (control, check, breaks, says, now) => ({
    kind: "ui",
    check,
    breaks,
    cause: `${check} ${titleOf(control)}`,
    subject: titleOf(control),
    says: breaks ? says + onScreen(views.head) : says,
    before: titleOf(control),
    after: now ? `${titleOf(now)} (${says.replace(/^is /, "")})` : "",
    boxes: { base: control.box, head: now?.state === "hidden" ? void 0 : now?.box },
    awaits: breaks ? scene.moments.head.key : void 0
  });
  const isStillOffered = (control) => views.head.controls.some(
    (other) => isOnShow(other) && control.noun === "link" && other.noun === "link" && other.target === control.target
  );
  const isInList = (control) => views.head.controls.filter((other) => isOnShow(other) && other.selector === control.selector).length > 2;
  const hasPager = views.head.controls.some(
    (one) => isOnShow(one) && one.unfolds && /^(next|older|.*\bmore\b|\d+$)/i.test(one.name)
  );
  const isExcused = (control) => hasNewFold || control.state !== "shown" || isStillOffered(control) || hasPager && isInList(control) || hasMoved(scene, control, views);
  return [
    ...outOfSight.pairs.map(({ base, head }) => {
      if (head.state === "folded" || isExcused(base)) return found(base, "moved", false, "has moved", head);
      return head.state === "cut" ? found(base, "cut-off", true, "is cut off", head) : found(base, "gone", true, `is ${head.state}`, head);
    }),
    ...renamed.gone.map(
      (control) => isExcused(control) ? found(control, "moved", false, "has moved") : found(control, "gone", true, "is gone")
    ),
    ...[...shown.pairs, ...renamed.pairs].flatMap(({ base, head }) => {
      if (head.mouseOnly && !base.mouseOnly && !base.disabled)
        return found(base, "mouse-only", true, "is out of the keyboard's reach", head);
      return head.disabled === base.disabled ? [] : found(base, "state", false, head.disabled ? "is disabled" : "is enabled", head);
    })
  ];
}
function hasMoved({ round }, control, { head }) {
  const routesWithIt = (side) => round[side].flatMap(({ moments }) => moments.flatMap(({ views }) => views)).filter(
    ({ device, controls }) => device === head.device && controls.some((one) => isOnShow(one) && plainName(one) === plainName(control))
  ).map(({ route }) => route);
  return plainName(control) !== "" && lacking(routesWithIt("head"), [...routesWithIt("base"), head.route]).length > 0;
}
function pictureDifferences(views, awaits) {
  const isLarge = ({ box }) => Math.min(box.width, box.height) >= 48;
  const { pairs, gone } = paired(
    views.base.pictures.filter(({ broken }) => !broken),
    views.head.pictures,
    ({ source }) => source,
    ({ name }) => name,
    (picture) => String(isLarge(picture))
  );
  const found = (base, check, says, head) => {
    const subject = base.name ? `picture "${shorten(base.name, 60)}"` : "A picture";
    const sides = { before: base.source, after: head?.source ?? "", boxes: { base: base.box, head: head?.box } };
    return { ...sides, kind: "ui", check, breaks: true, cause: `${check} ${base.source}`, subject, says, awaits };
  };
  const wasBroken = ({ source }) => views.base.pictures.some((old) => old.broken && old.source === source);
  const matters = (picture) => picture.source !== "" && (isLarge(picture) || picture.name !== "" && picture.box.width > 32);
  return [
    ...pairs.filter(({ head }) => head.broken && !wasBroken(head)).map(({ base, head }) => found(base, "picture-broken", "no longer loads", head)),
    ...gone.filter(matters).map((picture) => found(picture, "picture-gone", `is gone${onScreen(views.head)}`))
  ];
}
function wordingDifferences({ base, head }) {
  const about = { kind: "ui", breaks: false, subject: "The page" };
  const texts = paired(base.texts, head.texts, ({ text }) => text);
  const words = { ...about, check: "wording", says: "has different text" };
  const styles = paired(base.styles, head.styles, ({ selector }) => selector).pairs.filter(
    (pair) => pair.base.style !== pair.head.style
  );
  return [
    ...texts.gone.map(({ text, box }) => ({
      ...words,
      cause: `- ${text}`,
      before: text,
      after: "",
      boxes: { base: box }
    })),
    ...texts.added.map(({ text, box }) => ({
      ...words,
      cause: `+ ${text}`,
      before: "",
      after: text,
      boxes: { head: box }
    })),
    ...styles.map((pair) => ({
      ...about,
      check: "style",
      says: "looks otherwise",
      cause: pair.head.selector,
      before: `${pair.base.selector}: ${pair.base.style}`,
      after: `${pair.head.selector}: ${pair.head.style}`,
      boxes: { base: pair.base.box, head: pair.head.box }
    }))
  ];
}

// src/judge/changes/sightings.ts
function pairedRuns({ base, head }) {
  return paired(base, head, ({ key }) => key).pairs;
}
function hasDiverged({ base, head }) {
  return base.moments.at(-1)?.key !== head.moments.at(-1)?.key || base.stoppedAt === void 0 !== (head.stoppedAt === void 0);
}
function scenesOf(round, runs) {
  const byLink = ({ link }) => link;
  const { pairs } = paired(runs.base.moments, runs.head.moments, ({ key }) => key, byLink);
  return pairs.map((moments) => ({ round, runs, moments }));
}
function sightingsIn(round, runs) {
  const scenes = scenesOf(round, runs);
  const { kind } = runs.head;
  const ofMoments = scenes.flatMap((scene) => {
    const found = [...answerDifferences(scene), ...pageDifferences(scene)].map((difference) => ({
      ...difference,
      scene
    }));
    const causes = found.filter(({ breaks, check }) => breaks && /^(status|blank|uncaught|allowed)$/.test(check));
    const isBrokenPicture = found.some(({ check }) => check === "picture-broken");
    if (isBrokenPicture)
      return found.filter(
        ({ check, subject }) => check !== "status" || !/\.(png|jpe?g|svg|gif|webp|avif)$/.test(subject)
      );
    return causes.length > 0 ? found.filter((one) => causes.includes(one) || one.kind === "exposure") : found;
  });
  const hasFailed = ofMoments.some(({ breaks, check }) => breaks && /^(status|allowed)$/.test(check));
  const ofWhole = [
    ...kind === "scenario" || kind === "variation" ? writeDifferences(scenes) : [],
    ...kind === "scenario" ? mailDifferences(scenes) : []
  ];
  if (kind === "links") {
    const unpaired = runs.head.moments.filter((moment) => !scenes.some(({ moments }) => moments.head === moment));
    return [...ofMoments, ...deadLinks(round, runs, unpaired)];
  }
  const all = [...ofMoments, ...ofWhole.filter((one) => !hasFailed || one.kind === "exposure")];
  return kind === "variation" ? all.filter(({ breaks }) => breaks) : all;
}
function sightingsByInput(round) {
  const all = pairedRuns(round);
  const diverged = all.filter((runs) => runs.head.kind === "scenario" && hasDiverged(runs)).map(({ head }) => head.key);
  const comparable = all.filter(({ head }) => head.follows === void 0 || !diverged.includes(head.follows));
  return new Map(comparable.map((runs) => [runs.head.key, sightingsIn(round, runs)]));
}
function identityOf({ kind, check, cause, where, breaks, before, after }) {
  return JSON.stringify([kind, check, cause, where, breaks ? "" : [before, after]]);
}
function hadAmpleTime({ awaits, scene: { runs, moments } }) {
  if (awaits === void 0) return true;
  if (awaits === closingMoment && hasDiverged(runs)) return true;
  const awaited = awaits === closingMoment ? runs.head.moments.at(-1) : moments.head;
  return awaited?.lingered === true;
}
function sightingsOf({ rounds }) {
  const byRound = rounds.map(sightingsByInput);
  const result = { confirmed: [], suspected: [] };
  for (const key of new Set(byRound.flatMap((inputs) => [...inputs.keys()]))) {
    const [last = [], previous = []] = byRound.flatMap((inputs) => inputs.has(key) ? [inputs.get(key) ?? []] : []).toReversed();
    const seenBefore = new Set(previous.map(identityOf));
    for (const sighting of last)
      result[seenBefore.has(identityOf(sighting)) ? "confirmed" : "suspected"].push(sighting);
  }
  const settled = new Set(result.confirmed.filter(hadAmpleTime).map(causeKey));
  const hurried = result.confirmed.filter((sighting) => !settled.has(causeKey(sighting)));
  const cleared = clearedCauses(byRound, rounds);
  return {
    confirmed: result.confirmed.filter((sighting) => settled.has(causeKey(sighting))),
    suspected: [...result.suspected, ...hurried].filter(
      (sighting) => !sighting.awaits || !cleared.has(causeKey(sighting))
    )
  };
}
var inputKeyOf = ({ scene: { runs } }) => runs.head.follows ?? runs.head.key;
var causeKey = ({ kind, check, cause, breaks }) => JSON.stringify([kind, check, cause, breaks]);
function clearedCauses(byRound, rounds) {
  const cleared = byRound.flatMap(
    (inputs, index) => [...inputs].flatMap(([key, sightings]) => {
      const again = byRound[index + 1]?.get(key)?.map(causeKey);
      const moments = rounds[index + 1]?.head.find((run) => run.key === key)?.moments ?? [];
      const hasLingered = ({ awaits }) => moments.some((moment) => moment.key === awaits && moment.lingered);
      return sightings.filter((one) => hasLingered(one) && again?.includes(causeKey(one)) === false).map(causeKey);
    })
  );
  return new Set(cleared);
}

// src/judge/changes/changes.ts
var mostAlike = 3;
var mostLines = 30;
var distinct = (items) => [...new Set(items)];
var placesOf = (sightings) => distinct(sightings.map(({ where }) => where)).sort();
function entriesOf(sightings, standingOf = () => "") {
  const causes = [...Map.groupBy(sightings, (one) => causeKey(one) + standingOf(one)).values()];
  const checks = Map.groupBy(
    causes,
    ([first]) => JSON.stringify([first.kind, first.check, first.breaks, standingOf(first)])
  );
  return [...checks.values()].flatMap((alike) => {
    const entries = [...Map.groupBy(alike, (own) => placesOf(own).join()).values()].map((group) => group.flat());
    const isOneCause = entries.length > mostAlike && (alike[0]?.[0].breaks || alike[0]?.[0].check === "style");
    return isOneCause ? [entries.flat()] : entries;
  });
}
function judgeChanges(comparisons, ignore) {
  const approvers = new Map(
    comparisons.flatMap(
      (comparison) => sightingsOf(comparison).confirmed.map((one) => [one, comparison.approval?.by])
    )
  );
  const sightings = [...approvers.keys()];
  const standings = new Map(
    sightings.filter(({ breaks }) => breaks).map((sighting) => {
      const scenario = scenarioThatMeans(sighting, sightings)?.scenario?.id;
      const approver = approvers.get(sighting);
      return [sighting, scenario ? `${scenario} expects it.` : approver && `Approved by ${approver}.`];
    })
  );
  const changes = entriesOf(sightings, (sighting) => standings.get(sighting)).map((entry) => {
    const change = changeOf(entry, standings.get(entry[0]));
    const rule = change.breaking ? ignore.find((one) => ignores(one, change)) : void 0;
    return rule ? { ...change, breaking: false, meant: `Ignored: ${rule.reason}` } : change;
  });
  const rank = ({ breaking, meant, kind }) => (breaking ? 0 : meant ? 100 : 200) + changeKinds.indexOf(kind);
  return changes.sort((a, b) => rank(a) - rank(b) || a.where.localeCompare(b.where));
}
function ignores({ id, rule, route, element }, change) {
  const own = ["change", `change/${change.kind}`, `change/${change.kind}/${change.check}`];
  return (id === void 0 || id === change.id) && (rule === void 0 || own.includes(rule)) && (route === void 0 || change.places.every((place) => fitsWildcards(route, place.replace(/^[A-Z]+ /, "")))) && (element === void 0 || change.message.includes(element));
}
function changeOf(entry, meant) {
  const isPictured = ({ views }) => Boolean(views?.base.picture && views.head.picture);
  const shown = entry.find(isPictured) ?? entry[0];
  const { kind, check, breaks, scene } = shown;
  const places = placesOf(entry);
  const causes = distinct(entry.map(({ cause }) => cause)).sort();
  const id = `change-${hash("sha256", JSON.stringify([kind, check, breaks, meant !== void 0, causes])).slice(0, 8)}`;
  const examples = [...Map.groupBy([shown, ...entry], ({ cause }) => cause).values()].flatMap(([first]) => first ?? []);
  const lines = (side) => distinct(examples.map((one) => one[side]).filter(Boolean)).slice(0, mostLines).join("\n");
  const pictures = picturesOf(shown, entry);
  const scenarios = entry.flatMap((one) => one.scene.runs.head.scenario ?? []);
  const { afterSteps, followedBy } = scene.moments.head;
  const { steps } = scene.runs.head;
  const last = followedBy ?? (shown.curl?.includes("-X ") || kind === "api" ? shown.curl : void 0);
  return {
    id,
    kind,
    check,
    breaking: breaks && meant === void 0,
    meant,
    message: messageOf(entry, places),
    where: listOf(places, 3),
    places,
    before: lines("before"),
    after: lines("after"),
    scenarios: [...new Map(scenarios.map((one) => [`${one.spec} ${one.id}`, one])).values()],
    replay: [...steps.slice(0, afterSteps), ...last ? [last] : []],
    pictures,
    evidence: [diffFile(id), ...pictures ? [pictures.before.picture, pictures.after.picture] : []]
  };
}
function messageOf(entry, places) {
  const subjects = distinct(entry.map(({ subject }) => subject));
  const says = entry.map((one) => one.says).find((words) => !words.endsWith("on a phone")) ?? entry[0]?.says;
  const elsewhere = places.filter((place) => !subjects.some((subject) => subject.endsWith(place)));
  const [first = "", ...others] = subjects;
  const lead = entry[0]?.check.startsWith("field-") ? `The field "${first}"` : first;
  const likewise = others.length ? `. The same goes for ${listOf(others, 3)}` : "";
  return `${lead} ${says}${elsewhere.length ? `, on ${listOf(elsewhere, 3)}` : ""}${likewise}`;
}
function picturesOf({ views }, entry) {
  if (!views?.base.picture || !views.head.picture) return void 0;
  const boxesOn = (side, view) => entry.flatMap((one) => one.views?.[side] === view ? one.views.boxes[side] : []);
  return {
    device: views.head.device,
    before: { ...views.base.picture, boxes: boxesOn("base", views.base) },
    after: { ...views.head.picture, boxes: boxesOn("head", views.head) }
  };
}

// src/evidence/curl.ts
function quoted(text) {
  const made = (char) => `"$(printf '${[...Buffer.from(char)].map((byte) => `\\${byte.toString(8)}`).join("")}')"`;
  return text.split(/([^\P{Cc}\t\n]|[\ufffe\uffff])/u).map((part, index) => index % 2 ? made(part) : part && shellQuote(part)).join("");
}
function word(text) {
  const parts = text.split(placeholder).map((part, index) => index % 2 ? `"$${part}"` : quoted(part));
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
    url.startsWith("https:") && isLoopback(URL.parse(url)?.hostname ?? "") && "--insecure",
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

export {
  pairedRuns,
  hasDiverged,
  scenesOf,
  sightingsOf,
  inputKeyOf,
  causeKey,
  entriesOf,
  judgeChanges,
  curlCommand
};
