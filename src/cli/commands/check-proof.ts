import path from 'node:path';
import { exitCode, exitCodeOf } from '../../core/exit-code.ts';
import { count, inert } from '../../core/text/wording.ts';
import { checkProof } from '../../flows/verify/check-proof.ts';

import { print, printJson } from '../output.ts';

export function checkProofCommand(folder: string, { json }: { json?: boolean }): number {
  const check = checkProof(path.resolve(folder));
  const stream = json ? process.stderr : process.stdout;
  if (json) printJson(check);
  if (check.status !== 'intact') {
    print(stream, [
      ...(check.status === 'tampered' ? ['The proof has been changed:'] : []),
      ...check.problems.map(inert),
    ]);
    return check.status === 'tampered' ? exitCode.tampered : exitCode.neverRan;
  }
  print(stream, [
    `The proof is intact: ${count(check.files, 'file')} match their hashes, and ${count(check.claims, 'claim')} were judged again.`,
    ...(check.withheld
      ? [`${count(check.withheld, 'claim')} could not be, because a value is secret or too long to be saved.`]
      : []),
    `Its verdict is ${check.verdict}.`,
  ]);
  // An intact proof of a failure is still no pass.
  return exitCodeOf(check.verdict);
}
