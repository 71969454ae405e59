import {
  safeDirectoryFlags
} from "./core-system-safe-directories.js";
import {
  isInside
} from "./core-text-text-file.js";
import {
  inheritedEnvironment
} from "./core-system-model-provider.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  BlockedError
} from "./core-errors.js";

// src/git/git.ts
import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
function runGit(cwd, args, options = {}) {
  const { env, input, timeoutMs = 6e4 } = options;
  const flags = ["--no-optional-locks", ...safeDirectoryFlags(cwd)];
  const { status, stdout, stderr, error } = spawnSync("git", [...flags, ...args], {
    cwd,
    env: { ...inheritedEnvironment(), ...env },
    input,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: timeoutMs
  });
  if (status === 0 && !error) return { output: stdout };
  return { failure: shorten(oneLine(stderr || error?.message || `exit code ${status}`), 600).replace(/\.$/, "") };
}
function git(cwd, ...args) {
  return runGit(cwd, args).output;
}
function gitOrThrow(cwd, args, options) {
  const { output, failure } = runGit(cwd, args, options);
  if (output === void 0) throw new BlockedError("git", `"git ${args[0]}" failed in ${cwd}: ${failure}.`);
  return output;
}
function isShallow(folder) {
  return git(folder, "rev-parse", "--is-shallow-repository")?.trim() === "true";
}
function topOf(folder) {
  return git(folder, "rev-parse", "--show-toplevel")?.trim();
}
function commitOf(folder, ref = "HEAD") {
  return git(folder, "rev-parse", "--verify", "--end-of-options", `${ref}^{commit}`)?.trim();
}
function revisionOf(folder, apart) {
  const [top, commit] = [topOf(folder), commitOf(folder)];
  if (!top || !commit) return void 0;
  const skipped = [
    "**/.proofgate/**",
    ...isInside(top, path.resolve(apart)) ? [`${path.relative(top, apart)}/**`] : []
  ];
  const edits = git(
    top,
    "diff",
    "--no-ext-diff",
    "--binary",
    "HEAD",
    "--",
    ...skipped.map((glob) => `:(exclude,glob)${glob}`)
  );
  return edits ? `${commit}+${hash("sha256", edits).slice(0, 12)}` : commit;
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
  runGit,
  git,
  gitOrThrow,
  isShallow,
  topOf,
  commitOf,
  revisionOf,
  watchTrackedFiles
};
