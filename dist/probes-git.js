import {
  inheritedEnvironment
} from "./core-environment-variables.js";

// src/probes/git.ts
import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
function git(cwd, ...args) {
  try {
    const options = { cwd, env: inheritedEnvironment(), maxBuffer: 2 ** 28, timeout: 6e4 };
    return execFileSync("git", ["--no-optional-locks", ...args], { ...options, encoding: "utf8", stdio: "pipe" });
  } catch {
    return void 0;
  }
}
function topOf(folder) {
  return git(folder, "rev-parse", "--show-toplevel")?.trim();
}
function commitOf(folder, ref = "HEAD") {
  return git(folder, "rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`)?.trim();
}
function watchTrackedFiles(folder) {
  const top = topOf(folder);
  if (!top) return () => [];
  const snapshot = () => {
    const entries = (git(top, "ls-files", "--stage", "-z") ?? "").split("\0").filter(Boolean);
    const contents = new Map(entries.map((entry) => [entry.slice(entry.indexOf("	") + 1), entry]));
    for (const name of (git(top, "ls-files", "--modified", "-z") ?? "").split("\0").filter(Boolean)) {
      const file = path.join(top, name);
      contents.set(
        name,
        fs.lstatSync(file, { throwIfNoEntry: false })?.isFile() ? hash("sha256", fs.readFileSync(file)) : ""
      );
    }
    return contents;
  };
  const before = snapshot();
  return () => {
    const after = snapshot();
    return [...before].filter(([name, content]) => after.get(name) !== content).map(([name]) => path.join(top, name));
  };
}

export {
  git,
  topOf,
  commitOf,
  watchTrackedFiles
};
