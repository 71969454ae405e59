import {
  appOf,
  hasSameLockfiles,
  withDependencies
} from "./flows-verify-base-checkout.js";
import {
  SuiteRunner
} from "./run-suites-reports.js";
import {
  isTestCode
} from "./spec-change-contract.js";
import "./app-environment.js";
import "./runtime-readings.js";
import "./runtime-compare.js";
import "./judge-findings-routes.js";
import "./app-regions-regions.js";
import "./app-outage.js";
import "./judge-scenario.js";
import "./evidence-layout.js";
import {
  standsForOthers
} from "./core-suite.js";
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
import "./core-text-redaction.js";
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
  unlessBlocked
} from "./app-machine-fault.js";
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
  listOf,
  shorten
} from "./core-text-wording.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/verify/base/suites-on-base.ts
import fs from "node:fs";
import path from "node:path";
async function askBaseOfSuites(run, base, all) {
  const answers = { weakenings: [], objections: [] };
  const suites = all.filter(({ record }) => record.runs.length > 0);
  if (suites.length === 0 || run.signal.aborted) return answers;
  run.onProgress({ type: "stage", text: `Running the suites on the base commit ${base.commit.slice(0, 7)}` });
  const { root, remove } = base.tree.checkOut(base.commit);
  fs.mkdirSync(root, { recursive: true });
  const config = { ...run.config, ...appOf(base.config ?? run.config), root };
  const runner = new SuiteRunner(
    {
      ...run,
      url: void 0,
      logs: [],
      config: withDependencies(config, run.config.root, base.tree, hasSameLockfiles(base.changed))
    },
    false
  );
  const testsOf = async (settings) => (await runner.run(settings).catch(unlessBlocked))?.tests;
  try {
    const added = /* @__PURE__ */ new Map();
    for (const suite of suites) {
      const { name } = suite.settings;
      const former = base.config?.suites.find((one) => one.name === name);
      const before = await testsOf(former ?? suite.settings);
      if (!before && former) {
        const reason = `The suite "${name}" could not be run on the base commit, so it is not known whether a test is gone.`;
        answers.objections.push({ verdict: "pass-with-risks", reason });
      }
      if (former && before) answers.weakenings.push(...lostTests(name, before, suite.tests));
      noteFailuresOnBase(suite, before ?? []);
      added.set(
        suite,
        pairTests(before ?? [], suite.tests).added.filter(({ state }) => state === "passed")
      );
    }
    const testFiles = base.changed.filter(
      (name) => isTestCode(name) || suites.some(({ tests }) => tests.some(({ file }) => file === name))
    );
    const isProductCode = (name) => !testFiles.includes(name) && !/\.(md|feature|ya?ml)$/.test(name) && !suites.some(({ settings }) => settings.report === name);
    if (!base.changed.some(isProductCode)) return answers;
    for (const name of testFiles) copyOrRemove(path.resolve(run.config.root, name), path.resolve(root, name));
    for (const [{ settings, record }, fresh] of [...added].filter(([, tests]) => tests.length > 0)) {
      const passing = new Set(
        (await testsOf(settings))?.filter(({ state }) => state === "passed").map(({ name }) => name)
      );
      const idle = new Set(fresh.map(({ name }) => name)).intersection(passing);
      for (const test of record.tests) if (idle.has(test.name)) test.provesNothing = true;
    }
    return answers;
  } finally {
    await runner.close();
    remove();
  }
}
function copyOrRemove(from, to) {
  fs.rmSync(to, { recursive: true, force: true });
  if (fs.existsSync(from)) fs.cpSync(from, to, { recursive: true });
}
function pairTests(before, now) {
  const named = new Map(now.map((test) => [test.name, test]));
  const formerNames = new Set(before.map(({ name }) => name));
  const unknown = Map.groupBy(
    now.filter(({ name }) => !formerNames.has(name)),
    ({ title }) => title
  );
  const heirs = new Map(before.map((test) => [test, named.get(test.name) ?? unknown.get(test.title)?.shift()]));
  return { heirs, added: [...unknown.values()].flat() };
}
function lostTests(suite, before, now) {
  const broken = now.filter(({ state }) => state === "failed");
  const isAccountedFor = (test) => standsForOthers(test.name, now) || broken.some(({ name }) => standsForOthers(name, [test]));
  const ran = [...pairTests(before, now).heirs].filter(
    ([test, heir]) => test.state !== "skipped" && (heir || !isAccountedFor(test))
  );
  const say = (what, pairs) => {
    const names = listOf(pairs.map(([{ name }]) => shorten(name, 120)));
    return pairs.length > 0 ? [`The suite "${suite}" ${what} ${count(pairs.length, "test")} that the base runs: ${names}.`] : [];
  };
  return [
    ...say(
      "no longer has",
      ran.filter(([, heir]) => !heir)
    ),
    ...say(
      "now skips",
      ran.filter(([, heir]) => heir?.state === "skipped")
    )
  ];
}
function noteFailuresOnBase({ record }, before) {
  const states = new Map(before.map(({ name, state }) => [name, state]));
  for (const test of record.tests.filter((one) => one.states.includes("failed"))) {
    if (states.get(test.name) === "failed") test.onBase = "same";
    if (states.get(test.name) === "passed") test.onBase = "introduced";
  }
}
export {
  askBaseOfSuites
};
