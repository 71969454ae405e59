/** A tried step and a page, as lines for a person or an agent. */

import { inert, oneLine } from '../../core/text/wording.ts';
import type { PageView } from './effects.ts';
import type { TriedStep } from './session.ts';

const mostTargets = 60;
const marks = { passed: '✓', failed: '✗', blocked: '-' };

function listed(mark: string, targets: string[], most: number): string[] {
  const more = targets.length > most ? [`    … and ${targets.length - most} more, which /page lists`] : [];
  return [...targets.slice(0, most).map((target) => `    ${mark}${target}`), ...more];
}

export function stepLines({
  text,
  status,
  expected,
  actual,
  page,
  responses = [],
  rows = [],
  mail = [],
}: TriedStep): string[] {
  const isTelling = status !== 'passed' || /^(Save|Set|Calculate|Try)\b/i.test(text);
  return [
    `${marks[status]} ${text}`,
    ...(status === 'failed' && expected !== 'it can be done' && expected !== 'a step'
      ? [`  expected: ${oneLine(expected)}`]
      : []),
    ...(isTelling && actual ? [`  ${oneLine(actual)}`] : []),
    ...responses.map((line) => `  response: ${line}`),
    ...rows.map((line) => `  row: ${line}`),
    ...mail.map((line) => `  mail ${line}`),
    ...(page
      ? [
          `  page: ${page.url}${page.isNew && page.kept > 0 ? `, with ${page.kept} targets of the last page and` : ''}`,
          ...listed(page.isNew ? '' : '+ ', page.added, mostTargets),
          ...listed('- ', page.removed, 10),
        ]
      : []),
  ].map(inert);
}

export function pageLines(page: PageView | null): string[] {
  if (!page) return ['No page is open. Try an Open step first.'];
  return [`page: ${page.url} "${page.title}"`, ...listed('', page.targets, Infinity)].map(inert);
}
