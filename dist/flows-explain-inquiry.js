import {
  resetting
} from "./flows-compare-contenders.js";
import {
  DataFiles,
  appOf,
  hasSameLockfiles,
  withDependencies
} from "./flows-verify-base-checkout.js";
import {
  hunksOf,
  movesSince
} from "./git-hunks.js";
import "./app-own-data.js";
import {
  ProofFolder
} from "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import {
  isTestCode
} from "./spec-change-contract.js";
import {
  startsApp
} from "./app-environment.js";
import {
  unannounced
} from "./runtime-readings.js";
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
import {
  loadConfig
} from "./config-schema.js";
import "./config-issue-loop.js";
import "./config-compare.js";
import "./config-values.js";
import "./core-system-safe-directories.js";
import {
  unlessBlocked
} from "./app-machine-fault.js";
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
import "./core-text-wording.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/explain/experiment.ts
var trialsOfAFlake = 8;
var Experiment = class {
  trials = 0;
  /** A pass then counts only if it repeats. */
  isFlaky;
  #run;
  #tree;
  #subject;
  #seen = /* @__PURE__ */ new Map();
  constructor(run, tree, subject) {
    this.#run = run;
    this.#tree = tree;
    this.#subject = subject;
    this.isFlaky = subject.isFlaky === true;
  }
  /** `isConfirming` asks for more trials than the search did. */
  async outcomeOf(commit, hunks = [], isConfirming = false) {
    const key = JSON.stringify([commit, hunks.map((hunk) => JSON.stringify(hunk)).sort()]);
    const seen = this.#seen.get(key) ?? [];
    this.#seen.set(key, seen);
    const isSettled = () => {
      const wanted = (this.isFlaky ? trialsOfAFlake : 1) * (isConfirming ? 2 : 1);
      return seen.length >= wanted || seen.includes("undecided") || this.isFlaky && seen.includes("fails");
    };
    while (!isSettled()) {
      seen.push(await this.#try(commit, hunks));
      this.isFlaky ||= seen.includes("fails") && seen.includes("passes");
    }
    return seen.includes("fails") ? "fails" : seen.includes("undecided") ? "undecided" : "passes";
  }
  async #try(commit, hunks) {
    const run = this.#run;
    run.signal.throwIfAborted();
    this.trials++;
    let outcome;
    try {
      outcome = await this.#subject.check({ ...run, logs: [], config: this.#tree.become(commit, hunks) });
    } catch (error) {
      if (!(error instanceof InputError)) unlessBlocked(error);
    }
    run.signal.throwIfAborted();
    return outcome ?? "undecided";
  }
};

// src/flows/explain/inquiry.ts
import path from "node:path";

// src/flows/explain/commits.ts
var mostLookedThrough = 8;
function commitsOf({ top }, ...args) {
  return (git(top, "rev-list", ...args, "--") ?? "").match(/^\w+/gm) ?? [];
}
async function lastGoodCommit(tree, base, experiment) {
  const since = commitsOf(tree, "--first-parent", `--max-count=${mostLookedThrough}`, tree.head, `^${base}`);
  for (const commit of [base, ...since]) if (await experiment.outcomeOf(commit) === "passes") return commit;
  return void 0;
}
async function firstBadCommit(tree, good, experiment) {
  const [passing, undecided] = [[good], /* @__PURE__ */ new Set()];
  let commit = tree.head;
  for (; ; ) {
    const earlier = commitsOf(tree, "--bisect-all", commit, ...passing.map((one) => `^${one}`)).filter(
      (one) => one !== commit
    );
    const next = earlier.find((one) => !undecided.has(one));
    const hasParents = commitsOf(tree, "--max-count=2", commit).length > 1;
    if (!next) return { commit, isCertain: earlier.length === 0 && hasParents };
    const outcome = await experiment.outcomeOf(next);
    if (outcome === "fails") commit = next;
    else if (outcome === "passes") passing.push(next);
    else undecided.add(next);
  }
}

// src/flows/explain/smallest-set.ts
var mostSubsets = 40;
async function smallestSet(items, holds, onNarrowed) {
  let needed = [];
  let wasUndecided = false;
  const ask = async (some) => {
    const answer = await holds(some);
    wasUndecided ||= answer === void 0;
    return answer === true;
  };
  for (let rest = items; rest.length > 0; ) {
    let [low, high] = [0, rest.length];
    while (high - low > 1) {
      const middle = Math.floor((low + high) / 2);
      if (await ask([...rest.slice(0, middle), ...needed])) high = middle;
      else low = middle;
      onNarrowed?.([...rest.slice(wasUndecided || needed.length > 0 ? 0 : low, high), ...needed]);
    }
    needed = [...rest.slice(high - 1, high), ...needed];
    rest = rest.slice(0, high - 1);
    if (await ask(needed)) break;
  }
  if (!wasUndecided) return needed;
  for (const subset of properSubsets(needed).take(mostSubsets)) if (await holds(subset)) return subset;
  return needed;
}
function* properSubsets(items) {
  for (let size = 1; size < items.length; size++) yield* combinations(items, size);
}
function* combinations(items, size) {
  if (size === 0) yield [];
  else
    for (const [index, item] of items.entries())
      for (const rest of combinations(items.slice(index + 1), size - 1)) yield [item, ...rest];
}

// src/flows/explain/inquiry.ts
var Inquiry = class {
  /** What is known so far, for when the time runs out. */
  found = { commit: null, hunks: [] };
  #ground;
  #experiment;
  constructor(ground, experiment) {
    this.#ground = ground;
    this.#experiment = experiment;
  }
  async conclude() {
    const wasFlaky = this.#experiment.isFlaky;
    const finding = await this.#search();
    return this.#experiment.isFlaky && !wasFlaky ? this.#search() : finding;
  }
  async #search() {
    const { user, tree, base } = this.#ground;
    const experiment = this.#experiment;
    Object.assign(this.found, { commit: null, hunks: [] });
    const whole = tree.hunksSince(base);
    if (await experiment.outcomeOf(base, whole) === "passes") experiment.isFlaky = true;
    if (await experiment.outcomeOf(base, whole) !== "fails")
      return this.#unexplained(
        "It does not fail by itself in a clean checkout. It may rest on an earlier check, or on a file that git ignores."
      );
    const good = await lastGoodCommit(user, base, experiment);
    if (!good) {
      const isSame = await experiment.outcomeOf(base) === "fails";
      return this.#unexplained(
        isSame ? "It also fails with the whole change taken out." : "It does not pass on the base either, nor at a commit since."
      );
    }
    const notes = [await this.#findCommit(good)];
    const all = tree.hunksSince(good);
    const without = (some) => all.filter((hunk) => !some.includes(hunk));
    const hunks = await this.#findHunks(good, all);
    const [alone, rest] = [
      await experiment.outcomeOf(good, hunks, true),
      await experiment.outcomeOf(good, without(hunks), true)
    ];
    if (hunks.length === 0 || rest !== "passes" || alone === "passes")
      return this.#unexplained("It comes and goes, whichever hunks are taken out.");
    if (experiment.isFlaky) notes.push(`It is flaky, so each pass was repeated ${trialsOfAFlake} times.`);
    const [these, them] = hunks.length > 1 ? ["these hunks", "them"] : ["this hunk", "it"];
    const both = `It passes without ${these}${alone === "fails" ? `, and fails with ${them} alone` : ""}.`;
    return {
      ...this.found,
      hunks: hunks.map((hunk) => this.#rangeOf(hunk)),
      status: "confirmed",
      note: [both, ...notes].filter(Boolean).join(" ")
    };
  }
  /** Gives what there is to say of it. */
  async #findCommit(good) {
    const { user, tree } = this.#ground;
    const hasEdits = tree.hunksSince(user.head).length > 0;
    if (good === user.head || hasEdits && await this.#experiment.outcomeOf(user.head) !== "fails")
      return "The cause is not committed yet.";
    const { commit, isCertain } = await firstBadCommit(user, good, this.#experiment);
    this.found.commit = commit;
    const isMerge = git(user.top, "rev-parse", "--verify", `${commit}^2`) !== void 0;
    if (!isCertain) return "The commits before that one could not be tried.";
    return isMerge ? "That commit is a merge, and each side passes by itself." : "";
  }
  async #findHunks(good, all) {
    const is = async (wanted, hunks) => {
      const outcome = await this.#experiment.outcomeOf(good, hunks);
      return outcome === "undecided" ? void 0 : outcome === wanted;
    };
    const narrow = (suspects2) => {
      this.found.hunks = suspects2.map((hunk) => this.#rangeOf(hunk));
    };
    let suspects = all;
    for (const ranges of this.#ground.known) {
      const same = all.filter(
        (hunk) => ranges.some((range) => JSON.stringify(range) === JSON.stringify(this.#rangeOf(hunk)))
      );
      if (suspects === all && same.length > 0 && await is("fails", same)) suspects = same;
    }
    narrow(suspects);
    const enough = await smallestSet(suspects, (some) => is("fails", some), narrow);
    narrow(enough);
    const others = all.filter((hunk) => !enough.includes(hunk));
    if (await is("passes", others)) return enough;
    const more = await smallestSet(
      others,
      (some) => is(
        "passes",
        others.filter((hunk) => !some.includes(hunk))
      )
    );
    return all.filter((hunk) => enough.includes(hunk) || more.includes(hunk));
  }
  #unexplained(why) {
    return { commit: null, hunks: [], status: "unexplained", note: `No hunk explains it. ${why}` };
  }
  /** Where lines were only taken away, it is the lines on both sides of the gap. */
  #rangeOf({ name, before, after: { start, length } }) {
    const file = displayPath(path.resolve(this.#ground.user.root, name));
    if (length > 0) return { file, from: start, to: start + length - 1 };
    return { file, from: Math.max(1, start), to: before ? start + 1 : 1 };
  }
};

// src/flows/explain/trial-tree.ts
import fs from "node:fs";
import path2 from "node:path";
var kept = ["node_modules", ".venv", "venv", "vendor"];
var linesOf = (file) => fs.readFileSync(file, "latin1").split(/(?<=\n)/);
var TrialTree = class {
  remove;
  #user;
  #head;
  #root;
  #areLockfilesSame;
  #changed = /* @__PURE__ */ new Map();
  constructor(user, base, head) {
    this.#user = user;
    this.#head = head;
    ({ root: this.#root, remove: this.remove } = user.checkOut(base));
    this.#areLockfilesSame = hasSameLockfiles(this.#changedSince(base));
  }
  /** The tests are what asks, so they are the head's in every trial and have no hunks. */
  hunksSince(commit) {
    const product = this.#changedSince(commit).filter((name) => !isTestCode(name));
    const moves = new Map(
      [...movesSince(this.#user, commit)].filter((names) => names.every((name) => product.includes(name)))
    );
    const hunks = product.flatMap((name) => hunksOf(this.#user, commit, name, moves.get(name)));
    const moved = new Set(hunks.map(({ formerName }) => formerName));
    return hunks.filter(({ name }) => !moved.has(name));
  }
  /** Gives the config by which that version starts. */
  become(commit, hunks) {
    this.#git("-c", "core.hooksPath=/dev/null", "checkout", "--force", "--detach", commit);
    this.#git("clean", "-ffdx", ...kept.flatMap((name) => ["-e", name]));
    fs.mkdirSync(this.#root, { recursive: true });
    for (const name of this.#changedSince(commit).filter(isTestCode)) this.#takeWhole(name);
    for (const [name, own2] of Map.groupBy(hunks, (hunk) => hunk.name)) this.#apply(name, own2);
    const file = path2.join(this.#root, path2.basename(this.#head.file));
    const own = appOf(fs.existsSync(file) ? loadConfig(file) : this.#head);
    const config = { ...this.#head, ...own, root: this.#root };
    return resetting(withDependencies(config, this.#user.root, this.#user, this.#areLockfilesSame));
  }
  #changedSince(commit) {
    const list = () => {
      const leftOver = this.#user.untracked().filter((name) => DataFiles.isLeftOver(name) || /(^|\/)node_modules(\/|$)/.test(name));
      return [...new Set(this.#user.changedSince(commit)).difference(new Set(leftOver))].sort();
    };
    const names = this.#changed.get(commit) ?? list();
    this.#changed.set(commit, names);
    return names;
  }
  #apply(name, hunks) {
    const formerName = hunks[0]?.formerName;
    const isWhole = hunks.some(({ before }) => !before);
    if (isWhole && !formerName) {
      this.#takeWhole(name);
      return;
    }
    const file = path2.resolve(this.#root, formerName ?? name);
    const [lines, edited] = [linesOf(file), linesOf(path2.resolve(this.#user.root, name))];
    for (const { before, after } of hunks.toSorted((a, b) => (b.before?.start ?? 0) - (a.before?.start ?? 0))) {
      if (!before) continue;
      const added = edited.slice(after.start - 1, after.start - 1 + after.length);
      lines.splice(before.length > 0 ? before.start - 1 : before.start, before.length, added.join(""));
    }
    fs.writeFileSync(file, lines.join(""), "latin1");
    if (!isWhole) return;
    const moved = path2.resolve(this.#root, name);
    fs.mkdirSync(path2.dirname(moved), { recursive: true });
    fs.renameSync(file, moved);
  }
  #takeWhole(name) {
    const [from, to] = [path2.resolve(this.#user.root, name), path2.resolve(this.#root, name)];
    fs.rmSync(to, { recursive: true, force: true });
    if (fs.lstatSync(from, { throwIfNoEntry: false })) fs.cpSync(from, to, { recursive: true, verbatimSymlinks: true });
  }
  #git(...args) {
    const top = path2.resolve(this.#root, path2.relative(this.#user.root, this.#user.top));
    if (git(top, `--git-dir=${top}/.git`, `--work-tree=${top}`, ...args) === void 0)
      throw new BlockedError("git", `"git ${args.join(" ")}" failed in a temporary work tree.`);
  }
};

// src/flows/explain/explain.ts
var mostSubjects = 10;
async function explain(run, { tree: user, commit }, subjects) {
  const { config } = run;
  const isElsewhere = !startsApp(run) && (run.url ?? config.app.url) !== void 0;
  const unexplained = (note) => ({ commit: null, hunks: [], status: "unexplained", note, trials: 0 });
  const due = subjects.slice(0, mostSubjects);
  if (isElsewhere || due.length === 0)
    return due.map(({ about }) => ({
      ...about,
      ...unexplained("The app is not started by proofgate, so no other version of it can be tried.")
    }));
  const timeIsUp = `The time was up. "explain.budget" is ${formatDuration(config.explain.budget)}.`;
  const budget = new AbortController();
  const timer = setTimeout(() => budget.abort(new BlockedError("limit", timeIsUp)), config.explain.budget);
  const proof = new ProofFolder();
  const trialRun = { ...unannounced(run), proof, signal: AbortSignal.any([run.signal, budget.signal]) };
  const causes = [];
  let tree;
  try {
    tree = new TrialTree(user, commit, config);
    const ground = { user, tree, base: commit, known: [] };
    for (const subject of due) {
      const { about } = subject;
      if (!trialRun.signal.aborted)
        run.onProgress({ type: "stage", text: `Looking for the cause of ${about.finding ?? about.scenario}` });
      const experiment = new Experiment(trialRun, tree, subject);
      const inquiry = new Inquiry(ground, experiment);
      const finding = await inquiry.conclude().catch((error) => {
        if (!trialRun.signal.aborted) throw error;
        const why = run.signal.aborted ? "The run was cancelled." : timeIsUp;
        if (inquiry.found.hunks.length === 0) return { ...unexplained(why), ...inquiry.found };
        return {
          ...inquiry.found,
          status: "narrowed",
          note: `The cause is likely among these hunks, which is not confirmed. ${why}`
        };
      });
      if (finding.status === "confirmed" && !ground.known.some((one) => JSON.stringify(one) === JSON.stringify(finding.hunks)))
        ground.known.push(finding.hunks);
      causes.push({ ...about, ...finding, trials: experiment.trials });
    }
    return causes;
  } catch (error) {
    if (!(error instanceof BlockedError)) throw error;
    return [...causes, ...due.slice(causes.length).map(({ about }) => ({ ...about, ...unexplained(error.message) }))];
  } finally {
    clearTimeout(timer);
    tree?.remove();
    proof.discardUnfinished();
  }
}
export {
  explain
};
