/** How a run's findings and quarantine read, in any report. */
import { deltas, type QuarantineResult } from '../core/memory.ts';
import type { Finding, Result, ScenarioResult } from '../core/result.ts';
import { count } from '../core/text/wording.ts';

const spoken = (delta: string) => delta.toLowerCase().replace('_', ' ');

/** Empty for a run with nothing to compare with. */
export function deltaLine({ memory, base, findings }: Result): string {
  const isByBase = !memory?.compared && base !== null && findings.some(({ delta }) => delta);
  if (!memory && !isByBase) return '';
  if (memory && !memory.compared && !isByBase)
    return memory.role === 'default-branch'
      ? 'There is no baseline yet, so this run sets it'
      : 'There is no baseline to compare with';
  const counts = deltas.flatMap((delta) => {
    const amount = findings.filter((finding) => finding.delta === delta).length;
    return amount ? `${amount} ${spoken(delta)}` : [];
  });
  return `Against the ${isByBase ? 'base commit' : 'baseline'}: ${counts.join(', ') || 'nothing has changed'}`;
}

export function hasChanged({ delta }: Finding): boolean {
  return delta !== null && delta !== 'STILL_OPEN';
}

/** What is worth a reader's time: not what they were told last time, unless it fails this run. */
export function isNews(finding: Finding): boolean {
  return finding.delta !== 'STILL_OPEN' || finding.failsRun === true;
}

/** Such as "STILL_OPEN for 3 days, not checked in this run". */
export function statusOf({ delta, ageDays, checked }: Finding): string {
  if (delta !== 'STILL_OPEN') return delta ?? '';
  return `${delta} for ${count(ageDays ?? 0, 'day')}${checked === false ? ', not checked in this run' : ''}`;
}

export function onBaseNote({ onBase }: Pick<ScenarioResult, 'onBase'>): string {
  return onBase
    ? { introduced: 'Introduced here: the base commit does not have it.', same: 'The same on the base commit.' }[onBase]
    : '';
}

export function classOf(scenario: Pick<ScenarioResult, 'class' | 'classNote' | 'onBase' | 'quarantinedUntil'>): string {
  const until = scenario.quarantinedUntil && `Quarantined until ${scenario.quarantinedUntil.slice(0, 10)}.`;
  return [
    scenario.class && `Class: ${scenario.class.replace('-', ' ')}.`,
    scenario.classNote,
    onBaseNote(scenario),
    until,
  ]
    .filter(Boolean)
    .join(' ');
}

export function quarantineLine({ id, title, status, until, runs, failures, renewals }: QuarantineResult): string {
  const day = until.slice(0, 10);
  const measured = `it failed ${failures} of ${runs} runs`;
  const what = {
    added: `quarantined until ${day}, since ${measured}`,
    kept: `quarantined until ${day}`,
    renewed: `measured again and quarantined until ${day}, since ${measured}; renewal ${renewals}`,
    released: 'out of quarantine, since it passed every run',
    lifted: 'out of quarantine, since it now fails or is no longer the same scenario',
    expired: `its quarantine ended on ${day}, and the default branch has yet to measure it again`,
  };
  return `${id === title ? id : `${id} (${title})`}: ${what[status]}`;
}
