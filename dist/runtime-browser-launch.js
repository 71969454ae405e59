import {
  inheritedEnvironment
} from "./core-system-model-provider.js";
import {
  headerValue
} from "./core-observation.js";
import {
  printable
} from "./core-text-wording.js";
import {
  builtFile
} from "./core-package-files.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";

// src/runtime/browser/scripts.ts
import fs from "node:fs";
var cache = /* @__PURE__ */ new Map();
function read(file) {
  const source = cache.get(file) ?? fs.readFileSync(builtFile(file), "utf8");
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

// src/runtime/browser/launch.ts
import fs2 from "node:fs";
import path from "node:path";
var names = ["google-chrome-stable", "google-chrome", "chromium", "chromium-browser", "chrome", "microsoft-edge"];
var macApps = ["Google Chrome", "Chromium"].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);
var quietArgs = [
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--disable-quic",
  "--no-first-run",
  // An app on this machine has a certificate that it signed itself.
  "--allow-insecure-localhost",
  // Without a graphics card, compositing on an emulated one costs more than on none. WebGL still works.
  "--disable-gpu-compositing",
  // One renderer for each context. Going to an email and back would otherwise start two more.
  "--disable-site-isolation-trials",
  "--renderer-process-limit=1"
];
var disabledFeatures = [
  "AvoidUnnecessaryBeforeUnloadCheckSync",
  "DestroyProfileOnBrowserClose",
  "HttpsUpgrades",
  "LensOverlay",
  "HttpsFirstBalancedModeAutoEnable",
  "MediaRouter",
  "PaintHolding",
  "SuppressFullscreenFromUnfocusedView",
  "ThirdPartyStoragePartitioning",
  "AvoidCorsURLLoaderRestartOnRedirect",
  "TcpPortRandomizationWin",
  "AimEnabled",
  "OptimizationHints",
  "NetworkTimeServiceQuerying",
  "PreconnectToSearch",
  "msForceBrowserSignIn",
  "msEdgeUpdateLaunchServicesPreferredVersion",
  // For each new context these start renderers that no page uses, which is a third of what a context costs.
  "WebUIOmniboxPopup",
  "WebUIOmniboxAimPopup",
  "WebUIOmniboxFullPopup",
  "SpareRendererForSitePerProcess",
  // With it, each page load sets up a new frame and compositor.
  "RenderDocument"
];
function argumentsWith(own) {
  const more = own.flatMap((argument) => /^--disable-features=(.*)/.exec(argument)?.[1] ?? []);
  return [...quietArgs, ...own, `--disable-features=${[...disabledFeatures, ...more].join(",")}`];
}
var loading;
function loadPlaywright(settings) {
  loading ??= settings.playwright().then(async (playwright) => {
    await playwright.selectors.register("proofgate", scripts.engine(), { contentScript: true });
    return playwright;
  });
  return loading;
}
function isProgram(file) {
  try {
    fs2.accessSync(file, fs2.constants.X_OK);
    return fs2.statSync(file).isFile();
  } catch {
    return false;
  }
}
function findBrowser({ path: given, root, place }, playwright) {
  const onPath = (name) => (process.env.PATH ?? "").split(path.delimiter).map((folder) => path.join(folder, name));
  const candidates = given ? [path.resolve(root, given), ...given.includes("/") ? [] : onPath(given)] : [...names.flatMap(onPath), ...macApps, playwright.chromium.executablePath()];
  const found = candidates.find(isProgram);
  if (found) return found;
  if (given) throw new BlockedError("browser", `There is no browser at ${given}. Correct "browser.path".`, { place });
  throw new BlockedError(
    "browser",
    'No Chrome or Chromium is on PATH. Install one (on Debian: apt-get install chromium), or set "browser.path".'
  );
}
async function launch(settings, start) {
  const playwright = await loadPlaywright(settings);
  const executablePath = findBrowser(settings, playwright);
  try {
    return await start(playwright.chromium, {
      executablePath,
      headless: !settings.headed,
      args: argumentsWith(settings.args),
      env: inheritedEnvironment(),
      timeout: 3e4,
      // Playwright's handlers would end the process before the app is stopped.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false
    });
  } catch (error) {
    const lines = printable(messageOf(error)).split("\n").map((line) => line.trim().replace(/^- /, ""));
    const log = [...new Set(lines.filter((line, index) => index === 0 || /\[err\]|did exit/.test(line)))].slice(0, 12);
    throw new BlockedError(
      "browser",
      `The browser at ${executablePath} would not start. ${settings.headed ? "--headed needs a display. " : ""}Run it by hand to see why, or set "browser.path".`,
      { place: settings.place, log }
    );
  }
}

// src/runtime/browser/traffic/app-headers.ts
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

// src/runtime/browser/traffic/standing-headers.ts
var browsersOwn = /^(user-agent|accept-language|referer)$/i;
var StandingHeaders = class _StandingHeaders {
  sources = /* @__PURE__ */ new Set();
  static async open(browser) {
    const standing = new _StandingHeaders();
    const session = await browser.newBrowserCDPSession();
    session.on("Fetch.requestPaused", ({ requestId, request }) => {
      const headers = standing.#completed(request.url, Object.entries(request.headers));
      session.send("Fetch.continueRequest", { requestId, headers }).catch(() => {
      });
    });
    await session.send("Fetch.enable");
    return standing;
  }
  #completed(url, own) {
    const standing = [...this.sources].map((source) => source(url)).find(({ length }) => length > 0);
    if (!standing) return void 0;
    const kept = own.filter(([name]) => !browsersOwn.test(name) || headerValue(standing, name) === void 0);
    const added = standing.filter(([name]) => headerValue(kept, name) === void 0);
    return [...kept, ...added].map(([name, value]) => ({ name, value }));
  }
};

export {
  scripts,
  launch,
  addAppHeaders,
  StandingHeaders
};
