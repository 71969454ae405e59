/** Chooses what of a proof is committed, and where. */
import fs from 'node:fs';
import path from 'node:path';
import { BlockedError } from '../../core/errors.ts';
import { fileName, proofFiles } from '../../evidence/layout.ts';
import { isCommittedProof, type ProofCopy } from '../../git/committed-proof.ts';
import type { WorkTree } from '../../git/work-tree.ts';
import type { WrittenProof } from './proof.ts';

interface Change {
  tree: WorkTree;
  branch: string;
  /** As absolute paths. */
  changedFiles: string[];
}

export function proofCopyOf(
  { result, folder: source, files }: Omit<WrittenProof, 'record'>,
  change: Change,
): ProofCopy {
  if (source === undefined) throw new BlockedError('proof', 'There was no room to keep the proof.');
  const specs = result.specs.map((spec) => path.resolve(spec.path)).filter((file) => fs.existsSync(file));
  const folder = folderFor(specs, change);
  const kept = files.filter((name) => name !== proofFiles.markdown && isCommittedProof(`${folder}/${name}`));
  const leftOut = new Set(files.filter((name) => !kept.includes(name)).map(encodeURI));
  const report = fs
    .readFileSync(path.join(source, proofFiles.markdown), 'utf8')
    .replace(/\[((?:\\.|[^\\[\]\n])*)\]\(([^\s)]+)\)/g, (link, label: string, target: string) =>
      leftOut.has(target) ? `${label} (only in the full proof)` : link,
    );
  return { folder, report, evidence: new Map(kept.map((name) => [name, path.join(source, name)])) };
}

/** The feature is that of the specs which the change touches, or else of all that ran. Several take the branch's name. */
function folderFor(specs: string[], { tree, branch, changedFiles }: Change): string {
  const changed = new Set(changedFiles.map((file) => tree.nameOf(file)));
  const all = specs.map((file) => tree.nameOf(file));
  const own = all.filter((name) => changed.has(name));
  const [only, ...others] = new Set((own.length > 0 ? own : all).map(featureFolderOf));
  const feature = only && others.length === 0 ? only : `docs/spec/${fileName(branch)}`;
  return path.relative(tree.top, path.resolve(tree.root, feature, 'verification')).replaceAll(path.sep, '/');
}

function featureFolderOf(spec: string): string {
  const { dir, name } = path.posix.parse(spec);
  const feature = /^spec$/i.test(name) ? path.posix.basename(dir) : name;
  return /^(.*\/)?docs\/spec\/[^/]+(?=\/)/.exec(spec)?.[0] ?? `docs/spec/${fileName(feature, 'spec')}`;
}
