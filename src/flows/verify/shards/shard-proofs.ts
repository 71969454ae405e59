/** Reads the proofs given to a merge, and keeps those that are parts of one run. */
import type { RunRecord } from '../../../core/record.ts';
import { type ShardRecord, shardName } from '../../../core/shard.ts';
import { listOf } from '../../../core/text/wording.ts';
import { proofFiles } from '../../../evidence/layout.ts';
import { readProofFile } from '../../../evidence/manifest.ts';
import { checkProof } from '../check-proof.ts';

export interface ShardSource {
  folder: string;
  /** What messages call it. */
  name: string;
}

export interface ShardProof extends ShardSource {
  record: RunRecord;
  shard: ShardRecord;
}

/** `commit` is the one that the merge speaks for, where that is known. */
export function readShards(sources: ShardSource[], commit?: string): { shards: ShardProof[]; problems: string[] } {
  const read = sources.map((source) => readShard(source, commit));
  const problems = read.filter((one) => typeof one === 'string');
  if (sources.length === 0) problems.push('No shard left a proof. Their logs say why.');
  const proofs = read.filter((one) => typeof one !== 'string');
  const runs = [...Map.groupBy(proofs, ({ shard }) => JSON.stringify([shard.total, shard.of])).values()];
  const [kept = [], ...others] = runs.sort((a, b) => b.length - a.length);
  const [first] = kept;
  if (!first) return { shards: [], problems };
  for (const { name, shard } of others.flat())
    problems.push(`${name} is a shard of another run than ${first.name}: ${difference(shard, first.shard)}.`);
  // With no majority, neither side's results can be taken for this run's.
  if (others[0]?.length === kept.length) return { shards: [], problems };

  const { total } = first.shard;
  const shards = Array.from({ length: total }, (_, at) => {
    const same = kept.filter(({ shard }) => shard.index === at + 1);
    const name = shardName({ index: at + 1, total });
    if (same.length === 0) problems.push(`Shard ${name} is missing.`);
    if (same.length > 1) problems.push(`Shard ${name} is repeated: ${listOf(same.map((one) => one.name))}.`);
    return same.slice(0, 1);
  }).flat();
  const times = (name: string) => shards.filter(({ shard }) => shard.own.includes(name)).length;
  if (shards.length === total && first.shard.all.some((name) => times(name) !== 1))
    problems.push(
      'The shards split the scenarios differently, since they read different memories. Run all of them again.',
    );
  return { shards, problems };
}

function readShard(source: ShardSource, commit: string | undefined): ShardProof | string {
  const { folder, name } = source;
  const { status, problems } = checkProof(folder);
  if (status === 'absent') return `There is no proof in ${name}.`;
  if (status === 'tampered') return `The proof in ${name} is not as it was written: ${problems[0]}`;
  const record: RunRecord = JSON.parse(String(readProofFile(folder, proofFiles.record)));
  const { shard } = record;
  if (!shard) return `${name} is the proof of a whole run, and not of a shard.`;
  const ran = shard.of.commit;
  if (commit && ran && !ran.startsWith(commit))
    return `${name} is a shard of another run: it checked commit ${ran.slice(0, 7)}, and this is ${commit.slice(0, 7)}.`;
  return { ...source, record, shard };
}

function difference(one: ShardRecord, other: ShardRecord): string {
  if (one.total !== other.total) return `it is one of ${one.total}, and not of ${other.total}`;
  if (one.of.specs !== other.of.specs) return 'its specs differ';
  if (one.of.config !== other.of.config) return 'its config differs';
  return one.of.commit === other.of.commit ? 'its --only differs' : 'its commit, or the edits to it, differ';
}
