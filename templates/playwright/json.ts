// JSONPath, as far as names, indexes, * and a filter with one == or != go.
import { isDeepStrictEqual } from 'node:util';
import type { Answer } from './app.js';

const quoted = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`;
const segment = new RegExp(String.raw`\.\.?[^.[]+|\[(?:${quoted}|\[(?:${quoted}|[^\]'"])*\]|[^[\]'"])*\]`, 'g');
const filter = new RegExp(String.raw`^\? *\(?(@(?:${quoted}|[^=! )'"])*) *(?:([=!]=) *(${quoted}|[^ )]+))?`);

const childrenOf = (node: unknown) => (typeof node === 'object' && node !== null ? Object.values(node) : []);
const withDescendants = (node: unknown): unknown[] => [node, ...childrenOf(node).flatMap(withDescendants)];

function literal(text: string): unknown {
  const requoted = () =>
    text.slice(1, -1).replace(/\\.|"/g, (part) => (part === '"' ? '\\"' : part === "\\'" ? "'" : part));
  return JSON.parse(text.startsWith("'") ? `"${requoted()}"` : text);
}

function member(node: unknown, key: unknown): unknown[] {
  if (Array.isArray(node)) return typeof key === 'number' && node.at(key) !== undefined ? [node.at(key)] : [];
  const has = typeof node === 'object' && node !== null && typeof key === 'string' && Object.hasOwn(node, key);
  return has ? [Reflect.get(node, key)] : [];
}

function step(node: unknown, part: string): unknown[] {
  if (part === '.*' || part === '[*]') return childrenOf(node);
  if (part.startsWith('..')) return withDescendants(node).flatMap((inner) => member(inner, part.slice(2)));
  if (part.startsWith('.')) return member(node, part.slice(1));
  const [, path, operator, operand = ''] = filter.exec(part.slice(1, -1)) ?? [];
  if (!path) return member(node, literal(part.slice(1, -1)));
  return childrenOf(node).filter((child) => {
    const [value] = select(child, path);
    return operator ? isDeepStrictEqual(value, literal(operand)) === (operator === '==') : value !== undefined;
  });
}

function select(root: unknown, path: string): unknown[] {
  let nodes = [root];
  for (const part of path.match(segment) ?? []) nodes = nodes.flatMap((node) => step(node, part));
  return nodes;
}

/** Every match, or undefined if there is none. */
export async function jsonAll(response: Answer, path: string): Promise<unknown[] | undefined> {
  const body = await response.text();
  let root: unknown;
  try {
    // An id beyond 2^53 would be rounded to its neighbour, so it is kept as its digits.
    const exact = (_: string, value: unknown, { source = '' } = {}) =>
      typeof value === 'number' && /^-?\d{16,}$/.test(source) && !Number.isSafeInteger(value) ? source : value;
    root = JSON.parse(body, exact);
  } catch {
    throw new Error(`The body is not JSON: ${body.slice(0, 200)}`);
  }
  const values = select(root, path);
  return values.length ? values : undefined;
}

/** The one match, or a list of several. */
export async function json(response: Answer, path: string): Promise<unknown> {
  const values = await jsonAll(response, path);
  return values?.length === 1 ? values[0] : values;
}

/** The matches, or the items of the one array that the path names. */
export async function jsonCount(response: Answer, path: string): Promise<number> {
  const values = (await jsonAll(response, path)) ?? [];
  const [only] = values;
  const isList = values.length === 1 && !/[*?:,]|\.\./.test(path) && (only === null || Array.isArray(only));
  return isList ? (only?.length ?? 0) : values.length;
}
