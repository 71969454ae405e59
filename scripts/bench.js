// Measures speed. `npm run bench -- gate` runs one benchmark, and with no name it runs them all.
import os from 'node:os';
import { evidence, giteaDefaults, giteaEvidence, giteaLean, lean } from './bench/against-peer.js';
import { comparison } from './bench/comparison.js';
import { browserVersion } from './bench/contenders.js';
import { gate } from './bench/gate.js';
import { giteaProfile } from './bench/profile.js';
import { readers } from './bench/readers.js';
import { apiScale, browserScale } from './bench/scale.js';

import { tryStep, watch } from './bench/writing.js';

const benchmarks = {
  'gitea-evidence': giteaEvidence,
  'gitea-lean': giteaLean,
  'gitea-defaults': giteaDefaults,
  'gitea-profile': giteaProfile,
  evidence,
  lean,
  comparison,
  try: tryStep,
  watch,

  gate,
  readers,
  'api-scale': apiScale,
  'browser-scale': browserScale,
};
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const unknown = names.find((name) => !benchmarks[name]);
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There is ${Object.keys(benchmarks).join(', ')}.`);
  process.exit(2);
}
console.log(
  `Node ${process.version} and ${browserVersion()}, on ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`,
);
for (const name of names) console.log(`${name}: ${await benchmarks[name]()}`);
