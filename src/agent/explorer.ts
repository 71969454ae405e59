import { diffLines } from 'diff';
import { pageErrors } from '../audits/console.ts';
import { BlockedError, messageOf } from '../core/errors.ts';
import { headerValue, type Observation } from '../core/observation.ts';
import { type ConsoleEntry, pathOf } from '../core/page.ts';
import { allSteps, type StepRecord } from '../core/record.ts';
import { inTime } from '../core/system/waiting.ts';
import type { Redactor } from '../core/text/redaction.ts';
import { excerpt } from '../core/text/wording.ts';
import { observationLines } from '../evidence/transcript.ts';
import type { Build } from '../run/build.ts';
import { OpenTrial } from '../run/trial.ts';
import { tooLate } from '../runtime/screen.ts';
import { treeAtFailure } from '../runtime/what-is-there.ts';
import type { Locator } from '../steps/locator.ts';
import type { Step } from '../steps/step.ts';

const limits = { outline: 8000, observation: 2500, schema: 12_000, error: 200 };

const settleMs = 2000;

const schemaQueries = {
  sqlite: `select m.name, group_concat(c.name || ' ' || lower(c.type), ', ') from sqlite_master m join pragma_table_info(m.name) c
    where m.type in ('table', 'view') and m.name not like 'sqlite_%' and instr(lower(m.name), ?1) > 0 group by m.name order by m.name`,
  postgres: `select table_name, string_agg(column_name || ' ' || data_type, ', ' order by ordinal_position) from information_schema.columns
    where table_schema not in ('pg_catalog', 'information_schema') and position($1 in lower(table_name)) > 0 group by 1 order by 1`,
  mysql: `select table_name, group_concat(column_name, ' ', data_type order by ordinal_position separator ', ') from information_schema.columns
    where table_schema = database() and instr(lower(table_name), ?) > 0 group by 1 order by 1`,
};

/** A model's hands and eyes on the running app. Nothing that it does here is evidence. */
export class Explorer {
  readonly pagesSeen = new Set<string>();
  readonly #build: Build;
  readonly #spec: string;
  #trial: OpenTrial | undefined;
  /** The whole page, as the model last saw it. */
  #shown: { heading: string; tree: string } | undefined;
  readonly #toldErrors = new WeakSet<ConsoleEntry>();

  constructor(build: Build, spec: string) {
    this.#build = build;
    this.#spec = spec;
  }

  /** Runs steps where the last ones left off, until one fails. */
  async run(steps: Step[]): Promise<StepRecord[]> {
    const trial = await this.#current();
    const { records } = await trial.run(steps);
    await trial.settle(settleMs);
    const url = trial.state.openScreen?.url;
    if (url?.startsWith('http')) this.pagesSeen.add(pathOf(url));
    return records;
  }

  /** The page's accessibility tree, cut to a size that leaves room for the rest of the conversation. */
  async outline({ scope, changesOnly }: { scope?: Locator; changesOnly?: boolean } = {}): Promise<string | undefined> {
    const page = this.#trial?.state.openScreen;
    if (!page) return undefined;
    const read = async () => {
      if (isSourceFile(page.url)) return 'This is source code, and is not shown.';
      const tab = this.#trial?.state.actor.browser?.page;
      const title = await tab?.title();
      const heading = page.isEmail
        ? 'The email'
        : title === undefined
          ? 'The screen'
          : `Page ${pathOf(page.url)}, titled "${title}"`;
      const listed = (await page.outline(scope)) || 'The page is blank.';
      const unlisted = tab && !scope ? await tab.call('unlisted') : [];
      const tree = this.#build.run.redactor.text([...unlisted, listed].join('\n'));
      const changes = changesOnly && this.#shown?.heading === heading ? changedLines(this.#shown.tree, tree) : tree;
      if (!scope) this.#shown = { heading, tree };
      if (changes.length < tree.length)
        return `${heading}. Since you last saw it:\n${excerpt(changes, limits.outline) || 'Nothing has changed.'}`;
      return `${heading}\n${excerpt(tree, limits.outline)}${tree.length > limits.outline ? '\nUse look with "within" to see a part.' : ''}`;
    };
    return inTime(read(), 15_000, tooLate).catch((error) => `The page cannot be read: ${messageOf(error)}`);
  }

  /** What the page's scripts have thrown or logged as errors since this was last asked. */
  newErrors(): string[] {
    const { redactor } = this.#build.run;
    const logged = pageErrors(this.#trial?.state.actor.browser?.traffic.console ?? []);
    const untold = logged.filter((entry) => !this.#toldErrors.has(entry));
    for (const entry of untold) this.#toldErrors.add(entry);
    const headlines = untold.map(({ text }) => redactor.excerpt(text.split('\n')[0] ?? '', limits.error));
    return [...new Set(headlines)].slice(0, 3).map((headline) => `The console has: ${headline}`);
  }

  async screenshot(): Promise<Buffer | undefined> {
    const screen = this.#trial?.state.openScreen;
    if (!screen || isSourceFile(screen.url)) return undefined;
    return inTime(screen.picture(this.#build.run.redactor.shown), 15_000, tooLate).catch(() => undefined);
  }

  async schema(part: string): Promise<string> {
    try {
      const database = await (await this.#current()).environment.database();
      const { rows, rowCount } = await database.query(
        { sql: schemaQueries[database.dialect], parameters: [part.toLowerCase()] },
        10_000,
      );
      const tables = rows.map(([name, columns]) => `${name}(${columns})`).join('\n');
      if (tables.length <= limits.schema && rows.length === rowCount)
        return `${database.dialect}\n${tables || 'No table has that in its name.'}`;
      return `${database.dialect}, ${rowCount} tables. Ask again with a part of a name. The first are: ${rows.map(([name]) => name).join(', ')}`;
    } catch (error) {
      if (!(error instanceof BlockedError) || this.#build.run.signal.aborted) throw error;
      return error.message;
    }
  }

  async inbox(): Promise<string> {
    const { mail } = (await this.#current()).state;
    try {
      await mail.unread(true);
      const mails = await Promise.all(mail.deliveries.slice(-20).map((delivery) => delivery.open()));
      return (
        mails.map(({ observation: { to, subject } }) => `To ${to.join(', ')}: ${subject}`).join('\n') ||
        'No mail has come.'
      );
    } catch (error) {
      return messageOf(error);
    }
  }

  /** Forgets the browsers, cookies and variables. The app keeps its data. */
  async reset(): Promise<void> {
    await this.#trial?.close();
    this.#trial = undefined;
    this.#shown = undefined;
  }

  /** Less the tree of a failure, since the caller shows the page. */
  describe(records: StepRecord[]): string {
    const isTree = (exhibit: Observation) => exhibit.kind === 'measurements' && exhibit.title === treeAtFailure;
    const shortened = records.map((record) => ({ ...record, exhibits: record.exhibits.filter((one) => !isTree(one)) }));
    return describeSteps(shortened, this.#build.run.redactor);
  }

  async #current(): Promise<OpenTrial> {
    const environment = await this.#build.shared();
    const trial = this.#trial;
    if (trial?.environment === environment && !trial.state.browsers.some(({ dead }) => dead)) return trial;
    await this.reset();
    this.#trial = await OpenTrial.begin(this.#build, this.#spec);
    return this.#trial;
  }
}

/** What steps did, for the model to read. */
export function describeSteps(records: StepRecord[], redactor: Redactor): string {
  const lines = records.map((record) => {
    const { text, status, actual } = record;
    if (status === 'skipped' && !actual) return `not run: ${text}`;
    const seen = allSteps([record]).flatMap(({ exhibits }) => (record.steps && status === 'passed' ? [] : exhibits));
    return [
      `${status === 'passed' ? 'ok' : 'FAILED'}: ${text}${actual ? ` => ${actual}` : ''}`,
      ...seen.map((exhibit) => redactor.excerpt(show(redactor.data(exhibit)), limits.observation)),
    ].join('\n');
  });
  return lines.join('\n');
}

function changedLines(before: string, after: string): string {
  const changes = diffLines(`${before}\n`, `${after}\n`).filter(({ added, removed }) => added || removed);
  return changes
    .map(({ added, value }) => `${added ? 'New' : 'Gone'}:\n${added ? value : excerpt(value, 600)}`)
    .join('');
}

/** Development servers hand out the app's source, which the model must not see. */
const isSourceFile = (url: string) =>
  /\.([cm]?[jt]sx?|map|vue|svelte|py|rb|go|java)$|\/(\.git|@fs)\//i.test(URL.parse(url)?.pathname ?? '');

function show(observation: Observation): string {
  if (observation.kind === 'mail')
    return `From: ${observation.from}\nSubject: ${observation.subject}\n${observation.text}\nLinks: ${observation.links.join(' ')}`;
  if (observation.kind === 'download' && isSourceFile(observation.url)) return 'This is source code, and is not shown.';
  if (observation.kind !== 'http') return observationLines(observation).join('\n');
  const { request, response } = observation;
  if (!response) return '';
  const headers = response.headers.filter(
    ([name]) => !/^(date|connection|keep-alive|content-length|transfer-encoding|vary|etag)$/i.test(name),
  );
  const isSource = isSourceFile(request.url) || /(java|type)script/.test(headerValue(headers, 'content-type') ?? '');
  return [
    ...headers.map(([name, value]) => excerpt(`${name}: ${value}`, 120)),
    '',
    isSource ? 'This is source code, and is not shown.' : response.body,
  ].join('\n');
}
