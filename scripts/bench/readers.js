import { files, lines, markdownLines } from '../../test/properties/oversized.js';

const [small, large] = [100_000, 400_000];
/** A shorter time is mostly noise. */
const floorMs = 10;

function fastestMs(read, size) {
  const times = [0, 1].map(() => {
    const started = performance.now();
    read(size);
    return performance.now() - started;
  });
  return Math.min(...times);
}

/** Linear reading takes 4 times as long for 4 times the input, and quadratic reading 16 times. */
export async function readers() {
  const growths = Object.entries({ ...lines, ...markdownLines, ...files })
    .map(([name, read]) => ({ name, from: fastestMs(read, small), to: fastestMs(read, large) }))
    .map(({ name, from, to }) => ({ name, ratio: to / Math.max(from, floorMs) }))
    .sort((a, b) => b.ratio - a.ratio);
  const [{ name, ratio }] = growths;
  const size = 285_000;
  const scenarios = `${(fastestMs(files.scenarios, size) / 1000).toFixed(2)} s for ${files.scenarios(size).scenarios.length} scenarios`;
  return `${scenarios}; 4 times the input takes at most ${ratio.toFixed(1)} times as long (${name}), over ${growths.length} shapes`;
}
