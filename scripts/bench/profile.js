// Where the processor time goes on Gitea, and the least that a run could take if the runner itself cost nothing.
import os from 'node:os';
import path from 'node:path';
import { gitea } from './apps.js';
import { playwrightTest, proofgate } from './contenders.js';

const nodeFlags = [path.join(import.meta.dirname, 'process-tree.js')];

function described(title, { seconds, stderr }) {
  const parts = Object.entries(JSON.parse(/^processor time (.*)$/m.exec(stderr)[1])).sort();
  const outside = parts.filter(([part]) => /^Chromium|^The app/.test(part));
  const floor = outside.reduce((sum, [, spent]) => sum + spent, 0) / os.availableParallelism();
  return [
    `  ${title}: ${seconds.toFixed(1)} s, with a floor of ${floor.toFixed(1)} s`,
    ...parts.map(([part, spent]) => `    ${part}: ${spent.toFixed(1)} s`),
  ];
}

export async function giteaProfile() {
  const own = (evidence) => proofgate(gitea, { evidence, workers: 2, nodeFlags });
  const peer = (evidence) => playwrightTest(gitea, { evidence, nodeFlags });
  return [
    'processor time, one run each',
    ...described('The peer, lean', await peer(false)),
    ...described('The peer, with evidence', await peer(true)),
    ...described('proofgate, lean', own('none')),
    ...described('proofgate, with evidence', own('alike')),
    ...described('proofgate, with every default', own('all')),
  ].join('\n');
}
