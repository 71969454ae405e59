import fs from 'node:fs';
import { causeOf } from '../client.ts';

/** Over 1 MiB the runner drops a summary whole. The rest is room for its masks, which can be longer than a secret. */
export const maxSummaryBytes = 1_000_000;

/** An outcome stands without its summary, so a failure is only a warning. */
export function writeJobSummary(markdown: string, warn: (warning: string) => void): void {
  try {
    const file = process.env.GITHUB_STEP_SUMMARY;
    if (!file) throw new Error('GITHUB_STEP_SUMMARY is not set');
    fs.appendFileSync(file, markdown);
  } catch (error) {
    warn(`The job summary was not written: ${causeOf(error)}.`);
  }
}
