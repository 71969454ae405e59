import {
  readManifest,
  readProofFile,
  sha256
} from "./evidence-limits.js";
import {
  proofFiles
} from "./evidence-layout.js";
import {
  displayPath
} from "./core-text-file.js";
import {
  BlockedError,
  InputError,
  messageOf
} from "./core-errors.js";

// src/evidence/proof-folder.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var ProofFolder = class {
  staging = fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-proof-"));
  #hashes = /* @__PURE__ */ new Map();
  get hashes() {
    return Object.fromEntries([...this.#hashes].sort(([a], [b]) => a < b ? -1 : 1));
  }
  write(name, content) {
    const file = path.join(this.staging, name);
    try {
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
    } catch (error) {
      throw new BlockedError(`The proof cannot be written: ${messageOf(error)}. Check the space in ${os.tmpdir()}.`);
    }
    this.#hashes.set(name, sha256(content));
  }
  read(name) {
    return readProofFile(this.staging, name);
  }
  /** Adds the manifest, and lists every file. */
  finish() {
    const manifest = { format: 1, tool: "proofgate", algorithm: "sha256", files: this.hashes };
    this.write(proofFiles.manifest, `${JSON.stringify(manifest, null, 2)}
`);
    return Object.keys(this.hashes);
  }
  publish(out) {
    const names = [...this.#hashes.keys()];
    let incoming;
    try {
      checkDestination(out, names);
      fs.mkdirSync(out, { recursive: true });
      incoming = fs.mkdtempSync(path.join(out, ".incoming-"));
      fs.cpSync(this.staging, incoming, { recursive: true });
      removeEarlierProof(out);
      for (const name of names.toReversed()) {
        fs.mkdirSync(path.dirname(path.join(out, name)), { recursive: true });
        fs.renameSync(path.join(incoming, name), path.join(out, name));
      }
    } catch (error) {
      throw new BlockedError(
        `The proof could not be put in ${displayPath(out)}, and is kept in ${this.staging}. ${messageOf(error)}`
      );
    } finally {
      if (incoming) fs.rmSync(incoming, { recursive: true, force: true });
    }
    fs.rmSync(this.staging, { recursive: true, force: true });
  }
  /** A finished proof that was not published is all there is of its run, and stays. */
  discardUnfinished() {
    if (!this.#hashes.has(proofFiles.manifest)) fs.rmSync(this.staging, { recursive: true, force: true });
  }
};
function checkDestination(out, names = Object.values(proofFiles)) {
  let existing = out;
  while (!fs.existsSync(existing)) existing = path.dirname(existing);
  const refuse = (file, problem) => InputError.at({ file: displayPath(file) }, `${problem} Choose another folder with --out.`);
  if (!fs.statSync(existing).isDirectory()) throw refuse(existing, "This is a file, and the proof needs a folder.");
  try {
    fs.accessSync(existing, fs.constants.W_OK);
  } catch {
    throw refuse(existing, "This folder cannot be written.");
  }
  const manifest = readManifest(out);
  const ours = new Set(manifest ? [proofFiles.manifest, ...Object.keys(manifest.files)] : []);
  const foreign = names.find(
    (name) => !ours.has(name) && fs.lstatSync(path.join(out, name), { throwIfNoEntry: false })
  );
  if (foreign) throw refuse(path.join(out, foreign), "proofgate did not write this file, and will not replace it.");
}
function removeEarlierProof(out) {
  for (const [name, hash] of Object.entries(readManifest(out)?.files ?? {})) {
    const content = readProofFile(out, name);
    if (!content || sha256(content) !== hash) continue;
    const file = path.resolve(out, name);
    fs.rmSync(file);
    for (let folder = path.dirname(file); folder !== out && fs.readdirSync(folder).length === 0; folder = path.dirname(folder)) {
      fs.rmdirSync(folder);
    }
  }
}

export {
  ProofFolder,
  checkDestination
};
