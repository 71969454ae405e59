/** An `Examples:` table runs its scenario once for each row, with the columns as variables. */

import type { Table } from 'mdast';
import type { Problem } from '../../core/errors.ts';
import { listOf } from '../../core/text/wording.ts';
import { parseStep } from '../../steps/parse.ts';
import { printStep } from '../../steps/print.ts';
import type { DraftScenario, Examples } from '../draft.ts';
import { checkSize } from '../limits.ts';
import { lineOf, sourceOf } from './outline.ts';
import type { Document } from './step-list.ts';

export const examplesLabel = /^[*_]*examples?[*_]*:?[*_]*$/i;

/** Cells are taken as they are written, since markdown would read the stars of a password as emphasis. */
export function readExamples(table: Table, source: string): Examples {
  const [header, ...rows] = table.children.map((row) => ({
    line: lineOf(row),
    cells: row.children.map((cell) =>
      sourceOf(cell, source)
        .replace(/^\s*\||(?<!\\)\|\s*$/g, '')
        .trim()
        .replaceAll('\\|', '|')
        .replace(/^`(.*)`$|^["“](.*)["”]$/, '$1$2'),
    ),
  }));
  const columns = header?.cells.map((name) => name.replace(/^\*\*(.*)\*\*$|^\$\{(.*)\}$|^<(.*)>$/, '$1$2$3')) ?? [];
  return { line: lineOf(table), columns, rows };
}

function mistakesIn(
  { line, columns, rows }: Examples,
  { setup, main }: DraftScenario,
): [line: number, message: string][] {
  const badName = columns.find((name) => !/^[A-Za-z_]\w*(?:-[A-Za-z]\w*)*$/.test(name));
  if (badName !== undefined)
    return [[line, `The column "${badName}" cannot be a variable. Name it with one word, such as "first_name".`]];
  const repeated = columns.find((name, at) => columns.indexOf(name) < at);
  if (repeated) return [[line, `Two columns are named "${repeated}". Give each its own name.`]];
  if (rows.length === 0)
    return [[line, 'This table has no rows, so the scenario would never run. Add one, or remove the table.']];
  const angled = [...setup, ...main].flatMap((step) =>
    columns
      .filter((name) => step.text.includes(`<${name}>`))
      .map((name): [number, string] => [
        step.line,
        `A column is a variable here. Write \${${name}} in place of <${name}>.`,
      ]),
  );
  const uneven = rows
    .filter(({ cells }) => cells.length !== columns.length)
    .map(({ line: own, cells }): [number, string] => [
      own,
      cells.length < columns.length
        ? `This row has no cell for ${listOf(columns.slice(cells.length).map((name) => `"${name}"`))}. Add one; it may be empty.`
        : 'This row has more cells than the table has columns. Name another column, or write a "|" in a value as "\\|".',
    ]);
  return [...angled, ...uneven];
}

export function withEachExample(
  scenario: DraftScenario,
  { file, origin }: Document,
  problems: Problem[],
): DraftScenario[] {
  const { examples } = scenario;
  if (!examples) return [scenario];
  const mistakes = mistakesIn(examples, scenario);
  problems.push(...mistakes.map(([line, message]): Problem => ({ file, line, severity: 'error', message })));
  checkSize('scenarios', examples.rows.length, { file, line: examples.line });
  const rows = mistakes.length > 0 ? [{ line: examples.line, cells: [] }] : examples.rows;
  return rows.map(({ line, cells }, index) => {
    const settings = examples.columns.map((variable, at) => {
      const value = { template: cells[at] ?? '', style: 'quoted' } as const;
      const text = printStep({ instruction: { kind: 'set', variable, value }, proves: [] });
      return parseStep({ text, file, origin, line, column: 1 });
    });
    return {
      ...scenario,
      title: `${scenario.title} (${cells.join(', ')})`,
      row: index + 1,
      setup: [...settings, ...scenario.setup],
    };
  });
}
