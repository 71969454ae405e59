import os from 'node:os';
import path from 'node:path';

export function cacheFolder(): string {
  return path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), '.cache'), 'proofgate');
}
