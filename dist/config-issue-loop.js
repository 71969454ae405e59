import {
  filledText
} from "./config-values.js";

// src/config/issue-loop.ts
import * as z from "./vendor/zod.js";
var label = (name, meaning) => filledText.max(50, "must be at most 50 characters, as GitHub requires").default(name).describe(meaning);
var labels = z.strictObject({
  bug: label("bug", "Something does not work as it should. It starts validation"),
  feature: label("feature", "A request for something new"),
  chore: label("chore", "Upkeep that users do not see"),
  docs: label("docs", "A change to the documentation"),
  question: label("question", "A question"),
  duplicate: label("duplicate", "Another open issue says the same"),
  "needs-info": label("needs-info", "There is too little to go on"),
  "out-of-scope": label("out-of-scope", "The repository's rules leave it out"),
  "bug-confirmed": label("bug-confirmed", "A generated test fails on a live build"),
  "cannot-reproduce": label("cannot-reproduce", "The reported steps ran, and the app behaved"),
  "needs-manual-test": label("needs-manual-test", "A person has to try it"),
  "environment-problem": label("environment-problem", "The app could not be started to try it"),
  "awaiting-approval": label("awaiting-approval", "A maintainer has to approve the text before it is tried")
});
var colours = {
  bug: "d73a4a",
  "bug-confirmed": "b60205",
  feature: "a2eeef",
  docs: "0075ca",
  question: "d876e3",
  "needs-info": "fbca04",
  "needs-manual-test": "fbca04",
  "environment-problem": "fbca04",
  "awaiting-approval": "fbca04"
};
function labelFor(names, key) {
  return { name: names[key], description: labels.shape[key].description ?? "", color: colours[key] ?? "cfd3d7" };
}
var triage = z.strictObject({
  model: filledText.default("claude-haiku-5-5").describe("The model that sorts issues"),
  rules: filledText.optional().describe("A markdown file that says what is out of scope; `qa/triage.md` if it exists"),
  close: z.boolean().default(true).describe("Whether an issue that a rule leaves out is closed")
});
var validate = z.strictObject({
  tests: filledText.default("qa/regressions").describe("The folder for regression tests and their specs. `verify` runs these specs with those under `specs`"),
  standards: filledText.optional().describe("A markdown file on how this repository writes tests; `qa/testing.md` if it exists"),
  close: z.boolean().default(true).describe("Whether an issue that cannot be reproduced is closed"),
  trusted: z.array(filledText).default([]).describe("Logins whose issues need no approval, beside those who can write"),
  "max-turns": z.int().min(1).default(50).describe("Calls to the model for one issue")
});

export {
  labels,
  labelFor,
  triage,
  validate
};
