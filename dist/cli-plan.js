import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  skipReason
} from "./flows-skip.js";
import {
  Planning,
  committedPlans
} from "./flows-planning.js";
import {
  withRun
} from "./flows-open-run.js";
import {
  writeWhole
} from "./evidence-plan-store.js";
import "./flows-lint.js";
import "./run-environments.js";
import "./app-placeholders.js";
import "./app-command.js";
import "./core-redaction.js";
import "./evidence-proof-folder.js";
import "./spec-journey.js";
import "./core-cache-folder.js";
import {
  hasProse
} from "./spec-plan.js";
import "./run-browser-evidence.js";
import "./run-mishaps.js";
import "./spec-lint.js";
import {
  planFileOf,
  printPlans
} from "./spec-plan-file.js";
import "./run-step-sequence.js";
import "./run-step-runner.js";
import "./steps-unread.js";
import "./steps-sql.js";
import "./steps-locator.js";
import "./steps-variables.js";
import "./judge-audits-vitals.js";
import "./core-record.js";
import "./evidence-limits.js";
import "./evidence-manifest.js";
import "./judge-claim.js";
import "./judge-audits-console.js";
import "./steps-shell.js";
import "./spec-links.js";
import "./core-pattern-match.js";
import "./core-quantity.js";
import "./spec-markdown-guards.js";
import "./probes-http.js";
import "./app-ports.js";
import "./probes-proxy-tunnel.js";
import "./node-http.js";
import "./probes-cookies.js";
import "./steps-on-device.js";
import "./core-loopback.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./model-model.js";
import "./model-failure.js";
import "./report-console.js";
import "./report-tally.js";
import "./core-memory.js";
import "./core-environment-variables.js";
import "./core-result.js";
import {
  loadConfig
} from "./config-load.js";
import "./config-mobile.js";
import "./config-issue-loop.js";
import "./app-machine-fault.js";
import "./config-services.js";
import "./report-model-work.js";
import "./config-regions.js";
import "./config-values.js";
import {
  cancelOnSignals
} from "./run-cancellation.js";
import "./core-budgets.js";
import {
  displayPath
} from "./core-text-file.js";
import "./core-page.js";
import "./core-observation.js";
import {
  count,
  inert,
  listOf
} from "./core-wording.js";
import "./core-device.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./probes-database.js";
import "./core-waiting.js";
import "./core-duration.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import "./chunk-CZ7CSFO4.js";

// src/flows/plan.ts
import path from "node:path";
var noKey = { kind: "environment", reason: "There is no model key. Set ANTHROPIC_API_KEY.", log: [] };
function plan(options) {
  const afresh = (options.only ?? []).length > 0;
  return withRun(options, async (open) => {
    const { run, prepared, model } = open;
    const planning = new Planning(open, prepared.specs, {});
    const outcome = { files: [], scenarios: [], notExecuted: [], usage: model.usage };
    for (const spec of prepared.specs) {
      const earlier = committedPlans(spec);
      const plans = [];
      for (const scenario of spec.scenarios.filter(hasProse)) {
        const { id } = scenario;
        const wanted = prepared.isSelected(spec, scenario) && !skipReason(scenario, /* @__PURE__ */ new Date());
        const found = wanted ? await planning.stepsFor(spec, scenario, afresh) : void 0;
        const standing = found?.plan ?? earlier.find((other) => other.id === id);
        if (standing) plans.push(standing);
        if (!found) continue;
        outcome.scenarios.push({
          spec: spec.path,
          id,
          source: found.source ?? null,
          blockedBy: found.plan ? null : found.blocker ?? noKey
        });
        for (const { prose, notExecuted: why } of found.plan?.lines ?? [])
          if (why) outcome.notExecuted.push({ what: `${id}: ${prose}`, why, file: spec.path });
      }
      if (spec.draft) outcome.notExecuted.push({ what: spec.path, why: "The spec is a draft.", file: spec.path });
      else if (spec.file && plans.length + earlier.length > 0) outcome.files.push(write(spec.file, plans));
    }
    return run.redactor.data(outcome);
  });
}
function write(specFile, plans) {
  const file = planFileOf(specFile);
  try {
    writeWhole(file, printPlans(path.basename(specFile), plans));
  } catch (error) {
    throw new BlockedError(
      `The plan cannot be written: ${messageOf(error)}. What was compiled is kept for the next run.`
    );
  }
  return displayPath(file);
}

// src/cli/plan.ts
var sources = {
  committed: "is current",
  "pull-request": "is current",
  kept: "was kept from an earlier run",
  compiled: "was compiled"
};
async function planCommand(specs, { config: file, json, var: vars, model: name, compare, ...flags }) {
  const config = loadConfig(file);
  const listening = { signal: cancelOnSignals(), onProgress: terminalProgress(process.stderr) };
  const options = { ...flags, ...listening, config, vars, model: { name }, specFiles: chosenSpecFiles(specs, config) };
  if (compare) return (await import("./flows-plan-comparison.js")).compareCommand(options, json);
  const outcome = await plan(options);
  const { files, scenarios, notExecuted, usage } = outcome;
  const blocked = Map.groupBy(
    scenarios.filter(({ blockedBy }) => blockedBy),
    ({ blockedBy }) => blockedBy?.reason
  );
  const cost = usage.estimatedCostUsd === null ? "" : `, about $${usage.estimatedCostUsd.toFixed(2)}`;
  const lines = [
    ...scenarios.flatMap(({ id, source }) => source ? [`${id} ${sources[source]}`] : []),
    ...notExecuted.map(({ what, why }) => `not executed: ${what}: ${why}`),
    ...[...blocked].flatMap(([reason, group]) => [
      `blocked ${listOf(group.map(({ id }) => id))}: ${reason}`,
      ...(group[0]?.blockedBy?.log ?? []).map((line) => `  | ${line}`)
    ]),
    scenarios.length ? `${count(usage.modelCalls, "model call")}${cost}` : "There is no prose to compile.",
    ...files.map((written) => `Plan: ${written}`)
  ];
  print(json ? process.stderr : process.stdout, lines.map(inert));
  if (json) printJson(outcome);
  return blocked.size > 0 ? exitCode.blocked : exitCode.ok;
}
export {
  planCommand
};
