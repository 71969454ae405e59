import {
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";

// src/app/machine-fault.ts
var outOfRoom = ["ENOSPC", "EDQUOT", "EFBIG", "EROFS"];
function unlessMachineFault(error) {
  if (error instanceof Error && error.name === "AbortError" && error.cause instanceof BlockedError) return error.cause;
  if (!outOfRoom.includes(codeOf(error) ?? "")) return error;
  return new BlockedError("disk-full", `The disk cannot be written: ${messageOf(error)}. Make room, and run again.`);
}
function unlessBlocked(thrown) {
  if (unlessMachineFault(thrown) instanceof BlockedError) return void 0;
  throw thrown;
}

export {
  unlessMachineFault,
  unlessBlocked
};
