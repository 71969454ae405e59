import {
  addedLines
} from "./git-hunks.js";
import {
  isTestCode,
  matchesPath
} from "./spec-change-contract.js";
import {
  runCommand
} from "./app-command.js";
import "./app-process-tree.js";
import "./core-text-pattern-match.js";
import {
  send,
  toWire
} from "./runtime-http-send.js";
import "./runtime-http-body.js";
import "./node-http.js";
import "./core-system-loopback.js";
import "./git-git.js";
import "./core-system-safe-directories.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  inheritedEnvironment
} from "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-text-wording.js";
import {
  builtFile
} from "./core-package-files.js";
import {
  messageOf
} from "./core-errors.js";
import "./core-text-duration.js";
import "./core-system-waiting.js";
import "./bundler-helpers.js";

// src/flows/verify/untested.ts
import fs2 from "node:fs";
import path3 from "node:path";

// src/run/coverage/code-lines.ts
import tokenize from "./vendor/js-tokens.js";
var structural = /^(else|try|finally|do|export|default|async)$/;
function wordsIn(source) {
  const words = [];
  let [offset, line] = [0, 1];
  for (const { type, value } of tokenize(source)) {
    const isWord = /Identifier|Literal|Template(Head)?$/.test(type) && !structural.test(value);
    if (isWord) words.push({ offset, line });
    offset += value.length;
    if (value.includes("\n")) line += value.split("\n").length - 1;
  }
  return words;
}
var codeLinesOf = (source) => new Set(wordsIn(source).map(({ line }) => line));
function holdsStatements(source) {
  const code = [...tokenize(source)].filter(({ type }) => !type.endsWith("Comment")).map(({ value }) => value);
  const starts = code.join("").match(/^[^\s)\]}>|&].*/gm) ?? [];
  return starts.some((start) => !/^(export )?(type|interface|declare)\b|^import type\b/.test(start));
}

// src/run/coverage/line-counts.ts
var isJavaScript = (name) => /\.([cm]?[jt]sx?|vue|svelte|astro)$/.test(name);
var LineCounts = class {
  name;
  text;
  changed;
  #executed = /* @__PURE__ */ new Map();
  /** A server that builds a page has not executed the script in it, so the browser's word on those lines counts. */
  #embedded = /* @__PURE__ */ new Map();
  constructor(name, text, changed) {
    this.name = name;
    this.text = text;
    this.changed = changed;
  }
  get isMeasured() {
    return this.#executed.size + this.#embedded.size > 0;
  }
  note(line, wasExecuted, isEmbedded = false) {
    const lines = isEmbedded ? this.#embedded : this.#executed;
    lines.set(line, wasExecuted || lines.get(line) === true);
  }
  forget() {
    this.#executed.clear();
    this.#embedded.clear();
  }
  /** The changed lines. For a file that nothing told of, all that hold code are missed. */
  lines() {
    const changed = this.changed.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, at) => from + at));
    const code = this.#codeLines();
    const dropped = !this.isMeasured ? code : isJavaScript(this.name) ? this.#droppedByBundler() : this.#continuations();
    const stateOf = (line) => this.#embedded.get(line) ?? this.#executed.get(line) ?? (dropped.has(line) ? false : void 0);
    const own = changed.filter((line) => code.has(line));
    return { executed: own.filter((line) => stateOf(line)), missed: own.filter((line) => stateOf(line) === false) };
  }
  #codeLines() {
    if (/\.[cm]?[jt]s$/.test(this.name)) {
      const own = holdsStatements(this.text) ? codeLinesOf(this.text) : [];
      return /* @__PURE__ */ new Set([...own, ...this.#embedded.keys()]);
    }
    const isCode = (line) => /\w/.test(line) && !/^\s*(\/\/|#|\/?\*|\}? ?else\W*$)/.test(line);
    return new Set(this.text.split("\n").flatMap((line, index) => isCode(line) ? index + 1 : []));
  }
  /** A function that nothing calls is not in a bundle at all. One that was inlined has left some of its lines there. */
  #droppedByBundler() {
    const texts = this.text.split("\n");
    const functions = texts.flatMap((text, start) => {
      if (!/^(export )?((async )?function\b|const \w+ = .*=>).*[{(]$/.test(text)) return [];
      const end = texts.findIndex((later, at) => at > start && /^[})][^{]*$/.test(later));
      return [Array.from({ length: Math.max(0, end - start) }, (_, at) => start + at + 1)];
    });
    return new Set(functions.filter((lines) => !lines.some((line) => this.#executed.has(line))).flat());
  }
  /** A report names only the first line of a statement. The deeper lines after one that was missed were missed too. */
  #continuations() {
    const lines = /* @__PURE__ */ new Set();
    let missedAt = Infinity;
    for (const [index, text] of this.text.split("\n").entries()) {
      const [state, indent] = [this.#executed.get(index + 1), text.search(/\S/)];
      if (state === void 0 && indent > missedAt) lines.add(index + 1);
      else if (indent >= 0) missedAt = state === false ? indent : Infinity;
    }
    return lines;
  }
};

// src/run/coverage/meter.ts
import fs from "node:fs";
import os from "node:os";
import path2 from "node:path";

// src/run/coverage/places.ts
import path from "node:path";
import { AnyMap, eachMapping } from "./vendor/jridgewell-trace-mapping.js";
var withPlainLineEnds = (text) => text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");
var pathOf = (address) => decodeURI(address).replace(/[?#].*/, "");
var endsIn = (whole, name) => `/${whole}`.endsWith(`/${name.replace(/^(\.\.?\/)+/, "")}`);
function placesIn(script, files) {
  return script.map === void 0 ? plainPlaces(script, files) : mappedPlaces(script, files);
}
function isBlankedFrom(typed, script) {
  const lines = typed.split("\n");
  const wordsOf = (line = "") => [...line.matchAll(/\w+/g)];
  return script.split("\n").every((line, at) => wordsOf(line).every(({ 0: word, index }) => lines[at]?.startsWith(word, index)));
}
function plainPlaces({ url, source }, files) {
  const text = withPlainLineEnds(source).replace(/\s*\/\/# sourceURL=\S+\s*$/, "");
  if (text.trim() === "") return [];
  return files.flatMap((file) => {
    const isNamesake = path.posix.basename(pathOf(url)) === path.posix.basename(file.name);
    const isStripped = /\.[cm]?ts$/.test(file.name) && endsIn(pathOf(url), file.name) && isBlankedFrom(file.text, text);
    const isWhole = isStripped || isNamesake && text.trimEnd() === file.text.trimEnd();
    const start = isWhole ? 0 : url.startsWith("http") ? file.text.indexOf(text) : -1;
    if (start < 0) return [];
    const linesBefore = file.text.slice(0, start).split("\n").length - 1;
    return wordsIn(source).map(({ offset, line }) => ({
      offset,
      file,
      line: line + linesBefore,
      isEmbedded: !isWhole
    }));
  });
}
function mappedPlaces({ url, source, map = "", mapUrl = url }, files) {
  const traced = AnyMap(map, mapUrl);
  const owners = new Map(
    traced.resolvedSources.map((name, index) => [name, fileFor(name, traced.sourcesContent?.[index], files)])
  );
  if (![...owners.values()].some(Boolean)) return [];
  const lineStarts = [0, ...[...source.matchAll(/\n/g)].map(({ index }) => index + 1)];
  const places = [];
  eachMapping(traced, ({ source: name, generatedLine, generatedColumn, originalLine }) => {
    const file = name === null ? void 0 : owners.get(name);
    const offset = (lineStarts[generatedLine - 1] ?? source.length) + generatedColumn;
    const isWord = /^\s*(?!else\b)[\w$"'`]/.test(source.slice(offset, offset + 40));
    if (file && originalLine && isWord) places.push({ offset, file, line: originalLine });
  });
  return places;
}
function fileFor(address, content, files) {
  const own = pathOf(address).replace(/^\w+:\/\/[^/]*\//, "");
  const namesakes = files.filter(({ name }) => path.posix.basename(name) === path.posix.basename(own));
  const onPath = namesakes.filter(({ name }) => endsIn(own, name) || endsIn(name, own));
  if (typeof content !== "string") return onPath.length === 1 && !own.includes("node_modules/") ? onPath[0] : void 0;
  return [...onPath, ...namesakes].find(({ text }) => text.trimEnd() === withPlainLineEnds(content).trimEnd());
}
function executedPlaces(places, functions) {
  const ranges = functions.flatMap((one) => one.ranges).sort((a, b) => a.startOffset - b.startOffset || b.endOffset - a.endOffset);
  const around = [];
  let next = 0;
  return places.map(({ offset }) => {
    for (let range = ranges[next]; range && range.startOffset <= offset; range = ranges[++next]) around.push(range);
    while ((around.at(-1)?.endOffset ?? Infinity) <= offset) around.pop();
    const innermost = around.at(-1);
    return innermost && innermost.count > 0;
  });
}

// src/run/coverage/meter.ts
var mapTimeoutMs = 1e4;
var Meter = class {
  preload;
  #folder;
  #files;
  /** The paths of all the project's files. */
  #sources;
  #pageScripts = /* @__PURE__ */ new Map();
  #hasGivenUp = false;
  #sawNode = false;
  #sawOpaque = false;
  constructor(files, sources) {
    this.#files = files;
    this.#sources = sources.map((name) => `/${name.replace(/^(\.\.\/)+/, "")}`);
    this.#folder = fs.realpathSync(fs.mkdtempSync(path2.join(os.tmpdir(), "proofgate-meter-")));
    fs.chmodSync(this.#folder, 1023);
    this.preload = path2.join(this.#folder, "node-meter.cjs");
    fs.copyFileSync(builtFile("node-meter.cjs"), this.preload);
    const wanted = files.map(({ name }) => path2.basename(name));
    fs.writeFileSync(path2.join(this.#folder, "wanted.json"), JSON.stringify(wanted));
  }
  /** Whether a file of which nothing was told cannot have been executed: Node was measured, and no script hid its sources. */
  get sawEverything() {
    return this.#sawNode && !this.#sawOpaque;
  }
  get hasGivenUp() {
    return this.#hasGivenUp;
  }
  /** The app behaves otherwise when it is measured, so what was counted is not of the run that is judged. */
  giveUp() {
    this.#hasGivenUp = true;
    for (const file of this.#files) file.forget();
  }
  listenerFor(environment) {
    return {
      met: (script) => {
        const key = `${script.hash} ${script.isInline}`;
        const read = () => this.#read(script, environment);
        const reading = this.#pageScripts.get(key)?.catch(read) ?? read();
        this.#pageScripts.set(key, reading);
        return reading;
      }
    };
  }
  /** Call once the processes have ended. */
  readNodeReports() {
    if (this.#hasGivenUp) return;
    const reporters = /* @__PURE__ */ new Map();
    for (const name of fs.readdirSync(this.#folder).filter((one) => one.includes(".counts"))) {
      const { scripts = [], unmapped = [], sawOwnCode = false } = this.#parsed(name) ?? {};
      this.#sawNode ||= sawOwnCode;
      this.#sawOpaque ||= unmapped.some(
        (url) => !this.#sources.some((source) => url.replace(/\?.*/, "").endsWith(source))
      );
      for (const { script, functions } of scripts) {
        if (!reporters.has(script)) reporters.set(script, this.#reporterOf(this.#parsed(script)));
        reporters.get(script)?.(functions);
      }
    }
  }
  remove() {
    fs.rmSync(this.#folder, { recursive: true, force: true });
  }
  /** A process may have been killed while it wrote. */
  #parsed(name) {
    try {
      return JSON.parse(fs.readFileSync(path2.join(this.#folder, name), "utf8"));
    } catch {
      this.#sawOpaque = true;
      return void 0;
    }
  }
  async #read(script, environment) {
    const { url, sourceMapUrl, isInline } = script;
    const isAnothers = url.startsWith("http") && !environment.isPartOfApp(url);
    if (isAnothers || /\/node_modules\/|\/@vite\/|\/@react-refresh/.test(url)) return void 0;
    const source = await script.source();
    const mapUrl = sourceMapUrl && URL.parse(sourceMapUrl, url)?.href;
    const map = mapUrl ? await sourceMapAt(mapUrl, environment).catch(() => void 0) : void 0;
    const name = `/${path2.posix.basename(url.replace(/[?#].*/, ""))}`;
    this.#sawOpaque ||= !map && !isInline && !this.#sources.some((file) => file.endsWith(name));
    return this.#reporterOf({ url, source, map, mapUrl: mapUrl?.startsWith("http") ? mapUrl : void 0 });
  }
  #reporterOf(script) {
    try {
      const places = script ? placesIn(script, this.#files).sort((a, b) => a.offset - b.offset) : [];
      if (places.length === 0) return void 0;
      return (functions) => {
        const executed = executedPlaces(places, functions);
        for (const [index, { file, line, isEmbedded }] of places.entries())
          file.note(line, executed[index] === true, isEmbedded);
      };
    } catch {
      this.#sawOpaque = true;
      return void 0;
    }
  }
};
async function sourceMapAt(url, environment) {
  if (url.startsWith("data:")) return (await fetch(url)).text();
  if (!environment.isPartOfApp(url)) return void 0;
  const request = toWire({ method: "GET", url, headers: environment.headersFor(url) });
  const { response } = await send(request, { timeoutMs: mapTimeoutMs, signal: environment.options.signal });
  return response?.status === 200 ? response.body : void 0;
}

// src/run/coverage/report-formats.ts
import { parseXml, XmlElement } from "./vendor/rgrove-parse-xml.js";
function readCoverageReport(text) {
  if (/^\s*</.test(text)) return cobertura(text);
  if (/^mode: \w+/.test(text)) return goProfile(text);
  if (/^SF:/m.test(text)) return lcov(text);
  throw new Error("it is not LCOV, Cobertura or a Go profile");
}
function lcov(text) {
  return text.split(/^SF:/m).slice(1).map((record) => ({
    path: record.split("\n", 1)[0]?.trim() ?? "",
    lines: [...record.matchAll(/^DA:(\d+),(\d+)/gm)].map(([, line, hits]) => [Number(line), Number(hits) > 0])
  }));
}
function* descendants(element, name) {
  for (const child of element.children.filter((one) => one instanceof XmlElement))
    if (child.name === name) yield child;
    else yield* descendants(child, name);
}
function cobertura(text) {
  const { root } = parseXml(text);
  if (root?.name !== "coverage") throw new Error(`it starts with <${root?.name}>, and Cobertura's with <coverage>`);
  const sources = [...descendants(root, "source")].map((source) => source.text.trim());
  const folder = sources.length === 1 && sources[0] ? `${sources[0]}/` : "";
  return [...descendants(root, "class")].map((one) => {
    const { filename = "" } = one.attributes;
    return {
      path: filename.startsWith("/") ? filename : folder + filename,
      lines: [...descendants(one, "line")].map(({ attributes }) => [
        Number(attributes.number),
        Number(attributes.hits) > 0
      ])
    };
  });
}
function goProfile(text) {
  const blocks = [...text.matchAll(/^(.+):(\d+)\.\d+,(\d+)\.\d+ \d+ (\d+)\r?$/gm)];
  return [...Map.groupBy(blocks, ([, path4 = ""]) => path4)].map(([path4, own]) => ({
    path: path4,
    lines: own.flatMap(
      ([, , from, to, hits]) => Array.from({ length: Number(to) - Number(from) + 1 }, (_, at) => [
        Number(from) + at,
        Number(hits) > 0
      ])
    )
  }));
}

// src/flows/verify/untested.ts
var otherCode = /\.(py|go|rb|php|java|kt|scala|cs|fs|rs|exs?|erl|clj|c|cc|cpp|swift|dart|lua|pl)$/;
var template = /\.(ejs|erb|hbs|handlebars|njk|pug|jinja2?|twig|liquid|tmpl|sql)$/;
var isPage = (name) => /\.html?$/.test(name);
var notProduct = /(^|\/)(node_modules|vendor|dist)\/|(^|\/)\.[^./]|\.(d\.[cm]?ts|min\.js|config\.[cm]?[jt]s|stories\.\w+)$/;
var ChangedCode = class {
  #meter;
  #run;
  #files;
  #sources;
  constructor(run, { tree, commit, changed }) {
    const { root, coverage } = run.config;
    const isProduct = (name) => (isJavaScript(name) || otherCode.test(name) || template.test(name) || isPage(name)) && !notProduct.test(name) && !isTestCode(name) && !coverage.exclude.some((glob) => matchesPath(name, glob)) && fs2.lstatSync(path3.resolve(root, name), { throwIfNoEntry: false })?.isFile();
    this.#run = run;
    this.#sources = tree.files();
    this.#files = [...addedLines(tree, commit, changed.filter(isProduct))].filter(([, lines]) => lines.length > 0).map(
      ([name, lines]) => new LineCounts(name, withPlainLineEnds(fs2.readFileSync(path3.resolve(root, name), "utf8")), lines)
    );
    const scripts = this.#files.filter(({ name }) => isJavaScript(name) || isPage(name));
    this.#meter = scripts.length > 0 ? new Meter(this.#files, this.#sources) : void 0;
  }
  /** Absent where there is nothing for it to measure, or it disturbs the app. */
  get meter() {
    return this.#meter?.hasGivenUp ? void 0 : this.#meter;
  }
  [Symbol.dispose]() {
    this.#meter?.remove();
  }
  /** Call once the app has stopped. */
  async finish() {
    const { root, coverage } = this.#run.config;
    this.meter?.readNodeReports();
    const problems = this.#files.length > 0 ? [...await this.#collect(), ...this.#readReports()] : [];
    if (this.#meter?.hasGivenUp)
      problems.push("The app behaved otherwise while it was measured, so that was given up.");
    const files = this.#files.flatMap((file) => {
      const lines = file.lines();
      const isUnloaded = isJavaScript(file.name) && this.meter?.sawEverything;
      const state = file.isMeasured ? "measured" : isUnloaded ? "not-loaded" : "not-measured";
      const hasNoCode = !file.isMeasured && (isPage(file.name) || lines.missed.length === 0);
      return hasNoCode ? [] : [{ file: displayPath(path3.resolve(root, file.name)), state, changed: file.changed, ...lines }];
    });
    return { required: coverage.required, files, problems };
  }
  async #collect() {
    const { config, signal, logs } = this.#run;
    const script = config.coverage.collect;
    if (!script || signal.aborted) return [];
    const { observation, tree } = await runCommand(
      { script, display: script, env: {} },
      {
        cwd: config.root,
        env: inheritedEnvironment(config.secrets),
        onOutput: (text) => logs.at(-1)?.write(text),
        timeoutMs: config["command-timeout"],
        signal
      }
    );
    await tree.stop();
    return observation.exitCode === 0 ? [] : ['"coverage.collect" failed. Its output is at the end of app.log.'];
  }
  /** Gives what was wrong with them. */
  #readReports() {
    const { root, coverage } = this.#run.config;
    return coverage.reports.flatMap((pattern) => {
      const names = fs2.globSync(pattern, { cwd: root, exclude: ["**/node_modules"] });
      if (names.length === 0) return `There is no coverage report at ${pattern}.`;
      return names.flatMap((name) => this.#readReport(name) ?? []);
    });
  }
  #readReport(name) {
    const { root } = this.#run.config;
    const timeOf = (one) => fs2.statSync(path3.resolve(root, one)).mtimeMs;
    let problem;
    try {
      for (const reported of readCoverageReport(fs2.readFileSync(path3.resolve(root, name), "utf8"))) {
        const own = this.#sourceAt(reported.path);
        const file = this.#files.find((one) => one.name === own);
        if (!file) continue;
        if (timeOf(file.name) > timeOf(name)) problem = `${name} is older than ${file.name}, so it says nothing of it.`;
        else for (const [line, wasExecuted] of reported.lines) file.note(line, wasExecuted);
      }
    } catch (error) {
      return `${name} cannot be read: ${messageOf(error).split("\n")[0]}.`;
    }
    return problem;
  }
  /** A report's paths may start in a container, at a Go module's name, or in a folder of sources. */
  #sourceAt(written) {
    const reported = `/${path3.posix.normalize(written.replaceAll("\\", "/"))}`;
    const tail = (name) => `/${name.replace(/^(\.\.\/)+/, "")}`;
    const [longest] = this.#sources.filter((name) => reported.endsWith(tail(name))).sort((a, b) => b.length - a.length);
    const deeper = this.#sources.filter((name) => tail(name).endsWith(reported));
    return longest ?? (deeper.length === 1 ? deeper[0] : void 0);
  }
};
export {
  ChangedCode
};
