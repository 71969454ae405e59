/** How the shards of a matrix hand their proofs to the job that merges them. */
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { loadConfig } from '../config/load.ts';
import { BlockedError } from '../core/errors.ts';
import { parseShard } from '../core/shard.ts';
import { defaultOut } from '../evidence/layout.ts';
import type { Verified } from '../flows/verify/verify.ts';
import { commitOf } from '../git/git.ts';
import { causeOf } from '../github/client.ts';
import { artifactName, downloadArtifact, listArtifacts } from '../github/job/artifact.ts';
import { branchMemory } from './branch-memory.ts';
import type { Job } from './publication.ts';

export function shardArtifactName({ inputs, run }: Pick<Job, 'inputs' | 'run'>): string {
  const { index, total } = parseShard(inputs.shard ?? '');
  return `${inputs.artifactName}-shard-${index}-of-${total}-attempt-${run.attempt}`;
}

export async function mergeShards(job: Job): Promise<Verified> {
  const config = loadConfig(job.inputs.config);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-shards-'));
  try {
    const sources = await fetchShards(job, folder).catch((error) => {
      throw new BlockedError('github', `The proofs of the shards could not be fetched: ${causeOf(error)}.`);
    });
    const { merge } = await import('../flows/verify/shards/merge.ts');
    return await merge({
      config,
      sources,
      out: job.inputs.out ?? defaultOut,
      commit: commitOf(config.root),
      memory: await branchMemory(job, config),
    });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** "Re-run failed jobs" leaves the earlier attempt's artifacts, and of those only a shard's latest counts. */
async function fetchShards({ inputs, signal }: Job, parent: string) {
  const prefix = artifactName(inputs.artifactName);
  const shards = (await listArtifacts(signal)).flatMap((artifact) => {
    const rest = artifact.name.startsWith(prefix) ? artifact.name.slice(prefix.length) : '';
    const [, shard, attempt] = /^-shard-(\d+-of-\d+)-attempt-(\d+)/.exec(rest) ?? [];
    return shard ? [{ ...artifact, shard, attempt: Number(attempt) }] : [];
  });
  const latest = shards.filter(
    (one) => !shards.some(({ shard, attempt }) => shard === one.shard && attempt > one.attempt),
  );
  const sources = [];
  for (const { id, name } of latest) {
    const folder = path.join(parent, String(id));
    await downloadArtifact(id, folder, signal);
    sources.push({ folder, name });
  }
  return sources;
}
