import {
  cacheFolder
} from "./core-system-cache-folder.js";
import {
  inheritedEnvironment
} from "./core-system-model-provider.js";
import {
  packageRoot
} from "./core-package-files.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";

// src/core/system/unbundled-packages.ts
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
async function loadPackage(name) {
  const entry = pathToFileURL(await packageEntry(name));
  const loaded = await import(entry.href);
  return loaded.default ?? loaded;
}
async function packageEntry(name) {
  const entry = resolveFrom(packageRoot, name) ?? resolveFrom(await install(name), name);
  if (!entry) throw new BlockedError("install", `${name} is not installed. Run "npm ci" in ${packageRoot}.`);
  return entry;
}
var optional = { webdriverio: "9.33.1" };
async function optionalPackage(name, project) {
  const own = path.join(project, "node_modules", name);
  return fs.existsSync(own) ? own : path.join(await install(name), "node_modules", name);
}
function wantedVersion(name) {
  if (optional[name]) return optional[name];
  return JSON.parse(fs.readFileSync(path.join(packageRoot, "package.json"), "utf8")).dependencies[name];
}
function resolveFrom(folder, name) {
  try {
    const require2 = createRequire(path.join(folder, "package.json"));
    return require2(`${name}/package.json`).version === wantedVersion(name) ? require2.resolve(name) : void 0;
  } catch {
    return void 0;
  }
}
async function install(name) {
  const lockfile = path.join(packageRoot, "package-lock.json");
  const lock = fs.existsSync(lockfile) ? fs.readFileSync(lockfile) : "";
  const { RUNNER_TEMP } = process.env;
  const folder = path.join(
    RUNNER_TEMP ? path.join(RUNNER_TEMP, "proofgate") : cacheFolder(),
    `${name.replace("/", "-")}-${wantedVersion(name)}-${createHash("sha256").update(lock).digest("hex").slice(0, 12)}`
  );
  if (fs.existsSync(folder)) return folder;
  let staging;
  try {
    fs.mkdirSync(path.dirname(folder), { recursive: true });
    staging = fs.mkdtempSync(`${folder}-`);
    fs.writeFileSync(
      path.join(staging, "package.json"),
      JSON.stringify({ private: true, dependencies: { [name]: wantedVersion(name) } })
    );
    if (lock) fs.writeFileSync(path.join(staging, "package-lock.json"), lock);
    const flags = ["--omit=dev", "--ignore-scripts", "--no-audit", "--no-fund", "--prefer-offline"];
    const env = inheritedEnvironment(["NODE_AUTH_TOKEN", "NPM_TOKEN"]);
    await promisify(execFile)("npm", ["install", ...flags], { cwd: staging, env, timeout: 3e5 });
    if (!fs.existsSync(folder)) fs.renameSync(staging, folder);
    return folder;
  } catch (error) {
    const log = messageOf(error).split("\n").filter(Boolean).slice(-10);
    throw new BlockedError(
      "install",
      `${name} could not be installed. Check that npm is on PATH and reaches its registry.`,
      {
        log
      }
    );
  } finally {
    if (staging) fs.rmSync(staging, { recursive: true, force: true });
  }
}

export {
  loadPackage,
  packageEntry,
  optionalPackage
};
