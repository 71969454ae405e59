import {
  causeOf,
  withDeadline
} from "./github-repository.js";
import {
  isInside
} from "./core-text-text-file.js";
import {
  messageOf
} from "./core-errors.js";

// src/github/job/artifact.ts
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
var deadlineMs = 10 * 6e4;
var artifactName = (wanted) => wanted.replace(/[^\p{L}\p{N}_. -]+/gu, "-");
function uploadArtifact({ run, name, folder, files, signal }) {
  const paths = files.map((file) => path.join(folder, file));
  return uploadUnderFreeName(run, name, signal, (client, free) => client.uploadArtifact(free, paths, folder));
}
async function uploadUnzipped({
  run,
  name,
  file,
  signal
}) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "proofgate-report-"));
  try {
    return await uploadUnderFreeName(run, name, signal, (client, free) => {
      const copy = path.join(folder, `${free}${path.extname(file)}`);
      fs.copyFileSync(file, copy);
      return client.uploadArtifact(free, [copy], folder, { skipArchive: true });
    });
  } finally {
    fs.rmSync(folder, { recursive: true, force: true });
  }
}
async function uploadUnderFreeName(run, wanted, signal, send) {
  const { default: client } = await import("./vendor/actions-artifact.js");
  const name = artifactName(wanted);
  const { promise: crashed, reject: onCrash } = Promise.withResolvers();
  process.on("uncaughtException", onCrash);
  try {
    const sent = send(client, name).catch((error) => {
      if (!messageOf(error).includes("(409)")) throw error;
      return send(client, `${name}-${randomBytes(4).toString("hex")}`);
    });
    const { id } = await withDeadline(Promise.race([sent, crashed]), deadlineMs, signal);
    return `${run.url}/artifacts/${id}`;
  } finally {
    process.off("uncaughtException", onCrash);
  }
}
async function listArtifacts(signal) {
  const { default: client } = await import("./vendor/actions-artifact.js");
  return (await withDeadline(client.listArtifacts(), deadlineMs, signal)).artifacts;
}
async function downloadArtifact(id, folder, signal) {
  const [{ default: client }, { unzipSync }] = await Promise.all([import("./vendor/actions-artifact.js"), import("./vendor/fflate.js")]);
  const zipped = `${folder}.zipped`;
  await withDeadline(client.downloadArtifact(id, { path: zipped, skipDecompress: true }), deadlineMs, signal);
  const [zip = ""] = fs.readdirSync(zipped);
  for (const [name, content] of Object.entries(unzipSync(fs.readFileSync(path.join(zipped, zip))))) {
    const file = path.resolve(folder, name);
    if (name.endsWith("/") || !isInside(folder, file)) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  fs.rmSync(zipped, { recursive: true });
}

// src/github/job/job-summary.ts
import fs2 from "node:fs";
var maxSummaryBytes = 1e6;
function writeJobSummary(markdown, warn) {
  try {
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (!file) throw new Error("GITHUB_STEP_SUMMARY is not set");
    fs2.appendFileSync(file, markdown);
  } catch (error) {
    warn(`The job summary was not written: ${causeOf(error)}.`);
  }
}

export {
  artifactName,
  uploadArtifact,
  uploadUnzipped,
  listArtifacts,
  downloadArtifact,
  maxSummaryBytes,
  writeJobSummary
};
