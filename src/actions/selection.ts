import fs from 'node:fs';
import path from 'node:path';
import type { Config } from '../config/load.ts';
import { configuredSpecFiles, expandSpecFiles } from '../flows/shared/spec-files.ts';
import type { Base } from '../flows/verify/base/base.ts';
import { type Changes, changedFiles } from '../github/changed-files.ts';
import { checkoutOf } from '../github/job/event.ts';
import { planFileOf } from '../spec/plan/plan-file.ts';
import { type InlineSpec, inlineSpecsOf } from './inline-specs.ts';
import type { Job } from './publication.ts';
import { pullRequestSpecs } from './spec-choice.ts';

interface Selection {
  specFiles: string[];
  /** Those that the pull request changes or links. */
  ownSpecs?: string[];
  inlineSpecs?: InlineSpec[];
  editedPlans?: string[] | 'all';
}

/** What the job verifies, and which of the plans for it are the pull request's own. */
export async function selectionFor(job: Job, config: Config, base: Base | undefined): Promise<Selection> {
  const { run, inputs, signal, warnings } = job;
  const { pullRequest } = run;
  const isGiven = inputs.specs.length > 0;
  const named = isGiven ? expandSpecFiles(inputs.specs) : (base?.specFiles().configured ?? configuredSpecFiles(config));
  if (!pullRequest || (isGiven && plansOf(named).length === 0)) return { specFiles: named };

  const checkout = checkoutOf(run, config.root);
  const changes = await changedFiles({ run, pullRequest, checkout, token: inputs.token, signal });
  if ('unknown' in changes) {
    const what = isGiven ? 'plan' : 'spec';
    warnings.push(`The changed files could not be listed (${changes.unknown}), so every ${what} counts as changed.`);
  }
  if (isGiven) return { specFiles: named, editedPlans: editedPlans(named, changes, checkout) };

  const warn = (message: string) => warnings.push(message);
  const { own, others } = pullRequestSpecs({ run, pullRequest, changes, checkout, configRoot: config.root, warn });
  const specFiles = [...new Set([...named, ...own])];
  const hasSpecFile = 'paths' in changes && own.length + others.length > 0;
  return {
    specFiles,
    ownSpecs: own,
    inlineSpecs: await inlineSpecsOf(job, pullRequest, hasSpecFile),
    editedPlans: editedPlans(specFiles, changes, checkout),
  };
}

function plansOf(specFiles: string[]): string[] {
  return specFiles.map(planFileOf).filter((file) => fs.existsSync(file));
}

/** By real paths, so that a symbolic link does not hide an edit. */
function editedPlans(specFiles: string[], changes: Changes, checkout: string): string[] | 'all' {
  if ('unknown' in changes) return 'all';
  const present = changes.paths.map((name) => path.join(checkout, name)).filter((file) => fs.existsSync(file));
  const changed = new Set(present.map((file) => fs.realpathSync(file)));
  return plansOf(specFiles).filter((file) => changed.has(fs.realpathSync(file)));
}
