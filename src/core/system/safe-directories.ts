import fs from 'node:fs';
import path from 'node:path';

/**
 * In a job with `container:` another user owns the checkout, and git refuses to work there. These flags vouch for the
 * folders from the job's workspace down to `folder`, one of which is the checkout's top, and for no other.
 */
export function safeDirectoryFlags(folder: string): string[] {
  const workspace = process.env.GITHUB_WORKSPACE;
  if (!workspace || !fs.existsSync(workspace) || !fs.existsSync(folder)) return [];
  const top = fs.realpathSync(workspace);
  const names = path.relative(top, fs.realpathSync(folder)).split(path.sep).filter(Boolean);
  if (names[0] === '..') return [];
  const folders = [top, ...names.map((_, index) => path.join(top, ...names.slice(0, index + 1)))];
  return folders.flatMap((one) => ['-c', `safe.directory=${one}`]);
}
