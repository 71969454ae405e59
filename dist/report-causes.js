import {
  formatRange
} from "./core-execution.js";
import {
  code,
  paragraphs,
  text
} from "./report-markdown-text.js";
import {
  listOf,
  shorten
} from "./core-text-wording.js";

// src/report/causes.ts
var mostHunks = 12;
var subjectOf = ({ scenario, finding }) => finding ?? shorten(scenario, 200);
function causeGroups(causes) {
  const groups = Map.groupBy(causes, ({ commit, hunks, note }) => JSON.stringify([commit, hunks, note]));
  return [...groups.values()].flatMap(
    ([cause, ...others]) => cause ? { subjects: listOf([cause, ...others].map(subjectOf)), cause } : []
  );
}
var placesOf = ({ hunks }) => listOf(hunks.map(formatRange), mostHunks);
function causeLines(causes) {
  return causeGroups(causes).flatMap(({ subjects, cause }) => [
    `cause of ${subjects}: ${placesOf(cause) || "not found"}`,
    ...cause.commit ? [`  first bad commit: ${cause.commit.slice(0, 7)}`] : [],
    `  ${cause.note}`
  ]);
}
function causeSection(causes, heading) {
  const items = causeGroups(causes).map(({ subjects, cause }) => {
    const places = cause.hunks.length > 0 ? ` ${code(placesOf(cause))}.` : "";
    const commit = cause.commit ? ` The first bad commit is ${cause.commit.slice(0, 7)}.` : "";
    return `- **${text(subjects)}**:${places}${commit} ${text(cause.note)}`;
  });
  return items.length > 0 ? paragraphs([`${heading} Why it failed`, items.join("\n")]) : "";
}

export {
  causeGroups,
  placesOf,
  causeLines,
  causeSection
};
