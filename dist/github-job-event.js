import {
  log
} from "./github-job-workflow-log.js";
import {
  unlessMachineFault
} from "./app-machine-fault.js";
import {
  cloudCredentials,
  providerVariable
} from "./core-system-model-provider.js";
import {
  count,
  inert,
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import {
  BlockedError,
  InputError,
  formatProblem
} from "./core-errors.js";

// src/github/job/annotations.ts
import fs from "node:fs";
import path from "node:path";
import * as core from "./vendor/actions-core.js";
var maxPerSeverity = 10;
function annotate(annotations, checkout) {
  for (const severity of ["error", "warning"]) {
    const emit = severity === "error" ? core.error : core.warning;
    const all = annotations.filter((annotation) => annotation.severity === severity);
    const room = all.length > maxPerSeverity ? maxPerSeverity - 1 : maxPerSeverity;
    for (const { message, title = "proofgate", file, line, endLine, column } of all.slice(0, room).map(placed)) {
      emit(shorten(inert(message), 4e3), {
        title: shorten(inert(oneLine(title)), 255),
        file: file && path.relative(checkout, file).replaceAll(path.sep, "/"),
        startLine: line,
        endLine,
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

// src/github/job/event.ts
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
    attempt: Number(env.GITHUB_RUN_ATTEMPT ?? 1),
    ...env.GITHUB_EVENT_PATH && subjectsIn(env.GITHUB_EVENT_PATH)
  };
}
function subjectsIn(eventFile) {
  const {
    pull_request: pull,
    issue,
    action = "",
    label,
    comment,
    sender,
    repository,
    merge_group: group
  } = JSON.parse(fs2.readFileSync(eventFile, "utf8"));
  return {
    defaultBranch: repository?.default_branch,
    baseSha: pull?.base?.sha ?? group?.base_sha,
    queuedNumber: Number(/\/pr-(\d+)-\w+$/.exec(group?.head_ref ?? "")?.[1]) || void 0,
    pullRequest: pull && {
      number: pull.number,
      body: pull.body ?? "",
      baseSha: pull.base?.sha ?? "",
      headSha: pull.head?.sha ?? "",
      branch: pull.head?.ref ?? "",
      fromFork: pull.head?.repo?.full_name !== pull.base?.repo?.full_name
    },
    issue: issue && {
      number: issue.number,
      isPullRequest: Boolean(issue.pull_request),
      action,
      label: label?.name,
      title: issue.title ?? "",
      body: issue.body ?? "",
      at: issue.updated_at,
      byBot: sender?.type === "Bot",
      comment: comment && { id: comment.id, author: comment.user?.login ?? "", body: comment.body ?? "" }
    }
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

// src/actions/step-exit.ts
function guardExit() {
  process.exitCode = exitCode.blocked;
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {
  });
  return (code) => process.stdout.write("", () => process.exit(code));
}

// src/actions/failure.ts
function failureOf(thrown) {
  const error2 = unlessMachineFault(thrown);
  if (error2 instanceof InputError) {
    const placed2 = error2.problems.filter(({ severity, file }) => severity === "error" && file);
    return { exitCode: exitCode.badInput, problems: error2.problems, logLines: placed2.map(formatProblem) };
  }
  if (error2 instanceof BlockedError)
    return { exitCode: exitCode.blocked, problems: [{ severity: "error", message: error2.message }], logLines: [] };
  const message = "proofgate hit a bug of its own. Please report it, with the stack trace from the log.";
  const trace = error2 instanceof Error && error2.stack || String(error2);
  return { exitCode: exitCode.bug, problems: [{ severity: "error", message }], logLines: [trace] };
}

// src/actions/inputs.ts
import * as core2 from "./vendor/actions-core.js";
function readCommonInputs() {
  const token = core2.getInput("github-token");
  const key = core2.getInput("anthropic-api-key");
  process.env[providerVariable] = core2.getInput("model-provider") || process.env[providerVariable] || "";
  for (const secret of [token, key, ...cloudCredentials().map(([, value]) => value)])
    if (secret) core2.setSecret(secret);
  return {
    config: core2.getInput("config") || void 0,
    token,
    model: { name: core2.getInput("model") || void 0, key: key || void 0 },
    // Someone who mistypes it wanted nothing posted.
    dryRun: !isOff("dry-run")
  };
}
function isOff(input) {
  return /^(false|)$/i.test(core2.getInput(input));
}
function notTrueOrFalse(input) {
  const value = core2.getInput(input);
  return !/^(true|false|)$/i.test(value) && `The "${input}" input is "${value}". Use true or false.`;
}
function refuse(...refusals) {
  const messages = [...refusals, notTrueOrFalse("dry-run")].filter((refusal) => refusal !== false);
  if (messages.length) throw new InputError(messages.map((message) => ({ severity: "error", message })));
}

export {
  annotate,
  readWorkflowRun,
  checkoutOf,
  failureOf,
  readCommonInputs,
  isOff,
  notTrueOrFalse,
  refuse,
  guardExit
};
