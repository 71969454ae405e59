import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

export const cli = path.join(import.meta.dirname, '../../dist/cli.js');

export function scratchFolder() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'proofgate-bench-'));
  process.on('exit', () => fs.rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The median wall time of a Node command, in seconds. One that does not exit 0 measures nothing. */
export function medianSeconds(runs, args, options) {
  const times = Array.from({ length: runs }, () => {
    const started = performance.now();
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${stdout}${stderr}`);
    return (performance.now() - started) / 1000;
  });
  return times.sort((a, b) => a - b)[Math.floor(runs / 2)];
}
