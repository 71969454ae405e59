/** What code calls wrong during exploration. Each symptom comes with the steps that would show it again. */

import { consoleDefects } from '../audits/console.ts';
import { marks, type SymptomKind } from '../core/discovery.ts';
import { type ConsoleEntry, routeOf } from '../core/page.ts';
import { placeholdersIn } from '../core/text/placeholders.ts';
import { count, shorten } from '../core/text/wording.ts';
import { printText } from '../steps/literals.ts';
import { type Dialect, quotedName } from '../steps/sql.ts';

export interface Symptom {
  kind: SymptomKind;
  /** Tells it from others of its kind. */
  where: string;
  title: string;
  /** Lines to add. The last is the expectation that fails. */
  closing: string[];
}

/** What one step led to. */
export interface Sight {
  /** `direct` is the answer to the step itself, and not to a script of its page. */
  serverErrors: { method: string; url: string; status: number; direct: boolean }[];
  exceptions: ConsoleEntry[];
  /** The page, the answer or the mail that the step ended on. */
  shown?: { subject: string; where: string; text: string; code: string; hasProbe: boolean };
}

/** How much an attempt has stored and sent, by what was entered. */
export interface Traces {
  rows: { table: string; column?: string; entered?: string; count: number; added: number }[];
  mails: { entered: string; count: number }[];
  dialect: Dialect;
}

const garbling = new RegExp(
  `${marks.start}(?:[?\\ufffdÃÂð×]|&#x?\\w+;|\\\\u[0-9a-f]{4})(?=.{0,60}${marks.end})|&(?:amp;)?lt;i ${marks.attribute}`,
  'i',
);

/** `isWritten` says whether a phrase is in the app's source, and so is something that the app means to say. */
export function symptomsIn(
  { serverErrors, exceptions, shown }: Sight,
  isWritten: (phrase: string) => boolean,
): Symptom[] {
  const failed = serverErrors.map(({ method, url, status, direct }): Symptom => {
    const where = `${method} ${routeOf(url)}`;
    const closing = [direct ? 'Expect status is under 500' : 'Expect no failed requests'];
    return { kind: 'server-error', where, title: `${where} answers ${status}`, closing };
  });
  const thrown = consoleDefects(exceptions).map(({ cause, url }): Symptom => {
    return {
      kind: 'uncaught-error',
      where: cause,
      title: `An uncaught error on ${routeOf(url)}`,
      closing: ['Expect no console errors'],
    };
  });
  // An error page says all sorts of things.
  return [...failed, ...thrown, ...(shown && failed.length === 0 ? symptomsInText(shown, isWritten) : [])];
}

function symptomsInText(
  { subject, where, text, code, hasProbe }: NonNullable<Sight['shown']>,
  isWritten: (phrase: string) => boolean,
) {
  const lacks = (part: string) =>
    subject === 'screen' ? `Expect text "${part}" is hidden` : `Expect ${subject} does not contain \`${part}\``;
  const symptoms: Symptom[] = [];
  if (hasProbe) {
    const closing = [`Expect count of css \`[${marks.attribute}]\` is 0`];
    symptoms.push({ kind: 'markup', where, title: `Input becomes markup on ${where}`, closing });
  }
  const [garbled] = garbling.exec(text) ?? [];
  if (garbled)
    symptoms.push({ kind: 'garbled', where, title: `Input is garbled on ${where}`, closing: [lacks(garbled)] });
  const stray = placeholdersIn(text).find(({ text: word, index }) => {
    const [before = '', after = ''] = [
      /\S+ +$/.exec(text.slice(Math.max(0, index - 40), index))?.[0],
      /^ +\S+/.exec(text.slice(index + word.length))?.[0],
    ];
    const isSentence = /\p{L}/u.test(before + after) && isWritten(before + word + after);
    return !isSentence && !code.includes(word);
  });
  if (stray)
    symptoms.push({
      kind: 'placeholder',
      where: `${stray.text} ${where}`,
      title: `${where} shows "${stray.text}"`,
      closing: [lacks(stray.text.replaceAll('${', '\\${'))],
    });
  return symptoms;
}

/** These grow with every request, rightly. */
const isBookkeeping = /log|audit|event|histor|session|attempt|activit|action|job|queue|token|cache|outbox|notif/i;
/** These hold what one person has, or does, once. */
const isOnce =
  /user|account|subscri|member|customer|sign_?up|regist|waitlist|order|payment|purchase|booking|charge|invoice/i;

const queryStep = (template: string) => `Query ${printText({ template, style: 'code' })}`;

function rowsQuery({ table, column, entered }: Traces['rows'][number], dialect: Dialect): string[] {
  const from = `from ${quotedName(table, dialect)}`;
  if (column === undefined || entered === undefined) return [queryStep(`select 1 ${from}`)];
  const variable = /^\$\{[\w.-]+\}$/.test(entered) ? entered : '${entered}';
  const name = quotedName(column, dialect);
  const query = queryStep(`select ${name} ${from} where ${name} = ${variable}`);
  return variable === entered ? [query] : [`Set entered to \`${entered}\``, query];
}

/** `once` is what doing it once leaves. A person who submits again on purpose may well want two of most things. */
export function doubling(once: Traces, twice: Traces, onPurpose: boolean, what: string): Symptom | undefined {
  const symptom = (title: string, closing: string[]): Symptom => ({
    kind: 'double',
    where: shorten(what, 200),
    title,
    closing,
  });
  for (const row of twice.rows.filter(({ table }) => isOnce.test(table) || !isBookkeeping.test(table))) {
    const single = once.rows.find(
      ({ table, column, entered }) => table === row.table && column === row.column && entered === row.entered,
    );
    const counts = isOnce.test(row.table) || (!onPurpose && row.column !== undefined);
    if (single && counts && !/log|audit|histor|session/i.test(row.table) && row.added > single.added)
      return symptom(`One submission is stored ${row.added} times in ${row.table}`, [
        ...rowsQuery(row, twice.dialect),
        `Expect row count is at most ${single.count}`,
      ]);
  }
  for (const { entered, count: sent } of onPurpose ? [] : twice.mails) {
    const single = once.mails.find((mail) => mail.entered === entered)?.count ?? 0;
    const waits = Array.from({ length: single }, () => `Wait for email to "${entered}"`);
    if (single > 0 && sent > single)
      return symptom(`One submission sends ${count(sent, 'mail')}`, [
        ...waits,
        `Expect no email to "${entered}" within 2s`,
      ]);
  }
  return undefined;
}

/** A value that is garbled on its way into the database, whether or not a page shows it. */
export function garbledInStore(table: string, column: string, value: string, dialect: Dialect): Symptom | undefined {
  const [garbled] = garbling.exec(value) ?? [];
  // Entities and escapes are ways to store a text, and lose none of it.
  if (!garbled || /[&\\]/.test(garbled)) return undefined;
  const name = quotedName(column, dialect);
  // MySQL's usual collations find "Ã" equal to "a".
  const exact = dialect === 'mysql' ? `convert(${name} using utf8mb4) collate utf8mb4_bin` : name;
  const query = queryStep(`select ${name} from ${quotedName(table, dialect)} where ${exact} like '%${garbled}%'`);
  return {
    kind: 'garbled',
    where: `${table}.${column}`,
    title: `Input is garbled in ${table}.${column}`,
    closing: [query, 'Expect row count is 0'],
  };
}
