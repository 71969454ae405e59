import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';

export const surfaceText = (name) => fs.readFileSync(path.join(import.meta.dirname, 'surface', name), 'utf8');

export const surface = (name) => JSON.parse(surfaceText(name));

/** Additions are fine. */
export function assertNoneGone(released, current, what) {
  const gone = released.filter((entry) => !current.includes(entry));
  assert.ok(gone.length === 0, `Gone from ${what}:\n${gone.map((entry) => `  ${entry}`).join('\n')}`);
}
