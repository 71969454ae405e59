/** Keeps text from specs, apps and mail as text in markdown. */
import { oneLine, printable } from '../core/text/wording.ts';

const entities: Record<string, string> = { '<': '&lt;', '>': '&gt;', '&': '&amp;' };

/** One line that renders as written, and mentions nobody. */
export function text(raw: string): string {
  return oneLine(printable(raw))
    .replace(/[\\`*[\]|~$]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|^[#+=-]|[.)](?<=^\d+.)/gu, '\\$&')
    .replace(/[<>&]/g, (char) => entities[char] ?? char)
    .replace(/(?<![\w.])@(?=\w)|(?<![\w&])#(?=\d)/g, '$&&#8203;')
    .replace(/\S+/g, unlinked);
}

/** Inside a bare address, markdown shows an escape as it is written. Such an address is kept from being a link. */
function unlinked(word: string): string {
  return /[\\&]/.test(word) ? word.replace(/:(?=\/\/)|(?<=www)\./gi, '\\$&') : word;
}

/** A stranger's text that mentions nobody, closes nothing and opens no comment, even once it is in a commit message. */
export function defused(raw: string): string {
  const triggers = /(?<![\w.}])@(?=\w)|#(?=\d)|\bGH(?=-\d)|\/(?:issues|pull)(?=\/\d)|<!(?=--)/gi;
  return raw.replace(triggers, '$&\u200b');
}

function fenceFor(content: string, shortest: number): string {
  const longest = (content.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}

export function code(raw: string): string {
  const content = oneLine(printable(raw));
  const fence = fenceFor(content, 1);
  const pad = content.includes('`') ? ' ' : '';
  return content === '' ? '' : `${fence}${pad}${content}${pad}${fence}`;
}

export function block(raw: string, language = 'text'): string {
  const content = printable(raw).trimEnd();
  const fence = fenceFor(content, 3);
  return `${fence}${language}\n${content}\n${fence}`;
}

/** For a file of the proof. */
export function link(path: string, label = path): string {
  return `[${text(label)}](${encodeURI(path)})`;
}

/** A pipe ends a cell even inside a code span, where no escape can keep a backslash before it. */
function inCell(cell: string): string {
  const fence = /^`+/.exec(cell)?.[0];
  const isLossy = fence !== undefined && cell.endsWith(fence) && cell.includes('\\|');
  return isLossy ? `<code>${text(cell.slice(fence.length, -fence.length))}</code>` : cell.replace(/\\?\|/g, '\\|');
}

/** Cells are markdown already. */
export function table(header: string[], rows: string[][]): string {
  const row = (cells: string[]) => `| ${cells.map(inCell).join(' | ')} |`;
  return [row(header), row(header.map(() => '---')), ...rows.map(row)].join('\n');
}

export function paragraphs(parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

/** As many whole parts as fit, and a notice if some do not. */
export function within(parts: string[], maxBytes: number, notice: string): string {
  const room = maxBytes - Buffer.byteLength(notice) - 4;
  let used = 0;
  const fitting = parts.filter(Boolean).filter((part) => {
    const size = Buffer.byteLength(part) + 2;
    if (used + size > room) return false;
    used += size;
    return true;
  });
  return `${paragraphs([...fitting, fitting.length < parts.filter(Boolean).length && notice])}\n`;
}
