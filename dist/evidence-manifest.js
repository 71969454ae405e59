import {
  isInside
} from "./core-text-file.js";
import {
  routeOf
} from "./core-page.js";
import {
  cut
} from "./core-wording.js";

// src/evidence/layout.ts
import path from "node:path";
var defaultOut = ".proofgate/verification";
var proofFiles = {
  markdown: "proof-report.md",
  html: "proof-report.html",
  result: "result.json",
  record: "observations.json",
  manifest: "manifest.json",
  junit: "junit.xml",
  log: "app.log"
};
function fileName(text, fallback = "unnamed") {
  const name = text.replace(/[^\p{L}\p{N}_.-]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "");
  return cut(name, 60) || fallback;
}
var Names = class {
  #taken;
  constructor(reserved = []) {
    this.#taken = new Set(reserved);
  }
  take(wanted) {
    let name = wanted;
    for (let number = 2; this.#taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
    this.#taken.add(name.toLowerCase());
    return name;
  }
};
var preconditionFolder = "precondition";
function specFolders(specPaths) {
  const stem = (file) => path.basename(file, path.extname(file));
  const clashes = Map.groupBy(specPaths, stem);
  const names = new Names([preconditionFolder, ...Object.values(proofFiles)]);
  return specPaths.map((file) => {
    const parent = (clashes.get(stem(file))?.length ?? 0) > 1 ? `${path.basename(path.dirname(file))}-` : "";
    return names.take(fileName(parent + stem(file), "spec"));
  });
}
var AttemptFiles = class {
  #spec;
  #scenario;
  #names = new Names();
  constructor(specFolder, scenarioName, attempt) {
    this.#spec = specFolder;
    this.#scenario = attempt === 1 ? scenarioName : `${scenarioName}-attempt-${attempt}`;
  }
  transcript(type) {
    if (type === "ui") return this.ui("steps.txt");
    return type === "mail" ? this.mail("messages.txt") : `${this.#spec}/${type}/${this.#scenario}.txt`;
  }
  ui(name) {
    return `${this.#spec}/ui/${this.#scenario}/${name}`;
  }
  mail(name) {
    return `${this.#spec}/mail/${this.#scenario}/${name}`;
  }
  /** A name that this attempt has not used. */
  unique(name) {
    return this.#names.take(fileName(name));
  }
};
function pageName(url) {
  return fileName(routeOf(url).replaceAll(":id", "id"), "home");
}

// src/evidence/manifest.ts
import { createHash } from "node:crypto";
import fs from "node:fs";
import path2 from "node:path";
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
    return manifestSchema.parse(JSON.parse(fs.readFileSync(path2.join(folder, proofFiles.manifest), "utf8")));
  } catch {
    return void 0;
  }
}
function readProofFile(folder, name) {
  try {
    const file = path2.resolve(folder, name);
    const isOwn = fs.lstatSync(file).isFile() && isInside(fs.realpathSync(folder), fs.realpathSync(file));
    return isOwn ? fs.readFileSync(file) : void 0;
  } catch {
    return void 0;
  }
}

export {
  defaultOut,
  proofFiles,
  fileName,
  Names,
  preconditionFolder,
  specFolders,
  AttemptFiles,
  pageName,
  piecesOf,
  sha256,
  readManifest,
  readProofFile
};
