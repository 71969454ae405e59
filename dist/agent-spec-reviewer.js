import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  asData,
  converse,
  prompt,
  tool
} from "./agent-conversation.js";
import {
  mostAlikeFirst
} from "./judge-triage-likeness.js";
import {
  redactorFor
} from "./flows-shared-preflight.js";
import {
  lint
} from "./flows-setup-lint.js";
import {
  configuredSpecNames
} from "./flows-shared-spec-files.js";
import "./spec-plan-plan.js";
import {
  wordsOf
} from "./spec-plan-grounding.js";
import "./spec-lint-lint.js";
import "./app-regions-regions.js";
import "./steps-cannot-fail.js";
import "./runtime-exact-values.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import "./node-http.js";
import {
  Model
} from "./model-model.js";
import {
  ModelError
} from "./model-failure.js";
import "./core-text-redaction.js";
import {
  problemLine
} from "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import "./core-memory.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import {
  withoutComments
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import {
  usageLine
} from "./report-model-work.js";
import "./report-markdown-text.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  displayPath,
  readTextFile
} from "./core-text-text-file.js";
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
  count,
  excerpt,
  inert,
  listOf,
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import {
  formatPlace
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/review/review.ts
import path from "node:path";

// src/agent/spec-reviewer.ts
import * as z from "./vendor/zod.js";

// src/core/spec-review.ts
var pointKinds = ["contradiction", "boundary", "failure", "permission", "conflict"];

// src/spec/quotation.ts
function lineOfQuote(text, quote) {
  const wanted = wordsOf(quote);
  const words = text.split("\n").flatMap((line, index) => wordsOf(line).map((word) => ({ word, line: index + 1 })));
  if (wanted.length < 2) return void 0;
  return words.find((_, at) => wanted.every((word, next) => words[at + next]?.word === word))?.line;
}

// src/agent/spec-reviewer.ts
var mostReviewed = { characters: 1e5, ofOthers: 2e5, points: 12 };
var submitted = z.object({
  kind: z.enum(pointKinds),
  message: z.string(),
  quotes: z.array(z.object({ file: z.string(), text: z.string() })).max(4),
  criterion: z.string()
});
function read({ kind, message, quotes, criterion }, own, others) {
  const found = quotes.map(({ file, text }) => {
    const source = [own, ...others].find((one) => one.file === file);
    return { file, line: lineOfQuote(source?.text ?? "", text) ?? 0, text: shorten(oneLine(text), 400) };
  });
  const invented = found.find(({ line }) => line === 0);
  if (invented) return `"${invented.text}" is not two or more consecutive words of ${invented.file}.`;
  const ofOwn = new Set(found.filter(({ file }) => file === own.file).map(({ text }) => text));
  if (ofOwn.size < (kind === "contradiction" ? 2 : 1))
    return `"${shorten(message, 60)}" must quote more of ${own.file}.`;
  if (kind === "conflict" && found.every(({ file }) => file === own.file))
    return `"${shorten(message, 60)}" must quote the other spec too.`;
  if (criterion.trim() === "") return `"${shorten(message, 60)}" has no criterion.`;
  return { kind, message: shorten(oneLine(message), 500), quotes: found, criterion: shorten(oneLine(criterion), 500) };
}
function reviewSpec({ model, redactor, config }, own, others) {
  let wasSentBack = false;
  const submit = tool(
    "submit_review",
    "Submits all the points.",
    z.object({ points: z.array(submitted) }),
    async (given) => {
      const readings = given.points.slice(0, mostReviewed.points).map((point) => read(point, own, others));
      const problems = readings.filter((one) => typeof one === "string");
      if (problems.length === 0 || wasSentBack)
        return { value: { points: readings.filter((one) => typeof one !== "string"), dropped: problems.length } };
      wasSentBack = true;
      return { error: true, says: `Mend these, and submit all the points again:
- ${problems.join("\n- ")}` };
    }
  );
  const shown = ({ file, text }) => asData("spec", `File: ${file}

${excerpt(text, mostReviewed.characters)}`);
  return converse(model, redactor, {
    system: [prompt("review-spec", config)],
    opening: ["The other specs:", others.map(shown).join("\n") || "None.", "The spec to review:", shown(own)].join(
      "\n\n"
    ),
    tools: [submit],
    maxTurns: 4
  });
}

// src/flows/review/review.ts
var textOf = (file) => ({
  file: displayPath(file),
  text: withoutComments(readTextFile(file, "spec"))
});
function othersFor(own, all) {
  const asIssue = (spec) => ({ ...spec, title: spec.text, body: "" });
  const ranked = mostAlikeFirst(asIssue(own), all.filter(({ file }) => file !== own.file).map(asIssue));
  let room = mostReviewed.ofOthers;
  const others = ranked.filter(({ text }) => {
    room -= text.length;
    return room >= 0;
  });
  return { others, unread: ranked.slice(others.length).map(({ file }) => file) };
}
async function review({
  config,
  specFiles,
  modelName,
  signal
}) {
  const linted = lint(config, specFiles, []);
  const redactor = redactorFor({ config, specFiles });
  const model = new Model(config.model, { name: modelName }, signal);
  const configured = configuredSpecNames(config).map((name) => path.resolve(config.root, name));
  const all = [.../* @__PURE__ */ new Set([...specFiles, ...configured])].map(textOf);
  const specs = [];
  let hasModelFailed = false;
  for (const [index, own] of all.slice(0, specFiles.length).entries()) {
    const known = { path: own.file, reviewed: false, points: [], problems: linted.specs[index]?.problems ?? [] };
    if (!model.hasKey) {
      specs.push({
        ...known,
        notes: ["This is only what lint knows. Set ANTHROPIC_API_KEY to have a model read the spec."]
      });
      continue;
    }
    const { others, unread } = othersFor(own, all);
    try {
      const { points, dropped } = await reviewSpec({ model, redactor, config }, own, others);
      const notes = [
        dropped > 0 && `Points left out because their quotes are not in the specs: ${dropped}.`,
        own.text.length > mostReviewed.characters && "The spec is long, and only its start was read.",
        unread.length > 0 && `There was no room to compare it with ${listOf(unread)}.`
      ];
      specs.push({ ...known, reviewed: true, points, notes: notes.filter((note) => note !== false) });
    } catch (error) {
      if (!(error instanceof ModelError)) throw error;
      hasModelFailed = true;
      specs.push({ ...known, notes: [`This is only what lint knows. ${error.message}`] });
    }
  }
  return { specs: redactor.data(specs), hasModelFailed, usage: model.usage };
}

// src/cli/commands/review.ts
function reviewLines({ path: path2, reviewed, points, problems, notes }) {
  const advice = points.flatMap(({ kind, message, quotes, criterion }) => [
    `${kind}: ${message}`,
    ...quotes.map(({ text, ...place }) => `  ${formatPlace(place)}: ${text}`),
    `  add: ${criterion}`
  ]);
  const tally = [
    ...reviewed ? [count(points.length, "point")] : [],
    `${count(problems.length, "problem")} from lint`
  ];
  return [...advice.map(inert), ...problems.map(problemLine), ...[`${path2}: ${tally.join(", ")}`, ...notes].map(inert)];
}
async function reviewCommand(named, flags) {
  const config = loadConfig(flags.config);
  const specFiles = chosenSpecFiles(named, config);
  const { specs, hasModelFailed, usage } = await review({
    config,
    specFiles,
    modelName: flags.model,
    signal: cancelOnSignals()
  });
  print(
    flags.json ? process.stderr : process.stdout,
    [...specs.flatMap(reviewLines), usageLine({ usage })].filter(Boolean)
  );
  if (flags.json) printJson({ specs, usage });
  return hasModelFailed ? exitCode.blocked : exitCode.ok;
}
export {
  reviewCommand
};
