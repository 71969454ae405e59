import fs from 'node:fs';
import { apiSpec } from './api-spec.js';
import { example } from './apps.js';
import { proofgate } from './contenders.js';

const reportPeak =
  'data:text/javascript,process.on("exit",()=>console.error(`peak ${process.resourceUsage().maxRSS}`))';

/** The browser scenarios of the peer's benchmark, over and over. */
function browserSpec(scenarios) {
  const reading = fs.readFileSync(new URL('peer/reading.md', import.meta.url), 'utf8');
  const [, ...own] = reading.split(/^### VS-\d+/m);
  const sections = Array.from({ length: scenarios }, (_, index) => `### VS-${index + 1}${own[index % own.length]}`);
  return `## Verification Scenarios\n\n${sections.join('\n')}`;
}

function growth(specOf) {
  const [small, large] = [50, 500].map((scenarios) => {
    const specs = { 'many.md': specOf(scenarios) };
    const { seconds, stderr } = proofgate(
      { ...example, specs },
      { evidence: 'all', workers: 2, nodeFlags: ['--import', reportPeak] },
    );
    return { seconds, megabytes: (Number(/^peak (\d+)$/m.exec(stderr)[1]) * 1024) / 1e6 };
  });
  const ratio = large.seconds / small.seconds;
  const verdict = (met) => (met ? 'met' : 'MISSED');
  return [
    `50 scenarios in ${small.seconds.toFixed(1)} s and 500 in ${large.seconds.toFixed(1)} s, one run each`,
    `  ${ratio.toFixed(1)} times as long, against 11: ${verdict(ratio <= 11)}`,
    `  at most ${Math.round(large.megabytes)} MB resident, against 500: ${verdict(large.megabytes < 500)}`,
  ].join('\n');
}

export const apiScale = () => growth(apiSpec);
export const browserScale = () => growth(browserSpec);
