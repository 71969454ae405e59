import {
  describeExit
} from "./app-process-tree.js";
import {
  Redactor
} from "./core-text-redaction.js";
import {
  hasVpn,
  parseProxy
} from "./config-app-config.js";
import {
  didYouMean
} from "./core-text-yaml-document.js";
import {
  withheldCredentials
} from "./core-system-model-provider.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/app/surroundings.ts
import path2 from "node:path";

// src/runtime/browser/launcher.ts
var BrowserLauncher = class {
  #settings;
  #driver;
  #expected = 0;
  constructor(settings) {
    this.#settings = settings;
  }
  async driver() {
    const known = this.#driver;
    if (known && (await known).alive) return known;
    if (this.#driver === known || !this.#driver)
      this.#driver = import("./runtime-browser-tab.js").then(({ BrowserDriver }) => BrowserDriver.start(this.#settings));
    return this.#driver;
  }
  /** Says how many sessions will soon be wanted. They are opened now if the browser is up, and else by `warmUp`. */
  expectSessions(count) {
    this.#expected = count;
    if (this.#driver) this.warmUp();
  }
  /** Loading Playwright holds the process up, so it is left until the app is booting. A step reports any failure. */
  warmUp() {
    const count = this.#expected;
    this.#expected = 0;
    if (count === 0) return;
    this.driver().then(
      (driver) => driver.prepareSessions(count),
      () => {
      }
    );
  }
  async close() {
    await this.#driver?.then((driver) => driver.close()).catch(() => {
    });
  }
};

// src/runtime/device/capabilities.ts
import fs from "node:fs";
import path from "node:path";
function sessionCapabilities(written, root, fill) {
  const capabilities = JSON.parse(JSON.stringify(written), (_, part) => typeof part === "string" ? fill(part) : part);
  const app = capabilities["appium:app"];
  if (typeof app === "string" && fs.existsSync(path.resolve(root, app)))
    capabilities["appium:app"] = path.resolve(root, app);
  return { "appium:newCommandTimeout": 600, ...capabilities };
}

// src/app/regions/vpn.ts
var Vpn = class {
  region;
  #environment;
  #trees = [];
  #up;
  constructor(region, environment) {
    this.region = region;
    this.#environment = environment;
  }
  up() {
    this.#up ??= this.#command("up", this.#environment.options.signal);
    return this.#up;
  }
  /** Runs after a failed or cancelled `up` too, which may have got halfway. Throws if the VPN may still be up. */
  async down() {
    const [up] = await Promise.allSettled([this.#up]);
    try {
      await this.#command("down", new AbortController().signal);
    } catch (error) {
      if (up.status === "fulfilled") throw error;
    } finally {
      await Promise.all(this.#trees.map((tree) => tree.stop()));
    }
  }
  async #command(key, signal) {
    const { config } = this.#environment.options;
    const { app, placeholders } = this.#environment;
    const script = config.regions[this.region]?.[key];
    if (script === void 0) return;
    const timeoutMs = config["command-timeout"];
    const { observation, timedOut, tree } = await app.run(placeholders.command(script), timeoutMs, signal);
    this.#trees.push(tree);
    if (observation.exitCode === 0) return;
    const outcome = timedOut || !tree.exit ? `did not finish in ${formatDuration(timeoutMs)}` : describeExit(tree.exit);
    const state = key === "up" ? "cannot be used" : "may still have its VPN up";
    throw new BlockedError(
      "region",
      `The region "${this.region}" ${state}: "${key}" ${outcome}. Run it by hand to see why.`,
      {
        place: config.locate("regions", this.region, key),
        log: observation.output.split("\n").filter(Boolean).slice(-20)
      }
    );
  }
};

// src/app/regions/regions.ts
var stranded = /* @__PURE__ */ new WeakMap();
var Regions = class {
  #environment;
  #entered = /* @__PURE__ */ new Map();
  #vpn;
  #unentered;
  constructor(environment) {
    this.#environment = environment;
  }
  get used() {
    return this.#entered.size > 0;
  }
  /** Why what the attempt saw may be the doing of a proxy, and not of the app. */
  get fault() {
    const region = [...this.#entered.values()].find(({ proxy }) => proxy?.fault);
    return region && this.#unusable(region.name, region.proxy?.fault ?? "");
  }
  async enter(name, place) {
    try {
      const region = this.#entered.get(name) ?? await this.#open(name, place);
      this.#entered.set(name, region);
      await region.proxy?.examine();
      if (this.fault) throw this.fault;
      return region;
    } catch (error) {
      this.#unentered ??= error;
      throw error;
    }
  }
  /** Throws unless traffic would come from this region, or from this machine for none. The clean-up is no exception. */
  checkWayFrom(name, place) {
    const problem = this.#unentered ?? stranded.get(this.#environment.options.config);
    if (problem) throw problem;
    if (!this.#vpn || this.#vpn.region === name) return;
    throw new BlockedError(
      "region",
      `The VPN of the region "${this.#vpn.region}" carries all of this machine's traffic, so nobody can be elsewhere until the scenario ends.`,
      { place }
    );
  }
  /** After a failure: a proxy that died or hung under a request looks like an app that did. */
  async examine() {
    await Promise.all([...this.#entered.values()].map(({ proxy }) => proxy?.examine()));
  }
  /** Gives the reason if a VPN may still be up. */
  async leave() {
    const [regions, vpn] = [[...this.#entered.values()], this.#vpn];
    this.#entered.clear();
    this.#vpn = void 0;
    await Promise.all(regions.map(({ proxy }) => proxy?.close()));
    try {
      await vpn?.down();
      return void 0;
    } catch (error) {
      const problem = error instanceof BlockedError ? error : new BlockedError("region", messageOf(error));
      stranded.set(this.#environment.options.config, problem);
      return problem;
    }
  }
  async #open(name, place) {
    const { regions } = this.#environment.options.config;
    const settings = Object.hasOwn(regions, name) ? regions[name] : void 0;
    if (!settings)
      throw new BlockedError("region", `There is no region "${name}".${didYouMean(name, Object.keys(regions))}`, {
        place
      });
    this.checkWayFrom(name, place);
    if (hasVpn(settings)) {
      this.#vpn = new Vpn(name, this.#environment);
      await this.#vpn.up();
    }
    const { locale, timezone, location, proxy } = settings;
    return { name, locale, timezone, location, proxy: proxy ? await this.#proxyOf(name, proxy) : void 0 };
  }
  async #proxyOf(name, template) {
    const { config, redactor } = this.#environment.options;
    const proxy = parseProxy(this.#environment.placeholders.address(template));
    if (!proxy) throw this.#unusable(name, '"proxy" is not an http, https or socks5 address');
    redactor.learnUrl(proxy.href);
    const { RegionProxy } = await import("./app-regions-region-proxy.js");
    return new RegionProxy(proxy, this.#environment, config["step-timeout"]);
  }
  #unusable(name, problem) {
    const place = this.#environment.options.config.locate("regions", name, "proxy");
    return new BlockedError("region", `The region "${name}" cannot be used: its ${problem}.`, { place });
  }
};

// src/app/surroundings.ts
function surroundingsOf(environment, drivers) {
  const { config, redactor, signal, meter } = environment.options;
  const { mobile, root } = config;
  const fill = (template) => environment.placeholders.text(template);
  return {
    app: environment,
    regions: new Regions(environment),
    browser: () => drivers.browser.driver(),
    connectDevice: mobile && (async () => drivers.connectDevice(mobile, sessionCapabilities(mobile.capabilities, root, fill))),
    folders: { root, fixtures: path2.resolve(root, config.fixtures) },
    timeouts: { stepMs: config["step-timeout"], commandMs: config["command-timeout"], quietMs: config["quiet-period"] },
    scripts: environment.ours ? meter?.listenerFor(environment) : void 0,
    lighthouseRuns: config.lighthouse.runs,
    redactor,
    signal
  };
}
function browserLauncher({ browser, root, locate }, playwright, headed = false) {
  return new BrowserLauncher({
    ...browser,
    root,
    playwright,
    headed,
    place: browser.path ? locate("browser", "path") : void 0
  });
}
function redactorOf(config, url = "") {
  const redactor = new Redactor();
  for (const name of config.secrets) redactor.declare(name, process.env[name] ?? "");
  for (const [name, value] of withheldCredentials()) redactor.learn(name, value);
  redactor.learnUrl(url);
  for (const { proxy = "" } of Object.values(config.regions)) if (!proxy.includes("${")) redactor.learnUrl(proxy);
  return redactor;
}

export {
  surroundingsOf,
  browserLauncher,
  redactorOf
};
