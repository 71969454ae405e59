import fs from 'node:fs';
import path from 'node:path';
import { displayPath, isInside, readTextFile } from '../core/text/text-file.ts';
import { listOf } from '../core/text/wording.ts';
import { isCommittedProof } from '../git/committed-proof.ts';
import type { Changes } from '../github/changed-files.ts';
import type { PullRequest, WorkflowRun } from '../github/job/event.ts';
import { log } from '../github/job/workflow-log.ts';
import { linkedMarkdown } from '../github/linked-files.ts';
import { planFileOf } from '../spec/plan/plan-file.ts';
import { holdsScenarios } from '../spec/spec.ts';

interface Question {
  run: WorkflowRun;
  pullRequest: PullRequest;
  /** The folder of the config in use. */
  configRoot: string;
  checkout: string;
  changes: Changes;
  /** Told whenever the choice may not be what the author expects. */
  warn: (message: string) => void;
}

const mayBeSpec = (name: string) => /\.(md|feature)$/i.test(name);
// Other tools give their test plans this ending too, and those are specs.
const isPlan = (file: string) => file.endsWith('.plan.md') && /^proofgate-plan:/m.test(fs.readFileSync(file, 'utf8'));

/** The specs that a pull request changes or links, as absolute paths. `others` belong to another config. */
export function pullRequestSpecs(question: Question): { own: string[]; others: string[] } {
  const { run, pullRequest, configRoot, checkout, changes, warn } = question;
  const changed = ('paths' in changes ? changes.paths.filter(mayBeSpec) : candidatesUnder(checkout)).map((name) => [
    name,
  ]);
  const linked = linkedMarkdown(pullRequest.body, run.repositoryUrl);

  const files = new Set<string>();
  const absent = new Set<string>();
  for (const names of [...changed, ...linked]) {
    const file = names.map((name) => fileIn(checkout, name)).find(Boolean);
    const [name = ''] = names;
    if (file) for (const spec of isPlan(file) ? specsOfPlan(file, checkout) : [file]) files.add(spec);
    // In a body, a bare file name or a phrase is more often a mention than a link.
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

/** A plan stands for its spec, since editing it changes what the spec checks. */
function specsOfPlan(plan: string, checkout: string): string[] {
  const folder = path.dirname(plan);
  return fs
    .readdirSync(folder)
    .map((name) => path.join(folder, name))
    .filter((file) => mayBeSpec(file) && planFileOf(file) === plan)
    .flatMap((file) => fileIn(checkout, path.relative(checkout, file)) ?? []);
}

/** A glob would pass over folders such as .github. */
function candidatesUnder(folder: string, prefix = ''): string[] {
  return fs.readdirSync(path.join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return mayBeSpec(entry.name) ? [prefix + entry.name] : [];
    return ['.git', '.proofgate', 'node_modules'].includes(entry.name)
      ? []
      : candidatesUnder(folder, `${prefix}${entry.name}/`);
  });
}

/** Neither `..` nor a symbolic link leads out of the checkout. */
function fileIn(checkout: string, name: string): string | undefined {
  try {
    const file = fs.realpathSync(path.join(checkout, name));
    return isInside(checkout, file) && fs.statSync(file).isFile() ? file : undefined;
  } catch {
    return undefined;
  }
}

function isSpec(file: string): boolean {
  try {
    return holdsScenarios(readTextFile(file, 'spec'));
  } catch {
    // A spec that is too long or badly encoded must reach the reader's error. A changelog like that must not.
    return holdsScenarios(fs.readFileSync(file, 'utf8'));
  }
}

/** In a monorepo a spec describes the app of the nearest config above it. */
function otherConfigOf(file: string, configRoot: string, checkout: string): string | undefined {
  const own = fs.realpathSync(configRoot);
  const folders = path.relative(checkout, file).split(path.sep);
  for (let depth = folders.length - 1; depth >= 0; depth--) {
    const folder = path.join(checkout, ...folders.slice(0, depth));
    if (folder === own) break;
    if (fs.existsSync(path.join(folder, 'proofgate.yml'))) return path.join(folder, 'proofgate.yml');
  }
  return undefined;
}
