/** Why checks failed, as text. */

import type { Cause } from '../core/cause.ts';
import { formatRange } from '../core/execution.ts';
import { listOf, shorten } from '../core/text/wording.ts';
import { code, paragraphs, text } from './markdown-text.ts';

const mostHunks = 12;

export const subjectOf = ({ scenario, finding }: Cause) => finding ?? shorten(scenario, 200);

/** Failures that have one cause are told together. */
export function causeGroups(causes: Cause[]): { subjects: string; cause: Cause }[] {
  const groups = Map.groupBy(causes, ({ commit, hunks, note }) => JSON.stringify([commit, hunks, note]));
  return [...groups.values()].flatMap(([cause, ...others]) =>
    cause ? { subjects: listOf([cause, ...others].map(subjectOf)), cause } : [],
  );
}

export const placesOf = ({ hunks }: Pick<Cause, 'hunks'>) => listOf(hunks.map(formatRange), mostHunks);

export function causeLines(causes: Cause[]): string[] {
  return causeGroups(causes).flatMap(({ subjects, cause }) => [
    `cause of ${subjects}: ${placesOf(cause) || 'not found'}`,
    ...(cause.commit ? [`  first bad commit: ${cause.commit.slice(0, 7)}`] : []),
    `  ${cause.note}`,
  ]);
}

export function causeSection(causes: Cause[], heading: string): string {
  const items = causeGroups(causes).map(({ subjects, cause }) => {
    const places = cause.hunks.length > 0 ? ` ${code(placesOf(cause))}.` : '';
    const commit = cause.commit ? ` The first bad commit is ${cause.commit.slice(0, 7)}.` : '';
    return `- **${text(subjects)}**:${places}${commit} ${text(cause.note)}`;
  });
  return items.length > 0 ? paragraphs([`${heading} Why it failed`, items.join('\n')]) : '';
}
