/** Compares the JSON of two answers: its fields, their types and their values. */

import type { Call, JsonType } from '../../core/comparison.ts';
import { type Difference, lacking, type Pair, paired } from './difference.ts';

type Found = Omit<Difference, 'where'>;

const parentOf = (path: string) => path.replace(/\[\*\]$|\.[^.[]*$/, '');
const nameIn = (path: string) => path.replace(/.*\./, '');
const exampleOf = ({ fields = [] }: Call, path: string) =>
  fields.find(([own]) => own.replace(/\[\d+\]/g, '[*]') === path)?.[1];

/** The items that have lost this field, and are otherwise the same. */
function goneFromItems(
  { fields: before = [] }: Call,
  { fields: after = [], shape = [] }: Call,
  path: string,
): [string, string][] {
  if (!path.includes('[*].') || !shape.some(([own]) => own === path)) return [];
  const besides = (fields: [string, string][], exact: string) =>
    fields.filter(([own]) => own !== exact && parentOf(own) === parentOf(exact)).join();
  return before.filter(([exact, value]) => {
    const isGone =
      exact.replace(/\[\d+\]/g, '[*]') === path && value !== 'null' && !after.some(([own]) => own.startsWith(exact));
    // The list of fields is cut at its end.
    const isListed = after.length < before.length;
    return isGone && isListed && besides(after, exact) !== '' && besides(after, exact) === besides(before, exact);
  });
}

export function jsonDifferences({ base, head }: Pair<Call>): Found[] {
  // The browser drops a body once its page is gone.
  if (!base.shape || (!head.shape && head.type !== 'page')) return [];
  const [before, after] = [new Map(base.shape), new Map(head.shape)];
  const line = (call: Call, path: string, types: JsonType[]) =>
    `${path}: ${exampleOf(call, path) ?? types.join(' or ')}`;
  const isValue = (type: JsonType) => type !== 'null';
  const breaks = [...before].flatMap(([path, types]): Found[] => {
    const now = after.get(path);
    const about = {
      kind: 'api',
      breaks: true,
      cause: nameIn(path),
      subject: nameIn(path),
      before: line(base, path, types),
    } as const;
    const isGone = !now && !path.endsWith('[*]') && (path === '$' || after.get(parentOf(path))?.includes('object'));
    if (isGone) return [{ ...about, check: 'field-gone', says: 'is gone from the answer', after: '' }];
    const [was, is] = [types.filter(isValue), now?.filter(isValue) ?? []];
    // A value that differs from run to run, such as a time, may also be there or not.
    const isEmptied = now?.join() === 'null' && !types.includes('null') && !exampleOf(base, path)?.includes('‹');
    if (!now || was.length === 0 || (lacking(is, was).length === 0 && !isEmptied))
      return goneFromItems(base, head, path)
        .slice(0, 1)
        .map((exact) => ({
          ...about,
          check: 'field-gone',
          says: 'is gone from some items of the answer',
          before: exact.join(': '),
          after: '',
        }));
    return [
      {
        ...about,
        check: 'field-type',
        says: `is now ${is.join(' or ') || 'null'}, and was ${was.join(' or ')}`,
        after: line(head, path, now),
      },
    ];
  });
  const isTold = (path: string) =>
    breaks.some(({ subject }) => path.split(/[.[]/).includes(subject) || subject === '$');
  const values = paired(base.fields ?? [], head.fields ?? [], ([path]) => path);
  const shown = (path: string, was?: string, is?: string): Found[] => {
    const sides = {
      before: was === undefined ? '' : `${path}: ${was}`,
      after: is === undefined ? '' : `${path}: ${is}`,
    };
    const about = {
      kind: 'api',
      check: 'values',
      breaks: false,
      cause: `${head.name} ${path.replace(/\[\d+\]/g, '[*]')}`,
    } as const;
    return was === is || isTold(path)
      ? []
      : [{ ...about, ...sides, subject: head.name, says: 'answers with other fields or values' }];
  };
  return [
    ...breaks,
    ...values.pairs.flatMap((pair) => shown(pair.base[0], pair.base[1], pair.head[1])),
    ...values.gone.flatMap(([path, value]) => shown(path, value, undefined)),
    ...values.added.flatMap(([path, value]) => shown(path, undefined, value)),
  ];
}
