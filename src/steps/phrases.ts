/** The slots that are made of several words and values. */
import { operators } from '../core/claim.ts';
import type { Cursor } from './cursor.ts';
import { amount, code, duration, oneOf, printText, text, variable } from './literals.ts';
import type { Slot } from './pattern.ts';
import type { Clause, Comparison, StubAnswer, Text } from './step.ts';

const operator = oneOf(operators);

export const comparison: Slot<Comparison> = {
  read: (cursor) => {
    const found = operator.read(cursor);
    if (!found || found.includes('exist')) return found && { operator: found };
    const value = text.read(cursor);
    return value && { operator: found, value };
  },
  print: ({ operator, value }) => (value ? `${operator} ${printText(value)}` : operator),
};

/** Items that each start with `with`, `and` or `and with`. */
function readJoined<T>(cursor: Cursor, readItem: () => T | undefined): T[] {
  const items: T[] = [];
  for (;;) {
    const item = cursor.attempt(() => {
      const and = items.length > 0 && cursor.keyword('and');
      return cursor.keyword('with') || and ? readItem() : undefined;
    });
    if (item === undefined) return items;
    items.push(item);
  }
}

export const clauseKinds = ['json', 'form', 'body', 'header', 'login', 'file'] as const;
const clauseKind = oneOf(clauseKinds);

function readClause(cursor: Cursor): Clause | undefined {
  const kind = clauseKind.read(cursor);
  const value = kind && (kind === 'json' ? code : text).read(cursor);
  if (!kind || !value) return undefined;
  if (kind !== 'file') return { kind, value };
  const field = cursor.keyword('as') ? text.read(cursor) : undefined;
  return field && { kind, value, field };
}

export const clauses: Slot<Clause[]> = {
  read: (cursor) => readJoined(cursor, () => readClause(cursor)),
  print: (items) =>
    items
      .map(
        (item) => `with ${item.kind} ${printText(item.value)}${'field' in item ? ` as ${printText(item.field)}` : ''}`,
      )
      .join(' and '),
};

function readAnswerPart(cursor: Cursor): Partial<StubAnswer> | undefined {
  const part = <T>(keyword: string, slot: Slot<T>, make: (value: T) => Partial<StubAnswer>) =>
    cursor.attempt(() => {
      const value = cursor.keyword(keyword) ? slot.read(cursor) : undefined;
      return value === undefined ? undefined : make(value);
    });
  return (
    part('status', amount, (status) => ({ status })) ??
    part('json', code, (json) => ({ json })) ??
    part('body', text, (body) => ({ body })) ??
    part('header', text, (header) => ({ headers: [header] })) ??
    part('delay', duration, (delay) => ({ delay }))
  );
}

export const answer: Slot<StubAnswer> = {
  read: (cursor) => {
    const parts = readJoined(cursor, () => readAnswerPart(cursor));
    const headers = parts.flatMap((part) => part.headers ?? []);
    return parts.length > 0 ? Object.assign({}, ...parts, { headers }) : undefined;
  },
  print: ({ status, json, body, headers, delay }) =>
    [
      status && `status ${status}`,
      json && `json ${printText(json)}`,
      body && `body ${printText(body)}`,
      ...headers.map((header) => `header ${printText(header)}`),
      delay !== undefined && `delay ${duration.print(delay)}`,
    ]
      .flatMap((part) => (part ? `with ${part}` : []))
      .join(' and '),
};

export const parameters: Slot<{ name: string; value: Text }[]> = {
  read: (cursor) => {
    const items = readJoined(cursor, () => {
      const name = variable.read(cursor);
      const value = name === undefined ? undefined : text.read(cursor);
      return name !== undefined && value ? { name, value } : undefined;
    });
    return items.length ? items : undefined;
  },
  print: (items) => `with ${items.map(({ name, value }) => `${name} ${printText(value)}`).join(' and ')}`,
};
