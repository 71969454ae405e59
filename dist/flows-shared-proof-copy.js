import {
  isCommittedProof
} from "./git-work-tree.js";
import {
  fileName,
  proofFiles
} from "./evidence-layout.js";
import {
  BlockedError
} from "./core-errors.js";

// src/flows/shared/proof-copy.ts
import fs from "node:fs";
import path from "node:path";
function proofCopyOf({ result, folder: source, files }, change) {
  if (source === void 0) throw new BlockedError("proof", "There was no room to keep the proof.");
  const specs = result.specs.map((spec) => path.resolve(spec.path)).filter((file) => fs.existsSync(file));
  const folder = folderFor(specs, change);
  const kept = files.filter((name) => name !== proofFiles.markdown && isCommittedProof(`${folder}/${name}`));
  const leftOut = new Set(files.filter((name) => !kept.includes(name)).map(encodeURI));
  const report = fs.readFileSync(path.join(source, proofFiles.markdown), "utf8").replace(
    /\[((?:\\.|[^\\[\]\n])*)\]\(([^\s)]+)\)/g,
    (link, label, target) => leftOut.has(target) ? `${label} (only in the full proof)` : link
  );
  return { folder, report, evidence: new Map(kept.map((name) => [name, path.join(source, name)])) };
}
function folderFor(specs, { tree, branch, changedFiles }) {
  const changed = new Set(changedFiles.map((file) => tree.nameOf(file)));
  const all = specs.map((file) => tree.nameOf(file));
  const own = all.filter((name) => changed.has(name));
  const [only, ...others] = new Set((own.length > 0 ? own : all).map(featureFolderOf));
  const feature = only && others.length === 0 ? only : `docs/spec/${fileName(branch)}`;
  return path.relative(tree.top, path.resolve(tree.root, feature, "verification")).replaceAll(path.sep, "/");
}
function featureFolderOf(spec) {
  const { dir, name } = path.posix.parse(spec);
  const feature = /^spec$/i.test(name) ? path.posix.basename(dir) : name;
  return /^(.*\/)?docs\/spec\/[^/]+(?=\/)/.exec(spec)?.[0] ?? `docs/spec/${fileName(feature, "spec")}`;
}

export {
  proofCopyOf
};
