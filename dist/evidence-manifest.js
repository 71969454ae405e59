import {
  proofFiles
} from "./evidence-layout.js";
import {
  isInside
} from "./core-text-text-file.js";

// src/evidence/manifest.ts
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import * as z from "./vendor/zod.js";
var manifestSchema = z.object({
  format: z.int(),
  tool: z.literal("proofgate"),
  algorithm: z.literal("sha256"),
  /** The hash of every other file of the proof, by its path. */
  files: z.record(z.string(), z.string())
});
function piecesOf(content) {
  return typeof content === "string" || Buffer.isBuffer(content) ? [content] : content;
}
function sha256(content) {
  const hash = createHash("sha256");
  for (const piece of piecesOf(content)) hash.update(piece);
  return hash.digest("hex");
}
function readManifest(folder) {
  try {
    return manifestSchema.parse(JSON.parse(fs.readFileSync(path.join(folder, proofFiles.manifest), "utf8")));
  } catch {
    return void 0;
  }
}
function readProofFile(folder, name) {
  try {
    const file = path.resolve(folder, name);
    const isOwn = fs.lstatSync(file).isFile() && isInside(fs.realpathSync(folder), fs.realpathSync(file));
    return isOwn ? fs.readFileSync(file) : void 0;
  } catch {
    return void 0;
  }
}

export {
  piecesOf,
  sha256,
  readManifest,
  readProofFile
};
