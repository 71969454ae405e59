import { example, gitea } from './apps.js';
import { playwrightTest, proofgate } from './contenders.js';
import { median, rounds } from './timing.js';

const shown = (seconds) => `${median(seconds).toFixed(1)} s (${seconds.map((one) => one.toFixed(1)).join(', ')})`;

function ratioLine(own, other, target) {
  const ratio = median(own) / median(other);
  return `  ${ratio.toFixed(2)} times, against ${target}: ${ratio <= target ? 'met' : 'MISSED'}`;
}

/** The sides take turns, so that a change in the machine's speed falls on both. */
async function compare(app, evidence, target) {
  const times = { peer: [], own: [] };
  let result;
  for (let round = 0; round < rounds; round++) {
    const peer = await playwrightTest(app, { evidence: evidence !== 'none' });
    const own = proofgate(app, { evidence, workers: 2 });
    ({ result } = own);
    if (result.scenarios.length !== peer.passed)
      throw new Error(`proofgate passed ${result.scenarios.length} scenarios, and the peer ${peer.passed} tests.`);
    times.peer.push(peer.seconds);
    times.own.push(own.seconds);
  }
  const pages = result.scenarios.flatMap(({ browser }) => browser?.pages ?? []);
  const repeats = pages.filter(({ sameAs }) => sameAs).length;
  return [
    `${result.scenarios.length} scenarios on 2 workers, the median of ${rounds}`,
    `  Playwright Test: ${shown(times.peer)}`,
    `  proofgate: ${shown(times.own)}`,
    ratioLine(times.own, times.peer, target),
    ...(pages.length ? [`  ${pages.length} pages, of which ${repeats} were identical to an earlier one`] : []),
  ].join('\n');
}

export const evidence = () => compare(example, 'alike', 0.5);
export const lean = () => compare(example, 'none', 0.7);
export const giteaEvidence = () => compare(gitea, 'alike', 0.5);
export const giteaLean = () => compare(gitea, 'none', 0.7);

export function giteaDefaults() {
  const seconds = (evidence) => proofgate(gitea, { evidence, workers: 2 }).seconds;
  const pairs = Array.from({ length: rounds }, () => [seconds('all'), seconds('none')]);
  const [all, none] = [0, 1].map((side) => pairs.map((pair) => pair[side]));
  return [
    `on 2 workers, the median of ${rounds}`,
    `  Every default: ${shown(all)}`,
    `  No evidence and no audits: ${shown(none)}`,
    ratioLine(all, none, 1.6),
  ].join('\n');
}
