import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { isPartOfApp } from './build.js';
import { repository } from './cases.js';

const digests = new Map();

function digestOf(folder) {
  if (!digests.has(folder)) {
    const hash = createHash('sha256');
    for (const name of fs.readdirSync(folder, { recursive: true }).filter(isPartOfApp).sort()) {
      const file = path.join(folder, name);
      if (fs.statSync(file).isFile()) hash.update(`${name}\0`).update(fs.readFileSync(file));
    }
    digests.set(folder, hash.digest('hex'));
  }
  return digests.get(folder);
}

/** Changes with these facts, the app in `folder`, the product and the harness: with whatever could change a result. */
export function fingerprint(facts, folder) {
  const own = ['dist', 'prompts', 'templates', 'scripts/eval'].map((name) => path.join(repository, name));
  const parts = [facts, ...own.concat(folder ?? []).map(digestOf)];
  return createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 16);
}

/** A note on a gap changes no result. */
export function caseFingerprint({ gap: _gap, about: _about, folder, ...rest }, ...facts) {
  return fingerprint([rest, ...facts], folder);
}
