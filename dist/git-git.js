import {
  inheritedEnvironment
} from "./core-system-environment-variables.js";
import {
  isInside
} from "./core-text-text-file.js";

// src/git/git.ts
import { execFileSync, spawnSync } from "node:child_process";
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
function fetchCommit(folder, url, commit, token) {
  const header = `Authorization: Basic ${Buffer.from(`x-access-token:${token}`).toString("base64")}`;
  const settings = ["", header].flatMap((value, index) => [
    [`GIT_CONFIG_KEY_${index}`, `http.${new URL(url).origin}/.extraheader`],
    [`GIT_CONFIG_VALUE_${index}`, value]
  ]);
  const env = {
    ...inheritedEnvironment(),
    ...Object.fromEntries(settings),
    GIT_CONFIG_COUNT: "2",
    GIT_TERMINAL_PROMPT: "0"
  };
  const depth = git(folder, "rev-parse", "--is-shallow-repository")?.trim() === "true" ? ["--depth=1"] : [];
  spawnSync("git", ["fetch", "--no-tags", ...depth, "--end-of-options", "origin", commit], {
    cwd: folder,
    env,
    stdio: "ignore",
    timeout: 3e5
  });
}

export {
  git,
  topOf,
  commitOf,
  revisionOf,
  watchTrackedFiles,
  fetchCommit
};
