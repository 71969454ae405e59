import {
  changedFiles
} from "./github-changed-files.js";
import {
  keptPlans
} from "./github-job-folder-cache.js";
import {
  publish,
  repositoryOf
} from "./actions-publication.js";
import {
  verifyChange
} from "./flows-verify-base-edited-checks.js";
import {
  Base
} from "./flows-verify-base-base.js";
import "./memory-contract-lock.js";
import "./spec-change-weakening.js";
import "./flows-contract-acceptance-files.js";
import "./spec-reproduction.js";
import {
  verify
} from "./flows-verify-verify.js";
import {
  parseShard,
  renderSummary
} from "./memory-ledger.js";
import {
  stateFile
} from "./memory-state.js";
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
  configuredSpecFiles,
  expandSpecFiles,
  passedOverFiles
} from "./flows-shared-spec-files.js";
import "./evidence-proof-folder.js";
import "./evidence-manifest.js";
import {
  planFileOf
} from "./spec-plan-plan-file.js";
import "./spec-plan-plan.js";
import "./spec-plan-grounding.js";
import "./evidence-transcript.js";
import "./run-trial.js";
import "./spec-lint-lint.js";
import {
  isCommittedProof
} from "./git-work-tree.js";
import "./spec-change-contract.js";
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
  defaultOut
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
import {
  proseOf,
  withoutComments
} from "./github-body-text.js";
import "./model-model.js";
import "./model-failure.js";
import "./core-text-redaction.js";
import {
  Origin
} from "./git-origin.js";
import {
  ProgressLog
} from "./actions-progress-log.js";
import {
  artifactName,
  downloadArtifact,
  listArtifacts
} from "./github-job-artifact.js";
import {
  commandIn,
  fileHash,
  trustedNote
} from "./github-issues-validation-note.js";
import {
  defaultBranch,
  issueOfBranch
} from "./github-test-branch.js";
import "./core-validation.js";
import {
  closingLines
} from "./report-console.js";
import {
  blockedSection,
  briefChanges,
  changes,
  failedTests,
  failureNote,
  headline,
  knownFindings,
  notExecutedList,
  planSection,
  repairSection,
  reportLinks,
  scenarioTable,
  suiteSection
} from "./report-markdown-sections.js";
import {
  causeGroups,
  causeSection
} from "./report-causes.js";
import "./core-execution.js";
import {
  commitOf,
  git
} from "./git-git.js";
import "./core-memory.js";
import "./steps-error-signal.js";
import "./steps-origin.js";
import "./app-placeholders.js";
import "./steps-shell.js";
import "./spec-journey.js";
import "./core-change.js";
import {
  failedStep
} from "./core-result.js";
import "./steps-variables.js";
import {
  holdsScenarios,
  readSpec,
  stepsOf
} from "./spec-read-step-list.js";
import "./core-text-decimal.js";
import "./steps-literals.js";
import "./steps-template.js";
import {
  annotate,
  checkoutOf,
  failureOf,
  guardExit,
  isOff,
  notTrueOrFalse,
  readCommonInputs,
  readWorkflowRun,
  refuse
} from "./github-job-event.js";
import {
  log
} from "./github-job-workflow-log.js";
import {
  IssueThread
} from "./github-issues-issue-thread.js";
import {
  GitHubError,
  callApi,
  causeOf,
  statusOf
} from "./github-repository.js";
import "./github-marker.js";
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
import {
  code,
  paragraphs,
  text,
  within
} from "./report-markdown-text.js";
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
  isInside,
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
  listOf,
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./runtime-database-database.js";
import {
  BlockedError,
  InputError,
  formatPlace,
  formatProblem
} from "./core-errors.js";
import "./core-text-duration.js";
import {
  sleep
} from "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/actions/verify.ts
import path8 from "node:path";

// src/actions/branch-memory.ts
import fs from "node:fs";
import path from "node:path";

// src/github/state-branch.ts
var maxTries = 8;
var hasStatus = (error, ...statuses) => error instanceof GitHubError && statuses.includes(error.status ?? 0);
var StateBranch = class {
  name;
  #repository;
  #branch;
  #file;
  constructor(repository, branch, file) {
    this.name = `${file} on the branch ${branch}`;
    this.#repository = repository;
    this.#branch = branch;
    this.#file = file;
  }
  async read() {
    return (await this.#latest())?.text;
  }
  /** The branch only moves forwards, so of two runs at once the second builds again on what the first wrote. */
  async update(change) {
    for (let tries = 1; tries <= maxTries; tries++) {
      const latest = await this.#latest();
      const text2 = await change(latest?.text);
      if (text2 === void 0) return;
      try {
        return await this.#commit(text2, latest);
      } catch (error) {
        if (!hasStatus(error, 409, 422) || await this.#head() === latest?.commit) throw error;
        await sleep(Math.random() * 300 * tries);
      }
    }
    throw new BlockedError("github", `Other runs kept writing ${this.name}.`);
  }
  async #head() {
    try {
      const { data } = await this.#repository.call(
        "fetch the baseline",
        "contents: read",
        (api, at) => api.rest.git.getRef({ ...at, ref: `heads/${this.#branch}` })
      );
      return data.object.sha;
    } catch (error) {
      if (hasStatus(error, 404, 409)) return void 0;
      throw error;
    }
  }
  async #latest() {
    const commit = await this.#head();
    if (commit === void 0) return void 0;
    return this.#repository.call("fetch the baseline", "contents: read", async ({ rest: { git: git2 } }, at) => {
      const tree = (await git2.getCommit({ ...at, commit_sha: commit })).data.tree.sha;
      const { data } = await git2.getTree({ ...at, tree_sha: tree, recursive: "true" });
      const sha = data.tree.find(({ path: path9 }) => path9 === this.#file)?.sha;
      if (!sha && data.truncated) throw new Error("the branch holds too many files to be one of state");
      if (!sha) return { commit, tree };
      const { content, encoding } = (await git2.getBlob({ ...at, file_sha: sha })).data;
      return { commit, tree, text: Buffer.from(content, encoding === "base64" ? "base64" : "utf8").toString() };
    });
  }
  async #commit(text2, parent) {
    await this.#repository.call("save the state", "contents: write", async ({ rest: { git: git2 } }, at) => {
      const blob = await git2.createBlob({ ...at, content: Buffer.from(text2).toString("base64"), encoding: "base64" });
      const tree = await git2.createTree({
        ...at,
        base_tree: parent?.tree,
        tree: [{ path: this.#file, mode: "100644", type: "blob", sha: blob.data.sha }]
      });
      const parents = parent ? [parent.commit] : [];
      const { data } = await git2.createCommit({
        ...at,
        message: "Record a run [skip ci]",
        tree: tree.data.sha,
        parents
      });
      if (parent) await git2.updateRef({ ...at, ref: `heads/${this.#branch}`, sha: data.sha, force: false });
      else await git2.createRef({ ...at, ref: `refs/heads/${this.#branch}`, sha: data.sha });
    });
  }
};
async function isAtOrAfter(repository, branch, commit, earlier) {
  if (commit === earlier) return true;
  const compared = await repository.call(
    "compare two commits",
    "contents: read",
    (api, at) => api.rest.repos.compareCommitsWithBasehead({ ...at, basehead: `${earlier}...${commit}`, per_page: 1 })
  ).catch((error) => hasStatus(error, 404, 422) ? void 0 : Promise.reject(error));
  if (compared?.data.status === "ahead") return true;
  const { data } = await repository.call(
    `read the branch ${branch}`,
    "contents: read",
    (api, at) => api.rest.git.getRef({ ...at, ref: `heads/${branch}` })
  );
  return data.object.sha === commit;
}

// src/actions/branch-memory.ts
var ownEvents = ["push", "schedule", "workflow_dispatch", "repository_dispatch"];
async function branchMemory(job2, config) {
  const { run, inputs } = job2;
  if (inputs.stateBranch === "none") return void 0;
  const repository = repositoryOf(job2);
  const top = checkoutOf(run, config.root);
  const folder = path.relative(top, fs.realpathSync(config.root)).replaceAll(path.sep, "/");
  const { GITHUB_SHA: commit = "", GITHUB_REF: ref } = process.env;
  const isOwnCode = run.event === "push" || ownEvents.includes(run.event) && (commitOf(top) ?? commit) === commit;
  const main = isOwnCode ? run.defaultBranch ?? await defaultBranch(repository) : void 0;
  const isDefault = main !== void 0 && ref === `refs/heads/${main}`;
  return {
    store: new StateBranch(repository, inputs.stateBranch, path.posix.join(folder, stateFile)),
    role: isDefault && !inputs.dryRun ? "default-branch" : "pull-request",
    project: path.posix.join(run.repo, folder),
    commit: commit || null,
    key: inputs.stateKey,
    url: run.url,
    follows: async (earlier) => !earlier || isAtOrAfter(repository, main ?? "", commit, earlier)
  };
}

// src/report/comment.ts
var maxRows = 30;
function renderComment(result, { maxBytes, ...links }) {
  const failures = result.scenarios.map((scenario) => failureNote(scenario, false)).filter(Boolean);
  const findings = knownFindings({ ...result, findings: result.findings.filter(({ delta }) => !delta) });
  const parts = [
    `## proofgate: ${result.verdict}`,
    headline(result),
    reportLinks(links),
    failures.slice(0, maxRows).join("\n"),
    ...blockedSection(result, false).slice(0, 5),
    causeSection(result.causes, "###"),
    suiteSection(result, "###", 10),
    briefChanges(result, 15),
    changes(result),
    findings && paragraphs(["### Findings", findings]),
    scenarioTable(result, maxRows),
    planSection(result, "###", code, 10),
    repairSection(result, "###", 5),
    result.notExecuted.length || result.verdict.startsWith("pass") ? paragraphs(["### Not executed", notExecutedList(result, false, 10)]) : ""
  ];
  return within(parts, maxBytes, "Some of this comment was cut. The job summary has more.");
}

// src/actions/result-annotations.ts
function resultAnnotations({
  verdict,
  reasons,
  scenarios,
  coverage,
  suites,
  causes,
  untested
}) {
  const annotations = [
    ...causeGroups(causes).flatMap(culprits),
    ...scenarios.flatMap(failure),
    ...suites.flatMap(failedTests).map(failedTest),
    ...blockers(scenarios),
    ...scenarios.flatMap(unchecked),
    ...coverage.filter(({ status, scenarios: scenarios2 }) => status === "not-verified" && !scenarios2.length).map(
      ({ spec, line, id, text: text2 }) => warning(spec, line, `${id} is not verified`, `No scenario covers it: ${text2}`)
    ),
    ...untested.map(({ file, from, to }) => ({
      ...warning(file, from, "Not executed", "No scenario, comparison or suite executed these changed lines."),
      endLine: to
    }))
  ];
  if (exitCodeOf(verdict) === exitCode.ok || annotations.some(({ severity }) => severity === "error"))
    return annotations;
  return [{ severity: "error", title: `proofgate: ${verdict}`, message: reasons.join("\n") }, ...annotations];
}
var mostCulprits = 4;
function culprits({ subjects, cause }) {
  const commit = cause.commit ? ` The first bad commit is ${cause.commit.slice(0, 7)}.` : "";
  return (cause.status === "confirmed" ? cause.hunks : []).slice(0, mostCulprits).map(({ file, from, to }) => ({
    severity: "error",
    file,
    line: from,
    endLine: to,
    title: `The cause of ${subjects}`,
    message: cause.note + commit
  }));
}
function failedTest({ name, verdict, message, file, line, quarantinedUntil }) {
  const title = `${name} ${verdict === "flaky" ? "is flaky" : "failed"}`;
  return { severity: quarantinedUntil ? "warning" : "error", file, line, title, message };
}
function failure(scenario) {
  if (scenario.verdict !== "fail" && scenario.verdict !== "flaky") return [];
  const steps = [scenario, ...scenario.attempts].find(({ steps: steps2 }) => failedStep(steps2))?.steps ?? [];
  const step = failedStep(steps);
  const details = [
    step?.file ? `${step.text} (${formatPlace(step)})` : step?.text,
    step?.expected && `Expected: ${shorten(step.expected, 1e3)}`,
    step?.actual && `Actual: ${shorten(step.actual, 1e3)}`
  ];
  return [
    {
      severity: scenario.quarantinedUntil ? "warning" : "error",
      file: scenario.spec,
      line: steps.find(({ status, file }) => status === "failed" && !file)?.line ?? scenario.line,
      title: `${scenario.id} ${scenario.verdict === "flaky" ? "is flaky" : "failed"}: ${scenario.title}`,
      message: details.filter(Boolean).join("\n") || "See the report."
    }
  ];
}
function blockers(scenarios) {
  return [...Map.groupBy(scenarios, ({ blockedBy }) => blockedBy?.reason)].flatMap(([reason, [first, ...others]]) => {
    if (!reason || !first) return [];
    const who = others.length ? `${first.id} and ${others.length} more` : first.id;
    return warning(first.spec, first.line, `${who} could not be checked`, reason);
  });
}
function unchecked({ spec, id, line, verdict, steps }) {
  if (verdict !== "partial" && verdict !== "not-verified") return [];
  const left = steps.filter(({ status }) => status === "prose" || status === "manual");
  if (!left.length) return [warning(spec, line, `${id} is not verified`, "No expectation ran.")];
  return left.map((step) => warning(step.file ?? spec, step.line, `${id}: not executed (${step.status})`, step.text));
}
function warning(file, line, title, message) {
  return { severity: "warning", file, line, title, message };
}

// src/actions/outcome.ts
function outcomeOfProof(verified) {
  const { result, folder, files } = verified;
  return {
    verified,
    verdict: result.verdict,
    exitCode: exitCodeOf(result.verdict),
    proof: folder === void 0 ? void 0 : { folder, files },
    logLines: closingLines(result),
    annotations: resultAnnotations(result),
    summary: (options) => renderSummary(result, options),
    comment: (options) => renderComment(result, options)
  };
}
function outcomeOfSkip(why) {
  const markdown = () => `## proofgate: skipped

${text(why)}
`;
  return {
    verdict: "skipped",
    exitCode: exitCode.ok,
    logLines: [why],
    annotations: [],
    summary: markdown,
    comment: markdown
  };
}
var maxListed = 15;
function outcomeOfError(error) {
  const { problems, ...failure2 } = failureOf(error);
  const errors = problems.filter(({ severity }) => severity === "error");
  const items = errors.slice(0, maxListed).map((problem) => `- ${text(shorten(oneLine(formatProblem(problem)), 400))}`);
  if (errors.length > maxListed) items.push(`- ${count(errors.length - maxListed, "more problem")} in the log`);
  const markdown = `## proofgate: nothing was verified

This says nothing about the app.

${items.join("\n")}
`;
  return {
    verdict: "blocked",
    ...failure2,
    annotations: problems,
    summary: () => markdown,
    comment: ({ runUrl }) => `${markdown}
[Workflow run](${runUrl})
`
  };
}

// src/actions/path-filter.ts
import path2 from "node:path";
async function isUntouched({ run, inputs, signal }) {
  const { pullRequest } = run;
  if (!pullRequest || inputs.paths.length === 0) return false;
  const config = loadConfig(inputs.config);
  const checkout = checkoutOf(run, config.root);
  const changes2 = await changedFiles({ run, pullRequest, checkout, token: inputs.token, signal });
  if ("unknown" in changes2) return false;
  const changed = [...changes2.paths, ...changes2.removed];
  const tracked = git(checkout, "ls-files", "-z")?.split("\0");
  const unmatched = tracked && inputs.paths.find((glob) => ![...tracked, ...changed].some(matching(glob)));
  if (unmatched !== void 0) {
    throw InputError.at(
      {},
      `"${unmatched}" in the "paths" input matches no file. Write a folder or a glob from the top of the repository, such as apps/shop.`
    );
  }
  const own = (name) => path2.relative(checkout, path2.resolve(config.root, name)).replaceAll(path2.sep, "/");
  const gate = [
    ".github/workflows",
    own(path2.basename(config.file)),
    ...config.specs.map(own),
    own(config.journeys ?? "qa/journeys")
  ];
  const specs = inputs.specs.map((name) => own(path2.resolve(name)));
  return ![...inputs.paths, ...gate, ...specs].some((glob) => changed.some(matching(glob)));
}
function matching(glob) {
  const undotted = (name) => name.replace(/(^|\/)\./g, "$1");
  const pattern = undotted(
    path2.posix.normalize(glob).replace(/^\/|\/$/g, "").replace(/^\.$/, "**")
  );
  return (file) => [pattern, `${pattern}/**`].some((one) => path2.posix.matchesGlob(undotted(file), one));
}

// src/actions/pull-request-base.ts
import path3 from "node:path";
async function baseOf(job2, config) {
  const { run, inputs, warnings } = job2;
  const { baseSha } = run;
  if (!baseSha) {
    if (inputs.requireRed && run.event === "pull_request")
      throw new BlockedError("config", '"require-red" needs a base, and this event has none.');
    return void 0;
  }
  const parents = [...(git(config.root, "cat-file", "commit", "HEAD") ?? "").matchAll(/^parent (\w+)$/gm)].map(
    ([, sha]) => sha
  );
  const commit = parents.length === 2 && parents[1] === run.pullRequest?.headSha ? parents[0] ?? baseSha : baseSha;
  const repository = repositoryOf(job2);
  const exists = commitOf(config.root, commit) !== void 0 || await isOnGitHub(repository, commit);
  if (exists) new Origin(config.root, repository.url, inputs.token).fetchHistorySince(commit);
  try {
    return new Base(config, commit);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    if (inputs.requireRed || exists && (config.compare || await mayLoosen(repository, job2, config)))
      throw new BlockedError("git", error.message);
    const note = `The change was not compared with its base. ${error.message}`;
    if (exists) warnings.push(note);
    else log(note);
    return void 0;
  }
}
function isOnGitHub(repository, sha) {
  return repository.call("read the base commit", "contents: read", (api, at) => api.rest.git.getCommit({ ...at, commit_sha: sha })).then(
    () => true,
    (error) => !(error instanceof GitHubError && (error.status === 404 || error.status === 422))
  );
}
async function mayLoosen(repository, { run: { pullRequest } }, config) {
  if (!pullRequest) return true;
  const files = await repository.call(
    "list the changed files",
    "pull-requests: read",
    (api, at) => api.paginate(api.rest.pulls.listFiles, { ...at, pull_number: pullRequest.number, per_page: 100 })
  );
  const isPolicy = (name) => /\.(md|feature)$/i.test(name) || path3.basename(name) === path3.basename(config.file);
  return files.some(
    ({ status, filename, previous_filename: before }) => status !== "added" && isPolicy(before ?? filename)
  );
}
async function approverOf(job2, digest, of) {
  const { pullRequest, event, queuedNumber } = job2.run;
  if (event === "merge_group" && of !== "breaks") return "the check on its pull request";
  const number = pullRequest?.number ?? queuedNumber;
  if (number === void 0) return void 0;
  const repository = repositoryOf(job2);
  const fits = (approved, own) => !pullRequest || approved === own;
  const comments = await new IssueThread(repository, number).comments();
  const reviews = await repository.call(
    "read the reviews",
    "pull-requests: read",
    (api, at) => api.paginate(api.rest.pulls.listReviews, { ...at, pull_number: number, per_page: 100 })
  );
  const decisive = reviews.filter(({ state, user }) => state !== "COMMENTED" && user?.type !== "Bot");
  const latest = new Map(decisive.map((review) => [review.user?.login ?? "", review]));
  const candidates = [
    ...comments.filter(
      ({ body, byBot }) => !byBot && commandIn(body)?.name === "approve" && fits(commandIn(body)?.argument, digest)
    ).map(({ author }) => author),
    ...[...latest].filter(([, { state, commit_id: commit }]) => state === "APPROVED" && fits(commit, pullRequest?.headSha)).map(([login]) => login)
  ];
  for (const login of new Set(candidates)) if (await repository.canWrite(login)) return login;
  return void 0;
}

// src/actions/regression-guard.ts
import fs2 from "node:fs";
import path4 from "node:path";
async function guardFor(job2, config) {
  const { run } = job2;
  const number = run.pullRequest?.fromFork === false ? issueOfBranch(run.pullRequest.branch) : void 0;
  if (!number) return { objections: [] };
  const repository = repositoryOf(job2);
  const { confirmed } = await trustedNote(new IssueThread(repository, number)) ?? {};
  if (!confirmed) {
    const reason = `Issue ${number} has no record of its regression test, so a change to the test cannot be ruled out. Comment "/proofgate validate" on the issue.`;
    return { objections: [{ verdict: "blocked", reason }] };
  }
  const top = checkoutOf(run, config.root);
  const objections = Object.entries(confirmed.hashes).flatMap(([name, hash]) => {
    const file = path4.join(top, name);
    const isThere = fs2.lstatSync(file, { throwIfNoEntry: false })?.isFile();
    if (isThere && fileHash(fs2.readFileSync(file, "utf8")) === hash) return [];
    const reason = `${name} was ${isThere ? "changed" : "removed"}. The fix for issue ${number} must pass its regression test as it was confirmed.`;
    return [{ verdict: "fail", reason }];
  });
  const isOurs = path4.resolve(top, confirmed.folder) === fs2.realpathSync(config.root);
  if (objections.length || !isOurs) return { objections };
  return { objections, regression: { spec: path4.join(top, confirmed.spec), test: path4.join(top, confirmed.test) } };
}

// src/actions/selection.ts
import fs4 from "node:fs";
import path6 from "node:path";

// src/github/issues/linked-issues.ts
var reference = /(\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+[<[]?)?(?:(https?:\/\/[\w.:-]+\/[\w.-]+\/[\w.-]+)\/issues\/|(?<![\w./-])([\w.-]+\/[\w.-]+)?#)([1-9]\d{0,9})\b/gi;
function linkedIssues(body, { owner, repo, repositoryUrl }) {
  const isOwn = (name, own) => !name || name.toLowerCase() === own.toLowerCase();
  const links = [...proseOf(body).matchAll(reference)].filter(
    ([, keyword, url, name]) => (keyword || url) && isOwn(url, repositoryUrl) && isOwn(name, `${owner}/${repo}`)
  ).map(([, keyword, , , number]) => ({ number: Number(number), closes: keyword !== void 0 })).toSorted((a, b) => Number(b.closes) - Number(a.closes));
  return links.filter((link) => links.find(({ number }) => number === link.number) === link);
}
async function issueBody({ owner, repo }, number, token, signal) {
  const { data } = await callApi(
    token,
    signal,
    (client) => client.rest.issues.get({ owner, repo, issue_number: number })
  );
  return data.pull_request ? "" : data.body ?? "";
}

// src/actions/inline-specs.ts
var maxIssues = 5;
async function inlineSpecsOf(job2, pullRequest, hasSpecFile) {
  const links = linkedIssues(pullRequest.body, job2.run).filter(({ number }) => number !== pullRequest.number);
  const unread = links.slice(maxIssues).map(({ number }) => `#${number}`);
  if (unread.length) job2.warnings.push(`Only ${maxIssues} linked issues are read, which leaves out ${listOf(unread)}.`);
  const bodies = [inlineSpec("pull-request", pullRequest.number, pullRequest.body)];
  for (const link of links.slice(0, maxIssues)) bodies.push(inlineSpec("issue", link.number, await bodyOf(job2, link)));
  return bodies.filter((spec) => {
    if (!holdsScenarios(spec.text)) return false;
    if (!hasSpecFile || hasWrittenStep(spec)) return true;
    log(`Leaving out ${spec.name}: it has only prose, and the pull request has a spec file.`);
    return false;
  });
}
function inlineSpec(origin, number, body) {
  return { name: `${origin}-${number}.md`, text: withoutComments(body), origin };
}
function hasWrittenStep({ name, text: text2, origin }) {
  const steps = readSpec(text2, name, origin).scenarios.flatMap(stepsOf);
  return steps.some(({ instruction }) => instruction && instruction.kind !== "manual");
}
async function bodyOf({ run, inputs, signal, warnings }, { number, closes }) {
  try {
    return await issueBody(run, number, inputs.token, signal);
  } catch (error) {
    const [status, cause] = [statusOf(error), causeOf(error)];
    const advice = status === 403 && !/rate limit/i.test(cause) ? ' The job needs the permission "issues: read".' : "";
    const message = `Issue #${number}, which the pull request ${closes ? "closes" : "links"}, could not be read: ${cause}.${advice}`;
    if (closes && status !== 404 && status !== 410) throw new BlockedError("github", message);
    warnings.push(message);
    return "";
  }
}

// src/actions/spec-choice.ts
import fs3 from "node:fs";
import path5 from "node:path";

// src/github/linked-files.ts
function linkedMarkdown(body, repositoryUrl) {
  const visible = withoutComments(body);
  const quoted = [...visible.matchAll(/`([^`\n]+)`|<([^<>\n]+)>/g)].map(([, code2, link]) => code2 ?? link ?? "");
  const words = visible.split(/[\s`<>()[\]"'*|,;]+/);
  const links = [...quoted, ...words].flatMap(
    (word) => /^([^#?]+\.(?:md|feature))(?:[#?:].*|[.!]*)$/i.exec(word)?.[1] ?? []
  );
  return [...new Set(links)].map((link) => pathsMeantBy(link, repositoryUrl)).filter((paths) => paths.length > 0);
}
function pathsMeantBy(link, repositoryUrl) {
  const blob = [`${repositoryUrl}/blob/`, "../blob/"].find(
    (start) => link.toLowerCase().startsWith(start.toLowerCase())
  );
  if (!blob) return link.includes("://") ? [] : [decoded(link).replace(/^\.?\//, "")];
  const segments = decoded(link.slice(blob.length)).split("/").slice(1, 100);
  return segments.map((_, index) => segments.slice(index).join("/"));
}
function decoded(link) {
  try {
    return decodeURIComponent(link);
  } catch {
    return link;
  }
}

// src/actions/spec-choice.ts
var mayBeSpec = (name) => /\.(md|feature)$/i.test(name);
var isPlan = (file) => file.endsWith(".plan.md") && /^proofgate-plan:/m.test(fs3.readFileSync(file, "utf8"));
function pullRequestSpecs(question) {
  const { run, pullRequest, configRoot, checkout, changes: changes2, warn } = question;
  const changed = ("paths" in changes2 ? changes2.paths.filter(mayBeSpec) : candidatesUnder(checkout)).map((name) => [
    name
  ]);
  const linked = linkedMarkdown(pullRequest.body, run.repositoryUrl);
  const files = /* @__PURE__ */ new Set();
  const absent = /* @__PURE__ */ new Set();
  for (const names of [...changed, ...linked]) {
    const file = names.map((name2) => fileIn(checkout, name2)).find(Boolean);
    const [name = ""] = names;
    if (file) for (const spec of isPlan(file) ? specsOfPlan(file, checkout) : [file]) files.add(spec);
    else if (changed.includes(names) || /^\S*\/\S*$/.test(name)) absent.add(name);
  }
  if (absent.size) {
    warn(`Changed or linked by the pull request, but not in the checkout and so not read: ${listOf([...absent])}.`);
  }
  const specs = [...files].filter((file) => !isCommittedProof(file) && isSpec(file));
  const others = specs.filter((file) => {
    const other = otherConfigOf(file, configRoot, checkout);
    if (other) log(`Leaving ${displayPath(file)} to ${displayPath(other)}.`);
    return other;
  });
  return { own: specs.filter((file) => !others.includes(file)), others };
}
function specsOfPlan(plan, checkout) {
  const folder = path5.dirname(plan);
  return fs3.readdirSync(folder).map((name) => path5.join(folder, name)).filter((file) => mayBeSpec(file) && planFileOf(file) === plan).flatMap((file) => fileIn(checkout, path5.relative(checkout, file)) ?? []);
}
function candidatesUnder(folder, prefix = "") {
  return fs3.readdirSync(path5.join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return mayBeSpec(entry.name) ? [prefix + entry.name] : [];
    return [".git", ".proofgate", "node_modules"].includes(entry.name) ? [] : candidatesUnder(folder, `${prefix}${entry.name}/`);
  });
}
function fileIn(checkout, name) {
  try {
    const file = fs3.realpathSync(path5.join(checkout, name));
    return isInside(checkout, file) && fs3.statSync(file).isFile() ? file : void 0;
  } catch {
    return void 0;
  }
}
function isSpec(file) {
  try {
    return holdsScenarios(readTextFile(file, "spec"));
  } catch {
    return holdsScenarios(fs3.readFileSync(file, "utf8"));
  }
}
function otherConfigOf(file, configRoot, checkout) {
  const own = fs3.realpathSync(configRoot);
  const folders = path5.relative(checkout, file).split(path5.sep);
  for (let depth = folders.length - 1; depth >= 0; depth--) {
    const folder = path5.join(checkout, ...folders.slice(0, depth));
    if (folder === own) break;
    if (fs3.existsSync(path5.join(folder, "proofgate.yml"))) return path5.join(folder, "proofgate.yml");
  }
  return void 0;
}

// src/actions/selection.ts
async function selectionFor(job2, config, base) {
  const { run, inputs, signal, warnings } = job2;
  const { pullRequest } = run;
  const isGiven = inputs.specs.length > 0;
  const named = isGiven ? expandSpecFiles(inputs.specs) : base?.specFiles().configured ?? configuredSpecFiles(config);
  if (!pullRequest || isGiven && plansOf(named).length === 0) return { specFiles: named };
  const checkout = checkoutOf(run, config.root);
  const changes2 = await changedFiles({ run, pullRequest, checkout, token: inputs.token, signal });
  if ("unknown" in changes2) {
    const what = isGiven ? "plan" : "spec";
    warnings.push(`The changed files could not be listed (${changes2.unknown}), so every ${what} counts as changed.`);
  }
  if (isGiven) return { specFiles: named, editedPlans: editedPlans(named, changes2, checkout) };
  const warn = (message) => warnings.push(message);
  const { own, others } = pullRequestSpecs({ run, pullRequest, changes: changes2, checkout, configRoot: config.root, warn });
  const specFiles = [.../* @__PURE__ */ new Set([...named, ...own])];
  const hasSpecFile = "paths" in changes2 && own.length + others.length > 0;
  return {
    specFiles,
    ownSpecs: own,
    inlineSpecs: await inlineSpecsOf(job2, pullRequest, hasSpecFile),
    editedPlans: editedPlans(specFiles, changes2, checkout)
  };
}
function plansOf(specFiles) {
  return specFiles.map(planFileOf).filter((file) => fs4.existsSync(file));
}
function editedPlans(specFiles, changes2, checkout) {
  if ("unknown" in changes2) return "all";
  const present = changes2.paths.map((name) => path6.join(checkout, name)).filter((file) => fs4.existsSync(file));
  const changed = new Set(present.map((file) => fs4.realpathSync(file)));
  return plansOf(specFiles).filter((file) => changed.has(fs4.realpathSync(file)));
}

// src/actions/shards.ts
import fs5 from "node:fs";
import os from "node:os";
import path7 from "node:path";
function shardArtifactName({ inputs, run }) {
  const { index, total } = parseShard(inputs.shard ?? "");
  return `${inputs.artifactName}-shard-${index}-of-${total}-attempt-${run.attempt}`;
}
async function mergeShards(job2) {
  const config = loadConfig(job2.inputs.config);
  const folder = fs5.mkdtempSync(path7.join(os.tmpdir(), "proofgate-shards-"));
  try {
    const sources = await fetchShards(job2, folder).catch((error) => {
      throw new BlockedError("github", `The proofs of the shards could not be fetched: ${causeOf(error)}.`);
    });
    const { merge } = await import("./flows-verify-shards-merge.lazy.js");
    return await merge({
      config,
      sources,
      out: job2.inputs.out ?? defaultOut,
      commit: commitOf(config.root),
      memory: await branchMemory(job2, config)
    });
  } finally {
    fs5.rmSync(folder, { recursive: true, force: true });
  }
}
async function fetchShards({ inputs, signal }, parent) {
  const prefix = artifactName(inputs.artifactName);
  const shards = (await listArtifacts(signal)).flatMap((artifact) => {
    const rest = artifact.name.startsWith(prefix) ? artifact.name.slice(prefix.length) : "";
    const [, shard, attempt] = /^-shard-(\d+-of-\d+)-attempt-(\d+)/.exec(rest) ?? [];
    return shard ? [{ ...artifact, shard, attempt: Number(attempt) }] : [];
  });
  const latest = shards.filter(
    (one) => !shards.some(({ shard, attempt }) => shard === one.shard && attempt > one.attempt)
  );
  const sources = [];
  for (const { id, name } of latest) {
    const folder = path7.join(parent, String(id));
    await downloadArtifact(id, folder, signal);
    sources.push({ folder, name });
  }
  return sources;
}

// src/actions/verify-inputs.ts
import * as core from "./vendor/actions-core.js";
function readInputs() {
  const stateKey = core.getInput("state-key") || process.env.PROOFGATE_STATE_KEY || void 0;
  if (stateKey) core.setSecret(stateKey);
  return {
    stateKey,
    mode: core.getInput("mode") || "verify",
    requireRed: !isOff("require-red"),
    commitProof: !isOff("commit-proof"),
    stateBranch: core.getInput("state-branch") || "proofgate/state",
    ...readCommonInputs(),
    specs: core.getMultilineInput("spec").filter(Boolean),
    paths: core.getMultilineInput("paths").filter(Boolean),
    shard: core.getInput("shard") || void 0,
    url: core.getInput("url") || void 0,
    out: core.getInput("out") || void 0,
    artifactName: core.getInput("artifact-name") || "proofgate-proof",
    commentKey: core.getInput("comment-key")
  };
}
function refuseUnsupported(run) {
  const mode = core.getInput("mode") || "verify";
  refuse(
    !["verify", "merge", "discover"].includes(mode) && `The "mode" input is "${mode}". Use verify, merge or discover.`,
    core.getInput("shard") !== "" && mode !== "verify" && 'The "shard" input is for the mode "verify" alone. Remove it.',
    notTrueOrFalse("commit-proof"),
    run.event === "pull_request_target" && `On pull_request_target the job either checks the base branch or runs a stranger's code beside your secrets. Use "on: pull_request".`
  );
}

// src/actions/verify.ts
async function verifyJob(job2) {
  refuseUnsupported(job2.run);
  if (await isUntouched(job2))
    return outcomeOfSkip(`Nothing was checked: this pull request changes nothing in ${job2.inputs.paths.join(", ")}.`);
  if (job2.inputs.mode === "merge") return outcomeOfRun(job2, await mergeShards(job2));
  const config = loadConfig(job2.inputs.config);
  const base = await baseOf(job2, config);
  return verifySelection(job2, config, base).finally(() => base?.remove());
}
async function verifySelection(job2, config, base) {
  const { inputs, signal } = job2;
  const selection = await selectionFor(job2, config, base);
  const guard = await guardFor(job2, config);
  const { inlineSpecs = [] } = selection;
  const specFiles = [.../* @__PURE__ */ new Set([...selection.specFiles, ...guard.regression ? [guard.regression.spec] : []])];
  log(
    ...[...specFiles.map((file) => displayPath(file)), ...inlineSpecs.map(({ name }) => name)].map(
      (name) => `Spec: ${name}`
    )
  );
  const planStore = keptPlans(job2, config.root);
  const progress = new ProgressLog();
  const problems = [];
  try {
    const options = {
      config,
      ...selection,
      passedOver: passedOverFiles(job2.inputs.specs, config, specFiles),
      ...guard,
      specFiles,
      model: inputs.model,
      planStore,
      withSuites: true,
      explains: config.explain.action ? () => true : void 0,
      memory: await branchMemory(job2, config),
      url: inputs.url,
      out: inputs.out,
      shard: inputs.shard === void 0 ? void 0 : parseShard(inputs.shard),
      signal,
      onProgress(event) {
        if (event.type === "problem") problems.push(event.problem);
        progress.add(event);
      }
    };
    const proof = await (base ? verifyChange({
      ...options,
      base,
      requireRed: inputs.requireRed,
      ownSpecs: [
        ...selection.ownSpecs ?? base.specFiles().changed,
        ...guard.regression ? [guard.regression.spec] : []
      ],
      approver: (digest, of) => approverOf(job2, digest, of),
      howToApprove: (digest) => `They can approve this commit in a review, or comment "/proofgate approve ${digest}", and then run this job again.`
    }) : verify(options));
    if (proof.result.plans.some(({ source }) => source === "compiled")) await planStore.save();
    const outcome2 = outcomeOfRun(job2, proof);
    return { ...outcome2, annotations: [...outcome2.annotations, ...problems] };
  } finally {
    progress.close();
  }
}
function outcomeOfRun({ warnings }, run) {
  if (run.unrecorded) warnings.push(run.unrecorded.message);
  const outcome2 = outcomeOfProof(run);
  if (!run.shard) return outcome2;
  const { own, all } = run.shard;
  if (own.length > 0 || all.length === 0 || !outcome2.proof) return { ...outcome2, annotations: [] };
  return { ...outcomeOfSkip("There are more shards than scenarios, and none fell to this one."), proof: outcome2.proof };
}
async function verifyMode(job2) {
  const outcome2 = await verifyJob(job2).catch(outcomeOfError);
  log(...outcome2.logLines);
  await publish(job2, outcome2, job2.inputs.shard && outcome2.proof && shardArtifactName(job2));
  if (job2.inputs.commitProof && outcome2.verified)
    await (await import("./actions-proof-commit.js")).commitProof(job2, outcome2.verified);
  return outcome2;
}
async function discoverMode(job2) {
  try {
    refuseUnsupported(job2.run);
    const { exitCode: exitCode2, problems } = await (await import("./actions-discovery.js")).discoveryJob(job2);
    return { exitCode: exitCode2, annotations: problems };
  } catch (error) {
    const outcome2 = outcomeOfError(error);
    log(...outcome2.logLines);
    return outcome2;
  }
}
var exit = guardExit();
var job = { inputs: readInputs(), run: readWorkflowRun(), signal: cancelOnSignals(), warnings: [] };
var outcome = await (job.inputs.mode === "discover" ? discoverMode(job) : verifyMode(job));
annotate(
  [...job.warnings.map((message) => ({ severity: "warning", message })), ...outcome.annotations],
  checkoutOf(job.run, path8.dirname(path8.resolve(job.inputs.config ?? "proofgate.yml")))
);
exit(outcome.exitCode);
