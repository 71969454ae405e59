import {
  notChecked,
  note,
  ok
} from "./flows-setup-diagnosis.js";
import {
  branchFor,
  defaultBranch
} from "./github-test-branch.js";
import {
  topOf
} from "./git-git.js";
import {
  GitHubError,
  repositoryHere
} from "./github-repository.js";
import "./core-system-safe-directories.js";
import {
  readTextFile
} from "./core-text-text-file.js";
import "./core-system-model-provider.js";
import {
  count,
  listOf,
  oneLine
} from "./core-text-wording.js";
import {
  InputError,
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/setup/github-doctor.ts
import fs2 from "node:fs";
import path2 from "node:path";

// src/github/settings.ts
async function rulesOf(repository, branch) {
  const rules = await repository.call(
    `read the rules for ${branch}`,
    "metadata: read",
    (api, at) => api.paginate(api.rest.repos.getBranchRules, { ...at, branch, per_page: 100 })
  ).catch((error) => /upgrade to GitHub/i.test(error.message) ? [] : Promise.reject(error));
  const checks = rules.flatMap(
    (rule) => rule.type === "required_status_checks" ? rule.parameters?.required_status_checks ?? [] : []
  );
  return { types: rules.map(({ type }) => type), requiredChecks: checks.map(({ context }) => context) };
}
async function protectionChecksOf(repository, branch) {
  const { data } = await repository.call(
    `read the branch ${branch}`,
    "contents: read",
    (api, at) => api.rest.repos.getBranch({ ...at, branch })
  );
  const checks = data.protection?.required_status_checks;
  return checks?.enforcement_level === "off" ? [] : checks?.contexts ?? [];
}
async function actionsMayOpenPullRequests(repository) {
  const { data } = await repository.call(
    "read the settings of Actions",
    "administration: read",
    (api, at) => api.rest.actions.getGithubActionsDefaultWorkflowPermissionsRepository(at)
  );
  return data.can_approve_pull_request_reviews;
}
async function actionExists(repository, action) {
  try {
    const { data } = await repository.call(
      `read ${action.owner}/${action.repo}`,
      "contents: read",
      (api) => api.rest.repos.getContent({ ...action })
    );
    return Array.isArray(data) ? data.some(({ name }) => /^(action\.ya?ml|Dockerfile)$/.test(name)) : true;
  } catch (error) {
    if (error instanceof GitHubError && error.status === 404) return false;
    throw error;
  }
}
function mayUseAction(repository, { owner, repo }) {
  return repository.call(`read who may use ${owner}/${repo}`, "administration: read", async ({ rest }, at) => {
    const { data: source } = await rest.repos.get({ owner, repo });
    if (!source.private) return true;
    const { data: own } = await rest.repos.get(at);
    if (source.id === own.id) return true;
    if (!own.private) return false;
    const level = (await rest.actions.getWorkflowAccessToRepository({ owner, repo })).data.access_level;
    return level === "enterprise" || level !== "none" && source.owner.id === own.owner.id;
  });
}

// src/flows/setup/workflow-files.ts
import fs from "node:fs";
import path from "node:path";
import { parse } from "./vendor/yaml.js";
import * as z from "./vendor/zod.js";
var call = z.object({ uses: z.string().optional(), with: z.record(z.string(), z.unknown()).nullish() });
var workflowShape = z.object({
  on: z.union([z.string().transform((name) => [name]), z.array(z.string()), z.looseObject({}).transform(Object.keys)]),
  jobs: z.record(
    z.string(),
    call.extend({
      name: z.coerce.string().optional(),
      if: z.coerce.string().optional(),
      strategy: z.unknown().optional(),
      steps: z.array(call).default([])
    })
  )
});
function workflowJobs(top) {
  return fs.globSync(".github/workflows/*.{yml,yaml}", { cwd: top }).sort().flatMap((name) => jobsIn(top, name.replaceAll(path.sep, "/")));
}
function jobsIn(top, file) {
  const { on: events, jobs } = readWorkflow(top, file);
  const isOn = (...names) => names.some((name) => events.includes(name));
  return Object.entries(jobs).map(([id, job]) => {
    const stepsOf = (action) => job.steps.filter(({ uses = "" }) => [action, "root"].includes(actionOf(uses)));
    const givesVerdict = stepsOf("verify").some((step) => !step.with?.shard && step.with?.mode !== "discover");
    const isForPushes = /^[^|]*github\.event_name == 'push'[^|]*$/.test(job.if ?? "");
    return {
      file,
      events,
      name: job.name ?? id,
      hasMatrix: job.strategy !== void 0,
      uses: [job, ...job.steps].flatMap(({ uses }) => uses ?? []),
      isGate: givesVerdict && !isForPushes && isOn("pull_request", "workflow_call"),
      opensPullRequests: isOn("issues", "issue_comment", "schedule", "workflow_dispatch") && stepsOf("validate").some((step) => !step.with?.["github-token"] && !step.with?.mode)
    };
  });
}
function actionOf(uses) {
  if (/^[\w.-]+\/[\w.-]*proofgate[\w.-]*@/i.test(uses)) return "root";
  return /^(?:\.|[\w.-]+\/[\w.-]+)\/(verify|validate)(@|$)/.exec(uses)?.[1] ?? "";
}
function readWorkflow(top, file) {
  const text = readTextFile(path.join(top, file), "workflow");
  try {
    return workflowShape.parse(parse(text));
  } catch (error) {
    const why = error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error);
    throw InputError.at({ file }, `This is not a workflow that GitHub can read. Mend or remove it: ${oneLine(why)}`);
  }
}

// src/flows/setup/github-doctor.ts
var problem = (detail, fix) => ({ status: "problem", detail, fix });
function unread(error) {
  if (error instanceof GitHubError) return notChecked(error.message);
  throw error;
}
async function githubDoctor({ config = "proofgate.yml", repo, signal }) {
  const folder = path2.dirname(path2.resolve(config));
  const top = topOf(folder) ?? folder;
  const jobs = workflowJobs(top);
  const repository = repositoryHere(folder, { repo }, signal);
  const branch = await defaultBranch(repository);
  return [
    { name: "required", ...await checkRequired(repository, branch, jobs).catch(unread) },
    { name: "pulls", ...await checkPullRequests(repository, jobs).catch(unread) },
    { name: "branches", ...await checkOwnBranches(repository).catch(unread) },
    { name: "uses", ...await checkUses(repository, top, jobs) }
  ];
}
async function checkRequired(repository, branch, jobs) {
  const gates = jobs.filter(({ isGate }) => isGate);
  if (gates.length === 0) return problem("No workflow here verifies pull requests.", 'Run "proofgate init".');
  const { types, requiredChecks } = await rulesOf(repository, branch);
  const required = [...requiredChecks, ...await protectionChecksOf(repository, branch)];
  const names = (some) => listOf([...new Set(some.map(({ name }) => `"${name}"`))]);
  const optional = gates.filter((gate) => !required.some((check) => isCheckOf(gate, check)));
  if (optional.length > 0)
    return problem(
      `A pull request can be merged into ${branch} without the check ${names(optional)}.`,
      'Under Settings \u2192 Rules \u2192 Rulesets, add it to "Require status checks to pass" for that branch.'
    );
  const absent = gates.find(({ events }) => !events.includes("merge_group") && !events.includes("workflow_call"));
  if (types.includes("merge_queue") && absent)
    return problem(
      `The merge queue would wait for ${names([absent])} for ever.`,
      `Add merge_group to "on" in ${absent.file}.`
    );
  return ok(`${branch} requires the check ${names(gates)}.`);
}
function isCheckOf(gate, check) {
  const name = gate.name.split(/\$\{\{.*?\}\}/).map((part) => part.replace(/[^\w ]/g, "\\$&")).join(".*");
  const caller = gate.events.includes("workflow_call") ? "(.+ / )?" : "";
  return new RegExp(`^${caller}${name}${gate.hasMatrix ? "( \\(.+\\))?" : ""}$`).test(check);
}
async function checkPullRequests(repository, jobs) {
  if (await actionsMayOpenPullRequests(repository)) return ok("Actions may open pull requests.");
  const fix = 'Under Settings \u2192 Actions \u2192 General, turn on "Allow GitHub Actions to create and approve pull requests".';
  return jobs.some(({ opensPullRequests }) => opensPullRequests) ? problem("Actions may not open pull requests, so validate cannot propose a bug's test.", fix) : note("Actions may not open pull requests. No workflow here needs to.", `For validate: ${fix}`);
}
var refusingRules = ["creation", "update", "pull_request", "required_status_checks", "required_deployments"];
async function checkOwnBranches(repository) {
  for (const branch of ["proofgate/state", branchFor(1)]) {
    const refusing = (await rulesOf(repository, branch)).types.filter((type) => refusingRules.includes(type));
    if (refusing.length > 0)
      return note(
        `A ruleset refuses pushes to ${branch} (${listOf([...new Set(refusing)])}), unless the workflow's token may bypass it.`,
        'Under Settings \u2192 Rules \u2192 Rulesets, exclude "proofgate/*" from its targets.'
      );
  }
  return ok("No ruleset refuses the branches proofgate/*.");
}
async function checkUses(repository, top, jobs) {
  const files = new Map(jobs.flatMap(({ file, uses }) => uses.map((name) => [name, file])));
  const found = [];
  for (const [name, file] of files) {
    const fault = await faultOf(repository, top, name).catch(unread);
    if (fault) found.push({ ...fault, detail: `${file}: ${fault.detail}` });
  }
  const first = (wanted) => found.find(({ status }) => status === wanted);
  const worst = first("problem") ?? first("not-checked") ?? first("note");
  if (!worst) return ok(`The workflows use ${count(files.size, "action")}, and each is there.`);
  const log = found.filter((one) => one !== worst).map(({ detail }) => detail);
  return { ...worst, ...log.length > 0 && { log } };
}
async function faultOf(repository, top, uses) {
  if (uses.startsWith("docker://"))
    return note(`${uses} is an image, and was not looked up.`, 'Try it with "docker pull".');
  if (/^[.$]\//.test(uses))
    return fs2.existsSync(path2.join(top, uses.slice(2))) ? void 0 : note(`${uses} is not in this repository.`, "Correct the path, unless an earlier step puts it there.");
  const [, owner = "", repo = "", folder = "", ref = ""] = /^([\w.-]+)\/([\w.-]+)\/?([^@]*)@(.+)$/.exec(uses) ?? [];
  if (owner === "OWNER" || ref === "REF")
    return problem(
      `${uses} is a placeholder.`,
      "Put in the GitHub repository and the commit of your copy of proofgate."
    );
  const action = { owner, repo, path: folder, ref };
  if (!owner || !await actionExists(repository, action))
    return problem(
      `${uses} was not found.`,
      "Correct the name, or push that commit. If it is private, use a token that can read it."
    );
  if (await mayUseAction(repository, action)) return void 0;
  return problem(
    `${uses} is private, and not shared with this repository.`,
    `In ${owner}/${repo}, allow it under Settings \u2192 Actions \u2192 General \u2192 Access. That serves only private repositories of the same owner.`
  );
}
export {
  githubDoctor
};
