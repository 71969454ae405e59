import fs from 'node:fs';
import path from 'node:path';
import { displayPath, isInside, readTextFile } from '../core/text-file.ts';
import { listOf } from '../core/wording.ts';
import { changedFiles } from '../github/changed-files.ts';
import { checkoutOf, type PullRequest, type WorkflowRun } from '../github/event.ts';
import { linkedMarkdown } from '../github/linked-files.ts';
import { log } from '../github/workflow-log.ts';
import { holdsScenarios } from '../spec/spec.ts';

interface Question {
  run: WorkflowRun;
  pullRequest: PullRequest;
  /** The folder of the config in use. */
  configRoot: string;
  token: string;
  signal: AbortSignal;
  /** Told whenever the choice may not be what the author expects. */
  warn: (message: string) => void;
}

/** The specs that a pull request changes or links, as absolute paths. */
export async function pullRequestSpecs(question: Question): Promise<string[]> {
  const { run, pullRequest, configRoot, warn } = question;
  const checkout = checkoutOf(run, configRoot);
  const changed = (await changedMarkdown(question, checkout)).map((name) => [name]);
  const linked = linkedMarkdown(pullRequest.body, run.repositoryUrl);

  const files = new Set<string>();
  const absent = new Set<string>();
  for (const names of [...changed, ...linked]) {
    const file = names.map((name) => fileIn(checkout, name)).find(Boolean);
    const [name = ''] = names;
    if (file) files.add(file);
    // In a body, a bare file name or a phrase is more often a mention than a link.
    else if (changed.includes(names) || /^\S*\/\S*$/.test(name)) absent.add(name);
  }
  if (absent.size) {
    warn(`Changed or linked by the pull request, but not in the checkout and so not read: ${listOf([...absent])}.`);
  }

  return [...files].filter(isSpec).filter((file) => {
    const other = otherConfigOf(file, configRoot, checkout);
    if (other) log(`Leaving ${displayPath(file)} to ${displayPath(other)}.`);
    return !other;
  });
}

async function changedMarkdown(question: Question, checkout: string): Promise<string[]> {
  const changes = await changedFiles({ ...question, checkout });
  if ('paths' in changes) return changes.paths.filter((name) => /\.md$/i.test(name));
  question.warn(`The changed files could not be listed (${changes.unknown}), so every spec counts as changed.`);
  return markdownUnder(checkout);
}

/** A glob would pass over folders such as .github. */
function markdownUnder(folder: string, prefix = ''): string[] {
  return fs.readdirSync(path.join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
    if (!entry.isDirectory()) return /\.md$/i.test(entry.name) ? [prefix + entry.name] : [];
    return ['.git', '.proofgate', 'node_modules'].includes(entry.name)
      ? []
      : markdownUnder(folder, `${prefix}${entry.name}/`);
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
