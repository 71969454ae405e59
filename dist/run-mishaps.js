import {
  isLoopback
} from "./core-loopback.js";
import {
  sleep,
  unlessAborted
} from "./core-waiting.js";
import {
  BlockedError
} from "./core-errors.js";

// src/run/mishaps.ts
import fs from "node:fs";
var killedChild = /^(Killed|Terminated)$|line \d+: +\d+ (Killed|Terminated)|signal:? (SIGKILL|SIGTERM|killed|terminated)\b/;
var droppedByServer = /terminating connection (due to administrator command|due to unexpected postmaster exit|because of crash)|the database system is (shutting down|starting up|in recovery)|Server shutdown in progress|Connection was killed/i;
var serverGone = /ECONNREFUSED|ECONNRESET|Connection terminated|Connection lost|stopped answering/;
var noSpace = /No space left on device|database or disk is full|Disk quota exceeded/i;
var leastRoomBytes = 1024 * 1024;
var found = /* @__PURE__ */ new WeakSet();
function mishap(reason, log) {
  const blocker = { kind: "environment", reason, log };
  found.add(blocker);
  return blocker;
}
var isMishap = (blocker) => found.has(blocker);
async function mishapBehind(run, environment, lines, erred) {
  const { app } = environment;
  return serviceLoss(environment) ?? await lostDatabase(run, environment, lines) ?? killing(environment, lines) ?? fullDisk([environment.placeholders.values.scratch, run.config.root], lines, erred || app.ending !== void 0);
}
async function refuseMishap(run, environment, logPosition) {
  await sleep(150);
  await environment.app.look();
  const cause = await mishapBehind(run, environment, environment.log.lines(logPosition), false);
  if (cause) throw new BlockedError(cause.reason, { log: cause.log });
}
function serviceLoss({ lostService: lost }) {
  return lost ? mishap(`${lost.ending} during the scenario.`, lost.lastLines) : null;
}
function killing({ app }, lines) {
  if (!app.ending) return null;
  const { signal, code } = app.exit ?? {};
  if (/KILL|TERM|INT|HUP/.test(signal ?? "") || code === 137 || code === 143)
    return mishap(`${app.ending} during the scenario.`, lines.slice(-20));
  const wasTold = lines.slice(-10).some((line) => killedChild.test(line.trim()));
  return wasTold ? mishap("The app was killed during the scenario.", lines.slice(-20)) : null;
}
async function lostDatabase(run, environment, lines) {
  const { database } = run.config;
  if (database === void 0 || database.startsWith("sqlite:")) return null;
  const said = lines.filter((line) => droppedByServer.test(line)).slice(0, 5);
  const refusal = await refusalOfDatabase(run, environment);
  if (refusal) return mishap(refusal, said.length ? said : lines.slice(-5));
  if (said.length === 0 && !environment.cutOff) return null;
  if (environment.ours) environment.cutOff = true;
  return mishap("The database dropped the app's connections during the scenario.", said);
}
async function refusalOfDatabase({ signal }, environment) {
  if (!environment.ours && !isLoopback(URL.parse(environment.url)?.hostname ?? "localhost")) return void 0;
  try {
    const database = await environment.database();
    await unlessAborted(database.query({ sql: "select 1", parameters: [] }, 2e3), signal);
    return void 0;
  } catch (error) {
    const message = error instanceof BlockedError ? error.message : "";
    return serverGone.test(message) || droppedByServer.test(message) ? message : void 0;
  }
}
function fullDisk(folders, lines, erred) {
  const said = lines.filter((line) => noSpace.test(line)).slice(0, 5);
  if (said.length > 0) return mishap("The disk was full during the scenario. Make room, and run again.", said);
  const full = erred && folders.find(isFull);
  return full ? mishap(`The disk was full under ${full}. Make room, and run again.`, lines.slice(-5)) : null;
}
function isFull(folder) {
  try {
    const { blocks, bavail, bsize, files, ffree } = fs.statfsSync(folder);
    return blocks > 0 && bavail * bsize < leastRoomBytes || files > 0 && ffree === 0;
  } catch {
    return false;
  }
}

export {
  isMishap,
  mishapBehind,
  refuseMishap,
  serviceLoss
};
