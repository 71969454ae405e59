// src/core/system/cache-folder.ts
import os from "node:os";
import path from "node:path";
function cacheFolder() {
  return path.join(process.env.XDG_CACHE_HOME || path.join(os.homedir(), ".cache"), "proofgate");
}

export {
  cacheFolder
};
