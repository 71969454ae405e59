import { InputError } from './errors.ts';

/** One of `total` parts of a run, counted from 1. */
export interface Shard {
  index: number;
  total: number;
}

/** What a shard's proof says of the whole, so that a merge can tell whether it has all of it. */
export interface ShardRecord extends Shard {
  /** Shards of one run agree on each of these. */
  of: { commit: string | null; config: string; specs: string; selection: string };
  /** Every scenario of the run as `spec#id`, in the specs' order, and those that fell to this shard. */
  all: string[];
  own: string[];
  /** `--only` was given, so even the whole run is partial. */
  partial: boolean;
}

const maxShards = 256;

export function parseShard(text: string): Shard {
  const [index = 0, total = 0] = /^(\d+)\/(\d+)$/.exec(text.trim())?.slice(1).map(Number) ?? [];
  if (index >= 1 && index <= total && total <= maxShards) return { index, total };
  throw InputError.at({}, `The shard "${text}" is not one of 1/n to n/n, with n at most ${maxShards}. Write 2/4.`);
}

export const shardName = ({ index, total }: Shard) => `${index}/${total}`;

export const scenarioName = (spec: string, id: string) => `${spec}#${id}`;
