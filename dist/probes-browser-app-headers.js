import {
  inheritedEnvironment
} from "./core-environment-variables.js";
import {
  printable
} from "./core-wording.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";

// src/probes/runtime-package.ts
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { createRequire } from "node:module";
import os from "node:os";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
var packageRoot = path.dirname(import.meta.dirname);
async function loadPackage(name) {
  const entry = resolveFrom(packageRoot, name) ?? resolveFrom(await install(name), name);
  if (!entry) throw new BlockedError(`${name} is not installed. Run "npm ci" in ${packageRoot}.`);
  const loaded = await import(pathToFileURL(entry).href);
  return loaded.default ?? loaded;
}
function wantedVersion(name) {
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
  const cache2 = process.env.RUNNER_TEMP ?? process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), ".cache");
  const folder = path.join(
    cache2,
    "proofgate",
    `${name}-${wantedVersion(name)}-${createHash("sha256").update(lock).digest("hex").slice(0, 12)}`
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
    throw new BlockedError(`${name} could not be installed. Check that npm is on PATH and reaches its registry.`, {
      log
    });
  } finally {
    if (staging) fs.rmSync(staging, { recursive: true, force: true });
  }
}

// src/probes/browser/scripts.ts
import fs2 from "node:fs";
import path2 from "node:path";
var cache = /* @__PURE__ */ new Map();
function read(file) {
  const source = cache.get(file) ?? fs2.readFileSync(path2.join(import.meta.dirname, file), "utf8");
  cache.set(file, source);
  return source;
}
function enclosed(...sources) {
  return `(() => { let provided; const provide = (value) => { provided = value; };
${sources.join("\n;")}
;return provided; })()`;
}
var scripts = {
  probe: () => enclosed(read("vendor/page/web-vitals.js"), read("page/probe.js")),
  engine: () => enclosed(read("page/engine.js")),
  mask: (secrets) => enclosed(`const secrets = ${JSON.stringify(secrets)}`, read("page/mask.js")),
  encoder: () => enclosed(read("vendor/page/mediabunny.js"), read("page/encoder.js")),
  // axe would otherwise register with a page's own module loader.
  axe: () => enclosed("const define = undefined, module = undefined", read("vendor/page/axe-core.js"))
};

// src/probes/browser/launch.ts
import fs3 from "node:fs";
import path3 from "node:path";
var names = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome", "microsoft-edge"];
var macApps = ["Google Chrome", "Chromium"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
var quietArgs = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run"
];
var loading;
function loadPlaywright() {
  loading ??= loadPackage("playwright-core").then(async (playwright) => {
    await playwright.selectors.register("proofgate", scripts.engine(), { contentScript: true });
    return playwright;
  });
  return loading;
}
function isProgram(file) {
  try {
    fs3.accessSync(file, fs3.constants.X_OK);
    return fs3.statSync(file).isFile();
  } catch {
    return false;
  }
}
function findBrowser({ path: given, root, place }, playwright) {
  const onPath = (name) => (process.env.PATH ?? "").split(path3.delimiter).map((folder) => path3.join(folder, name));
  const candidates = given ? [path3.resolve(root, given), ...given.includes("/") ? [] : onPath(given)] : [...names.flatMap(onPath), ...macApps, playwright.chromium.executablePath()];
  const found = candidates.find(isProgram);
  if (found) return found;
  if (given) throw new BlockedError(`There is no browser at ${given}. Correct "browser.path".`, { place });
  throw new BlockedError(
    'No Chrome or Chromium is on PATH. Install one (on Debian: apt-get install chromium), or set "browser.path".'
  );
}
async function launch(settings, start) {
  const playwright = await loadPlaywright();
  const executablePath = findBrowser(settings, playwright);
  try {
    return await start(playwright.chromium, {
      ...{ executablePath, args: [...quietArgs, ...settings.args], env: inheritedEnvironment(), timeout: 3e4 },
      // Playwright's handlers would end the process before the app is stopped.
      ...{ handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false }
    });
  } catch (error) {
    const lines = printable(messageOf(error)).split("\n").map((line) => line.trim().replace(/^- /, ""));
    const log = [...new Set(lines.filter((line, index) => index === 0 || /\[err\]|did exit/.test(line)))].slice(0, 12);
    throw new BlockedError(
      `The browser at ${executablePath} would not start. Run it by hand to see why, or set "browser.path".`,
      { place: settings.place, log }
    );
  }
}

// src/probes/browser/app-headers.ts
async function addAppHeaders(context, headers, isApp) {
  await context.unrouteAll();
  if (headers.length === 0) return;
  const added = Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value]));
  await context.route(
    (url) => isApp(url.href),
    (route) => route.continue({ headers: { ...route.request().headers(), ...added } }).catch(() => {
    })
  );
}

export {
  loadPackage,
  scripts,
  launch,
  addAppHeaders
};
