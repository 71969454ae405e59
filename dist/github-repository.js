import {
  safeDirectoryFlags
} from "./core-system-safe-directories.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  BlockedError,
  InputError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";
import {
  sleep
} from "./core-system-waiting.js";

// src/github/repository.ts
import { execFileSync } from "node:child_process";

// src/github/advice.ts
var writeAccessCheck = "collaborators";
var writeAccessAdvice = 'This token may not see who has write access, so no approval or command counts. Set "github-token" to the token of an app with "Metadata: read", or of a person who can push. A pull request from a fork gets neither: push its commits to a branch of this repository.';
var rulesetAdvice = `A ruleset or a branch protection seems to forbid this. Under Settings \u2192 Rules, leave the branch out of its targets ("proofgate/*" matches those that proofgate makes), or put an app on its bypass list and set "github-token" to that app's token.`;
var refusedByRule = /rule violations|protected branch|reference update failed/i;
function adviceOn(status, cause, permission) {
  if (refusedByRule.test(cause)) return rulesetAdvice;
  if (status !== 403 || /rate limit|not permitted to create/i.test(cause)) return "";
  return permission === writeAccessCheck ? writeAccessAdvice : `The token needs the permission "${permission}".`;
}

// src/github/client.ts
import { getOctokit } from "./vendor/actions-github.js";
import { retry } from "./vendor/octokit-plugin-retry.js";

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

// src/github/steady-fetch.ts
var pace = { unspacedWrites: 10, gapMs: 1e3 };
var writes = 0;
var nextWriteAt = 0;
async function awaitTurnToWrite() {
  if (++writes <= pace.unspacedWrites) return;
  nextWriteAt = Math.max(nextWriteAt, performance.now()) + pace.gapMs;
  await sleep(nextWriteAt - performance.now());
}
function secondsToWait({ status, headers }, body) {
  const isSpent = headers.get("x-ratelimit-remaining") === "0";
  if (status !== 429 && !(status === 403 && (isSpent || /\bsecondary rate\b/i.test(body)))) return void 0;
  if (headers.has("retry-after")) return Number.parseInt(headers.get("retry-after") ?? "", 10);
  return isSpent ? Math.ceil(Number(headers.get("x-ratelimit-reset")) - Date.now() / 1e3) + 1 : 60;
}
function steadyFetch(send) {
  return async (address, request) => {
    if (!/^(GET|HEAD)$/.test(request?.method ?? "GET")) await awaitTurnToWrite();
    for (let retries = 0; ; retries++) {
      const response = await send(address, request);
      const seconds = secondsToWait(response, await response.clone().text());
      if (seconds === void 0 || !(seconds <= 60) || retries === 2) return response;
      await sleep(seconds * 1e3);
    }
  };
}

// src/github/client.ts
var deadlineMs = 15e4;
var apiVersion = "2026-03-10";
async function callApi(token, signal, calls) {
  if (!token) throw new Error('the "github-token" input is empty');
  const options = {
    // Rate limits, 403 and 429, are left to steadyFetch, which obeys the wait that GitHub asks for.
    retry: { retries: 2, doNotRetry: [400, 401, 403, 404, 410, 422, 429, 451] }
  };
  const client = getOctokit(token, options, retry);
  client.hook.before("request", (call) => {
    if (!/\/api\/v3\/?$/.test(call.baseUrl)) call.headers["x-github-api-version"] = apiVersion;
    call.request = { ...call.request, fetch: steadyFetch(call.request.fetch ?? fetch) };
  });
  return withDeadline(calls(client), deadlineMs, signal);
}
async function ownLogin(client) {
  const unlessOutage = (error) => {
    const status = statusOf(error) ?? 0;
    if (status >= 500 || status === 429 || /rate limit/i.test(messageOf(error))) throw error;
    return void 0;
  };
  const user = (await client.rest.users.getAuthenticated().catch(unlessOutage))?.data ?? (await client.graphql("{ viewer { login } }").catch(unlessOutage))?.viewer;
  return user?.login ?? "github-actions[bot]";
}
function statusOf(error) {
  return error instanceof Error && "status" in error ? Number(error.status) : void 0;
}
function causeOf(error) {
  return shorten(oneLine(messageOf(error)), 300).replace(/\.$/, "");
}

// src/github/repository.ts
var GitHubError = class extends BlockedError {
  status;
  constructor(what, permission, error) {
    const [status, cause] = [statusOf(error), causeOf(error)];
    super("github", `Could not ${what}: ${cause}. ${adviceOn(status, cause, permission)}`.trimEnd());
    this.status = status;
  }
};
var Repository = class {
  owner;
  repo;
  url;
  dryRun;
  #access;
  #ownLogin;
  constructor(access) {
    [this.owner = "", this.repo = ""] = access.name.split("/");
    this.url = `${process.env.GITHUB_SERVER_URL || "https://github.com"}/${access.name}`;
    this.dryRun = access.dryRun;
    this.#access = access;
  }
  /** `what` follows "Could not" in the error, and `permission` is named there if the token lacks it. */
  async call(what, permission, calls) {
    const { token, signal } = this.#access;
    try {
      return await callApi(token, signal, (api) => calls(api, { owner: this.owner, repo: this.repo }));
    } catch (error) {
      throw new GitHubError(what, permission, error);
    }
  }
  /** Who our comments and issues are from. */
  ownLogin() {
    this.#ownLogin ??= this.call("identify the token", "metadata: read", ownLogin);
    return this.#ownLogin;
  }
  /** An outage throws, so that it neither lets a stranger in nor tells a maintainer that they are one. */
  async canWrite(username) {
    try {
      const { data } = await this.call(
        `read the permission of ${username}`,
        writeAccessCheck,
        (api, at) => api.rest.repos.getCollaboratorPermissionLevel({ ...at, username })
      );
      return data.permission === "admin" || data.permission === "write";
    } catch (error) {
      if (error instanceof GitHubError && error.status === 404) return false;
      throw error;
    }
  }
};
function repositoryHere(folder, { repo, dryRun = false }, signal) {
  const name = repo || process.env.GITHUB_REPOSITORY || originOf(folder);
  if (!name || !/^[\w.-]+\/[\w.-]+$/.test(name))
    throw InputError.at(
      {},
      `${name ? `"${name}" is no repository` : "No repository is known"}. Give --repo owner/name.`
    );
  const token = process.env.GITHUB_TOKEN || process.env.GH_TOKEN;
  if (!token) throw InputError.at({}, "There is no GitHub token. Set GITHUB_TOKEN, for example to `gh auth token`.");
  return new Repository({ name, token, dryRun, signal });
}
function originOf(folder) {
  try {
    const args = [...safeDirectoryFlags(folder), "remote", "get-url", "origin"];
    const url = execFileSync("git", args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
    return /[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url.trim())?.[1];
  } catch {
    return void 0;
  }
}

export {
  adviceOn,
  withDeadline,
  callApi,
  ownLogin,
  statusOf,
  causeOf,
  GitHubError,
  Repository,
  repositoryHere
};
