/** The changed lines that nothing executed, over all shards. */

import { type FileExecution, formatRange, type LineRange } from '../core/execution.ts';
import type { Objection, RunRecord } from '../core/record.ts';
import type { NotExecuted, Result } from '../core/result.ts';
import { listOf } from '../core/text/wording.ts';

type Untested = Pick<Result, 'untested' | 'notMeasured'>;

export function judgeUntested({ executions = [] }: RunRecord): Untested {
  const byFile = Map.groupBy(
    executions.flatMap(({ files }) => files),
    ({ file }) => file,
  );
  const result: Untested = { untested: [], notMeasured: [] };
  for (const [file, all] of byFile) {
    const measured = all.filter(({ state }) => state === 'measured');
    if (measured.length === 0 && all.some(({ state }) => state === 'not-measured')) result.notMeasured.push(file);
    else result.untested.push(...rangesOf(file, measured.length > 0 ? measured : all));
  }
  return result;
}

/** A blank line or a bracket between two missed lines does not end their range. */
function rangesOf(file: string, parts: FileExecution[]): LineRange[] {
  const executed = new Set(parts.flatMap((part) => part.executed));
  const missed = new Set(parts.flatMap((part) => part.missed));
  const ranges: LineRange[] = [];
  for (const [from, to] of parts[0]?.changed ?? []) {
    let open: LineRange | undefined;
    for (let line = from; line <= to; line++) {
      if (executed.has(line)) open = undefined;
      else if (missed.has(line) && open) open.to = line;
      else if (missed.has(line)) {
        open = { file, from: line, to: line };
        ranges.push(open);
      }
    }
  }
  return ranges;
}

export function untestedEntries({ executions = [] }: RunRecord, { untested, notMeasured }: Untested): NotExecuted[] {
  const problems = [...new Set(executions.flatMap((execution) => execution.problems))];
  const advice =
    problems.join(' ') || 'A bundle needs source maps, and another runtime than Node needs "coverage.reports".';
  return [
    ...untested.map(({ file, from, to }) => ({
      what: to > from ? `Changed lines ${from} to ${to}` : `Changed line ${from}`,
      why: 'No scenario, comparison or suite executed this code.',
      file,
      line: from,
    })),
    ...notMeasured.map((file) => ({
      what: 'Changed code, not measured',
      why: `Its runtime told nothing of it. ${advice}`,
      file,
    })),
  ];
}

/** A part of a run cannot say what the whole executes. */
export function untestedObjections(
  { executions = [], settings }: RunRecord,
  { untested, notMeasured }: Untested,
): Objection[] {
  if (settings.partial || !executions.some(({ required }) => required)) return [];
  const objections: Objection[] = [];
  if (untested.length > 0) {
    const reason = `"coverage.required" is set, and nothing executed ${listOf(untested.map(formatRange))}.`;
    objections.push({ verdict: 'fail', reason });
  }
  if (notMeasured.length > 0) {
    const reason = `"coverage.required" is set, and these were not measured: ${listOf(notMeasured)}.`;
    objections.push({ verdict: 'blocked', reason });
  }
  return objections;
}
