import {
  sha256
} from "./evidence-manifest.js";
import {
  printPlans,
  readPlans
} from "./spec-plan-plan-file.js";
import {
  cacheFolder
} from "./core-system-cache-folder.js";
import {
  readTextFile
} from "./core-text-text-file.js";

// src/evidence/plan-store.ts
import fs from "node:fs";
import path from "node:path";
function planStoreFolder(projectRoot) {
  return path.join(cacheFolder(), "plans", sha256(projectRoot).slice(0, 16));
}
var PlanStore = class {
  #folder;
  constructor(folder) {
    this.#folder = folder;
  }
  /** Newest first. What cannot be read is as good as not kept. */
  plansFor(spec, id) {
    const folder = this.#folderOf(spec, id);
    const files = fs.existsSync(folder) ? fs.readdirSync(folder).filter((name) => name.endsWith(".md")).map((name) => path.join(folder, name)) : [];
    return files.toSorted((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs).flatMap((file) => {
      try {
        return readPlans(readTextFile(file, "plan"), file);
      } catch {
        return [];
      }
    });
  }
  keep(spec, plan) {
    const file = path.join(this.#folderOf(spec, plan.id), `${plan.key}.md`);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    writeWhole(file, printPlans(path.basename(spec), [plan]));
  }
  #folderOf(spec, id) {
    return path.join(this.#folder, sha256(`${spec}
${id}`).slice(0, 16));
  }
};
function writeWhole(file, content) {
  const part = `${file}.${process.pid}.part`;
  try {
    fs.writeFileSync(part, content);
    fs.renameSync(part, file);
  } finally {
    fs.rmSync(part, { force: true });
  }
}

export {
  planStoreFolder,
  PlanStore,
  writeWhole
};
