import {
  optionalPackage,
  packageEntry
} from "./probes-runtime-package.js";
import {
  runCommand
} from "./app-command.js";
import {
  isRead
} from "./steps-unread.js";
import {
  bindQuery,
  describeExit,
  originRefusal,
  queryRefusal
} from "./steps-sql.js";
import {
  clockOffset,
  secretName
} from "./steps-variables.js";
import {
  canHoldTooEarly,
  isAbsence
} from "./judge-claim.js";
import {
  fillShell,
  shellQuote
} from "./steps-shell.js";
import {
  compilePattern,
  fillForm,
  fillJson,
  fillOperand,
  fillText,
  openQuote,
  references,
  templateParts
} from "./core-pattern-match.js";
import {
  parseQuantity,
  plainNumber,
  quantityExample
} from "./core-quantity.js";
import {
  deviceObstacle,
  usesScreen
} from "./steps-on-device.js";
import {
  formOf,
  isExpectation,
  sourceOf,
  subjectForm
} from "./steps-forms.js";
import {
  inheritedEnvironment
} from "./core-environment-variables.js";
import {
  configSchema
} from "./config-mobile.js";
import {
  hasVpn
} from "./config-regions.js";
import {
  oneLine,
  shorten
} from "./core-wording.js";
import {
  formatDuration
} from "./core-duration.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";

// src/render/playwright/regression.ts
import path4 from "node:path";

// src/render/playwright/code.ts
var Unrenderable = class extends Error {
};
var short = { "\n": "\\n", "\r": "\\r", "	": "\\t", "\\": "\\\\" };
function escaped(text2) {
  return text2.replace(/[\\\p{C}\p{Zl}\p{Zp}]/gu, (char) => short[char] ?? `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
function string(text2) {
  return text2.includes("'") && !text2.includes('"') ? `"${escaped(text2)}"` : `'${escaped(text2).replaceAll("'", "\\'")}'`;
}
function joined(pieces) {
  const kept = pieces.filter((piece) => piece !== "");
  const [first] = kept;
  if (kept.every((piece) => typeof piece === "string")) return string(kept.join(""));
  if (kept.length === 1 && typeof first === "object") return first.code;
  const write = (piece) => typeof piece === "string" ? escaped(piece).replace(/`|\$(?=\{|$)/g, "\\$&") : `\${${piece.code}}`;
  return `\`${kept.map(write).join("")}\``;
}
function regExp(pattern2) {
  return /^[ -~]+$/.test(pattern2.source) ? String(pattern2) : `new RegExp(${string(pattern2.source)}, ${string(pattern2.flags)})`;
}
function key(name2) {
  if (name2 === "__proto__") return `[${string(name2)}]`;
  return /^[A-Za-z_]\w*$/.test(name2) ? name2 : string(name2);
}
function object(entries) {
  const written = entries.flatMap(
    ([name2, code]) => code === void 0 ? [] : code === name2 && /^\w+$/.test(name2) ? name2 : `${name2}: ${code}`
  );
  return written.length ? `{ ${written.join(", ")} }` : "{}";
}
function literal(json, text2 = string) {
  if (typeof json === "string") return text2(json);
  if (json === null || typeof json !== "object") return String(json);
  if (Array.isArray(json)) return `[${json.map((item) => literal(item, text2)).join(", ")}]`;
  const keyOf = (name2) => text2(name2) === string(name2) ? key(name2) : `[${text2(name2)}]`;
  return object(Object.entries(json).map(([name2, value]) => [keyOf(name2), literal(value, text2)]));
}
function call(callee, ...args) {
  const given = args.slice(0, args.findLastIndex((arg) => arg !== void 0 && arg !== "{}") + 1);
  return `${callee}(${given.map((arg) => arg ?? "undefined").join(", ")})`;
}
function indented(lines) {
  return lines.map((line) => line && `  ${line}`);
}
function block(opening, lines, closing) {
  return lines.length ? [opening, ...indented(lines), closing] : [opening + closing];
}
var reserved = `arguments async await break case catch class const continue debugger default delete do else enum eval
  export extends false finally for function if implements import in instanceof interface let new null package private
  protected public return static super switch this throw true try typeof undefined var void while with yield
  process require module exports encodeURIComponent test expect page request playwright proxy newPage dialog error value`;
var Identifiers = class {
  #taken;
  constructor(taken) {
    this.#taken = /* @__PURE__ */ new Set([...reserved.split(/\s+/), ...taken]);
  }
  fresh(name2) {
    const words = (name2.match(/[A-Za-z\d]+/g) ?? []).map((word) => /[a-z]/.test(word) ? word : word.toLowerCase());
    const camel = words.map((word, at) => word.charAt(0)[at ? "toUpperCase" : "toLowerCase"]() + word.slice(1)).join("");
    const stem = /^[a-z]/.test(camel) ? camel : `value${camel}`;
    let identifier = stem;
    for (let number = 2; this.#taken.has(identifier); number++) identifier = `${stem}${number}`;
    this.#taken.add(identifier);
    return identifier;
  }
};

// src/render/playwright/fixtures.ts
import fs from "node:fs";
import path from "node:path";
var helpers = {
  app: ["app", "fixture", "onApp", "projectFile", "unset", "withAppHeaders"],
  browser: [
    "emptyErrorPage",
    "forgetResponses",
    "landing",
    "lastResponse",
    "responsesIn",
    "responseTo",
    "useDevice",
    "useHeaders",
    "useSlowNetwork"
  ],
  checks: ["brokenImages", "consoleErrors", "failedRequests", "linksOn", "overflowOf", "smallTapTargets"],
  commands: ["run", "shell"],
  database: ["query"],
  gestures: ["choose", "download", "longPress", "press", "setChecked", "upload"],
  http: ["basic", "brokenLinks", "cookie", "cookieGaps", "fileIn", "follow", "formData", "header", "headerGaps"],
  json: ["json", "jsonAll", "jsonCount"],
  mail: ["openEmail", "openInbox"],
  region: ["checkExit", "proxyAt"],
  targets: ["anyOf", "byField", "byName", "byRole", "byText", "containing", "frame", "propertyOf", "shown", "textOf"],
  values: [
    "address",
    "amount",
    "asText",
    "captured",
    "decoded",
    "matchable",
    "wholeUrl",
    "folded",
    "found",
    "freshName",
    "holding",
    "inCss",
    "inJson",
    "inPattern",
    "oneOf",
    "pathOf",
    "scalar",
    "stored"
  ],
  totp: ["totp"],
  waiting: ["eventually", "steadily", "throughout"]
};
var types = {
  app: ["Answer", "SavedFile"],
  commands: ["Finished"],
  database: ["Rows"],
  mail: ["Email"]
};
function importsFor(used, usesBrowser) {
  const imports = Object.entries(helpers).map(([file, names]) => [
    file,
    [
      ...(types[file] ?? []).filter((name2) => used.includes(name2)).map((name2) => `type ${name2}`),
      ...[
        ...names.filter((name2) => used.includes(name2)),
        ...file === "browser" && usesBrowser ? ["test"] : []
      ].sort()
    ]
  ]);
  return imports.filter(([, names]) => names.length > 0);
}
function read(name2) {
  const root = path.resolve(import.meta.dirname, import.meta.filename.endsWith(".ts") ? "../../.." : "..");
  return fs.readFileSync(path.join(root, "templates/playwright", `${name2}.ts`), "utf8");
}
function fixtureFiles(names) {
  const files = new Map(names.map((name2) => [name2, ""]));
  for (const name2 of files.keys()) {
    const text2 = read(name2);
    files.set(name2, text2);
    for (const [, needed = ""] of text2.matchAll(/ from '\.\/(\w+)\.js'/g))
      if (needed !== "settings" && !files.has(needed)) files.set(needed, "");
  }
  return [...files].sort(([a], [b]) => a < b ? -1 : 1);
}

// src/render/playwright/project-files.ts
import path2 from "node:path";

// src/render/playwright/values.ts
var noLookup = () => ({ json: "", typed: false });
var isText = ({ type }) => type === "word" || type === "text";
function constant(template) {
  const parts = templateParts(template);
  return parts.every((part) => typeof part === "string") ? parts.join("") : void 0;
}
var Values = class {
  /** The variables that steps set. */
  saved = /* @__PURE__ */ new Map();
  /** Those of them that have been looked up. */
  read = /* @__PURE__ */ new Set();
  #script;
  constructor(script) {
    this.#script = script;
  }
  /** Declares a variable for a step to assign. Each assignment gets its own, so that earlier code keeps its value. */
  declare(name2, type) {
    const binding = { code: this.#script.identifiers.fresh(name2), type };
    this.#script.declarations.push(`let ${binding.code}: ${isText(binding) ? "string" : "unknown"};`);
    return binding;
  }
  lookup(name2) {
    const script = this.#script;
    const { config, variables, assumed } = script.project;
    const known = (code, type = "text") => ({
      code: script.once(`variable ${name2}`, secret ?? name2, (identifier) => `const ${identifier} = ${code()};`),
      type
    });
    const secret = secretName(name2);
    const saved = this.saved.get(name2);
    if (saved) {
      this.read.add(saved);
      return saved;
    }
    if (secret !== void 0 && config.secrets.includes(secret))
      return known(() => `process.env.${secret} || ${script.call("unset", string(secret))}`);
    if (Object.hasOwn(variables, name2)) return known(() => string(variables[name2] ?? ""));
    if (Object.hasOwn(config.vars, name2)) {
      const value = String(config.vars[name2]);
      const text2 = constant(value);
      return known(() => text2 === void 0 ? `${script.use("app")}.fill(${string(value)})` : string(text2));
    }
    if (name2 === "url") return { code: `${script.use("app")}.url`, type: "word" };
    if (name2 === "unique") return known(() => script.call("freshName"), "word");
    if (name2 === "email") return known(() => joined([{ code: script.call("freshName") }, "@example.test"]), "word");
    const offset = clockOffset(name2);
    if (offset === void 0 && !assumed) throw new Unrenderable(`\${${name2}} has no value`);
    const time = offset ? `Date.now() ${offset < 0 ? "-" : "+"} ${Math.abs(offset)}` : "";
    return { code: `new Date(${time}).toISOString()`, type: "word" };
  }
  asText(binding) {
    return isText(binding) ? binding.code : this.#script.call("asText", binding.code);
  }
  #fill(template, write, text2 = (part) => part) {
    return joined(
      templateParts(template).map(
        (part, index) => typeof part === "string" ? text2(part) : { code: write(this.asText(this.lookup(part.name)), part, index) }
      )
    );
  }
  text({ template }) {
    return this.#fill(template, (code) => code);
  }
  /** The variable itself when the template is one, so that its type survives. */
  value({ template }) {
    const [only, ...rest] = templateParts(template);
    if (typeof only === "object" && rest.length === 0) return this.lookup(only.name);
    return { code: this.text({ template }), type: "text" };
  }
  path({ template }) {
    return this.#fill(template, (code, { raw }, index) => raw || index === 0 ? code : `encodeURIComponent(${code})`);
  }
  form(template) {
    const encoded = (text2) => fillForm(text2.replaceAll("${", "\\${"), noLookup);
    return this.#fill(template, (code, { raw }) => raw ? code : `encodeURIComponent(${code})`, encoded);
  }
  selector({ template }) {
    return this.#fill(template, (code) => this.#script.call("inCss", code));
  }
  pattern({ template }) {
    const parts = templateParts(template);
    let sample;
    try {
      sample = compilePattern(parts.map((part) => typeof part === "string" ? part : "x").join(""));
    } catch {
      throw new Unrenderable("its pattern is not a regular expression");
    }
    if (constant(template) !== void 0) return regExp(sample);
    const source = this.#fill(template.replace(/^\(\?[ims]+\)/, ""), (code) => this.#script.call("inPattern", code));
    return `new RegExp(${source}${sample.flags && `, ${string(sample.flags)}`})`;
  }
  /** A variable outside any string of a JSON text. */
  #whole(binding) {
    return binding.type === "json" || binding.type === "word" ? binding.code : this.#script.call("scalar", binding.code);
  }
  /** JSON or a JSONPath, as text. */
  jsonText(template) {
    let open = "";
    const write = (part) => {
      if (typeof part === "string") {
        open = openQuote(part, open, `"'`);
        return part;
      }
      const binding = this.lookup(part.name);
      if (!open) return { code: `JSON.stringify(${this.#whole(binding)})` };
      return { code: this.#script.call("inJson", this.asText(binding), open === '"' ? void 0 : string(open)) };
    };
    return joined(templateParts(template).map(write));
  }
  /** JSON as an object literal, where that is sent as the same JSON. */
  jsonObject(template) {
    if (/[\ue000\ue001]|\\u/.test(template)) return void 0;
    const bindings = [];
    let open = "";
    const marked = templateParts(template).map((part) => {
      if (typeof part === "string") {
        open = openQuote(part, open, '"');
        return part;
      }
      const index = bindings.push(this.lookup(part.name)) - 1;
      return open ? `\uE000${index}\uE000` : `"\uE001${index}"`;
    });
    const source = marked.join("");
    let json;
    try {
      json = JSON.parse(source);
    } catch {
      return void 0;
    }
    const survives = JSON.stringify(json) === source.replace(/("(?:[^"\\]|\\.)*")|\s+/g, "$1");
    if (!survives || typeof json !== "object" || json === null) return void 0;
    const at = (index) => bindings[Number(index)];
    return literal(
      json,
      (text2) => text2.startsWith("\uE001") ? this.#whole(at(text2.slice(1))) : joined(text2.split("\uE000").map((part, index) => index % 2 ? { code: this.asText(at(part)) } : part))
    );
  }
  /** The JSON values that an operand can stand for. */
  candidates(operand) {
    const { template, style } = operand;
    if (constant(template) !== void 0) return fillOperand(operand, noLookup).json.map((json) => literal(json));
    const binding = this.value(operand);
    const text2 = this.asText(binding);
    if (binding.type === "word" || binding.type === "json" && style === "bare") return [binding.code];
    if (style === "bare") return [this.#script.call("scalar", binding.code), binding.code];
    if (!isText(binding)) return [binding.code, text2];
    const isStructure = style === "code" && /^\s*[{["]/.test(template);
    return isStructure ? [text2, this.jsonObject(template) ?? `JSON.parse(${this.jsonText(template)})`] : [text2];
  }
};
var unfilled = (name2) => ({ json: `\${${name2}}`, typed: false });

// src/render/playwright/project-files.ts
function printed(opening, json, closing) {
  const line = opening + literal(json) + closing;
  if (line.length <= 100 || typeof json !== "object" || json === null || Array.isArray(json)) return [line];
  const entries = Object.entries(json).flatMap(([name2, value]) => printed(`${key(name2)}: `, value, ","));
  return block(`${opening}{`, entries, `}${closing}`);
}
function settingsFile({ config, variables }, tests) {
  const lookup = (name2) => {
    const given = [variables, config.vars].find((source) => Object.hasOwn(source, name2));
    return given ? { json: String(given[name2]), typed: false } : unfilled(name2);
  };
  const text2 = (template) => template === void 0 ? void 0 : fillText(template, lookup);
  const isOurs = (name2) => Object.hasOwn(config.vars, name2) || /^[a-z][\w.-]*$/.test(name2);
  const command2 = (template, prefix = "QA_VALUE_") => {
    if (template === void 0) return void 0;
    const { script, env: env2 } = fillShell(template, lookup, isOurs);
    const renamed = (code) => code.replaceAll("PROOFGATE_VALUE_", prefix);
    return {
      script: renamed(script),
      env: Object.fromEntries(Object.entries(env2).map(([name2, value]) => [renamed(name2), value]))
    };
  };
  const each = (values, change) => Object.fromEntries(Object.entries(values).map(([name2, value]) => [name2, change(value)]));
  const { setup, start, reset, seed, url, ready, timeout, env, headers } = config.app;
  const mentionsInbox = [setup, start, seed, ...[env, config.commands, config.vars].flatMap(Object.values)].some(
    (value) => references(String(value)).some(({ name: name2 }) => name2 === "smtp.port")
  );
  const fixedPort = Number(/^builtin:(\d+)$/.exec(config.inbox)?.[1]);
  const settings = {
    root: path2.posix.relative(`/${tests}`, "/") || ".",
    // The set-up and the start share one environment.
    ...{ setup: command2(setup, "QA_SETUP_"), start: command2(start), seed: command2(seed) },
    reset: start ? void 0 : command2(reset),
    url: text2(url) ?? (start && "http://127.0.0.1:${port}"),
    ready: text2(ready),
    env: each(env, text2),
    headers: Object.keys(headers).length ? each(headers, text2) : void 0,
    database: text2(config.database),
    inbox: fixedPort || mentionsInbox && config.inbox === "builtin",
    commands: each(config.commands, command2),
    origins: config.origins.map(text2),
    fixtures: config.fixtures,
    browser: config.browser,
    timeouts: {
      start: timeout ?? 6e4,
      step: config["step-timeout"],
      command: config["command-timeout"],
      quiet: config["quiet-period"]
    }
  };
  return [
    "// Written by proofgate from its config. app.ts fills the ${placeholders} in.",
    "import type { Settings } from './app.js';",
    "",
    ...printed("export const settings: Settings = ", JSON.parse(JSON.stringify(settings)), ";"),
    ""
  ].join("\n");
}
function configFile(file, tests) {
  const from = (target2) => {
    const relative = path2.posix.relative(`/${path2.posix.dirname(file)}`, path2.posix.join("/", target2));
    return string(relative.startsWith("..") ? relative : relative ? `./${relative}` : ".");
  };
  return `import { defineConfig } from '@playwright/test';
import { app } from ${from(`${tests}/fixtures/app.js`)};
import { launchOptions, webServer } from ${from(`${tests}/fixtures/launch.js`)};

export default defineConfig({
  testDir: ${from(tests)},
  globalSetup: ${from(`${tests}/fixtures/setup.ts`)},
  // The tests share one app, with its database and inbox.
  workers: 1,
  // Each step has a time limit of its own.
  timeout: 600_000,
  expect: { timeout: app.timeouts.step },
  use: {
    baseURL: app.url || undefined,
    actionTimeout: app.timeouts.step,
    navigationTimeout: 2 * app.timeouts.step,
    launchOptions: launchOptions(),
  },
  // With BASE_URL set, the tests run against that app and none is started.
  webServer: process.env.BASE_URL ? undefined : webServer(${from(".")}),
});
`;
}

// src/render/playwright/requests.ts
import path3 from "node:path";

// src/render/playwright/script.ts
var types2 = {
  query: "Rows",
  email: "Email",
  command: "Finished",
  download: "SavedFile",
  response: "Answer"
};
var Script = class {
  project;
  usesBrowser;
  checksCookies;
  identifiers = new Identifiers(Object.values(helpers).flat());
  values = new Values(this);
  imports = /* @__PURE__ */ new Set();
  /** Playwright's fixtures, which the test takes as parameters. */
  parameters = /* @__PURE__ */ new Set();
  declarations = [];
  /** What goes above the test. */
  preamble = [];
  stepsBegun = 0;
  last = {};
  actor = { name: "", headers: /* @__PURE__ */ new Map() };
  #actors = /* @__PURE__ */ new Map([["", this.actor]]);
  #declared = /* @__PURE__ */ new Map();
  constructor(project, needs) {
    this.project = project;
    this.usesBrowser = needs.usesBrowser;
    this.checksCookies = needs.checksCookies;
  }
  use(helper) {
    this.imports.add(helper);
    return helper;
  }
  call(helper, ...args) {
    return call(this.use(helper), ...args);
  }
  /** Declares something at the top of the test, the first time that it is asked for. */
  once(key2, name2, declaration) {
    const known = this.#declared.get(key2);
    if (known) return known;
    const identifier = this.identifiers.fresh(name2);
    this.#declared.set(key2, identifier);
    this.declarations.push(declaration(identifier));
    return identifier;
  }
  /** The variable that holds the last result of a kind. */
  keep(kind) {
    this.imports.add(types2[kind]);
    const name2 = { query: "rows", email: "mail", command: "command", download: "file", response: "response" }[kind];
    const identifier = this.once(`last ${kind}`, name2, (variable) => `let ${variable}: ${types2[kind]};`);
    if (kind === "response") this.last.response = { code: identifier, live: false };
    else this.last[kind] = identifier;
    return identifier;
  }
  latest(kind) {
    const code = this.last[kind];
    if (!code) throw new Unrenderable(`no step before it gives the ${kind} that it reads`);
    return code;
  }
  get response() {
    const { response } = this.last;
    if (!response) throw new Unrenderable("no step before it gives the response that it reads");
    if (response === "unknown")
      throw new Unrenderable('it could mean either of two responses. Put a "Wait for response" before it');
    return response;
  }
  actAs(name2) {
    this.actor = this.#actors.get(name2) ?? { name: name2, headers: /* @__PURE__ */ new Map() };
    this.#actors.set(name2, this.actor);
  }
  /** The current actor's page, or their request context in a test with no browser. */
  get page() {
    const { name: name2 } = this.actor;
    const own = this.usesBrowser ? "page" : "request";
    this.parameters.add(name2 === "" ? own : this.usesBrowser ? "newPage" : "playwright");
    if (name2 === "") return own;
    const opens = this.usesBrowser ? "newPage()" : "playwright.request.newContext()";
    return this.once(`actor ${name2}`, name2, (identifier) => `const ${identifier} = await ${opens};`);
  }
  /** The same, where a new tab may take its place. */
  get changingPage() {
    const { page, declarations } = this;
    const at = declarations.indexOf(`const ${page} = await newPage();`);
    if (at >= 0) declarations[at] = `let ${page} = await newPage();`;
    return page;
  }
  get request() {
    return this.usesBrowser ? `${this.page}.request` : this.page;
  }
  /** The current actor's HTTP answers, for the cookies that they set. */
  get answers() {
    this.imports.add("Answer");
    return this.once(`answers ${this.actor.name}`, "answers", (identifier) => `const ${identifier}: Answer[] = [];`);
  }
  get inbox() {
    if (!this.project.config.inbox.startsWith("builtin"))
      throw new Unrenderable("a test reads the built-in inbox, and not Mailpit");
    return this.once("inbox", "inbox", (identifier) => `const ${identifier} = ${this.call("openInbox")};`);
  }
};
function timeoutOf({ step }) {
  return step.within === void 0 ? void 0 : String(step.within);
}

// src/render/playwright/requests.ts
function mayLiveInFolder({ config }) {
  return /^\$\{|^https?:\/\/[^/]+\/./.test(config.app.url ?? "");
}
function isPlainPath({ template }) {
  return /^\/($|[\w~.@?#%-])/.test(template);
}
function addressOf(script, address) {
  const code = script.values.path(address);
  return isPlainPath(address) && !mayLiveInFolder(script.project) ? code : script.call("onApp", code);
}
function fileFor({ script, step }, name2) {
  const code = script.values.text(name2);
  if (step.origin !== "repository") return script.call("fixture", code);
  const folder = path3.relative(script.project.config.root, path3.dirname(path3.resolve(step.file)));
  return script.call("projectFile", code, string(folder.replaceAll(path3.sep, "/")));
}
function headerOf(script, { template }) {
  const [, name2, value] = /^([\w!#$%&'*+.^`|~-]+)\s*:([^\r\n\0]*)$/.exec(template) ?? [];
  if (name2 === void 0 || value === void 0)
    throw new Unrenderable('a header must be written as "Name: value", with no variable in its name');
  return [name2.toLowerCase(), script.values.text({ template: value.trim() })];
}
function headersCode(headers) {
  return headers.size ? object([...headers].map(([name2, code]) => [key(name2), code])) : void 0;
}
function standingHeaders(script, address) {
  const { headers } = script.actor;
  if (headers.size && script.project.config.origins.length && !(address && isPlainPath(address)))
    throw new Unrenderable('it could take the headers of a "Use" step to another origin');
  return new Map(headers);
}
function formFields(script, template) {
  const fields = template.split("&").map((pair) => /^([A-Za-z_][\w.[\]-]*)=([^%+]*)$/.exec(pair));
  const isRaw = templateParts(template).some((part) => typeof part !== "string" && part.raw);
  if (isRaw || !fields.every((field) => field !== null)) return void 0;
  if (new Set(fields.map(([, name2]) => name2)).size < fields.length) return void 0;
  return object(fields.map(([, name2 = "", value = ""]) => [key(name2), script.values.text({ template: value })]));
}
function bodyOf(turn, clauses, headers) {
  const { script } = turn;
  const { values } = script;
  const of = (kind) => clauses.filter((clause) => clause.kind === kind).map(({ value }) => value);
  const contentType = headers.get("content-type") ?? "";
  const verbatim = (code, type) => {
    if (!contentType) headers.set("content-type", string(type));
    return [["data", `Buffer.from(${code})`]];
  };
  const [[json], [raw]] = [of("json"), of("body")];
  if (json) {
    const data = values.jsonObject(json.template);
    return data && data !== "{}" ? [["data", data]] : verbatim(values.jsonText(json.template), "application/json");
  }
  if (raw) {
    const isForm = /urlencoded/i.test(contentType);
    const code = /json/i.test(contentType) ? values.jsonText(raw.template) : isForm ? values.form(raw.template) : values.text(raw);
    return verbatim(code, "text/plain; charset=utf-8");
  }
  const form = of("form").map(({ template }) => template).join("&");
  const files = clauses.flatMap(
    (clause) => clause.kind === "file" ? [`[${values.text(clause.field)}, ${fileFor(turn, clause.value)}]`] : []
  );
  if (files.length || /^'multipart\/form-data'$/i.test(contentType)) {
    headers.delete("content-type");
    return [["multipart", script.call("formData", values.form(form), ...files)]];
  }
  if (of("form").length === 0) return [];
  const fields = formFields(script, form);
  return fields ? [["form", fields]] : verbatim(values.form(form), "application/x-www-form-urlencoded");
}
function send(turn, { method, path: address, clauses }, followRedirects) {
  const { script } = turn;
  const headers = standingHeaders(script, address);
  const own = new Map(clauses.flatMap(({ kind, value }) => kind === "header" ? [headerOf(script, value)] : []));
  const login = clauses.findLast(({ kind }) => kind === "login")?.value;
  if (login) own.set("authorization", script.call("basic", script.values.text(login)));
  const body = bodyOf(turn, clauses, own);
  const verb = method.toLowerCase();
  const hasVerb = !followRedirects && ["get", "post", "put", "patch", "delete", "head"].includes(verb);
  const url = addressOf(script, address);
  const written = headersCode(new Map([...headers, ...own]));
  const addsAppHeaders = !followRedirects && Object.keys(script.project.config.app.headers).length > 0;
  const options = [
    ["method", hasVerb || verb === "get" ? void 0 : string(method)],
    ["headers", addsAppHeaders ? script.call("withAppHeaders", url, written) : written],
    ...body,
    ["maxRedirects", followRedirects ? void 0 : "0"],
    ["timeout", timeoutOf(turn)]
  ];
  const response = script.keep("response");
  const callee = followRedirects ? `${script.use("follow")}(${script.request}, ` : `${script.request}.${hasVerb ? verb : "fetch"}(`;
  const opening = `${response} = await ${callee}${url}, `;
  const line = `${opening}${object(options)});`;
  const listed = options.flatMap(([name2, code]) => code === void 0 ? [] : `${name2}: ${code},`);
  return [
    ...line.length <= 110 ? [line] : block(`${opening}{`, listed, "});"),
    ...script.checksCookies ? [`${script.answers}.push(${response});`] : [],
    ...statusCheck(turn, response)
  ];
}
function statusCheck({ later }, response, pageMayExplain = false) {
  if (isRead({ subject: "status" }, later)) return [];
  const limit = isRead({ subject: "status", pageMayExplain }, later) ? 500 : 400;
  return [`expect(${response}.status(), 'status').toBeLessThan(${limit});`];
}
function fixedText({ template }, what) {
  const text2 = constant(template);
  if (text2 === void 0) throw new Unrenderable(`${what} has a variable in it`);
  return text2;
}

// src/render/playwright/locators.ts
function locatorFor({ script, passed }, target2, use) {
  const plain = passed?.rehearsed?.locator;
  return plain ? plainLocator(script, target2, plain) : faithfulLocator(script, target2, use);
}
function plainLocator(script, target2, { by, role = "", visible, inside }) {
  const { values } = script;
  const scope = target2.inside && inside ? plainLocator(script, target2.inside, inside) : script.page;
  const text2 = target2.value && (by === "css" ? values.selector(target2.value) : values.text(target2.value));
  const exact = "{ exact: true }";
  const found = {
    role: call(
      "getByRole",
      string(role),
      text2 && object([
        ["name", text2],
        ["exact", "true"]
      ])
    ),
    label: call("getByLabel", text2, exact),
    placeholder: call("getByPlaceholder", text2, exact),
    text: call("getByText", text2, exact),
    testid: call("getByTestId", text2),
    css: call("locator", text2)
  }[by];
  const filter = object([
    ["hasText", target2.containing && values.text(target2.containing)],
    ["visible", visible && "true"]
  ]);
  return `${scope}.${found}${filter === "{}" ? "" : `.filter(${filter})`}${ordinalOf(target2)}`;
}
function faithfulLocator(script, target2, use) {
  let outermost = target2;
  while (outermost.inside) outermost = outermost.inside;
  const found = within(script, target2, use, true);
  if (!outermost.frame) return found;
  return `${script.call("frame", script.page, script.values.text(outermost.frame))}.locator(${found})`;
}
function within(script, target2, use, mayBeHidden) {
  const { values } = script;
  const byMarkup = target2.by === "css" || target2.by === "testid";
  const { inside } = target2;
  const scope = inside ? within(script, inside, "read", byMarkup || !inside.ordinal) : script.page;
  const part = target2.containing && values.text(target2.containing);
  if (target2.by === "css" || target2.by === "testid") {
    const marked = target2.by === "css" ? (
      // The prefix keeps a selector from naming another of Playwright's engines.
      `${scope}.locator(${values.selector({ ...target2.value, template: `css=${target2.value.template}` })})`
    ) : `${scope}.getByTestId(${values.text(target2.value)})`;
    const seen = mayBeHidden && (use === "read" || use === "upload") ? marked : script.call("shown", marked);
    return (part ? script.call("containing", seen, part) : seen) + ordinalOf(target2);
  }
  const name2 = target2.value && values.text(target2.value);
  if (target2.by === "role") return script.call("byRole", scope, string(target2.role), name2, part) + ordinalOf(target2);
  const bare = use === "enter" || use === "upload" ? "byField" : "byName";
  const helper = { field: "byField", text: "byText", name: bare }[target2.by];
  return script.call(helper, scope, name2, part) + ordinalOf(target2);
}
function ordinalOf({ ordinal }) {
  if (ordinal === void 0) return "";
  return ordinal === "last" ? ".last()" : ordinal === 1 ? ".first()" : `.nth(${ordinal - 1})`;
}

// src/render/playwright/browser-actions.ts
function browserAction(turn, action2) {
  const { script, passed } = turn;
  const { page, values, actor, last } = script;
  if (action2.kind === "accept-dialog")
    return [`${page}.once('dialog', (dialog) => dialog.accept(dialog.defaultValue()));`];
  if (action2.kind === "screenshot") {
    const picture = `{ body: await ${page}.screenshot(), contentType: 'image/png' }`;
    return [`await test.info().attach(${values.text(action2.name)}, ${picture});`];
  }
  if (action2.kind === "wait-response") {
    const forget = `${script.call("forgetResponses", page)};`;
    if (actor.lastAction?.lines[0] !== forget) actor.lastAction?.lines.unshift(forget);
    const awaited = script.call("responseTo", page, string(action2.method), values.path(action2.path), timeoutOf(turn));
    const response = script.keep("response");
    return [`${response} = await ${awaited};`, ...statusCheck(turn, response)];
  }
  const opens = ["open", "reload", "go-back", "open-email"].includes(action2.kind);
  const navigates = opens || passed?.rehearsed?.leadsTo !== void 0;
  const types3 = action2.kind === "fill" || action2.kind === "hover";
  const lines = [perform(turn, action2), ...opens || types3 ? [] : arrival(turn, action2)];
  if (!types3 || actor.lastAction?.navigates !== false) actor.lastAction = { lines, navigates: navigates || types3 };
  const loaded = { code: script.call("lastResponse", page), live: true };
  if (opens || !types3 && !last.response) last.response = loaded;
  else if (!types3 && (last.response === "unknown" || last.response?.code !== loaded.code)) last.response = "unknown";
  if (opens && action2.kind !== "open-email") lines.push(...statusCheck(turn, loaded.code, true));
  return lines;
}
function arrival({ script, passed, later }, action2) {
  const seen = passed?.rehearsed;
  if (seen && seen.leadsTo !== "tab")
    return seen.leadsTo && action2.kind !== "download" ? [`await ${script.page}.waitForLoadState();`] : [];
  const page = script.changingPage;
  const options = isRead({ subject: "status" }, later) ? "{ anyStatus: true }" : void 0;
  return [`${page} = await ${script.call("landing", page, options)};`];
}
function perform(turn, action2) {
  const { script, later } = turn;
  const { page, values } = script;
  const timeout = timeoutOf(turn);
  const options = object([["timeout", timeout]]);
  const navigate = (code) => `await ${code}${isRead({ subject: "status" }, later) ? `.catch(${script.use("emptyErrorPage")})` : ""};`;
  switch (action2.kind) {
    case "open":
      return navigate(call(`${page}.goto`, addressOf(script, action2.path), options));
    case "reload":
      return navigate(call(`${page}.reload`, options));
    case "go-back":
      return navigate(call(`${page}.goBack`, options));
    case "open-email":
      return `await ${script.call("openEmail", page, script.latest("email"))};`;
    case "press":
      return `await ${script.call("press", page, string(action2.key))};`;
    case "click":
    case "double-click":
    case "hover": {
      const twice = action2.kind === "double-click";
      const paced = twice ? object([
        ["delay", "30"],
        ["timeout", timeout]
      ]) : options;
      return `await ${call(`${locatorFor(turn, action2.target, "see")}.${twice ? "dblclick" : action2.kind}`, paced)};`;
    }
    case "long-press":
      return `await ${script.call("longPress", locatorFor(turn, action2.target, "see"), options)};`;
    case "download": {
      const saved = script.call("download", faithfulLocator(script, action2.target, "see"), options);
      return `${script.keep("download")} = await ${saved};`;
    }
    case "fill":
      return `await ${call(`${locatorFor(turn, action2.target, "enter")}.fill`, values.text(action2.value), options)};`;
    case "select":
      return `await ${script.call("choose", locatorFor(turn, action2.target, "enter"), values.text(action2.value), options)};`;
    case "check":
    case "uncheck": {
      const box = locatorFor(turn, action2.target, "enter");
      return `await ${script.call("setChecked", box, String(action2.kind === "check"), options)};`;
    }
    case "upload":
      return `await ${script.call("upload", locatorFor(turn, action2.target, "upload"), fileFor(turn, action2.value), options)};`;
    default:
      throw new Error(`"${action2.kind}" is not an action on a page`);
  }
}

// src/render/playwright/comparisons.ts
var orderings = {
  "is at least": "toBeGreaterThanOrEqual",
  "is at most": "toBeLessThanOrEqual",
  "is over": "toBeGreaterThan",
  "is under": "toBeLessThan"
};
var member = (code) => code.startsWith("await ") ? `(${code})` : code;
function assertionFor(script, subject, reading, comparison) {
  const { operator, value } = comparison;
  const { type } = subjectForm(subject);
  if (operator === "exists" || operator === "does not exist" || !value) {
    const actual = type === "sql" ? `${member(reading.code)} ?? undefined` : reading.code;
    return { actual, matcher: operator === "exists" ? "toBeDefined()" : "toBeUndefined()" };
  }
  const present = (code) => script.call("found", code);
  const isWholeList = operator === "is" && value.style === "code" && /^\s*\[/.test(value.template);
  if (reading.all && operator === "contains")
    return { actual: script.call("found", reading.all), matcher: `toContainEqual(${holding(script, value)})` };
  if (reading.all && !isWholeList)
    return { ...compare(script, subject, "value", operator, value), each: present(reading.all) };
  const needsPresence = reading.optional && (operator !== "is" || type === "wrapped-text");
  return compare(script, subject, needsPresence ? present(reading.code) : reading.code, operator, value);
}
function holding(script, value) {
  const text2 = script.values.text(value);
  const candidates = script.values.candidates(value);
  return script.call("holding", text2, candidates.join() === text2 ? void 0 : `[${candidates.join(", ")}]`);
}
function quantity(script, value, type) {
  const text2 = constant(value.template);
  const amount = text2 === void 0 ? void 0 : parseQuantity(text2, type);
  return amount === void 0 ? script.call("amount", script.values.text(value)) : String(amount);
}
function foldedText(script, value) {
  const text2 = constant(value.template);
  if (text2 !== void 0) return string(oneLine(text2).replace(/[“”]/g, '"').replace(/[‘’]/g, "'"));
  const { type, code } = script.values.value(value);
  return type === "word" ? code : script.call("folded", script.values.text(value));
}
function compare(script, subject, actual, operator, value) {
  const { values } = script;
  const { type } = subjectForm(subject);
  const isNumeric = quantityExample(type) !== void 0;
  const isText2 = type === "text" || type === "wrapped-text" || type === "url";
  const not = operator.includes("not") ? "not." : "";
  const fixed = constant(value.template);
  const hasLineEnd = ["body", "output", "download-text", "email-text"].includes(subject.kind) && !fixed?.endsWith("\n");
  const trimmed = hasLineEnd ? `${member(actual)}.replace(/\\r?\\n$/, '')` : actual;
  if (operator === "matches") {
    const pattern2 = values.pattern(value);
    if (type === "url")
      return {
        actual: `[${actual}, ${script.call("pathOf", actual)}]`,
        matcher: `toContainEqual(expect.stringMatching(${pattern2}))`
      };
    return { actual: isText2 ? trimmed : script.call("matchable", actual), matcher: `toMatch(${pattern2})` };
  }
  if (operator !== "is" && operator !== "is not" && operator !== "contains" && operator !== "does not contain") {
    const number = isNumeric ? actual : script.call("amount", actual, type === "json" ? "{ typed: true }" : void 0);
    return { actual: number, matcher: `${orderings[operator]}(${quantity(script, value, isNumeric ? type : "px")})` };
  }
  const isEquality = operator === "is" || operator === "is not";
  const matcher = (expected) => `${not}${isEquality ? "toBe" : "toContain"}(${expected})`;
  if (type === "wrapped-text")
    return { actual: script.call("folded", actual), matcher: matcher(foldedText(script, value)) };
  if (type === "url") {
    const expected = values.text(value);
    const isPlain = fixed !== void 0 && /^\/[^%]*$/.test(fixed);
    if (isPlain) return { actual: script.call("address", actual), matcher: matcher(expected) };
    const wanted = script.call(isEquality ? "wholeUrl" : "decoded", expected);
    return { actual: script.call("address", actual, expected), matcher: matcher(wanted) };
  }
  if (type === "text") return { actual: isEquality ? trimmed : actual, matcher: matcher(values.text(value)) };
  if (!isEquality) return { actual, matcher: `${not}toEqual(${holding(script, value)})` };
  if (isNumeric) {
    if (fixed !== void 0 && parseQuantity(fixed, type) === void 0)
      throw new Unrenderable(`it compares a number with "${fixed}"`);
    return { actual, matcher: `${not}${type === "px" ? "toBeCloseTo" : "toBe"}(${quantity(script, value, type)})` };
  }
  const candidates = values.candidates(value);
  const [only = ""] = candidates;
  if (type === "json")
    return {
      actual,
      matcher: `${not}toEqual(${candidates.length === 1 ? only : script.call("oneOf", ...candidates)})`
    };
  const isWord = fixed === void 0 ? values.value(value).type === "word" : plainNumber(fixed) === void 0 && !/^(true|false)$/.test(fixed);
  if (isWord && candidates.length === 1) return { actual, matcher: matcher(only) };
  return { actual, matcher: `${not}toEqual(${script.call("stored", ...candidates)})` };
}

// src/render/playwright/readings.ts
var name = String.raw`(?:[\p{L}_][\p{L}\p{N}_]*)`;
var quoted = String.raw`(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')`;
var single = String.raw`(?:\.${name}|\[(?:-?\d+|${quoted})\])`;
var test = String.raw`@${single}*(?: *(?:[=!]=) *(?:${quoted}|-?[\d.]+|true|false|null))?`;
var singular = new RegExp(String.raw`^\$${single}*$`, "u");
var supported = new RegExp(
  String.raw`^\$(?:${single}|\.\.${name}|\.\*|\[\*\]|\[\? *(?:${test}|\(${test}\)) *\])*$`,
  "u"
);
function jsonPath(script, { template }) {
  const sample = fillJson(template, () => ({ json: 0, typed: true }));
  if (!supported.test(sample))
    throw new Unrenderable("a test reads a JSONPath of names, indexes, * and filters with one == or != only");
  return { code: script.values.jsonText(template), isSingular: singular.test(sample) };
}
function readingOf(turn, subject, wanted) {
  const { script } = turn;
  const { values } = script;
  const fromResponse = (read2, optional = false) => {
    const { code, live } = script.response;
    return { code: read2(code), live, optional };
  };
  switch (subject.kind) {
    case "status":
      return fromResponse((response) => `${response}.status()`);
    case "body":
      return fromResponse((response) => `await ${response}.text()`);
    case "header": {
      const fixed = constant(subject.name.template);
      const header = fixed === void 0 ? `${values.text(subject.name)}.toLowerCase()` : string(fixed.toLowerCase());
      return fromResponse((response) => `await ${script.call("header", response, header)}`, true);
    }
    case "json": {
      const { code, isSingular } = jsonPath(script, subject.path);
      const { code: response, live } = script.response;
      const all = isSingular ? void 0 : `await ${script.call("jsonAll", response, code)}`;
      return { code: `await ${script.call("json", response, code)}`, live, optional: true, all };
    }
    case "json-count":
      return fromResponse(
        (response) => `await ${script.call("jsonCount", response, jsonPath(script, subject.path).code)}`
      );
    case "row-count":
      return { code: `await ${script.latest("query")}.count()`, live: true };
    case "column":
      return {
        code: `await ${script.latest("query")}.column(${values.text(subject.name)})`,
        live: true,
        optional: true
      };
    case "url":
      return { code: `${script.page}.url()`, live: true };
    case "title":
      return { code: `await ${script.page}.title()`, live: true };
    case "cookie":
      return {
        code: `await ${script.call("cookie", script.request, values.text(subject.name))}`,
        live: script.usesBrowser,
        optional: true
      };
    case "count": {
      const locator = faithfulLocator(script, subject.target, "read");
      return { code: `await ${locator}.count()`, live: true, locator };
    }
    case "text":
    case "value":
    case "height":
    case "width":
    case "attribute":
    case "style": {
      const locator = locatorFor(turn, subject.target, "read");
      const which = "name" in subject ? values.text(subject.name) : void 0;
      const code = subject.kind === "text" ? script.call("textOf", locator, wanted?.()) : script.call("propertyOf", locator, string(subject.kind), which);
      return { code: `await ${code}`, live: true, optional: true, locator };
    }
    case "email-subject":
    case "email-sender":
    case "email-text":
      return { code: `${script.latest("email")}.${subject.kind.slice("email-".length)}` };
    case "exit-code":
      return { code: `${script.latest("command")}.exitCode`, optional: true };
    case "output":
      return { code: `${script.latest("command")}.output` };
    case "download-name":
    case "download-text":
      return { code: `${script.latest("download")}.${subject.kind.slice("download-".length)}` };
    case "totp":
      return { code: `await ${script.call("totp", values.text(subject.secret))}` };
    default:
      throw new Unrenderable("a test does not measure speed, which depends on the machine that it runs on");
  }
}

// src/render/playwright/expectations.ts
var offences = { kind: "offences", expected: "", offences: [], examined: "" };
function held(turn, { once, retrying, live, claim }) {
  const { script, step } = turn;
  const timeout = timeoutOf(turn);
  const around = (opening, ...args) => block(`await ${opening}(async () => {`, [once], `${["}", ...args].filter(Boolean).join(", ")});`);
  if (!live) return [once];
  if (step.throughout) {
    const wait = timeout ?? (isAbsence(claim) ? "0" : void 0);
    return around(script.use("throughout"), String(step.throughout), wait);
  }
  if (!canHoldTooEarly(claim)) return retrying ? [`await ${retrying};`] : around(script.use("eventually"), timeout);
  return retrying ? [`await ${script.call("steadily", `() => ${retrying}`, timeout)};`] : around(script.use("steadily"), timeout);
}
function webFirst(turn, subject, { locator }, { operator, value }) {
  const { script, passed } = turn;
  const { values } = script;
  if (!locator || !value) return void 0;
  const options = object([["timeout", timeoutOf(turn)]]);
  const assert = (matcher, ...args) => call(`expect(${locator}).${matcher}`, ...args, options);
  const fixed = constant(value.template) ?? "";
  if (subject.kind === "count")
    return operator === "is" && /^(0|[1-9]\d*)$/.test(fixed) ? assert("toHaveCount", fixed) : void 0;
  if (subject.kind === "text" && passed?.rehearsed?.plainText && (operator === "is" || operator === "contains"))
    return assert(operator === "is" ? "toHaveText" : "toContainText", values.text(value));
  if (operator !== "is") return void 0;
  if (subject.kind === "attribute") return assert("toHaveAttribute", values.text(subject.name), values.text(value));
  if (subject.kind === "style" && /^[a-z-]+$/.test(subject.name.template))
    return assert("toHaveCSS", values.text(subject.name), values.text(value));
  return subject.kind === "value" && passed?.rehearsed?.plainValue ? assert("toHaveValue", values.text(value)) : void 0;
}
function comparisonCheck(turn, subject, comparison) {
  const { script } = turn;
  const { operator, value } = comparison;
  const { type, source } = subjectForm(subject);
  const wanted = () => value && (operator === "matches" ? script.values.pattern(value) : script.values.text(value));
  const reading = readingOf(turn, subject, wanted);
  const { actual, matcher, each } = assertionFor(script, subject, reading, comparison);
  const claim = {
    ...{ kind: "comparison", subject: "", operator, reading: { type, values: [] } },
    // A variable may hold a count, but says nothing of an absence.
    operand: value && { text: constant(value.template) ?? "1", json: [] }
  };
  const polls = (source === "query" || subject.kind === "url") && (operator === "is" || !reading.optional);
  const read2 = actual === reading.code ? `() => ${actual.replace(/^await /, "")}` : `${reading.code.startsWith("await ") ? "async " : ""}() => ${actual}`;
  const poll = polls ? `${call("expect.poll", read2, object([["timeout", timeoutOf(turn)]]))}.${matcher}` : void 0;
  return {
    once: `${each ? `for (const value of ${each}) ` : ""}expect(${actual}).${matcher};`,
    retrying: webFirst(turn, subject, reading, comparison) ?? poll,
    live: reading.live,
    claim
  };
}
function stateCheck(turn, { target: target2, state }) {
  const { script, passed } = turn;
  const claim = { kind: "state", subject: "", state, elements: [] };
  const options = object([["timeout", timeoutOf(turn)]]);
  const locator = state === "hidden" || turn.step.throughout ? faithfulLocator(script, target2, "see") : locatorFor(turn, target2, "see");
  const assert = (matcher2, ...args) => call(`expect(${locator}).${matcher2}`, ...args, options);
  const check = (once, retrying) => ({ once, retrying, live: true, claim });
  if (state === "hidden") return check(`expect(await ${locator}.count()).toBe(0);`, assert("toHaveCount", "0"));
  if (state === "visible") {
    const isOne = passed?.rehearsed?.locator && passed.claim?.kind === "state" && passed.claim.elements.length === 1;
    const hasBox = target2.by === "text" || target2.by === "role" && /^(button|link|heading|img|cell)$/.test(target2.role);
    const any = () => isOne ? locator : script.call("anyOf", locator);
    const retrying = hasBox ? call(`expect(${any()}).toBeVisible`, options) : assert("not.toHaveCount", "0");
    return check(`expect(await ${locator}.count()).toBeGreaterThan(0);`, retrying);
  }
  const [matcher, read2, expected] = {
    enabled: ["toBeEnabled", "isEnabled()", true],
    disabled: ["toBeDisabled", "isEnabled()", false],
    checked: ["toBeChecked", "isChecked()", true],
    unchecked: ["not.toBeChecked", "isChecked()", false],
    focused: ["toBeFocused", "evaluate((node) => node.matches(':focus'))", true]
  }[state];
  return check(`expect(await ${locator}.${read2}).toBe(${expected});`, assert(String(matcher)));
}
function expectation(turn, instruction) {
  const { script, step } = turn;
  const { values } = script;
  const none = (list, live = true) => held(turn, { once: `expect(${list}).toEqual([]);`, live, claim: offences });
  const broken = (links, needsOne) => `await ${script.call(
    "brokenLinks",
    script.request,
    links,
    object([
      ["headers", headersCode(standingHeaders(script))],
      ["needsOne", needsOne]
    ])
  )}`;
  switch (instruction.kind) {
    case "expect":
      return held(turn, comparisonCheck(turn, instruction.subject, instruction.comparison));
    case "state":
      return held(turn, stateCheck(turn, instruction));
    case "no-email": {
      const waited = Math.max(step.throughout ?? 0, step.within ?? 0) || script.project.config["step-timeout"];
      const unread = `expect(${script.inbox}.unread(${values.text(instruction.address)})).toEqual([])`;
      return [`await ${script.call("throughout", `() => ${unread}`, String(waited), "0")};`];
    }
    case "email-links":
      return none(broken(`${script.latest("email")}.links`, "true"), false);
    case "links":
      return none(broken(`await ${script.call("linksOn", script.page)}`), false);
    case "secure-headers":
      return none(`await ${script.call("headerGaps", script.response.code)}`, false);
    case "secure-cookies": {
      const browsed = script.usesBrowser ? `[...${script.answers}, ...${script.call("responsesIn", script.page)}]` : script.answers;
      return none(`await ${script.call("cookieGaps", browsed)}`);
    }
    case "console":
      return none(script.call("consoleErrors"));
    case "requests":
      return none(script.call("failedRequests"));
    case "images":
      return none(`await ${script.call("brokenImages", script.page)}`);
    case "overflow": {
      const once = `expect(await ${script.call("overflowOf", script.page)}, 'pixels too wide').toBeLessThanOrEqual(1);`;
      return held(turn, { once, live: true, claim: offences });
    }
    case "tap-targets": {
      const { target: target2, pixels } = instruction;
      const scope = target2 ? faithfulLocator(script, target2, "see") : `${script.page}.locator(${string(":root")})`;
      return none(`await ${script.call("smallTapTargets", scope, String(pixels))}`);
    }
    case "accessibility":
      throw new Unrenderable("it needs axe, which the project may not have");
  }
}
function save(turn, subject, variable, pattern2) {
  const { script } = turn;
  const { type } = subjectForm(subject);
  const { code, live, optional } = readingOf(turn, subject);
  const present = optional ? script.call("found", type === "sql" ? `(${code}) ?? undefined` : code) : code;
  const read2 = pattern2 ? script.call("captured", present, script.values.pattern(pattern2)) : present;
  const isText2 = pattern2 || ["text", "wrapped-text", "url"].includes(type);
  const binding = script.values.declare(variable, isText2 ? "text" : type === "sql" ? "column" : "json");
  script.values.saved.set(variable, binding);
  const waits = live && (optional || pattern2);
  return [
    `${binding.code} = ${waits ? `await ${script.call("eventually", `async () => ${read2}`, timeoutOf(turn))}` : read2};`
  ];
}

// src/render/playwright/region.ts
function useRegion(script, value) {
  const { config, assumed } = script.project;
  if (script.stepsBegun > 1) throw new Unrenderable("a test can take a region only as its first step");
  const name2 = fixedText(value, "the region's name");
  if (assumed) return [];
  const region = Object.hasOwn(config.regions, name2) ? config.regions[name2] : void 0;
  if (!region) throw new Unrenderable("the config has no such region");
  if (hasVpn(region)) throw new Unrenderable("its VPN would carry the traffic of other tests too");
  const { proxy, locale, timezone, location } = region;
  const options = [
    ...proxy ? [`proxy: ${script.call("proxyAt", string(proxyTemplate(script, proxy)))},`] : [],
    // A request context has no locale.
    ...locale ? [`locale: ${string(locale)},`, `extraHTTPHeaders: ${literal({ "Accept-Language": locale })},`] : [],
    ...timezone ? [`timezoneId: ${string(timezone)},`] : [],
    ...location ? [`geolocation: ${literal(location)},`, "permissions: ['geolocation'],"] : []
  ];
  script.preamble.push(...block("test.use({", options, "});"), "");
  if (!proxy) return ["// The options above the test put every actor there."];
  script.parameters.add("proxy");
  return [`await ${script.call("checkExit", string(name2), "proxy")};`];
}
function proxyTemplate({ project: { config, variables } }, proxy) {
  const template = fillText(proxy, (name2) => {
    const given = [variables, config.vars].find((source) => Object.hasOwn(source, name2));
    return given ? { json: String(given[name2]), typed: false } : unfilled(name2);
  });
  const login = /:\/\/(.*)@/.exec(template)?.[1];
  if (login !== void 0 && /^socks/i.test(template))
    throw new Unrenderable("Playwright cannot give credentials to a SOCKS proxy");
  if (login !== void 0 && !/^([^:]*:)?(\$\{secrets\.\w+\}:?)+$/.test(login))
    throw new Unrenderable("the test would show its proxy's password. Write that as ${secrets.NAME}");
  return template;
}

// src/render/playwright/steps.ts
var Refusal = class extends Error {
};
var maxDepth = 20;
function journeyOf(step, journeys) {
  const journey = step.instruction?.kind === "follow" ? journeys.get(step.instruction.journey.template) : void 0;
  return journey instanceof InputError ? void 0 : journey?.steps;
}
function flattened(steps, journeys, depth = 0) {
  return steps.flatMap((step) => {
    const inner = depth < maxDepth ? journeyOf(step, journeys) : void 0;
    return inner ? flattened(inner, journeys, depth + 1) : [step];
  });
}
function titleOf({ text: text2, block: code }) {
  return text2 || (code ?? "");
}
function printStep({ title, lines, inner }, ending = ";") {
  const body = [...lines, ...inner.flatMap((step) => printStep(step))];
  return block(`await test.step(${string(title)}, async () => {`, body, `})${ending}`);
}
function renderSteps(script, journeys, { steps, records, later }, depth = 0) {
  return steps.map((step, index) => {
    const title = titleOf(step);
    const record = records[index];
    try {
      if (!step.instruction) throw new Unrenderable("it is prose, and not a step");
      checkOrigin(script, step);
      const rest = [...flattened(steps.slice(index + 1), journeys), ...later];
      const { instruction } = step;
      if (instruction.kind !== "follow") {
        script.stepsBegun++;
        const passed = record?.status === "passed" && record.line === step.line ? record : void 0;
        return { title, lines: render({ script, step, passed, later: rest }, instruction), inner: [] };
      }
      const followed = journeyOf(step, journeys);
      if (!followed) throw new Unrenderable("there is no such journey, or it cannot be read");
      if (depth === maxDepth) throw new Unrenderable("the journey follows itself");
      const { values } = script;
      const given = (instruction.parameters ?? []).map(({ name: name2, value }) => {
        const source = values.value(value);
        return { name: name2, source, before: values.saved.get(name2), binding: values.declare(name2, source.type) };
      });
      for (const { name: name2, binding } of given) values.saved.set(name2, binding);
      const inner = renderSteps(
        script,
        journeys,
        { steps: followed, records: record?.steps ?? [], later: rest },
        depth + 1
      );
      for (const { name: name2, before } of given) {
        if (before) values.saved.set(name2, before);
        else values.saved.delete(name2);
      }
      return { title, lines: given.map(({ binding, source }) => `${binding.code} = ${source.code};`), inner };
    } catch (error) {
      if (!(error instanceof Unrenderable)) throw error;
      throw new Refusal(`The step "${title}" cannot be written as a Playwright test: ${error.message}.`);
    }
  });
}
function checkOrigin({ project: { config } }, step) {
  const holdsSecret = (name2) => references(String(config.vars[name2] ?? "")).some((inner) => secretName(inner.name));
  const refusal = originRefusal(step, (name2) => secretName(name2) !== void 0 || holdsSecret(name2));
  if (refusal) throw new Unrenderable(refusal.replace(/^A/, "a"));
}
function query({ script }, template) {
  if (script.project.config.database?.startsWith("mysql:"))
    throw new Unrenderable("a test queries SQLite and PostgreSQL, and not MySQL");
  const refusal = queryRefusal(template);
  if (refusal) throw new Unrenderable(refusal);
  if (template.includes("\0")) throw new Unrenderable("its query holds a NUL");
  const { sql, parameters } = bindQuery(template, (name2) => ({ json: `\0${name2}\0`, typed: false }), "postgres");
  const { values } = script;
  const bound = parameters.map((parameter) => {
    const parts = String(parameter).split("\0");
    const [before, name2 = "", after, more] = parts;
    if (before === "" && after === "" && more === void 0) return values.lookup(name2).code;
    return joined(parts.map((part, index) => index % 2 ? { code: values.asText(values.lookup(part)) } : part));
  });
  const rows = script.call("query", string(sql), bound.length ? `[${bound.join(", ")}]` : void 0);
  return [`${script.keep("query")} = await ${rows};`];
}
function command({ script, later }, code) {
  const finished = script.keep("command");
  const check = `expect(${finished}.exitCode, ${finished}.output).toBe(0);`;
  return [`${finished} = await ${code};`, ...isRead({ subject: "exit-code" }, later) ? [] : [check]];
}
function useHeader(script, [name2, code]) {
  const { headers } = script.actor;
  headers.set(name2, code);
  if (!script.usesBrowser) return ["// The requests below carry it."];
  return [`await ${script.call("useHeaders", script.page, headersCode(headers))};`];
}
function render(turn, instruction) {
  const { script } = turn;
  const { values, project } = script;
  const timeout = timeoutOf(turn);
  switch (instruction.kind) {
    case "send":
      return send(turn, instruction, instruction.followRedirects === true);
    case "download-path": {
      const options = object([
        ["headers", headersCode(standingHeaders(script, instruction.path))],
        ["timeout", timeout]
      ]);
      const fetched = script.call("follow", script.request, addressOf(script, instruction.path), options);
      const response = script.keep("response");
      const file = `${script.keep("download")} = await ${script.call("fileIn", response)};`;
      return [`${response} = await ${fetched};`, ...statusCheck(turn, response), file];
    }
    case "query":
      return query(turn, instruction.sql.template);
    case "wait-email": {
      const options = object([
        ["subject", instruction.subject && values.text(instruction.subject)],
        ["timeout", timeout]
      ]);
      const mail = call(`${script.inbox}.waitFor`, values.text(instruction.address), options);
      return [`${script.keep("email")} = await ${mail};`];
    }
    case "run": {
      const name2 = instruction.name.template;
      if (!project.assumed && !Object.hasOwn(project.config.commands, name2))
        throw new Unrenderable("the config has no such command");
      return command(turn, script.call("run", string(name2), timeout));
    }
    case "shell": {
      const { script: text2, env } = fillShell(instruction.command.template, unfilled);
      const given = object(Object.entries(env).map(([name2, template]) => [name2, values.text({ template })]));
      return command(turn, script.call("shell", string(text2), given, timeout));
    }
    case "act-as":
      script.actAs(fixedText(instruction.name, "the actor's name"));
      return [`// The steps below use ${script.page}.`];
    case "use-device":
      if (!script.usesBrowser) return ["// No step opens a page."];
      return [`await ${script.call("useDevice", script.page, string(instruction.device))};`];
    case "use-header":
      return useHeader(script, headerOf(script, instruction.value));
    case "use-login":
      return useHeader(script, ["authorization", script.call("basic", values.text(instruction.value))]);
    case "set": {
      const { code, type } = values.value(instruction.value);
      const binding = values.declare(instruction.variable, type);
      values.saved.set(instruction.variable, binding);
      return [`${binding.code} = ${code};`];
    }
    case "save":
      return save(turn, instruction.subject, instruction.variable, instruction.pattern);
    case "use-slow-network":
      if (!script.usesBrowser) return ["// No step opens a page."];
      return [`await ${script.call("useSlowNetwork", script.page)};`];
    case "load":
      throw new Unrenderable("a test does not measure speed, which depends on the machine that it runs on");
    case "use-region":
      return useRegion(script, instruction.value);
    case "manual":
      throw new Unrenderable("only a person can check it");
    default:
      return isExpectation(instruction) ? expectation(turn, instruction) : browserAction(turn, instruction);
  }
}

// src/render/playwright/regression.ts
function needsBrowser({ instruction }) {
  if (!instruction || instruction.kind === "download-path") return false;
  return instruction.kind === "open-email" || formOf(instruction)?.group === "Browser" || sourceOf(instruction) === "page";
}
function renderBody(project, lists, journeys, rehearsed) {
  const all = flattened([...lists.setup, ...lists.main, ...lists.cleanup], journeys);
  const script = new Script(project, {
    usesBrowser: all.some(needsBrowser),
    checksCookies: all.some(({ instruction }) => instruction?.kind === "secure-cookies")
  });
  const render2 = (phase, later = []) => {
    const records = rehearsed.filter((record) => record.phase === phase);
    return renderSteps(script, journeys, { steps: lists[phase], records, later });
  };
  const steps = [...render2("setup", flattened(lists.main, journeys)), ...render2("main")];
  const saved = [...script.values.saved.values()];
  const cleanup = lists.cleanup.flatMap((step, index) => {
    script.values.read.clear();
    const later = flattened(lists.cleanup.slice(index + 1), journeys);
    const [rendered] = renderSteps(script, journeys, { steps: [step], records: [], later });
    const needed = saved.filter((binding) => script.values.read.has(binding));
    return rendered ? [{ rendered, condition: needed.map(({ code }) => `${code}! !== undefined`).join(" && ") }] : [];
  });
  const ending = cleanup.flatMap(({ rendered, condition }) => {
    const lines2 = printStep(rendered, ".catch((error) => expect.soft(error, 'clean-up').toBeUndefined());");
    return condition ? block(`if (${condition}) {`, lines2, "}") : lines2;
  });
  const main = steps.flatMap((step) => printStep(step));
  const lines = cleanup.length ? ["try {", ...indented(main), ...block("} finally {", ending, "}")] : main;
  return { script, lines: [...script.declarations, ...script.declarations.length ? [""] : [], ...lines] };
}
function importLine(names, module) {
  const list = names.join(", ");
  const typesOnly = names.every((name2) => name2.startsWith("type "));
  return `import ${typesOnly ? `type { ${list.replaceAll("type ", "")} }` : `{ ${list} }`} from ${string(module)};`;
}
function orRefusal(work) {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return { unrenderable: error.message };
    throw error;
  }
}
function testsFolder({ name: name2, scenario, config }) {
  const tests = path4.relative(config.root, path4.resolve(config.root, config.validate.tests)).replaceAll(path4.sep, "/");
  if (/^\.\.(\/|$)/.test(tests)) return { unrenderable: '"validate.tests" is outside the folder of the config.' };
  if (!/^\w[\w.-]*$/.test(name2)) return { unrenderable: `"${name2}" cannot be the name of a test file.` };
  if (scenario.main.length === 0) return { unrenderable: "The scenario has no steps." };
  if (Object.keys(config.services).length > 0)
    return { unrenderable: 'The app needs the "services" of the config, which a rendered test does not start.' };
  return tests;
}
function renderRegression(input) {
  const { name: name2, title, issueUrl, scenario, journeys, config, variables, rehearsal, hasPlaywrightConfig } = input;
  const project = { config, variables };
  const tests = testsFolder(input);
  if (typeof tests !== "string") return tests;
  return orRefusal(() => {
    const { script, lines } = renderBody(project, scenario, journeys, rehearsal.steps);
    const isUsed = (word) => [...script.preamble, ...lines].some((line) => new RegExp(`\\b${word}[(.);[]`).test(line));
    const imports = importsFor([...script.imports].filter(isUsed), script.usesBrowser);
    const details = issueUrl ? `${literal({ annotation: { type: "issue", description: issueUrl } })}, ` : "";
    const parameters = script.parameters.size ? `{ ${[...script.parameters].sort().join(", ")} }` : "";
    const own = [...isUsed("expect") ? ["expect"] : [], ...script.usesBrowser ? [] : ["test"]];
    const text2 = [
      ...own.length ? [importLine(own, "@playwright/test")] : [],
      ...imports.map(([file, names]) => importLine(names, `./fixtures/${file}.js`)),
      "",
      ...script.preamble,
      ...block(
        `test(${string(shorten(oneLine(title), 200) || name2)}, ${details}async (${parameters}) => {`,
        lines,
        "});"
      ),
      ""
    ].join("\n");
    const test2 = path4.posix.join(tests, `${name2}.spec.ts`);
    const playwrightConfig = path4.posix.join(
      hasPlaywrightConfig ? tests : "",
      hasPlaywrightConfig && !tests ? "regressions.config.ts" : "playwright.config.ts"
    );
    const fixtures = [
      ...fixtureFiles(["launch", "setup", ...imports.map(([file]) => file)]),
      ["settings", settingsFile(project, tests)]
    ];
    return {
      test: test2,
      files: [
        { path: test2, text: text2, shared: false },
        { path: playwrightConfig, text: configFile(playwrightConfig, tests), shared: true },
        ...fixtures.map(([file, source]) => ({
          path: path4.posix.join(tests, `fixtures/${file}.ts`),
          text: source,
          shared: true
        }))
      ],
      command: [
        "npx playwright test",
        ...hasPlaywrightConfig ? ["-c", shellQuote(playwrightConfig)] : [],
        shellQuote(test2)
      ].join(" "),
      playwrightConfig,
      steps: [...scenario.setup, ...scenario.main],
      followsFolder: mayLiveInFolder(project)
    };
  });
}
function unrenderable(steps, journeys) {
  const config = { ...configSchema.parse({}), file: "", exists: false, root: ".", locate: () => ({ file: "" }) };
  const lists = { setup: [], main: steps, cleanup: [] };
  const result = orRefusal(() => renderBody({ config, variables: {}, assumed: true }, lists, journeys, []));
  return "unrenderable" in result ? result.unrenderable : void 0;
}

// src/render/webdriverio/regression.ts
import path6 from "node:path";

// src/render/webdriverio/fixtures.ts
import fs2 from "node:fs";
import path5 from "node:path";
var fixtureFolder = "device";
function settingsFile2(config, variables, tests) {
  const given = [
    ...Object.entries(config.vars).map(([name2, value]) => [name2, String(value)]),
    // Those of --var hold no placeholders.
    ...Object.entries(variables).map(([name2, value]) => [name2, value.replaceAll("${", "\\${")])
  ];
  const settings = JSON.parse(
    JSON.stringify({
      root: path5.posix.relative(path5.posix.join("/", tests, fixtureFolder), "/"),
      server: config.mobile?.server,
      capabilities: config.mobile?.capabilities,
      url: config.app.url?.includes("${") ? void 0 : config.app.url?.replace(/\/$/, ""),
      vars: Object.fromEntries(given),
      timeouts: { command: config.mobile?.timeout, step: config["step-timeout"], quiet: config["quiet-period"] }
    })
  );
  const entries = Object.entries(settings).map(([name2, value]) => `${key(name2)}: ${literal(value)},`);
  return [
    "// Written by proofgate from its config. values.mts fills the ${placeholders} in.",
    "import type { Settings } from './values.mts';",
    "",
    ...block("export const settings: Settings = {", entries, "};"),
    ""
  ].join("\n");
}
function fixtureFiles2(config, variables, tests) {
  const root = path5.resolve(import.meta.dirname, import.meta.filename.endsWith(".ts") ? "../../.." : "..");
  const folder = path5.join(root, "templates/webdriverio");
  return fs2.globSync("*.mts", { cwd: folder }).sort().map((name2) => ({
    path: path5.posix.join(tests, fixtureFolder, name2),
    text: name2 === "settings.mts" ? settingsFile2(config, variables, tests) : fs2.readFileSync(path5.join(folder, name2), "utf8"),
    shared: true
  }));
}

// src/render/webdriverio/steps.ts
var maxDepth2 = 20;
var offScreen = "it has only steps on the screen, and none on the backend";
function text({ template }, wrap = (code) => code) {
  const variable = (name2) => {
    const offset = clockOffset(name2);
    return offset === void 0 ? `app.values.get(${string(name2)})` : `new Date(Date.now() + ${offset}).toISOString()`;
  };
  return joined(
    templateParts(template).map((part) => typeof part === "string" ? part : { code: wrap(variable(part.name)) })
  );
}
var pattern = (source) => text(source, (code) => `inPattern(${code})`);
function target(given) {
  const { value, containing, ordinal, inside } = given;
  const by = given.by === "role" ? given.role : given.by;
  return object([
    ["by", by === "name" ? void 0 : string(by)],
    ["name", value && text(value)],
    ["containing", containing && text(containing)],
    ["ordinal", ordinal === "last" ? "'last'" : ordinal?.toString()],
    ["inside", inside && target(inside)]
  ]);
}
function measured(subject) {
  if (!("target" in subject)) throw new Unrenderable(offScreen);
  return [string(subject.kind), target(subject.target)];
}
function action({ instruction, within: within2, throughout }) {
  const obstacle = deviceObstacle(instruction);
  if (obstacle) throw new Unrenderable(`it is not executed on a native app, as ${obstacle}`);
  const timing = object([
    ["within", within2?.toString()],
    ["throughout", throughout?.toString()]
  ]);
  switch (instruction.kind) {
    case "open":
      return "app.open()";
    case "go-back":
      return "app.back()";
    case "screenshot":
      return "app.screenshot()";
    case "click":
      return call("app.tap", target(instruction.target), timing);
    case "long-press":
      return call("app.longPress", target(instruction.target), timing);
    case "fill":
      return call("app.fill", target(instruction.target), text(instruction.value), timing);
    case "state":
      return call("app.expectState", target(instruction.target), string(instruction.state), timing);
    case "tap-targets":
      return call(
        "app.expectTapTargets",
        String(instruction.pixels),
        instruction.target && target(instruction.target),
        timing
      );
    case "expect": {
      const { operator, value } = instruction.comparison;
      const operand = value ? [operator === "matches" ? pattern(value) : text(value)] : [];
      return call(
        "app.expect",
        ...measured(instruction.subject),
        `[${[string(operator), ...operand].join(", ")}]`,
        timing
      );
    }
    case "save": {
      const read2 = call(
        "app.read",
        ...measured(instruction.subject),
        instruction.pattern && pattern(instruction.pattern),
        timing
      );
      return call("app.values.set", string(instruction.variable), `await ${read2}`);
    }
    case "set":
      return call("app.values.set", string(instruction.variable), text(instruction.value));
    default:
      throw new Unrenderable(instruction.kind === "manual" ? "a person must check it" : offScreen);
  }
}
function statements(step, journeys, depth = 0) {
  try {
    if (!step.instruction) throw new Unrenderable("it is prose, and not a step");
    const { instruction } = step;
    if (instruction.kind !== "follow")
      return [`${instruction.kind === "set" || instruction.kind === "save" ? "" : "await "}${action(step)};`];
    const journey = journeys.get(instruction.journey.template);
    if (!journey || journey instanceof InputError)
      throw new Unrenderable("there is no such journey, or it cannot be read");
    if (depth === maxDepth2) throw new Unrenderable("the journey follows itself");
    const inner = journey.steps.flatMap((own) => statements(own, journeys, depth + 1));
    const parameters = object((instruction.parameters ?? []).map(({ name: name2, value }) => [key(name2), text(value)]));
    return parameters === "{}" ? inner : block(`await app.values.with(${parameters}, async () => {`, inner, "});");
  } catch (error) {
    if (!(error instanceof Unrenderable)) throw error;
    throw new Refusal(`The step "${titleOf(step)}" cannot be written as a WebdriverIO test: ${error.message}.`);
  }
}

// src/render/webdriverio/regression.ts
function renderRegression2(input) {
  const { name: name2, title, issueUrl, scenario, journeys, config, variables } = input;
  const tests = testsFolder(input);
  if (typeof tests !== "string") return tests;
  const steps = [...scenario.setup, ...scenario.main];
  const render2 = (list, runner) => list.flatMap(
    (step) => block(`await ${runner}(${string(titleOf(step))}, async () => {`, statements(step, journeys), "});")
  );
  return orRefusal(() => {
    const [main, cleanup] = [render2(steps, "step"), render2(scenario.cleanup, "cleanUp")];
    const lines = cleanup.length ? ["try {", ...indented(main), ...block("} finally {", cleanup, "}")] : main;
    const usesPattern = lines.some((line) => line.includes("inPattern("));
    const tools = cleanup.length ? "{ app, step, cleanUp }" : "{ app, step }";
    const text2 = [
      ...issueUrl ? [`// Reproduces ${string(issueUrl)}`] : [],
      `import { test } from './${fixtureFolder}/steps.mts';`,
      ...usesPattern ? [`import { inPattern } from './${fixtureFolder}/values.mts';`] : [],
      "",
      ...block(`test(${string(shorten(oneLine(title), 200) || name2)}, async (${tools}) => {`, lines, "});"),
      ""
    ].join("\n");
    const test2 = path6.posix.join(tests, `${name2}.spec.mts`);
    return {
      test: test2,
      files: [{ path: test2, text: text2, shared: false }, ...fixtureFiles2(config, variables, tests)],
      command: `node --test ${shellQuote(test2)}`,
      ...{ playwrightConfig: "", steps, followsFolder: true }
    };
  });
}
function unrenderable2(steps, journeys) {
  const result = orRefusal(() => steps.flatMap((step) => statements(step, journeys)));
  return "unrenderable" in result ? result.unrenderable : void 0;
}

// src/run/regression-run.ts
import path8 from "node:path";
import { stripVTControlCharacters } from "node:util";

// src/probes/playwright-project.ts
import fs3 from "node:fs";
import os from "node:os";
import path7 from "node:path";
import { pathToFileURL } from "node:url";
var PlaywrightProject = class {
  folder = fs3.realpathSync(fs3.mkdtempSync(path7.join(os.tmpdir(), "proofgate-regression-")));
  #report = path7.join(this.folder, ".report.json");
  /** Writes the files beside our own Playwright, and gives the command that runs every test among them. */
  async stage(files, config) {
    const playwright = path7.dirname(await packageEntry("@playwright/test"));
    const pg = pathToFileURL(path7.join(import.meta.dirname, "vendor/pg.js")).href;
    const own = [
      // Without it, a package.json above the temporary folder would decide how the tests load.
      { path: "package.json", text: "{}" },
      { path: "node_modules/pg/package.json", text: '{ "type": "module", "exports": "./index.js" }' },
      { path: "node_modules/pg/index.js", text: `export { default } from ${JSON.stringify(pg)};` }
    ];
    for (const file of [...own, ...files]) fs3.writeFileSync(this.#place(file.path), file.text);
    fs3.symlinkSync(playwright, this.#place("node_modules/@playwright/test"), "dir");
    const temporary = path7.dirname(this.#place(".tmp/any"));
    return {
      argv: [process.execPath, path7.join(playwright, "cli.js"), "test", "--config", config, "--reporter=list,json"],
      env: {
        PLAYWRIGHT_JSON_OUTPUT_FILE: this.#report,
        PLAYWRIGHT_NO_COPY_PROMPT: "1",
        PWTEST_CACHE_DIR: temporary,
        FORCE_COLOR: "0"
      }
    };
  }
  /** Undefined when the runner wrote none. */
  report() {
    let report;
    try {
      report = JSON.parse(fs3.readFileSync(this.#report, "utf8"));
    } catch {
      return void 0;
    }
    return { tests: report.suites.flatMap(resultsIn), errors: report.errors.map(({ message = "" }) => message) };
  }
  async remove() {
    await fs3.promises.rm(this.folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
    });
  }
  #place(name2) {
    const file = path7.join(this.folder, name2);
    fs3.mkdirSync(path7.dirname(file), { recursive: true });
    return file;
  }
};
function resultsIn({ specs, suites = [] }) {
  const own = specs.flatMap(
    ({ file, tests }) => tests.flatMap(({ results }) => results).map(({ status = "skipped", steps = [], errors }) => ({
      file,
      status,
      steps: steps.map(({ title, error }) => ({ title, error: error && (error.message ?? error.value ?? "") })),
      errors: errors.map(({ message }) => message)
    }))
  );
  return [...own, ...suites.flatMap(resultsIn)];
}

// src/run/regression-run.ts
var limitMs = 66e4;
var notTheApp = /^(Error: )?Could not check: |^(Reference|Type|Syntax|Range)Error|^.*(has been closed|(Target|Page) crashed|while parsing (css )?selector|Unknown key|Network.getResponseBody|body is unavailable)/;
async function runRegression(run, environment, regression) {
  const [result] = await runRegressions(run, environment, [regression]);
  return result;
}
async function runRegressions(run, environment, regressions) {
  const { config, redactor, signal } = run;
  const { values } = environment.placeholders;
  const project = new PlaywrightProject();
  const clean = (text2) => redactor.text(readable(text2).replaceAll(`${project.folder}/`, ""));
  const allFail = (reason, output = "") => regressions.map(() => ({ outcome: "error", reason, output }));
  try {
    signal.throwIfAborted();
    if ((URL.parse(values.url)?.pathname ?? "/") !== "/" && !regressions.every(({ followsFolder }) => followsFolder))
      return allFail('The app lives under a folder, which the test does not know. Give its address as "app.url".');
    if (environment.app.exit) return allFail(`The app ${describeExit(environment.app.exit)} before the test began.`);
    const staged = await project.stage(
      regressions.flatMap(({ files }) => files),
      regressions[0]?.playwrightConfig ?? ""
    );
    await environment.mail.close();
    const script = staged.argv.map(shellQuote).join(" ");
    const inherited = Object.entries(inheritedEnvironment(config.secrets)).filter(
      ([name2]) => config.secrets.includes(name2) || !/^(PW|PLAYWRIGHT_(?!BROWSERS_PATH)|NO_COLOR$)/.test(name2)
    );
    const app = {
      ...{ BASE_URL: values.url, QA_ROOT: config.root, QA_SCRATCH: values.scratch },
      ...{ QA_PORT: String(values.port), QA_SMTP_PORT: environment.ours ? String(values["smtp.port"]) : "" }
    };
    const timeoutMs2 = limitMs * regressions.length;
    const { observation, timedOut, tree } = await runCommand(
      { script, display: script, env: { ...staged.env, ...app } },
      { cwd: project.folder, env: Object.fromEntries(inherited), onOutput: () => {
      }, timeoutMs: timeoutMs2, signal }
    );
    await tree.stop();
    const output = clean(observation.output);
    if (timedOut || !tree.exit) return allFail(`Playwright did not finish in ${formatDuration(timeoutMs2)}.`, output);
    const report = project.report();
    if (!report) return allFail(`Playwright ${describeExit(tree.exit)} and wrote no report.`, output);
    return regressions.map((regression) => ({ ...outcomeOf(regression, report, clean), output }));
  } catch (error) {
    if (error instanceof BlockedError && !signal.aborted) return allFail(error.message);
    throw error;
  } finally {
    await project.remove();
  }
}
function readable(text2) {
  return stripVTControlCharacters(text2).replace(/(locator|getBy\w+)\((?=.*sight=).*/g, "the step's target");
}
function outcomeOf({ test: test2, steps }, report, clean) {
  const error = (reason, detail) => ({
    outcome: "error",
    reason: detail ? `${reason}: ${clean(detail).split("\n")[0]}` : `${reason}.`
  });
  if (report.errors.length) return error("Playwright could not run the test", report.errors[0]);
  const [result, ...others] = report.tests.filter(({ file }) => file === path8.posix.basename(test2));
  if (!result || others.length) return error("Playwright did not run the test exactly once");
  const own = result.steps.slice(0, steps.length);
  const index = own.findIndex((step2) => step2.error !== void 0);
  if (result.status === "passed")
    return own.length === steps.length && index < 0 ? { outcome: "passed" } : error("The test passed without its steps");
  if (result.status !== "failed") return error(`The test ended as "${result.status}"`, result.errors[0]);
  const step = steps[index];
  if (!step) {
    const titles = result.steps.flatMap((later) => later.error === void 0 ? [] : clean(later.title));
    return titles.length ? error(`Only the clean-up failed, at: ${titles.join("; ")}`) : error("The test failed outside its steps", result.errors[0]);
  }
  const message = clean(own[index]?.error ?? "");
  return notTheApp.test(message) ? error(`"${clean(step.text)}" could not be checked`, message) : { outcome: "failed", step, message };
}

// src/run/webdriverio-run.ts
import fs4 from "node:fs";
import os2 from "node:os";
import path9 from "node:path";
import { stripVTControlCharacters as stripVTControlCharacters2 } from "node:util";
var timeoutMs = 9e5;
async function runWebdriverio({ config, redactor, signal }, environment, { test: test2, files, steps }) {
  const folder = fs4.realpathSync(fs4.mkdtempSync(path9.join(os2.tmpdir(), "proofgate-regression-")));
  const place = (name2) => {
    fs4.mkdirSync(path9.dirname(path9.join(folder, name2)), { recursive: true });
    return path9.join(folder, name2);
  };
  const clean = (text2) => redactor.text(stripVTControlCharacters2(text2).replaceAll(`${folder}/`, ""));
  try {
    signal.throwIfAborted();
    const stepLog = ".steps.jsonl";
    for (const file of [...files, { path: stepLog, text: "" }]) fs4.writeFileSync(place(file.path), file.text);
    fs4.symlinkSync(await optionalPackage("webdriverio", config.root), place("node_modules/webdriverio"), "dir");
    const { url, port, scratch } = environment.placeholders.values;
    const env = {
      ...{ BASE_URL: url, QA_PORT: String(port), QA_SCRATCH: scratch, QA_ROOT: config.root },
      ...{ QA_APPIUM_URL: config.mobile?.server ?? "", QA_STEP_LOG: place(stepLog) }
    };
    const { NODE_TEST_CONTEXT: _, ...inherited } = inheritedEnvironment(config.secrets);
    const script = [process.execPath, "--test", "--test-reporter=spec", test2].map(shellQuote).join(" ");
    const { observation, timedOut, tree } = await runCommand(
      { script, display: script, env },
      { cwd: folder, env: inherited, onOutput: () => {
      }, timeoutMs, signal }
    );
    await tree.stop();
    const output = clean(observation.output);
    const { exit } = environment.app;
    if (timedOut) return { outcome: "error", reason: `It did not finish in ${formatDuration(timeoutMs)}.`, output };
    if (exit) return { outcome: "error", reason: `The backend ${describeExit(exit)} during the test.`, output };
    const lines = fs4.readFileSync(place(stepLog), "utf8").split("\n").filter(Boolean);
    const noted = lines.map((line) => JSON.parse(line));
    return { ...outcomeOf2(steps, noted, observation.exitCode === 0, clean), output };
  } catch (error) {
    if (error instanceof BlockedError && !signal.aborted)
      return { outcome: "error", reason: error.message, output: "" };
    throw error;
  } finally {
    await fs4.promises.rm(folder, { recursive: true, force: true, maxRetries: 3 }).catch(() => {
    });
  }
}
function outcomeOf2(steps, noted, succeeded, clean) {
  const error = (reason) => ({ outcome: "error", reason: clean(reason).split("\n")[0] ?? "" });
  const index = noted.findIndex(({ outcome }) => outcome !== "passed");
  const [step, stop] = [steps[index], noted[index]];
  if (!stop) {
    if (!succeeded) return error("The test failed outside its steps.");
    return noted.length < steps.length ? error("The test passed without its steps.") : { outcome: "passed" };
  }
  if (!step) return error(`Only the clean-up failed: ${stop.message}`);
  if (stop.outcome === "unchecked") return error(`"${step.text}" could not be checked: ${stop.message}`);
  return { outcome: "failed", step, message: clean(stop.message) };
}

// src/run/test-framework.ts
function frameworkFor({ config, journeys }, steps) {
  const onScreen = flattened(steps, journeys).some(({ instruction }) => instruction && usesScreen(instruction));
  return config.mobile && onScreen ? {
    name: "WebdriverIO",
    render: renderRegression2,
    unrenderable: unrenderable2,
    run: runWebdriverio
  } : {
    name: "Playwright",
    render: renderRegression,
    unrenderable,
    run: runRegression
  };
}

export {
  frameworkFor
};
