import {
  displayPath,
  readTextFile
} from "./core-text-text-file.js";
import {
  InputError
} from "./core-errors.js";

// src/core/issue.ts
function readIssueFile(file) {
  const [first = "", ...rest] = readTextFile(file, "issue").trimStart().split("\n");
  const title = first.replace(/^#+\s+/, "").trim();
  if (!title) throw InputError.at({ file: displayPath(file) }, "The issue is empty. Put its title on the first line.");
  return { title, body: rest.join("\n") };
}

// src/cli/issue-arguments.ts
async function issueFrom(flags, folder, signal) {
  if (flags.file !== void 0) return { text: readIssueFile(flags.file) };
  if (flags.issue === void 0) throw InputError.at({}, "Name the issue, with --issue N or --file issue.md.");
  const [{ IssueThread }, { repositoryHere }] = await Promise.all([
    import("./github-issues-issue-thread.lazy.js"),
    import("./github-repository.lazy.js")
  ]);
  return { thread: new IssueThread(repositoryHere(folder, flags, signal), flags.issue) };
}

export {
  issueFrom
};
