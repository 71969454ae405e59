/** What has been edited since a commit, down to the line. */

import fs from 'node:fs';
import path from 'node:path';
import { git } from './git.ts';
import type { WorkTree } from './work-tree.ts';

/** Counted from 1. With no lines, `start` is the line before the gap, as in a diff. */
export interface Span {
  start: number;
  length: number;
}

export interface Hunk {
  /** From the config's folder. */
  name: string;
  /** Of a file that was moved. The move is a hunk of its own, with no `before`. */
  formerName?: string;
  /** Absent where the file is added, deleted or not text, and can only be taken whole. */
  before?: Span;
  after: Span;
}

const header = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;
const plainDiff = ['diff', '--unified=0', '--inter-hunk-context=0', '--no-ext-diff', '--no-textconv', '--no-color'];

/** `formerName` is that of a file that was moved. */
export function hunksOf(tree: WorkTree, commit: string, name: string, formerName?: string): Hunk[] {
  const names = [name, ...(formerName ? [formerName] : [])].map((one) => `:(literal)${one}`);
  const diff = git(tree.root, ...plainDiff, '--find-renames', commit, '--', ...names) ?? '';
  const hunks = [...diff.matchAll(header)].map(([, start, length = 1, newStart, newLength = 1]) => ({
    name,
    formerName,
    before: { start: Number(start), length: Number(length) },
    after: { start: Number(newStart), length: Number(newLength) },
  }));
  const isEdit = hunks.length > 0 && !/^((new|deleted) file mode|old mode|index \S+ 1[26]0000)/m.test(diff);
  if (formerName && !/^Binary files/m.test(diff))
    return [{ name, formerName, after: { start: 0, length: 0 } }, ...hunks];
  if (isEdit) return hunks;
  const file = path.resolve(tree.root, name);
  const isFile = fs.lstatSync(file, { throwIfNoEntry: false })?.isFile();
  const length = isFile ? fs.readFileSync(file, 'latin1').replace(/\n$/, '').split('\n').length : 0;
  return [{ name, after: { start: length > 0 ? 1 : 0, length } }];
}

/** The former name of each file that was moved. */
export function movesSince(tree: WorkTree, commit: string): Map<string, string> {
  const fields = (
    git(tree.top, 'diff', '--find-renames', '--diff-filter=R', '--name-status', '-z', commit, '--') ?? ''
  ).split('\0');
  const nameAt = (index: number) => tree.nameOf(path.join(tree.top, fields[index] ?? ''));
  return new Map(fields.flatMap((_, index) => (index % 3 === 2 ? [[nameAt(index), nameAt(index - 1)] as const] : [])));
}

/** The lines that each of these files has gained. A file that was only moved has gained none. */
export function addedLines(tree: WorkTree, commit: string, names: string[]): Map<string, [from: number, to: number][]> {
  const formerNames = movesSince(tree, commit);
  return new Map(
    names.map((name) => [
      name,
      hunksOf(tree, commit, name, formerNames.get(name))
        .filter(({ after }) => after.length > 0)
        .map(({ after: { start, length } }) => [start, start + length - 1]),
    ]),
  );
}
