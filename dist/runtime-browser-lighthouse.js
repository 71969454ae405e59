import {
  StandingHeaders,
  addAppHeaders,
  launch
} from "./runtime-browser-launch.js";
import {
  loadPackage
} from "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import {
  devices
} from "./core-device.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-text-wording.js";
import "./core-package-files.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import "./bundler-helpers.js";

// src/runtime/browser/lighthouse.ts
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var desktopThrottling = { rttMs: 40, throughputKbps: 10240, cpuSlowdownMultiplier: 1 };
async function scoreWithLighthouse(settings, visit, category, runs) {
  const lighthouse = await loadPackage("lighthouse");
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-lighthouse-"));
  let context;
  try {
    context = await launch(settings, (chromium, options) => {
      return chromium.launchPersistentContext(profile, {
        ...options,
        viewport: null,
        args: [...options.args ?? [], "--remote-debugging-port=0"]
      });
    });
    if (visit.headersFor) {
      const browser = context.browser();
      if (!browser) throw new Error('its browser cannot be given "app.headers"');
      (await StandingHeaders.open(browser)).sources.add(visit.headersFor);
    }
    const port = Number.parseInt(fs.readFileSync(path.join(profile, "DevToolsActivePort"), "utf8"), 10);
    const { width, height, mobile } = devices[visit.device];
    const flags = {
      port,
      onlyCategories: [category],
      logLevel: "silent",
      disableFullPageScreenshot: true,
      ...mobile ? { formFactor: "mobile" } : { formFactor: "desktop", throttling: desktopThrottling, emulatedUserAgent: false },
      screenEmulation: { width, height, mobile, deviceScaleFactor: 1, disabled: false }
    };
    const scores = [];
    while (scores.length < runs) {
      await signIn(context, visit);
      scores.push(scoreOf((await lighthouse(visit.url, flags))?.lhr, visit.url, category));
    }
    return scores;
  } catch (error) {
    throw error instanceof BlockedError ? error : new BlockedError("evidence", `Lighthouse could not run: ${messageOf(error)}`);
  } finally {
    await context?.close().catch(() => {
    });
    fs.rmSync(profile, { recursive: true, force: true, maxRetries: 3 });
  }
}
async function signIn(context, { storage, headers, isApp }) {
  await context.addCookies(storage.cookies);
  for (const { origin, localStorage: items } of storage.origins) {
    const page = await context.newPage();
    await page.route("**", (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await page.goto(origin);
    await page.evaluate((entries) => entries.map(({ name, value }) => localStorage.setItem(name, value)), items);
    await page.close();
  }
  await addAppHeaders(context, headers, isApp);
}
function scoreOf(report, url, category) {
  if (!report || report.runtimeError) throw new Error(report?.runtimeError?.message ?? "it gave no report");
  const page = (address) => address.replace(/\?[^#]*/, "").replace(/#(?!\/).*/, "");
  if (page(report.finalDisplayedUrl) !== page(url)) {
    throw new BlockedError(
      "evidence",
      `Lighthouse was sent from ${url} to ${report.finalDisplayedUrl}, so its score would be another page's.`
    );
  }
  const score = report.categories[category]?.score;
  if (typeof score !== "number") throw new Error(`it could not score ${category}`);
  return Math.round(score * 100);
}
export {
  scoreWithLighthouse
};
