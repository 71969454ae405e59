import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const repository = path.resolve(import.meta.dirname, '../..');
export const cli = path.join(repository, 'dist/cli.js');

/** How often each side of a comparison runs. */
export const rounds = Number(process.env.ROUNDS ?? 3);

let parent;

export function scratchFolder() {
  if (!parent) process.on('exit', () => fs.rmSync(parent, { recursive: true, force: true }));
  parent ??= fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-bench-'));
  return fs.mkdtempSync(path.join(parent, 'run-'));
}

/** Runs a Node command, and gives its wall time and output. One that does not exit 0 measures nothing. */
export function timed(args, options) {
  const started = performance.now();
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    ...options,
  });
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
  return { seconds: (performance.now() - started) / 1000, stdout, stderr };
}

export const median = (values) => values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)];

export function medianSeconds(runs, args, options) {
  return median(Array.from({ length: runs }, () => timed(args, options).seconds));
}
