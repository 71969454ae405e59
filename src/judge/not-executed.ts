import { pathOf } from '../core/page.ts';
import { allSteps, type RunRecord } from '../core/record.ts';
import type { Coverage, NotExecuted, ScenarioResult } from '../core/result.ts';
import { count } from '../core/text/wording.ts';

/** Everything that the specs ask for and the run did not check. */
export function listNotExecuted(record: RunRecord, scenarios: ScenarioResult[], coverage: Coverage[]): NotExecuted[] {
  const entries: NotExecuted[] = [];
  const leftOut = record.shardsMissing ? 'No shard ran it.' : `Left out by ${record.shard ? '--shard' : '--only'}.`;
  if (record.settings.quick)
    entries.push({
      what: 'Retries, audits, video and unasked pictures',
      why: 'This was a quick run, which is not recorded and counts for no contract.',
    });
  if (record.specs.length === 0 && !record.suites?.length) {
    const why = record.shardsMissing ? leftOut : 'None was named or found. Set "specs" in the config.';
    entries.push({ what: 'Any spec', why });
  }
  for (const { path: file, draft, scenarios: written } of record.specs) {
    if (draft) entries.push({ what: file, why: 'The spec is a draft.', file });
    else if (written.length === 0) entries.push({ what: file, why: 'The spec has no scenarios.', file });
    for (const { id, title, line, selected, skipped } of draft ? [] : written) {
      const why = selected ? skipped && `Skipped: ${skipped}` : leftOut;
      if (why) entries.push({ what: `${id}: ${title}`, why, file, line });
    }
  }
  for (const file of record.passedOver ?? [])
    entries.push({
      what: file,
      why: 'It does not read as a spec, so it was passed over. Name it to have it read.',
      file,
    });
  entries.push(
    ...leftOutLines(record),
    ...scenarios.flatMap(leftIn),
    ...caveats(record),
    ...unauditedPages(record),
    ...unreviewed(record),
  );
  for (const { spec: file, id, text, line, status, scenarios: named } of coverage) {
    if (status !== 'not-verified') continue;
    const uncovered = `No scenario ${record.settings.partial ? 'of this run ' : ''}covers it.`;
    entries.push({
      what: `${id}: ${text}`,
      why: named.length ? `${named.join(', ')} did not prove it.` : uncovered,
      file,
      line,
    });
  }
  return entries;
}

export function leftOutLines({ specs }: RunRecord): NotExecuted[] {
  return specs.flatMap(({ path: file, draft, leftOut = [] }) =>
    draft ? [] : leftOut.map(({ line, text, why }) => ({ what: text, why, file, line })),
  );
}

export function unauditedPages({ specs }: RunRecord): NotExecuted[] {
  return specs.flatMap(({ path: file, scenarios }) =>
    scenarios.flatMap(({ id, line, attempts }) =>
      (attempts[0]?.browser?.unaudited ?? []).map(({ url, why }) => ({
        what: `${id}: the audits of ${pathOf(url)}`,
        why,
        file,
        line,
      })),
    ),
  );
}

function caveats({ specs }: RunRecord): NotExecuted[] {
  return specs.flatMap(({ path, scenarios }) =>
    scenarios.flatMap(({ id, line: start, attempts }) =>
      (attempts[0]?.caveats ?? []).map(({ what, why, file = path, line = start }) => ({
        what: `${id}: ${what}`,
        why,
        file,
        line,
      })),
    ),
  );
}

export function unreviewed({ specs }: RunRecord): NotExecuted[] {
  const causes = specs.flatMap(({ scenarios }) =>
    scenarios.flatMap(({ attempts }) => attempts.flatMap(({ browser }) => browser?.unreviewed ?? [])),
  );
  return [...new Set(causes)].map((why) => ({ what: 'The visual review', why }));
}

function leftIn({ spec, id, title, line, verdict, blockedBy, steps }: ScenarioResult): NotExecuted[] {
  if (verdict === 'skipped') return [];
  const whole = { what: `${id}: ${title}`, file: spec, line };
  const lines = allSteps(steps).flatMap((step): NotExecuted[] => {
    const setAside = step.status === 'skipped' && step.actual !== '' && verdict !== 'blocked';
    if (step.steps || !(step.status === 'prose' || step.status === 'manual' || setAside)) return [];
    return [{ what: `${id}: ${step.text}`, why: step.actual, file: step.file ?? spec, line: step.line }];
  });
  if (blockedBy) return [{ ...whole, why: blockedBy.reason }, ...lines];
  const unverified = steps.some(({ ofStub }) => ofStub)
    ? "It checks only a stub's own answer. Expect what the app makes of it."
    : 'No expectation ran.';
  if (verdict === 'not-verified') return [{ ...whole, why: unverified }, ...lines];
  const unreached = allSteps(steps).filter(({ status, actual }) => status === 'skipped' && actual === '');
  if (unreached.length === 0) return lines;
  const why = verdict === 'partial' ? 'They rest on a line that was not executed.' : 'An earlier step failed.';
  return [
    ...lines,
    {
      what: `${id}: ${count(unreached.length, 'later step')}`,
      why,
      file: unreached[0]?.file ?? spec,
      line: unreached[0]?.line,
    },
  ];
}
