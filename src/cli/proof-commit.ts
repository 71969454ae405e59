/** `verify --commit-proof`. */
import path from 'node:path';
import type { Config } from '../config/load.ts';
import { BlockedError, InputError } from '../core/errors.ts';
import { exitCode } from '../core/exit-code.ts';
import { inert, listOf } from '../core/text/wording.ts';
import { proofCopyOf } from '../flows/shared/proof-copy.ts';
import type { Verified } from '../flows/verify/verify.ts';
import { commitProofCopy } from '../git/committed-proof.ts';
import { gitOrThrow } from '../git/git.ts';
import { WorkTree } from '../git/work-tree.ts';
import { problemLine } from '../report/console.ts';
import { print } from './output.ts';

/** Refuses before the run what would stop the commit. Gives the function that commits, and settles the exit code. */
export function proofCommitter(config: Config, base: string | undefined): (verified: Verified, code: number) => number {
  const tree = new WorkTree(config.root, '--commit-proof');
  const { head, branch } = tree;
  if (!branch) throw InputError.at({}, '--commit-proof needs a branch. Check one out, or use the input of the action.');
  const edited = gitOrThrow(tree.top, ['diff', '--name-only', '-z', head, '--']).split('\0').filter(Boolean);
  if (edited.length > 0)
    throw InputError.at({}, `--commit-proof writes the proof of a commit. First commit or stash ${listOf(edited)}.`);
  const changed = base === undefined ? [] : tree.changedSince(tree.forkPoint(base));
  const changedFiles = changed.map((name) => path.resolve(tree.root, name));

  return (verified, code) => {
    try {
      const copy = proofCopyOf(verified, { tree, branch, changedFiles });
      const message = `Add the proof of ${head.slice(0, 7)}: ${verified.result.verdict}\n`;
      gitOrThrow(tree.top, ['merge', '--ff-only', commitProofCopy(tree.top, head, copy, { message })]);
      print(process.stderr, [inert(`The proof is committed in ${copy.folder}. Push ${branch} to share it.`)]);
      return code;
    } catch (error) {
      if (!(error instanceof BlockedError)) throw error;
      print(process.stderr, [
        problemLine({ severity: 'error', message: `The proof was not committed. ${error.message}` }),
      ]);
      return code === exitCode.ok ? exitCode.blocked : code;
    }
  };
}
