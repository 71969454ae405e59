import { BlockedError } from '../core/errors.ts';
import type { Json } from '../core/observation.ts';
import { fillText, type Lookup, references, templateParts } from './template.ts';

export interface Statement {
  sql: string;
  parameters: Json[];
}

export type Dialect = 'sqlite' | 'postgres';

const lexeme =
  /--[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|'(?:[^']|'')*'?|"(?:[^"]|"")*"?|\$\$[\s\S]*?(?:\$\$|$)|\$\{[^{}\n]*\}|\w+|\s+|[\s\S]/g;
const reads = ['select', 'with', 'values', 'table', 'show', 'explain', 'pragma'];

function lexemes(sql: string): string[] {
  return sql.match(lexeme) ?? [];
}

const isCode = (piece: string) => !/^(\s|--|\/\*)/.test(piece);

/** Why a query may not run. The connection is read-only as well; this stops what such a connection lets through. */
export function queryRefusal(sql: string): string | undefined {
  const code = lexemes(sql).filter(isCode);
  const verb = code.find((piece) => piece !== '(')?.toLowerCase() ?? '';
  if (!reads.includes(verb))
    return `Query is read-only: it starts with SELECT or WITH, and not "${verb}". Change data through the app or a command`;
  const end = code.indexOf(';');
  return end >= 0 && code.slice(end).some((piece) => piece !== ';') ? 'Query runs one statement at a time' : undefined;
}

/** Binds each variable as a parameter. A string with a variable in it, such as `'%${name}%'`, is bound whole. */
export function bindQuery(template: string, lookup: Lookup, dialect: Dialect): Statement {
  const refusal = queryRefusal(template);
  if (refusal) throw new BlockedError(`${refusal}.`);
  const parameters: Json[] = [];
  const bind = (value: Json) => `${dialect === 'sqlite' ? '?' : '$'}${parameters.push(value)}`;
  const pieces = lexemes(template).map((piece) => {
    const [reference] = references(piece);
    if (!isCode(piece)) return piece;
    if (!reference) return templateParts(piece).join('');
    if (piece === reference.source) return bind(lookup(reference.name).json);
    const quote = piece.startsWith('$$') ? '$$' : piece.charAt(0);
    const inner = piece.slice(quote.length, -quote.length);
    return bind(fillText(quote === '$$' ? inner : inner.replaceAll(quote + quote, quote), lookup));
  });
  return { sql: pieces.join('').trim(), parameters };
}
