import {
  currentScenarios,
  rerun
} from "./flows-try-rerun.js";
import "./flows-shared-skip.js";
import "./flows-plan-planning.js";
import "./evidence-plan-store.js";
import {
  withRun
} from "./flows-shared-open-run.js";
import "./flows-shared-preflight.js";
import "./flows-setup-lint.js";
import "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import "./spec-plan-plan-file.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./run-trial.js";
import "./spec-lint-lint.js";
import {
  Build
} from "./app-environment.js";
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
import {
  git
} from "./git-git.js";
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
import "./run-cancellation.js";
import {
  loadConfig,
  withoutEvidence
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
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
import {
  count,
  listOf
} from "./core-text-wording.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import {
  sleep
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/try/watch.ts
import path2 from "node:path";

// src/flows/try/edits.ts
import fs from "node:fs";
import path from "node:path";
var settleMs = 50;
var notSource = /^(\..+|node_modules|vendor|venv|__pycache__)$/;
var editorsOwn = /(^|\/)(\.|#)[^/]*$|~$|\.(swp|tmp)$|(^|\/)\d+$/;
var mayBeData = /\.(db|sqlite3?|json|jsonl|ndjson|csv|txt|log|pid)(-wal|-shm|-journal)?$/;
function isReadableFolder(folder) {
  try {
    fs.opendirSync(folder).closeSync();
    return true;
  } catch {
    return false;
  }
}
var Edits = class {
  /** Set while the app is at work on our account. */
  isRunning = false;
  #root;
  #watchers = /* @__PURE__ */ new Map();
  #pending = /* @__PURE__ */ new Set();
  #tracked = /* @__PURE__ */ new Set();
  #wake;
  constructor(root) {
    this.#root = root;
  }
  /** Watches the project's folders, and those of these files. A recursive watch would take in all of node_modules. */
  watch(files) {
    const tracked = git(this.#root, "ls-files", "-z", "--", "*.json", "*.csv", "*.txt") ?? "";
    this.#tracked = new Set(tracked.split("\0").map((name) => path.resolve(this.#root, name)));
    for (const folder of [...this.#folders([this.#root]), ...files.map((file) => path.dirname(file))]) {
      if (this.#watchers.has(folder) || !isReadableFolder(folder)) continue;
      const watcher = fs.watch(folder, (_, name) => this.#note(path.join(folder, name ?? "")));
      this.#watchers.set(
        folder,
        watcher.on("error", () => this.#watchers.delete(folder))
      );
    }
  }
  /** The files edited since the last call, once there are any. None if the signal has fired. */
  async next(signal) {
    const wake = () => this.#wake?.();
    signal.addEventListener("abort", wake);
    let files = [];
    while (files.length === 0 && !signal.aborted) {
      const { promise, resolve } = Promise.withResolvers();
      this.#wake = resolve;
      if (this.#pending.size === 0) await promise;
      await sleep(settleMs);
      files = this.#unignored([...this.#pending]);
      this.#pending.clear();
    }
    signal.removeEventListener("abort", wake);
    return signal.aborted ? [] : files;
  }
  close() {
    for (const watcher of this.#watchers.values()) watcher.close();
  }
  #note(file) {
    for (const [folder, watcher] of this.#watchers)
      if (folder === file || folder === path.dirname(file) && path.basename(folder) === path.basename(file)) {
        watcher.close();
        this.#watchers.delete(folder);
      }
    const isData = this.isRunning && mayBeData.test(file) && !this.#tracked.has(file);
    if (editorsOwn.test(file) || notSource.test(path.basename(file)) || isData) return;
    this.#pending.add(file);
    this.#wake?.();
  }
  #unignored(files) {
    const ignored = files.length > 0 ? git(this.#root, "-c", "core.quotePath=false", "check-ignore", "--", ...files.slice(0, 2e3)) ?? "" : "";
    const names = new Set(ignored.split("\n"));
    return files.filter((file) => !names.has(file));
  }
  #folders(level) {
    const inner = level.filter(isReadableFolder).flatMap(
      (folder) => fs.readdirSync(folder, { withFileTypes: true }).flatMap(
        (entry) => entry.isDirectory() && !notSource.test(entry.name) ? path.join(folder, entry.name) : []
      )
    );
    return level.length === 0 ? [] : [...level, ...this.#folders(this.#unignored(inner))];
  }
};

// src/flows/try/watch.ts
var isSpecLike = (file) => /\.(md|feature)$/i.test(file);
async function watch(options) {
  const first = loadConfig(options.configFile);
  const watcher = new Watcher(options, new Edits(first.root));
  try {
    for (let config = first; config; config = await watcher.nextConfig()) {
      const runOptions = { ...options, config: withoutEvidence(config), specFiles: [], only: [] };
      await withRun(runOptions, (open) => watcher.runUntilConfigChanges(open)).catch((error) => watcher.waitOut(error));
    }
  } finally {
    watcher.edits.close();
  }
  return watcher.hasPassed;
}
var Watcher = class {
  edits;
  hasPassed = false;
  #options;
  /** By fingerprint. */
  #results = /* @__PURE__ */ new Map();
  constructor(options, edits) {
    this.#options = options;
    this.edits = edits;
    edits.watch([]);
  }
  async runUntilConfigChanges(open) {
    const { run } = open;
    const configFile = path2.resolve(run.config.file);
    this.#results.clear();
    try {
      for (; ; ) {
        this.edits.isRunning = true;
        await this.#runWhatIsDue(open).catch((error) => this.#report(error));
        this.edits.isRunning = false;
        const edited = await this.edits.next(run.signal);
        if (edited.length === 0 || edited.includes(configFile)) return;
        if (edited.every(isSpecLike)) continue;
        await open.build.close();
        open.build = new Build(run);
        this.#results.clear();
      }
    } finally {
      await open.build.close();
    }
  }
  /** Undefined once the signal has fired. */
  async nextConfig() {
    while (!this.#options.signal.aborted) {
      try {
        return loadConfig(this.#options.configFile);
      } catch (error) {
        await this.waitOut(error);
      }
    }
    return void 0;
  }
  /** Bad input is said, and waited out until the next edit. */
  async waitOut(error) {
    this.#report(error);
    await this.edits.next(this.#options.signal);
  }
  async #runWhatIsDue(open) {
    const { config, onProgress } = open.run;
    const specFiles = this.#options.specFiles(config);
    this.edits.watch(specFiles);
    const current = await currentScenarios(open, { ...this.#options, specFiles });
    for (const one of current.filter(({ fingerprint }) => !this.#results.has(fingerprint))) {
      const result = await rerun(open, one, config.isolation === "scenario");
      this.#results.set(one.fingerprint, result);
      if (result.reason && result.verdict !== "fail") onProgress({ type: "stage", text: `  ${result.reason}` });
    }
    for (const known of this.#results.keys())
      if (!current.some(({ fingerprint }) => fingerprint === known)) this.#results.delete(known);
    const others = current.filter(({ fingerprint }) => this.#results.get(fingerprint)?.verdict !== "pass");
    this.hasPassed = current.length > 0 && others.length === 0;
    const rest = others.length > 0 ? `, and not ${listOf(others.map(({ scenario }) => scenario.id))}` : "";
    const passed = `${current.length - others.length} of ${count(current.length, "scenario")} passed${rest}`;
    onProgress({
      type: "stage",
      text: `${passed}. These are quick runs, with no proof. Watching for edits; Ctrl-C ends it.`
    });
  }
  #report(error) {
    const { signal, onProgress } = this.#options;
    if (signal.aborted) return;
    if (!(error instanceof InputError || error instanceof BlockedError)) throw error;
    this.hasPassed = false;
    const problems = error instanceof InputError ? error.problems : [{ severity: "error", message: [error.message, ...error.log].join("\n") }];
    for (const problem of problems) onProgress({ type: "problem", problem });
    onProgress({ type: "stage", text: "Watching for edits; Ctrl-C ends it." });
  }
};
export {
  watch
};
