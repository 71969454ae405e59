import {
  HybridTree
} from "./git-hybrid-tree.js";
import {
  terminalProgress
} from "./cli-terminal-progress.js";
import {
  commandsOf,
  whyNotRed
} from "./judge-red.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  Contracts,
  lockedFile,
  outOfBounds
} from "./memory-contract-lock.js";
import {
  acceptanceFiles,
  contentOf,
  testSupportAmong
} from "./flows-contract-acceptance-files.js";
import {
  verify
} from "./flows-verify-verify.js";
import "./memory-ledger.js";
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
  loadJourneys,
  loadSpec
} from "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import {
  planFileOf
} from "./spec-plan-plan-file.js";
import {
  hasProse
} from "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import "./run-trial.js";
import "./spec-lint-lint.js";
import "./git-work-tree.js";
import {
  isTestFile,
  matchesPath,
  pathsOutOfBounds,
  stanceOf
} from "./spec-change-contract.js";
import "./judge-tests.js";
import "./judge-run-scenarios.js";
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
import {
  commitOf
} from "./git-git.js";
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import {
  expanded
} from "./spec-journey.js";
import "./core-change.js";
import {
  failedStep
} from "./core-result.js";
import "./steps-variables.js";
import {
  stepsOf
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
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/cli/commands/contract.ts
import path3 from "node:path";

// src/flows/contract/contract.ts
import fs from "node:fs";
import path2 from "node:path";

// src/flows/contract/tests-at-red.ts
import path from "node:path";
async function owedToEditedTests({ config, tree }, lock, options) {
  const isFree = (name) => name in lock.files || config.contract.unlock.some((glob) => matchesPath(name, glob));
  const edited = testSupportAmong(tree.editedSince(lock.commit), tree, lock.commit).filter((name) => !isFree(name));
  if (edited.length === 0) return void 0;
  const copy = new HybridTree(tree, lock.commit, edited);
  const holds = async () => {
    const { root } = copy;
    const { result } = await verify({
      ...options,
      config: { ...config, root },
      specFiles: [path.resolve(root, lock.spec)],
      out: path.join(root, ".proofgate/verification"),
      committedPlansOnly: true,
      onProgress: () => {
      }
    });
    options.signal.throwIfAborted();
    return result.scenarios.every(({ verdict }) => verdict === "pass");
  };
  try {
    if (await holds()) return void 0;
    copy.catchUp();
    const advice = "Put them back. If they were wrong, a person can close the contract.";
    return await holds() ? `The acceptance holds only because these were edited since red: ${listOf(edited)}. ${advice}` : `These were edited since red, and the acceptance could not be tried without the edits: ${listOf(edited)}. ${advice}`;
  } finally {
    copy.remove();
  }
}

// src/flows/contract/contract.ts
var maxLogLines = 200;
async function runAcceptance({ config, tree }, file, phase, options) {
  const before = new Set(tree.untracked());
  const out = path2.join(config.root, ".proofgate/contract", phase);
  const { result, folder } = await verify({ ...options, config, specFiles: [file], out, committedPlansOnly: true });
  options.signal.throwIfAborted();
  if (!folder) throw new BlockedError("proof", `There was no room to keep the proof. ${result.reasons.join(" ")}`);
  return { result, proof: displayPath(folder), leftovers: tree.untracked().filter((name) => !before.has(name)) };
}
async function red(contracts, file, options) {
  const { config, tree, locks } = contracts;
  const spec = loadSpec(file);
  const name = tree.nameOf(file);
  const earlier = locks.of(name);
  if (earlier && !earlier.green) {
    const status = contracts.statusOf(earlier);
    if (status !== "red") return standingRefusal(contracts, earlier, spec.path);
    return { outcome: "accepted", status, reasons: ["It is already locked as red."], details: [] };
  }
  const files = filesToLock(contracts, spec, file);
  const dirty = contracts.uncommitted(earlier ?? { leftovers: [] }).filter((one) => contracts.isProduct(one) && !files.includes(one));
  if (dirty.length)
    throw InputError.at(
      {},
      `Red must come before the work, and these are not committed: ${listOf(dirty)}. Commit, stash or ignore them.`
    );
  const { result, proof, leftovers } = await runAcceptance(contracts, file, "red", options);
  const reasons = reasonsNotRed(spec, result);
  if (reasons.length) {
    for (const leftover of leftovers) options.onProgress({ type: "stage", text: `The run left ${leftover} behind.` });
    const unexplained = result.scenarios.filter((scenario) => scenario.verdict !== "pass" && whyNotRed(scenario));
    return { outcome: "refused", status: contracts.statusOf(earlier), reasons, details: unexplained.map(logOf), proof };
  }
  for (const finished of locks.all().filter(({ green: green2 }) => green2)) locks.remove(finished.spec);
  locks.save({
    format: 1,
    spec: name,
    commit: tree.head,
    at: result.startedAt,
    leftovers,
    files: Object.fromEntries(files.map((one) => [one, lockedFile(contentOf(tree.root, one))])),
    outOfBounds: pathsOutOfBounds(readTextFile(file, "spec")),
    criteria: result.scenarios.map((scenario) => ({
      id: scenario.id,
      title: scenario.title,
      was: scenario.verdict === "pass" ? "green" : "red",
      tests: commandsOf(scenario).map(({ tests }) => tests ?? null)
    })),
    maxAttempts: config.contract.attempts,
    attempts: []
  });
  const failing = result.scenarios.filter(({ verdict }) => verdict === "fail");
  const present = files.filter((one) => contentOf(tree.root, one) !== void 0);
  const told = failing.map(({ id, title, steps }) => `${id} (${title}) is red: ${failedStep(steps)?.actual}`);
  return {
    outcome: "accepted",
    status: "red",
    reasons: [...told, `Locked: ${listOf(present, 12)}.`],
    details: [],
    proof
  };
}
function filesToLock(contracts, spec, file) {
  const { config, tree } = contracts;
  const all = tree.files();
  const journeys = loadJourneys(config);
  const { named, runsSuite } = acceptanceFiles(config, spec, journeys, all);
  const text = readTextFile(file, "spec");
  const matches = (patterns, name) => patterns.some((pattern) => matchesPath(name, pattern));
  const tests = all.filter((name) => isTestFile(name) && !name.endsWith(".md") && (runsSuite || text.includes(name)));
  const stems = [...named, ...tests].filter(isTestFile).map((name) => path2.basename(name, path2.extname(name)));
  const snapshots = all.filter(
    (name) => /snap|golden|\.ambr$/.test(name) && stems.some((stem) => name.includes(`/${stem}.`))
  );
  const followed = spec.scenarios.flatMap((scenario) => expanded(stepsOf(scenario), journeys)).map((step) => step.file);
  return [
    .../* @__PURE__ */ new Set([
      ...[file, planFileOf(file), config.file, ...followed].map((one) => tree.nameOf(one)),
      ...[...named, ...tests, ...snapshots, ...all.filter((name) => matches(config.contract.lock, name))].filter(
        (name) => !matches(config.contract.unlock, name)
      )
    ])
  ];
}
function reasonsNotRed(spec, { scenarios, coverage }) {
  if (scenarios.length === 0)
    return [`${spec.path} has no acceptance that runs. Give it steps or a command, and no "status: draft".`];
  const reasons = scenarios.flatMap((result) => {
    const { id, title, verdict } = result;
    const written = spec.scenarios.find((scenario) => scenario.id === id);
    const stance = written ? stanceOf(spec, written) : "red";
    if (verdict === "pass" && stance !== "red") return [];
    if (stance === "guard" && verdict === "fail")
      return [`${id} (${title}) is a guard, and must hold before the work too.`];
    const why = whyNotRed(result);
    const plan = written && hasProse(written) && verdict !== "pass" ? ' For prose, run "proofgate plan" first.' : "";
    const rewrite = verdict === "pass" ? ' A person has to rewrite it, or mark it "(guard)".' : "";
    return why ? [`${id} (${title}) is not red: ${why}.${rewrite}${plan}`] : [];
  });
  const uncovered = coverage.filter(({ scenarios: named }) => named.length === 0).map(({ id }) => `No scenario covers ${id}.`);
  const isAllGreen = reasons.length === 0 && scenarios.every(({ verdict }) => verdict === "pass");
  return [
    ...reasons,
    ...uncovered,
    ...isAllGreen ? ["It is already green: every criterion holds. A person has to rewrite it."] : []
  ];
}
function standingRefusal(contracts, lock, shown) {
  const edits = contracts.edits(lock);
  const reason = edits.length ? `The contract has changed since it was red. Put these files back. If it was wrong, a person can run "proofgate contract close ${shown}".` : `${count(lock.attempts.length, "repair attempt")} failed, which is the limit. Stop, and give this log to a person, who can run "proofgate contract reopen ${shown}".`;
  const details = edits.length ? edits : [lock.attempts.at(-1)?.log ?? ""];
  return { outcome: "refused", status: edits.length ? "changed" : "escalated", reasons: [reason], details };
}
function lockOf({ tree, locks }, file) {
  const lock = locks.of(tree.nameOf(file));
  if (lock) return lock;
  const shown = displayPath(file);
  const absent = fs.existsSync(file) ? "" : " There is no such spec file either.";
  throw InputError.at(
    { file: shown },
    `This contract has no lock. Run "proofgate contract red ${shown}" before the work.${absent}`
  );
}
async function green(contracts, file, options) {
  const { tree, locks } = contracts;
  const lock = lockOf(contracts, file);
  const shown = displayPath(file);
  if (/changed|escalated/.test(contracts.statusOf(lock))) return standingRefusal(contracts, lock, shown);
  if (!commitOf(tree.top, lock.commit))
    throw InputError.at(
      {},
      `The commit that was red, ${lock.commit.slice(0, 7)}, is not in this repository. Fetch it, or have a person close the contract.`
    );
  const changed = tree.changedSince(lock.commit).filter((name) => !lock.leftovers.includes(name));
  const trespass = outOfBounds(
    tree,
    lock.spec,
    lock.outOfBounds,
    changed.filter((name) => !(name in lock.files))
  );
  if (trespass.length) {
    const reasons2 = [`The spec puts these out of bounds, and the change touches them: ${listOf(trespass, 20)}.`];
    return { outcome: "refused", status: "red", reasons: reasons2, details: [] };
  }
  const dirty = contracts.uncommitted(lock);
  if (dirty.length)
    throw InputError.at(
      {},
      `Green needs a clean tree, and these are not committed: ${listOf(dirty)}. Commit, stash or ignore them.`
    );
  const { result, proof, leftovers } = await runAcceptance(contracts, file, "green", options);
  const next = { ...lock, green: void 0, leftovers: [.../* @__PURE__ */ new Set([...lock.leftovers, ...leftovers])] };
  const reasons = reasonsNotGreen(lock, result);
  if (contracts.uncommitted(next).length)
    reasons.push(`The run itself changed ${listOf(contracts.uncommitted(next))}.`);
  if (!reasons.length && changed.every((name) => name in lock.files))
    reasons.push("Nothing has changed since red, so the acceptance does not depend on the work.");
  const owed = reasons.length ? void 0 : await owedToEditedTests(contracts, lock, options);
  if (owed) reasons.push(owed);
  if (!reasons.length) {
    locks.save({ ...next, attempts: [], green: { commit: tree.head, branch: tree.branch, at: result.startedAt } });
    const reason = `${count(lock.criteria.length, "criterion holds", "criteria hold")} at ${tree.head.slice(0, 7)}, as locked.`;
    return { outcome: "accepted", status: "green", reasons: [reason], details: [], proof };
  }
  const unmet = result.scenarios.filter(({ verdict }) => verdict !== "pass");
  const log = (unmet.length ? unmet : result.scenarios).map(logOf).join("\n\n");
  const isOutage = unmet.length > 0 && unmet.every((scenario) => scenario.blockedBy && commandsOf(scenario).every(({ tests }) => !tests));
  const attempts = isOutage ? lock.attempts : [...lock.attempts, { at: result.startedAt, commit: tree.head, log }];
  locks.save({ ...next, attempts });
  const left = lock.maxAttempts - attempts.length;
  const last = left > 0 ? [`${count(left, "repair attempt")} left.`] : standingRefusal(contracts, { ...next, attempts }, shown).reasons;
  return {
    outcome: isOutage ? "blocked" : "refused",
    status: left > 0 ? "red" : "escalated",
    reasons: [...reasons, ...last],
    details: [log],
    proof
  };
}
function reasonsNotGreen({ criteria }, { scenarios }) {
  return criteria.flatMap(({ id, title, was, tests }) => {
    const now = scenarios.find((scenario) => scenario.id === id);
    const name = `${was === "green" ? "The guard " : ""}${id} (${title})`;
    if (now?.verdict !== "pass")
      return [`${name} does not hold: it is ${now?.verdict ?? "missing"}. ${now?.blockedBy?.reason ?? ""}`.trim()];
    return tests.flatMap((atRed, index) => {
      const loss = atRed && lostTests(atRed, commandsOf(now)[index]?.tests);
      return loss ? [`${name} does not run the tests that were red: ${loss}.`] : [];
    });
  });
}
function lostTests(before, now) {
  if (!now) return `${before.runner} reported on them then, and nothing does now`;
  const [ran, runs] = [before, now].map(({ passed, failed }) => passed + failed);
  if (runs < ran && !now.rough) return `${count(ran, "test")} ran then, and ${runs} now`;
  return now.skipped > before.skipped ? `${before.skipped} were skipped then, and ${now.skipped} now` : void 0;
}
function logOf(scenario) {
  const { id, title, steps, blockedBy } = scenario;
  const step = failedStep(steps);
  return [
    `${id}: ${title}`,
    ...step ? [step.text, `expected: ${step.expected}`, `actual:   ${step.actual}`] : [],
    ...blockedBy ? [blockedBy.reason, ...blockedBy.log] : [],
    ...commandsOf(scenario).flatMap(({ command, output, ending = output }) => [
      `$ ${command}`,
      ...ending.trimEnd().split("\n").slice(-maxLogLines)
    ])
  ].join("\n");
}

// src/cli/commands/contract.ts
var codes = { accepted: exitCode.ok, refused: exitCode.fail, blocked: exitCode.blocked };
async function contractCommand(action, spec, flags) {
  const contracts = new Contracts(loadConfig(flags.config));
  const file = path3.resolve(spec);
  const options = { signal: cancelOnSignals(), onProgress: terminalProgress(process.stderr) };
  const ruling = action === "red" || action === "green" ? await { red, green }[action](contracts, file, options) : manage(contracts, action, file);
  const { outcome, status, reasons, details, proof } = ruling;
  const lines = [
    ...details.flatMap((detail) => [detail, ""]),
    (outcome === "accepted" ? status : outcome).toUpperCase(),
    ...reasons.map((reason) => `  ${reason}`)
  ];
  print(flags.json ? process.stderr : process.stdout, [...lines, ...proof ? [`Proof: ${proof}`] : []].map(inert));
  if (flags.json) printJson(ruling);
  return codes[outcome];
}
function manage(contracts, action, file) {
  const { locks, tree } = contracts;
  if (action === "close") locks.remove(tree.nameOf(file));
  if (action === "reopen") locks.save({ ...lockOf(contracts, file), attempts: [] });
  const lock = locks.of(tree.nameOf(file));
  const status = contracts.statusOf(lock);
  const shown = displayPath(file);
  if (lock && (status === "changed" || status === "escalated"))
    return { ...standingRefusal(contracts, lock, shown), outcome: "accepted" };
  const reason = !lock ? `It has no lock. Run "proofgate contract red ${shown}" before the work.` : status === "green" ? `It has held since ${lock.green?.at}.` : `It was locked at ${lock.at}, and has ${count(lock.maxAttempts - lock.attempts.length, "repair attempt")} left.`;
  return { outcome: "accepted", status, reasons: [reason], details: [] };
}
export {
  contractCommand
};
