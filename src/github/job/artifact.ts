import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { ArtifactClient } from '@actions/artifact';
import { messageOf } from '../../core/errors.ts';
import { isInside } from '../../core/text/text-file.ts';
import { withDeadline } from '../deadline.ts';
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
export function uploadArtifact({ run, name, folder, files, signal }: Artifact): Promise<string> {
  const paths = files.map((file) => path.join(folder, file));
  return uploadUnderFreeName(run, name, signal, (client, free) => client.uploadArtifact(free, paths, folder));
}

/** One file as it is. The artifact takes the file's name, so a copy is sent that is named after the proof. */
export async function uploadUnzipped({
  run,
  name,
  file,
  signal,
}: Omit<Artifact, 'folder' | 'files'> & { file: string }): Promise<string> {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-report-'));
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

async function uploadUnderFreeName(
  run: WorkflowRun,
  wanted: string,
  signal: AbortSignal,
  send: (client: ArtifactClient, name: string) => Promise<{ id?: number }>,
): Promise<string> {
  const { default: client } = await import('@actions/artifact');
  const name = artifactName(wanted);
  // The client throws from a stream's callback when it cannot read a file, which would end the process.
  const { promise: crashed, reject: onCrash } = Promise.withResolvers<never>();
  process.on('uncaughtException', onCrash);
  try {
    const sent = send(client, name).catch((error: unknown) => {
      // Another job of a matrix, or an earlier attempt of this one, has the name.
      if (!messageOf(error).includes('(409)')) throw error;
      return send(client, `${name}-${randomBytes(4).toString('hex')}`);
    });
    const { id } = await withDeadline(Promise.race([sent, crashed]), deadlineMs, signal);
    return `${run.url}/artifacts/${id}`;
  } finally {
    process.off('uncaughtException', onCrash);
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
