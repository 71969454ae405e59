/** `doctor --github`: holds the workflows in this checkout against the repository's settings. */
import fs from 'node:fs';
import path from 'node:path';
import { count, listOf } from '../../core/text/wording.ts';
import { topOf } from '../../git/git.ts';
import { GitHubError, type Repository, repositoryHere } from '../../github/repository.ts';
import {
  actionExists,
  actionsMayOpenPullRequests,
  mayUseAction,
  protectionChecksOf,
  rulesOf,
} from '../../github/settings.ts';
import { branchFor, defaultBranch } from '../../github/test-branch.ts';
import { type Check, type Diagnosis, notChecked, note, ok } from './diagnosis.ts';
import { type WorkflowJob, workflowJobs } from './workflow-files.ts';

interface Options {
  config?: string;
  repo?: string;
  signal: AbortSignal;
}

const problem = (detail: string, fix: string): Diagnosis => ({ status: 'problem', detail, fix });

function unread(error: unknown): Diagnosis {
  if (error instanceof GitHubError) return notChecked(error.message);
  throw error;
}

export async function githubDoctor({ config = 'proofgate.yml', repo, signal }: Options): Promise<Check[]> {
  const folder = path.dirname(path.resolve(config));
  const top = topOf(folder) ?? folder;
  const jobs = workflowJobs(top);
  const repository = repositoryHere(folder, { repo }, signal);
  // A token that cannot see the repository stops here, before each missing thing is taken for a finding.
  const branch = await defaultBranch(repository);
  return [
    { name: 'required', ...(await checkRequired(repository, branch, jobs).catch(unread)) },
    { name: 'pulls', ...(await checkPullRequests(repository, jobs).catch(unread)) },
    { name: 'branches', ...(await checkOwnBranches(repository).catch(unread)) },
    { name: 'uses', ...(await checkUses(repository, top, jobs)) },
  ];
}

async function checkRequired(repository: Repository, branch: string, jobs: WorkflowJob[]): Promise<Diagnosis> {
  const gates = jobs.filter(({ isGate }) => isGate);
  if (gates.length === 0) return problem('No workflow here verifies pull requests.', 'Run "proofgate init".');
  const { types, requiredChecks } = await rulesOf(repository, branch);
  const required = [...requiredChecks, ...(await protectionChecksOf(repository, branch))];
  const names = (some: WorkflowJob[]) => listOf([...new Set(some.map(({ name }) => `"${name}"`))]);
  const optional = gates.filter((gate) => !required.some((check) => isCheckOf(gate, check)));
  if (optional.length > 0)
    return problem(
      `A pull request can be merged into ${branch} without the check ${names(optional)}.`,
      'Under Settings → Rules → Rulesets, add it to "Require status checks to pass" for that branch.',
    );
  const absent = gates.find(({ events }) => !events.includes('merge_group') && !events.includes('workflow_call'));
  if (types.includes('merge_queue') && absent)
    return problem(
      `The merge queue would wait for ${names([absent])} for ever.`,
      `Add merge_group to "on" in ${absent.file}.`,
    );
  return ok(`${branch} requires the check ${names(gates)}.`);
}

/** GitHub fills in expressions, puts a matrix's values after the name, and the name of a calling job before it. */
function isCheckOf(gate: WorkflowJob, check: string): boolean {
  const name = gate.name
    .split(/\$\{\{.*?\}\}/)
    .map((part) => part.replace(/[^\w ]/g, '\\$&'))
    .join('.*');
  const caller = gate.events.includes('workflow_call') ? '(.+ / )?' : '';
  return new RegExp(`^${caller}${name}${gate.hasMatrix ? '( \\(.+\\))?' : ''}$`).test(check);
}

async function checkPullRequests(repository: Repository, jobs: WorkflowJob[]): Promise<Diagnosis> {
  if (await actionsMayOpenPullRequests(repository)) return ok('Actions may open pull requests.');
  const fix = 'Under Settings → Actions → General, turn on "Allow GitHub Actions to create and approve pull requests".';
  return jobs.some(({ opensPullRequests }) => opensPullRequests)
    ? problem("Actions may not open pull requests, so validate cannot propose a bug's test.", fix)
    : note('Actions may not open pull requests. No workflow here needs to.', `For validate: ${fix}`);
}

/** The rules that refuse a new branch, or a commit pushed straight to one. */
const refusingRules = ['creation', 'update', 'pull_request', 'required_status_checks', 'required_deployments'];

async function checkOwnBranches(repository: Repository): Promise<Diagnosis> {
  for (const branch of ['proofgate/state', branchFor(1)]) {
    const refusing = (await rulesOf(repository, branch)).types.filter((type) => refusingRules.includes(type));
    if (refusing.length > 0)
      return note(
        `A ruleset refuses pushes to ${branch} (${listOf([...new Set(refusing)])}), unless the workflow's token may bypass it.`,
        'Under Settings → Rules → Rulesets, exclude "proofgate/*" from its targets.',
      );
  }
  return ok('No ruleset refuses the branches proofgate/*.');
}

async function checkUses(repository: Repository, top: string, jobs: WorkflowJob[]): Promise<Diagnosis> {
  const files = new Map(jobs.flatMap(({ file, uses }) => uses.map((name) => [name, file] as const)));
  const found: Diagnosis[] = [];
  for (const [name, file] of files) {
    const fault = await faultOf(repository, top, name).catch(unread);
    if (fault) found.push({ ...fault, detail: `${file}: ${fault.detail}` });
  }
  const first = (wanted: Diagnosis['status']) => found.find(({ status }) => status === wanted);
  const worst = first('problem') ?? first('not-checked') ?? first('note');
  if (!worst) return ok(`The workflows use ${count(files.size, 'action')}, and each is there.`);
  const log = found.filter((one) => one !== worst).map(({ detail }) => detail);
  return { ...worst, ...(log.length > 0 && { log }) };
}

async function faultOf(repository: Repository, top: string, uses: string): Promise<Diagnosis | undefined> {
  if (uses.startsWith('docker://'))
    return note(`${uses} is an image, and was not looked up.`, 'Try it with "docker pull".');
  if (/^[.$]\//.test(uses))
    return fs.existsSync(path.join(top, uses.slice(2)))
      ? undefined
      : note(`${uses} is not in this repository.`, 'Correct the path, unless an earlier step puts it there.');
  const [, owner = '', repo = '', folder = '', ref = ''] = /^([\w.-]+)\/([\w.-]+)\/?([^@]*)@(.+)$/.exec(uses) ?? [];
  if (owner === 'OWNER' || ref === 'REF')
    return problem(
      `${uses} is a placeholder.`,
      'Put in the GitHub repository and the commit of your copy of proofgate.',
    );
  const action = { owner, repo, path: folder, ref };
  if (!owner || !(await actionExists(repository, action)))
    return problem(
      `${uses} was not found.`,
      'Correct the name, or push that commit. If it is private, use a token that can read it.',
    );
  if (await mayUseAction(repository, action)) return undefined;
  return problem(
    `${uses} is private, and not shared with this repository.`,
    `In ${owner}/${repo}, allow it under Settings → Actions → General → Access. That serves only private repositories of the same owner.`,
  );
}
