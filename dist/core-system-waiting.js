// src/core/system/waiting.ts
import { setTimeout as delay } from "node:timers/promises";
var sleep = (ms, signal) => delay(Math.max(0, ms), void 0, { signal });
async function inTime(work, ms, late) {
  let timer;
  const timeout = new Promise((resolve) => {
    timer = setTimeout(resolve, ms);
  });
  try {
    return await Promise.race([work, timeout.then(late)]);
  } finally {
    clearTimeout(timer);
  }
}
function unlessAborted(work, signal) {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort, { once: true });
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
function pollInterval(elapsedMs) {
  return Math.min(100, 15 + elapsedMs / 5);
}

export {
  sleep,
  inTime,
  unlessAborted,
  pollInterval
};
