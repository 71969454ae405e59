// src/core/package-files.ts
import path from "node:path";
var runsFromSource = import.meta.filename.endsWith(".ts");
var packageRoot = path.resolve(import.meta.dirname, runsFromSource ? "../.." : "..");
function packageFile(name) {
  return path.join(packageRoot, name);
}
function builtFile(name) {
  return path.join(runsFromSource ? packageFile("dist") : import.meta.dirname, name);
}

export {
  packageRoot,
  packageFile,
  builtFile
};
