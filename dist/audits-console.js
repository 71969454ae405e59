import {
  grouped
} from "./audits-defect.js";
import {
  routeOf
} from "./core-page.js";
import {
  shorten
} from "./core-text-wording.js";

// src/audits/requests.ts
var requestsAudit = {
  id: "requests",
  evidence: "network",
  judge: ({ network }) => requestDefects(network)
};
var brokenBody = /ERR_(INCOMPLETE_CHUNKED_ENCODING|CONTENT_LENGTH_MISMATCH|CONNECTION_RESET)/;
function isFailedRequest({ toApp, type, status, failure }) {
  if (status !== void 0)
    return toApp && (status >= 500 || type !== "eventsource" && brokenBody.test(failure ?? ""));
  return toApp && failure !== void 0 && !/ERR_ABORTED|ERR_BLOCKED_BY|ERR_INTERNET_DISCONNECTED/.test(failure);
}
function isMissingCode({ toApp, type, status = 0 }) {
  return toApp && (type === "script" || type === "stylesheet") && status >= 400;
}
function outcomeOf({ status, failure }) {
  return status === void 0 ? `no answer${failure ? ` (${failure})` : ""}` : `status ${status}${brokenBody.test(failure ?? "") ? " and a body that broke off" : ""}`;
}
function requestDefects(network) {
  const faulty = network.filter((entry) => entry.type !== "image" && (isFailedRequest(entry) || isMissingCode(entry)));
  return grouped(faulty, ({ method, url }) => `${method} ${routeOf(url)}`).map(([cause, [entry]]) => {
    const failed = isFailedRequest(entry);
    return {
      rule: "requests",
      cause,
      url: entry.url,
      subject: cause,
      elements: [],
      check: failed ? "failed" : "missing",
      severity: failed ? "major" : "minor",
      message: `${cause} got ${outcomeOf(entry)}`,
      measured: outcomeOf(entry),
      required: `a status below ${failed ? 500 : 400}`
    };
  });
}

// src/audits/console.ts
var consoleAudit = {
  id: "console",
  evidence: "console",
  judge: (browser) => consoleDefects(browser.console)
};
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
function isTiming({ level, text }) {
  return level !== "exception" && /\b(took|slow)\b.*\d ?m?s\b/i.test(headline(text)) && !/fail|error/i.test(headline(text));
}
function consoleDefects(entries) {
  const causeOf = ({ text }) => headline(text).replace(/https?:\/\/\S+|\w*\d\w*/g, "#");
  return grouped(
    pageErrors(entries).filter((entry) => !isTiming(entry)),
    causeOf
  ).map(([cause, [{ level, text, page }]]) => {
    const uncaught = level === "exception";
    return {
      rule: "console",
      cause,
      url: page,
      subject: "console",
      elements: [],
      required: "no errors",
      check: uncaught ? "exception" : "error",
      severity: uncaught ? "major" : "minor",
      message: `${uncaught ? "Uncaught" : "Console error:"} ${headline(text)}`,
      measured: headline(text)
    };
  });
}

export {
  requestsAudit,
  isFailedRequest,
  outcomeOf,
  consoleAudit,
  pageErrors,
  consoleOffences,
  consoleDefects
};
