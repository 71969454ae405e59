/** Compares what an input wrote to the database. A write may come late, so the whole input is counted. */

import { closingMoment, type InputRun, type Moment, type Write } from '../../core/comparison.ts';
import {
  type Difference,
  isBookkeeping,
  isTransient,
  isWriting,
  lacking,
  type Pair,
  paired,
  placeOf,
  type Scene,
} from './difference.ts';

/** With the scene in which it first shows. */
export type Located = Difference & { scene: Scene };

export const rowLine = ({ table, action, cells }: Write) =>
  `${action} ${table}: ${cells.map(({ column, value, was }) => `${column} = ${was === undefined ? '' : `${was} → `}${value}`).join(', ')}`;
const rowLines = (writes: Write[]) => writes.slice(0, 5).map(rowLine).join('\n');
const keyOf = ({ table, action }: Write) => `${action} ${table}`;
const columnsOf = (writes: Write[]) => [...new Set(writes.flatMap(({ cells }) => cells.map(({ column }) => column)))];
const tableOf = ({ tables }: InputRun, table: string) => tables?.find(({ name }) => name === table);

/** `scenes` are the moments of one input that both builds reached. */
export function writeDifferences(scenes: Scene[]): Located[] {
  if (scenes.some(({ moments }) => !moments.base.writes || !moments.head.writes)) return [];
  const all = (side: 'base' | 'head') => scenes.flatMap(({ moments }) => moments[side].writes ?? []);
  const totals = { base: all('base'), head: all('head') };
  const keys = new Set([...totals.base, ...totals.head].map(keyOf));
  return [...keys].flatMap((key) => {
    const own = (writes: Write[] = []) => writes.filter((write) => keyOf(write) === key);
    const inAll = { base: own(totals.base), head: own(totals.head) };
    if (rowLines(inAll.base) === rowLines(inAll.head) && inAll.base.length === inAll.head.length) return [];
    return scenes.flatMap((scene) => {
      const here = { base: own(scene.moments.base.writes), head: own(scene.moments.head.writes) };
      return differencesAt(scene, here, inAll, totals).map((difference) => ({ ...difference, scene }));
    });
  });
}

function differencesAt(scene: Scene, here: Pair<Write[]>, inAll: Pair<Write[]>, totals: Pair<Write[]>): Difference[] {
  const { table, action } = here.base[0] ?? here.head[0] ?? {};
  if (!table || !action) return [];
  const { runs, moments } = scene;
  const where = moments.head.key === closingMoment ? runs.head.title : placeOf(runs.base, moments.base);
  const found = (check: string, breaks: boolean, subject: string, says: string): Difference[] => [
    {
      kind: check === 'stored-password' ? 'exposure' : 'data',
      check,
      breaks,
      cause: `${where} ${action} ${subject} ${runs.head.family ?? ''}`,
      subject,
      says,
      where,
      before: rowLines(here.base),
      after: rowLines(here.head),
      awaits: breaks && check !== 'stored-password' ? closingMoment : undefined,
    },
  ];
  const passwordsIn = (writes: Write[]) => writes.flatMap((write) => write.passwordsIn ?? []);
  const [plain] = passwordsIn(totals.base).length > 0 ? [] : passwordsIn(here.head);
  if (plain) return found('stored-password', true, `${table}.${plain}`, 'now holds a password as it was typed');

  const isVaried = runs.head.kind === 'variation';
  const growth = inAll.head.length - inAll.base.length;
  if (
    growth > 0 &&
    here.base.length === 0 &&
    here.head.some((write) => storesInput(write, runs.base)) &&
    wasRefused(scene, table)
  )
    return found(
      'refused-input-stored',
      true,
      table,
      `now stores input that was refused${isVaried ? ` (${runs.head.title.replace(/.*: /, '')})` : ''}`,
    );
  if (isVaried || isTransient(table)) return [];
  if (growth < 0 && here.head.length < here.base.length && !hasMoved(runs.head, here.base, totals))
    return found(
      'write-gone',
      true,
      table,
      here.head.length ? 'is written less often' : `is no longer written (${action})`,
    );
  if (growth > 0 && here.base.length > 0 && here.head.length >= 2 * here.base.length && isRepeat(here.head))
    return found(
      'written-twice',
      true,
      table,
      action === 'insert' ? 'gets the same row twice' : `has more of its rows changed (${action})`,
    );
  if (growth !== 0)
    return here.base.length === here.head.length ? [] : found('rows', false, table, 'is written otherwise');
  if (here.base.length !== here.head.length) return [];

  const dropped = action === 'delete' ? [] : droppedColumns(runs.head, here, inAll, totals);
  const doubled = doubledColumns(here);
  if (dropped.length + doubled.length === 0)
    return rowLines(here.base) === rowLines(here.head) ? [] : found('rows', false, table, 'is written otherwise');
  return [
    ...dropped.flatMap((column) => found('write-gone', true, `${table}.${column}`, `is no longer written (${action})`)),
    ...doubled.flatMap((column) => found('written-twice', true, `${table}.${column}`, 'moves twice as far')),
  ];
}

/** An input that changes nothing may still move a row's time, or a column that the base does not have. */
function storesInput({ table, action, cells }: Write, base: InputRun): boolean {
  const isInput = ({ column, value }: Write['cells'][number]) =>
    value !== '‹time›' && tableOf(base, table)?.columns.includes(column);
  return action === 'insert' || (action === 'update' && cells.some(isInput));
}

/** The base took nothing of this step, though it has the table, and the request can write to it. */
function wasRefused({ round, runs, moments }: Scene, table: string): boolean {
  const request = moments.head.calls.find(isWriting);
  if (!request || isBookkeeping(table) || !tableOf(runs.base, table)) return false;
  const writesThere = ({ calls, writes = [] }: Moment) =>
    calls.some(({ name }) => name === request.name) && writes.some((write) => write.table === table);
  const isTurnedAway = moments.base.calls.some(
    (call) => isWriting(call) && /^4(00|09|13|22|29)$/.test(String(call.status)),
  );
  const isDenied = moments.base.calls.some(
    ({ status }) => status === 401 || status === 403 || status === 404 || status >= 500,
  );
  const tookNothing = moments.base.writes?.every((write) => isBookkeeping(write.table));
  return (
    tookNothing === true &&
    !isDenied &&
    (runs.head.kind === 'variation' || isTurnedAway || round.base.some((run) => run.moments.some(writesThere)))
  );
}

const valuesOf = (writes: Write[]) =>
  writes
    .flatMap(({ cells }) => cells.map(({ value }) => value))
    .filter((value) => value.length > 3 && !value.includes('‹'));

/** The table has a new name, its rows go to another, or a row is changed where it was deleted or replaced. */
function hasMoved(head: InputRun, gone: Write[], totals: Pair<Write[]>): boolean {
  const [{ table, action }] = gone as [Write];
  const novel = totals.head.filter((write) => !totals.base.some((old) => keyOf(old) === keyOf(write)));
  const wasReplaced =
    action === 'insert' && totals.base.some((write) => write.table === table && write.action === 'delete');
  if ((action === 'delete' || wasReplaced) && novel.some((write) => write.table === table && write.action === 'update'))
    return true;
  const elsewhere = novel.filter((write) => !isTransient(write.table));
  const isAlike = valuesOf(elsewhere).some((value) => valuesOf(gone).includes(value));
  return (
    elsewhere.length > 0 &&
    (!tableOf(head, table) || (isAlike && elsewhere.some((write) => !isBookkeeping(write.table))))
  );
}

/** Two new rows that differ in more than their keys are two things. */
function isRepeat(writes: Write[]): boolean {
  if (writes[0]?.action !== 'insert') return true;
  const contents = writes.map(({ cells }) =>
    JSON.stringify(
      cells
        .filter(({ column }) => !/^_?id$/i.test(column))
        .slice(cells[0]?.column.endsWith('id') || cells.length < 2 ? 0 : 1),
    ),
  );
  return new Set(contents).size < contents.length;
}

function droppedColumns(head: InputRun, here: Pair<Write[]>, inAll: Pair<Write[]>, totals: Pair<Write[]>): string[] {
  const existing = tableOf(head, here.base[0]?.table ?? '')?.columns ?? [];
  const isRenamed = lacking(columnsOf(inAll.head), columnsOf(inAll.base)).length > 0;
  return lacking(columnsOf(here.base), columnsOf(here.head)).filter((column) => {
    const values = valuesOf(
      here.base.map((write) => ({ ...write, cells: write.cells.filter((cell) => cell.column === column) })),
    );
    const timesIn = (writes: Write[]) => valuesOf(writes).filter((value) => values.includes(value)).length;
    const isStoredElsewhere = values.length > 0 && timesIn(totals.head) >= timesIn(totals.base);
    // A column that is dropped on purpose took only the app's own data with it, unless a person had entered that.
    const wasEntered = values.some((value) => head.steps.some((step) => step.includes(value)));
    return !isStoredElsewhere && (existing.includes(column) ? !isRenamed || wasEntered : wasEntered && !isRenamed);
  });
}

function doubledColumns({ base, head }: Pair<Write[]>): string[] {
  const moves = (writes: Write[]) => writes.flatMap(({ cells }) => cells.filter(({ by }) => by));
  return paired(moves(base), moves(head), ({ column, was }) => `${column} ${was}`)
    .pairs.filter((cells) => cells.head.by === 2 * (cells.base.by ?? 0))
    .map((cells) => cells.head.column);
}
