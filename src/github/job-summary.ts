import fs from 'node:fs';

/** Over 1 MiB the runner drops a summary whole. The rest is room for its masks, which can be longer than a secret. */
export const maxSummaryBytes = 1_000_000;

export function writeJobSummary(markdown: string): void {
  const file = process.env.GITHUB_STEP_SUMMARY;
  if (!file) throw new Error('GITHUB_STEP_SUMMARY is not set');
  fs.appendFileSync(file, markdown);
}
