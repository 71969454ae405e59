import {
  inTime,
  sleep
} from "./core-system-waiting.js";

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
var guard = `read group; read _; marker=$1; shift
end() { kill -$1 \${group:+"-$group"} $(grep -ls "$marker" /proc/[0-9]*/environ | cut -d/ -f3); }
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
    this.#guard = spawn("/bin/sh", ["-c", guard, "proofgate-guard", this.#marker, ...leftovers], {
      stdio: ["pipe", "ignore", "ignore"],
      detached: true,
      env: { PATH: process.env.PATH }
    }).on("error", () => {
    });
    this.#guard.unref();
    const child = spawn(script, { shell: true, cwd, env: { ...env, [this.#marker]: "1" }, detached: true });
    this.#child = child;
    this.#guard.stdin?.on("error", () => {
    }).write(`${child.pid ?? ""}
`);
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

export {
  describeExit,
  ProcessTree
};
