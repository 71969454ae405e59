// How long a person waits while writing a scenario.
import { spawn } from 'node:child_process';
import { on, once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { cli, median, repository, scratchFolder, timed } from './timing.js';

const cwd = path.join(repository, 'examples/newsletter');
const rounds = [1, 2, 3, 4, 5];
const steps = (round) => [
  'Open /',
  `Fill "Email" with "reader${round}@example.test"`,
  'Click button "Subscribe"',
  'Expect heading "Check your inbox" is visible',
];

export function tryStep() {
  const { stdout } = timed([cli, 'try', '--json'], { cwd, input: rounds.flatMap(steps).join('\n') });
  const times = JSON.parse(stdout).steps.map(({ durationMs }) => durationMs);
  return `a step takes ${median(times)} ms at the median and ${Math.max(...times)} ms at most, over ${times.length} steps`;
}

export async function watch() {
  const spec = path.join(scratchFolder(), 'spec.md');
  const write = (round) =>
    fs.writeFileSync(spec, `## Verification Scenarios\n\n### VS-1: Subscribing\n\n- ${steps(round).join('\n- ')}\n`);
  write(0);
  const watcher = spawn(process.execPath, [cli, 'verify', '--watch', spec], { cwd });
  const result = async () => {
    for await (const [text] of on(watcher.stdout, 'data', { close: ['end'] })) {
      if (text.includes('1 of 1 scenario passed')) return;
      if (text.includes('Watching for edits')) break;
    }
    throw new Error('The watched scenario did not pass');
  };
  const seconds = [];
  try {
    await result();
    for (const round of rounds) {
      const started = performance.now();
      write(round);
      await result();
      seconds.push((performance.now() - started) / 1000);
    }
  } finally {
    if (watcher.kill('SIGINT')) await once(watcher, 'close');
  }
  return `${median(seconds).toFixed(2)} s from saving a scenario of 4 steps to its result, the median of ${rounds.length}`;
}
