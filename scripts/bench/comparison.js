import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { cli, median, repository, rounds, scratchFolder, timed } from './timing.js';

/** A repository of one commit, beside the packages that the examples import. */
function committedCopy(example) {
  const parent = scratchFolder();
  const root = path.join(parent, example);
  const filter = (file) => !file.includes('.proofgate');
  fs.cpSync(path.join(repository, 'examples', example), root, { recursive: true, filter });
  fs.symlinkSync(path.join(repository, 'node_modules'), path.join(parent, 'node_modules'));
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Bench', '-c', 'user.email=bench@example.test', ...args], { cwd: root });
  git('init', '-q');
  git('add', '.');
  git('commit', '-qm', 'The base');
  return root;
}

export function comparison() {
  const lines = ['newsletter', 'taskboard'].map((example) => {
    const cwd = committedCopy(example);
    fs.appendFileSync(path.join(cwd, 'server.js'), '// A change.\n');
    const seconds = (...flags) => timed([cli, 'verify', '--out', scratchFolder(), ...flags], { cwd }).seconds;
    const pairs = Array.from({ length: rounds }, () => ({ alone: seconds(), compared: seconds('--base', 'HEAD') }));
    const [alone, compared] = ['alone', 'compared'].map((side) => median(pairs.map((pair) => pair[side])));
    return `${example} ${compared.toFixed(1)} s with it and ${alone.toFixed(1)} s without, or ${(compared / alone).toFixed(2)} times`;
  });
  return `${lines.join('; ')}; the median of ${rounds}`;
}
