import fs from 'node:fs';
import { planStoreFolder } from '../evidence/plan-store.ts';
import { causeOf } from '../github/client.ts';
import { FolderCache } from '../github/folder-cache.ts';
import type { Job } from './publication.ts';

interface KeptPlans {
  folder: string;
  restore(): Promise<void>;
  save(): Promise<void>;
}

/** Carries compiled plans to the job's next run, which is on another machine. A failure is a warning. */
export function keptPlans({ run, inputs, signal, warnings }: Job, configRoot: string): KeptPlans {
  const folder = planStoreFolder(configRoot);
  const owners = [run.step, inputs.commentKey, inputs.config ?? '', ...inputs.specs];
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
