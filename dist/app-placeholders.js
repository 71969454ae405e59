import {
  fillShell
} from "./steps-shell.js";
import {
  secretName
} from "./steps-variables.js";
import {
  fillText,
  references
} from "./steps-template.js";
import {
  serviceVariables
} from "./config-app-config.js";
import {
  didYouMean
} from "./core-text-yaml-document.js";
import {
  inheritedEnvironment
} from "./core-system-model-provider.js";
import {
  BlockedError
} from "./core-errors.js";

// src/app/placeholders.ts
var startNames = ["port", "smtp.port", "scratch", "url"];
var isForShell = (name, config) => !Object.hasOwn(config.vars, name) && !/^[a-z][\w.-]*$/.test(name);
function templates(config) {
  const one = (key, template, command = false) => typeof template === "string" ? [{ key, template, command }] : [];
  const each = (key, values, command = false) => Object.entries(values).flatMap(([name, value]) => one([...key, name], value, command));
  const within = (key, value) => typeof value === "object" && value !== null ? Object.entries(value).flatMap(([name, inner]) => within([...key, name], inner)) : one(key, value);
  const { setup, start, reset, seed, url, ready, env, headers } = config.app;
  return [
    ...each(["app"], { setup, start, reset, seed }, true),
    ...each(["commands"], config.commands, true),
    ...(config.suites ?? []).flatMap((suite, index) => [
      ...one(["suites", index, "run"], suite.run, true),
      ...each(["suites", index, "env"], suite.env)
    ]),
    ...each(["app"], { url, ready }),
    ...each(["app", "env"], env),
    ...each(["app", "setup-env"], config.app["setup-env"]),
    ...each(["app", "headers"], headers),
    ...Object.entries(config.services).flatMap(([name, service]) => [
      ...one(["services", name, "start"], service.start, true),
      ...one(["services", name, "ready"], service.ready),
      ...each(["services", name, "env"], service.env)
    ]),
    ...each(["vars"], config.vars),
    ...each(["origins"], config.origins),
    ...Object.entries(config.regions).flatMap(([name, { proxy, up, down }]) => [
      ...each(["regions", name], { up, down }, true),
      ...one(["regions", name, "proxy"], proxy)
    ]),
    ...one(["database"], config.database),
    ...one(["inbox"], config.inbox),
    ...within(["mobile", "capabilities"], config.mobile?.capabilities)
  ];
}
function placeholderProblems(config, variables) {
  return templates(config).flatMap(({ key, template, command }) => {
    const usable = key[0] === "vars" ? startNames : key.join(".") === "app.url" ? ["port"] : [...startNames, ...variables];
    const known = [
      .../* @__PURE__ */ new Set([...usable, ...serviceVariables(config)]),
      ...config.secrets.map((name) => `secrets.${name}`)
    ];
    return references(template).filter(({ name }) => !known.includes(name) && !(command && isForShell(name, config))).map(({ name, source }) => {
      const otherwise = /^[A-Z]|^secrets\./.test(name) ? ' To read an environment variable, list it under "secrets" and write ${secrets.NAME}.' : ` This setting can use ${known.map((other) => `\${${other}}`).join(", ")}.`;
      return {
        ...config.locate(...key),
        severity: "error",
        message: `Unknown variable ${source}.${didYouMean(name, known) || otherwise}`
      };
    });
  });
}
function needsBuiltInInbox(config) {
  const namesPort = ({ template }) => references(template).some(({ name }) => name === "smtp.port");
  return config.inbox === "builtin" ? templates(config).some(namesPort) : config.inbox.startsWith("builtin:");
}
function mentions(config, among, names) {
  return among.some((template) => namesIn(config, template ?? "").some((name) => names.includes(name)));
}
function namesIn({ vars }, template, overrides = {}) {
  return references(template).filter(({ name }) => !Object.hasOwn(overrides, name)).flatMap((one) => Object.hasOwn(vars, one.name) ? references(String(vars[one.name])) : [one]).map(({ name }) => name);
}
function appReceives(config, name) {
  const { setup, start, seed, env } = config.app;
  const senders = name === "smtp.port" ? Object.values(config.services) : [];
  const ofServices = senders.flatMap((service) => [service.start, ...Object.values(service.env)]);
  return mentions(config, [setup, start, seed, ...Object.values(env), ...ofServices], [name]);
}
var Placeholders = class {
  values;
  /** Those that we start, which is none beside an app given by `--url`. */
  services = /* @__PURE__ */ new Map();
  /** A script that every Node process is to load first. */
  preload;
  #config;
  #overrides;
  constructor(config, values, overrides) {
    this.#config = config;
    this.values = values;
    this.#overrides = overrides;
  }
  /** A variable of `--var` or `vars`, the address of a service, or a secret. */
  variable(name) {
    const secret = secretName(name);
    if (secret !== void 0)
      return this.#config.secrets.includes(secret) ? { json: this.#secret(secret), typed: false } : void 0;
    const isOfService = serviceVariables(this.#config).includes(name);
    const [owner = "", part] = name.split(".");
    const service = isOfService ? this.services.get(owner) : void 0;
    if (service) return { json: part === "url" ? service.url : String(service.port), typed: false };
    if (Object.hasOwn(this.#overrides, name)) return { json: this.#overrides[name] ?? "", typed: false };
    if (isOfService) {
      const reason = `The service "${owner}" is not started beside an app that is already up. Pass --var ${name}=\u2026 to say where it is.`;
      throw new BlockedError("config", reason, { place: this.#config.locate("services", owner) });
    }
    const value = Object.hasOwn(this.#config.vars, name) ? this.#config.vars[name] : void 0;
    if (value === void 0) return void 0;
    return { json: typeof value === "string" ? this.text(value) : String(value), typed: false };
  }
  text(template) {
    return fillText(template, this.#lookup);
  }
  /** A secret in the middle of a URL is its password, and may hold any character. */
  address(template) {
    const isWhole = template.startsWith("${");
    return fillText(template, (name) => {
      const value = this.#lookup(name);
      return secretName(name) && !isWhole ? { ...value, json: encodeURIComponent(String(value.json)) } : value;
    });
  }
  command(template) {
    return fillShell(template, this.#lookup, (name) => !isForShell(name, this.#config));
  }
  /** For the app, its commands and, with their own variables on top, its services. */
  environment(more = {}) {
    const all = this.unmeasuredEnvironment(more);
    if (!this.preload) return all;
    return { ...all, NODE_OPTIONS: `--require ${JSON.stringify(this.preload)} ${all.NODE_OPTIONS ?? ""}`.trimEnd() };
  }
  unmeasuredEnvironment(more) {
    const { app, secrets } = this.#config;
    const own = Object.entries({ ...app.env, ...more }).map(([name, template]) => [
      name,
      this.unstartedIn(template) ? "" : this.text(template)
    ]);
    const inherited = { BROWSER: "none", ...inheritedEnvironment(secrets) };
    const { NODE_TEST_CONTEXT: _, ...kept } = inherited;
    return { ...kept, ...Object.fromEntries(own) };
  }
  /** The first placeholder in a template that is of a service that we do not start, or is among `also`. */
  unstartedIn(template, also = []) {
    const unstarted = [...also, ...this.services.size ? [] : serviceVariables(this.#config)];
    return namesIn(this.#config, template, this.#overrides).find((name) => unstarted.includes(name));
  }
  #lookup = (name) => {
    if (startNames.includes(name)) return { json: String(this.values[name]), typed: false };
    return this.variable(name) ?? { json: `\${${name}}`, typed: false };
  };
  #secret(name) {
    const value = process.env[name];
    if (value) return value;
    const place = this.#config.locate("secrets", this.#config.secrets.indexOf(name));
    throw new BlockedError(
      "secret-unset",
      `The secret ${name} is not set. Export it; in a workflow, pass it under "env" (a fork gets no secrets).`,
      { place }
    );
  }
};

export {
  placeholderProblems,
  needsBuiltInInbox,
  mentions,
  appReceives,
  Placeholders
};
