import {
  jsonText
} from "./core-json.js";
import {
  count
} from "./core-text-wording.js";
import {
  formatPlace
} from "./core-errors.js";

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
  const bound = parameters.length ? [`-- parameters: ${jsonText(parameters)}`] : [];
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
    "",
    text,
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
      const { name, url, bytes, sha256, binary, text, incomplete } = observation;
      return [
        `${name} from ${url}`,
        `${count(bytes, "byte")}, SHA-256 ${sha256}`,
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

export {
  observationLines,
  transcript
};
