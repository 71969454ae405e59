import {
  distinct,
  lint,
  withLookalikesAsProse
} from "./flows-lint.js";
import {
  Environments
} from "./run-environments.js";
import {
  Redactor
} from "./core-redaction.js";
import {
  ProofFolder
} from "./evidence-proof-folder.js";
import {
  loadSpec
} from "./spec-journey.js";
import {
  scenariosForUncovered
} from "./spec-plan.js";
import {
  lintSpec
} from "./spec-lint.js";
import {
  expanded
} from "./run-step-sequence.js";
import {
  readSpec,
  stepsOf
} from "./spec-links.js";
import {
  fillText,
  references,
  textsIn
} from "./core-pattern-match.js";
import {
  Model
} from "./model-model.js";
import {
  withheldCredentials
} from "./core-environment-variables.js";
import {
  withDeadline
} from "./run-cancellation.js";
import {
  didYouMean
} from "./core-budgets.js";
import {
  readTextFile
} from "./core-text-file.js";
import {
  listOf
} from "./core-wording.js";
import {
  InputError
} from "./core-errors.js";

// src/run/drivers.ts
var Drivers = class {
  #config;
  #driver;
  #expected = 0;
  constructor(config) {
    this.#config = config;
  }
  async browser() {
    const known = this.#driver;
    if (known && (await known).alive) return known;
    if (this.#driver === known || !this.#driver) this.#driver = this.#start();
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
    this.browser().then(
      (driver) => driver.prepareSessions?.(count),
      () => {
      }
    );
  }
  async close() {
    await this.#driver?.then((driver) => driver.close()).catch(() => {
    });
  }
  async #start() {
    const { mobile } = this.#config;
    if (mobile) return new (await import("./probes-appium-driver.js")).AppiumDriver(this.#config, mobile);
    const { BrowserDriver } = await import("./probes-browser-driver.js");
    const { browser, root, locate } = this.#config;
    return BrowserDriver.start({ ...browser, root, place: browser.path ? locate("browser", "path") : void 0 });
  }
};

// src/flows/preflight.ts
function preflight(selection) {
  const { config, specFiles, inlineSpecs = [], only = [], vars = {}, url } = selection;
  if (url !== void 0 && !/^https?:$/.test(URL.parse(url)?.protocol ?? "")) {
    throw InputError.at({}, `The url "${url}" is not a web address. Write one such as http://127.0.0.1:3000.`);
  }
  const { project, problems: ofConfig } = lint({ ...config, exists: true }, [], Object.keys(vars));
  const { journeys } = project;
  const read = (spec) => withLookalikesAsProse(spec, project);
  const written = [
    ...specFiles.map((file) => ({ ...read(loadSpec(file)), file, text: readTextFile(file, "spec") })),
    ...inlineSpecs.map(({ name, text, origin }) => ({
      ...read(readSpec(text.replace(/\r\n?/g, "\n"), name, origin)),
      text
    }))
  ];
  const problems = distinct([...ofConfig, ...written.flatMap((spec) => spec.draft ? [] : lintSpec(spec, project))]);
  const additions = written.map(scenariosForUncovered);
  const specs = written.map((spec, index) => ({
    ...spec,
    scenarios: [...spec.scenarios, ...additions[index] ?? []]
  }));
  const errors = problems.filter(({ severity }) => severity === "error");
  if (errors.length)
    throw new InputError([
      ...problems.filter(({ severity, message }) => severity === "warning" && message.includes("Did you mean")),
      ...errors
    ]);
  const names = (spec, { id }) => [id, `${spec.path}#${id}`];
  const known = specs.flatMap(
    (spec) => spec.draft ? [] : spec.scenarios.flatMap((scenario) => names(spec, scenario))
  );
  const unknown = only.find((id) => !known.includes(id));
  if (unknown !== void 0) {
    const ids = [...new Set(known.filter((name) => !name.includes("#")))];
    throw InputError.at(
      {},
      `--only names "${unknown}", and no scenario has that id.${didYouMean(unknown, known) || ` There is ${listOf(ids) || "none"}.`}`
    );
  }
  const isSelected = (spec, scenario) => !spec.draft && (only.length === 0 || names(spec, scenario).some((name) => only.includes(name)));
  const steps = specs.flatMap(
    (spec) => spec.scenarios.filter((scenario) => isSelected(spec, scenario)).flatMap(stepsOf)
  );
  checkNeeds(selection, expanded(steps, journeys));
  const isUrgent = ({ message, advice }) => !advice && (!/^(This is prose|No scenario covers)/.test(message) || message.includes("Did you mean:"));
  return { specs, project, isSelected, added: new Set(additions.flat()), warnings: problems.filter(isUrgent) };
}
function checkNeeds({ config, url }, steps) {
  const where = config.exists ? `in ${config.file}` : `in a ${config.file} (there is none here; --config names another)`;
  const hasApp = url !== void 0 || config.app.start !== void 0 || config.app.url !== void 0;
  const isElsewhere = url !== void 0 || hasApp && config.app.start === void 0;
  for (const { instruction, file, line } of steps) {
    if (config.mobile && instruction?.kind === "open") continue;
    const needsApp = instruction && ["open", "send", "load", "download-path"].includes(instruction.kind);
    const isAbsolute = instruction && "path" in instruction && /^https?:/i.test(instruction.path.template);
    if (needsApp && !hasApp && !(isAbsolute && config.origins.length)) {
      throw InputError.at(
        { file, line },
        `This step needs an app. Set "app.start" or "app.url" ${where}, or pass --url.`
      );
    }
    if (instruction?.kind === "query" && config.database === void 0 && !isElsewhere) {
      throw InputError.at({ file, line }, `This step needs a database. Set "database" ${where}.`);
    }
  }
}
function redactorFor({ config, url }, modelKey = "") {
  const redactor = new Redactor();
  redactor.declare("ANTHROPIC_API_KEY", modelKey.length < 12 ? "" : modelKey);
  for (const name of config.secrets) redactor.declare(name, process.env[name] ?? "");
  for (const [name, value] of withheldCredentials()) redactor.learn(name, value);
  redactor.learnUrl(url ?? "");
  for (const { proxy = "" } of Object.values(config.regions)) if (!proxy.includes("${")) redactor.learnUrl(proxy);
  return redactor;
}
function learnWrittenCredentials(redactor, { specs, project: { journeys } }) {
  const steps = new Set(specs.flatMap(({ scenarios }) => scenarios.flatMap(stepsOf)));
  for (const { instruction } of steps) {
    const journey = instruction?.kind === "follow" ? journeys.get(instruction.journey.template) : void 0;
    if (journey && !(journey instanceof InputError)) for (const step of journey.steps) steps.add(step);
  }
  const literal = (template) => references(template).length ? "" : fillText(template, () => ({ json: "", typed: false }));
  for (const { instruction } of steps) {
    const clauses = instruction && "clauses" in instruction ? instruction.clauses : [];
    const setting = instruction?.kind === "use-header" || instruction?.kind === "use-login" ? [instruction] : [];
    for (const { kind, value } of [...clauses, ...setting]) {
      const [name = "", rest = ""] = value.template.split(/:(.*)/s);
      if (kind.endsWith("header")) redactor.learnHeaders([[name.trim(), literal(rest).trim()]]);
      if (kind.endsWith("login")) redactor.learn("PASSWORD", literal(rest));
    }
    for (const { template } of textsIn(instruction)) redactor.learnUrl(literal(template));
  }
}

// src/flows/open-run.ts
async function withRun(options, work) {
  const { config, url, vars = {} } = options;
  const { signal, release } = withDeadline(options.signal, config);
  const redactor = redactorFor(options, options.model?.key);
  const onProgress = (event) => options.onProgress(redactor.data(event));
  let open;
  try {
    const prepared = preflight(options);
    const { project } = prepared;
    learnWrittenCredentials(redactor, prepared);
    const [drivers, proof] = [new Drivers(config), new ProofFolder()];
    const run = {
      config,
      url,
      variables: vars,
      journeys: project.journeys,
      redactor,
      drivers,
      proof,
      logs: [],
      signal,
      onProgress
    };
    const environments = new Environments(run);
    const stop = async () => void await Promise.all([environments.close(), drivers.close()]);
    open = { run, environments, project, prepared, stop, model: new Model(config.model, options.model ?? {}, signal) };
    return await work(open);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(redactor.data(error.problems));
    if (error instanceof Error)
      Object.assign(error, { message: redactor.text(error.message), stack: redactor.text(error.stack ?? "") });
    throw error;
  } finally {
    release();
    await open?.stop();
    open?.run.proof.discardUnfinished();
  }
}

export {
  Drivers,
  redactorFor,
  withRun
};
