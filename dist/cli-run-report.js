import {
  folderStore
} from "./memory-store.js";
import {
  print,
  printJson
} from "./cli-output.js";
import {
  proofFiles
} from "./evidence-layout.js";
import {
  closingLines,
  problemLine
} from "./report-console.js";
import {
  revisionOf
} from "./git-git.js";
import {
  displayPath
} from "./core-text-text-file.js";
import {
  exitCode,
  exitCodeOf
} from "./core-exit-code.js";

// src/cli/run-report.ts
import path from "node:path";
function localMemory(folder, { root }, record) {
  return {
    store: folderStore(folder),
    project: path.basename(root),
    commit: revisionOf(root, folder) ?? null,
    role: record ? "default-branch" : "pull-request",
    key: process.env.PROOFGATE_STATE_KEY || void 0
  };
}
function reportRun({ result, folder, unrecorded }, json = false) {
  const reports = folder ? [proofFiles.html, proofFiles.markdown].map((name) => `Report: ${displayPath(path.join(folder, name))}`) : ["There was no room to keep a report."];
  print(json ? process.stderr : process.stdout, ["", ...closingLines(result), ...reports]);
  if (json) printJson(result);
  const code = exitCodeOf(result.verdict);
  if (!unrecorded) return code;
  print(process.stderr, [problemLine(unrecorded)]);
  return code === exitCode.ok ? exitCode.blocked : code;
}

export {
  localMemory,
  reportRun
};
