import {
  fillText,
  references,
  templateParts,
  textsIn
} from "./core-pattern-match.js";
import {
  formOf
} from "./steps-forms.js";
import {
  inTime,
  sleep
} from "./core-waiting.js";
import {
  BlockedError
} from "./core-errors.js";

// src/steps/origin.ts
var loadLimits = {
  repository: { users: 1e3, duration: 6e5 },
  other: { users: 5, duration: 5e3 }
};
var reachesOutside = /\b(pg_(read|ls|stat_file|terminate|cancel)\w*|lo_(import|export)|dblink\w*|\w+_to_xml\w*|ts_stat|U&")|load_file|sys_(exec|eval)|^(?=(?<before>[\s\S]*?into))\k<before>[\s\S]*(outfile|dumpfile)/i;
var authors = {
  repository: "a file in the repository",
  model: "a model",
  issue: "an issue",
  "pull-request": "a pull request's body"
};
function originRefusal(step, isSecret) {
  const { instruction, origin } = step;
  const from = `A step from ${authors[origin]} may not`;
  const limit = loadLimits[origin === "repository" ? origin : "other"];
  if (instruction.kind === "load" && (instruction.users > limit.users || instruction.duration > limit.duration)) {
    return `${from} load with more than ${limit.users} users or for more than ${limit.duration / 1e3}s`;
  }
  if (origin === "repository") return void 0;
  if (formOf(instruction)?.repositoryOnly) return `${from} run a shell command. Name it under "commands" in the config`;
  if (instruction.kind === "query" && reachesOutside.test(instruction.sql.template))
    return `${from} use the database to read files or other servers`;
  const secret = textsIn(instruction).flatMap(({ template }) => references(template)).find(({ name }) => isSecret(name));
  return secret && `${from} read ${secret.source}. Follow a journey that does`;
}

// src/app/process-tree.ts
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";

// src/app/process-table.ts
import { execFileSync } from "node:child_process";
import fs from "node:fs";
function descendants(group, marker, known = []) {
  const table = processTable();
  const found = new Set(
    table.filter(({ pid, group: own }) => own === group || known.includes(pid) || isMarked(pid, marker)).map(({ pid }) => pid)
  );
  const children = Map.groupBy(table, ({ parent }) => parent);
  for (const pid of found) for (const child of children.get(pid) ?? []) found.add(child.pid);
  return [...found];
}
function isMarked(pid, marker) {
  try {
    return fs.readFileSync(`/proc/${pid}/environ`).includes(marker);
  } catch {
    return false;
  }
}
function processTable() {
  const rows = process.platform === "linux" ? fromProc() : fromPs();
  return rows.filter(([, state]) => !state?.startsWith("Z")).map(([pid, , parent, group]) => ({ pid: Number(pid), parent: Number(parent), group: Number(group) }));
}
function fromProc() {
  return fs.readdirSync("/proc").flatMap((pid) => {
    try {
      const stat = /^\d+$/.test(pid) ? fs.readFileSync(`/proc/${pid}/stat`, "latin1") : "";
      return stat ? [[pid, ...stat.slice(stat.lastIndexOf(")") + 2).split(" ", 3)]] : [];
    } catch {
      return [];
    }
  });
}
function fromPs() {
  const listing = execFileSync("ps", ["-axo", "pid=,stat=,ppid=,pgid="], { encoding: "utf8" });
  return listing.trim().split("\n").map((line) => line.trim().split(/\s+/));
}

// src/app/process-tree.ts
var graceMs = 3e3;
var guard = `read _; group=$1 marker=$2; shift 2
end() { kill -$1 "-$group" $(grep -ls "$marker" /proc/[0-9]*/environ | cut -d/ -f3); }
end TERM; sleep 2; end KILL; rm -rf -- "$@"`;
function describeExit({ code, signal }) {
  return signal ? `was ended by ${signal}` : `exited with code ${code}`;
}
var ProcessTree = class {
  /** How the command itself ended, once it has. */
  exit;
  exited;
  #child;
  #guard;
  #drained;
  #marker = `PROOFGATE_TREE_${randomUUID().replaceAll("-", "")}`;
  #stopping;
  constructor(script, { cwd, env, onOutput, leftovers = [] }) {
    const child = spawn(script, { shell: true, cwd, env: { ...env, [this.#marker]: "1" }, detached: true });
    this.#child = child;
    for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", onOutput);
    child.stdin.on("error", () => {
    });
    this.#drained = new Promise((resolve) => child.once("close", resolve));
    this.exited = new Promise((resolve) => {
      child.once("exit", (code, signal) => resolve({ code, signal }));
      child.once("error", (error) => {
        onOutput(`${error.message}
`);
        resolve({ code: 127, signal: null });
      });
    }).then((exit) => {
      this.exit = exit;
      return exit;
    });
    const charges = [String(child.pid), this.#marker, ...leftovers];
    this.#guard = spawn("/bin/sh", ["-c", child.pid ? guard : ":", "proofgate-guard", ...charges], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      env: { PATH: process.env.PATH }
    }).on("error", () => {
    });
  }
  /** For a command that runs to its end, and would otherwise wait on a prompt. */
  closeInput() {
    this.#child.stdin?.end();
  }
  /** Waits for the last output, but not for long: a process left behind may hold the pipes open. */
  async drain() {
    await inTime(this.#drained, 200, () => void 0);
  }
  get alive() {
    return this.exit === void 0 || this.#members().length > 0;
  }
  /** How a server ended, if it has. A launcher may exit with 0 and leave the server running. */
  get finalExit() {
    return this.exit && (this.exit.code !== 0 || !this.alive) ? this.exit : void 0;
  }
  stop() {
    this.#stopping ??= this.#stop();
    return this.#stopping;
  }
  #members(known) {
    return this.#child.pid ? descendants(this.#child.pid, this.#marker, known) : [];
  }
  async #stop() {
    let living = this.#members();
    for (const signal of ["SIGTERM", "SIGKILL"]) {
      const deadline = performance.now() + graceMs;
      const signalled = /* @__PURE__ */ new Set();
      while (living.length > 0 && performance.now() < deadline) {
        if (signal === "SIGKILL" || signalled.size === 0) for (const pid of living) signalled.add(send(pid, signal));
        await sleep(15);
        living = this.#members(living);
      }
    }
    await this.drain();
    this.#guard.kill("SIGKILL");
    for (const stream of [...this.#child.stdio, this.#guard.stdin]) stream?.destroy();
  }
};
function send(pid, signal) {
  try {
    process.kill(pid, signal);
  } catch {
  }
  return pid;
}

// src/steps/sql.ts
var lexeme = /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']|'')*'?|"(?:[^"]|"")*"?|\$\$[\s\S]*?(?:\$\$|$)|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
var mysqlLexeme = /(?:#|--(?=\s|$))[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]|\\[\s\S]|'')*'?|"(?:[^"\\]|\\[\s\S]|"")*"?|`(?:[^`]|``)*`?|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
var mysqlEscapes = {
  ...{ 0: "\0", b: "\b", n: "\n", r: "\r", t: "	", Z: "" },
  ...{ "%": "\\%", _: "\\_", $: "\\$" }
};
var reads = ["select", "with", "values", "table", "show", "explain", "pragma"];
function lexemes(sql, dialect) {
  return sql.match(dialect === "mysql" ? mysqlLexeme : lexeme) ?? [];
}
var isCode = (piece, dialect) => !/^(\s|--|\/\*)/.test(piece) && !(dialect === "mysql" && piece.startsWith("#"));
function quotedName(name, dialect) {
  const quote = dialect === "mysql" ? "`" : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}
function unquoted(piece, dialect) {
  if (piece.startsWith("$$")) return piece.slice(2, -2);
  const [quote, inner] = [piece.charAt(0), piece.slice(1, -1)];
  if (dialect !== "mysql" || quote === "`") return inner.replaceAll(quote + quote, quote);
  return inner.replace(
    new RegExp(`${quote}${quote}|\\\\(.)`, "gs"),
    (_, char) => char === void 0 ? quote : mysqlEscapes[char] ?? char
  );
}
function queryRefusal(sql, dialect) {
  const pieces = lexemes(sql, dialect);
  const code = pieces.filter((piece) => isCode(piece, dialect));
  if (dialect === "mysql" && pieces.some((piece) => /^\/\*M?!/.test(piece)))
    return "Query takes no /*! comment, since MySQL would run what is in it";
  if (dialect === "mysql" && /into (outfile|dumpfile)\b/i.test(code.filter((piece) => !/^['"`]/.test(piece)).join(" ")))
    return "Query is read-only, and writes no file";
  const verb = code.find((piece) => piece !== "(")?.toLowerCase() ?? "";
  if (!reads.includes(verb))
    return `Query is read-only: it starts with SELECT or WITH, and not "${verb}". Change data through the app or a command`;
  const end = code.indexOf(";");
  return end >= 0 && code.slice(end).some((piece) => piece !== ";") ? "Query runs one statement at a time" : void 0;
}
function bindQuery(template, lookup, dialect) {
  const refusal = queryRefusal(template, dialect);
  if (refusal) throw new BlockedError(`${refusal}.`);
  const parameters = [];
  const bind = (value) => {
    const number = parameters.push(value);
    return { sqlite: `?${number}`, postgres: `$${number}`, mysql: "?" }[dialect];
  };
  const pieces = lexemes(template, dialect).map((piece) => {
    const [reference] = references(piece);
    if (!isCode(piece, dialect)) return piece;
    if (!reference) return templateParts(piece).join("");
    if (piece === reference.source) return bind(lookup(reference.name).json);
    return bind(fillText(unquoted(piece, dialect), lookup));
  });
  return { sql: pieces.join("").trim(), parameters };
}

export {
  describeExit,
  ProcessTree,
  quotedName,
  queryRefusal,
  bindQuery,
  originRefusal
};
