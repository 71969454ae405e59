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
} from "./flows-shared-skip.js";
import {
  Planning,
  committedPlans
} from "./flows-plan-planning.js";
import {
  writeWhole
} from "./evidence-plan-store.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import {
  planFileOf,
  printPlans
} from "./spec-plan-plan-file.js";
import {
  hasProse
} from "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./spec-lint-lint.js";
import "./app-environment.js";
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
import "./model-model.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import "./core-result.js";
import "./steps-variables.js";
import "./spec-read-step-list.js";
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
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./app-machine-fault.js";
import "./page-sweep-survey.js";
import "./config-app-config.js";
import "./audits-console.js";
import "./core-text-spellings.js";
import "./spec-read-markdown-blocks.js";
import "./core-text-yaml-document.js";
import {
  displayPath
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
  inert,
  listOf
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/plan/plan.ts
import path from "node:path";
var noKey = {
  kind: "environment",
  code: "model",
  reason: "There is no model key. Set ANTHROPIC_API_KEY.",
  log: []
};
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
      "disk-full",
      `The plan cannot be written: ${messageOf(error)}. What was compiled is kept for the next run.`
    );
  }
  return displayPath(file);
}

// src/cli/commands/plan.ts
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
