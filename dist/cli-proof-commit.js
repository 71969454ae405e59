import {
  proofCopyOf
} from "./flows-shared-proof-copy.js";
import {
  print
} from "./cli-output.js";
import {
  WorkTree,
  commitProofCopy
} from "./git-work-tree.js";
import "./evidence-layout.js";
import "./core-suite.js";
import {
  problemLine
} from "./report-console.js";
import "./report-markdown-sections.js";
import "./report-causes.js";
import "./core-execution.js";
import {
  gitOrThrow
} from "./git-git.js";
import "./core-memory.js";
import "./core-change.js";
import "./core-result.js";
import "./report-model-work.js";
import "./report-markdown-text.js";
import "./core-system-safe-directories.js";
import "./core-text-text-file.js";
import "./core-page.js";
import "./core-system-model-provider.js";
import "./core-observation.js";
import {
  inert,
  listOf
} from "./core-text-wording.js";
import {
  exitCode
} from "./core-exit-code.js";
import {
  BlockedError,
  InputError
} from "./core-errors.js";
import "./core-text-duration.js";
import "./bundler-helpers.js";

// src/cli/proof-commit.ts
import path from "node:path";
function proofCommitter(config, base) {
  const tree = new WorkTree(config.root, "--commit-proof");
  const { head, branch } = tree;
  if (!branch) throw InputError.at({}, "--commit-proof needs a branch. Check one out, or use the input of the action.");
  const edited = gitOrThrow(tree.top, ["diff", "--name-only", "-z", head, "--"]).split("\0").filter(Boolean);
  if (edited.length > 0)
    throw InputError.at({}, `--commit-proof writes the proof of a commit. First commit or stash ${listOf(edited)}.`);
  const changed = base === void 0 ? [] : tree.changedSince(tree.forkPoint(base));
  const changedFiles = changed.map((name) => path.resolve(tree.root, name));
  return (verified, code) => {
    try {
      const copy = proofCopyOf(verified, { tree, branch, changedFiles });
      const message = `Add the proof of ${head.slice(0, 7)}: ${verified.result.verdict}
`;
      gitOrThrow(tree.top, ["merge", "--ff-only", commitProofCopy(tree.top, head, copy, { message })]);
      print(process.stderr, [inert(`The proof is committed in ${copy.folder}. Push ${branch} to share it.`)]);
      return code;
    } catch (error) {
      if (!(error instanceof BlockedError)) throw error;
      print(process.stderr, [
        problemLine({ severity: "error", message: `The proof was not committed. ${error.message}` })
      ]);
      return code === exitCode.ok ? exitCode.blocked : code;
    }
  };
}
export {
  proofCommitter
};
