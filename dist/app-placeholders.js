import {
  fillShell
} from "./steps-shell.js";
import {
  secretName
} from "./steps-variables.js";
import {
  fillText,
  references
} from "./core-pattern-match.js";
import {
  didYouMean
} from "./core-budgets.js";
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
  const { setup, start, seed, url, ready, env } = config.app;
  return [
    ...each(["app"], { setup, start, seed }, true),
    ...each(["commands"], config.commands, true),
    ...each(["app"], { url, ready }),
    ...each(["app", "env"], env),
    ...each(["vars"], config.vars),
    ...each(["origins"], config.origins),
    ...Object.entries(config.regions).flatMap(([name, { proxy, up, down }]) => [
      ...each(["regions", name], { up, down }, true),
      ...one(["regions", name, "proxy"], proxy)
    ]),
    ...one(["database"], config.database),
    ...within(["mobile", "capabilities"], config.mobile?.capabilities)
  ];
}
function placeholderProblems(config, variables) {
  return templates(config).flatMap(({ key, template, command }) => {
    const usable = key[0] === "vars" ? startNames : key[1] === "url" && key.length === 2 ? ["port"] : [...startNames, ...variables];
    const known = [...usable, ...config.secrets.map((name) => `secrets.${name}`)];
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
function configMentions(config, name) {
  return templates(config).some(({ template }) => references(template).some((reference) => reference.name === name));
}
function appReceives(config, name) {
  const { setup, start, seed, env } = config.app;
  return [setup, start, seed, ...Object.values(env)].some(
    (template) => references(template ?? "").some((reference) => reference.name === name)
  );
}
var Placeholders = class {
  values;
  #config;
  #overrides;
  constructor(config, values, overrides) {
    this.#config = config;
    this.values = values;
    this.#overrides = overrides;
  }
  /** A variable of `--var` or `vars`, or a secret. */
  variable(name) {
    const secret = secretName(name);
    if (secret !== void 0)
      return this.#config.secrets.includes(secret) ? { json: this.#secret(secret), typed: false } : void 0;
    if (Object.hasOwn(this.#overrides, name)) return { json: this.#overrides[name] ?? "", typed: false };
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
  #lookup = (name) => {
    if (startNames.includes(name)) return { json: String(this.values[name]), typed: false };
    return this.variable(name) ?? { json: `\${${name}}`, typed: false };
  };
  #secret(name) {
    const value = process.env[name];
    if (value) return value;
    const place = this.#config.locate("secrets", this.#config.secrets.indexOf(name));
    throw new BlockedError(
      `The secret ${name} is not set. Export it; in a workflow, pass it under "env" (a fork gets no secrets).`,
      { place }
    );
  }
};

export {
  placeholderProblems,
  configMentions,
  appReceives,
  Placeholders
};
