import fs from 'node:fs';
import path from 'node:path';
import { detectStack } from '../../app/stacks/detect.ts';
import type { Stack } from '../../app/stacks/stack.ts';
import { type Config, loadConfig } from '../../config/load.ts';
import { BlockedError, codeOf, InputError, messageOf } from '../../core/errors.ts';
import { displayPath, isInside } from '../../core/text/text-file.ts';
import { git, topOf } from '../../git/git.ts';
import { ownSource } from './action-source.ts';
import { addAgentGuide } from './agent-guide.ts';
import { codeOwners } from './code-owners.ts';
import { configText, djangoSettings, firstSteps, hasTestsAlone, specFolder, template } from './starter-files.ts';
import { checkName, defaultBranch, workflowFile, workflowNames, workflowText } from './workflows.ts';

export interface InitOptions {
  config?: string;
  uses?: string;
  shards?: number;
  owners?: string[];
  agents?: boolean;
}

export interface Initialized {
  kind: Stack['kind'];
  description: string;
  uses: string | null;
  written: string[];
  kept: string[];
  /** What must be mended before the gate can work. */
  warnings: string[];
  notes: string[];
  /** Lines for the user to add. Null once they are in CODEOWNERS. */
  codeOwners: { file: string; lines: string[] } | null;
  next: string[];
}

/** Absolute paths, and their text. */
type Files = Map<string, string>;

/** Writes what a repository lacks to run the gate, and changes no file that is there. */
export function init(options: InitOptions): Initialized {
  const file = configFile(options.config);
  const root = path.dirname(file);
  const repository = topOf(root);
  const top = repository ?? root;
  const existing = fs.existsSync(file) ? loadConfig(file) : undefined;
  const stack = detectStack(root, top);
  const config = path.relative(top, file);
  const app = appName(top, config);
  const uses = options.uses ?? ownSource();

  const files = projectFiles(file, stack, existing);
  const settings = {
    uses,
    app,
    config,
    branch: defaultBranch(top),
    shards: options.shards,
    runtime: stack.runtime ?? [],
  };
  const workflows = workflowNames.map((name) => {
    const target = path.join(top, workflowFile(name, app));
    files.set(target, workflowText(name, settings));
    return target;
  });
  const owners = codeOwners(top, file, existing, options.owners);
  if (options.owners) files.set(owners.file, `${owners.lines.join('\n')}\n`);
  const written = [...files].filter(([name, text]) => create(name, text)).map(([name]) => name);

  const guide = path.join(top, 'AGENTS.md');
  if (options.agents && addAgentGuide(guide)) written.push(guide);

  const missing = owners.missingFrom(textOf(owners.file));
  const flag = options.config === undefined ? '' : ` --config ${displayPath(file)}`;
  const when = (condition: unknown, text: string) => (condition ? [text] : []);
  return {
    kind: stack.kind,
    description: stack.description,
    uses: uses ?? null,
    written: written.map(shown),
    kept: [...files.keys()].filter((name) => !written.includes(name)).map(shown),
    warnings: [
      ...when(
        !existing && stack.kind === 'unknown' && !hasTestsAlone(stack),
        `Nothing starts the app yet. Fill in "app" in ${shown(file)}.`,
      ),
      ...when(
        existing?.specs.length === 0 && existing.suites.length === 0,
        `${shown(file)} names no specs. Add "specs: ${specFolder}" to it.`,
      ),
      ...when(
        workflows.some((name) => /uses: OWNER\//.test(textOf(name))),
        'The workflows cannot run yet: they say OWNER/proofgate and @REF. Put in the GitHub repository and the commit of your copy of proofgate, or delete them and run init again with --uses owner/repo@ref.',
      ),
    ],
    notes: [
      ...(existing ? [] : (stack.notes ?? [])),
      ...when(!existing && stack.tests?.note, stack.tests?.note ?? ''),
      ...when(!repository, 'This is not a git repository, so this folder is taken for the top of one.'),
      ...when(
        app,
        'With several apps, keep the issues and fix workflows of only one, or every issue is answered twice.',
      ),
    ],
    codeOwners: missing.length ? { file: shown(owners.file), lines: missing } : null,
    next: [
      `Run "proofgate doctor${flag}", then "proofgate verify${flag}".`,
      'Commit these files and open a pull request.',
      `In the rules for the branch ${settings.branch}, require the status check named "${checkName(app)}", and a review from code owners.`,
      'For prose specs, triage and bug reproduction, add the key: gh secret set ANTHROPIC_API_KEY. Steps need none.',
      ...when(
        !options.agents,
        `To teach coding agents the steps and the contract, in AGENTS.md: proofgate init${flag} --agents`,
      ),
    ],
  };
}

const shown = (file: string) => path.relative(process.cwd(), file);

const textOf = (file: string) =>
  fs.statSync(file, { throwIfNoEntry: false })?.isFile() ? fs.readFileSync(file, 'utf8') : '';

/** By its real path, which is how git names the top. */
function configFile(named = 'proofgate.yml'): string {
  const folder = path.dirname(path.resolve(named));
  if (!fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory())
    throw InputError.at({}, `There is no folder ${displayPath(folder)}. Give --config a file in the app's folder.`);
  return path.join(fs.realpathSync(folder), path.basename(named));
}

/** The folder's name, or its whole path where another app has taken that. */
function appName(top: string, config: string): string | undefined {
  const folder = path.dirname(config);
  if (folder === '.') return undefined;
  const slug = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^a-z0-9]+/g, '-')
      .replace(/^-|-$/g, '') || 'app';
  const short = slug(path.basename(folder));
  const taken = textOf(path.join(top, workflowFile('verify', short)));
  return /^ *config:/m.test(taken) && !taken.includes(`config: ${config}`) ? slug(folder) : short;
}

/** A config that is already there says where things go, and may have specs of its own. */
function projectFiles(file: string, stack: Stack, existing: Config | undefined): Files {
  const root = path.dirname(file);
  const files: Files = new Map([[file, configText(stack)]]);
  const add = (name: string, text: string) => files.set(path.resolve(root, name), text);
  if (stack.djangoSettings && (!existing || textOf(file).includes('qa.django_settings')))
    add('qa/django_settings.py', djangoSettings(stack.djangoSettings));
  const needsNoSpec = existing ? existing.suites.length > 0 && existing.specs.length === 0 : hasTestsAlone(stack);
  if (!needsNoSpec && (!existing?.specs.length || existing.specs.includes(specFolder))) {
    add(`${specFolder}/first.md`, firstSteps('spec', stack.entrance));
    add(`${existing?.journeys ?? 'qa/journeys'}/first-visit.md`, firstSteps('journey', stack.entrance));
  }
  add(existing?.triage.rules ?? 'qa/triage.md', template('init/triage.md'));
  // A proof goes under the folder that a run starts in. The file is committed, so that every clone ignores it.
  for (const folder of isInside(process.cwd(), root) && topOf('.') ? [root, process.cwd()] : [root]) {
    if (git(folder, 'check-ignore', '.proofgate/.gitignore') === undefined)
      add(path.join(folder, '.proofgate/.gitignore'), '*\n!.gitignore\n');
  }
  return files;
}

/** False if something has that name, be it a link to nowhere. */
function create(file: string, text: string): boolean {
  try {
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, text, { flag: 'wx' });
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST' && fs.existsSync(`${path.dirname(file)}/.`)) return false;
    throw new BlockedError(
      'disk-full',
      `${shown(file)} cannot be written: ${messageOf(error)}. Mend that, and run init again.`,
    );
  }
}
