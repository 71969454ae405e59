import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { BlockedError, InputError, messageOf } from '../core/errors.ts';
import { displayPath } from '../core/text-file.ts';
import { proofFiles } from './layout.ts';
import { type Manifest, readManifest, readProofFile, sha256 } from './manifest.ts';

/** A proof in the making. It is built aside, so that an earlier one is replaced only by a complete one. */
export class ProofFolder {
  readonly staging = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-proof-'));
  readonly #hashes = new Map<string, string>();

  get hashes(): Record<string, string> {
    return Object.fromEntries([...this.#hashes].sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  write(name: string, content: Buffer | string): void {
    const file = path.join(this.staging, name);
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
    } catch (error) {
      throw new BlockedError(`The proof cannot be written: ${messageOf(error)}. Check the space in ${os.tmpdir()}.`);
    }
    this.#hashes.set(name, sha256(content));
  }

  read(name: string): Buffer | undefined {
    return readProofFile(this.staging, name);
  }

  /** Adds the manifest, and lists every file. */
  finish(): string[] {
    const manifest: Manifest = { format: 1, tool: 'proofgate', algorithm: 'sha256', files: this.hashes };
    this.write(proofFiles.manifest, `${JSON.stringify(manifest, null, 2)}\n`);
    return Object.keys(this.hashes);
  }

  publish(out: string): void {
    const names = [...this.#hashes.keys()];
    let incoming: string | undefined;
    try {
      checkDestination(out, names);
      fs.mkdirSync(out, { recursive: true });
      // Copying can fail on a full disk. After it, only renames remain.
      incoming = fs.mkdtempSync(path.join(out, '.incoming-'));
      fs.cpSync(this.staging, incoming, { recursive: true });
      removeEarlierProof(out);
      // The manifest goes first, so that whatever is there after a crash is known to be ours.
      for (const name of names.toReversed()) {
        fs.mkdirSync(path.dirname(path.join(out, name)), { recursive: true });
        fs.renameSync(path.join(incoming, name), path.join(out, name));
      }
    } catch (error) {
      throw new BlockedError(
        `The proof could not be put in ${displayPath(out)}, and is kept in ${this.staging}. ${messageOf(error)}`,
      );
    } finally {
      if (incoming) fs.rmSync(incoming, { recursive: true, force: true });
    }
    fs.rmSync(this.staging, { recursive: true, force: true });
  }

  /** A finished proof that was not published is all there is of its run, and stays. */
  discardUnfinished(): void {
    if (!this.#hashes.has(proofFiles.manifest)) fs.rmSync(this.staging, { recursive: true, force: true });
  }
}

/** Refuses a folder that cannot be written, or in which the proof would overwrite something that is not ours. */
export function checkDestination(out: string, names: string[] = Object.values(proofFiles)): void {
  let existing = out;
  while (!fs.existsSync(existing)) existing = path.dirname(existing);
  const refuse = (file: string, problem: string) =>
    InputError.at({ file: displayPath(file) }, `${problem} Choose another folder with --out.`);
  if (!fs.statSync(existing).isDirectory()) throw refuse(existing, 'This is a file, and the proof needs a folder.');
  try {
    fs.accessSync(existing, fs.constants.W_OK);
  } catch {
    throw refuse(existing, 'This folder cannot be written.');
  }
  const manifest = readManifest(out);
  const ours = new Set(manifest ? [proofFiles.manifest, ...Object.keys(manifest.files)] : []);
  const foreign = names.find(
    (name) => !ours.has(name) && fs.lstatSync(path.join(out, name), { throwIfNoEntry: false }),
  );
  if (foreign) throw refuse(path.join(out, foreign), 'proofgate did not write this file, and will not replace it.');
}

/** Removes what the earlier manifest lists, if it is still as it was written, and the folders that this empties. */
function removeEarlierProof(out: string): void {
  for (const [name, hash] of Object.entries(readManifest(out)?.files ?? {})) {
    const content = readProofFile(out, name);
    if (!content || sha256(content) !== hash) continue;
    const file = path.resolve(out, name);
    fs.rmSync(file);
    for (
      let folder = path.dirname(file);
      folder !== out && fs.readdirSync(folder).length === 0;
      folder = path.dirname(folder)
    ) {
      fs.rmdirSync(folder);
    }
  }
}
