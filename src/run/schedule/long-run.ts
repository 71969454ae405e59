import v8 from 'node:v8';

/** In a shorter run there is too little garbage to matter, and a changed flag costs the use of cached code. */
const manyScenarios = 100;

/** V8 lets the heap grow to four times what is in use, and writing a proof copies the whole record several times. */
export function spareMemoryFor(scenarios: number): void {
  if (scenarios >= manyScenarios) v8.setFlagsFromString('--heap-growing-percent=30');
}
