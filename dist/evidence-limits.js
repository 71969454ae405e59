import {
  grouped,
  inRegion,
  placeOf
} from "./judge-audits-console.js";
import {
  headerValue
} from "./core-observation.js";
import {
  count,
  excerpt
} from "./core-wording.js";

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

// src/evidence/limits.ts
var inEvidenceFile = { characters: 128 * 1024, items: 1e3 };
var inReport = { characters: 2e3, items: 20 };
var claimCharacters = 16 * 1024;
function bounded(observation, limit, cutText = excerpt) {
  const cuts = /* @__PURE__ */ new Set();
  const visit = (value, key) => {
    if (key === "curl" || key === "ending") return value;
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

export {
  accessibilityDefects,
  overflowDefects,
  headerGaps,
  cookiesSet,
  cookieGaps,
  securityDefects,
  tapTargetDefects,
  inEvidenceFile,
  inReport,
  bounded,
  boundedClaim
};
