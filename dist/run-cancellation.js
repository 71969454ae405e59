import {
  formatDuration
} from "./core-duration.js";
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
function withDeadline(cancelled, config) {
  const controller = new AbortController();
  const limitMs = config["run-timeout"];
  const limit = limitMs >= 12e4 ? `${Math.round(limitMs / 6e4)}m` : formatDuration(limitMs);
  const reason = `The run was stopped after ${limit}, which is its "run-timeout". Raise that, or use more workers or shards.`;
  const place = config.exists ? config.locate("run-timeout") : void 0;
  const timer = setTimeout(() => controller.abort(new BlockedError(reason, { place })), limitMs).unref();
  const signal = AbortSignal.any([cancelled, controller.signal]);
  setMaxListeners(0, signal);
  return { signal, release: () => clearTimeout(timer) };
}
function cancellation({ aborted, reason }) {
  if (!aborted) return void 0;
  return reason instanceof BlockedError ? reason : new BlockedError("The run was cancelled.");
}

export {
  cancelOnSignals,
  withDeadline,
  cancellation
};
