/** Searches the change, and the files that git does not track yet, for credentials. */

import fs from 'node:fs';
import path from 'node:path';
import type { Leak } from '../../core/leak.ts';
import type { Baseline } from '../../core/memory.ts';
import { commitOf, git } from '../../git/git.ts';
import { movesSince } from '../../git/hunks.ts';
import { WorkTree } from '../../git/work-tree.ts';
import type { RunContext } from '../../run/run-context.ts';
import { isTestSupport } from '../../spec/change/contract.ts';
import type { Base } from './base/base.ts';

const maxBytes = 8 * 1024 * 1024;

/** A key is the same with either kind of line end, and in UTF-16. */
const plain = (text: string) => text.replace(/[\r\0]/g, '');

/** With no base, the change is what is not yet committed. Undefined outside a repository. */
export async function findLeaks(
  run: RunContext,
  base: Base | undefined,
  baseline: Baseline | null,
): Promise<Leak[] | undefined> {
  const { root } = run.config;
  if (!commitOf(root)) return undefined;
  const tree = base?.tree ?? new WorkTree(root, 'The rule "secret"');
  const commit = base?.commit ?? tree.head;
  // Committing a credential does not mend it.
  const known = (baseline?.findings ?? [])
    .filter(({ rule, places, status }) => rule === 'secret' && places.length === 0 && status !== 'resolved')
    .map(({ element }) => element);
  const changed = (base?.changed ?? tree.changedSince(commit)).filter((name) => !/(^|\/)node_modules\//.test(name));
  const leaks: Leak[] = [];
  for (const file of new Set([...changed, ...known])) {
    const stats = fs.lstatSync(path.resolve(root, file), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > maxBytes) continue;
    const { credentialsIn } = await import('../../run/evidence/credentials.ts');
    const found = await credentialsIn(plain(fs.readFileSync(path.resolve(root, file), 'utf8')), file);
    if (found.length === 0) continue;
    const former = plain(git(root, 'show', `${commit}:./${movesSince(tree, commit).get(file) ?? file}`) ?? '');
    const old = new Set((await credentialsIn(former, file)).map(({ value }) => value));
    for (const { kind, nth, line, value } of found) {
      const isAdded = !old.has(value);
      // A server under test needs a key for its certificate.
      if ((kind === 'privatekey' && isTestSupport(file)) || !(isAdded || known.includes(file))) continue;
      run.redactor.learn('SECRET', value);
      leaks.push({ kind, file, line, nth, ...(base && isAdded && { isNew: true }) });
    }
  }
  return leaks;
}
