/** What a coding agent's harness asks before an edit and before it stops. Each gives the refusal, if there is one. */
import fs from 'node:fs';
import path from 'node:path';
import { isInside } from '../../core/text/text-file.ts';
import { listOf } from '../../core/text/wording.ts';
import { commitOf } from '../../git/git.ts';
import { type Contracts, outOfBounds } from './contract-files.ts';

const startWith = 'Write the acceptance in SPEC.md, and run "proofgate contract red SPEC.md".';

export function editRefusal(contracts: Contracts, file: string): string | undefined {
  const { tree } = contracts;
  const name = tree.nameOf(file);
  const real = path.resolve(tree.root, name);
  if (isInside(contracts.store, real) || /(^|\/)\.claude\/settings[^/]*\.json$/.test(name))
    return `${name} keeps the contract in force, and only a person may edit it.`;
  if (!isInside(tree.top, real)) return undefined;
  const active = contracts.active();
  for (const lock of active) {
    if (name in lock.files)
      return `${name} is locked by the contract ${lock.spec}. Change the product, and not its acceptance.`;
    if (outOfBounds(tree, lock.spec, lock.outOfBounds, [name]).length)
      return `${lock.spec} puts ${name} out of bounds.`;
  }
  if (!contracts.isProduct(name)) return undefined;
  const statuses = active.map((lock) => contracts.statusOf(lock));
  if (statuses.includes('red') || statuses.includes('green')) return undefined;
  if (statuses.includes('escalated'))
    return 'The repair attempts are spent. Stop, and give the failing log to a person.';
  if (statuses.length)
    return `The contract has changed since it was red. "proofgate contract status ${active[0]?.spec}" shows how.`;
  return `${name} is a product file, and no contract is red yet. ${startWith}`;
}

/** This catches an honest slip. A shell has many other ways. */
export function commandRefusal(command: string): string | undefined {
  return /\bcontract\s+(close|reopen)\b|\.git\/(worktrees\/[^/]+\/)?proofgate\b/.test(command)
    ? 'Only a person may close or reopen a contract, or touch its lock.'
    : undefined;
}

export interface StopRefusal {
  reason: string;
  /** The agent can do nothing more about it. */
  needsPerson: boolean;
}

export function stopRefusal(contracts: Contracts): StopRefusal | undefined {
  const { tree } = contracts;
  const active = contracts.active();
  for (const lock of active) {
    const status = contracts.statusOf(lock);
    const next = `Commit the work, and run "proofgate contract green ${lock.spec}".`;
    if (status === 'escalated') {
      const reason = `Not done: the repair attempts for ${lock.spec} are spent. Give a person this log:\n${lock.attempts.at(-1)?.log}`;
      return { reason, needsPerson: true };
    }
    if (status === 'changed')
      return {
        reason: `Not done: the contract was edited. Put it back.\n${contracts.edits(lock).join('\n')}`,
        needsPerson: false,
      };
    if (status === 'red')
      return { reason: `Not done: ${lock.spec} is not green for what is here now. ${next}`, needsPerson: false };
  }
  if (active.length) return undefined;
  const trunk = ['origin/HEAD', 'main', 'master'].find((ref) => commitOf(tree.top, ref) && tree.descendsFrom(ref));
  const changed = tree.changedSince(trunk ?? 'HEAD').filter((name) => contracts.isProduct(name));
  if (changed.length)
    return { reason: `Not done: ${listOf(changed)} changed with no contract. ${startWith}`, needsPerson: false };
  const reason =
    'Not done: SPEC.md has never been red here. If it is the task, run "proofgate contract red SPEC.md". If not, say so.';
  return fs.existsSync(path.join(tree.root, 'SPEC.md')) ? { reason, needsPerson: true } : undefined;
}
