import fs from 'node:fs';
import { planStoreFolder } from '../evidence/plan-store.ts';
import { causeOf } from '../github/client.ts';
import { FolderCache } from '../github/job/folder-cache.ts';
import type { Job } from './publication.ts';

interface KeptPlans {
  folder: string;
  restore(): Promise<void>;
  save(): Promise<void>;
}

/** Carries compiled plans to later runs, which are on other machines. A failure is a warning. */
export function keptPlans({ inputs, signal, warnings }: Job, configRoot: string): KeptPlans {
  const folder = planStoreFolder(configRoot);
  // The job's name is left out: only what the default branch's job saves can be read by every pull request and the queue.
  const owners = [inputs.mode, inputs.commentKey, inputs.config ?? '', ...inputs.specs];
  const cache = new FolderCache(folder, 'proofgate-plans', owners, signal);
  const warn = (what: string) => (error: unknown) => {
    warnings.push(`${what}: ${causeOf(error)}.`);
  };
  return {
    folder,
    restore: () => cache.restore().catch(warn('The plans of earlier runs were not restored')),
    async save() {
      if (inputs.dryRun || signal.aborted || !fs.existsSync(folder)) return;
      await cache.save().catch(warn('The compiled plans were not kept, so the next run compiles them again'));
    },
  };
}
