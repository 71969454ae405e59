import { shorten } from '../core/text/wording.ts';
import { parseStep } from '../steps/parse.ts';
import { type DraftRequirement, emptyLists, isRunnableCheck, titleLength } from './draft.ts';
import type { Entry } from './import/entries.ts';
import type { Grid } from './import/grid.ts';
import { isEarsSentence, isPlaceholder, isVerdict } from './import/keywords.ts';
import { entryScenario } from './import/listed-scenarios.ts';
import type { Document } from './read/step-list.ts';

export type RequirementKind = 'requirement' | 'criterion' | 'edge-case';

export interface Requirement {
  id: string;
  kind: RequirementKind;
  text: string;
  line: number;
}

/** An id that says what it is, whatever heading it is under. */
export function isRequirementId(id: string | undefined): boolean {
  return /^(REQ|EDGE|N?FR|AC|EC)([-_]?\d|[-_][A-Z]+[-_]?\d)/i.test(id ?? '');
}

export function kindOf(id: string | undefined, kind: RequirementKind | undefined): RequirementKind {
  if (/^(EDGE|EC)[-_]?\d/i.test(id ?? '')) return 'edge-case';
  return /^AC[-_]?\d/i.test(id ?? '') ? 'criterion' : (kind ?? 'requirement');
}

const wordy =
  /requirement|description|criteri|scenario|case|behaviou?r|expected|statement|condition|^(given|when|then)$/i;
const bookkeeping = /^(priority|status|type|owner|source|notes?)$/i;

export function rowRequirements(
  { titles, idColumn, rows }: Grid,
  kind: RequirementKind | undefined,
  document: Document,
) {
  const textColumns = titles.flatMap((title, column) => (wordy.test(title) && column !== idColumn ? [column] : []));
  const criterionColumn = titles.findIndex((title) => /criteri|^acceptance/i.test(title));
  return rows.map(({ id, line, cells }): DraftRequirement => {
    // With "Expected" alone, the situation is in a column that has another name.
    const isHalf = textColumns.length === 1 && /expected|behaviou?r/i.test(titles[textColumns[0] ?? 0] ?? '');
    const chosen = isHalf ? [] : textColumns.flatMap((column) => cells[column]?.text || []);
    const all = cells.flatMap((cell, column) => (!bookkeeping.test(titles[column] ?? '') && cell.text) || []);
    const text = (chosen.length ? chosen : all).join(': ');
    const own = kindOf(id, kind);
    const criterion = cells[criterionColumn];
    const check = () => {
      const source = { file: document.file, origin: document.origin, line, column: 1 };
      const steps = (criterion?.lines ?? [text]).map((written) => parseStep({ ...source, text: written }));
      const main = steps.length && steps.every(({ instruction }) => instruction) ? steps : [{ ...source, text }];
      return [{ ...emptyLists(), title: shorten(text, titleLength), line, main }];
    };
    const hasCheck =
      own === 'criterion' || (criterion !== undefined && !isPlaceholder(criterion.text.replace(/^[-–—]$/, '')));
    return { id, kind: own, text, line, ...(hasCheck && { check, steps: () => check().find(isRunnableCheck) }) };
  });
}

export function entryRequirements(
  entry: Entry,
  kind: RequirementKind | undefined,
  document: Document,
  parent?: DraftRequirement,
): DraftRequirement[] {
  const { id, text, line } = entry;
  const isOne = id !== undefined || (entry.entries.length === 0 && !isPlaceholder(text) && !isVerdict(text));
  const own: DraftRequirement = { id, kind: kindOf(id, kind), text, line, parent };
  const isStated = entry.form === 'clauses' || (entry.form === 'paragraph' && isEarsSentence(text));
  if (entry.entries.length === 0 && (own.kind === 'criterion' || isStated))
    own.check = () => [entryScenario(entry, document)];
  if (/\bexpect /i.test(text)) own.steps = () => [entryScenario(entry, document)].find(isRunnableCheck);
  const nested = entry.entries.flatMap((child) => entryRequirements(child, kind, document, isOne ? own : parent));
  return isOne ? [own, ...nested] : nested;
}
