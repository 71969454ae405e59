import { UsageError } from './usage-error.js';

/** Spreadsheets save with any of these, and the header shows which. */
function separatorOf(text) {
  const header = /^.*/.exec(text.trimStart())[0].replace(/"[^"]*"/g, '');
  return [',', ';', '\t'].reduce((best, one) => (header.split(one).length > header.split(best).length ? one : best));
}

/** The rows that are not blank, as `{ row, cells }`. Rows are numbered as a spreadsheet shows them, from 1. */
export function readCsv(bytes, name) {
  const encoding = { fffe: 'utf-16le', feff: 'utf-16be' }[bytes.toString('hex', 0, 2)] ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes).replace(/\r\n?/g, '\n');
  const separator = separatorOf(text);
  const bare = new RegExp(`[^${separator}\\n]*`, 'y');
  const rows = [{ row: 1, cells: [] }];
  const refuse = (why) => new UsageError(`${name}, row ${rows.length}: ${why}.`);
  let at = 0;

  function quoted() {
    let end = text.indexOf('"', at + 1);
    while (end >= 0 && text[end + 1] === '"') end = text.indexOf('"', end + 2);
    if (end < 0) throw refuse('a quote is never closed');
    const cell = text.slice(at + 1, end).replaceAll('""', '"');
    at = end + 1;
    if (unquoted().trim()) throw refuse('text follows a closing quote. Write a quote inside a cell as ""');
    return cell;
  }

  function unquoted() {
    bare.lastIndex = at;
    const [cell] = bare.exec(text);
    at += cell.length;
    return cell;
  }

  for (; at <= text.length; at++) {
    while (text[at] === ' ') at++;
    rows.at(-1).cells.push(text[at] === '"' ? quoted() : unquoted());
    if (text[at] === '\n') rows.push({ row: rows.length + 1, cells: [] });
  }
  return rows.filter(({ cells }) => cells.some((cell) => cell.trim()));
}
