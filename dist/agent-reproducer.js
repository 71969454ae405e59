import {
  admit,
  examine
} from "./agent-examination.js";
import {
  projectBriefing
} from "./agent-briefing.js";
import {
  phrasePattern
} from "./judge-reported-symptom.js";
import {
  Explorer
} from "./agent-explorer.js";
import {
  exploringTools,
  modelStep
} from "./agent-exploring-tools.js";
import {
  asData,
  converse,
  prompt,
  testStandards,
  tool
} from "./agent-conversation.js";
import "./spec-reproduction.js";
import "./spec-plan-plan.js";
import {
  cannotFail,
  hasWords,
  ungroundedValue,
  wordsOf
} from "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import {
  trial
} from "./run-trial.js";
import "./spec-lint-lint.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import "./judge-scenario.js";
import "./evidence-layout.js";
import "./core-suite.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./app-command.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import "./runtime-http-send.js";
import "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./runtime-browser-traffic-recorder.js";
import "./runtime-http-body.js";
import "./runtime-http-proxy-tunnel.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./steps-locator.js";
import "./runtime-browser-targets-locate.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import "./steps-arguments.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import {
  isExpectation,
  traitsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import {
  textsIn
} from "./steps-template.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import "./core-text-text-file.js";
import "./audits-tap-targets.js";
import "./page-visibility.js";
import "./core-text-quantity.js";
import "./audits-defect.js";
import "./core-page.js";
import "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-json.js";
import {
  excerpt,
  oneLine,
  shorten
} from "./core-text-wording.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/agent/reproducer.ts
import * as z2 from "./vendor/zod.js";

// src/agent/source-tools.ts
import * as z from "./vendor/zod.js";
var limits = { files: 200, matches: 40, lines: 300, characters: 16e3 };
function sourceTools(source) {
  if (source.files.length === 0) return [];
  const shown = (lines2, limit, none) => {
    const more = lines2.length > limit ? ["There are more. Narrow it down."] : [];
    return {
      says: asData("source", excerpt([...lines2.slice(0, limit), ...more].join("\n"), limits.characters) || none)
    };
  };
  const part = z.string().default("").describe("Only paths that contain this");
  return [
    tool(
      "list_source",
      "Lists the repository's tracked files.",
      z.object({ path: part }),
      async ({ path }) => shown(
        source.files.filter((name) => name.includes(path)),
        limits.files,
        "No path contains that."
      )
    ),
    tool(
      "search_source",
      "Finds the lines of the source that contain a text, in any case. It is not a pattern.",
      z.object({ text: z.string().min(2), path: part }),
      async ({ text, path }) => {
        const found = source.search(text, path).take(limits.matches + 1);
        const lines2 = found.map((match) => `${match.file}:${match.line}: ${match.text}`);
        return shown(lines2.toArray(), limits.matches, "No line contains that.");
      }
    ),
    tool(
      "read_source",
      `Shows up to ${limits.lines} lines of a tracked file.`,
      z.object({ file: z.string(), from: z.int().min(1).default(1).describe("The first line to show") }),
      async ({ file, from }) => {
        const lines2 = source.read(file)?.split("\n");
        if (!lines2)
          return { error: true, says: "That is not a tracked text file that you may read. list_source has the paths." };
        const numbered = lines2.map((line, index) => `${index + 1} ${line}`).slice(from - 1, from - 1 + limits.lines);
        return shown([`${file}, ${lines2.length} lines`, ...numbered], Infinity, "");
      }
    )
  ];
}

// src/agent/reproducer.ts
var maxIssueLength = 2e4;
var maxTrials = 4;
var lines = (description) => z2.array(z2.string()).max(80).describe(description);
var submission = z2.object({
  setup: lines("Steps that make the accounts and data that the report takes for granted").default([]),
  steps: lines("What the reporter did, with expectations that show it got there. All must hold on this build"),
  expectation: z2.string().describe("One step that expects the correct behaviour, and fails while the bug is there"),
  quote: z2.string().describe("The issue's exact words for what goes wrong"),
  control: lines("Steps that, after the same set-up, lead to where the expectation's target is found").default([]),
  correction: z2.string().optional().describe("One sentence, only if a part of the report is wrong: which, and what you saw")
});
var obstacles = {
  browser: "It needs a browser or a device that the gate does not have",
  data: "It needs data, an account or a service that the gate does not have",
  network: "It depends on a fault of the network",
  intermittent: "It does not happen every time",
  unclear: "The report does not say enough to try it",
  unobservable: "No step can observe it"
};
async function proposeReproduction(inquiry, issue, specPath) {
  const { run, build, model, project, source } = inquiry;
  const explorer = new Explorer(build, specPath);
  let trials = 0;
  const judge = async (given) => {
    const read = (texts) => texts.map((text) => modelStep(text.trim(), specPath));
    const [setup, main] = [read(given.setup), read([...given.steps, given.expectation])];
    const admitted = admit(inquiry, { setup, main, cleanup: [] }, read(given.control), issue.title, specPath);
    const problems = "problems" in admitted ? admitted.problems : groundingProblems(inquiry, issue.text, given, main);
    if ("problems" in admitted || problems.length)
      return { error: true, says: `Nothing was run. Mend these and submit again:
- ${problems.join("\n- ")}` };
    await explorer.reset();
    const attempt = await trial(admitted.scenario, { build, spec: specPath, fresh: true });
    const reading = await examine(inquiry, admitted, attempt);
    const correction = shorten(oneLine(given.correction ?? ""), 300) || void 0;
    if (reading.shows !== "nothing" || ++trials === maxTrials) return { value: { reproduction: admitted, correction } };
    const advice = "Mend the steps and submit again, or call cannot_test.";
    return { error: true, says: `On a fresh start this showed nothing.
${asData("app", reading.reason)}
${advice}` };
  };
  try {
    return await converse(model, run.redactor, {
      system: [prompt("reproduce", run.config), projectBriefing(inquiry) + testStandards(run.config)],
      opening: `Reproduce this report.

${asData("issue", excerpt(issue.text, maxIssueLength))}`,
      budget: { turns: run.config.validate["max-turns"], setting: "validate.max-turns" },
      tools: [
        ...exploringTools(explorer, specPath, project),
        ...sourceTools(source),
        tool(
          "cannot_test",
          "Leaves the issue for a person, when steps cannot try what it reports.",
          z2.object({
            obstacle: z2.enum(Object.keys(obstacles)),
            why: z2.string().describe("One sentence")
          }),
          async ({ obstacle, why }) => ({
            value: { reason: `${obstacles[obstacle]}. In the model's words: ${shorten(oneLine(why), 300)}` }
          })
        ),
        tool(
          "submit_reproduction",
          "Submits the steps. Code checks them, runs them on a fresh start of the app, and decides the outcome.",
          submission,
          judge
        )
      ]
    });
  } finally {
    await explorer.reset();
  }
}
function groundingProblems({ source }, issue, { quote, setup, steps }, main) {
  const { instruction } = main.at(-1) ?? {};
  if (!instruction) return [];
  const isQuote = hasWords(issue, quote) && wordsOf(quote).length >= Math.min(2, wordsOf(issue).length);
  const earlier = main.slice(0, -1).flatMap((step) => step.instruction ?? []);
  const entered = [...setup, ...steps, ...earlier.flatMap(textsIn).map(({ template }) => template)];
  const readsStatus = instruction.kind === "expect" && instruction.subject.kind === "status";
  const value = readsStatus ? void 0 : ungroundedValue(instruction, issue, entered);
  const isInSource = value !== void 0 && new RegExp("\\p{L}", "u").test(value) && source.holds([phrasePattern(value)]);
  const arrives = earlier.some((step) => isExpectation(step) && !traitsOf(step).absence);
  const tautology = cannotFail(instruction);
  return [
    !isQuote && '"quote" must be two or more consecutive words of the issue.',
    tautology && `The expectation cannot fail: ${tautology}.`,
    value !== void 0 && !isInSource && `"${value}" is not in the issue, the source or what the steps enter. Expect what the issue says.`,
    traitsOf(instruction).absence && !arrives && 'An absence also holds on the wrong page. Put an expectation in "steps" that shows they got there.'
  ].filter((problem) => typeof problem === "string");
}
export {
  proposeReproduction
};
