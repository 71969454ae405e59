/** Fills in the files under templates/workflows, as text, so that their comments survive. */
import { stringify } from 'yaml';
import type { WorkflowStep } from '../../app/stacks/stack.ts';
import { commitOf, git } from '../../git/git.ts';
import { template } from './starter-files.ts';

export const workflowNames = ['verify', 'issues', 'fix', 'discover'] as const;

export interface WorkflowSettings {
  /** `owner/repo@ref`. Without it the placeholders stay. */
  uses?: string;
  branch: string;
  shards?: number;
  runtime: WorkflowStep[];
  /** From the top of the repository. */
  config: string;
  /** Tells one app's workflows from another's. */
  app?: string;
}

export function workflowFile(name: string, app: string | undefined): string {
  return `.github/workflows/proofgate-${app ? `${app}-` : ''}${name}.yml`;
}

export const checkName = (app: string | undefined) => (app ? `verify (${app})` : 'verify');

export function workflowText(name: (typeof workflowNames)[number], settings: WorkflowSettings): string {
  const { uses, branch, shards, runtime, config, app } = settings;
  const isSharded = name === 'verify' && shards !== undefined;
  let text = template(`workflows/${isSharded ? 'sharded' : name}.yml`);
  if (isSharded)
    text = text.replaceAll(
      '[1/3, 2/3, 3/3]',
      inline(Array.from({ length: shards }, (_, index) => `${index + 1}/${shards}`)),
    );
  if (uses) {
    const [repository = '', ref] = uses.split('@');
    text = text.replaceAll('@REF', `@${ref}`).replaceAll('OWNER/proofgate', repository);
  }
  text = text.replaceAll('branches: [main]', () => `branches: ${inline([branch])}`);
  if (runtime.length) text = replaceLines(text, /^( *)# Install the app's runtime.*/gm, runtime);
  if (config !== 'proofgate.yml') text = replaceLines(text, /^( *)# config: proofgate\.yml.*/gm, { config });
  if (!app) return text;
  // The workflow's name keeps one app's comment apart from another's, and the job's name its required check.
  return text.replace(/^name: [\w -]+$/m, `$& (${app})`).replace(/^ {2}verify:\n/m, `$&    name: ${checkName(app)}\n`);
}

function inline(list: unknown[]): string {
  return stringify(list, { collectionStyle: 'flow', flowCollectionPadding: false, lineWidth: 0 }).trimEnd();
}

function replaceLines(text: string, line: RegExp, value: object): string {
  const yaml = stringify(value, { lineWidth: 0 })
    .trimEnd()
    .replace(/^- uses: .*/gm, '$& # zizmor: ignore[unpinned-uses]');
  return text.replace(line, (_, indent: string) => yaml.replace(/^/gm, indent));
}

export function defaultBranch(top: string): string {
  const target = (ref: string) => git(top, 'symbolic-ref', '--short', ref)?.trim();
  const exists = (name: string) => commitOf(top, `refs/remotes/origin/${name}`) ?? commitOf(top, `refs/heads/${name}`);
  // Only a clone records the remote's default, and the current branch may be the one that adds the gate.
  return (
    target('refs/remotes/origin/HEAD')?.replace(/^origin\//, '') ??
    ['main', 'master', 'trunk'].find(exists) ??
    target('HEAD') ??
    'main'
  );
}
