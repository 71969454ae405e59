import {
  blockedSection,
  code,
  coverageTable,
  failureNote,
  findingTable,
  headline,
  notExecutedList,
  paragraphs,
  planSection,
  repairSection,
  scenarioTable,
  text,
  verify,
  within
} from "./flows-proof.js";
import {
  planStoreFolder
} from "./flows-skip.js";
import {
  planFileOf
} from "./spec-plan-grounding.js";
import {
  cancelOnSignals
} from "./run-scenario-runner.js";
import "./model-failure.js";
import {
  configuredSpecFiles,
  expandSpecFiles,
  loadConfig
} from "./flows-lint.js";
import {
  closingLines,
  progressLines
} from "./report-console.js";
import {
  holdsScenarios,
  readSpec,
  stepsOf
} from "./spec-lint.js";
import "./judge-verdict.js";
import "./evidence-transcript.js";
import "./core-redaction.js";
import "./evidence-limits.js";
import "./steps-shell.js";
import {
  failedStep
} from "./core-result.js";
import {
  displayPath,
  isInside,
  readTextFile
} from "./core-pattern-match.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";
import "./probes-body.js";
import "./steps-forms.js";
import "./core-page.js";
import "./core-environment-variables.js";
import "./core-device.js";
import {
  count,
  inert,
  listOf,
  oneLine,
  shorten
} from "./core-wording.js";
import "./probes-database.js";
import "./core-waiting.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  BlockedError,
  InputError,
  formatPlace,
  formatProblem,
  messageOf
} from "./core-errors.js";
import "./chunk-MLKGABMK.js";

// src/actions/verify.ts
import path8 from "node:path";

// src/github/annotations.ts
import fs from "node:fs";
import path from "node:path";
import * as core2 from "./vendor/actions-core.js";

// src/github/workflow-log.ts
import * as core from "./vendor/actions-core.js";
function log(...lines) {
  for (const line of lines) core.info(inert(line));
}
function startGroup2(title) {
  core.startGroup(inert(oneLine(title)));
}
function endGroup2() {
  core.endGroup();
}

// src/github/annotations.ts
var maxPerSeverity = 10;
function annotate(annotations, checkout) {
  for (const severity of ["error", "warning"]) {
    const emit = severity === "error" ? core2.error : core2.warning;
    const all = annotations.filter((annotation) => annotation.severity === severity);
    const room = all.length > maxPerSeverity ? maxPerSeverity - 1 : maxPerSeverity;
    for (const { message, title = "proofgate", file, line, column } of all.slice(0, room).map(placed)) {
      emit(shorten(inert(message), 4e3), {
        title: shorten(inert(oneLine(title)), 255),
        file: file && path.relative(checkout, file).replaceAll(path.sep, "/"),
        startLine: line,
        startColumn: column
      });
    }
    const rest = all.slice(room);
    if (!rest.length) continue;
    log(...rest.map(formatProblem));
    emit(`The log has ${count(rest.length, `more ${severity}`)}; GitHub shows only ${maxPerSeverity}.`);
  }
}
function placed(annotation) {
  const { severity, title, message, file } = annotation;
  if (!file || fs.existsSync(file)) return annotation;
  return { severity, title, message: message.startsWith(`${file}:`) ? message : formatProblem(annotation) };
}

// src/github/event.ts
import fs2 from "node:fs";
import path2 from "node:path";
function readWorkflowRun() {
  const { env } = process;
  const [owner = "", repo = ""] = env.GITHUB_REPOSITORY?.split("/") ?? [];
  const repositoryUrl = `${env.GITHUB_SERVER_URL ?? "https://github.com"}/${owner}/${repo}`;
  const id = Number(env.GITHUB_RUN_ID ?? 0);
  return {
    event: env.GITHUB_EVENT_NAME ?? "",
    id,
    url: `${repositoryUrl}/actions/runs/${id}`,
    owner,
    repo,
    repositoryUrl,
    workspace: fs2.realpathSync(env.GITHUB_WORKSPACE ?? "."),
    step: [env.GITHUB_WORKFLOW, env.GITHUB_JOB, env.GITHUB_ACTION].join("\n"),
    pullRequest: env.GITHUB_EVENT_PATH ? pullRequestIn(env.GITHUB_EVENT_PATH) : void 0
  };
}
function pullRequestIn(eventFile) {
  const { pull_request: pull } = JSON.parse(fs2.readFileSync(eventFile, "utf8"));
  if (!pull) return void 0;
  return {
    number: pull.number,
    body: pull.body ?? "",
    baseSha: pull.base?.sha ?? "",
    headSha: pull.head?.sha ?? "",
    fromFork: pull.head?.repo?.full_name !== pull.base?.repo?.full_name
  };
}
function checkoutOf({ workspace }, folder) {
  let top = workspace;
  const below = path2.relative(workspace, folder).split(path2.sep);
  for (const name of below[0] === ".." ? [] : [...below, ""]) {
    if (fs2.existsSync(path2.join(top, ".git"))) return top;
    top = path2.join(top, name);
  }
  return workspace;
}

// src/github/client.ts
import { getOctokit } from "./vendor/actions-github.js";
import { retry } from "./vendor/octokit-plugin-retry.js";
import { throttling } from "./vendor/octokit-plugin-throttling.js";

// src/github/deadline.ts
async function withDeadline(work, ms, signal) {
  const { promise: givenUp, reject } = Promise.withResolvers();
  const timer = setTimeout(() => reject(new Error(`GitHub did not answer in ${formatDuration(ms)}`)), ms);
  const cancel = () => reject(new Error("the run was cancelled"));
  if (signal.aborted) cancel();
  signal.addEventListener("abort", cancel);
  try {
    return await Promise.race([work, givenUp]);
  } finally {
    clearTimeout(timer);
    signal.removeEventListener("abort", cancel);
  }
}

// src/github/client.ts
var deadlineMs = 15e4;
var waitOutLimit = (seconds, _request, _client, retries) => seconds <= 60 && retries < 2;
async function callApi(token, signal, calls) {
  if (!token) throw new Error('the "github-token" input is empty');
  const options = {
    // Rate limits, 403 and 429, are left to the throttle, which obeys the wait that GitHub asks for.
    retry: { retries: 2, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] },
    throttle: { onRateLimit: waitOutLimit, onSecondaryRateLimit: waitOutLimit }
  };
  return withDeadline(calls(getOctokit(token, options, retry, throttling)), deadlineMs, signal);
}
function statusOf(error2) {
  return error2 instanceof Error && "status" in error2 ? Number(error2.status) : void 0;
}
function causeOf(error2) {
  return shorten(oneLine(messageOf(error2)), 300).replace(/\.$/, "");
}

// src/github/folder-cache.ts
import { createHash, hash } from "node:crypto";
import fs3 from "node:fs";
import path3 from "node:path";
var deadlineMs2 = 6e4;
var FolderCache = class {
  #folder;
  #prefix;
  #signal;
  /** Only the newest entry is restored, so jobs that fill the folder differently need different `owners`. */
  constructor(folder, name, owners, signal) {
    this.#folder = folder;
    this.#prefix = `${name}-${hash("sha256", JSON.stringify(owners)).slice(0, 16)}-`;
    this.#signal = signal;
  }
  async restore() {
    const cache = await import("./vendor/actions-cache.js");
    if (!cache.isFeatureAvailable()) return;
    await withDeadline(cache.restoreCache([this.#folder], this.#prefix, [this.#prefix]), deadlineMs2, this.#signal);
  }
  /** An entry cannot be replaced, so each content has a key of its own. */
  async save() {
    const cache = await import("./vendor/actions-cache.js");
    if (!cache.isFeatureAvailable()) throw new Error("this runner has no cache service");
    const key = this.#prefix + contentHash(this.#folder);
    const id = await withDeadline(cache.saveCache([this.#folder], key), deadlineMs2, this.#signal);
    if (id === -1) throw new Error("the cache did not take the entry");
  }
};
function contentHash(folder) {
  const digest = createHash("sha256");
  for (const name of fs3.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const file = path3.join(folder, name);
    if (fs3.lstatSync(file).isFile()) digest.update(`${name}\0${hash("sha256", fs3.readFileSync(file))}\0`);
  }
  return digest.digest("hex").slice(0, 32);
}

// src/actions/kept-plans.ts
function keptPlans({ run, inputs, signal, warnings }, configRoot) {
  const folder = planStoreFolder(configRoot);
  const owners = [run.step, inputs.commentKey, inputs.config ?? "", ...inputs.specs];
  const cache = new FolderCache(folder, "proofgate-plans", owners, signal);
  const warn = (what) => (error2) => {
    warnings.push(`${what}: ${causeOf(error2)}.`);
  };
  return {
    folder,
    restore: () => cache.restore().catch(warn("The plans of earlier runs were not restored")),
    async saveAfter({ plans }) {
      if (inputs.dryRun || signal.aborted || !plans.some(({ source }) => source === "compiled")) return;
      await cache.save().catch(warn("The compiled plans were not kept, so the next run compiles them again"));
    }
  };
}

// src/report/comment.ts
var maxRows = 30;
function renderComment(result, { runUrl, artifactUrl, maxBytes }) {
  const links = [runUrl && `[Details](${runUrl})`, artifactUrl && `[Evidence](${artifactUrl})`].filter(Boolean).join(" \xB7 ");
  const failures = result.scenarios.map((scenario) => failureNote(scenario, false)).filter(Boolean);
  const findings = result.findings.slice(0, 10).map(({ severity, rule, message, routes }) => {
    return `- ${severity}: ${text(rule === "console" ? `A console error on ${routes[0]}` : message)}`;
  });
  const parts = [
    `## proofgate: ${result.verdict}`,
    headline(result),
    links,
    failures.slice(0, maxRows).join("\n"),
    ...blockedSection(result, false).slice(0, 5),
    scenarioTable(result, maxRows),
    planSection(result, "###", code, 10),
    repairSection(result, "###", 5),
    findings.length ? paragraphs(["### Findings", findings.join("\n")]) : "",
    result.notExecuted.length ? paragraphs(["### Not executed", notExecutedList(result, false, 10)]) : ""
  ];
  return within(parts, maxBytes, "Some of this comment was cut. The job summary has more.");
}

// src/report/summary.ts
var maxRows2 = 200;
function renderSummary(result, { artifactUrl, maxBytes }) {
  const findings = findingTable(result, code, maxRows2);
  const parts = [
    `## proofgate: ${result.verdict}`,
    headline(result),
    artifactUrl ? `[Download the evidence](${artifactUrl}) and open \`proof-report.html\`.` : "",
    ...result.scenarios.map((scenario) => failureNote(scenario, true)),
    ...blockedSection(result, true),
    scenarioTable(result, maxRows2),
    planSection(result, "###", code, maxRows2),
    repairSection(result, "###", maxRows2),
    findings && paragraphs(["### Findings", findings]),
    paragraphs(["### Coverage", coverageTable(result, code, maxRows2)]),
    paragraphs(["### Not executed", notExecutedList(result, true, maxRows2)])
  ];
  return within(parts, maxBytes, "Some of this summary was cut. The evidence has the full report.");
}

// src/actions/result-annotations.ts
function resultAnnotations({ verdict, reasons, scenarios, coverage }) {
  const annotations = [
    ...scenarios.flatMap(failure),
    ...blockers(scenarios),
    ...scenarios.flatMap(unchecked),
    ...coverage.filter(({ status, scenarios: scenarios2 }) => status === "not-verified" && !scenarios2.length).map(
      ({ spec, line, id, text: text2 }) => warning2(spec, line, `${id} is not verified`, `No scenario covers it: ${text2}`)
    )
  ];
  if (exitCodeOf(verdict) === exitCode.ok || annotations.some(({ severity }) => severity === "error"))
    return annotations;
  return [{ severity: "error", title: `proofgate: ${verdict}`, message: reasons.join("\n") }, ...annotations];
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
      severity: "error",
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
    return warning2(first.spec, first.line, `${who} could not be checked`, reason);
  });
}
function unchecked({ spec, id, line, verdict, steps }) {
  if (verdict !== "partial" && verdict !== "not-verified") return [];
  const left = steps.filter(({ status }) => status === "prose" || status === "manual");
  if (!left.length) return [warning2(spec, line, `${id} is not verified`, "No expectation ran.")];
  return left.map((step) => warning2(step.file ?? spec, step.line, `${id}: not executed (${step.status})`, step.text));
}
function warning2(file, line, title, message) {
  return { severity: "warning", file, line, title, message };
}

// src/actions/outcome.ts
function outcomeOfProof({
  result,
  folder,
  files
}) {
  return {
    verdict: result.verdict,
    exitCode: exitCodeOf(result.verdict),
    proof: { folder, files },
    logLines: closingLines(result),
    annotations: resultAnnotations(result),
    summary: (options) => renderSummary(result, options),
    comment: (options) => renderComment(result, options)
  };
}
function outcomeOfError(error2) {
  if (error2 instanceof InputError) return withoutProof(exitCode.badInput, error2.problems);
  if (error2 instanceof BlockedError)
    return withoutProof(exitCode.blocked, [{ severity: "error", message: error2.message }]);
  const message = "proofgate hit a bug of its own. Please report it, with the stack trace from the log.";
  const trace = error2 instanceof Error && error2.stack || String(error2);
  return withoutProof(exitCode.bug, [{ severity: "error", message }], [trace]);
}
var maxListed = 15;
function withoutProof(code2, problems, logLines = []) {
  const errors = problems.filter(({ severity }) => severity === "error");
  const items = errors.slice(0, maxListed).map((problem) => `- ${text(shorten(oneLine(formatProblem(problem)), 400))}`);
  if (errors.length > maxListed) items.push(`- ${count(errors.length - maxListed, "more problem")} in the log`);
  const markdown = `## proofgate: nothing was verified

This says nothing about the app.

${items.join("\n")}
`;
  return {
    verdict: "blocked",
    exitCode: code2,
    // The log shows an annotation's message without its place.
    logLines: [...logLines, ...errors.filter(({ file }) => file).map(formatProblem)],
    annotations: problems,
    summary: () => markdown,
    comment: ({ runUrl }) => `${markdown}
[Workflow run](${runUrl})
`
  };
}

// src/actions/progress-log.ts
var ProgressLog = class {
  #open;
  #waiting = [];
  add(event) {
    if (!("name" in event)) {
      log(...progressLines(event));
    } else if (this.#open !== void 0 && this.#open !== titleOf(event.name)) {
      this.#waiting.push(event);
    } else if (event.type === "attempt-end") {
      this.#closeGroup(progressLines(event));
    } else {
      if (this.#open === void 0) startGroup2(titleOf(event.name));
      this.#open = titleOf(event.name);
      if (event.type !== "attempt-start") log(...progressLines(event));
    }
  }
  /** Shows what is left of attempts that never ended. */
  close() {
    while (this.#open !== void 0) this.#closeGroup([]);
  }
  #closeGroup(lastLines) {
    if (this.#open !== void 0) endGroup2();
    this.#open = void 0;
    log(...lastLines);
    for (const event of this.#waiting.splice(0)) this.add(event);
  }
};
function titleOf({ spec, id, title, attempt }) {
  return `${id}: ${title} (${spec}${attempt > 1 ? `, attempt ${attempt}` : ""})`;
}

// src/actions/publication.ts
import path5 from "node:path";
import * as core3 from "./vendor/actions-core.js";

// src/github/artifact.ts
import { randomBytes } from "node:crypto";
import path4 from "node:path";
var deadlineMs3 = 10 * 6e4;
async function uploadArtifact({ run, name, folder, files, signal }) {
  const { promise: crashed, reject: onCrash } = Promise.withResolvers();
  process.on("uncaughtException", onCrash);
  try {
    const paths = files.map((file) => path4.join(folder, file));
    const { id } = await withDeadline(
      Promise.race([uploadUnderFreeName(name, paths, folder), crashed]),
      deadlineMs3,
      signal
    );
    return `${run.url}/artifacts/${id}`;
  } finally {
    process.off("uncaughtException", onCrash);
  }
}
async function uploadUnderFreeName(wanted, paths, folder) {
  const { default: client } = await import("./vendor/actions-artifact.js");
  const name = wanted.replace(/[^\p{L}\p{N}_. -]+/gu, "-");
  try {
    return await client.uploadArtifact(name, paths, folder);
  } catch (error2) {
    if (!messageOf(error2).includes("(409)")) throw error2;
    return client.uploadArtifact(`${name}-${randomBytes(4).toString("hex")}`, paths, folder);
  }
}

// src/github/job-summary.ts
import fs4 from "node:fs";
var maxSummaryBytes = 1e6;
function writeJobSummary(markdown) {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) throw new Error("GITHUB_STEP_SUMMARY is not set");
  fs4.appendFileSync(file, markdown);
}

// src/github/sticky-comment.ts
import { hash as hash2 } from "node:crypto";
var maxCommentBytes = 65e3;
async function postStickyComment(comment3) {
  const { run, pullRequest, key, token, signal } = comment3;
  const { owner, repo } = run;
  const thread = { owner, repo, issue_number: pullRequest.number };
  const marker = `<!-- proofgate ${hash2("sha256", `${run.step}
${key}`).slice(0, 16)} run `;
  const body = `${marker}${run.id} -->
${comment3.body}`;
  return callApi(token, signal, async (client) => {
    const all = await client.paginate(client.rest.issues.listComments, { ...thread, per_page: 100 });
    const marked = all.filter((other) => other.body?.startsWith(marker));
    const login = marked.length ? await ownLogin(client) : void 0;
    const own = marked.filter(({ user }) => user?.login === login);
    if (own.some((other) => Number.parseInt(other.body?.slice(marker.length) ?? "", 10) > run.id)) return "superseded";
    for (const { id } of own) await client.rest.issues.updateComment({ owner, repo, comment_id: id, body });
    if (own.length) return "updated";
    await client.rest.issues.createComment({ ...thread, body });
    return "created";
  });
}
function ownLogin(client) {
  return client.rest.users.getAuthenticated().then(({ data }) => data).catch(async () => (await client.graphql("{ viewer { login } }")).viewer).then(
    ({ login }) => login,
    () => "github-actions[bot]"
  );
}
function whyNotPosted(error2, { fromFork }) {
  const cause = causeOf(error2);
  if (statusOf(error2) !== 403 || /rate limit/i.test(cause)) return cause;
  if (fromFork) return "a pull request from a fork gets a read-only token";
  return `${cause}. The job needs the permission "pull-requests: write"`;
}

// src/actions/publication.ts
var lastWordMs = 5e3;
async function publish(job2, outcome2) {
  const { inputs, warnings } = job2;
  core3.setOutput("verdict", outcome2.verdict);
  core3.setOutput("report", outcome2.proof ? displayPath(path5.join(outcome2.proof.folder, "proof-report.md")) : "");
  core3.setOutput("issues", "");
  if (inputs.dryRun) log("This is a dry run, so nothing is posted or uploaded.");
  const artifactUrl = inputs.dryRun ? void 0 : await upload(job2, outcome2);
  core3.setOutput("artifact-url", artifactUrl ?? "");
  try {
    writeJobSummary(withNotes(warnings, maxSummaryBytes, (maxBytes) => outcome2.summary({ artifactUrl, maxBytes })));
  } catch (error2) {
    warnings.push(`The job summary was not written: ${causeOf(error2)}.`);
  }
  if (!inputs.dryRun) await comment(job2, outcome2, artifactUrl);
}
async function upload({ run, inputs, signal, warnings }, { proof }) {
  if (!proof || signal.aborted) return void 0;
  startGroup2("Uploading the proof");
  try {
    return await uploadArtifact({ run, name: inputs.artifactName, ...proof, signal });
  } catch (error2) {
    warnings.push(`The proof was not uploaded: ${causeOf(error2)}.`);
    return void 0;
  } finally {
    endGroup2();
  }
}
async function comment({ run, inputs, signal, warnings }, outcome2, artifactUrl) {
  const { pullRequest, url: runUrl } = run;
  if (!pullRequest) return;
  try {
    const notes = pullRequest.headSha ? [...warnings, `Commit ${pullRequest.headSha.slice(0, 7)}`] : warnings;
    const done = await postStickyComment({
      run,
      pullRequest,
      key: inputs.commentKey,
      body: withNotes(notes, maxCommentBytes, (maxBytes) => outcome2.comment({ runUrl, artifactUrl, maxBytes })),
      token: inputs.token,
      // A cancelled run still replaces an earlier pass, if GitHub is quick.
      signal: signal.aborted ? AbortSignal.timeout(lastWordMs) : signal
    });
    log(done === "superseded" ? "A later run has written the comment, so it stays." : `The comment was ${done}.`);
  } catch (error2) {
    warnings.push(`The comment was not posted: ${whyNotPosted(error2, pullRequest)}.`);
  }
}
function withNotes(notes, maxBytes, render) {
  const footer = notes.map((note) => `

> ${text(shorten(oneLine(note), 500))}`).join("");
  return `${render(maxBytes - Buffer.byteLength(footer) - 1).trimEnd()}${footer}
`;
}

// src/actions/selection.ts
import fs6 from "node:fs";
import path7 from "node:path";

// src/github/changed-files.ts
import { execFile } from "node:child_process";
import { promisify } from "node:util";
var apiCap = 3e3;
async function changedFiles(question) {
  try {
    return { paths: await fromApi(question) };
  } catch (error2) {
    const paths = await fromGit(question);
    return paths ? { paths } : { unknown: causeOf(error2) };
  }
}
async function fromApi({ run: { owner, repo }, pullRequest, token, signal }) {
  const files = await callApi(
    token,
    signal,
    (client) => client.paginate(client.rest.pulls.listFiles, { owner, repo, pull_number: pullRequest.number, per_page: 100 })
  );
  if (files.length >= apiCap) throw new Error("GitHub lists only the first 3,000");
  return files.filter(({ status }) => status !== "removed").map(({ filename }) => filename);
}
async function fromGit({ pullRequest: { baseSha, headSha }, checkout }) {
  if (![baseSha, headSha].every((sha) => /^[0-9a-f]{40,64}$/.test(sha))) return void 0;
  const git = (...args) => promisify(execFile)("git", args, { cwd: checkout, maxBuffer: 2 ** 28, timeout: 6e4 }).then(
    ({ stdout }) => stdout,
    () => void 0
  );
  const onTrialMerge = (await git("rev-parse", "--verify", "HEAD^2"))?.trim() === headSha;
  const range = onTrialMerge ? "HEAD^1..HEAD" : `${baseSha}...${headSha}`;
  const listing = await git("diff", "--name-only", "--no-renames", "--diff-filter=d", "-z", range, "--");
  return listing?.split("\0").filter(Boolean);
}

// src/github/body-text.ts
var fence = /^ {0,3}(?<fence>`{3,}|~{3,})[^`\n]*\n[\s\S]*?(?:^ {0,3}\k<fence>|(?![\s\S]))/;
var span = /(?<!`)(?<ticks>`+)(?!`).*?(?<!`)\k<ticks>(?!`)/;
var comment2 = /^ {0,3}<!--[\s\S]*?(?:-->|(?![\s\S]))|<!--(?:(?!<!--)[\s\S])*?-->/;
var codeOrComment = new RegExp(`(?<code>${fence.source}|${span.source})|${comment2.source}`, "gm");
var lineEnds = (text2) => text2.replace(/[^\n]/g, "");
var normalised = (body) => body.replace(/\r\n?/g, "\n");
function withoutComments(body) {
  return normalised(body).replace(codeOrComment, (match, code2) => code2 ?? lineEnds(match));
}
function proseOf(body) {
  return normalised(body).replace(codeOrComment, "\n");
}

// src/github/linked-issues.ts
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
  } catch (error2) {
    const [status, cause] = [statusOf(error2), causeOf(error2)];
    const advice = status === 403 && !/rate limit/i.test(cause) ? ' The job needs the permission "issues: read".' : "";
    const message = `Issue #${number}, which the pull request ${closes ? "closes" : "links"}, could not be read: ${cause}.${advice}`;
    if (closes && status !== 404 && status !== 410) throw new BlockedError(message);
    warnings.push(message);
    return "";
  }
}

// src/actions/spec-choice.ts
import fs5 from "node:fs";
import path6 from "node:path";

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
var isPlan = (file) => file.endsWith(".plan.md") && /^proofgate-plan:/m.test(fs5.readFileSync(file, "utf8"));
function pullRequestSpecs(question) {
  const { run, pullRequest, configRoot, checkout, changes, warn } = question;
  const changed = ("paths" in changes ? changes.paths.filter(mayBeSpec) : candidatesUnder(checkout)).map((name) => [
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
  const specs = [...files].filter(isSpec);
  const others = specs.filter((file) => {
    const other = otherConfigOf(file, configRoot, checkout);
    if (other) log(`Leaving ${displayPath(file)} to ${displayPath(other)}.`);
    return other;
  });
  return { own: specs.filter((file) => !others.includes(file)), others };
}
function specsOfPlan(plan, checkout) {
  const folder = path6.dirname(plan);
  return fs5.readdirSync(folder).map((name) => path6.join(folder, name)).filter((file) => mayBeSpec(file) && planFileOf(file) === plan).flatMap((file) => fileIn(checkout, path6.relative(checkout, file)) ?? []);
}
function candidatesUnder(folder, prefix = "") {
  return fs5.readdirSync(path6.join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return mayBeSpec(entry.name) ? [prefix + entry.name] : [];
    return [".git", ".proofgate", "node_modules"].includes(entry.name) ? [] : candidatesUnder(folder, `${prefix}${entry.name}/`);
  });
}
function fileIn(checkout, name) {
  try {
    const file = fs5.realpathSync(path6.join(checkout, name));
    return isInside(checkout, file) && fs5.statSync(file).isFile() ? file : void 0;
  } catch {
    return void 0;
  }
}
function isSpec(file) {
  try {
    return holdsScenarios(readTextFile(file, "spec"));
  } catch {
    return holdsScenarios(fs5.readFileSync(file, "utf8"));
  }
}
function otherConfigOf(file, configRoot, checkout) {
  const own = fs5.realpathSync(configRoot);
  const folders = path6.relative(checkout, file).split(path6.sep);
  for (let depth = folders.length - 1; depth >= 0; depth--) {
    const folder = path6.join(checkout, ...folders.slice(0, depth));
    if (folder === own) break;
    if (fs5.existsSync(path6.join(folder, "proofgate.yml"))) return path6.join(folder, "proofgate.yml");
  }
  return void 0;
}

// src/actions/selection.ts
async function selectionFor(job2, config) {
  const { run, inputs, signal, warnings } = job2;
  const { pullRequest } = run;
  const isGiven = inputs.specs.length > 0;
  const named = isGiven ? expandSpecFiles(inputs.specs) : configuredSpecFiles(config);
  if (!pullRequest || isGiven && plansOf(named).length === 0) return { specFiles: named };
  const checkout = checkoutOf(run, config.root);
  const changes = await changedFiles({ run, pullRequest, checkout, token: inputs.token, signal });
  if ("unknown" in changes) {
    const what = isGiven ? "plan" : "spec";
    warnings.push(`The changed files could not be listed (${changes.unknown}), so every ${what} counts as changed.`);
  }
  if (isGiven) return { specFiles: named, editedPlans: editedPlans(named, changes, checkout) };
  const warn = (message) => warnings.push(message);
  const { own, others } = pullRequestSpecs({ run, pullRequest, changes, checkout, configRoot: config.root, warn });
  const specFiles = [.../* @__PURE__ */ new Set([...named, ...own])];
  const hasSpecFile = "paths" in changes && own.length + others.length > 0;
  return {
    specFiles,
    inlineSpecs: await inlineSpecsOf(job2, pullRequest, hasSpecFile),
    editedPlans: editedPlans(specFiles, changes, checkout)
  };
}
function plansOf(specFiles) {
  return specFiles.map(planFileOf).filter((file) => fs6.existsSync(file));
}
function editedPlans(specFiles, changes, checkout) {
  if ("unknown" in changes) return "all";
  const present = changes.paths.map((name) => path7.join(checkout, name)).filter((file) => fs6.existsSync(file));
  const changed = new Set(present.map((file) => fs6.realpathSync(file)));
  return plansOf(specFiles).filter((file) => changed.has(fs6.realpathSync(file)));
}

// src/actions/verify-inputs.ts
import * as core4 from "./vendor/actions-core.js";
function readInputs() {
  const token = core4.getInput("github-token");
  const key = core4.getInput("anthropic-api-key");
  for (const secret of [token, key]) if (secret) core4.setSecret(secret);
  return {
    specs: core4.getMultilineInput("spec").filter(Boolean),
    url: core4.getInput("url") || void 0,
    config: core4.getInput("config") || void 0,
    out: core4.getInput("out") || void 0,
    artifactName: core4.getInput("artifact-name") || "proofgate-proof",
    commentKey: core4.getInput("comment-key"),
    token,
    model: { name: core4.getInput("model") || void 0, key: key || void 0 },
    // Someone who mistypes it wanted nothing posted.
    dryRun: !isOff("dry-run")
  };
}
function refuseUnsupported(run) {
  const mode = core4.getInput("mode") || "verify";
  const dryRun = core4.getInput("dry-run");
  const refusals = [
    mode !== "verify" && `The "mode" input is "${mode}", and this version has only "verify".`,
    core4.getInput("shard") !== "" && 'The "shard" input is not supported yet. Remove it, or give each job its own "spec".',
    !isOff("require-red") && 'The "require-red" input is not supported yet. Remove it.',
    !/^(true|false|)$/i.test(dryRun) && `The "dry-run" input is "${dryRun}". Use true or false.`,
    run.event === "pull_request_target" && `On pull_request_target the job either checks the base branch or runs a stranger's code beside your secrets. Use "on: pull_request".`
  ].filter((refusal) => refusal !== false);
  if (refusals.length) throw new InputError(refusals.map((message) => ({ severity: "error", message })));
}
function isOff(input) {
  return /^(false|)$/i.test(core4.getInput(input));
}

// src/actions/verify.ts
async function verifyJob(job2) {
  const { run, inputs, signal } = job2;
  refuseUnsupported(run);
  const config = loadConfig(inputs.config);
  const selection = await selectionFor(job2, config);
  const { specFiles, inlineSpecs = [] } = selection;
  log(
    ...[...specFiles.map((file) => displayPath(file)), ...inlineSpecs.map(({ name }) => name)].map(
      (name) => `Spec: ${name}`
    )
  );
  const planStore = keptPlans(job2, config.root);
  const progress = new ProgressLog();
  const problems = [];
  try {
    const proof = await verify({
      config,
      ...selection,
      model: inputs.model,
      planStore,
      url: inputs.url,
      out: inputs.out,
      signal,
      onProgress(event) {
        if (event.type === "problem") problems.push(event.problem);
        progress.add(event);
      }
    });
    await planStore.saveAfter(proof.result);
    const outcome2 = outcomeOfProof(proof);
    return { ...outcome2, annotations: [...outcome2.annotations, ...problems] };
  } finally {
    progress.close();
  }
}
var job = { inputs: readInputs(), run: readWorkflowRun(), signal: cancelOnSignals(), warnings: [] };
var outcome = await verifyJob(job).catch(outcomeOfError);
log(...outcome.logLines);
await publish(job, outcome);
annotate(
  [...job.warnings.map((message) => ({ severity: "warning", message })), ...outcome.annotations],
  checkoutOf(job.run, path8.dirname(path8.resolve(job.inputs.config ?? "proofgate.yml")))
);
process.stdout.write("", () => process.exit(outcome.exitCode));
