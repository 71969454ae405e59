import {
  isLoopback
} from "./core-system-loopback.js";
import {
  BlockedError,
  codeOf,
  messageOf
} from "./core-errors.js";
import {
  sleep,
  unlessAborted
} from "./core-system-waiting.js";

// src/app/outage.ts
import fs from "node:fs";
var killedChild = /^(Killed|Terminated)$|line \d+: +\d+ (Killed|Terminated)|signal:? (SIGKILL|SIGTERM|killed|terminated)\b/;
var droppedByServer = /terminating connection (due to administrator command|due to unexpected postmaster exit|because of crash)|the database system is (shutting down|starting up|in recovery)|Server shutdown in progress|Connection was killed/i;
var serverGone = /ECONNREFUSED|ECONNRESET|Connection terminated|Connection lost|ETIMEDOUT/;
var noSpace = /No space left on device|database or disk is full|Disk quota exceeded/i;
var leastRoomBytes = 1024 * 1024;
var outage = (code, reason, log) => ({
  kind: "environment",
  code,
  reason,
  log
});
async function findOutage(environment, lines, erred) {
  const { app } = environment;
  return serviceLoss(environment) ?? await lostDatabase(environment, lines) ?? killing(environment, lines) ?? fullDisk(
    [environment.placeholders.values.scratch, environment.options.config.root],
    lines,
    erred || app.ending !== void 0
  );
}
async function refuseOutage(environment, logPosition) {
  await sleep(150);
  await environment.app.look();
  const cause = await findOutage(environment, environment.log.lines(logPosition), false);
  if (cause) throw new BlockedError(cause.code ?? "app-down", cause.reason, { log: cause.log });
}
function externalFailure({ options }, lines) {
  for (const { name, log } of options.config.external) {
    const shown = lines.filter((line) => line.includes(log));
    const reason = `The external service "${name}" failed: the app logged "${log}".`;
    if (shown.length) return { kind: "external", code: "external", reason, log: shown.slice(0, 5) };
  }
  return null;
}
function serviceLoss({ lostService: lost }) {
  return lost ? outage("service-lost", `${lost.ending} during the scenario.`, lost.lastLines) : null;
}
function killing({ app }, lines) {
  if (!app.ending) return null;
  const { signal, code } = app.exit ?? {};
  if (/KILL|TERM|INT|HUP/.test(signal ?? "") || code === 137 || code === 143)
    return outage("app-killed", `${app.ending} during the scenario.`, lines.slice(-20));
  const wasTold = lines.slice(-10).some((line) => killedChild.test(line.trim()));
  return wasTold ? outage("app-killed", "The app was killed during the scenario.", lines.slice(-20)) : null;
}
async function lostDatabase(environment, lines) {
  const { database } = environment.options.config;
  if (database === void 0 || database.startsWith("sqlite:")) return null;
  const said = lines.filter((line) => droppedByServer.test(line)).slice(0, 5);
  const refusal = await refusalOfDatabase(environment);
  if (refusal) return outage("database", refusal, said.length ? said : lines.slice(-5));
  if (said.length === 0 && !environment.cutOff) return null;
  if (environment.ours) environment.cutOff = true;
  return outage("database-lost", "The database dropped the app's connections during the scenario.", said);
}
async function refusalOfDatabase(environment) {
  if (!environment.ours && !isLoopback(URL.parse(environment.url)?.hostname ?? "localhost")) return void 0;
  try {
    const database = await environment.database();
    await unlessAborted(database.query({ sql: "select 1", parameters: [] }, 2e3), environment.options.signal);
    return void 0;
  } catch (error) {
    const said = error instanceof BlockedError && error.cause !== void 0 ? messageOf(error.cause) : "";
    const isGone = serverGone.test(`${codeOf(error.cause)} ${said}`) || droppedByServer.test(said);
    return isGone ? messageOf(error) : void 0;
  }
}
function fullDisk(folders, lines, erred) {
  const said = lines.filter((line) => noSpace.test(line)).slice(0, 5);
  if (said.length > 0)
    return outage("disk-full", "The disk was full during the scenario. Make room, and run again.", said);
  const full = erred && folders.find(isFull);
  return full ? outage("disk-full", `The disk was full under ${full}. Make room, and run again.`, lines.slice(-5)) : null;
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
  findOutage,
  refuseOutage,
  externalFailure,
  serviceLoss
};
