/** Runs the acceptance with the tests that it had at red. A lock cannot name every snapshot and helper that they read. */

import path from 'node:path';
import { listOf } from '../../core/text/wording.ts';
import { HybridTree } from '../../git/hybrid-tree.ts';
import type { Lock } from '../../memory/contract-lock.ts';
import { matchesPath } from '../../spec/change/contract.ts';
import type { RunOptions } from '../shared/open-run.ts';
import { verify } from '../verify/verify.ts';
import { testSupportAmong } from './acceptance-files.ts';
import type { Contracts } from './contract-files.ts';

/** Why the acceptance, which holds, owes that to edited tests. Undefined if it does not. */
export async function owedToEditedTests(
  { config, tree }: Contracts,
  lock: Lock,
  options: Pick<RunOptions, 'signal' | 'vars'>,
): Promise<string | undefined> {
  const isFree = (name: string) => name in lock.files || config.contract.unlock.some((glob) => matchesPath(name, glob));
  const edited = testSupportAmong(tree.editedSince(lock.commit), tree, lock.commit).filter((name) => !isFree(name));
  if (edited.length === 0) return undefined;
  const copy = new HybridTree(tree, lock.commit, edited);
  const holds = async () => {
    const { root } = copy;
    const { result } = await verify({
      ...options,
      config: { ...config, root },
      specFiles: [path.resolve(root, lock.spec)],
      out: path.join(root, '.proofgate/verification'),
      committedPlansOnly: true,
      onProgress: () => {},
    });
    options.signal.throwIfAborted();
    return result.scenarios.every(({ verdict }) => verdict === 'pass');
  };
  try {
    if (await holds()) return undefined;
    copy.catchUp();
    const advice = 'Put them back. If they were wrong, a person can close the contract.';
    return (await holds())
      ? `The acceptance holds only because these were edited since red: ${listOf(edited)}. ${advice}`
      : `These were edited since red, and the acceptance could not be tried without the edits: ${listOf(edited)}. ${advice}`;
  } finally {
    copy.remove();
  }
}
