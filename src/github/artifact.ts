import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { messageOf } from '../core/errors.ts';
import { isInside } from '../core/text/text-file.ts';
import { withDeadline } from './deadline.ts';
import type { WorkflowRun } from './event.ts';

interface Artifact {
  run: WorkflowRun;
  name: string;
  folder: string;
  /** Relative to the folder. */
  files: string[];
  signal: AbortSignal;
}

const deadlineMs = 10 * 60_000;

export const artifactName = (wanted: string) => wanted.replace(/[^\p{L}\p{N}_. -]+/gu, '-');

/** Gives the address of the uploaded artifact. */
export async function uploadArtifact({ run, name, folder, files, signal }: Artifact): Promise<string> {
  // The client throws from a stream's callback when it cannot read a file, which would end the process.
  const { promise: crashed, reject: onCrash } = Promise.withResolvers<never>();
  process.on('uncaughtException', onCrash);
  try {
    const paths = files.map((file) => path.join(folder, file));
    const { id } = await withDeadline(
      Promise.race([uploadUnderFreeName(name, paths, folder), crashed]),
      deadlineMs,
      signal,
    );
    return `${run.url}/artifacts/${id}`;
  } finally {
    process.off('uncaughtException', onCrash);
  }
}

async function uploadUnderFreeName(wanted: string, paths: string[], folder: string): Promise<{ id?: number }> {
  const { default: client } = await import('@actions/artifact');
  const name = artifactName(wanted);
  try {
    return await client.uploadArtifact(name, paths, folder);
  } catch (error) {
    // Another job of a matrix, or an earlier attempt of this one, has the name.
    if (!messageOf(error).includes('(409)')) throw error;
    return client.uploadArtifact(`${name}-${randomBytes(4).toString('hex')}`, paths, folder);
  }
}

/** Those of this workflow run, from all its attempts. */
export async function listArtifacts(signal: AbortSignal): Promise<{ id: number; name: string }[]> {
  const { default: client } = await import('@actions/artifact');
  return (await withDeadline(client.listArtifacts(), deadlineMs, signal)).artifacts;
}

/** The client's own unzipping is left out of the bundle. */
export async function downloadArtifact(id: number, folder: string, signal: AbortSignal): Promise<void> {
  const [{ default: client }, { unzipSync }] = await Promise.all([import('@actions/artifact'), import('fflate')]);
  const zipped = `${folder}.zipped`;
  await withDeadline(client.downloadArtifact(id, { path: zipped, skipDecompress: true }), deadlineMs, signal);
  const [zip = ''] = fs.readdirSync(zipped);
  for (const [name, content] of Object.entries(unzipSync(fs.readFileSync(path.join(zipped, zip))))) {
    const file = path.resolve(folder, name);
    if (name.endsWith('/') || !isInside(folder, file)) continue;
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
  fs.rmSync(zipped, { recursive: true });
}
