/** What a step has changed: the page, the app's answers, its rows and its mail. */

import type { Environment } from '../../app/environment.ts';
import { outcomeOf } from '../../audits/requests.ts';
import { isAppCall, pathOf } from '../../core/page.ts';
import { allSteps, type StepRecord } from '../../core/record.ts';
import { inTime } from '../../core/system/waiting.ts';
import { oneLine } from '../../core/text/wording.ts';
import { rowLine } from '../../judge/changes/writes.ts';
import { People } from '../../run/compare/people.ts';
import { TableWatch } from '../../run/compare/table-watch.ts';
import { targetsOn } from '../../runtime/browser/targets/page-targets.ts';
import type { ScenarioState } from '../../runtime/scenario-state.ts';
import { printTarget } from '../../steps/target.ts';

const most = { characters: 300, lines: 10 };

export interface PageView {
  url: string;
  title: string;
  /** As a step names them. */
  targets: string[];
  /** The accessibility tree. */
  tree: string;
}

export interface Effects {
  /** Present if the page is another, or shows other things. */
  page?: {
    url: string;
    isNew: boolean;
    added: string[];
    removed: string[] /** How many of a new page's targets the last page had too. */;
    kept: number;
  };
  responses: string[];
  rows: string[];
  mail: string[];
}

export class EffectWatch {
  page: PageView | null = null;
  readonly #state: ScenarioState;
  readonly #environment: Environment;
  readonly #tables: TableWatch;
  readonly #seen = new WeakSet<object>();
  #mailsSeen: number;

  private constructor(state: ScenarioState, environment: Environment) {
    this.#state = state;
    this.#environment = environment;
    this.#tables = new TableWatch(environment, new People([]));
    this.#mailsSeen = environment.mail.deliveries.length;
  }

  static async begin(state: ScenarioState, environment: Environment): Promise<EffectWatch> {
    const watch = new EffectWatch(state, environment);
    await watch.#tables.takeWrites();
    return watch;
  }

  async after(record: StepRecord): Promise<Effects> {
    const before = this.page;
    await this.look();
    const { page } = this;
    const isNew = page?.url !== before?.url;
    const [was, is] = [before?.targets ?? [], page?.targets ?? []];
    const [added, removed] = [
      is.filter((one) => !was.includes(one)),
      isNew ? [] : was.filter((one) => !is.includes(one)),
    ];
    const writes = (await this.#tables.takeWrites()) ?? [];
    return {
      ...(page &&
        (isNew || added.length + removed.length > 0) && {
          page: { url: page.url, isNew, added, removed, kept: is.length - added.length },
        }),
      responses: [...this.#sent(record), ...this.#browsed()].slice(0, most.lines),
      rows: [...this.#queried(record), ...writes.map(rowLine)].slice(0, most.lines).map((line) => this.#excerpt(line)),
      mail: await this.#mail(),
    };
  }

  async look(): Promise<PageView | null> {
    const reading = inTime(this.#read(), 5000, () => null);
    this.page = await reading.catch(() => null);
    return this.page;
  }

  async #read(): Promise<PageView | null> {
    const { actor, openScreen, device } = this.#state;
    if (device) return openScreen ? { url: '', title: '', targets: [], tree: await openScreen.outline() } : null;
    const { browser } = actor;
    const tab = browser?.hung ? undefined : browser?.page;
    if (!browser || !tab) return null;

    const tree = await tab.outline();
    const targets = (await targetsOn(tab, tree)).map(printTarget);
    return { url: tab.isEmail ? 'the email' : pathOf(tab.url), title: await tab.title(), targets, tree };
  }

  #excerpt(text: string): string {
    return this.#state.surroundings.redactor.excerpt(oneLine(text), most.characters);
  }

  #sent(record: StepRecord): string[] {
    const exhibits = record.expectation || record.steps ? [] : record.exhibits;
    return exhibits.flatMap((exhibit) => {
      if (exhibit.kind === 'command') return this.#excerpt(`exit code ${exhibit.exitCode} ${exhibit.output}`);
      if (exhibit.kind !== 'http') return [];
      const { request, response } = exhibit;
      return this.#excerpt(
        `${request.method} ${pathOf(request.url)} ${response?.status ?? ''} ${response?.body ?? request.body?.kind ?? ''}`,
      );
    });
  }

  #browsed(): string[] {
    const fresh = this.#state.network.filter(
      (entry) => (isAppCall(entry) || entry.topLevel) && !entry.open && !this.#seen.has(entry) && this.#seen.add(entry),
    );
    return fresh.map((entry) =>
      this.#excerpt(`${entry.method} ${pathOf(entry.url)} ${entry.status ?? outcomeOf(entry)}`),
    );
  }

  #queried(record: StepRecord): string[] {
    const exhibits = allSteps([record]).flatMap((step) => (step.expectation ? [] : step.exhibits));
    return exhibits.flatMap((exhibit) =>
      exhibit.kind === 'query'
        ? exhibit.rows.map((row) =>
            JSON.stringify(Object.fromEntries(exhibit.columns.map((column, at) => [column, row[at]]))),
          )
        : [],
    );
  }

  async #mail(): Promise<string[]> {
    const { mail } = this.#environment;
    await mail.look();
    const fresh = mail.deliveries.slice(this.#mailsSeen);
    this.#mailsSeen += fresh.length;
    const opened = await Promise.all(fresh.slice(0, most.lines).map((delivery) => delivery.open()));
    return opened.map(({ observation: { to, subject, text } }) =>
      this.#excerpt(`to ${to.join(', ')}: "${subject}" ${text}`),
    );
  }
}
