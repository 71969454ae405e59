import {
  localMemory,
  reportRun
} from "./cli-run-report.js";
import "./memory-store.js";
import {
  chosenSpecFiles
} from "./cli-spec-arguments.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  print
} from "./cli-output.js";
import {
  verify
} from "./flows-verify-verify.js";
import {
  parseShard
} from "./memory-ledger.js";
import "./memory-state.js";
import "./report-html-stylesheet.js";
import "./judge-verdict.js";
import "./judge-delta.js";
import "./judge-changes-pages.js";
import "./judge-changes-writes.js";
import "./app-own-data.js";
import "./judge-failures.js";
import "./flows-shared-skip.js";
import "./flows-plan-planning.js";
import "./evidence-plan-store.js";
import "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import {
  expandSpecFiles,
  passedOverFiles
} from "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan-file.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import "./run-trial.js";
import "./spec-lint-lint.js";
import "./judge-tests.js";
import "./judge-run-scenarios.js";
import "./app-environment.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import "./judge-scenario.js";
import {
  traceFolder
} from "./evidence-layout.js";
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
import "./git-git.js";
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
  loadConfig,
  withoutEvidence
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./app-machine-fault.js";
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
import "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/cli/commands/verify.ts
import fs from "node:fs";
import path from "node:path";
function refuseWithQuick(flags) {
  const mode = flags.watch ? "watch" : "quick";
  const whole = [
    "base",
    "shard",
    "review",
    ...flags.watch ? ["state", "out", "json", "trace"] : []
  ];
  const other = flags[mode] && whole.find((name) => flags[name] !== void 0);
  if (other) throw InputError.at({}, `--${mode} cannot go with --${other}. Leave one of them out.`);
}
function emptiedTraceFolder({ secrets, locate }) {
  if (secrets.length > 0)
    throw InputError.at(
      locate("secrets"),
      '--trace is refused with "secrets", since a trace cannot be redacted. Use a config without them, or the video in the report.'
    );
  for (const name of fs.globSync("*.zip", { cwd: traceFolder })) fs.rmSync(path.join(traceFolder, name));
  return path.resolve(traceFolder);
}
async function watchCommand(specs, { config: configFile, url, only, headed, var: vars }) {
  const { watch } = await import("./flows-try-watch.js");
  const specFiles = (config) => chosenSpecFiles(specs, config);
  const progress = { signal: cancelOnSignals(), onProgress: terminalProgress(process.stdout) };
  return await watch({ configFile, url, only, headed, vars, specFiles, ...progress }) ? exitCode.ok : exitCode.fail;
}
async function verifyCommand(specs, flags) {
  const { json, state, record, base, url, out, only, workers, review } = flags;
  if (flags.requireRed && base === void 0)
    throw InputError.at({}, "--require-red needs --base, such as --base origin/main.");
  if (flags.explain && base === void 0)
    throw InputError.at({}, "--explain needs --base, such as --base origin/main.");
  refuseWithQuick(flags);
  if (flags.watch) return watchCommand(specs, flags);
  const { quick, headed } = flags;
  const config = quick ? withoutEvidence(loadConfig(flags.config)) : loadConfig(flags.config);
  const options = {
    quick,
    headed,
    traceFolder: flags.trace ? emptiedTraceFolder(config) : void 0,
    config,
    url,
    out,
    only,
    workers,
    review,
    withSuites: true,
    explains: flags.explain ? () => true : void 0,
    vars: flags.var,
    model: { name: flags.model },
    signal: cancelOnSignals(),
    onProgress: terminalProgress(process.stderr),
    shard: flags.shard === void 0 ? void 0 : parseShard(flags.shard),
    memory: state === void 0 ? void 0 : localMemory(state, config, record && base === void 0 && !quick)
  };
  const specFiles = base === void 0 ? chosenSpecFiles(specs, config, true) : [];
  const commit = flags.commitProof && (await import("./cli-proof-commit.js")).proofCommitter(config, base);
  const verified = await (base === void 0 ? verify({ ...options, specFiles, passedOver: passedOverFiles(specs, config, specFiles) }) : againstBase(base, specs, options, flags));
  const code = reportRun(verified, json);
  if (flags.trace) print(process.stderr, [`Traces: ${traceFolder}/. "proofgate report --trace" opens the last one.`]);
  return commit && !options.signal.aborted ? commit(verified, code) : code;
}
async function againstBase(ref, named, options, flags) {
  const [{ Base }, { verifyChange }] = await Promise.all([
    import("./flows-verify-base-base.lazy.js"),
    import("./flows-verify-verify-change.lazy.js")
  ]);
  const base = new Base(options.config, ref);
  try {
    const { configured, changed } = base.specFiles();
    const given = expandSpecFiles(named.filter((name) => fs.existsSync(name) || !base.had(name)));
    const specFiles = named.length ? given : [.../* @__PURE__ */ new Set([...configured, ...changed])];
    return await verifyChange({
      ...options,
      base,
      requireRed: flags.requireRed,
      ownSpecs: changed,
      specFiles,
      passedOver: passedOverFiles(named, options.config, specFiles),
      approver: async (digest) => flags.approve === digest ? "whoever gave --approve" : void 0,
      howToApprove: (digest) => `To approve it, run this again with --approve ${digest}.`
    });
  } finally {
    base.remove();
  }
}
export {
  verifyCommand
};
