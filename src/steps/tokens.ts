export interface Token {
  style: 'word' | 'quoted' | 'code';
  value: string;
  start: number;
  end: number;
}

export type Tokenized = { tokens: Token[] } | { unclosedAt: number };

const quotes = '"“”„‟';

export function tokenize(line: string): Tokenized {
  const tokens: Token[] = [];
  let at = 0;
  while (at < line.length) {
    const char = line.charAt(at);
    if (/\s/.test(char)) {
      at++;
      continue;
    }
    const token = char === '`' ? codeSpan(line, at) : quotes.includes(char) ? quoted(line, at) : word(line, at);
    if (!token) return { unclosedAt: at };
    tokens.push(token);
    at = token.end;
  }
  return { tokens };
}

function word(line: string, start: number): Token {
  let end = start;
  while (end < line.length && !/\s/.test(line.charAt(end))) end++;
  return { style: 'word', value: line.slice(start, end), start, end };
}

/** Backslashes are literal, as a regular expression needs, except for a run of them just before a quote. */
function quoted(line: string, start: number): Token | undefined {
  // Text that straight quotes enclose may hold curly ones.
  const closers = line[start] === '"' && line.includes('"', start + 1) ? '"' : quotes;
  let value = '';
  let backslashes = 0;
  for (let at = start + 1; at < line.length; at++) {
    const char = line.charAt(at);
    if (char === '\\') {
      backslashes++;
      continue;
    }
    const closes = closers.includes(char);
    value += '\\'.repeat(closes ? backslashes >> 1 : backslashes);
    if (closes && backslashes % 2 === 0) return { style: 'quoted', value, start, end: at + 1 };
    value += closes ? '"' : char;
    backslashes = 0;
  }
  return undefined;
}

/** As in markdown, a span ends at a run of as many backticks as opened it. */
function codeSpan(line: string, start: number): Token | undefined {
  const runs = /`+/g;
  runs.lastIndex = start;
  const opening = runs.exec(line)?.[0] ?? '';
  for (let run = runs.exec(line); run; run = runs.exec(line)) {
    if (run[0] !== opening) continue;
    const inner = line.slice(start + opening.length, run.index);
    const padded = inner.startsWith(' ') && inner.endsWith(' ') && inner.trim() !== '';
    return { style: 'code', value: padded ? inner.slice(1, -1) : inner, start, end: runs.lastIndex };
  }
  return undefined;
}

/** Undoes a word processor's quotes in code. Code that has straight ones meant its curly ones. */
export function straighten(code: string): string {
  const doubles = code.includes('"') ? code : code.replace(/[“”„‟]/g, '"');
  return doubles.includes("'") || !doubles.includes('‘') ? doubles : doubles.replace(/[‘’]/g, "'");
}
