import {
  BlockedError,
  messageOf
} from "./core-errors.js";
import {
  formatDuration
} from "./core-text-duration.js";

// src/run/cancellation.ts
import { setMaxListeners } from "node:events";
function cancelOnSignals() {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal);
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.on(name, () => controller.abort(new BlockedError("cancelled", `The run was cancelled (${name}).`)));
  }
  process.on("uncaughtException", (error) => {
    const log = String(error?.stack).split("\n").slice(1, 6);
    controller.abort(
      new BlockedError("own-error", `proofgate stopped on an error of its own: ${messageOf(error)}`, { log })
    );
  });
  return controller.signal;
}
function withDeadline(cancelled, config) {
  const controller = new AbortController();
  const limitMs = config["run-timeout"];
  const limit = limitMs >= 12e4 ? `${Math.round(limitMs / 6e4)}m` : formatDuration(limitMs);
  const reason = `The run was stopped after ${limit}, which is its "run-timeout". Raise that, or use more workers or shards.`;
  const place = config.exists ? config.locate("run-timeout") : void 0;
  const timer = setTimeout(() => controller.abort(new BlockedError("limit", reason, { place })), limitMs).unref();
  const signal = AbortSignal.any([cancelled, controller.signal]);
  setMaxListeners(0, signal);
  return { signal, release: () => clearTimeout(timer) };
}

export {
  cancelOnSignals,
  withDeadline
};
