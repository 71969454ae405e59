/** Whatever goes wrong while evidence is gathered is a gap in it, and never a verdict. */

import { messageOf } from '../../core/errors.ts';
import { inTime, unlessAborted } from '../../core/system/waiting.ts';
import { tooLate } from '../../runtime/screen.ts';
import type { Attempt } from '../attempt.ts';

const limitMs = 90_000;

export function inEvidenceTime<T>({ run }: Attempt, work: Promise<T>): Promise<T> {
  return unlessAborted(inTime(work, limitMs, tooLate), run.signal);
}

/** To go inside a sentence. */
export const briefCause = (error: unknown) => messageOf(error).replace(/\.?(\n.*)?$/s, '');
