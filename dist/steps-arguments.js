import {
  deviceObstacle,
  isRead
} from "./steps-error-signal.js";
import {
  originRefusal
} from "./steps-origin.js";
import {
  needsBuiltInInbox
} from "./app-placeholders.js";
import {
  shellQuote
} from "./steps-shell.js";
import {
  expanded,
  journeySteps
} from "./spec-journey.js";
import {
  Cursor,
  alternatives,
  edges,
  elementStates,
  forbiddenAfter,
  formOf,
  forms,
  operators,
  sides,
  stepsOf,
  subjectForm,
  subjectForms,
  subjectOf,
  targetOf,
  traitsOf
} from "./spec-read-step-list.js";
import {
  methods,
  tokenize
} from "./steps-literals.js";
import {
  references
} from "./steps-template.js";
import {
  appConfigKeys,
  hasVpn
} from "./config-app-config.js";
import {
  deviceNames
} from "./core-device.js";
import {
  oneLine,
  shorten
} from "./core-text-wording.js";
import {
  builtFile
} from "./core-package-files.js";

// src/render/regression.ts
import fs3 from "node:fs";
import path4 from "node:path";

// src/render/obstacles.ts
function whyUnrenderable(steps, journeys, config, framework) {
  for (const step of withJourneys(steps, journeys)) {
    const obstacle = obstacleOf(step, journeys, config);
    if (obstacle) return `The step "${stepTitle(step)}" cannot be written as a ${framework} test: ${obstacle}.`;
  }
  return void 0;
}
var stepTitle = ({ text, block }) => text || (block ?? "");
function withJourneys(steps, journeys) {
  const all = new Set(steps);
  for (const step of all) for (const inner of journeySteps(step, journeys) ?? []) all.add(inner);
  return all;
}
function obstacleOf(step, journeys, config) {
  if (!step.instruction) return "it is prose, and not a step";
  const { instruction } = step;
  const refusal = originRefusal(step, config.vars);
  if (refusal) return refusal.charAt(0).toLowerCase() + refusal.slice(1);
  if (instruction.kind === "manual") return "only a person can check it";
  const { timed, needs } = traitsOf(instruction);
  const subject2 = subjectOf(instruction);
  if (timed || needs === "load" || subject2?.kind === "CLS")
    return "a test does not measure speed, which depends on the machine that it runs on";
  const onDevice = config.mobile && deviceObstacle(instruction);
  if (onDevice) return `it is not executed on a native app, as ${onDevice}`;
  if (instruction.kind === "follow" && expanded([step], journeys).some((inner) => inner.instruction?.kind === "follow"))
    return "there is no such journey, it cannot be read, or it follows itself";
  if (instruction.kind === "run" && !Object.hasOwn(config.commands, instruction.name.template))
    return "the config has no such command";
  return instruction.kind === "use-region" ? regionObstacle(instruction.value.template, config) : void 0;
}
function regionObstacle(name, { regions }) {
  const region = Object.hasOwn(regions, name) ? regions[name] : void 0;
  if (!region)
    return references(name).length ? "the region's name has a variable in it" : "the config has no such region";
  if (hasVpn(region)) return "its VPN would carry the traffic of other tests too";
  return spellsPassword(region) ? "the test would show its proxy's password. Write that as ${secrets.NAME}" : void 0;
}
function spellsPassword({ proxy = "" }) {
  const login = /:\/\/(.*)@/.exec(proxy)?.[1];
  return login !== void 0 && !/^([^:]*:)?(\$\{secrets\.\w+\}:?)+$/.test(login);
}

// src/render/playwright-config.ts
import fs2 from "node:fs";
import path2 from "node:path";

// src/steps/arguments.ts
var Call = class {
  callee;
  args;
  constructor(callee, ...args) {
    this.callee = callee;
    this.args = args;
  }
};
var asItIs = (type) => ({
  type,
  write: (value) => value,
  read: (value) => value
});
var asTemplate = (style) => ({
  type: "string",
  write: ({ template }) => template,
  read: (template) => ({ template, style })
});
var quoted = asTemplate("quoted");
var union = (words) => words.map((word) => `'${word}'`).join(" | ");
var camelCase = (words) => words.replace(/[ -](\w)/g, (_, letter) => letter.toUpperCase());
var unquoted = (template) => ({ template, style: "bare" });
var backticked = (template) => ({ template, style: "code" });
function writeOperand({ template, style }) {
  if (style !== "bare") return style === "quoted" ? template : new Call("backticked", template);
  const isLiteral = /^(true|false|null)$/.test(template) || /^-?\d/.test(template) && String(Number(template)) === template;
  return isLiteral ? JSON.parse(template) : new Call("unquoted", template);
}
function readOperand(operand) {
  if (typeof operand === "string") return quoted.read(operand);
  return typeof operand === "object" && operand !== null ? operand : unquoted(String(operand));
}
var takesValue = (operator) => operator !== "exists" && operator !== "does not exist";
var comparison = {
  type: operators.map((one) => `{ ${camelCase(one)}: ${takesValue(one) ? "Operand" : "true"} }`).join(" | "),
  write: ({ operator, value }) => ({ [camelCase(operator)]: value ? writeOperand(value) : true }),
  read: (given) => {
    const [operator, ...others] = operators.filter((one) => Object.hasOwn(given, camelCase(one)));
    if (!operator || others.length) throw new TypeError(`Give one of ${operators.map(camelCase).join(", ")}`);
    return takesValue(operator) ? { operator, value: readOperand(given[camelCase(operator)] ?? null) } : { operator };
  }
};
var clauses = {
  type: "Partial<Record<'json' | 'form' | 'body' | 'header' | 'login', string | string[]>> & { file?: { name: string; as: string }[] }",
  write: (all) => {
    const written = [...Map.groupBy(all, ({ kind }) => kind)].map(([kind, same]) => {
      const values = same.map(
        (one) => one.kind === "file" ? { name: one.value.template, as: one.field.template } : one.value.template
      );
      return [kind, values.length === 1 && kind !== "file" ? values[0] : values];
    });
    return Object.fromEntries(written);
  },
  read: ({ file = [], ...others } = {}) => [
    ...Object.entries(others).flatMap(
      ([kind, values]) => [values].flat().map((value) => ({ kind, value: quoted.read(value) }))
    ),
    ...file.map(({ name, as }) => ({ kind: "file", value: quoted.read(name), field: quoted.read(as) }))
  ]
};
var parameters = {
  type: "Record<string, string>",
  write: (all) => Object.fromEntries(all.map(({ name, value }) => [name, value.template])),
  read: (given) => Object.entries(given).map(([name, value]) => ({ name, value: quoted.read(value) }))
};
var point = {
  type: "{ x: number; y: number }",
  write: (value) => value,
  read: (value) => value
};
var answer = {
  type: "{ status?: number; json?: string; body?: string; headers?: string[]; delay?: number }",
  write: ({ status, json, body, headers, delay }) => ({
    status,
    json: json?.template,
    body: body?.template,
    headers: headers.length > 0 ? headers.map(({ template }) => template) : void 0,
    delay
  }),
  read: ({ status, json, body, headers = [], delay }) => ({
    status,
    json: json === void 0 ? void 0 : backticked(json),
    body: body === void 0 ? void 0 : quoted.read(body),
    headers: headers.map(quoted.read),
    delay
  })
};
var alternatives2 = {
  type: "string[]",
  write: (all) => all.map((one) => alternatives.print([one])),
  read: (lines) => {
    const tokenized = tokenize(lines.join(" or "));
    const cursor = new Cursor("tokens" in tokenized ? tokenized.tokens : []);
    const read = alternatives.read(cursor);
    if (!read || cursor.next) throw new TypeError('Give two or more expectations, each without its "Expect"');
    return read;
  }
};
var target = {
  type: "Target | Locator",
  write: (value, writeTarget) => writeTarget(value),
  read: (value) => value
};
var subject = {
  type: "Subject",
  write: (value, writeTarget) => {
    const form = subjectForm(value);
    return new Call(`the.${subjectCall(form)}`, ...writeArguments(form.pattern, value, writeTarget).required);
  },
  read: (value) => value
};
var subjectCall = ({ kind }) => camelCase(kind.toLowerCase());
var passings = {
  text: quoted,
  quoted,
  address: quoted,
  code: asTemplate("code"),
  backticked: asTemplate("code"),
  jsonPath: asTemplate("code"),
  method: asItIs(union(methods)),
  device: asItIs(union(deviceNames)),
  state: asItIs(union(elementStates)),
  side: asItIs(union(sides)),
  edge: asItIs(union(edges)),
  formula: asTemplate("bare"),
  point,
  answer,
  alternatives: alternatives2,
  category: asItIs("string"),
  variable: asItIs("string"),
  key: asItIs("string"),
  duration: asItIs("number"),
  pixels: asItIs("number"),
  amount: asItIs("number"),
  target,
  subject,
  comparison,
  clauses,
  parameters
};
var passingOf = (slot) => passings[slot];
function writeArguments(pattern, values, writeTarget) {
  const written = pattern.fields.map(({ name, slot, optional }) => {
    const value = values[name];
    return { name, optional, argument: value === void 0 ? void 0 : passingOf(slot).write(value, writeTarget) };
  });
  return {
    required: written.filter(({ optional }) => !optional).map(({ argument }) => argument),
    optional: Object.fromEntries(
      written.filter(({ optional }) => optional).map(({ name, argument }) => [name, argument])
    )
  };
}

// src/render/code.ts
var short = { "\n": "\\n", "\r": "\\r", "	": "\\t", "\\": "\\\\" };
function escaped(text) {
  return text.replace(/[\\\p{C}\p{Zl}\p{Zp}]/gu, (char) => short[char] ?? `\\u{${char.codePointAt(0)?.toString(16)}}`);
}
function stringCode(text) {
  return text.includes("'") && !text.includes('"') ? `"${escaped(text)}"` : `'${escaped(text).replaceAll("'", "\\'")}'`;
}
function keyCode(name) {
  if (name === "__proto__") return `[${stringCode(name)}]`;
  return /^[A-Za-z_]\w*$/.test(name) ? name : stringCode(name);
}
var ChainedCall = class extends Call {
  receiver;
  constructor(receiver, method, ...args) {
    super(method, ...args);
    this.receiver = receiver;
  }
};
function argumentCode(value) {
  if (typeof value === "string") return stringCode(value);
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map(argumentCode).join(", ")}]`;
  if (value instanceof Call) {
    const args = value.args.map(argumentCode);
    const given = args.slice(0, args.findLastIndex((code) => code !== "{}" && code !== "undefined") + 1);
    const receiver = value instanceof ChainedCall ? `${argumentCode(value.receiver)}.` : "";
    return `${receiver}${value.callee}(${given.join(", ")})`;
  }
  const entries = Object.entries(value).filter(([, item]) => item !== void 0);
  return entries.length ? `{ ${entries.map(([name, item]) => `${keyCode(name)}: ${argumentCode(item)}`).join(", ")} }` : "{}";
}
function namesIn(value) {
  if (typeof value !== "object" || value === null) return [];
  if (!(value instanceof Call)) return Object.values(value).flatMap(namesIn);
  const own = value instanceof ChainedCall ? namesIn(value.receiver) : value.callee.split(".", 1);
  return [...own, ...value.args.flatMap(namesIn)];
}
function blockCode(opening, lines, closing) {
  return lines.length ? [opening, ...lines.map((line) => line && `  ${line}`), closing] : [opening + closing];
}

// src/render/runtime-files.ts
import fs from "node:fs";
import path from "node:path";

// src/config/test-protocol.ts
var settingsFileName = "settings.json";
var stepAnnotation = "step";

// src/render/declarations.ts
function signature({ fields }, withOptions) {
  const declared = (field, mark2 = "") => `${field.name}${mark2}: ${passingOf(field.slot).type}`;
  const required = fields.filter(({ optional: optional2 }) => !optional2).map((field) => declared(field, field.slot === "clauses" ? "?" : ""));
  const optional = fields.filter(({ optional: optional2 }) => optional2).map((field) => ` & { ${declared(field, "?")} }`);
  return `(${[...required, ...withOptions ? [`options?: Options${optional.join("")}`] : []].join(", ")})`;
}
var frameworkParts = {
  Playwright: `import type { Locator, Page, TestType } from '@playwright/test';

export declare const test: TestType<{ app: App & { readonly page: Page } }, {}>;`,
  WebdriverIO: `type Locator = never;

export declare const test: {
  (title: string, body: (fixtures: { app: App }) => Promise<void>): void;
  step(title: string, body: () => Promise<void>): Promise<void>;
};`
};
function declarations(framework) {
  const methods2 = forms.filter(({ kind }) => kind !== "follow").map(({ call, pattern }) => `  /** ${pattern.display} */
  ${call}${signature(pattern, true)}: Promise<void>;`);
  const subjects = subjectForms.map((form) => `  ${subjectCall(form)}${signature(form.pattern, false)}: Subject;`);
  const finders2 = ["byName", "byField", "byText", "byTestId", "byCss"].map(
    (name) => `export declare function ${name}(text: string, narrowing?: Narrowing): Target;`
  );
  return `${frameworkParts[framework]}

type Target = { readonly by: string };
type Subject = { readonly kind: string };
type Operand = string | number | boolean | null | { readonly template: string };
type Narrowing = { containing?: string; nth?: number | 'last'; near?: Target; inside?: Target; frame?: string };

/** Times are in milliseconds. */
type Options = {
  within?: number;
  throughout?: number;
  followRedirects?: boolean;
  allowStatus?: 'any' | '4xx';
  allowRefusedKeys?: true;
  awaitConsequences?: true;
  allowExitCode?: 'any';
  watchFor?: Target[];
  from?: string;
};

/** In any text, \${name} stands for a variable of the scenario. */
interface App {
${methods2.join("\n")}
  follow(parameters: Record<string, string>, journey: () => Promise<void>): Promise<void>;
  noteCleanUpFailure(error: unknown): void;
}

export declare const the: {
${subjects.join("\n")}
};

export declare function byRole(role: string, narrowing?: Narrowing & { name?: string }): Target;
${finders2.join("\n")}
export declare function unquoted(text: string): Operand;
export declare function backticked(text: string): Operand;
`;
}

// src/render/runtime-files.ts
var runtimeFolder = "fixtures/runtime";
var runtimeEntry = (framework) => `${framework.toLowerCase()}.cjs`;
var library = (name) => `vendor/${name}.cjs`;
function optionalParts({ instructions, config }) {
  const has = (kind) => instructions.some((instruction) => instruction.kind === kind);
  const traits = instructions.map(traitsOf);
  const usesBrowser = !config.mobile && traits.some(({ exercises }) => exercises === "ui");
  const usesMail = traits.some(({ exercises }) => exercises === "mail");
  const mayQuery = (scheme) => has("query") && [scheme, "${"].some((start) => config.database?.startsWith(start));
  return {
    "page/probe.js": usesBrowser,
    "page/engine.js": usesBrowser,
    "page/mask.js": usesBrowser,
    "vendor/page/web-vitals.js": usesBrowser,
    "vendor/page/axe-core.js": has("accessibility"),
    "sqlite-reader.cjs": mayQuery("sqlite"),
    [library("pg")]: mayQuery("postgres"),
    [library("mysql2")]: mayQuery("mysql"),
    // The app's mail needs somewhere to go, whether or not the test reads it.
    [library("smtp-server")]: needsBuiltInInbox(config),
    [library("postal-mime")]: usesMail,
    [library("parse5")]: usesMail,
    [library("json-p3")]: instructions.some((instruction) => "path" in (subjectOf(instruction) ?? {})),
    [library("socks")]: has("use-region")
  };
}
function runtimeFiles(needs) {
  const { framework, config, tests } = needs;
  const inProject = (name) => path.posix.join(tests, runtimeFolder, name);
  const isThere = (name) => fs.existsSync(path.join(config.root, inProject(name)));
  const frameworks = ["Playwright", "WebdriverIO"].filter(
    (one) => one === framework || isThere(runtimeEntry(one))
  );
  const parts = Object.entries(optionalParts(needs)).filter(([name, isNeeded]) => isNeeded || isThere(name));
  const built = [...frameworks.map(runtimeEntry), ...parts.map(([name]) => name), "THIRD-PARTY-NOTICES.txt"];
  const texts = [
    ...built.map((name) => [name, builtText(name)]),
    ...frameworks.map((one) => [runtimeEntry(one).replace(/cjs$/, "d.cts"), header + declarations(one)]),
    [settingsFileName, `${JSON.stringify(testSettings(needs), null, 2)}
`],
    [".gitattributes", `* -text linguist-generated
${settingsFileName} -linguist-generated
`]
  ];
  return texts.map(([name = "", text = ""]) => ({ path: inProject(name), text, role: "generated" }));
}
var header = "// Generated by proofgate, which renews it with each new test. Do not edit.\n/* eslint-disable */\n";
function builtText(name) {
  const own = builtFile(`runtime/${name}`);
  const text = fs.readFileSync(fs.existsSync(own) ? own : builtFile(name), "utf8");
  return name.endsWith("js") ? header + text : text;
}
function testSettings({ config, variables, tests }) {
  const settings = Object.fromEntries(appConfigKeys.map((key) => [key, config[key]]));
  const regions = Object.entries(config.regions).filter(([, region]) => !hasVpn(region) && !spellsPassword(region));
  return {
    ...settings,
    regions: Object.fromEntries(regions),
    variables,
    file: path.basename(config.file),
    root: path.posix.relative(path.posix.join("/", tests, runtimeFolder), "/")
  };
}

// src/render/playwright-config.ts
var mark = "// Written by proofgate.";
function playwrightConfigFile(tests, hasOwnConfig) {
  const file = !hasOwnConfig ? "playwright.config.ts" : tests ? `${tests}/playwright.config.ts` : "regressions.config.ts";
  const testDir = hasOwnConfig || !tests ? "." : `./${tests}`;
  const text = `${mark} The tests start the app and the browser themselves.
import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: ${stringCode(testDir)},
  // The tests share one app, with its database and inbox.
  workers: 1,
  // The runtime is JavaScript already.
  build: { external: ['**/${runtimeFolder}/**/*.cjs'] },
});
`;
  return { path: file, text, role: "config" };
}
function hasOwnPlaywrightConfig({ root }) {
  return fs2.globSync("playwright.config.*", { cwd: root }).some((name) => {
    const text = fs2.readFileSync(path2.join(root, name), "utf8");
    return !text.startsWith(mark) && !/\{ launchOptions, webServer \} from '.*fixtures\/launch\.js'/.test(text);
  });
}

// src/render/step-call.ts
import path3 from "node:path";
function stepCall(step, form, { later, plainLocator, failedLate, root }) {
  const { instruction, within, throughout } = step;
  const subject2 = subjectOf(instruction);
  const isPlain = plainLocator && !traitsOf(instruction).absence && (!subject2 || subjectForm(subject2).type !== "count");
  const writeTarget = (target2) => isPlain && target2 === targetOf(instruction) ? playwrightCall(target2, plainLocator) : targetCall(target2);
  const forbidden = forbiddenAfter(instruction, () => later);
  const { required, optional } = writeArguments(form.pattern, instruction, writeTarget);
  const options = {
    within,
    throughout,
    followRedirects: "followRedirects" in instruction && instruction.followRedirects || void 0,
    ...allowances(instruction, later),
    allowRefusedKeys: instruction.kind === "fill" && isRead({ subject: "value" }, later) || void 0,
    awaitConsequences: failedLate || void 0,
    from: step.origin === "repository" && readsFile(instruction) ? folderOf(step, root) : void 0
  };
  const watchFor = forbidden.length > 0 ? forbidden.map(targetCall) : void 0;
  return new Call(`app.${form.call}`, ...required, { ...optional, ...options, watchFor });
}
function allowances(instruction, later) {
  const { replaces, navigates } = traitsOf(instruction);
  if (replaces === "exit-code") return isRead({ subject: replaces }, later) ? { allowExitCode: "any" } : {};
  if (replaces === null && navigates === "never") return {};
  if (isRead({ subject: "status" }, later)) return { allowStatus: "any" };
  const pageMayExplain = navigates === "always";
  return isRead({ subject: "status", pageMayExplain }, later) ? { allowStatus: "4xx" } : {};
}
function readsFile(instruction) {
  return instruction.kind === "upload" || "clauses" in instruction && instruction.clauses.some(({ kind }) => kind === "file");
}
function folderOf({ file }, root) {
  return path3.relative(root, path3.dirname(path3.resolve(file))).replaceAll(path3.sep, "/") || ".";
}
var finders = { name: "byName", field: "byField", text: "byText", testid: "byTestId", css: "byCss" };
function targetCall(target2) {
  const { value, containing, ordinal, near, inside, frame } = target2;
  const narrowing = {
    containing: containing?.template,
    nth: ordinal,
    near: near && targetCall(near),
    inside: inside && targetCall(inside),
    frame: frame?.template
  };
  if (target2.by === "role") return new Call("byRole", target2.role, { name: value?.template, ...narrowing });
  if (target2.by === "playwright") throw new Error("No line of a spec is read as a locator of Playwright");
  return new Call(finders[target2.by], value?.template, narrowing);
}
function playwrightCall({ value, inside: scope }, { by, role, inside }) {
  const text = value?.template;
  const method = { role: "getByRole", label: "getByLabel", placeholder: "getByPlaceholder", text: "getByText" }[by];
  const args = by === "role" ? [role, text === void 0 ? {} : { name: text, exact: true }] : [text, { exact: true }];
  return scope && inside ? new ChainedCall(playwrightCall(scope, inside), method, ...args) : new Call(`app.page.${method}`, ...args);
}

// src/render/test-file.ts
function testFile(source, runtimeModule, takesAnnotations) {
  const { title, issueUrl, scenario, journeys, witnessed, root } = source;
  const names = /* @__PURE__ */ new Set(["test"]);
  const stepLines = (step, record, later) => {
    const form = step.instruction && formOf(step.instruction);
    if (!step.instruction || !form) throw new Error(`"${step.text}" is not a step to render`);
    if (step.instruction.kind === "follow") {
      const inner = listLines(journeySteps(step, journeys) ?? [], record?.steps ?? [], later);
      const { parameters: parameters2 } = step.instruction;
      const given = parameters2 && argumentCode(Object.fromEntries(parameters2.map(({ name, value }) => [name, value.template])));
      return given ? blockCode(`await app.${form.call}(${given}, async () => {`, inner, "});") : inner;
    }
    const plainLocator = record?.status === "passed" && record.line === step.line ? record.plainLocator : void 0;
    const call = stepCall(step, form, { later, plainLocator, failedLate: record?.failedLate, root });
    for (const name of namesIn(call)) if (name !== "app") names.add(name);
    return [`await ${argumentCode(call)};`];
  };
  const listLines = (steps, records, after, ending = ";") => steps.flatMap((step, index) => {
    const lines = stepLines(step, records[index], [...expanded(steps.slice(index + 1), journeys), ...after]);
    return blockCode(`await test.step(${stringCode(stepTitle(step))}, async () => {`, lines, `})${ending}`);
  });
  const main = listLines([...scenario.setup, ...scenario.main], witnessed, []);
  const cleanUp = listLines(scenario.cleanup, [], [], ".catch(app.noteCleanUpFailure);");
  const body = cleanUp.length ? [...blockCode("try {", main, "} finally {"), ...blockCode("", cleanUp, "}").slice(1)] : main;
  const annotation = issueUrl && takesAnnotations ? `${argumentCode({ annotation: { type: "issue", description: issueUrl } })}, ` : "";
  return [
    ...issueUrl && !takesAnnotations ? [`// Reproduces ${stringCode(issueUrl)}`] : [],
    `import { ${[...names].sort().join(", ")} } from ${stringCode(runtimeModule)};`,
    "",
    ...blockCode(`test(${stringCode(title)}, ${annotation}async ({ app }) => {`, body, "});"),
    ""
  ].join("\n");
}

// src/render/regression.ts
function frameworkFor({ mobile }, steps, journeys) {
  const onScreen = expanded(steps, journeys).some(({ instruction }) => traitsOf(instruction).exercises === "ui");
  return mobile && onScreen ? "WebdriverIO" : "Playwright";
}
function testsFolder({ root, validate }) {
  return path4.relative(root, path4.resolve(root, validate.tests)).replaceAll(path4.sep, "/");
}
function renderRegression(input) {
  const { name, issueUrl, scenario, journeys, config, variables } = input;
  const tests = testsFolder(config);
  const framework = frameworkFor(config, stepsOf(scenario), journeys);
  if (/^\.\.(\/|$)/.test(tests)) return { unrenderable: '"validate.tests" is outside the folder of the config.' };
  if (!/^\w[\w.-]*$/.test(name)) return { unrenderable: `"${name}" cannot be the name of a test file.` };
  if (scenario.main.length === 0) return { unrenderable: "The scenario has no steps." };
  const unrenderable = whyUnrenderable(stepsOf(scenario), journeys, config, framework);
  if (unrenderable) return { unrenderable };
  const isPlaywright = framework === "Playwright";
  const title = shorten(oneLine(input.title), 200) || name;
  const source = { title, issueUrl, scenario, journeys, witnessed: input.witnessed.steps, root: config.root };
  const text = testFile(source, `./${runtimeFolder}/${runtimeEntry(framework)}`, isPlaywright);
  const test = path4.posix.join(tests, `${name}.spec.${isPlaywright ? "ts" : "mts"}`);
  const instructions = expanded(stepsOf(scenario), journeys).flatMap(({ instruction }) => instruction ?? []);
  const files = [
    { path: test, text, role: "own" },
    ...runtimeFiles({ framework, instructions, config, variables, tests })
  ];
  const regression = { framework, test, files, steps: [...scenario.setup, ...scenario.main] };
  if (!isPlaywright) return { ...regression, command: `node --test ${shellQuote(test)}` };
  const playwrightConfig = playwrightConfigFile(tests, input.hasOwnConfig);
  const choice = input.hasOwnConfig ? `-c ${shellQuote(playwrightConfig.path)} ` : "";
  return {
    ...regression,
    files: [...files, playwrightConfig],
    command: `npx playwright test ${choice}${shellQuote(test)}`,
    playwrightConfig: playwrightConfig.path
  };
}
function isDue({ path: name, text, role }, root) {
  const file = path4.resolve(root, name);
  return !fs3.existsSync(file) || role !== "config" && fs3.readFileSync(file, "utf8") !== text;
}

export {
  whyUnrenderable,
  stringCode,
  stepAnnotation,
  runtimeFolder,
  hasOwnPlaywrightConfig,
  frameworkFor,
  testsFolder,
  renderRegression,
  isDue
};
