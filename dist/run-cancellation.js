import {
  BlockedError,
  messageOf
} from "./core-errors.js";

// src/run/cancellation.ts
import { setMaxListeners } from "node:events";
function cancelOnSignals() {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => controller.abort(new BlockedError(`The run was cancelled (${name}).`)));
  }
  process.on("uncaughtException", (error) => {
    const log = String(error?.stack).split("\n").slice(1, 6);
    controller.abort(new BlockedError(`proofgate stopped on an error of its own: ${messageOf(error)}`, { log }));
  });
  return controller.signal;
}
function cancellation({ aborted, reason }) {
  if (!aborted) return void 0;
  return reason instanceof BlockedError ? reason : new BlockedError("The run was cancelled.");
}

export {
  cancelOnSignals,
  cancellation
};
