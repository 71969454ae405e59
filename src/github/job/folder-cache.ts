import { createHash, hash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { withDeadline } from '../deadline.ts';

const deadlineMs = 60_000;

/** A folder kept in the Actions cache. The client warns of most failures itself, and the rest are thrown. */
export class FolderCache {
  readonly #folder: string;
  readonly #prefix: string;
  readonly #signal: AbortSignal;

  /** Only the newest entry is restored, so jobs that fill the folder differently need different `owners`. */
  constructor(folder: string, name: string, owners: string[], signal: AbortSignal) {
    this.#folder = folder;
    this.#prefix = `${name}-${hash('sha256', JSON.stringify(owners)).slice(0, 16)}-`;
    this.#signal = signal;
  }

  async restore(): Promise<void> {
    const cache = await import('@actions/cache');
    if (!cache.isFeatureAvailable()) return;
    await withDeadline(cache.restoreCache([this.#folder], this.#prefix, [this.#prefix]), deadlineMs, this.#signal);
  }

  /** An entry cannot be replaced, so each content has a key of its own. */
  async save(): Promise<void> {
    const cache = await import('@actions/cache');
    if (!cache.isFeatureAvailable()) throw new Error('this runner has no cache service');
    const key = this.#prefix + contentHash(this.#folder);
    const id = await withDeadline(cache.saveCache([this.#folder], key), deadlineMs, this.#signal);
    if (id === -1) throw new Error('the cache did not take the entry');
  }
}

function contentHash(folder: string): string {
  const digest = createHash('sha256');
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    const file = path.join(folder, name);
    if (fs.lstatSync(file).isFile()) digest.update(`${name}\0${hash('sha256', fs.readFileSync(file))}\0`);
  }
  return digest.digest('hex').slice(0, 32);
}
