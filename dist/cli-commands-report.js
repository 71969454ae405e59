import {
  print,
  printJson
} from "./cli-output.js";
import {
  defaultOut,
  proofFiles,
  traceFolder
} from "./evidence-layout.js";
import "./core-suite.js";
import {
  packageEntry
} from "./core-system-unbundled-packages.js";
import "./core-system-cache-folder.js";
import "./core-change.js";
import {
  displayPath
} from "./core-text-text-file.js";
import "./core-page.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import "./core-package-files.js";
import "./core-errors.js";
import "./bundler-helpers.js";

// src/cli/commands/report.ts
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
function lastTrace() {
  const traces = fs.globSync("*.zip", { cwd: traceFolder }).map((name) => path.resolve(traceFolder, name));
  return traces.sort((a, b) => fs.statSync(b).mtimeMs - fs.statSync(a).mtimeMs)[0];
}
async function viewerOf(file) {
  const opener = process.env.BROWSER || (process.platform === "darwin" ? "open" : "xdg-open");
  if (!file.endsWith(".zip")) return [opener, pathToFileURL(file).href];
  const playwright = path.join(path.dirname(await packageEntry("playwright-core")), "cli.js");
  return [process.execPath, playwright, "show-trace", "--host", "127.0.0.1", file];
}
async function reportCommand(folder = defaultOut, flags) {
  const { trace } = flags;
  const file = trace === true ? lastTrace() : path.resolve(trace ?? path.join(folder, proofFiles.html));
  if (!file || !fs.existsSync(file)) {
    const message = trace ? `There is no trace at ${displayPath(file ?? traceFolder)}. Run "proofgate verify --trace" first.` : `There is no report in ${displayPath(folder)}. Run "proofgate verify" first, or name the folder of a proof.`;
    if (flags.json) printJson({ error: message, problems: [{ severity: "error", message }] });
    print(process.stderr, [message]);
    return exitCode.neverRan;
  }
  if (flags.json) {
    printJson({ file });
    return exitCode.ok;
  }
  print(process.stdout, [displayPath(file)]);
  const [program, ...args] = await viewerOf(file);
  const viewer = spawn(program, args, { stdio: trace ? "inherit" : "ignore", detached: !trace });
  await once(viewer, trace ? "exit" : "spawn").catch(
    () => print(process.stderr, [`${program} would not start. Open that file in a browser.`])
  );
  viewer.unref();
  return exitCode.ok;
}
export {
  reportCommand
};
