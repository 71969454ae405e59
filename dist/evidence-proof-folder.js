import {
  piecesOf,
  readManifest,
  readProofFile,
  sha256
} from "./evidence-manifest.js";
import {
  proofFiles
} from "./evidence-layout.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  BlockedError,
  InputError,
  messageOf
} from "./core-errors.js";

// src/evidence/proof-folder.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var maxHeldBytes = 128 * 1024 * 1024;
var ProofFolder = class {
  staging = fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-proof-"));
  /** Why some of the evidence is gone, if it is. */
  loss;
  #hashes = /* @__PURE__ */ new Map();
  /** What the disk had no room for. There may be room later, or where the proof goes. */
  #held = /* @__PURE__ */ new Map();
  get hashes() {
    return Object.fromEntries([...this.#hashes].sort(([a], [b]) => a < b ? -1 : 1));
  }
  write(name, content) {
    this.#held.delete(name);
    try {
      writeUnder(this.staging, name, content);
    } catch (error) {
      const bytes = Buffer.concat(piecesOf(content).map((piece) => Buffer.from(piece)));
      const size = this.#held.values().reduce((sum, { length }) => sum + length, bytes.length);
      if (Buffer.isBuffer(content) && size > maxHeldBytes) {
        this.loss = `The proof cannot be written: ${messageOf(error)}. Check the space in ${os.tmpdir()}.`;
        throw new BlockedError("proof", this.loss);
      }
      this.#held.set(name, bytes);
    }
    this.#hashes.set(name, sha256(content));
  }
  read(name) {
    return this.#held.get(name) ?? readProofFile(this.staging, name);
  }
  /** Adds the manifest, and lists every file. */
  finish() {
    const manifest = { format: 1, tool: "proofgate", algorithm: "sha256", files: this.hashes };
    this.write(proofFiles.manifest, `${JSON.stringify(manifest, null, 2)}
`);
    return Object.keys(this.hashes);
  }
  /** Takes back the files that vouch for the others, so that the run can be judged again. */
  reopen() {
    for (const name of [proofFiles.record, proofFiles.result, proofFiles.manifest]) this.#hashes.delete(name);
  }
  /** Leaves a finished proof where it was built, and gives that folder. Without room for all of it, none is kept. */
  keepAside() {
    try {
      for (const [name, content] of this.#held) writeUnder(this.staging, name, content);
      return this.staging;
    } catch {
      fs.rmSync(this.staging, { recursive: true, force: true });
      return void 0;
    }
  }
  publish(out) {
    const names = [...this.#hashes.keys()];
    let incoming;
    try {
      checkDestination(out, names);
      fs.mkdirSync(out, { recursive: true });
      incoming = fs.mkdtempSync(path.join(out, ".incoming-"));
      fs.cpSync(this.staging, incoming, { recursive: true });
      for (const [name, content] of this.#held) writeUnder(incoming, name, content);
      for (const name of names) fs.accessSync(path.join(incoming, name));
      removeEarlierProof(out);
      for (const name of names.toReversed()) {
        fs.mkdirSync(path.dirname(path.join(out, name)), { recursive: true });
        fs.renameSync(path.join(incoming, name), path.join(out, name));
      }
    } catch (error) {
      const cause = messageOf(error).replace(/( '.*'|\.)$/, "");
      throw new BlockedError("proof", `The proof could not be put in ${displayPath(out)}: ${cause}.`);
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
function writeUnder(folder, name, content) {
  const file = path.join(folder, name);
  fs.mkdirSync(path.dirname(file), { recursive: true });
  const descriptor = fs.openSync(file, "w");
  try {
    for (const piece of piecesOf(content)) fs.writeFileSync(descriptor, piece);
  } finally {
    fs.closeSync(descriptor);
  }
}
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
