import {
  planStoreFolder
} from "./evidence-plan-store.js";
import {
  causeOf,
  withDeadline
} from "./github-repository.js";

// src/actions/kept-plans.ts
import fs2 from "node:fs";

// src/github/job/folder-cache.ts
import { createHash, hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
var deadlineMs = 6e4;
var FolderCache = class {
  #folder;
  #prefix;
  #signal;
  /** Only the newest entry is restored, so jobs that fill the folder differently need different `owners`. */
  constructor(folder, name, owners, signal) {
    this.#folder = folder;
    this.#prefix = `${name}-${hash("sha256", JSON.stringify(owners)).slice(0, 16)}-`;
    this.#signal = signal;
  }
  async restore() {
    const cache = await import("./vendor/actions-cache.js");
    if (!cache.isFeatureAvailable()) return;
    await withDeadline(cache.restoreCache([this.#folder], this.#prefix, [this.#prefix]), deadlineMs, this.#signal);
  }
  /** An entry cannot be replaced, so each content has a key of its own. */
  async save() {
    const cache = await import("./vendor/actions-cache.js");
    if (!cache.isFeatureAvailable()) throw new Error("this runner has no cache service");
    const key = this.#prefix + contentHash(this.#folder);
    const id = await withDeadline(cache.saveCache([this.#folder], key), deadlineMs, this.#signal);
    if (id === -1) throw new Error("the cache did not take the entry");
  }
};
function contentHash(folder) {
  const digest = createHash("sha256");
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).sort()) {
    const file = path.join(folder, name);
    if (fs.lstatSync(file).isFile()) digest.update(`${name}\0${hash("sha256", fs.readFileSync(file))}\0`);
  }
  return digest.digest("hex").slice(0, 32);
}

// src/actions/kept-plans.ts
function keptPlans({ inputs, signal, warnings }, configRoot) {
  const folder = planStoreFolder(configRoot);
  const owners = [inputs.mode, inputs.commentKey, inputs.config ?? "", ...inputs.specs];
  const cache = new FolderCache(folder, "proofgate-plans", owners, signal);
  const warn = (what) => (error) => {
    warnings.push(`${what}: ${causeOf(error)}.`);
  };
  return {
    folder,
    restore: () => cache.restore().catch(warn("The plans of earlier runs were not restored")),
    async save() {
      if (inputs.dryRun || signal.aborted || !fs2.existsSync(folder)) return;
      await cache.save().catch(warn("The compiled plans were not kept, so the next run compiles them again"));
    }
  };
}

export {
  keptPlans
};
