import {
  movesSince
} from "./git-hunks.js";
import {
  WorkTree
} from "./git-work-tree.js";
import {
  isTestSupport
} from "./spec-change-contract.js";
import "./core-text-pattern-match.js";
import {
  commitOf,
  git
} from "./git-git.js";
import "./core-system-safe-directories.js";
import "./core-text-text-file.js";
import "./core-system-model-provider.js";
import "./core-text-wording.js";
import "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/flows/verify/leaks.ts
import fs from "node:fs";
import path from "node:path";
var maxBytes = 8 * 1024 * 1024;
var plain = (text) => text.replace(/[\r\0]/g, "");
async function findLeaks(run, base, baseline) {
  const { root } = run.config;
  if (!commitOf(root)) return void 0;
  const tree = base?.tree ?? new WorkTree(root, 'The rule "secret"');
  const commit = base?.commit ?? tree.head;
  const known = (baseline?.findings ?? []).filter(({ rule, places, status }) => rule === "secret" && places.length === 0 && status !== "resolved").map(({ element }) => element);
  const changed = (base?.changed ?? tree.changedSince(commit)).filter((name) => !/(^|\/)node_modules\//.test(name));
  const leaks = [];
  for (const file of /* @__PURE__ */ new Set([...changed, ...known])) {
    const stats = fs.lstatSync(path.resolve(root, file), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > maxBytes) continue;
    const { credentialsIn } = await import("./run-evidence-credentials.lazy.js");
    const found = await credentialsIn(plain(fs.readFileSync(path.resolve(root, file), "utf8")), file);
    if (found.length === 0) continue;
    const former = plain(git(root, "show", `${commit}:./${movesSince(tree, commit).get(file) ?? file}`) ?? "");
    const old = new Set((await credentialsIn(former, file)).map(({ value }) => value));
    for (const { kind, nth, line, value } of found) {
      const isAdded = !old.has(value);
      if (kind === "privatekey" && isTestSupport(file) || !(isAdded || known.includes(file))) continue;
      run.redactor.learn("SECRET", value);
      leaks.push({ kind, file, line, nth, ...base && isAdded && { isNew: true } });
    }
  }
  return leaks;
}
export {
  findLeaks
};
