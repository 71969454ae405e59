import {
  git,
  topOf
} from "./git-git.js";
import {
  isInside
} from "./core-text-text-file.js";

// src/git/source.ts
import { isUtf8 } from "node:buffer";
import fs from "node:fs";
import path from "node:path";
var maxFileBytes = 2 * 1024 * 1024;
var holdsCredentials = /(^|\/)(\.env[^/]*|[^/]*\.env(\.[^/]*)?|\.dev\.vars|\.(npm|net|pypi)rc|\.(pgpass|htpasswd)|id_(rsa|dsa|ecdsa|ed25519)|\.?(secrets?|credentials)(\.(json|ya?ml|toml|ini))?)(\/|$)|\.(pem|key|p12|pfx|jks|keystore|tfvars|tfstate)$/i;
var isAboutTheApp = /\.(md|feature)$|\.(spec|test|cy)\.\w+$|_test\.\w+$|(^|\/)(tests?|__tests__|e2e|qa)\//i;
var Source = class {
  #top;
  /** What a model may read. */
  files;
  /** What code may search: outside git, the files of the folder. */
  #searchable;
  constructor(folder) {
    const top = topOf(folder);
    const isSafe = (name) => name !== "" && !holdsCredentials.test(name);
    this.#top = fs.realpathSync(top ?? folder);
    this.files = (top ? git(top, "ls-files", "-z") ?? "" : "").split("\0").filter(isSafe);
    const own = top ? this.files : fs.globSync("**", { cwd: folder, exclude: ["**/node_modules"] }).filter(isSafe);
    const project = `${path.relative(this.#top, fs.realpathSync(folder))}/`;
    this.#searchable = own.filter((name) => !isAboutTheApp.test(name.replace(project, "")));
  }
  read(name) {
    return this.files.includes(name) ? this.#text(name) : void 0;
  }
  /** The lines that hold a text, in any case. */
  *search(text, under = "") {
    const wanted = text.toLowerCase();
    for (const file of this.files.filter((name) => name.includes(under))) {
      const content = this.#text(file);
      if (!content?.toLowerCase().includes(wanted)) continue;
      for (const [index, line] of content.split("\n").entries()) {
        const at = line.toLowerCase().indexOf(wanted);
        if (at >= 0) yield { file, line: index + 1, text: line.slice(Math.max(0, at - 100), at + 200).trim() };
      }
    }
  }
  /** Whether each pattern is somewhere in the app's own files, which its docs, specs and tests are not. */
  holds(patterns) {
    let missing = patterns;
    for (const file of this.#searchable) {
      if (missing.length === 0) break;
      const content = this.#text(file) ?? "";
      missing = missing.filter((pattern) => !pattern.test(content));
    }
    return missing.length === 0;
  }
  #text(name) {
    try {
      const file = path.join(this.#top, name);
      if (fs.realpathSync(file) !== file || !isInside(this.#top, file)) return void 0;
      const stats = fs.statSync(file);
      const bytes = stats.isFile() && stats.size <= maxFileBytes ? fs.readFileSync(file) : void 0;
      return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : void 0;
    } catch {
      return void 0;
    }
  }
};

export {
  Source
};
