import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { isInside } from '../core/text/text-file.ts';
import { proofFiles } from './layout.ts';

const manifestSchema = z.object({
  format: z.int(),
  tool: z.literal('proofgate'),
  algorithm: z.literal('sha256'),
  /** The hash of every other file of the proof, by its path. */
  files: z.record(z.string(), z.string()),
});

export type Manifest = z.output<typeof manifestSchema>;

/** A long text may come in pieces. */
export type FileContent = Buffer | string | readonly string[];

export function piecesOf(content: FileContent): readonly (Buffer | string)[] {
  return typeof content === 'string' || Buffer.isBuffer(content) ? [content] : content;
}

export function sha256(content: FileContent): string {
  const hash = createHash('sha256');
  for (const piece of piecesOf(content)) hash.update(piece);
  return hash.digest('hex');
}

/** Undefined when the folder has none, or a file of that name that is not ours. */
export function readManifest(folder: string): Manifest | undefined {
  try {
    return manifestSchema.parse(JSON.parse(fs.readFileSync(path.join(folder, proofFiles.manifest), 'utf8')));
  } catch {
    return undefined;
  }
}

/** A file that a manifest names. Anyone can edit a manifest, so one that leads out of the folder counts as absent. */
export function readProofFile(folder: string, name: string): Buffer | undefined {
  try {
    const file = path.resolve(folder, name);
    const isOwn = fs.lstatSync(file).isFile() && isInside(fs.realpathSync(folder), fs.realpathSync(file));
    return isOwn ? fs.readFileSync(file) : undefined;
  } catch {
    return undefined;
  }
}
