// src/core/system/safe-directories.ts
import fs from "node:fs";
import path from "node:path";
function safeDirectoryFlags(folder) {
  const workspace = process.env.GITHUB_WORKSPACE;
  if (!workspace || !fs.existsSync(workspace) || !fs.existsSync(folder)) return [];
  const top = fs.realpathSync(workspace);
  const names = path.relative(top, fs.realpathSync(folder)).split(path.sep).filter(Boolean);
  if (names[0] === "..") return [];
  const folders = [top, ...names.map((_, index) => path.join(top, ...names.slice(0, index + 1)))];
  return folders.flatMap((one) => ["-c", `safe.directory=${one}`]);
}

export {
  safeDirectoryFlags
};
