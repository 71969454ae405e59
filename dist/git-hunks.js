import {
  git
} from "./git-git.js";

// src/git/hunks.ts
import fs from "node:fs";
import path from "node:path";
var header = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm;
var plainDiff = ["diff", "--unified=0", "--inter-hunk-context=0", "--no-ext-diff", "--no-textconv", "--no-color"];
function hunksOf(tree, commit, name, formerName) {
  const names = [name, ...formerName ? [formerName] : []].map((one) => `:(literal)${one}`);
  const diff = git(tree.root, ...plainDiff, "--find-renames", commit, "--", ...names) ?? "";
  const hunks = [...diff.matchAll(header)].map(([, start, length2 = 1, newStart, newLength = 1]) => ({
    name,
    formerName,
    before: { start: Number(start), length: Number(length2) },
    after: { start: Number(newStart), length: Number(newLength) }
  }));
  const isEdit = hunks.length > 0 && !/^((new|deleted) file mode|old mode|index \S+ 1[26]0000)/m.test(diff);
  if (formerName && !/^Binary files/m.test(diff))
    return [{ name, formerName, after: { start: 0, length: 0 } }, ...hunks];
  if (isEdit) return hunks;
  const file = path.resolve(tree.root, name);
  const isFile = fs.lstatSync(file, { throwIfNoEntry: false })?.isFile();
  const length = isFile ? fs.readFileSync(file, "latin1").replace(/\n$/, "").split("\n").length : 0;
  return [{ name, after: { start: length > 0 ? 1 : 0, length } }];
}
function movesSince(tree, commit) {
  const fields = (git(tree.top, "diff", "--find-renames", "--diff-filter=R", "--name-status", "-z", commit, "--") ?? "").split("\0");
  const nameAt = (index) => tree.nameOf(path.join(tree.top, fields[index] ?? ""));
  return new Map(fields.flatMap((_, index) => index % 3 === 2 ? [[nameAt(index), nameAt(index - 1)]] : []));
}
function addedLines(tree, commit, names) {
  const formerNames = movesSince(tree, commit);
  return new Map(
    names.map((name) => [
      name,
      hunksOf(tree, commit, name, formerNames.get(name)).filter(({ after }) => after.length > 0).map(({ after: { start, length } }) => [start, start + length - 1])
    ])
  );
}

export {
  hunksOf,
  movesSince,
  addedLines
};
