import {
  Build,
  refuseLiveSurroundings
} from "./app-environment.js";
import {
  unannounced
} from "./runtime-readings.js";
import {
  describeExit
} from "./app-process-tree.js";
import {
  mentions
} from "./app-placeholders.js";
import {
  serviceVariables
} from "./config-app-config.js";
import {
  isInside
} from "./core-text-text-file.js";
import {
  oneLine,
  printable,
  shorten
} from "./core-text-wording.js";
import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/run/suites/reports.ts
import fs from "node:fs";
import path from "node:path";

// src/runtime/command/junit.ts
import { parseXml, XmlElement } from "./vendor/rgrove-parse-xml.js";
var longestMessage = 2e3;
var sayNothing = /^(|test|pytest|undefined|Root Suite|Mocha Tests)$/;
var childrenOf = ({ children }) => children.filter((child) => child instanceof XmlElement);
function readJunit(xml) {
  const clean = printable(xml.replace(/&#(x0*1b|0*27);/gi, "\x1B").replace(/&#(x0*[0-8bcef]|x0*1[\da-f]);/gi, ""));
  const { root } = parseXml(clean);
  if (!root || !/^testsuites?$/.test(root.name))
    throw new Error(`it starts with <${root?.name}>, and not <testsuites>`);
  return casesIn(root, []);
}
function casesIn(element, around, fileAround) {
  const { name = "", classname = "", file = fileAround, line } = element.attributes;
  if (element.name !== "testcase") {
    const groups2 = element.name === "testsuite" ? [...around, name] : around;
    const inner = childrenOf(element).filter((child) => /^test(suite|case)$/.test(child.name));
    const cases = inner.flatMap((child) => casesIn(child, groups2, file));
    const own = outcomeOf(element);
    const isUntold = own.state === "failed" && !cases.some(({ state }) => state === "failed");
    return isUntold ? [...cases, { title: name, groups: around, file, ...own }] : cases;
  }
  const groups = [...around, classname].filter((group) => !sayNothing.test(group));
  return [{ title: name, groups, file, line: Number(line) || void 0, ...outcomeOf(element) }];
}
function outcomeOf(element) {
  const children = childrenOf(element);
  const skip = children.find(({ name }) => name === "skipped");
  const failure = children.find(({ name }) => name === "failure" || name === "error");
  const told = skip?.attributes.type === "todo" ? skip : failure ?? skip;
  if (!told) {
    const isDisabled = /^(skipped|disabled|notrun)$/i.test(element.attributes.status ?? "");
    return { state: isDisabled ? "skipped" : "passed" };
  }
  const [summary, detail] = [told.attributes.message?.trim() ?? "", told.text.trim()];
  const properties = children.filter(({ name }) => name === "properties").flatMap(childrenOf);
  const reason = properties.find(({ attributes }) => /^(skip|fixme)$/.test(attributes.name ?? ""))?.attributes.value;
  const lines = told === skip ? [reason || summary || detail] : [summary, detail];
  return { state: told === skip ? "skipped" : "failed", message: shorten(lines.join("\n").trim(), longestMessage) };
}

// src/run/suites/reports.ts
var statOf = (file) => fs.statSync(file, { bigint: true, throwIfNoEntry: false });
var Reports = class {
  #root;
  #suite;
  #before;
  constructor({ root }, suite) {
    this.#root = root;
    this.#suite = suite;
    if (!/[*?[{]/.test(suite.report)) fs.mkdirSync(path.dirname(path.resolve(root, suite.report)), { recursive: true });
    this.#before = new Map(this.#files().map((file) => [file, statOf(file)?.ctimeNs]));
  }
  /** `ending` says how the command ended. The files of the tests are relative to the config. */
  read(ending, log) {
    const { report } = this.#suite;
    const all = this.#files();
    const fresh = all.filter((file) => statOf(file)?.ctimeNs !== this.#before.get(file));
    if (fresh.length === 0) {
      const what = all.length > 0 ? `left ${report} as it was before the run` : `wrote no ${report}`;
      const advice = 'Check that its "run" writes JUnit XML where its "report" says.';
      throw new BlockedError("no-test-ran", `Its command ${ending}, and ${what}. ${advice}`, { log });
    }
    const tests = fresh.flatMap((file) => this.#casesIn(file, log)).flatMap((one) => this.#testOf(one) ?? []);
    return [...Map.groupBy(tests, ({ name }) => name).values()].flatMap(
      (namesakes) => (
        // With their number, so that none takes the place of another that is deleted.
        namesakes.length === 1 ? namesakes : namesakes.map((test, index) => ({ ...test, name: `${test.name} (${index + 1} of ${namesakes.length})` }))
      )
    );
  }
  #files() {
    const named = path.resolve(this.#root, this.#suite.report);
    if (statOf(named)?.isFile()) return [named];
    const [pattern, cwd] = statOf(named) ? ["**/*.xml", named] : [this.#suite.report, this.#root];
    return fs.globSync(pattern, { cwd, exclude: ["**/node_modules"] }).map((name) => path.resolve(cwd, name)).sort();
  }
  #casesIn(file, log) {
    try {
      return readJunit(fs.readFileSync(file, "utf8"));
    } catch (error) {
      const why = messageOf(error).split("\n")[0];
      const reason = `${path.relative(this.#root, file)} is not JUnit XML: ${why}. Check the reporter that its "run" names.`;
      throw new BlockedError("no-test-ran", reason, { log });
    }
  }
  #testOf({ title: written, groups, file: named, ...rest }) {
    const portable = (text) => oneLine(text.replaceAll(`${this.#root}/`, ""));
    const isFile = (name2) => {
      const file = path.resolve(this.#root, name2);
      return /^[^\0]{1,200}\.\w+$/.test(name2) && isInside(this.#root, file) && fs.existsSync(file);
    };
    const title = portable(written);
    if (rest.state === "passed" && groups.length === 0 && isFile(title)) return void 0;
    const parts = [...new Set([named ?? "", ...groups].map(portable).filter(Boolean))];
    const name = [...parts.filter((part) => part !== title), title].join(" \u203A ");
    const inFile = parts.filter((part) => !isFile(part) && !/\.[cm]?[jt]sx?$/.test(part)).map((part) => part.replace(/^([a-z_]\w*\.)*(test_\w+|\w+_test)\b\.?/, ""));
    return { ...rest, name, title: [...inFile, title].filter(Boolean).join(" \u203A "), file: parts.find(isFile) };
  }
};

// src/run/suites/suite-runner.ts
var shownLines = 20;
function needsApp(config, { run, env }) {
  return mentions(config, [run, ...Object.values(env)], ["url", "port", "smtp.port", ...serviceVariables(config)]);
}
function withoutApp(config) {
  const app = { "setup-env": {}, env: {}, headers: {} };
  return { ...config, app, services: {}, stubs: [], inbox: "builtin", precondition: void 0 };
}
var SuiteRunner = class {
  #run;
  #setUp;
  #ready;
  /** `isSetUp` says that `app.setup` has run in this checkout. */
  constructor(run, isSetUp) {
    this.#run = unannounced(run);
    const { app } = run.config;
    if (isSetUp || !app.setup) return;
    const bare = withoutApp(run.config);
    const own = { ...bare.app, setup: app.setup, "setup-env": { ...app.env, ...app["setup-env"] } };
    this.#setUp = new Build({ ...this.#run, url: void 0, config: { ...bare, app: own } });
  }
  /** Throws a BlockedError where the suite gave no word on any test. */
  async run(suite, meter) {
    const { config, url } = this.#run;
    refuseLiveSurroundings(config);
    this.#ready ??= this.#setUp?.shared();
    await this.#ready;
    const own = needsApp(config, suite) ? { url, config: { ...config, app: { ...config.app, setup: void 0 } } } : { url: void 0, config: withoutApp(config) };
    const build = new Build({ ...this.#run, ...own, logs: [] });
    build.measureWith(meter);
    try {
      const { app, placeholders } = await build.fresh();
      const reports = new Reports(config, suite);
      const command = placeholders.command(suite.run);
      const { observation, timedOut, tree } = await app.run(command, suite.timeout, void 0, suite.env);
      const output = printable(observation.output);
      const log = output.trimEnd().split("\n").filter(Boolean).slice(-shownLines);
      if (timedOut || !tree.exit) {
        const reason = `It did not finish in ${formatDuration(suite.timeout)}. Raise its "timeout" if it needs longer.`;
        throw new BlockedError("limit", reason, { log });
      }
      const ending = describeExit(tree.exit);
      const tests = reports.read(ending, log);
      const isExplained = tree.exit.code === 0 || tests.some(({ state }) => state === "failed");
      return { tests, unexplained: isExplained ? void 0 : ending, output, durationMs: observation.timeMs };
    } finally {
      await build.close();
    }
  }
  async close() {
    await this.#setUp?.close();
  }
};

export {
  SuiteRunner
};
