// Measures speed. `npm run bench -- gate` runs one benchmark, and with no name it runs them all.
import os from 'node:os';
import { gate } from './bench/gate.js';

const benchmarks = { gate };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(benchmarks);
const unknown = names.find((name) => !benchmarks[name]);
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There is ${Object.keys(benchmarks).join(', ')}.`);
  process.exit(2);
}
console.log(`Node ${process.version} on ${os.availableParallelism()} cores of ${os.cpus()[0]?.model}`);
for (const name of names) console.log(`${name}: ${await benchmarks[name]()}`);
