import { BlockedError } from '../core/errors.ts';
import { isBigInteger } from '../core/json.ts';
import type { Json } from '../core/observation.ts';
import { fillText, type Lookup, references, templateParts } from './template.ts';

export interface Statement {
  sql: string;
  parameters: Json[];
}

export type Dialect = 'sqlite' | 'postgres' | 'mysql';

const lexeme =
  /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']|'')*'?|"(?:[^"]|"")*"?|\$\$[\s\S]*?(?:\$\$|$)|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
/** MySQL has backslashes in strings, names in backticks and `#` comments, and its `--` needs a space. */
const mysqlLexeme =
  /(?:#|--(?=\s|$))[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^'\\]|\\[\s\S]|'')*'?|"(?:[^"\\]|\\[\s\S]|"")*"?|`(?:[^`]|``)*`?|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
/** `\%` and `\_` keep their backslash for LIKE, and `\$` keeps it for the template. */
const mysqlEscapes: Record<string, string> = {
  0: '\0',
  b: '\b',
  n: '\n',
  r: '\r',
  t: '\t',
  Z: '\x1a',
  '%': '\\%',
  _: '\\_',
  $: '\\$',
};
const reads = ['select', 'with', 'values', 'table', 'show', 'explain', 'pragma'];

function lexemes(sql: string, dialect?: Dialect): string[] {
  return sql.match(dialect === 'mysql' ? mysqlLexeme : lexeme) ?? [];
}

const isCode = (piece: string, dialect?: Dialect) =>
  !/^(\s|--|\/\*)/.test(piece) && !(dialect === 'mysql' && piece.startsWith('#'));

/** The name of a table or a column. To MySQL, a name in double quotes is a string. */
export function quotedName(name: string, dialect: Dialect): string {
  const quote = dialect === 'mysql' ? '`' : '"';
  return quote + name.replaceAll(quote, quote + quote) + quote;
}

/** The text that a quoted piece stands for. */
function unquoted(piece: string, dialect: Dialect): string {
  if (piece.startsWith('$$')) return piece.slice(2, -2);
  const [quote, inner] = [piece.charAt(0), piece.slice(1, -1)];
  if (dialect !== 'mysql' || quote === '`') return inner.replaceAll(quote + quote, quote);
  return inner.replace(new RegExp(`${quote}${quote}|\\\\(.)`, 'gs'), (_, char?: string) =>
    char === undefined ? quote : (mysqlEscapes[char] ?? char),
  );
}

/** Why a query may not run. The connection is read-only as well; this stops what such a connection lets through. */
export function queryRefusal(sql: string, dialect?: Dialect): string | undefined {
  const pieces = lexemes(sql, dialect);
  const code = pieces.filter((piece) => isCode(piece, dialect));
  if (dialect === 'mysql' && pieces.some((piece) => /^\/\*M?!/.test(piece)))
    return 'Query takes no /*! comment, since MySQL would run what is in it';
  if (dialect === 'mysql' && /into (outfile|dumpfile)\b/i.test(code.filter((piece) => !/^['"`]/.test(piece)).join(' ')))
    return 'Query is read-only, and writes no file';
  const verb = code.find((piece) => piece !== '(')?.toLowerCase() ?? '';
  if (!reads.includes(verb))
    return `Query is read-only: it starts with SELECT or WITH, and not "${verb}". Change data through the app or a command`;
  const end = code.indexOf(';');
  return end >= 0 && code.slice(end).some((piece) => piece !== ';') ? 'Query runs one statement at a time' : undefined;
}

/** Binds each variable as a parameter. A string with a variable in it, such as `'%${name}%'`, is bound whole. */
export function bindQuery(template: string, lookup: Lookup, dialect: Dialect): Statement {
  const refusal = queryRefusal(template, dialect);
  if (refusal) throw new BlockedError('step-mistake', `${refusal}.`);
  const parameters: Json[] = [];
  const bind = (value: Json) => {
    // The other two read digits by the column's type. SQLite's reader makes an integer of it.
    const number = parameters.push(isBigInteger(value) && dialect !== 'sqlite' ? value.$integer : value);
    return { sqlite: `?${number}`, postgres: `$${number}`, mysql: '?' }[dialect];
  };
  const pieces = lexemes(template, dialect).map((piece) => {
    const [reference] = references(piece);
    if (!isCode(piece, dialect)) return piece;
    if (!reference) return templateParts(piece).join('');
    if (piece === reference.source) return bind(lookup(reference.name).json);
    return bind(fillText(unquoted(piece, dialect), lookup));
  });
  return { sql: pieces.join('').trim(), parameters };
}
