import fs from 'node:fs';
import { apiSpec } from './api-spec.js';
import { playwrightTest, proofgate } from './contenders.js';
import { median } from './timing.js';

const reading = fs.readFileSync(new URL('peer/reading.md', import.meta.url), 'utf8');
const site = { specs: { 'spec.md': true, 'reading.md': reading }, file: 'site.spec.js' };
const rounds = 3;

/** The sides take turns, so that a change in the machine's speed falls on all of them. */
async function compare({ specs, file }, { evidence, peerEvidence = evidence, target }) {
  const times = { peer: [], 1: [], 2: [] };
  let result;
  for (let round = 0; round < rounds; round++) {
    const peer = await playwrightTest({ file, evidence: peerEvidence });
    times.peer.push(peer.seconds);
    for (const workers of [1, 2]) {
      const own = proofgate({ specs, evidence, workers });
      ({ result } = own);
      if (result.scenarios.length !== peer.passed)
        throw new Error(`proofgate passed ${result.scenarios.length} scenarios, and the peer ${peer.passed} tests.`);
      times[workers].push(own.seconds);
    }
  }
  const shown = (seconds) => `${median(seconds).toFixed(2)} s (${seconds.map((one) => one.toFixed(2)).join(', ')})`;
  const line = (workers) => {
    const ratio = median(times[workers]) / median(times.peer);
    return `  --workers ${workers}: ${shown(times[workers])}, ${ratio.toFixed(2)} of the peer: ${ratio <= target ? 'met' : 'MISSED'}`;
  };
  const pages = result.scenarios.flatMap(({ browser }) => browser?.pages ?? []);
  const repeats = pages.filter(({ sameAs }) => sameAs).length;
  return [
    `${result.scenarios.length} scenarios, the median of ${rounds}; the target is ${target}`,
    `  Playwright Test, 2 workers: ${shown(times.peer)}`,
    line(2),
    line(1),
    ...(pages.length ? [`  ${pages.length} pages, of which ${repeats} were identical to an earlier one`] : []),
  ].join('\n');
}

export const evidence = () => compare(site, { evidence: true, target: 0.5 });
export const lean = () => compare(site, { evidence: false, target: 0.7 });
export const api = () =>
  compare(
    { specs: { 'api.md': apiSpec(100) }, file: 'api.spec.js' },
    { evidence: true, peerEvidence: false, target: 0.3 },
  );
