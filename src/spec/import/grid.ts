import type { RootContent } from 'mdast';
import { oneLine } from '../../core/text/wording.ts';
import { splitId } from '../read/identifier.ts';
import { lineOf, plainText, sourceOf } from '../read/outline.ts';

export interface Cell {
  text: string;
  /** As written, cut at each `<br>` or number of a list. */
  lines: string[];
}

export interface Row {
  id?: string;
  line: number;
  /** The id is not among them: its cell keeps only what else it said. */
  cells: Cell[];
}

/** A table, in markdown or in HTML. */
export interface Grid {
  titles: string[];
  idColumn?: number;
  rows: Row[];
}

const entities = new Map(Object.entries({ amp: '&', lt: '<', gt: '>', quot: '"', nbsp: ' ', '#39': "'" }));
const idTitle = /^(#|([\w/]+ ){0,2}(id|#)|ref|key|no\.?|编号|番号)$/i;

export function gridOf(block: RootContent, source: string): Grid | undefined {
  if (block.type === 'html') return /<td\b/i.test(block.value) ? htmlGrid(block.value, lineOf(block)) : undefined;
  if (block.type !== 'table') return undefined;
  const [header, ...rows] = block.children.map((row) => ({
    line: lineOf(row),
    cells: row.children.map((cell) => ({
      text: plainText(cell),
      lines: linesIn(
        cell.children
          .map((part) => sourceOf(part, source))
          .join('')
          .replaceAll('\\|', '|'),
      ),
    })),
  }));
  return withIds(header?.cells.map(({ text }) => text) ?? [], rows);
}

function linesIn(cell: string): string[] {
  return cell
    .split(/^1\. [^<]*$/.test(cell) ? / (?=\d+\. )/ : /<br ?\/?>/i)
    .map((line) => line.trim().replace(/^(\d+[.)]|[-•])\s+/, ''))
    .filter(Boolean);
}

/** Hand-written tables leave tags open, so either end of a row divides. */
function htmlGrid(html: string, firstLine: number): Grid {
  let titles: string[] = [];
  let next = firstLine;
  const rows = html.split(/(?=<\/?tr\b)/i).flatMap((row) => {
    const line = next + row.slice(0, Math.max(0, row.search(/<t[dh]\b/i))).split('\n').length - 1;
    next += row.split('\n').length - 1;
    const cells = row
      .split(/<t[dh]\b[^<>]*>/i)
      .slice(1)
      .map((cell) => {
        const words = cell.replace(/<\/(li|p)>/gi, '<br>').replace(/<(?!br\b)[^<>]*>/gi, '');
        const lines = linesIn(words).map((part) =>
          oneLine(part.replace(/&(#?\w+);/g, (all, name) => entities.get(name) ?? all)),
        );
        return { text: lines.join(' '), lines };
      });
    if (/<td\b/i.test(row)) return [{ line, cells }];
    if (cells.length) titles = cells.map(({ text }) => text);
    return [];
  });
  return withIds(titles, rows);
}

function withIds(titles: string[], rows: Row[]): Grid {
  const titled = titles.findIndex((title) => idTitle.test(title));
  const column = Math.max(titled, 0);
  const named = rows.map(({ line, cells }): Row => {
    const first = splitId(cells[column]?.text ?? '');
    const id = first.id ?? (titled >= 0 && /^(?!\d+\.?$)[\w.-]+$/.test(first.text) ? first.text : undefined);
    const isOrdinal = cells.length > 1 && /^\d+[A-Za-z]?\.?$/.test(first.text);
    if (id === undefined && titled < 0 && !isOrdinal) return { line, cells };
    const text = first.id ? first.text : '';
    return { id, line, cells: cells.map((cell, at) => (at === column ? { text, lines: text ? [text] : [] } : cell)) };
  });
  const filled = named.filter(({ id, cells }) => id !== undefined || cells.some(({ text }) => text !== ''));
  return { titles, idColumn: titled < 0 ? undefined : titled, rows: filled };
}

/** A row as one line, each cell under its column's title. */
export function rowText({ titles }: Grid, { id, cells }: Row): string {
  const [key, value] = cells;
  if (key && value && cells.length === 2 && /^(item|field|attribute|)$/i.test(titles[0] ?? '') && key.text)
    return `${key.text}: ${value.text}`;
  const said = cells.flatMap(({ text }, at) => (text ? [titles[at] ? `${titles[at]}: ${text}` : text] : []));
  return [...(id ? [id] : []), ...said].join('; ');
}
