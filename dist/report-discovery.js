import {
  linkLine
} from "./report-validation.js";
import {
  block,
  code,
  defused,
  paragraphs,
  table,
  text
} from "./report-markdown-text.js";
import {
  count,
  inert,
  oneLine,
  printable,
  shorten
} from "./core-text-wording.js";

// src/report/discovery.ts
function candidateIssue(candidate, links) {
  const { title, journey, variation, region, device, steps, expected, actual } = candidate;
  const body = paragraphs([
    `Discovery met this in the journey ${code(journey)}, trying ${code(defused(variation))}, and replayed it on a fresh start of the app.`,
    "## Steps to reproduce",
    block(steps.map((step, index) => `${index + 1}. ${step.replace(/(?<!\s)\s*\n\s*/g, " ")}`).join("\n")),
    "## Expected",
    code(defused(shorten(expected, 600))),
    "## Actual",
    code(defused(shorten(actual, 600))),
    table(["Region", "Device"], [[text(region ?? "none"), device]]),
    linkLine(links)
  ]);
  return { title: shorten(defused(oneLine(printable(title))), 200), body };
}
var where = ({ issue, filing }) => filing ? ` (${filing}${issue ? ` as issue ${issue}` : ""})` : "";
function discoveryLines({ candidates, walks, unconfirmed }) {
  const variations = walks.reduce((sum, walk) => sum + walk.variations, 0);
  const walked = walks.filter(({ outcome }) => outcome === "walked" || outcome === "failed");
  return [
    ...candidates.flatMap((candidate) => [
      `candidate: ${candidate.title}${where(candidate)}`,
      ...candidate.steps.map((step, index) => `  ${index + 1}. ${shorten(step, 200)}`),
      `  actual: ${shorten(oneLine(candidate.actual), 300)}`
    ]),
    ...unconfirmed.map((title) => `did not replay: ${title}`),
    ...walks.filter((walk) => !walked.includes(walk)).map(
      ({ outcome, journey, region, reason }) => `${outcome}: ${journey}${region ? ` in ${region}` : ""}: ${reason}`
    ),
    `${count(candidates.length, "candidate")} from ${walked.length} of ${count(walks.length, "walk")} and ${count(variations, "variation")}`
  ].map(inert);
}

export {
  candidateIssue,
  discoveryLines
};
