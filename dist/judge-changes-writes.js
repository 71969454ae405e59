// src/core/comparison.ts
var closingMoment = "end";

// src/judge/changes/difference.ts
function paired(base, head, ...keys) {
  const pairs = [];
  let [gone, added] = [base, head];
  for (const keyOf2 of keys) {
    const waiting = Map.groupBy(added, keyOf2);
    gone = gone.filter((item) => {
      const key = keyOf2(item);
      const twin = key ? waiting.get(key)?.shift() : void 0;
      if (twin !== void 0) pairs.push({ base: item, head: twin });
      return twin === void 0;
    });
    const left = new Set([...waiting.values()].flat());
    added = added.filter((item) => left.has(item));
  }
  return { pairs, gone, added };
}
var callsIn = (runs) => runs.flatMap(({ moments }) => moments.flatMap(({ calls }) => calls));
var works = ({ status }) => status > 0 && status < 400;
var isWriting = ({ name }) => !/^(GET|HEAD|OPTIONS) /.test(name);
var lacking = (all, others) => all.filter((one) => !others.includes(one));
function placeOf(run, { calls, afterSteps }) {
  const call = calls.find(isWriting) ?? calls.find(({ type }) => type !== "asset");
  return call?.name ?? run.steps[afterSteps - 1] ?? run.title;
}
var isBookkeeping = (table) => /(^|_)(logs?|audits?|events?|histor\w+|attempts?|activit\w+|actions?|views?|visits?|metrics?|stats|limits?)($|_)/i.test(
  table
) || isTransient(table);
var isTransient = (table) => /session|cache|queue|outbox|(^|_)(jobs?|locks?)($|_)/i.test(table);

// src/judge/changes/writes.ts
var rowLine = ({ table, action, cells }) => `${action} ${table}: ${cells.map(({ column, value, was }) => `${column} = ${was === void 0 ? "" : `${was} \u2192 `}${value}`).join(", ")}`;
var rowLines = (writes) => writes.slice(0, 5).map(rowLine).join("\n");
var keyOf = ({ table, action }) => `${action} ${table}`;
var columnsOf = (writes) => [...new Set(writes.flatMap(({ cells }) => cells.map(({ column }) => column)))];
var tableOf = ({ tables }, table) => tables?.find(({ name }) => name === table);
function writeDifferences(scenes) {
  if (scenes.some(({ moments }) => !moments.base.writes || !moments.head.writes)) return [];
  const all = (side) => scenes.flatMap(({ moments }) => moments[side].writes ?? []);
  const totals = { base: all("base"), head: all("head") };
  const keys = new Set([...totals.base, ...totals.head].map(keyOf));
  return [...keys].flatMap((key) => {
    const own = (writes = []) => writes.filter((write) => keyOf(write) === key);
    const inAll = { base: own(totals.base), head: own(totals.head) };
    if (rowLines(inAll.base) === rowLines(inAll.head) && inAll.base.length === inAll.head.length) return [];
    return scenes.flatMap((scene) => {
      const here = { base: own(scene.moments.base.writes), head: own(scene.moments.head.writes) };
      return differencesAt(scene, here, inAll, totals).map((difference) => ({ ...difference, scene }));
    });
  });
}
function differencesAt(scene, here, inAll, totals) {
  const { table, action } = here.base[0] ?? here.head[0] ?? {};
  if (!table || !action) return [];
  const { runs, moments } = scene;
  const where = moments.head.key === closingMoment ? runs.head.title : placeOf(runs.base, moments.base);
  const found = (check, breaks, subject, says) => [
    {
      kind: check === "stored-password" ? "exposure" : "data",
      check,
      breaks,
      cause: `${where} ${action} ${subject} ${runs.head.family ?? ""}`,
      subject,
      says,
      where,
      before: rowLines(here.base),
      after: rowLines(here.head),
      awaits: breaks && check !== "stored-password" ? closingMoment : void 0
    }
  ];
  const passwordsIn = (writes) => writes.flatMap((write) => write.passwordsIn ?? []);
  const [plain] = passwordsIn(totals.base).length > 0 ? [] : passwordsIn(here.head);
  if (plain) return found("stored-password", true, `${table}.${plain}`, "now holds a password as it was typed");
  const isVaried = runs.head.kind === "variation";
  const growth = inAll.head.length - inAll.base.length;
  if (growth > 0 && here.base.length === 0 && here.head.some((write) => storesInput(write, runs.base)) && wasRefused(scene, table))
    return found(
      "refused-input-stored",
      true,
      table,
      `now stores input that was refused${isVaried ? ` (${runs.head.title.replace(/.*: /, "")})` : ""}`
    );
  if (isVaried || isTransient(table)) return [];
  if (growth < 0 && here.head.length < here.base.length && !hasMoved(runs.head, here.base, totals))
    return found(
      "write-gone",
      true,
      table,
      here.head.length ? "is written less often" : `is no longer written (${action})`
    );
  if (growth > 0 && here.base.length > 0 && here.head.length >= 2 * here.base.length && isRepeat(here.head))
    return found(
      "written-twice",
      true,
      table,
      action === "insert" ? "gets the same row twice" : `has more of its rows changed (${action})`
    );
  if (growth !== 0)
    return here.base.length === here.head.length ? [] : found("rows", false, table, "is written otherwise");
  if (here.base.length !== here.head.length) return [];
  const dropped = action === "delete" ? [] : droppedColumns(runs.head, here, inAll, totals);
  const doubled = doubledColumns(here);
  if (dropped.length + doubled.length === 0)
    return rowLines(here.base) === rowLines(here.head) ? [] : found("rows", false, table, "is written otherwise");
  return [
    ...dropped.flatMap((column) => found("write-gone", true, `${table}.${column}`, `is no longer written (${action})`)),
    ...doubled.flatMap((column) => found("written-twice", true, `${table}.${column}`, "moves twice as far"))
  ];
}
function storesInput({ table, action, cells }, base) {
  const isInput = ({ column, value }) => value !== "\u2039time\u203A" && tableOf(base, table)?.columns.includes(column);
  return action === "insert" || action === "update" && cells.some(isInput);
}
function wasRefused({ round, runs, moments }, table) {
  const request = moments.head.calls.find(isWriting);
  if (!request || isBookkeeping(table) || !tableOf(runs.base, table)) return false;
  const writesThere = ({ calls, writes = [] }) => calls.some(({ name }) => name === request.name) && writes.some((write) => write.table === table);
  const isTurnedAway = moments.base.calls.some(
    (call) => isWriting(call) && /^4(00|09|13|22|29)$/.test(String(call.status))
  );
  const isDenied = moments.base.calls.some(
    ({ status }) => status === 401 || status === 403 || status === 404 || status >= 500
  );
  const tookNothing = moments.base.writes?.every((write) => isBookkeeping(write.table));
  return tookNothing === true && !isDenied && (runs.head.kind === "variation" || isTurnedAway || round.base.some((run) => run.moments.some(writesThere)));
}
var valuesOf = (writes) => writes.flatMap(({ cells }) => cells.map(({ value }) => value)).filter((value) => value.length > 3 && !value.includes("\u2039"));
function hasMoved(head, gone, totals) {
  const [{ table, action }] = gone;
  const novel = totals.head.filter((write) => !totals.base.some((old) => keyOf(old) === keyOf(write)));
  const wasReplaced = action === "insert" && totals.base.some((write) => write.table === table && write.action === "delete");
  if ((action === "delete" || wasReplaced) && novel.some((write) => write.table === table && write.action === "update"))
    return true;
  const elsewhere = novel.filter((write) => !isTransient(write.table));
  const isAlike = valuesOf(elsewhere).some((value) => valuesOf(gone).includes(value));
  return elsewhere.length > 0 && (!tableOf(head, table) || isAlike && elsewhere.some((write) => !isBookkeeping(write.table)));
}
function isRepeat(writes) {
  if (writes[0]?.action !== "insert") return true;
  const contents = writes.map(
    ({ cells }) => JSON.stringify(
      cells.filter(({ column }) => !/^_?id$/i.test(column)).slice(cells[0]?.column.endsWith("id") || cells.length < 2 ? 0 : 1)
    )
  );
  return new Set(contents).size < contents.length;
}
function droppedColumns(head, here, inAll, totals) {
  const existing = tableOf(head, here.base[0]?.table ?? "")?.columns ?? [];
  const isRenamed = lacking(columnsOf(inAll.head), columnsOf(inAll.base)).length > 0;
  return lacking(columnsOf(here.base), columnsOf(here.head)).filter((column) => {
    const values = valuesOf(
      here.base.map((write) => ({ ...write, cells: write.cells.filter((cell) => cell.column === column) }))
    );
    const timesIn = (writes) => valuesOf(writes).filter((value) => values.includes(value)).length;
    const isStoredElsewhere = values.length > 0 && timesIn(totals.head) >= timesIn(totals.base);
    const wasEntered = values.some((value) => head.steps.some((step) => step.includes(value)));
    return !isStoredElsewhere && (existing.includes(column) ? !isRenamed || wasEntered : wasEntered && !isRenamed);
  });
}
function doubledColumns({ base, head }) {
  const moves = (writes) => writes.flatMap(({ cells }) => cells.filter(({ by }) => by));
  return paired(moves(base), moves(head), ({ column, was }) => `${column} ${was}`).pairs.filter((cells) => cells.head.by === 2 * (cells.base.by ?? 0)).map((cells) => cells.head.column);
}

export {
  closingMoment,
  paired,
  callsIn,
  works,
  isWriting,
  lacking,
  placeOf,
  isBookkeeping,
  rowLine,
  writeDifferences
};
