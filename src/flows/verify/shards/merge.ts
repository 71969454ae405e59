import path from 'node:path';
import type { Config } from '../../../config/load.ts';
import { isDiffFile } from '../../../core/change.ts';
import type { RunRecord } from '../../../core/record.ts';
import { shardName } from '../../../core/shard.ts';
import { proofFiles } from '../../../evidence/layout.ts';
import { readProofFile } from '../../../evidence/manifest.ts';
import { checkDestination, ProofFolder } from '../../../evidence/proof-folder.ts';
import { measurementsFile } from '../../../judge/findings/findings.ts';
import { publishProof } from '../../shared/proof.ts';
import { type Memory, readMemory, recordRun } from '../memory.ts';
import type { Verified } from '../verify.ts';
import { joinRecords } from './joined-record.ts';
import { readShards, type ShardProof, type ShardSource } from './shard-proofs.ts';

interface MergeOptions {
  config: Config;
  sources: ShardSource[];
  out: string;
  commit?: string;
  memory?: Memory;
}

/** Joins the proofs of shards, judges the whole again, and records it once. */
export async function merge({ config, sources, commit, memory, ...options }: MergeOptions): Promise<Verified> {
  const out = path.resolve(options.out);
  checkDestination(out);
  const { shards, problems } = readShards(sources, commit);
  const proof = new ProofFolder();
  try {
    const record = joinRecords(
      shards.map((shard) => copyEvidence(shard, proof)),
      problems,
    );
    if (memory) record.baseline ??= (await readMemory(memory, config)).baseline;
    const logs = shards.map(
      ({ folder, shard }) => `# Shard ${shardName(shard)}\n${readProofFile(folder, proofFiles.log)}`,
    );
    proof.write(proofFiles.log, logs.join('\n'));
    const { folder, files, ...sealed } = publishProof(record, proof, out);
    const merged = { result: sealed.result, folder, files };
    const isOwnRun = memory?.role === 'default-branch' && record.baseline?.role === 'default-branch';
    if (!isOwnRun || problems.length > 0) return merged;
    const manifest = proof.hashes[proofFiles.manifest] ?? '';
    return { ...merged, unrecorded: await recordRun(memory, config, { ...sealed, manifest }) };
  } finally {
    proof.discardUnfinished();
  }
}

/** Gives the record, citing the files where they now are. Each shard has its own precondition and plans. */
function copyEvidence({ folder, record, shard }: ShardProof, proof: ProofFolder): RunRecord {
  const rendered = [...Object.values(proofFiles), ...record.specs.map((spec) => measurementsFile(spec.folder))];
  const taken = proof.hashes;
  const moved = new Map<unknown, string>();
  for (const [name, hash] of Object.entries(record.hashes)) {
    if (rendered.includes(name) || isDiffFile(name) || taken[name] === hash) continue;
    if (Object.hasOwn(taken, name)) moved.set(name, `shard.${shard.index}/${name}`);
    proof.write(moved.get(name) ?? name, readProofFile(folder, name) ?? '');
  }
  return JSON.parse(JSON.stringify(record), (_key, value) => moved.get(value) ?? value);
}
