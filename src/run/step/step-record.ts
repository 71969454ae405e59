/** What the proof keeps of a step. */

import { ActionError, BlockedError } from '../../core/errors.ts';
import type { Observation } from '../../core/observation.ts';
import type { StepRecord } from '../../core/record.ts';
import type { Phase } from '../../core/result.ts';
import { oneLine } from '../../core/text/wording.ts';
import { bounded, boundedClaim, inEvidenceFile } from '../../evidence/limits.ts';
import type { PerformedStep } from '../../runtime/perform.ts';
import { isExpectation } from '../../steps/forms.ts';
import type { Step } from '../../steps/step.ts';
import type { Attempt } from '../attempt.ts';

const shownLength = 600;

/** The record of a step that has not run. */
export function blankRecord(step: Step, phase: Phase, spec: string): StepRecord {
  const { text, block, file, line, instruction, compiled } = step;
  const showsBlock = block !== undefined && text !== '' && !text.startsWith('curl ');
  const record: StepRecord = {
    text: showsBlock ? `${text} ${oneLine(block)}` : text,
    ...(file !== spec && { file }),
    ...(compiled && { compiled }),
    line,
    phase,
    expectation: isExpectation(instruction),
    proves: instruction ? step.proves : [],
    status: 'skipped',
    expected: '',
    actual: '',
    evidence: [],
    exhibits: [],
    startMs: 0,
    durationMs: 0,
  };
  if (instruction?.kind === 'manual') return { ...record, status: 'manual', actual: 'A person must check this.' };
  if (instruction) return record;
  const advice = step.hint?.message ?? 'Write it in the step language.';
  return { ...record, status: 'prose', actual: step.unplanned ?? `This is prose, not a step. ${advice}` };
}

export function completedRecord(attempt: Attempt, begun: StepRecord, performed: PerformedStep): StepRecord {
  const { type, claim, error, exhibits = [], actual = '' } = performed;
  const { redactor } = attempt.run;
  const expected = performed.expected ?? (!error ? '' : begun.expectation ? begun.text : 'it can be done');
  // A step that fails needs a file to cite, even one that touches nothing.
  const transcript = type ?? (error ? 'static' : undefined);
  return {
    ...begun,
    type,
    exhibits: exhibits.map((exhibit) => keptExhibit(attempt, exhibit, begun.line)),
    ...(performed.ofStub && { ofStub: true }),
    claim: claim && boundedClaim(claim, redactor),
    status: !error ? 'passed' : error instanceof BlockedError ? 'skipped' : 'failed',
    ...(error instanceof ActionError && { code: error.code }),
    expected: redactor.excerpt(expected, shownLength),
    actual: redactor.excerpt(error?.message ?? actual, shownLength),
    evidence: transcript ? [attempt.files.transcript(transcript)] : [],
    durationMs: attempt.elapsedMs - begun.startMs,
  };
}

function keptExhibit({ run, gaps }: Attempt, exhibit: Observation, line: number): Observation {
  const { kept, gaps: leftOut } = bounded(exhibit, inEvidenceFile, (text, length) =>
    run.redactor.excerpt(text, length),
  );
  for (const gap of [...leftOut, whyIncomplete(exhibit)]) if (gap) gaps.add(`Line ${line}: ${gap}.`);
  return kept;
}

/** A body that no step asked for is not missed. */
function whyIncomplete(exhibit: Observation): string | undefined {
  if (exhibit.kind !== 'http') return 'incomplete' in exhibit ? exhibit.incomplete : undefined;
  return exhibit.response?.cutOff === 'not-read' ? undefined : exhibit.response?.incomplete;
}
