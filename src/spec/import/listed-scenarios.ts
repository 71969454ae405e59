import type { Phase } from '../../core/result.ts';
import { shorten } from '../../core/text/wording.ts';
import { parseStep } from '../../steps/parse.ts';
import { type DraftScenario, emptyLists, isRunnableCheck, titleLength } from '../draft.ts';
import { scenarioName } from '../read/headings.ts';
import { splitId, withoutMarks } from '../read/identifier.ts';
import { inlineText } from '../read/outline.ts';
import { type Document, readListedSteps } from '../read/step-list.ts';
import type { Entry } from './entries.ts';
import type { Grid, Row } from './grid.ts';
import { keywordOf, linkField, outcomeField, remarkField, setupField } from './keywords.ts';

/** A list item or a paragraph as a scenario of its own. */
export function entryScenario(entry: Entry, document: Document): DraftScenario {
  const lists = readListedSteps(entry.blocks, document);
  const [first, ...rest] = lists.main;
  const written = withoutMarks(first?.text ?? '');
  const isFirstLine = first?.line === entry.line;
  const [lead, , bold] = (isFirstLine && /^(\*\*|__)(.+?)\1[:：.]?/.exec(written)) || [];
  const heading = bold && !keywordOf(written) ? scenarioName(inlineText(bold).replace(/[:：.]$/, '')) : undefined;
  const isTitled = heading && !splitId(heading.title).id && !/^scenario( \d+)?$/i.test(heading.title);
  const title = isTitled
    ? heading.title
    : scenarioName(isFirstLine && !keywordOf(written) ? inlineText(written) : entry.text).title;

  if (first && isFirstLine && !first.instruction) {
    const afterId = entry.id ? written.slice(written.indexOf(entry.id) + entry.id.length) : written;
    const bare = parseStep({ ...first, text: entry.id ? afterId.replace(/^[\s*_`\]):.–—-]+/, '') : afterId });
    const prose = { ...first, text: splitId(inlineText(written)).text || entry.text };
    const isOnlyTitle =
      rest.length > 0 &&
      first.block === undefined &&
      ((isTitled && lead === written) ||
        (entry.id !== undefined &&
          !bare.instruction &&
          !keywordOf(prose.text) &&
          isRunnableCheck({ setup: [], main: rest })));
    lists.main = isOnlyTitle ? rest : [bare.instruction ? bare : prose, ...rest];
  }
  const named = [entry.id, bold, ...(written.match(/\([^()]*\)|\[[^[\]]*\]/g) ?? [])].join(' ');
  const mentions = [...lists.mentions, { value: named, line: entry.line }];
  return { ...lists, mentions, id: entry.id ?? heading?.id, title: shorten(title, titleLength), line: entry.line };
}

const titleColumn =
  /^((test|verification) )?(scenario|case|test|title|name|summary|description|objective)( (name|title|description))?$/i;
const checkColumn =
  /scenario|\b(test|case|steps?|given|when|then|actions?|verif\w+|checks?|inputs?)\b|expect|esperad|attendu|erwartet|预期|期待|기대/i;
const outcomeColumn = /expect|^then$|esperad|attendu|erwartet|预期|期待|기대/i;

export function listsScenarios({ titles, rows }: Grid): boolean {
  return (
    rows.some(({ id }) => id !== undefined) || titles.length === 0 || titles.some((title) => checkColumn.test(title))
  );
}

/** A table of test cases, which says so whatever heading it is under. */
export function isCaseTable({ titles }: Grid): boolean {
  const namesCases = titles.some((title) => /^(test[- ]?(case|id|scenario)|tc\b|case id|scenario id)/i.test(title));
  return namesCases && titles.some((title) => outcomeColumn.test(title));
}

export function rowScenario({ titles, idColumn }: Grid, row: Row, { file, origin }: Document): DraftScenario {
  const lists = emptyLists();
  const hasExpected = titles.some((title) => outcomeColumn.test(title));
  const titled = titles.findIndex((title, at) => titleColumn.test(title) && row.cells[at]?.text);
  const hasSteps = titles.some((title) => /step|action|^when$|procedure/i.test(title));
  for (const [at, cell] of row.cells.entries()) {
    const column = titles[at] ?? '';
    const isOutcome =
      hasExpected && /^(actual|results?$|status|pass|date|automat)/i.test(column) && !outcomeColumn.test(column);
    if (linkField.test(column) || /^req\w*\/\w+/i.test(column)) {
      lists.mentions.push({ value: cell.text, line: row.line });
      if (cell.text.split(' ').length < 4 || /^\S*\d/.test(cell.text)) continue;
    }
    if (remarkField.test(column) || isOutcome || (at === titled && hasSteps) || /^[-–—]?$/.test(cell.text)) continue;
    const phase: Phase = setupField.test(column) || /^set-?up$/i.test(column) ? 'setup' : 'main';
    const isPlain = column === '' || at === titled || at === idColumn || /steps?$/i.test(column) || phase === 'setup';
    const prefix = isPlain ? '' : `${outcomeField.test(column) ? 'Expected' : column}: `;
    for (const text of cell.lines) {
      const source = { text, file, origin, line: row.line, column: 1 };
      const step = parseStep(source);
      lists[phase].push(step.instruction ? step : { ...source, text: prefix + text });
    }
  }
  const title = row.cells[titled]?.text ?? row.cells.find(({ text }) => text !== '')?.text ?? row.id ?? '';
  lists.mentions.push({ value: `${row.id ?? ''} ${title}`, line: row.line });
  return { ...lists, id: row.id, title, line: row.line };
}
