import {
  suitesFolder
} from "./core-suite.js";
import {
  changesFolder
} from "./core-change.js";
import {
  routeOf
} from "./core-page.js";
import {
  cut
} from "./core-text-wording.js";

// src/evidence/layout.ts
import path from "node:path";
var traceFolder = ".proofgate/traces";
var defaultOut = ".proofgate/verification";
var proofFiles = {
  markdown: "proof-report.md",
  html: "proof-report.html",
  result: "result.json",
  record: "observations.json",
  manifest: "manifest.json",
  junit: "junit.xml",
  log: "app.log"
};
function fileName(text, fallback = "unnamed") {
  const name = text.replace(/[^\p{L}\p{N}_.-]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "");
  return cut(name, 60) || fallback;
}
var Names = class {
  #taken;
  constructor(reserved = []) {
    this.#taken = new Set(reserved);
  }
  take(wanted) {
    let name = wanted;
    for (let number = 2; this.#taken.has(name.toLowerCase()); number++) name = `${wanted}-${number}`;
    this.#taken.add(name.toLowerCase());
    return name;
  }
};
var preconditionFolder = "precondition";
function specFolders(specPaths) {
  const stem = (file) => path.basename(file, path.extname(file));
  const clashes = Map.groupBy(specPaths, stem);
  const names = new Names([preconditionFolder, changesFolder, suitesFolder, ...Object.values(proofFiles)]);
  return specPaths.map((file) => {
    const parent = (clashes.get(stem(file))?.length ?? 0) > 1 ? `${path.basename(path.dirname(file))}-` : "";
    return names.take(fileName(parent + stem(file), "spec"));
  });
}
var AttemptFiles = class {
  #spec;
  #scenario;
  #names = new Names();
  constructor(specFolder, scenarioName, attempt) {
    this.#spec = specFolder;
    this.#scenario = attempt === 1 ? scenarioName : `${scenarioName}-attempt-${attempt}`;
  }
  transcript(type) {
    if (type === "ui") return this.ui("steps.txt");
    return type === "mail" ? this.mail("messages.txt") : `${this.#spec}/${type}/${this.#scenario}.txt`;
  }
  ui(name) {
    return `${this.#spec}/ui/${this.#scenario}/${name}`;
  }
  mail(name) {
    return `${this.#spec}/mail/${this.#scenario}/${name}`;
  }
  /** A name that this attempt has not used. */
  unique(name) {
    return this.#names.take(fileName(name));
  }
};
function pageName(url) {
  return fileName(routeOf(url).replaceAll(":id", "id"), "home");
}

export {
  traceFolder,
  defaultOut,
  proofFiles,
  fileName,
  Names,
  preconditionFolder,
  specFolders,
  AttemptFiles,
  pageName
};
