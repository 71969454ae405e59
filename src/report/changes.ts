/** What else changed, as text. */

import type { Change } from '../core/change.ts';
import type { Result } from '../core/result.ts';
import { count, printable } from '../core/text/wording.ts';
import { type Cite, folded } from './markdown-sections.ts';
import { block, code, paragraphs, text } from './markdown-text.ts';

const replayAdvice =
  'To see it again, start the change and take these steps. A curl command needs the port of that start:';

export function diffLines({ before, after }: Change): string[] {
  const marked = (mark: string, lines: string) => (lines ? lines.split('\n').map((line) => `${mark} ${line}`) : []);
  return [...marked('-', before), ...marked('+', after)];
}

export function renderDiffFile(change: Change): string {
  const lines = [
    change.message,
    '',
    '--- base',
    '+++ change',
    ...diffLines(change),
    '',
    replayAdvice,
    ...change.replay,
  ];
  return printable(`${lines.join('\n')}\n`);
}

/** How much was compared, and what came of it. Empty where nothing was. */
export function comparisonLine({ compared, changes, base }: Result): string {
  if (!compared) return '';
  const inputs = [
    count(compared.scenarios, 'scenario or journey', 'scenarios and journeys'),
    count(compared.pages, 'linked page'),
    `${count(compared.impostors, 'request')} as someone else`,
    count(compared.variations, 'unusual input'),
  ];
  const breaks = changes.filter(({ breaking }) => breaking).length;
  const accepted = changes.filter(({ meant }) => meant !== undefined).length;
  const ofBreaks = [breaks && count(breaks, 'break'), accepted && count(accepted, 'accepted break')].filter(Boolean);
  const found = `${ofBreaks.join(', ') || 'No break'} and ${count(changes.length - breaks - accepted, 'other difference')}`;
  return `${found} against ${base?.slice(0, 7)}, over ${inputs.join(', ')}`;
}

const standingOf = ({ breaking, meant, kind }: Change) =>
  breaking ? `**Breaks** (${kind})` : meant ? `Meant (${kind})` : kind;
const itemOf = (change: Change) =>
  `- ${standingOf(change)}: ${text(`${change.message}.${change.meant ? ` ${change.meant}` : ''}`)}`;

/** For the comment, with no body, row or mail. */
export function briefChanges(result: Result, most: number): string {
  if (!result.compared) return '';
  const list = (changes: Change[]) =>
    [
      ...changes.slice(0, most).map(itemOf),
      ...(changes.length > most ? [`- ${changes.length - most} more.`] : []),
    ].join('\n');
  const [told, others] = [true, false].map((isTold) =>
    result.changes.filter(({ breaking, meant }) => (breaking || meant !== undefined) === isTold),
  ) as [Change[], Change[]];
  return paragraphs([
    '### What else changed',
    `${comparisonLine(result)}.`,
    list(told),
    folded(count(others.length, 'other difference'), list(others)),
  ]);
}

export function fullChanges(result: Result, heading: string, cite: Cite, most = Infinity): string {
  if (!result.compared) return '';
  const entries = result.changes
    .slice(0, most)
    .map((change) =>
      paragraphs([
        `${itemOf(change).slice(2)} ${code(change.id)}`,
        block(diffLines(change).join('\n'), 'diff'),
        change.breaking && paragraphs([replayAdvice, block(change.replay.join('\n'))]),
        `Evidence: ${change.evidence.map(cite).join(', ')}`,
      ]),
    );
  return paragraphs([`${heading} What else changed`, `${comparisonLine(result)}.`, ...entries]);
}
